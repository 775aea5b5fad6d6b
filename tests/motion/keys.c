/* Curves, strips and paths, through whole scenes. */
#include "src/formats/scene.h"
#include "tests/motion/play.h"

static void assert_xs(const char *keys, const double (*wanted)[2], guint n)
{
  g_autoptr(Play) play = play_new("P: point 7 3;%s", keys);
  for (guint i = 0; i < n; i++)
    assert_near(play_at(play, wanted[i][0], "P"), xy(wanted[i][1], 3), 1e-9);
}

#define ASSERT_XS(keys, ...)                                                                       \
  assert_xs(keys, (const double[][2]){__VA_ARGS__},                                                \
            G_N_ELEMENTS(((const double[][2]){__VA_ARGS__})))

static void test_shapes(void)
{
  ASSERT_XS("key P frame=10 x=2;key P frame=20 x=6", {0, 2}, {12.5, 3}, {99, 6});
  ASSERT_XS("key P frame=0 x=2 curve=step;key P frame=4 x=6", {3.9, 2}, {4, 6});
  ASSERT_XS("key P frame=0 x=0 curve=ease;key P frame=4 x=32", {1, 5}, {3, 27});
  /* Tangents are 1 (one-sided) and 50 / 30, over a span of 10. */
  ASSERT_XS("key P frame=0 x=0 curve=spline;key P frame=10 x=10;key P frame=30 x=50",
            {5, 5 + (10 - 50.0 / 3) / 8});
  /* Handles at thirds make time linear: 3 u (1 - u)^2 x 9, at a third. */
  ASSERT_XS("key P frame=0 x=0 curve=bezier out_frames=3 out_value=9;key P frame=9 x=0 in_value=0",
            {3, 4});
  /* At t = 1/2 the frame is (3 x 8 + 3 x 8 + 8) / 8. */
  ASSERT_XS("key P frame=0 x=0 curve=bezier out_frames=8 out_value=0;key P frame=8 x=2 in_frames=0 "
            "in_value=0",
            {7, 1});
  ASSERT_XS("k: param 4;key P frame=0 x=0;key P frame=2*k x=k^2", {2, 4});
}

static void test_cycles(void)
{
  ASSERT_XS("key P frame=10 x=0;key P frame=20 x=5 cycle=repeat", {32, 1}, {4, 2});
  ASSERT_XS("key P frame=10 x=0;key P frame=20 x=5 cycle=advance", {32, 11}, {4, -3});
  ASSERT_XS("key P frame=10 x=0;key P frame=20 x=5 cycle=bounce", {22, 4}, {32, 1});
  ASSERT_XS("scene hold=2;key P frame=0 x=0;key P frame=10 x=10", {3, 2}, {3.9, 2}, {4, 4});
}

#define RISE                                                                                       \
  "key P frame=0 x=0 clip=rise;key P frame=10 x=10 clip=rise;key P frame=0 x=100 clip=far;key P "  \
  "frame=20 x=100 clip=far;"

static void test_strips(void)
{
  ASSERT_XS(RISE, {5, 7});
  ASSERT_XS(RISE "strip clip=rise frame=5 from=2 to=8 speed=2 repeat=2", {0, 2}, {6, 4}, {9, 4},
            {11, 8}, {50, 8});
  ASSERT_XS(RISE "strip clip=rise repeat=2.5 cycle=advance", {17, 17}, {40, 25});
  ASSERT_XS(RISE "strip clip=rise;strip clip=far frame=6", {6, 6}, {8, 54}, {10, 100});
  ASSERT_XS(RISE "strip clip=far fade_out=4;strip clip=rise layer=1 blend=add weight=0.5", {4, 102},
            {18, 58.5}, {30, 12});
  ASSERT_XS(RISE "s: strip clip=far;key s frame=0 weight=0;key s frame=10 weight=1", {5, 53.5});
  ASSERT_XS(RISE "strip clip=far;key P frame=0 x=-1", {5, -1});
  ASSERT_XS(RISE "strip clip=rise;key P frame=0 x=3", {0, 3}, {5, 8});
  ASSERT_XS(RISE "strip clip=rise;key P frame=2 x=2;key P frame=4 x=8;key P frame=6 x=6", {1, 1},
            {3, 5}, {4, 8}, {5, 7}, {9, 9});
}

static void test_switches_in_a_row(void)
{
  /* The last six frames before a switch ease towards it: halfway at three. */
  g_autoptr(Play) play = play_new(
      "A: point 0 0;B: point 5 5;f: fix A x=100 y=0 mode=off;g: fix B;key f frame=0 mode=off;key f "
      "frame=11 mode=on;key g frame=0 mode=on;key g frame=10 mode=off");
  assert_near(play_at(play, 8, "A"), xy(50, 0), 1e-9);
}

#define CRANK "O: point 0 0;A: point 10 0;fix O;bar O A;"

static void test_running_drivers(void)
{
  g_autoptr(Play) led = play_new(
      CRANK "p: param 0;motor O A angle=p speed=300;key p frame=0 value=0;key p frame=4 value=20");
  assert_near(play_at(led, 2, "A"), polar(xy(0, 0), 10, 30), 1e-7);
  assert_near(play_at(led, 12, "A"), polar(xy(0, 0), 10, 140), 1e-7);
  g_autoptr(Play) stepped = play_new(
      CRANK "m: motor O A speed=0;key m frame=0 speed=0 curve=step;key m frame=2 speed=900");
  assert_near(play_at(stepped, 3, "A"), polar(xy(0, 0), 10, 30), 1e-7);
}

