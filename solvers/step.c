#include "solvers/step.h"

#include "solvers/multipliers.h"
#include "solvers/normal.h"

#include <string.h>

enum { MOST_RELOCKS = 6 };

/* How much more a held joint counts when it leans. */
#define INSISTENCE 1e7

static void start_column(TrColumn *column, TrVec3 axis, gint8 stop)
{
  column->axis = axis;
  column->resistance = tr_vec(0, 0, 0);
  column->lean = 0;
  column->stop = stop;
}

/* The axes are chosen so that locking the first holds the cone, and the second the twist. */
static void lay_out_ball(const TrStance *stance, guint link, TrColumn *columns)
{
  const TrBone *bone = &stance->rig->links[link].bone;
  const TrSetting *setting = &stance->settings[link];
  TrVec3 first = tr_axis(0);
  TrVec3 second = tr_axis(1);
  if (setting->at_cone || setting->stop) {
    const TrQuat parent = tr_stance_parent_turn(stance, link);
    const TrVec3 own = bone->direction;
    second = tr_unit(tr_quat_twist_gradient(setting->pose.turn, own));
    first = tr_cross(bone->axis, tr_rotate(setting->pose.turn, own));
    first = setting->at_cone && tr_length(first) > 1e-9 ? tr_unit(first) : tr_square_to(second);
    second = tr_rotate(parent, tr_unit(tr_reject(second, first)));
    first = tr_rotate(parent, first);
  }
  start_column(&columns[0], first, (gint8)(setting->at_cone != FALSE));
  start_column(&columns[1], second, setting->stop);
  start_column(&columns[2], tr_cross(first, second), 0);
}

static void lean_toward_start(const TrStance *stance)
{
  const TrRig *rig = stance->rig;
  for (guint i = 0; i < rig->n_links; i++) {
    const TrJointPose start = stance->kept_settings[TR_KEPT_START][i].pose;
    const TrJointPose pose = stance->settings[i].pose;
    const TrVec3 turned =
        tr_rotate(tr_stance_parent_turn(stance, i),
                  tr_quat_to_vector(tr_quat_times(pose.turn, tr_quat_inverse(start.turn))));
    TrColumn *columns = stance->columns + rig->links[i].column;
    for (guint k = 0; k < rig->links[i].n_columns; k++) {
      columns[k].lean = rig->links[i].bone.joint == TR_JOINT_BALL ? tr_dot(turned, columns[k].axis)
                                                                  : pose.amount - start.amount;
      if (stance->settings[i].is_held) {
        columns[k].is_locked = FALSE;
        columns[k].weight *= INSISTENCE;
      }
    }
  }
  for (guint i = 0; i < rig->n_loose; i++) {
    const guint anchor = rig->loose[i].anchor;
    const TrVec3 moved = tr_sub(stance->state->at[anchor], stance->kept_places[TR_KEPT_START][i]);
    for (guint k = 0; k < stance->state->system->anchors[anchor].freedoms; k++)
      stance->columns[rig->loose[i].column + k].lean = tr_component(moved, k);
  }
}

/* A column that is locked with no stop is never let go. */
static void lock_columns(const TrStance *stance, guint link, TrColumn *columns)
{
  const TrSetting *setting = &stance->settings[link];
  const guint n = stance->rig->links[link].n_columns;
  for (guint k = 0; k < n; k++) {
    columns[k].is_locked = columns[k].stop || setting->is_held;
    if (setting->is_held)
      columns[k].stop = 0;
  }
  if (n > 0 && stance->bodies[link].least == stance->bodies[link].greatest)
    columns[n / 2].stop = 0;
}

/* In haste an arm's wrist is not favoured, which would run it into its limits. */
static double weight_of(const TrStance *stance, const TrLink *link)
{
  return stance->is_hasty && tr_bone_turns(&link->bone)
             ? link->bone.stiffness * stance->extent * stance->extent
             : link->weight;
}

