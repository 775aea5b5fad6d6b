#include "src/formats/seams.h"

#include "solvers/lists.h"
#include "src/formats/mend.h"

typedef struct {
  TrLook look; /* first, since it is the key */
  guint vertex;
} Copy;

static guint hash_look(const TrLook *look)
{
  guint32 words[sizeof *look / sizeof(guint32)];
  memcpy(words, look, sizeof words);
  guint64 hash = 0;
  for (guint i = 0; i < G_N_ELEMENTS(words); i++)
    hash = (hash ^ hash >> 29 ^ words[i]) * 0x9E3779B97F4A7C15U;
  return (guint)(hash >> 32);
}

static gboolean same_look(const TrLook *a, const TrLook *b)
{
  return a->listed == b->listed && a->uv.u == b->uv.u && a->uv.v == b->uv.v &&
         a->normal.x == b->normal.x && a->normal.y == b->normal.y && a->normal.z == b->normal.z;
}

TrSeams tr_seams_new(void)
{
  return (TrSeams){
      .positions = g_array_new(FALSE, FALSE, sizeof(TrFloat3)),
      .looks = g_array_new(FALSE, FALSE, sizeof(TrLook)),
      .colours = g_array_new(FALSE, FALSE, sizeof(guint32)),
      .copies = g_hash_table_new_full((GHashFunc)hash_look, (GEqualFunc)same_look, g_free, NULL)};
}

void tr_seams_clear(TrSeams *seams)
{
  g_array_unref(seams->positions);
  g_array_unref(seams->looks);
  g_array_unref(seams->colours);
  g_hash_table_unref(seams->copies);
}

void tr_seams_list(TrSeams *seams, TrFloat3 position, guint32 colour, TrLook look)
{
  look.listed = TR_NONE;
  g_array_append_val(seams->positions, position);
  g_array_append_val(seams->looks, look);
  g_array_append_val(seams->colours, colour);
}

guint tr_seams_vertex(TrSeams *seams, TrLook look)
{
  TrLook *own = &g_array_index(seams->looks, TrLook, look.listed);
  if (own->listed == TR_NONE)
    *own = look;
  if (same_look(own, &look))
    return look.listed;
  const Copy *known = g_hash_table_lookup(seams->copies, &look);
  if (known)
    return known->vertex;
  const Copy copy = {look, seams->looks->len};
  const TrFloat3 position = g_array_index(seams->positions, TrFloat3, look.listed);
  g_hash_table_add(seams->copies, g_memdup2(&copy, sizeof copy));
  g_array_append_val(seams->looks, look);
  g_array_append_val(seams->positions, position);
  return copy.vertex;
}

void tr_seams_finish(const TrSeams *seams, TrSurface *surface)
{
  const guint n = surface->n_vertices = seams->looks->len;
  surface->n_listed = seams->colours->len;
  surface->positions = tr_shared_from_array(seams->positions);
  surface->normals = tr_shared_new(TrFloat3, n);
  surface->uvs = seams->has_uvs ? tr_shared_new(TrUv, n) : NULL;
  surface->colours = seams->has_colours ? tr_shared_new(guint32, n) : NULL;
  g_autofree guint *listed = tr_index_map_new(n);
  for (guint v = 0; v < n; v++) {
    const TrLook *look = &g_array_index(seams->looks, TrLook, v);
    listed[v] = MIN(look->listed, v);
    surface->normals[v] = look->normal;
    if (surface->uvs)
      surface->uvs[v] = look->uv;
    if (surface->colours)
      surface->colours[v] = g_array_index(seams->colours, guint32, listed[v]);
  }
  tr_mend_normals(surface, listed);
}
