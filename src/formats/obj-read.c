/* Reads an OBJ as one surface, in two passes: its lists of numbers, and then its faces. */
#include "solvers/lists.h"
#include "src/formats/mend.h"
#include "src/formats/obj.h"
#include "src/formats/paths.h"
#include "src/formats/text.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

enum { MOST_MATERIALS = 100000, MOST_LIBRARIES = 100, MOST_CORNERS = 1000000 };
typedef enum { POSITIONS, UVS, NORMALS, N_LISTS } List;
static const char *const keywords[N_LISTS] = {"v", "vt", "vn"};

/* What sets a vertex apart from others at its place. */
typedef struct {
  guint listed;
  TrUv uv;
  TrFloat3 normal;
} Look;

typedef struct {
  Look look; /* first, since it is the key */
  guint vertex;
} Copy;

typedef struct {
  TrSource *source;
  TrStatements *statements;
  GArray *lists[N_LISTS]; /* TrFloat3; seam copies go after the positions */
  guint n_listed[N_LISTS], n_passed[N_LISTS];
  GArray *colours;       /* guint32; none, or one for each listed vertex */
  GArray *looks;         /* for each vertex; `listed` is TR_NONE until a face uses it */
  GHashTable *copies;    /* Copy */
  GArray *corners;       /* of the present face */
  GPtrArray *faces;      /* for each material, an array of TrTriangle */
  GHashTable *materials; /* each name's index plus 1 */
  GPtrArray *libraries;
  guint material, n_triangles;
  gboolean has_colours;
} Reader;

static guint hash_look(const Look *look)
{
  guint32 words[sizeof *look / sizeof(guint32)];
  memcpy(words, look, sizeof words);
  guint64 hash = 0;
  for (guint i = 0; i < G_N_ELEMENTS(words); i++)
    hash = (hash ^ hash >> 29 ^ words[i]) * 0x9E3779B97F4A7C15U;
  return (guint)(hash >> 32);
}

static gboolean same_look(const Look *a, const Look *b)
{
  return a->listed == b->listed && a->uv.u == b->uv.u && a->uv.v == b->uv.v &&
         a->normal.x == b->normal.x && a->normal.y == b->normal.y && a->normal.z == b->normal.z;
}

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
  g_array_append_val(reader->lists[list], item);
  reader->n_listed[list]++;
  tr_source_allows(reader->source, reader->n_listed[POSITIONS], reader->n_listed[list] / 3);
  if (list == POSITIONS) {
    const double unit = MAX(MAX(numbers[3], numbers[4]), numbers[5]) > 1 ? 255 : 1;
    const double parts[] = {numbers[3] / unit, numbers[4] / unit, numbers[5] / unit, 1};
    const guint32 colour = n >= 6 ? tr_colour_pack(parts) : G_MAXUINT32;
    g_array_append_val(reader->colours, colour);
    reader->has_colours |= n >= 6;
  }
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

static Look look_of(const Reader *reader, const guint indices[N_LISTS])
{
  Look look = {.listed = indices[POSITIONS]};
  if (indices[UVS] != TR_NONE) {
    const TrFloat3 uv = g_array_index(reader->lists[UVS], TrFloat3, indices[UVS]);
    look.uv = (TrUv){uv.x, 1 - uv.y};
  }
  if (indices[NORMALS] != TR_NONE)
    look.normal = g_array_index(reader->lists[NORMALS], TrFloat3, indices[NORMALS]);
  return look;
}

/* The first look that a vertex is given is its own, and each other makes a copy. */
static guint vertex_for(Reader *reader, Look look)
{
  Look *own = &g_array_index(reader->looks, Look, look.listed);
  if (own->listed == TR_NONE)
    *own = look;
  if (same_look(own, &look))
    return look.listed;
  const Copy *known = g_hash_table_lookup(reader->copies, &look);
  if (known)
    return known->vertex;
  const Copy copy = {look, reader->looks->len};
  const TrFloat3 position = g_array_index(reader->lists[POSITIONS], TrFloat3, look.listed);
  g_hash_table_add(reader->copies, g_memdup2(&copy, sizeof copy));
  g_array_append_val(reader->looks, look);
  g_array_append_val(reader->lists[POSITIONS], position);
  return copy.vertex;
}

