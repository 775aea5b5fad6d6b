/* The library at its work. */
#include "tests/api/client.h"

static TrammelScene *crank_new(const char *more)
{
  TrammelScene *scene = trammel_scene_new();
  assert_done(trammel_scene_add_text(scene,
                                     "throw: param 2\nO: point 0 0\nA: point 2.1 0.1\nfix O\n"
                                     "crank: bar O A length=throw\ndrive: motor O A angle=0\n",
                                     &error));
  assert_done(trammel_scene_add_text(scene, more, &error));
  return scene;
}

static void assert_at(TrammelScene *scene, const char *point, double x, double y)
{
  double at[3];
  assert_done(trammel_scene_get_position(scene, point, at, &error));
  g_assert_cmpfloat(hypot(hypot(at[0] - x, at[1] - y), at[2]), <, 1e-7);
}

static double number_of(TrammelScene *scene, const char *name, const char *field)
{
  double number = 0;
  assert_done(trammel_scene_get_number(scene, name, field, &number, &error));
  return number;
}

static void test_lists(void)
{
  g_assert_cmpstr(trammel_version(), ==, TR_VERSION);
  assert_list(trammel_list_kinds(), "scene|param|bar|*|motor|*");
  assert_list(trammel_list_fields("Point", NULL), "x|y|z");
  assert_list(trammel_list_fields("key", NULL), "frame|*|clip");
  g_autoptr(TrammelScene) scene = crank_new("");
  assert_list(trammel_scene_list(scene, NULL, NULL), "throw|O|A|crank|drive");
  assert_list(trammel_scene_list(scene, "point", NULL), "O|A");
}

static void test_building_measures_the_drawing(void)
{
  const char *const odd = "a \"b\": #c=d";
  g_autoptr(TrammelScene) scene = trammel_scene_new();
  assert_done(trammel_scene_add(scene, "O", "point", NULL, WORDS("x=0", "y=0"), &error));
  assert_done(trammel_scene_add(scene, odd, "point", NULL, WORDS("x=3", "y=4"), &error));
  assert_done(trammel_scene_add(scene, "B", "point", NULL, WORDS("x=3", "y=16"), &error));
  assert_done(trammel_scene_add(scene, NULL, "fix", WORDS("O"), NULL, &error));
  assert_done(
      trammel_scene_add(scene, NULL, "bar", WORDS("O", odd), WORDS("length=2 * 5"), &error));
  assert_done(trammel_scene_add(scene, "arm", "bar", WORDS(odd, "B"), NULL, &error));
  assert_done(
      trammel_scene_add(scene, "n", "note", NULL, WORDS("x=0", "y=0", "text=1\nfix B"), &error));
  assert_done(trammel_scene_solve(scene, &error));
  g_assert_cmpfloat(number_of(scene, "arm", NULL), ==, 12);
  g_assert_cmpfloat_with_epsilon(hypot(number_of(scene, odd, "x"), number_of(scene, odd, "y")), 10,
                                 1e-7);
  assert_text(trammel_scene_get_text(scene, "n", "text", NULL), "1\nfix B");
}

static void test_a_mistake_adds_nothing(void)
{
  g_autoptr(TrammelScene) scene = crank_new("");
  g_autofree char *before = trammel_scene_write(scene, NULL);
  assert_fails(trammel_scene_add_text(scene, "B: point 1 1\nbar A C", &error), INVALID,
               "Line 2: Nothing is named “C”*");
  assert_fails(trammel_scene_add(scene, "O", "point", WORDS("1", "1"), NULL, &error), INVALID,
               "*“O”*");
  assert_fails(trammel_scene_add(scene, NULL, "bar", WORDS("O", "A"), WORDS("5"), &error), INVALID,
               "*FIELD=VALUE*");
  assert_fails(trammel_scene_set_text(scene, "throw", NULL, "-1", &error), INVALID,
               "crank: length must*");
  assert_fails(trammel_scene_remove(scene, "throw", &error), INVALID, "crank still needs “throw”.");
  assert_text(trammel_scene_write(scene, NULL), before);
}

