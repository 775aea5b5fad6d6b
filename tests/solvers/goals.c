/* Goals, and the solvers that pursue them. */
#include "solvers/film.h"
#include "solvers/posing.h"
#include "solvers/pursue.h"
#include "solvers/residual.h"
#include "tests/arms.h"
#include "tests/support.h"

#define ARM "S: point 0 0; E: point 4 3; H: point 8 0; fix S; upper: bone S E; fore: bone E H"
#define SPATIAL_ARM "S: point 0 0 0; E: point 4 3 0; H: point 8 0 0; fix S; bone S E; bone E H"
#define TAIL                                                                                       \
  "S: point 0 0; A: point 3 1; B: point 6 1.5; C: point 9 1; H: point 12 0; fix S;"                \
  "bone S A; bone A B; bone B C; last: bone C H"

static const TrSolver *const reachers[] = {&tr_solver_auto, &tr_solver_dls, &tr_solver_ccd,
                                           &tr_solver_fabrik};

static Rig *solved_by(const TrSolver *solver, const char *records)
{
  Rig *rig = rig_unsolved(records);
  g_test_message("%s: %s", solver->keyword, records);
  g_assert_null(tr_solver_objection(solver, rig->state->system));
  g_assert_true(tr_solve(rig->state, solver));
  return rig;
}

static double bend_at(const Rig *rig, const char *a, const char *b, const char *c)
{
  return tr_angle_about(tr_axis(2), tr_sub(rig_at(rig, b), rig_at(rig, a)),
                        tr_sub(rig_at(rig, c), rig_at(rig, b))) /
         TR_DEGREE;
}

static void assert_holds(const Rig *rig)
{
  for (guint c = 0; c < rig->state->system->n_constraints; c++)
    g_assert_cmpfloat(tr_constraint_error(rig->state, c), <, 1e-8);
}

static void test_law_of_cosines(void)
{
  for (guint i = 0; i < G_N_ELEMENTS(reachers); i++)
    for (guint k = 0; k < 12; k++) {
      const TrVec3 goal = polar(xy(0, 0), 5.5 + 3.5 * tr_noise(k), 60 * tr_noise(k + 50));
      g_autofree char *records = g_strdup_printf(ARM "; T: point %f %f; reach H T", goal.x, goal.y);
      g_autoptr(Rig) rig = solved_by(reachers[i], records);
      assert_near(rig_at(rig, "E"), dyad(xy(0, 0), 5, rig_at(rig, "T"), 5, 1), 1e-7);
      assert_holds(rig);
    }
}

static void test_drawing_picks_the_side_anywhere(void)
{
  for (guint k = 0; k < 60; k++) {
    const TrVec3 goal = polar(xy(0, 0), 5 + 4.5 * tr_noise(k), 180 * tr_noise(k + 100));
    g_autoptr(Rig) rig = rig_new(ARM "; T: point %f %f; reach H T", goal.x, goal.y);
    assert_near(rig_at(rig, "E"), dyad(xy(0, 0), 5, rig_at(rig, "T"), 5, 1), 1e-9);
  }
}

static void test_out_of_reach_is_steady(void)
{
  g_autoptr(Rig) rig = rig_new(TAIL "; T: point 0 30; reach H T");
  const double length = 2 * sqrt(10) + 2 * sqrt(9.25);
  for (guint i = 0; i < 200; i++) {
    rig_drag(rig, "T", polar(xy(0, 0), 30, 90 + i));
    assert_near(rig_at(rig, "H"), polar(xy(0, 0), length, 90 + i), 1e-5);
    assert_near(rig_at(rig, "A"), polar(xy(0, 0), sqrt(10), 90 + i), 1e-5);
  }
}

static void test_side_is_remembered(void)
{
  for (guint i = 0; i < G_N_ELEMENTS(reachers); i++)
    for (guint k = 0; k < 20; k++) {
      g_autoptr(Rig) rig = solved_by(reachers[i], ARM "; T: point 8 0; reach H T");
      rig_drag(rig, "T", polar(xy(0, 0), 25, 40 * tr_noise(k)));
      rig_drag(rig, "T", polar(xy(0, 0), 18, 40 * tr_noise(k + 20)));
      rig_drag(rig, "T", polar(xy(0, 0), 7, 40 * tr_noise(k + 40)));
      assert_near(rig_at(rig, "E"), dyad(xy(0, 0), 5, rig_at(rig, "T"), 5, 1), 1e-6);
    }
}

