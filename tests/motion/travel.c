/* Play and traces, on the examples and against their published figures. */
#include "src/motion/travel.h"
#include "src/formats/text.h"
#include "tests/support.h"

static Rig *example(const char *name)
{
  g_autofree char *path =
      g_strdup_printf("%s/../data/examples/%s.trammel", g_test_get_dir(G_TEST_DIST), name);
  g_autofree char *text = tr_text_load(path, NULL);
  Rig *rig = rig_new("%s", strstr(text, "trammel 1\n") + strlen("trammel 1\n"));
  g_assert_true(tr_state_holds(rig->state));
  return rig;
}

static TrTravel *survey(const Rig *rig)
{
  g_autoptr(GArray) gangs = tr_gangs_new(rig->assembly->compiled, rig->state);
  return tr_survey(rig->state, gangs, tr_indices_of(rig->assembly->compiled->pens));
}

static GArray *trace_of(const char *name)
{
  g_autoptr(Rig) rig = example(name);
  g_autoptr(TrTravel) travel = survey(rig);
  return g_array_ref(g_array_index(travel->traces, TrTrace, travel->traces->len - 1).points);
}

#define AT(trace, i) g_array_index(trace, TrVec3, i)

static void test_jansen(void)
{
  g_autoptr(GArray) foot = trace_of("jansen");
  g_assert_cmpuint(foot->len, ==, 361);
  /* By hand, one circle crossing after another, from Jansen's lengths. */
  const TrVec3 g = xy(-38, -7.8);
  for (int degrees = 0; degrees <= 360; degrees++) {
    const TrVec3 a = polar(xy(0, 0), 15, degrees);
    const TrVec3 c = dyad(g, 40.1, dyad(g, 41.5, a, 50, 1), 55.8, 1);
    const TrVec3 d = dyad(g, 39.3, a, 61.9, -1);
    assert_near(AT(foot, degrees), dyad(d, 49, dyad(c, 39.4, d, 36.7, -1), 65.7, 1), 1e-9);
  }
}

/* The patent's stride is one unit, and starts at the origin. */
static void test_klann(void)
{
  g_autoptr(GArray) foot = trace_of("klann");
  assert_near(AT(foot, 0), xy(0, 0), 1e-9);
  assert_near(AT(foot, 180), xy(100, 0), 0.02);
}

static void test_exact_curves(void)
{
  g_autoptr(GArray) line = trace_of("peaucellier");
  g_autoptr(GArray) ellipse = trace_of("archimedes");
  g_autoptr(GArray) nearly_straight = trace_of("hoeckens");
  g_autoptr(GArray) stroke = trace_of("slider-crank");
  for (guint i = 0; i <= 360; i++) {
    g_assert_cmpfloat_with_epsilon(AT(line, i).x, (100 * 100 - 40 * 40) / 80.0, 1e-8);
    g_assert_cmpfloat_with_epsilon(hypot(AT(ellipse, i).x / 110, AT(ellipse, i).y / 60), 1, 1e-9);
    g_assert_cmpfloat_with_epsilon(AT(nearly_straight, i / 2).y, 80.1, 0.1001);
    const TrVec3 pin = polar(xy(0, 0), 30, 50 + i);
    assert_near(AT(stroke, i), xy(pin.x + sqrt(90 * 90 - pin.y * pin.y), 0), 1e-9);
  }
}

static void test_thinglab(void)
{
  g_autoptr(Rig) rig = example("thinglab");
  rig_drag(rig, "C", xy(200, -30));
  assert_near(tr_add(rig_at(rig, "P"), rig_at(rig, "R")),
              tr_add(rig_at(rig, "Q"), rig_at(rig, "S")), 1e-9);
}

static void test_sketchpad(void)
{
  g_autoptr(Rig) rig = example("sketchpad");
  assert_near(rig_at(rig, "D"), tr_add(rig_at(rig, "B"), rig_at(rig, "F")), 1e-8);
}

static void test_rocks_between_limits(void)
{
  const FourBar linkage = {4, 3, 2, 2.5, 30, 1, FALSE};
  const double limit = acos((16 + 9 - 4.5 * 4.5) / 24);
  g_autofree char *text = four_bar_text(linkage);
  g_autoptr(Rig) rig =
      rig_new("%s P: point 0 1; bar O P; other: motor O P angle=90 speed=-20", text);
  g_autoptr(TrTravel) travel = survey(rig);
  const TrSpan *span = &g_array_index(travel->spans, TrSpan, 0);
  g_assert_true(span->has_limit && !span->turns && span[1].turns);
  g_assert_cmpfloat_with_epsilon(span->least, -limit, 1e-8);
  g_assert_cmpfloat_with_epsilon(span->greatest, limit, 1e-8);

  /* There and back takes four limits' worth of turning, and the other motor never notices. */
  g_autoptr(GArray) gangs = tr_gangs_new(rig->assembly->compiled, rig->state);
  const double period = 4 * limit / G_PI_2;
  for (guint i = 0; i < 200; i++)
    tr_gang_play(&g_array_index(gangs, TrGang, i % 2), rig->state, period / 100);
  assert_near(rig_at(rig, "B"), four_bar_pin(linkage, 30), 1e-6);
  g_assert_cmpfloat_with_epsilon(rig_number(rig, "other"), 90 - 20 * period, 1e-9);
}

static void test_two_motors_in_one_linkage(void)
{
  g_autoptr(Rig) rig = rig_new("O: point 0 0; A: point 3 0; P: point 4 0; fix O; bar O A; bar A P;"
                               "motor O A speed=60; motor A P speed=-90; trace P");
  g_autoptr(TrTravel) travel = survey(rig);
  const GArray *points = g_array_index(travel->traces, TrTrace, 0).points;
  g_assert_cmpuint(points->len, ==, 3 * 360 + 1);
  for (guint i = 0; i < points->len; i++)
    assert_near(AT(points, i), polar(polar(xy(0, 0), 3, i / 1.5), 1, -(double)i), 1e-9);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/travel/jansen", test_jansen);
  g_test_add_func("/travel/klann", test_klann);
  g_test_add_func("/travel/exact-curves", test_exact_curves);
  g_test_add_func("/travel/thinglab", test_thinglab);
  g_test_add_func("/travel/sketchpad", test_sketchpad);
  g_test_add_func("/travel/rocking", test_rocks_between_limits);
  g_test_add_func("/travel/two-motors", test_two_motors_in_one_linkage);
  return g_test_run();
}
