/* Parts in a file: how instances are sited, what is saved of them, and what is refused. */
#include "src/formats/scene.h"
#include "src/model/expansion.h"
#include "tests/formats/files.h"

#include <string.h>

/* Its elbow is to the left of the way from A to B. */
#define DYAD                                                                                       \
  "dyad: part; arm: param 5 in=dyad; A: point 0 0 in=dyad; B: point 8 0 in=dyad;"                  \
  "E: point 4 3 in=dyad; port A in=dyad; port B in=dyad; bar A E length=arm in=dyad;"              \
  "bar E B length=arm in=dyad;"
#define GROUNDS "P: point 10 0; Q: point 10 6; fix P; fix Q;"

static guint count_lines(const char *text, const char *start)
{
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  guint n = 0;
  for (guint i = 0; lines[i]; i++)
    n += *lines[i] && *lines[i] != '#' && g_str_has_prefix(lines[i], start);
  return n;
}

static void test_attaches_mirrors_and_overrides(void)
{
  g_autoptr(Rig) rig = rig_new(DYAD GROUNDS "a: instance P Q part=dyad; b: instance P Q part=dyad "
                                            "mirror=on; c: instance P Q part=dyad arm=7");
  assert_near(rig_at(rig, "a.E"), xy(6, 3), 1e-9);
  assert_near(rig_at(rig, "b.E"), xy(14, 3), 1e-9);
  assert_near(rig_at(rig, "c.E"), xy(10 - sqrt(40), 3), 1e-9);
}

static void test_array_takes_its_index(void)
{
  g_autoptr(Rig) rig = rig_new(
      "spoke: part; r: param 1 in=spoke; O: point 0 0 in=spoke; T: point 1 0 in=spoke; port O "
      "in=spoke;"
      "bar O T length=r in=spoke; motor O T angle=10 in=spoke;"
      "n: param 6; H: point 3 4; fix H; ring: instance H part=spoke count=n angle=360/n*i r=2+i");
  for (guint i = 0; i < 6; i++) {
    g_autofree char *name = g_strdup_printf("ring.%u.T", i);
    assert_near(rig_at(rig, name), polar(xy(3, 4), 2 + i, 10 + 60 * i), 1e-9);
  }
  g_assert_true(rig_set(rig, "n", 4));
  g_assert_null(tr_document_find(rig->document, "ring.4.T"));
  assert_near(rig_at(rig, "ring.3.T"), polar(xy(3, 4), 5, 280), 1e-9);
}

static void test_saves_only_the_pose_that_is_needed(void)
{
  g_autoptr(Rig) rig =
      rig_new(DYAD GROUNDS "a: instance P Q part=dyad; b: instance P Q part=dyad; b.E: point 13 3");
  tr_assembly_store(rig->assembly, TR_STORE_KEEP_FORMULAS);
  g_autofree char *text = tr_scene_write(rig->document);
  g_assert_cmpuint(count_lines(text, "a."), ==, 0);
  g_assert_cmpuint(count_lines(text, "b."), ==, 1);
  g_autoptr(Rig) again = rig_reopen(rig);
  assert_near(rig_at(again, "a.E"), xy(6, 3), 1e-9);
  assert_near(rig_at(again, "b.E"), xy(14, 3), 1e-9);
}

static void test_strandbeest_reopens_at_any_angle(void)
{
  g_autofree char *path =
      g_test_build_filename(G_TEST_DIST, "..", "data", "examples", "strandbeest.trammel", NULL);
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_assert_cmpuint(count_lines(text, ""), <, 80);
  g_autoptr(Rig) rig = rig_new("%s", strstr(text, "scene units"));
  /* A third of a turn on, each foot is where the next one was. */
  const TrVec3 next = rig_at(rig, "far.1.right.F");
  g_assert_true(rig_set(rig, "drive", 120));
  assert_near(rig_at(rig, "far.0.right.F"), tr_sub(next, xy(200, 0)), 1e-8);
  for (guint degrees = 140; degrees < 500; degrees += 47) {
    g_assert_true(rig_set(rig, "drive", degrees));
    g_autoptr(Rig) again = rig_reopen(rig);
    for (guint anchor = 0; anchor < rig->assembly->compiled->point_of->len; anchor++) {
      const char *name =
          tr_document_get(rig->document,
                          g_array_index(rig->assembly->compiled->point_of, TrId, anchor))
              ->name;
      assert_near(rig_at(again, name), rig_at(rig, name), 1e-6);
    }
  }
}