/* The last side counts, not the one at rest. */
static void test_chain_remembers_its_curl(void)
{
  g_autoptr(Rig) rig = rig_new(TAIL);
  g_assert_true(rig_set(rig, "last", 60));
  rig_drag(rig, "H", xy(30, 10));
  g_assert_cmpfloat(fabs(bend_at(rig, "B", "C", "H")), <, 1e-3);
  rig_drag(rig, "H", xy(10, 2));
  assert_near(rig_at(rig, "H"), xy(10, 2), 1e-8);
  g_assert_cmpfloat(bend_at(rig, "B", "C", "H"), >, 1);
}

static void test_straight_chain_bends(void)
{
  static const char *const depths[] = {"", "0"};
  for (guint i = 0; i < G_N_ELEMENTS(reachers); i++)
    for (guint k = 0; k < 4; k++) {
      const char *z = depths[k % 2];
      g_autofree char *records = g_strdup_printf(
          "S: point 0 0 %s; A: point 3 0 %s; B: point 6 0 %s; H: point 9 0 %s; T: point %d 0;"
          "fix S; bone S A; bone A B; bone B H; reach H T",
          z, z, z, z, k < 2 ? 5 : -5);
      g_autoptr(Rig) rig = solved_by(reachers[i], records);
      assert_near(rig_at(rig, "H"), rig_at(rig, "T"), 1e-6);
    }
}

static void test_hinged_elbows(void)
{
  static const char *const arms[] = {
      SPATIAL_ARM " joint=hinge",
      "S: point 0 0; E: point 5 0; H: point 10 0; fix S; bone S E; bone E H min=0 max=150",
      ("S: point 0 0 0; E: point 5 0 0; H: point 10 0 0; fix S; bone S E; bone E H joint=hinge "
       "min=0 max=150")};
  for (guint i = 0; i < G_N_ELEMENTS(reachers); i++)
    for (guint k = 0; k < 60; k++) {
      const TrVec3 way = {tr_noise(k), tr_noise(k + 70), k % 3 == 1 ? 0 : tr_noise(k + 140)};
      const TrVec3 goal = tr_scale(tr_unit(way), 6 + 3 * tr_noise(k + 210));
      g_autofree char *records =
          g_strdup_printf("%s; T: point %f %f %f; reach H T", arms[k % 3], goal.x, goal.y, goal.z);
      g_autoptr(Rig) rig = solved_by(reachers[i], records);
      assert_near(rig_at(rig, "H"), rig_at(rig, "T"), 1e-6);
    }
}

static void test_weights_share_the_miss(void)
{
  g_autoptr(Rig) rig = rig_new(ARM "; T: point 6 0; U: point 6 4; reach H T weight=3; reach H U");
  assert_near(rig_at(rig, "H"), xy(6, 1), 1e-7);
  assert_near(rig_at(rig, "U"), xy(6, 4), 0);
}

static void test_constraint_beats_goal(void)
{
  g_autoptr(Rig) rig = rig_new(ARM "; P: point 8 -9; Q: point 8 9; fix P; fix Q; slider H P Q;"
                                   "T: point 2 3; reach H T weight=1e6");
  assert_near(rig_at(rig, "H"), xy(8, 3), 1e-6);
  rig_drag(rig, "T", xy(20, 50));
  assert_near(rig_at(rig, "H"), xy(8, 6), 1e-5);
  rig_drag(rig, "T", xy(9, -2));
  assert_near(rig_at(rig, "E"), dyad(xy(0, 0), 5, xy(8, -2), 5, 1), 1e-5);
  assert_holds(rig);
}

static void test_range_beats_goal(void)
{
  g_autoptr(Rig) rig = rig_new(ARM "; bar S H min=6 max=9; T: point 3 0; reach H T");
  assert_near(rig_at(rig, "H"), xy(6, 0), 1e-6);
  rig_drag(rig, "T", xy(0, 20));
  assert_near(rig_at(rig, "H"), xy(0, 9), 1e-5);
  rig_drag(rig, "T", xy(0, 7));
  assert_near(rig_at(rig, "H"), xy(0, 7), 1e-8);
}

/* The short way round is shut by the limit. */
static void test_hollow_at_a_limit_is_left(void)
{
  g_autoptr(Rig) rig = rig_new(
      "S: point 0 0; H: point 5 0; fix S; b: bone S H min=-20 max=280; T: point 0 -5; reach H T");
  g_assert_cmpfloat_with_epsilon(rig_number(rig, "b"), 270, 1e-7);
  g_autoptr(Rig) typed =
      rig_new("S: point 0 0; H: point 5 0; fix S; b: bone S H min=-20 max=280 angle=-20;"
              "T: point 0 -5; reach H T");
  g_assert_cmpfloat_with_epsilon(rig_number(typed, "b"), 270, 1e-7);
}

