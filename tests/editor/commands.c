#include "src/editor/recovery.h"
#include "src/editor/status.h"
#include "src/editor/watch.h"
#include "tests/editor/hand.h"

#define FOUR_BAR                                                                                   \
  "k: param 20;O: point 0 0;G: point 80 0;A: point 0 20;B: point 80 80;fix O;fix G;bar O A "       \
  "length=k;"                                                                                      \
  "coupler: bar A B length=100;bar G B length=80;drive: motor O A angle=90;trace A"

static void set(TrEditor *editor, const char *name, const char *text)
{
  g_assert_true(tr_editor_set_field(editor, id_of(editor, name), 0, text, NULL));
  settle(editor);
}

static void test_editing_in_play_updates_the_trace(void)
{
  g_autoptr(TrEditor) editor = editor_new(FOUR_BAR);
  tr_editor_set_playing(editor, TRUE);
  tr_editor_tick(editor, 1);
  for (int k = 21; k <= 25; k++)
    tr_editor_slide_field(editor, id_of(editor, "k"), 0, k);
  settle(editor);
  assert_near(place_of(editor, "A"), xy(-25, 0), 1e-9);
  const GArray *trace = g_array_index(editor->travel->traces, TrTrace, 0).points;
  for (guint i = 0; i < trace->len; i++)
    g_assert_cmpfloat_with_epsilon(tr_length(g_array_index(trace, TrVec3, i)), 25, 1e-9);
  g_assert_true(tr_editor_is_playing(editor));
  tr_editor_undo(editor);
  assert_near(place_of(editor, "A"), xy(-20, 0), 1e-9);
}

static void test_wrong_value_changes_nothing(void)
{
  g_autoptr(TrEditor) editor = editor_new(FOUR_BAR);
  g_assert_false(tr_editor_set_field(editor, id_of(editor, "k"), 0, "-3", NULL));
  g_assert_false(tr_editor_set_field(editor, id_of(editor, "k"), 0, "k+1", NULL));
  g_assert_false(read_file(editor, TR_READ_OPEN, "absent.trammel", TR_NONE));
  tr_editor_select_one(editor, id_of(editor, "k"));
  tr_editor_delete(editor);
  assert_records(editor, FOUR_BAR);
  g_assert_false(tr_editor_is_modified(editor));
}

static void test_conflict_and_its_ways_out(void)
{
  g_autoptr(TrEditor) editor = editor_new(FOUR_BAR);
  const TrId coupler = id_of(editor, "coupler");
  set(editor, "coupler", "500");
  g_assert_true(editor->emphasis[coupler] & TR_EMPHASIS_GUILTY);
  tr_editor_set_record_mode(editor, coupler, TR_MODE_MEASURE);
  settle(editor);
  g_assert_cmpuint(editor->diagnosis->freedom.dof, ==, 2);
  g_assert_cmpfloat_with_epsilon(number_of(editor, "coupler"), 100, 1e-9);
  tr_editor_set_record_mode(editor, coupler, TR_MODE_ON);
  settle(editor);
  assert_near(place_of(editor, "B"), xy(80, 80), 1e-9);
  g_autofree char *summary = tr_editor_summary(editor);
  g_assert_true(g_str_has_prefix(summary, "1 degree of freedom"));
}

static void test_scrub_and_flip(void)
{
  g_autoptr(TrEditor) editor = editor_new(FOUR_BAR);
  tr_editor_scrub(editor, 0.75);
  settle(editor);
  tr_editor_select_one(editor, id_of(editor, "B"));
  tr_editor_flip(editor);
  assert_near(place_of(editor, "B"), dyad(xy(0, -20), 100, xy(80, 0), 80, -1), 1e-9);
  tr_editor_undo(editor);
  assert_near(place_of(editor, "B"), dyad(xy(0, -20), 100, xy(80, 0), 80, 1), 1e-9);
}

