/* Runs every fuzz target on the files in inputs/TARGET: seeds, and what fuzzing has found. Those
 * named refused-* must be refused, and the rest accepted. */
#include "tests/fuzz/targets.h"
#include "tests/support.h"

#include <gio/gio.h>

static void test_inputs(gconstpointer data)
{
  const FuzzTarget *target = data;
  g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "fuzz/inputs", target->name, NULL);
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  g_assert_nonnull(files);
  for (const char *name = NULL; (name = g_dir_read_name(files));) {
    g_autoptr(GFile) file = g_file_new_build_filename(folder, name, NULL);
    g_autoptr(GBytes) input = g_file_load_bytes(file, NULL, NULL, NULL);
    g_test_message("%s", name);
    g_assert_cmpint(target->run(input, scratch_folder()), ==, !g_str_has_prefix(name, "refused-"));
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  for (const FuzzTarget *target = fuzz_targets; target->name; target++) {
    g_autofree char *path = g_strconcat("/replay/", target->name, NULL);
    g_test_add_data_func(path, target, test_inputs);
  }
  return g_test_run();
}
