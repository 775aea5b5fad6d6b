#include "src/formats/kit-file.h"

#include "src/formats/paths.h"
#include "src/formats/text.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>

gboolean tr_kit_knows_format(const char *path)
{
  return tr_path_ends_in(path, ".dxf") || tr_path_ends_in(path, ".svg");
}

gboolean tr_kit_save(const TrKit *kit, const char *path, GError **error)
{
  g_autofree char *shown = g_filename_display_name(path);
  if (!tr_kit_knows_format(path))
    return tr_fail(error, _("%s: The name of a file of parts must end in .dxf or .svg."), shown);
  if (kit->parts->len == 0)
    return tr_fail(error, _("%s: The scene has no flat bar, plate or bone to cut."), shown);
  g_autoptr(GString) text = tr_path_ends_in(path, ".dxf") ? tr_kit_as_dxf(kit) : tr_kit_as_svg(kit);
  return tr_file_save(path, text->str, text->len, error);
}
