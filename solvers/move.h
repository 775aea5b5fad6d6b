/* Changes values continuously, so that the pose stays on its branch whatever the size of the
 * change. Allocates nothing. */
#pragma once

#include "solvers/state.h"

typedef struct {
  guint value;
  double to;
} TrChange;

/* Writes the changing values as they are at `fraction` of the way, from 0 to 1. */
typedef void (*TrPathFunc)(double fraction, double *values, gpointer user_data);

typedef struct {
  const TrChange *changes; /* each value once at most */
  guint n_changes;
  TrPathFunc path; /* NULL for a straight line */
  gpointer user_data;
  gboolean is_rough; /* gives up soon at a limit, instead of finding it exactly */
} TrMove;

typedef enum {
  TR_MOVE_ARRIVED,
  TR_MOVE_STOPPED, /* at a toggle, at a stop, or because something else forbids it */
  TR_MOVE_INTERRUPTED,
} TrMoveOutcome;

typedef struct {
  TrMoveOutcome outcome;
  double fraction; /* of the way that it got */
} TrMoveResult;

/* An island that neither holds nor limps takes the new values but stays as it is. */
TrMoveResult tr_move(TrState *state, const TrMove *move);

static inline TrMoveResult tr_move_value(TrState *state, guint value, double to)
{
  const TrChange change = {value, to};
  return tr_move(state, &(TrMove){.changes = &change, .n_changes = 1});
}

/* Sets the values as they are at `fraction` of a move that starts from `from`, one for each change,
 * and puts the pins that they move in place. */
void tr_move_set_values(TrState *state, const TrMove *move, const double *from, double fraction);

/* How large the whole of a move is from `from`: radians, or a fraction of a length. */
double tr_move_size(const TrState *state, const TrMove *move, const double *from);
