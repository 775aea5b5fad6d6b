/* Rates and forces, against closed forms and the principle of virtual work. */
#include "src/design/gauge.h"
#include "tests/support.h"

/* With every driver at its own speed. */
static double reading(const Rig *rig, const char *name, TrReadingType what)
{
  const TrCompiled *compiled = rig->assembly->compiled;
  const TrDriver *lead =
      compiled->drivers->len > 0 ? &g_array_index(compiled->drivers, TrDriver, 0) : NULL;
  g_autoptr(TrGauge) gauge =
      tr_gauge_new(rig->assembly, tr_document_find(rig->document, name), what, lead);
  g_assert_nonnull(gauge);
  g_autoptr(TrInstant) instant =
      tr_instant_new(&compiled->loading, rig->state, compiled->drivers, 1);
  tr_instant_take(instant, rig->state, gauge->depth);
  return tr_gauge_read(gauge, instant);
}

#define assert_reads(rig, name, what, want)                                                        \
  g_assert_cmpfloat_with_epsilon(reading(rig, name, TR_READING_##what), want,                      \
                                 1e-9 * (1 + fabs((double)(want))))
#define assert_open(rig, name, what) g_assert_true(isnan(reading(rig, name, TR_READING_##what)))

#define SLIDER_CRANK                                                                               \
  "O: point 0 0; A: point 150 0; S: point 750 0; R: point 900 0; fix O; fix R; crank: bar O A; "   \
  "rod: bar A S; rail: slider S O R;"

static void test_slider_crank(void)
{
  g_autoptr(Rig) rig =
      rig_new(SLIDER_CRANK "drive: motor O A speed=1800; load S fx=-1000; mass S kg=3");
  const double omega = 10 * G_PI;
  for (int degrees = 0; degrees < 360; degrees += 15) {
    rig_set(rig, "drive", degrees);
    const double s = sin(degrees * TR_DEGREE);
    const double c = cos(degrees * TR_DEGREE);
    const double root = sqrt(16 - s * s);
    const double slope = -150 * s * (1 + c / root);
    const double bend = -150 * (c + (c * c - s * s) / root + s * s * c * c / pow(root, 3));
    const double push = 1000 + 3e-3 * bend * omega * omega;
    assert_reads(rig, "S", VX, slope * omega);
    assert_reads(rig, "S", AX, bend * omega * omega);
    assert_reads(rig, "rod", OMEGA, -1800 * c / root);
    g_assert_cmpfloat_with_epsilon(reading(rig, "rod", TR_READING_ALPHA),
                                   1800 * omega * 15 * s / pow(root, 3), 1e-6);
    assert_reads(rig, "drive", EFFORT, push * slope * 1e-3);
    assert_reads(rig, "rod", TENSION, -push * 4 / root);
    assert_reads(rig, "rail", REACTION, push * s / root);
    assert_reads(rig, "A", FORCE, fabs(push) * 4 / root);
    assert_reads(rig, "O", RX, push);
    assert_reads(rig, "O", RY, -push * s / root);
    assert_reads(rig, "S", TRANSMISSION, acos(s / 4) / TR_DEGREE);
    if (degrees % 180 == 0)
      assert_open(rig, "S", ADVANTAGE);
    else
      assert_reads(rig, "S", ADVANTAGE, 1000 / fabs(slope));
  }
}

/* A ram that swings as it extends has Coriolis's term in its angular acceleration. */
static void test_stretching_link(void)
{
  g_autoptr(Rig) rig = rig_new("G: point 0 -3; O: point 0 0; R: point 9 0; P: point 4 0; fix G; "
                               "fix O; fix R; slider P O R; ram: actuator G P speed=2");
  assert_reads(rig, "P", VX, 2.5);
  assert_reads(rig, "P", AX, (4 - 2.5 * 2.5) / 4);
  assert_reads(rig, "ram", OMEGA, -0.3 / TR_DEGREE);
  assert_reads(rig, "ram", ALPHA, (3 * 0.5625 / 25 + 0.3 * 2 * 2 / 5) / TR_DEGREE);
}

static void test_flat_parallelogram(void)
{
  g_autoptr(Rig) rig =
      rig_new("O: point 0 0; G: point 100 0; A: point 0 40; B: point 100 40; fix O; fix G; bar O "
              "A; bar A B; rocker: bar G B; drive: motor O A speed=90; load B fy=-10");
  const double angles[] = {179.99, 180, 180.0001, 200, 360};
  for (guint i = 0; i < G_N_ELEMENTS(angles); i++) {
    rig_set(rig, "drive", angles[i]);
    g_assert_cmpfloat_with_epsilon(reading(rig, "rocker", TR_READING_OMEGA), 90, 1e-6);
    g_assert_cmpfloat_with_epsilon(reading(rig, "rocker", TR_READING_ALPHA), 0, 1e-5);
    g_assert_cmpfloat_with_epsilon(reading(rig, "drive", TR_READING_EFFORT),
                                   0.4 * cos(angles[i] * TR_DEGREE), 1e-7);
  }
}

#define TRIANGLE                                                                                   \
  "scene units=m; A: point 0 0; B: point 8 0; C: point 4 3; R: point 9 0; fix A; fix R; left: "    \
  "bar A C; right: bar B C; tie: bar A B; load C fy=-600;"

static void test_truss(void)
{
  g_autoptr(Rig) rig = rig_new(TRIANGLE "roller: slider B A R");
  assert_reads(rig, "left", TENSION, -500);
  assert_reads(rig, "tie", TENSION, 400);
  assert_reads(rig, "A", RY, 300);
  assert_reads(rig, "A", RX, 0);
  assert_reads(rig, "roller", REACTION, 300);
}

static void test_indeterminate(void)
{
  g_autoptr(Rig) rig = rig_new(TRIANGLE "slider B A R; stay: bar B R");
  assert_reads(rig, "left", TENSION, -500);
  assert_reads(rig, "A", RY, 300);
  assert_open(rig, "tie", TENSION);
  assert_open(rig, "stay", TENSION);
  assert_open(rig, "A", RX);
}

static void test_unheld(void)
{
  g_autoptr(Rig) rig = rig_new(TRIANGLE);
  assert_open(rig, "left", TENSION);
}

static void test_loose_part(void)
{
  g_autoptr(Rig) rig = rig_new("O: point 0 0; A: point 10 0; B: point 10 -10; fix O; bar O A; "
                               "tail: bar A B; drive: motor O A speed=180; load B fy=-7");
  assert_reads(rig, "A", VY, 10 * G_PI);
  assert_open(rig, "B", VX);
  assert_reads(rig, "tail", TENSION, 7);
  assert_reads(rig, "drive", EFFORT, 0.07);
}

static void test_cable_only_pulls(void)
{
  const char *const scene = "O: point 0 0; G: point 0 3; P: point 4 0; fix O; fix G; bar O P; "
                            "cable: bar G P max=5; load P fy=%d";
  g_autoptr(Rig) taut = rig_new(scene, -30);
  assert_reads(taut, "cable", TENSION, 50);
  g_autoptr(Rig) slack = rig_new(scene, 30);
  assert_reads(slack, "cable", TENSION, 0);
  assert_open(slack, "O", RX);
}

static void test_spring_weight_and_torque(void)
{
  g_autoptr(Rig) rig = rig_new("scene units=cm; O: point 0 0; G: point 40 30; A: point 40 0; fix "
                               "O; fix G; arm: bar O A; drive: motor O A speed=180;"
                               "coil: spring G A stiffness=200 rest=20 damping=5; mass A kg=2; "
                               "gravity g=10; torque O A value=3");
  const double pull = 20 - 5 * 0.4 * G_PI;
  assert_reads(rig, "coil", TENSION, pull);
  assert_reads(rig, "drive", EFFORT, 0.4 * (20 - pull) - 3);
  assert_reads(rig, "arm", TENSION, 2 * 0.4 * G_PI * G_PI);
  assert_reads(rig, "O", RY, 20 - pull);
}

static void test_bones(void)
{
  g_autoptr(Rig) rig =
      rig_new("scene units=m; O: point 0 0; A: point 2 0; B: point 2 1; fix O; bone O A; bone A B "
              "joint=rigid; drive: motor O A speed=180; load B fx=5");
  assert_reads(rig, "B", VX, -G_PI);
  assert_reads(rig, "B", AX, -2 * G_PI * G_PI);
  assert_reads(rig, "drive", EFFORT, 5);
}

static void test_in_space(void)
{
  g_autoptr(Rig) rig =
      rig_new("scene units=m; A: point 3 0 0; B: point -3 0 0; C: point 0 0 3; T: point 0 4 0; fix "
              "A; fix B; fix C; leg: bar A T; bar B T; back: bar C T; load T fy=-80 fz=6");
  assert_reads(rig, "back", TENSION, -10);
  assert_reads(rig, "leg", TENSION, -45);
  assert_reads(rig, "C", RZ, -6);
}

enum { N_MOVING = 4 };

/* A crank and then dyads, each hung from the point before and from an earlier point or the ground.
 */
static Rig *random_linkage(GRand *random, TrVec3 *loads, double *masses)
{
  g_autoptr(GString) scene =
      g_string_new("scene units=m; gravity g=9.81; O: point 0 0; fix O; G: point 5 0; fix G; bar O "
                   "p0; drive: motor O p0 speed=120;");
  for (guint i = 0; i < N_MOVING; i++) {
    g_autofree char *name = g_strdup_printf("p%u", i);
    add_point(scene, name,
              polar(xy(2.0 * i, i % 2 ? 4 : -1.0 * i), 1, g_rand_double_range(random, 0, 360)));
    loads[i] = xy(g_rand_int_range(random, -50, 50), g_rand_int_range(random, -50, 50));
    masses[i] = g_rand_int_range(random, 0, 4);
    g_string_append_printf(scene, "load %s fx=%d fy=%d; mass %s kg=%d;", name, (int)loads[i].x,
                           (int)loads[i].y, name, (int)masses[i]);
    if (i > 0)
      g_string_append_printf(
          scene, "bar p%u p%u; bar p%u %s;", i, i - 1, i,
          (const char *[]){"G", "O", "p0"}[g_rand_int_range(random, 0, i > 1 ? 3 : 1)]);
  }
  return rig_new("%s", scene->str);
}

/* Kinetic and potential, less the work that the loads have done. */
static double energy(Rig *rig, double degrees, const TrVec3 *loads, const double *masses)
{
  g_assert_true(rig_set(rig, "drive", degrees));
  double sum = 0;
  for (guint i = 0; i < N_MOVING; i++) {
    g_autofree char *name = g_strdup_printf("p%u", i);
    const TrVec3 at = rig_at(rig, name);
    sum += masses[i] * (pow(reading(rig, name, TR_READING_SPEED), 2) / 2 + 9.81 * at.y) -
           tr_dot(loads[i], at);
  }
  return sum;
}

static void test_virtual_work(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(8);
  const double step = 1e-3;
  guint n_tried = 0;
  for (guint trial = 0; trial < 200; trial++) {
    TrVec3 loads[N_MOVING];
    double masses[N_MOVING];
    g_autoptr(Rig) rig = random_linkage(random, loads, masses);
    const double start = rig_number(rig, "drive");
    const double effort = reading(rig, "drive", TR_READING_EFFORT);
    if (!rig_set(rig, "drive", start + 2) || !rig_set(rig, "drive", start - 2))
      continue;
    const double work =
        energy(rig, start + step, loads, masses) - energy(rig, start - step, loads, masses);
    g_assert_cmpfloat_with_epsilon(effort, work / (2 * step * TR_DEGREE),
                                   1e-6 * (10 + fabs(effort)));
    n_tried++;
  }
  g_assert_cmpuint(n_tried, >, 150);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/readings/slider-crank", test_slider_crank);
  g_test_add_func("/readings/stretching-link", test_stretching_link);
  g_test_add_func("/readings/flat-parallelogram", test_flat_parallelogram);
  g_test_add_func("/readings/truss", test_truss);
  g_test_add_func("/readings/indeterminate", test_indeterminate);
  g_test_add_func("/readings/unheld", test_unheld);
  g_test_add_func("/readings/loose-part", test_loose_part);
  g_test_add_func("/readings/cable-only-pulls", test_cable_only_pulls);
  g_test_add_func("/readings/spring-weight-and-torque", test_spring_weight_and_torque);
  g_test_add_func("/readings/bones", test_bones);
  g_test_add_func("/readings/in-space", test_in_space);
  g_test_add_func("/readings/virtual-work", test_virtual_work);
  return g_test_run();
}
