#include "src/motion/travel.h"

#include "solvers/rig.h"

enum { SAMPLES_PER_TURN = 360, SAMPLES_WITHOUT_PENS = 12, MOST_SAMPLES = 8000 };
/* How long a cycle is waited for: with one driver, with several, and with gears. */
enum { FEW_TURNS = 2, MOST_TURNS = 12, MOST_GEARED_TURNS = 200 };

/* An actuator that meets no limit is followed for this many of its island's sizes. */
#define OPEN_STROKE 3.0

static gboolean is_angular(const TrState *state, const TrDriver *driver)
{
  return state->system->constraints[driver->constraint].relation->quantity == TR_QUANTITY_ANGLE;
}

/* How far the island is from a pose, in its own sizes. */
static double departure(const TrState *state, guint island, const TrVec3 *start)
{
  const TrIndices anchors = state->system->islands[island].anchors;
  double farthest = 0;
  for (guint i = 0; i < anchors.n; i++)
    farthest = fmax(farthest, tr_distance(state->at[anchors.items[i]], start[i]));
  return farthest / state->islands[island].size;
}

typedef struct {
  gboolean meets_limit;
  guint laps; /* otherwise, how many are worth showing */
} Run;

/* Runs one way, a lap at a time, until it meets a limit or the pose comes round. */
static Run run_laps(TrGang *gang, TrState *state, double lap, guint most_laps)
{
  const TrIsland *island = &state->system->islands[gang->island];
  g_autofree TrVec3 *start = g_new(TrVec3, island->anchors.n + 1);
  for (guint i = 0; i < island->anchors.n; i++)
    start[i] = state->at[island->anchors.items[i]];
  for (guint laps = 1; laps <= most_laps; laps++) {
    if (tr_gang_move_to(gang, state, tr_gang_position(gang, state) + lap).outcome !=
        TR_MOVE_ARRIVED)
      return (Run){.meets_limit = TRUE};
    if (departure(state, gang->island, start) <= 1e-5)
      return (Run){.laps = laps};
  }
  /* It never repeats: a wheel rolls away, speeds have no common measure, or loose parts drift. */
  if (island->tallied.n > 0 && departure(state, gang->island, start) > 2 * OPEN_STROKE)
    return (Run){.laps = FEW_TURNS};
  return (Run){.laps = most_laps > FEW_TURNS ? MOST_TURNS : 1};
}

static guint most_turns(const TrGang *gang, const TrState *state)
{
  if (state->system->islands[gang->island].tallied.n > 0)
    return MOST_GEARED_TURNS;
  return gang->drivers->len > 1 ? MOST_TURNS : FEW_TURNS;
}

static TrSpan find_span(TrGang *gang, TrState *state)
{
  const gboolean angular = is_angular(state, tr_gang_lead(gang));
  const double lap = angular ? 2 * G_PI : OPEN_STROKE * state->islands[gang->island].size;
  const double start = tr_gang_position(gang, state);
  const Run on = run_laps(gang, state, lap, angular ? most_turns(gang, state) : 1);
  if (angular && !on.meets_limit)
    return (TrSpan){.greatest = on.laps * lap, .turns = TRUE};
  TrSpan span = {.greatest = tr_gang_position(gang, state)};
  const Run back = run_laps(gang, state, -lap, angular ? 2 * most_turns(gang, state) : 3);
  span.has_limit = on.meets_limit && back.meets_limit;
  span.least = tr_gang_position(gang, state);
  if (angular && !back.meets_limit)
    span.least = fmax(span.least, start - back.laps * lap);
  return span;
}

static guint count_samples(const TrGang *gang, const TrState *state, const TrSpan *span)
{
  const double seconds = (span->greatest - span->least) / fabs(tr_gang_lead(gang)->speed);
  double turns = 1;
  for (guint i = 0; i < gang->drivers->len; i++) {
    const TrDriver *driver = &g_array_index(gang->drivers, TrDriver, i);
    if (is_angular(state, driver))
      turns = fmax(turns, seconds * fabs(driver->speed) / (2 * G_PI));
  }
  return (guint)fmin(round(turns * SAMPLES_PER_TURN), MOST_SAMPLES);
}

static void widen_box(TrTravel *travel, const TrState *state, TrIndices anchors)
{
  for (guint i = 0; i < anchors.n; i++) {
    if (state->system->anchors[anchors.items[i]].is_hidden)
      continue;
    const TrVec3 at = state->at[anchors.items[i]];
    travel->least =
        tr_vec(MIN(travel->least.x, at.x), MIN(travel->least.y, at.y), MIN(travel->least.z, at.z));
    travel->greatest = tr_vec(MAX(travel->greatest.x, at.x), MAX(travel->greatest.y, at.y),
                              MAX(travel->greatest.z, at.z));
  }
}

