/* Moves keep their branch, in closed form and in iterated blocks alike. */
#include "tests/support.h"

static const TrVec3 origin = {0};

static void test_parallelogram(gconstpointer coupled)
{
  const double steps[] = {1, 7, 30, 120, 720};
  for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
    g_autoptr(Rig) rig = four_bar_new((FourBar){4, 2, 4, 2, 60, 1, GPOINTER_TO_INT(coupled)});
    for (int n = 1; n * steps[i] <= 720; n++) {
      g_assert_true(rig_set(rig, "drive", 60 + n * steps[i]));
      assert_near(rig_at(rig, "B"), polar(xy(4, 0), 2, 60 + n * steps[i]), 1e-5);
    }
  }
}

/* A crossed one is the parallelogram with B mirrored in the diagonal AG. */
static void test_crossed_stays_crossed(gconstpointer coupled)
{
  FourBar crossed = {4, 2, 4, 2, 60, -1, GPOINTER_TO_INT(coupled)};
  g_autoptr(Rig) rig = four_bar_new(crossed);
  const double angles[] = {180, 300, 360, 420, -100};
  for (guint i = 0; i < G_N_ELEMENTS(angles); i++) {
    g_assert_true(rig_set(rig, "drive", angles[i]));
    crossed.side = sin(angles[i] * TR_DEGREE) < 0 ? 1 : -1;
    assert_near(rig_at(rig, "B"), four_bar_pin(crossed, angles[i]), 1e-5);
  }
}

static void test_rhombus_folds_through_its_pivot(gconstpointer coupled)
{
  g_autoptr(Rig) rig = four_bar_new((FourBar){3, 3, 3, 3, 50, 1, GPOINTER_TO_INT(coupled)});
  const double angles[] = {0, -40, 410};
  for (guint i = 0; i < G_N_ELEMENTS(angles); i++) {
    g_assert_true(rig_set(rig, "drive", angles[i]));
    assert_near(rig_at(rig, "B"), polar(xy(3, 0), 3, angles[i]), 1e-4);
  }
}

/* With a crank a hair too short it never gets flat, so B keeps its side. */
static void test_near_miss_keeps_its_side(gconstpointer coupled)
{
  for (int digits = 2; digits <= 7; digits++) {
    const FourBar linkage = {4, 2 - pow(10, -digits), 4, 2, 60, 1, GPOINTER_TO_INT(coupled)};
    g_autoptr(Rig) rig = four_bar_new(linkage);
    g_assert_true(rig_set(rig, "drive", 300));
    assert_near(rig_at(rig, "B"), four_bar_pin(linkage, 300), 1e-8);
  }
}

static void test_hair_too_long_stops(gconstpointer coupled)
{
  g_autoptr(Rig) rig = four_bar_new((FourBar){4, 2.00001, 4, 2, 60, 1, GPOINTER_TO_INT(coupled)});
  g_assert_false(rig_set(rig, "drive", 300));
  g_assert_cmpfloat_with_epsilon(rig_number(rig, "drive"),
                                 acos((16 + 2.00001 * 2.00001 - 36) / (8 * 2.00001)) / TR_DEGREE,
                                 1e-4);
}

static void test_toggle(gconstpointer coupled)
{
  const FourBar linkage = {4, 3, 2, 2.5, 30, 1, GPOINTER_TO_INT(coupled)};
  const double limit = acos((16 + 9 - 4.5 * 4.5) / 24) / TR_DEGREE;
  g_autoptr(Rig) rig = four_bar_new(linkage);
  for (int sense = 1, round = 0; round < 4; round++, sense = -sense) {
    g_assert_false(rig_set(rig, "drive", sense * 90));
    g_assert_false(rig_set(rig, "drive", sense * 900));
    g_assert_cmpfloat_with_epsilon(rig_number(rig, "drive"), sense * limit, 1e-5);
    g_assert_true(rig_set(rig, "drive", 30));
    assert_near(rig_at(rig, "B"), four_bar_pin(linkage, 30), 1e-9);
  }
}

/* 3, 4, 5: the toggle is at exactly 90 degrees. */
static void test_landing_on_a_toggle(gconstpointer coupled)
{
  for (int side = -1; side <= 1; side += 2) {
    const FourBar linkage = {4, 3, 2.5, 2.5, 30, side, GPOINTER_TO_INT(coupled)};
    g_autoptr(Rig) rig = four_bar_new(linkage);
    g_assert_true(rig_set(rig, "drive", 90));
    g_assert_true(rig_set(rig, "drive", 45));
    assert_near(rig_at(rig, "B"), four_bar_pin(linkage, 45), 1e-9);
  }
}