static void test_removing(void)
{
  g_autoptr(TrammelScene) scene =
      crank_new("tip: part\nP: point 0 0 in=tip\nt1: instance part=tip");
  assert_fails(trammel_scene_remove(scene, "t1.P", &error), INVALID, "*instance, “t1”.");
  assert_fails(trammel_scene_remove(scene, "tip", &error), INVALID, "t1 still needs*");
  assert_done(trammel_scene_remove(scene, "t1", &error));
  assert_done(trammel_scene_remove(scene, "A", &error));
  assert_list(trammel_scene_list(scene, NULL, NULL), "throw|O|tip");
}

static void test_fields(void)
{
  g_autoptr(TrammelScene) scene = crank_new("k: key drive frame=10 angle=50");
  assert_done(trammel_scene_set_number(scene, "drive", NULL, 450, &error));
  assert_done(trammel_scene_set_text(scene, "throw", NULL, "sqrt(9)", &error));
  assert_at(scene, "A", 0, 3);
  g_assert_cmpfloat_with_epsilon(number_of(scene, "drive", "angle"), 450, 1e-9);
  g_assert_cmpfloat(number_of(scene, "drive", "speed"), ==, 90);
  g_assert_true(isnan(number_of(scene, "crank", "min")));
  assert_text(trammel_scene_get_text(scene, "crank", NULL, NULL), "throw");
  assert_text(trammel_scene_get_text(scene, "crank", "mode", NULL), "on");
  assert_text(trammel_scene_get_text(scene, "crank", "min", NULL), "");
  assert_done(trammel_scene_set_number(scene, "k", "angle", 70, &error));
  g_assert_cmpfloat(number_of(scene, "k", "angle"), ==, 70);
  assert_fails(trammel_scene_set_number(scene, "crank", "mode", 1, &error), INVALID, "*as text.");
  assert_fails(trammel_scene_get_number(scene, "crank", "lenght", NULL, &error), INVALID,
               "*Did you mean “length”?");
}

static void test_limits_and_branches(void)
{
  g_autoptr(TrammelScene) scene =
      crank_new("G: point 6 0\nB: point 4 1.5\nfix G\nbar A B length=2.5\nbar G B length=2.5");
  assert_at(scene, "B", 4, 1.5);
  assert_done(trammel_scene_flip(scene, "B", &error));
  assert_at(scene, "B", 4, -1.5);
  assert_fails(trammel_scene_flip(scene, "O", &error), CANNOT_HOLD, "O has no other*");
  assert_fails(trammel_scene_set_number(scene, "drive", NULL, 180, &error), CANNOT_HOLD,
               "drive stops at its limit*");
  g_assert_cmpfloat_with_epsilon(number_of(scene, "drive", NULL), acos(15.0 / 24) * 180 / G_PI,
                                 1e-4);
  assert_done(trammel_scene_drag(scene, "A", 50, 0, 0, &error));
  g_assert_cmpfloat_with_epsilon(number_of(scene, "drive", NULL), 0, 1e-3);
}

static void test_diagnosis(void)
{
  g_autoptr(TrammelScene) scene = crank_new("twin: bar O A length=2");
  int motions = 0;
  int redundant = 0;
  gboolean is_singular = TRUE;
  assert_done(trammel_scene_count_freedom(scene, &motions, &redundant, &is_singular, &error));
  g_assert_true(motions == 1 && redundant == 1 && !is_singular);
  assert_list(trammel_scene_list_conflicts(scene, NULL), "");
  assert_done(trammel_scene_set_text(scene, "twin", "mode", "off", &error));
  assert_done(trammel_scene_set_number(scene, "twin", NULL, 3, &error));
  assert_fails(trammel_scene_set_text(scene, "twin", "mode", NULL, &error), CANNOT_HOLD,
               "*crank, twin*");
  assert_fails(trammel_scene_solve(scene, &error), CANNOT_HOLD, "Scene:8: *crank, twin*");
  assert_list(trammel_scene_list_conflicts(scene, NULL), "crank|twin");
  assert_done(trammel_scene_render(scene, scratch_file("conflict.svg"), 64, 64, 0, &error));
  assert_list(trammel_scene_take_warnings(scene), "*crank, twin*");
  assert_list(trammel_scene_take_warnings(scene), "");
}

