#include "solvers/columns.h"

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
        tr_rotate(tr_stance_parent_turn(stance, i), tr_rotation_between(start.turn, pose.turn));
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

static void start_columns(const TrStance *stance)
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

void tr_lay_out_columns(const TrStance *stance, gboolean leans)
{
  start_columns(stance);
  find_spans(stance);
  if (leans)
    lean_toward_start(stance);
}
