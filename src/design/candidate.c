#include "src/design/candidate.h"

#include "src/model/number.h"

#include <glib/gi18n-lib.h>

enum { CHECK_SAMPLES = 720, NEWTON_STEPS = 8, DETOUR_SAMPLES = 4 };

/* What a score adds to the root mean square miss, in sizes of the course. */
#define AWKWARDNESS_WEIGHT 1e-6
#define DETOUR_WEIGHT 0.2
/* Of two that fit as well, the one that turns as angles count comes first. */
#define CLOCKWISE_HANDICAP 1.001

#define POINTER_LENGTH 0.25

static double least_transmission(const TrLinkage *linkage)
{
  double cosines[4];
  double greatest = 0;
  for (guint i = tr_linkage_cosines(linkage, CHECK_SAMPLES, cosines); i-- > 0;)
    greatest = MAX(greatest, fabs(cosines[i]));
  return greatest < 1 ? acos(greatest) : 0;
}

/* How far the pen strays from a curve between its points, where no miss would show it. */
static double detour(const TrPacing *pacing, TrLap lap)
{
  const TrCourse *course = pacing->course;
  double farthest = 0;
  for (guint i = 0; course->is_curve && !course->angles && i + !course->is_closed < course->n;
       i++) {
    const guint next = (i + 1) % course->n;
    const double span = pacing->times[next] - pacing->times[i] + (next == 0 ? 2 * G_PI : 0);
    for (guint k = 1; k < DETOUR_SAMPLES; k++) {
      TrComplex pen = 0;
      lap.at(lap.mechanism, tr_rotor(pacing->times[i] + span * k / DETOUR_SAMPLES), 1, &pen);
      farthest =
          fmax(farthest, tr_distance_to_segment(tr_vec_of_complex(pen),
                                                tr_vec_of_complex(tr_course_place(course, i)),
                                                tr_vec_of_complex(tr_course_place(course, next))));
    }
  }
  return farthest;
}

/* Decides among those that fit equally well, as many do with few targets. */
static double awkwardness(const TrLinkage *linkage, double transmission)
{
  TrLinkageSide sides[TR_MOST_LINKAGE_SIDES];
  double shortest = INFINITY;
  for (guint i = tr_linkage_sides(linkage, sides); i-- > 0;)
    shortest = sides[i].joins_pins ? fmin(shortest, sides[i].length) : shortest;
  const double longest = tr_linkage_longest(linkage);
  return longest + 0.3 * longest / shortest + 2 / sin(transmission);
}

static void measure(TrCandidate *candidate, const TrPacing *pacing)
{
  const TrCourse *course = pacing->course;
  const TrLap lap = tr_linkage_lap(&candidate->linkage);
  g_autofree TrComplex *misses = g_new(TrComplex, (gsize)course->n * course->width);
  const double mean_miss = sqrt(tr_pacing_misses(pacing, lap, misses) / course->n);
  for (gsize i = 0; i < course->n; i++) {
    const double miss = course->size * tr_modulus(misses[i * course->width]);
    const double chord = course->width > 1 ? tr_modulus(misses[2 * i + 1]) / TR_POSE_ARM : 0;
    candidate->squares += miss * miss;
    candidate->worst_miss = fmax(candidate->worst_miss, miss);
    candidate->worst_direction =
        fmax(candidate->worst_direction, 2 * asin(fmin(chord / 2, 1)) / TR_DEGREE);
  }
  const double unseen = fmax(detour(pacing, lap) - candidate->worst_miss / course->size - 0.01, 0);
  candidate->score =
      (mean_miss + DETOUR_WEIGHT * unseen +
       AWKWARDNESS_WEIGHT * awkwardness(&candidate->linkage, candidate->transmission * TR_DEGREE)) *
      (candidate->linkage.sense < 0 ? CLOCKWISE_HANDICAP : 1);
}

gboolean tr_candidate_of(const TrTrial *trial, const TrCourse *course,
                         const TrLinkageBounds *bounds, TrCandidate *candidate)
{
  *candidate = (TrCandidate){.linkage = trial->linkage,
                             .transmission = least_transmission(&trial->linkage) / TR_DEGREE,
                             .pointer = course->width > 1 ? POINTER_LENGTH * course->size : 0};
  TrLinkage *linkage = &candidate->linkage;
  tr_linkage_transform(linkage, fmin(1, (1 - 1e-6) * bounds->longest / tr_linkage_longest(linkage)),
                       0);
  if (!isfinite(trial->cost) || cos(candidate->transmission * TR_DEGREE) > bounds->cosine ||
      (isfinite(bounds->floor) && tr_linkage_lowest(linkage, CHECK_SAMPLES) < bounds->floor))
    return FALSE;
  g_autoptr(TrPacing) pacing = tr_pacing_new(course);
  tr_pacing_follow(pacing, trial->pacing);
  tr_pacing_settle(pacing, tr_linkage_lap(linkage), NEWTON_STEPS);
  measure(candidate, pacing);
  tr_linkage_transform(linkage, course->size, course->centre);
  candidate->mean_miss = sqrt(candidate->squares / course->n);
  candidate->start = pacing->times[0];
  candidate->longest = tr_linkage_longest(linkage);
  return isfinite(candidate->score);
}

gboolean tr_candidates_are_alike(const TrCandidate *a, const TrCandidate *b)
{
  return tr_linkages_are_alike(&a->linkage, a->start, &b->linkage, b->start);
}

gboolean tr_candidate_is_exact(const TrCandidate *candidate)
{
  return candidate->worst_miss < 1e-6 * candidate->longest && candidate->worst_direction < 1e-3;
}

static char *describe_fit(const TrCandidate *candidate, const char *unit)
{
  if (tr_candidate_is_exact(candidate))
    return g_strdup(_("exact"));
  const TrNumberText mean = tr_number_short(candidate->mean_miss, 1);
  const TrNumberText worst = tr_number_short(candidate->worst_miss, 1);
  if (candidate->pointer > 0)
    /* Translators: a length and its unit, twice, and then an angle */
    return g_strdup_printf(_("off by %s %s on average, and by %s %s and %s° at most"), mean.text,
                           unit, worst.text, unit,
                           tr_number_short(candidate->worst_direction, 1).text);
  return g_strdup_printf(_("off by %s %s on average, and by %s %s at most"), mean.text, unit,
                         worst.text, unit);
}

char *tr_candidate_describe(const TrCandidate *candidate, const char *unit)
{
  g_autofree char *fit = describe_fit(candidate, unit);
  /* Translators: a kind of linkage, how well it fits, a length and its unit, and an angle */
  return g_strdup_printf(_("%s: %s; longest side %s %s; transmission angle %s° or more"),
                         _(tr_chain_layout(candidate->linkage.chain)->label), fit,
                         tr_number_short(candidate->longest, 1).text, unit,
                         tr_number_short(candidate->transmission, 1).text);
}
