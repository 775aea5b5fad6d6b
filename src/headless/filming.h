/* Draws a subject that is solved and dressed. With TR_ERROR_CANNOT_HOLD it has still been drawn. */
#pragma once

#include "src/draw/movie-save.h"
#include "src/headless/subject.h"

/* One frame, in the style of `still`. `clip` is one of the stage's, or TR_NONE. */
gboolean tr_subject_paint_still(const TrSubject *subject, TrStill still, guint frame, guint clip,
                                cairo_t *cr, GError **error);
gboolean tr_subject_save_still(const TrSubject *subject, TrStill still, guint frame, guint clip,
                               const char *path, GError **error);
/* The movie is of the subject. */
gboolean tr_subject_save_movie(const TrSubject *subject, TrMovie *movie, const TrMovieOrder *order,
                               GError **error);
