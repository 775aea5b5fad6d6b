/* Joints, and bones among constraints and drivers. */
#include "solvers/posing.h"
#include "solvers/residual.h"
#include "src/assembly/diagnosis.h"
#include "src/formats/scene.h"
#include "tests/support.h"

#define POINTS "S: point 0 0; E: point 5 0; H: point 9 0;"
#define LEGS "L: point -3 0; K: point -5 4; P: point 0 6; J: point 5 4; R: point 3 0; fix L; fix R;"

static void assert_freedom(const char *records, guint dof, guint redundant)
{
  g_autoptr(Rig) rig = rig_new("%s", records);
  g_autoptr(TrDiagnosis) diagnosis = tr_diagnose(rig->state);
  g_assert_cmpuint(diagnosis->conflicts->len, ==, 0);
  g_assert_cmpuint(diagnosis->freedom.dof, ==, dof);
  g_assert_cmpuint(diagnosis->freedom.redundant, ==, redundant);
}

static void test_freedoms(void)
{
  assert_freedom(POINTS "bone S E; bone E H", 4, 0);
  assert_freedom(POINTS "fix S; bone S E joint=rigid; bone E H joint=slide", 1, 0);
  assert_freedom(POINTS "fix S; a: bone S E; bone S H parent=a", 2, 0);
  assert_freedom(POINTS "N: point 9 3; M: point 9 -3; fix S; a: bone S E; bone H N parent=a;"
                        "bone H M parent=a joint=rigid",
                 2, 0);
#define SPATIAL "S: point 0 0 0; E: point 5 1 2; H: point 9 0 1;"
  assert_freedom(SPATIAL "bone S E; bone E H", 9, 0);
  assert_freedom(SPATIAL "fix S; bone S E; bone E H joint=hinge axis=(1,2,3)", 4, 0);
  assert_freedom(SPATIAL "fix S; bone S E joint=hinge; bone E H joint=slide", 2, 0);
  assert_freedom(SPATIAL "fix S; fix H; bone S E; bone E H joint=rigid", 1, 1);
}

static void test_angle_turns_from_rest(void)
{
  g_autoptr(Rig) rig = rig_new(POINTS "fix S; a: bone S E angle=90; b: bone E H angle=-45");
  assert_near(rig_at(rig, "H"), polar(xy(0, 5), 4, 45), 1e-12);
  g_assert_true(rig_set(rig, "a", 720 + 180));
  assert_near(rig_at(rig, "H"), polar(xy(-5, 0), 4, 135), 1e-12);
  g_assert_cmpfloat_with_epsilon(rig_number(rig, "a"), 900, 1e-9);
}

static void test_parameter_turns_a_bone(void)
{
  g_autoptr(Rig) rig = rig_new(POINTS "k: param 10; fix S; bone S E angle=k; bone E H angle=2*k");
  g_assert_true(rig_set(rig, "k", 30));
  assert_near(rig_at(rig, "H"), polar(polar(xy(0, 0), 5, 30), 4, 90), 1e-12);
}

static void test_limits_stop_a_turn(void)
{
  g_autoptr(Rig) rig = rig_new(POINTS "fix S; bone S E; b: bone E H angle=200 min=-10 max=120");
  g_assert_cmpfloat_with_epsilon(rig_number(rig, "b"), 120, 1e-9);
  assert_near(rig_at(rig, "E"), xy(5, 0), 1e-12);
  g_assert_false(rig_set(rig, "b", -90));
  g_assert_cmpfloat_with_epsilon(rig_number(rig, "b"), -10, 1e-6);
}

static void test_carried_head_and_slide(void)
{
  g_autoptr(Rig) rig = rig_new("S: point 0 0; E: point 5 0; H: point 2 1; N: point 2 3; fix S;"
                               "a: bone S E angle=90; bone H N parent=a joint=slide max=2");
  assert_near(rig_at(rig, "H"), xy(-1, 2), 1e-12);
  rig_drag(rig, "N", xy(0, 40));
  g_assert_cmpfloat_with_epsilon(tr_length(rig_at(rig, "N")), sqrt(29), 1e-9);
  assert_near(tr_unit(rig_at(rig, "N")), xy(0, 1), 1e-6);
}

