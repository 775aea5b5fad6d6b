/* Making, placing and editing parts. */
#include "src/editor/parts.h"
#include "src/editor/part-editing.h"
#include "src/editor/plotting.h"
#include "src/editor/shelf.h"
#include "src/editor/tool-part.h"
#include "src/formats/scene.h"
#include "tests/editor/hand.h"
#include "tests/formats/files.h"

#define DYAD                                                                                       \
  "dyad: part; A: point 0 0 in=dyad; B: point 32 0 in=dyad; E: point 16 12 in=dyad;"               \
  "port A in=dyad; port B in=dyad; upper: bar A E length=20 in=dyad; bar E B length=20 in=dyad;"
#define GROUNDS "P: point 0 0; Q: point 32 0; fix P; fix Q;"
#define NESTED                                                                                     \
  DYAD "diamond: part; A: point 0 0 in=diamond; B: point 32 0 in=diamond; port A in=diamond;"      \
       "port B in=diamond; top: instance A B part=dyad in=diamond;"                                \
       "low: instance A B part=dyad mirror=on in=diamond;" GROUNDS "d: instance P Q part=diamond"

static void select_named(TrEditor *editor, const char *name)
{
  tr_editor_select_one(editor, id_of(editor, name));
}

static guint count_of(const TrEditor *editor, const TrKind *kind)
{
  guint n = 0;
  TR_FOREACH_RECORD (record, editor->document)
    n += record->kind == kind;
  return n;
}

/* What is saved opens with every point where it is now. */
static void assert_reopens(TrEditor *editor)
{
  g_autofree char *records = tr_scene_write(editor->document);
  g_autoptr(TrEditor) again = tr_editor_new();
  g_autoptr(GError) error = NULL;
  TrDocument *document = tr_scene_read(records, "saved", &error);
  g_assert_no_error(error);
  tr_editor_set_document(again, document, NULL);
  settle(again);
  TR_FOREACH_RECORD (record, editor->document)
    if (record->kind == &tr_kind_point)
      assert_near(place_of(again, record->name), place_of(editor, record->name), 1e-7);
}

static void test_edit_reaches_nested_instances(void)
{
  g_autoptr(TrEditor) editor = editor_new(NESTED);
  tr_editor_begin(editor);
  tr_editor_commit(editor);
  g_autofree char *before = records_of(editor);
  select_named(editor, "dyad");
  tr_editor_edit_part(editor);
  g_assert_true(tr_editor_set_field(editor, id_of(editor, "upper"), 0, "24", NULL));
  tr_editor_toggle_record(editor, &tr_kind_trace, (TrIndices){(TrId[]){id_of(editor, "E")}, 1});
  tr_editor_finish_part(editor);
  settle(editor);
  g_assert_null(editor->open_part);
  assert_near(place_of(editor, "d.top.E"), dyad(xy(0, 0), 24, xy(32, 0), 20, 1), 1e-9);
  assert_near(place_of(editor, "d.low.E"), dyad(xy(0, 0), 24, xy(32, 0), 20, -1), 1e-9);
  g_assert_cmpuint(count_of(editor, &tr_kind_trace), ==, 2);
  assert_reopens(editor);
  tr_editor_undo(editor);
  assert_records(editor, before);
  assert_near(place_of(editor, "d.low.E"), xy(16, -12), 1e-9);
  g_assert_false(tr_document_can_undo(editor->document));
}

static void test_member_passes_an_edit_to_its_part(void)
{
  g_autoptr(TrEditor) editor = editor_new(NESTED);
  g_assert_true(tr_editor_set_field(editor, id_of(editor, "d.top.upper"), 0, "24", NULL));
  assert_near(place_of(editor, "d.low.E"), dyad(xy(0, 0), 24, xy(32, 0), 20, -1), 1e-9);
  g_assert_false(tr_editor_rename(editor, id_of(editor, "d.top.E"), "F", NULL));
  tr_editor_undo(editor);
  assert_near(place_of(editor, "d.low.E"), xy(16, -12), 1e-9);
}

static void toggle_port_of(TrEditor *editor, const char *part, const char *point)
{
  select_named(editor, part);
  tr_editor_edit_part(editor);
  select_named(editor, point);
  tr_editor_toggle_port(editor);
  tr_editor_finish_part(editor);
  settle(editor);
}

static void test_new_port_keeps_what_is_attached(void)
{
  g_autoptr(TrEditor) editor = editor_new(
      DYAD GROUNDS "x: instance P Q part=dyad; T: point 16 40; arm: bar x.E T; v: variable;"
                   "equation \"v = x.E.y\"");
  toggle_port_of(editor, "dyad", "E");
  g_assert_nonnull(tr_document_find(editor->document, "arm"));
  g_assert_cmpuint(tr_document_find(editor->document, "arm")->operands[0], ==,
                   tr_document_find(editor->document, "x")->operands[2]);
  g_assert_cmpfloat_with_epsilon(number_of(editor, "v"), 12, 1e-9);
  assert_reopens(editor);
}