static void write_scene(const char *name, const char *records)
{
  g_autofree char *text = scene_text(records);
  file_write(name, text, -1);
}

static void test_part_in_another_file(void)
{
  write_scene("kit.trammel", DYAD);
  write_scene("whole.trammel",
              "A: point 0 0; B: point 2 0; port A; bar A B; vertical A B mode=off");
  write_scene("user.trammel",
              "knee: part file=kit.trammel name=dyad; rod: part file=whole.trammel;" GROUNDS
              "a: instance P Q part=knee; b: instance a.E part=rod angle=180");
  g_autoptr(GError) error = NULL;
  g_autoptr(TrDocument) document = tr_scene_load(file_path("user.trammel"), &error);
  g_assert_no_error(error);
  g_autoptr(TrAssembly) assembly = tr_assembly_new(document);
  g_assert_true(tr_assembly_solve(assembly));
  tr_assembly_store(assembly, TR_STORE_KEEP_FORMULAS);
  const TrVec3 elbow = tr_record_position(tr_document_find(document, "a.E"));
  assert_near(elbow, xy(6, 3), 1e-9);
  assert_close(tr_distance(elbow, tr_record_position(tr_document_find(document, "b.B"))), 2);
  g_autofree char *text = tr_scene_write(document);
  g_assert_null(strstr(text, "bar"));
}

static void assert_scene_refused(const char *records, const char *line, const char *cause)
{
  write_scene("bad.trammel", records);
  g_autoptr(GError) error = NULL;
  g_assert_null(tr_scene_load(file_path("bad.trammel"), &error));
  g_autofree char *pattern = g_strconcat("*bad.trammel:", line, ": *", cause, "*", NULL);
  if (!g_pattern_match_simple(pattern, error->message))
    g_assert_cmpstr(error->message, ==, pattern);
}

static void test_refusals(void)
{
  assert_scene_refused("a: part; x: instance part=a in=a", "*", "contains itself");
  assert_scene_refused("a: part; b: part; x: instance part=b in=a; y: instance part=a in=b", "*",
                       "contains itself");
  assert_scene_refused("a: part file=bad.trammel", "2", "itself");
  assert_scene_refused("P: point 0 0; a: part file=gone.trammel", "3", "gone.trammel");
  assert_scene_refused("x: instance part=leg", "2", "no part “leg”");
  assert_scene_refused(DYAD "x: instance part=dyad count=1e9", "11", "more than 500000");
  assert_scene_refused(DYAD "x: instance part=dyad arn=2", "11", "“arm”");
  assert_scene_refused(DYAD GROUNDS "R: point 0 1; x: instance P Q R part=dyad", "16", "3 points");
  assert_scene_refused(DYAD "x: instance part=dyad; trace x.F", "12", "x.F");
}

/* Each part has ten of the last, or one. */
static void test_limits_of_nesting(void)
{
  for (guint count = 1; count <= 10; count += 9) {
    g_autoptr(GString) records = g_string_new("p0: part; A: point 0 0 in=p0");
    for (guint i = 1; i < 2 * TR_DEEPEST_NESTING; i++)
      g_string_append_printf(records, "; p%u: part; x: instance part=p%u %s in=p%u", i, i - 1,
                             count > 1 ? "count=10" : "", i);
    assert_scene_refused(records->str, "*", count > 1 ? "more than 500000" : "32 deep");
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/parts/attaches-mirrors-and-overrides", test_attaches_mirrors_and_overrides);
  g_test_add_func("/parts/array-takes-its-index", test_array_takes_its_index);
  g_test_add_func("/parts/saves-only-the-pose-that-is-needed",
                  test_saves_only_the_pose_that_is_needed);
  g_test_add_func("/parts/strandbeest-reopens-at-any-angle", test_strandbeest_reopens_at_any_angle);
  g_test_add_func("/parts/in-another-file", test_part_in_another_file);
  g_test_add_func("/parts/refusals", test_refusals);
  g_test_add_func("/parts/limits-of-nesting", test_limits_of_nesting);
  return g_test_run();
}
