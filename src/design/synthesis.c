/* The search goes in rounds. Each makes many starts and fits them briefly, and takes the best of
 * those to the end. Every start has a generator and a slot of its own, and the slots are read in
 * order, so the result is the same on any number of cores. */
#include "src/design/synthesis.h"

#include "solvers/system.h"
#include "src/skin/parallel.h"

#include <glib/gi18n-lib.h>

enum { ROUNDS = 20, STARTS = 48 };
/* So many of the starts are variations on the leaders. They compete only with each other. */
enum { VARIED_STARTS = TR_MOST_CANDIDATES };
/* The finalists: the best variations, the best of the rest, and the best that are like no other. */
enum { VARIED_FINALISTS = 2, FRESH_FINALISTS = 3, NOVEL_FINALISTS = 4 };
enum { MOST_FINALISTS = VARIED_FINALISTS + FRESH_FINALISTS + NOVEL_FINALISTS };
enum { ROUGH_TARGETS = 24, FINE_TARGETS = 96 };
enum { START_STEPS = 25, FINALIST_STEPS = 120, POLISH_STEPS = 20 };

/* Bounds begin soft, so that a start can cut across them, and harden tenfold until they hold. */
#define START_STRICTNESS 0.1
#define FINALIST_STRICTNESS 0.3
enum { HARDENINGS = 3 };

#define USUAL_LONGEST 3.0 /* sizes of the target */
/* Likewise, between pins; twice that in a six-bar, whose plates they crowd. */
#define SHORTEST 0.1
/* Nearer a toggle than this, rounding could change the branch. */
#define LEAST_TRANSMISSION 2.0

const TrChoice tr_synth_types[] = {{"four-bar", N_("Four-bar")},
                                   {"slider-crank", N_("Slider-crank")},
                                   {"six-bar", N_("Six-bar")},
                                   {0}};

typedef struct {
  TrTrial trial;
  TrCandidate candidate;
  gboolean is_sound; /* it has a candidate */
} Entrant;

typedef struct {
  const TrBrief *brief;
  TrLinkageBounds bounds;
  TrCourse *rough, *fine, *whole;
  TrProgress *progress;
  guint round;
  Entrant entrants[STARTS];
  Entrant *finalists[MOST_FINALISTS];
  guint n_finalists;
  GArray *leaders; /* Entrant, best first */
} Search;

double tr_usual_longest(const TrTargets *targets)
{
  return USUAL_LONGEST * tr_targets_size(targets);
}

static TrLinkageBounds bounds_of(const TrBrief *brief, const TrCourse *course)
{
  const double longest = brief->longest > 0 ? brief->longest / course->size : USUAL_LONGEST;
  return (TrLinkageBounds){.shortest = SHORTEST * fmin(1, longest / 2) *
                                       (brief->type == TR_SYNTH_SIX_BAR ? 2 : 1),
                           .longest = longest,
                           .cosine = cos(fmax(brief->transmission, LEAST_TRANSMISSION) * TR_DEGREE),
                           .floor = brief->is_above ? course->top : -INFINITY};
}

static TrChain choose_chain(TrSynthType type, guint index)
{
  if (type == TR_SYNTH_SIX_BAR)
    return index % 2 ? TR_CHAIN_WATT : TR_CHAIN_STEPHENSON;
  return type == TR_SYNTH_FOUR_BAR ? TR_CHAIN_FOUR_BAR : TR_CHAIN_SLIDER_CRANK;
}

static void start(guint index, gpointer user_data)
{
  Search *search = user_data;
  TrTrial *trial = &search->entrants[index].trial;
  if (tr_progress_is_cancelled(search->progress))
    return;
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(random, search->brief->seed * 0x9E3779B1U + search->round * STARTS + index + 1);
  trial->linkage = (TrLinkage){.chain = choose_chain(search->brief->type, index),
                               .sense = !search->rough->angles && index / 2 % 2 ? -1 : 1};
  if (index < search->leaders->len)
    tr_trial_vary(trial, &g_array_index(search->leaders, Entrant, index).trial, &search->bounds,
                  random);
  else
    tr_trial_draw(trial, &search->bounds, random);
  gsl_rng_free(random);
  if (isfinite(trial->cost))
    tr_trial_improve(trial, &search->bounds, START_STRICTNESS, START_STEPS);
}

static void finish(guint index, gpointer user_data)
{
  Search *search = user_data;
  Entrant *entrant = search->finalists[index];
  if (tr_progress_is_cancelled(search->progress) || !isfinite(entrant->trial.cost))
    return;
  tr_trial_improve(&entrant->trial, &search->bounds, FINALIST_STRICTNESS, FINALIST_STEPS);
  g_autoptr(TrPacing) pacing = tr_pacing_new(search->fine);
  TrTrial fine = {.linkage = entrant->trial.linkage, .pacing = pacing};
  tr_pacing_follow(pacing, entrant->trial.pacing);
  for (guint i = 1; i <= HARDENINGS && !entrant->is_sound; i++) {
    tr_trial_improve(&fine, &search->bounds, FINALIST_STRICTNESS * pow(10, i), POLISH_STEPS);
    entrant->is_sound = tr_candidate_of(&fine, search->whole, &search->bounds, &entrant->candidate);
  }
}

