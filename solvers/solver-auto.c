/* The planned solver, from a cold start. */
#include "solvers/descend.h"
#include "solvers/dls.h"
#include "solvers/film.h"
#include "solvers/posing.h"
#include "solvers/pursue.h"
#include "solvers/solver.h"
#include "solvers/stride.h"

#include <glib/gi18n-lib.h>

enum { SHAKES = 8, SHAKES_OF_A_LARGE_ISLAND = 2, LARGE_ISLAND = 200, FLIP_ATTEMPTS = 60 };

static TrVec3 *remember(const TrState *state, guint island)
{
  const TrIndices anchors = state->system->islands[island].anchors;
  TrVec3 *pose = g_new(TrVec3, anchors.n + 1);
  for (guint i = 0; i < anchors.n; i++)
    pose[i] = state->at[anchors.items[i]];
  return pose;
}

static void recall(TrState *state, guint island, const TrVec3 *pose)
{
  const TrIndices anchors = state->system->islands[island].anchors;
  for (guint i = 0; i < anchors.n; i++)
    state->at[anchors.items[i]] = pose[i];
}

static gboolean run_plan(TrState *state, guint island, guint flip)
{
  const TrStride stride = {.cold = TRUE, .flip = flip};
  tr_pose_copy(state->before, state->at, state->system->islands[island].anchors);
  return tr_stride_planned(state, island, &stride) != TR_STRIDE_REFUSED;
}

/* Points drawn in line or on top of each other sit on a ridge of the error, with no way down.
 * Shaking, harder each time, gets them off it. Failing that, the least error is the compromise. */
static gboolean descend_with_shakes(TrState *state, guint island, const TrVec3 *drawing)
{
  const TrIsland *self = &state->system->islands[island];
  const guint shakes = self->anchors.n > LARGE_ISLAND ? SHAKES_OF_A_LARGE_ISLAND : SHAKES;
  recall(state, island, drawing);
  if (tr_descend(state, island, self->whole, TR_ROWS_ALL))
    return TRUE;

  TrFilm *film = g_steal_pointer(&state->film);
  g_autofree TrVec3 *best = remember(state, island);
  double least = tr_island_error(state, island).squares;
  gboolean improved = FALSE;
  gboolean holds = FALSE;
  for (guint i = 0; i < shakes && !holds && !tr_state_interrupted(state); i++) {
    recall(state, island, drawing);
    tr_shake(state, island, state->islands[island].size * fmin(0.01 * pow(3, i), 1), i);
    holds = tr_descend(state, island, self->whole, TR_ROWS_ALL);
    const double squares = tr_island_error(state, island).squares;
    if (holds || (i < 2 && squares < 0.99 * least)) {
      g_free(best);
      best = remember(state, island);
      least = squares;
      improved = TRUE;
    }
  }
  recall(state, island, best);
  state->film = film;
  if (film && improved)
    tr_film_record(film, state, island);
  return holds;
}

/* A driver that is set far from where it is drawn is assembled as drawn and then driven there, so
 * that the drawing picks the branch. */
static gboolean drive_from_drawing(TrState *state, guint island)
{
  const TrIndices slack = state->system->islands[island].slack;
  g_autofree TrChange *changes = g_new(TrChange, slack.n + 1);
  g_autofree double *drawn = g_new(double, slack.n + 1);
  TrMove move = {.changes = changes};
  for (guint i = 0; i < slack.n; i++) {
    const TrConstraint *driver = &state->system->constraints[slack.items[i]];
    if (driver->role == TR_ROLE_DRIVER) {
      drawn[move.n_changes] = tr_constraint_measure(state, slack.items[i]);
      changes[move.n_changes++] = (TrChange){driver->value, state->values[driver->value]};
    }
  }
  /* Gears can make whole turns of the least difference. */
  const gboolean is_tallied = state->system->islands[island].tallied.n > 0;
  if (tr_move_size(state, &move, drawn) < (is_tallied ? 1e-9 : 0.1))
    return FALSE;

  g_autofree double *values =
      is_tallied ? g_memdup2(state->values, state->system->n_values * sizeof(double)) : NULL;
  TrFilm *film = g_steal_pointer(&state->film);
  tr_move_set_values(state, &move, drawn, 0);
  state->islands[island].holds = run_plan(state, island, TR_NONE);
  const gboolean arrived =
      state->islands[island].holds && tr_move(state, &move).outcome == TR_MOVE_ARRIVED;
  tr_move_set_values(state, &move, drawn, 1);
  if (!arrived)
    tr_island_take_tallies(state, island, values);
  state->film = film;
  if (film && arrived)
    tr_film_record(film, state, island);
  return arrived;
}

