#include "src/editor/designing.h"

#include "src/editor/job.h"
#include "tests/editor/hand.h"

static void wait_for(TrJob *const *job)
{
  while (*job)
    g_main_context_iteration(NULL, TRUE);
}

static guint count_of(const TrEditor *editor, const TrKind *kind)
{
  guint n = 0;
  TR_FOREACH_RECORD (record, editor->document)
    n += record->kind == kind;
  return n;
}

/* So much of an ellipse round the origin. */
static void sketch(TrEditor *editor, guint degrees)
{
  TrVec3 at = xy(40, 0);
  press_at(editor, at, 0);
  for (guint angle = 0; angle <= degrees; angle += 5) {
    at = xy(40 * cos(angle * TR_DEGREE), 20 * sin(angle * TR_DEGREE));
    move_to(editor, at);
  }
  release_at(editor, at, 0);
}

static void test_sketch(void)
{
  g_autoptr(TrEditor) editor = editor_new("");
  tr_editor_set_marking(editor, TR_MARK_SKETCH);
  click(editor, xy(5, 5));
  press_at(editor, xy(0, 0), 0);
  move_to(editor, xy(50, 50));
  tr_editor_key(editor, TR_KEY_ESCAPE);
  release_at(editor, xy(50, 50), 0);
  g_assert_false(tr_document_can_undo(editor->document));

  static const guint sweeps[] = {200, 345, 400};
  for (guint i = 0; i < G_N_ELEMENTS(sweeps); i++) {
    sketch(editor, sweeps[i]);
    g_autoptr(TrTargets) targets = tr_scene_targets(editor->document);
    g_assert_true(tr_targets_are_curve(targets));
    g_assert_cmpint(tr_targets_are_closed(targets), ==, sweeps[i] > 300);
    for (guint k = 0; k < targets->points->len; k++) {
      const TrVec3 at = tr_targets_point(targets, k)->at;
      g_assert_cmpfloat_with_epsilon(hypot(at.x / 40, at.y / 20), 1, 0.03);
    }
  }
  for (guint i = 0; i < G_N_ELEMENTS(sweeps); i++)
    tr_editor_undo(editor);
  assert_records(editor, "");
}

static void test_points_and_poses(void)
{
  g_autoptr(TrEditor) editor = editor_new("");
  tr_editor_set_marking(editor, TR_MARK_POINTS);
  click(editor, xy(0, 0));
  click(editor, xy(20, 10));
  drag(editor, xy(0, 0), xy(-10, 0));
  assert_records(editor, "target points=(-10, 0, 20, 10)");
  tr_editor_set_marking(editor, TR_MARK_POSES);
  drag(editor, xy(0, 0), xy(20, 20));
  click(editor, xy(40, 0));
  assert_records(editor, "target points=(0, 0, 40, 0) directions=(45, 45)");
  drag(editor, polar(xy(40, 0), 10, 45), xy(40, 30));
  assert_records(editor, "target points=(0, 0, 40, 0) directions=(45, 90)");
  tr_editor_key(editor, TR_KEY_ESCAPE);
  g_assert_false(tr_editor_has_tool(editor));
  drag(editor, xy(0, 0), xy(0, 20));
  assert_records(editor, "target x=0 y=20 points=(0, 0, 40, 0) directions=(45, 90)");
}

static void test_choosing(void)
{
  g_autoptr(TrEditor) editor = editor_new("target points=(0, 0, 30, 10, 50, 40)");
  g_assert_true(editor->designing.is_open);
  wait_for(&editor->designing.search);
  tr_editor_choose_candidate(editor, 0);
  g_assert_true(editor->playing);
  assert_near(place_of(editor, "P"), xy(0, 0), 1e-4);
  tr_editor_tick(editor, 0.1);
  const TrVec3 pivot = place_of(editor, "G");

  tr_editor_choose_candidate(editor, 1);
  g_assert_cmpuint(count_of(editor, &tr_kind_point), ==, 5);
  g_assert_true(tr_editor_is_candidate_chosen(editor, 1));
  tr_editor_undo(editor);
  assert_near(place_of(editor, "G"), pivot, 0);
  g_assert_true(tr_editor_is_candidate_chosen(editor, 0));

  /* Once edited it is the user's own, and the next comes beside it. */
  g_assert_true(tr_editor_rename(editor, id_of(editor, "crank"), "mine", NULL));
  tr_editor_choose_candidate(editor, 1);
  g_assert_cmpuint(count_of(editor, &tr_kind_motor), ==, 2);
  for (guint i = 0; i < 3; i++)
    tr_editor_undo(editor);
  assert_records(editor, "target points=(0, 0, 30, 10, 50, 40)");
}

static void test_search_follows_edits(void)
{
  g_autoptr(TrEditor) editor = editor_new("");
  tr_editor_open_synthesis(editor, TRUE);
  g_assert_null(editor->designing.search);
  sketch(editor, 360);
  g_assert_nonnull(editor->designing.search);
  tr_editor_cancel_search(editor);
  g_assert_null(editor->designing.search);

  tr_editor_set_brief(editor, &(TrBrief){.type = TR_SYNTH_SLIDER_CRANK});
  while (editor->designing.candidates->len == 0)
    g_main_context_iteration(NULL, TRUE);
  tr_editor_cancel_search(editor);
  tr_editor_choose_candidate(editor, 0);
  g_assert_cmpuint(count_of(editor, &tr_kind_slider), ==, 1);

  tr_editor_clear_targets(editor);
  g_assert_cmpuint(editor->designing.candidates->len, ==, 0);
  tr_editor_undo(editor);
  g_assert_nonnull(editor->designing.search);
  tr_editor_open_synthesis(editor, FALSE);
  g_assert_null(editor->designing.search);
}

static void test_tuning(void)
{
  g_autoptr(TrEditor) editor = editor_new("O: point 0 0; P: point 20 0; fix O; arm: bar O P; motor "
                                          "O P; trace P; target points=(30, 0, 0, 30, -30, 0)");
  g_autofree char *before = records_of(editor);
  tr_editor_select_one(editor, id_of(editor, "arm"));
  tr_editor_tune(editor);
  tr_editor_cancel_job(editor);
  assert_records(editor, before);

  tr_editor_tune(editor);
  wait_for(&editor->tuning);
  assert_near(place_of(editor, "P"), xy(30, 0), 1e-3);
  tr_editor_undo(editor);
  assert_records(editor, before);

  tr_editor_tune(editor);
  g_assert_true(tr_editor_set_field(editor, id_of(editor, "arm"), 0, "21", NULL));
  wait_for(&editor->tuning);
  g_assert_cmpfloat(number_of(editor, "arm"), ==, 21);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/designing/sketch", test_sketch);
  g_test_add_func("/designing/points-and-poses", test_points_and_poses);
  g_test_add_func("/designing/choosing", test_choosing);
  g_test_add_func("/designing/search-follows-edits", test_search_follows_edits);
  g_test_add_func("/designing/tuning", test_tuning);
  return g_test_run();
}
