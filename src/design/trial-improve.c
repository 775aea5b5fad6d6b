#include "src/design/fitting.h"
#include "src/design/trial.h"

enum { MOST_UNKNOWNS = 16, GAP_SAMPLES = 24, FLOOR_SAMPLES = 8 };

/* A penalty gives way a little, and samples miss a little, so penalties start short of the
 * bounds. */
#define MARGIN 1e-3
#define FLOOR_MARGIN 0.15

typedef struct {
  TrLinkage *linkage;
  const TrLinkageBounds *bounds;
  double strictness;
  guint n_unknowns;
  double *unknowns[MOST_UNKNOWNS]; /* fields of the linkage */
} Maker;

static double positive_part(double number)
{
  return number < 0 ? 0 : number;
}

guint tr_linkage_excess(const TrLinkage *linkage, const TrLinkageBounds *bounds, double *excess)
{
  guint n = tr_linkage_cosines(linkage, GAP_SAMPLES, excess);
  for (guint i = 0; i < n; i++)
    excess[i] = positive_part(fabs(excess[i]) - bounds->cosine + MARGIN);
  TrLinkageSide sides[TR_MOST_LINKAGE_SIDES];
  const guint n_sides = tr_linkage_sides(linkage, sides);
  for (const TrLinkageSide *side = sides; side < sides + n_sides; side++)
    excess[n++] = positive_part(side->length / bounds->longest - 1 + MARGIN) +
                  (side->joins_pins ? positive_part(bounds->shortest - side->length) : 0);
  if (isfinite(bounds->floor))
    excess[n++] =
        positive_part(bounds->floor + FLOOR_MARGIN - tr_linkage_lowest(linkage, FLOOR_SAMPLES));
  return n;
}

static void add_real(Maker *maker, double *field)
{
  maker->unknowns[maker->n_unknowns++] = field;
}

static void add_complex(Maker *maker, TrComplex *field)
{
  add_real(maker, (double *)field);
  add_real(maker, (double *)field + 1);
}

static void list_unknowns(Maker *maker, gboolean has_poses)
{
  TrLinkage *linkage = maker->linkage;
  add_complex(maker, &linkage->origin);
  add_complex(maker, &linkage->frame);
  add_complex(maker, &linkage->pen);
  add_real(maker, &linkage->ground);
  add_real(maker, &linkage->coupler);
  if (has_poses)
    add_real(maker, &linkage->facing);
  if (linkage->chain != TR_CHAIN_SLIDER_CRANK)
    add_real(maker, &linkage->rocker);
  if (tr_chain_is_six_bar(linkage->chain)) {
    add_complex(maker, &linkage->c);
    add_complex(maker, &linkage->h);
    add_real(maker, &linkage->leg);
    add_real(maker, &linkage->tie);
  }
}

static TrLap make(gpointer user_data, const double *unknowns, double *penalties)
{
  const Maker *maker = user_data;
  for (guint i = 0; i < maker->n_unknowns; i++)
    *maker->unknowns[i] = unknowns[i];
  for (guint i = tr_linkage_excess(maker->linkage, maker->bounds, penalties); i-- > 0;)
    penalties[i] *= maker->strictness;
  return tr_linkage_lap(maker->linkage);
}

void tr_trial_improve(TrTrial *trial, const TrLinkageBounds *bounds, double strictness,
                      guint most_steps)
{
  Maker maker = {.linkage = &trial->linkage, .bounds = bounds, .strictness = strictness};
  list_unknowns(&maker, trial->pacing->course->width > 1);
  double unknowns[MOST_UNKNOWNS];
  for (guint i = 0; i < maker.n_unknowns; i++)
    unknowns[i] = *maker.unknowns[i];
  double penalties[TR_MOST_PENALTIES];
  const TrFitting fitting = {.n_unknowns = maker.n_unknowns,
                             .n_penalties = tr_linkage_excess(&trial->linkage, bounds, penalties),
                             .make = make,
                             .maker = &maker,
                             .nudge = 1e-7};
  trial->cost = tr_fit_to_course(&fitting, unknowns, trial->pacing, most_steps);
  make(&maker, unknowns, penalties);
}
