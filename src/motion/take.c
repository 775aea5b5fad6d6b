#include "src/motion/act.h"

#include "solvers/placing.h"
#include "solvers/posing.h"
#include "solvers/pursue.h"
#include "solvers/rig.h"
#include "src/assembly/edit.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/model/evaluate.h"
#include "src/model/names.h"
#include "src/motion/physics.h"

#include <glib/gi18n-lib.h>

/* The longest that a scene's `handover` is looked ahead, in frames. */
enum { MOST_LOOK_AHEAD = 120 };

static void note_trouble(TrTake *take, char *trouble)
{
  if (take->trouble)
    g_free(trouble);
  else
    take->trouble = trouble;
}

static gboolean is_led(const TrTake *take, const TrRecord *driver)
{
  return take->has_formulas && tr_record_has_formula(driver, 0);
}

static void write_drivers(const TrTake *take, TrDocument *document)
{
  for (guint i = 0; i < take->running->len; i++) {
    const TrRunning *running = &g_array_index(take->running, TrRunning, i);
    TrRecord *record = tr_record_copy(tr_document_get(document, running->record));
    if (is_led(take, record))
      record->values[0].number = running->value;
    else
      tr_value_set(record, 0, tr_vec(running->value, 0, 0));
    tr_document_replace(document, record);
  }
}

/* The midpoint rule, which is exact for a speed that is keyed in steps or straight lines. */
static double mean_speed(const TrTake *take, const TrRunning *running, double speed, double frames)
{
  const guint track = tr_score_find(take->score, running->record, 1);
  if (track == TR_NONE)
    return (running->speed + speed) / 2;
  g_autofree TrVec3 *values = tr_score_values(take->score, take->frame - frames / 2);
  return values[track].x;
}

/* The document has just had its formulas worked out. */
static void run_drivers(const TrTake *take, double frames)
{
  for (guint i = 0; i < take->running->len; i++) {
    TrRunning *running = &g_array_index(take->running, TrRunning, i);
    const TrRecord *record = tr_document_get(take->act->document, running->record);
    const double speed = tr_record_number(record, 1);
    const double origin = is_led(take, record) ? tr_record_number(record, 0) : running->origin;
    const double lived =
        tr_director_frames_lived(take->score->director, running->record, take->frame, frames);
    const double seconds = running->follows_time ? 0 : lived / take->score->fps;
    running->value += origin - running->origin + mean_speed(take, running, speed, frames) * seconds;
    running->speed = speed;
    running->origin = origin;
  }
  write_drivers(take, take->act->document);
}

static GArray *list_changes(const TrState *state, const TrCompiled *wanted)
{
  GArray *changes = g_array_new(FALSE, FALSE, sizeof(TrChange));
  const TrSystem *system = state->system;
  for (const TrConstraint *each = system->constraints;
       each < system->constraints + system->n_constraints; each++)
    for (guint k = each->role == TR_ROLE_RANGE; k < tr_constraint_n_settings(each); k++) {
      const TrChange change = {each->value + k, tr_compiled_value(wanted, each->value + k)};
      if (change.to != state->values[change.value])
        g_array_append_val(changes, change);
    }
  return changes;
}

static gboolean moves_pin(const TrSystem *system, const TrChange *changes, guint n)
{
  for (guint i = 0; i < n; i++)
    if (system->constraints[system->value_constraint[changes[i].value]].relation ==
        &tr_relation_pin)
      return TRUE;
  return FALSE;
}

/* Finding the very end of a whole figure's reach takes seconds, and nobody would see it. */
static gboolean move(TrState *state, const GArray *changes, guint first, guint n)
{
  TrMove wanted = {.changes = &g_array_index(changes, TrChange, first), .n_changes = n};
  wanted.is_rough = state->system->n_bones > 0 && moves_pin(state->system, wanted.changes, n);
  return tr_move(state, &wanted).outcome == TR_MOVE_ARRIVED;
}

/* Points that are held on a link or a path cannot go straight from one frame to the next, though
 * they may hold at both. */
static gboolean leap(TrState *state, const GArray *changes)
{
  if (!moves_pin(state->system, &g_array_index(changes, TrChange, 0), changes->len))
    return FALSE;
  g_autoptr(TrState) trial = tr_state_copy(state);
  for (guint i = 0; i < changes->len; i++)
    trial->values[g_array_index(changes, TrChange, i).value] =
        g_array_index(changes, TrChange, i).to;
  if (!tr_solve(trial, &tr_solver_auto))
    return FALSE;
  tr_state_assign(state, trial);
  return TRUE;
}

