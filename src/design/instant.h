/* An instant is a pose with its rates and forces. It needs no document, so any thread can have one.
 */
#pragma once

#include "solvers/rates.h"
#include "solvers/statics.h"
#include "src/assembly/compile.h"

typedef enum { TR_DEPTH_POSE, TR_DEPTH_RATES, TR_DEPTH_FORCES } TrDepth;

typedef struct {
  TrState *state; /* its own copy */
  TrLoading loading;
  GArray *drivers; /* TrDriver: those that run. The others hold still */
  /* What their speeds are multiplied by. It is kept apart so that ratios of speeds are known at
   * rest. */
  double tempo;
  TrRates rates; /* at a tempo of 1 */
  TrStatics statics;
  TrVec3 *applied; /* newtons by anchor: loads, springs, weight and inertia */
  double *efforts; /* by constraint, for drivers: N m or N */
  gboolean balances;

  TrPace *paces;          /* by constraint */
  guint *usual_slackness; /* by island: see tr_rates_find() */
} TrInstant;

/* `drivers` may be NULL. */
TrInstant *tr_instant_new(const TrLoading *loading, const TrState *state, const GArray *drivers,
                          double tempo);
/* This driver runs at its speed, and the others hold still. */
TrInstant *tr_instant_new_driven(const TrLoading *loading, const TrState *state,
                                 const TrDriver *driver);
void tr_instant_free(TrInstant *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrInstant, tr_instant_free)

/* Takes a pose of the same system, and works out as much as is asked for. */
void tr_instant_take(TrInstant *self, const TrState *state, TrDepth depth);

/* These are not numbers where the drivers leave them open. The first is at a tempo of 1. */
TrVec3 tr_instant_rate(const TrInstant *self, guint anchor);
TrVec3 tr_instant_velocity(const TrInstant *self, guint anchor);
TrVec3 tr_instant_acceleration(const TrInstant *self, guint anchor);

/* What a load or a spring exerts on each of its two anchors. */
void tr_instant_exert(const TrInstant *self, const TrForce *force, TrVec3 *on);
