/* The relations that make a joint, for the solvers that move anchors one by one. */
#pragma once

#include "solvers/relation.h"
#include "solvers/tripod.h"

/* Their values. Only the first three ever change, and those are laid out as a range's are. */
typedef struct {
  double value, least, greatest;
  TrQuat rest, parent_rest;              /* of the two tripods */
  double n_anchors, n_anchors_of_parent; /* likewise */
  TrVec3 own, parents; /* unit vectors at rest, fixed in the bone and its parent */
} TrJointValues;

/* These take the bone's tripod and then its parent's. */
extern const TrRelation tr_relation_twist; /* how far it is turned about `own` */
extern const TrRelation tr_relation_swing; /* the angle between `own` and `parents` */
extern const TrRelation tr_relation_hinge; /* those two stay in line */

/* P, Q and the parent's tripod: how far P is from Q along `parents`. */
extern const TrRelation tr_relation_offset;
