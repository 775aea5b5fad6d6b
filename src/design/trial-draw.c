/* Where the search starts. Only a linkage's proportions and its timing are drawn at random: its
 * place, its size and its pen then follow by linear least squares. */
#include "src/design/trial.h"

#include <gsl/gsl_randist.h>

enum { DRAWS = 24, VARIATIONS = 4, TRIES_FOR_A_LOOP = 20, GAP_SAMPLES = 12 };

#define EXCESS_WEIGHT 0.1

static double draw_sign(gsl_rng *random)
{
  return gsl_ran_bernoulli(random, 0.5) ? 1 : -1;
}

/* Evenly on a logarithmic scale. */
static double draw_ratio(gsl_rng *random, double least, double greatest)
{
  return exp(gsl_ran_flat(random, log(least), log(greatest)));
}

static TrComplex draw_offset(gsl_rng *random, double spread)
{
  const double x = gsl_ran_gaussian_ziggurat(random, spread);
  return tr_complex(x, gsl_ran_gaussian_ziggurat(random, spread));
}

/* Two links that bridge the gap, if possible with the cosine between them within its bound. */
static void draw_loop(gsl_rng *random, TrGap gap, double bound, double *first, double *second)
{
  for (guint i = 0; i < TRIES_FOR_A_LOOP; i++) {
    const double ratio = draw_ratio(random, 0.25, 4);
    const double middle = gsl_ran_flat(random, -bound, bound);
    *second = sqrt((gap.least + gap.greatest) / 2 / (1 + ratio * ratio - 2 * ratio * middle));
    *first = ratio * *second;
    if (fabs(middle) + (gap.greatest - gap.least) / (4 * *first * *second) < bound)
      return;
  }
}

static void draw_proportions(TrLinkage *linkage, double bound, gsl_rng *random)
{
  linkage->sides[0] = draw_sign(random);
  linkage->sides[1] = draw_sign(random);
  if (linkage->chain == TR_CHAIN_SLIDER_CRANK) {
    linkage->ground = gsl_ran_gaussian_ziggurat(random, 1.5);
    linkage->coupler = (fabs(linkage->ground) + 1) / bound * (1 + draw_ratio(random, 0.02, 3));
    return;
  }
  /* The ground and the crank must differ by this ratio for the angle to be kept at all. With the
   * ground the shorter, the rocker turns fully too. */
  const double ratio = (1 + sqrt(1 - bound * bound)) / bound * (1 + draw_ratio(random, 0.1, 5));
  linkage->ground = gsl_ran_bernoulli(random, 0.1) ? 1 / ratio : ratio;
  draw_loop(random, tr_linkage_gap(linkage, 0, 0), bound, &linkage->coupler, &linkage->rocker);
  if (!tr_chain_is_six_bar(linkage->chain))
    return;
  linkage->c = 0.5 + draw_offset(random, 0.8);
  linkage->h =
      (0.5 + draw_offset(random, 0.8)) * (linkage->chain == TR_CHAIN_WATT ? 1 : 1.5 * ratio);
  draw_loop(random, tr_linkage_gap(linkage, 1, GAP_SAMPLES), bound, &linkage->leg, &linkage->tie);
}

static void draw_timing(TrTrial *trial, gsl_rng *random)
{
  const TrCourse *course = trial->pacing->course;
  const gboolean goes_round =
      course->is_closed && (course->is_curve || gsl_ran_bernoulli(random, 0.7));
  const double start = gsl_ran_flat(random, 0, 2 * G_PI);
  const double share = goes_round ? 1 : gsl_ran_flat(random, 0.3, 1.1);
  tr_pacing_guess(trial->pacing, start, fmin(share, 1), gsl_rng_uniform(random));
}

/* Solves origin + frame from + pen along = wanted, over all the targets. The origin is eliminated
 * by taking means, and a slight damping settles the case where `from` and `along` keep in step. */
