/* Grabbing what moves by force, and baking it. */
#include "src/editor/simulating.h"
#include "src/editor/keying.h"
#include "src/editor/timing.h"
#include "src/formats/scene.h"
#include "src/kinds/grab.h"
#include "src/motion/recording.h"
#include "tests/editor/hand.h"

#define PENDULUM "scene units=cm; gravity; O: point 0 0; P: point 30 0; fix O; bar O P; mass P"

static TrVec3 shown(const TrEditor *editor, const char *name)
{
  return editor->assembly->state->at[tr_assembly_anchor(editor->assembly, id_of(editor, name))];
}

static TrVec3 shown_at(TrEditor *editor, const char *name, guint frame)
{
  editor->playing = FALSE;
  tr_editor_go_to_frame(editor, frame);
  tr_editor_stop_at_playhead(editor);
  return shown(editor, name);
}

static TrEditor *reopened(const TrEditor *editor)
{
  g_autofree char *text = tr_scene_write(editor->document);
  TrEditor *again = tr_editor_new();
  tr_editor_set_document(again, tr_scene_read(text, "saved", NULL), NULL);
  return again;
}

static void test_drag_sets_the_start(void)
{
  g_autoptr(TrEditor) editor = editor_new(PENDULUM);
  g_assert_nonnull(editor->timing.shown);
  drag(editor, xy(30, 0), xy(0, -30));
  g_assert_null(tr_document_first_of(editor->document, &tr_kind_key));
  assert_near(shown_at(editor, "P", 50), xy(0, -30), 1e-3);
}

static void test_throw_plays_again_from_the_file(void)
{
  g_autoptr(TrEditor) editor =
      editor_new("scene units=cm; P: point 0 0; Q: point 0 20; bar P Q kg=1");
  shown_at(editor, "P", 20);
  press_at(editor, xy(0, 0), 0);
  for (guint i = 1; i <= 20; i++) {
    move_to(editor, xy(2.0 * i, 0));
    tr_editor_tick(editor, 1.0 / 30 + 1e-9);
  }
  release_at(editor, xy(40, 0), 0);
  assert_near(shown(editor, "P"), xy(40, 0), 0.05);
  const TrVec3 flown = shown_at(editor, "P", 100);
  g_assert_cmpfloat(flown.x, >, 100);
  g_autoptr(TrEditor) again = reopened(editor);
  assert_near(shown_at(again, "P", 100), flown, 0);
  tr_editor_undo(editor);
  assert_near(shown_at(editor, "P", 100), xy(0, 0), 0);
}

static void test_grabs_an_actor_where_it_is_seen(void)
{
  g_autoptr(TrEditor) editor =
      editor_new("scene units=cm; P: point 0 0; mass P; it: actor P birth=10;"
                 "action it move frames=5 by=(20, 10, 0)");
  shown_at(editor, "P", 20);
  editor->playing = TRUE;
  press_at(editor, xy(20, 10), 0);
  move_to(editor, xy(30, 10));
  tr_editor_tick(editor, 0.1);
  tr_editor_tick(editor, 1);
  release_at(editor, xy(30, 10), 0);
  assert_near(shown(editor, "P"), xy(10, 0), 0.05);
  const TrRecord *grab = tr_document_first_of(editor->document, &tr_kind_grab);
  g_assert_cmpfloat(tr_record_number(grab, TR_GRAB_FRAME), ==, 10);
  g_autoptr(TrEditor) again = reopened(editor);
  assert_near(shown_at(again, "P", 22), shown_at(editor, "P", 22), 0);
}

static void test_escape_lets_go(void)
{
  g_autoptr(TrEditor) editor = editor_new(PENDULUM);
  const TrVec3 later = shown_at(editor, "P", 40);
  press_at(editor, shown_at(editor, "P", 20), 0);
  move_to(editor, xy(0, 30));
  tr_editor_tick(editor, 0.3);
  tr_editor_key(editor, TR_KEY_ESCAPE);
  g_assert_false(tr_document_can_undo(editor->document));
  assert_near(shown_at(editor, "P", 40), later, 1e-9);
}

