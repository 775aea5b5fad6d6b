/* Watching a solver at work. It is run to its end from an unsettled start while a film records its
 * real iterates, which can then be stepped and played either way. The document is not touched. */
#pragma once

#include "solvers/film.h"
#include "src/editor/editor.h"

enum { TR_MOST_PANES = 2 };

typedef struct {
  const TrSolver *solver; /* NULL for a second pane that is not shown */
  TrFilm *film;           /* NULL while the start is being moved */
  GArray *errors;         /* double, by frame */
  TrState *shown;
  enum { TR_WATCH_HOLDS, TR_WATCH_COMPROMISE, TR_WATCH_UNFINISHED, TR_WATCH_REFUSED } ending;
} TrWatchPane;

struct TrWatch {
  TrState *start;
  GArray *point_of; /* TrId, by anchor */
  TrWatchPane panes[TR_MOST_PANES];
  double position; /* in iterations */
  gboolean playing;
  guint scrambles;
};

/* Pauses the solver, or goes back to the pose from before. */
void tr_editor_set_watching(TrEditor *self, gboolean watching);
/* `solver` may be NULL for pane 1. */
void tr_editor_watch_solver(TrEditor *self, guint pane, const TrSolver *solver);
void tr_editor_seek_iteration(TrEditor *self, double iteration);
void tr_editor_scramble(TrEditor *self);
/* Makes the first pane's end the scene's pose, and stops watching. */
void tr_editor_keep_watched_pose(TrEditor *self);

void tr_watch_free(TrWatch *watch);
guint tr_watch_n_panes(const TrWatch *watch);
guint tr_watch_last_frame(const TrWatch *watch);
/* The frame that a pane shows: one that has ended stays at its last. */
guint tr_watch_frame(const TrWatch *watch, guint pane);

/* Round the start, and where each solver ends. */
TrBounds tr_watch_bounds(const TrWatch *watch);

void tr_watch_set_playing(TrWatch *watch, gboolean playing);
void tr_watch_play(TrWatch *watch, double iterations);

/* To pull the figure apart: hold what a pane shows as the start, place anchors, and solve. */
void tr_watch_hold(TrWatch *watch, guint pane);
void tr_watch_place(TrWatch *watch, guint anchor, TrVec3 at);
void tr_watch_solve(TrWatch *watch);

/* Starts again with the assembly's constraints. Points that are still there stay as shown. */
void tr_watch_follow_edit(TrWatch *watch, const TrAssembly *assembly);
