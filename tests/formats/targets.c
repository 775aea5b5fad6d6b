#include "src/formats/targets.h"

#include "src/formats/scene.h"
#include "tests/support.h"

static char *file_with(const char *text)
{
  char *path = g_build_filename(scratch_folder(), "targets.csv", NULL);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  return path;
}

static void reads_as(const char *text, const char *records)
{
  g_autofree char *path = file_with(text);
  g_autoptr(GError) error = NULL;
  g_autoptr(TrDocument) scene = tr_targets_load(path, NULL, &error);
  g_assert_no_error(error);
  g_autofree char *written = tr_scene_write(scene);
  g_assert_cmpstr(g_strchomp(strchr(written, '\n') + 1), ==, records);
  g_assert_true(tr_file_has_targets(path));
}

static void is_refused(const char *text, const char *pattern)
{
  g_autofree char *path = file_with(text);
  g_autoptr(GError) error = NULL;
  g_assert_null(tr_targets_load(path, NULL, &error));
  if (!g_pattern_match_simple(pattern, error->message))
    g_assert_cmpstr(error->message, ==, pattern);
}

static void test_dialects(void)
{
  static const char plain[] = "target points=(1.5, 2, 3, -4, 5, 6)";
  reads_as("x,y\n1.5,2\n3,-4\n5,6\n", plain);
  reads_as("1.5\t2\n3\t-4\n5\t6", plain);
  reads_as("\xEF\xBB\xBFMy path, 2 of 3\r\n\r\nNote;Y;X\r\na;2;1,5\r\n;;\r\nb;-4;3\r\nc;6;5\r\n",
           plain);
  reads_as("x,y,Angle (deg),direction\n0,0,0,10\n1,0,30,20\n1,1,90,40\n",
           "target points=(0, 0, 1, 0, 1, 1) angles=(0, 30, 90) directions=(10, 20, 40)");
  reads_as("drive (deg),P.x (cm),P.y (cm)\n0,0,0\n1,1,0\n2,1,1\n",
           "scene units=cm\ntarget points=(0, 0, 1, 0, 1, 1)");
}

static void test_units(void)
{
  g_autofree char *path = file_with("x,y,angle\nin,in,rad\n0,0,0\n1,0,1\n1,2,2\n");
  g_autoptr(TrDocument) loaded = tr_targets_load(path, NULL, NULL);
  g_autoptr(TrDocument) in_millimetres = tr_document_new();
  g_autoptr(TrTargets) targets = tr_targets_convert(loaded, in_millimetres);
  assert_near(tr_targets_point(targets, 2)->at, xy(25.4, 50.8), 1e-9);
  g_assert_cmpfloat_with_epsilon(tr_targets_point(targets, 2)->angle * TR_DEGREE, 2, 1e-12);
}

static void test_refusals(void)
{
  is_refused("", "*.csv: It has no columns headed x and y.");
  is_refused("1,2,3\n4,5,6\n7,8,9\n", "*.csv: It has no columns headed x and y.");
  is_refused("x,y\n1,2\n3,4\n", "*.csv: A target needs 3 points*");
  is_refused("x,y\n1,2\n1,2\n1,2\n", "*all in one place*");
  is_refused("x,y\n1,2\n3,four\n5,6\n", "*.csv:3: y must be a plain number*four*");
  is_refused("x,y\n# A comment\n#DIV/0!,2\n3,4\n5,6\n", "*.csv:3: x must be*");
  is_refused("x,y,angle\n1,2,0\n3,4,\n5,6,9\n", "*.csv:3: This row has no angle.");
  is_refused("x,y\n1,2\n3,5,4,5\n5,6\n", "*.csv:3: *decimal commas*");
  is_refused("A.x,A.y,B.x,B.y\n1,2,3,4\n", "*.csv:1: Two columns*");
  is_refused("x (mm),y (cm)\n1,2\n3,4\n5,7\n", "*one unit*");
}

static void test_long_table(void)
{
  g_autoptr(GString) table = g_string_new("x,y,angle,direction\n");
  for (guint i = 0; i <= 5000; i++)
    g_string_append_printf(table, "%u,0,1,2\n", i);
  g_autofree char *path = file_with(table->str);
  g_autofree char *note = NULL;
  g_autoptr(TrDocument) loaded = tr_targets_load(path, &note, NULL);
  g_assert_nonnull(strstr(note, "5001"));
  g_autofree char *saved = tr_scene_write(loaded);
  g_autoptr(TrDocument) reopened = tr_scene_read(saved, "saved", NULL);
  g_assert_nonnull(reopened);
  g_autoptr(TrTargets) targets = tr_scene_targets(reopened);
  g_assert_cmpuint(targets->points->len, ==, TR_MOST_TARGETS);
  assert_near(tr_targets_point(targets, TR_MOST_TARGETS - 1)->at, xy(5000, 0), 0);
}

static void test_markers_are_not_targets(void)
{
  g_autofree char *path = file_with("time,hip.x,hip.y,hip.z\n0,1,2,3\n1,1,2,3\n");
  g_assert_false(tr_file_has_targets(path));
}

static void test_record(void)
{
  g_autoptr(Rig) rig = rig_new("target x=10 points=(0, 0, 1, 0, 1, 1)");
  g_autoptr(TrTargets) targets = tr_scene_targets(rig->document);
  assert_near(tr_targets_point(targets, 2)->at, xy(11, 1), 0);
  g_assert_null(tr_scene_read("trammel 1\ntarget points=(0, 0, 1)", "odd", NULL));
  g_assert_null(tr_scene_read("trammel 1\ntarget points=(0, 0, 1, 1) angles=(0)", "short", NULL));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/targets/dialects", test_dialects);
  g_test_add_func("/targets/units", test_units);
  g_test_add_func("/targets/refusals", test_refusals);
  g_test_add_func("/targets/markers-are-not-targets", test_markers_are_not_targets);
  g_test_add_func("/targets/record", test_record);
  g_test_add_func("/targets/long-table", test_long_table);
  return g_test_run();
}
