/* Keying poses in the editor. */
#include "src/editor/keying.h"

#include "src/editor/commands.h"
#include "src/editor/offers.h"
#include "src/editor/poses.h"
#include "src/editor/selection.h"
#include "src/editor/timing.h"
#include "src/editor/view.h"
#include "src/editor/watch.h"
#include "tests/editor/hand.h"

#define ARM                                                                                        \
  "S: point 0 0;E: point 40 0;H: point 80 0;fix S;upper: bone S E rest=(0, 0, 40, 0);fore: bone "  \
  "E H rest=(40, 0, 80, 0)"

static TrEditor *timed_editor(const char *records)
{
  TrEditor *editor = editor_new(records);
  tr_editor_open_timeline(editor, TRUE);
  return editor;
}

static void go(TrEditor *editor, double frame)
{
  tr_editor_go_to_frame(editor, frame);
  while (tr_editor_wants_ticks(editor))
    tr_editor_tick(editor, 0);
}

static void test_turns_are_keyed_and_undone(void)
{
  g_autoptr(TrEditor) editor = timed_editor(ARM);
  go(editor, 10);
  drag(editor, xy(60, 0), xy(40, 20));
  go(editor, 20);
  drag(editor, xy(20, 0), xy(0, -20));
  /* The upper arm waits until the frame of the pose before. */
  go(editor, 10);
  assert_near(place_of(editor, "H"), xy(40, 40), 1e-6);
  go(editor, 15);
  assert_near(place_of(editor, "E"), polar(xy(0, 0), 40, -45), 1e-6);
  tr_editor_set_mode(editor, TR_EDITOR_BUILD);
  assert_near(place_of(editor, "H"), xy(80, 0), 0);
  tr_editor_undo(editor);
  tr_editor_undo(editor);
  assert_records(editor, ARM);
}

static void test_goal_is_keyed_and_not_the_joints(void)
{
  g_autoptr(TrEditor) editor = timed_editor(ARM ";T: point 80 0;reach H T");
  go(editor, 8);
  drag(editor, xy(80, 0), xy(40, 30));
  assert_records(editor, ARM ";T: point 80 0;reach H T;key T frame=0 x=80 y=0 curve=ease;key T "
                             "frame=8 x=40 y=30 curve=ease");

  /* Its key is dragged on its path, from another frame. */
  tr_editor_select_one(editor, id_of(editor, "T"));
  go(editor, 2);
  drag(editor, xy(40, 30), xy(0, 50));
  g_assert_cmpfloat(editor->timing.frame, ==, 8);
  go(editor, 4);
  assert_near(place_of(editor, "H"), xy(40, 25), 1e-5);
}

static void test_without_auto_key(void)
{
  g_autoptr(TrEditor) editor = timed_editor(ARM);
  tr_editor_set_auto_keys(editor, FALSE);
  go(editor, 5);
  drag(editor, xy(60, 0), xy(40, 20));
  g_assert_false(tr_editor_is_modified(editor));
  go(editor, 6);
  assert_near(place_of(editor, "H"), xy(80, 0), 1e-9);
  drag(editor, xy(60, 0), xy(40, 20));
  tr_editor_insert_key(editor);
  go(editor, 3);
  assert_near(place_of(editor, "H"), polar(xy(40, 0), 40, 45), 1e-6);
  go(editor, 12);
  tr_editor_set_auto_keys(editor, TRUE);
  tr_editor_reset_pose(editor);
  go(editor, 9);
  assert_near(place_of(editor, "H"), polar(xy(40, 0), 40, 45), 1e-6);
}

