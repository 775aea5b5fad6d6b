/* Actors and their actions, against closed forms. */
#include "src/draw/figure.h"
#include "src/formats/scene.h"
#include "src/kinds/kinds.h"
#include "src/skin/stage-pose.h"
#include "tests/motion/play.h"

/* Two opposite corners stand for the cube. Its birth is still to be given. */
#define CUBE                                                                                       \
  "N: point -1 -1 -1; F: point 1 1 1; bar N F; cube: actor N birth=%g life=250;"                   \
  "action cube move frames=70 by=(5,5,0); action cube hold frames=30;"                             \
  "action cube vanish frames=60; action cube turn frames=90 angle=90;"                             \
  "action cube move start=160 frames=90 by=(0,-5,0);"                                              \
  "action cube move list=2 start=190 frames=60 by=(42,23,-12);"
#define DOT "P: point 1 0 0; it: actor P;"

/* NAN while it is not seen. */
static TrVec3 seen_at(const Play *play, double frame, const char *name)
{
  g_autoptr(TrFrame) made = tr_player_frame(play->player, frame);
  g_assert_cmpstr(made->trouble, ==, NULL);
  return tr_assembly_seen_at(made->assembly, rig_anchor(play->rig, name));
}

static void test_cube_at_key_frames(void)
{
  g_autoptr(Play) play = play_new(CUBE, 115.0);
  assert_near(seen_at(play, 115, "F"), tr_vec(1, 1, 1), 1e-12);
  assert_near(seen_at(play, 185, "F"), tr_vec(6, 6, 1), 1e-12);
  assert_near(seen_at(play, 214, "F"), tr_vec(6, 6, 1), 1e-12);
  assert_near(seen_at(play, 275, "F"), tr_vec(6, 6, 1), 1e-12);
  assert_near(seen_at(play, 365, "F"), tr_vec(47 - 1, 23 + 1, -12 + 1), 1e-12);
  assert_near(seen_at(play, 365, "N"), tr_vec(47 + 1, 23 - 1, -12 - 1), 1e-12);
  g_assert_cmpuint(tr_player_last_frame(play->player), ==, 365);
}

static double part_done(double own, double start, double end)
{
  return CLAMP((own - start) / (end - start), 0, 1);
}

static void test_cube_throughout(void)
{
  g_autoptr(Play) play = play_new(CUBE, 115.0);
  for (guint half = 0; half < 2 * 380; half++) {
    const double own = half / 2.0 - 115;
    const TrVec3 got = seen_at(play, half / 2.0, "F");
    const gboolean is_seen = own >= 0 && own <= 250 && (own < 100 || own >= 160);
    g_assert_cmpint(!isnan(got.x), ==, is_seen);
    TrVec3 centre = tr_scale(tr_vec(5, 5, 0), part_done(own, 0, 70));
    centre = tr_add_scaled(centre, tr_vec(0, -5, 0), part_done(own, 160, 250));
    centre = tr_add_scaled(centre, tr_vec(42, 23, -12), part_done(own, 190, 250));
    if (is_seen)
      assert_near(got,
                  polar(tr_add(centre, tr_axis(2)), G_SQRT2, 45 + 90 * part_done(own, 160, 250)),
                  1e-12);
  }
}

static void assert_ends_at(const char *actions, TrVec3 want)
{
  g_autoptr(Play) play = play_new(DOT "%s", actions);
  assert_near(seen_at(play, 40, "P"), want, 1e-12);
}

static void test_list_order(void)
{
#define MOVE "action it move start=0 frames=10 by=(2,0,0) "
#define SWING "action it turn start=0 frames=10 angle=90 about=(0,0,0) "
#define TIP "action it turn start=0 frames=10 angle=90 axis=(3,0,0) about=(0,0,0) "
  assert_ends_at(MOVE ";" SWING, xy(0, 3));
  assert_ends_at(SWING ";" MOVE, xy(2, 1));
  assert_ends_at(MOVE "list=2;" SWING, xy(2, 1));
  assert_ends_at(SWING ";" TIP, tr_vec(0, 0, 1));
  assert_ends_at(TIP ";" SWING, xy(0, 1));
  assert_ends_at(MOVE "; action it scale frames=5 factor=3 about=(0,0,0)", xy(9, 0));
  /* Its own pivot goes along with it, so there the order does not matter. */
  assert_ends_at(MOVE "; action it turn frames=10 angle=90", xy(3, 0));
}

