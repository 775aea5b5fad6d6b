/* Writes a movie. Its frames are painted on all cores, and only those are in memory. */
#pragma once

#include "src/draw/movie.h"

enum { TR_LARGEST_MOVIE = 8192, TR_MOST_BLUR = 64 };

typedef struct {
  const char *path; /* its ending gives the format: see tr_encoder_for() */
  TrFrameRange frames;
  guint blur; /* how many moments are averaged in a frame; 0 or 1 for a sharp one */
} TrMovieOrder;

/* All or nothing. When it is cancelled it returns FALSE with no error. `trouble` gets a sentence on
 * the first frame that has any, which is no failure. It and `progress` may be NULL. */
gboolean tr_movie_save(TrMovie *movie, const TrMovieOrder *order, TrProgress *progress,
                       char **trouble, GError **error);
