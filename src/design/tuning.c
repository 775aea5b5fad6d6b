/* Several attempts run side by side: with the targets met forward or backward, and with their times
 * free from the start or first held at a steady pace. Held times draw a trace over from afar, where
 * free ones would all gather at its nearest point. */
#include "src/design/tuning.h"

#include "src/design/fitting.h"
#include "src/design/orbit.h"
#include "src/kinds/kinds.h"
#include "src/model/error.h"
#include "src/model/evaluate.h"
#include "src/skin/parallel.h"

#include <glib/gi18n-lib.h>

enum { ATTEMPTS = 4, FITTED_TARGETS = 96, PHASES = 36, NEWTON_STEPS = 8 };
enum { STAGES = 8, STEPS_IN_A_STAGE = 8, MOST_STRIDES = 100 };

/* In the scales of the dimensions. */
#define LONGEST_STRIDE 0.15
#define NUDGE 1e-5
#define GRAIN 1e-5 /* what they are rounded to in the end */

#define THRIFT 0.3 /* see restrain() */

typedef struct Search Search;

typedef struct {
  const Search *search;
  double sense;
  double changes[TR_MOST_DIMENSIONS]; /* each in its dimension's scale */
  double start[TR_MOST_DIMENSIONS];   /* the changes that it set out with */
  double restraint;                   /* the weight of those changes against the misses */
  TrPacing *pacing;
  double cost;
  TrDocument *scene; /* these two as they were last made, or NULL */
  TrOrbit *orbit;
} Attempt;

struct Search {
  const TrTuning *tuning;
  TrProgress *progress;
  TrCourse *fitted, *whole;
  const TrOrbit *original;
  double scales[TR_MOST_DIMENSIONS];
  Attempt attempts[ATTEMPTS];
  gint n_stages_done;
};

TrId tr_first_traced_point(const TrDocument *scene)
{
  TR_FOREACH_RECORD (record, scene)
    if (record->kind == &tr_kind_trace && tr_record_mode(record) == TR_MODE_ON)
      return record->operands[0];
  return TR_NONE;
}

TrTuning *tr_tuning_new(const TrDocument *scene, TrId point, GArray *dimensions, TrTargets *targets)
{
  TrTuning *tuning = g_new(TrTuning, 1);
  *tuning = (TrTuning){.scene = tr_document_copy(scene, TRUE),
                       .dimensions = dimensions,
                       .targets = targets,
                       .point = point};
  targets->has_poses = FALSE;
  return tuning;
}

void tr_tuning_free(TrTuning *tuning)
{
  tr_document_free(tuning->scene);
  g_array_unref(tuning->dimensions);
  tr_targets_free(tuning->targets);
  g_free(tuning);
}

static const TrDimension *dimension_at(const TrTuning *tuning, guint index)
{
  return &g_array_index(tuning->dimensions, TrDimension, index);
}

/* How much of a dimension counts as a large change. A parameter's unit is not known. */
static double scale_of(const Search *search, guint index)
{
  const TrTuning *tuning = search->tuning;
  const double length = search->whole->size * fmax(tr_orbit_size(search->original), 1);
  const TrUnit unit = tr_dimension_unit(dimension_at(tuning, index), tuning->scene);
  const double value = tr_dimension_get(dimension_at(tuning, index), tuning->scene);
  if (unit == TR_UNIT_LENGTH || unit == TR_UNIT_ANGLE)
    return unit == TR_UNIT_LENGTH ? length : 1 / TR_DEGREE;
  return value != 0 ? fabs(value) : 1;
}

/* With its pose stored; or NULL if the scene is wrong or does not hold. */
static TrAssembly *assemble(TrDocument *scene, TrProgress *progress)
{
  TrId culprit = TR_NONE;
  if (!tr_document_evaluate(scene, &culprit, NULL))
    return NULL;
  g_autoptr(TrAssembly) assembly = tr_assembly_new(scene);
  assembly->state->cancelled = progress ? &progress->cancelled : NULL;
  if (!tr_assembly_solve(assembly))
    return NULL;
  tr_assembly_store(assembly, TR_STORE_KEEP_FORMULAS);
  return g_steal_pointer(&assembly);
}