static void test_orient_and_aim(void)
{
  g_autoptr(Rig) rig = rig_new(TAIL "; T: point 7 5; reach H T; orient last angle=40");
  assert_near(rig_at(rig, "H"), xy(7, 5), 1e-8);
  assert_near(rig_at(rig, "C"), polar(xy(7, 5), -sqrt(10), 40 + atan2(-1, 3) / TR_DEGREE), 1e-8);

  g_autoptr(Rig) eye = rig_new(SPATIAL_ARM "; T: point -3 9 20; aim E H T");
  const TrVec3 elbow = rig_at(eye, "E");
  assert_near(rig_at(eye, "H"), tr_add_scaled(elbow, tr_unit(tr_sub(rig_at(eye, "T"), elbow)), 5),
              1e-8);
}

static void test_pole(void)
{
  for (guint i = 0; i < G_N_ELEMENTS(reachers); i++) {
    g_autoptr(Rig) rig =
        solved_by(reachers[i], SPATIAL_ARM "; T: point 6 0 0; N: point 3 0 20; reach H T pole=N");
    assert_near(rig_at(rig, "E"), tr_vec(3, 0, 4), 1e-6);
    rig_drag(rig, "N", tr_vec(-5, -10, 0));
    assert_near(rig_at(rig, "E"), tr_vec(3, -4, 0), 1e-6);

    g_autoptr(Rig) flat =
        solved_by(reachers[i], ARM "; T: point 6 0; N: point 3 -9; reach H T pole=N");
    assert_near(rig_at(flat, "E"), xy(3, -4), 1e-6);
  }
  g_autoptr(Rig) stopped = rig_new(ARM " max=0; T: point 6 0; N: point 3 -9; reach H T pole=N");
  assert_near(rig_at(stopped, "E"), xy(3, 4), 1e-6);
}

static void test_goal_rides_on_a_crank(void)
{
  g_autoptr(Rig) rig =
      rig_new(ARM "; O: point 7 0; T: point 8 0; fix O; bar O T; drive: motor O T; reach H T");
  for (guint step = 1; step <= 8; step++) {
    g_assert_true(rig_set(rig, "drive", 100.0 * step));
    assert_near(rig_at(rig, "E"), dyad(xy(0, 0), 5, polar(xy(7, 0), 1, 100.0 * step), 5, 1), 1e-8);
  }
}

static void test_bars_reach_too(void)
{
  static const char *const more[] = {"", "; reach H T weight=2"};
  for (guint i = 0; i < G_N_ELEMENTS(more); i++) {
    g_autoptr(Rig) rig = rig_new("S: point 0 0; E: point 4 3; H: point 8 0; T: point 6 3; fix S;"
                                 "bar S E; bar E H; reach H T%s",
                                 more[i]);
    assert_near(rig_at(rig, "E"), dyad(xy(0, 0), 5, xy(6, 3), 5, 1), 1e-7);
  }
  g_autoptr(Rig) driven = rig_new("S: point 0 0; E: point 5 0; H: point 8 4; T: point 5 30; fix S;"
                                  "bar S E; bar E H; motor S E; reach H T");
  assert_near(rig_at(driven, "H"), xy(5, 5), 1e-5);
}

static void test_mirror_image(void)
{
  for (guint i = 0; i < G_N_ELEMENTS(reachers); i++) {
    g_autoptr(Rig) one = solved_by(
        reachers[i],
        "S: point 0 0 0; A: point 3 0 0; B: point 6 0 0; H: point 9 0 0; T: point 9 0 0; fix S;"
        "bone S A cone=70 min=-10 max=40; bone A B; bone B H joint=hinge axis=(0,1,1) min=0; reach "
        "H T");
    g_autoptr(Rig) other = solved_by(
        reachers[i],
        "S: point 0 0 0; A: point -3 0 0; B: point -6 0 0; H: point -9 0 0; T: point -9 0 0; fix S;"
        "bone S A cone=70 min=-40 max=10; bone A B; bone B H joint=hinge axis=(0,1,1) max=0; reach "
        "H T");
    for (guint k = 0; k < 8; k++) {
      const TrVec3 goal =
          k == 0 ? tr_vec(6, 0, 0)
                 : tr_vec(5 + 5 * tr_noise(k), 6 * tr_noise(k + 9), 6 * tr_noise(k + 20));
      rig_drag(one, "T", goal);
      rig_drag(other, "T", tr_vec(-goal.x, goal.y, goal.z));
      const TrVec3 image = rig_at(other, "B");
      assert_near(rig_at(one, "B"), tr_vec(-image.x, image.y, image.z), 1e-5);
    }
  }
}

