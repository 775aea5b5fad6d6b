/* A gang is the drivers of one island. They run together, each at its own speed, so that one
 * mechanism at its limit does not hold up another. */
#pragma once

#include "solvers/move.h"
#include "src/assembly/compile.h"

typedef struct {
  guint island;
  GArray *drivers;   /* TrDriver; the first leads, and has a speed that is not 0 */
  gboolean idle;     /* no driver has a speed, and the first was lent one for scrubbing */
  double direction;  /* 1, or -1 while it rocks back */
  TrChange *changes; /* scratch */
} TrGang;

/* An array of TrGang, in the order of their first drivers. */
GArray *tr_gangs_new(const TrCompiled *compiled, const TrState *state);

static inline const TrDriver *tr_gang_lead(const TrGang *gang)
{
  return &g_array_index(gang->drivers, TrDriver, 0);
}

/* The lead driver's value, in the solvers' units. */
double tr_gang_position(const TrGang *gang, const TrState *state);
/* Runs the gang until its lead driver has this value. */
TrMoveResult tr_gang_move_to(TrGang *gang, TrState *state, double position);
/* Runs it for a time, turning back at a limit. Allocates nothing. */
void tr_gang_play(TrGang *gang, TrState *state, double seconds);