static void set_dimensions(const Attempt *attempt, const double *changes, double fraction,
                           gboolean rounds)
{
  const TrTuning *tuning = attempt->search->tuning;
  for (guint i = 0; i < tuning->dimensions->len; i++) {
    const double scale = attempt->search->scales[i];
    const double value =
        tr_dimension_get(dimension_at(tuning, i), tuning->scene) + fraction * changes[i] * scale;
    const double per_grain = pow(10, -floor(log10(GRAIN * scale)));
    if (!rounds || fabs(changes[i]) > GRAIN)
      tr_dimension_set(dimension_at(tuning, i), attempt->scene,
                       rounds ? round(value * per_grain) / per_grain : value);
  }
}

static void forget_mechanism(Attempt *attempt)
{
  g_clear_pointer(&attempt->scene, tr_document_free);
  g_clear_pointer(&attempt->orbit, tr_orbit_free);
}

static gboolean moves_alike(TrSpan a, TrSpan b)
{
  return a.turns == b.turns && (!a.turns || a.greatest == b.greatest);
}

/* The dimensions change in strides, each assembled from the pose before, which keeps the branch. */
static gboolean remake(Attempt *attempt, const double *changes, gboolean rounds)
{
  const Search *search = attempt->search;
  forget_mechanism(attempt);
  double n_strides = 1;
  for (guint i = 0; i < search->tuning->dimensions->len; i++)
    n_strides = fmax(n_strides, ceil(fabs(changes[i]) / LONGEST_STRIDE));
  attempt->scene = tr_document_copy(search->tuning->scene, TRUE);
  for (guint stride = 1; stride <= n_strides && n_strides <= MOST_STRIDES; stride++) {
    set_dimensions(attempt, changes, stride / n_strides, rounds);
    g_autoptr(TrAssembly) assembly = assemble(attempt->scene, search->progress);
    if (!assembly)
      return FALSE;
    if (stride == n_strides)
      attempt->orbit = tr_orbit_new(assembly, search->tuning->point, search->whole);
  }
  if (attempt->orbit)
    attempt->orbit->sense = attempt->sense;
  return attempt->orbit && moves_alike(attempt->orbit->span, search->original->span);
}

/* How far it has gone in each dimension, and then how much jerkier its orbit is. The last keeps it
 * from the edge beyond which its driver no longer turns. */
static void write_departures(const Attempt *attempt, const double *changes, double *departures)
{
  const guint n = attempt->search->tuning->dimensions->len;
  for (guint i = 0; i < n; i++)
    departures[i] = changes[i] - attempt->start[i];
  departures[n] = fmax(
      log(tr_orbit_jerkiness(attempt->orbit) / tr_orbit_jerkiness(attempt->search->original)), 0);
}

static TrLap make(gpointer user_data, const double *changes, double *penalties)
{
  Attempt *attempt = user_data;
  if (!remake(attempt, changes, FALSE))
    return (TrLap){0};
  write_departures(attempt, changes, penalties);
  for (guint i = 0; i <= attempt->search->tuning->dimensions->len; i++)
    penalties[i] *= attempt->restraint;
  return tr_orbit_lap(attempt->orbit);
}

/* Unless `offset` is NULL it gets the mean miss, and the sum is of what is left without that. */
static double sum_of_squares(const TrPacing *pacing, const TrOrbit *orbit, TrComplex *offset)
{
  const guint n = pacing->course->n;
  g_autofree TrComplex *misses = g_new(TrComplex, n);
  const double squares = tr_pacing_misses(pacing, tr_orbit_lap(orbit), misses);
  if (!offset)
    return squares;
  *offset = 0;
  for (guint i = 0; i < n; i++)
    *offset += misses[i] / n;
  return squares - n * tr_squared(*offset);
}

