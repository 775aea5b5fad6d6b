#include "src/skin/sculpt.h"

#include "src/skin/flatten.h"

static void widen_channel(TrChannel *channel)
{
  const gsize n_values = (gsize)channel->n_keys * (channel->between == TR_BETWEEN_CUBIC ? 3 : 1);
  float *values = tr_shared_new(float, n_values *(channel->width + 1));
  for (gsize i = 0; i < n_values; i++)
    memcpy(values + i * (channel->width + 1), channel->values + i * channel->width,
           channel->width * sizeof(float));
  tr_shared_clear(&channel->values);
  channel->values = values;
  channel->width++;
}

static guint add_target(const TrAsset *asset, guint node, const char *target)
{
  const TrMesh *mesh = tr_asset_mesh(asset, tr_asset_node(asset, node)->mesh);
  g_ptr_array_add(mesh->morph_names, g_strdup(target));
  g_array_set_size(mesh->morph_weights, mesh->morph_names->len);
  for (guint s = 0; s < mesh->surfaces->len; s++) {
    TrSurface *surface = tr_mesh_surface(mesh, s);
    surface->morphs = g_renew(TrMorph, surface->morphs, surface->n_morphs + 1);
    surface->morphs[surface->n_morphs++] = (TrMorph){NULL, NULL};
  }
  for (guint c = 0; c < asset->clips->len; c++) {
    const GArray *channels = tr_asset_clip(asset, c)->channels;
    for (guint i = 0; i < channels->len; i++) {
      TrChannel *channel = &g_array_index(channels, TrChannel, i);
      if (channel->moves == TR_MOVES_MORPHS && channel->node == node)
        widen_channel(channel);
    }
  }
  return mesh->morph_names->len - 1;
}

/* The normals that the triangles have with the vertices moved by `offsets`, which may be NULL. */
static TrFloat3 *normals_with(const TrSurface *surface, const TrFloat3 *offsets, const guint *same)
{
  g_auto(TrSurface) moved = tr_surface_copy(surface);
  tr_shared_clear(&moved.positions);
  moved.positions = tr_shared_copy(surface->positions);
  for (guint v = 0; offsets && v < surface->n_vertices; v++)
    moved.positions[v] = tr_narrow(tr_add(tr_widen(moved.positions[v]), tr_widen(offsets[v])));
  tr_surface_find_normals(&moved, same);
  return g_steal_pointer(&moved.normals);
}

/* A file's own normals turn as the triangles do, so its sharp edges stay sharp. */
static void follow_with_normals(const TrSurface *surface, TrMorph *morph)
{
  g_autofree guint *same = tr_weld(surface->positions, surface->n_vertices);
  TrFloat3 *before = normals_with(surface, NULL, same);
  tr_shared_clear(&morph->normals);
  morph->normals = normals_with(surface, morph->positions, same);
  for (guint v = 0; v < surface->n_vertices; v++)
    morph->normals[v] = tr_narrow(tr_sub(tr_widen(morph->normals[v]), tr_widen(before[v])));
  tr_shared_clear(&before);
}

static void pull_sheet(const TrEasel *easel, const TrEaselSheet *sheet, const TrSurface *surface,
                       TrMorph *morph, TrDab dab, TrVec3 offset)
{
  const TrFloat3 *rest = tr_sheet_rest(easel, sheet);
  const gboolean is_flat = tr_surface_is_flat(surface);
  TrFloat3 *offsets =
      morph->positions ? tr_shared_copy(morph->positions) : tr_shared_new(TrFloat3, sheet->n);
  for (guint v = 0; v < sheet->n; v++) {
    const double amount = tr_dab_falloff(dab, rest[v]);
    if (amount == 0)
      continue;
    const TrVec3 own =
        tr_affine_direction(tr_affine_inverse(tr_vertex_map(surface, v, sheet->joints)), offset);
    offsets[v] =
        tr_narrow(tr_add_scaled(tr_widen(offsets[v]), is_flat ? tr_flat(own) : own, amount));
  }
  tr_shared_clear(&morph->positions);
  morph->positions = offsets;
  if (!is_flat)
    follow_with_normals(surface, morph);
}

void tr_easel_pull(const TrEasel *easel, TrAsset *asset, const char *target, TrDab dab,
                   TrVec3 offset)
{
  for (guint s = 0; s < easel->sheets->len; s++) {
    const TrEaselSheet *sheet = tr_easel_sheet(easel, s);
    if (!tr_dab_touches(dab, easel, sheet))
      continue;
    const TrMesh *mesh = tr_asset_own_mesh(asset, sheet->node);
    guint morph = tr_mesh_find_morph(mesh, target);
    if (morph == TR_NONE && mesh->morph_names->len < TR_MOST_MORPHS)
      morph = add_target(asset, sheet->node, target);
    const TrSurface *surface = tr_mesh_surface(mesh, sheet->index);
    if (morph != TR_NONE)
      pull_sheet(easel, sheet, surface, &surface->morphs[morph], dab, offset);
  }
}
