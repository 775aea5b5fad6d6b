/* Captures into scenes and out again, and bone maps. */
#include "src/capture/clips.h"
#include "src/formats/bone-map.h"
#include "src/formats/scene.h"
#include "src/formats/shoot.h"
#include "src/kinds/kinds.h"
#include "tests/capture/walker.h"
#include "tests/formats/files.h"

#include <glib/gstdio.h>

static void assert_same_joints(const TrCapture *got, const TrCapture *wanted, double tolerance)
{
  g_assert_cmpuint(got->n_frames, ==, wanted->n_frames);
  g_assert_cmpfloat(got->rate, ==, wanted->rate);
  for (guint frame = 0; frame < wanted->n_frames; frame++)
    for (guint j = 0; j < wanted->joints->len; j++) {
      const char *name = tr_capture_joint(wanted, j)->name;
      assert_near(joint_at(got, name, frame), joint_at(wanted, name, frame), tolerance);
    }
}

/* The file is gone by the time that the scene is opened again. */
static TrCapture *through_a_scene(const char *name, const char *format)
{
  g_autoptr(TrDocument) made = tr_scene_open(file_path(name), NULL, NULL);
  for (guint i = 0; i < 2; i++)
    g_assert_true(tr_scene_save(made, file_path("made.trammel"), TR_ASSETS_GATHER, NULL));
  g_assert_cmpint(g_remove(file_path(name)), ==, 0);
  g_autoptr(TrDocument) document = tr_scene_open(file_path("made.trammel"), NULL, NULL);
  g_autoptr(TrAssembly) assembly = tr_assembly_new(document);
  g_assert_true(tr_assembly_solve(assembly));
  g_autofree char *trouble = NULL;
  TrCapture *capture = tr_shoot(assembly, format, NULL, &trouble, NULL);
  g_assert_cmpstr(trouble, ==, NULL);
  return capture;
}

static void test_a_skeleton_comes_back_in_its_own_axes(void)
{
  const TrQuat turn =
      tr_quat_times(tr_quat_about(tr_axis(0), G_PI / 2), tr_quat_about(tr_axis(1), 2));
  g_autoptr(TrCapture) walk = walker_turned(20, turn, 1 / 2.54);
  walker_save(tr_capture_ref(walk), "Hips.bvh");
  g_autoptr(TrCapture) back = through_a_scene("Hips.bvh", ".bvh");
  assert_same_joints(back, walk, 1e-5);
}

static void test_slides_and_second_roots_come_back(void)
{
  g_autoptr(TrAsset) asset = file_write_and_load(
      "odd.bvh",
      "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 4 Xposition Yposition Zposition Zrotation\n"
      "JOINT b\n{\nOFFSET 2 0 0\nCHANNELS 2 Xposition Yrotation\nEnd Site\n{\nOFFSET 1 0 "
      "0\n}\n}\n}\n"
      "ROOT ball\n{\nOFFSET 5 5 0\nCHANNELS 1 Zposition\n}\n"
      "MOTION\nFrames: 3\nFrame Time: 0.1\n0 1 0 0 2 0 0\n1 1 0 90 3 10 4\n2 1 0 170 5 20 9\n");
  g_autoptr(TrCapture) back = through_a_scene("odd.bvh", ".bvh");
  assert_same_joints(back, asset->capture, 1e-6);
}

static void test_an_amc_is_saved_with_its_skeleton(void)
{
  file_write("arm.asf",
             ":units\nlength 1\n:root\norder TX TY TZ RX RY RZ\n:bonedata\n"
             "begin\nname upper\ndirection 1 0 0\nlength 10\naxis 0 0 0 XYZ\ndof rz\nend\n"
             "begin\nname fore\ndirection 1 0 0\nlength 5\naxis 0 0 0 XYZ\nend\n"
             ":hierarchy\nbegin\nroot upper\nupper fore\nend\n",
             -1);
  file_write("arm.amc", "1\nroot 0 0 0 0 0 0\nupper 0\n2\nroot 1 0 0 0 0 0\nupper 90\n", -1);
  g_autoptr(TrCapture) back = through_a_scene("arm.amc", ".bvh");
  assert_near(joint_at(back, "fore", 1), xy(1, 10), 1e-6);
}