static void test_cone_and_twist(void)
{
  g_autoptr(Rig) rig = rig_new("S: point 0 0 0; E: point 5 0 0; H: point 5 2 0; fix S;"
                               "bone S E cone=30 min=-20 max=45; bone E H joint=rigid");
  rig_drag(rig, "E", tr_vec(0, 0, 50));
  assert_near(rig_at(rig, "E"), tr_vec(5 * cos(G_PI / 6), 0, 2.5), 1e-6);
  rig_drag(rig, "E", tr_vec(5, 0, 0));
  const TrJointPose rolled = {0, tr_quat_about(tr_axis(0), 2)};
  g_assert_cmpint(tr_turn_joint(rig->state, 0, rolled).outcome, ==, TR_MOVE_STOPPED);
  assert_near(rig_at(rig, "H"), tr_vec(5, sqrt(2), sqrt(2)), 1e-6);
}

static void test_stiff_joint_moves_less(void)
{
  g_autoptr(Rig) rig = rig_new("S: point 0 0; A: point 3 1; B: point 6 0; H: point 9 2; fix S;"
                               "bone S A; b: bone A B stiffness=1e6; bone B H");
  rig_drag(rig, "H", xy(6, 4));
  assert_near(rig_at(rig, "H"), xy(6, 4), 1e-8);
  g_assert_cmpfloat(fabs(rig_number(rig, "b")), <, 0.01);
}

static void test_any_root(void)
{
  static const char *const trees[] = {
      "bone P K; bone K L; bone P J; bone J R", "bone L K; bone K P; bone P J; bone J R",
      "bone L K; bone K P; bone R J; bone J P", "bone K L; bone K P; bone P J; bone J R"};
  for (guint i = 0; i < G_N_ELEMENTS(trees); i++) {
    g_autoptr(Rig) rig = rig_new(LEGS "%s", trees[i]);
    g_test_message("%s", trees[i]);
    const double leg = sqrt(20) + sqrt(29);
    rig_drag(rig, "P", xy(0, 40));
    assert_near(rig_at(rig, "P"), xy(0, sqrt(leg * leg - 9)), 1e-6);
    rig_drag(rig, "P", xy(1, 4));
    assert_near(rig_at(rig, "K"), dyad(xy(-3, 0), sqrt(20), xy(1, 4), sqrt(29), 1), 1e-7);
    for (guint k = 0; k < 30; k++) {
      const TrVec3 hips = xy(2.5 * tr_noise(k), 5.5 + 1.5 * tr_noise(k + 30));
      rig_drag(rig, "P", xy(4 * tr_noise(k + 60), 15 + 5.5 * tr_noise(k + 90)));
      rig_drag(rig, "P", hips);
      assert_near(rig_at(rig, "K"), dyad(xy(-3, 0), sqrt(20), hips, sqrt(29), 1), 1e-7);
      assert_near(rig_at(rig, "J"), dyad(xy(3, 0), sqrt(20), hips, sqrt(29), -1), 1e-7);
    }
  }
}

static void test_children_ride_on_a_driver(void)
{
  g_autoptr(Rig) rig = rig_new(POINTS "fix S; bone S E; bone E H angle=30; drive: motor S E");
  g_assert_true(rig_set(rig, "drive", 400));
  assert_near(rig_at(rig, "H"), polar(polar(xy(0, 0), 5, 400), 4, 430), 1e-8);

  g_autoptr(Rig) moved = rig_new(POINTS "base: fix S; bone S E angle=90; bone E H angle=-90");
  g_assert_true(rig_set(moved, "base", 20));
  assert_near(rig_at(moved, "H"), xy(24, 5), 1e-8);
}

static void test_four_bar_of_bones(void)
{
  const FourBar linkage = {100, 40, 120, 80, 40, 1, FALSE};
  g_autoptr(GString) records = g_string_new("O: point 0 0; G: point 100 0; fix O; fix G;"
                                            "crank: bone O A; bone A B; bone B G;");
  add_point(records, "A", polar(xy(0, 0), 40, 40));
  add_point(records, "B", four_bar_pin(linkage, 40));
  g_autoptr(Rig) rig = rig_new("%s; drive: motor O A", records->str);
  for (guint step = 1; step <= 5; step++) {
    g_assert_true(rig_set(rig, "drive", 170.0 * step));
    assert_near(rig_at(rig, "B"), four_bar_pin(linkage, 170.0 * step), 1e-8);
  }
  g_assert_true(rig_set(rig, "crank", -100));
  assert_near(rig_at(rig, "B"), four_bar_pin(linkage, -60), 1e-8);
  g_assert_cmpfloat_with_epsilon(rig_number(rig, "drive"), -60, 1e-7);
  for (guint step = 1; step <= 12; step++) {
    rig_drag(rig, "A", polar(xy(0, 0), 60, -60 + 70.0 * step));
    assert_near(rig_at(rig, "B"), four_bar_pin(linkage, -60 + 70.0 * step), 1e-4);
  }
}

