/* Particles against closed forms. Scenes are in metres, at 30 frames a second. */
#include "src/formats/scene.h"
#include "tests/motion/play.h"

#include <gsl/gsl_statistics_double.h>

#define METRES "scene units=m;"
/* One particle, born at time 0. */
#define LONE " rate=0.001 cone=0 life=1000 "
/* A hundred thousand, all born in the first frame. */
#define BURST " rate=3000000 pool=100000 "
#define G 9.81

static TrParticles *particles_at(const Play *play, double frame)
{
  g_autoptr(TrFrame) made = tr_player_frame(play->player, frame);
  g_assert_cmpstr(made->trouble, ==, NULL);
  return tr_particles_ref(made->particles);
}

static const TrParticle *first_of(const TrParticles *particles)
{
  return tr_particles_spray(particles, 0)->particles;
}

static const TrParticle *end_of(const TrParticles *particles)
{
  return first_of(particles) + tr_particles_spray(particles, 0)->n;
}

static guint count_at(const Play *play, double frame)
{
  g_autoptr(TrParticles) particles = particles_at(play, frame);
  return tr_particles_spray(particles, 0)->n;
}

static TrParticle oldest_at(const Play *play, double seconds)
{
  g_autoptr(TrParticles) particles = particles_at(play, 30 * seconds);
  g_assert_cmpuint(tr_particles_spray(particles, 0)->n, >, 0);
  return tr_particles_spray(particles, 0)->particles[0];
}

typedef struct {
  double mean, deviation, least, greatest;
} Statistics;

static Statistics statistics_of(const char *records, double (*measure)(const TrParticle *))
{
  g_autoptr(Play) play = play_new("%s", records);
  g_autoptr(TrParticles) particles = particles_at(play, 1);
  const TrSpray *spray = tr_particles_spray(particles, 0);
  g_assert_cmpuint(spray->n, ==, 100000);
  g_autofree double *values = g_new(double, spray->n);
  for (guint i = 0; i < spray->n; i++)
    values[i] = measure(&spray->particles[i]);
  return (Statistics){gsl_stats_mean(values, 1, spray->n), gsl_stats_sd(values, 1, spray->n),
                      gsl_stats_min(values, 1, spray->n), gsl_stats_max(values, 1, spray->n)};
}

static double speed_of(const TrParticle *particle)
{
  return tr_length(particle->velocity);
}

static double life_of(const TrParticle *particle)
{
  return particle->life;
}

static double degrees_from_up(const TrParticle *particle)
{
  return tr_angle_between(particle->velocity, tr_axis(1)) / TR_DEGREE;
}

static double upward(const TrParticle *particle)
{
  return tr_unit(particle->velocity).y;
}

static double x_of(const TrParticle *particle)
{
  return particle->at.x;
}

static double z_of(const TrParticle *particle)
{
  return particle->at.z;
}

static double distance_of(const TrParticle *particle)
{
  return tr_length(particle->at);
}

static void test_ballistic(void)
{
  g_autoptr(Play) play =
      play_new(METRES "gravity; P: point 0 0; emitter P" LONE "angle=60 speed=10");
  const double rising = 10 * sin(G_PI / 3) / G;
  const double range = 100 * sin(2 * G_PI / 3) / G;
  assert_near(oldest_at(play, rising).at, xy(range / 2, 75 / (2 * G)), 1e-9);
  assert_near(oldest_at(play, 2 * rising).at, xy(range, 0), 1e-9);
}

static void test_terminal_speed(void)
{
  g_autoptr(Play) play =
      play_new(METRES "gravity; air drag=2 vx=3 vz=5; P: point 0 0; emitter P" LONE "speed=0");
  const TrVec3 terminal = xy(3, -G / 2);
  const double share = -expm1(-2);
  assert_near(oldest_at(play, 1).velocity, tr_scale(terminal, share), 1e-9);
  assert_near(oldest_at(play, 1).at, tr_scale(terminal, 1 - share / 2), 2e-3);
  assert_near(oldest_at(play, 12).velocity, terminal, 1e-9);
}

