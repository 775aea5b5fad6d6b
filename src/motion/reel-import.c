#include "src/motion/reel-import.h"

#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/kinds/skin.h"
#include "src/skin/stage-pose.h"

/* A longer clip is sampled less often than once a frame. */
enum { MOST_SAMPLES = 20000 };

/* Where a curve's values come from. */
typedef struct {
  guint bone; /* or TR_NONE for a morph */
  guint node, morph;
} Source;

typedef struct {
  const TrAssembly *assembly;
  const TrReel *reel;
  TrStage *stage;
  GArray *curves, *sources;
} Import;

static void add(const Import *import, TrId target, guint field, Source source)
{
  tr_curves_add(import->curves, import->reel->name,
                tr_document_get(import->assembly->document, target), field);
  g_array_append_val(import->sources, source);
}

/* A root also moves with whatever it hangs from in the file. */
static gboolean is_moved(const TrStage *stage, const guint8 *moves, guint node, TrMoves how,
                         gboolean is_root)
{
  gboolean moved = moves[node] >> how & 1;
  while (is_root && (node = tr_asset_node(stage->asset, node)->parent) != TR_NONE)
    moved |= (moves[node] & ~(1 << TR_MOVES_MORPHS)) != 0;
  return moved;
}

static void add_bones(const Import *import, const guint8 *moves)
{
  const TrSystem *system = import->assembly->state->system;
  for (guint b = 0; b < system->n_bones; b++) {
    const TrBone *bone = &system->bones[b];
    const Source source = {b, import->stage->node_of[b], 0};
    const gboolean is_root = bone->parent == TR_NONE;
    if (tr_bone_turns(bone) &&
        is_moved(import->stage, moves, source.node, TR_MOVES_ROTATION, is_root))
      add(import, bone->owner, bone->joint == TR_JOINT_BALL ? TR_BONE_TURN : TR_BONE_ANGLE, source);
    const TrRecord *head =
        tr_document_get(import->assembly->document,
                        tr_document_get(import->assembly->document, bone->owner)->operands[0]);
    for (guint axis = 0; is_root && axis < (tr_record_is_spatial(head) ? 3U : 2U); axis++)
      if (is_moved(import->stage, moves, source.node, TR_MOVES_TRANSLATION, TRUE))
        add(import, head->id, axis, source);
  }
}

static void add_morphs(const Import *import, const guint8 *moves)
{
  const TrAsset *asset = import->stage->asset;
  TR_FOREACH_RECORD (record, import->assembly->document) {
    if (record->kind != &tr_kind_morph || record->operands[0] != import->reel->skin)
      continue;
    Source source = {TR_NONE, TR_NONE, TR_NONE};
    while (source.morph == TR_NONE && ++source.node < asset->nodes->len)
      if (moves[source.node] >> TR_MOVES_MORPHS & 1 && import->stage->morph_weights[source.node])
        source.morph =
            tr_mesh_find_morph(tr_asset_mesh(asset, tr_asset_node(asset, source.node)->mesh),
                               record->values[TR_MORPH_TARGET].text);
    if (source.morph != TR_NONE)
      add(import, record->id, TR_MORPH_WEIGHT, source);
  }
}

static TrQuat turn_of(const TrStage *stage, guint bone)
{
  if (bone == TR_NONE)
    return TR_NO_TURN;
  const guint node = stage->node_of[bone];
  return tr_placement_of(tr_affine_times(stage->places[node], tr_affine_inverse(g_array_index(
                                                                  stage->rest, TrAffine, node))))
      .rotation;
}

static TrVec3 read_value(const Import *import, const TrCurve *curve, const Source *source)
{
  const TrStage *stage = import->stage;
  if (source->bone == TR_NONE)
    return tr_vec(stage->morph_weights[source->node][source->morph], 0, 0);
  const TrBone *bone = &import->assembly->state->system->bones[source->bone];
  if (curve->target != bone->owner)
    return tr_vec(tr_component(tr_stage_head(stage, source->bone), curve->field), 0, 0);
  const TrQuat turn = tr_quat_against(turn_of(stage, source->bone), turn_of(stage, bone->parent));
  if (bone->joint == TR_JOINT_HINGE) {
    const double near =
        curve->keys->len > 0 ? tr_curve_key(curve, curve->keys->len - 1)->value.x * TR_DEGREE : 0;
    return tr_vec((near + tr_wrap(tr_quat_twist(turn, bone->axis) - near)) / TR_DEGREE, 0, 0);
  }
  g_autoptr(TrRecord) posed =
      tr_record_copy(tr_document_get(import->assembly->document, bone->owner));
  tr_record_set_rotation(posed, tr_unit(tr_record_vector(posed, TR_BONE_AXIS, tr_axis(2))), turn,
                         FALSE);
  return tr_value_get(posed, TR_BONE_TURN);
}

GArray *tr_reel_import(const TrReel *reel, const TrAssembly *assembly)
{
  g_autoptr(TrWardrobe) wardrobe = tr_wardrobe_new();
  tr_wardrobe_update(wardrobe, assembly);
  g_autoptr(TrStage) stage = tr_stage_new(assembly, wardrobe);
  g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(Source));
  const Import import = {assembly, reel, stage, tr_curves_new(), sources};
  const guint clip = tr_stage_find_clip(stage, reel->skin, reel->index);
  if (clip == TR_NONE)
    return import.curves;
  g_autofree guint8 *moves = g_new0(guint8, stage->asset->nodes->len + 1);
  const GArray *channels = tr_asset_clip(stage->asset, clip)->channels;
  for (guint i = 0; i < channels->len; i++)
    moves[g_array_index(channels, TrChannel, i).node] |=
        (guint8)(1 << g_array_index(channels, TrChannel, i).moves);
  add_bones(&import, moves);
  add_morphs(&import, moves);

  const double fps = tr_scene_fps(assembly->document);
  const double step = fmax(ceil(reel->length / MOST_SAMPLES), 1);
  for (guint n = 0; n <= (guint)ceil(reel->length / step); n++) {
    TrKeyframe key = {.frame = fmin(n * step, reel->length),
                      .in = {NAN, NAN},
                      .out = {NAN, NAN},
                      .record = TR_NONE};
    tr_stage_pose(stage, assembly->state, (TrCue){clip, key.frame / fps});
    for (guint i = 0; i < sources->len; i++) {
      const TrCurve *curve = &g_array_index(import.curves, TrCurve, i);
      key.value = read_value(&import, curve, &g_array_index(sources, Source, i));
      g_array_append_val(curve->keys, key);
    }
  }
  return import.curves;
}