static gint compare_costs(gconstpointer a, gconstpointer b)
{
  const double first = ((const Entrant *)a)->trial.cost;
  const double second = ((const Entrant *)b)->trial.cost;
  return (first > second) - (first < second);
}

static gboolean are_alike(const Entrant *a, const Entrant *b)
{
  return tr_linkages_are_alike(&a->trial.linkage, a->trial.pacing->times[0], &b->trial.linkage,
                               b->trial.pacing->times[0]);
}

static gboolean is_novel(const Search *search, const Entrant *entrant)
{
  gboolean is_known = FALSE;
  for (guint i = 0; i < search->n_finalists; i++)
    is_known |= are_alike(entrant, search->finalists[i]);
  for (guint i = 0; i < search->leaders->len; i++)
    is_known |= are_alike(entrant, &g_array_index(search->leaders, Entrant, i));
  return !is_known;
}

static void choose_finalists(Search *search)
{
  Entrant *varied = search->entrants;
  Entrant *fresh = varied + VARIED_STARTS;
  qsort(varied, VARIED_STARTS, sizeof(Entrant), compare_costs);
  qsort(fresh, STARTS - VARIED_STARTS, sizeof(Entrant), compare_costs);
  search->n_finalists = 0;
  for (guint i = 0; i < VARIED_FINALISTS; i++)
    search->finalists[search->n_finalists++] = &varied[i];
  for (guint i = 0; i < STARTS - VARIED_STARTS && search->n_finalists < MOST_FINALISTS; i++)
    if (i < FRESH_FINALISTS || is_novel(search, &fresh[i]))
      search->finalists[search->n_finalists++] = &fresh[i];
}

static void clear_entrant(Entrant *entrant)
{
  g_clear_pointer(&entrant->trial.pacing, tr_pacing_free);
}

static const TrCandidate *leader(const Search *search, guint rank)
{
  return &g_array_index(search->leaders, Entrant, rank).candidate;
}

/* Takes the entrant, unless it is beaten by one like it or by too many. */
static gboolean admit(Search *search, Entrant *entrant)
{
  guint rank = 0;
  for (; rank < search->leaders->len && leader(search, rank)->score <= entrant->candidate.score;
       rank++)
    if (tr_candidates_are_alike(leader(search, rank), &entrant->candidate))
      return FALSE;
  if (rank == TR_MOST_CANDIDATES)
    return FALSE;
  for (guint i = search->leaders->len; i-- > rank;)
    if (tr_candidates_are_alike(leader(search, i), &entrant->candidate))
      g_array_remove_index(search->leaders, i);
  g_array_insert_val(search->leaders, rank, *entrant);
  g_array_set_size(search->leaders, MIN(search->leaders->len, TR_MOST_CANDIDATES));
  entrant->trial.pacing = NULL;
  return TRUE;
}

/* Returns whether the leaders changed. */
static gboolean run_round(Search *search)
{
  for (guint i = 0; i < STARTS; i++)
    search->entrants[i] =
        (Entrant){.trial = {.pacing = tr_pacing_new(search->rough), .cost = INFINITY}};
  tr_in_parallel(STARTS, start, search);
  choose_finalists(search);
  tr_in_parallel(search->n_finalists, finish, search);
  gboolean has_changed = FALSE;
  for (Entrant *entrant = search->entrants; entrant < search->entrants + STARTS; entrant++) {
    has_changed |= entrant->is_sound && admit(search, entrant);
    clear_entrant(entrant);
  }
  return has_changed;
}

static GArray *list_candidates(const Search *search)
{
  GArray *candidates = g_array_new(FALSE, FALSE, sizeof(TrCandidate));
  for (guint rank = 0; rank < search->leaders->len; rank++)
    g_array_append_vals(candidates, leader(search, rank), 1);
  return candidates;
}

GArray *tr_synthesise(const TrTargets *targets, const TrBrief *brief, GAsyncQueue *news,
                      TrProgress *progress)
{
  tr_silence_gsl();
  g_autoptr(TrCourse) rough = tr_course_new(targets, ROUGH_TARGETS);
  g_autoptr(TrCourse) fine = tr_course_new(targets, FINE_TARGETS);
  g_autoptr(TrCourse) whole = tr_course_new(targets, TR_MOST_TARGETS);
  g_autoptr(GArray) leaders = g_array_new(FALSE, FALSE, sizeof(Entrant));
  g_array_set_clear_func(leaders, (GDestroyNotify)clear_entrant);
  Search search = {.brief = brief,
                   .bounds = bounds_of(brief, whole),
                   .rough = rough,
                   .fine = fine,
                   .whole = whole,
                   .progress = progress,
                   .leaders = leaders};
  for (; search.round < ROUNDS && tr_progress_report(progress, (double)search.round / ROUNDS);
       search.round++)
    if (run_round(&search) && news)
      g_async_queue_push(news, list_candidates(&search));
  return list_candidates(&search);
}
