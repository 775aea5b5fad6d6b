/* Building and posing skeletons with the pointer and the commands. */
#include "src/editor/rigging.h"
#include "solvers/drag.h"
#include "src/editor/clipboard.h"
#include "src/editor/offers.h"
#include "src/editor/poses.h"
#include "src/editor/sides.h"
#include "src/editor/turning.h"
#include "src/editor/view.h"
#include "src/editor/watch.h"
#include "src/formats/scene.h"
#include "src/kinds/skeleton.h"
#include "tests/editor/hand.h"

#define ARM "S: point 0 0;E: point 40 0;H: point 70 0;fix S;upper: bone S E;fore: bone E H"
#define TORSO "P: point 0 0;N: point 0 40;fix P;spine: bone P N;"

static double field_of(const TrEditor *editor, const char *name, guint field)
{
  return tr_assembly_number(editor->assembly, id_of(editor, name), field);
}

static void select_named(TrEditor *editor, const char *name)
{
  tr_editor_select_one(editor, id_of(editor, name));
}

static TrEditor *editor_with(const char *folder, const char *name)
{
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", "data", folder, name, NULL);
  TrEditor *editor = tr_editor_new();
  g_assert_true(read_file(editor, TR_READ_OPEN, path, TR_NONE));
  return editor;
}

static void test_chain_and_branch(void)
{
  g_autoptr(TrEditor) editor = editor_new("");
  tr_editor_set_tool(editor, &tr_kind_bone);
  click(editor, xy(0, 0));
  click(editor, xy(40, 0));
  click(editor, xy(70, 0));
  tr_editor_key(editor, TR_KEY_ESCAPE);
  click(editor, xy(40, 0));
  click(editor, xy(40, 30));
  g_assert_true(tr_editor_set_field(editor, id_of(editor, "bone"), TR_BONE_ANGLE, "90", NULL));
  assert_near(place_of(editor, "C"), xy(0, 70), 1e-10);
  assert_near(place_of(editor, "D"), xy(-30, 40), 1e-10);
}

static void test_editing_a_posed_skeleton(void)
{
  g_autoptr(TrEditor) editor = editor_new(ARM " angle=90");
  tr_editor_set_tool(editor, &tr_kind_bone);
  click(editor, xy(40, 30));
  click(editor, xy(20, 30));
  assert_near(place_of(editor, "A"), xy(20, 30), 1e-10);
  tr_editor_set_tool(editor, NULL);
  drag(editor, xy(40, 30), xy(40, 50));
  assert_near(place_of(editor, "A"), xy(20, 30), 1e-10);
  tr_editor_reset_pose(editor);
  assert_near(place_of(editor, "H"), xy(90, 0), 1e-10);
  assert_near(place_of(editor, "A"), xy(70, 20), 1e-10);
}

static void test_turn_limit_and_pin(void)
{
  g_autoptr(TrEditor) editor = editor_new(ARM);
  drag(editor, xy(55, 0), xy(60, 20));
  g_assert_cmpfloat_with_epsilon(number_of(editor, "fore"), 45, 1e-9);
  tr_editor_add_limits(editor);
  g_assert_cmpfloat(field_of(editor, "fore", TR_BONE_MAX), ==, 105);

  /* The arc's radius is 72 pixels. */
  drag(editor, polar(xy(40, 0), 18, 105), polar(xy(40, 0), 18, 30));
  g_assert_cmpfloat(field_of(editor, "fore", TR_BONE_MAX), ==, 30);
  assert_near(place_of(editor, "H"), polar(xy(40, 0), 30, 30), 1e-9);
  tr_editor_undo(editor);
  g_assert_cmpfloat_with_epsilon(number_of(editor, "fore"), 45, 1e-9);

  const TrVec3 pixel = tr_camera_to_screen(&editor->camera, place_of(editor, "H"));
  tr_editor_press(editor, pixel, 2, 0);
  tr_editor_release(editor, pixel, 0);
  g_assert_true(tr_editor_is_pinned(editor, id_of(editor, "H")));
}

