/* Splines against GSL's, and slots and cams against closed forms. */
#include "solvers/spline.h"
#include "solvers/state.h"
#include "src/formats/scene.h"
#include "tests/support.h"

#include <gsl/gsl_spline.h>

#define SLOT                                                                                       \
  "A: point 0 0; B: point 10 8; C: point 20 10; D: point 30 8; E: point 40 0; fix A; fix B;"       \
  "top: fix C; fix D; fix E; way: path A B C D E shape=spline; P: point 19 11;"

static void compare_with_gsl(guint n, gboolean is_closed)
{
  TrVec3 points[41];
  double knots[41];
  double heights[41];
  for (guint i = 0; i <= n; i++) {
    knots[i] = i;
    heights[i] = tr_noise(i % n);
    points[i] = xy(0, heights[i]);
  }
  const guint n_knots = is_closed ? n + 1 : n;
  gsl_spline *theirs =
      gsl_spline_alloc(is_closed ? gsl_interp_cspline_periodic : gsl_interp_cspline, n_knots);
  gsl_spline_init(theirs, knots, heights, n_knots);
  for (guint i = 0; i <= 100; i++) {
    const double u = (n_knots - 1) * i / 100.0;
    const TrSplinePoint ours = tr_spline_at(&(TrSpline){points, n, is_closed}, u);
    g_assert_cmpfloat_with_epsilon(ours.place.y, gsl_spline_eval(theirs, u, NULL), 1e-13);
    g_assert_cmpfloat_with_epsilon(ours.velocity.y, gsl_spline_eval_deriv(theirs, u, NULL), 1e-13);
    g_assert_cmpfloat_with_epsilon(ours.bend.y, gsl_spline_eval_deriv2(theirs, u, NULL), 1e-13);
  }
  gsl_spline_free(theirs);
}

static void test_spline(void)
{
  const guint sizes[] = {4, 7, 40};
  compare_with_gsl(3, FALSE);
  for (guint i = 0; i < 2 * G_N_ELEMENTS(sizes); i++)
    compare_with_gsl(sizes[i / 2], i % 2 == 1);
}

/* A disc of radius 30 whose centre is 8 from its shaft O, with a follower P that slides on +y. */
static char *eccentric(guint n, gboolean clockwise, double roller)
{
  GString *scene = g_string_new("O: point 0 0; Y: point 0 90; fix O; fix Y; slider P O Y;");
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < n; i++) {
    g_autofree char *name = g_strdup_printf("K%u", i);
    add_point(scene, name, polar(xy(8, 0), 30, (clockwise ? -360.0 : 360.0) * i / n));
    g_string_append_printf(names, " %s", name);
  }
  g_string_append_printf(scene,
                         "P: point 0 27; plate O%s; edge: path%s shape=spline ends=closed;"
                         "follower: cam P edge radius=%g; drive: motor O K0",
                         names->str, names->str, roller);
  return g_string_free(scene, FALSE);
}

static double lift(double degrees, double roller)
{
  const TrVec3 centre = polar(xy(0, 0), 8, degrees);
  return centre.y + sqrt(pow(30 + roller, 2) - centre.x * centre.x);
}

/* 36 points are within 1e-4 of their circle. */
static void test_eccentric_cam(void)
{
  for (guint variant = 0; variant < 4; variant++) {
    const double roller = variant < 2 ? 0 : 6;
    g_autofree char *records = eccentric(36, variant % 2 == 1, roller);
    g_autoptr(Rig) rig = rig_new("%s", records);
    for (int degrees = -700; degrees < 800; degrees += 233) {
      g_assert_true(rig_set(rig, "drive", degrees));
      assert_near(rig_at(rig, "P"), xy(0, lift(degrees, roller)), 1e-4);
    }
    g_autoptr(Rig) again = rig_reopen(rig);
    assert_near(rig_at(again, "P"), rig_at(rig, "P"), 1e-9);
    g_assert_true(rig_set(again, "follower", 11));
    assert_near(rig_at(again, "P"), xy(0, lift(rig_number(again, "drive"), 11)), 1e-4);
  }
}

static void test_follower_turns_cam(void)
{
  g_autofree char *records = eccentric(36, FALSE, 6);
  g_autoptr(Rig) rig = rig_new("%s", records);
  rig_drag(rig, "P", xy(0, lift(50, 6)));
  g_assert_cmpfloat_with_epsilon(rig_number(rig, "drive"), 50, 1e-2);
}

static void test_slot_has_ends(void)
{
  g_autoptr(Rig) rig =
      rig_new(SLOT "slot P way; O: point 20 -30; fix O; drive: motor O P angle=90");
  assert_near(rig_at(rig, "P"), xy(20, 10), 1e-8);
  g_assert_false(rig_set(rig, "drive", 170));
  assert_near(rig_at(rig, "P"), xy(0, 0), 1e-6);
  rig_drag(rig, "P", xy(20, 20));
  rig_drag(rig, "P", xy(70, -5));
  assert_near(rig_at(rig, "P"), xy(40, 0), 1e-6);
  g_autoptr(Rig) again = rig_reopen(rig);
  assert_near(rig_at(again, "P"), xy(40, 0), 1e-6);
}

static void test_points_reshape_slot(void)
{
  g_autoptr(Rig) rig = rig_new(SLOT "slot P way; vertical P C");
  TrEdit edit = {.record = rig_id(rig, "top"), .field = 1, .text = "25"};
  g_assert_true(tr_assembly_edit(rig->assembly, &edit, NULL));
  assert_near(rig_at(rig, "P"), xy(20, 25), 1e-8);
}

static void test_open_cam_keeps_its_side(void)
{
  g_autoptr(Rig) above = rig_new(SLOT "cam P way radius=3; vertical P C");
  assert_near(rig_at(above, "P"), xy(20, 13), 1e-8);
  g_autoptr(Rig) below = rig_new(SLOT "Q: point 20 9; cam Q way radius=3; vertical Q C");
  assert_near(rig_at(below, "Q"), xy(20, 7), 1e-8);
}

static void assert_refused(const char *records, const char *pattern)
{
  g_autofree char *text = scene_text(records);
  g_autoptr(GError) error = NULL;
  g_assert_null(tr_scene_read(text, "bad", &error));
  g_test_message("%s", error->message);
  g_assert_true(g_pattern_match_simple(pattern, error->message));
}

static void test_refusals(void)
{
  g_autofree char *too_fine = eccentric(37, FALSE, 0);
  assert_refused(too_fine, "bad:*36 points at most*37*");
  assert_refused(SLOT "rough: path A B C; slot P rough", "bad:15: *shape=spline*");
  assert_refused(SLOT "cam B way", "bad:14: “B” is a point of “way”*");
  assert_refused(SLOT "gear A B C D", "bad:14: *lacks its ratio*");
  assert_refused(SLOT "rack A B P C C radius=1", "bad:14: “C” is used twice*");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/spline/against-gsl", test_spline);
  g_test_add_func("/cam/eccentric", test_eccentric_cam);
  g_test_add_func("/cam/turned-by-follower", test_follower_turns_cam);
  g_test_add_func("/cam/open", test_open_cam_keeps_its_side);
  g_test_add_func("/slot/ends", test_slot_has_ends);
  g_test_add_func("/slot/reshaped", test_points_reshape_slot);
  g_test_add_func("/joints/refusals", test_refusals);
  return g_test_run();
}
