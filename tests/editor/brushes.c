/* The tools of Skin mode. */
#include "src/model/joints.h"
#include "tests/editor/strip-editor.h"

#define WINGS                                                                                      \
  "M: point 10 0;T: point 10 2;L: point 20 0;R: point 0 0;fix M;spine: bone M T;wing.L: bone M "   \
  "L;wing.R: bone M R;"
#define SKIN "body: skin file=strip.obj"

static void take_brush(TrEditor *editor, const TrSkinTool *tool, const char *bone)
{
  tr_editor_set_skin_tool(editor, tool);
  tr_editor_select_one(editor, id_of(editor, bone));
  editor->brushes.radius = 40;
  editor->brushes.strength = 1;
}

static void test_add_is_saved_and_undone(void)
{
  g_autoptr(TrEditor) editor = strip_editor(ARM SKIN);
  const double before = share_at(editor, "fore", 3, 0);
  const double beside = share_at(editor, "fore", 4, 0);
  take_brush(editor, &tr_tool_add, "fore");
  click(editor, xy(3, 0));
  assert_close(share_at(editor, "fore", 3, 0), before + 0.35);
  assert_close(share_at(editor, "fore", 4, 0), beside + 0.35 * 0.75 * 0.75);
  assert_close(share_at(editor, "upper", 3, 0), 0.65 - before);
  g_assert_true(tr_editor_rename(editor, id_of(editor, "fore"), "ulna", NULL));
  g_autoptr(TrEditor) again = reopened(editor);
  assert_close(share_at(again, "ulna", 3, 0), before + 0.35);
  tr_editor_weigh_again(again);
  settle(again);
  assert_close(share_at(again, "ulna", 3, 0), before);
  tr_editor_undo(editor);
  tr_editor_undo(editor);
  settle(editor);
  assert_close(share_at(editor, "fore", 3, 0), before);
}

static void test_escape_and_misses_change_nothing(void)
{
  g_autoptr(TrEditor) editor = strip_editor(ARM SKIN);
  take_brush(editor, &tr_tool_add, "fore");
  click(editor, xy(3, 10));
  press_at(editor, xy(3, 0), 0);
  tr_editor_key(editor, TR_KEY_ESCAPE);
  release_at(editor, xy(5, 0), 0);
  g_assert_cmpfloat(share_at(editor, "fore", 3, 0), <, 0.01);
  g_assert_false(tr_editor_is_modified(editor));
}

static void test_brush_works_in_a_pose(void)
{
  g_autoptr(TrEditor) editor = strip_editor(ARM SKIN);
  set(editor, "fore", "90");
  const double before = share_at(editor, "fore", 20, 0);
  take_brush(editor, &tr_tool_subtract, "fore");
  click(editor, vertex_of(editor, 20, 0));
  g_assert_cmpfloat_with_epsilon(share_at(editor, "fore", 20, 0), before - 0.35, 1e-4);
  assert_close(share_at(editor, "fore", 20, 0) + share_at(editor, "upper", 20, 0), 1);
}

static void test_mirror(void)
{
  g_autoptr(TrEditor) editor = strip_editor(WINGS SKIN);
  const double before = share_at(editor, "wing.R", 4, 1);
  take_brush(editor, &tr_tool_subtract, "wing.L");
  editor->brushes.mirrors = TRUE;
  click(editor, xy(16, 1));
  assert_close(share_at(editor, "wing.R", 4, 1), before - 0.35);
}

static void test_mirror_without_names(void)
{
  g_autoptr(TrEditor) editor = strip_editor(
      "M: point 10 0;L: point 20 0;R: point 0.5 0;fix M;a: bone M L;b: bone M R;" SKIN);
  const double before = share_at(editor, "b", 4, 1);
  take_brush(editor, &tr_tool_subtract, "a");
  editor->brushes.mirrors = TRUE;
  click(editor, xy(16, 1));
  assert_close(share_at(editor, "b", 4, 1), before - 0.35);
}

static void test_random_strokes_keep_sums_and_locks(void)
{
  g_autoptr(TrEditor) editor = strip_editor(WINGS SKIN);
  g_autoptr(TrEditor) untouched = strip_editor(WINGS SKIN);
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  tr_editor_set_locked(editor, id_of(editor, "spine"), TRUE);
  for (guint i = 0; i < 24; i++) {
    take_brush(editor, tr_skin_tools[i % 3],
               (const char *[]){"wing.L", "wing.R", "wing.R", "spine"}[i % 4]);
    editor->brushes.mirrors = i % 5 == 0;
    drag(editor, xy(g_rand_double_range(random, 0, 20), -2),
         xy(g_rand_double_range(random, 0, 20), 2));
  }
  double change = 0;
  for (int i = 0; i < 105; i++) {
    const int x = i / 5, y = i % 5 - 2;
    g_assert_cmpfloat_with_epsilon(share_at(editor, "spine", x, y),
                                   share_at(untouched, "spine", x, y), 1e-5);
    assert_close(share_at(editor, "spine", x, y) + share_at(editor, "wing.L", x, y) +
                     share_at(editor, "wing.R", x, y),
                 1);
    change =
        fmax(change, fabs(share_at(editor, "wing.L", x, y) - share_at(untouched, "wing.L", x, y)));
  }
  g_assert_cmpfloat(change, >, 0.5);
}

