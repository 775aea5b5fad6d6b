/* Dropping captures on scenes, and the Capture panel's commands. */
#include "src/editor/capturing.h"

#include "src/editor/timing.h"
#include "src/editor/tracking.h"
#include "src/editor/watch.h"
#include "src/kinds/timing.h"
#include "tests/capture/walker.h"
#include "tests/editor/hand.h"
#include "tests/formats/files.h"

static void drop_walk(TrEditor *editor, const char *name)
{
  walker_save(walker_new(100), name);
  g_assert_true(read_file(editor, TR_READ_IMPORT, file_path(name), TR_NONE));
}

static TrEditor *editor_with_figure(void)
{
  g_autofree char *figure = biped_text(PLAIN_BUILD);
  g_autofree char *records = g_strconcat("scene units=cm;", figure, "pin: fix ankle.L", NULL);
  return editor_new(records);
}

static TrVec3 place_at(TrEditor *editor, guint frame, const char *name)
{
  return tr_player_point(editor->timing.player, frame, id_of(editor, name));
}

static guint count(const TrEditor *editor, const TrKind *kind)
{
  guint n = 0;
  TR_FOREACH_RECORD (record, editor->document)
    n += record->kind == kind;
  return n;
}

static void test_a_drop_walks_and_undoes_in_one_step(void)
{
  g_autoptr(TrEditor) editor = editor_with_figure();
  g_autofree char *before = records_of(editor);
  drop_walk(editor, "walk.bvh");
  g_assert_true(editor->playing && editor->timing.shows_captures);
  g_assert_cmpint(tr_record_mode(tr_document_find(editor->document, "pin")), ==, TR_MODE_OFF);
  g_assert_cmpfloat_with_epsilon(place_at(editor, 30, "hips").z, WALKER_STRIDE * 78 / 84, 1e-6);
  tr_editor_undo(editor);
  assert_records(editor, before);
  file_write("cut.bvh", "HIERARCHY\nROOT a\n{\nOFFSET 0", -1);
  g_assert_false(read_file(editor, TR_READ_IMPORT, file_path("cut.bvh"), TR_NONE));
  assert_records(editor, before);
}

static void test_strips_go_with_their_captures(void)
{
  g_autoptr(TrEditor) editor = editor_with_figure();
  drop_walk(editor, "walk.bvh");
  drop_walk(editor, "other.bvh");
  g_assert_cmpuint(count(editor, &tr_kind_capture), ==, 2);
  g_assert_cmpuint(count(editor, &tr_kind_strip), ==, 1);
  g_assert_true(tr_editor_rename(editor, id_of(editor, "other"), "stroll", NULL));
  g_assert_true(tr_strip_plays(tr_document_first_of(editor->document, &tr_kind_strip), "stroll"));
  tr_editor_map_bone(editor, 0, 1);
  tr_editor_select_one(editor, id_of(editor, "stroll"));
  tr_editor_delete(editor);
  g_assert_cmpuint(count(editor, &tr_kind_strip) + count(editor, &tr_kind_map), ==, 0);
}

static void test_a_table_and_a_walk_play_together(void)
{
  g_autoptr(TrEditor) editor = editor_with_figure();
  file_write("knob.csv", "time,knob\n0,0\n1,1\n", -1);
  g_assert_true(read_file(editor, TR_READ_IMPORT, file_path("knob.csv"), TR_NONE));
  drop_walk(editor, "walk.bvh");
  g_assert_cmpuint(count(editor, &tr_kind_strip), ==, 2);
  g_assert_true(read_file(editor, TR_READ_IMPORT, file_path("knob.csv"), TR_NONE));
  g_assert_cmpuint(count(editor, &tr_kind_strip), ==, 3);
  g_assert_cmpfloat_with_epsilon(place_at(editor, 30, "hips").z, WALKER_STRIDE * 78 / 84, 1e-6);
}

