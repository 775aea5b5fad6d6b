/* Whole frames as the window has them, of scenes with many particles. */
#include "src/editor/timing.h"
#include "src/editor/view.h"
#include "tests/bench/scenes.h"
#include "tests/editor/hand.h"

enum { FIRST_FRAME = 90, N_RUNS = 12, FRAMES_TO_A_RUN = 16, N_JUMPS = 30 };

/* Half of them are in the air, and half bounce and slide. */
#define FOUNTAIN                                                                                   \
  "scene units=m end=299; gravity; floor bounce=0.4 friction=0.3; P: point 0 0.1 0; "              \
  "emitter P rate=50000 pool=100000 life=2 speed=5 speed_spread=1 cone=25 size=0.015 "             \
  "end_colour=(1, 1, 1) end_opacity=0.2;"

static double milliseconds_since(gint64 start)
{
  return (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_MILLISECOND;
}

static void go_to(TrEditor *editor, double frame)
{
  do
    tr_editor_go_to_frame(editor, frame);
  while (editor->timing.shown->frame != frame);
}

/* Each run is of frames that have not been played before. */
static void report_frame(const char *title, const char *records, double goal)
{
  g_autoptr(TrEditor) editor = editor_new(records);
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1280, 800);
  cairo_t *cr = cairo_create(image);
  tr_editor_resize(editor, 1280, 800);
  go_to(editor, FIRST_FRAME);
  tr_editor_fit(editor);
  double best = INFINITY;
  double best_painting = 0;
  for (guint run = 0; run < N_RUNS; run++) {
    const gint64 start = g_get_monotonic_time();
    double painting = 0;
    for (guint i = 0; i < FRAMES_TO_A_RUN; i++) {
      go_to(editor, editor->timing.frame + 1);
      const gint64 stepped = g_get_monotonic_time();
      tr_editor_paint(editor, cr, &tr_palette_light);
      painting += milliseconds_since(stepped);
    }
    if (milliseconds_since(start) < best) {
      best = milliseconds_since(start);
      best_painting = painting;
    }
  }
  if (goal > 0)
    report(title, best / FRAMES_TO_A_RUN, "ms", '<', goal);
  else
    g_print("%-46s %10.4g ms\n", title, best / FRAMES_TO_A_RUN);
  g_print("    %u particles, painted in %.1f ms\n",
          tr_particles_spray(editor->timing.shown->particles, 0)->n,
          best_painting / FRAMES_TO_A_RUN);
  cairo_destroy(cr);
  cairo_surface_destroy(image);
}

static void report_jumps(void)
{
  g_autoptr(Rig) rig = rig_new(FOUNTAIN);
  g_autoptr(TrPlayer) player = tr_player_new(rig->assembly);
  tr_player_approach(player, tr_player_last_frame(player), G_MAXINT64);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  const gint64 start = g_get_monotonic_time();
  for (guint i = 0; i < N_JUMPS; i++)
    tr_frame_free(
        tr_player_frame(player, floor(g_rand_double(random) * tr_player_last_frame(player))));
  g_print("%-46s %10.4g ms\n", "a mean jump among 300 frames", milliseconds_since(start) / N_JUMPS);
}

int main(void)
{
  report_frame("a frame of 100,000 particles", FOUNTAIN, 16);
  report_frame("the same with drag and wind", FOUNTAIN "air drag=0.5 vx=1", 16);
  report_frame("the same with gusts", FOUNTAIN "air drag=0.5 gust=1", 0);
  report_frame("the same with a wall", FOUNTAIN "A: point 0.2 0.8; B: point 1 0.5; wall A B", 0);
  report_frame("a flock of 5,000",
               "scene units=m end=299; P: point 0 0 0; emitter P shape=disc radius=40 cone=180 "
               "rate=5000 pool=5000 life=100 speed=5 sight=4 size=0.3",
               0);
  report_jumps();
  return 0;
}