static void test_pivot_scale_and_ease(void)
{
  g_autoptr(Play) play = play_new("O: point 1 1; P: point 3 1; bar O P; it: actor P pivot=O;"
                                  "action it scale frames=20 factor=5 curve=ease;"
                                  "action it turn frames=40 angle=720");
  assert_near(seen_at(play, 5, "P"), xy(1 + 2 * (1 + 4 * (3 / 16.0 - 2 / 64.0)), 1), 1e-12);
  assert_near(seen_at(play, 45, "P"), xy(1, 11), 1e-12);
  assert_near(seen_at(play, 45, "O"), xy(1, 1), 1e-12);
}

static void test_absurd_scales(void)
{
  g_autoptr(GString) script = g_string_new("Q: point 0 1 0;" DOT "bar P Q");
  for (guint i = 0; i < 60; i++)
    g_string_append(script, "; action it scale frames=0 factor=1e12");
  g_autoptr(Play) play = play_new("%s", script->str);
  g_assert_true(isfinite(tr_length(seen_at(play, 1, "P"))));
}

/* A motor, a key, a clip and actions. */
#define BUSY                                                                                       \
  "O: point 0 0; A: point 3 0; fix O; bar O A; motor O A speed=60; K: point 0 0; C: point 0 0;"    \
  "key K frame=0 x=0 curve=ease; key K frame=20 x=8; key C frame=0 y=0 clip=hop;"                  \
  "key C frame=10 y=5 clip=hop; it: actor O K C birth=%g pivot=O;"                                 \
  "action it play start=5 frames=25 clip=hop cycle=advance;"                                       \
  "action it move list=2 frames=40 by=(0,0,20)"

static void test_own_clock(void)
{
  g_autoptr(Play) play = play_new(BUSY, 37.0);
  assert_near(seen_at(play, 47, "A"), polar(tr_vec(0, 0, 5), 3, 20), 1e-9);
  assert_near(seen_at(play, 47, "K"), tr_vec(4, 0, 5), 1e-9);
  assert_near(seen_at(play, 39, "C"), tr_vec(0, 0, 1), 1e-9);
  assert_near(seen_at(play, 57, "C"), tr_vec(0, 7.5, 10), 1e-9);
  assert_near(seen_at(play, 99, "C"), tr_vec(0, 12.5, 20), 1e-9);
}

static void test_birth_shifts_everything(void)
{
  g_autoptr(Play) early = play_new(BUSY, 0.0);
  g_autoptr(Play) late = play_new(BUSY, 53.0);
  static const char *const names[] = {"A", "K", "C"};
  for (guint frame = 0; frame < 50; frame++)
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
      assert_near(seen_at(late, 53 + frame, names[i]), seen_at(early, frame, names[i]), 1e-9);
}

static void test_forces_wait_for_birth(void)
{
  static const char *const scenes[] = {
      "P: point 0 0; mass P velocity=(1, 2, 0)",
      "O: point 0 0 0; P: point 1 0 1; fix O; bone O P kg=1",
      "P: point 0 0; mass P; fix P x=1 y=1 pull=2",
      "P: point 0 0; mass P; grab P frame=3 path=(0, 0, 0, 1, 0, 0, 2, 1, 0)",
  };
  for (guint i = 0; i < G_N_ELEMENTS(scenes); i++) {
    g_autoptr(Play) plain = play_new("scene units=m; gravity; %s", scenes[i]);
    g_autoptr(Play) late =
        play_new("scene units=m; gravity; Z: point 9 9; mass Z; actor P birth=20; %s", scenes[i]);
    for (guint frame = 0; frame <= 30; frame += 10)
      assert_near(play_at(late, 20 + frame, "P"), play_at(plain, frame, "P"), 1e-4);
    g_assert_cmpuint(tr_player_film_end(late->player), ==, 20 + tr_player_film_end(plain->player));
  }
}

