/* Which anchors move by force. The rest are led: they go where the ordinary solve puts them. */
#pragma once

#include "solvers/force.h"
#include "solvers/state.h"

typedef struct {
  gboolean *is_loose; /* by anchor */
  gboolean *swings;   /* by bone: its joint is free, and not held as it is posed */
  guint n_loose;
} TrLooseness;

/* A joint swings if it is not animated and its bone has mass, or those below it have and none of
 * them is animated. A point is loose if it can move and a mass is tied to it.
 *
 * `is_animated` is by bone, and goals count too. `is_frozen` is by anchor, for those that must not
 * be loose. Either is NULL for none. Uses the state's scratch. */
TrLooseness tr_looseness_find(TrState *state, const TrLoading *loading, const gboolean *is_animated,
                              const gboolean *is_frozen);
void tr_looseness_clear(TrLooseness *looseness);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrLooseness, tr_looseness_clear)

/* Whether any anchor would be loose if nothing were animated. */
gboolean tr_moves_by_force(TrState *state, const TrLoading *loading);

/* By bone: those that the loading makes limp, with all below them. */
gboolean *tr_limp_bones(const TrBone *bones, guint n_bones, const TrLoading *loading);
