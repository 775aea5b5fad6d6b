/* The constraints hold on every frame, and a frame is the same however it is reached. */
#include "src/formats/scene.h"
#include "tests/motion/play.h"
#include "tests/skin/strip.h"

#define TAIL                                                                                       \
  "S: point 0 0;A: point 3 1;B: point 6 0;C: point 9 1;H: point 12 0;fix S;a: bone S A;bone A "    \
  "B;bone B C;bone C H;"
#define CRANK "O: point 0 0;A: point 2 0;fix O;crank: bar O A;drive: motor O A speed=30;"

static double longest_step(const Play *play, const char *name, guint last)
{
  double longest = 0;
  for (guint frame = 0; frame < last; frame++)
    longest =
        fmax(longest, tr_distance(play_at(play, frame, name), play_at(play, frame + 1, name)));
  return longest;
}

static void test_scrubbed_is_played_to_the_bit(void)
{
  const char *scene =
      TAIL "T: point 12 0;goal: reach H T;pin: fix B mode=off;key T frame=0 x=11 y=0 curve=spline;"
           "key T frame=20 x=0 y=7 curve=spline;key T frame=40 x=-6 y=-3 cycle=bounce;key pin "
           "frame=0 mode=off;key pin frame=50 mode=on;"
           "key pin frame=61 mode=off;key goal frame=70 weight=1;key goal frame=80 weight=2";
  g_autoptr(Play) played = play_new("%s", scene);
  g_autoptr(Play) scrubbed = play_new("%s", scene);
  TrVec3 places[100];
  for (guint frame = 0; frame < 100; frame++)
    places[frame] = play_at(played, frame, "C");
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (guint i = 0; i < 60; i++) {
    const gint frame = g_rand_int_range(random, 0, 100);
    play_at(scrubbed, frame + 0.5, "C");
    assert_near(play_at(scrubbed, frame, "C"), places[frame], 0);
  }
}

static void test_drivers(void)
{
  g_autoptr(Play) plain = play_new(CRANK);
  assert_near(play_at(plain, 45.5, "A"), polar(xy(0, 0), 2, 45.5), 1e-9);
  g_assert_cmpuint(tr_player_film_end(plain->player), ==, 359);
  /* From rest to 180 degrees a second, in a second. */
  g_autoptr(Play) speeding =
      play_new(CRANK "key drive frame=0 speed=0;key drive frame=30 speed=180");
  assert_near(play_at(speeding, 30, "A"), polar(xy(0, 0), 2, 90), 1e-9);
  g_autoptr(Play) led =
      play_new("k: param 1;O: point 0 0;A: point 2 0;fix O;bar O A length=2*k;motor O A "
               "angle=10*k^2 speed=0;key k frame=0 value=1;key k frame=4 value=5");
  assert_near(play_at(led, 2, "A"), polar(xy(0, 0), 6, 90), 1e-9);
}

static void test_limit_stops_only_its_own_mechanism(void)
{
  g_autoptr(Play) play = play_new(
      CRANK "P: point 9 0;Q: point 10 0;R: point 19 0;fix P;fix R;bar P Q;other: motor P Q;angle P "
            "R P Q min=-20 max=20;"
            "key other frame=0 angle=0;key other frame=10 angle=50;key other frame=20 angle=0");
  g_autoptr(TrFrame) frame = tr_player_frame(play->player, 10);
  g_assert_cmpstr(frame->trouble, ==, "other stops at its limit, 20.0000°");
  assert_near(frame->assembly->state->at[rig_anchor(play->rig, "A")], polar(xy(0, 0), 2, 10), 1e-9);
  assert_near(play_at(play, 18, "Q"), polar(xy(9, 0), 1, 10), 1e-9);
}

/* A pair of compasses walks: each stride of 60 degrees is as long as a leg. */
static void test_walk_by_planting_feet(void)
{
  g_autoptr(Play) play = play_new(
      "H: point 0 0;L: point 0 -10;R: point 0 -10;left: bone H L angle=30;right: bone H R "
      "angle=-30;l: fix L;r: fix R mode=off;"
      "key left frame=0 angle=30;key left frame=10 angle=-30 cycle=bounce;key right frame=0 "
      "angle=-30;key right frame=10 angle=30 cycle=bounce;"
      "key l frame=0 mode=on;key l frame=10 mode=off;key l frame=20 mode=on cycle=repeat;key r "
      "frame=0 mode=off;key r frame=10 mode=on;key r frame=20 mode=off cycle=repeat");
  const TrVec3 start = play_at(play, 0, "H");
  assert_near(play_at(play, 40, "H"), tr_add(start, xy(40, 0)), 1e-6);
  assert_near(play_at(play, 19, "R"), play_at(play, 10, "R"), 1e-12);
  g_assert_cmpfloat(longest_step(play, "H", 40), <, 1.05);
}

/* Each would otherwise take the hand some 9 units in one frame. */
static void test_handovers_do_not_jump(void)
{
  static const char *const constraints[] = {"join H T", "reach H T", "fix H x=6 y=7"};
  for (guint i = 0; i < G_N_ELEMENTS(constraints); i++) {
    g_autoptr(Play) play = play_new(TAIL "T: point 6 7;fix T;scene handover=12;it: %s mode=off;key "
                                         "it frame=0 mode=off;key it frame=20 mode=on",
                                    constraints[i]);
    assert_near(play_at(play, 7, "H"), xy(12, 0), 1e-9);
    assert_near(play_at(play, i == 1 ? 32 : 20, "H"), xy(6, 7), 1e-6);
    g_assert_cmpfloat(longest_step(play, "H", 40), <, 3);
  }
  g_autoptr(Play) freed = play_new(
      "S: point 0 0;H: point 9 0;fix S;arm: bone S H;it: fix H;scene handover=12;key arm frame=0 "
      "angle=0;key arm frame=5 angle=60;key it frame=0 mode=on;key it frame=10 mode=off");
  assert_near(play_at(freed, 10, "H"), xy(9, 0), 1e-6);
  assert_near(play_at(freed, 16, "H"), polar(xy(0, 0), 9, 30), 1e-6);
  assert_near(play_at(freed, 22, "H"), polar(xy(0, 0), 9, 60), 1e-6);
}

