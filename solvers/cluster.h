/* A cluster is a set of planar anchors that carry relations keep in one shape, such as the points
 * of a plate or a bar with its midpoint. Any two of them place the rest. */
#pragma once

#include "solvers/system.h"

#include <complex.h>

typedef struct {
  guint anchor, cluster;
  guint carry;          /* the constraint that made it a member; TR_NONE for the two of the base */
  double complex place; /* the base runs from 0 to 1 */
} TrMember;

typedef struct {
  guint ruler;        /* a distance constraint between two members, or TR_NONE */
  double ruler_span;  /* how far apart their places are */
  guint first_placed; /* the planner's progress: a member, or TR_NONE */
  gboolean complete;
} TrCluster;

typedef struct {
  GArray *clusters; /* TrCluster */
  GArray *members;  /* TrMember */
  TrLists of_cluster, of_anchor;
} TrClusters;

void tr_clusters_init(TrClusters *self, const TrSystem *system, const double *values);
void tr_clusters_clear(TrClusters *self);

static inline const TrMember *tr_clusters_member(const TrClusters *self, guint member)
{
  return &g_array_index(self->members, TrMember, member);
}

static inline TrCluster *tr_clusters_get(const TrClusters *self, guint cluster)
{
  return &g_array_index(self->clusters, TrCluster, cluster);
}

/* Members closer than this, in base lengths, are too close to place the others accurately. */
#define TR_CLUSTER_LEAST_SPAN 1e-3