static void test_typed_values(void)
{
  g_autoptr(TrEditor) editor = timed_editor("k: param 2;A: point 0 0;B: point 4 0;fix A;b: bar A B "
                                            "length=2*k;c: bar A B length=4 mode=off");
  go(editor, 10);
  g_assert_true(tr_editor_set_field(editor, id_of(editor, "k"), 0, "6", NULL));
  g_assert_false(tr_editor_set_field(editor, id_of(editor, "k"), 0, "nothing", NULL));
  /* A dimension is designed, until it has a key. */
  g_assert_true(tr_editor_set_field(editor, id_of(editor, "c"), 0, "5", NULL));
  g_assert_cmpint(tr_editor_keyedness(editor, id_of(editor, "c"), 0), ==, TR_KEYED_NEVER);
  go(editor, 5);
  assert_near(place_of(editor, "B"), xy(8, 0), 1e-9);
  g_autofree char *shown = tr_editor_field_text(editor, id_of(editor, "k"), 0);
  g_assert_cmpstr(shown, ==, "4");
  tr_editor_toggle_key(editor, id_of(editor, "k"), 0);
  g_assert_cmpint(tr_editor_keyedness(editor, id_of(editor, "k"), 0), ==, TR_KEYED_HERE);
  tr_editor_toggle_key(editor, id_of(editor, "k"), 0);
  g_assert_cmpint(tr_editor_keyedness(editor, id_of(editor, "k"), 0), ==, TR_KEYED_ELSEWHERE);
}

static void test_planting(void)
{
  g_autoptr(TrEditor) editor = timed_editor("H: point 0 0;F: point 0 -40;leg: bone H F;key leg "
                                            "frame=0 angle=0;key leg frame=20 angle=-60");
  go(editor, 10);
  const TrVec3 foot = place_of(editor, "F");
  tr_editor_key_ground(editor, id_of(editor, "F"));
  go(editor, 20);
  assert_near(place_of(editor, "F"), foot, 1e-9);
  assert_near(place_of(editor, "H"), polar(foot, 40, 30), 1e-6);
}

static void test_camera_and_loop(void)
{
  g_autoptr(TrEditor) editor = timed_editor("scene start=2 end=10");
  tr_editor_key_camera(editor);
  go(editor, 10);
  tr_editor_pan(editor, xy(-400, 0));
  tr_editor_key_camera(editor);
  go(editor, 6);
  assert_near(editor->camera.centre, xy(50, 0), 1e-9);
  tr_editor_set_playing(editor, TRUE);
  tr_editor_tick(editor, 0.16);
  g_assert_cmpfloat(editor->timing.shown->frame, ==, 10);
  tr_editor_tick(editor, 0.02);
  g_assert_cmpfloat(editor->timing.shown->frame, ==, 2);
}

static void test_following_a_drawn_path(void)
{
  g_autoptr(TrEditor) editor = editor_new("P: point -50 -50");
  tr_editor_set_tool(editor, &tr_kind_path);
  for (int x = 0; x <= 60; x += 30)
    click(editor, xy(x, 0));
  tr_editor_key(editor, TR_KEY_ENTER);
  tr_editor_set_tool(editor, NULL);
  click(editor, xy(15, 0));
  shift_click(editor, xy(-50, -50));
  tr_editor_constrain(editor, &tr_kind_follow);
  go(editor, 45);
  assert_near(place_of(editor, "P"), xy(45, 0), 1e-9);
}

static void test_watching_shows_the_scene_itself(void)
{
  g_autoptr(TrEditor) editor = timed_editor(ARM ";key fore frame=0 angle=90");
  tr_editor_set_watching(editor, TRUE);
  assert_near(place_of(editor, "H"), xy(80, 0), 1e-9);
  tr_editor_set_watching(editor, FALSE);
  assert_near(place_of(editor, "H"), xy(40, 40), 1e-6);
}

static void test_keyed_parameter_is_not_duplicated(void)
{
  g_autoptr(TrEditor) editor = timed_editor("t: param 20;key t frame=0 value=5");
  tr_editor_select_one(editor, id_of(editor, "t"));
  tr_editor_duplicate(editor);
  assert_records(editor, "t: param 20;key t frame=0 value=5");
}

static void test_far_frame_is_reached_before_keying(void)
{
  g_autoptr(TrEditor) editor =
      timed_editor(ARM ";key upper frame=0 angle=0;key upper frame=4000 angle=90");
  tr_editor_go_to_frame(editor, 4000);
  tr_editor_insert_key(editor);
  go(editor, 4000);
  assert_near(place_of(editor, "E"), xy(0, 40), 1e-5);
}