static void test_readings(void)
{
  g_autoptr(TrammelScene) scene = crank_new("load A fy=-1000");
  double value = 0;
  assert_done(trammel_scene_measure(scene, "A", "vy", NULL, &value, &error));
  g_assert_cmpfloat_with_epsilon(value, G_PI, 1e-9);
  assert_done(trammel_scene_measure(scene, "drive", "effort", "drive", &value, &error));
  g_assert_cmpfloat_with_epsilon(value, 2, 1e-9);
  assert_fails(trammel_scene_measure(scene, "A", "omega", NULL, &value, &error), INVALID,
               "*It has: x, y, speed*");
  assert_fails(trammel_scene_measure(scene, "A", "vx", "crank", &value, &error), INVALID,
               "*not a motor*");
}

static void test_sampling_leaves_the_pose(void)
{
  g_autoptr(TrammelScene) scene = crank_new("");
  gsize count = 0;
  g_autofree double *at = NULL;
  char **names = NULL;
  assert_done(trammel_scene_sample(scene, "points", 7.5, &count, &at, &names, &error));
  assert_list(names, "O|A");
  g_assert_cmpuint(count, ==, 2);
  g_assert_cmpfloat_with_epsilon(at[4], 2 * sin(G_PI / 8), 1e-9);
  assert_at(scene, "A", 2, 0);
  assert_done(trammel_scene_set_number(scene, "drive", NULL, 90, &error));
  g_autoptr(GBytes) later = sample_of(scene, "points", 30);
  g_assert_cmpfloat_with_epsilon(((const double *)g_bytes_get_data(later, NULL))[3], -2, 1e-9);
  double fps = 0;
  int last = 0;
  assert_done(trammel_scene_get_timing(scene, &fps, NULL, &last, &error));
  g_assert_true(fps == 30 && last >= 119 && last <= 120);
  assert_fails(trammel_scene_sample(scene, "vertices", 0, NULL, NULL, NULL, &error), INVALID,
               "*no mesh*");
}

static void test_an_array_keeps_its_size_in_time(void)
{
  const char *const counts[] = {"n", "3-2*t", "3+2*t"};
  for (guint i = 0; i < G_N_ELEMENTS(counts); i++) {
    g_autofree char *lines =
        g_strconcat("spoke: part\nO: point 0 0 in=spoke\nT: point 9 0 in=spoke\nport O in=spoke\n"
                    "bar O T in=spoke\nmotor O T angle=0 in=spoke\n"
                    "n: param 3\nkey n frame=0 value=2\nkey n frame=9 value=0\n"
                    "fan: instance O part=spoke angle=60*i count=",
                    counts[i], NULL);
    g_autoptr(TrammelScene) scene = crank_new(lines);
    char **names = NULL;
    assert_done(trammel_scene_sample(scene, "points", 20, NULL, NULL, &names, &error));
    assert_list(names, "O|A|fan.0.T|fan.1.T|fan.2.T");
    assert_list(trammel_scene_take_warnings(scene), "");
  }
}