static void test_bounce(void)
{
  g_autoptr(Play) play =
      play_new(METRES "gravity; floor y=1 bounce=0.6; P: point 0 3; emitter P" LONE "speed=0");
  const double falling = sqrt(2 * 2 / G);
  assert_near(oldest_at(play, 1.6 * falling).at, xy(0, 1 + 2 * 0.36), 1e-9);
  assert_near(oldest_at(play, 2.56 * falling).at, xy(0, 1 + 2 * 0.36 * 0.36), 1e-9);
  assert_near(oldest_at(play, 4).at, xy(0, 1), 0);
  assert_near(oldest_at(play, 4).velocity, xy(0, 0), 0);
}

static void test_sliding(void)
{
  g_autoptr(Play) play = play_new(METRES "gravity; floor friction=0.4; P: point 0 0; emitter P" LONE
                                         "angle=0 speed=3");
  assert_near(oldest_at(play, 2).at, xy(9 / (2 * 0.4 * G), 0), 1e-9);
}

static void test_wall_bounce(void)
{
  g_autoptr(Play) play =
      play_new(METRES "gravity; A: point -1 0; B: point 1 0; wall A B bounce=0.6; P: point 0 2; "
                      "emitter P" LONE "speed=0");
  double highest = 0;
  for (guint frame = 22; frame < 40; frame++)
    highest = fmax(highest, oldest_at(play, frame / 30.0).at.y);
  g_assert_cmpfloat_with_epsilon(highest, 2 * 0.36, 0.005);
  assert_near(oldest_at(play, 5).at, xy(0, 0), 1e-4);
}

/* They go several times the width of their cage in a step. */
static void test_no_tunnelling(void)
{
  g_autoptr(Play) play =
      play_new(METRES "gravity; A: point -2 -1; B: point 2 -1; C: point 0 1; P: point 0 0; "
                      "wall A B bounce=0.9; wall B C bounce=1; wall C A; "
                      "emitter P shape=point speed=900 speed_spread=900 rate=500 life=5");
  g_autoptr(TrParticles) particles = particles_at(play, 60);
  g_assert_cmpuint(tr_particles_spray(particles, 0)->n, ==, 1000);
  for (const TrParticle *each = first_of(particles); each < end_of(particles); each++)
    g_assert_true(each->at.y > -1 && each->at.y < 1 - fabs(each->at.x));
}

static void test_orbit(void)
{
  g_autoptr(Play) play = play_new(METRES "S: point 0 0; attractor S strength=16 radius=1; "
                                         "P: point 4 0; emitter P" LONE "speed=2");
  assert_near(oldest_at(play, 40).at, tr_polar(4, 20), 1e-3);
}

static void test_spreads(void)
{
#define VARIED "P: point 0 0; emitter P" BURST "speed=100 speed_spread=10 life=9 life_spread=1"
  const Statistics uniform = statistics_of(VARIED, speed_of);
  g_assert_cmpfloat_with_epsilon(uniform.mean, 100, 0.08);
  g_assert_cmpfloat_with_epsilon(uniform.deviation, 10 / sqrt(3), 0.04);
  g_assert_cmpfloat_with_epsilon(uniform.least, 90.005, 0.005);
  g_assert_cmpfloat_with_epsilon(uniform.greatest, 109.995, 0.005);
  const Statistics normal = statistics_of(VARIED " spreads=normal", speed_of);
  g_assert_cmpfloat_with_epsilon(normal.mean, 100, 0.13);
  g_assert_cmpfloat_with_epsilon(normal.deviation, 10, 0.1);
  g_assert_cmpfloat(normal.greatest, >, 135);
  const Statistics lives = statistics_of(VARIED " spreads=normal", life_of);
  g_assert_cmpfloat_with_epsilon(lives.mean, 9, 0.013);
  g_assert_cmpfloat_with_epsilon(lives.deviation, 1, 0.01);
  g_assert_cmpfloat(statistics_of(VARIED " seed=1", speed_of).mean, !=, uniform.mean);
}

static void test_cone(void)
{
#define FLAT_CONE "P: point 0 0; emitter P" BURST "cone=30"
#define ROUND_CONE "P: point 0 0 0; emitter P" BURST "cone=30"
  const Statistics flat = statistics_of(FLAT_CONE, degrees_from_up);
  g_assert_cmpfloat_with_epsilon(flat.greatest, 29.995, 0.005);
  g_assert_cmpfloat_with_epsilon(flat.mean, 15, 0.1);
  g_assert_cmpfloat(statistics_of(FLAT_CONE, z_of).deviation, ==, 0);
  g_assert_cmpfloat_with_epsilon(statistics_of(ROUND_CONE, degrees_from_up).greatest, 29.995,
                                 0.005);
  /* Evenly over a sphere is evenly along its axis. */
  g_assert_cmpfloat_with_epsilon(statistics_of(ROUND_CONE, upward).mean, (1 + cos(G_PI / 6)) / 2,
                                 5e-4);
  const Statistics sphere = statistics_of(ROUND_CONE " shape=point", upward);
  g_assert_cmpfloat_with_epsilon(sphere.mean, 0, 0.008);
  g_assert_cmpfloat_with_epsilon(sphere.deviation, 1 / sqrt(3), 0.004);
}

