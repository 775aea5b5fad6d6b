/* Whatever the library is passed, it neither aborts nor prints. */
#include "tests/api/client.h"

#define assert_refused(call) assert_fails(call, INVALID, "?*")

/* With a scene or a text that will not do, or both. */
static void pass_to_all_that_take_names(TrammelScene *scene, const char *text)
{
  assert_refused(trammel_scene_set_option(scene, text, "on", &error));
  assert_refused(trammel_scene_add(scene, "N", text, NULL, NULL, &error));
  assert_refused(trammel_scene_add(scene, "N", "fix", WORDS(text), WORDS(text), &error));
  assert_refused(trammel_scene_remove(scene, text, &error));
  assert_refused(trammel_scene_get_text(scene, text, NULL, &error));
  assert_refused(trammel_scene_get_number(scene, text, text, NULL, &error));
  assert_refused(trammel_scene_get_position(scene, text, NULL, &error));
  assert_refused(trammel_scene_set_text(scene, text, text, text, &error));
  assert_refused(trammel_scene_set_text(scene, "A", NULL, text, &error));
  assert_refused(trammel_scene_set_number(scene, text, text, 1, &error));
  assert_refused(trammel_scene_drag(scene, text, 0, 0, 0, &error));
  assert_refused(trammel_scene_flip(scene, text, &error));
  assert_refused(trammel_scene_measure(scene, text, "x", NULL, NULL, &error));
  assert_refused(trammel_scene_measure(scene, "A", text, text, NULL, &error));
  assert_refused(trammel_scene_sample(scene, text, 0, NULL, NULL, NULL, &error));
  assert_refused(trammel_scene_render(scene, text, 8, 8, 0, &error));
  assert_refused(trammel_scene_render_film(scene, text, 8, 8, 0, 1, &error));
  assert_refused(trammel_scene_export(scene, text, &error));
}

static void pass_no_scene(void)
{
  pass_to_all_that_take_names(NULL, "A");
  assert_refused(trammel_scene_copy(NULL, &error));
  assert_refused(trammel_scene_add_text(NULL, "", &error));
  assert_refused(trammel_scene_list(NULL, NULL, &error));
  assert_refused(trammel_scene_solve(NULL, &error));
  assert_refused(trammel_scene_count_freedom(NULL, NULL, NULL, NULL, &error));
  assert_refused(trammel_scene_list_conflicts(NULL, &error));
  assert_refused(trammel_scene_get_timing(NULL, NULL, NULL, NULL, &error));
  assert_refused(trammel_scene_sample(NULL, "points", 0, NULL, NULL, NULL, &error));
  assert_refused(trammel_scene_render(NULL, "a.png", 8, 8, 0, &error));
  assert_refused(trammel_scene_render_pixels(NULL, 8, 8, 0, &error));
  assert_refused(trammel_scene_render_film(NULL, "a.gif", 8, 8, 0, 1, &error));
  assert_refused(trammel_scene_write(NULL, &error));
  assert_refused(trammel_scene_save(NULL, "a.trammel", &error));
  assert_refused(trammel_scene_export(NULL, "a.glb", &error));
  assert_list(trammel_scene_take_warnings(NULL), "");
  trammel_scene_free(NULL);
}

static void pass_wrong_texts(void)
{
  g_autoptr(TrammelScene) scene = open_example("four-bar.trammel");
  g_autofree char *before = trammel_scene_write(scene, NULL);
  g_autofree char *endless = g_strnfill(1 << 20, 'x');
  const char *const texts[] = {NULL, "", "\xff\xfe", "%s%n", "\"", "\n", endless};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    pass_to_all_that_take_names(scene, texts[i]);
    assert_refused(trammel_list_fields(texts[i], &error));
    assert_refused(trammel_scene_read(texts[i], texts[i], &error));
    g_assert_null(trammel_scene_open(texts[i], NULL));
  }
  assert_refused(trammel_scene_add_text(scene, NULL, &error));
  assert_refused(trammel_scene_save(scene, NULL, &error));
  assert_fails(trammel_scene_save(scene, scratch_file(""), &error), FILE, "?*");
  assert_fails(trammel_scene_open(scratch_file("\xff.glb"), &error), FILE, "?*");
  assert_text(trammel_scene_write(scene, NULL), before);

  g_autoptr(GError) first = NULL;
  g_assert_false(trammel_scene_flip(scene, "nowhere", &first));
  g_assert_false(trammel_scene_flip(NULL, NULL, &first));
  assert_matches(first->message, "*“nowhere”*");
}

