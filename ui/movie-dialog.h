/* Asks how a film is to be made. */
#pragma once

#include "src/draw/movie.h"
#include "ui/panel.h"

typedef struct {
  const char *ending; /* without its dot */
  int width, height;
  gboolean has_range; /* otherwise it is all of the film */
  TrFrameRange frames;
  guint blur;
  gboolean shows_rig;
} TrMovieChoice;

typedef void (*TrMovieChosen)(GtkWindow *window, const TrMovieChoice *choice);

/* `chosen` is not called if the user cancels. */
void tr_ask_about_movie(GtkWindow *window, const TrEditor *editor, TrMovieChosen chosen);