static void test_ports_come_and_go_cleanly(void)
{
  g_autoptr(TrEditor) editor = editor_new(DYAD GROUNDS "x: instance P Q part=dyad");
  toggle_port_of(editor, "dyad", "E");
  toggle_port_of(editor, "dyad", "E");
  g_assert_cmpuint(count_of(editor, &tr_kind_point), ==, 3);
  g_autoptr(TrEditor) grounded = editor_new(DYAD "fix E in=dyad; x: instance part=dyad");
  toggle_port_of(grounded, "dyad", "E");
  g_assert_cmpuint(count_of(grounded, &tr_kind_fix), ==, 1);
  assert_reopens(grounded);
}

static void test_names_reach_deep_members(void)
{
  g_autoptr(TrEditor) editor =
      editor_new(NESTED "; kite: part; inner: instance part=diamond in=kite;"
                        "bar inner.top.E inner.low.E length=24 in=kite; k: instance part=kite;"
                        "trace k.inner.top.E");
  g_assert_true(tr_editor_rename(editor, id_of(editor, "k"), "m", NULL));
  g_assert_cmpuint(count_of(editor, &tr_kind_trace), ==, 1);
  select_named(editor, "dyad");
  tr_editor_edit_part(editor);
  g_assert_true(tr_editor_rename(editor, id_of(editor, "E"), "elbow", NULL));
  tr_editor_finish_part(editor);
  settle(editor);
  g_assert_cmpuint(count_of(editor, &tr_kind_trace), ==, 1);
  g_assert_cmpuint(count_of(editor, &tr_kind_bar), ==, 9);
  assert_reopens(editor);
}

static void test_part_cannot_take_itself(void)
{
  g_autoptr(TrEditor) editor = editor_new(NESTED);
  g_autofree char *before = records_of(editor);
  select_named(editor, "dyad");
  tr_editor_edit_part(editor);
  tr_editor_place_part(editor, "diamond", NULL);
  click(editor, xy(-20, 20));
  g_autoptr(GError) error = NULL;
  g_assert_false(tr_editor_close_part(editor, &error));
  g_assert_nonnull(strstr(error->message, "itself"));
  tr_editor_discard_part(editor);
  assert_records(editor, before);
}

static void test_makes_and_places(void)
{
  g_autoptr(TrEditor) editor =
      editor_new("P: point 0 0; Q: point 32 0; fix P; fix Q; E: point 16 12; a: bar P E length=20; "
                 "b: bar E Q length=20; R: point 32 -32; fix R");
  g_autofree char *before = records_of(editor);
  tr_editor_select(editor, (TrIndices){(TrId[]){id_of(editor, "a"), id_of(editor, "b")}, 2});
  tr_editor_make_part(editor);
  g_assert_true(tr_editor_rename(editor, tr_editor_selected_part(editor)->id, "knee", NULL));
  assert_near(place_of(editor, "knee1.E"), xy(16, 12), 1e-12);
  tr_editor_place_another(editor);
  drag(editor, xy(32, 0), xy(32, -32));
  const TrRecord *second = tr_document_find(editor->document, "knee2");
  g_assert_cmpuint(second->operands[0], ==, id_of(editor, "Q"));
  g_assert_cmpuint(second->operands[1], ==, id_of(editor, "R"));
  assert_near(place_of(editor, "knee2.E"), xy(44, -16), 1e-9);
  tr_editor_mirror_instance(editor);
  assert_near(place_of(editor, "knee2.E"), xy(20, -16), 1e-9);
  assert_reopens(editor);
  for (guint i = 0; i < 4; i++)
    tr_editor_undo(editor);
  assert_records(editor, before);
}

static void test_drags_whole_and_merges(void)
{
  g_autoptr(TrEditor) editor = editor_new(
      DYAD "P: point 0 0; Q: point 32 0; x: instance P Q part=dyad; G: point -40 -20; fix G");
  tr_editor_set_mode(editor, TR_EDITOR_BUILD);
  drag(editor, xy(8, 6), xy(-32, -14));
  g_assert_null(tr_document_find(editor->document, "P"));
  g_assert_cmpuint(tr_document_find(editor->document, "x")->operands[0], ==, id_of(editor, "G"));
  assert_near(place_of(editor, "x.E"), xy(-24, -8), 1e-9);
  assert_reopens(editor);
  tr_editor_undo(editor);
  assert_near(place_of(editor, "P"), xy(0, 0), 1e-12);
}

