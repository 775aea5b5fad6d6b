/* assimp's own welding takes no account of weights or morphs. */
#include "src/formats/weld.h"

#include "solvers/lists.h"

/* A corner stays sharp if its triangle leans further than this from the smooth surface. */
#define SHARP_ANGLE (30 * TR_DEGREE)

/* An array that has a row for each vertex. */
typedef struct {
  gpointer *array;
  gsize row_size;
} Column;

static void add_column(GArray *columns, gpointer address, gsize row_size)
{
  const Column column = {address, row_size};
  if (*column.array)
    g_array_append_val(columns, column);
}

static GArray *columns_of(TrSurface *surface)
{
  GArray *columns = g_array_new(FALSE, FALSE, sizeof(Column));
  add_column(columns, &surface->positions, sizeof(TrFloat3));
  add_column(columns, &surface->normals, sizeof(TrFloat3));
  add_column(columns, &surface->uvs, sizeof(TrUv));
  add_column(columns, &surface->colours, sizeof(guint32));
  add_column(columns, &surface->weights.joints, surface->weights.width * sizeof(guint16));
  add_column(columns, &surface->weights.weights, surface->weights.width * sizeof(float));
  for (guint i = 0; i < surface->n_morphs; i++) {
    add_column(columns, &surface->morphs[i].positions, sizeof(TrFloat3));
    add_column(columns, &surface->morphs[i].normals, sizeof(TrFloat3));
  }
  return columns;
}

static guint8 *cell(Column column, guint vertex)
{
  return (guint8 *)*column.array + vertex * column.row_size;
}

static guint64 hash_row(const GArray *columns, guint vertex)
{
  guint64 hash = 0;
  for (guint i = 0; i < columns->len; i++) {
    const Column column = g_array_index(columns, Column, i);
    for (gsize at = 0; at + sizeof(guint32) <= column.row_size; at += sizeof(guint32)) {
      guint32 word = 0;
      memcpy(&word, cell(column, vertex) + at, sizeof word);
      hash = (hash ^ hash >> 29 ^ word) * 0x9E3779B97F4A7C15U;
    }
  }
  return hash >> 32;
}

static gboolean same_row(const GArray *columns, guint one, guint other)
{
  for (guint i = 0; i < columns->len; i++) {
    const Column column = g_array_index(columns, Column, i);
    if (memcmp(cell(column, one), cell(column, other), column.row_size) != 0)
      return FALSE;
  }
  return TRUE;
}

static void keep_rows(Column column, const GArray *kept)
{
  guint8 *rows = g_atomic_rc_box_alloc0((kept->len + 1) * column.row_size);
  for (guint i = 0; i < kept->len; i++)
    memcpy(rows + i * column.row_size, cell(column, g_array_index(kept, guint, i)),
           column.row_size);
  g_atomic_rc_box_release(*column.array);
  *column.array = rows;
}

void tr_surface_merge_vertices(TrSurface *surface)
{
  g_autoptr(GArray) columns = columns_of(surface);
  /* A GHashTable would need a copy of each row as its key. */
  const guint n_slots = 2 * surface->n_vertices + 1;
  g_autofree guint *slots = tr_index_map_new(n_slots);
  g_autofree guint *merged = tr_index_map_new(surface->n_vertices);
  g_autoptr(GArray) kept = tr_indices_new();
  for (guint v = 0; v < surface->n_vertices; v++) {
    guint slot = (guint)(hash_row(columns, v) % n_slots);
    while (slots[slot] != TR_NONE && !same_row(columns, slots[slot], v))
      slot = (slot + 1) % n_slots;
    if (slots[slot] == TR_NONE) {
      slots[slot] = v;
      merged[v] = kept->len;
      tr_indices_add(kept, v);
    } else
      merged[v] = merged[slots[slot]];
  }
  for (guint i = 0; i < columns->len; i++)
    keep_rows(g_array_index(columns, Column, i), kept);
  for (guint t = 0; t < surface->n_triangles; t++)
    for (guint k = 0; k < 3; k++)
      surface->triangles[t].corners[k] = merged[surface->triangles[t].corners[k]];
  surface->n_vertices = surface->n_listed = kept->len;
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
