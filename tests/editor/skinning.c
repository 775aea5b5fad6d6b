/* Bringing skins in, binding them, and keeping them. */
#include "src/editor/job.h"
#include "src/editor/recovery.h"
#include "src/editor/rigging.h"
#include "src/kinds/skeleton.h"
#include "src/kinds/skin.h"
#include "tests/editor/strip-editor.h"

#include <glib/gstdio.h>

static void test_open_draw_bind_pose(void)
{
  write_strip("strip.obj");
  g_autoptr(TrEditor) editor = editor_of_file(file_path("strip.obj"));
  g_assert_null(editor->path);
  g_assert_false(tr_editor_can_bind(editor));
  tr_editor_set_tool(editor, &tr_kind_bone);
  for (int x = 0; x <= 20; x += 10)
    click(editor, xy(x, 0));
  tr_editor_bind(editor);
  settle(editor);
  g_assert_cmpint(editor->mode, ==, TR_EDITOR_POSE);
  /* The skin itself is a handle for its bone. */
  drag(editor, xy(18, 1.5), xy(8.5, 8));
  assert_near(vertex_of(editor, 20, 2), xy(8, 10), 0.05);
  tr_editor_undo(editor);
  tr_editor_undo(editor);
  g_assert_true(tr_editor_can_bind(editor));
}

static void test_binding_takes_the_pose_for_rest(void)
{
  g_autoptr(TrEditor) editor =
      strip_editor("S: point 0 0;E: point 10 0;H: point 10 -10;fix S;bone S E joint=rigid;"
                   "fore: bone E H angle=90 min=-10 max=120;skin file=strip.obj mode=off");
  tr_editor_bind(editor);
  settle(editor);
  assert_near(vertex_of(editor, 20, 2), xy(20, 2), 1e-5);
  assert_close(number_of(editor, "fore"), 0);
  assert_close(tr_record_number(tr_document_find(editor->document, "fore"), TR_BONE_MAX), 30);
  set(editor, "fore", "-90");
  assert_near(vertex_of(editor, 20, 2), xy(12, -10), 0.05);
}

static void test_binding_to_a_linkage(void)
{
  g_autoptr(TrEditor) editor = strip_editor(
      "O: point 0 0;A: point 20 0;fix O;bar O A;drive: motor O A;skin file=strip.obj mode=off");
  tr_editor_bind(editor);
  set(editor, "drive", "90");
  g_autoptr(TrEditor) again = reopened(editor);
  assert_near(vertex_of(again, 20, 2), xy(-2, 20), 1e-5);
}

static void test_joints_sink_into_a_solid(void)
{
  file_write("wedge.obj",
             "v 0 -9 2\nv 30 -9 2\nv 0 20 2\nv 0 -9 8\nv 30 -9 8\nv 0 20 8\nf 1 3 2\nf 4 5 6\n",
             -1);
  g_autoptr(TrEditor) editor = editor_of_file(file_path("wedge.obj"));
  tr_editor_set_tool(editor, &tr_kind_bone);
  click(editor, xy(2, 0));
  click(editor, xy(9, 1));
  assert_near(place_of(editor, "A"), tr_vec(2, 0, 5), 1e-9);
  assert_near(place_of(editor, "B"), tr_vec(9, 1, 5), 1e-9);
}

static void test_import_fits_a_skeleton_and_can_be_dragged(void)
{
  g_autoptr(TrEditor) editor = strip_editor("A: point 50 0;B: point 50 40;bone A B");
  g_assert_false(read_file(editor, TR_READ_IMPORT, file_path("absent.obj"), TR_NONE));
  g_assert_false(read_file(editor, TR_READ_IMPORT, file_path("scene.trammel"), TR_NONE));
  file_write("empty.gltf", "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{}]}", -1);
  g_assert_false(read_file(editor, TR_READ_IMPORT, file_path("empty.gltf"), TR_NONE));
  g_assert_false(tr_editor_is_modified(editor));
  g_assert_true(read_file(editor, TR_READ_IMPORT, file_path("strip.obj"), TR_NONE));
  assert_near(vertex_of(editor, 10, 2), xy(50, 40.6), 1e-4);
  drag(editor, xy(100, 20), xy(100, 40));
  assert_near(vertex_of(editor, 10, 2), xy(50, 60.6), 0.5);
}

