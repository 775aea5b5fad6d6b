/* What the library's tests share. They see only what its users do. */
#pragma once

#include <math.h>
#include <trammel.h>
#include <unistd.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The call is to pass `&error` on, which these declare. */
#define assert_done(call)                                                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr(GError) error = NULL;                                                                \
    const gboolean is_done = !!(call);                                                             \
    g_assert_no_error(error);                                                                      \
    g_assert_true(is_done);                                                                        \
  }                                                                                                \
  G_STMT_END

#define assert_fails(call, code, pattern)                                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr(GError) error = NULL;                                                                \
    g_assert_false(call);                                                                          \
    g_assert_error(error, TRAMMEL_ERROR, TRAMMEL_ERROR_##code);                                    \
    assert_matches(error->message, pattern);                                                       \
  }                                                                                                \
  G_STMT_END

static inline void assert_matches(const char *text, const char *pattern)
{
  if (!g_pattern_match_simple(pattern, text))
    g_assert_cmpstr(text, ==, pattern);
}

/* These two take what they are given. A list is joined with bars. */
static inline void assert_text(char *text, const char *pattern)
{
  g_assert_nonnull(text);
  assert_matches(text, pattern);
  g_free(text);
}

static inline void assert_list(char **list, const char *pattern)
{
  g_assert_nonnull(list);
  assert_text(g_strjoinv("|", list), pattern);
  g_strfreev(list);
}

/* From data/examples. */
static inline TrammelScene *open_example(const char *name)
{
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", "data", "examples", name, NULL);
  TrammelScene *scene = NULL;
  assert_done(scene = trammel_scene_open(path, &error));
  return scene;
}

/* In a folder of this program's own. It lasts as long as the program. */
static inline const char *scratch_file(const char *name)
{
  g_autofree char *folder =
      g_strdup_printf("%s/scratch/api/%d", g_test_get_dir(G_TEST_BUILT), getpid());
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  g_autofree char *path = g_build_filename(folder, name, NULL);
  return g_intern_string(path);
}

static inline GBytes *sample_of(TrammelScene *scene, const char *what, double frame)
{
  gsize count = 0;
  double *positions = NULL;
  assert_done(trammel_scene_sample(scene, what, frame, &count, &positions, NULL, &error));
  g_assert_cmpuint(count, >, 0);
  return g_bytes_new_take(positions, 3 * count * sizeof *positions);
}
