/* A player gives any frame of a scene, the same to the bit however it is reached. Every frame comes
 * of playing from frame 0, and checkpoints make the way short. It is for one thread at a time. */
#pragma once

#include "solvers/dynamics.h"
#include "src/motion/particles.h"
#include "src/motion/score.h"
#include "src/motion/travel.h"
#include "src/skin/stage.h"

/* A frame owns all that it has, and any thread may use it. */
typedef struct {
  double frame;
  TrAssembly *assembly; /* its document has the frame's values, the scene's ids, and no keys */
  GArray *accents;
  char *trouble;          /* what could not be done, or NULL */
  TrTravel *trails;       /* of traced points that move by force, or NULL */
  TrParticles *particles; /* NULL with no emitter */
} TrFrame;

void tr_frame_free(TrFrame *frame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrFrame, tr_frame_free)
/* Posed. The wardrobe is that of the scene itself. */
TrStage *tr_frame_stage(const TrFrame *frame, const TrWardrobe *wardrobe);

typedef struct TrPlayer TrPlayer;

/* From a scene that is solved. It keeps nothing of the assembly or its document. */
TrPlayer *tr_player_new(const TrAssembly *assembly);
void tr_player_free(TrPlayer *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrPlayer, tr_player_free)

const TrScore *tr_player_score(const TrPlayer *player);
/* The scene's `end`, or else its last key or the end of its last strip. */
guint tr_player_last_frame(const TrPlayer *player);
/* The same, but with none of those it is ten seconds of motion by force, one turn of the first
 * driver, or two seconds. */
guint tr_player_film_end(const TrPlayer *player);

/* `frame` may have a fraction. One before 0 is 0, and the scene's `hold` applies. */
TrFrame *tr_player_frame(TrPlayer *player, double frame);
/* Just the pose of a whole frame, and its trouble or NULL. They last until the player is next used.
 */
const TrState *tr_player_state(TrPlayer *player, guint frame, const char **trouble);
/* What moved by force on the way to a whole frame, or NULL. It lasts as a state does. */
const TrMomentum *tr_player_momentum(TrPlayer *player, guint frame);
/* Where a point is then, with its actor, seen or not. */
TrVec3 tr_player_point(TrPlayer *player, double frame, TrId point);
/* Works toward a frame until a monotonic time, and returns how far it has got. That frame is then
 * quick to give. */
double tr_player_approach(TrPlayer *player, double frame, gint64 deadline);

/* Adds a grab, and then its place at each later frame in turn, which must come before that frame is
 * asked for. */
void tr_player_take_hold(TrPlayer *player, guint frame, TrId point, TrVec3 at);
void tr_player_move_hand(TrPlayer *player, TrVec3 at);
/* Its places so far, as TrVec3. */
const GArray *tr_player_hand(const TrPlayer *player);