static void test_bakes(void)
{
  static const struct {
    const char *records;
    double tolerance;
  } scenes[] = {
      {"O: point 0 0; Q: point 20 0; P: point 20 20; fix O; bar O Q kg=1; bar Q P kg=1; motor O Q "
       "torque=0.5",
       1e-7},
      {"P: point 0 50; mass P; floor bounce=0.6", 0.1},
      {"O: point 0 40 0; Q: point 20 40 5; P: point 30 60 0; top: bone O Q; bone Q P cone=50; "
       "floor; key O frame=0 x=0; key O frame=60 x=90;"
       "faint: limp top mode=off; key faint frame=0 mode=off; key faint frame=10 mode=on",
       0.5},
      {"O: point 0 40; Q: point 20 40; P: point -20 30; top: bone O Q; bone O P parent=top; limp "
       "top",
       0.5},
      {"O: point 0 0; Q: point 10 2; P: point 20 0; G: point 15 10; fix O; b: bone O Q; bone Q P;"
       "reach P G; limp b",
       0.5},
      {"P: point 0 50; mass P; floor bounce=0.6; actor P birth=12", 0.1},
      {"P: point 0 50; mass P; held: fix P; key held frame=0 mode=on; key held frame=9 mode=off",
       0.5},
      {"arm: part; O: point 0 0 in=arm; T: point 30 0 in=arm; port O in=arm; port T in=arm;"
       "b: bone O T in=arm; slack: limp b in=arm; H: point 0 0; fix H; P: point 30 0; instance H P "
       "part=arm",
       0.5},
  };
  for (guint i = 0; i < G_N_ELEMENTS(scenes); i++) {
    g_autofree char *records =
        g_strconcat("scene units=cm end=40; gravity;", scenes[i].records, NULL);
    g_autoptr(TrEditor) simulated = editor_new(records);
    g_autoptr(TrEditor) editor = editor_new(records);
    tr_editor_bake(editor);
    while (editor->baking)
      g_main_context_iteration(NULL, TRUE);
    g_autoptr(TrEditor) baked = reopened(editor);
    for (guint frame = 0; frame <= 40; frame++) {
      assert_near(shown_at(baked, "P", frame), shown_at(simulated, "P", frame),
                  scenes[i].tolerance);
      g_assert_cmpstr(baked->timing.shown->trouble, ==, NULL);
    }
    const TrMomentum *momentum = tr_player_momentum(baked->timing.player, 40);
    g_assert_true(!momentum || momentum->looseness.n_loose == 0);
  }
}

static void test_bake_needs_names_in_parts(void)
{
  g_autoptr(TrEditor) editor =
      editor_new("scene end=5; gravity; arm: part; O: point 0 0 in=arm; T: point 30 0 in=arm;"
                 "b: bone O T in=arm; limp b in=arm; one: instance part=arm");
  g_autoptr(TrRecording) recording = tr_recording_new(editor->base);
  g_autoptr(GError) error = NULL;
  g_assert_false(tr_recording_run(recording, NULL, &error));
  g_assert_nonnull(strstr(error->message, "“limp” of “one”"));
}

static void test_key_names_a_member(void)
{
  g_autoptr(TrEditor) editor =
      editor_new("ball: part; P: point 0 0 in=ball; mass P in=ball; one: instance part=ball");
  tr_editor_toggle_key(editor, tr_document_first_of(editor->document, &tr_kind_mass)->id, 0);
  const TrRecord *key = tr_document_first_of(editor->document, &tr_kind_key);
  g_assert_true(
      g_str_has_prefix(tr_document_get(editor->document, key->operands[0])->name, "one."));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/simulating/drag-sets-the-start", test_drag_sets_the_start);
  g_test_add_func("/simulating/throw-plays-again-from-the-file",
                  test_throw_plays_again_from_the_file);
  g_test_add_func("/simulating/grabs-an-actor-where-it-is-seen",
                  test_grabs_an_actor_where_it_is_seen);
  g_test_add_func("/simulating/escape-lets-go", test_escape_lets_go);
  g_test_add_func("/simulating/bakes", test_bakes);
  g_test_add_func("/simulating/bake-needs-names-in-parts", test_bake_needs_names_in_parts);
  g_test_add_func("/simulating/key-names-a-member", test_key_names_a_member);
  return g_test_run();
}