static void use_material(Reader *reader, const char *name)
{
  if (!g_hash_table_contains(reader->materials, name)) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    tr_add_plain_material(reader->source->asset, *name ? valid : NULL, reader->has_colours);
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
  for (const char *word; corners->len <= MOST_CORNERS &&
                         (word = tr_statements_word(reader->statements)) &&
                         read_indices(reader, word, indices);)
    tr_indices_add(corners, vertex_for(reader, look_of(reader, indices)));
  if (corners->len < 3 || corners->len > MOST_CORNERS)
    tr_source_fail(reader->source, _("A face must have from 3 to %d corners."), MOST_CORNERS);
  if (reader->source->has_stopped)
    return;
  if (reader->material == TR_NONE)
    use_material(reader, "");
  reader->n_triangles += corners->len - 2;
  if (tr_source_allows(reader->source, reader->looks->len, reader->n_triangles))
    tr_polygon_cut(&g_array_index(reader->lists[POSITIONS], TrFloat3, 0),
                   &g_array_index(corners, guint, 0), corners->len,
                   reader->faces->pdata[reader->material]);
}

static void read_structure(Reader *reader, const char *keyword)
{
  static const char *const unread[] = {"p", "l", "curv", "surf", NULL};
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
}

static void pass(Reader *reader, GBytes *text, void (*read)(Reader *reader, const char *keyword),
                 double progress)
{
  g_auto(TrStatements) statements = tr_statements_of(text);
  reader->statements = &statements;
  const double step = 0.45 / (double)(g_bytes_get_size(text) + 1);
  for (const char *keyword;
       tr_source_report(reader->source,
                        progress + step * (double)(statements.at - statements.start)) &&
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

static TrSurface make_surface(const Reader *reader)
{
  const guint n = reader->looks->len;
  TrSurface surface = {.n_vertices = n,
                       .n_listed = reader->n_listed[POSITIONS],
                       .positions = tr_shared_from_array(reader->lists[POSITIONS]),
                       .normals = tr_shared_new(TrFloat3, n),
                       .uvs = reader->n_listed[UVS] ? tr_shared_new(TrUv, n) : NULL,
                       .colours = reader->has_colours ? tr_shared_new(guint32, n) : NULL};
  g_autofree guint *listed = tr_index_map_new(n);
  for (guint v = 0; v < n; v++) {
    const Look *look = &g_array_index(reader->looks, Look, v);
    listed[v] = MIN(look->listed, v);
    surface.normals[v] = look->normal;
    if (surface.uvs)
      surface.uvs[v] = look->uv;
    if (surface.colours)
      surface.colours[v] = g_array_index(reader->colours, guint32, listed[v]);
  }
  set_triangles(reader, &surface);
  tr_mend_normals(&surface, listed);
  return surface;
}

static void read_text(Reader *reader, GBytes *text)
{
  TrSource *source = reader->source;
  pass(reader, text, read_numbers, 0);
  const Look unused = {.listed = TR_NONE};
  for (guint v = 0; v < reader->n_listed[POSITIONS]; v++)
    g_array_append_val(reader->looks, unused);
  pass(reader, text, read_structure, 0.45);
  if (reader->n_triangles == 0)
    tr_source_fail(source, _("It has no faces."));
  if (source->has_stopped)
    return;
  g_autofree char *name = tr_path_stem(source->path);
  const TrSurface surface = make_surface(reader);
  g_array_append_val(tr_asset_add_mesh(source->asset, name)->surfaces, surface);
  tr_asset_add_node(source->asset, name, TR_NONE)->mesh = 0;
  for (guint i = 0; i < reader->libraries->len; i++)
    tr_mtl_read(source, reader->libraries->pdata[i], reader->materials);
}

void tr_obj_read(TrSource *source)
{
  g_autoptr(GBytes) text = tr_text_narrow(source->bytes);
  Reader reader = {
      .source = source,
      .colours = g_array_new(FALSE, FALSE, sizeof(guint32)),
      .looks = g_array_new(FALSE, FALSE, sizeof(Look)),
      .copies = g_hash_table_new_full((GHashFunc)hash_look, (GEqualFunc)same_look, g_free, NULL),
      .corners = tr_indices_new(),
      .faces = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
      .materials = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
      .libraries = g_ptr_array_new_with_free_func(g_free),
      .material = TR_NONE};
  for (List list = POSITIONS; list < N_LISTS; list++)
    reader.lists[list] = g_array_new(FALSE, FALSE, sizeof(TrFloat3));
  read_text(&reader, text);
  for (List list = POSITIONS; list < N_LISTS; list++)
    g_array_unref(reader.lists[list]);
  g_array_unref(reader.colours);
  g_array_unref(reader.looks);
  g_hash_table_unref(reader.copies);
  g_array_unref(reader.corners);
  g_ptr_array_unref(reader.faces);
  g_hash_table_unref(reader.materials);
  g_ptr_array_unref(reader.libraries);
}
