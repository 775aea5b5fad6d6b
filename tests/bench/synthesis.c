/* Synthesis on two standard problems, and on a sketch. Each figure is the worst of several
 * seeds. */
#include "src/design/synthesis.h"

#include "tests/bench/scenes.h"
#include "tests/design/problems.h"

#include <time.h>

enum { SEEDS = 10 };

static void bench(const char *name, const TrTargets *targets, TrBrief brief, double most_squares,
                  double most_seconds)
{
  double squares = 0;
  double seconds = 0;
  double processor_seconds = 0;
  for (brief.seed = 0; brief.seed < SEEDS; brief.seed++) {
    const gint64 start = g_get_monotonic_time();
    const clock_t processor_start = clock();
    g_autoptr(GArray) candidates = tr_synthesise(targets, &brief, NULL, NULL);
    seconds = fmax(seconds, (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_SECOND);
    processor_seconds =
        fmax(processor_seconds, (double)(clock() - processor_start) / CLOCKS_PER_SEC);
    squares = fmax(squares, candidates->len > 0 ? g_array_index(candidates, TrCandidate, 0).squares
                                                : INFINITY);
  }
  g_print("%s\n", name);
  report("  sum of squared distances", squares, "", '<', most_squares);
  report("  time", seconds, "s", '<', most_seconds);
  report("  time of all cores together", processor_seconds, "s", '<', most_seconds);
}

int main(void)
{
  g_autoptr(TrTargets) loop = standard_loop();
  g_autoptr(TrTargets) ellipse = standard_ellipse();
  g_autoptr(TrTargets) foot = foot_path(64);
  bench("Four-bar, timed loop of 18 points", loop, (TrBrief){.longest = 50}, 9.1e-3, 2);
  bench("Four-bar, ellipse of 10 points", ellipse, (TrBrief){.longest = 80}, 5e-4, 2);
  bench(
      "Six-bar leg, foot path of 64 points", foot,
      (TrBrief){.type = TR_SYNTH_SIX_BAR, .transmission = TR_USUAL_TRANSMISSION, .is_above = TRUE},
      4, 5);
  return 0;
}
