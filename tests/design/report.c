#include "src/design/report.h"
#include "src/design/grashof.h"
#include "src/design/wording.h"
#include "tests/support.h"

static TrReport *report_of(const Rig *rig)
{
  TrReport *report = tr_report_new(rig->assembly, TR_NONE);
  tr_report_run(report, NULL);
  return report;
}

static double degrees_opposite(double side, double a, double b)
{
  return acos((a * a + b * b - side * side) / (2 * a * b)) / TR_DEGREE;
}

static void test_crank_rocker(void)
{
  g_autoptr(Rig) rig = four_bar_new((FourBar){
      .ground = 100, .crank = 40, .coupler = 120, .rocker = 80, .angle = 33.3, .side = 1});
  g_autoptr(TrReport) report = report_of(rig);
  g_assert_true(report->study->span.turns);
  g_assert_cmpstr(g_array_index(report->four_bars, TrFourBar, 0).class->keyword, ==,
                  "crank-rocker");
  const TrBand band = g_array_index(report->transmissions, TrBand, 0);
  g_assert_cmpfloat_with_epsilon(band.least, degrees_opposite(60, 120, 80), 1e-6);
  g_assert_cmpfloat_with_epsilon(band.greatest, degrees_opposite(140, 120, 80), 1e-6);
}

static void test_limits(void)
{
  g_autoptr(Rig) rig = four_bar_new(
      (FourBar){.ground = 100, .crank = 60, .coupler = 70, .rocker = 50, .angle = 10, .side = 1});
  g_autoptr(TrReport) report = report_of(rig);
  g_assert_cmpstr(g_array_index(report->four_bars, TrFourBar, 0).class->keyword, ==,
                  "triple-rocker");
  g_assert_cmpfloat_with_epsilon(report->study->span.greatest / TR_DEGREE,
                                 degrees_opposite(120, 100, 60), 1e-6);
  g_assert_cmpfloat_with_epsilon(g_array_index(report->transmissions, TrBand, 0).greatest, 180,
                                 0.01);
}

static void test_grashof(void)
{
  g_assert_cmpstr(tr_grashof_class((double[]){2, 7, 6, 9})->keyword, ==, "double-crank");
  g_assert_cmpstr(tr_grashof_class((double[]){7, 6, 2, 9})->keyword, ==, "double-rocker");
  g_assert_cmpstr(tr_grashof_class((double[]){7, 6, 9, 2})->keyword, ==, "rocker-crank");
  g_assert_cmpstr(tr_grashof_class((double[]){7, 3, 7, 3})->keyword, ==, "change-point");
}

/* Its ends are where the crank and the rod are in line. */
static void test_offset_slider_crank(void)
{
  g_autoptr(Rig) rig =
      rig_new("O: point 0 0; A: point 30 0; S: point 100 20; L: point 0 20; R: point 9 20; fix O; "
              "fix L; fix R; bar O A; bar A S length=80; slider S L R; motor O A; trace S");
  g_autoptr(TrReport) report = report_of(rig);
  const TrExcursion way = g_array_index(report->tracings, TrTracing, 0).excursion;
  const double lead = asin(20.0 / 50) - asin(20.0 / 110);
  g_assert_cmpfloat_with_epsilon(way.stroke, sqrt(110 * 110 - 400) - sqrt(50 * 50 - 400), 1e-5);
  g_assert_cmpfloat(way.width, ==, 0);
  g_assert_cmpfloat_with_epsilon(way.time_ratio, (G_PI + lead) / (G_PI - lead), 1e-4);
}

/* The pen is on a planet, and makes several lobes. */
static void test_lobes_have_no_time_ratio(void)
{
  g_autoptr(Rig) rig = rig_new("O: point 0 0; R: point 9 0; P: point 30 0; Q: point 50 0; fix O; "
                               "fix R; bar O P; bar P Q; motor O P; trace Q; "
                               "gear P Q O R ratio=1/5 carrier=moving");
  g_autoptr(TrReport) report = report_of(rig);
  g_assert_cmpfloat(g_array_index(report->tracings, TrTracing, 0).excursion.time_ratio, ==, 0);
}

/* A chord c of a circle of radius r is c / 8r of its length from the arc. */
static void test_straight_stretch(void)
{
  g_autoptr(Rig) rig = rig_new("O: point 0 0; A: point 100 0; fix O; bar O A; motor O A; trace A");
  g_autoptr(TrReport) report = report_of(rig);
  const TrExcursion way = g_array_index(report->tracings, TrTracing, 0).excursion;
  g_assert_cmpfloat_with_epsilon(way.straight_length, 800 * TR_STRAIGHT_BAND - 0.9, 0.9);
  g_assert_cmpfloat_with_epsilon(way.width, 200, 1e-4);
}

static void test_says_what_is_indeterminate(void)
{
  g_autoptr(Rig) rig = rig_new("A: point 0 0; B: point 8 0; M: point 4 0; C: point 4 3; fix A; fix "
                               "B; fix M; a: bar A C; b: bar B C; m: bar M C; load C fy=-1");
  g_autoptr(TrReport) report = report_of(rig);
  g_autoptr(GArray) findings = tr_report_findings(report);
  g_assert_cmpstr(g_array_index(findings, TrFinding, 0).heading, ==, "Indeterminate");
  g_assert_true(g_str_has_prefix(g_array_index(findings, TrFinding, 0).text, "a, b, m"));
}

static TrBand tension_in_rod(const char *load)
{
  g_autoptr(Rig) rig =
      rig_new("O: point 0 0; X: point 150 0; A: point 30 0; S: point 55 0; fix O; fix X; bar O A; "
              "rod: bar A S; slider S O X; motor O A; %s",
              load);
  g_autoptr(TrReport) report = report_of(rig);
  const TrBand *band = (const TrBand *)report->forces->data;
  while (!g_str_equal(band->gauge->name, "rod"))
    band++;
  return *band;
}

/* The rod is shorter than the crank, so it comes square to the rail. */
static void test_force_at_a_toggle(void)
{
  const TrBand pushed = tension_in_rod("load S fx=-1000");
  g_assert_cmpfloat(pushed.least, ==, -INFINITY);
  g_assert_cmpfloat_with_epsilon(pushed.greatest, -1000, 1e-3);
  const TrBand idle = tension_in_rod("load A fy=-1000");
  g_assert_true(isfinite(idle.least) && isfinite(idle.greatest));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/report/crank-rocker", test_crank_rocker);
  g_test_add_func("/report/limits", test_limits);
  g_test_add_func("/report/grashof", test_grashof);
  g_test_add_func("/report/offset-slider-crank", test_offset_slider_crank);
  g_test_add_func("/report/lobes-have-no-time-ratio", test_lobes_have_no_time_ratio);
  g_test_add_func("/report/straight-stretch", test_straight_stretch);
  g_test_add_func("/report/says-what-is-indeterminate", test_says_what_is_indeterminate);
  g_test_add_func("/report/force-at-a-toggle", test_force_at_a_toggle);
  return g_test_run();
}
