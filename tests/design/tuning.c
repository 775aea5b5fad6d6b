#include "src/design/tuning.h"

#include "tests/design/problems.h"
#include "tests/support.h"

/* Takes the crank's throw, G's x, and P's place on the coupler. */
#define FOUR_BAR                                                                                   \
  "throw: param %g; O: point 0 0; G: point %g 0; A: point 30 0; B: point 110 80; P: point 40 70; " \
  "fix O; fix G; crank: bar O A length=throw; coupler: plate A B P shape=(0, 0, 115, 0, %g, %g); " \
  "rocker: bar G B length=80; drive: motor O A angle=0; trace P"

/* P's places at a number of values of the driver. */
static TrTargets *trace_of(Rig *rig, double from, double step, guint n)
{
  TrTargets *targets = tr_targets_new();
  for (guint i = 0; i < n; i++) {
    g_assert_true(rig_set(rig, "drive", from + step * i));
    add_target(targets, rig_at(rig, "P"), step * i, 0);
  }
  return targets;
}

static GArray *dimensions_of(const Rig *rig, const char *names, GError **error)
{
  g_auto(GStrv) words = g_strsplit(names, " ", -1);
  g_autoptr(GArray) ids = tr_indices_new();
  for (GStrv word = words; *word; word++)
    tr_indices_add(ids, rig_id(rig, *word));
  return tr_dimensions_of(rig->document, tr_indices_of(ids), FALSE, error);
}

/* Takes the targets. */
static TrTuning *tuning_of(Rig *rig, const char *names, TrTargets *targets)
{
  tr_assembly_store(rig->assembly, TR_STORE_KEEP_FORMULAS);
  return tr_tuning_new(rig->document, tr_first_traced_point(rig->document),
                       dimensions_of(rig, names, NULL), targets);
}

static Rig *tuned(Rig *rig, TrTuning *tuning)
{
  g_assert_true(tr_tuning_run(tuning, NULL, NULL));
  g_assert_cmpfloat(tuning->after, <=, tuning->before);
  tr_tuning_apply(tuning, rig->document);
  tr_assembly_rebuild(rig->assembly);
  rig->state = rig->assembly->state;
  g_assert_true(tr_assembly_solve(rig->assembly));
  return rig_reopen(rig);
}

static void test_recovers_dimensions(void)
{
  for (guint variant = 0; variant < 2; variant++) {
    g_autoptr(Rig) wanted = rig_new(FOUR_BAR, 38.0, 104.0, 50.0, 60.0);
    TrTargets *targets = trace_of(wanted, 50, variant ? 30 : -25, 11);
    targets->is_timed = variant == 1;
    g_autoptr(Rig) rig = rig_new(FOUR_BAR, 30.0, 110.0, 60.0, 45.0);
    g_autoptr(TrTuning) tuning = tuning_of(rig, "throw G P", targets);
    g_autoptr(Rig) result = tuned(rig, tuning);
    g_assert_cmpfloat(tuning->before, >, 100);
    g_assert_cmpfloat(tuning->after, <, 1e-4);
    g_assert_cmpfloat_with_epsilon(rig_number(result, "throw"), 38, 0.01);
    assert_near(rig_at(result, "G"), xy(104, 0), 0.02);
    assert_near(rig_at(result, "O"), xy(0, 0), 0);
    g_assert_cmpfloat(rig_number(result, "rocker"), ==, 80);
    g_assert_true(tr_record_has_formula(tr_document_find(result->document, "crank"), 0));
  }
}

static void test_keeps_turning(void)
{
  g_autoptr(Rig) rig = rig_new(FOUR_BAR, 30.0, 110.0, 0.0, 1.0);
  TrTargets *circle = tr_targets_new();
  for (guint i = 0; i < 8; i++)
    add_target(circle, polar(xy(0, 0), 100, 45.0 * i), 0, 0);
  g_autoptr(TrTuning) tuning = tuning_of(rig, "throw", circle);
  g_autoptr(Rig) result = tuned(rig, tuning);
  g_assert_cmpfloat(rig_number(result, "throw"), >, 60);
  g_assert_true(rig_set(result, "drive", 720));
}

static void test_actuator(void)
{
  static const char boom[] = "O: point 0 0; G: point 30 0; A: point 0 40; P: point 0 %g; fix O; "
                             "fix G; boom: plate O A P; drive: actuator G A; trace P";
  g_autofree char *longer = g_strdup_printf(boom, 100.0);
  g_autofree char *shorter = g_strdup_printf(boom, 80.0);
  g_autoptr(Rig) wanted = rig_new("%s", longer);
  g_autoptr(Rig) rig = rig_new("%s", shorter);
  g_autoptr(TrTuning) tuning = tuning_of(rig, "P", trace_of(wanted, 30, 5, 6));
  g_autoptr(Rig) result = tuned(rig, tuning);
  g_assert_cmpfloat_with_epsilon(tr_length(rig_at(result, "P")), 100, 0.01);
}

static void test_refusals(void)
{
  g_autoptr(Rig) rig = rig_new(FOUR_BAR, 30.0, 110.0, 60.0, 45.0);
  g_autoptr(GArray) all = dimensions_of(rig, "", NULL);
  g_assert_cmpuint(all->len, ==, 10);
  g_autoptr(GError) error = NULL;
  g_assert_null(dimensions_of(rig, "crank", &error));
  g_assert_nonnull(strstr(error->message, "formula"));
  g_assert_null(dimensions_of(rig, "drive", NULL));

  g_clear_error(&error);
  g_autoptr(Rig) still = rig_new("O: point 0 0; P: point 3 4; fix O; bar O P; trace P");
  g_autoptr(TrTuning) tuning = tuning_of(still, "", foot_path(8));
  g_assert_false(tr_tuning_run(tuning, NULL, &error));
  g_assert_nonnull(strstr(error->message, "No motor"));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/tuning/recovers-dimensions", test_recovers_dimensions);
  g_test_add_func("/tuning/keeps-turning", test_keeps_turning);
  g_test_add_func("/tuning/actuator", test_actuator);
  g_test_add_func("/tuning/refusals", test_refusals);
  return g_test_run();
}
