#include "src/formats/mend.h"
#include "src/formats/obj.h"
#include "src/formats/paths.h"
#include "src/formats/text.h"
#include "src/model/error.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const TrAsset *asset;
  GString *text;
  GPtrArray *material_names;
  guint n_positions, n_uvs, n_normals; /* written so far */
  gboolean is_finite;
} Writer;

/* Nine digits give a float back exactly, but seven mostly do, and are easier to read. */
static void append_numbers(GString *text, const char *keyword, const double *numbers, guint n)
{
  g_string_append(text, keyword);
  for (guint i = 0; i < n; i++) {
    const float number = (float)numbers[i];
    TrNumberText digits = tr_number_rounded(number, 7);
    if ((float)g_ascii_strtod(digits.text, NULL) != number)
      digits = tr_number_rounded(number, 9);
    g_string_append(g_string_append_c(text, ' '), digits.text);
  }
  g_string_append_c(text, '\n');
}

/* One word, with nothing that would end its line or carry it on. */
static char *word_for(const char *name, const char *otherwise, guint index)
{
  char *word =
      name && *name ? g_utf8_make_valid(name, -1) : g_strdup_printf("%s%u", otherwise, index + 1);
  for (char *at = word; *at; at++)
    if (g_ascii_iscntrl(*at) || strchr(" #\\", *at))
      *at = '_';
  return word;
}

static void write_position(Writer *writer, const TrSurface *surface, guint vertex, TrAffine place)
{
  const TrVec3 at = tr_affine_point(place, tr_widen(surface->positions[vertex]));
  double numbers[7] = {at.x, at.y, at.z};
  if (surface->colours)
    tr_colour_unpack(surface->colours[vertex], numbers + 3);
  writer->is_finite &= isfinite((float)tr_length(at)) != 0;
  append_numbers(writer->text, "v", numbers, surface->colours ? 6 : 3);
}

/* Returns the number of each vertex's "v". A copy gets its own only if it has left its original. */
static guint *write_positions(Writer *writer, const TrSurface *surface, TrAffine place)
{
  guint *numbers = tr_weld(surface->positions, surface->n_vertices);
  for (guint v = 0; v < surface->n_vertices; v++)
    if (v < surface->n_listed || numbers[v] == v) {
      write_position(writer, surface, v, place);
      numbers[v] = ++writer->n_positions;
    } else
      numbers[v] = numbers[numbers[v]];
  return numbers;
}

static void write_looks(Writer *writer, const TrSurface *surface, TrAffine place)
{
  for (guint v = 0; surface->uvs && v < surface->n_vertices; v++)
    append_numbers(writer->text, "vt", (const double[]){surface->uvs[v].u, 1 - surface->uvs[v].v},
                   2);
  /* Normals go by the transpose of the inverse. */
  const TrAffine back = tr_affine_inverse(place);
  for (guint v = 0; v < surface->n_vertices; v++) {
    const TrVec3 own = tr_widen(surface->normals[v]);
    const TrVec3 normal =
        tr_unit(tr_vec(tr_dot(back.x, own), tr_dot(back.y, own), tr_dot(back.z, own)));
    append_numbers(writer->text, "vn", (const double[]){normal.x, normal.y, normal.z}, 3);
  }
}

static void write_face(Writer *writer, const TrSurface *surface, const guint *numbers,
                       TrTriangle triangle, gboolean is_mirrored)
{
  g_string_append_c(writer->text, 'f');
  for (guint k = 0; k < 3; k++) {
    const guint v = triangle.corners[is_mirrored ? 2 - k : k];
    if (surface->uvs)
      g_string_append_printf(writer->text, " %u/%u/%u", numbers[v], writer->n_uvs + v + 1,
                             writer->n_normals + v + 1);
    else
      g_string_append_printf(writer->text, " %u//%u", numbers[v], writer->n_normals + v + 1);
  }
  g_string_append_c(writer->text, '\n');
}

static void write_surface(Writer *writer, const TrSurface *original, TrAffine place)
{
  g_auto(TrSurface) surface = tr_surface_copy(original);
  tr_mend_normals(&surface, NULL);
  g_autofree guint *numbers = write_positions(writer, &surface, place);
  write_looks(writer, &surface, place);
  const GPtrArray *names = writer->material_names;
  const gboolean is_mirrored = tr_affine_determinant(place) < 0;
  for (guint i = 0; i < surface.n_runs; i++) {
    const TrRun run = surface.runs[i];
    if (names->len > 0)
      g_string_append_printf(writer->text, "usemtl %s\n",
                             (const char *)names->pdata[MIN(run.material, names->len - 1)]);
    for (guint t = run.first; t < run.first + run.n; t++)
      write_face(writer, &surface, numbers, surface.triangles[t], is_mirrored);
  }
  writer->n_uvs += surface.uvs ? surface.n_vertices : 0;
  writer->n_normals += surface.n_vertices;
}