static char *describe_stop(const TrTake *take, const TrConstraint *constraint)
{
  const TrDocument *document = take->act->document;
  const TrRecord *record = tr_document_get(document, constraint->owner);
  if (constraint->role == TR_ROLE_DRIVER)
    return tr_describe_limit(document, record->id, 0,
                             take->state->values[constraint->value] /
                                 tr_unit_factor(record->kind->fields[0].unit));
  g_autofree char *title = tr_record_title(document, record);
  return g_strdup_printf(_("%s cannot get to where its keys are"), title);
}

/* One that is at its limit does not hold the others up. */
static void move_values(TrTake *take, const TrCompiled *wanted)
{
  TrState *state = take->state;
  const guint *constraint_of = state->system->value_constraint;
  g_autoptr(GArray) changes = list_changes(state, wanted);
  if (changes->len == 0 || move(state, changes, 0, changes->len) || leap(state, changes))
    return;
  for (guint first = 0, end = 0; first < changes->len; first = end) {
    const guint constraint = constraint_of[g_array_index(changes, TrChange, first).value];
    while (end < changes->len &&
           constraint_of[g_array_index(changes, TrChange, end).value] == constraint)
      end++;
    if (end - first == changes->len || !move(state, changes, first, end - first))
      note_trouble(take, describe_stop(take, &state->system->constraints[constraint]));
  }
}

/* Its pose may also be a formula of a keyed parameter. */
static gboolean is_keyed(const TrTake *take, const TrBone *bone)
{
  const TrRecord *record = tr_document_get(take->act->document, bone->owner);
  for (guint field = TR_BONE_ANGLE; field <= TR_BONE_TRAVEL; field++)
    if (tr_score_find(take->score, bone->owner, field) != TR_NONE ||
        (take->has_formulas && tr_record_has_formula(record, field)))
      return TRUE;
  return FALSE;
}

static void turn_joints(const TrTake *take, const TrCompiled *wanted, double gap,
                        const gboolean *is_placed)
{
  TrState *state = take->state;
  const TrSystem *system = state->system;
  g_autofree gboolean *turns = g_new0(gboolean, system->n_islands + 1);
  for (guint b = 0; b < system->n_bones; b++) {
    TrBone *bone = &g_array_index(wanted->problem->bones, TrBone, b);
    const TrJointPose *behind = &take->act->joint_gaps[b];
    if (is_placed[tr_bone_island(system, b)])
      continue;
    if (!is_keyed(take, bone)) {
      bone->drawn = tr_joint_pose(state, b);
      continue;
    }
    turns[tr_bone_island(system, b)] = TRUE;
    bone->drawn =
        (TrJointPose){bone->drawn.amount + gap * behind->amount,
                      tr_quat_times(tr_slerp(TR_NO_TURN, behind->turn, gap), bone->drawn.turn)};
  }
  for (guint i = 0; i < system->n_islands; i++)
    if (turns[i])
      tr_pose_joints(state, i, &g_array_index(wanted->problem->bones, TrBone, 0),
                     TR_ROWS_SAME_STOPS);
}

/* Constraints first, then the joints as far as those allow, and last the goals. */
static void go_to_values(TrTake *take, const TrCompiled *wanted)
{
  TrState *state = take->state;
  const TrAct *act = take->act;
  const double gap =
      take->handover > 0 ? 1 - tr_ease((take->frame - act->start) / take->handover) : 0;
  for (guint g = 0; g < state->system->n_goals; g++) {
    state->leeway[g] = tr_scale(act->goal_gaps[g].at, gap);
    state->wanted_turns[g] = tr_quat_times(tr_slerp(TR_NO_TURN, act->goal_gaps[g].turn, gap),
                                           g_array_index(wanted->problem->goals, TrGoal, g).turn);
  }
  g_autofree gboolean *is_placed = g_new0(gboolean, state->system->n_islands + 1);
  for (guint i = 0; i < state->system->n_islands && (gap == 0 || !take->has_switches); i++)
    is_placed[i] = tr_place_free_figure(state, i, wanted->problem);
  move_values(take, wanted);
  if (!tr_state_holds(state))
    tr_solve(state, &tr_solver_auto);
  turn_joints(take, wanted, gap, is_placed);
  tr_pursue(state);
}

static TrTake copy_of(const TrTake *take, TrState *state)
{
  TrTake copy = *take;
  copy.particles = tr_particles_ref(take->particles);
  copy.act = tr_act_ref(take->act);
  copy.state = state;
  copy.running = g_array_copy(take->running);
  copy.momentum = tr_momentum_ref(take->momentum);
  copy.trails = take->trails ? g_bytes_ref(take->trails) : NULL;
  copy.trouble = g_strdup(take->trouble);
  return copy;
}