static void test_disc(void)
{
#define DISC "P: point 0 0 0; emitter P" BURST "shape=disc radius=6 speed=0"
  const Statistics radii = statistics_of(DISC, distance_of);
  g_assert_cmpfloat_with_epsilon(radii.greatest, 5.999, 0.001);
  g_assert_cmpfloat_with_epsilon(radii.mean, 4, 0.02);
  g_assert_cmpfloat_with_epsilon(statistics_of(DISC, x_of).deviation, 3, 0.02);
  g_assert_cmpfloat_with_epsilon(statistics_of(DISC, z_of).deviation, 3, 0.02);
  g_assert_cmpfloat(statistics_of(DISC " tilt=90", z_of).deviation, <, 1e-12);
}

static void test_rate_life_and_pool(void)
{
  g_autoptr(Play) roomy = play_new("P: point 0 0; emitter P rate=7 life=2.05");
  g_assert_cmpuint(count_at(roomy, 0), ==, 0);
  g_assert_cmpuint(count_at(roomy, 30), ==, 7);
  g_assert_cmpuint(count_at(roomy, 300), ==, 14);
  g_autoptr(Play) tight = play_new("P: point 0 0; emitter P rate=1000 life=0.5 pool=123");
  g_assert_cmpuint(count_at(tight, 4), ==, 123);
  for (guint frame = 5; frame < 90; frame++)
    g_assert_cmpuint(count_at(tight, frame), <=, 123);
  g_assert_cmpfloat(oldest_at(tight, 3).born, >, 2.5);
}

static void test_keys(void)
{
  g_autoptr(Play) play = play_new("P: point 0 0; jet: emitter P rate=60 life=9; key jet frame=0 "
                                  "mode=off; key jet frame=10 mode=on; key jet frame=20 mode=off");
  g_assert_cmpuint(count_at(play, 10), ==, 0);
  g_assert_cmpuint(count_at(play, 15), ==, 10);
  g_assert_cmpuint(count_at(play, 60), ==, 20);
  g_autoptr(Play) dropped =
      play_new(METRES "P: point 0 0; emitter P" LONE "speed=0; g: gravity; key g frame=0 g=0 "
                      "curve=step; key g frame=31 g=2");
  assert_near(oldest_at(dropped, 3).at, xy(0, -4), 1e-9);
}

static void test_riding(void)
{
  g_autoptr(Play) play = play_new("O: point 0 0; P: point 10 0; fix O; bar O P; motor O P "
                                  "speed=90; emitter P from=O cone=0 speed=5 inherit=0 rate=77");
  g_autoptr(TrParticles) particles = particles_at(play, 45);
  g_assert_cmpuint(tr_particles_spray(particles, 0)->n, ==, 116);
  for (const TrParticle *each = first_of(particles); each < end_of(particles); each++)
    assert_near(each->at, tr_polar(10 + 5 * (1.5 - each->born), each->born * G_PI / 2), 0.005);
  g_autoptr(Play) carried = play_new("P: point 0 0; key P frame=0 x=0; key P frame=30 x=8; "
                                     "emitter P" LONE "speed=3 inherit=0.5");
  assert_near(oldest_at(carried, 2).at, xy(8, 6), 1e-9);
}

static void test_aim_deleted(void)
{
  g_autoptr(Rig) rig = rig_new("O: point 0 0; P: point 1 0; emitter P from=O" LONE "speed=2");
  tr_document_begin(rig->document);
  tr_document_remove(rig->document, (TrIndices){(TrId[]){rig_id(rig, "O")}, 1});
  tr_document_commit(rig->document);
  tr_assembly_rebuild(rig->assembly);
  g_autoptr(Play) play = play_of(g_steal_pointer(&rig));
  assert_near(oldest_at(play, 1).at, xy(1, 2), 1e-9);
}

