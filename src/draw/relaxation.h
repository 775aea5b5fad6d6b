/* A relaxation is a solver's run from an unsettled start, paced and captioned for a movie. */
#pragma once

#include "solvers/film.h"
#include "solvers/solver.h"
#include "src/draw/picture.h"
#include "src/model/progress.h"

typedef struct {
  const TrSolver *solver;
  TrState *start;
  TrFilm *film;
  GArray *errors; /* double, by iteration */
  gboolean holds; /* in the end */
} TrRelaxation;

/* Runs the solver, which must have no objection to the system. `progress` may be NULL. */
TrRelaxation *tr_relaxation_new(const TrState *start, const TrSolver *solver, TrProgress *progress);
void tr_relaxation_free(TrRelaxation *relaxation);

double tr_relaxation_seconds(const TrRelaxation *relaxation);
/* The first iterations, where most happens, are shown one by one, and later ones ever faster. */
guint tr_relaxation_iteration(const TrRelaxation *relaxation, double seconds);
/* Round its start and its end. */
TrBounds tr_relaxation_bounds(const TrRelaxation *relaxation);

/* How a solver's run stands at one of its iterations. */
typedef struct {
  const TrSolver *solver;
  const GArray *errors;
  guint iteration;
  gboolean holds, is_cut, has_goals; /* in the end */
} TrRunState;

/* `scale` is the camera's, as a miss that is too small to see is none. */
char *tr_run_caption(const TrRunState *run, double scale);
/* For the picture's `frame`. */
void tr_relaxation_paint_caption(const TrRelaxation *relaxation, const TrPicture *picture,
                                 cairo_t *cr);