static void clear_take(TrTake *take)
{
  tr_particles_unref(take->particles);
  tr_act_unref(take->act);
  g_clear_pointer(&take->state, tr_state_free);
  g_array_unref(take->running);
  tr_momentum_unref(take->momentum);
  g_bytes_unref(take->trails);
  g_free(take->trouble);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrTake, clear_take)

static void lead_in(TrTake *take, const TrVec3 *next_values, double fraction)
{
  TrState *state = take->state;
  g_auto(TrTake) trial = copy_of(take, tr_state_copy(state));
  tr_act_follow(&trial, next_values);
  if (!tr_state_holds(trial.state) || trial.state->system->n_anchors != state->system->n_anchors)
    return;
  g_autoptr(TrState) nudged = tr_state_copy(state);
  for (guint a = 0; a < state->system->n_anchors; a++)
    if (state->system->anchor_pin[a] == TR_NONE)
      nudged->at[a] = tr_lerp(state->at[a], trial.state->at[a], fraction);
  if (tr_settle(nudged))
    tr_state_assign(state, nudged);
}

static gboolean switches_between(const TrScore *score, const TrVec3 *one, const TrVec3 *other)
{
  for (guint i = 0; i < score->tracks->len; i++)
    if (tr_score_track(score, i)->type == TR_VALUE_CHOICE && one[i].x != other[i].x)
      return TRUE;
  return FALSE;
}

void tr_take_look_ahead(TrTake *take)
{
  if (!take->has_switches)
    return;
  const double frames = fmin(take->handover, MOST_LOOK_AHEAD);
  g_autofree TrVec3 *before = tr_score_values(take->score, take->frame);
  for (guint ahead = 1; floor(take->frame) + ahead - take->frame < frames; ahead++) {
    const double frame = floor(take->frame) + ahead;
    TrVec3 *values = tr_score_values(take->score, frame);
    if (switches_between(take->score, before, values))
      lead_in(take, values, tr_ease(1 - (frame - take->frame) / frames));
    g_free(before);
    before = values;
  }
}

static void go_to_document(TrTake *take)
{
  g_autoptr(TrCompiled) wanted = tr_compile(take->act->document, NULL);
  if (tr_compiled_same_constraints(take->act->compiled, wanted))
    go_to_values(take, wanted);
}

/* The scene halfway to the take's frame, or NULL if no force can have changed. */
static TrCompiled *compile_midway(const TrTake *take, const TrOutset *outset)
{
  if (!outset->at || !(take->has_keyed_forces || take->has_formulas))
    return NULL;
  TrTake midway = *take;
  midway.frame = (outset->frame + take->frame) / 2;
  g_autofree TrVec3 *values = tr_score_values(take->score, midway.frame);
  return tr_act_write(&midway, take->act->document, values, NULL)
             ? tr_compile(take->act->document, NULL)
             : NULL;
}

/* Forces are steady for a frame. Those of its middle give the right impulse. */
static void simulate(TrTake *take, const TrOutset *outset, const TrCompiled *wanted,
                     const TrCompiled *midway)
{
  TrLoading loading = wanted->loading;
  if (midway) {
    loading.forces = midway->loading.forces;
    loading.world.gravity = midway->loading.world.gravity;
    loading.world.air = midway->loading.world.air;
    loading.world.attractors = midway->loading.world.attractors;
  }
  const TrSystem *system = take->state->system;
  g_autofree gboolean *is_animated = g_new0(gboolean, system->n_bones + 1);
  for (guint b = 0; b < system->n_bones && outset->at; b++)
    is_animated[b] = is_keyed(take, &system->bones[b]);
  note_trouble(take, tr_take_simulate(take, outset, &loading, is_animated));
}

