/* A movie is a scene in motion, or a relaxation, as pictures. A frame's pixels depend only on the
 * scene and the style, and never on which other frames are asked for. */
#pragma once

#include "src/draw/relaxation.h"
#include "src/draw/still.h"
#include "src/motion/player.h"

typedef struct {
  guint first, last;
} TrFrameRange;

typedef struct TrMovie TrMovie;

/* The assembly is solved. The style's stage and cue count for nothing: `clip` is one of the
 * stage's to play, or TR_NONE. All that these point to must outlast the movie. */
TrMovie *tr_movie_new(const TrAssembly *assembly, const TrWardrobe *wardrobe, const TrStill *style,
                      guint clip);
/* It takes the relaxation, which is of the assembly's scene. */
TrMovie *tr_movie_new_relaxation(const TrAssembly *assembly, const TrWardrobe *wardrobe,
                                 const TrStill *style, TrRelaxation *relaxation);
void tr_movie_free(TrMovie *movie);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrMovie, tr_movie_free)

const TrStill *tr_movie_style(const TrMovie *movie);
const TrDocument *tr_movie_document(const TrMovie *movie);
/* All of it. */
TrFrameRange tr_movie_range(const TrMovie *movie);
/* Whether anything moves within a frame. */
gboolean tr_movie_can_blur(const TrMovie *movie);

/* Fits the view to the whole motion, once, before anything is painted. Its progress goes from 0 to
 * `share`. Returns FALSE if it is cancelled. */
gboolean tr_movie_prepare(TrMovie *movie, TrProgress *progress, double share);
/* For one thread at a time. Returns NULL if it is cancelled. */
TrFrame *tr_movie_frame(TrMovie *movie, double frame, TrProgress *progress);
/* For any number of threads. */
void tr_movie_paint(const TrMovie *movie, const TrFrame *frame, cairo_t *cr);