static void test_points_are_written_as_markers(void)
{
  file_write("dot.csv", "time,dot.x (mm),dot.y (mm),dot.z (mm)\n0,10,0,30\n0.5,20,40,30\n", -1);
  g_autoptr(TrCapture) back = through_a_scene("dot.csv", ".trc");
  g_assert_cmpstr(tr_capture_marker(back, 0)->name, ==, "dot");
  assert_near(tr_scale(tr_capture_marker_at(back, 0, 1), 1000 * back->unit), tr_vec(20, 40, 30),
              1e-6);
}

static void test_a_capture_goes_through_gltf(void)
{
  g_autoptr(TrCapture) walk = walker_new(25);
  g_assert_true(tr_capture_save(walk, "walk", file_path("walk.glb"), NULL));
  g_autoptr(TrAsset) asset = file_load("walk.glb");
  g_autoptr(TrCapture) back = tr_capture_of_clip(asset, 0, NULL);
  assert_same_joints(back, walk, 1e-3);
}

static char *map_after(const char *file, GError **error)
{
  g_autofree char *figure = biped_text(PLAIN_BUILD);
  g_autoptr(Rig) rig = rig_with_files("%s walk: capture file=walk.bvh", figure);
  file_write("map.csv", file, -1);
  if (!tr_bone_map_load(rig->document, rig_id(rig, "walk"), file_path("map.csv"), error))
    g_assert_null(tr_document_first_of(rig->document, &tr_kind_map));
  g_autoptr(TrFeed) feed =
      tr_feed_new(rig->document, tr_document_find(rig->document, "walk"), NULL);
  return tr_bone_map_write(feed);
}

static void test_maps_as_people_save_them(void)
{
  static const char *const files[] = {
      "bone,joint\nhead,Neck\nfoot.L,\n", "head,Neck\nfoot.L\n",
      "\xEF\xBB\xBFMy map\r\n\r\nJoint;Bone\r\nneck;HEAD\r\n;foot.L\r\n",
      "# bones\n\"head\"\tNeck\nfoot.L\t\n"};
  walker_save(walker_new(2), "walk.bvh");
  g_autofree char *first = map_after(files[0], NULL);
  g_assert_true(
      g_str_has_prefix(first, "bone,joint\npelvis,Hips\nspine1,Spine\nspine2,Spine1\nhead,Neck\n"));
  g_assert_nonnull(strstr(first, "\nshin.L,LeftLeg\nfoot.L,\n"));
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *map = map_after(i == 0 ? first : files[i], NULL);
    g_assert_cmpstr(map, ==, first);
  }
  g_autoptr(GError) error = NULL;
  g_free(map_after("bone,joint\nhead,Neck\nfoot.L,LeftFot\n", &error));
  g_assert_true(g_pattern_match_simple("*map.csv:3: *“LeftFot”*“LeftFoot”?", error->message));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/capture-scenes/a-skeleton-comes-back-in-its-own-axes",
                  test_a_skeleton_comes_back_in_its_own_axes);
  g_test_add_func("/capture-scenes/slides-and-second-roots-come-back",
                  test_slides_and_second_roots_come_back);
  g_test_add_func("/capture-scenes/an-amc-is-saved-with-its-skeleton",
                  test_an_amc_is_saved_with_its_skeleton);
  g_test_add_func("/capture-scenes/points-are-written-as-markers",
                  test_points_are_written_as_markers);
  g_test_add_func("/capture-scenes/a-capture-goes-through-gltf", test_a_capture_goes_through_gltf);
  g_test_add_func("/capture-scenes/maps-as-people-save-them", test_maps_as_people_save_them);
  return g_test_run();
}
