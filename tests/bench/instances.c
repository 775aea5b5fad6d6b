/* A thousand of Jansen's legs on one crank, as instances and written out. */
#include "src/formats/scene.h"
#include "src/model/member-edit.h"
#include "tests/bench/scenes.h"

enum { N_LEGS = 1000, N_TRIALS = 5 };

static Rig *open_text(const char *text)
{
  Rig *rig = g_new(Rig, 1);
  rig->document = tr_scene_read(text, "legs", NULL);
  rig->assembly = tr_assembly_new(rig->document);
  rig->state = rig->assembly->state;
  g_assert_true(tr_assembly_solve(rig->assembly));
  return rig;
}

/* Read, expanded, compiled and solved. */
static double time_loading(const char *text)
{
  double least = INFINITY;
  for (guint i = 0; i < N_TRIALS; i++) {
    const gint64 start = g_get_monotonic_time();
    Rig *rig = open_text(text);
    least = fmin(least, (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
    rig_free(rig);
  }
  return least;
}

static void turn(gpointer data, guint n)
{
  const Rig *rig = data;
  const guint value =
      tr_driver_value(tr_assembly_driver(rig->assembly, rig_id(rig, "drive")), rig->state);
  for (guint i = 0; i < n; i++)
    tr_move_value(rig->state, value, rig->state->values[value] + 1.5 * TR_DEGREE);
  g_assert_true(tr_state_holds(rig->state));
}

static char *written_out(const char *text)
{
  g_autoptr(TrDocument) document = tr_scene_read(text, "legs", NULL);
  tr_document_detach(document, tr_document_find(document, "legs")->id);
  return tr_scene_write(document);
}

int main(int argc, char **argv)
{
  g_autofree char *path = g_canonicalize_filename(argv[argc - 1], NULL);
  g_autofree char *start = g_strdup_printf("trammel 1\nleg: part file=\"%s\"\nO: point 0 0\nA: "
                                           "point 15 0\nfix O\nbar O A\ndrive: motor O A\n",
                                           path);
  g_autofree char *array =
      g_strdup_printf("%slegs: instance O A part=leg count=%d angle=0\n", start, N_LEGS);
  g_autoptr(GString) singles = g_string_new(start);
  for (guint i = 0; i < N_LEGS; i++)
    g_string_append_printf(singles, "leg%u: instance O A part=leg\n", i);
  g_autofree char *plain = written_out(array);
  report("1,000 instances, a line each: load", time_loading(singles->str), "s", '<', 0.5);
  report("an array of 1,000: load", time_loading(array), "s", '<', 0.5);
  g_print("the same written out loads in %.3f s\n", time_loading(plain));
  g_autoptr(Rig) instances = open_text(singles->str);
  g_autoptr(Rig) records = open_text(plain);
  double seconds = INFINITY;
  double plain_seconds = INFINITY;
  for (guint i = 0; i < N_TRIALS; i++) {
    seconds = fmin(seconds, time_frames(turn, instances));
    plain_seconds = fmin(plain_seconds, time_frames(turn, records));
  }
  g_print("a frame takes %.2f ms\n", 1e3 * seconds);
  report("a frame, against the same written out", seconds / plain_seconds, "times", '<', 1.05);
  return 0;
}