static void lay_out_columns(const TrStance *stance)
{
  const TrRig *rig = stance->rig;
  for (guint i = 0; i < rig->n_links; i++) {
    const TrLink *link = &rig->links[i];
    TrColumn *columns = stance->columns + link->column;
    if (link->bone.joint == TR_JOINT_BALL)
      lay_out_ball(stance, i, columns);
    else if (link->n_columns > 0)
      start_column(columns, tr_rotate(stance->bodies[i].turn, link->bone.axis),
                   stance->settings[i].stop);
    for (guint k = 0; k < link->n_columns; k++) {
      columns[k].sweep = tr_cross(tr_sub(stance->bodies[i].head, stance->origin), columns[k].axis);
      columns[k].weight = weight_of(stance, link);
    }
    if (link->bone.joint == TR_JOINT_SLIDE) {
      columns->sweep = columns->axis;
      columns->axis = tr_vec(0, 0, 0);
    }
    lock_columns(stance, i, columns);
  }
  for (guint i = 0; i < rig->n_loose; i++)
    for (guint k = 0; k < stance->state->system->anchors[rig->loose[i].anchor].freedoms; k++)
      stance->columns[rig->loose[i].column + k] = (TrColumn){.weight = rig->loose[i].weight};
}

/* inertia += k a a' */
static void add_outer(TrVec3 *inertia, TrVec3 a, double k)
{
  inertia[0] = tr_add_scaled(inertia[0], a, k * a.x);
  inertia[1] = tr_add_scaled(inertia[1], a, k * a.y);
  inertia[2] = tr_add_scaled(inertia[2], a, k * a.z);
}

static void stiffen(TrBody *body)
{
  const double tension = MAX(body->tension, 0);
  for (guint axis = 0; axis < 3; axis++)
    body->inertia[axis] = tr_scale(tr_axis(axis), tension);
  add_outer(body->inertia, tr_unit(tr_sub(body->tail, body->head)), -tension);
}

/* From the leaves up, each joint takes the part of the stiffness below it that is about its axis,
 * and passes the rest on. */
static void factor_along_tree(const TrStance *stance, double damping)
{
  const TrRig *rig = stance->rig;
  for (guint i = 0; i < rig->n_links; i++)
    stiffen(&stance->bodies[i]);
  for (guint i = rig->n_links; i-- > 0;) {
    const TrLink *link = &rig->links[i];
    TrVec3 *inertia = stance->bodies[i].inertia;
    for (guint k = link->n_columns; k-- > 0;) {
      TrColumn *column = &stance->columns[link->column + k];
      const TrVec3 axis = column->axis;
      column->resistance =
          tr_vec(tr_dot(inertia[0], axis), tr_dot(inertia[1], axis), tr_dot(inertia[2], axis));
      const double stiffness = damping * column->weight + fmax(tr_dot(column->resistance, axis), 0);
      column->ease = column->is_locked ? 0 : 1 / stiffness;
      add_outer(inertia, column->resistance, -column->ease);
    }
    for (guint axis = 0; link->bone.parent != TR_NONE && axis < 3; axis++) {
      TrVec3 *above = &stance->bodies[link->bone.parent].inertia[axis];
      *above = tr_add(*above, inertia[axis]);
    }
  }
}

static void widen(TrColumn *column, guint first_row, guint end_row)
{
  column->first_row = MIN(column->first_row, first_row);
  column->end_row = MAX(column->end_row, end_row);
}

/* A limb's joints only have a part in the rows of that limb. */
static void find_spans(const TrStance *stance)
{
  const TrRig *rig = stance->rig;
  guint n_joints = rig->n_loose > 0 ? rig->loose[0].column : rig->n_columns;
  for (guint k = 0; k < rig->n_columns; k++) {
    stance->columns[k].first_row = k < n_joints ? stance->n_rows : 0;
    stance->columns[k].end_row = k < n_joints ? 0 : stance->n_rows;
  }
  for (const TrLoad *load = stance->loads; load < stance->loads + stance->n_loads; load++)
    if (load->link != TR_NONE && rig->links[load->link].last_column != TR_NONE)
      widen(&stance->columns[rig->links[load->link].last_column], load->row, load->row + 1);
  while (n_joints-- > 0) {
    TrColumn *column = &stance->columns[n_joints];
    if (rig->above[n_joints] != TR_NONE)
      widen(&stance->columns[rig->above[n_joints]], column->first_row, column->end_row);
    column->first_row = MIN(column->first_row, column->end_row);
  }
}