static void test_angle_turns_a_loop(void)
{
  for (guint i = 0; i < 4; i++) {
    const char *z = i % 2 ? "0" : "";
    g_autoptr(Rig) rig =
        rig_new("O: point 0 0 %s; A: point 0 1 %s; B: point 3 5 %s; Q: point 5 0 %s; fix O; fix Q;"
                "c: bone O A joint=hinge angle=%d; bone A B joint=hinge; bone B Q joint=hinge",
                z, z, z, z, i < 2 ? 200 : 0);
    g_assert_true(i < 2 || rig_set(rig, "c", 200));
    assert_near(rig_at(rig, "B"), dyad(polar(xy(0, 0), 1, 290), 5, xy(5, 0), sqrt(29), 1), 1e-6);
  }
}

static void test_straight_limb_saves_its_side(void)
{
  g_autoptr(Rig) rig =
      rig_new("S: point 0 0; E: point 4 3; H: point 8 0; fix S; bone S E; bone E H angle=140");
  rig_drag(rig, "H", xy(20, 0));
  g_autoptr(Rig) again = rig_reopen(rig);
  rig_drag(again, "H", xy(8, 0));
  assert_near(rig_at(again, "E"), xy(4, -3), 1e-8);
}

static void test_parallelogram_of_bones(void)
{
  g_autoptr(Rig) rig = rig_new("O: point 0 0; G: point 10 0; A: point 3 4; B: point 13 4; fix O;"
                               "fix G; crank: bone O A; bone A B; bone B G");
  for (guint step = 1; step <= 20; step++) {
    rig_drag(rig, "A", polar(xy(0, 0), 5, 53 + 41.0 * step));
    assert_near(rig_at(rig, "B"), tr_add(rig_at(rig, "A"), xy(10, 0)), 1e-6);
  }
  g_assert_true(rig_set(rig, "crank", 0));
  assert_near(rig_at(rig, "B"), xy(13, 4), 1e-6);
}

static void test_driver_stops_at_a_joint_limit(void)
{
  g_autoptr(Rig) rig = rig_new("S: point 0 0; E: point 4 0; P: point 0 -3; fix S; fix P;"
                               "b: bone S E max=30; ram: actuator P E");
  g_assert_false(rig_set(rig, "ram", 6.9));
  g_assert_cmpfloat_with_epsilon(rig_number(rig, "ram"), sqrt(37), 1e-7);
  g_assert_true(rig_set(rig, "ram", 5));
  g_assert_cmpfloat_with_epsilon(rig_number(rig, "b"), 0, 1e-7);
}

static void test_limit_is_in_a_conflict(void)
{
  g_autoptr(Rig) rig =
      rig_new(POINTS "fix S; bone S E; b: bone E H min=0 max=30; tie: bar S H length=3");
  g_autoptr(TrDiagnosis) diagnosis = tr_diagnose(rig->state);
  g_assert_cmpuint(diagnosis->conflicts->len, ==, 1);
  const TrIndices guilty =
      tr_indices_of(g_array_index(diagnosis->conflicts, TrConflict, 0).records);
  g_assert_true(tr_indices_contain(guilty, rig_id(rig, "b")));
  g_assert_true(tr_indices_contain(guilty, rig_id(rig, "tie")));
}

static void test_ring_is_a_loop(void)
{
  assert_freedom("A: point 0 0; B: point 4 0; C: point 4 3; D: point 0 3; fix A;"
                 "bone A B; bone B C; bone C D; bone D A",
                 2, 0);
}

static void test_bone_of_no_length(void)
{
  g_autoptr(Rig) rig = rig_new("S: point 0 0; E: point 0 0; H: point 4 0; fix S;"
                               "a: bone S E min=0 max=20; b: bone E H min=0 max=30");
  rig_drag(rig, "H", xy(0, 9));
  assert_near(rig_at(rig, "H"), polar(xy(0, 0), 4, 50), 1e-8);
  assert_near(rig_at(rig, "E"), xy(0, 0), 0);
}