static void test_effector_drags_its_goal(void)
{
  g_autoptr(TrEditor) editor = editor_new("T: point 50 20;" ARM ";reach H T");
  drag(editor, xy(50, 20), xy(10, 50));
  assert_near(place_of(editor, "T"), xy(10, 50), 1e-9);
  assert_near(place_of(editor, "H"), xy(10, 50), 1e-9);
  tr_editor_reset_pose(editor);
  assert_near(place_of(editor, "T"), xy(70, 0), 1e-9);
}

static void test_split_and_parent(void)
{
  g_autoptr(TrEditor) editor =
      editor_new(ARM " angle=90;P: point 10 10;Q: point 10 20;fin: bone P Q");
  select_named(editor, "fore");
  tr_editor_split_bones(editor);
  assert_near(place_of(editor, "A"), xy(40, 15), 1e-10);
  assert_near(place_of(editor, "H"), xy(40, 30), 1e-10);

  select_named(editor, "fin");
  tr_editor_toggle_selected(editor, id_of(editor, "upper"));
  tr_editor_set_parent(editor);
  g_assert_true(tr_editor_rename(editor, id_of(editor, "upper"), "arm", NULL));
  g_assert_true(tr_editor_set_field(editor, id_of(editor, "arm"), 0, "180", NULL));
  assert_near(place_of(editor, "Q"), xy(-10, -20), 1e-10);
  g_autofree char *parent = tr_editor_field_text(editor, id_of(editor, "fin"), TR_BONE_PARENT);
  g_assert_cmpstr(parent, ==, "arm");
  g_assert_false(tr_editor_set_field(editor, id_of(editor, "arm"), TR_BONE_PARENT, "fin", NULL));

  select_named(editor, "arm");
  tr_editor_delete(editor);
  g_assert_false(tr_document_find(editor->document, "fin")->values[TR_BONE_PARENT].is_set);
}

static void test_sides(void)
{
  static const char *const pairs[][2] = {
      {"hand.L", "hand.R"},    {"hand_r", "hand_l"}, {"L_hand", "R_hand"},
      {"LeftArm", "RightArm"}, {"toe.R2", "toe.L2"}, {"armLeft", "armRight"},
      {"bright", NULL},        {"L", NULL},          {"lower_leg", NULL}};
  for (guint i = 0; i < G_N_ELEMENTS(pairs); i++) {
    g_autofree char *other = tr_other_side(pairs[i][0]);
    g_assert_cmpstr(other, ==, pairs[i][1]);
  }
}

static void test_mirror_bones_and_pose(void)
{
  g_autoptr(TrEditor) editor = editor_new(TORSO "E: point 30 40;H: point 50 30;arm: bone N E;"
                                                "fore: bone E H min=-10 max=120");
  select_named(editor, "arm");
  tr_editor_mirror_bones(editor);
  assert_near(place_of(editor, "H.R"), xy(-50, 30), 0);
  g_assert_cmpfloat(field_of(editor, "fore.R", TR_BONE_MIN), ==, -120);

  /* Mirroring again brings the other side up to date. */
  tr_editor_set_mode(editor, TR_EDITOR_BUILD);
  drag(editor, xy(50, 30), xy(60, 30));
  select_named(editor, "fore.L");
  tr_editor_mirror_bones(editor);
  assert_near(place_of(editor, "H.R"), xy(-60, 30), 0);
  g_assert_cmpuint(editor->assembly->state->system->n_bones, ==, 5);

  tr_editor_set_mode(editor, TR_EDITOR_POSE);
  drag(editor, xy(60, 30), xy(30, 70));
  const TrVec3 other = place_of(editor, "H.R");
  tr_editor_mirror_pose(editor);
  assert_near(place_of(editor, "H.R"), xy(-30, 70), 1e-8);
  assert_near(place_of(editor, "H.L"), xy(-other.x, other.y), 1e-8);
}