static void test_imports_survive_building(void)
{
  const char *const files[][2] = {{"dinosaur/dinosaur.glb", "vertices"},
                                  {"cut-out/arm.png", "vertices"},
                                  {"captured-walk/synthetic-walk.bvh", "joints"}};
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(TrammelScene) scene = open_example(files[i][0]);
    g_autoptr(GBytes) before = sample_of(scene, files[i][1], 3);
    assert_done(trammel_scene_add_text(scene, "extra: param 1", &error));
    g_autoptr(GBytes) after = sample_of(scene, files[i][1], 3);
    gsize size = 0;
    const double *was = g_bytes_get_data(before, &size);
    const double *is = g_bytes_get_data(after, NULL);
    g_assert_cmpuint(g_bytes_get_size(after), ==, size);
    for (gsize k = 0; k < size / sizeof *is; k++)
      g_assert_cmpfloat_with_epsilon(is[k], was[k], 1e-3);
    assert_list(trammel_scene_take_warnings(scene), "");
  }
}

static void test_a_skin_follows_its_path(void)
{
  g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "..", "data", "examples", NULL);
  g_autoptr(TrammelScene) scene =
      trammel_scene_read("trammel 1\ns: skin file=lost.png", folder, NULL);
  assert_list(trammel_scene_take_warnings(scene), "Scene:2: The skin is left out*");
  assert_done(trammel_scene_set_text(scene, "s", "file", "cut-out/arm.png", &error));
  g_autoptr(GBytes) vertices = sample_of(scene, "vertices", 0);
  assert_done(trammel_scene_save(scene, scratch_file("skin.trammel"), &error));
  g_autoptr(TrammelScene) again = trammel_scene_open(scratch_file("skin.trammel"), NULL);
  g_autoptr(GBytes) same = sample_of(again, "vertices", 0);
  g_assert_true(g_bytes_equal(vertices, same));
}

static void test_options_change_the_pixels(void)
{
  const char *const options[][2] = {{"view", "top"}, {"look", "wireframe"}, {"rig", "on"}};
  g_autoptr(TrammelScene) scene = open_example("dinosaur.trammel");
  assert_done(trammel_scene_set_option(scene, "clip", "none", &error));
  g_autoptr(GBytes) usual = trammel_scene_render_pixels(scene, 121, 80, 0, NULL);
  g_assert_cmpuint(g_bytes_get_size(usual), ==, 121UL * 80 * 4);
  for (guint i = 0; i < G_N_ELEMENTS(options); i++) {
    assert_done(trammel_scene_set_option(scene, options[i][0], options[i][1], &error));
    g_autoptr(GBytes) other = trammel_scene_render_pixels(scene, 121, 80, 0, NULL);
    g_assert_false(g_bytes_equal(usual, other));
    assert_fails(trammel_scene_set_option(scene, options[i][0], "odd", &error), INVALID, "*“odd”*");
    assert_done(trammel_scene_set_option(scene, options[i][0], NULL, &error));
  }
  g_autoptr(GBytes) again = trammel_scene_render_pixels(scene, 121, 80, 0, NULL);
  g_assert_true(g_bytes_equal(usual, again));
  assert_done(trammel_scene_set_option(scene, "clip", "Jig", &error));
  assert_fails(trammel_scene_render_pixels(scene, 8, 8, 0, &error), INVALID, "*no clip “Jig”*");
}

static void test_pixels_are_red_first(void)
{
  g_assert_true(g_file_set_contents(scratch_file("red.obj"),
                                    "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3\n", -1, NULL));
  g_autoptr(TrammelScene) scene =
      trammel_scene_read("trammel 1\nskin file=red.obj colour=(1, 0, 0)", scratch_file(""), NULL);
  g_autoptr(GBytes) pixels = trammel_scene_render_pixels(scene, 201, 201, 0, NULL);
  const guint8 *middle = (const guint8 *)g_bytes_get_data(pixels, NULL) + 4UL * (201 * 201 / 2);
  g_assert_cmpint(middle[0], >, MAX(middle[1], middle[2]) + 50);
  g_assert_cmpint(middle[3], ==, 255);
}