static void test_the_map_keeps_only_what_differs(void)
{
  g_autoptr(TrEditor) editor = editor_with_figure();
  drop_walk(editor, "walk.bvh");
  tr_editor_map_bone(editor, 1, TR_NONE);
  tr_editor_map_bone(editor, 0, 1);
  tr_editor_map_bone(editor, 0, 0);
  g_assert_cmpuint(count(editor, &tr_kind_map), ==, 1);
  g_assert_true(tr_editor_save_map(editor, file_path("map.csv"), NULL));
  tr_editor_reset_map(editor);
  g_assert_cmpuint(count(editor, &tr_kind_map), ==, 0);
  g_assert_true(tr_editor_load_map(editor, file_path("map.csv"), NULL));
  g_assert_cmpuint(tr_document_first_of(editor->document, &tr_kind_map)->operands[1], ==,
                   id_of(editor, "spine1"));
}

static void test_its_own_skeleton_changes_with_its_units(void)
{
  g_autoptr(TrEditor) editor = editor_new("");
  drop_walk(editor, "walk.bvh");
  const TrVec3 knee = place_at(editor, 20, "LeftLeg_head");
  g_autoptr(TrCapture) walk = walker_new(21);
  assert_near(knee, joint_at(walk, "LeftLeg", 20), 1e-5);
  tr_editor_set_capture_choice(editor, TR_CAPTURE_UNITS, tr_capture_choice_of_unit(0.0254));
  assert_near(place_at(editor, 20, "LeftLeg_head"), tr_scale(knee, 2.54), 1e-5);
}

static void test_a_found_loop_walks_on(void)
{
  g_autoptr(TrEditor) editor = editor_with_figure();
  drop_walk(editor, "walk.bvh");
  tr_editor_find_loop(editor);
  g_assert_cmpuint(tr_player_last_frame(editor->timing.player), ==, 4UL * 30);
  g_assert_cmpfloat_with_epsilon(place_at(editor, 120, "hips").z, 4 * WALKER_STRIDE * 78 / 84,
                                 1e-6);
}

static void test_the_selection_follows_from_where_it_is(void)
{
  g_autoptr(TrEditor) editor =
      editor_new("O: point 0 0; A: point 0 10; fix O; bar O A; drive: motor O A;"
                 "S: point 50 0; E: point 90 30; W: point 130 0; fix S; bar S E; bar E W");
  drop_walk(editor, "walk.bvh");
  tr_editor_select_one(editor, id_of(editor, "drive"));
  tr_editor_track(editor, "LeftLeg.bend");
  assert_near(place_at(editor, 24, "A"), polar(xy(0, 0), 10, 90 + walker_knee(48) - walker_knee(0)),
              1e-2);
  tr_editor_select_one(editor, id_of(editor, "W"));
  tr_editor_track(editor, "Head");
  g_assert_cmpuint(count(editor, &tr_kind_reach), ==, 1);
  assert_near(place_at(editor, 0, "W"), xy(130, 0), 0.5);
  g_autoptr(TrCapture) walk = walker_new(20);
  assert_near(place_at(editor, 9, "W"),
              xy(130, 10 * (joint_at(walk, "Head", 18).y - joint_at(walk, "Head", 0).y)), 0.5);
}

static void test_a_drop_while_the_solver_is_paused(void)
{
  g_autoptr(TrEditor) editor = editor_with_figure();
  tr_editor_set_watching(editor, TRUE);
  drop_walk(editor, "walk.bvh");
  g_assert_cmpuint(count(editor, &tr_kind_capture), ==, 1);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/capturing/a-drop-walks-and-undoes-in-one-step",
                  test_a_drop_walks_and_undoes_in_one_step);
  g_test_add_func("/capturing/strips-go-with-their-captures", test_strips_go_with_their_captures);
  g_test_add_func("/capturing/a-table-and-a-walk-play-together",
                  test_a_table_and_a_walk_play_together);
  g_test_add_func("/capturing/the-map-keeps-only-what-differs",
                  test_the_map_keeps_only_what_differs);
  g_test_add_func("/capturing/its-own-skeleton-changes-with-its-units",
                  test_its_own_skeleton_changes_with_its_units);
  g_test_add_func("/capturing/a-drop-while-the-solver-is-paused",
                  test_a_drop_while_the_solver_is_paused);
  g_test_add_func("/capturing/a-found-loop-walks-on", test_a_found_loop_walks_on);
  g_test_add_func("/capturing/the-selection-follows-from-where-it-is",
                  test_the_selection_follows_from_where_it_is);
  return g_test_run();
}
