/* Inverse kinematics: cold solves of robot arms, beside KDL if it is there, and warm frames. */
#include "solvers/posing.h"
#include "solvers/pursue.h"
#include "solvers/rig.h"
#include "tests/arms.h"
#include "tests/bench/allocations.h"
#include "tests/bench/peer-kdl.h"
#include "tests/bench/scenes.h"

enum { N_POSES = 10000, N_RUNS = 3, BATCH = 100 };

typedef struct {
  const Arm *arm;
  Flange *goals;
  double (*angles)[MOST_ARM_JOINTS];
} Trial;

typedef struct {
  void (*solve)(const Trial *trial, guint pose, gpointer solver);
  gpointer solver;
  double microseconds;
  guint n_solved;
} Contender;

/* An angle that is a whole turn outside its limits still counts. */
static gboolean is_solved(const Arm *arm, Flange goal, const double *angles)
{
  for (guint i = 0; i < arm->n_joints; i++) {
    const double middle = (arm->least[i] + arm->greatest[i]) / 2;
    if (fabs(tr_wrap(angles[i] - middle)) > arm->greatest[i] - middle + 1e-9)
      return FALSE;
  }
  const Flange flange = arm_flange(arm, angles);
  return tr_distance(flange.at, goal.at) <= 1e-5 &&
         tr_length(tr_quat_to_vector(tr_quat_against(flange.turn, goal.turn))) <= 1e-5;
}

static void run_batch(const Trial *trial, guint batch, Contender *contender)
{
  double best = INFINITY;
  for (guint i = 0; i < N_RUNS; i++) {
    const gint64 start = g_get_monotonic_time();
    for (guint pose = batch * BATCH; pose < (batch + 1) * BATCH; pose++)
      contender->solve(trial, pose, contender->solver);
    best = fmin(best, (double)(g_get_monotonic_time() - start));
  }
  contender->microseconds += best / N_POSES;
  for (guint pose = batch * BATCH; pose < (batch + 1) * BATCH; pose++)
    contender->n_solved += is_solved(trial->arm, trial->goals[pose], trial->angles[pose]);
}

typedef struct {
  TrState *state, *start;
  guint goal;
} Ours;

static void solve_ours(const Trial *trial, guint pose, gpointer solver)
{
  const Ours *ours = solver;
  TrState *state = ours->state;
  tr_state_assign(state, ours->start);
  state->at[ours->goal] = trial->goals[pose].at;
  state->wanted_turns[1] = trial->goals[pose].turn;
  tr_pursue_cold(state);
  for (guint i = 0; i < trial->arm->n_joints; i++)
    trial->angles[pose][i] =
        state->values[state->system->constraints[state->system->bones[i].range].value];
}

#ifdef HAVE_KDL
static void solve_theirs(const Trial *trial, guint pose, gpointer kdl)
{
  const Flange goal = trial->goals[pose];
  for (guint i = 0; i < trial->arm->n_joints; i++)
    trial->angles[pose][i] = (trial->arm->least[i] + trial->arm->greatest[i]) / 2;
  kdl_solve(kdl,
            (double[]){goal.at.x, goal.at.y, goal.at.z, goal.turn.w, goal.turn.v.x, goal.turn.v.y,
                       goal.turn.v.z},
            trial->angles[pose]);
}
#endif

static void report_arm(const Arm *arm)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  const Trial trial = {arm, g_new(Flange, N_POSES), g_malloc0_n(N_POSES, sizeof *trial.angles)};
  for (guint pose = 0; pose < N_POSES; pose++)
    trial.goals[pose] = arm_random_flange(arm, random);
  g_autofree char *records = arm_text(arm);
  g_autoptr(Rig) rig = rig_new("%s", records);
  tr_solve(rig->state, &tr_solver_dls);
  /* An angle counts as a length by the longest bone, which is under a metre. */
  rig->state->precision = 1e-5 * tr_island_rig(rig->state->system, 0)->length;
  g_autoptr(TrState) start = tr_state_copy(rig->state);

  Contender ours = {solve_ours, .solver = &(Ours){rig->state, start, rig_anchor(rig, "goal")}};
  Contender theirs = {0};
#ifdef HAVE_KDL
  theirs = (Contender){solve_theirs,
                       .solver = kdl_new(arm->n_joints, &arm->origins[0].x, &arm->axes[0].x)};
#endif
  /* In turns, so that both meet the same load on the machine. */
  for (guint batch = 0; batch < N_POSES / BATCH; batch++) {
    run_batch(&trial, batch, &ours);
    if (theirs.solve)
      run_batch(&trial, batch, &theirs);
  }
  g_autofree char *title = g_strdup_printf("%s: full poses solved", arm->name);
  report(title, 100.0 * ours.n_solved / N_POSES, "%", '>', 99.9);
  g_print("    in %.4g us\n", ours.microseconds);
#ifdef HAVE_KDL
  report("    faster than KDL", theirs.microseconds / ours.microseconds, "times", '>', 8);
  g_print("    KDL solves %.2f%% in %.4g us\n", 100.0 * theirs.n_solved / N_POSES,
          theirs.microseconds);
  kdl_free(theirs.solver);
#endif
  g_free(trial.goals);
  g_free(trial.angles);
}

typedef struct {
  TrState *state;
  guint targets[5];
  TrVec3 centres[5];
  guint frame;
} Dance;

/* Each target goes round a circle of 15 in a second, where limbs are 100 long. */
static void dance_frames(gpointer data, guint n)
{
  Dance *dance = data;
  for (guint i = 0; i < n; i++, dance->frame++) {
    for (guint k = 0; k < 5; k++)
      dance->state->at[dance->targets[k]] =
          tr_add(dance->centres[k], tr_polar(15, 2 * G_PI * dance->frame / 60 + k));
    tr_pursue(dance->state);
  }
}

static double time_figure(guint n_bones, gsize *allocations)
{
  g_autofree char *records = figure_text(n_bones);
  g_autoptr(Rig) rig = rig_new("%s", records);
  Dance dance = {.state = rig->state};
  for (guint k = 0; k < 5; k++) {
    dance.targets[k] = rig->state->system->goals[k].target;
    dance.centres[k] = tr_lerp(rig->state->at[dance.targets[k]], rig_at(rig, "chest"), 0.2);
  }
  const gsize before = count_allocations();
  dance_frames(&dance, 60);
  *allocations += count_allocations() - before;
  const double seconds = time_frames(dance_frames, &dance);
  for (guint k = 0; k < 5; k++)
    assert_near(rig->state->at[rig->state->system->goals[k].anchor],
                rig->state->at[dance.targets[k]], 1e-7);
  return seconds;
}

int main(void)
{
  report_arm(&arm_ur5);
  report_arm(&arm_panda);
  gsize allocations = 0;
  const double sixty = time_figure(60, &allocations);
  report("60 bones, five goals: a warm frame", 1e3 * sixty, "ms", '<', 0.3);
  static const guint sizes[] = {250, 1000};
  for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
    g_autofree char *title =
        g_strdup_printf("%u bones: cost of a bone over that with 60", sizes[i]);
    report(title, time_figure(sizes[i], &allocations) / sizes[i] / (sixty / 60), "times", '<', 1.5);
  }
  report("allocations in 180 frames", (double)allocations, "", '<', 0);
  return 0;
}
