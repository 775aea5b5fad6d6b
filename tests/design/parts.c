/* Kits, held against closed forms and against a plain sweep in fine steps. */
#include "src/design/kit.h"
#include "tests/support.h"

#define CRANK "O: point 0 0; A: point 40 0; fix O; crank: bar O A; drive: motor O A; "
#define FOUR_BAR                                                                                   \
  CRANK "G: point 100 0; B: point 137 71; fix G; coupler: bar A B length=120; "                    \
        "rocker: bar G B length=80; "
#define SLIDER_CRANK CRANK "X: point 300 0; S: point 130 0; fix X; rod: bar A S; "
#define JANSEN                                                                                     \
  "O: point 0 0; G: point -38 -7.8; A: point 15 0; B: point -24 31; C: point -75 8; "              \
  "D: point -27 -46; E: point -59 -28; F: point -43 -92; fix O; fix G; bar O A length=15; "        \
  "bar A B length=50; bar A D length=61.9; bar G D length=39.3; bar C E length=39.4; "             \
  "bar G B length=41.5; bar B C length=55.8; bar G C length=40.1; bar D E length=36.7; "           \
  "bar D F length=49; bar E F length=65.7; drive: motor O A; "

static TrKit *kit_of(const char *records)
{
  g_autoptr(Rig) rig = rig_unsolved(records);
  tr_assembly_solve(rig->assembly);
  return tr_kit_new(rig->assembly, NULL);
}

static const TrPart *part_named(const TrKit *kit, const char *name)
{
  for (guint i = 0; i < kit->parts->len; i++)
    if (g_str_equal(tr_kit_part(kit, i)->name, name))
      return tr_kit_part(kit, i);
  g_error("No part is named %s", name);
}

static TrVec3 hole_on_sheet(const TrPart *part, guint hole)
{
  return tr_placed(part->on_sheet, g_array_index(part->holes, TrHole, hole).at);
}

static double hole_distance(const TrKit *kit, const char *name, guint one, guint other)
{
  const TrPart *part = part_named(kit, name);
  return tr_distance(hole_on_sheet(part, one), hole_on_sheet(part, other));
}

/* The names of the parts but spacers, and a pattern for all the warnings. */
static void expect(const char *records, const char *names, const char *warnings)
{
  g_autoptr(TrKit) kit = kit_of(records);
  g_autoptr(GString) got = g_string_new(NULL);
  for (guint i = 0; i < kit->parts->len; i++)
    if (tr_kit_part(kit, i)->role != TR_PART_SPACER)
      g_string_append_printf(got, "%s%s", i > 0 ? " " : "", tr_kit_part(kit, i)->name);
  g_assert_cmpstr(got->str, ==, names);
  g_string_truncate(got, 0);
  for (guint i = 0; i < kit->warnings->len; i++)
    g_string_append(got, kit->warnings->pdata[i]);
  if (!g_pattern_match_simple(warnings, got->str))
    g_assert_cmpstr(got->str, ==, warnings);
}

static void test_holes_are_link_lengths_apart(void)
{
  g_autoptr(TrKit) kit = kit_of(FOUR_BAR "sheet kerf=0.2");
  g_assert_cmpfloat_with_epsilon(hole_distance(kit, "base", 0, 1), 100, 1e-8);
  g_assert_cmpfloat_with_epsilon(hole_distance(kit, "crank", 0, 1), 40, 1e-8);
  g_assert_cmpfloat_with_epsilon(hole_distance(kit, "coupler", 0, 1), 120, 1e-8);
  g_assert_cmpfloat_with_epsilon(hole_distance(kit, "rocker", 0, 1), 80, 1e-8);

  /* The cutter keeps half of the kerf away from the part. */
  g_assert_cmpfloat_with_epsilon(tr_kit_cut_radius(kit), 2 - 0.1, 1e-12);
  const GArray *outline = part_named(kit, "crank")->contours->pdata[0];
  const TrCorner *corners = &g_array_index(outline, TrCorner, 0);
  const TrArc end = tr_corner_arc(corners[0], corners[1].at);
  g_assert_cmpfloat_with_epsilon(end.radius, 6 + 0.1, 1e-9);
  g_assert_cmpfloat_with_epsilon(end.turn, G_PI, 1e-9);
}

static void test_plates_are_not_mirrored(void)
{
  g_autoptr(TrKit) kit = kit_of("P: point 0 0; Q: point 0 -90; R: point -30 -20; p: plate P Q R");
  const TrPart *plate = part_named(kit, "p");
  const TrVec3 p = hole_on_sheet(plate, 0);
  g_assert_cmpfloat_with_epsilon(
      tr_cross_z(tr_sub(hole_on_sheet(plate, 1), p), tr_sub(hole_on_sheet(plate, 2), p)), -90 * 30,
      1e-6);
}

