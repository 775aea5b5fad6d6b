/* Every solver, from a drawing that does not hold. */
#include "solvers/film.h"
#include "tests/support.h"

static Rig *solve(const char *records, const TrSolver *solver, gboolean holds)
{
  Rig *rig = rig_unsolved(records);
  rig->assembly->solver = solver;
  g_assert_cmpint(tr_assembly_solve(rig->assembly), ==, holds);
  return rig;
}

static double degrees_from(const Rig *rig, const char *from, const char *to)
{
  return tr_heading(tr_sub(rig_at(rig, to), rig_at(rig, from))) / TR_DEGREE;
}

/* Norton, Design of Machinery, example 4-1: the open and the crossed circuit. */
static void test_drawing_picks_the_branch(gconstpointer solver)
{
  const struct {
    const char *drawn;
    double coupler, rocker;
  } circuits[] = {{"143 67", 20.298, 57.325}, {"89 -79", -60.978, -98.005}};
  for (guint i = 0; i < G_N_ELEMENTS(circuits); i++) {
    g_autofree char *records =
        g_strdup_printf("O: point 0 0; G: point 100 0; A: point 31 26; B: point %s; fix O; fix G; "
                        "bar O A length=40;"
                        "bar A B length=120; bar G B length=80; drive: motor O A angle=40",
                        circuits[i].drawn);
    g_autoptr(Rig) rig = solve(records, solver, TRUE);
    g_assert_true(rig_set(rig, "drive", 400));
    g_assert_cmpfloat_with_epsilon(degrees_from(rig, "A", "B"), circuits[i].coupler, 1e-3);
    g_assert_cmpfloat_with_epsilon(degrees_from(rig, "G", "B"), circuits[i].rocker, 1e-3);
  }
}

static void test_drawn_in_line_or_in_a_heap(gconstpointer solver)
{
  const char *drawings[] = {"A: point 0 0; B: point 1 0; C: point 2 0",
                            "A: point 1 1; B: point 1 1; C: point 1 1"};
  for (guint i = 0; i < G_N_ELEMENTS(drawings); i++) {
    g_autofree char *records =
        g_strconcat(drawings[i], "; bar A B length=3; bar B C length=4; bar A C length=5", NULL);
    g_autoptr(Rig) rig = solve(records, solver, TRUE);
    const TrVec3 b = rig_at(rig, "B");
    g_assert_cmpfloat_with_epsilon(
        fabs(tr_cross_z(tr_sub(rig_at(rig, "A"), b), tr_sub(rig_at(rig, "C"), b))), 12, 1e-7);
  }
}

/* Bars of 3 and 4 across a gap of 10 share the 3 that is missing. */
static void test_best_compromise(gconstpointer solver)
{
  g_autoptr(Rig) rig = solve(
      "O: point 0 0; G: point 10 0; P: point 4 2; fix O; fix G; bar O P length=3; bar G P length=4",
      solver, FALSE);
  assert_near(rig_at(rig, "P"), xy(4.5, 0), 1e-3);
}

static void test_film_is_the_real_iterates(gconstpointer solver)
{
  g_autoptr(Rig) rig =
      rig_unsolved("A: point 0 0; B: point 9 1; C: point 5 5; fix A; horizontal A B;"
                   "bar A B length=8; bar A C length=5; bar B C length=5");
  g_autoptr(TrFilm) film = rig->state->film = tr_film_new(rig->state, TRUE);
  g_assert_true(tr_solve(rig->state, solver));
  g_autoptr(GArray) errors = tr_film_errors(film);
  g_assert_cmpuint(errors->len, >, 2);
  for (guint frame = 0; frame < errors->len; frame++) {
    TrVec3 at[3];
    tr_film_show(film, frame, at);
    const double squares = pow(at[1].y, 2) + pow(tr_length(at[1]) - 8, 2) +
                           pow(tr_length(at[2]) - 5, 2) + pow(tr_distance(at[1], at[2]) - 5, 2);
    g_assert_cmpfloat_with_epsilon(g_array_index(errors, double, frame), sqrt(squares), 1e-12);
  }
  assert_near(rig_at(rig, "C"), xy(4, 3), 1e-8);
}

/* One visit puts a point at the mean of the places that it is joined to, and the next sees that. */
static void test_relaxation_is_point_by_point(void)
{
  g_autoptr(Rig) rig =
      rig_unsolved("O: point 0 0; P: point 5 0; Q: point 8 0; fix O; join O P; join P Q");
  g_autoptr(TrFilm) film = rig->state->film = tr_film_new(rig->state, TRUE);
  tr_solve(rig->state, &tr_solver_relax);
  TrVec3 at[3];
  for (guint frame = 1; frame <= 4; frame++) {
    tr_film_show(film, frame, at);
    assert_near(at[1], xy(8.0 / (1U << frame), 0), 1e-4);
    assert_near(at[2], at[1], 1e-4);
  }
}

static void test_driver_set_far_from_its_drawing(void)
{
  g_autoptr(Rig) rig =
      rig_new("O: point 0 0; G: point 4 0; A: point 0 2; B: point 4 2; fix O; fix G;"
              "bar O A; bar A B; bar G B; motor O A angle=240");
  assert_near(rig_at(rig, "B"), polar(xy(4, 0), 2, 240), 1e-9);
}

static void test_interrupted(void)
{
  g_autoptr(Rig) rig = rig_unsolved("A: point 0 0; B: point 1 0; bar A B length=3");
  const gint cancelled = TRUE;
  rig->state->cancelled = &cancelled;
  g_assert_false(tr_assembly_solve(rig->assembly));
  rig->state->cancelled = NULL;
  g_assert_true(tr_assembly_solve(rig->assembly));
  assert_near(rig_at(rig, "A"), xy(-1, 0), 1e-9);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  const struct {
    const char *name;
    GTestDataFunc test;
  } tests[] = {{"branch", test_drawing_picks_the_branch},
               {"degenerate", test_drawn_in_line_or_in_a_heap},
               {"compromise", test_best_compromise},
               {"film", test_film_is_the_real_iterates}};
  for (guint i = 0; tr_solvers[i]; i++)
    for (guint k = 0; k < G_N_ELEMENTS(tests); k++) {
      g_autofree char *path =
          g_strdup_printf("/assembling/%s/%s", tr_solvers[i]->keyword, tests[k].name);
      g_test_add_data_func(path, tr_solvers[i], tests[k].test);
    }
  g_test_add_func("/assembling/relax/point-by-point", test_relaxation_is_point_by_point);
  g_test_add_func("/assembling/driver-far-from-drawing", test_driver_set_far_from_its_drawing);
  g_test_add_func("/assembling/interrupted", test_interrupted);
  return g_test_run();
}