static void test_robot_arms(void)
{
  static const Arm *const arms[] = {&arm_ur5, &arm_panda};
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (guint i = 0; i < 4; i++) {
    const Arm *arm = arms[i % 2];
    g_autofree char *records = arm_text(arm);
    g_autoptr(Rig) rig = rig_new("%s", records);
    for (guint k = 0; k < 50; k++) {
      const Flange goal = arm_random_flange(arm, random);
      g_autoptr(TrState) state = tr_state_copy(rig->state);
      state->at[rig_anchor(rig, "goal")] = goal.at;
      state->wanted_turns[1] = goal.turn;
      g_assert_true(tr_solve(state, reachers[i / 2]));
      double angles[MOST_ARM_JOINTS];
      for (guint b = 0; b < arm->n_joints; b++) {
        angles[b] = tr_joint_pose(state, b).amount;
        g_assert_true(angles[b] > arm->least[b] - 1e-9 && angles[b] < arm->greatest[b] + 1e-9);
      }
      const Flange flange = arm_flange(arm, angles);
      assert_near(flange.at, goal.at, 1e-8);
      g_assert_cmpfloat(tr_length(tr_quat_against(flange.turn, goal.turn).v), <, 1e-8);
    }
  }
}

/* Goals that are out of reach and at odds leave a pose that is only found by iteration. */
static void test_saved_compromise_stays(void)
{
  g_autofree char *records = figure_text(18);
  g_autoptr(Rig) rig = rig_new("%s", records);
  rig_drag(rig, "t0", tr_vec(300, 50, 20));
  rig_drag(rig, "t3", tr_vec(-200, -150, 90));
  assert_holds(rig);
  g_autoptr(Rig) again = rig_reopen(rig);
  assert_near(rig_at(again, "chest"), rig_at(rig, "chest"), 1e-9);
}

static void test_film_counts_the_miss(void)
{
  for (guint i = 0; i < G_N_ELEMENTS(reachers); i++) {
    g_autoptr(Rig) rig = rig_unsolved(TAIL "; T: point 9 4; reach H T");
    g_autoptr(TrFilm) film = rig->state->film = tr_film_new(rig->state, TRUE);
    tr_solve(rig->state, reachers[i]);
    g_autoptr(GArray) errors = tr_film_errors(film);
    g_assert_cmpuint(errors->len, >, 3);
    g_assert_cmpfloat_with_epsilon(g_array_index(errors, double, 0), 5, 1e-9);
    g_assert_cmpfloat(g_array_index(errors, double, errors->len - 1), <, 1e-8);
  }
}

static void test_objections(void)
{
  g_autoptr(Rig) loop = rig_new(TAIL "; fix H");
  g_autoptr(Rig) goal = rig_new(TAIL "; orient last");
  g_assert_nonnull(strstr(tr_solver_objection(&tr_solver_ccd, loop->state->system), "loop"));
  g_assert_nonnull(strstr(tr_solver_objection(&tr_solver_fabrik, goal->state->system), "orient"));
  g_assert_nonnull(strstr(tr_solver_objection(&tr_solver_relax, goal->state->system), "goals"));
  g_assert_null(tr_solver_objection(&tr_solver_relax, loop->state->system));
  g_assert_null(tr_solver_objection(&tr_solver_dls, loop->state->system));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/goals/law-of-cosines", test_law_of_cosines);
  g_test_add_func("/goals/drawing-picks-the-side-anywhere", test_drawing_picks_the_side_anywhere);
  g_test_add_func("/goals/out-of-reach-is-steady", test_out_of_reach_is_steady);
  g_test_add_func("/goals/side-is-remembered", test_side_is_remembered);
  g_test_add_func("/goals/chain-remembers-its-curl", test_chain_remembers_its_curl);
  g_test_add_func("/goals/straight-chain-bends", test_straight_chain_bends);
  g_test_add_func("/goals/hinged-elbows", test_hinged_elbows);
  g_test_add_func("/goals/weights-share-the-miss", test_weights_share_the_miss);
  g_test_add_func("/goals/constraint-beats-goal", test_constraint_beats_goal);
  g_test_add_func("/goals/range-beats-goal", test_range_beats_goal);
  g_test_add_func("/goals/hollow-at-a-limit-is-left", test_hollow_at_a_limit_is_left);
  g_test_add_func("/goals/orient-and-aim", test_orient_and_aim);
  g_test_add_func("/goals/pole", test_pole);
  g_test_add_func("/goals/goal-rides-on-a-crank", test_goal_rides_on_a_crank);
  g_test_add_func("/goals/bars-reach-too", test_bars_reach_too);
  g_test_add_func("/goals/mirror-image", test_mirror_image);
  g_test_add_func("/goals/robot-arms", test_robot_arms);
  g_test_add_func("/goals/saved-compromise-stays", test_saved_compromise_stays);
  g_test_add_func("/goals/film-counts-the-miss", test_film_counts_the_miss);
  g_test_add_func("/goals/objections", test_objections);
  return g_test_run();
}