static void test_dragged_row_keeps_a_short_formula(void)
{
  g_autoptr(TrEditor) editor = editor_new(DYAD "x: instance part=dyad count=2 x=-40+40*i");
  tr_editor_set_mode(editor, TR_EDITOR_BUILD);
  drag(editor, xy(8, 6), xy(18, 6));
  drag(editor, xy(18, 6), xy(28, 6));
  g_assert_cmpstr(tr_document_find(editor->document, "x")->values[TR_INSTANCE_X].text, ==,
                  "-20+40*i");
  assert_near(place_of(editor, "x.1.E"), xy(36, 12), 1e-9);
}

static void test_arrays_detach_and_delete(void)
{
  g_autoptr(TrEditor) editor =
      editor_new(DYAD "P: point 0 0; Q: point 32 0; fix P; x: instance P Q part=dyad");
  click(editor, xy(8, 6));
  g_assert_cmpstr(tr_editor_sole_selected(editor)->name, ==, "x");
  tr_editor_make_ring(editor);
  assert_near(place_of(editor, "x.2.B"), polar(xy(0, 0), 32, 120), 1e-9);
  assert_reopens(editor);
  tr_editor_detach(editor);
  assert_near(place_of(editor, "x_2_B"), polar(xy(0, 0), 32, 120), 1e-9);
  g_assert_null(tr_document_first_of(editor->document, &tr_kind_instance));
  tr_editor_undo(editor);
  select_named(editor, "dyad");
  tr_editor_delete(editor);
  select_named(editor, "x.3.upper");
  tr_editor_delete(editor);
  g_assert_null(tr_document_first_of(editor->document, &tr_kind_bar));
  g_assert_nonnull(tr_document_find(editor->document, "dyad"));
}

static void test_copy_brings_its_parts(void)
{
  g_autoptr(TrEditor) editor = editor_new(NESTED);
  g_autoptr(TrEditor) other = editor_new("");
  select_named(editor, "d");
  g_autofree char *text = tr_editor_copy(editor);
  for (guint i = 0; i < 2; i++)
    g_assert_true(tr_editor_paste(other, text, NULL));
  g_assert_cmpuint(count_of(other, &tr_kind_part), ==, 2);
  g_assert_cmpuint(count_of(other, &tr_kind_bar), ==, 8);
  assert_reopens(other);
}

static void test_shelves_and_links(void)
{
  g_autoptr(TrEditor) editor = editor_new(NESTED);
  select_named(editor, "d");
  tr_editor_shelve_part(editor);
  g_autofree char *folder = tr_shelf_folder();
  g_autofree char *path = g_build_filename(folder, "diamond.trammel", NULL);
  g_autoptr(TrEditor) other = editor_new("");
  g_autoptr(GError) error = NULL;
  tr_editor_link_parts(other, path, &error);
  g_assert_no_error(error);
  tr_editor_place_part(other, "diamond", NULL);
  click(other, xy(10, 10));
  assert_near(place_of(other, "diamond1.low.E"), xy(26, -2), 1e-9);
  g_assert_true(tr_editor_save(other, file_path("linked.trammel"), NULL));
  g_autoptr(TrDocument) saved = tr_scene_load(file_path("linked.trammel"), &error);
  g_assert_no_error(error);
  g_assert_nonnull(tr_document_find(saved, "diamond")->master->file);
}

static TrId unnamed_bar(const TrEditor *editor)
{
  TR_FOREACH_RECORD (record, editor->document)
    if (record->kind == &tr_kind_bar && !record->name)
      return record->id;
  return TR_NONE;
}

static void test_plotted_member_is_named_in_its_part(void)
{
  g_autoptr(TrEditor) editor = editor_new(NESTED);
  const TrId bar = unnamed_bar(editor);
  tr_editor_toggle_plot(editor, bar, TR_READING_TENSION);
  g_assert_cmpstr(tr_document_get(editor->document, bar)->name, ==, "d.top.bar");
  g_assert_nonnull(tr_document_find(editor->document, "d.low.bar"));
  assert_reopens(editor);
  tr_editor_undo(editor);
  g_assert_cmpuint(unnamed_bar(editor), ==, bar);
}

static void test_unnamed_member_of_a_link_cannot_be_plotted(void)
{
  g_autofree char *text = scene_text(DYAD);
  file_write("dyad.trammel", text, -1);
  g_autoptr(TrEditor) editor = editor_new("");
  g_assert_true(tr_editor_link_parts(editor, file_path("dyad.trammel"), NULL));
  tr_editor_place_part(editor, "dyad", NULL);
  click(editor, xy(10, 10));
  g_autofree char *before = records_of(editor);
  tr_editor_toggle_plot(editor, unnamed_bar(editor), TR_READING_TENSION);
  assert_records(editor, before);
}