static void test_placing_a_part(void)
{
  g_autoptr(TrEditor) editor =
      strip_editor("A: point 0 0;B: point 5 0;fix A;arm: bone A B;part: skin arm file=strip.obj");
  g_assert_true(tr_editor_set_field(editor, id_of(editor, "part"), TR_SKIN_TURN, "180", NULL));
  g_assert_true(tr_editor_set_field(editor, id_of(editor, "part"), TR_SKIN_SCALE, "0.5", NULL));
  set(editor, "arm", "90");
  assert_near(vertex_of(editor, 20, 0), xy(0, 5), 1e-5);
  tr_editor_set_mode(editor, TR_EDITOR_BUILD);
  click(editor, xy(0, 12));
  drag(editor, xy(0, 12), xy(3, 12));
  assert_near(vertex_of(editor, 20, 0), xy(3, 5), 1e-5);
  tr_editor_select_one(editor, id_of(editor, "arm"));
  tr_editor_split_bones(editor);
  g_assert_cmpuint(tr_document_find(editor->document, "part")->n_operands, ==, 2);
}

static void test_relink(void)
{
  g_mkdir(file_path("moved"), 0777);
  write_strip("moved/a.obj");
  write_strip("moved/b.obj");
  g_autoptr(TrEditor) editor = strip_editor("a: skin file=a.obj;b: skin file=old/b.obj");
  g_assert_false(tr_editor_has_skins(editor));
  g_assert_true(read_file(editor, TR_READ_RELINK, file_path("moved/a.obj"), id_of(editor, "a")));
  assert_records(editor, "a: skin file=moved/a.obj;b: skin file=moved/b.obj");
  g_assert_cmpuint(tr_editor_stage(editor)->pieces->len, ==, 2);
  tr_editor_undo(editor);
  g_assert_false(tr_editor_has_skins(editor));
}

static void test_cancel_and_resume(void)
{
  g_autoptr(TrEditor) editor = strip_editor(ARM "skin file=strip.obj mode=off");
  tr_editor_bind(editor);
  g_assert_nonnull(tr_editor_job(editor));
  tr_editor_cancel_job(editor);
  set(editor, "fore", "90");
  assert_near(vertex_of(editor, 20, 2), xy(20, 2), 1e-5);
  tr_editor_resume_dressing(editor);
  settle(editor);
  assert_near(vertex_of(editor, 20, 2), xy(8, 10), 0.05);
}

static TrEditor *editor_with_drawn_mesh(void)
{
  TrEditor *editor = strip_editor("");
  tr_editor_set_skin_tool(editor, &tr_tool_outline);
  const TrVec3 corners[] = {xy(0, 0), xy(8, 0), xy(8, 5), xy(0, 0)};
  for (guint i = 0; i < G_N_ELEMENTS(corners); i++)
    click(editor, corners[i]);
  return editor;
}

static void assert_has_drawn_mesh(const TrEditor *editor)
{
  const TrBounds bounds = tr_stage_bounds(tr_editor_stage(editor), TR_NONE);
  assert_near(tr_sub(bounds.greatest, bounds.least), xy(8, 5), 1e-4);
}

static void test_unsaved_mesh_survives_cut_and_save(void)
{
  g_autoptr(TrEditor) editor = editor_with_drawn_mesh();
  g_autofree char *text = tr_editor_copy(editor);
  tr_editor_delete(editor);
  g_assert_false(tr_editor_has_skins(editor));
  g_autoptr(TrEditor) other = strip_editor("");
  g_assert_true(tr_editor_paste(other, text, NULL));
  g_autoptr(TrEditor) again = reopened(other);
  assert_has_drawn_mesh(again);
}

