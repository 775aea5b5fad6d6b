/* A frame of play in the editor, simulated and painted, for cloths and for the examples. */
#include "src/editor/timing.h"
#include "src/editor/view.h"
#include "src/formats/scene.h"
#include "tests/bench/scenes.h"

enum { SIDE = 30, N_FRAMES = 90, N_TRIALS = 3, WIDTH = 900, HEIGHT = 700 };

static TrDocument *cloth(const char *link, const char *fields)
{
  g_autoptr(GString) text = g_string_new("trammel 1\nscene units=cm fps=60\ngravity\nair drag=1.5 "
                                         "vx=80 vz=100 gust=120\nfloor y=-100\nfix p0_0\n");
  g_string_append_printf(text, "fix p0_%d\n", SIDE - 1);
  for (guint i = 0; i < SIDE * SIDE; i++) {
    const guint row = i / SIDE;
    const guint column = i % SIDE;
    g_string_append_printf(text, "p%u_%u: point %u %d %u\nmass p%u_%u kg=0.001\n", row, column,
                           3 * column, -3 * (int)row, (row == 0) * (column % 2), row, column);
    if (column > 0)
      g_string_append_printf(text, "%s p%u_%u p%u_%u %s\n", link, row, column - 1, row, column,
                             fields);
    if (row > 0)
      g_string_append_printf(text, "%s p%u_%u p%u_%u %s\n", link, row - 1, column, row, column,
                             fields);
  }
  return tr_scene_read(text->str, "cloth", NULL);
}

/* Takes the document. Milliseconds a frame. */
static double time_play(TrDocument *document, guint n_frames)
{
  g_autoptr(TrEditor) editor = tr_editor_new();
  tr_editor_resize(editor, WIDTH, HEIGHT);
  tr_editor_set_document(editor, document, NULL);
  while (editor->analysis || editor->dressing)
    g_main_context_iteration(NULL, TRUE);
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create(image);
  double least = INFINITY;
  for (guint trial = 0; trial < N_TRIALS; trial++) {
    tr_editor_go_to_frame(editor, 0);
    tr_editor_retime(editor);
    const gint64 start = g_get_monotonic_time();
    for (guint frame = 1; frame <= n_frames; frame++) {
      tr_editor_go_to_frame(editor, frame);
      tr_editor_paint(editor, cr, &tr_palette_light);
      g_assert_cmpstr(editor->timing.shown->trouble, ==, NULL);
    }
    least = fmin(least, (double)(g_get_monotonic_time() - start) / 1e3 / n_frames);
  }
  cairo_destroy(cr);
  cairo_surface_destroy(image);
  return least;
}

int main(int argc, char **argv)
{
  report("30 x 30 cloth of cords: step and paint",
         time_play(cloth("spring", "stiffness=500 damping=0.05 type=cord"), N_FRAMES), "ms", '<',
         16);
  g_print("30 x 30 cloth of bars: %.1f ms\n", time_play(cloth("bar", ""), N_FRAMES / 6));
  for (const char *const *name = (const char *const[]){"double-pendulum", "hooking-chain",
                                                       "walking-beest", "rag-doll", NULL};
       *name; name++) {
    g_autofree char *path = g_strdup_printf("%s/%s.trammel", argv[argc - 1], *name);
    g_print("%s: %.1f ms\n", *name, time_play(tr_scene_load(path, NULL), N_FRAMES));
  }
  return 0;
}
