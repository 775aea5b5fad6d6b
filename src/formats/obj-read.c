/* Reads an OBJ as one surface, in two passes: its lists of numbers, and then its faces. */
#include "solvers/lists.h"
#include "src/formats/mend.h"
#include "src/formats/obj.h"
#include "src/formats/polygon.h"
#include "src/formats/seams.h"
#include "src/formats/statements.h"
#include "src/formats/text.h"
#include "src/model/error.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

enum { MOST_MATERIALS = 100000, MOST_LIBRARIES = 100 };
typedef enum { POSITIONS, UVS, NORMALS, N_LISTS } List;
static const char *const keywords[N_LISTS] = {"v", "vt", "vn"};

typedef struct {
  TrSource *source;
  TrStatements *statements;
  TrSeams *seams;
  GArray *lists[N_LISTS]; /* TrFloat3; the positions are the seams' */
  guint n_listed[N_LISTS], n_passed[N_LISTS];
  GArray *corners;       /* of the present face */
  GPtrArray *faces;      /* for each material, an array of TrTriangle */
  GHashTable *materials; /* each name's index plus 1 */
  GPtrArray *libraries;
  guint material, n_triangles;
  gboolean has_skipped;
} Reader;

static List list_of(const char *keyword)
{
  List list = POSITIONS;
  while (list < N_LISTS && !g_str_equal(keyword, keywords[list]))
    list++;
  return list;
}

static void read_numbers(Reader *reader, const char *keyword)
{
  const List list = list_of(keyword);
  if (list == N_LISTS)
    return;
  double numbers[7] = {0};
  guint n = 0;
  for (const char *word; n < 7 && (word = tr_statements_word(reader->statements)); n++)
    if (!tr_number_parse(word, &numbers[n]) || !isfinite((float)numbers[n])) {
      /* Exporters write "nan" for the normal of a flat face, which is found again later. */
      if (list != NORMALS || strchr(word, ','))
        tr_statements_refuse(reader->source, word);
      numbers[n] = 0;
    }
  if (n < (list == UVS ? 1 : 3))
    tr_source_fail(reader->source, _("“%s” has too few numbers."), keyword);
  const TrFloat3 item = tr_narrow(tr_vec(numbers[0], numbers[1], numbers[2]));
  reader->n_listed[list]++;
  tr_source_allows(reader->source, reader->n_listed[POSITIONS], reader->n_listed[list] / 3);
  if (list == POSITIONS) {
    const double unit = MAX(MAX(numbers[3], numbers[4]), numbers[5]) > 1 ? 255 : 1;
    const double parts[] = {numbers[3] / unit, numbers[4] / unit, numbers[5] / unit, 1};
    tr_seams_list(reader->seams, item, n >= 6 ? tr_colour_pack(parts) : G_MAXUINT32, (TrLook){0});
    reader->seams->has_colours |= n >= 6;
  } else
    g_array_append_val(reader->lists[list], item);
}

/* Reads "v", "v/vt", "v//vn" or "v/vt/vn". Negative numbers count back from the face. */
static gboolean read_indices(Reader *reader, const char *word, guint indices[N_LISTS])
{
  const char *at = word;
  for (List list = POSITIONS; list < N_LISTS; list++) {
    char *end = NULL;
    const gint64 number = g_ascii_strtoll(at, &end, 10);
    const gint64 index = number < 0 ? reader->n_passed[list] + number : number - 1;
    if ((*end && *end != '/') || (end == at && list == POSITIONS))
      return tr_statements_refuse(reader->source, word);
    const gboolean is_given = list == POSITIONS || (end > at && reader->n_listed[list] > 0);
    if (is_given && (index < 0 || index >= reader->n_listed[list]))
      return tr_source_fail(reader->source,
                            _("A face uses “%s” number %lld, but the file has %u of them."),
                            keywords[list], (long long)number, reader->n_listed[list]);
    indices[list] = is_given ? (guint)index : TR_NONE;
    at = end + (*end == '/');
  }
  return TRUE;
}

static TrLook look_of(const Reader *reader, const guint indices[N_LISTS])
{
  TrLook look = {.listed = indices[POSITIONS]};
  if (indices[UVS] != TR_NONE) {
    const TrFloat3 uv = g_array_index(reader->lists[UVS], TrFloat3, indices[UVS]);
    look.uv = (TrUv){uv.x, 1 - uv.y};
  }
  if (indices[NORMALS] != TR_NONE)
    look.normal = g_array_index(reader->lists[NORMALS], TrFloat3, indices[NORMALS]);
  return look;
}

static void use_material(Reader *reader, const char *name)
{
  if (!g_hash_table_contains(reader->materials, name)) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    tr_add_plain_material(reader->source->asset, *name ? valid : NULL, reader->seams->has_colours);
    g_ptr_array_add(reader->faces, g_array_new(FALSE, FALSE, sizeof(TrTriangle)));
    g_hash_table_insert(reader->materials, g_strdup(name), GUINT_TO_POINTER(reader->faces->len));
  }
  reader->material = GPOINTER_TO_UINT(g_hash_table_lookup(reader->materials, name)) - 1;
  if (reader->faces->len > MOST_MATERIALS)
    tr_source_fail(reader->source, _("It has more than the limit of %d materials."),
                   MOST_MATERIALS);
}