static void place_on_course(TrTrial *trial)
{
  const TrCourse *course = trial->pacing->course;
  TrLinkage *linkage = &trial->linkage;
  TrComplex means[3] = {0};
  TrComplex products[2][3] = {0};
  TrComplex facing = 0;
  for (guint i = 0; i < course->n; i++) {
    const TrPenBody body = tr_linkage_pen_body(linkage, trial->pacing->turns[i]);
    const TrComplex row[] = {body.from, body.along, tr_course_place(course, i)};
    for (guint k = 0; k < 3; k++) {
      means[k] += row[k] / course->n;
      products[0][k] += conj(row[0]) * row[k] / course->n;
      products[1][k] += conj(row[1]) * row[k] / course->n;
    }
    facing += course->width > 1 ? course->wanted[2 * i + 1] * conj(body.along) : 0;
  }
  for (guint j = 0; j < 2; j++)
    for (guint k = 0; k < 3; k++)
      products[j][k] += (j == k ? 1e-4 : 0) - conj(means[j]) * means[k];
  const double determinant = creal(products[0][0] * products[1][1]) - tr_squared(products[0][1]);
  linkage->frame =
      (products[1][1] * products[0][2] - products[0][1] * products[1][2]) / determinant;
  linkage->pen = (products[0][0] * products[1][2] - products[1][0] * products[0][2]) / determinant;
  linkage->origin = means[2] - linkage->frame * means[0] - linkage->pen * means[1];
  linkage->facing = carg(facing);
}

/* Places the rival, and lets it take the trial's place if it is the better. */
static void challenge(TrTrial *trial, TrTrial *rival, const TrLinkageBounds *bounds)
{
  const TrCourse *course = rival->pacing->course;
  const TrLap lap = tr_linkage_lap(&rival->linkage);
  place_on_course(rival);
  if (!course->angles) {
    tr_pacing_settle(rival->pacing, lap, 1);
    place_on_course(rival);
  }
  g_autofree TrComplex *misses = g_new(TrComplex, (gsize)course->n * course->width);
  rival->cost = tr_pacing_misses(rival->pacing, lap, misses);
  double excess[TR_MOST_PENALTIES];
  for (guint i = tr_linkage_excess(&rival->linkage, bounds, excess); i-- > 0;)
    rival->cost += EXCESS_WEIGHT * excess[i] * excess[i];
  if (rival->cost < trial->cost) {
    trial->linkage = rival->linkage;
    trial->cost = rival->cost;
    tr_pacing_follow(trial->pacing, rival->pacing);
  }
}

void tr_trial_draw(TrTrial *trial, const TrLinkageBounds *bounds, gsl_rng *random)
{
  g_autoptr(TrPacing) pacing = tr_pacing_new(trial->pacing->course);
  TrTrial rival = {.linkage = trial->linkage, .pacing = pacing};
  trial->cost = INFINITY;
  /* The likeliest are much alike, so some starts are chosen from fewer. */
  for (gulong n = 1 + gsl_rng_uniform_int(random, DRAWS); n > 0; n--) {
    draw_proportions(&rival.linkage, bounds->cosine, random);
    draw_timing(&rival, random);
    challenge(trial, &rival, bounds);
  }
}

void tr_trial_vary(TrTrial *trial, const TrTrial *parent, const TrLinkageBounds *bounds,
                   gsl_rng *random)
{
  g_autoptr(TrPacing) pacing = tr_pacing_new(trial->pacing->course);
  const double spread = draw_ratio(random, 0.1, 0.6);
  trial->cost = INFINITY;
  for (guint i = 0; i < VARIATIONS; i++) {
    TrTrial rival = {.linkage = parent->linkage, .pacing = pacing};
    TrLinkage *linkage = &rival.linkage;
    double *const lengths[] = {&linkage->ground, &linkage->coupler, &linkage->rocker, &linkage->leg,
                               &linkage->tie};
    for (guint k = 0; k < G_N_ELEMENTS(lengths); k++)
      *lengths[k] *= gsl_ran_lognormal(random, 0, spread);
    linkage->c += draw_offset(random, spread);
    linkage->h += draw_offset(random, spread);
    tr_pacing_follow(pacing, parent->pacing);
    challenge(trial, &rival, bounds);
  }
}