static void test_watching_leaves_the_scene_alone(void)
{
  g_autoptr(TrEditor) editor = editor_new(FOUR_BAR);
  tr_editor_set_watching(editor, TRUE);
  drag(editor, xy(80, 80), xy(60, -50));
  tr_editor_watch_solver(editor, 1, &tr_solver_auto);
  const TrWatchPane *panes = editor->watch->panes;
  const guint b = tr_assembly_anchor(editor->assembly, id_of(editor, "B"));
  assert_near(panes[0].shown->at[b], xy(60, -50), 1e-9);
  assert_near(panes[1].shown->at[b], xy(60, -50), 1e-9);
  tr_editor_step(editor, 1);
  g_assert_cmpfloat(g_array_index(panes[0].errors, double, 1), <,
                    g_array_index(panes[0].errors, double, 0));
  tr_editor_set_playing(editor, TRUE);
  tr_editor_tick(editor, 1e6);
  g_assert_false(tr_editor_wants_ticks(editor));
  const TrVec3 crossed = dyad(xy(0, 20), 100, xy(80, 0), 80, -1);
  assert_near(panes[0].shown->at[b], crossed, 1e-6);
  assert_records(editor, FOUR_BAR);
  tr_editor_keep_watched_pose(editor);
  assert_near(place_of(editor, "B"), crossed, 1e-6);
  g_assert_true(tr_editor_is_modified(editor));
}

static void test_large_scene_is_analysed_on_another_thread(void)
{
  g_autoptr(GString) chain = g_string_new("p0: point 0 0;fix p0");
  for (int i = 1; i <= 400; i++)
    g_string_append_printf(chain, ";p%d: point %d %d;bar p%d p%d", i, i, i % 2, i - 1, i);
  g_autoptr(TrEditor) editor = editor_new(chain->str);
  tr_editor_select_one(editor, id_of(editor, "p400"));
  tr_editor_delete(editor);
  g_assert_null(editor->diagnosis);
  tr_editor_undo(editor);
  settle(editor);
  g_assert_cmpuint(editor->diagnosis->freedom.dof, ==, 400);
}

static void test_unnamed_point_is_named_when_needed(void)
{
  g_autoptr(TrEditor) editor = editor_new("point 0 0");
  tr_editor_set_tool(editor, &tr_kind_fix);
  click(editor, xy(0, 0));
  assert_records(editor, "A: point 0 0;fix A");
}

static void test_delete_while_pulling_apart(void)
{
  g_autoptr(TrEditor) editor = editor_new(FOUR_BAR);
  tr_editor_set_watching(editor, TRUE);
  tr_editor_select_all(editor);
  press_at(editor, xy(80, 80), 0);
  move_to(editor, xy(60, 60));
  tr_editor_delete(editor);
  release_at(editor, xy(50, 50), 0);
  assert_records(editor, "k: param 20");
}

static void test_recovery(void)
{
  const char *folder = scratch_folder();
  g_autoptr(TrEditor) editor = editor_new(FOUR_BAR);
  g_autoptr(TrEditor) later = tr_editor_new();
  editor->path = g_strdup("/somewhere/leg.trammel");
  set(editor, "k", "22");
  TrRecovery *running = tr_recovery_new(folder);
  g_assert_true(tr_recovery_keep(running, editor, NULL));
  g_assert_null(tr_recovery_claim(folder));
  tr_recovery_free(running);

  g_autoptr(TrRecovery) left = tr_recovery_claim(folder);
  g_assert_true(tr_recovery_restore(left, later, NULL));
  g_assert_cmpfloat(number_of(later, "k"), ==, 22);
  g_assert_cmpstr(later->path, ==, editor->path);
  g_assert_true(tr_editor_is_modified(later));
  tr_recovery_discard(left);
  g_assert_null(tr_recovery_claim(folder));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/commands/editing-in-play", test_editing_in_play_updates_the_trace);
  g_test_add_func("/commands/wrong-value", test_wrong_value_changes_nothing);
  g_test_add_func("/commands/conflict", test_conflict_and_its_ways_out);
  g_test_add_func("/commands/scrub-and-flip", test_scrub_and_flip);
  g_test_add_func("/commands/watching", test_watching_leaves_the_scene_alone);
  g_test_add_func("/commands/large-scene", test_large_scene_is_analysed_on_another_thread);
  g_test_add_func("/commands/recovery", test_recovery);
  g_test_add_func("/commands/unnamed-point", test_unnamed_point_is_named_when_needed);
  g_test_add_func("/commands/delete-while-pulling", test_delete_while_pulling_apart);
  return g_test_run();
}
