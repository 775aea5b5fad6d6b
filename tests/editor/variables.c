/* Variables and equations under the hand. */
#include "src/assembly/variables.h"
#include "src/editor/offers.h"
#include "src/editor/watch.h"
#include "tests/editor/hand.h"

#define THERMOMETER                                                                                \
  "A: point 0 0;B: point 0 50;C: variable 20 at=A to=B show=bar min=0 max=100;F: variable 68;"     \
  "equation \"F = 1.8*C + 32\""

static double value_of(const TrEditor *editor, const char *name)
{
  return tr_assembly_number(editor->assembly, id_of(editor, name), 0);
}

static void test_drag_is_one_step(void)
{
  g_autoptr(TrEditor) editor = editor_new(THERMOMETER);
  drag(editor, xy(0, 10), xy(3, 25));
  g_assert_cmpfloat(value_of(editor, "C"), ==, 50);
  g_assert_cmpfloat_with_epsilon(value_of(editor, "F"), 122, 1e-9);
  drag(editor, xy(0, 25), xy(0, 70));
  g_assert_cmpfloat(value_of(editor, "C"), ==, 100);
  tr_editor_undo(editor);
  tr_editor_undo(editor);
  assert_records(editor, THERMOMETER);

  press_at(editor, xy(0, 10), 0);
  move_to(editor, xy(0, 40));
  tr_editor_key(editor, TR_KEY_ESCAPE);
  assert_records(editor, THERMOMETER);
}

static void test_lagging_drag_catches_up(void)
{
  g_autoptr(TrEditor) editor = editor_new(THERMOMETER);
  press_at(editor, xy(0, 10), 0);
  move_to(editor, xy(0, 15));
  /* As a solve that ran out of time leaves it. */
  editor->gesture->pointer = tr_camera_to_screen(&editor->camera, xy(0, 25));
  editor->gesture->lags = TRUE;
  settle(editor);
  g_assert_cmpfloat(value_of(editor, "C"), ==, 50);
}

static void test_drag_sets_a_parameter(void)
{
  g_autoptr(TrEditor) editor = editor_new("k: param 100; A: point 0 0; shown: variable k at=A");
  drag(editor, xy(8, 0), xy(33, 0));
  assert_records(editor, "k: param 150;A: point 0 0;shown: variable k at=A");
}

static void test_tools_and_delete(void)
{
  g_autoptr(TrEditor) editor = editor_new("");
  tr_editor_set_tool(editor, &tr_kind_variable);
  click(editor, xy(0, 0));
  tr_editor_set_tool(editor, &tr_kind_equation);
  click(editor, xy(0, 20));
  const TrId equation = tr_editor_sole_selected(editor)->id;
  g_assert_false(tr_editor_set_field(editor, equation, 0, "value = oops", NULL));
  g_assert_true(tr_editor_set_field(editor, equation, 0, "2*value = 7", NULL));
  g_assert_true(tr_editor_rename(editor, id_of(editor, "value"), "x", NULL));
  assert_records(editor, "spot: point 0 0;x: variable 3.5 at=spot;spot2: point 0 20;"
                         "equation \"2*x = 7\" at=spot2");
  tr_editor_select_one(editor, id_of(editor, "x"));
  tr_editor_delete(editor);
  assert_records(editor, "spot2: point 0 20");
}

static void test_pole_is_a_conflict(void)
{
  g_autoptr(TrEditor) editor = editor_new("r: param 1000; i: variable; equation \"9 = r*i\"");
  g_assert_true(tr_editor_set_field(editor, id_of(editor, "r"), 0, "0", NULL));
  settle(editor);
  g_assert_cmpfloat(value_of(editor, "r"), ==, 0);
  g_assert_cmpuint(editor->diagnosis->conflicts->len, ==, 1);
  g_assert_true(tr_editor_set_field(editor, id_of(editor, "r"), 0, "3", NULL));
  g_assert_true(tr_editor_set_field(editor, id_of(editor, "r"), 0, "-9", NULL));
  settle(editor);
  g_assert_cmpfloat_with_epsilon(value_of(editor, "i"), -1, 1e-10);
}

static void test_pasted_equation_has_its_own(void)
{
  g_autoptr(TrEditor) editor = editor_new(THERMOMETER);
  g_autofree char *text = scene_text(THERMOMETER);
  g_assert_true(tr_editor_paste(editor, text, NULL));
  g_assert_true(tr_editor_set_field(editor, id_of(editor, "C2"), 0, "0", NULL));
  settle(editor);
  g_assert_cmpfloat_with_epsilon(value_of(editor, "F2"), 32, 1e-9);
  g_assert_cmpfloat(value_of(editor, "F"), ==, 68);
}

static void test_offers(void)
{
  g_autoptr(TrEditor) editor = editor_new("A: point 0 0; B: point 30 0; v: variable; i: variable");
  g_assert_false(tr_editor_offers(editor, &tr_kind_equation));
  const TrId ends[] = {id_of(editor, "A"), id_of(editor, "B")};
  for (guint end = 0; end < 2; end++) {
    tr_editor_select(editor, (TrIndices){ends, 2});
    g_assert_false(tr_editor_offers(editor, &tr_kind_symbol));
    tr_editor_select(editor,
                     (TrIndices){(TrId[]){id_of(editor, "v"), id_of(editor, "i"), ends[end]}, 3});
    tr_editor_constrain(editor, &tr_kind_terminal);
  }
  tr_editor_select(editor, (TrIndices){ends, 2});
  tr_editor_constrain(editor, &tr_kind_symbol);
  assert_records(editor,
                 "A: point 0 0;B: point 30 0;v: variable;i: variable;terminal A v i;terminal B v i;"
                 "symbol A B \"M0 5 L16 5 L16 11 L0 11 Z\"");
}

static void test_watching(void)
{
  g_autoptr(TrEditor) editor = editor_new(THERMOMETER);
  tr_editor_set_watching(editor, TRUE);
  const TrCamera *camera = &editor->camera;
  tr_editor_press(editor, tr_camera_to_screen(camera, xy(0, 10)), 1, 0);
  tr_editor_release(editor, tr_camera_to_screen(camera, xy(0, 60)), 0);
  const TrState *shown = editor->watch->panes[0].shown;
  g_assert_cmpfloat(tr_variable_value(editor->assembly, shown, id_of(editor, "C")), ==, 100);
  g_assert_cmpfloat(tr_variable_value(editor->assembly, shown, id_of(editor, "F")), ==, 68);
  tr_editor_seek_iteration(editor, 1000);
  g_assert_cmpfloat_with_epsilon(
      tr_variable_value(editor->assembly, shown, id_of(editor, "F")),
      1.8 * tr_variable_value(editor->assembly, shown, id_of(editor, "C")) + 32, 1e-6);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/variables/drag-is-one-step", test_drag_is_one_step);
  g_test_add_func("/variables/lagging-drag-catches-up", test_lagging_drag_catches_up);
  g_test_add_func("/variables/drag-sets-a-parameter", test_drag_sets_a_parameter);
  g_test_add_func("/variables/tools-and-delete", test_tools_and_delete);
  g_test_add_func("/variables/pole-is-a-conflict", test_pole_is_a_conflict);
  g_test_add_func("/variables/paste", test_pasted_equation_has_its_own);
  g_test_add_func("/variables/offers", test_offers);
  g_test_add_func("/variables/watching", test_watching);
  return g_test_run();
}
