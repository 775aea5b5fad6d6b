/* Reads MTL files. They are only a help, so what is wrong in them gives a note and no error. */
#include "src/formats/obj.h"
#include "src/formats/statements.h"
#include "src/formats/text.h"
#include "src/model/error.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

typedef struct {
  TrSource *source;
  GHashTable *indices;
  gboolean *is_defined; /* for each material */
  GHashTable *images;   /* TrImage or NULL, by path */
  const char *folder;   /* of the present library, from the model's */
} Reader;

static gboolean read_share(const Reader *reader, TrStatements *statements, double *share)
{
  const char *word = tr_statements_word(statements);
  double number = 0;
  if (word && tr_number_parse(word, &number)) {
    *share = CLAMP(number, 0, 1);
    return TRUE;
  }
  if (word)
    tr_asset_note(reader->source->asset, _("Colours in the MTL file that are not plain numbers, "
                                           "with a decimal point, are left out."));
  return FALSE;
}

/* One number stands for all three. */
static void read_colour(const Reader *reader, TrStatements *statements, double *colour)
{
  double share = 0;
  for (guint k = 0; k < 3 && (read_share(reader, statements, &share) || k > 0); k++)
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

static void read_map(const Reader *reader, const char *text, TrTexture *texture)
{
  const char *name = skip_options(text);
  g_autofree char *path = g_build_filename(reader->folder, name, NULL);
  if (!g_hash_table_contains(reader->images, path)) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = tr_source_load_beside(reader->source, path, NULL);
    if (!file)
      file = tr_source_find_beside(reader->source, name, &error);
    g_hash_table_insert(reader->images, g_strdup(path),
                        tr_source_texture(reader->source, name, file, error, TRUE));
  }
  tr_image_unref(texture->image);
  texture->image = tr_image_ref(g_hash_table_lookup(reader->images, path));
  texture->wrap_u = texture->wrap_v = strstr(text, "-clamp on") ? TR_WRAP_CLAMP : TR_WRAP_REPEAT;
}

static void read_property(const Reader *reader, TrStatements *statements, const char *keyword,
                          TrMaterial *material)
{
  double clearness = 0;
  if (g_str_equal(keyword, "kd"))
    read_colour(reader, statements, material->colour);
  else if (g_str_equal(keyword, "ke"))
    read_colour(reader, statements, material->glow);
  else if (g_str_equal(keyword, "d"))
    read_share(reader, statements, &material->colour[3]);
  /* Some programs write "Tr 1" for an opaque one. */
  else if (g_str_equal(keyword, "tr") && read_share(reader, statements, &clearness) &&
           clearness < 1)
    material->colour[3] = 1 - clearness;
  else if (g_str_equal(keyword, "map_kd"))
    read_map(reader, tr_statements_rest(statements), &material->maps[TR_MAP_COLOUR]);
  /* Most programs show a texture instead of the colour, and some write black beside it. */
  const TrImage *image = material->maps[TR_MAP_COLOUR].image;
  for (guint k = 0; image && k < 3; k++)
    material->colour[k] = 1;
  const gboolean is_clear = material->colour[3] < 1 || (image && !image->is_opaque);
  material->alpha = is_clear ? TR_ALPHA_BLEND : TR_ALPHA_OPAQUE;
}

static void read_library(Reader reader, const char *name, GBytes *file)
{
  g_autoptr(GBytes) text = tr_text_narrow(file);
  g_auto(TrStatements) statements = tr_statements_of(text);
  g_autofree char *path = g_strdelimit(g_strdup(name), "\\", '/');
  g_autofree char *folder = g_path_get_dirname(path);
  reader.folder = folder;
  guint number = 0;
  for (const char *keyword;
       tr_source_report(reader.source, 0.95) && (keyword = tr_statements_next(&statements));)
    if (g_str_equal(keyword, "newmtl"))
      number =
          GPOINTER_TO_UINT(g_hash_table_lookup(reader.indices, tr_statements_rest(&statements)));
    else if (number > 0) {
      reader.is_defined[number - 1] = TRUE;
      read_property(&reader, &statements, keyword,
                    tr_asset_material(reader.source->asset, number - 1));
    }
}

/* The name may be one with spaces in it, or several. */
static gboolean find_libraries(const Reader *reader, const char *name)
{
  enum { MOST_NAMES = 16 };
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) whole = tr_source_find_beside(reader->source, name, &error);
  g_auto(GStrv) names = g_strsplit(whole ? "" : name, " ", MOST_NAMES);
  gboolean has_found = whole != NULL;
  if (whole)
    read_library(*reader, name, whole);
  for (guint i = 0; names[i]; i++) {
    g_autoptr(GBytes) part = tr_source_find_beside(reader->source, names[i], NULL);
    if (part)
      read_library(*reader, names[i], part);
    has_found |= part != NULL;
  }
  g_autofree char *excerpt = tr_excerpt(name);
  if (!has_found)
    tr_asset_note(reader->source->asset, _("The materials in “%s” are left out. %s"), excerpt,
                  error->message);
  return has_found;
}

static void note_first_undefined(const Reader *reader)
{
  TrAsset *asset = reader->source->asset;
  for (guint i = 0; i < asset->materials->len; i++)
    if (!reader->is_defined[i] && tr_asset_material(asset, i)->name) {
      g_autofree char *excerpt = tr_excerpt(tr_asset_material(asset, i)->name);
      tr_asset_note(asset, _("Materials that the MTL file lacks are plain, such as “%s”."),
                    excerpt);
      return;
    }
}

void tr_mtl_read(TrSource *source, const GPtrArray *names, GHashTable *indices)
{
  g_autofree gboolean *is_defined = g_new0(gboolean, source->asset->materials->len + 1);
  g_autoptr(GHashTable) images =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)tr_image_unref);
  const Reader reader = {source, indices, is_defined, images, NULL};
  gboolean has_all = names->len > 0;
  for (guint i = 0; i < names->len; i++)
    has_all &= find_libraries(&reader, names->pdata[i]);
  if (has_all)
    note_first_undefined(&reader);
}