static void test_parts(void)
{
  g_autoptr(Play) play =
      play_new("tap: part; a: point 1 0 in=tap; emitter a" LONE "angle=30 speed=2 in=tap; "
               "one: instance part=tap angle=90; two: instance part=tap mirror=on");
  g_autoptr(TrParticles) particles = particles_at(play, 30);
  g_assert_cmpuint(particles->sprays->len, ==, 2);
  assert_near(tr_particles_spray(particles, 0)->particles->at, polar(xy(0, 1), 2, 120), 1e-9);
  assert_near(tr_particles_spray(particles, 1)->particles->at, polar(xy(-1, 0), 2, 150), 1e-9);
  g_assert_cmpuint(tr_particles_spray(particles, 0)->emitter.nozzle.seed, !=,
                   tr_particles_spray(particles, 1)->emitter.nozzle.seed);
}

/* 1 if all head the same way, and near 0 if they head every way. */
static double order_of(const char *point, const char *rules)
{
  g_autoptr(Play) play = play_new("P: point %s; emitter P shape=disc cone=180 radius=10 rate=6000 "
                                  "pool=200 life=99 speed=5 %s",
                                  point, rules);
  g_autoptr(TrParticles) particles = particles_at(play, 300);
  TrVec3 sum = {0};
  for (const TrParticle *each = first_of(particles); each < end_of(particles); each++) {
    sum = tr_add(sum, tr_unit(each->velocity));
    g_assert_cmpfloat_with_epsilon(speed_of(each), 5, 2.5);
  }
  return tr_length(sum) / 200;
}

static void test_flock_aligns(void)
{
  g_assert_cmpfloat(order_of("0 0", "sight=25 avoid=0 gather=0 align=0"), <, 0.2);
  g_assert_cmpfloat(order_of("0 0", "sight=25 avoid=0"), >, 0.95);
  g_assert_cmpfloat(order_of("0 0 0", "sight=25 avoid=0"), >, 0.95);
}

/* Of two that set out side by side, about 3 apart. */
static double gap_after(const char *rules, double frame)
{
  g_autoptr(Play) play =
      play_new("P: point 0 0; key P frame=0 x=0; key P frame=1 x=6; emitter P cone=0 rate=60 "
               "inherit=0 pool=2 life=99 speed=5 %s",
               rules);
  g_autoptr(TrParticles) particles = particles_at(play, frame);
  const TrParticle *pair = tr_particles_spray(particles, 0)->particles;
  return tr_distance(pair[0].at, pair[1].at);
}

static void test_flock_spacing(void)
{
  /* Gathering and avoiding cancel where gather d = avoid (1 - 2 d), with d in sights. */
  const double gather = -expm1(-2.0 / 30);
  const double avoid = -expm1(-3.0 / 30);
  g_assert_cmpfloat_with_epsilon(gap_after("sight=4", 600), 4 * avoid / (gather + 2 * avoid), 0.01);
  g_assert_cmpfloat_with_epsilon(gap_after("sight=2.9", 600), 3, 0.01);
}

static void assert_same(const TrParticles *one, const TrParticles *other)
{
  for (guint i = 0; i < one->sprays->len; i++) {
    const TrSpray *a = tr_particles_spray(one, i);
    const TrSpray *b = tr_particles_spray(other, i);
    g_assert_cmpuint(a->n, >, 0);
    g_assert_cmpmem(a->particles, (int)(a->n * sizeof(TrParticle)), b->particles,
                    (int)(b->n * sizeof(TrParticle)));
  }
}

static void test_however_reached(void)
{
  g_autoptr(Play) played = play_new(
      METRES "gravity; air gust=2; floor y=-2 bounce=0.5; O: point 0 0; P: point 1 0; fix O; "
             "bar O P; wall O P; motor O P; Q: point 0 2 0; attractor Q radius=1; jet: emitter P "
             "rate=5000 speed=3 speed_spread=1; emitter Q speed=2 sight=1 rate=50; "
             "key jet frame=0 angle=0 mode=on; key jet frame=60 angle=200 mode=off");
  for (guint i = 0; i < 2 * 77; i++)
    tr_frame_free(tr_player_frame(played->player, i / 2.0));
  g_autoptr(TrParticles) in_turn = particles_at(played, 77);
  tr_frame_free(tr_player_frame(played->player, 100));
  g_autoptr(TrParticles) from_after = particles_at(played, 77);
  assert_same(in_turn, from_after);
  g_autoptr(Play) reopened = play_of(rig_reopen(played->rig));
  g_autoptr(TrParticles) at_once = particles_at(reopened, 77);
  assert_same(in_turn, at_once);
}