static void assert_file_starts(const char *name, const char *prefix)
{
  g_autofree char *bytes = NULL;
  g_assert_true(g_file_get_contents(scratch_file(name), &bytes, NULL, NULL));
  g_assert_true(g_str_has_prefix(bytes, prefix));
}

static void test_files(void)
{
  g_autoptr(TrammelScene) scene = open_example("four-bar.trammel");
  assert_done(trammel_scene_render(scene, scratch_file("a.png"), 64, 48, 5, &error));
  assert_file_starts("a.png", "\x89PNG");
  assert_done(trammel_scene_set_option(scene, "blur", "2", &error));
  assert_done(trammel_scene_render_film(scene, scratch_file("a.gif"), 64, 48, 2, 4, &error));
  assert_file_starts("a.gif", "GIF89a\x40");
  assert_done(trammel_scene_export(scene, scratch_file("a.pdf"), &error));
  assert_file_starts("a.pdf", "%PDF");
  assert_done(trammel_scene_save(scene, scratch_file("a.trammel"), &error));
  g_autofree char *text = trammel_scene_write(scene, NULL);
  assert_file_starts("a.trammel", text);
  assert_fails(trammel_scene_save(scene, scratch_file("no/a.trammel"), &error), FILE,
               "*no/a.trammel*");
  assert_fails(trammel_scene_export(scene, scratch_file("a.txt"), &error), INVALID,
               "*must end in*");
  assert_fails(trammel_scene_open(scratch_file("lost.trammel"), &error), FILE, "*lost.trammel*");
  assert_fails(trammel_scene_read("trammel 1\nbar", NULL, &error), INVALID, "Scene:2: *");
}

static void test_a_copy_is_separate(void)
{
  TrammelScene *scene = crank_new("");
  assert_done(trammel_scene_set_option(scene, "solver", "lm", &error));
  assert_done(trammel_scene_set_number(scene, "drive", NULL, 90, &error));
  g_autoptr(TrammelScene) copy = trammel_scene_copy(scene, NULL);
  assert_done(trammel_scene_set_number(scene, "throw", NULL, 7, &error));
  assert_fails(trammel_scene_set_option(scene, "solver", "odd", &error), INVALID, "*auto, lm*");
  trammel_scene_free(scene);
  assert_at(copy, "A", 0, 2);
}

static void test_a_solver_must_suit(void)
{
  g_autoptr(TrammelScene) scene = open_example("four-bar.trammel");
  assert_done(trammel_scene_set_option(scene, "solver", "relax", &error));
  assert_done(trammel_scene_set_number(scene, "drive", NULL, 90, &error));
  assert_done(trammel_scene_set_option(scene, "solver", NULL, &error));
  assert_at(scene, "A", 0, 40);
  assert_fails(trammel_scene_set_option(scene, "solver", "ccd", &error), INVALID, "*cannot solve*");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/api/lists", test_lists);
  g_test_add_func("/api/building", test_building_measures_the_drawing);
  g_test_add_func("/api/mistakes", test_a_mistake_adds_nothing);
  g_test_add_func("/api/removing", test_removing);
  g_test_add_func("/api/fields", test_fields);
  g_test_add_func("/api/limits", test_limits_and_branches);
  g_test_add_func("/api/diagnosis", test_diagnosis);
  g_test_add_func("/api/readings", test_readings);
  g_test_add_func("/api/sampling", test_sampling_leaves_the_pose);
  g_test_add_func("/api/arrays", test_an_array_keeps_its_size_in_time);
  g_test_add_func("/api/imports", test_imports_survive_building);
  g_test_add_func("/api/paths", test_a_skin_follows_its_path);
  g_test_add_func("/api/options", test_options_change_the_pixels);
  g_test_add_func("/api/pixels", test_pixels_are_red_first);
  g_test_add_func("/api/files", test_files);
  g_test_add_func("/api/copy", test_a_copy_is_separate);
  g_test_add_func("/api/solver", test_a_solver_must_suit);
  return g_test_run();
}
