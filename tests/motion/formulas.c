/* Servos, and drivers that follow a formula of time. */
#include "src/kinds/timing.h"
#include "tests/motion/play.h"

#define ARM "O: point 0 0; A: point 30 0; B: point 50 0; fix O; bar O A; bar A B; scene fps=20;"

static void test_servo(void)
{
  g_autoptr(Play) play = play_new(ARM "motor O A speed=40; servo O A A B speed=-130");
  assert_near(play_at(play, 100, "B"), polar(polar(xy(0, 0), 30, 200), 20, 200 - 650), 1e-8);
}

static void test_formulas_of_time(void)
{
  g_autoptr(Play) play = play_new(ARM "swing: param 500*sin(90*t); motor O A angle=t^2;"
                                      "servo O A A B angle=swing+5");
  g_assert_true(tr_scene_is_timed(play->rig->document));
  const double frames[] = {77, 3, 140.5, 0, 77};
  const TrVec3 first = play_at(play, 77, "B");
  for (guint i = 0; i < G_N_ELEMENTS(frames); i++) {
    const double t = frames[i] / 20;
    assert_near(play_at(play, frames[i], "B"),
                polar(polar(xy(0, 0), 30, t * t), 20, t * t + 500 * sin(G_PI_2 * t) + 5), 1e-8);
  }
  assert_near(play_at(play, 77, "B"), first, 0);
}

static void test_actuator(void)
{
  g_autoptr(Play) play = play_new("O: point 0 0; G: point 3 0; P: point 0 4; fix O; fix G; bar O P;"
                                  "actuator G P length=5+sin(60*t)");
  assert_near(play_at(play, 45, "P"), dyad(xy(0, 0), 4, xy(3, 0), 6, 1), 1e-9);
}

static void test_speed_that_changes(void)
{
  g_autoptr(Play) play = play_new(ARM "motor O A speed=20*t");
  assert_near(play_at(play, 60, "A"), polar(xy(0, 0), 30, 90), 1e-9);
}

static void test_parameter_named_t(void)
{
  g_autoptr(Play) play = play_new(ARM "t: param 10; motor O A angle=2*t");
  g_assert_false(tr_scene_is_timed(play->rig->document));
  assert_near(play_at(play, 20, "A"), polar(xy(0, 0), 30, 20 + 90), 1e-9);
}

/* A switch begins a new act, through which the gears keep count. */
static void test_gears_in_frames(void)
{
  g_autoptr(Play) play =
      play_new("O: point 0 0; A: point 20 0; G: point 60 0; B: point 100 0; fix O; fix G; bar O A;"
               "bar G B; gear O A G B ratio=-sqrt(2); motor O A speed=600; X: point 9 9;"
               "hold: fix X mode=off; key hold frame=0 mode=off; key hold frame=50 mode=on");
  const double frames[] = {300, 49, 51, 200};
  for (guint i = 0; i < G_N_ELEMENTS(frames); i++)
    assert_near(play_at(play, frames[i], "B"), polar(xy(60, 0), 40, -G_SQRT2 * 20 * frames[i]),
                1e-7);
}

/* The scene's own drawing has the wheel under where the road gets to. */
static void test_wheel_on_a_lift(void)
{
  g_autoptr(Play) play =
      play_new("O: point 0 5; A: point 5 5; C: point -9 0; D: point 9 0; "
               "bar O A; roll O A C D; motor O A speed=-180; key C frame=0 y=0; key D frame=0 y=0;"
               "key C frame=60 y=40; key D frame=60 y=40");
  assert_near(play_at(play, 60, "O"), xy(10 * G_PI, 45), 1e-8);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/formulas/servo", test_servo);
  g_test_add_func("/formulas/of-time", test_formulas_of_time);
  g_test_add_func("/formulas/actuator", test_actuator);
  g_test_add_func("/formulas/speed", test_speed_that_changes);
  g_test_add_func("/formulas/parameter-named-t", test_parameter_named_t);
  g_test_add_func("/formulas/gears-in-frames", test_gears_in_frames);
  g_test_add_func("/formulas/wheel-on-a-lift", test_wheel_on_a_lift);
  return g_test_run();
}