static void write_nodes(Writer *writer)
{
  g_autofree TrAffine *places = tr_asset_places(writer->asset);
  for (guint i = 0; i < writer->asset->nodes->len; i++) {
    const TrNode *node = tr_asset_node(writer->asset, i);
    if (node->mesh == TR_NONE)
      continue;
    const TrMesh *mesh = tr_asset_mesh(writer->asset, node->mesh);
    g_autofree char *name = word_for(node->name ? node->name : mesh->name, "object", i);
    g_string_append_printf(writer->text, "o %s\n", name);
    for (guint k = 0; k < mesh->surfaces->len; k++)
      write_surface(writer, tr_mesh_surface(mesh, k), places[i]);
  }
}

/* A different name for each, and a last one for triangles that have no material. */
static GPtrArray *name_materials(const TrAsset *asset)
{
  const guint n = asset->materials->len;
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; n > 0 && i <= n; i++) {
    char *name = word_for(i < n ? tr_asset_material(asset, i)->name : "none", "material", i);
    while (g_hash_table_contains(taken, name)) {
      g_autofree char *repeat = name;
      name = g_strdup_printf("%s_%u", repeat, i + 1);
    }
    g_hash_table_add(taken, name);
    g_ptr_array_add(names, name);
  }
  return names;
}

static void append_colour(GString *text, const char *keyword, const double *light)
{
  const double colour[] = {tr_light_to_srgb(light[0]), tr_light_to_srgb(light[1]),
                           tr_light_to_srgb(light[2])};
  append_numbers(text, keyword, colour, 3);
}

static gboolean save_beside(const char *path, const char *name, GBytes *bytes, GError **error)
{
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *full = g_build_filename(folder, name, NULL);
  return tr_file_save(full, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static gboolean save_materials(const Writer *writer, const char *path, const char *stem,
                               GError **error)
{
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GPtrArray) images = g_ptr_array_new();
  const GPtrArray *names = writer->material_names;
  for (guint i = 0; i + 1 < names->len; i++) {
    const TrMaterial *material = tr_asset_material(writer->asset, i);
    g_string_append_printf(text, "newmtl %s\n", (const char *)names->pdata[i]);
    append_colour(text, "Kd", material->colour);
    append_colour(text, "Ke", material->glow);
    if (material->alpha != TR_ALPHA_OPAQUE)
      append_numbers(text, "d", &material->colour[3], 1);
    TrImage *image = material->maps[TR_MAP_COLOUR].image;
    if (!image)
      continue;
    guint index = images->len;
    const gboolean is_saved = g_ptr_array_find(images, image, &index);
    g_autofree char *name =
        g_strdup_printf("%s-texture%u.%s", stem, index + 1, image->is_jpeg ? "jpg" : "png");
    g_string_append_printf(text, "map_Kd %s\n", name);
    if (is_saved)
      continue;
    g_ptr_array_add(images, image);
    if (!save_beside(path, name, image->file, error))
      return FALSE;
  }
  g_string_append_printf(text, "newmtl %s\nKd 0.8 0.8 0.8\n",
                         (const char *)names->pdata[names->len - 1]);
  g_autofree char *name = g_strconcat(stem, ".mtl", NULL);
  g_autoptr(GBytes) bytes = g_bytes_new_static(text->str, text->len);
  return save_beside(path, name, bytes, error);
}

gboolean tr_obj_save(const TrAsset *asset, const char *path, GError **error)
{
  g_autoptr(GString) text = g_string_new("# Written by Trammel\n");
  g_autoptr(GPtrArray) names = name_materials(asset);
  g_autofree char *shown = g_filename_display_name(path);
  g_autofree char *own_stem = tr_path_stem(path);
  g_autofree char *stem = word_for(own_stem, "mesh", 0);
  Writer writer = {.asset = asset, .text = text, .material_names = names, .is_finite = TRUE};
  if (names->len > 0)
    g_string_append_printf(text, "mtllib %s.mtl\n", stem);
  write_nodes(&writer);
  if (!writer.is_finite)
    return tr_fail(error, "%s: %s", shown, _("It holds a number that is not finite."));
  /* The OBJ comes last, so that it never names a file that is not there. */
  return (names->len == 0 || save_materials(&writer, path, stem, error)) &&
         tr_file_save(path, text->str, text->len, error);
}
