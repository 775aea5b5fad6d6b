#include "solvers/stance.h"

#include "solvers/film.h"

#include <string.h>

/* Within this many radians, or bone lengths, a joint is at its limit. */
#define AT_LIMIT 1e-11

TrStance *tr_stance_new(TrState *state)
{
  gsize links = 1;
  gsize loose = 1;
  gsize rows = 1;
  gsize columns = 1;
  gsize entries = 1;
  for (guint i = 0; i < state->system->n_islands; i++) {
    const TrRig *rig = tr_island_rig(state->system, i);
    if (!tr_rig_fits(rig))
      continue;
    links = MAX(links, rig->n_links);
    loose = MAX(loose, rig->n_loose);
    rows = MAX(rows, tr_rig_n_rows(rig));
    columns = MAX(columns, rig->n_columns);
    entries = MAX(entries, (gsize)tr_rig_n_rows(rig) * rig->n_columns);
  }
  TrStance *stance = g_new(TrStance, 1);
  *stance = (TrStance){.state = state,
                       .settings = g_new0(TrSetting, links),
                       .bodies = g_new0(TrBody, links),
                       .aims = g_new0(TrAim, rows / 3 + 1),
                       .residual = g_new0(double, rows),
                       .softness = g_new0(double, rows),
                       .pull = g_new0(double, rows),
                       .multipliers = g_new0(double, rows),
                       .matrix = g_new0(double, rows *rows),
                       .gradients = g_new0(double, entries),
                       .loads = g_new0(TrLoad, rows * TR_MAX_ANCHORS),
                       .columns = g_new0(TrColumn, columns)};
  for (guint i = 0; i < TR_N_KEPT; i++) {
    stance->kept_settings[i] = g_new0(TrSetting, links);
    stance->kept_places[i] = g_new0(TrVec3, loose);
  }
  return stance;
}

void tr_stance_free(TrStance *stance)
{
  for (guint i = 0; i < TR_N_KEPT; i++) {
    g_free(stance->kept_settings[i]);
    g_free(stance->kept_places[i]);
  }
  g_free(stance->settings);
  g_free(stance->bodies);
  g_free(stance->aims);
  g_free(stance->residual);
  g_free(stance->softness);
  g_free(stance->pull);
  g_free(stance->multipliers);
  g_free(stance->matrix);
  g_free(stance->gradients);
  g_free(stance->loads);
  g_free(stance->columns);
  g_free(stance);
}

static double *values_of(const TrStance *stance, guint range)
{
  return stance->state->values + stance->state->system->constraints[range].value;
}

/* A slide's range is of the distance along its axis, of which some is there at rest. */
static double value_at_rest(const TrBone *bone)
{
  return bone->joint == TR_JOINT_SLIDE ? tr_dot(bone->span, bone->axis) : 0;
}

static void read_limits(TrStance *stance, guint link)
{
  const TrBone *bone = &stance->rig->links[link].bone;
  TrBody *body = &stance->bodies[link];
  const double *values = bone->range == TR_NONE ? NULL : values_of(stance, bone->range);
  body->least = values ? values[1] - value_at_rest(bone) : -INFINITY;
  body->greatest = values ? values[2] - value_at_rest(bone) : INFINITY;
}

/* In the turn that its limits are in. */
static double twist_of(const TrStance *stance, guint link)
{
  const TrBone *bone = &stance->rig->links[link].bone;
  const double *values = values_of(stance, bone->range);
  const double middle = isfinite(values[2] - values[1]) ? (values[1] + values[2]) / 2 : 0;
  return middle +
         tr_wrap(tr_quat_twist(stance->settings[link].pose.turn, bone->direction) - middle);
}

static double swing_of(const TrStance *stance, guint link)
{
  const TrBone *bone = &stance->rig->links[link].bone;
  return tr_angle_between(bone->axis, tr_rotate(stance->settings[link].pose.turn, bone->direction));
}

/* Returns by how much it was outside. */
static double limit_swing(TrStance *stance, guint link, gboolean exactly)
{
  const TrBone *bone = &stance->rig->links[link].bone;
  TrSetting *setting = &stance->settings[link];
  const double cone = values_of(stance, bone->cone_range)[2];
  const TrVec3 direction = tr_rotate(setting->pose.turn, bone->direction);
  /* An arc is at most pi / 2 times its chord, which spares most arc tangents. */
  const double bound = G_PI_2 * tr_distance(direction, bone->axis);
  const double excess =
      (!exactly && bound < cone - AT_LIMIT ? bound : swing_of(stance, link)) - cone;
  setting->at_cone = exactly || excess > -AT_LIMIT;
  if (setting->at_cone) {
    const TrVec3 inward = tr_unit(tr_quat_between(direction, bone->axis).v);
    setting->pose.turn = tr_quat_times(tr_quat_about(inward, excess), setting->pose.turn);
  }
  return excess;
}

