/* Making gears, racks and cams from the selection, and the wheels that they are drawn with. */
#include "src/draw/train.h"
#include "src/editor/offers.h"
#include "src/editor/timing.h"
#include "tests/editor/hand.h"

#define SHAFTS                                                                                     \
  "O: point 0 0; A: point 20 0; G: point 50 0; B: point 80 0; fix O; fix G; one: bar A O;"         \
  "other: bar G B; drive: motor O A;"

static void choose(TrEditor *editor, const char *names)
{
  g_auto(GStrv) each = g_strsplit(names, " ", -1);
  g_autoptr(GArray) ids = tr_indices_new();
  for (guint i = 0; each[i]; i++)
    tr_indices_add(ids, id_of(editor, each[i]));
  tr_editor_select(editor, tr_indices_of(ids));
}

static void assert_makes(TrEditor *editor, const char *names, const TrKind *kind, const char *line)
{
  choose(editor, names);
  g_assert_true(tr_editor_offers(editor, kind));
  tr_editor_constrain(editor, kind);
  settle(editor);
  g_autofree char *records = records_of(editor);
  g_test_message("%s", records);
  g_assert_nonnull(strstr(records, line));
  g_assert_true(tr_state_holds(editor->assembly->state));
}

static void turn_to(TrEditor *editor, const char *driver, const char *degrees)
{
  g_assert_true(tr_editor_set_field(editor, id_of(editor, driver), 0, degrees, NULL));
  settle(editor);
}

static void test_gears_through_undo_and_copy(void)
{
  g_autoptr(TrEditor) editor = editor_new(SHAFTS);
  assert_makes(editor, "one other", &tr_kind_gear, "gear O A G B ratio=-2/3 phase=0 turns=0");
  turn_to(editor, "drive", "450");
  turn_to(editor, "drive", "2000");
  tr_editor_undo(editor);
  tr_editor_select_all(editor);
  tr_editor_duplicate(editor);
  turn_to(editor, "drive", "540");
  turn_to(editor, "drive2", "810");
  assert_near(place_of(editor, "B"), xy(80, 0), 1e-7);
  assert_near(tr_sub(place_of(editor, "F"), place_of(editor, "E")), xy(-30, 0), 1e-7);
}

static void test_planet_finds_its_carrier(void)
{
  g_autoptr(TrEditor) editor =
      editor_new("O: point 0 0; S: point 20 0; R: point 0 -40; P: point 0 30; Q: point 10 30;"
                 "fix O; fix R; sun: bar O S; ring: bar R O; bar O P; planet: bar Q P");
  assert_makes(editor, "sun planet", &tr_kind_gear, "gear O S P Q ratio=-2 ");
  assert_makes(editor, "planet ring", &tr_kind_gear, "gear P Q O R ratio=1/4 ");
  g_autofree char *records = records_of(editor);
  g_assert_true(g_pattern_match_simple("*carrier=moving*carrier=moving*", records));
}

static void test_offers(void)
{
  g_autoptr(TrEditor) editor = editor_new(
      SHAFTS "C: point -50 -30; D: point 90 -30; P: point 10 -30; fix C; fix D; rail: slider P C D;"
             "road: line C D; W: point -30 -18; V: point -25 -18; spoke: bar W V;"
             "Z: point 0 40; X: point 20 40; Y: point 20 60; upper: bar Z X; lower: bar X Y");
  assert_makes(editor, "one other", &tr_kind_belt, "belt O A G B ratio=2/3 ");
  g_assert_false(tr_editor_offers(editor, &tr_kind_servo));
  assert_makes(editor, "rail one", &tr_kind_rack, "rack O A P C D radius=20 phase=60 ");
  assert_makes(editor, "road spoke", &tr_kind_roll, "roll W V C D radius=12 ");
  assert_makes(editor, "upper lower", &tr_kind_servo, "servo Z X X Y angle=90");
  choose(editor, "upper lower");
  g_assert_false(tr_editor_offers(editor, &tr_kind_gear));
  choose(editor, "one other");
  g_assert_false(tr_editor_offers(editor, &tr_kind_roll));
  g_assert_false(tr_editor_offers(editor, &tr_kind_servo));
}