/* The best of many starts and shares of the cycle. A steady one is judged by shape, not by
 * place. */
static void find_pacing(TrPacing *pacing, const TrOrbit *orbit, gboolean is_steady)
{
  static const double shares[] = {1, 0.7, 0.5, 0.3};
  g_autoptr(TrPacing) guess = tr_pacing_new(pacing->course);
  double least = INFINITY;
  for (guint i = 0; i < PHASES * G_N_ELEMENTS(shares); i++) {
    tr_pacing_guess(guess, 2 * G_PI * (i % PHASES) / PHASES, shares[i / PHASES], 0.5);
    tr_pacing_settle(guess, tr_orbit_lap(orbit), is_steady ? 0 : NEWTON_STEPS);
    TrComplex offset = 0;
    const double squares = sum_of_squares(guess, orbit, is_steady ? &offset : NULL);
    if (squares < least) {
      least = squares;
      tr_pacing_follow(pacing, guess);
    }
  }
}

/* Over all the targets, in the scene's units. */
static double measure(const Search *search, const TrPacing *fitted, const TrOrbit *orbit)
{
  g_autoptr(TrPacing) pacing = tr_pacing_new(search->whole);
  tr_pacing_follow(pacing, fitted);
  tr_pacing_settle(pacing, tr_orbit_lap(orbit), NEWTON_STEPS);
  return sum_of_squares(pacing, orbit, NULL) * search->whole->size * search->whole->size;
}

static double measure_original(const Search *search)
{
  g_autoptr(TrPacing) pacing = tr_pacing_new(search->fitted);
  TrOrbit orbit = *search->original;
  double least = INFINITY;
  for (guint i = 0; i < (search->whole->angles ? 1 : 2); i++) {
    orbit.sense = i == 0 ? 1 : -1;
    find_pacing(pacing, &orbit, FALSE);
    least = fmin(least, measure(search, pacing, &orbit));
  }
  return least;
}

/* Each stage is a step toward the least of misses² × (1 + departures²)^THRIFT. A fit that can be
 * exact then becomes so, while a mechanism does not grow huge for a slight gain. */
static void restrain(Attempt *attempt)
{
  if (!remake(attempt, attempt->changes, FALSE))
    return;
  double departures[TR_MOST_DIMENSIONS + 1];
  write_departures(attempt, attempt->changes, departures);
  double sum = 1;
  for (guint i = 0; i <= attempt->search->tuning->dimensions->len; i++)
    sum += departures[i] * departures[i];
  attempt->restraint = sqrt(THRIFT * sum_of_squares(attempt->pacing, attempt->orbit, NULL) / sum);
}

/* Sets out with the grounds moved as one, if they may be, so that the orbit lies over the
 * targets. */
static void carry_over(Attempt *attempt, const TrOrbit *original)
{
  const TrTuning *tuning = attempt->search->tuning;
  TrComplex offset = 0;
  sum_of_squares(attempt->pacing, original, &offset);
  const TrVec3 shift = tr_vec_of_complex(-offset * attempt->search->whole->size);
  for (guint i = 0; i < tuning->dimensions->len; i++)
    if (tr_dimension_is_ground(dimension_at(tuning, i), tuning->scene))
      attempt->start[i] =
          tr_component(shift, dimension_at(tuning, i)->field) / attempt->search->scales[i];
  if (!remake(attempt, attempt->start, FALSE))
    memset(attempt->start, 0, sizeof attempt->start);
  memcpy(attempt->changes, attempt->start, sizeof attempt->start);
}

