#include "src/motion/act.h"

#include "solvers/posing.h"
#include "solvers/pursue.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/model/equation.h"
#include "src/model/evaluate.h"
#include "src/model/names.h"

TrAct *tr_act_ref(TrAct *act)
{
  return g_rc_box_acquire(act);
}

static void clear_act(TrAct *act)
{
  tr_document_free(act->document);
  tr_compiled_free(act->compiled);
  tr_system_unref(act->system);
  g_free(act->joint_gaps);
  g_free(act->goal_gaps);
}

void tr_act_unref(TrAct *act)
{
  g_rc_box_release_full(act, (GDestroyNotify)clear_act);
}

static gboolean is_point(const TrRecord *record)
{
  return record && record->kind->provides == TR_SLOT_POINT;
}

static gboolean is_held_by(const TrDocument *scene, const TrTrack *track)
{
  const TrRecord *target = tr_document_get(scene, track->target);
  return is_point(target) || (tr_record_is_variable(target) && track->field == 0);
}

/* A ground of its own takes the place of the hold, so that keys can switch it. */
TrDocument *tr_act_first_document(const TrScore *score, const TrDocument *scene)
{
  TrDocument *document = tr_document_copy(scene, TRUE);
  g_autofree gboolean *is_held = g_new0(gboolean, tr_document_n_ids(scene) + 1);
  g_autofree gboolean *is_grounded = g_new0(gboolean, tr_document_n_ids(scene) + 1);
  for (guint i = 0; i < score->tracks->len; i++)
    is_held[tr_score_track(score, i)->target] |= is_held_by(scene, tr_score_track(score, i));
  TR_FOREACH_RECORD (ground, scene) {
    if (ground->kind != &tr_kind_fix || !is_held[ground->operands[0]])
      continue;
    TrRecord *copy = tr_record_copy(ground);
    for (guint axis = 0; axis < 3; axis++)
      if (tr_score_find(score, ground->operands[0], axis) != TR_NONE)
        tr_record_unset(copy, axis);
    tr_document_replace(document, copy);
    is_grounded[ground->operands[0]] = TRUE;
  }
  TR_FOREACH_RECORD (point, scene)
    if (is_held[point->id] && !is_grounded[point->id]) {
      TrRecord *copy = tr_record_copy(point);
      copy->is_held = TRUE;
      tr_document_replace(document, copy);
    }
  return document;
}

static void write_value(TrDocument *document, TrId id, guint field, TrVec3 value)
{
  const TrRecord *record = tr_document_get(document, id);
  if (!record || (is_point(record) && !record->values[field].is_set) ||
      (record->values[field].is_set && !record->values[field].text &&
       tr_distance(tr_value_get(record, field), value) == 0))
    return;
  TrRecord *copy = tr_record_copy(record);
  tr_value_set(copy, field, value);
  tr_document_replace(document, copy);
}

gboolean tr_act_write(const TrTake *take, TrDocument *document, const TrVec3 *values,
                      GError **error)
{
  const TrScore *score = take->score;
  for (guint i = 0; i < score->tracks->len; i++)
    if (tr_score_track(score, i)->type != TR_VALUE_CHOICE)
      write_value(document, tr_score_track(score, i)->target, tr_score_track(score, i)->field,
                  values[i]);
  tr_document_set_seconds(document, take->frame / score->fps);
  TrId culprit = TR_NONE;
  if (!take->has_formulas || tr_document_evaluate(document, &culprit, error))
    return TRUE;
  g_autofree char *title = tr_record_title(document, tr_document_get(document, culprit));
  g_prefix_error(error, "%s: ", title);
  return FALSE;
}

gboolean tr_act_write_paths(const TrTake *take)
{
  TrDocument *document = take->act->document;
  gboolean has_moved = FALSE;
  TR_FOREACH_RECORD (path, document)
    for (guint i = 0; path->kind == &tr_kind_path && i < path->n_operands; i++) {
      const TrId id = path->operands[i];
      const TrVec3 at = take->state->at[take->act->compiled->anchor_of[id]];
      for (guint axis = 0; axis < 3; axis++) {
        const TrValue *value = &tr_document_get(document, id)->values[axis];
        if (value->text || tr_score_find(take->score, id, axis) != TR_NONE)
          continue;
        has_moved |= value->is_set && value->number != tr_component(at, axis);
        write_value(document, id, axis, tr_vec(tr_component(at, axis), 0, 0));
      }
    }
  return has_moved;
}

gboolean tr_act_has_modes(const TrTake *take, const TrVec3 *values)
{
  for (guint i = 0; i < take->score->tracks->len; i++) {
    const TrTrack *track = tr_score_track(take->score, i);
    if (track->type == TR_VALUE_CHOICE &&
        tr_record_number(tr_document_get(take->act->document, track->target), track->field) !=
            values[i].x)
      return FALSE;
  }
  return TRUE;
}

