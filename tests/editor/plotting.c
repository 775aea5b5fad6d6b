#include "src/editor/plotting.h"
#include "tests/editor/hand.h"

#define CRANK                                                                                      \
  "O: point 0 0; A: point 20 0; fix O; crank: bar O A length=20; drive: motor O A angle=0 "        \
  "speed=180; trace A"

static const TrStudy *study_of(TrEditor *editor)
{
  while (editor->plotting->job)
    g_main_context_iteration(NULL, TRUE);
  return editor->plotting->study;
}

static void test_follows_edits(void)
{
  g_autoptr(TrEditor) editor = editor_new(CRANK);
  tr_editor_open_plots(editor, TRUE);
  for (guint i = 0; i < 3; i++)
    tr_editor_set_field(editor, id_of(editor, "crank"), 0, (const char *[]){"5", "7", "30"}[i],
                        NULL);
  g_assert_cmpfloat_with_epsilon(tr_study_row(study_of(editor), 0)[17], 30 * G_PI, 1e-9);
  tr_editor_undo(editor);
  g_assert_cmpfloat_with_epsilon(tr_study_row(study_of(editor), 0)[17], 7 * G_PI, 1e-9);
  settle(editor);
  tr_editor_scrub(editor, 0.25);
  g_assert_cmpfloat_with_epsilon(tr_editor_chart(editor, 300, 200, &tr_palette_light).playhead, 90,
                                 1e-9);
}

static void test_choosing(void)
{
  g_autoptr(TrEditor) editor = editor_new(CRANK);
  tr_editor_open_plots(editor, TRUE);
  tr_editor_toggle_plot(editor, id_of(editor, "crank"), TR_READING_OMEGA);
  g_autofree char *records = records_of(editor);
  g_assert_nonnull(strstr(records, "plot A show=speed;plot crank show=omega"));
  tr_editor_toggle_plot(editor, id_of(editor, "A"), TR_READING_SPEED);
  g_assert_cmpuint(study_of(editor)->gauges->len, ==, 1);
  g_assert_cmpfloat_with_epsilon(tr_study_row(study_of(editor), 0)[0], 180, 1e-9);

  tr_editor_select_one(editor, id_of(editor, "crank"));
  tr_editor_delete(editor);
  g_assert_null(tr_document_first_of(editor->document, &tr_kind_plot));
  for (guint i = 0; i < 3; i++)
    tr_editor_undo(editor);
  g_assert_null(tr_document_first_of(editor->document, &tr_kind_plot));
  g_assert_cmpuint(study_of(editor)->gauges->len, ==, 1);
}

static void test_load_stands_for_its_point(void)
{
  g_autoptr(TrEditor) editor = editor_new(CRANK "; push: load A fx=5");
  tr_editor_select_one(editor, id_of(editor, "A"));
  g_autoptr(GArray) of_point = tr_editor_plot_choices(editor);
  tr_editor_select_one(editor, id_of(editor, "push"));
  g_autoptr(GArray) of_load = tr_editor_plot_choices(editor);
  g_assert_cmpuint(of_load->len, ==, of_point->len);
}

static void test_suggests_for_gears(void)
{
  g_autoptr(TrEditor) editor =
      editor_new("O: point 0 0; A: point 10 0; G: point 30 0; B: point 50 0; fix O; fix G; "
                 "bar O A; bar G B; motor O A; gear O A G B ratio=-1/2");
  tr_editor_open_plots(editor, TRUE);
  g_assert_cmpuint(study_of(editor)->gauges->len, ==, 1);
  g_assert_cmpstr(((const TrGauge *)study_of(editor)->gauges->pdata[0])->name, ==, "B");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/plotting/follows-edits", test_follows_edits);
  g_test_add_func("/plotting/choosing", test_choosing);
  g_test_add_func("/plotting/load-stands-for-its-point", test_load_stands_for_its_point);
  g_test_add_func("/plotting/suggests-for-gears", test_suggests_for_gears);
  return g_test_run();
}