static void test_named_and_copied_poses(void)
{
  g_autoptr(TrEditor) editor = editor_new(ARM " angle=400");
  tr_editor_copy_pose(editor);
  tr_editor_name_pose(editor);
  tr_editor_reset_pose(editor);
  g_assert_cmpfloat(number_of(editor, "fore"), ==, 0);
  tr_editor_paste_pose(editor);
  g_assert_cmpfloat_with_epsilon(number_of(editor, "fore"), 400, 1e-9);
  tr_editor_undo(editor);

  select_named(editor, "upper");
  tr_editor_delete(editor);
  select_named(editor, "pose");
  tr_editor_take_pose(editor);
  g_assert_cmpfloat_with_epsilon(number_of(editor, "fore"), 400, 1e-9);
  select_named(editor, "fore");
  tr_editor_delete(editor);
  g_assert_null(tr_document_find(editor->document, "pose"));
}

static void test_update_pose(void)
{
  g_autoptr(TrEditor) editor = editor_new(ARM " angle=40");
  tr_editor_name_pose(editor);
  tr_editor_reset_pose(editor);
  select_named(editor, "pose");
  tr_editor_update_pose(editor);
  const TrRecord *pose = tr_document_find(editor->document, "pose");
  g_assert_cmpfloat(tr_length(tr_record_shape_point(pose, 0, 1)), ==, 0);
  tr_editor_undo(editor);
  select_named(editor, "pose");
  tr_editor_take_pose(editor);
  g_assert_cmpfloat_with_epsilon(number_of(editor, "fore"), 40, 1e-9);
}

static void test_duplicate_keeps_links(void)
{
  g_autoptr(TrEditor) editor =
      editor_new(ARM ";P: point 10 10;Q: point 10 20;fin: bone P Q parent=fore");
  tr_editor_select_all(editor);
  tr_editor_duplicate(editor);
  g_assert_cmpuint(tr_record_link(tr_document_find(editor->document, "fin2"), TR_BONE_PARENT), ==,
                   id_of(editor, "fore2"));
}

static void test_ready_skeletons_are_symmetric(void)
{
  static const char *const names[] = {"biped-planar.trammel", "biped-spatial.trammel",
                                      "quadruped-spatial.trammel"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autoptr(TrEditor) editor = editor_with("skeletons", names[i]);
    TrState *state = editor->assembly->state;
    g_autoptr(TrState) image = tr_state_copy(state);
    const guint left = tr_assembly_anchor(editor->assembly, id_of(editor, "wrist.L"));
    const guint right = tr_assembly_anchor(editor->assembly, id_of(editor, "wrist.R"));
    tr_drag(state, left, tr_vec(30, 170, 50));
    tr_drag(image, right, tr_vec(-30, 170, 50));
    const TrVec3 hip = image->at[tr_assembly_anchor(editor->assembly, id_of(editor, "hip.R"))];
    assert_near(place_of(editor, "hip.L"), tr_vec(-hip.x, hip.y, hip.z), 1e-5);
  }
}

static void test_insert_twice(void)
{
  g_autoptr(TrEditor) editor = editor_new("");
  g_autofree char *path =
      g_test_build_filename(G_TEST_DIST, "..", "data", "skeletons", "biped-spatial.trammel", NULL);
  for (guint i = 0; i < 2; i++) {
    g_autoptr(TrDocument) skeleton = tr_scene_load(path, NULL);
    tr_editor_insert_skeleton(editor, skeleton);
  }
  g_assert_true(editor->camera.is_oblique);
  g_assert_nonnull(tr_document_find(editor->document, "thigh.R2"));
  tr_editor_undo(editor);
  g_assert_cmpuint(editor->assembly->state->system->n_bones, ==, 21);
}

static void test_slanted_axis_turns_with_its_bone(void)
{
  g_autoptr(TrEditor) editor =
      editor_new("E: point 0 0 0;W: point 30 -30 0;fore: bone E W joint=hinge axis=(1,1,0)");
  tr_editor_set_mode(editor, TR_EDITOR_BUILD);
  drag(editor, xy(30, -30), xy(40, 0));
  assert_near(tr_record_vector(tr_document_find(editor->document, "fore"), TR_BONE_AXIS, xy(0, 0)),
              xy(0, 1), 1e-7);
}

