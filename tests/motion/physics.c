/* Motion by force, against closed forms. */
#include "solvers/posing.h"
#include "solvers/residual.h"
#include "src/motion/player.h"
#include "tests/support.h"

#include <gsl/gsl_sf_ellint.h>
#include <string.h>

#define G 9.81
#define FPS 60
#define WORLD "scene units=m fps=60; gravity;"

typedef struct {
  Rig *rig;
  TrPlayer *player;
  const TrState *state;
  const char *trouble;
} Run;

static void run_clear(Run *run)
{
  tr_player_free(run->player);
  rig_free(run->rig);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static Run run_of(Rig *rig)
{
  return (Run){.rig = rig, .player = tr_player_new(rig->assembly)};
}

#define RUN(...) run_of(rig_new(__VA_ARGS__))

static TrVec3 at(Run *run, const char *name, double frame)
{
  run->state = tr_player_state(run->player, (guint)frame, &run->trouble);
  return run->state->at[rig_anchor(run->rig, name)];
}

/* Also asserts that every constraint holds. */
static TrVec3 sound_at(Run *run, const char *name, double frame)
{
  const TrVec3 place = at(run, name, frame);
  g_assert_cmpstr(run->trouble, ==, NULL);
  for (guint c = 0; c < run->state->system->n_constraints; c++)
    g_assert_cmpfloat(tr_constraint_error(run->state, c), <, 1e-8);
  return place;
}

/* Of x about a middle, from its falls through that. */
static double period_of(Run *run, const char *name, double middle, guint n_frames)
{
  double first = 0;
  double last = 0;
  guint n = 0;
  double before = sound_at(run, name, 0).x - middle;
  for (guint frame = 1; frame <= n_frames; frame++) {
    const double now = sound_at(run, name, frame).x - middle;
    if (before > 0 && now <= 0) {
      last = frame - 1 + before / (before - now);
      first = n++ == 0 ? last : first;
    }
    before = now;
  }
  return (last - first) / (n - 1) / FPS;
}

static double swing_period(double length)
{
  return 4 * gsl_sf_ellint_Kcomp(M_SQRT1_2, GSL_PREC_DOUBLE) * sqrt(length / G);
}

static void test_bodies_swing_as_their_inertia_says(void)
{
  static const struct {
    const char *records;
    double length; /* of the simple pendulum that keeps time with it */
  } bodies[] = {
      {"O: point 0 0; P: point 1 0; bar O P; mass P", 1},
      {"O: point 0 0; P: point 1 0; bar O P kg=3", 2.0 / 3},
      {"O: point 0 0; P: point 1 0; bone O P kg=3", 2.0 / 3},
      /* In space it has a girth of a tenth. */
      {"O: point 0 0 0; P: point 1 0 0; bone O P kg=3", 2 * (1.0 / 3 + 0.01)},
      {"O: point 0 0; A: point 0.5 0; P: point 1 0; bone O A; bone A P joint=rigid; mass P", 1},
      /* A square of diagonal 1 on a corner: I = 1/12 + 1/4, with its centre at 1/2. */
      {"O: point 0 0; A: point 0.5 0.5; P: point 1 0; B: point 0.5 -0.5; C: point 0.4 0.1; plate O "
       "A C B P kg=2",
       2.0 / 3},
      {"O: point 0 0; P: point 1 0; equation \"P.x^2 + P.y^2 = 1\"; mass P", 1},
  };
  for (guint i = 0; i < G_N_ELEMENTS(bodies); i++) {
    g_auto(Run) run = RUN(WORLD "%s; fix O", bodies[i].records);
    g_assert_cmpfloat_with_epsilon(period_of(&run, "P", 0, 330), swing_period(bodies[i].length),
                                   2e-4);
  }
}

/* The velocities come from frames a microsecond apart. */
static double energy_at(Run *run, double frame)
{
  double energy = 0;
  for (const char *const *name = (const char *const[]){"A", "B", NULL}; *name; name++) {
    const TrVec3 place = tr_player_point(run->player, frame, rig_id(run->rig, *name));
    const TrVec3 later = tr_player_point(run->player, frame + 1e-6 * FPS, rig_id(run->rig, *name));
    energy += pow(tr_distance(place, later) / 1e-6, 2) / 2 + G * place.y;
  }
  return energy + 3 * G;
}

static void test_double_pendulum_keeps_its_energy(void)
{
  g_auto(Run) run = RUN(
      WORLD "O: point 0 0; A: point 1 0; B: point 1 1; fix O; bar O A; bar A B; mass A; mass B");
  double worst = 0;
  for (guint frame = 0; frame <= 60 * FPS; frame += 10)
    worst = fmax(worst, fabs(energy_at(&run, frame) / (4 * G) - 1));
  g_test_message("the energy strays by %.2g", worst);
  g_assert_cmpfloat(worst, <, 1e-3);
  sound_at(&run, "B", 60 * FPS);
}

static void test_springs_and_dampers(void)
{
  g_auto(Run) lone = RUN("scene units=mm fps=60; O: point 0 0; P: point 1200 0; fix O; mass P "
                         "kg=2; spring O P stiffness=50 rest=1000; damper O P damping=4");
  const double turning = sqrt(25 - 1);
  g_assert_cmpfloat_with_epsilon(
      at(&lone, "P", 60).x, 1000 + 200 * exp(-1) * (cos(turning) + sin(turning) / turning), 0.05);
  /* Two in series, with nothing at their junction. */
  g_auto(Run) series =
      RUN("scene units=m fps=60; O: point 0 0; J: point 0.9 0; P: point 2.2 0; fix O; mass P kg=2; "
          "spring O J stiffness=100 rest=1; spring J P stiffness=100 rest=1");
  g_assert_cmpfloat_with_epsilon(period_of(&series, "P", 2, 300), 2 * G_PI / 5, 1e-3);
  g_assert_cmpfloat_with_epsilon(at(&series, "J", 200).x, at(&series, "P", 200).x / 2, 1e-5);
  g_auto(Run) cord = RUN(WORLD "O: point 0 0; P: point 0 -0.1; fix O; mass P; spring O P "
                               "stiffness=100 rest=2 damping=20 type=cord");
  assert_near(at(&cord, "P", 30), xy(0, -0.1 - G / 8), 1e-9);
  assert_near(at(&cord, "P", 300), xy(0, -2 - G / 100), 1e-9);
}

static void test_air_and_attractors(void)
{
  g_auto(Run) leaf = RUN(WORLD "P: point 0 0; mass P; air drag=2 vx=3");
  const double fading = (1 - exp(-2 * 2)) / 2;
  assert_near(at(&leaf, "P", 120), xy(3 * (2 - fading), -G / 2 * (2 - fading)), 1e-5);
  /* At two radii the pull is a quarter, so a speed of 2 keeps it on its circle. */
  g_auto(Run) moon = RUN("scene units=m fps=60; S: point 0 0; P: point 2 0; attractor S strength=8 "
                         "radius=1; mass P velocity=(0, 2, 0)");
  assert_near(at(&moon, "P", 600), polar(xy(0, 0), 2, 10 / TR_DEGREE), 1e-5);
}

/* Its far end is a block's length further down the slope. */
static double slide(const char *body, double degrees, double friction)
{
  const TrVec3 down = tr_polar(1, -degrees * TR_DEGREE);
  const TrVec3 up = tr_left(down);
  g_autoptr(GString) records = g_string_new(WORLD);
  add_point(records, "W", tr_add_scaled(tr_scale(down, -1), up, -0.05));
  add_point(records, "X", tr_add_scaled(tr_scale(down, 20), up, -0.05));
  add_point(records, "P", xy(0, 0));
  add_point(records, "Q", tr_scale(down, 0.4));
  add_point(records, "R", tr_add_scaled(tr_scale(down, 0.4), up, 0.1));
  add_point(records, "S", tr_scale(up, 0.1));
  g_auto(Run) run = RUN("%s wall W X thickness=0.1 friction=%u/100; %s", records->str,
                        (guint)round(100 * friction), body);
  const TrVec3 end = sound_at(&run, "P", 60);
  g_assert_cmpfloat_with_epsilon(tr_dot(end, up), 0, 1e-8);
  return tr_dot(end, down);
}

static void test_block_slides_past_its_angle_of_friction(void)
{
  static const char *const bodies[] = {"plate P Q R S kg=2", "mass P",
                                       "plate P Q R S; mass R; mass S"};
  for (guint i = 0; i < G_N_ELEMENTS(bodies); i++)
    for (guint percent = 20; percent < 100; percent += 30) {
      const double friction = percent / 100.0;
      const double limit = atan(friction) / TR_DEGREE;
      const double steep = (limit + 0.5) * TR_DEGREE;
      g_assert_cmpfloat_with_epsilon(slide(bodies[i], limit - 0.5, friction), 0, 1e-7);
      g_assert_cmpfloat_with_epsilon(slide(bodies[i], limit + 0.5, friction),
                                     G / 2 * (sin(steep) - friction * cos(steep)), 2e-4);
    }
}

/* Friction is the same in every direction: it stops after v² / 2 μ g. */
static void test_slides_to_rest_in_space(void)
{
  g_auto(Run) run =
      RUN(WORLD "floor friction=0.5; A: point 0 0 0; B: point 1 0 0; C: point 0 0 1; plate A B C;"
                "mass A velocity=(3, 0, 4); mass B velocity=(3, 0, 4); mass C velocity=(3, 0, 4)");
  assert_near(sound_at(&run, "A", 90), tr_scale(tr_vec(3, 0, 4), 5 / G), 2e-3);
}

static void test_bounces_and_rests(void)
{
  static const char *const bodies[] = {"mass P", "Q: point 1 2; bar P Q kg=1"};
  for (guint i = 0; i < G_N_ELEMENTS(bodies); i++) {
    g_auto(Run) run = RUN(WORLD "P: point 0 2; floor bounce=0.5; %s", bodies[i]);
    double highest = 0;
    for (guint frame = 45; frame < 300; frame++) {
      highest = fmax(highest, sound_at(&run, "P", frame).y);
      g_assert_cmpfloat(at(&run, "P", frame).y, >, -1e-9);
    }
    g_assert_cmpfloat_with_epsilon(highest, 0.5, 1e-3);
    assert_near(at(&run, "P", 300), at(&run, "P", 240), 1e-9);
  }
}

/* It falls for just a second, so it lands as a step ends. */
static void test_bounces_between_steps(void)
{
  static const char *const heights[] = {"4.905", "4.90500001", "4.9050001"};
  for (guint i = 0; i < G_N_ELEMENTS(heights); i++) {
    g_auto(Run) run = RUN(WORLD "floor bounce=0.8; P: point 0 %s; mass P", heights[i]);
    g_assert_cmpfloat_with_epsilon(sound_at(&run, "P", 108).y, 0.64 * G / 2, 1e-3);
    g_auto(Run) rod = RUN(WORLD "floor bounce=0.8; P: point 0 %s; Q: point 1 %s; bar P Q kg=1",
                          heights[i], heights[i]);
    g_assert_cmpfloat_with_epsilon(sound_at(&rod, "P", 108).y, 0.64 * G / 2, 5e-3);
  }
}

static void test_changing_forces_are_on_time(void)
{
  g_auto(Run) ramp = RUN("scene units=m fps=60; P: point 0 0; mass P; load P fx=6*t");
  assert_near(sound_at(&ramp, "P", 60), xy(1, 0), 1e-3);
  g_auto(Run) step = RUN("scene units=m fps=60; P: point 0 0; mass P; g: gravity;"
                         "key g frame=0 g=0 curve=step; key g frame=30 g=8");
  assert_near(sound_at(&step, "P", 60), xy(0, -1), 1e-9);
}

static void test_nothing_tunnels(void)
{
  static const char *const bodies[] = {"",
                                       "Q: point 0.3 0.1; bar P Q; mass Q velocity=(900, 400, 0)"};
  for (guint i = 0; i < G_N_ELEMENTS(bodies); i++) {
    g_auto(Run) run = RUN(WORLD "A: point -1 -1; B: point 1 -1; C: point 0 2; obstacle A B C "
                                "bounce=0.9; P: point 0 0; mass P velocity=(900, 400, 0); %s",
                          bodies[i]);
    for (guint frame = 0; frame < 60; frame++) {
      const TrVec3 place = at(&run, "P", frame);
      g_assert_true(place.y > -1 && 3 * fabs(place.x) < 2 - place.y);
    }
  }
}

static void test_bumper_and_moving_wall(void)
{
  /* It leaves a smooth ball at two thirds of the height. */
  g_auto(Run) ball = RUN(WORLD "O: point 0 0; R: point 1 0; dome: circle O R; bumper dome "
                               "friction=0; P: point 0.001 1; mass P");
  guint frame = 1;
  while (at(&ball, "P", frame).y > 0.7)
    g_assert_cmpfloat(tr_length(at(&ball, "P", frame++)), <, 1 + 1e-4);
  g_assert_cmpfloat(tr_length(at(&ball, "P", frame + 8)), >, 1.001);
  g_auto(Run) bat =
      RUN("scene units=m fps=60; A: point 0 -1; B: point 0 1; wall A B bounce=1; P: point 1.01 0; "
          "mass P;"
          "key A frame=0 x=0; key A frame=60 x=2; key B frame=0 x=0; key B frame=60 x=2");
  g_assert_cmpfloat_with_epsilon(at(&bat, "P", 60).x - at(&bat, "P", 45).x, 1, 1e-6);
}

static void test_weak_motor(void)
{
  g_auto(Run) spinning = RUN("scene units=mm fps=60; O: point 0 0; P: point 500 0; fix O; bar O P; "
                             "mass P kg=4; motor O P speed=180 torque=2");
  assert_near(sound_at(&spinning, "P", 60), polar(xy(0, 0), 500, 1 / TR_DEGREE), 0.01);
  const double caught_up = G_PI * 3 - G_PI * G_PI / 4;
  assert_near(sound_at(&spinning, "P", 180), polar(xy(0, 0), 500, caught_up / TR_DEGREE), 0.5);
  /* It stalls where the weight's moment is its torque. */
  g_auto(Run) lifting = RUN(WORLD "O: point 0 0; P: point 0 -1; fix O; bar O P; mass P; motor O P "
                                  "speed=20 torque=9.81/2; air drag=5");
  assert_near(sound_at(&lifting, "P", 600), polar(xy(0, 0), 1, -60), 1e-3);
}

static void test_pulls_in_on_time(void)
{
  g_auto(Run) run = RUN(WORLD "A: point 0 0; B: point 1 0; C: point 2 0; H: point -3 2; fix H; bar "
                              "A B kg=1; bar B C kg=1; join A H pull=2");
  assert_near(sound_at(&run, "A", 0), xy(0, 0), 0);
  assert_near(sound_at(&run, "A", 30), tr_scale(xy(-3, 2), tr_ease(0.25)), 1e-8);
  assert_near(sound_at(&run, "A", 120), xy(-3, 2), 1e-8);
  assert_near(sound_at(&run, "A", 200), xy(-3, 2), 1e-8);
}

static void test_pulls_round_what_bars_the_way(void)
{
  g_auto(Run) run =
      RUN(WORLD
          "O: point 0 0; P: point 1 0; H: point 0 1; fix O; fix H; bar O P kg=1; join P H pull=1");
  for (guint frame = 0; frame < 60; frame++)
    sound_at(&run, "P", frame);
  assert_near(sound_at(&run, "P", 70), xy(0, 1), 1e-8);
}

static void test_strandbeest_walks_its_stride(void)
{
  g_autofree char *path =
      g_test_build_filename(G_TEST_DIST, "..", "data", "examples", "walking-beest.trammel", NULL);
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  /* Held up in the air, its lowest foot goes back by the stride in a turn. */
  g_autoptr(Rig) held = rig_new("%s fix L; fix R", strstr(text, "scene units"));
  double stride = 0;
  for (guint degrees = 1; degrees <= 360; degrees++) {
    char lowest[] = "legs.0.back.F";
    for (char other[] = "legs.1.back.F"; other[5] < '3'; other[5]++)
      if (rig_at(held, other).y < rig_at(held, lowest).y)
        lowest[5] = other[5];
    const double before = rig_at(held, lowest).x;
    g_assert_true(rig_set(held, "drive", -(double)degrees));
    stride += before - rig_at(held, lowest).x;
  }
  g_auto(Run) run = RUN("%s", strstr(text, "scene units"));
  const double turn = 4 * 30;
  const double advance = sound_at(&run, "O", 1.5 * turn).x - sound_at(&run, "O", 0.5 * turn).x;
  g_test_message("it advances by %.1f, and its stride is %.1f", advance, stride);
  g_assert_cmpfloat_with_epsilon(advance / stride, 1, 0.05);
  g_assert_cmpfloat(stride, >, 100);
}

static void test_grab_throws(void)
{
  g_autoptr(GString) path = g_string_new("0, 0, 0");
  for (guint frame = 1; frame <= 30; frame++)
    g_string_append_printf(path, ", %u, %u, 0", frame, frame);
  g_auto(Run) run = RUN(
      "scene units=cm fps=60; gravity; P: point 0 0; mass P; grab P frame=0 path=(%s)", path->str);
  assert_near(at(&run, "P", 30), xy(30, 30), 1e-6);
  assert_near(at(&run, "P", 90), xy(90, 90 - 100 * G / 2), 0.3);
}

static void test_grab_pulls_toward_a_hand_out_of_reach(void)
{
  g_autoptr(GString) path = g_string_new("-90, 120, 0");
  for (guint frame = 1; frame <= 20; frame++)
    g_string_append(path, ", -90, 120, 0");
  g_auto(Run) run = RUN("gravity; O: point 0 0; P: point 50 0; fix O; bar O P; mass P;"
                        "grab P frame=0 path=(%s)",
                        path->str);
  assert_near(at(&run, "P", 20), xy(-30, 40), 4);
}

#define ARM                                                                                        \
  "S: point 0 2; E: point 1 2; W: point 2 2; upper: bone S E; lower: bone E W min=-40 max=40"

static void test_tail_follows_keys(void)
{
  g_auto(Run) run =
      RUN(WORLD ARM
          " kg=1; fix S; air drag=3; key upper frame=0 angle=0; key upper frame=60 angle=-70");
  assert_near(sound_at(&run, "E", 30), polar(xy(0, 2), 1, -35), 1e-9);
  g_assert_cmpfloat(tr_joint_pose(run.state, 1).amount, >=, -40 * TR_DEGREE - 1e-8);
  assert_near(sound_at(&run, "W", 600), polar(polar(xy(0, 2), 1, -70), 1, -90), 1e-4);
}

static void test_keyed_joint_rides_a_swinging_one(void)
{
  g_auto(Run) run =
      RUN(WORLD "S: point 0 2; E: point 1 2; W: point 2 2; bone S E kg=1; lower: bone E W kg=1; "
                "fix S; key lower frame=0 angle=0; key lower frame=60 angle=60");
  g_assert_cmpfloat(sound_at(&run, "E", 30).y, <, 1.5);
  g_assert_cmpfloat_with_epsilon(tr_joint_pose(run.state, 1).amount, 30 * TR_DEGREE, 1e-8);
}

static void test_goes_limp_in_its_stride(void)
{
  g_auto(Run) run =
      RUN(WORLD ARM
          "; floor y=-1; key S frame=0 x=0; key S frame=300 x=15; key upper frame=0 angle=0; key "
          "lower frame=0 angle=30;"
          "faint: limp upper mode=off; key faint frame=0 mode=off; key faint frame=60 mode=on");
  assert_near(sound_at(&run, "S", 60), xy(3, 2), 1e-9);
  assert_near(sound_at(&run, "S", 90), xy(4.5, 2 - G / 8), 1e-6);
  for (guint frame = 90; frame < 300; frame++)
    g_assert_cmpfloat(sound_at(&run, "W", frame).y, >, -1 - 1e-8);
  assert_near(at(&run, "W", 300), at(&run, "W", 280), 1e-7);
}

static void test_frame_is_the_same_however_reached(void)
{
  static const char records[] =
      WORLD ARM " kg=1; floor bounce=0.3; mass E; B: point 3 1; spring W B; mass B";
  g_auto(Run) played = RUN(records);
  g_auto(Run) scrubbed = RUN(records);
  for (guint frame = 0; frame <= 101; frame++)
    at(&played, "W", frame);
  at(&scrubbed, "W", 130);
  tr_player_point(scrubbed.player, 99.5, rig_id(scrubbed.rig, "W"));
  at(&scrubbed, "W", 101);
  g_assert_cmpmem(played.state->at, 4 * sizeof(TrVec3), scrubbed.state->at, 4 * sizeof(TrVec3));
}

static void test_absurd_values(void)
{
  static const struct {
    const char *records;
    gboolean is_stopped;
  } scenes[] = {
      {"mass P kg=0; bar O P", FALSE},
      {"mass P kg=1e-12; spring O P stiffness=1e12", FALSE},
      {"mass P; spring O P stiffness=1e12 rest=0.5", FALSE},
      {"mass P; damper O P damping=1e12", FALSE},
      {"mass P kg=1e12; bar O Q kg=1e-9; bar Q P", FALSE},
      {"mass P; bar O Q; bar Q P", FALSE},
      {"mass P; air drag=1e12 vx=0.1 gust=0.1 size=1e-9", FALSE},
      {"mass P; bar O P; floor y=0.5 bounce=1e6 friction=1e12", FALSE},
      {"mass P; bar O P; floor y=5", TRUE},
      {"mass P kg=1e-12; load P fx=1e12", TRUE},
      {"mass P; bar O P; F: point 9 9; fix F; join P F pull=0.5", TRUE},
  };
  for (guint i = 0; i < G_N_ELEMENTS(scenes); i++) {
    g_auto(Run) run =
        RUN(WORLD "O: point 0 0; Q: point 0.5 0.3; P: point 1 0; fix O; %s", scenes[i].records);
    gboolean is_stopped = FALSE;
    g_test_message("%s", scenes[i].records);
    for (guint frame = 0; frame < 60; frame++) {
      g_assert_cmpfloat(tr_length(at(&run, "P", frame)), <, 1.2);
      is_stopped |= run.trouble != NULL;
    }
    g_assert_cmpint(is_stopped, ==, scenes[i].is_stopped);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/physics/bodies-swing-as-their-inertia-says",
                  test_bodies_swing_as_their_inertia_says);
  g_test_add_func("/physics/double-pendulum-keeps-its-energy",
                  test_double_pendulum_keeps_its_energy);
  g_test_add_func("/physics/springs-and-dampers", test_springs_and_dampers);
  g_test_add_func("/physics/air-and-attractors", test_air_and_attractors);
  g_test_add_func("/physics/block-slides-past-its-angle-of-friction",
                  test_block_slides_past_its_angle_of_friction);
  g_test_add_func("/physics/slides-to-rest-in-space", test_slides_to_rest_in_space);
  g_test_add_func("/physics/bounces-and-rests", test_bounces_and_rests);
  g_test_add_func("/physics/bounces-between-steps", test_bounces_between_steps);
  g_test_add_func("/physics/changing-forces-are-on-time", test_changing_forces_are_on_time);
  g_test_add_func("/physics/nothing-tunnels", test_nothing_tunnels);
  g_test_add_func("/physics/bumper-and-moving-wall", test_bumper_and_moving_wall);
  g_test_add_func("/physics/weak-motor", test_weak_motor);
  g_test_add_func("/physics/pulls-in-on-time", test_pulls_in_on_time);
  g_test_add_func("/physics/grab-throws", test_grab_throws);
  g_test_add_func("/physics/grab-pulls-toward-a-hand-out-of-reach",
                  test_grab_pulls_toward_a_hand_out_of_reach);
  g_test_add_func("/physics/tail-follows-keys", test_tail_follows_keys);
  g_test_add_func("/physics/keyed-joint-rides-a-swinging-one",
                  test_keyed_joint_rides_a_swinging_one);
  g_test_add_func("/physics/goes-limp-in-its-stride", test_goes_limp_in_its_stride);
  g_test_add_func("/physics/frame-is-the-same-however-reached",
                  test_frame_is_the_same_however_reached);
  g_test_add_func("/physics/absurd-values", test_absurd_values);
  g_test_add_func("/physics/pulls-round-what-bars-the-way", test_pulls_round_what_bars_the_way);
  g_test_add_func("/physics/strandbeest-walks-its-stride", test_strandbeest_walks_its_stride);
  return g_test_run();
}
