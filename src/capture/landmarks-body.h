/* The standard person, whom landmarks are placed on and who is scaled to fit them: 1.75 m tall, on
 * the floor y = 0, facing +z with the left at +x, and arms out with the palms down. Only the left
 * side is given, and the right is its mirror image. Lengths are in metres and angles in radians. */
#pragma once

#include "solvers/vec.h"
#include "src/capture/words.h"

/* A segment, with the joint that it turns about. */
typedef enum {
  TR_PELVIS,
  TR_WAIST,
  TR_CHEST,
  TR_NECK,
  TR_HEAD,
  TR_COLLAR,
  TR_UPPER_ARM,
  TR_FOREARM,
  TR_HAND,
  TR_THIGH,
  TR_SHANK,
  TR_FOOT,
  TR_TOES,
  TR_N_SEGMENTS
} TrSegment;

/* Joints are numbered as the segments are, and then come those of the right side. */
enum {
  TR_N_PAIRED_SEGMENTS = TR_N_SEGMENTS - TR_COLLAR,
  TR_N_BODY_JOINTS = TR_N_SEGMENTS + TR_N_PAIRED_SEGMENTS,
};

/* One way in which a joint turns. With no spread it is locked. */
typedef struct {
  double least, most;
  double relaxed, spread; /* its usual value, and a standard deviation from that */
} TrRange;

/* A joint twists about its bone, and then swings by a rotation vector that is square to the bone.
 * That has no singular pose short of a swing by half a turn. */
typedef struct {
  const char *name;
  TrSegment parent;
  guint twist_axis;
  TrVec3 at, tip;   /* the tip is from the joint, and only a leaf has one */
  double variation; /* how much its segment's size differs among people of one height, as a part */
  double slack;     /* how far its joint may be from where the parent's size puts it */
  TrRange ranges[3];
} TrAnatomy;

static inline TrSegment tr_body_segment(guint joint)
{
  return joint < TR_N_SEGMENTS ? joint : joint - TR_N_PAIRED_SEGMENTS;
}

static inline TrBodySide tr_body_side(guint joint)
{
  if (joint < TR_COLLAR)
    return TR_MIDDLE;
  return joint < TR_N_SEGMENTS ? TR_LEFT : TR_RIGHT;
}

static inline guint tr_body_joint(TrSegment segment, TrBodySide side)
{
  return segment >= TR_COLLAR && side == TR_RIGHT ? segment + TR_N_PAIRED_SEGMENTS : segment;
}

/* What a place on the left is on this side. */
static inline TrVec3 tr_body_mirror(TrVec3 at, TrBodySide side)
{
  return side == TR_RIGHT ? tr_vec(-at.x, at.y, at.z) : at;
}

const TrAnatomy *tr_anatomy(guint joint);
/* An earlier joint, or TR_NONE. */
guint tr_body_parent(guint joint);
/* Where the joint is at rest. */
TrVec3 tr_body_at(guint joint);
