/* What must be true of any kind. A new kind is tried here without a line being added. */
#include "solvers/residual.h"
#include "src/draw/still.h"
#include "src/formats/scene.h"
#include "src/kinds/kinds.h"
#include "src/kinds/script.h"
#include "tests/support.h"

typedef enum { PLANAR, SPATIAL, HEAPED } Layout;

static void add_operands(GString *scene, const TrKind *kind)
{
  const TrSlot first = tr_kind_operand_type(kind, 0);
  if (kind == &tr_kind_instance) {
    g_string_append(scene, "link: part; a: point 0 0 in=link; b: point 5 0 in=link; port a "
                           "in=link; bar a b in=link; it: instance p0 part=link");
    return;
  }
  if (first == TR_SLOT_BONE || first == TR_SLOT_BODY || first == TR_SLOT_SKIN) {
    g_string_append_printf(scene, "b0: %s; it: %s b0%s",
                           first == TR_SLOT_SKIN ? "skin file=a.png" : "bone p0 p1", kind->keyword,
                           kind->slots[0] == TR_SLOT_BONES ? " joints=(0, 0, 30)" : "");
    return;
  }
  if (first == TR_SLOT_ACTOR) {
    g_string_append(scene, "star: actor p0; it: action star hold");
    return;
  }
  if (first == TR_SLOT_CAPTURE) {
    g_string_append_printf(scene, "take: capture file=a.bvh; b0: bone p0 p1; it: %s take b0",
                           kind->keyword);
    return;
  }
  if (first == TR_SLOT_RECORD || kind->slots[1] == TR_SLOT_PATH) {
    g_string_append_printf(scene, "way: path p1 p2 p3 shape=spline; it: %s p0 %s", kind->keyword,
                           first != TR_SLOT_RECORD ? "way" : (kind->is_timing ? "x=1" : ""));
    return;
  }
  if (kind->slots[1] == TR_SLOT_VARIABLE) {
    g_string_append_printf(scene,
                           "u: variable 1; v: variable 2; w: variable 3; %s p0 w v; it: %s p0 u w",
                           kind->keyword, kind->keyword);
    return;
  }
  if (tr_kind_flagged_field(kind, TR_FIELD_EQUATION) != TR_NONE) {
    g_string_append_printf(scene,
                           "u: variable 1.5; it: %s \"sqrt(u)*sin(angle(p0, p1, p2)) + "
                           "cos(9*p3.x)/u^2 - tan(p3.y) + abs(p4.z)^u + atan(p4.x) + asin(u/9) = "
                           "distance(p0, p5) + min(p6.x, u) + max(p6.y, -u) + acos(p7.x/20) + "
                           "atan2(p7.y, p8.x)\" at=p0",
                           kind->keyword);
    return;
  }
  if (kind->provides == TR_SLOT_VARIABLE) {
    g_string_append_printf(scene, "it: %s 2.5 hold=on at=p0 to=p1 show=bar", kind->keyword);
    return;
  }
  g_string_append_printf(scene, "it: %s", kind->keyword);
  for (guint i = 0; i < MIN(tr_kind_most_operands(kind), first == TR_SLOT_PROP ? 1 : 5); i++)
    g_string_append_printf(scene, tr_kind_operand_type(kind, i) == TR_SLOT_ROUND ? " r%u" : " p%u",
                           tr_kind_operand_type(kind, i) == TR_SLOT_ROUND ? i % 2 : i);
}

/* A scene whose last record, "it", is of the kind. */
static char *sample(const TrKind *kind, Layout layout, gboolean ranged)
{
  GString *scene = g_string_new(NULL);
  for (guint i = 0; i < 9; i++) {
    const double spread = layout == HEAPED ? 0 : 10;
    g_string_append_printf(scene, "p%u: point %.3f %.3f", i, spread * tr_noise(3 * i),
                           spread * tr_noise(3 * i + 1));
    g_string_append_printf(scene, layout == SPATIAL ? " %.3f;" : ";", spread * tr_noise(3 * i + 2));
  }
  g_string_append(scene, "r0: circle p5 p6; r1: circle p7 p8;");
  add_operands(scene, kind);
  for (guint i = 0; i < kind->n_fields && kind != &tr_kind_instance; i++) {
    if (kind == &tr_kind_action && i != TR_ACTION_FRAMES)
      continue;
    const TrFieldFlags flags = kind->fields[i].flags;
    const gboolean is_end = (flags & (TR_FIELD_LEAST | TR_FIELD_GREATEST)) != 0;
    const gboolean needed = (flags & TR_FIELD_REQUIRED && kind->fields[i].type != TR_FIELD_SHAPE) ||
                            (layout == HEAPED && flags & TR_FIELD_POSITIVE);
    if (is_end ? ranged : needed && !(ranged && flags & TR_FIELD_OR_RANGE))
      g_string_append_printf(scene, " %s=%u", kind->fields[i].keyword, i + 2);
  }
  return g_string_free(scene, FALSE);
}

static void check_gradients(TrState *state, guint index)
{
  const TrConstraint *constraint = &state->system->constraints[index];
  TrLinearisation exact;
  tr_constraint_linearise(state, state->at, index, &exact);
  for (guint i = 0; i < 3 * constraint->relation->n_anchors; i++) {
    TrLinearisation sides[2];
    for (guint side = 0; side < 2; side++) {
      TrVec3 at[TR_MAX_ANCHORS];
      for (guint k = 0; k < constraint->relation->n_anchors; k++)
        at[k] = state->at[constraint->anchors[k]];
      at[i / 3] = tr_add_scaled(at[i / 3], tr_axis(i % 3), side ? 1e-6 : -1e-6);
      tr_constraint_evaluate(constraint, state->system->anchors, state->values, at, &sides[side]);
    }
    for (guint row = 0; row < constraint->n_rows; row++)
      g_assert_cmpfloat_with_epsilon(tr_component(exact.gradient[row][i / 3], i % 3),
                                     (sides[1].residual[row] - sides[0].residual[row]) / 2e-6,
                                     1e-6);
  }
}