static void test_walls_live_and_die(void)
{
  g_autoptr(Play) play =
      play_new("scene units=m; gravity g=2; P: point 0 0; mass P; A: point -1 -1; B: point 1 -1;"
               "wall A B; it: actor A life=59; action it vanish frames=50;"
               "C: point -1 -0.5; D: point 1 -0.5; wall C D; attractor C; actor C birth=200;"
               "emitter P speed=0 rate=1 life=9");
  assert_near(play_at(play, 60, "P"), xy(0, -1), 1e-3);
  assert_near(play_at(play, 90, "P"), xy(0, -2), 1e-3);
  g_autoptr(TrFrame) frame = tr_player_frame(play->player, 50);
  assert_near(tr_particles_spray(frame->particles, 0)->particles[0].at, xy(0, -1), 1e-3);
}

static void test_however_reached(void)
{
  g_autoptr(Play) played = play_new(BUSY, 9.0);
  TrVec3 path[60];
  for (guint frame = 9; frame < G_N_ELEMENTS(path); frame++)
    path[frame] = seen_at(played, frame, "A");
  g_autoptr(Play) scrubbed = play_of(rig_reopen(played->rig));
  static const guint frames[] = {59, 9, 33, 32, 48, 10};
  for (guint i = 0; i < G_N_ELEMENTS(frames); i++)
    assert_near(seen_at(scrubbed, frames[i], "A"), path[frames[i]], 0);
}

static void test_who_acts(void)
{
  g_autoptr(Play) play =
      play_new("leg: part; a: point 0 0 in=leg; b: point 5 0 in=leg; port a in=leg; bar a b in=leg;"
               "H: point 0 0; J: point 0 9; bar H J; L: point 7 7; legs: instance H part=leg "
               "count=2 angle=90*i;"
               "pair: actor legs birth=5; action pair move frames=0 by=(0,0,1); post: actor J H");
  assert_near(seen_at(play, 5, "legs.0.b"), tr_vec(5, 0, 1), 1e-12);
  assert_near(seen_at(play, 5, "legs.1.b"), tr_vec(0, 5, 1), 1e-12);
  assert_near(seen_at(play, 5, "H"), xy(0, 0), 0);
  assert_near(seen_at(play, 0, "L"), xy(7, 7), 0);
  g_autoptr(TrFrame) unborn = tr_player_frame(play->player, 4);
  g_autoptr(TrFrame) born = tr_player_frame(play->player, 5);
  g_autoptr(TrFigure) fewer = tr_figure_new(unborn->assembly);
  g_autoptr(TrFigure) all = tr_figure_new(born->assembly);
  g_assert_cmpuint(fewer->marks->len, ==, 4);
  g_assert_cmpuint(all->marks->len, ==, 8);
}

