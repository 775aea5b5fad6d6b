#include "tests/support.h"

#define ARM "O: point 0 0; E: point 4 3; H: point 8 0; fix O; bar O E; bar E H"

static const TrVec3 origin = {0};

static void test_flick_keeps_the_elbow(void)
{
  const TrVec3 goals[] = {{-8, 1, 0}, {-8, 0.1, 0}, {-8, -0.1, 0}, {0, -9.9, 0}, {1, 1, 0}};
  for (guint i = 0; i < G_N_ELEMENTS(goals); i++) {
    g_autoptr(Rig) rig = rig_new(ARM);
    rig_drag(rig, "H", goals[i]);
    assert_near(rig_at(rig, "E"), dyad(origin, 5, goals[i], 5, 1), 1e-6);
  }
}

static void test_out_of_reach_and_back(void)
{
  g_autoptr(Rig) rig = rig_new(ARM);
  rig_drag(rig, "H", xy(30, 40));
  assert_near(rig_at(rig, "H"), xy(6, 8), 1e-5);
  g_assert_cmpfloat_with_epsilon(tr_length(rig_at(rig, "E")), 5, 1e-10);
  rig_drag(rig, "H", xy(3, 4));
  assert_near(rig_at(rig, "E"), dyad(origin, 5, xy(3, 4), 5, 1), 1e-6);
}

static void test_straight_arm_buckles(void)
{
  g_autoptr(Rig) rig =
      rig_new("O: point 0 0; E: point 5 0; H: point 10 0; fix O; bar O E; bar E H");
  rig_drag(rig, "H", xy(6, 0));
  assert_near(rig_at(rig, "H"), xy(6, 0), 1e-8);
  g_assert_cmpfloat_with_epsilon(fabs(rig_at(rig, "E").y), 4, 1e-7);
}

static void test_driver_gives_way_and_counts_turns(void)
{
  const FourBar linkage = {100, 40, 120, 80, 40, 1, FALSE};
  g_autoptr(Rig) rig = four_bar_new(linkage);
  for (int degrees = 100; degrees <= 460; degrees += 60)
    rig_drag(rig, "A", polar(origin, degrees % 120 == 100 ? 300 : 25, degrees));
  g_assert_cmpfloat_with_epsilon(rig_number(rig, "drive"), 460, 1e-6);
  assert_near(rig_at(rig, "B"), four_bar_pin(linkage, 460), 1e-6);
}

static void test_through_the_flat_pose(void)
{
  for (int step = 30; step <= 50; step += 20) {
    g_autoptr(Rig) rig = four_bar_new((FourBar){4, 2, 4, 2, 60, 1, FALSE});
    FourBar crossed = {4, 2, 4, 2, 60, -1, FALSE};
    g_autoptr(Rig) other = four_bar_new(crossed);
    for (int degrees = 60; degrees <= 420; degrees += step) {
      rig_drag(rig, "A", polar(origin, 2, degrees));
      rig_drag(other, "A", polar(origin, 2, degrees));
      crossed.side = sin(degrees * TR_DEGREE) < 0 ? 1 : -1;
      assert_near(rig_at(rig, "B"), polar(xy(4, 0), 2, degrees), 1e-4);
      assert_near(rig_at(other, "B"), four_bar_pin(crossed, degrees), 1e-4);
    }
  }
}

static void test_near_miss(void)
{
  const FourBar linkage = {4, 1.9999, 4, 2, 120, 1, FALSE};
  g_autoptr(Rig) rig = four_bar_new(linkage);
  rig_drag(rig, "A", polar(origin, 1.9999, 240));
  assert_near(rig_at(rig, "B"), four_bar_pin(linkage, 240), 1e-6);
}

static void test_stops_release(void)
{
  g_autoptr(Rig) slider = rig_new(
      "A: point 0 0; B: point 2 0; P: point 15 0; fix A; fix B; slider P A B min=10 max=20");
  rig_drag(slider, "P", xy(25, 3));
  assert_near(rig_at(slider, "P"), xy(20, 0), 1e-9);
  rig_drag(slider, "P", xy(12, 0));
  assert_near(rig_at(slider, "P"), xy(12, 0), 1e-9);

  g_autoptr(Rig) leash = rig_new("O: point 0 0; P: point 3 0; fix O; bar O P min=2 max=5");
  rig_drag(leash, "P", xy(30, 40));
  assert_near(rig_at(leash, "P"), xy(3, 4), 1e-7);
  rig_drag(leash, "P", xy(0, 1));
  assert_near(rig_at(leash, "P"), xy(0, 2), 1e-7);

  g_autoptr(Rig) hinge = rig_new("O: point 0 0; X: point 5 0; P: point 3 4; fix O; fix X; bar O P; "
                                 "angle O X O P min=10 max=100");
  rig_drag(hinge, "P", xy(-5, 1));
  assert_near(rig_at(hinge, "P"), polar(origin, 5, 100), 1e-9);
  rig_drag(hinge, "P", xy(4, 3));
  assert_near(rig_at(hinge, "P"), xy(4, 3), 1e-8);
}