static void test_knee_turns_the_crank(void)
{
  g_autoptr(TrEditor) editor = editor_with("examples", "cyclist.trammel");
  const TrVec3 hips = place_of(editor, "hips");
  const double thigh = tr_distance(hips, place_of(editor, "knee.L"));
  const double shin = tr_distance(place_of(editor, "foot.L"), place_of(editor, "knee.L"));
  drag(editor, place_of(editor, "knee.L"), dyad(hips, thigh, polar(xy(0, 0), 17, -10), shin, 1));
  g_assert_cmpfloat_with_epsilon(number_of(editor, "drive"), -10, 1e-4);
  settle(editor);
  g_assert_true(tr_editor_scrubber(editor).span.turns);
}

static void test_reset_takes_linkages_along(void)
{
  static const char *const cases[][2] = {{"lamp.trammel", "F"}, {"excavator.trammel", "wrist"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TrEditor) editor = editor_with("examples", cases[i][0]);
    const char *name = cases[i][1];
    const TrVec3 home = place_of(editor, name);
    drag(editor, home, xy(1.1 * home.x, 0.3 * home.y));
    g_assert_cmpfloat(tr_distance(place_of(editor, name), home), >, 10);
    tr_editor_reset_pose(editor);
    assert_near(place_of(editor, name), home, 1e-6);
  }
}

static void test_figure_comes_back_with_the_pointer(void)
{
  g_autoptr(TrEditor) editor = editor_with("examples", "mannequin.trammel");
  const TrVec3 hand = place_of(editor, "fingers.L");
  const TrVec3 crown = place_of(editor, "crown");
  press_at(editor, hand, 0);
  for (guint i = 1; i <= 60; i++) {
    move_to(editor, tr_add(hand, tr_sub(tr_polar(70, i * 2 * G_PI / 60), xy(70, 0))));
    settle(editor);
  }
  release_at(editor, hand, 0);
  assert_near(place_of(editor, "crown"), crown, 0.5);
}

static void test_knee_pumps_the_crank_round(void)
{
  g_autoptr(TrEditor) editor = editor_with("examples", "cyclist.trammel");
  const TrVec3 hips = place_of(editor, "hips");
  press_at(editor, place_of(editor, "knee.L"), 0);
  for (guint i = 0; i < 160; i++)
    move_to(editor, polar(hips, 47, -40 - 35 * sin(i * 2 * G_PI / 40)));
  release_at(editor, polar(hips, 47, -40), 0);
  g_assert_cmpfloat(fabs(number_of(editor, "drive")), >, 3 * 360);
}

static void test_handles_in_space(void)
{
  g_autoptr(TrEditor) editor =
      editor_new("S: point 0 0 0;E: point 40 0 0;F: point 10 30 5;fix S;arm: bone S E");
  tr_editor_set_view(editor, TR_VIEW_OBLIQUE);
  click(editor, tr_vec(10, 30, 5));
  drag(editor, tr_vec(10, 30, 17), tr_vec(10, 30, 42));
  assert_near(place_of(editor, "F"), tr_vec(10, 30, 30), 1e-9);

  select_named(editor, "arm");
  const TrPicture picture = tr_editor_picture(editor, 0, &tr_palette_light);
  const TrHandles handles = tr_editor_handles(editor, &picture);
  const double radius = tr_length(handles.items[2].zero);
  drag(editor, polar(xy(0, 0), radius, 130), polar(xy(0, 0), radius, 170));
  assert_near(place_of(editor, "E"), polar(xy(0, 0), 40, 40), 1e-8);
}

