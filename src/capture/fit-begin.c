/* Chooses the frames to learn from, and measures the person roughly. */
#include "src/capture/fit-steps.h"

#include <gsl/gsl_statistics.h>

enum { EVEN_SAMPLES = 32, FEWEST_SEEN = 4 };

#define SHORTEST_MEASURE 0.1
/* In the file's units. Beyond these, squares are not safe. */
#define LEAST_METRE 1e-30
#define GREATEST_METRE 1e30

static gboolean is_present(const TrCapture *capture, guint marker, guint frame)
{
  return isfinite(tr_length(tr_capture_marker_at(capture, marker, frame)));
}

static void add_sample(TrSamples *samples, guint frame)
{
  if (samples->n < TR_MOST_SAMPLES &&
      !tr_indices_contain((TrIndices){samples->frames, samples->n}, frame))
    samples->frames[samples->n++] = frame;
}

static gboolean is_sampled(const TrCapture *capture, const TrSamples *samples, guint marker)
{
  for (guint i = 0; i < samples->n; i++)
    if (is_present(capture, marker, samples->frames[i]))
      return TRUE;
  return FALSE;
}

/* Evenly among the good frames, and then one for each marker that those have missed. */
static void spread_samples(const TrCapture *capture, TrIndices good, const guint *counts,
                           TrSamples *samples)
{
  /* Steps of the golden ratio never fall in with a stride's period. */
  for (guint i = 1; i < EVEN_SAMPLES; i++)
    add_sample(samples, good.items[(guint)(fmod(i * 0.6180339887, 1) * good.n)]);
  for (guint m = 0; m < capture->markers->len && samples->n < TR_MOST_SAMPLES; m++) {
    if (is_sampled(capture, samples, m))
      continue;
    guint best = TR_NONE;
    for (guint i = 0; i < good.n; i++)
      if (is_present(capture, m, good.items[i]) &&
          (best == TR_NONE || counts[good.items[i]] > counts[best]))
        best = good.items[i];
    if (best != TR_NONE)
      add_sample(samples, best);
  }
}

static void choose_samples(const TrCapture *capture, const GArray *landmarks, TrSamples *samples)
{
  g_autofree guint *counts = g_new0(guint, capture->n_frames);
  guint fullest = 0;
  for (guint f = 0; f < capture->n_frames; f++) {
    for (guint i = 0; i < landmarks->len; i++)
      counts[f] += (guint)is_present(capture, g_array_index(landmarks, TrLandmark, i).marker, f);
    fullest = counts[f] > counts[fullest] ? f : fullest;
  }
  if (counts[fullest] < FEWEST_SEEN)
    return;
  g_autoptr(GArray) good = tr_indices_new();
  for (guint f = 0; f < capture->n_frames; f++)
    if (counts[f] >= FEWEST_SEEN && 5 * counts[f] >= 2 * counts[fullest])
      tr_indices_add(good, f);
  add_sample(samples, fullest);
  spread_samples(capture, tr_indices_of(good), counts, samples);
}

/* Bending a joint changes no distance from its centre, and little from a place beside that. */
static gboolean keeps_distance(const TrLandmark *a, const TrLandmark *b)
{
  return a->joint == b->joint ||
         (tr_body_parent(b->joint) == a->joint && tr_length(b->offset) < SHORTEST_MEASURE);
}

static void add_ratios(const TrCapture *capture, const TrSamples *samples, const TrLandmark *a,
                       const TrLandmark *b, GArray *ratios)
{
  const double standard =
      tr_distance(tr_add(tr_body_at(a->joint), a->offset), tr_add(tr_body_at(b->joint), b->offset));
  if (standard < SHORTEST_MEASURE || !tr_landmark_is_definite(a) || !tr_landmark_is_definite(b))
    return;
  for (guint i = 0; i < samples->n; i++) {
    const double ratio = tr_distance(tr_capture_marker_at(capture, a->marker, samples->frames[i]),
                                     tr_capture_marker_at(capture, b->marker, samples->frames[i])) /
                         standard;
    if (isfinite(ratio))
      g_array_append_val(ratios, ratio);
  }
}

/* The median of distances between landmarks over the standard person's, or 0. */
static double estimate_metre(const TrPerson *person, const TrSamples *samples, gboolean is_strict)
{
  g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(double));
  for (guint a = 0; a < person->n_pins; a++)
    for (guint b = 0; b < person->n_pins; b++)
      if (!is_strict || keeps_distance(&person->pins[a], &person->pins[b]))
        add_ratios(person->capture, samples, &person->pins[a], &person->pins[b], ratios);
  return ratios->len > 0 ? gsl_stats_median((double *)(gpointer)ratios->data, 1, ratios->len) : 0;
}

/* Definite landmarks go first, in case there is not room for all. */
static void pin_landmarks(TrPerson *person, const GArray *landmarks, gboolean are_definite)
{
  for (guint i = 0; i < landmarks->len && person->n_pins < TR_MOST_PINS; i++) {
    const TrLandmark *landmark = &g_array_index(landmarks, TrLandmark, i);
    if (tr_landmark_is_definite(landmark) == are_definite)
      person->pins[person->n_pins++] = *landmark;
  }
}

gboolean tr_fit_begin(TrPerson *person, GArray *landmarks, TrSamples *samples)
{
  choose_samples(person->capture, landmarks, samples);
  for (guint i = landmarks->len; i-- > 0;)
    if (!is_sampled(person->capture, samples, g_array_index(landmarks, TrLandmark, i).marker))
      g_array_remove_index(landmarks, i);
  if (!tr_landmarks_suffice(landmarks))
    return FALSE;
  pin_landmarks(person, landmarks, TRUE);
  pin_landmarks(person, landmarks, FALSE);
  tr_person_reshape(person);
  person->metre = estimate_metre(person, samples, TRUE);
  if (person->metre == 0)
    person->metre = estimate_metre(person, samples, FALSE);
  return person->metre > LEAST_METRE && person->metre < GREATEST_METRE;
}
