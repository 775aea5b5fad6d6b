/* Reads an MTL file. It is only a help, so what is wrong in it is passed over. */
#include "src/formats/obj.h"
#include "src/formats/statements.h"
#include "src/formats/text.h"
#include "src/model/error.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

typedef struct {
  TrSource *source;
  const char *folder; /* from the model's */
  GHashTable *images; /* TrImage or NULL, by name */
} Library;

static gboolean read_share(TrStatements *statements, double *share)
{
  const char *word = tr_statements_word(statements);
  double number = 0;
  if (!word || !tr_number_parse(word, &number))
    return FALSE;
  *share = CLAMP(number, 0, 1);
  return TRUE;
}

/* One number stands for all three. */
static void read_colour(TrStatements *statements, double *colour)
{
  double share = 0;
  for (guint k = 0; k < 3 && (read_share(statements, &share) || k > 0); k++)
    colour[k] = tr_srgb_to_light(share);
}

/* Options such as "-s 1 1 1" and "-clamp on" come before the name. */
static const char *skip_options(const char *text)
{
  static const char *const values[] = {"on", "off", "r", "g", "b", "m", "l", "z", NULL};
  for (gboolean is_option = *text == '-'; is_option;) {
    const gsize length = strcspn(text, " \t");
    g_autofree char *word = g_strndup(text, length);
    double number = 0;
    is_option = text[length] &&
                (*word == '-' || tr_number_parse(word, &number) || g_strv_contains(values, word));
    if (is_option)
      text += length + strspn(text + length, " \t");
  }
  return text;
}

static void read_map(const Library *library, const char *text, TrTexture *texture)
{
  TrSource *source = library->source;
  GHashTable *images = library->images;
  const char *name = skip_options(text);
  if (!g_hash_table_contains(images, name)) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_build_filename(library->folder, name, NULL);
    g_autoptr(GBytes) file = tr_source_load_beside(source, path, NULL);
    if (!file)
      file = tr_source_find_beside(source, name, &error);
    g_hash_table_insert(images, g_strdup(name), tr_source_texture(source, name, file, error, TRUE));
  }
  tr_image_unref(texture->image);
  texture->image = tr_image_ref(g_hash_table_lookup(images, name));
  texture->wrap_u = texture->wrap_v = strstr(text, "-clamp on") ? TR_WRAP_CLAMP : TR_WRAP_REPEAT;
}

static void read_property(const Library *library, TrStatements *statements, const char *keyword,
                          TrMaterial *material)
{
  double clearness = 0;
  if (g_str_equal(keyword, "kd"))
    read_colour(statements, material->colour);
  else if (g_str_equal(keyword, "ke"))
    read_colour(statements, material->glow);
  else if (g_str_equal(keyword, "d"))
    read_share(statements, &material->colour[3]);
  /* Some programs write "Tr 1" for an opaque one. */
  else if (g_str_equal(keyword, "tr") && read_share(statements, &clearness) && clearness < 1)
    material->colour[3] = 1 - clearness;
  else if (g_str_equal(keyword, "map_kd"))
    read_map(library, tr_statements_rest(statements), &material->maps[TR_MAP_COLOUR]);
  /* Most programs show a texture instead of the colour, and some write black beside it. */
  const TrImage *image = material->maps[TR_MAP_COLOUR].image;
  for (guint k = 0; image && k < 3; k++)
    material->colour[k] = 1;
  const gboolean is_clear = material->colour[3] < 1 || (image && !image->is_opaque);
  material->alpha = is_clear ? TR_ALPHA_BLEND : TR_ALPHA_OPAQUE;
}

static void read_library(TrSource *source, const char *name, GBytes *file, GHashTable *indices)
{
  g_autoptr(GBytes) text = tr_text_narrow(file);
  g_autoptr(GHashTable) images =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)tr_image_unref);
  g_auto(TrStatements) statements = tr_statements_of(text);
  g_autofree char *path = g_strdelimit(g_strdup(name), "\\", '/');
  g_autofree char *folder = g_path_get_dirname(path);
  const Library library = {source, folder, images};
  guint number = 0;
  for (const char *keyword; (keyword = tr_statements_next(&statements));)
    if (g_str_equal(keyword, "newmtl"))
      number = GPOINTER_TO_UINT(g_hash_table_lookup(indices, tr_statements_rest(&statements)));
    else if (number > 0 && tr_source_report(source, 0.95))
      read_property(&library, &statements, keyword, tr_asset_material(source->asset, number - 1));
}

/* The name may be one with spaces in it, or several. */
void tr_mtl_read(TrSource *source, const char *name, GHashTable *indices)
{
  enum { MOST_NAMES = 16 };
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) whole = tr_source_find_beside(source, name, &error);
  g_auto(GStrv) names = g_strsplit(whole ? "" : name, " ", MOST_NAMES);
  gboolean has_found = whole != NULL;
  if (whole)
    read_library(source, name, whole, indices);
  for (guint i = 0; names[i]; i++) {
    g_autoptr(GBytes) part = tr_source_find_beside(source, names[i], NULL);
    if (part)
      read_library(source, names[i], part, indices);
    has_found |= part != NULL;
  }
  g_autofree char *excerpt = tr_excerpt(name);
  if (!has_found)
    tr_asset_note(source->asset, _("The materials in “%s” are left out. %s"), excerpt,
                  error->message);
}