static void test_sizes_suit_the_scene(void)
{
  static const struct {
    const char *records;
    double hole, link, file_scale;
  } cases[] = {{FOUR_BAR, 4, 12, 1},
               {FOUR_BAR "sheet link=8", 2.5, 8, 1},
               {FOUR_BAR "sheet hole=5", 5, 15, 1},
               {"scene units=cm; O: point 0 0; A: point 4 0; bar O A", 0.3, 0.9, 10},
               {"scene units=in; O: point 0 0; A: point 4 0; bar O A", 0.1875, 0.5625, 1}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TrKit) kit = kit_of(cases[i].records);
    g_assert_cmpfloat_with_epsilon(kit->sizes[TR_SHEET_HOLE], cases[i].hole, 1e-12);
    g_assert_cmpfloat_with_epsilon(kit->sizes[TR_SHEET_LINK], cases[i].link, 1e-12);
    g_assert_cmpfloat(kit->file_scale, ==, cases[i].file_scale);
  }
}

static void test_rigid_links_are_one_part(void)
{
  expect(JANSEN, "base O-A A-B A-D G-D C-E G-B-C D-E-F", "");
  expect(FOUR_BAR "frame: bar O G; twin: bar A B length=120", "base crank coupler+twin rocker", "");
  expect(CRANK "M: point 20 0; N: point 10 0; midpoint N O M; midpoint M O A", "base crank", "");
  expect(CRANK "B: point 0 30; arm: bar O B; perpendicular O A O B", "base crank+arm", "");
  expect(CRANK "B: point 0 30; arm: bar O B; angle O A O B", "base crank+arm", "");
  expect(CRANK "B: point 0 30; post: bar O B; vertical O B", "base crank", "");
  expect("O: point 0 0; A: point 40 0; B: point 40 30; fix O; a: bone O A; "
         "b: bone A B joint=rigid; motor O A",
         "base a+b", "");
  /* A truss stays as bars. */
  expect(CRANK "B: point 20 30; C: point 60 30; bar O B; bar A B; bar A C; bar B C",
         "base crank O-B A-B A-C B-C", "");
}

static void test_pins(void)
{
  g_autoptr(TrKit) kit = kit_of(SLIDER_CRANK "slider S O X");
  g_auto(GStrv) lines = tr_kit_describe_pins(kit);
  const char *const wanted[] = {"Shaft O: base, crank", "Pin A: crank, rod",
                                "Pin S: base, 1 spacer, rod", NULL};
  g_assert_cmpstrv(lines, wanted);
  g_assert_cmpuint(part_named(kit, "spacer")->layer, ==, 1);

  g_autoptr(TrKit) joined = kit_of(CRANK "P: point 40 0; Q: point 90 0; rod: bar P Q; join A P");
  g_assert_cmpuint(g_array_index(part_named(joined, "crank")->holes, TrHole, 1).pin, ==,
                   g_array_index(part_named(joined, "rod")->holes, TrHole, 0).pin);
}

static void assert_slot(const char *records, const char *carrier, double near, double far)
{
  g_autoptr(TrKit) kit = kit_of(records);
  const TrPart *part = part_named(kit, carrier);
  const TrVec3 pivot = g_array_index(part->holes, TrHole, 0).at;
  const TrVec3 *ends = g_array_index(part->grooves, TrGroove, 0).ends;
  g_assert_cmpfloat_with_epsilon(tr_distance(pivot, ends[0]), near, 1e-6);
  g_assert_cmpfloat_with_epsilon(tr_distance(pivot, ends[1]), far, 1e-6);
}

/* A slot runs a quarter of a hole beyond its pin's travel, or else to its stops. */
static void test_slots(void)
{
  assert_slot(SLIDER_CRANK "slider S O X; sheet hole=4", "base", 90 - 40 - 1, 90 + 40 + 1);
  assert_slot(SLIDER_CRANK "slider S O X min=70 max=140", "base", 70, 140);
  assert_slot(CRANK "G: point -100 0; T: point 90 0; fix G; lever: bar G T; slider A G T; "
                    "sheet hole=4",
              "lever", 100 - 40 - 1, 100 + 40 + 1);
}

