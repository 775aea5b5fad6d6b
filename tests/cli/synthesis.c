/* Runs `synth` and `tune` in the program itself. */
#include "tests/support.h"

#include <gio/gio.h>

/* Returns what it printed. */
static char *run(const char *words, int status, const char *complaint)
{
  g_autofree char *program = g_shell_quote(g_getenv("TRAMMEL_CLI"));
  g_autofree char *line = g_strconcat(program, " ", words, NULL);
  g_auto(GStrv) arguments = NULL;
  g_shell_parse_argv(line, NULL, &arguments, NULL);
  char *out = NULL;
  g_autofree char *err = NULL;
  int got = 0;
  g_assert_true(
      g_spawn_sync(scratch_folder(), arguments, NULL, 0, NULL, NULL, &out, &err, &got, NULL));
  if (!strstr(err, complaint))
    g_assert_cmpstr(err, ==, complaint);
  g_assert_cmpint(WEXITSTATUS(got), ==, status);
  return out;
}

static double number_from(const char *words, const char *complaint)
{
  g_autofree char *out = run(words, 0, complaint);
  char *end = NULL;
  const double number = g_ascii_strtod(out, &end);
  g_assert_cmpstr(end, ==, "\n");
  return number;
}

static void put(const char *name, const char *text)
{
  g_autofree char *path = g_build_filename(scratch_folder(), name, NULL);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void test_synth_and_tune(void)
{
  put("a.csv", "x,y\n0,0\n30,10\n50,40\n20,30\n");
  put("b.csv", "x,y\n0,1\n31,10\n50,42\n20,30\n");
  g_assert_cmpfloat(number_from("synth a.csv -o a.trammel --candidate 2", "2. Four-bar: exact"), <,
                    1e-9);
  g_autofree char *check = run("check a.trammel", 0, "");
  g_assert_nonnull(strstr(check, "\"dof\": 1, \"redundant\": 0"));
  g_assert_cmpfloat(
      number_from("tune a.trammel b.csv -o b.trammel --vary crank,rocker,O,G,P", "crank.length: "),
      <, 1e-3);
  g_assert_cmpfloat(number_from("tune b.trammel -o b.trammel --point P --vary O", ""), <, 1e-3);
}

static void test_refusals(void)
{
  put("a.csv", "x,y\n0,0\n30,10\n50,40\n");
  put("bare.trammel", "trammel 1\nO: point 0 0\nP: point 1 0\nfix O\nbar O P\n");
  g_free(run("synth a.csv", 2, "-o"));
  g_free(run("synth a.csv -o a.trammel --type five-bar", 2, "six-bar"));
  g_free(run("synth a.csv -o a.trammel --max-length 0", 2, "--max-length"));
  g_free(run("synth a.csv -o a.trammel --min-transmission 90", 2, "0 to 80"));
  g_free(run("synth a.csv -o a.trammel --seed -1", 2, "--seed"));
  g_free(run("synth none.csv -o a.trammel", 1, "none.csv: "));
  g_free(run("tune bare.trammel -o a.trammel", 2, "no target"));
  g_free(run("tune bare.trammel a.csv -o a.trammel", 2, "--point"));
  g_free(run("tune bare.trammel a.csv -o a.trammel --point P", 3, "No motor"));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/cli/synth-and-tune", test_synth_and_tune);
  g_test_add_func("/cli/refusals", test_refusals);
  return g_test_run();
}
