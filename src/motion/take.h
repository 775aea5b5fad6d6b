/* A take is a scene partway through being played. It only goes forward, each pose following on from
 * the last, which is what keeps a mechanism on its branch and a limb's spare freedoms still. */
#pragma once

#include "solvers/bone.h"
#include "solvers/dynamics.h"
#include "src/motion/particles.h"
#include "src/motion/score.h"

/* A stretch of time in which the same constraints are on. Its document has the pose that it began
 * in, and the animated values of whichever frame was last asked for. */
typedef struct {
  TrDocument *document;
  TrCompiled *compiled;
  const TrSystem *system;
  /* How far the joints and the goals were from their wishes when it began. That fades. */
  double start;
  TrJointPose *joint_gaps; /* by bone */
  TrTarget *goal_gaps;     /* by goal */
} TrAct;

/* What a driver has done at its speed. */
typedef struct {
  TrId record;
  double value, speed;
  double origin;         /* what its formula came to, which a keyed parameter may change */
  gboolean follows_time; /* its formula says where it is when, so its speed does not count */
} TrRunning;

typedef struct {
  const TrScore *score;
  double handover;       /* frames */
  gboolean has_formulas; /* that keys or the time can change */
  gboolean has_switches, has_paths;
  gboolean has_keyed_forces;
  TrParticles *particles; /* shared, or NULL; the player moves them on */
  TrAct *act;             /* shared */
  TrState *state;
  double frame;
  GArray *running;
  TrMomentum *momentum; /* shared; NULL until something has moved by force */
  GBytes *trails; /* TrVec3: each pen in turn, for each of the last frames; NULL unless forces move
                     any */
  GArray *hands;  /* TrHand; the player's */
  char *trouble;  /* what could not be done at this frame, or NULL */
} TrTake;

/* At frame 0, from the scene in its own pose, stored. */
TrTake *tr_take_new(const TrScore *score, const TrAssembly *assembly, GArray *hands);
void tr_take_free(TrTake *take);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrTake, tr_take_free)

/* By a frame at most. */
void tr_take_advance(TrTake *take, double frame);
/* A constraint holds from the frame that it comes on, so this takes the pose part of the way there
 * beforehand. It is only for show: the take must then go no further. */
void tr_take_look_ahead(TrTake *take);
/* A document of its own with the values of its frame, though not yet its pose. */
TrDocument *tr_take_document(const TrTake *take);

/* A take at rest, in little memory. All that are unpacked from one go on alike, to the bit. */
typedef struct {
  TrTake take; /* with no state */
  GBytes *pose;
} TrPackedTake;

TrPackedTake *tr_take_pack(const TrTake *take);
TrTake *tr_take_unpack(const TrPackedTake *packed);
void tr_packed_take_free(TrPackedTake *packed);