static void test_smooth_spreads_a_spike(void)
{
  g_autoptr(TrEditor) editor = strip_editor(ARM SKIN);
  take_brush(editor, &tr_tool_add, "fore");
  editor->brushes.radius = 10;
  click(editor, xy(2, 0));
  const double beside = share_at(editor, "fore", 3, 0);
  take_brush(editor, &tr_tool_smooth, "fore");
  click(editor, xy(2, 0));
  g_assert_cmpfloat(share_at(editor, "fore", 2, 0), <, 0.1);
  g_assert_cmpfloat(share_at(editor, "fore", 3, 0), >, beside + 0.005);
}

static void test_new_bone_can_be_painted_in(void)
{
  g_autoptr(TrEditor) editor = strip_editor(ARM SKIN);
  take_brush(editor, &tr_tool_add, "fore");
  click(editor, xy(15, 0));
  tr_editor_set_tool(editor, &tr_kind_bone);
  click(editor, xy(20, 0));
  click(editor, xy(20, 2));
  take_brush(editor, &tr_tool_add, "bone");
  for (guint i = 0; i < 3; i++)
    click(editor, xy(20, 2));
  assert_near(vertex_of(editor, 20, 2), xy(20, 2), 1e-5);
  set(editor, "bone", "-90");
  assert_near(vertex_of(editor, 20, 2), xy(22, 0), 1e-5);
}

static void test_shape_makes_a_morph(void)
{
  g_autoptr(TrEditor) editor = strip_editor(ARM SKIN);
  set(editor, "fore", "90");
  take_brush(editor, &tr_tool_shape, "fore");
  const TrVec3 tip = vertex_of(editor, 20, 0);
  drag(editor, tip, tr_add(tip, xy(0, 4)));
  assert_near(vertex_of(editor, 20, 0), xy(10, 14), 0.05);
  g_assert_false(tr_asset_is_rigged(tr_record_asset(tr_document_find(editor->document, "body"))));
  g_assert_true(tr_editor_rename(editor, id_of(editor, "morph1"), "long", NULL));
  set(editor, "fore", "0");
  set(editor, "long", "0.5");
  g_autoptr(TrEditor) again = reopened(editor);
  assert_near(vertex_of(again, 20, 0), xy(22, 0), 0.01);
  assert_near(vertex_of(again, 19, 0), xy(19 + 2 * 0.75 * 0.75, 0), 0.01);
  g_assert_cmpuint(tr_mesh_find_morph(tr_asset_mesh(tr_editor_stage(again)->asset, 0), "long"), ==,
                   0);
}

static void test_vertices(void)
{
  g_autoptr(TrEditor) editor = strip_editor(ARM SKIN);
  tr_editor_set_skin_tool(editor, &tr_tool_vertices);
  drag(editor, xy(20, 2), xy(22, 3));
  assert_near(vertex_of(editor, 20, 2), xy(22, 3), 1e-5);
  click(editor, xy(5.6, 0.3));
  assert_near(tr_widen(tr_stage_piece(tr_editor_stage(editor), 0)->positions[105]), xy(5.6, 0.3),
              1e-5);
  shift_click(editor, xy(3, 0));
  g_assert_cmpuint(tr_stage_piece(tr_editor_stage(editor), 0)->surface->n_vertices, ==, 105);
  assert_near(vertex_of(editor, 3, 0), xy(3, 1), 1e-5);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/brushes/add", test_add_is_saved_and_undone);
  g_test_add_func("/brushes/escape", test_escape_and_misses_change_nothing);
  g_test_add_func("/brushes/posed", test_brush_works_in_a_pose);
  g_test_add_func("/brushes/mirror", test_mirror);
  g_test_add_func("/brushes/mirror-unnamed", test_mirror_without_names);
  g_test_add_func("/brushes/random", test_random_strokes_keep_sums_and_locks);
  g_test_add_func("/brushes/smooth", test_smooth_spreads_a_spike);
  g_test_add_func("/brushes/new-bone", test_new_bone_can_be_painted_in);
  g_test_add_func("/brushes/shape", test_shape_makes_a_morph);
  g_test_add_func("/brushes/vertices", test_vertices);
  return g_test_run();
}
