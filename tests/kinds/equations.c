/* Equations and variables, against closed forms. */
#include "solvers/solver.h"
#include "src/assembly/diagnosis.h"
#include "src/formats/scene.h"
#include "src/model/evaluate.h"
#include "src/model/member-edit.h"
#include "src/model/mentions.h"
#include "src/model/names.h"
#include "src/motion/player.h"
#include "tests/support.h"

#define THERMOMETERS "C: variable 20; F: variable 68; law: equation \"F = 1.8*C + 32\""
#define CRANK "O: point 0 0; A: point 10 0; fix O; crank: bar O A;"

static double value_of(const Rig *rig, const char *name)
{
  return tr_assembly_number(rig->assembly, rig_id(rig, name), 0);
}

#define assert_value(rig, name, want)                                                              \
  g_assert_cmpfloat_with_epsilon(value_of(rig, name), want, 1e-9 * fmax(fabs((double)(want)), 1))

static void test_both_ways(void)
{
  g_autoptr(Rig) rig = rig_new(THERMOMETERS);
  const double celsius[] = {100, -40, 1e9, 1e-6, 37};
  for (guint i = 0; i < G_N_ELEMENTS(celsius); i++) {
    g_assert_true(rig_set(rig, "C", celsius[i]));
    g_assert_cmpfloat(value_of(rig, "C"), ==, celsius[i]);
    assert_value(rig, "F", 1.8 * celsius[i] + 32);
  }
  g_assert_true(rig_set(rig, "F", 451));
  assert_value(rig, "C", (451 - 32) / 1.8);
  g_autoptr(Rig) again = rig_reopen(rig);
  assert_value(again, "F", 451);
}

static void test_every_solver(void)
{
  const TrSolver *solvers[] = {&tr_solver_auto, &tr_solver_lm, &tr_solver_relax};
  for (guint i = 0; i < G_N_ELEMENTS(solvers); i++) {
    g_autoptr(Rig) rig = rig_unsolved("a: variable 2 hold=on; x: variable 1; y: variable;"
                                      "equation \"x^2 = a\"; equation \"y = 1000*x\"");
    g_assert_true(tr_solve(rig->state, solvers[i]));
    assert_value(rig, "y", 1000 * G_SQRT2);
  }
}

static void test_held_and_parameters(void)
{
  g_autoptr(Rig) rig = rig_new("k: param 2; x: variable 3 hold=on; y: variable; z: variable 2*k;"
                               "equation \"y = k*x + z\"");
  assert_value(rig, "y", 10);
  g_assert_true(rig_set(rig, "x", -5));
  g_assert_true(rig_set(rig, "k", 7));
  assert_value(rig, "y", -21);
  g_assert_false(rig_set(rig, "y", 0));
  assert_value(rig, "y", -21);
}

static void test_inequality(void)
{
  g_autoptr(Rig) rig = rig_new(THERMOMETERS "; equation \"C >= -273.15\"; equation \"F ≤ 212\"");
  g_assert_false(rig_set(rig, "F", -1000));
  g_assert_cmpfloat_with_epsilon(value_of(rig, "F"), -459.67, 1e-5);
  g_assert_false(rig_set(rig, "C", 500));
  g_assert_cmpfloat_with_epsilon(value_of(rig, "C"), 100, 1e-5);
  g_assert_true(rig_set(rig, "C", 0));
  assert_value(rig, "F", 32);
}

static void test_geometry(void)
{
  g_autoptr(Rig) rig =
      rig_new(CRANK "turn: variable; equation \"turn = crank.angle\";"
                    "P: point 30 0; equation \"P.x = 30\"; equation \"P.y = turn/10\"");
  g_assert_true(rig_set(rig, "turn", 750));
  assert_near(rig_at(rig, "A"), polar(xy(0, 0), 10, 30), 1e-8);
  assert_near(rig_at(rig, "P"), xy(30, 75), 1e-8);
  g_autoptr(Rig) again = rig_reopen(rig);
  assert_value(again, "turn", 750);
  rig_drag(again, "A", xy(0, 10));
  g_assert_cmpfloat_with_epsilon(value_of(again, "turn"), 810, 1e-6);
}

static void test_curve_and_fence(void)
{
  g_autoptr(Rig) rig = rig_new("P: point 1 3; equation \"P.y = P.x^2/10\"; equation \"P.x <= 20\"");
  rig_drag(rig, "P", xy(-10, 10));
  assert_near(rig_at(rig, "P"), xy(-10, 10), 1e-6);
  rig_drag(rig, "P", xy(0, 0));
  rig_drag(rig, "P", xy(30, 90));
  assert_near(rig_at(rig, "P"), xy(20, 40), 1e-6);
}