static void test_jacobian(gconstpointer kind)
{
  for (guint variant = 0; variant < 4; variant++) {
    g_autofree char *records = sample(kind, variant % 2 ? SPATIAL : PLANAR, variant >= 2);
    g_autoptr(Rig) rig = rig_unsolved(records);
    for (guint i = 0; i < rig->state->system->n_islands; i++)
      tr_shake(rig->state, i, 1, i);
    for (guint c = 0; c < rig->state->system->n_constraints; c++)
      check_gradients(rig->state, c);
    g_assert_true(tr_assembly_solve(rig->assembly));
  }
}

static void test_jacobian_of_joints(void)
{
  g_autoptr(Rig) rig = rig_unsolved(
      "A: point 0 0 0; B: point 5 1 2; C: point 9 0 1; D: point 9 4 3; E: point 7 6 3; F: point 3 "
      "3 0;"
      "G: point 1 5 1; a: bone A B cone=40 toward=(1,1,0) max=30; bone B C joint=hinge "
      "axis=(1,2,3);"
      "bone C D joint=slide axis=(0,1,1); bone D E joint=rigid; bone F G parent=a cone=9;"
      "P: point 0 0; Q: point 4 1; R: point 5 5; S: point 6 9; bone P Q; bone Q R; bone R S "
      "joint=slide");
  for (guint i = 0; i < rig->state->system->n_islands; i++)
    tr_shake(rig->state, i, 1, i);
  for (guint c = 0; c < rig->state->system->n_constraints; c++)
    check_gradients(rig->state, c);
}

static void test_measured_value_holds(gconstpointer data)
{
  const TrKind *kind = data;
  g_autofree char *records = sample(kind, SPATIAL, FALSE);
  g_autoptr(Rig) rig = rig_unsolved(records);
  for (guint c = 0; c < rig->state->system->n_constraints; c++)
    g_assert_cmpfloat(tr_constraint_error(rig->state, c), <, 1e-10);
}

static void test_degenerate(gconstpointer kind)
{
  g_autofree char *records = sample(kind, HEAPED, FALSE);
  for (guint i = 0; tr_solvers[i]; i++) {
    g_autoptr(Rig) rig = rig_unsolved(records);
    if (!tr_solver_objection(tr_solvers[i], rig->state->system))
      tr_solve(rig->state, tr_solvers[i]);
    for (guint a = 0; a < rig->state->system->n_anchors; a++)
      g_assert_true(isfinite(tr_length(rig->state->at[a])));
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 300, 300);
    cairo_t *cr = cairo_create(image);
    tr_still_paint(&(TrStill){.width = 300, .height = 300, .palette = &tr_palette_dark},
                   rig->assembly, cr);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    cairo_surface_destroy(image);
  }
}

static void test_round_trip_and_undo(gconstpointer kind)
{
  g_autofree char *records = sample(kind, PLANAR, TRUE);
  g_autoptr(Rig) rig = rig_unsolved(records);
  g_autofree char *saved = tr_scene_write(rig->document);
  g_autoptr(TrDocument) again = tr_scene_read(saved, "saved", NULL);
  g_autofree char *saved_again = tr_scene_write(again);
  g_assert_cmpstr(saved_again, ==, saved);

  /* Removing its first operand takes it along, unless it can do without any. */
  const TrRecord *it = tr_document_find(again, "it");
  tr_document_begin(again);
  tr_document_remove(
      again, (TrIndices){(TrId[]){tr_kind_least_operands(kind) > 0 ? it->operands[0] : it->id}, 1});
  tr_document_commit(again);
  g_assert_null(tr_document_find(again, "it"));
  tr_document_undo(again);
  g_autofree char *undone = tr_scene_write(again);
  g_assert_cmpstr(undone, ==, saved);
}

static void test_descriptor(gconstpointer data)
{
  const TrKind *kind = data;
  g_assert_true(kind->label && kind->help && kind->icon && kind->operands);
  g_assert_cmpint(kind->key != 0, ==, kind->prompt != NULL);
  for (guint i = 0; tr_kinds[i] != kind; i++)
    g_assert_true(!kind->key || kind->key != tr_kinds[i]->key);
  for (guint i = 0; i < kind->n_fields; i++)
    g_assert_true(kind->fields[i].label && kind->fields[i].help);
}

static void add(const TrKind *kind, const char *name, GTestDataFunc test)
{
  g_autofree char *path = g_strdup_printf("/kinds/%s/%s", kind->keyword, name);
  g_test_add_data_func(path, kind, test);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; tr_kinds[i]; i++) {
    const TrKind *kind = tr_kinds[i];
    add(kind, "descriptor", test_descriptor);
    add(kind, "round-trip-and-undo", test_round_trip_and_undo);
    add(kind, "degenerate", test_degenerate);
    if (tr_kind_is_solved(kind))
      add(kind, "jacobian", test_jacobian);
    if (kind->build && kind->n_fields > 0 &&
        (kind->fields[0].measure || kind->fields[0].type == TR_FIELD_SHAPE ||
         tr_kind_flagged_field(kind, TR_FIELD_TALLY) != TR_NONE))
      add(kind, "measured", test_measured_value_holds);
  }
  g_test_add_func("/kinds/bone/jacobian-of-joints", test_jacobian_of_joints);
  return g_test_run();
}