/* A ground that comes on under a keyed point takes it to its keys. */
static void write_modes(const TrScore *score, TrDocument *document, const TrVec3 *values)
{
  for (guint i = 0; i < score->tracks->len; i++) {
    const TrTrack *track = tr_score_track(score, i);
    if (track->type != TR_VALUE_CHOICE)
      continue;
    const TrRecord *record = tr_document_get(document, track->target);
    const gboolean grounds = record->kind == &tr_kind_fix && tr_record_mode(record) != TR_MODE_ON &&
                             values[i].x == TR_MODE_ON;
    const TrId point = grounds ? record->operands[0] : TR_NONE;
    write_value(document, track->target, track->field, values[i]);
    for (guint axis = 0; grounds && axis < 3; axis++)
      if (tr_score_find(score, point, axis) != TR_NONE)
        write_value(document, point, axis, values[tr_score_find(score, point, axis)]);
  }
}

static TrTarget goal_gap(const TrState *state, guint index)
{
  const TrGoal *goal = &state->system->goals[index];
  const TrTarget target = tr_goal_target(state, index);
  const TrVec3 base = state->at[goal->base];
  if (goal->type == TR_GOAL_ORIENT)
    return (TrTarget){
        .turn = tr_quat_times(tr_bone_turn(state, goal->bone), tr_quat_inverse(target.turn))};
  const TrVec3 met = tr_add_scaled(base, tr_unit(tr_sub(state->at[goal->anchor], base)),
                                   goal->type == TR_GOAL_AIM ? tr_distance(target.at, base) : 0);
  return (TrTarget){.at = tr_sub(met, target.at), .turn = TR_NO_TURN};
}

static void measure_goals(const TrAct *act, TrState *state, gboolean hands_over)
{
  for (guint g = 0; g < state->system->n_goals; g++) {
    act->goal_gaps[g] = hands_over ? goal_gap(state, g) : (TrTarget){.turn = TR_NO_TURN};
    state->leeway[g] = act->goal_gaps[g].at;
    state->wanted_turns[g] = tr_quat_times(act->goal_gaps[g].turn, state->wanted_turns[g]);
  }
}

static void measure_joints(const TrTake *take, const TrVec3 *values, gboolean hands_over)
{
  const TrAct *act = take->act;
  tr_act_write(take, act->document, values, NULL);
  g_autoptr(TrCompiled) wanted = tr_compile(act->document, NULL);
  for (guint b = 0; b < act->system->n_bones; b++) {
    const TrJointPose wish = g_array_index(wanted->problem->bones, TrBone, b).drawn;
    const TrJointPose pose = hands_over ? tr_joint_pose(take->state, b) : wish;
    act->joint_gaps[b] = (TrJointPose){pose.amount - wish.amount,
                                       tr_quat_times(pose.turn, tr_quat_inverse(wish.turn))};
  }
}

/* A change of weights or the like is no switch, and leaves any handover as it was. */
static void carry_on_handover(TrAct *act, const TrAct *last, TrState *state, const TrState *before)
{
  act->start = last->start;
  for (guint b = 0; b < act->system->n_bones; b++)
    act->joint_gaps[b] = last->joint_gaps[b];
  for (guint g = 0; g < act->system->n_goals; g++) {
    act->goal_gaps[g] = last->goal_gaps[g];
    state->leeway[g] = before->leeway[g];
    state->wanted_turns[g] = before->wanted_turns[g];
  }
}

void tr_act_begin(TrTake *take, TrDocument *document, const TrVec3 *values)
{
  TrAct *last = take->act;
  g_autoptr(TrState) before = take->state;
  const gboolean switches = !last || !tr_act_has_modes(take, values);
  const gboolean hands_over = last && take->handover > 0;
  write_modes(take->score, document, values);
  TrCompiled *compiled = tr_compile(document, NULL);
  take->state = tr_state_new(compiled->problem);
  const TrSystem *system = tr_system_ref(take->state->system);
  take->act = g_rc_box_new(TrAct);
  *take->act = (TrAct){document,
                       compiled,
                       system,
                       take->frame,
                       g_new0(TrJointPose, system->n_bones + 1),
                       g_new0(TrTarget, system->n_goals + 1)};
  if (switches)
    measure_goals(take->act, take->state, hands_over);
  else
    carry_on_handover(take->act, last, take->state, before);
  tr_solve(take->state, &tr_solver_auto);
  if (switches)
    measure_joints(take, values, hands_over);
  if (last)
    tr_act_unref(last);
}

void tr_act_follow(TrTake *take, const TrVec3 *values)
{
  const TrAct *act = take->act;
  TrDocument *document = tr_document_copy(act->document, TRUE);
  g_autoptr(TrCompiled) compiled = tr_compile(document, NULL);
  /* Only its drivers and its drawing are read, and the drivers must be those of the state. */
  g_array_unref(compiled->drivers);
  compiled->drivers = g_array_ref(act->compiled->drivers);
  tr_assembly_store(&(TrAssembly){document, compiled, take->state, &tr_solver_auto, NULL},
                    TR_STORE_DRAGGED);
  /* Where a joint could not follow its keys, the document has what they asked for. */
  for (guint b = 0; b < act->system->n_bones; b++)
    tr_bone_store_pose(document, act->system->bones[b].owner, tr_joint_pose(take->state, b));
  /* Storing has mixed the handover into what they ask for. */
  for (guint g = 0; g < act->system->n_goals; g++)
    tr_document_replace(
        document, tr_record_copy(tr_document_get(act->document, act->system->goals[g].owner)));
  tr_act_begin(take, document, values);
}
