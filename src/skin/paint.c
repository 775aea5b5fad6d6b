#include "src/skin/paint.h"

#include "src/skin/armature.h"

enum { SMOOTHING_PASSES = 6 };

/* A weight below this is not worth one of a vertex's places. */
#define LEAST_WEIGHT 1e-3F

/* The paint, in the joints of one armature. */
typedef struct {
  guint joint, heir; /* or TR_NONE */
  gboolean *is_locked;
} Joints;

static void clear_joints(Joints *joints)
{
  g_free(joints->is_locked);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Joints, clear_joints)

static Joints find_joints(const TrEasel *easel, const TrAsset *asset, const TrEaselSheet *sheet,
                          const TrPaint *paint, TrDab dab)
{
  const guint n =
      tr_asset_armature(asset, tr_asset_node(asset, sheet->node)->armature)->joints->len;
  g_autofree guint *carrier_of = tr_armature_carriers(asset, sheet->node, easel->carriers);
  Joints joints = {TR_NONE, TR_NONE, g_new0(gboolean, n + 1)};
  double nearest = INFINITY;
  for (guint j = 0; j < n; j++) {
    if (carrier_of[j] == TR_NONE)
      continue;
    const double distance =
        tr_carrier_distance(tr_carrier(easel->carriers, carrier_of[j]), dab.centre);
    joints.is_locked[j] = paint->is_locked[carrier_of[j]];
    if (carrier_of[j] == paint->carrier) {
      joints.joint = j;
    } else if (!joints.is_locked[j] && distance < nearest) {
      nearest = distance;
      joints.heir = j;
    }
  }
  return joints;
}

static TrSurface *surface_of(TrAsset *asset, const TrEaselSheet *sheet)
{
  return tr_mesh_surface(tr_asset_own_mesh(asset, sheet->node), sheet->index);
}

static float share_of(const TrWeights *weights, guint vertex, guint joint)
{
  float share = 0;
  for (gsize i = (gsize)vertex * weights->width; i < (vertex + 1UL) * weights->width; i++)
    share += weights->joints[i] == joint ? weights->weights[i] : 0;
  return share;
}

/* Of the painted carrier, by the easel's vertices. */
static float *read_shares(const TrEasel *easel, TrAsset *asset, const TrPaint *paint, TrDab dab)
{
  float *shares = g_new0(float, easel->rest->len + 1);
  for (guint s = 0; s < easel->sheets->len; s++) {
    const TrEaselSheet *sheet = tr_easel_sheet(easel, s);
    if (tr_asset_node(asset, sheet->node)->armature == TR_NONE)
      continue;
    g_auto(Joints) joints = find_joints(easel, asset, sheet, paint, dab);
    const TrWeights *weights = &surface_of(asset, sheet)->weights;
    for (guint v = 0; v < sheet->n; v++)
      shares[sheet->first + v] = share_of(weights, v, joints.joint);
  }
  return shares;
}

static void blur(const TrEasel *easel, TrIndices touched, const float *amounts, float *shares)
{
  g_autofree float *means = g_new0(float, touched.n + 1);
  for (guint i = 0; i < touched.n; i++) {
    const guint vertex = easel->same[touched.items[i]];
    const TrIndices around = tr_lists_get(&easel->neighbours, vertex);
    means[i] = 2 * shares[vertex];
    for (guint k = 0; k < around.n; k++)
      means[i] += shares[around.items[k]];
    means[i] /= (float)around.n + 2;
  }
  for (guint i = 0; i < touched.n; i++)
    shares[touched.items[i]] += amounts[i] * (means[i] - shares[touched.items[i]]);
}

static void change_shares(const TrEasel *easel, const TrPaint *paint, TrDab dab, float *shares)
{
  g_autoptr(GArray) touched = tr_indices_new();
  g_autoptr(GArray) amounts = g_array_new(FALSE, FALSE, sizeof(float));
  for (guint v = 0; v < easel->rest->len; v++) {
    const float amount =
        (float)(paint->strength * tr_dab_falloff(dab, g_array_index(easel->rest, TrFloat3, v)));
    if (amount == 0)
      continue;
    tr_indices_add(touched, v);
    g_array_append_val(amounts, amount);
    if (paint->effect != TR_PAINT_SMOOTH)
      shares[v] += paint->effect == TR_PAINT_ADD ? amount : -amount;
  }
  for (guint i = 0; paint->effect == TR_PAINT_SMOOTH && touched->len > 0 && i < SMOOTHING_PASSES;
       i++)
    blur(easel, tr_indices_of(touched), &g_array_index(amounts, float, 0), shares);
}

