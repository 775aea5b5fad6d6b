/* How long a jump to any frame of a long scene takes, once it has been played through. */
#include "src/motion/player.h"
#include "tests/bench/scenes.h"

enum { N_FRAMES = 10000, N_JUMPS = 300, FRAMES_TO_A_KEY = 20 };

static double milliseconds_since(gint64 start)
{
  return (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_MILLISECOND;
}

static void scrub(const char *title, const char *records)
{
  g_autoptr(Rig) rig = rig_new("%s", records);
  gint64 start = g_get_monotonic_time();
  g_autoptr(TrPlayer) player = tr_player_new(rig->assembly);
  tr_player_approach(player, N_FRAMES, G_MAXINT64);
  const double warming = milliseconds_since(start);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  double worst = 0;
  double sum = 0;
  for (guint i = 0; i < N_JUMPS; i++) {
    start = g_get_monotonic_time();
    tr_frame_free(tr_player_frame(player, g_rand_int_range(random, 0, N_FRAMES)));
    sum += milliseconds_since(start);
    worst = fmax(worst, milliseconds_since(start));
  }
  report(title, worst, "ms", '<', 50);
  g_print("    mean %.2f ms, after %.1f s to play it once\n", sum / N_JUMPS, warming / 1000);
}

/* Its hands go to seeded places, its head turns, and its feet take turns to be planted. */
static char *dancer(const char *path)
{
  g_autofree char *text = NULL;
  g_file_get_contents(path, &text, NULL, NULL);
  GString *scene = g_string_new(strstr(text, "trammel 1") + strlen("trammel 1"));
  g_string_append(scene, "L: point 48 100 3;R: point -48 100 3;reach wrist.L L;reach wrist.R R;l: "
                         "fix ankle.L;r: fix ankle.R;");
  for (guint i = 0; i <= N_FRAMES / FRAMES_TO_A_KEY; i++) {
    const guint frame = i * FRAMES_TO_A_KEY;
    for (guint side = 0; side < 2; side++)
      g_string_append_printf(
          scene, "key %s frame=%u x=%.1f y=%.1f z=%.1f curve=spline;key %s frame=%u mode=%s;",
          side ? "R" : "L", frame, (side ? -1 : 1) * (35 + 15 * tr_noise(6 * i + side)),
          125 + 25 * tr_noise(6 * i + 2 + side), 25 + 10 * tr_noise(6 * i + 4 + side),
          side ? "r" : "l", frame, i % 4 == 2 * side + 1 ? "off" : "on");
    g_string_append_printf(scene, "key head frame=%u turn=(0,%.1f,0) curve=spline;", frame,
                           40 * tr_noise(i));
  }
  return g_string_free(scene, FALSE);
}

int main(int argc, char **argv)
{
  g_autofree char *figure = dancer(argv[1]);
  scrub("the slowest jump, in a keyed figure", figure);
  g_autofree char *legs = jansen_legs(100);
  scrub("the same, in 100 Jansen legs", legs);
  return 0;
}
