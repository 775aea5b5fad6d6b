/* What the two halves of planning share: peeling off closed-form steps, and ordering the rest. */
#pragma once

#include "solvers/cluster.h"
#include "solvers/plan.h"

typedef struct {
  TrSystem *system;
  TrClusters clusters;
  GArray *steps;       /* TrStep */
  gboolean *placed;    /* by anchor */
  gboolean *announced; /* by anchor: its neighbours have heard that it is placed */
  gboolean *used;      /* by constraint: some step makes it hold */
  GArray *pending;     /* anchors with a newly placed neighbour */
  guint *scratch;      /* by anchor, TR_NONE between uses */
} TrPlanner;

/* Notes that the anchor has its place, which may let its neighbours find theirs. */
void tr_planner_mark_placed(TrPlanner *planner, guint anchor);

/* Adds every closed-form step that the pending anchors allow. */
void tr_planner_peel(TrPlanner *planner);