/* Gives the surface arrays of its own. */
static void copy_weights(TrSurface *surface, guint width)
{
  const TrWeights old = surface->weights;
  const TrWeights copy = tr_weights_new(surface->n_vertices, width);
  for (gsize v = 0; v < surface->n_vertices; v++) {
    memcpy(copy.joints + v * width, old.joints + v * old.width, old.width * sizeof(guint16));
    memcpy(copy.weights + v * width, old.weights + v * old.width, old.width * sizeof(float));
  }
  tr_weights_clear(&surface->weights);
  surface->weights = copy;
}

/* Where a vertex has the joint, or else a free place, or TR_NONE. The heaviest come first. */
static guint place_for(const TrWeights *weights, guint vertex, guint joint)
{
  const gsize first = (gsize)vertex * weights->width;
  for (guint i = 0; i < weights->width; i++)
    if (weights->joints[first + i] == joint || weights->weights[first + i] == 0)
      return i;
  return TR_NONE;
}

/* Gives a joint some weight, if the vertex has none of it and can have a place for it. */
static gboolean let_in(TrSurface *surface, guint vertex, guint joint)
{
  TrWeights *weights = &surface->weights;
  if (place_for(weights, vertex, joint) == TR_NONE && weights->width < TR_MOST_INFLUENCES)
    copy_weights(surface, weights->width + 4);
  const guint place = place_for(weights, vertex, joint);
  if (place == TR_NONE)
    return FALSE;
  const gsize at = (gsize)vertex * weights->width + place;
  weights->joints[at] = (guint16)joint;
  weights->weights[at] = fmaxf(weights->weights[at], G_MINFLOAT);
  return TRUE;
}

static void set_share(TrSurface *surface, guint vertex, const Joints *joints, float share)
{
  const TrWeights *weights = &surface->weights;
  const float was = share_of(weights, vertex, joints->joint);
  float others = 0;
  for (gsize i = (gsize)vertex * weights->width; i < (vertex + 1UL) * weights->width; i++)
    if (weights->joints[i] != joints->joint && !joints->is_locked[weights->joints[i]])
      others += weights->weights[i];
  const float room = was + others;
  share = share < LEAST_WEIGHT ? 0 : share > room - LEAST_WEIGHT ? room : share;
  const gboolean needs_heir = others == 0;
  if (share == was || (needs_heir && joints->heir == TR_NONE) ||
      !let_in(surface, vertex, joints->joint) ||
      (needs_heir && !let_in(surface, vertex, joints->heir)))
    return;
  for (gsize i = (gsize)vertex * weights->width; i < (vertex + 1UL) * weights->width; i++) {
    if (weights->weights[i] == 0 || joints->is_locked[weights->joints[i]])
      continue;
    if (weights->joints[i] == joints->joint)
      weights->weights[i] = share;
    else
      weights->weights[i] = (room - share) * (needs_heir ? 1 : weights->weights[i] / others);
  }
  tr_weights_tidy(weights, vertex);
}

static void write_shares(const TrEasel *easel, TrAsset *asset, const TrEaselSheet *sheet,
                         const TrPaint *paint, TrDab dab, const float *shares)
{
  g_auto(Joints) joints = find_joints(easel, asset, sheet, paint, dab);
  if (joints.joint == TR_NONE && paint->effect == TR_PAINT_SUBTRACT)
    return;
  if (joints.joint == TR_NONE)
    joints.joint = tr_armature_add_carrier(asset, sheet->node, easel, paint->carrier);
  TrSurface *surface = surface_of(asset, sheet);
  const TrFloat3 *rest = tr_sheet_rest(easel, sheet);
  copy_weights(surface, surface->weights.width);
  for (guint v = 0; v < sheet->n; v++)
    if (tr_dab_falloff(dab, rest[v]) > 0)
      set_share(surface, v, &joints, shares[sheet->first + v]);
}

void tr_easel_paint(TrEasel *easel, TrAsset *asset, const TrPaint *paint, TrDab dab)
{
  if (paint->is_locked[paint->carrier])
    return;
  g_autoptr(GArray) touched = tr_indices_new();
  for (guint s = 0; s < easel->sheets->len; s++)
    if (tr_dab_touches(dab, easel, tr_easel_sheet(easel, s)) &&
        tr_asset_give_weights(asset, tr_easel_sheet(easel, s)->node))
      tr_indices_add(touched, s);
  if (paint->effect == TR_PAINT_SMOOTH)
    tr_easel_connect(easel, asset);
  g_autofree float *shares = read_shares(easel, asset, paint, dab);
  change_shares(easel, paint, dab, shares);
  for (guint i = 0; i < touched->len; i++)
    write_shares(easel, asset, tr_easel_sheet(easel, g_array_index(touched, guint, i)), paint, dab,
                 shares);
}