static void test_go_with_their_actor(void)
{
  g_autoptr(Play) play =
      play_new(METRES "A: point 1 0;emitter A rate=30 cone=0 life=100 speed=2 angle=0;"
                      "star: actor A birth=30 life=30;action star move frames=0 by=(0, 5, 0);"
                      "action star turn frames=0 angle=90");
  g_assert_cmpuint(count_at(play, 30), ==, 0);
  assert_near(oldest_at(play, 3).at, xy(1, 5 + 2 * 2), 1e-9);
  g_assert_cmpuint(count_at(play, 120), ==, 31);
}

static void test_absurd(void)
{
  static const char *const cases[] = {
      "rate=1e12 life=1e-12",
      "rate=1e12 speed=1e12 speed_spread=1e12 spreads=normal life=1e12 inherit=1e12",
      "cone=1e7 shape=disc radius=1e12 seed=-1e12; gravity g=1e12; floor bounce=1e12 friction=1e12",
      "from=Q; gravity g=-1e12; floor y=1e12; air drag=1e12 gust=1e12 size=1e-12",
      "speed=0 sight=1e-12; attractor P strength=1e12 radius=1e-12",
      "sight=1e12 align=1e12 gather=1e12 avoid=1e12 speed=1e12",
      "sight=1e-300; wall P Q; c: circle P Q; bumper c bounce=9; gravity",
      "pool=0 sight=1",
      "rate=1e-300 life=1e12; scene fps=0.001; gravity g=1e12; air drag=1e-12; floor bounce=1",
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Play) play = play_new("P: point 0 0 0; Q: point 0 0 0; emitter P %s", cases[i]);
    g_autoptr(TrParticles) particles = particles_at(play, 20.5);
    g_assert_cmpuint(tr_particles_spray(particles, 0)->n, <=, 10000);
    for (const TrParticle *each = first_of(particles); each < end_of(particles); each++)
      g_assert_true(isfinite(distance_of(each) + speed_of(each)));
  }
  g_autoptr(GError) error = NULL;
  g_assert_null(tr_scene_read("trammel 1\nP: point 0 0\nemitter P pool=2e6", "s", &error));
  g_assert_cmpstr(error->message, ==, "s:3: pool is beyond the limit of 1000000.");
}

static void test_limit_of_scene(void)
{
  g_autoptr(Play) play = play_new("P: point 0 0; emitter P rate=1e12 pool=9e5 speed=0 cone=0; "
                                  "emitter P rate=1e12 pool=9e5 speed=0 cone=0");
  g_autoptr(TrParticles) particles = particles_at(play, 2);
  g_assert_cmpuint(tr_particles_spray(particles, 0)->n + tr_particles_spray(particles, 1)->n, ==,
                   TR_MOST_PARTICLES);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/particles/ballistic", test_ballistic);
  g_test_add_func("/particles/terminal-speed", test_terminal_speed);
  g_test_add_func("/particles/bounce", test_bounce);
  g_test_add_func("/particles/sliding", test_sliding);
  g_test_add_func("/particles/wall-bounce", test_wall_bounce);
  g_test_add_func("/particles/no-tunnelling", test_no_tunnelling);
  g_test_add_func("/particles/orbit", test_orbit);
  g_test_add_func("/particles/spreads", test_spreads);
  g_test_add_func("/particles/cone", test_cone);
  g_test_add_func("/particles/disc", test_disc);
  g_test_add_func("/particles/rate-life-and-pool", test_rate_life_and_pool);
  g_test_add_func("/particles/keys", test_keys);
  g_test_add_func("/particles/riding", test_riding);
  g_test_add_func("/particles/aim-deleted", test_aim_deleted);
  g_test_add_func("/particles/parts", test_parts);
  g_test_add_func("/particles/flock-aligns", test_flock_aligns);
  g_test_add_func("/particles/flock-spacing", test_flock_spacing);
  g_test_add_func("/particles/however-reached", test_however_reached);
  g_test_add_func("/particles/go-with-their-actor", test_go_with_their_actor);
  g_test_add_func("/particles/absurd", test_absurd);
  g_test_add_func("/particles/limit-of-scene", test_limit_of_scene);
  return g_test_run();
}