static void test_cam(void)
{
  g_autoptr(TrEditor) editor = editor_new(
      "O: point 0 0; A: point 20 0; B: point 0 20; C: point -20 0; D: point 0 -20; P: point 0 25;"
      "Y: point 0 60; fix O; fix Y; slider P O Y; edge: path A B C D; motor O A");
  assert_makes(editor, "edge O", &tr_kind_plate, "plate O A B C D ");
  assert_makes(editor, "edge P", &tr_kind_cam, "cam P edge radius=5");
  tr_editor_set_mode(editor, TR_EDITOR_BUILD);
  drag(editor, xy(0, 20), xy(0, 30));
  assert_near(place_of(editor, "P"), xy(0, 35), 1e-6);
  drag(editor, xy(-20, 0), xy(-35, 10));
  assert_near(place_of(editor, "A"), xy(20, 0), 1e-9);
  assert_near(place_of(editor, "B"), xy(0, 30), 1e-9);
  g_assert_cmpfloat(place_of(editor, "P").y, >, 35.01);
  for (guint i = 0; i < 3; i++)
    tr_editor_undo(editor);
  g_autofree char *records = records_of(editor);
  g_assert_null(strstr(records, "spline"));
}

static void test_typed_formula_makes_no_key(void)
{
  g_autoptr(TrEditor) editor = editor_new(SHAFTS "swing: param 30");
  turn_to(editor, "drive", "swing*t");
  turn_to(editor, "swing", "45");
  tr_editor_open_timeline(editor, TRUE);
  turn_to(editor, "drive", "2*swing*t");
  g_assert_null(tr_document_first_of(editor->document, &tr_kind_key));
  tr_editor_go_to_frame(editor, 30);
  settle(editor);
  assert_near(place_of(editor, "A"), xy(0, 20), 1e-9);
}

/* Three planets only fit where sun and ring have a multiple of three teeth between them. */
static void test_teeth(void)
{
  GString *scene = g_string_new("O: point 0 0; S: point 20 3; R: point 70 9; fix O; fix R;");
  for (guint i = 0; i < 3; i++) {
    const TrVec3 at = tr_polar(35, 2 * G_PI * i / 3);
    g_string_append_printf(scene,
                           "P%u: point %.12f %.12f; Q%u: point %u 1; gear O S P%u Q%u ratio=-4/3 "
                           "carrier=moving; gear P%u Q%u O R ratio=0.3 carrier=moving;",
                           i, at.x, at.y, i, i, i, i, i, i);
  }
  g_autofree char *records = g_string_free(scene, FALSE);
  g_autoptr(TrEditor) editor = editor_new(records);
  const TrFigure *figure = editor->figure;
  for (guint i = 0; i < 6; i++) {
    const TrWheel *shared = tr_mark_wheel(figure, tr_figure_mark(figure, i), i % 2);
    const TrWheel *planet = tr_mark_wheel(figure, tr_figure_mark(figure, i), 1 - i % 2);
    g_assert_true(shared == tr_mark_wheel(figure, tr_figure_mark(figure, i % 2), i % 2));
    g_assert_cmpint(shared->type, ==, i % 2 ? TR_WHEEL_RING : TR_WHEEL_GEAR);
    g_assert_cmpuint(shared->n_teeth, ==, i % 2 ? 60 : 24);
    g_assert_cmpuint(planet->n_teeth, ==, 18);
    g_assert_cmpfloat_with_epsilon(tr_wheel_radius(planet, editor->assembly->state->at), 15, 1e-9);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/joints/gears-through-undo-and-copy", test_gears_through_undo_and_copy);
  g_test_add_func("/joints/planet", test_planet_finds_its_carrier);
  g_test_add_func("/joints/offers", test_offers);
  g_test_add_func("/joints/cam", test_cam);
  g_test_add_func("/joints/typed-formula", test_typed_formula_makes_no_key);
  g_test_add_func("/joints/teeth", test_teeth);
  return g_test_run();
}