static gboolean has_driver(const TrState *state, guint island)
{
  const TrIndices slack = state->system->islands[island].slack;
  for (guint i = 0; i < slack.n; i++)
    if (state->system->constraints[slack.items[i]].role == TR_ROLE_DRIVER)
      return TRUE;
  return FALSE;
}

/* Turning joints keeps a skeleton nearer its drawn pose than moving its points does. */
static gboolean assemble_joints(TrState *state, guint island, const TrVec3 *drawing)
{
  recall(state, island, drawing);
  const gboolean holds = tr_assemble_joints(state, island);
  if (!holds)
    recall(state, island, drawing);
  return holds;
}

static void settle(TrState *state, guint island)
{
  g_autofree TrVec3 *drawing = remember(state, island);
  if (drive_from_drawing(state, island))
    return;
  const TrRig *rig = tr_island_rig(state->system, island);
  const gboolean is_skeleton = rig && !rig->has_linkage;
  recall(state, island, drawing);
  if ((is_skeleton && assemble_joints(state, island, drawing)) ||
      run_plan(state, island, TR_NONE) ||
      (!is_skeleton && assemble_joints(state, island, drawing)) ||
      descend_with_shakes(state, island, drawing) || !has_driver(state, island) ||
      tr_state_interrupted(state))
    return;
  /* A mechanism keeps its conflict to the parts that it touches, so that the rest still runs. */
  recall(state, island, drawing);
  tr_stride_salvage(state, island);
  tr_descend(state, island, state->system->islands[island].whole, TR_ROWS_STRAINED);
  if (state->film)
    tr_film_record(state->film, state, island);
}

/* Mirrors the anchor in the line through two of the anchors that it is linked to. */
static void mirror_in_neighbours(TrState *state, guint anchor)
{
  const TrIndices on = tr_lists_get(&state->system->anchor_constraints, anchor);
  TrVec3 ends[2];
  guint n = 0;
  for (guint i = 0; i < on.n && n < 2; i++) {
    const TrConstraint *link = &state->system->constraints[on.items[i]];
    if (link->relation == &tr_relation_distance)
      ends[n++] = state->at[link->anchors[link->anchors[0] == anchor]];
  }
  if (n < 2)
    return;
  const TrVec3 along = tr_unit(tr_sub(ends[1], ends[0]));
  const TrVec3 foot =
      tr_add_scaled(ends[0], along, tr_dot(tr_sub(state->at[anchor], ends[0]), along));
  const TrVec3 image = tr_lerp(state->at[anchor], foot, 2);
  state->at[anchor] = tr_anchor_is_planar(state->system->anchors[anchor]) ? tr_flat(image) : image;
}

gboolean tr_flip(TrState *state, guint anchor)
{
  const guint island = state->system->anchor_island[anchor];
  if (island == TR_NONE || !state->islands[island].holds)
    return FALSE;
  const TrBlock *whole = state->system->islands[island].whole;
  const double size = state->islands[island].size;
  const TrVec3 was = state->at[anchor];
  g_autofree TrVec3 *pose = remember(state, island);
  /* Where there is freedom, a shaken pose is just another pose of the same assembly. */
  const guint attempts = whole->n_rows >= whole->n_columns ? FLIP_ATTEMPTS : 2;
  state->islands[island].lead = state->tangent.anchor = TR_NONE;

  for (guint i = 0; i < attempts && !tr_state_interrupted(state); i++) {
    if (i == 1)
      mirror_in_neighbours(state, anchor);
    else if (i > 1)
      tr_shake(state, island, size * i / FLIP_ATTEMPTS, i);
    const gboolean holds =
        i == 0 ? run_plan(state, island, anchor) : tr_descend(state, island, whole, TR_ROWS_ALL);
    if (holds && tr_distance(state->at[anchor], was) > 1e-4 * size) {
      tr_island_follow_pose(state, island, FALSE);
      state->islands[island].is_astray = TRUE;
      tr_pursue(state);
      return TRUE;
    }
    recall(state, island, pose);
  }
  return FALSE;
}

const TrSolver tr_solver_auto = {
    .keyword = "auto",
    .label = N_("Planned"),
    .help = N_("Places joints one by one with ruler and compass, and iterates only on the groups "
               "that cannot be taken apart"),
    .settle = settle,
    .search = tr_dls,
};