static void test_built_in_parts_assemble(void)
{
  g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "..", "data", "parts", NULL);
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  for (const char *name = NULL; (name = g_dir_read_name(files));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(TrEditor) editor = editor_new("");
    tr_editor_place_part(editor, "it", tr_shelf_wrap(tr_scene_load(path, NULL), "it"));
    click(editor, xy(10, 10));
    g_assert_true(tr_editor_has_instance_selected(editor));
    g_assert_true(tr_state_holds(editor->base->state));
    assert_reopens(editor);
  }
}

/* Its ratios are not whole, so a phase that is a turn out would show. */
static void test_gears_mesh_however_sited(void)
{
  g_autofree char *path =
      g_test_build_filename(G_TEST_DIST, "..", "data", "examples", "planetary.trammel", NULL);
  for (int degrees = 0; degrees < 360; degrees += 45) {
    g_autofree char *records = g_strdup_printf(
        "train: part file=\"%s\"; x: instance part=train mirror=on angle=%d", path, degrees);
    g_autoptr(TrEditor) editor = editor_new(records);
    assert_near(place_of(editor, "x.B"), polar(xy(0, 0), 52.5, degrees - 30), 1e-6);
    assert_near(place_of(editor, "x.C1"), polar(xy(0, 0), 67.5, degrees - 150), 1e-6);
  }
}

static void place_built_in(TrEditor *editor, const char *name, TrVec3 from, TrVec3 to)
{
  g_autofree char *file = g_strconcat(name, ".trammel", NULL);
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", "data", "parts", file, NULL);
  tr_editor_place_part(editor, name, tr_shelf_wrap(tr_scene_load(path, NULL), name));
  drag(editor, from, to);
}

/* The loop is closed by dropping one port on another, and two resistors are then made one part. */
static void test_wires_a_divider(void)
{
  g_autoptr(TrEditor) editor = editor_new("");
  place_built_in(editor, "battery", xy(-40, -30), xy(-40, 30));
  place_built_in(editor, "resistor", xy(-40, 30), xy(20, 30));
  place_built_in(editor, "resistor", xy(20, 30), xy(20, -30));
  g_assert_cmpfloat_with_epsilon(number_of(editor, "resistor1.current"), 0, 1e-12);
  drag(editor, xy(20, -30), xy(-40, -30));
  const double current = number_of(editor, "battery1.volts") / 2000;
  g_assert_cmpfloat_with_epsilon(fabs(number_of(editor, "resistor1.current")), current, 1e-12);
  tr_editor_select(
      editor, (TrIndices){(TrId[]){id_of(editor, "resistor1"), id_of(editor, "resistor2")}, 2});
  tr_editor_make_part(editor);
  g_assert_cmpfloat_with_epsilon(fabs(number_of(editor, "part1.resistor2.current")), current,
                                 1e-12);
  assert_reopens(editor);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_setenv("XDG_DATA_HOME", file_path("data"), TRUE);
  g_test_add_func("/parts/edit-reaches-nested-instances", test_edit_reaches_nested_instances);
  g_test_add_func("/parts/member-passes-an-edit-to-its-part",
                  test_member_passes_an_edit_to_its_part);
  g_test_add_func("/parts/new-port-keeps-what-is-attached", test_new_port_keeps_what_is_attached);
  g_test_add_func("/parts/ports-come-and-go-cleanly", test_ports_come_and_go_cleanly);
  g_test_add_func("/parts/names-reach-deep-members", test_names_reach_deep_members);
  g_test_add_func("/parts/cannot-take-itself", test_part_cannot_take_itself);
  g_test_add_func("/parts/makes-and-places", test_makes_and_places);
  g_test_add_func("/parts/drags-whole-and-merges", test_drags_whole_and_merges);
  g_test_add_func("/parts/dragged-row-keeps-a-short-formula",
                  test_dragged_row_keeps_a_short_formula);
  g_test_add_func("/parts/arrays-detach-and-delete", test_arrays_detach_and_delete);
  g_test_add_func("/parts/copy-brings-its-parts", test_copy_brings_its_parts);
  g_test_add_func("/parts/shelves-and-links", test_shelves_and_links);
  g_test_add_func("/parts/plotted-member-is-named-in-its-part",
                  test_plotted_member_is_named_in_its_part);
  g_test_add_func("/parts/unnamed-member-of-a-link-cannot-be-plotted",
                  test_unnamed_member_of_a_link_cannot_be_plotted);
  g_test_add_func("/parts/built-in-parts-assemble", test_built_in_parts_assemble);
  g_test_add_func("/parts/gears-mesh-however-sited", test_gears_mesh_however_sited);
  g_test_add_func("/parts/wires-a-divider", test_wires_a_divider);
  return g_test_run();
}
