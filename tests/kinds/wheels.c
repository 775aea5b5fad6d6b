/* Gears, belts, racks and rolling wheels against their closed forms, over many turns. */
#include "solvers/freedom.h"
#include "src/motion/travel.h"
#include "tests/support.h"

#define SHAFTS                                                                                     \
  "O: point 0 0; A: point 20 0; G: point 60 0; B: point 100 0; fix O; fix G; bar O A; bar G B;"
#define DRIVE "drive: motor O A;"

/* A sun of 24 teeth, planets of 18 and a ring of 60. The ring's arm is O R. */
#define PLANETARY                                                                                  \
  "O: point 0 0; A: point 20 0; R: point 75 0; P: point 52.5 0; Q: point 62.5 0; fix O;"           \
  "bar O A; bar O P; bar P Q; gear O A P Q ratio=-24/18 carrier=moving;"                           \
  "gear P Q O R ratio=18/60 carrier=moving;" DRIVE

#define RACK                                                                                       \
  "O: point 0 0; A: point 10 0; C: point 0 -10; D: point 3 -10; P: point 0 -10; fix O; fix C;"     \
  "fix D; bar O A; rack O A P C D radius=10;"

static void reopen(Rig **rig)
{
  Rig *again = rig_reopen(*rig);
  rig_free(*rig);
  *rig = again;
}

static void test_whole_turns(void)
{
  const double ratios[] = {-0.5, -G_SQRT2, 1 / G_PI, 3, -50, -0.01, 1};
  const double angles[] = {180, 450, -1234.5, 7200, 7201, -180, 0};
  for (guint i = 0; i < G_N_ELEMENTS(ratios); i++) {
    g_autoptr(Rig) rig = rig_new(SHAFTS DRIVE "gear O A G B ratio=%.17g", ratios[i]);
    for (guint k = 0; k < G_N_ELEMENTS(angles); k++) {
      g_assert_true(rig_set(rig, "drive", angles[k]));
      reopen(&rig);
      assert_near(rig_at(rig, "B"), polar(xy(60, 0), 40, ratios[i] * angles[k]), 1e-6);
    }
  }
}

static void test_any_scale(void)
{
  for (int power = -6; power <= 6; power += 6) {
    const double k = pow(10, power);
    g_autoptr(Rig) rig = rig_new("O: point 0 0; A: point %g 0; G: point %g 0; B: point %g 0; fix O;"
                                 "fix G; bar O A; bar G B; gear O A G B ratio=-0.3;" DRIVE,
                                 k, 3 * k, 5 * k);
    g_assert_true(rig_set(rig, "drive", 1000));
    assert_near(rig_at(rig, "B"), polar(xy(3 * k, 0), 2 * k, -300), 1e-8 * k);
  }
}

/* The slow wheel drives the fast one, through two stages. */
static void test_step_up(void)
{
  g_autoptr(Rig) rig = rig_new(SHAFTS "H: point 150 0; C: point 160 0; fix H; bar H C;" DRIVE
                                      "gear G B O A ratio=-1/30; gear G B H C ratio=-20.5");
  g_assert_true(rig_set(rig, "drive", 100));
  assert_near(rig_at(rig, "C"), polar(xy(150, 0), 10, 100 * 30 * 20.5), 1e-5);
}

static void test_drag(void)
{
  g_autoptr(Rig) rig = rig_new(SHAFTS DRIVE "gear O A G B ratio=-1/7");
  for (guint degrees = 120; degrees <= 840; degrees += 120)
    rig_drag(rig, "B", polar(xy(60, 0), 40, degrees));
  g_assert_cmpfloat_with_epsilon(rig_number(rig, "drive"), -7 * 840, 1e-4);
  reopen(&rig);
  g_assert_true(rig_set(rig, "drive", 0));
  assert_near(rig_at(rig, "B"), xy(100, 0), 1e-6);
}

static void test_edit(void)
{
  g_autoptr(Rig) rig =
      rig_new(SHAFTS DRIVE "lag: param 0; mesh: gear O A G B ratio=-0.5 phase=lag");
  g_assert_true(rig_set(rig, "drive", 7200 + 450));
  g_assert_true(rig_set(rig, "lag", 30));
  assert_near(rig_at(rig, "B"), polar(xy(60, 0), 40, 30 - 225), 1e-7);
  /* The ten whole cycles do not count. */
  g_assert_true(rig_set(rig, "mesh", -0.51));
  assert_near(rig_at(rig, "B"), polar(xy(60, 0), 40, 30 - 0.51 * 450), 1e-7);
}

/* Willis: (ring - carrier) / (sun - carrier) = -24 / 60. */
static void test_willis(void)
{
  g_autoptr(Rig) rig = rig_new(PLANETARY "bar O R; ring: motor O R");
  g_assert_true(rig_set(rig, "drive", 2000));
  reopen(&rig);
  g_assert_true(rig_set(rig, "ring", -1300));
  const double carrier = (24 * 2000 - 60 * 1300) / 84.0;
  const TrVec3 planet = polar(xy(0, 0), 52.5, carrier);
  assert_near(rig_at(rig, "P"), planet, 1e-7);
  assert_near(rig_at(rig, "Q"), polar(planet, 10, carrier - (2000 - carrier) * 24 / 18), 1e-7);
}