static void test_driver_and_bones(void)
{
  g_autoptr(Rig) rig =
      rig_new(CRANK "drive: motor O A angle=0; h: variable; equation \"h = 2*A.y\";"
                    "S: point 50 0; E: point 60 0; H: point 60 10; fix S; bone S E;"
                    "bone E H; d: variable; equation \"d = distance(S, H)\"");
  g_assert_true(rig_set(rig, "drive", 30));
  assert_value(rig, "h", 10);
  g_assert_true(rig_set(rig, "h", -10));
  g_assert_cmpfloat_with_epsilon(value_of(rig, "drive"), -30, 1e-6);
  g_assert_true(rig_set(rig, "d", 12));
  g_assert_cmpfloat_with_epsilon(tr_distance(rig_at(rig, "S"), rig_at(rig, "H")), 12, 1e-7);
  rig_drag(rig, "H", xy(50, 15));
  g_assert_cmpfloat_with_epsilon(value_of(rig, "d"), 15, 1e-5);
}

static void test_time_and_keys(void)
{
  g_autoptr(Rig) rig =
      rig_new("x: variable; P: point 0 0; equation \"P.x = 2*x\"; equation \"P.y = 5*t\";"
              "key x frame=0 value=0; key x frame=60 value=12");
  g_autoptr(TrPlayer) player = tr_player_new(rig->assembly);
  g_autoptr(TrFrame) frame = tr_player_frame(player, 30);
  assert_near(frame->assembly->state->at[rig_anchor(rig, "P")], xy(12, 5), 1e-8);
}

static void test_diagnosis(void)
{
  g_autoptr(Rig) loose = rig_new(THERMOMETERS "; equation \"C = (F - 32)/1.8\"");
  g_autoptr(TrDiagnosis) count = tr_diagnose(loose->state);
  g_assert_cmpuint(count->freedom.dof, ==, 1);
  g_assert_cmpuint(count->freedom.redundant, ==, 1);

  g_autoptr(Rig) rig = rig_new(THERMOMETERS "; K: variable; equation \"K = C + 273.15\";"
                                            "cold: equation \"C <= 0\"; hot: equation \"F = 100\"");
  g_autoptr(TrDiagnosis) diagnosis = tr_diagnose(rig->state);
  g_assert_cmpuint(diagnosis->conflicts->len, ==, 1);
  g_autofree char *text =
      tr_conflict_describe(&g_array_index(diagnosis->conflicts, TrConflict, 0), rig->document);
  g_assert_cmpstr(text, ==, "These cannot hold together: law, cold, hot");
}

static void test_no_value(void)
{
  g_autoptr(Rig) rig = rig_new("x: variable -4 hold=on; y: variable 1; equation \"y = sqrt(x)\"");
  g_assert_false(tr_state_holds(rig->state));
  rig_set(rig, "x", 9);
  assert_value(rig, "y", 3);
}

static void assert_refused(const char *record, const char *pattern)
{
  g_autofree char *records = g_strconcat("P: point 0 0; x: variable;", record, NULL);
  g_autofree char *text = scene_text(records);
  g_autofree char *wanted = g_strdup_printf("test:4: *%s*", pattern);
  g_autoptr(GError) error = NULL;
  g_assert_null(tr_scene_read(text, "test", &error));
  if (!g_pattern_match_simple(wanted, error->message))
    g_assert_cmpstr(error->message, ==, wanted);
}

