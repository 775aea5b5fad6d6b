/* What `render` and `convert` share in writing a scene's motion. */
#pragma once

#include "src/cli/command.h"
#include "src/draw/movie-save.h"

/* One of a dressed subject's clips, by name or index. With NULL it is the first, unless the scene
 * has keys or strips. `clip` gets TR_NONE for none. */
TrExit tr_subject_find_clip(const TrSubject *subject, const char *name, guint *clip);

/* Shows the progress. On SIGINT, SIGTERM or SIGHUP it clears up, and then ends by that signal. */
TrExit tr_save_movie(TrMovie *movie, const TrMovieOrder *order, char **trouble);

/* Explains why a solved scene does not hold, or else passes on a frame's trouble, if not NULL. */
TrExit tr_subject_report_motion(const TrSubject *subject, const char *trouble);

/* One frame of a solved and dressed scene as a picture, in the style of `still`. */
TrExit tr_subject_save_still(const TrSubject *subject, TrStill still, guint frame, guint clip,
                             const char *path);