static void run_attempt(guint index, gpointer user_data)
{
  Search *search = user_data;
  Attempt *attempt = &search->attempts[index];
  const guint n = search->tuning->dimensions->len;
  TrFitting fitting = {.n_unknowns = n,
                       .n_penalties = n + 1,
                       .make = make,
                       .maker = attempt,
                       .nudge = NUDGE,
                       .holds_times = index % 2 == 1,
                       .progress = search->progress};
  TrOrbit original = *search->original;
  original.sense = attempt->sense;
  find_pacing(attempt->pacing, &original, fitting.holds_times);
  if (fitting.holds_times)
    carry_over(attempt, &original);
  for (guint stage = 0; stage < STAGES; stage++) {
    restrain(attempt);
    tr_fit_to_course(&fitting, attempt->changes, attempt->pacing, STEPS_IN_A_STAGE);
    fitting.holds_times &= stage == 0;
    const gint n_done = g_atomic_int_add(&search->n_stages_done, 1) + 1;
    tr_progress_report(search->progress, (double)n_done / (STAGES * ATTEMPTS));
  }
  const gboolean exists =
      remake(attempt, attempt->changes, TRUE) || remake(attempt, attempt->changes, FALSE);
  attempt->cost = exists ? measure(search, attempt->pacing, attempt->orbit) : INFINITY;
}

static void search_for_best(Search *search, TrTuning *tuning)
{
  /* A crank's angles say which way it turns. */
  const guint n_attempts = tuning->targets->is_timed ? ATTEMPTS / 2 : ATTEMPTS;
  for (guint i = 0; i < tuning->dimensions->len; i++)
    search->scales[i] = scale_of(search, i);
  for (guint i = 0; i < n_attempts; i++)
    search->attempts[i] = (Attempt){.search = search,
                                    .sense = i < ATTEMPTS / 2 ? 1 : -1,
                                    .pacing = tr_pacing_new(search->fitted)};
  tuning->after = tuning->before = measure_original(search);
  tr_in_parallel(n_attempts, run_attempt, search);
  for (Attempt *attempt = search->attempts; attempt < search->attempts + n_attempts; attempt++) {
    if (attempt->cost < tuning->after) {
      tuning->after = attempt->cost;
      tr_document_free(tuning->scene);
      tuning->scene = g_steal_pointer(&attempt->scene);
    }
    forget_mechanism(attempt);
    tr_pacing_free(attempt->pacing);
  }
}

/* A cycle may take several turns of the driver. */
static void count_angles_in_cycles(TrCourse *course, TrSpan span)
{
  for (guint i = 0; course->angles && i < course->n; i++)
    course->angles[i] *= 2 * G_PI / span.greatest;
}

gboolean tr_tuning_run(TrTuning *tuning, TrProgress *progress, GError **error)
{
  if (!tr_targets_check(tuning->targets, error))
    return FALSE;
  g_autoptr(TrCourse) fitted = tr_course_new(tuning->targets, FITTED_TARGETS);
  g_autoptr(TrCourse) whole = tr_course_new(tuning->targets, TR_MOST_TARGETS);
  g_autoptr(TrAssembly) assembly = assemble(tuning->scene, progress);
  if (!assembly)
    return tr_fail(error, _("The scene does not hold. Mend its conflicts before tuning it."));
  g_autoptr(TrOrbit) original = tr_orbit_new(assembly, tuning->point, whole);
  if (!original)
    return tr_fail(error, _("No motor or actuator moves “%s”."),
                   tr_document_get(tuning->scene, tuning->point)->name);
  if (tuning->targets->is_timed && !original->span.turns)
    return tr_fail(error, _("Targets with angles need a motor that turns fully."));
  count_angles_in_cycles(fitted, original->span);
  count_angles_in_cycles(whole, original->span);
  Search search = {.tuning = tuning,
                   .progress = progress,
                   .fitted = fitted,
                   .whole = whole,
                   .original = original};
  search_for_best(&search, tuning);
  return TRUE;
}

void tr_tuning_apply(const TrTuning *tuning, TrDocument *scene)
{
  TR_FOREACH_RECORD (record, tuning->scene)
    tr_document_replace(scene, tr_record_copy(record));
}