/* Carries a load up to its root, through the first half of M's factors. */
static void carry_load(const TrStance *stance, const TrLoad *load, gboolean is_tense)
{
  const TrLink *link = load->link == TR_NONE ? NULL : &stance->rig->links[load->link];
  const TrColumn *columns = stance->columns;
  const guint *above = stance->rig->above;
  const gsize m = stance->n_rows;
  double *restrict gradients = stance->gradients + load->row;
  const TrVec3 force = load->force;
  TrVec3 torque = load->torque;
  for (guint k = link ? link->last_column : TR_NONE; k != TR_NONE; k = above[k]) {
    const double part = tr_dot(columns[k].axis, torque) + tr_dot(columns[k].sweep, force);
    gradients[k * m] += part;
    if (is_tense)
      torque = tr_add_scaled(torque, columns[k].resistance, -columns[k].ease * part);
  }
  const TrSystem *system = stance->state->system;
  const guint anchor = link ? link->root : load->anchor;
  const guint first = system->rigs->column[anchor];
  for (guint k = 0; first != TR_NONE && k < system->anchors[anchor].freedoms; k++)
    gradients[(first + k) * m] += tr_component(force, k);
}

static void move_column(TrColumn *column, double damping)
{
  column->force -= damping * column->weight * column->lean;
  column->step = column->ease * column->force;
}

/* The second half of M's factors, from the roots down. Returns the size of the step. */
static double spread_step(const TrStance *stance, double damping)
{
  const TrRig *rig = stance->rig;
  for (guint k = 0; k < rig->n_columns; k++) {
    TrColumn *column = &stance->columns[k];
    column->force = tr_vector_dot(stance->multipliers + column->first_row,
                                  tr_stance_gradients(stance, k) + column->first_row,
                                  column->end_row - column->first_row);
  }
  double turn2 = 0;
  double slide = 0;
  guint k = 0;
  for (guint i = 0; i < rig->n_links; i++) {
    const TrLink *link = &rig->links[i];
    TrVec3 spin =
        link->bone.parent == TR_NONE ? tr_vec(0, 0, 0) : stance->bodies[link->bone.parent].spin;
    for (; k < link->column + link->n_columns; k++) {
      TrColumn *column = &stance->columns[k];
      column->force -= tr_dot(column->resistance, spin);
      move_column(column, damping);
      if (link->bone.joint == TR_JOINT_SLIDE)
        slide = MAX(slide, fabs(column->step));
      spin = tr_add_scaled(spin, column->axis, column->step);
    }
    stance->bodies[i].spin = spin;
    turn2 = MAX(turn2, tr_dot(spin, spin));
  }
  for (; k < rig->n_columns; k++) {
    move_column(&stance->columns[k], damping);
    slide = MAX(slide, fabs(stance->columns[k].step));
  }
  return fmax(sqrt(turn2), slide / stance->extent);
}

static double solve(const TrStance *stance, double damping, TrStepFlags flags)
{
  const gboolean is_tense = (flags & TR_STEP_TENSE) != 0;
  for (TrColumn *column = stance->columns; column < stance->columns + stance->rig->n_columns;
       column++)
    column->ease = column->is_locked ? 0 : 1 / (damping * column->weight);
  if (is_tense)
    factor_along_tree(stance, damping);
  memset(stance->gradients, 0, (gsize)stance->n_rows * stance->rig->n_columns * sizeof(double));
  /* A range that has just been let go has become soft. */
  for (const TrLoad *load = stance->loads; load < stance->loads + stance->n_loads; load++)
    if (stance->softness[load->row] < G_MAXFLOAT)
      carry_load(stance, load, is_tense);
  tr_find_multipliers(stance);
  return spread_step(stance, damping);
}

