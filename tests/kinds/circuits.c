/* The circuit parts, against the laws of Ohm and Kirchhoff. */
#include "src/assembly/diagnosis.h"
#include "src/formats/text.h"
#include "tests/support.h"

#include <string.h>

#define assert_reads(rig, name, want, tolerance)                                                   \
  g_assert_cmpfloat_with_epsilon(tr_assembly_number((rig)->assembly, rig_id(rig, name), 0), want,  \
                                 tolerance)

/* What follows the version line. */
static void append_records(GString *scene, const char *folder, const char *name)
{
  g_autofree char *path =
      g_strdup_printf("%s/../data/%s/%s.trammel", g_test_get_dir(G_TEST_DIST), folder, name);
  g_autofree char *text = tr_text_load(path, NULL);
  g_string_append(scene, strstr(text, "trammel 1\n") + strlen("trammel 1\n"));
}

static Rig *example_new(void)
{
  g_autoptr(GString) scene = g_string_new(NULL);
  append_records(scene, "examples", "thinglab-circuit");
  return rig_new("%s", scene->str);
}

/* A battery E from the ground G to the point T, and these records. */
static Rig *circuit_new(const char *records)
{
  static const char *const parts[] = {"battery", "resistor",  "wire",
                                      "meter",   "voltmeter", "ground"};
  g_autoptr(GString) scene = g_string_new(NULL);
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    append_records(scene, "parts", parts[i]);
  return rig_new("%s G: point 0 0; T: point 0 60; M: point 60 60; instance G part=ground;"
                 "E: instance G T part=battery volts=12; %s",
                 scene->str, records);
}

static void test_divider(void)
{
  g_autoptr(Rig) rig = example_new();
  const double cases[][3] = {{9, 1000, 2000}, {5, 4700, 330}, {-230, 0.1, 0.5}, {1e-3, 1e7, 2e6}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    const double *given = cases[i];
    g_assert_true(rig_set(rig, "E.volts", given[0]) && rig_set(rig, "R1.ohms", given[1]) &&
                  rig_set(rig, "R2.ohms", given[2]));
    assert_reads(rig, "U.voltage", given[0] * given[2] / (given[1] + given[2]),
                 1e-9 * fabs(given[0]));
  }
}

/* By Thévenin's theorem, with a resistance in place of the meter. */
static void test_loaded_bridge(void)
{
  const double a = 120;
  const double b = 330;
  const double c = 470;
  const double d = 1000;
  g_autoptr(Rig) rig = circuit_new(
      "N: point 90 30; instance T M part=resistor ohms=120; instance M G part=resistor ohms=330;"
      "instance T N part=resistor ohms=470; instance N G part=resistor ohms=1000;"
      "load: instance M N part=resistor ohms=50");
  const double open = 12 * (b / (a + b) - d / (c + d));
  assert_reads(rig, "load.current", open / (a * b / (a + b) + c * d / (c + d) + 50), 1e-12);
}

static void test_bridge_balances(void)
{
  g_autoptr(Rig) rig = example_new();
  assert_reads(rig, "G.current", (6 - 5.4) / (2000.0 / 3 + 600), 1e-12);
  g_assert_true(rig_set(rig, "R6.ohms", 2000));
  assert_reads(rig, "G.current", 0, 1e-13);
  assert_reads(rig, "I.current", 0.009, 1e-12);
  g_autoptr(Rig) again = rig_reopen(rig);
  assert_reads(again, "I.current", 0.009, 1e-12);
  g_autoptr(TrDiagnosis) diagnosis = tr_diagnose(again->state);
  g_assert_cmpuint(diagnosis->freedom.redundant, ==, 0);
}

static void test_open_end(void)
{
  g_autoptr(Rig) rig = circuit_new("R: instance T M part=resistor; U: instance M G part=voltmeter");
  assert_reads(rig, "R.current", 0, 1e-14);
  assert_reads(rig, "U.voltage", 12, 1e-10);
}

static void test_crowded_node(void)
{
  g_autoptr(Rig) rig =
      circuit_new("I: instance T M part=meter; w: instance M G part=resistor count=100 ohms=1000");
  assert_reads(rig, "I.current", 1.2, 1e-10);
}

static void test_short_circuit(void)
{
  g_autoptr(Rig) rig = circuit_new("R: instance T G part=resistor; short: instance T G part=wire");
  g_autoptr(TrDiagnosis) diagnosis = tr_diagnose(rig->state);
  g_assert_cmpuint(diagnosis->conflicts->len, ==, 1);
  g_autofree char *text =
      tr_conflict_describe(&g_array_index(diagnosis->conflicts, TrConflict, 0), rig->document);
  g_assert_true(strstr(text, "E.law") && strstr(text, "short.") && !strstr(text, "R."));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/circuits/divider", test_divider);
  g_test_add_func("/circuits/loaded-bridge", test_loaded_bridge);
  g_test_add_func("/circuits/bridge-balances", test_bridge_balances);
  g_test_add_func("/circuits/open-end", test_open_end);
  g_test_add_func("/circuits/crowded-node", test_crowded_node);
  g_test_add_func("/circuits/short-circuit", test_short_circuit);
  return g_test_run();
}