static void test_warnings(void)
{
  expect(FOUR_BAR "sheet hole=45 link=60", "base crank coupler rocker", "Holes run into*“crank”.*");
  expect(FOUR_BAR "sheet hole=12 link=12", "base crank coupler rocker", "The holes are as wide*");
  expect(FOUR_BAR "sheet kerf=4", "base crank coupler rocker", "The kerf is as wide*");
  expect(FOUR_BAR "sheet width=131 height=100", "base crank coupler rocker",
         "The sheet is too small for “coupler”.*");
  expect(FOUR_BAR "coil: spring O B stiffness=1; load B fx=1; trace B", "base crank coupler rocker",
         "No part does the work of “coil”.");
  expect(FOUR_BAR "far: bar O B mode=off", "base crank coupler rocker", "");
  expect(FOUR_BAR "bar O G length=999", "base crank coupler rocker", "*does not hold*");
  expect(CRANK "B: point 90 0; loose: bar A B", "base crank loose", "*no driver runs*");
  expect("P: point 0 0 0; Q: point 9 9 9; strut: bar P Q", "", "*in space is left out: “strut”.");
  expect("O: point 0 0; A: point 2 0; fix O; bar O A; motor O A", "base O-A", "*too fine*");
  expect("O: point 0 0; fix O", "", "");
  /* In a drag link each crank goes round the other's pivot, so neither can be the lower. */
  expect(CRANK "G: point 15 0; B: point 30 42; fix G; coupler: bar A B; follower: bar G B",
         "base crank coupler follower", "The * at “?” is hit by “*”*");
}

/* A part's edges join its holes, whose pins are where the scene has them now. */
static double distance_to_edges(const TrKit *kit, const TrPart *part, const TrVec3 *at, TrVec3 to)
{
  double least = INFINITY;
  for (guint i = 0; i < part->holes->len; i++)
    for (guint k = 0; k < i; k++) {
      const guint a = tr_kit_pin(kit, g_array_index(part->holes, TrHole, i).pin)->anchor;
      const guint b = tr_kit_pin(kit, g_array_index(part->holes, TrHole, k).pin)->anchor;
      least = fmin(least, tr_distance_to_segment(to, at[a], at[b]));
    }
  return least;
}

static void assert_apart(const TrKit *kit, const TrPart *one, const TrPart *other, const TrVec3 *at)
{
  enum { STEPS = 30 };
  for (guint i = 0; i < one->holes->len; i++) {
    const guint next = (i + 1) % one->holes->len;
    const TrVec3 a = at[tr_kit_pin(kit, g_array_index(one->holes, TrHole, i).pin)->anchor];
    const TrVec3 b = at[tr_kit_pin(kit, g_array_index(one->holes, TrHole, next).pin)->anchor];
    for (guint step = 0; step < STEPS; step++)
      g_assert_cmpfloat(distance_to_edges(kit, other, at, tr_lerp(a, b, (double)step / STEPS)), >,
                        kit->sizes[TR_SHEET_LINK]);
  }
}

static void assert_clears_pins(const TrKit *kit, guint index, const TrVec3 *at)
{
  const TrPart *part = tr_kit_part(kit, index);
  for (guint i = 0; i < kit->pins->len; i++) {
    const TrIndices on = tr_indices_of(tr_kit_pin(kit, i)->parts);
    if (on.n > 1 && !tr_indices_contain(on, index) &&
        tr_kit_part(kit, on.items[0])->layer <= part->layer &&
        part->layer <= tr_kit_part(kit, on.items[on.n - 1])->layer)
      g_assert_cmpfloat(distance_to_edges(kit, part, at, at[tr_kit_pin(kit, i)->anchor]), >,
                        (kit->sizes[TR_SHEET_LINK] + kit->sizes[TR_SHEET_HOLE]) / 2);
  }
}

static void assert_runs_clear(Rig *rig, const TrKit *kit)
{
  for (guint step = 0; step < 1100; step++) {
    rig_set(rig, "drive", step / 3.0);
    for (guint i = 0; i < kit->parts->len; i++) {
      const TrPart *part = tr_kit_part(kit, i);
      if (part->role != TR_PART_LINK)
        continue;
      assert_clears_pins(kit, i, rig->assembly->state->at);
      for (guint k = 0; k < kit->parts->len; k++)
        if (k != i && tr_kit_part(kit, k)->layer == part->layer)
          assert_apart(kit, part, tr_kit_part(kit, k), rig->assembly->state->at);
    }
  }
}

static void test_jansen_runs_clear(void)
{
  g_autoptr(Rig) rig = rig_new(JANSEN);
  g_autoptr(TrKit) kit = tr_kit_new(rig->assembly, NULL);
  /* Three links meet at the crank's pin. */
  g_assert_cmpuint(kit->n_layers, ==, 3);
  assert_runs_clear(rig, kit);
}

/* By Grashof's rule these are crank-rockers, which can always be stacked. */
static void test_crank_rockers_run_clear(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint i = 0; i < 12; i++) {
    const FourBar linkage = {100,
                             g_rand_double_range(random, 15, 45),
                             g_rand_double_range(random, 80, 120),
                             g_rand_double_range(random, 80, 120),
                             0,
                             1,
                             i % 2 == 1};
    g_autofree char *text = four_bar_text(linkage);
    g_autoptr(Rig) rig = rig_new("%s; sheet hole=4 link=%u", text, 10 + 4 * i);
    g_autoptr(TrKit) kit = tr_kit_new(rig->assembly, NULL);
    g_assert_cmpuint(kit->warnings->len, ==, 0);
    assert_runs_clear(rig, kit);
  }
}

