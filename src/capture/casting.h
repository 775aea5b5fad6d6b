/* A puppet in the part of a performance: what the steps of retargeting share. */
#pragma once

#include "src/capture/retarget.h"

/* Axes are at rest, and a limb bends counter-clockwise about them. */
typedef struct {
  TrBodyLimb ours, theirs; /* both are TR_NO_LIMB if it is not played as a limb */
  TrVec3 our_axis, their_axis;
  TrVec3 their_sole; /* of a leg: what is up while the foot is flat */
} TrCastLimb;

/* The heights of a flat foot's joints. */
typedef struct {
  double ankle, toe;
} TrLevels;

typedef struct {
  const TrPuppet *puppet;
  const TrPerformance *performance;
  TrQuat attitude; /* of the puppet */
  TrCastLimb limbs[TR_N_LIMBS];
  gboolean has_legs;
  double scale, leg_length; /* from the performance to the scene, and in the scene */
  TrLevels our_floor, their_floor;

  guint anchors[2];  /* the sticks whose heads the path runs between */
  TrVec3 *path;      /* by frame */
  TrVec3 *rightward; /* by frame, for a planar puppet: the performance's direction that is its +x */
  gboolean is_seen_from_side;
  TrPlace *places; /* frame after frame */
} TrCasting;

/* Returns FALSE, with nothing to clear, if no bone follows a joint. */
gboolean tr_casting_init(TrCasting *casting, const TrPuppet *puppet,
                         const TrPerformance *performance);
void tr_casting_clear(TrCasting *casting);

static inline TrPlace *tr_casting_pose(const TrCasting *casting, guint frame)
{
  return casting->places + (gsize)frame * casting->puppet->sticks.n;
}

/* Scales a path of the performance to the scene, and flattens it for a planar puppet. */
void tr_casting_carry(const TrCasting *casting, TrVec3 *path);

/* From the start of a limb's upper or lower part to its end: at rest, and in a pose. */
TrVec3 tr_limb_span(TrSticks sticks, const TrBodyLimb *limb, gboolean is_lower);
TrVec3 tr_limb_span_in(TrSticks sticks, const TrBodyLimb *limb, gboolean is_lower,
                       const TrPlace *pose);

/* The steps, in order. One of the first two says how each bone that follows a joint should be
 * turned in the scene. */
void tr_casting_mimic(const TrCasting *casting);
void tr_casting_project(TrCasting *casting, TrViewpoint viewpoint);
void tr_casting_lay_path(TrCasting *casting);
/* Turns each as nearly so as its joint allows, and places them all along the path. */
void tr_casting_settle(const TrCasting *casting, guint frame);
/* Turns a settled limb so that its end is at a goal, and leaves the hand or foot turned as it is.
 */
void tr_casting_reach(const TrCasting *casting, const TrCastLimb *limb, guint frame, TrVec3 goal);
/* A flat leg cannot bend toward the viewer, so it bends outward to be as short as it looks. */
void tr_casting_foreshorten(const TrCasting *casting, guint frame);
void tr_casting_plant_feet(const TrCasting *casting);