static void test_path_on_a_mechanism(void)
{
  g_autoptr(Play) play = play_new(CRANK "motor O A speed=300;Y: point 30 30;Z: point 40 0;P: point "
                                        "10 0;w: path A Y Z;follow P w along=0");
  assert_near(play_at(play, 12, "P"), polar(xy(0, 0), 10, 120), 1e-7);
  assert_near(play_at(play, 3, "P"), polar(xy(0, 0), 10, 30), 1e-7);
}

static void test_ground_keeps_unkeyed_axes(void)
{
  g_autoptr(Play) play = play_new("p: param 10;A: point 20 0;fix A x=p y=p;key p frame=0 value=10;"
                                  "key p frame=2 value=20;key A frame=0 x=1");
  assert_near(play_at(play, 2, "A"), xy(1, 20), 1e-9);
}

#define BALL                                                                                       \
  "S: point 0 0 0;E: point 0 0 5;H: point 3 0 5;fix S;arm: bone S E;bone E H joint=rigid;"

static void test_rotations(void)
{
  /* From 170 to -170 degrees is the short way, through half a turn. */
  g_autoptr(Play) slerp =
      play_new(BALL "key arm frame=0 turn=(0,0,170);key arm frame=4 turn=(0,0,-170)");
  assert_near(play_at(slerp, 1, "H"), polar(tr_vec(0, 0, 5), 3, 175), 1e-7);
  g_autoptr(Play) hinge = play_new("S: point 0 0;E: point 5 0;fix S;arm: bone S E;key arm frame=0 "
                                   "angle=0;key arm frame=4 angle=800");
  assert_near(play_at(hinge, 3, "E"), polar(xy(0, 0), 5, 600), 1e-7);

  /* A spline passes its middle key with no kink. */
  g_autoptr(Play) spline =
      play_new(BALL "key arm frame=0 turn=(0,0,0) curve=spline;key arm frame=10 turn=(60,0,0) "
                    "curve=spline;key arm frame=25 turn=(20,70,0)");
  const TrVec3 at = play_at(spline, 10, "H");
  assert_near(at, tr_rotate(tr_quat_about(tr_axis(0), 60 * TR_DEGREE), tr_vec(3, 0, 5)), 1e-7);
  assert_near(tr_scale(tr_sub(play_at(spline, 10.01, "H"), at), 100),
              tr_scale(tr_sub(at, play_at(spline, 9.99, "H")), 100), 2e-3);
}

static void test_path_is_followed_at_an_even_pace(void)
{
  g_autoptr(Play) corner =
      play_new("A: point 0 0;B: point 3 0;C: point 3 9;P: point 0 0;way: path A B C "
               "shape=straight;f: follow P way;key f frame=0 along=0;key f frame=12 along=1");
  assert_near(play_at(corner, 7, "P"), xy(3, 4), 1e-9);
  g_autoptr(Play) loop =
      play_new("A: point 0 0;B: point 9 1;C: point 20 12;D: point -4 7;P: point 0 0;way: path A B "
               "C D ends=closed;f: follow P way;key f frame=0 along=0;key f frame=1000 along=1");
  const double step = tr_distance(play_at(loop, 0, "P"), play_at(loop, 1, "P"));
  for (guint frame = 1; frame < 1000; frame += 37)
    g_assert_cmpfloat_with_epsilon(
        tr_distance(play_at(loop, frame, "P"), play_at(loop, frame + 1, "P")), step, 1e-3 * step);
  assert_near(play_at(loop, 1000, "P"), xy(0, 0), 1e-9);
}

static void assert_refused(const char *records, const char *words)
{
  g_autofree char *all = g_strconcat("P: point 0 0;", records, NULL);
  g_autofree char *text = scene_text(all);
  g_autoptr(GError) error = NULL;
  g_assert_null(tr_scene_read(text, "f", &error));
  if (!strstr(error->message, words))
    g_assert_cmpstr(error->message, ==, words);
}

static void test_messages(void)
{
  assert_refused("key P frame=1", "f:3: The key sets nothing");
  assert_refused("key P x=1", "lacks its frame");
  assert_refused("key P frame=1 angle=1", "f:3: “point” has no field “angle”");
  assert_refused("key P frame=1 x=1 X=2", "x is given twice");
  assert_refused("key P frame=1 x=1,5", "point");
  assert_refused("key P frame=1 z=1", "plane");
  assert_refused("f: fix P;key f frame=1 z=1", "plane");
  assert_refused("key P frame=1 x=1;key P frame=1 x=2 y=0", "f:4: x of “P” already has a key");
  assert_refused("key s frame=1 fps=1;s: scene", "fps cannot be keyed");
  assert_refused("k: key P frame=1 x=1;key k frame=1 cycle=none", "itself a key");
  assert_refused("Q: point 1 0;b: bar P Q;key b frame=1 length=-1", "greater than 0");
  assert_refused("scene start=5 end=2", "before start");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/keys/shapes", test_shapes);
  g_test_add_func("/keys/cycles", test_cycles);
  g_test_add_func("/keys/strips", test_strips);
  g_test_add_func("/keys/rotations", test_rotations);
  g_test_add_func("/keys/path", test_path_is_followed_at_an_even_pace);
  g_test_add_func("/keys/messages", test_messages);
  g_test_add_func("/keys/switches-in-a-row", test_switches_in_a_row);
  g_test_add_func("/keys/running-drivers", test_running_drivers);
  g_test_add_func("/keys/path-on-a-mechanism", test_path_on_a_mechanism);
  g_test_add_func("/keys/ground-keeps-unkeyed-axes", test_ground_keeps_unkeyed_axes);
  return g_test_run();
}
