/* A warm frame beside libslvs, on the same scenes and the same motion. */
#include "solvers/drag.h"
#include "solvers/residual.h"
#include "tests/bench/peer.h"
#include "tests/bench/scenes.h"

#include <glib/gstdio.h>

typedef struct {
  TrState *state;
  Peer *peer;
  guint value;  /* of the driver */
  guint anchor; /* that is dragged, if there is no driver */
  double start;
  TrVec3 corner;
  gboolean turns;
  guint frame;
} Run;

/* A motor turns a degree a frame. An actuator goes to and fro by up to 0.02 of its 6. */
static double next_value(Run *run)
{
  run->frame++;
  return run->start + (run->turns ? run->frame * TR_DEGREE : sin(run->frame * 0.02));
}

/* Half a unit a frame round a circle, where links are 12 long. */
static TrVec3 next_goal(Run *run)
{
  return tr_add(run->corner, tr_sub(tr_polar(5, ++run->frame * 0.1), xy(5, 0)));
}

static void our_frames(gpointer data, guint n)
{
  Run *run = data;
  for (guint i = 0; i < n; i++)
    if (run->anchor != TR_NONE)
      tr_drag(run->state, run->anchor, next_goal(run));
    else if (tr_move_value(run->state, run->value, next_value(run)).outcome != TR_MOVE_ARRIVED)
      g_error("the driver stopped");
}

static void their_frames(gpointer data, guint n)
{
  Run *run = data;
  for (guint i = 0; i < n; i++)
    if (run->anchor != TR_NONE)
      peer_drag(run->peer, run->anchor, next_goal(run));
    else
      peer_drive(run->peer, next_value(run));
}

static double largest_error(TrState *state)
{
  double largest = 0;
  for (guint c = 0; c < state->system->n_constraints; c++)
    if (state->system->constraints[c].role == TR_ROLE_REQUIRED)
      largest = fmax(largest, tr_constraint_error(state, c));
  return largest;
}

static void rebuild(gpointer assembly, guint n)
{
  for (guint i = 0; i < n; i++)
    tr_assembly_rebuild(assembly);
}

/* Returns libslvs's seconds a frame. */
static double compare(const char *title, char *records, const char *dragged, double goal)
{
  g_autoptr(Rig) rig = rig_new("%s", records);
  g_free(records);
  Run ours = {.state = rig->state, .peer = peer_new(rig->state), .anchor = TR_NONE};
  if (dragged) {
    ours.anchor = rig_anchor(rig, dragged);
    ours.corner = rig_at(rig, dragged);
  } else {
    const TrDriver *driver = tr_assembly_driver(rig->assembly, rig_id(rig, "drive"));
    ours.value = tr_driver_value(driver, rig->state);
    ours.start = rig->state->values[ours.value];
    ours.turns =
        rig->state->system->constraints[driver->constraint].relation == &tr_relation_direction;
  }
  Run theirs = ours;
  const double our_time = time_frames(our_frames, &ours);
  const double our_error = largest_error(rig->state);
  const double their_time = time_frames(their_frames, &theirs);
  for (guint a = 0; a < rig->state->system->n_anchors; a++)
    rig->state->at[a] = peer_at(theirs.peer, a);
  const double their_error = largest_error(rig->state);
  peer_free(theirs.peer);

  report(title, their_time / our_time, "times", '>', goal);
  g_print("    ours %.4g us (residual %.0e), compile %.4g us; libslvs %.4g us (residual %.0e)\n",
          1e6 * our_time, our_error, 1e6 * time_frames(rebuild, rig->assembly), 1e6 * their_time,
          their_error);
  return their_time;
}

/* The whole command: start, read, compile, and 36,000 rows into a pipe. */
static double time_sweep(void)
{
  g_autofree char *records = jansen_legs(100);
  g_autofree char *text = scene_text(records);
  g_autofree char *path = NULL;
  g_close(g_file_open_tmp("legs-XXXXXX", &path, NULL), NULL);
  g_file_set_contents(path, text, -1, NULL);
  const char *words[] = {g_getenv("TRAMMEL_CLI"),
                         "sweep",
                         path,
                         "--driver=drive",
                         "--from=0",
                         "--to=36000",
                         "--step=1",
                         "--points=F0",
                         NULL};
  double best = INFINITY;
  for (guint run = 0; run < 3; run++) {
    g_autofree char *table = NULL;
    int status = -1;
    const gint64 start = g_get_monotonic_time();
    g_spawn_sync(NULL, (char **)words, NULL, 0, NULL, NULL, &table, NULL, &status, NULL);
    g_assert_cmpint(status, ==, 0);
    best = fmin(best, (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_SECOND / 36001);
  }
  (void)g_remove(path);
  return best;
}

int main(void)
{
  compare("four-bar", four_bar_text((FourBar){100, 40, 120, 80, 40, 1, FALSE}), NULL, 200);
  compare("12 Jansen legs", jansen_legs(12), NULL, 700);
  const double hundred_legs = compare("100 Jansen legs", jansen_legs(100), NULL, 1500);
  report("100 Jansen legs through sweep --points", hundred_legs / time_sweep(), "times", '>', 1000);
  compare("lazy tongs, 100 stages", lazy_tongs(100), NULL, 700);
  compare("25 x 40 net, dragged by a corner", net(25, 40), "p24_39", 2000);
  return 0;
}