/* Runs through the span, for the box and for the traces from `first` on. */
static void sample(TrTravel *travel, TrGang *gang, TrState *state, const TrSpan *span, guint first)
{
  const guint n_samples =
      first < travel->traces->len ? count_samples(gang, state, span) : SAMPLES_WITHOUT_PENS;
  const double start = span->turns ? tr_gang_position(gang, state) : span->least;
  /* A wheel that rolls away is traced the way that it goes. */
  const gboolean goes_back = span->turns && tr_gang_lead(gang)->speed < 0 &&
                             state->system->islands[gang->island].tallied.n > 0;
  const double length = (goes_back ? -1 : 1) * (span->greatest - span->least);
  for (guint i = 0; i <= n_samples && !tr_state_interrupted(state); i++) {
    /* Points move fastest near a toggle, so samples crowd toward the limits. */
    const double even = (double)i / n_samples;
    const double fraction = span->turns ? even : (1 - cos(G_PI * even)) / 2;
    tr_gang_move_to(gang, state, start + fraction * length);
    widen_box(travel, state, state->system->islands[gang->island].anchors);
    for (guint k = first; k < travel->traces->len; k++) {
      const TrTrace *trace = &g_array_index(travel->traces, TrTrace, k);
      g_array_append_val(trace->points, state->at[trace->anchor]);
    }
  }
}

static gboolean is_sound(const TrState *state, guint anchor)
{
  const TrIslandState *island = &state->islands[state->system->anchor_island[anchor]];
  return island->holds || (island->limps && !state->is_strained[anchor]);
}

/* A limb is also moved by the mechanism that carries its goal. */
static gboolean is_moved_by(const TrSystem *system, guint anchor, guint island)
{
  const TrRig *rig = tr_island_rig(system, system->anchor_island[anchor]);
  for (guint i = 0; rig && i < rig->n_goals; i++) {
    const guint target = system->goals[rig->goals[i]].target;
    if (target != TR_NONE && system->anchor_island[target] == island)
      return TRUE;
  }
  return system->anchor_island[anchor] == island;
}

static void clear_trace(TrTrace *trace)
{
  g_array_unref(trace->points);
}

TrTravel *tr_travel_new(void)
{
  TrTravel *travel = g_new(TrTravel, 1);
  travel->least = tr_vec(INFINITY, INFINITY, INFINITY);
  travel->greatest = tr_neg(travel->least);
  travel->spans = g_array_new(FALSE, FALSE, sizeof(TrSpan));
  travel->traces = g_array_new(FALSE, FALSE, sizeof(TrTrace));
  g_array_set_clear_func(travel->traces, (GDestroyNotify)clear_trace);
  return travel;
}

TrTravel *tr_survey(const TrState *start, GArray *gangs, TrIndices pens)
{
  /* Loose parts drift from lap to lap, so limits are sought on one copy and paths on another. */
  g_autoptr(TrState) scout = tr_state_fork(start);
  g_autoptr(TrState) state = tr_state_fork(start);
  g_autoptr(TrTravel) travel = tr_travel_new();
  for (guint g = 0; g < gangs->len && !tr_state_interrupted(state); g++) {
    TrGang *gang = &g_array_index(gangs, TrGang, g);
    const TrSpan span = find_span(gang, scout);
    g_array_append_val(travel->spans, span);

    const guint first = travel->traces->len;
    for (guint i = 0; i < pens.n; i++)
      if (is_moved_by(state->system, pens.items[i], gang->island) &&
          is_sound(start, pens.items[i])) {
        const TrTrace trace = {pens.items[i], g_array_new(FALSE, FALSE, sizeof(TrVec3))};
        g_array_append_val(travel->traces, trace);
      }
    sample(travel, gang, state, &span, first);
  }
  return tr_state_interrupted(state) ? NULL : g_steal_pointer(&travel);
}

void tr_travel_free(TrTravel *travel)
{
  g_array_unref(travel->spans);
  g_array_unref(travel->traces);
  g_free(travel);
}

double tr_span_fraction(const TrSpan *span, double position)
{
  const double length = span->greatest - span->least;
  const double fraction = length > 0 ? (position - span->least) / length : 0;
  return span->turns ? fraction - floor(fraction) : CLAMP(fraction, 0, 1);
}

double tr_span_position(const TrSpan *span, double fraction, double near)
{
  const double length = span->greatest - span->least;
  if (!span->turns)
    return span->least + fraction * length;
  /* The very end would count as the start of the next turn. */
  return (floor(near / length) + CLAMP(fraction, 1e-12, 1 - 1e-9)) * length;
}
