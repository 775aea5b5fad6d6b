#include "src/editor/offers.h"
#include "src/editor/view.h"
#include "tests/editor/hand.h"

#define ARM                                                                                        \
  "O: point 0 0;E: point 40 30;H: point 80 0;fix O;upper: bar O E length=50;lower: bar E H "       \
  "length=50"

static void test_four_bar_in_seven_clicks(void)
{
  g_autoptr(TrEditor) editor = editor_new("");
  tr_editor_set_tool(editor, &tr_kind_bar);
  click(editor, xy(-40.4, 0.3));
  click(editor, xy(-40, 20));
  click(editor, xy(40, 80));
  click(editor, xy(40, 0));
  tr_editor_set_tool(editor, &tr_kind_fix);
  click(editor, xy(-40, 0));
  click(editor, xy(40, 1));
  tr_editor_set_tool(editor, &tr_kind_motor);
  click(editor, xy(-40, 10));
  assert_records(
      editor, "A: point -40 0;B: point -40 20;bar A B length=20;C: point 40 80;bar B C length=100;"
              "D: point 40 0;bar C D length=80;fix A;fix D;drive: motor A B angle=90");
  tr_editor_set_playing(editor, TRUE);
  tr_editor_tick(editor, 1);
  assert_near(place_of(editor, "C"), dyad(xy(-60, 0), 100, xy(40, 0), 80, 1), 1e-9);
  for (int i = 0; i < 6; i++)
    tr_editor_undo(editor);
  assert_records(editor, "");
  g_assert_false(tr_editor_is_modified(editor) || tr_editor_wants_ticks(editor));
}

static void test_typed_lengths(void)
{
  g_autoptr(TrEditor) editor = editor_new("k: param 4");
  tr_editor_set_tool(editor, &tr_kind_bar);
  g_assert_false(tr_editor_type(editor, '3'));
  click(editor, xy(0, 0));
  move_to(editor, xy(70, 0.5));
  type(editor, "309");
  tr_editor_key(editor, TR_KEY_BACKSPACE);
  tr_editor_key(editor, TR_KEY_ENTER);
  move_to(editor, xy(30.5, 70));
  type(editor, "=10*k");
  tr_editor_key(editor, TR_KEY_ENTER);
  assert_records(
      editor,
      "k: param 4;A: point 0 0;B: point 30 0;bar A B length=30;C: point 30 40;bar B C length=10*k");
  /* Onto a point that is there, the figure gives. */
  type(editor, "60");
  click(editor, xy(0, 0));
  g_assert_cmpfloat_with_epsilon(tr_distance(place_of(editor, "A"), place_of(editor, "C")), 60,
                                 1e-9);
  g_assert_cmpuint(editor->gesture->spots->len, ==, 0);
}

static void test_plate_ends_on_its_first_corner(void)
{
  g_autoptr(TrEditor) editor = editor_new("");
  tr_editor_set_tool(editor, &tr_kind_plate);
  const TrVec3 corners[] = {{0, 0, 0}, {30, 0, 0}, {0, 20, 0}, {0.5, 0, 0}, {50, 50, 0}};
  for (guint i = 0; i < G_N_ELEMENTS(corners); i++)
    click(editor, corners[i]);
  tr_editor_key(editor, TR_KEY_ESCAPE);
  assert_records(editor,
                 "A: point 0 0;B: point 30 0;C: point 0 20;plate A B C shape=(0, 0, 30, 0, 0, 20)");
}

static void test_pose_drag_is_one_step_and_escape_takes_it_back(void)
{
  g_autoptr(TrEditor) editor = editor_new(ARM);
  press_at(editor, xy(80, 0), 0);
  move_to(editor, xy(50, 20));
  assert_near(place_of(editor, "H"), xy(50, 20), 1e-7);
  tr_editor_key(editor, TR_KEY_ESCAPE);
  release_at(editor, xy(50, 20), 0);
  assert_near(place_of(editor, "H"), xy(80, 0), 0);
  g_assert_false(tr_document_can_undo(editor->document));

  drag(editor, xy(80, 0), xy(60, 0));
  assert_near(place_of(editor, "E"), xy(30, 40), 1e-7);
  tr_editor_undo(editor);
  assert_records(editor, ARM);
  tr_editor_redo(editor);
  assert_near(place_of(editor, "E"), xy(30, 40), 1e-7);
}

static void test_ground_drags_with_the_rest_following(void)
{
  g_autoptr(TrEditor) editor = editor_new(ARM ";fix H x=80");
  drag(editor, xy(80, 0), xy(60, 0));
  assert_near(place_of(editor, "E"), xy(30, 40), 1e-9);
  tr_editor_undo(editor);
  tr_editor_redo(editor);
  assert_near(place_of(editor, "H"), xy(60, 0), 0);
}

static void test_build_drag_changes_lengths(void)
{
  g_autoptr(TrEditor) editor = editor_new(ARM ";horizontal O H");
  tr_editor_set_mode(editor, TR_EDITOR_BUILD);
  drag(editor, xy(40, 30), xy(0, 60));
  g_assert_cmpfloat(number_of(editor, "upper"), ==, 60);
  g_assert_cmpfloat(number_of(editor, "lower"), ==, 100);
  drag(editor, xy(80, 0), xy(45, -20));
  assert_near(place_of(editor, "H"), xy(45, 0), 1e-8);
  g_assert_cmpfloat_with_epsilon(number_of(editor, "lower"), 75, 1e-8);
}

