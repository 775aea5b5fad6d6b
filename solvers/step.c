#include "solvers/step.h"

#include "solvers/columns.h"
#include "solvers/multipliers.h"
#include "solvers/normal.h"

#include <string.h>

enum { MOST_RELOCKS = 6 };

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
  tr_lay_out_columns(stance, (flags & TR_STEP_LEANS) != 0);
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