static void test_running_motor_keeps_its_past(void)
{
  g_autoptr(TrEditor) editor =
      timed_editor("O: point 0 0;A: point 40 0;fix O;bar O A;m: motor O A angle=0 speed=90;Z: "
                   "point -50 -50;key Z frame=20 x=-60");
  go(editor, 30);
  tr_editor_toggle_key(editor, id_of(editor, "m"), 0);
  go(editor, 10);
  assert_near(place_of(editor, "A"), polar(xy(0, 0), 40, 30), 1e-5);
}

static void test_drags_of_points_that_others_hold(void)
{
  g_autoptr(TrEditor) grounded =
      timed_editor("A: point 0 0;B: point 60 0;f: fix A;key f frame=0 x=0;key f frame=10 x=20");
  go(grounded, 10);
  drag(grounded, xy(20, 0), xy(30, 10));
  assert_near(place_of(grounded, "A"), xy(30, 10), 1e-6);

  g_autoptr(TrEditor) led =
      timed_editor("A: point 0 0;B: point 30 0;C: point 60 0;P: point 15 0;w: "
                   "path A B C;follow P w along=0.25");
  g_autofree char *before = records_of(led);
  go(led, 3);
  drag(led, xy(15, 0), xy(15, 30));
  assert_records(led, before);
  assert_near(place_of(led, "P"), xy(15, 0), 1e-6);
}

static void test_keys_on_twos(void)
{
  g_autoptr(TrEditor) editor =
      timed_editor("scene hold=2;A: point 0 0;B: point 60 0;key A frame=0 x=0;key A frame=10 x=20");
  go(editor, 5);
  drag(editor, xy(8, 0), xy(8, 30));
  assert_near(place_of(editor, "A"), xy(8, 30), 1e-6);
}

static void test_planting_at_frame_0_keeps_the_pose(void)
{
  g_autoptr(TrEditor) editor =
      timed_editor("S: point 0 0;E: point 40 0;b: bone S E;key b frame=0 angle=90");
  const TrVec3 posed = place_of(editor, "E");
  g_assert_cmpfloat(tr_distance(posed, xy(40, 0)), >, 10);
  tr_editor_key_ground(editor, id_of(editor, "E"));
  assert_near(place_of(editor, "E"), posed, 1e-6);
}

static void test_first_shot_is_keyed(void)
{
  g_autoptr(TrEditor) editor = timed_editor("A: point 0 0;key A frame=8 x=0");
  tr_editor_key_camera(editor);
  go(editor, 10);
  tr_editor_pan(editor, xy(-400, 0));
  tr_editor_key_camera(editor);
  go(editor, 5);
  assert_near(editor->camera.centre, xy(50, 0), 1e-9);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/keying/turns", test_turns_are_keyed_and_undone);
  g_test_add_func("/keying/goal", test_goal_is_keyed_and_not_the_joints);
  g_test_add_func("/keying/by-hand", test_without_auto_key);
  g_test_add_func("/keying/typed", test_typed_values);
  g_test_add_func("/keying/planting", test_planting);
  g_test_add_func("/keying/camera", test_camera_and_loop);
  g_test_add_func("/keying/watching", test_watching_shows_the_scene_itself);
  g_test_add_func("/keying/path", test_following_a_drawn_path);
  g_test_add_func("/keying/keyed-parameter-is-not-duplicated",
                  test_keyed_parameter_is_not_duplicated);
  g_test_add_func("/keying/far-frame-is-reached-before-keying",
                  test_far_frame_is_reached_before_keying);
  g_test_add_func("/keying/running-motor-keeps-its-past", test_running_motor_keeps_its_past);
  g_test_add_func("/keying/drags-of-points-that-others-hold",
                  test_drags_of_points_that_others_hold);
  g_test_add_func("/keying/keys-on-twos", test_keys_on_twos);
  g_test_add_func("/keying/planting-at-frame-0", test_planting_at_frame_0_keeps_the_pose);
  g_test_add_func("/keying/first-shot", test_first_shot_is_keyed);
  return g_test_run();
}
