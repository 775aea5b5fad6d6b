#include "src/formats/scene.h"
#include "src/model/evaluate.h"
#include "src/model/formula.h"
#include "src/model/names.h"
#include "tests/support.h"

static void test_formulas(void)
{
  const struct {
    const char *formula;
    double want;
  } cases[] = {
      {"2 + 3*4^2", 50},        {"-2^2", -4},          {"pi", G_PI},
      {"sin(30) + cos(60)", 1}, {"atan2(1, -1)", 135}, {"max(1, größe, 2) / SQRT (4)", 3.5},
      {"abs(−1.5e1)", 15},      {"min(3,5)", 3},       {"twice", 14}};
  g_autoptr(Rig) rig = rig_new("twice: param 2 * größe; größe: param 7");
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    double got = 0;
    g_assert_true(tr_document_calculate(rig->document, cases[i].formula, &got, NULL));
    g_assert_cmpfloat_with_epsilon(got, cases[i].want, 1e-14);
  }
  const char *refused[] = {"a=3", "1,5", "sqrt(1,5)", "1/0",   "sqrt(-1)", "tan(90)", "1<2",
                           "2 3", "(1",  "",          "ln(2)", "_pi",      "3mm"};
  for (guint i = 0; i < G_N_ELEMENTS(refused); i++) {
    double got = 0;
    g_assert_false(tr_document_calculate(rig->document, refused[i], &got, NULL));
  }
}

static void test_formulas_at_their_limits(void)
{
  g_autoptr(GString) sum = g_string_new("a");
  while (sum->len + 2 <= TR_LONGEST_FORMULA)
    g_string_append(sum, "+a");
  g_autofree char *opening = g_strnfill(TR_LONGEST_FORMULA / 2 - 1, '(');
  g_autofree char *closing = g_strnfill(TR_LONGEST_FORMULA / 2 - 1, ')');
  g_autoptr(GString) chain = g_string_new("n5000: param 0;");
  for (int i = 0; i < 5000; i++)
    g_string_append_printf(chain, "n%d: param n%d+1;", i, i + 1);
  g_autoptr(Rig) rig = rig_new("a: param 1; sum: param %s; deep: param %s7%s; %s", sum->str,
                               opening, closing, chain->str);
  g_assert_cmpfloat(rig_number(rig, "sum"), ==, 2000);
  g_assert_cmpfloat(rig_number(rig, "deep"), ==, 7);
  g_assert_cmpfloat(rig_number(rig, "n0"), ==, 5000);
}

static void test_rename_follows_into_formulas(void)
{
  g_autoptr(Rig) rig = rig_new("a: param 2; aa: param a*a+max(a,1); b: param aa");
  g_assert_false(tr_document_rename(rig->document, 0, "b", NULL));
  g_assert_false(tr_document_rename(rig->document, 0, "two words", NULL));
  g_assert_true(tr_document_rename(rig->document, 0, "side", NULL));
  g_autofree char *text = tr_scene_write(rig->document);
  g_assert_cmpstr(text, ==,
                  "trammel 1\nside: param 2\naa: param \"side*side+max(side,1)\"\nb: param aa\n");
}

static void set_x(TrDocument *document, TrId id, double x)
{
  TrRecord *record = tr_record_copy(tr_document_get(document, id));
  tr_record_set_number(record, 0, x);
  tr_document_replace(document, record);
}

static double x_of(const TrDocument *document, TrId id)
{
  return tr_record_number(tr_document_get(document, id), 0);
}

static void test_undo_has_no_limit(void)
{
  g_autoptr(Rig) rig = rig_new("A: point 0 0");
  for (int i = 1; i <= 5000; i++) {
    tr_document_begin(rig->document);
    set_x(rig->document, 0, i);
    tr_document_commit(rig->document);
  }
  for (int i = 5000; i > 0; i--) {
    g_assert_cmpfloat(x_of(rig->document, 0), ==, i);
    tr_document_undo(rig->document);
  }
  g_assert_false(tr_document_can_undo(rig->document));
  tr_document_redo(rig->document);
  g_assert_cmpfloat(x_of(rig->document, 0), ==, 1);
}

static void test_changes_between_steps_join_the_one_before(void)
{
  g_autoptr(Rig) rig = rig_new("A: point 0 0; B: point 0 0");
  TrDocument *document = rig->document;
  for (int step = 1; step <= 2; step++) {
    tr_document_begin(document);
    set_x(document, 0, step);
    tr_document_commit(document);
    set_x(document, 1, 10 * step);
  }
  tr_document_undo(document);
  g_assert_cmpfloat(x_of(document, 0) + x_of(document, 1), ==, 11);
  tr_document_undo(document);
  g_assert_cmpfloat(x_of(document, 0) + x_of(document, 1), ==, 0);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/document/formulas", test_formulas);
  g_test_add_func("/document/formula-limits", test_formulas_at_their_limits);
  g_test_add_func("/document/rename", test_rename_follows_into_formulas);
  g_test_add_func("/document/undo", test_undo_has_no_limit);
  g_test_add_func("/document/drift", test_changes_between_steps_join_the_one_before);
  return g_test_run();
}