static gboolean release_joints(const TrStance *stance)
{
  gboolean any = FALSE;
  for (guint k = 0; k < stance->rig->n_columns; k++) {
    TrColumn *column = &stance->columns[k];
    if (column->is_locked && column->force * column->stop < 0) {
      column->is_locked = FALSE;
      any = TRUE;
    }
  }
  return any;
}

static gboolean release_ranges(const TrStance *stance)
{
  TrState *state = stance->state;
  gboolean any = FALSE;
  guint row = stance->rig->n_hard_rows;
  for (guint i = stance->rig->n_constraints; i-- > 0 && stance->rows != TR_ROWS_ALL;) {
    const guint index = stance->rig->constraints[i];
    row -= state->system->constraints[index].n_rows;
    if (stance->multipliers[row] * state->stop[index] > 0) {
      state->stop[index] = 0;
      stance->softness[row] = G_MAXFLOAT;
      any = TRUE;
    }
  }
  return any;
}

/* Of several joints let go at once, some may be pushed back by the others. */
static gboolean relock_joints(const TrStance *stance)
{
  gboolean any = FALSE;
  for (guint k = 0; k < stance->rig->n_columns; k++) {
    TrColumn *column = &stance->columns[k];
    if (column->step * column->stop > 0)
      column->is_locked = any = TRUE;
  }
  return any;
}

double tr_step_plan(TrStance *stance, double damping, TrStepFlags flags)
{
  lay_out_columns(stance);
  find_spans(stance);
  if (flags & TR_STEP_LEANS)
    lean_toward_start(stance);
  double size = solve(stance, damping, flags);
  if (!(flags & TR_STEP_RELEASES))
    return size;
  const gboolean joints = release_joints(stance);
  gboolean changed = release_ranges(stance) || joints;
  for (guint i = 0; changed && i < MOST_RELOCKS; i++) {
    size = solve(stance, damping, flags);
    changed = relock_joints(stance);
  }
  return size;
}

static gboolean step_ball(TrStance *stance, guint link, double fraction)
{
  const TrColumn *columns = stance->columns + stance->rig->links[link].column;
  const TrSetting before = stance->settings[link];
  TrVec3 rotation = {0};
  for (guint k = 0; k < 3; k++)
    rotation = tr_add_scaled(rotation, columns[k].axis, fraction * columns[k].step);
  if (tr_dot(rotation, rotation) == 0)
    return TRUE;
  tr_stance_turn(stance, link, rotation);
  if (columns[0].is_locked || columns[1].is_locked)
    tr_stance_seat_ball(stance, link, columns[0].is_locked,
                        (gint8)(columns[1].is_locked ? before.stop : 0));
  const TrSetting *after = &stance->settings[link];
  return (before.at_cone || !after->at_cone) && (before.stop || !after->stop);
}

gboolean tr_step_take(TrStance *stance, double fraction)
{
  const TrRig *rig = stance->rig;
  gboolean is_whole = TRUE;
  for (guint i = 0; i < rig->n_links; i++) {
    const TrColumn *column = stance->columns + rig->links[i].column;
    if (rig->links[i].n_columns == 3)
      is_whole &= step_ball(stance, i, fraction);
    else if (rig->links[i].n_columns == 1 && column->step != 0)
      is_whole &= tr_stance_set(
          stance, i,
          (TrJointPose){.amount = stance->settings[i].pose.amount + fraction * column->step});
  }
  for (guint i = 0; i < rig->n_loose; i++) {
    TrVec3 *at = &stance->state->at[rig->loose[i].anchor];
    for (guint k = 0; k < stance->state->system->anchors[rig->loose[i].anchor].freedoms; k++)
      *at =
          tr_add_scaled(*at, tr_axis(k), fraction * stance->columns[rig->loose[i].column + k].step);
  }
  tr_stance_place(stance);
  return is_whole;
}