/* In step these cranks would never meet, but nothing keeps two motors in step. */
static void test_separate_motors(void)
{
  g_autoptr(TrKit) near = kit_of(CRANK "G: point 85 0; B: point 125 0; fix G; other: bar G B; "
                                       "motor G B; sheet link=12");
  g_assert_cmpuint(near->n_layers, ==, 2);
  g_autoptr(TrKit) far = kit_of(CRANK "G: point 95 0; B: point 135 0; fix G; other: bar G B; "
                                      "motor G B; sheet link=12");
  g_assert_cmpuint(far->n_layers, ==, 1);
}

static TrExtent extent_on_sheet(const TrKit *kit, const TrPart *part)
{
  TrExtent extent = TR_NO_EXTENT;
  for (guint i = 0; i < part->holes->len; i++)
    tr_extent_add(&extent, hole_on_sheet(part, i),
                  part->radius + (kit->sizes[TR_SHEET_GAP] + kit->sizes[TR_SHEET_KERF]) / 2 - 1e-6);
  return extent;
}

static void assert_packed(const char *records, guint n_sheets)
{
  g_autoptr(TrKit) kit = kit_of(records);
  g_assert_cmpuint(kit->sheets->len, ==, n_sheets);
  for (guint i = 0; i < kit->parts->len; i++) {
    const TrExtent one = extent_on_sheet(kit, tr_kit_part(kit, i));
    guint n_holding = 0;
    for (guint k = 0; k < n_sheets; k++) {
      const TrExtent sheet = g_array_index(kit->sheets, TrExtent, k);
      n_holding += one.least.x > sheet.least.x && one.least.y > sheet.least.y &&
                   one.greatest.x < sheet.greatest.x && one.greatest.y < sheet.greatest.y;
    }
    g_assert_cmpuint(n_holding, ==, 1);
    for (guint k = 0; k < i; k++) {
      const TrExtent other = extent_on_sheet(kit, tr_kit_part(kit, k));
      g_assert_true(one.greatest.x < other.least.x || other.greatest.x < one.least.x ||
                    one.greatest.y < other.least.y || other.greatest.y < one.least.y);
    }
  }
}

static void test_packing(void)
{
  assert_packed(JANSEN, 1);
  assert_packed(JANSEN "sheet gap=7 kerf=0.5", 1);
  assert_packed(FOUR_BAR "sheet width=60", 1);
  assert_packed(FOUR_BAR "sheet width=150 height=30", 2);
}

static void test_a_long_loose_chain_is_not_run(void)
{
  enum { N_LINKS = 2000 };
  g_autoptr(GString) chain = g_string_new("p0: point 0 0; fix p0; motor p0 p1; ");
  for (guint i = 1; i <= N_LINKS; i++)
    g_string_append_printf(chain, "p%u: point %u %u; bar p%u p%u; ", i, 40 * i, 9 * (i % 2), i - 1,
                           i);
  g_autoptr(TrKit) kit = kit_of(chain->str);
  g_assert_cmpuint(kit->n_layers, ==, 2);
  g_assert_cmpuint(kit->warnings->len, ==, 2);
  g_assert_nonnull(strstr(kit->warnings->pdata[1], "too large and loose"));
}

static void test_cancelling(void)
{
  g_autoptr(Rig) rig = rig_new(JANSEN);
  g_assert_null(tr_kit_new(rig->assembly, &(TrProgress){.cancelled = TRUE}));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/parts/holes-are-link-lengths-apart", test_holes_are_link_lengths_apart);
  g_test_add_func("/parts/plates-are-not-mirrored", test_plates_are_not_mirrored);
  g_test_add_func("/parts/sizes-suit-the-scene", test_sizes_suit_the_scene);
  g_test_add_func("/parts/rigid-links-are-one-part", test_rigid_links_are_one_part);
  g_test_add_func("/parts/pins", test_pins);
  g_test_add_func("/parts/slots", test_slots);
  g_test_add_func("/parts/warnings", test_warnings);
  g_test_add_func("/parts/jansen-runs-clear", test_jansen_runs_clear);
  g_test_add_func("/parts/crank-rockers-run-clear", test_crank_rockers_run_clear);
  g_test_add_func("/parts/separate-motors", test_separate_motors);
  g_test_add_func("/parts/packing", test_packing);
  g_test_add_func("/parts/a-long-loose-chain-is-not-run", test_a_long_loose_chain_is_not_run);
  g_test_add_func("/parts/cancelling", test_cancelling);
  return g_test_run();
}