static void test_saved_pose_reopens(void)
{
  g_autoptr(Rig) rig = rig_new("S: point 0 0 0; E: point 5 0 0; H: point 9 1 0; N: point 9 3 0;"
                               "a: bone S E angle=20; bone E H joint=hinge axis=(0,1,0) min=-5;"
                               "bone H N joint=slide");
  rig_drag(rig, "N", tr_vec(2, 7, -5));
  g_autoptr(Rig) again = rig_reopen(rig);
  for (guint a = 0; a < rig->state->system->n_anchors; a++)
    assert_near(again->state->at[a], rig->state->at[a], 1e-10);
}

/* The leg hangs from the pedal alone, so nothing can stop the crank. */
static void test_loose_joint_at_its_stop_stops_no_driver(void)
{
  g_autoptr(Rig) rig =
      rig_new("O: point 0 0; A: point 42 0; B: point -42 0; fix O; plate A O B; drive: motor O A;"
              "K: point 0 86; N: point 0 -28; S: point 22 -54; bone K N min=-130 max=0 angle=-70;"
              "foot: bone N S min=-30 max=80 angle=25; join S A; orient foot angle=-8");
  g_assert_true(rig_set(rig, "drive", -400));
  assert_near(rig_at(rig, "S"), polar(xy(0, 0), 42, -400), 1e-7);
}

static void assert_refused(const char *records, const char *words)
{
  g_autofree char *text = scene_text(records);
  g_autoptr(GError) error = NULL;
  g_assert_null(tr_scene_read(text, "f", &error));
  g_assert_nonnull(strstr(error->message, words));
}

static void test_messages(void)
{
  assert_refused(POINTS "a: bone S E parent=b; b: bone E H parent=a", "f:5: These bones go round");
  assert_refused(POINTS "a: bone S E parent=a", "cycle");
  assert_refused(POINTS "bone S E min=10 max=5", "f:5: min is greater than max");
  assert_refused(POINTS "bone S E axis=(0,0,0)", "no direction");
  assert_refused(POINTS "bone S E axis=(0,5, 0, 1)", "three plain numbers");
  assert_refused(POINTS "arm: bone S E; bone E H parent=Arm", "Did you mean “arm”");
  assert_refused(POINTS "bone S E; reach E H pole=N", "no point “N”");
  assert_refused(POINTS "orient S", "not a bone");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/bones/freedoms", test_freedoms);
  g_test_add_func("/bones/angle-turns-from-rest", test_angle_turns_from_rest);
  g_test_add_func("/bones/parameter-turns-a-bone", test_parameter_turns_a_bone);
  g_test_add_func("/bones/limits-stop-a-turn", test_limits_stop_a_turn);
  g_test_add_func("/bones/carried-head-and-slide", test_carried_head_and_slide);
  g_test_add_func("/bones/cone-and-twist", test_cone_and_twist);
  g_test_add_func("/bones/stiff-joint-moves-less", test_stiff_joint_moves_less);
  g_test_add_func("/bones/any-root", test_any_root);
  g_test_add_func("/bones/children-ride-on-a-driver", test_children_ride_on_a_driver);
  g_test_add_func("/bones/four-bar", test_four_bar_of_bones);
  g_test_add_func("/bones/angle-turns-a-loop", test_angle_turns_a_loop);
  g_test_add_func("/bones/straight-limb-saves-its-side", test_straight_limb_saves_its_side);
  g_test_add_func("/bones/parallelogram", test_parallelogram_of_bones);
  g_test_add_func("/bones/driver-stops-at-a-joint-limit", test_driver_stops_at_a_joint_limit);
  g_test_add_func("/bones/limit-is-in-a-conflict", test_limit_is_in_a_conflict);
  g_test_add_func("/bones/ring-is-a-loop", test_ring_is_a_loop);
  g_test_add_func("/bones/no-length", test_bone_of_no_length);
  g_test_add_func("/bones/saved-pose-reopens", test_saved_pose_reopens);
  g_test_add_func("/bones/loose-joint-at-stop", test_loose_joint_at_its_stop_stops_no_driver);
  g_test_add_func("/bones/messages", test_messages);
  return g_test_run();
}
