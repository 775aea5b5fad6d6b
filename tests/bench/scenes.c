#include "tests/bench/scenes.h"

#include <sys/wait.h>
#include <unistd.h>

enum { RUNS = 5, RUN_MICROSECONDS = 100000 };

char *jansen_legs(guint n)
{
  GString *scene =
      g_string_new("O: point 0 0; A: point 15 0; fix O; bar O A; drive: motor O A; trace F0\n");
  for (guint i = 0; i < n; i++) {
    const double turn = 360.0 * i / n;
    const TrVec3 g = polar(xy(0, 0), hypot(38, 7.8), atan2(-7.8, -38) / TR_DEGREE + turn);
    const TrVec3 b = dyad(g, 41.5, xy(15, 0), 50, 1);
    const TrVec3 c = dyad(g, 40.1, b, 55.8, 1);
    const TrVec3 d = dyad(g, 39.3, xy(15, 0), 61.9, -1);
    const TrVec3 e = dyad(c, 39.4, d, 36.7, -1);
    const TrVec3 places[] = {g, b, c, d, e, dyad(d, 49, e, 65.7, 1)};
    for (guint k = 0; k < G_N_ELEMENTS(places); k++) {
      g_autofree char *name = g_strdup_printf("%c%u", "GBCDEF"[k], i);
      add_point(scene, name, places[k]);
    }
    g_string_append_printf(scene, "fix G%u; bar A B%u; bar A D%u\n", i, i, i);
    for (const char *ends = "GBBCGCGDCEDEDFEF"; *ends; ends += 2)
      g_string_append_printf(scene, "bar %c%u %c%u\n", ends[0], i, ends[1], i);
  }
  return g_string_free(scene, FALSE);
}

char *lazy_tongs(guint stages)
{
  GString *scene = g_string_new("a0: point 0 0; b0: point 0 6; Y: point 0 20; fix a0; fix Y;"
                                "slider b0 a0 Y; drive: actuator a0 b0\n");
  for (guint i = 0, k = 1; i < stages; i++, k++)
    g_string_append_printf(scene,
                           "m%u: point %u 3; a%u: point %u 0; b%u: point %u 6\n"
                           "bar a%u b%u; bar b%u a%u; midpoint m%u a%u b%u; midpoint m%u b%u a%u\n",
                           i, 8 * i + 4, k, 8 * k, k, 8 * k, i, k, i, k, i, i, k, i, i, k);
  return g_string_free(scene, FALSE);
}

char *net(guint columns, guint rows)
{
  GString *scene = g_string_new("fix p0_0\n");
  for (guint i = 0; i < columns; i++)
    for (guint j = 0; j < rows; j++) {
      g_autofree char *name = g_strdup_printf("p%u_%u", i, j);
      add_point(scene, name, xy(12 * i + sin(7.0 * i + 3 * j), 12 * j + cos(5.0 * i * j)));
      if (i > 0)
        g_string_append_printf(scene, "bar p%u_%u %s\n", i - 1, j, name);
      if (j > 0)
        g_string_append_printf(scene, "bar p%u_%u %s\n", i, j - 1, name);
    }
  return g_string_free(scene, FALSE);
}

char *rectangles(guint n)
{
  GString *scene = g_string_new(NULL);
  for (guint i = 0; i < n; i++) {
    const TrVec3 corners[] = {{0, 0, 0}, {4, 0.2, 0}, {4, 3, 0}, {0, 2.7, 0}};
    for (guint k = 0; k < 4; k++)
      g_string_append_printf(scene, "%c%u: point %g %g\n", "abcd"[k], i, 9 * i + corners[k].x,
                             corners[k].y);
    g_string_append_printf(scene, "fix a%u; bar a%u b%u length=5; bar a%u d%u length=2\n", i, i, i,
                           i, i);
    g_string_append_printf(scene, "horizontal a%u b%u; horizontal d%u c%u\n", i, i, i, i);
    g_string_append_printf(scene, "vertical a%u d%u; vertical b%u c%u\n", i, i, i, i);
  }
  return g_string_free(scene, FALSE);
}

double time_frames(void (*frames)(gpointer data, guint n), gpointer data)
{
  double best = INFINITY;
  for (guint n = 2, runs = 0; runs < RUNS;) {
    const gint64 start = g_get_monotonic_time();
    frames(data, n);
    const gint64 took = g_get_monotonic_time() - start;
    if (took < RUN_MICROSECONDS) {
      n *= 2;
      continue;
    }
    best = fmin(best, (double)took / G_TIME_SPAN_SECOND / n);
    runs++;
  }
  return best;
}

void report(const char *what, double got, const char *unit, char comparison, double goal)
{
  const gboolean met = comparison == '<' ? got <= goal : got >= goal;
  g_print("%-46s %10.4g %-6s goal %c %-6g %s\n", what, got, unit, comparison, goal,
          met ? "met" : "MISSED");
}

gboolean run_apart(void (*work)(const char *path), const char *path)
{
  const pid_t child = fork();
  if (child == 0) {
    work(path);
    _exit(0);
  }
  int status = 0;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}
