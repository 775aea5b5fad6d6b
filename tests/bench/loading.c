/* The time and memory that a million vertices take to load. Each file is written and loaded by a
 * process of its own, so that a peak belongs to one load. */
#include "src/formats/assets.h"
#include "tests/bench/scenes.h"

#include <glib/gstdio.h>
#include <sys/resource.h>

enum { SIDE = 1000, N_VERTICES = SIDE * SIDE, N_TRIANGLES = 2 * (SIDE - 1) * (SIDE - 1) };

/* A rolling sheet with normals, texture coordinates, and weights on two joints. */
static TrSurface make_sheet(void)
{
  TrSurface sheet = tr_surface_new(N_VERTICES, N_TRIANGLES, TR_NONE);
  sheet.uvs = tr_shared_new(TrUv, N_VERTICES);
  sheet.weights = tr_weights_new(N_VERTICES, 4);
  for (guint v = 0, t = 0; v < N_VERTICES; v++) {
    const guint column = v % SIDE;
    const guint row = v / SIDE;
    const TrUv uv = sheet.uvs[v] = (TrUv){(float)column / SIDE, (float)row / SIDE};
    sheet.positions[v] = (TrFloat3){uv.u, uv.v, sinf(9 * uv.u) * cosf(7 * uv.v) / 10};
    const gsize first = (gsize)4 * v;
    sheet.weights.joints[first] = 1;
    sheet.weights.weights[first] = uv.u;
    sheet.weights.weights[first + 1] = 1 - uv.u;
    if (column + 1 < SIDE && row + 1 < SIDE) {
      sheet.triangles[t++] = (TrTriangle){{v, v + 1, v + SIDE}};
      sheet.triangles[t++] = (TrTriangle){{v + 1, v + SIDE + 1, v + SIDE}};
    }
  }
  tr_surface_find_normals(&sheet, NULL);
  return sheet;
}

static void write_asset(const char *path)
{
  g_autoptr(TrAsset) asset = tr_asset_new();
  const TrSurface sheet = make_sheet();
  g_array_append_val(tr_asset_add_mesh(asset, NULL)->surfaces, sheet);
  const TrArmatureJoint joints[] = {{0, TR_IDENTITY}, {1, TR_IDENTITY}};
  g_array_append_vals(tr_asset_add_armature(asset, NULL)->joints, joints, 2);
  tr_asset_add_node(asset, NULL, TR_NONE);
  tr_asset_add_node(asset, NULL, 0);
  TrNode *node = tr_asset_add_node(asset, NULL, TR_NONE);
  node->mesh = node->armature = 0;
  g_assert_true(tr_asset_save(asset, path, NULL));
}

static void append(GString *file, gconstpointer bytes, gsize size)
{
  g_string_append_len(file, bytes, (gssize)size);
}

static void write_ply(const char *path)
{
  g_auto(TrSurface) sheet = make_sheet();
  g_autoptr(GString) file = g_string_new(NULL);
  g_string_printf(file,
                  "ply\nformat binary_little_endian 1.0\nelement vertex %d\n"
                  "property float x\nproperty float y\nproperty float z\n"
                  "property float nx\nproperty float ny\nproperty float nz\n"
                  "property float s\nproperty float t\n"
                  "element face %d\nproperty list uchar uint vertex_indices\nend_header\n",
                  N_VERTICES, N_TRIANGLES);
  for (guint v = 0; v < N_VERTICES; v++) {
    append(file, &sheet.positions[v], sizeof(TrFloat3));
    append(file, &sheet.normals[v], sizeof(TrFloat3));
    append(file, &sheet.uvs[v], sizeof(TrUv));
  }
  for (guint t = 0; t < N_TRIANGLES; t++)
    append(g_string_append_c(file, 3), &sheet.triangles[t], sizeof(TrTriangle));
  g_assert_true(g_file_set_contents(path, file->str, (gssize)file->len, NULL));
}

static void write_stl(const char *path)
{
  g_auto(TrSurface) sheet = make_sheet();
  g_autoptr(GString) file = g_string_new(NULL);
  static const char zeros[80];
  append(file, zeros, sizeof zeros);
  append(file, &sheet.n_triangles, sizeof(guint32));
  for (guint t = 0; t < N_TRIANGLES; t++) {
    append(file, zeros, sizeof(TrFloat3));
    for (guint k = 0; k < 3; k++)
      append(file, &sheet.positions[sheet.triangles[t].corners[k]], sizeof(TrFloat3));
    append(file, zeros, sizeof(guint16));
  }
  g_assert_true(g_file_set_contents(path, file->str, (gssize)file->len, NULL));
}

static void load(const char *path)
{
  const gint64 start = g_get_monotonic_time();
  g_autoptr(TrAsset) asset = tr_asset_load(path, NULL, NULL);
  const double seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
  g_assert_nonnull(asset);
  const TrSurface *sheet = tr_mesh_surface(tr_asset_mesh(asset, 0), 0);
  g_assert_true(sheet->n_vertices == N_VERTICES && sheet->n_triangles == N_TRIANGLES);
  struct rusage usage;
  GStatBuf status;
  g_assert_true(getrusage(RUSAGE_SELF, &usage) == 0 && g_stat(path, &status) == 0);
  g_autofree char *title =
      g_strdup_printf("%s of %.0f MB, in %.2f s: peak memory", strrchr(path, '.'),
                      (double)status.st_size / 1e6, seconds);
  report(title, (double)usage.ru_maxrss * 1024 / 1e6, "MB", '<', 1000);
}

int main(void)
{
  static const struct {
    const char *name;
    void (*write)(const char *path);
  } files[] = {{"sheet.glb", write_asset},
               {"sheet.obj", write_asset},
               {"sheet.ply", write_ply},
               {"sheet.stl", write_stl}};
  g_autofree char *folder = g_dir_make_tmp("trammel-XXXXXX", NULL);
  gboolean has_run = folder != NULL;
  g_print("%d vertices and %d triangles\n", N_VERTICES, N_TRIANGLES);
  for (guint i = 0; has_run && i < G_N_ELEMENTS(files); i++) {
    g_autofree char *path = g_build_filename(folder, files[i].name, NULL);
    has_run = run_apart(files[i].write, path) && run_apart(load, path);
    (void)g_remove(path);
  }
  return folder && g_rmdir(folder) == 0 && has_run ? 0 : 1;
}
