/* Gauss-Newton on the shape and the samples' postures at once. A posture meets only its own frame,
 * so it is eliminated there: with [A B; B^T C] for posture and shape and A = L L^T, the shape is
 * left with C - W^T W, where W = L^-1 B. */
#include "src/capture/fit-steps.h"

#include <gsl/gsl_linalg.h>
#include <gsl/gsl_statistics.h>

enum { MOST_ROUNDS = 14, SEARCH_AGAIN_AT = 3 };

/* Skin slides the same way in every stride, so all the samples together count for only so many. */
#define INDEPENDENT_SAMPLES 5.0
#define FIRST_NOISE 0.03
#define LEAST_NOISE 0.002
/* In standard deviations. */
#define LONGEST_STEP 3
#define SETTLED 0.15

typedef struct {
  guint n;
  double *matrix, *descent;
  double *coupling; /* B, and then W: a row for each of the posture's unknowns */
} Equations;

static void add_pin(Equations *shape, const TrPerson *person, const TrAttempt *attempt, guint pin)
{
  TrSlopes by_pose;
  TrSlopes by_shape;
  tr_person_pose_slopes(person, &attempt->posed, pin, &by_pose);
  tr_person_shape_slopes(person, &attempt->posed, pin, &by_shape);
  tr_slopes_accumulate(&by_shape, attempt->misses[pin], attempt->weights[pin], shape->n,
                       shape->matrix, shape->descent);
  for (guint a = 0; a < by_pose.n; a++)
    for (guint b = 0; b < by_shape.n; b++)
      shape->coupling[by_pose.columns[a] * shape->n + by_shape.columns[b]] +=
          attempt->weights[pin] * tr_dot(by_pose.rates[a], by_shape.rates[b]);
}

/* Takes one row of B to that of W, and that out of the later rows and of C. Most of it is zero. */
static void eliminate(Equations *shape, TrPoseEquations *factored, guint n_rows, guint row)
{
  const double pivot = factored->matrix[row * n_rows + row];
  const double descent = factored->descent[row] / pivot;
  guint columns[TR_MOST_SHAPE_COLUMNS];
  double values[TR_MOST_SHAPE_COLUMNS];
  guint n = 0;
  for (guint i = 0; i < shape->n; i++)
    if (shape->coupling[row * shape->n + i] != 0) {
      values[n] = shape->coupling[row * shape->n + i] / pivot;
      columns[n++] = i;
    }
  for (guint later = row + 1; later < n_rows; later++) {
    const double factor = factored->matrix[later * n_rows + row];
    factored->descent[later] -= factor * descent;
    for (guint a = 0; factor != 0 && a < n; a++)
      shape->coupling[later * shape->n + columns[a]] -= factor * values[a];
  }
  for (guint a = 0; a < n; a++) {
    double *entries = shape->matrix + (gsize)columns[a] * shape->n;
    shape->descent[columns[a]] -= values[a] * descent;
    for (guint b = 0; b <= a; b++)
      entries[columns[b]] -= values[a] * values[b];
  }
}

static void add_sample(Equations *shape, const TrPerson *person, guint frame,
                       const TrAttempt *attempt)
{
  const guint n = person->n_columns;
  TrSighting sighting;
  TrPoseEquations pose;
  tr_sighting_init(&sighting, person, frame);
  tr_attempt_linearise(attempt, person, &sighting, &pose);
  memset(shape->coupling, 0, sizeof(double) * n * shape->n);
  for (guint p = 0; p < person->n_pins; p++)
    if (sighting.is_seen[p])
      add_pin(shape, person, attempt, p);
  gsl_matrix_view matrix = gsl_matrix_view_array(pose.matrix, n, n);
  gsl_linalg_cholesky_decomp1(&matrix.matrix);
  for (guint row = 0; row < n; row++)
    eliminate(shape, &pose, n, row);
}

/* Returns the greatest change. */
static double step_shape(TrPerson *person, const TrSamples *samples)
{
  const guint n = TR_SHAPE_PINS + 3 * person->n_pins;
  g_autofree double *entries = g_new0(double, (gsize)n *n);
  g_autofree double *coupling = g_new(double, (gsize)n * person->n_columns);
  double step[TR_MOST_SHAPE_COLUMNS] = {0};
  Equations equations = {n, entries, step, coupling};
  for (guint i = 0; i < samples->n; i++)
    add_sample(&equations, person, samples->frames[i], &samples->attempts[i]);
  const double prior = fmax(samples->n / INDEPENDENT_SAMPLES, 1);
  for (guint i = 0; i < n; i++) {
    entries[i * n + i] += prior;
    step[i] -= prior * person->shape[i];
  }
  gsl_matrix_view matrix = gsl_matrix_view_array(entries, n, n);
  gsl_vector_view vector = gsl_vector_view_array(step, n);
  gsl_linalg_cholesky_decomp1(&matrix.matrix);
  gsl_linalg_cholesky_svx(&matrix.matrix, &vector.vector);
  double longest = 0;
  for (guint i = 0; i < n; i++)
    longest = fmax(longest, fabs(step[i]));
  for (guint i = 0; i < n; i++)
    person->shape[i] += step[i] * LONGEST_STEP / fmax(longest, LONGEST_STEP);
  tr_person_reshape(person);
  return longest;
}

static void pose_samples(const TrPerson *person, TrSamples *samples, gboolean searches)
{
  for (guint i = 0; i < samples->n; i++) {
    TrSighting sighting;
    tr_sighting_init(&sighting, person, samples->frames[i]);
    (searches ? tr_attempt_search : tr_attempt_descend)(&samples->attempts[i], person, &sighting);
  }
}

/* A generous one, since a limb with few markers can follow them all and then shows no noise. */
static double estimate_noise(const TrPerson *person, const TrSamples *samples)
{
  g_autofree double *misses = g_new(double, (gsize)samples->n * person->n_pins + 1);
  gsize n = 0;
  for (guint i = 0; i < samples->n; i++)
    for (guint p = 0; p < person->n_pins; p++)
      if (samples->attempts[i].weights[p] > 0)
        misses[n++] = tr_length(samples->attempts[i].misses[p]);
  const double noise = n > 0 ? gsl_stats_select(misses, 1, n, 3 * n / 4) : 0;
  return CLAMP(noise, LEAST_NOISE, FIRST_NOISE);
}

gboolean tr_fit_shape(TrPerson *person, TrSamples *samples, TrProgress *progress)
{
  const gboolean is_first = person->noise == 0;
  if (is_first) {
    person->noise = FIRST_NOISE;
    for (guint i = 0; i < samples->n; i++)
      samples->attempts[i].posture = tr_posture_relaxed();
  }
  pose_samples(person, samples, is_first);
  for (guint round = 0; round < MOST_ROUNDS; round++) {
    if (tr_progress_is_cancelled(progress))
      return FALSE;
    const double change = step_shape(person, samples);
    /* The markers are trusted by degrees, so that the expected shape guides the first steps. */
    person->noise = fmax(estimate_noise(person, samples), person->noise / 2);
    pose_samples(person, samples, is_first && round == SEARCH_AGAIN_AT);
    if (change < SETTLED && round > SEARCH_AGAIN_AT)
      break;
  }
  return TRUE;
}