static void test_mistakes(void)
{
  static const char *const cases[][2] = {
      {"equation \"x + 1\"", "two sides"},
      {"equation \"x = 1 = 2\"", "just one of"},
      {"equation \"x < 1\"", "<="},
      {"equation \"x = (1\"", "bracket is not closed"},
      {"equation \"x = 1,5\"", "decimal comma"},
      {"equation \"x = 2x\"", "runs into a word"},
      {"equation \"x = y\"", "no variable or parameter “y”"},
      {"equation \"x = P\"", "Write P.x"},
      {"equation \"x = sine(1)\"", "no function “sine”"},
      {"equation \"x = distance(P)\"", "two points"},
      {"equation \"1 = 1\"", "Nothing in the equation can change"},
      {"equation x = 1", "double quotes"},
      {"variable 3", "needs a name"},
      {"\"a b\": variable", "letters, digits"},
      {"k: param x", "is a variable"},
      {"terminal P x P", "not a variable"},
      {"emblem P \"M0 0 L1\"", "strokes go wrong at “L1”"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_refused(cases[i][0], cases[i][1]);
}

static void test_limits(void)
{
  static const struct {
    const char *piece, *more, *message;
    guint count;
  } cases[] = {{"(", "", "nested more than 100", 101},
               {"#*x+", "", "more than 500 terms", 200},
               {"x+", "", "longer than 4000", 2001},
               {"v#+", ";v#: variable", "37 points and variables", 37},
               {"k#+", ";k#: param 1", "64 parameters", 65},
               {"angle(P, Q#)+", ";Q#: point # 1", "4 angles", 5}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) text = g_string_new("equation \"x = ");
    for (guint k = 0; k < 2 * cases[i].count; k++) {
      g_autofree char *number = g_strdup_printf("%u", k % cases[i].count);
      g_string_append(text, k == cases[i].count ? "1\"" : "");
      g_string_append(text, k < cases[i].count ? cases[i].piece : cases[i].more);
      g_string_replace(text, "#", number, 0);
    }
    assert_refused(text->str, cases[i].message);
  }
}

static const char *law_of(const Rig *rig)
{
  const TrRecord *law = tr_document_find(rig->document, "law");
  return law ? law->values[0].text : NULL;
}

static void test_renaming_and_deleting(void)
{
  g_autoptr(Rig) rig =
      rig_new(CRANK "A2: variable; law: equation \"A2 = A.x + crank.length + distance(O, A)\"");
  g_assert_true(tr_document_rename(rig->document, rig_id(rig, "A"), "pin", NULL));
  g_assert_true(tr_document_rename(rig->document, rig_id(rig, "A2"), "sum", NULL));
  g_assert_false(tr_document_rename(rig->document, rig_id(rig, "crank"), "", NULL));
  g_assert_false(tr_document_rename(rig->document, rig_id(rig, "O"), "the pivot", NULL));
  g_assert_cmpstr(law_of(rig), ==, "sum = pin.x + crank.length + distance(O, pin)");

  g_autoptr(Rig) other = rig_new(CRANK "x: variable; law: equation \"x = crank.angle\"");
  tr_document_begin(other->document);
  tr_document_remove(other->document, (TrIndices){(TrId[]){rig_id(other, "O")}, 1});
  tr_document_commit(other->document);
  g_assert_null(law_of(other));
  tr_document_undo(other->document);
  g_assert_cmpstr(law_of(other), ==, "x = crank.angle");
}

static void test_in_parts(void)
{
  g_autoptr(Rig) rig =
      rig_new("box: part; k: param 2 in=box; x: variable in=box; y: variable in=box;"
              "equation \"y = k*x\" in=box; a: instance part=box; b: instance part=box k=5;"
              "law: equation \"b.x = a.y\"");
  g_assert_true(rig_set(rig, "a.x", 3));
  assert_value(rig, "b.y", 30);
  g_autoptr(Rig) again = rig_reopen(rig);
  assert_value(again, "b.y", 30);
  TrId culprit = TR_NONE;
  tr_document_detach(rig->document, rig_id(rig, "a"));
  g_assert_true(tr_document_evaluate(rig->document, &culprit, NULL));
  g_assert_cmpstr(law_of(rig), ==, "b.x = a_y");
  tr_document_remove(rig->document, (TrIndices){(TrId[]){rig_id(rig, "b")}, 1});
  g_assert_null(law_of(rig));
}

static void test_companions(void)
{
  g_autoptr(Rig) rig = rig_new("P: point 0 0; Q: point 1 0; shown: variable at=P; hidden: variable;"
                               "end: terminal P shown hidden; near: equation \"hidden = P.x\";"
                               "far: equation \"P.x = Q.x\"");
  gboolean chosen[8] = {TRUE};
  g_autoptr(GArray) ids = tr_indices_new();
  tr_document_list_companions(rig->document, chosen, ids);
  const TrId wanted[] = {rig_id(rig, "shown"), rig_id(rig, "end"), rig_id(rig, "near")};
  g_assert_cmpmem(ids->data, ids->len * sizeof(TrId), wanted, sizeof wanted);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/equations/both-ways", test_both_ways);
  g_test_add_func("/equations/every-solver", test_every_solver);
  g_test_add_func("/equations/held-and-parameters", test_held_and_parameters);
  g_test_add_func("/equations/inequality", test_inequality);
  g_test_add_func("/equations/geometry", test_geometry);
  g_test_add_func("/equations/curve-and-fence", test_curve_and_fence);
  g_test_add_func("/equations/driver-and-bones", test_driver_and_bones);
  g_test_add_func("/equations/time-and-keys", test_time_and_keys);
  g_test_add_func("/equations/diagnosis", test_diagnosis);
  g_test_add_func("/equations/no-value", test_no_value);
  g_test_add_func("/equations/mistakes", test_mistakes);
  g_test_add_func("/equations/limits", test_limits);
  g_test_add_func("/equations/renaming-and-deleting", test_renaming_and_deleting);
  g_test_add_func("/equations/in-parts", test_in_parts);
  g_test_add_func("/equations/companions", test_companions);
  return g_test_run();
}
