#include "src/assembly/take-pose.h"

#include "solvers/posing.h"
#include "solvers/rig.h"
#include "src/kinds/kinds.h"
#include "src/model/number.h"

static void move_linkages(TrAssembly *assembly)
{
  TrState *state = assembly->state;
  g_autoptr(TrCompiled) wanted = tr_compile(assembly->document, NULL);
  g_autofree gboolean *moved = g_new0(gboolean, state->system->n_islands + 1);
  for (guint i = 0; i < state->system->n_islands; i++) {
    const TrRig *rig = tr_island_rig(state->system, i);
    moved[i] = tr_rig_fits(rig) && rig->n_constraints > 0;
    if (moved[i])
      tr_pose_joints(state, i, (const TrBone *)(gconstpointer)wanted->problem->bones->data,
                     TR_ROWS_DRAGGED);
  }
  /* The document now draws the pose that was asked for, and storing compares with that. */
  tr_compiled_free(assembly->compiled);
  assembly->compiled = g_steal_pointer(&wanted);
  tr_assembly_store_islands(assembly, TR_STORE_DRAGGED, moved);
}

static void move_target(TrDocument *document, const TrCompiled *compiled, const TrGoal *goal,
                        const TrVec3 *before)
{
  const TrVec3 *posed = (const TrVec3 *)(gconstpointer)compiled->problem->at->data;
  const TrVec3 base = before[goal->base];
  const TrVec3 was = before[goal->anchor];
  if (tr_distance(posed[goal->anchor], was) + tr_distance(posed[goal->base], base) <=
      1e-9 * tr_length(was))
    return;
  const TrVec3 to =
      tr_add_scaled(posed[goal->base], tr_unit(tr_sub(posed[goal->anchor], posed[goal->base])),
                    goal->type == TR_GOAL_AIM ? tr_distance(posed[goal->target], base) : 0);
  TrRecord *point = tr_record_copy(
      tr_document_get(document, g_array_index(compiled->point_of, TrId, goal->target)));
  tr_record_set_position(point, tr_vector_tidy(to, tr_length(to)));
  tr_document_replace(document, point);
}

void tr_assembly_follow_joints(TrAssembly *assembly)
{
  TrDocument *document = assembly->document;
  g_autofree TrVec3 *before =
      g_memdup2(assembly->state->at, (assembly->state->system->n_anchors + 1) * sizeof(TrVec3));
  move_linkages(assembly);
  g_autoptr(TrCompiled) compiled = tr_compile(document, NULL);
  const TrProblem *problem = compiled->problem;
  g_autofree gboolean *is_held = g_new0(gboolean, problem->anchors->len + 1);
  for (guint c = 0; c < problem->constraints->len; c++) {
    const TrConstraint *constraint = &g_array_index(problem->constraints, TrConstraint, c);
    for (guint k = 0; k < constraint->relation->n_anchors; k++)
      is_held[constraint->anchors[k]] = TRUE;
  }
  for (guint g = 0; g < problem->goals->len; g++) {
    const TrGoal *goal = &g_array_index(problem->goals, TrGoal, g);
    if (goal->type == TR_GOAL_ORIENT)
      tr_kind_orient.adopt(document, goal->owner);
    else if (!is_held[goal->target])
      move_target(document, compiled, goal, before);
  }
}
