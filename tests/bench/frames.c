/* Whole frames as the window has them, and scenes beyond the reach of libslvs. */
#include "solvers/drag.h"
#include "src/editor/view.h"
#include "tests/bench/allocations.h"
#include "tests/bench/scenes.h"
#include "tests/editor/hand.h"

#include <sys/resource.h>

typedef struct {
  TrEditor *editor;
  cairo_t *cr;
} Canvas;

static void whole_frames(gpointer data, guint n)
{
  const Canvas *canvas = data;
  for (guint i = 0; i < n; i++) {
    tr_editor_tick(canvas->editor, 1 / 60.0);
    tr_editor_move(canvas->editor, xy(600 + i % 50, 400), 0);
    tr_editor_paint(canvas->editor, canvas->cr, &tr_palette_light);
  }
}

static void report_frame(const char *title, guint legs, double goal)
{
  g_autofree char *records = jansen_legs(legs);
  g_autoptr(TrEditor) editor = editor_new(records);
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1280, 800);
  Canvas canvas = {editor, cairo_create(image)};
  tr_editor_resize(editor, 1280, 800);
  tr_editor_fit(editor);
  tr_editor_set_mode(editor, TR_EDITOR_BUILD);
  tr_editor_set_playing(editor, TRUE);
  report(title, 1e3 * time_frames(whole_frames, &canvas), "ms", '<', goal);
  cairo_destroy(canvas.cr);
  cairo_surface_destroy(image);
}

static void turns(gpointer data, guint n)
{
  const Rig *rig = data;
  const guint value =
      tr_driver_value(tr_assembly_driver(rig->assembly, rig_id(rig, "drive")), rig->state);
  for (guint i = 0; i < n; i++)
    tr_move_value(rig->state, value, rig->state->values[value] + TR_DEGREE);
}

static double time_legs(guint legs)
{
  g_autofree char *records = jansen_legs(legs);
  g_autoptr(Rig) rig = rig_new("%s", records);
  return time_frames(turns, rig);
}

/* Half a unit a frame, where links are 12 long. */
static void drags(gpointer data, guint n)
{
  const Rig *rig = data;
  const guint corner = rig->state->system->n_anchors - 1;
  for (guint i = 0; i < n; i++)
    tr_drag(rig->state, corner, tr_add(rig->state->at[corner], tr_polar(0.5, 2 * G_PI * i / n)));
}

static void report_allocations(void)
{
  g_autofree char *legs = jansen_legs(12);
  g_autofree char *mesh = net(10, 10);
  g_autoptr(Rig) closed_form = rig_new("%s", legs);
  g_autoptr(Rig) iterated = four_bar_new((FourBar){4, 2, 4, 2, 60, 1, TRUE});
  g_autoptr(Rig) dragged = rig_new("%s", mesh);
  const gsize before = count_allocations();
  g_assert_cmpuint(before, >, 0);
  turns(closed_form, 720);
  turns(iterated, 720);
  drags(dragged, 100);
  drags(closed_form, 100);
  report("allocations in 1,640 frames' solves", (double)(count_allocations() - before), "", '<', 0);
}

static double time_loading(const char *records)
{
  const gint64 start = g_get_monotonic_time();
  g_autoptr(Rig) rig = rig_new("%s", records);
  g_autoptr(TrDiagnosis) diagnosis = tr_diagnose(rig->state);
  const gint64 took = g_get_monotonic_time() - start;
  g_assert_true(tr_state_holds(rig->state) && diagnosis->freedom.dof == 0);
  return (double)took / G_TIME_SPAN_SECOND;
}

static void report_rectangles(void)
{
  g_autofree char *records = rectangles(10000);
  double best = INFINITY;
  for (guint run = 0; run < 3; run++)
    best = fmin(best, time_loading(records));
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  report("10,000 rectangles: load, solve, diagnose", best, "s", '<', 1);
  report("10,000 rectangles: peak memory", (double)usage.ru_maxrss / 1024, "MB", '<', 200);
}

int main(void)
{
  report_rectangles();
  report_allocations();
  report_frame("Jansen leg: solve, pick, paint at 1280 x 800", 1, 4);
  report_frame("2,001 links: solve, pick, paint at 1280 x 800", 200, 16);
  report("1,000 legs over 100 legs", time_legs(1000) / time_legs(100), "times", '<', 12);
  g_autofree char *records = net(100, 100);
  g_autoptr(Rig) rig = rig_new("%s", records);
  report("10,000-point net, dragged by a corner", 1 / time_frames(drags, rig), "fps", '>', 30);
  return 0;
}
