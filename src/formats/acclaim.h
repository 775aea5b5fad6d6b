/* What the readers of Acclaim's skeletons (ASF) and motions (AMC) share. */
#pragma once

#include "src/formats/intake.h"
#include "src/formats/statements.h"

enum { TR_ACCLAIM_RATE = 120 };

/* After the six of TrDof comes "l", by which a bone stretches. */
enum { TR_ACCLAIM_STRETCH = TR_N_DOFS, TR_ACCLAIM_MOST_DOFS };

typedef struct {
  char *name;
  guint line;
  TrVec3 direction; /* the root's is its position */
  double length;
  TrVec3 angles;  /* of its axes: about x, y and z */
  guint order[3]; /* in which those are applied */
  guint dofs[TR_ACCLAIM_MOST_DOFS], n_dofs;
  guint parent; /* a bone, or TR_NONE */
  guint joint;  /* in the capture */
} TrAcclaimBone;

typedef struct {
  GArray *bones;       /* TrAcclaimBone; the first is the root */
  GHashTable *indices; /* guint, by the bone's name in lower case */
  gboolean has_radians;
} TrAcclaimSkeleton;

static inline TrAcclaimBone *tr_acclaim_bone(const TrAcclaimSkeleton *skeleton, guint index)
{
  return &g_array_index(skeleton->bones, TrAcclaimBone, index);
}

/* Reads the bones, and unless that fails, gives the intake's capture a joint for each. */
TrAcclaimSkeleton tr_acclaim_skeleton_read(TrIntake *intake, GBytes *file);
void tr_acclaim_skeleton_clear(TrAcclaimSkeleton *skeleton);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrAcclaimSkeleton, tr_acclaim_skeleton_clear)

/* In any letter case. Fails with TR_NONE if there is none. */
guint tr_acclaim_find(TrSource *source, const TrAcclaimSkeleton *skeleton, const char *name);
/* Reads up to `n` numbers from the statement, and returns how many there were. */
guint tr_acclaim_numbers(TrIntake *intake, TrStatements *statements, double *numbers, guint n);
void tr_acclaim_add_joints(TrIntake *intake, const TrAcclaimSkeleton *skeleton);