static void assert_offers(const TrEditor *editor, const char *want)
{
  g_autoptr(GString) offers = g_string_new(NULL);
  for (guint i = 0; tr_kinds[i]; i++)
    if (tr_editor_offers(editor, tr_kinds[i]))
      g_string_append_printf(offers, "%s ", tr_kinds[i]->keyword);
  g_assert_cmpstr(g_strchomp(offers->str), ==, want);
}

static void test_offers_fit_the_selection(void)
{
  g_autoptr(TrEditor) editor = editor_new(ARM);
  click(editor, xy(80, 0));
  assert_offers(editor, "fix trace load mass attractor emitter");
  click(editor, xy(20, 15));
  assert_offers(editor, "motor horizontal vertical torque spring damper wall");
  shift_click(editor, xy(80, 0));
  assert_offers(editor, "slider midpoint aim");
  shift_click(editor, xy(80, 0));
  shift_click(editor, xy(60, 15));
  assert_offers(editor, "parallel perpendicular angle equal servo");
  tr_editor_constrain(editor, &tr_kind_perpendicular);
  g_assert_cmpfloat_with_epsilon(tr_length(place_of(editor, "H")), 50 * G_SQRT2, 1e-9);
}

static void test_box_duplicate_delete(void)
{
  g_autoptr(TrEditor) editor = editor_new(ARM);
  drag(editor, xy(30, 50), xy(95, -20));
  g_assert_cmpuint(editor->selection->len, ==, 3);
  tr_editor_duplicate(editor);
  assert_records(editor, ARM ";A: point 50 20;B: point 90 -10;lower2: bar A B length=50");
  tr_editor_delete(editor);
  click(editor, xy(40, 30));
  tr_editor_delete(editor);
  assert_records(editor, "O: point 0 0;H: point 80 0;fix O");
}

static void test_paste_brings_parameters(void)
{
  g_autoptr(TrEditor) from = editor_new(
      "k: param 5;j: param 2*k;unused: param 1;A: point 0 0;B: point 10 0;b: bar A B length=j");
  g_autoptr(TrEditor) to = editor_new("A: point 0 0");
  tr_editor_select_one(from, id_of(from, "b"));
  g_autofree char *text = tr_editor_copy(from);
  g_assert_false(tr_editor_paste(to, "a shopping list", NULL));
  g_assert_true(tr_editor_paste(to, text, NULL));
  assert_records(
      to,
      "A: point 0 0;k: param 5;j: param 2*k;C: point 10 -10;B: point 20 -10;b: bar C B length=j");
}

/* Whatever is done, undoing all of it gives back the first scene. */
static void test_random_gestures(void)
{
  g_autoptr(GRand) chance = g_rand_new_with_seed(1979);
  g_autoptr(TrEditor) editor = editor_new(ARM);
  for (guint i = 0; i < 400; i++) {
    const TrVec3 a = xy(40 * g_rand_int_range(chance, -1, 3), 30 * g_rand_int_range(chance, -1, 2));
    const TrVec3 b = xy(g_rand_int_range(chance, -90, 90), g_rand_int_range(chance, -70, 70));
    const TrKind *kind = tr_kinds[g_rand_int_range(chance, 0, 26)];
    void (*const commands[])(TrEditor *) = {tr_editor_undo, tr_editor_redo, tr_editor_delete,
                                            tr_editor_flip, tr_editor_duplicate};
    const int choice = g_rand_int_range(chance, 0, 12);
    if (choice < 2)
      tr_editor_set_tool(editor, kind->key ? kind : NULL);
    else if (choice < 6)
      (choice < 5 ? click : shift_click)(editor, a);
    else if (choice < 8)
      drag(editor, a, b);
    else if (choice == 8)
      tr_editor_constrain(editor, kind);
    else if (choice == 9)
      tr_editor_set_mode(editor, i % 2 ? TR_EDITOR_BUILD : TR_EDITOR_POSE);
    else if (choice == 10)
      commands[i % G_N_ELEMENTS(commands)](editor);
    else
      press_at(editor, a, 0);
  }
  tr_editor_cancel_gesture(editor);
  g_assert_true(tr_document_can_undo(editor->document));
  while (tr_document_can_undo(editor->document))
    tr_editor_undo(editor);
  settle(editor);
  assert_records(editor, ARM);
}

static void test_panel_leaves_figure_in_view(void)
{
  g_autoptr(TrEditor) editor = editor_new("A: point 0 0\nB: point 0 50\n");
  const TrCamera before = editor->camera;
  tr_editor_resize(editor, before.width, before.height - 20);
  g_assert_cmpfloat(editor->camera.scale, ==, before.scale);
  tr_editor_resize(editor, before.width, 300);
  g_assert_cmpfloat(tr_camera_to_screen(&editor->camera, place_of(editor, "B")).y, >, 0);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/tools/four-bar", test_four_bar_in_seven_clicks);
  g_test_add_func("/tools/typed-lengths", test_typed_lengths);
  g_test_add_func("/tools/panel", test_panel_leaves_figure_in_view);
  g_test_add_func("/tools/plate", test_plate_ends_on_its_first_corner);
  g_test_add_func("/tools/pose-drag", test_pose_drag_is_one_step_and_escape_takes_it_back);
  g_test_add_func("/tools/ground-drag", test_ground_drags_with_the_rest_following);
  g_test_add_func("/tools/build-drag", test_build_drag_changes_lengths);
  g_test_add_func("/tools/offers", test_offers_fit_the_selection);
  g_test_add_func("/tools/box-duplicate-delete", test_box_duplicate_delete);
  g_test_add_func("/tools/paste", test_paste_brings_parameters);
  g_test_add_func("/tools/random-gestures", test_random_gestures);
  return g_test_run();
}
