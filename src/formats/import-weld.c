/* assimp gives each corner of each face a vertex of its own, and its own welding takes no account
 * of weights or morphs. */
#include "solvers/lists.h"
#include "src/formats/import.h"

/* A corner stays sharp if its triangle leans further than this from the smooth surface. */
#define SHARP_ANGLE (30 * TR_DEGREE)

/* An array that has a row for each vertex. */
typedef struct {
  guint8 *bytes;
  gsize row_size;
} Column;

static GArray *columns_of(const TrSurface *surface)
{
  const Column own[] = {
      {(guint8 *)surface->positions, sizeof(TrFloat3)},
      {(guint8 *)surface->normals, sizeof(TrFloat3)},
      {(guint8 *)surface->uvs, sizeof(TrUv)},
      {(guint8 *)surface->colours, sizeof(guint32)},
      {(guint8 *)surface->weights.joints, surface->weights.width * sizeof(guint16)},
      {(guint8 *)surface->weights.weights, surface->weights.width * sizeof(float)}};
  GArray *columns = g_array_new(FALSE, FALSE, sizeof(Column));
  g_array_append_vals(columns, own, G_N_ELEMENTS(own));
  for (guint i = 0; i < surface->n_morphs; i++) {
    const Column morph[] = {{(guint8 *)surface->morphs[i].positions, sizeof(TrFloat3)},
                            {(guint8 *)surface->morphs[i].normals, sizeof(TrFloat3)}};
    g_array_append_vals(columns, morph, G_N_ELEMENTS(morph));
  }
  return columns;
}

static GBytes *row_of(const GArray *columns, guint vertex)
{
  GByteArray *row = g_byte_array_new();
  for (guint i = 0; i < columns->len; i++) {
    const Column column = g_array_index(columns, Column, i);
    if (column.bytes)
      g_byte_array_append(row, column.bytes + vertex * column.row_size, (guint)column.row_size);
  }
  return g_byte_array_free_to_bytes(row);
}

static void move_row(const GArray *columns, guint from, guint to)
{
  for (guint i = 0; i < columns->len; i++) {
    const Column column = g_array_index(columns, Column, i);
    if (column.bytes)
      memmove(column.bytes + to * column.row_size, column.bytes + from * column.row_size,
              column.row_size);
  }
}

void tr_surface_merge_vertices(TrSurface *surface)
{
  g_autoptr(GArray) columns = columns_of(surface);
  g_autoptr(GHashTable) seen =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  g_autofree guint *merged = tr_index_map_new(surface->n_vertices);
  guint n = 0;
  for (guint v = 0; v < surface->n_vertices; v++) {
    g_autoptr(GBytes) row = row_of(columns, v);
    merged[v] = GPOINTER_TO_UINT(g_hash_table_lookup(seen, row)) - 1;
    if (merged[v] != TR_NONE)
      continue;
    move_row(columns, v, n);
    merged[v] = n++;
    g_hash_table_insert(seen, g_steal_pointer(&row), GUINT_TO_POINTER(n));
  }
  for (guint t = 0; t < surface->n_triangles; t++)
    for (guint k = 0; k < 3; k++)
      surface->triangles[t].corners[k] = merged[surface->triangles[t].corners[k]];
  surface->n_vertices = surface->n_listed = n;
}

void tr_surface_smooth_facets(TrSurface *surface)
{
  const guint n = surface->n_vertices;
  g_autofree guint *same = tr_weld(surface->positions, n);
  tr_surface_find_normals(surface, same);
  TrFloat3 *smooth = g_steal_pointer(&surface->normals);
  tr_surface_find_normals(surface, NULL);
  g_autofree gboolean *is_sharp = g_new0(gboolean, n + 1);
  for (guint v = 0; v < n; v++)
    is_sharp[same[v]] |=
        tr_dot(tr_widen(smooth[v]), tr_widen(surface->normals[v])) < cos(SHARP_ANGLE);
  /* Adding 0 makes -0 the same as 0, for the welding. */
  for (guint v = 0; v < n; v++) {
    const TrFloat3 normal = is_sharp[same[v]] ? surface->normals[v] : smooth[v];
    surface->normals[v] = (TrFloat3){normal.x + 0.0F, normal.y + 0.0F, normal.z + 0.0F};
  }
  tr_shared_clear(&smooth);
}