static void pass_wrong_numbers(void)
{
  g_autoptr(TrammelScene) scene = open_example("four-bar.trammel");
  const double numbers[] = {NAN, INFINITY, -INFINITY, 1e300, -1e13};
  for (guint i = 0; i < G_N_ELEMENTS(numbers); i++) {
    assert_refused(trammel_scene_set_number(scene, "drive", NULL, numbers[i], &error));
    assert_refused(trammel_scene_drag(scene, "P", 0, 0, numbers[i], &error));
    assert_refused(trammel_scene_sample(scene, "points", numbers[i], NULL, NULL, NULL, &error));
  }
  const int wholes[] = {G_MININT, -1, G_MAXINT};
  for (guint i = 0; i < G_N_ELEMENTS(wholes); i++) {
    assert_refused(trammel_scene_render_pixels(scene, wholes[i], 8, 0, &error));
    assert_refused(trammel_scene_render_pixels(scene, 8, 8, wholes[i], &error));
    assert_refused(trammel_scene_render(scene, "a.png", 8, wholes[i], 0, &error));
    assert_refused(trammel_scene_render_film(scene, "a.gif", 8, 8, wholes[i], wholes[i], &error));
  }
  assert_refused(trammel_scene_render_pixels(scene, 0, 0, 0, &error));
  assert_refused(trammel_scene_render_film(scene, "a.gif", 8, 8, 2, 1, &error));
  assert_refused(trammel_scene_set_option(scene, "blur", "65", &error));
  assert_done(trammel_scene_drag(scene, "P", 1e12, -1e12, 1e12, &error));
  assert_done(trammel_scene_solve(scene, &error));
}

static void use_an_empty_scene(void)
{
  g_autoptr(TrammelScene) scene = trammel_scene_new();
  gsize count = 1;
  assert_done(trammel_scene_count_freedom(scene, NULL, NULL, NULL, &error));
  assert_done(trammel_scene_sample(scene, "joints", 2, &count, NULL, NULL, &error));
  g_assert_cmpuint(count, ==, 0);
  g_autoptr(GBytes) pixel = trammel_scene_render_pixels(scene, 1, 1, 0, NULL);
  g_assert_nonnull(pixel);
  assert_done(trammel_scene_render_film(scene, scratch_file("a.gif"), 1, 1, 0, 0, &error));
  const char *const names[] = {"a.glb", "a.obj", "a.bvh", "a.trc", "a.dxf", "a.svg"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autoptr(GError) error = NULL;
    const gboolean is_written = trammel_scene_export(scene, scratch_file(names[i]), &error);
    g_assert_cmpint(is_written, ==, g_file_test(scratch_file(names[i]), G_FILE_TEST_EXISTS));
    g_assert_cmpint(is_written, ==, !error);
  }
}

/* It is refused and changes nothing, or else it leaves a scene that can be read again and played.
 */
static void try_value(const TrammelScene *whole, const char *name, const char *field,
                      const char *value, const char *folder)
{
  g_autoptr(TrammelScene) scene = trammel_scene_copy(whole, NULL);
  g_autofree char *before = trammel_scene_write(scene, NULL);
  g_autoptr(GError) refusal = NULL;
  trammel_scene_set_text(scene, name, field, value, &refusal);
  g_autofree char *after = trammel_scene_write(scene, NULL);
  if (g_error_matches(refusal, TRAMMEL_ERROR, TRAMMEL_ERROR_INVALID)) {
    g_assert_cmpstr(after, ==, before);
    return;
  }
  g_autoptr(TrammelScene) again = NULL;
  assert_done(again = trammel_scene_read(after, folder, &error));
  assert_text(trammel_scene_get_text(scene, name, field, NULL), "*");
  assert_done(trammel_scene_sample(scene, "points", 0, NULL, NULL, NULL, &error));
}

/* Each field of each kind gets one of the values, or with -m thorough all of them. */
static void set_every_field(void)
{
  const char *const values[] = {NULL, "0",   "-1",        "1e6", "nan", "1/0",
                                "t",  "off", "(0, 0, 0)", "()",  "A"};
  g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "fixtures", NULL);
  g_autofree char *path = g_build_filename(folder, "version-1.trammel", NULL);
  g_autoptr(TrammelScene) scene = trammel_scene_open(path, NULL);
  assert_done(trammel_scene_get_timing(scene, NULL, NULL, NULL, &error));
  g_auto(GStrv) kinds = trammel_list_kinds();
  guint turn = 0;
  for (GStrv kind = kinds; *kind; kind++) {
    g_auto(GStrv) names = trammel_scene_list(scene, *kind, NULL);
    g_auto(GStrv) fields = trammel_list_fields(*kind, NULL);
    for (GStrv field = fields; names[0] && *field; field++)
      for (guint i = 0; i < (g_test_thorough() ? G_N_ELEMENTS(values) : 1); i++)
        try_value(scene, names[0], *field, values[turn++ % G_N_ELEMENTS(values)], folder);
  }
  g_assert_cmpuint(turn, >, 100);
}

typedef struct {
  const char *path;
  GTestFunc run;
} Trial;

static void run_in_silence(gconstpointer data)
{
  /* A subprocess would not be told to be thorough. */
  if (g_test_subprocess() || g_test_thorough()) {
    ((const Trial *)data)->run();
    return;
  }
  g_test_trap_subprocess(NULL, 0, 0);
  g_test_trap_assert_stderr("");
  g_test_trap_assert_stdout("");
  g_test_trap_assert_passed();
}

int main(int argc, char **argv)
{
  static const Trial trials[] = {{"/misuse/no-scene", pass_no_scene},
                                 {"/misuse/texts", pass_wrong_texts},
                                 {"/misuse/numbers", pass_wrong_numbers},
                                 {"/misuse/empty", use_an_empty_scene},
                                 {"/misuse/fields", set_every_field}};
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(trials); i++)
    g_test_add_data_func(trials[i].path, &trials[i], run_in_silence);
  return g_test_run();
}
