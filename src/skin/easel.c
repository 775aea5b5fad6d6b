#include "src/skin/easel.h"

#include "src/kinds/skin.h"
#include "src/skin/flatten.h"
#include "src/skin/stage-pose.h"

static void clear_sheet(TrEaselSheet *sheet)
{
  g_array_unref(sheet->joints);
}

TrEasel *tr_easel_new(const TrStage *stage, const TrRecord *skin)
{
  TrEasel *easel = g_new(TrEasel, 1);
  *easel = (TrEasel){.sheets = g_array_new(FALSE, FALSE, sizeof(TrEaselSheet)),
                     .rest = g_array_new(FALSE, FALSE, sizeof(TrFloat3)),
                     .carriers = g_array_ref(stage->carriers),
                     .placement = tr_skin_placement(skin)};
  g_array_set_clear_func(easel->sheets, (GDestroyNotify)clear_sheet);
  for (guint i = 0; i < stage->pieces->len; i++) {
    const TrPiece *piece = tr_stage_piece(stage, i);
    if (piece->skin != skin->id)
      continue;
    const TrEaselSheet sheet = {piece->own_node, piece->index, easel->rest->len,
                                piece->surface->n_vertices,
                                g_array_new(FALSE, FALSE, sizeof(TrAffine))};
    g_autofree TrFloat3 *rest = tr_piece_rest(stage, piece);
    tr_node_joints(stage->asset, piece->node, &g_array_index(stage->rest, TrAffine, 0),
                   sheet.joints);
    g_array_append_vals(easel->rest, rest, sheet.n);
    g_array_append_val(easel->sheets, sheet);
  }
  return easel;
}

void tr_easel_free(TrEasel *easel)
{
  g_array_unref(easel->sheets);
  g_array_unref(easel->rest);
  g_array_unref(easel->carriers);
  g_free(easel->same);
  tr_lists_clear(&easel->neighbours);
  g_free(easel);
}

void tr_easel_connect(TrEasel *easel, const TrAsset *asset)
{
  if (easel->same)
    return;
  easel->same = tr_weld(&g_array_index(easel->rest, TrFloat3, 0), easel->rest->len);
  g_autoptr(GArray) edges = tr_entries_new();
  for (guint s = 0; s < easel->sheets->len; s++) {
    const TrEaselSheet *sheet = tr_easel_sheet(easel, s);
    const TrSurface *surface = tr_mesh_surface(
        tr_asset_mesh(asset, tr_asset_node(asset, sheet->node)->mesh), sheet->index);
    const guint *same = easel->same + sheet->first;
    for (guint t = 0; t < surface->n_triangles; t++)
      for (guint k = 0; k < 3; k++) {
        const guint32 *corners = surface->triangles[t].corners;
        tr_entries_add(edges, same[corners[k]], same[corners[(k + 1) % 3]]);
        tr_entries_add(edges, same[corners[k]], same[corners[(k + 2) % 3]]);
      }
  }
  tr_lists_init(&easel->neighbours, easel->rest->len, edges);
}

const TrEaselSheet *tr_easel_find(const TrEasel *easel, const TrPiece *piece)
{
  const TrEaselSheet *sheet = tr_easel_sheet(easel, 0);
  while (sheet->node != piece->own_node || sheet->index != piece->index)
    sheet++;
  return sheet;
}

const TrFloat3 *tr_sheet_rest(const TrEasel *easel, const TrEaselSheet *sheet)
{
  return &g_array_index(easel->rest, TrFloat3, sheet->first);
}

double tr_easel_middle(const TrEasel *easel)
{
  float least = INFINITY;
  float greatest = -INFINITY;
  for (guint v = 0; v < easel->rest->len; v++) {
    least = fminf(least, g_array_index(easel->rest, TrFloat3, v).x);
    greatest = fmaxf(greatest, g_array_index(easel->rest, TrFloat3, v).x);
  }
  return (least + greatest) / 2;
}

double tr_dab_falloff(TrDab dab, TrFloat3 at)
{
  const TrVec3 arm = tr_sub(tr_widen(at), dab.centre);
  const double inside = 1 - tr_dot(arm, arm) / (dab.radius * dab.radius);
  return inside > 0 ? inside * inside : 0;
}

gboolean tr_dab_touches(TrDab dab, const TrEasel *easel, const TrEaselSheet *sheet)
{
  const TrFloat3 *rest = tr_sheet_rest(easel, sheet);
  for (guint v = 0; v < sheet->n; v++)
    if (tr_dab_falloff(dab, rest[v]) > 0)
      return TRUE;
  return FALSE;
}

TrMesh *tr_asset_own_mesh(TrAsset *asset, guint node)
{
  guint *mesh = &tr_asset_node(asset, node)->mesh;
  for (guint i = 0; i < asset->nodes->len; i++)
    if (i != node && tr_asset_node(asset, i)->mesh == *mesh) {
      tr_asset_add_mesh_like(asset, tr_asset_mesh(asset, *mesh), 0);
      *mesh = asset->meshes->len - 1;
    }
  return tr_asset_mesh(asset, *mesh);
}
