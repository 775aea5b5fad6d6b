/* Exports that take long enough to be jobs. They work on copies, so editing can go on. */
#pragma once

#include "ui/movie-dialog.h"
#include "ui/window.h"

/* Of the scene, the clip that is shown, or the solver that is watched. */
void tr_window_film(TrWindow *self, const char *path, const TrStill *style,
                    const TrMovieChoice *choice);
void tr_window_bake(TrWindow *self, const char *path);

/* `trouble` may be NULL. */
void tr_say_exported(TrEditor *editor, const char *path, const char *trouble);
