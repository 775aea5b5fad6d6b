#include "solvers/film.h"

#include "solvers/pursue.h"
#include "solvers/residual.h"
#include "solvers/rig.h"

#include <string.h>

enum { MOST_FRAMES = 20000, MOST_POSITIONS = 2000000 };

typedef struct {
  GArray *squares; /* double, by frame */
  GArray *poses;   /* TrVec3, the island's anchors frame by frame; NULL if not kept */
} Reel;

struct TrFilm {
  const TrSystem *system;
  TrVec3 *start, *pins; /* pinned anchors jump into place in the first iteration */
  double pin_squares;
  Reel *reels; /* by island */
  guint n_frames, most_frames;
  gboolean is_cut;
};

TrFilm *tr_film_new(TrState *state, gboolean keep_poses)
{
  const TrSystem *system = state->system;
  TrFilm *film = g_new0(TrFilm, 1);
  film->system = tr_system_ref(system);
  film->start = g_memdup2(state->at, (system->n_anchors + 1) * sizeof(TrVec3));
  film->pins = g_new0(TrVec3, system->n_anchors + 1);
  film->most_frames = CLAMP(MOST_POSITIONS / (system->n_anchors + 1), 10, MOST_FRAMES);
  film->n_frames = 1;
  for (guint a = 0; a < system->n_anchors; a++)
    if (system->anchor_pin[a] != TR_NONE) {
      const TrConstraint *pin = &system->constraints[system->anchor_pin[a]];
      film->pins[a] = tr_anchor_motion(system->anchors[a], state->values + pin->value);
      film->pin_squares += pow(tr_distance(film->pins[a], state->at[a]), 2);
    }
  if (film->pin_squares > 0)
    film->n_frames = 2;

  film->reels = g_new0(Reel, system->n_islands + 1);
  for (guint i = 0; i < system->n_islands; i++) {
    film->reels[i].squares = g_array_new(FALSE, FALSE, sizeof(double));
    film->reels[i].poses = keep_poses ? g_array_new(FALSE, FALSE, sizeof(TrVec3)) : NULL;
    tr_film_record(film, state, i);
  }
  return film;
}

void tr_film_free(TrFilm *film)
{
  for (guint i = 0; i < film->system->n_islands; i++) {
    g_array_unref(film->reels[i].squares);
    g_clear_pointer(&film->reels[i].poses, g_array_unref);
  }
  tr_system_unref(film->system);
  g_free(film->reels);
  g_free(film->start);
  g_free(film->pins);
  g_free(film);
}

void tr_film_record(TrFilm *film, TrState *state, guint island)
{
  const TrIsland *self = &film->system->islands[island];
  Reel *reel = &film->reels[island];
  if (reel->poses && reel->squares->len == film->most_frames) {
    film->is_cut = TRUE;
    g_array_set_size(reel->squares, reel->squares->len - 1);
    g_array_set_size(reel->poses, reel->poses->len - self->anchors.n);
  }
  double squares = 0;
  for (guint i = 0; i < self->constraints.n; i++)
    squares += pow(tr_constraint_error(state, self->constraints.items[i]), 2);
  const TrRig *rig = tr_island_rig(film->system, island);
  for (guint i = 0; rig && i < rig->n_goals; i++)
    squares += pow(tr_goal_error(state, rig, rig->goals[i]), 2);
  g_array_append_val(reel->squares, squares);
  for (guint i = 0; reel->poses && i < self->anchors.n; i++)
    g_array_append_val(reel->poses, state->at[self->anchors.items[i]]);
  film->n_frames = MAX(film->n_frames, reel->squares->len);
}

guint tr_film_n_frames(const TrFilm *film)
{
  return film->n_frames;
}

gboolean tr_film_is_cut(const TrFilm *film)
{
  return film->is_cut;
}

GArray *tr_film_errors(const TrFilm *film)
{
  GArray *errors = g_array_sized_new(FALSE, TRUE, sizeof(double), film->n_frames);
  g_array_set_size(errors, film->n_frames);
  /* An island that has finished keeps its last error from then on. */
  g_autofree double *left_over = g_new0(double, film->n_frames + 1);
  for (guint i = 0; i < film->system->n_islands; i++) {
    const GArray *squares = film->reels[i].squares;
    for (guint frame = 0; frame < squares->len; frame++)
      g_array_index(errors, double, frame) += g_array_index(squares, double, frame);
    left_over[squares->len] += g_array_index(squares, double, squares->len - 1);
  }
  g_array_index(errors, double, 0) += film->pin_squares;
  double finished = 0;
  for (guint frame = 0; frame < film->n_frames; frame++) {
    finished += left_over[frame];
    g_array_index(errors, double, frame) = sqrt(g_array_index(errors, double, frame) + finished);
  }
  return errors;
}

void tr_film_show(const TrFilm *film, guint frame, TrVec3 *at)
{
  const TrSystem *system = film->system;
  memcpy(at, frame == 0 ? film->start : film->pins, system->n_anchors * sizeof(TrVec3));
  for (guint i = 0; i < system->n_islands; i++) {
    const TrIndices anchors = system->islands[i].anchors;
    const guint first = MIN(frame, film->reels[i].squares->len - 1) * anchors.n;
    for (guint k = 0; k < anchors.n; k++)
      at[anchors.items[k]] = g_array_index(film->reels[i].poses, TrVec3, first + k);
  }
}