static void test_nearest_is_picked(void)
{
  g_autoptr(TrEditor) editor = editor_new("near: point 0 0 30;far: point 0 0 -30;"
                                          "A: point 20 -20 9;B: point 20 20 9;front: bone A B;"
                                          "C: point 10 0 -9;D: point 50 0 -9;back: bone C D");
  click(editor, xy(0, 0));
  g_assert_cmpstr(tr_editor_sole_selected(editor)->name, ==, "near");
  click(editor, xy(20, 0));
  g_assert_cmpstr(tr_editor_sole_selected(editor)->name, ==, "front");
  tr_camera_look(&editor->camera, G_PI, 0);
  click(editor, xy(0, 0));
  g_assert_cmpstr(tr_editor_sole_selected(editor)->name, ==, "far");
}

static void test_camera_round_trip(void)
{
  TrCamera camera = {.centre = {3, 4, 5}, .scale = 2, .width = 800, .height = 600};
  for (guint i = 0; i < 40; i++) {
    camera.is_orthographic = i % 2 == 0;
    tr_camera_look(&camera, 3 * tr_noise(i), tr_noise(i + 50));
    const TrVec3 at =
        tr_vec(90 * tr_noise(i + 100), 90 * tr_noise(i + 200), 90 * tr_noise(i + 300));
    assert_near(tr_camera_to_depth(&camera, tr_camera_to_screen(&camera, at), at), at, 1e-10);
  }
}

static void test_solvers_side_by_side(void)
{
  g_autoptr(TrEditor) editor = editor_with("examples", "tail.trammel");
  tr_editor_set_watching(editor, TRUE);
  tr_editor_watch_solver(editor, 1, &tr_solver_fabrik);
  tr_editor_seek_iteration(editor, 1e9);
  const guint tip = tr_assembly_anchor(editor->assembly, id_of(editor, "I"));
  for (guint pane = 0; pane < 2; pane++)
    assert_near(editor->watch->panes[pane].shown->at[tip], xy(55, 75), 1e-6);
  tr_editor_watch_solver(editor, 1, &tr_solver_relax);
  g_assert_cmpint(editor->watch->panes[1].ending, ==, TR_WATCH_REFUSED);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/rigging/chain-and-branch", test_chain_and_branch);
  g_test_add_func("/rigging/editing-a-posed-skeleton", test_editing_a_posed_skeleton);
  g_test_add_func("/rigging/turn-limit-and-pin", test_turn_limit_and_pin);
  g_test_add_func("/rigging/effector-drags-its-goal", test_effector_drags_its_goal);
  g_test_add_func("/rigging/split-and-parent", test_split_and_parent);
  g_test_add_func("/rigging/sides", test_sides);
  g_test_add_func("/rigging/mirror-bones-and-pose", test_mirror_bones_and_pose);
  g_test_add_func("/rigging/named-and-copied-poses", test_named_and_copied_poses);
  g_test_add_func("/rigging/update-pose", test_update_pose);
  g_test_add_func("/rigging/duplicate-keeps-links", test_duplicate_keeps_links);
  g_test_add_func("/rigging/ready-skeletons-are-symmetric", test_ready_skeletons_are_symmetric);
  g_test_add_func("/rigging/insert-twice", test_insert_twice);
  g_test_add_func("/rigging/knee-turns-the-crank", test_knee_turns_the_crank);
  g_test_add_func("/rigging/reset-takes-linkages-along", test_reset_takes_linkages_along);
  g_test_add_func("/rigging/figure-comes-back-with-the-pointer",
                  test_figure_comes_back_with_the_pointer);
  g_test_add_func("/rigging/knee-pumps-the-crank-round", test_knee_pumps_the_crank_round);
  g_test_add_func("/rigging/handles-in-space", test_handles_in_space);
  g_test_add_func("/rigging/nearest-is-picked", test_nearest_is_picked);
  g_test_add_func("/rigging/camera-round-trip", test_camera_round_trip);
  g_test_add_func("/rigging/solvers-side-by-side", test_solvers_side_by_side);
  g_test_add_func("/rigging/slanted-axis", test_slanted_axis_turns_with_its_bone);
  return g_test_run();
}