static gint8 stop_at(double value, double least, double greatest, double margin)
{
  if (value >= greatest - margin)
    return 1;
  return value <= least + margin ? -1 : 0;
}

static double limit_twist(TrStance *stance, guint link, gint8 stop)
{
  const TrBone *bone = &stance->rig->links[link].bone;
  TrSetting *setting = &stance->settings[link];
  const double *values = values_of(stance, bone->range);
  /* Likewise, an angle is at most its tangent. */
  const double room = fmin(-values[1], values[2]) - AT_LIMIT;
  setting->stop = 0;
  if (!stop &&
      2 * fabs(tr_dot(setting->pose.turn.v, bone->direction)) < room * fabs(setting->pose.turn.w))
    return 0;
  const double twist = twist_of(stance, link);
  setting->stop = (gint8)(stop ? stop : stop_at(twist, values[1], values[2], AT_LIMIT));
  if (setting->stop == 0)
    return 0;
  const double excess = twist - values[setting->stop < 0 ? 1 : 2];
  setting->pose.turn = tr_quat_times(setting->pose.turn, tr_quat_about(bone->direction, -excess));
  return fabs(excess);
}

static gboolean limit_ball(TrStance *stance, guint link, gboolean on_cone, gint8 twist_stop)
{
  const TrBone *bone = &stance->rig->links[link].bone;
  const double swing = bone->cone_range == TR_NONE ? 0 : limit_swing(stance, link, on_cone);
  const double twist = bone->range == TR_NONE ? 0 : limit_twist(stance, link, twist_stop);
  return fmax(swing, twist) <= AT_LIMIT;
}

void tr_stance_seat_ball(TrStance *stance, guint link, gboolean on_cone, gint8 twist_stop)
{
  limit_ball(stance, link, on_cone, twist_stop);
}

gboolean tr_stance_set(TrStance *stance, guint link, TrJointPose pose)
{
  const TrBone *bone = &stance->rig->links[link].bone;
  TrSetting *setting = &stance->settings[link];
  if (bone->joint == TR_JOINT_BALL) {
    setting->pose = (TrJointPose){0, tr_quat_unit(pose.turn)};
    return limit_ball(stance, link, FALSE, 0);
  }
  const double least = stance->bodies[link].least;
  const double greatest = stance->bodies[link].greatest;
  const double margin = AT_LIMIT * (bone->joint == TR_JOINT_SLIDE ? stance->rig->length : 1);
  setting->pose = tr_bone_pose(bone, CLAMP(pose.amount, least, greatest));
  setting->stop = stop_at(pose.amount, least, greatest, margin);
  return fabs(setting->pose.amount - pose.amount) <= margin;
}

gboolean tr_stance_turn(TrStance *stance, guint link, TrVec3 rotation)
{
  const TrBone *bone = &stance->rig->links[link].bone;
  TrJointPose pose = stance->settings[link].pose;
  const TrVec3 local = tr_unrotate(tr_stance_parent_turn(stance, link), rotation);
  if (bone->joint == TR_JOINT_BALL)
    pose.turn = tr_quat_times(tr_quat_from_vector(local), pose.turn);
  else if (bone->joint == TR_JOINT_HINGE)
    pose.amount += tr_dot(local, bone->axis);
  return tr_stance_set(stance, link, pose);
}

void tr_stance_place(TrStance *stance)
{
  TrVec3 *at = stance->state->at;
  for (guint i = 0; i < stance->rig->n_links; i++) {
    const TrLink *link = &stance->rig->links[i];
    const TrBone *bone = &link->bone;
    TrBody *body = &stance->bodies[i];
    body->turn = stance->settings[i].pose.turn;
    if (bone->parent == TR_NONE) {
      body->head = at[bone->head];
    } else {
      const TrBody *parent = &stance->bodies[bone->parent];
      body->turn = tr_quat_times(parent->turn, body->turn);
      body->head = bone->head == stance->rig->links[bone->parent].bone.tail
                       ? parent->tail
                       : tr_add(parent->tail, tr_rotate(parent->turn, bone->seat));
    }
    body->tail =
        tr_add(body->head, tr_rotate(body->turn, tr_bone_reach(bone, stance->settings[i].pose)));
    if (link->places_head)
      at[bone->head] = body->head;
    if (link->places_tail)
      at[bone->tail] = body->tail;
  }
}

/* The ranges among the other constraints start out holding wherever they are at an end. */
static void sense_stops(const TrStance *stance)
{
  TrState *state = stance->state;
  for (guint i = 0; i < stance->rig->n_constraints; i++) {
    const guint range = stance->rig->constraints[i];
    if (state->system->constraints[range].role == TR_ROLE_RANGE)
      state->stop[range] =
          stop_at(tr_constraint_measure(state, range), values_of(stance, range)[1],
                  values_of(stance, range)[2], stance->scale->hair / 50 / state->arm[range]);
  }
}