static void read_face(Reader *reader)
{
  GArray *corners = g_array_set_size(reader->corners, 0);
  guint indices[N_LISTS] = {0};
  for (const char *word; corners->len <= TR_MOST_CORNERS &&
                         (word = tr_statements_word(reader->statements)) &&
                         read_indices(reader, word, indices);)
    tr_indices_add(corners, tr_seams_vertex(reader->seams, look_of(reader, indices)));
  if (corners->len < 3 || corners->len > TR_MOST_CORNERS)
    tr_source_fail(reader->source, _("A face must have from 3 to %d corners."), TR_MOST_CORNERS);
  if (reader->source->has_stopped)
    return;
  if (reader->material == TR_NONE)
    use_material(reader, "");
  reader->n_triangles += corners->len - 2;
  if (tr_source_allows(reader->source, reader->seams->looks->len, reader->n_triangles))
    tr_polygon_cut(&g_array_index(reader->lists[POSITIONS], TrFloat3, 0),
                   &g_array_index(corners, guint, 0), corners->len,
                   reader->faces->pdata[reader->material]);
}

static void read_structure(Reader *reader, const char *keyword)
{
  static const char *const unread[] = {"p", "l", "curv", "surf", NULL};
  static const char *const needless[] = {"g", "o", "s", "mg", "vp", "mtllib", "usemap", NULL};
  if (g_str_equal(keyword, "f"))
    read_face(reader);
  else if (list_of(keyword) < N_LISTS)
    reader->n_passed[list_of(keyword)]++;
  else if (g_str_equal(keyword, "usemtl"))
    use_material(reader, tr_statements_rest(reader->statements));
  else if (g_str_equal(keyword, "mtllib") && reader->libraries->len < MOST_LIBRARIES) {
    const char *name = tr_statements_rest(reader->statements);
    if (!g_ptr_array_find_with_equal_func(reader->libraries, name, g_str_equal, NULL))
      g_ptr_array_add(reader->libraries, g_strdup(name));
  } else if (g_strv_contains(unread, keyword))
    tr_asset_note(reader->source->asset, _("Points and lines are left out."));
  else if (!reader->has_skipped && !g_strv_contains(needless, keyword)) {
    g_autofree char *excerpt = tr_excerpt(keyword);
    tr_asset_note(reader->source->asset,
                  _("Lines that are not understood are left out, such as line %u, “%s”."),
                  reader->source->line, excerpt);
    reader->has_skipped = TRUE;
  }
}

static void pass(Reader *reader, GBytes *text, void (*read)(Reader *reader, const char *keyword),
                 double progress)
{
  g_auto(TrStatements) statements = tr_statements_of(text);
  reader->statements = &statements;
  for (const char *keyword;
       tr_source_report(reader->source, progress + 0.45 * tr_statements_share(&statements)) &&
       (keyword = tr_statements_next(&statements));) {
    reader->source->line = statements.line;
    read(reader, keyword);
  }
  reader->source->line = 0;
  reader->statements = NULL;
}

static void set_triangles(const Reader *reader, TrSurface *surface)
{
  g_autoptr(GArray) triangles =
      g_array_sized_new(FALSE, FALSE, sizeof(TrTriangle), reader->n_triangles);
  g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(TrRun));
  for (guint i = 0; i < reader->faces->len; i++) {
    const GArray *faces = reader->faces->pdata[i];
    const TrRun run = {triangles->len, faces->len, i};
    g_array_append_vals(triangles, faces->data, faces->len);
    g_array_append_vals(runs, &run, run.n > 0);
  }
  tr_surface_take_runs(surface, triangles, runs);
}

static void read_text(Reader *reader, GBytes *text)
{
  TrSource *source = reader->source;
  pass(reader, text, read_numbers, 0);
  pass(reader, text, read_structure, 0.45);
  if (reader->n_triangles == 0)
    tr_source_fail(source, _("It has no faces."));
  if (source->has_stopped)
    return;
  TrSurface surface = {0};
  set_triangles(reader, &surface);
  reader->seams->has_uvs = reader->n_listed[UVS] > 0;
  tr_seams_finish(reader->seams, &surface);
  tr_source_add_lone_surface(source, surface);
  tr_mtl_read(source, reader->libraries, reader->materials);
}

void tr_obj_read(TrSource *source)
{
  g_autoptr(GBytes) text = tr_text_narrow(source->bytes);
  g_auto(TrSeams) seams = tr_seams_new();
  g_autoptr(GArray) uvs = g_array_new(FALSE, FALSE, sizeof(TrFloat3));
  g_autoptr(GArray) normals = g_array_new(FALSE, FALSE, sizeof(TrFloat3));
  Reader reader = {.source = source,
                   .seams = &seams,
                   .lists = {seams.positions, uvs, normals},
                   .corners = tr_indices_new(),
                   .faces = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                   .materials = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   .libraries = g_ptr_array_new_with_free_func(g_free),
                   .material = TR_NONE};
  read_text(&reader, text);
  g_array_unref(reader.corners);
  g_ptr_array_unref(reader.faces);
  g_hash_table_unref(reader.materials);
  g_ptr_array_unref(reader.libraries);
}