static void test_any_size_and_place(void)
{
  const double sizes[] = {1e-6, 1, 1e7};
  for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
    const double k = sizes[i];
    const TrVec3 far = xy(3e4 * k, -7e4 * k);
    g_autoptr(GString) scene =
        g_string_new("fix O; fix G; bar O A; bar A B; bar G B; drive: motor O A\n");
    add_point(scene, "O", far);
    add_point(scene, "G", polar(far, 4 * k, 17));
    add_point(scene, "A", polar(far, 2 * k, 60));
    add_point(scene, "B", polar(polar(far, 4 * k, 17), 2 * k, 60));
    g_autoptr(Rig) rig = rig_new("%s", scene->str);
    g_assert_true(rig_set(rig, "drive", 660));
    assert_near(rig_at(rig, "B"), polar(polar(far, 4 * k, 17), 2 * k, 660), 1e-7 * k);
  }
}

/* With a rod as long as its crank, the slider passes through the pivot. */
static void test_isosceles_slider_crank(void)
{
  g_autoptr(Rig) rig =
      rig_new("O: point 0 0; X: point 1 0; A: point 3 4; S: point 6 0; fix O; fix X;"
              "bar O A; bar A S; slider S O X; drive: motor O A");
  for (int degrees = 90; degrees <= 450; degrees += 45) {
    g_assert_true(rig_set(rig, "drive", degrees));
    assert_near(rig_at(rig, "S"), xy(10 * cos(degrees * TR_DEGREE), 0), 1e-6);
  }
}

static void test_three_bars_in_line_ride_along(void)
{
  g_autoptr(Rig) rig =
      rig_new("O: point 0 0; A: point 2 0; B: point 5 0; fix O; bar O A; bar A B; bar O B;"
              "drive: motor O A");
  g_assert_true(rig_set(rig, "drive", 1000));
  assert_near(rig_at(rig, "B"), polar(origin, 5, 1000), 1e-6);
}

/* The plan takes the braced square for rigid in place, though it can turn and must. */
static void test_redundancy_hides_a_freedom(void)
{
  g_autoptr(Rig) rig = rig_new(
      "O: point 0 0; G: point 10 0; P: point 2 0; Q: point 4 3; fix O; fix G;"
      "horizontal O P; horizontal P G; vertical P Q; bar P Q length=3; drive: actuator O Q");
  g_assert_true(rig_set(rig, "drive", 5));
  assert_near(rig_at(rig, "P"), xy(4, 0), 1e-8);
}

static void test_near_kite_swings_round(void)
{
  const FourBar linkage = {2, 2 - 1e-6, 4, 4, 60, 1, FALSE};
  g_autoptr(Rig) rig = four_bar_new(linkage);
  g_assert_true(rig_set(rig, "drive", 420));
  assert_near(rig_at(rig, "B"), four_bar_pin(linkage, 420), 1e-8);
}

static void test_narrow_stop_is_not_jumped(void)
{
  g_autoptr(Rig) rig =
      rig_new("O: point 0 0; X: point 1 0; A: point 1 0; S: point 4 0; fix O; fix X;"
              "bar O A; bar A S; slider S O X min=2.0001; drive: motor O A");
  g_assert_false(rig_set(rig, "drive", 270));
  assert_near(rig_at(rig, "S"), xy(2.0001, 0), 1e-9);
}

static void test_free_length_keeps_as_it_turns(void)
{
  g_autoptr(Rig) rig = rig_new("O: point 0 0; A: point 2 0; B: point 0 3; fix O; bar O A; "
                               "perpendicular O A O B; drive: motor O A");
  g_assert_true(rig_set(rig, "drive", 360));
  assert_near(rig_at(rig, "B"), xy(0, 3), 1e-3);
}

static void test_flip(gconstpointer coupled)
{
  FourBar linkage = {100, 40, 120, 80, 40, 1, GPOINTER_TO_INT(coupled)};
  g_autoptr(Rig) rig = four_bar_new(linkage);
  g_assert_true(tr_flip(rig->state, rig_anchor(rig, "B")));
  g_assert_false(tr_flip(rig->state, rig_anchor(rig, "A")));
  g_assert_true(rig_set(rig, "drive", 200));
  linkage.side = -1;
  assert_near(rig_at(rig, "B"), four_bar_pin(linkage, 200), 1e-8);
}