TrStance *tr_stance_read(TrState *state, const TrRig *rig, const TrVec3 *at, TrRows rows)
{
  TrStance *stance = state->stance;
  stance->rig = rig;
  stance->scale = &state->islands[rig->island];
  stance->extent = fmax(stance->scale->size, rig->reach / 2);
  stance->origin = rig->n_links > 0 ? at[rig->links[0].bone.head] : tr_vec(0, 0, 0);
  stance->rows = rows;
  stance->is_hasty = FALSE;
  stance->friction = 0;
  stance->n_aims = 0;
  for (guint i = 0; i < rig->n_links; i++) {
    const TrBone *bone = &rig->links[i].bone;
    const TrQuat parent_turn = tr_stance_parent_turn(stance, i);
    const TrQuat turn = stance->bodies[i].turn =
        tr_bone_turns(bone) ? tr_tripod_turn_at(&bone->tripod, at) : parent_turn;
    const double near = bone->joint == TR_JOINT_HINGE ? values_of(stance, bone->range)[0] : 0;
    read_limits(stance, i);
    stance->settings[i] = (TrSetting){0};
    tr_stance_set(stance, i, tr_bone_measure(bone, at, near, turn, parent_turn));
  }
  for (guint i = 0; i < rig->n_loose; i++)
    state->at[rig->loose[i].anchor] = at[rig->loose[i].anchor];
  tr_stance_place(stance);
  sense_stops(stance);
  return stance;
}

TrStance *tr_stance_read_with_start(TrState *state, const TrRig *rig, const TrVec3 *start,
                                    TrRows rows)
{
  tr_pose_copy(state->trial, state->at, state->system->islands[rig->island].anchors);
  for (guint i = 0; i < rig->n_links; i++) {
    const TrBone *bone = &rig->links[i].bone;
    state->trial[bone->head] = state->at[bone->head];
    state->trial[bone->tail] = state->at[bone->tail];
  }
  tr_stance_keep(tr_stance_read(state, rig, start, rows), TR_KEPT_START);
  return tr_stance_read(state, rig, state->trial, rows);
}

void tr_stance_commit(TrStance *stance)
{
  TrState *state = stance->state;
  const TrRig *rig = stance->rig;
  for (guint i = 0; i < rig->n_links; i++) {
    const TrBone *bone = &rig->links[i].bone;
    const TrBody *body = &stance->bodies[i];
    for (guint k = 1; tr_bone_turns(bone) && k < bone->tripod.n_anchors; k++)
      if (bone->tripod.anchors[k] != bone->tail)
        state->at[bone->tripod.anchors[k]] =
            tr_add(body->head, tr_rotate(body->turn, bone->legs[k - 1]));
    if (bone->range != TR_NONE)
      *values_of(stance, bone->range) = bone->joint == TR_JOINT_BALL
                                            ? twist_of(stance, i)
                                            : stance->settings[i].pose.amount + value_at_rest(bone);
    if (bone->cone_range != TR_NONE)
      *values_of(stance, bone->cone_range) = swing_of(stance, i);
  }
  for (guint i = 0; i < rig->n_constraints; i++) {
    const TrRole role = state->system->constraints[rig->constraints[i]].role;
    if (role == TR_ROLE_RANGE || (role == TR_ROLE_DRIVER && stance->rows == TR_ROWS_DRAGGED))
      *values_of(stance, rig->constraints[i]) = tr_constraint_measure(state, rig->constraints[i]);
  }
  tr_island_tally(state, rig->island);
}

void tr_stance_note_iterate(TrStance *stance)
{
  TrState *state = stance->state;
  if (state->film || stance->rig->n_constraints > 0)
    tr_stance_commit(stance);
  if (state->film)
    tr_film_record(state->film, state, stance->rig->island);
}

void tr_stance_keep(TrStance *stance, TrKept which)
{
  memcpy(stance->kept_settings[which], stance->settings, stance->rig->n_links * sizeof(TrSetting));
  for (guint i = 0; i < stance->rig->n_loose; i++)
    stance->kept_places[which][i] = stance->state->at[stance->rig->loose[i].anchor];
}

void tr_stance_recall(TrStance *stance, TrKept which)
{
  memcpy(stance->settings, stance->kept_settings[which], stance->rig->n_links * sizeof(TrSetting));
  for (guint i = 0; i < stance->rig->n_loose; i++)
    stance->state->at[stance->rig->loose[i].anchor] = stance->kept_places[which][i];
  tr_stance_place(stance);
  sense_stops(stance);
}