static void test_long_chain_straightens(void)
{
  g_autoptr(GString) chain = g_string_new("p0: point 0 0; fix p0");
  for (int i = 1; i <= 30; i++)
    g_string_append_printf(chain, "; p%d: point %d %d; bar p%d p%d", i, 4 * i, 3 * (i % 2), i - 1,
                           i);
  g_autoptr(Rig) rig = rig_new("%s", chain->str);
  rig_drag(rig, "p30", xy(-300, 400));
  assert_near(rig_at(rig, "p30"), xy(-90, 120), 1e-3);
}

static void test_into_a_toggle_and_back(void)
{
  const FourBar linkage = {4, 3, 2, 2.5, 30, 1, FALSE};
  g_autoptr(Rig) rig = four_bar_new(linkage);
  rig_drag(rig, "A", xy(0, 3));
  rig_drag(rig, "A", polar(origin, 3, 30));
  assert_near(rig_at(rig, "B"), four_bar_pin(linkage, 30), 1e-6);
}

static void test_one_drag_across_the_flat_pose(void)
{
  for (int x = -8; x <= 8; x++)
    for (int y = -6; y < 0; y++) {
      g_autoptr(Rig) rig = four_bar_new((FourBar){4, 2, 4, 2, 60, 1, FALSE});
      rig_drag(rig, x % 2 ? "A" : "B", xy(x + 0.1, y));
      assert_near(rig_at(rig, "B"), tr_add(rig_at(rig, "A"), xy(4, 0)), 1e-4);
    }
}

static void test_straight_knee_bends_the_allowed_way(void)
{
  const TrVec3 goals[] = {{6, -3, 0}, {6, 3, 0}, {8, 0, 0}};
  for (guint i = 0; i < G_N_ELEMENTS(goals); i++) {
    g_autoptr(Rig) rig = rig_new("O: point 0 0; E: point 5 0; H: point 10 0; fix O; bar O E; bar E "
                                 "H; angle O E E H min=0 max=150");
    rig_drag(rig, "H", goals[i]);
    assert_near(rig_at(rig, "E"), dyad(origin, 5, goals[i], 5, -1), 1e-6);
  }
}

static void test_tongs_come_back_from_full_reach(void)
{
  g_autoptr(GString) tongs =
      g_string_new("a0: point 0 0; b0: point 0 3; Y: point 0 9; fix a0; fix Y; slider b0 a0 Y");
  for (int i = 0, k = 1; i < 8; i++, k++)
    g_string_append_printf(tongs,
                           "; m%d: point %d 1.5; a%d: point %d 0; b%d: point %d 3; plate a%d m%d "
                           "b%d; plate b%d m%d a%d",
                           i, 4 * i + 2, k, 4 * k, k, 4 * k, i, i, k, i, i, k);
  g_autoptr(Rig) rig = rig_new("%s", tongs->str);
  rig_drag(rig, "a8", xy(60, 0));
  assert_near(rig_at(rig, "a8"), xy(40, 0), 1e-2);
  rig_drag(rig, "a8", xy(32, 0));
  assert_near(rig_at(rig, "b0"), xy(0, 3), 1e-7);
}

static void test_least_movement(void)
{
  g_autoptr(Rig) rig = rig_new("A: point 0 0; B: point 4 0; M: point 2 0; midpoint M A B");
  rig_drag(rig, "M", xy(2, 3));
  assert_near(rig_at(rig, "A"), xy(0, 3), 1e-3);
  assert_near(rig_at(rig, "M"), xy(2, 3), 1e-9);
}

static void test_in_space(void)
{
  g_autoptr(Rig) rig = rig_new("O: point 0 0 0; P: point 3 0 0; fix O; bar O P");
  rig_drag(rig, "P", tr_vec(2, 4, 4));
  assert_near(rig_at(rig, "P"), tr_vec(1, 2, 2), 1e-7);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/dragging/flick", test_flick_keeps_the_elbow);
  g_test_add_func("/dragging/out-of-reach-and-back", test_out_of_reach_and_back);
  g_test_add_func("/dragging/straight-arm", test_straight_arm_buckles);
  g_test_add_func("/dragging/driver-gives-way", test_driver_gives_way_and_counts_turns);
  g_test_add_func("/dragging/flat-pose", test_through_the_flat_pose);
  g_test_add_func("/dragging/near-miss", test_near_miss);
  g_test_add_func("/dragging/long-chain", test_long_chain_straightens);
  g_test_add_func("/dragging/toggle", test_into_a_toggle_and_back);
  g_test_add_func("/dragging/one-drag-across", test_one_drag_across_the_flat_pose);
  g_test_add_func("/dragging/straight-knee", test_straight_knee_bends_the_allowed_way);
  g_test_add_func("/dragging/tongs", test_tongs_come_back_from_full_reach);
  g_test_add_func("/dragging/stops", test_stops_release);
  g_test_add_func("/dragging/least-movement", test_least_movement);
  g_test_add_func("/dragging/in-space", test_in_space);
  return g_test_run();
}
