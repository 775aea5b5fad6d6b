/* A stance is a rig's pose in joint coordinates, for as long as it is being solved. It is read from
 * the state's anchors and moves them in turn, so they stay the one truth about the pose. */
#pragma once

#include "solvers/residual.h"
#include "solvers/rig.h"

typedef struct {
  TrJointPose pose;
  gint8 stop; /* -1 or 1 at the least or greatest amount or twist */
  gboolean at_cone;
  gboolean is_held; /* steps leave it as it is */
} TrSetting;

/* Where FABRIK's backward pass has drawn a body. */
typedef struct {
  TrVec3 lever, to; /* the lever is from its head, at rest */
  TrQuat turn;
  double weight;
  guint child;
} TrDrawn;

typedef struct {
  TrQuat turn; /* from rest, in the scene */
  TrVec3 head, tail;
  double least, greatest; /* of its amount or twist */
  double tension; /* how hard the goals stretch it, times its length; negative if they squeeze */
  TrVec3 force, spin, inertia[3]; /* scratch for a step */
  TrDrawn drawn;
} TrBody;

/* A goal, on its way from one target to the next. */
typedef struct {
  const TrGoal *goal;
  TrTarget from, to, now;
  double weight;   /* 1 at most */
  TrVec3 effector; /* scratch for CCD */
} TrAim;

/* One part of a row's gradient: as a force and a torque on a link, or a force on a loose anchor. */
typedef struct {
  guint row, link, anchor;
  TrVec3 force, lever,
      torque; /* the lever is from the link's head, and the torque is about the origin */
} TrLoad;

/* One unknown. */
typedef struct {
  TrVec3 axis;  /* that it turns about, if it turns */
  TrVec3 sweep; /* how it moves a point at the stance's origin */
  TrVec3 resistance;
  guint first_row, end_row; /* of those that it has a part in */
  double weight;
  double ease; /* 0 while it is locked */
  double lean; /* how far it is from where it would rather be */
  double force, step;
  gint8 stop;
  gboolean is_locked;
} TrColumn;

/* Poses to go back to, from the innermost search to the outermost. */
typedef enum { TR_KEPT_STEP, TR_KEPT_TRY, TR_KEPT_BEST, TR_KEPT_START, TR_N_KEPT } TrKept;

struct TrStance {
  TrState *state;
  const TrRig *rig;
  const TrIslandState *scale;
  TrVec3 origin;       /* near the rig, for taking torques about */
  double extent;       /* what a miss or a move is large or small against */
  TrRows rows;         /* TR_ROWS_ALL while assembling, when the constraints are the goals */
  gboolean is_hasty;   /* steps are long, and a search that slows down ends for another start */
  double friction;     /* a step must lessen the miss by this much of its weighted length */
  TrSetting *settings; /* by link */
  TrBody *bodies;
  TrAim *aims;
  guint n_aims;

  /* By row: the hard ones, and then three for each aim. */
  double *residual;
  double *softness; /* 0 for a hard row, and 1 / weight for a goal's */
  double *pull;     /* the multipliers of the last step toward the goals */
  double *multipliers, *matrix, *gradients;
  TrLoad *loads;
  guint n_rows, n_loads;
  TrColumn *columns;

  TrSetting *kept_settings[TR_N_KEPT];
  TrVec3 *kept_places[TR_N_KEPT];
};

/* Sized for the system's largest rig. */
TrStance *tr_stance_new(TrState *state);
void tr_stance_free(TrStance *stance);

/* Starts on a rig that fits, in the pose `at`, brought within its limits. It has no aims yet. */
TrStance *tr_stance_read(TrState *state, const TrRig *rig, const TrVec3 *at, TrRows rows);
/* The same in the state's own pose, with another as TR_KEPT_START. */
TrStance *tr_stance_read_with_start(TrState *state, const TrRig *rig, const TrVec3 *start,
                                    TrRows rows);
/* Places the bodies from the settings, and the state's points with them. */
void tr_stance_place(TrStance *stance);
/* Brings the rest of the state up to date. The work on a stance must end with this. */
void tr_stance_commit(TrStance *stance);
/* Records an iterate, and lets drivers and ranges count their turns. */
void tr_stance_note_iterate(TrStance *stance);

void tr_stance_keep(TrStance *stance, TrKept which);
void tr_stance_recall(TrStance *stance, TrKept which);

/* Gives a link the nearest pose that its limits allow, and returns whether that is the one asked
 * for. The bodies must then be placed. */
gboolean tr_stance_set(TrStance *stance, guint link, TrJointPose pose);
/* The same for a link turned further by a rotation vector in the scene, as far as its joint can. */
gboolean tr_stance_turn(TrStance *stance, guint link, TrVec3 rotation);
/* Puts a ball that has drifted off the limits that it had been locked at back onto them. */
void tr_stance_seat_ball(TrStance *stance, guint link, gboolean on_cone, gint8 twist_stop);

static inline TrQuat tr_stance_parent_turn(const TrStance *stance, guint link)
{
  const guint parent = stance->rig->links[link].bone.parent;
  return parent == TR_NONE ? TR_NO_TURN : stance->bodies[parent].turn;
}

/* The link that a goal acts on, or TR_NONE. */
static inline guint tr_stance_effector(const TrStance *stance, const TrGoal *goal)
{
  const TrRigIndex *rigs = stance->state->system->rigs;
  return goal->type == TR_GOAL_ORIENT ? rigs->link[goal->bone] : rigs->carrier[goal->anchor];
}

/* Whether a goal acts on a link or on one below it. */
static inline gboolean tr_stance_moves(const TrStance *stance, guint link, const TrAim *aim)
{
  const guint effector = tr_stance_effector(stance, aim->goal);
  return effector >= link && effector < stance->rig->links[link].end;
}
