#include "src/assembly/diagnosis.h"
#include "tests/support.h"

#define PARALLELOGRAM "O: point 0 0; G: point 4 0; fix O; fix G; bar O A; bar A B; bar G B;"
#define TAUT "O: point 0 0; G: point 10 0; P: point 5 0; fix O; fix G; bar O P; bar G P;"

static void test_counts(void)
{
  const struct {
    const char *records;
    TrFreedom want;
  } cases[] = {
      {"A: point 0 0; B: point 1 1 1", {5, 0, FALSE}},
      {"A: point 0 0; B: point 2 0; C: point 4 0; plate A B C", {3, 0, FALSE}},
      {"A: point 0 0 0; B: point 2 0 0; C: point 0 2 0; D: point 0 0 2; plate A B C D",
       {6, 0, FALSE}},
      {PARALLELOGRAM "A: point 0 2; B: point 4 2; motor O A", {1, 0, FALSE}},
      {PARALLELOGRAM "A: point 2 0; B: point 6 0", {1, 0, TRUE}},
      {PARALLELOGRAM
       "A: point 0 2; B: point 4 2; H: point 2 0; C: point 2 2; fix H; bar H C; midpoint C A B",
       {1, 1, FALSE}},
      {PARALLELOGRAM "A: point 0 2; B: point 4 2; bar O B; bar G A; bar O G", {0, 2, FALSE}},
      {TAUT, {0, 0, TRUE}},
      {TAUT "Q: point 5 3; bar P Q", {1, 0, TRUE}},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Rig) rig = rig_new("%s", cases[i].records);
    g_autoptr(TrDiagnosis) diagnosis = tr_diagnose(rig->state);
    g_test_message("%s", cases[i].records);
    g_assert_cmpuint(diagnosis->freedom.dof, ==, cases[i].want.dof);
    g_assert_cmpuint(diagnosis->freedom.redundant, ==, cases[i].want.redundant);
    g_assert_cmpint(diagnosis->freedom.singular, ==, cases[i].want.singular);
    g_assert_cmpuint(diagnosis->conflicts->len, ==, 0);
  }
}

static void test_what_can_move(void)
{
  g_autoptr(Rig) rig = rig_new(TAUT "Q: point 5 3; bar P Q; R: point 5 -3; bar O R; bar G R");
  g_autoptr(TrDiagnosis) diagnosis = tr_diagnose(rig->state);
  for (const char *name = "OGPQR"; *name; name++)
    g_assert_cmpint(diagnosis->mobile[rig_anchor(rig, (char[]){*name, 0})], ==, *name == 'Q');
}

static void assert_conflict(const char *records, const char *names, const char *remedy)
{
  g_autoptr(Rig) rig = rig_new("%s", records);
  g_autoptr(TrDiagnosis) diagnosis = tr_diagnose(rig->state);
  const TrConflict *conflict = &g_array_index(diagnosis->conflicts, TrConflict, 0);
  g_autofree char *text = tr_conflict_describe(conflict, rig->document);
  g_assert_cmpstr(strchr(text, ':') + 2, ==, names);
  g_autofree char *last = tr_remedy_describe(
      &g_array_index(conflict->remedies, TrRemedy, conflict->remedies->len - 1), rig->document);
  g_assert_cmpstr(last, ==, remedy);
}

static void test_conflicts(void)
{
  assert_conflict(
      "O: point 0 0; G: point 50 0; P: point 40 15; Q: point 0 30; fix O; fix G; bar O Q;"
      "rocker: bar G P length=18; coupler: bar O P length=80",
      "Ground O, Ground G, rocker, coupler", "coupler can be 32 to 68 mm");
  assert_conflict("A: point 0 0; B: point 3 0; C: point 3 4; fix A; horizontal A B; a: bar A B; b: "
                  "bar B C; c: bar A C length=9",
                  "a, b, c", "c can be 1 to 7 mm");
  assert_conflict("A: point 0 0; B: point 3 0; C: point 3 4; fix A; fix C; bar B C; one: bar A B; "
                  "two: bar A B length=30",
                  "one, two", "two can only be 3 mm");
}

static void test_sound_parts_keep_working(void)
{
  const FourBar linkage = {100, 40, 120, 80, 40, 1, FALSE};
  g_autofree char *text = four_bar_text(linkage);
  g_autoptr(Rig) rig =
      rig_new("%s P: point 50 -9; bar O P length=10; short: bar G P length=10", text);
  g_assert_false(tr_state_holds(rig->state));
  g_assert_true(rig_set(rig, "drive", 200));
  assert_near(rig_at(rig, "B"), four_bar_pin(linkage, 200), 1e-9);
  /* Mending it goes back to the drawing's side. */
  g_assert_true(rig_set(rig, "short", 95));
  assert_near(rig_at(rig, "P"), dyad(xy(0, 0), 10, xy(100, 0), 95, -1), 1e-9);
}

static void test_conflict_stays_with_the_parts_it_touches(void)
{
  const FourBar linkage = {100, 40, 120, 80, 40, 1, FALSE};
  g_autofree char *text = four_bar_text(linkage);
  g_autoptr(Rig) rig = rig_new("%s P: point 90 90; bar A P length=10; bar B P length=10", text);
  g_assert_true(rig_set(rig, "drive", 200));
  g_assert_false(tr_state_holds(rig->state));
  g_autoptr(TrDiagnosis) diagnosis = tr_diagnose(rig->state);
  g_assert_true(diagnosis->freedom.dof == 1 && diagnosis->mobile[rig_anchor(rig, "B")]);
  assert_near(rig_at(rig, "B"), four_bar_pin(linkage, 200), 1e-9);
  assert_near(rig_at(rig, "P"), tr_lerp(rig_at(rig, "A"), rig_at(rig, "B"), 0.5), 1e-2);
}

static void test_mending_keeps_the_drawn_side(void)
{
  for (int side = -1; side <= 1; side += 2) {
    const FourBar linkage = {4, 3, 2, 2.5, 30, side, FALSE};
    g_autofree char *text = four_bar_text(linkage);
    strstr(text, "angle=30")[6] = '9';
    g_autoptr(Rig) rig = rig_new("%s", text);
    g_assert_false(tr_state_holds(rig->state));
    g_assert_true(rig_set(rig, "drive", 20));
    assert_near(rig_at(rig, "B"), four_bar_pin(linkage, 20), 1e-9);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/diagnosis/counts", test_counts);
  g_test_add_func("/diagnosis/what-can-move", test_what_can_move);
  g_test_add_func("/diagnosis/conflicts", test_conflicts);
  g_test_add_func("/diagnosis/sound-parts", test_sound_parts_keep_working);
  g_test_add_func("/diagnosis/local-conflict", test_conflict_stays_with_the_parts_it_touches);
  g_test_add_func("/diagnosis/mending", test_mending_keeps_the_drawn_side);
  return g_test_run();
}
