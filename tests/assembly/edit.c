#include "src/formats/scene.h"
#include "tests/support.h"

static void test_value_edit_keeps_the_system(void)
{
  g_autoptr(Rig) rig =
      rig_new("O: point 0 0; G: point 8 0; P: point 4 3; k: param 1; fix O; horizontal O G;"
              "bar O G length=8*k; bar O P length=5*k; bar G P length=5*k");
  const TrSystem *system = tr_system_ref(rig->state->system);
  g_assert_true(rig_set(rig, "k", 1000));
  g_assert_true(rig_set(rig, "k", 0.01));
  assert_near(rig_at(rig, "P"), xy(0.04, 0.03), 1e-11);
  g_assert_true(rig->state->system == system);
  tr_system_unref(system);
}

/* Halfway along a straight line between the two diagonals, the square could not hold. */
static void test_formulas_hold_all_the_way(void)
{
  g_autoptr(Rig) rig = rig_new(
      "w: param 3; A: point 0 0; B: point 3 0; C: point 3 4; fix A; horizontal A B; vertical B C;"
      "bar A B length=w; bar B C length=4; bar A C length=sqrt(w^2+16)");
  g_assert_true(rig_set(rig, "w", 40));
  assert_near(rig_at(rig, "C"), xy(40, 4), 1e-9);
}

static void test_parameter_stops_at_its_limit(void)
{
  g_autoptr(Rig) rig = rig_new("k: param 2; O: point 0 0; G: point 5 0; P: point 3 3; fix O; fix G;"
                               "bar O P length=k^2; bar G P length=4");
  g_assert_false(rig_set(rig, "k", 10));
  g_assert_cmpfloat_with_epsilon(rig_number(rig, "k"), 3, 1e-8);
  g_assert_true(tr_state_holds(rig->state));
}

static void test_actuator_and_stop(void)
{
  g_autoptr(Rig) rig = rig_new("O: point 0 0; G: point 3 0; P: point 0 4; fix O; fix G; bar O P;"
                               "drive: actuator G P; angle O G O P min=60 max=170");
  g_assert_true(rig_set(rig, "drive", 6.5));
  assert_near(rig_at(rig, "P"), dyad(xy(0, 0), 4, xy(3, 0), 6.5, 1), 1e-9);
  g_assert_false(rig_set(rig, "drive", 1));
  g_assert_cmpfloat_with_epsilon(rig_number(rig, "drive"), sqrt(13), 1e-8);
}

static void test_moving_the_ground(void)
{
  g_autoptr(Rig) rig = four_bar_new((FourBar){100, 40, 120, 80, 40, 1, FALSE});
  g_assert_true(rig_set(rig, "G", 130));
  assert_near(rig_at(rig, "B"), four_bar_pin((FourBar){130, 40, 120, 80, 40, 1, FALSE}, 40), 1e-9);
}

static void test_saved_pose_reopens(void)
{
  const FourBar linkage = {100, 40, 120, 80, 40, -1, FALSE};
  g_autoptr(Rig) rig = four_bar_new(linkage);
  g_assert_true(rig_set(rig, "drive", 920));
  tr_assembly_store(rig->assembly, TR_STORE_KEEP_FORMULAS);
  g_autofree char *saved = tr_scene_write(rig->document);
  g_autoptr(Rig) again = rig_new("%s", strchr(saved, '\n') + 1);
  assert_near(rig_at(again, "B"), four_bar_pin(linkage, 920), 1e-9);
  tr_assembly_store(again->assembly, TR_STORE_KEEP_FORMULAS);
  g_autofree char *saved_again = tr_scene_write(again->document);
  g_assert_cmpstr(g_strchomp(saved_again), ==, g_strchomp(saved));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/edit/keeps-the-system", test_value_edit_keeps_the_system);
  g_test_add_func("/edit/formulas-all-the-way", test_formulas_hold_all_the_way);
  g_test_add_func("/edit/parameter-limit", test_parameter_stops_at_its_limit);
  g_test_add_func("/edit/actuator-and-stop", test_actuator_and_stop);
  g_test_add_func("/edit/ground", test_moving_the_ground);
  g_test_add_func("/edit/saved-pose", test_saved_pose_reopens);
  return g_test_run();
}