static void test_keyed_point_gives_way_to_its_ground(void)
{
  g_autoptr(Play) play = play_new("P: point 0 0;pin: fix P x=5;key P frame=0 x=0;key P frame=10 "
                                  "x=10;key pin frame=0 mode=on;key pin frame=4 mode=off");
  assert_near(play_at(play, 3, "P"), xy(3, 0), 1e-12);
  assert_near(play_at(play, 9, "P"), xy(4, 0), 1e-12);
}

static void add_channel(TrAsset *asset, const char *node, TrMoves moves, guint width,
                        const float *values)
{
  TrChannel channel = {0,
                       moves,
                       TR_BETWEEN_LINEAR,
                       2,
                       width,
                       tr_shared_new(float, 2),
                       tr_shared_new(float, 2 * width)};
  while (g_strcmp0(tr_asset_node(asset, channel.node)->name, node) != 0)
    channel.node++;
  channel.times[1] = 1;
  memcpy(channel.values, values, 2 * sizeof(float) * width);
  g_array_append_val(tr_asset_clip(asset, 0)->channels, channel);
}

static Rig *rig_of_file(const char *path)
{
  Rig *rig = g_new0(Rig, 1);
  rig->document = tr_scene_open(path, NULL, NULL);
  rig->assembly = tr_assembly_new(rig->document);
  tr_assembly_solve(rig->assembly);
  return rig;
}

static void test_strip_plays_a_file_s_clip_on_the_bones(void)
{
  g_autoptr(Rig) arm = rig_of_file(write_strip_scene(ARM "skin file=strip.obj"));
  g_autoptr(TrStage) stage = tr_stage_new_dressed(arm->assembly);
  g_autoptr(TrAsset) asset = tr_asset_copy(stage->asset);
  tr_asset_add_clip(asset, "bend");
  add_channel(asset, "upper", TR_MOVES_TRANSLATION, 3, (float[]){0, 0, 0, 0, 6, 0});
  add_channel(asset, "fore", TR_MOVES_ROTATION, 4,
              (float[]){0, 0, 0, 1, 0, 0, (float)M_SQRT1_2, (float)M_SQRT1_2});
  add_channel(asset, "fore", TR_MOVES_SCALE, 3, (float[]){1, 1, 1, 3, 3, 3});
  file_save(asset, "bend.glb");
  g_autoptr(Play) play = play_of(rig_of_file(
      write_strip_scene("S: point 0 0;E: point 10 0;H: point 20 0;upper: bone S E;fore: bone E "
                        "H;skin file=bend.glb;strip clip=bend frame=10")));
  g_assert_cmpuint(tr_player_last_frame(play->player), ==, 40);
  assert_near(play_at(play, 25, "H"), polar(xy(10, 3), 10, 45), 1e-5);
  g_autoptr(TrWardrobe) wardrobe = tr_wardrobe_new();
  tr_wardrobe_update(wardrobe, play->rig->assembly);
  g_autoptr(TrFrame) frame = tr_player_frame(play->player, 25);
  g_autoptr(TrStage) posed = tr_frame_stage(frame, wardrobe);
  tr_stage_deform(posed);
  assert_near(piece_vertex(posed, 0, 20, 0), polar(xy(10, 3), 20, 45), 0.1);
}

static void test_examples_play(void)
{
  static const char *const names[] = {"ball.trammel", "fox-walk.trammel", "dinosaur-walk.trammel",
                                      "captured-walk.trammel", "cube.trammel"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path =
        g_test_build_filename(G_TEST_DIST, "..", "data", "examples", names[i], NULL);
    g_autoptr(Play) play = play_of(rig_of_file(path));
    g_assert_cmpuint(tr_player_last_frame(play->player), >, 40);
    for (guint at = 0; at <= tr_player_last_frame(play->player); at++) {
      g_autoptr(TrFrame) frame = tr_player_frame(play->player, at);
      g_assert_cmpstr(frame->trouble, ==, NULL);
    }
  }
}

static void test_tiny_link_leaps_to_a_far_key(void)
{
  g_autoptr(Play) play =
      play_new("A: point 0 0; B: point 1e-9 0; bar A B; key A frame=0 x=60 y=80");
  assert_near(play_at(play, 0, "B"), xy(60, 80), 1e-6);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/player/scrubbed", test_scrubbed_is_played_to_the_bit);
  g_test_add_func("/player/drivers", test_drivers);
  g_test_add_func("/player/limit", test_limit_stops_only_its_own_mechanism);
  g_test_add_func("/player/walk", test_walk_by_planting_feet);
  g_test_add_func("/player/handovers", test_handovers_do_not_jump);
  g_test_add_func("/player/ground", test_keyed_point_gives_way_to_its_ground);
  g_test_add_func("/player/file-clip", test_strip_plays_a_file_s_clip_on_the_bones);
  g_test_add_func("/player/tiny-link", test_tiny_link_leaps_to_a_far_key);
  g_test_add_func("/player/examples", test_examples_play);
  return g_test_run();
}
