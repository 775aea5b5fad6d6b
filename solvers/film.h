/* A film is the real iterates of a solve. Islands are solved one after another but do not affect
 * each other, so frame k shows the k-th iterate of each. */
#pragma once

#include "solvers/state.h"

/* Frame 0 is the state as it is now. Poses are kept only if asked for, and errors always. */
TrFilm *tr_film_new(TrState *state, gboolean keep_poses);
void tr_film_free(TrFilm *film);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrFilm, tr_film_free)

/* Solvers call this after each iteration. */
void tr_film_record(TrFilm *film, TrState *state, guint island);

guint tr_film_n_frames(const TrFilm *film);
/* Whether iterates were left out because there were too many to keep. The last is always kept. */
gboolean tr_film_is_cut(const TrFilm *film);
/* The root of the sum of the squared residuals and misses of each frame: an array of double. */
GArray *tr_film_errors(const TrFilm *film);
/* Poses the anchors as in a frame. */
void tr_film_show(const TrFilm *film, guint frame, TrVec3 *at);