static char *random_linkage(GRand *chance)
{
  static const char *const bodies[] = {
      "bar A B; bar G B",
      "plate A B C; bar G B; bar C D; bar H D", /* Stephenson's six-bar */
      "bar A B; plate G B C; bar C D; bar H D", /* Watt's */
      "plate B C D; bar A B; bar G C; bar H D", /* a triad */
      "plate A B C; bar G B; bar C D; slider D G H",
  };
  GString *scene = g_string_new("O: point 0 0; fix O; fix G; fix H; bar O A; drive: motor O A;");
  for (const char *name = "GHBCD"; *name; name++)
    add_point(scene, (char[]){*name, 0},
              xy(g_rand_double_range(chance, -10, 10), g_rand_double_range(chance, -10, 10)));
  add_point(
      scene, "A",
      polar(origin, g_rand_double_range(chance, 0.5, 4), g_rand_double_range(chance, 0, 360)));
  g_string_append(scene, bodies[g_rand_int_range(chance, 0, G_N_ELEMENTS(bodies))]);
  return g_string_free(scene, FALSE);
}

static void test_one_huge_step_is_a_thousand_small(void)
{
  g_autoptr(GRand) chance = g_rand_new_with_seed(1963);
  guint n_arrived = 0;
  for (guint trial = 0; trial < (g_test_thorough() ? 5000 : 300); trial++) {
    g_autofree char *text = random_linkage(chance);
    g_autoptr(Rig) rig = rig_new("%s", text);
    if (!tr_state_holds(rig->state))
      continue;
    g_autoptr(TrState) slow = tr_state_copy(rig->state);
    const guint value =
        tr_driver_value(tr_assembly_driver(rig->assembly, rig_id(rig, "drive")), slow);
    const double start = slow->values[value];
    const double turn = g_rand_double_range(chance, -10, 10);
    const TrMoveOutcome outcome = tr_move_value(rig->state, value, start + turn).outcome;
    TrMoveOutcome slow_outcome = TR_MOVE_ARRIVED;
    for (int i = 1; i <= 1000 && slow_outcome == TR_MOVE_ARRIVED; i++)
      slow_outcome = tr_move_value(slow, value, start + turn * i / 1000).outcome;

    g_test_message("%s; turn %.17g", g_strdelimit(text, "\n", ';'), turn);
    g_assert_cmpint(outcome, ==, slow_outcome);
    g_assert_cmpfloat_with_epsilon(rig->state->values[value], slow->values[value], 1e-4);
    for (guint a = 0; a < slow->system->n_anchors; a++)
      assert_near(rig->state->at[a], slow->at[a], outcome == TR_MOVE_ARRIVED ? 1e-7 : 0.1);
    n_arrived += outcome == TR_MOVE_ARRIVED;
  }
  g_assert_cmpuint(n_arrived, >, 50);
}

static void add_both_ways(const char *name, GTestDataFunc test)
{
  g_autofree char *closed = g_strconcat("/branches/closed-form/", name, NULL);
  g_autofree char *coupled = g_strconcat("/branches/iterated/", name, NULL);
  g_test_add_data_func(closed, GINT_TO_POINTER(FALSE), test);
  g_test_add_data_func(coupled, GINT_TO_POINTER(TRUE), test);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  add_both_ways("parallelogram", test_parallelogram);
  add_both_ways("crossed", test_crossed_stays_crossed);
  add_both_ways("rhombus", test_rhombus_folds_through_its_pivot);
  add_both_ways("near-miss", test_near_miss_keeps_its_side);
  add_both_ways("hair-too-long", test_hair_too_long_stops);
  add_both_ways("toggle", test_toggle);
  add_both_ways("landing-on-a-toggle", test_landing_on_a_toggle);
  add_both_ways("flip", test_flip);
  g_test_add_func("/branches/any-size-and-place", test_any_size_and_place);
  g_test_add_func("/branches/isosceles-slider-crank", test_isosceles_slider_crank);
  g_test_add_func("/branches/three-bars-in-line", test_three_bars_in_line_ride_along);
  g_test_add_func("/branches/hidden-freedom", test_redundancy_hides_a_freedom);
  g_test_add_func("/branches/near-kite", test_near_kite_swings_round);
  g_test_add_func("/branches/narrow-stop", test_narrow_stop_is_not_jumped);
  g_test_add_func("/branches/free-length", test_free_length_keeps_as_it_turns);
  g_test_add_func("/branches/huge-step", test_one_huge_step_is_a_thousand_small);
  return g_test_run();
}