/* A pulley that is belted to a fixed one of its own size keeps its heading as it goes round. */
static void test_belt_on_an_arm(void)
{
  const double ratios[] = {1, 2.5, -1};
  for (guint i = 0; i < G_N_ELEMENTS(ratios); i++) {
    g_autoptr(Rig) rig = rig_new("O: point 0 0; F: point 10 0; A: point 50 0; B: point 60 0; fix O;"
                                 "fix F; bar O A; bar A B; belt O F A B ratio=%g;" DRIVE,
                                 ratios[i]);
    g_assert_true(rig_set(rig, "drive", 500));
    assert_near(rig_at(rig, "B"), polar(rig_at(rig, "A"), 10, 500 * (1 - ratios[i])), 1e-7);
  }
}

static void test_rack(void)
{
  g_autoptr(Rig) rig = rig_new(RACK DRIVE "slider P C D max=200");
  g_assert_true(rig_set(rig, "drive", -1000));
  reopen(&rig);
  assert_near(rig_at(rig, "P"), xy(-10000 * TR_DEGREE, -10), 1e-7);
  rig_drag(rig, "P", xy(150, 0));
  g_assert_cmpfloat_with_epsilon(rig_number(rig, "drive"), 15 / TR_DEGREE, 1e-5);
  g_assert_false(rig_set(rig, "drive", 2000));
  g_assert_cmpfloat_with_epsilon(rig_number(rig, "drive"), 20 / TR_DEGREE, 1e-5);
}

static void test_cycloid(void)
{
  for (int side = -1; side <= 1; side += 2) {
    g_autoptr(Rig) rig = rig_new("O: point 0 %d; A: point 0 0; C: point -5 0; D: point 40 0; fix C;"
                                 "fix D; bar O A; roll O A C D;" DRIVE,
                                 8 * side);
    const double angle = 1000 * TR_DEGREE;
    g_assert_true(rig_set(rig, "drive", -side * (90 + 1000)));
    reopen(&rig);
    assert_near(rig_at(rig, "A"), xy(8 * (angle - sin(angle)), side * 8 * (1 - cos(angle))), 1e-7);
  }
}

static void test_freedoms(void)
{
  const struct {
    const char *records;
    guint dof, redundant;
  } cases[] = {
      {SHAFTS "gear O A G B ratio=-100", 1, 0},
      {SHAFTS "gear O A G B ratio=-2; belt O A G B ratio=-2", 1, 1},
      {SHAFTS "gear O A G B ratio=-2; belt O A G B ratio=2", 0, 0},
      {PLANETARY "bar O R", 2, 0},
      {PLANETARY "fix R", 1, 0},
      {RACK "slider P C D", 1, 0},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Rig) rig = rig_new("%s", cases[i].records);
    g_autofree gboolean *mobile = g_new0(gboolean, rig->state->system->n_anchors);
    const TrFreedom freedom = tr_count_freedom(rig->state, mobile);
    g_assert_cmpuint(freedom.dof, ==, cases[i].dof);
    g_assert_cmpuint(freedom.redundant, ==, cases[i].redundant);
  }
}

static void test_cycles(void)
{
  const struct {
    const char *records;
    double least, greatest; /* turns */
    gboolean turns;
  } cases[] = {
      {SHAFTS DRIVE "gear O A G B ratio=-3", 0, 1, TRUE},
      {SHAFTS DRIVE "gear O A G B ratio=-17/60", 0, 60, TRUE},
      {SHAFTS DRIVE "gear O A G B ratio=-pi", 0, 12, TRUE},
      {PLANETARY "fix R", 0, 21, TRUE},
      {RACK DRIVE "slider P C D min=-100*pi max=300*pi", -5, 15, FALSE},
      {RACK DRIVE "slider P C D max=300*pi", -2, 15, FALSE},
      {RACK DRIVE "slider P C D", 0, 2, TRUE},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Rig) rig = rig_new("%s", cases[i].records);
    g_autoptr(GArray) gangs = tr_gangs_new(rig->assembly->compiled, rig->state);
    g_autoptr(TrTravel) travel = tr_survey(rig->state, gangs, (TrIndices){0});
    const TrSpan span = g_array_index(travel->spans, TrSpan, 0);
    g_assert_cmpint(span.turns, ==, cases[i].turns);
    g_assert_cmpfloat_with_epsilon(span.least / (2 * G_PI), cases[i].least, 1e-6);
    g_assert_cmpfloat_with_epsilon(span.greatest / (2 * G_PI), cases[i].greatest, 1e-6);
  }
}

static void test_with_bones(void)
{
  g_autoptr(Rig) rig = rig_new("O: point 0 0; A: point 20 0; G: point 60 0; B: point 100 0; fix O;"
                               "fix G; bone O A; bar G B; gear O A G B ratio=-0.3");
  for (guint degrees = 60; degrees <= 900; degrees += 60)
    rig_drag(rig, "A", polar(xy(0, 0), 20, degrees));
  reopen(&rig);
  assert_near(rig_at(rig, "B"), polar(xy(60, 0), 40, -270), 1e-4);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/gear/whole-turns", test_whole_turns);
  g_test_add_func("/gear/any-scale", test_any_scale);
  g_test_add_func("/gear/step-up", test_step_up);
  g_test_add_func("/gear/drag", test_drag);
  g_test_add_func("/gear/edit", test_edit);
  g_test_add_func("/gear/willis", test_willis);
  g_test_add_func("/gear/with-bones", test_with_bones);
  g_test_add_func("/belt/on-an-arm", test_belt_on_an_arm);
  g_test_add_func("/rack/travel", test_rack);
  g_test_add_func("/roll/cycloid", test_cycloid);
  g_test_add_func("/wheels/freedoms", test_freedoms);
  g_test_add_func("/wheels/cycles", test_cycles);
  return g_test_run();
}