void tr_take_advance(TrTake *take, double frame)
{
  const double frames = frame - take->frame;
  g_auto(TrOutset) outset = tr_outset_make(take);
  take->frame = frame;
  g_clear_pointer(&take->trouble, g_free);
  g_autofree TrVec3 *values = tr_score_values(take->score, frame);
  g_autoptr(GError) error = NULL;
  g_autoptr(TrCompiled) midway = compile_midway(take, &outset);
  if (take->has_paths)
    tr_act_write_paths(take);
  if (!tr_act_write(take, take->act->document, values, &error)) {
    note_trouble(take, g_strdup(error->message));
    return;
  }
  run_drivers(take, frames);
  g_autoptr(TrCompiled) wanted = tr_compile(take->act->document, NULL);
  const gboolean can_move = tr_compiled_same_constraints(take->act->compiled, wanted);
  const gboolean is_same = can_move && tr_compiled_same_structure(take->act->compiled, wanted);
  if (can_move)
    go_to_values(take, wanted);
  if (can_move && take->has_paths && tr_act_write_paths(take))
    go_to_document(take);
  if (can_move)
    simulate(take, &outset, wanted, midway);
  if (!is_same || !tr_act_has_modes(take, values))
    tr_act_follow(take, values);
  if (!can_move) {
    tr_act_write(take, take->act->document, values, NULL);
    write_drivers(take, take->act->document);
    go_to_document(take);
    simulate(take, &outset, take->act->compiled, NULL);
  }
  if (!tr_state_holds(take->state))
    note_trouble(take, g_strdup(_("The constraints cannot all hold")));
}

static gboolean exerts_force(const TrKind *kind)
{
  return kind == &tr_kind_load || kind == &tr_kind_torque || kind == &tr_kind_spring ||
         kind == &tr_kind_damper || kind == &tr_kind_gravity || kind == &tr_kind_air ||
         kind == &tr_kind_attractor;
}

static void survey(TrTake *take, const TrDocument *scene)
{
  take->has_paths = tr_document_first_of(scene, &tr_kind_follow) != NULL;
  for (guint i = 0; i < take->score->tracks->len; i++) {
    const TrTrack *track = tr_score_track(take->score, i);
    take->has_switches |= track->type == TR_VALUE_CHOICE;
    const TrKind *kind = tr_document_get(scene, track->target)->kind;
    take->has_formulas |= kind->provides == TR_SLOT_NUMBER;
    take->has_keyed_forces |= exerts_force(kind);
  }
  TR_FOREACH_RECORD (record, scene) {
    take->has_formulas |= tr_record_names_time(scene, record);
    if (!tr_kind_is_driver(record->kind) || tr_score_find(take->score, record->id, 0) != TR_NONE)
      continue;
    const TrRunning running = {record->id, tr_record_number(record, 0), tr_record_number(record, 1),
                               tr_record_number(record, 0),
                               tr_field_follows_time(scene, record, 0)};
    g_array_append_val(take->running, running);
  }
}

/* A ground that keys turn on at frame 0 plants its point where that frame's pose has it. */
static gboolean waits_for_pose(const TrDocument *scene, const TrTrack *track)
{
  const TrRecord *record = tr_document_get(scene, track->target);
  return record->kind == &tr_kind_fix && track->type == TR_VALUE_CHOICE &&
         tr_record_mode(record) == TR_MODE_OFF && !record->values[0].is_set;
}

TrTake *tr_take_new(const TrScore *score, const TrAssembly *assembly, GArray *hands)
{
  const TrDocument *scene = assembly->document;
  TrTake *take = g_new(TrTake, 1);
  *take = (TrTake){.score = score,
                   .hands = hands,
                   .handover = tr_scene_setting(scene, TR_SCENE_HANDOVER),
                   .running = g_array_new(FALSE, FALSE, sizeof(TrRunning))};
  survey(take, scene);
  g_autofree TrVec3 *values = tr_score_values(score, 0);
  for (guint i = 0; i < score->tracks->len; i++)
    if (waits_for_pose(scene, tr_score_track(score, i)))
      values[i] = tr_score_track(score, i)->own;
  tr_act_begin(take, tr_act_first_document(score, scene), values);
  tr_take_advance(take, 0);
  return take;
}

void tr_take_free(TrTake *take)
{
  clear_take(take);
  g_free(take);
}

TrDocument *tr_take_document(const TrTake *take)
{
  TrDocument *document = tr_document_copy(take->act->document, TRUE);
  g_autofree TrVec3 *values = tr_score_values(take->score, take->frame);
  tr_act_write(take, document, values, NULL);
  write_drivers(take, document);
  return document;
}

TrPackedTake *tr_take_pack(const TrTake *take)
{
  TrPackedTake *packed = g_new(TrPackedTake, 1);
  *packed = (TrPackedTake){copy_of(take, NULL), tr_state_pack(take->state)};
  return packed;
}

TrTake *tr_take_unpack(const TrPackedTake *packed)
{
  TrTake *take = g_new(TrTake, 1);
  *take = copy_of(&packed->take, tr_state_unpack(packed->take.act->system, packed->pose));
  return take;
}

void tr_packed_take_free(TrPackedTake *packed)
{
  if (!packed)
    return;
  clear_take(&packed->take);
  g_bytes_unref(packed->pose);
  g_free(packed);
}