/* Every vertex of the dinosaur goes as one point would, and its smile is on its own clock. */
static void test_skin(void)
{
  g_autofree char *path =
      g_test_build_filename(G_TEST_DIST, "..", "data", "examples", "dinosaur.trammel", NULL);
  g_autoptr(TrDocument) document = tr_scene_load(path, NULL);
  g_assert_nonnull(document);
  g_autofree char *text = tr_scene_write(document);
  g_autofree char *script =
      g_strconcat(text,
                  "dino: actor hide birth=10\n"
                  "action dino turn frames=10 angle=90 axis=(1,0,0) about=(0,0,0)\n"
                  "action dino scale frames=10 factor=2 about=(0,0,0)\n"
                  "action dino move frames=10 by=(0,7,0)\n"
                  "action dino morph frames=0 target=blink weight=0.2\n"
                  "action dino morph frames=10 target=blink weight=1\n",
                  NULL);
  g_autoptr(TrDocument) directed = tr_scene_read(script, "script", NULL);
  tr_document_set_folder(directed, tr_document_folder(document));
  tr_scene_load_assets(directed, NULL);
  g_autoptr(TrAssembly) assembly = tr_assembly_new(directed);
  tr_assembly_solve(assembly);
  g_autoptr(TrWardrobe) wardrobe = tr_wardrobe_new();
  tr_wardrobe_update(wardrobe, assembly);
  tr_wardrobe_make(wardrobe, NULL);
  g_autoptr(TrPlayer) player = tr_player_new(assembly);
  g_autoptr(TrFrame) unborn = tr_player_frame(player, 0);
  g_autoptr(TrFrame) late = tr_player_frame(player, 39);
  g_autoptr(TrStage) before = tr_frame_stage(unborn, wardrobe);
  g_autoptr(TrStage) after = tr_frame_stage(late, wardrobe);
  tr_stage_deform(before);
  tr_stage_deform(after);
  const TrPiece *was = tr_stage_piece(before, 0);
  const TrPiece *is = tr_stage_piece(after, 0);
  g_assert_true(was->is_hidden && !is->is_hidden);
  for (guint v = 0; v < was->surface->n_vertices; v++) {
    const TrVec3 at = tr_widen(was->positions[v]);
    assert_near(tr_widen(is->positions[v]), tr_vec(2 * at.x, 6.3 - 2 * at.z, 2 * at.y), 1e-3);
  }
  g_autoptr(TrFrame) blinking = tr_player_frame(player, 45);
  g_assert_cmpfloat_with_epsilon(
      tr_record_number(tr_document_find(blinking->assembly->document, "blink"), 0), 0.6, 1e-12);
}

static void test_bad_scripts(void)
{
  static const char *const cases[][2] = {
      {"action P hold frames=1", "“P” is not an actor"},
      {"action it jump frames=1", "vanish"},
      {"action it frames=1", "verb"},
      {"action it hold", "frames"},
      {"action it hold frames=-1", "frames"},
      {"action it hold frames=1e9", "beyond the limit"},
      {"action it move frames=1", "“move” needs by="},
      {"action it move frames=1 by=(1,0,0) angle=5", "“move” has no use for angle"},
      {"action it turn frames=1 angle=5 axis=(0,0,0)", "no direction"},
      {"action it scale frames=1 factor=0", "factor"},
      {"action it morph frames=1 target=P", "no morph “P”"},
      {"actor P", "“P” is already in another actor"},
      {"actor it", "“it” cannot be in an actor"},
      {"key it frame=3 birth=2", "birth"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text =
        g_strconcat("trammel 1\nP: point 1 0\nit: actor P\n", cases[i][0], NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(tr_scene_read(text, "script", &error));
    g_test_message("%s", error->message);
    g_assert_true(g_str_has_prefix(error->message, "script:4: "));
    g_assert_nonnull(strstr(error->message, cases[i][1]));
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/motion/director/cube-at-key-frames", test_cube_at_key_frames);
  g_test_add_func("/motion/director/cube-throughout", test_cube_throughout);
  g_test_add_func("/motion/director/list-order", test_list_order);
  g_test_add_func("/motion/director/pivot-scale-and-ease", test_pivot_scale_and_ease);
  g_test_add_func("/motion/director/absurd-scales", test_absurd_scales);
  g_test_add_func("/motion/director/own-clock", test_own_clock);
  g_test_add_func("/motion/director/birth-shifts-everything", test_birth_shifts_everything);
  g_test_add_func("/motion/director/forces-wait-for-birth", test_forces_wait_for_birth);
  g_test_add_func("/motion/director/walls-live-and-die", test_walls_live_and_die);
  g_test_add_func("/motion/director/however-reached", test_however_reached);
  g_test_add_func("/motion/director/who-acts", test_who_acts);
  g_test_add_func("/motion/director/skin", test_skin);
  g_test_add_func("/motion/director/bad-scripts", test_bad_scripts);
  return g_test_run();
}