static void test_two_figures_keep_to_their_own_bones(void)
{
  g_autoptr(TrEditor) editor = strip_editor(ARM "skin file=strip.obj");
  const double before = share_at(editor, "fore", 12, -2);
  tr_editor_select_all(editor);
  tr_editor_duplicate(editor);
  settle(editor);
  g_assert_cmpuint(tr_editor_stage(editor)->pieces->len, ==, 2);
  assert_close(share_at(editor, "fore", 12, -2), before);
}

static void test_skin_outlives_its_body_loose(void)
{
  g_autoptr(TrEditor) editor =
      strip_editor("A: point 0 0;B: point 9 0;arm: bone A B;skin arm file=strip.obj");
  tr_editor_select_one(editor, id_of(editor, "arm"));
  tr_editor_delete(editor);
  assert_records(editor, "skin file=strip.obj mode=off");
}

static void test_unsaved_mesh_survives_a_crash(void)
{
  g_autoptr(TrEditor) editor = editor_with_drawn_mesh();
  g_autoptr(TrRecovery) recovery = tr_recovery_new(file_path("recovery"));
  g_assert_true(tr_recovery_keep(recovery, editor, NULL));
  g_autoptr(TrEditor) restored = tr_editor_new();
  g_assert_true(tr_recovery_restore(recovery, restored, NULL));
  tr_recovery_discard(recovery);
  g_assert_cmpint(g_rmdir(file_path("recovery")), ==, 0);
  g_autoptr(TrEditor) again = reopened(restored);
  assert_has_drawn_mesh(again);
}

static void test_clip_plays_until_a_press(void)
{
  write_strip("strip.obj");
  g_autoptr(TrAsset) asset = file_load("strip.obj");
  const TrChannel rise = {0, TR_MOVES_TRANSLATION,    TR_BETWEEN_LINEAR,      2,
                          3, tr_shared_new(float, 2), tr_shared_new(float, 6)};
  rise.times[1] = 2;
  rise.values[4] = 10;
  g_array_append_val(tr_asset_add_clip(asset, "rise")->channels, rise);
  file_save(asset, "rising.glb");
  g_autoptr(TrEditor) editor = editor_of_file(file_path("rising.glb"));
  tr_editor_set_playing(editor, TRUE);
  tr_editor_tick(editor, 2.5);
  assert_near(vertex_of(editor, 20, 2), xy(20, 4.5), 1e-5);
  click(editor, xy(-5, -9));
  g_assert_false(tr_editor_is_playing(editor));
  assert_near(vertex_of(editor, 20, 2), xy(20, 2), 1e-5);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/skinning/open-draw-bind-pose", test_open_draw_bind_pose);
  g_test_add_func("/skinning/rest", test_binding_takes_the_pose_for_rest);
  g_test_add_func("/skinning/linkage", test_binding_to_a_linkage);
  g_test_add_func("/skinning/sink", test_joints_sink_into_a_solid);
  g_test_add_func("/skinning/import", test_import_fits_a_skeleton_and_can_be_dragged);
  g_test_add_func("/skinning/placing", test_placing_a_part);
  g_test_add_func("/skinning/relink", test_relink);
  g_test_add_func("/skinning/cancel", test_cancel_and_resume);
  g_test_add_func("/skinning/cut", test_unsaved_mesh_survives_cut_and_save);
  g_test_add_func("/skinning/two-figures", test_two_figures_keep_to_their_own_bones);
  g_test_add_func("/skinning/last-body", test_skin_outlives_its_body_loose);
  g_test_add_func("/skinning/crash", test_unsaved_mesh_survives_a_crash);
  g_test_add_func("/skinning/clip", test_clip_plays_until_a_press);
  return g_test_run();
}
