#include "src/editor/key-pointer.h"

#include "src/formats/scene.h"
#include "tests/editor/hand.h"

static TrEditor *keyed_editor_new(const char *records)
{
  TrEditor *editor = editor_new(records);
  tr_editor_use_key_pointer(editor, TRUE);
  return editor;
}

static void test_visits(void)
{
  g_autoptr(TrEditor) editor =
      keyed_editor_new("A: point 0 0\nB: point 30 0\nfar: point 900 500\narm: bar A B length=30\n");
  static const char *const order[] = {"A", "B", "far", "arm", "A"};
  for (guint i = 0; i < G_N_ELEMENTS(order); i++) {
    tr_key_pointer_visit(editor, 1);
    g_assert_cmpuint(editor->hovered, ==, id_of(editor, order[i]));
  }
  tr_key_pointer_click(editor, 0);
  tr_key_pointer_visit(editor, -1);
  tr_key_pointer_click(editor, TR_HOLD_EXTEND);
  g_assert_true(tr_editor_is_selected(editor, id_of(editor, "A")));
  g_assert_true(tr_editor_is_selected(editor, id_of(editor, "arm")));
}

static void test_drag_is_one_edit(void)
{
  g_autoptr(TrEditor) editor = keyed_editor_new("A: point 0 0\n");
  for (guint i = 0; i < 4; i++)
    tr_key_pointer_move(editor, tr_vec(20, 0, 0), 0, TRUE);
  tr_key_pointer_move(editor, tr_vec(20, 0, 0), 0, FALSE);
  g_assert_cmpfloat_with_epsilon(place_of(editor, "A").x, 20, 1e-9);
  tr_editor_undo(editor);
  g_assert_cmpfloat(place_of(editor, "A").x, ==, 0);
}

static void test_second_click_pins(void)
{
  g_autoptr(TrEditor) editor = keyed_editor_new("A: point 0 0\n");
  tr_editor_set_mode(editor, TR_EDITOR_POSE);
  tr_key_pointer_click(editor, 0);
  g_assert_null(tr_document_first_of(editor->document, &tr_kind_fix));
  tr_key_pointer_click(editor, 0);
  g_assert_nonnull(tr_document_first_of(editor->document, &tr_kind_fix));
}

/* Whatever a scene has, going through it ends, and stays on the canvas. */
static void test_examples(void)
{
  static const char *const names[] = {"planetary", "thinglab-circuit", "fountain", "strandbeest",
                                      "cube"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *file = g_strconcat(names[i], ".trammel", NULL);
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "../data/examples", file, NULL);
    g_autoptr(TrEditor) editor = keyed_editor_new("");
    tr_key_pointer_visit(editor, -1);
    tr_editor_set_document(editor, tr_scene_load(path, NULL), NULL);
    settle(editor);
    for (guint k = 0; k < 60; k++) {
      tr_key_pointer_visit(editor, k < 40 ? -1 : 1);
      g_assert_cmpfloat(fabs(editor->gesture->pointer.x / editor->camera.width - 0.5), <, 0.5);
    }
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/key-pointer/visits", test_visits);
  g_test_add_func("/key-pointer/drag-is-one-edit", test_drag_is_one_edit);
  g_test_add_func("/key-pointer/second-click-pins", test_second_click_pins);
  g_test_add_func("/key-pointer/examples", test_examples);
  return g_test_run();
}
