#include "src/formats/source.h"

#include <glib/gi18n-lib.h>

static void import(TrSource *source)
{
  tr_source_fail(source, _("This format cannot be read yet."));
}
void tr_collada_read(TrSource *source)
{
  import(source);
}
void tr_fbx_read(TrSource *source)
{
  import(source);
}
void tr_ply_read(TrSource *source)
{
  import(source);
}
void tr_stl_read(TrSource *source)
{
  import(source);
}
