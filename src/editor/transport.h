/* Play, pause and scrub. */
#pragma once

#include "src/editor/editor.h"

/* While the solver is paused, these play and step its iterations instead, and while a clip
 * is shown, that. */
void tr_editor_set_playing(TrEditor *self, gboolean playing);
gboolean tr_editor_is_playing(const TrEditor *self);
void tr_editor_step(TrEditor *self, int frames);

/* Whether anything moves by itself. Otherwise the editor costs no time at all. */
gboolean tr_editor_wants_ticks(const TrEditor *self);
void tr_editor_tick(TrEditor *self, double seconds);

/* The scrubber follows the selected driver's gang, or else the first. */
typedef struct {
  const TrRecord *driver; /* NULL if there is nothing to scrub */
  TrSpan span;            /* in the solvers' units, as is the position */
  double position;
} TrScrubber;

TrScrubber tr_editor_scrubber(const TrEditor *self);
/* To a fraction of the span. */
void tr_editor_scrub(TrEditor *self, double fraction);
