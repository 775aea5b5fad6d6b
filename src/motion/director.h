/* The director has a scene's actors and their lists of actions (Bergeron, Graphics Interface 1983),
 * laid out in the scene's frames. All that it says of a frame is in closed form. It keeps nothing
 * of the document. */
#pragma once

#include "src/assembly/blocking.h"
#include "src/kinds/script.h"

typedef struct {
  TrId record;
  double birth, death; /* it is seen at both; `death` may be infinite */
  TrVec3 pivot;        /* in the scene's own pose */
  guint first_action, n_actions;
} TrPerformer;

typedef struct {
  TrId record;
  guint performer;
  TrVerb verb;
  double list;
  double start, end;
  double due; /* where it would start with no `start` of its own */
  gboolean eases, has_centre;
  TrVec3 direction; /* a move's whole way, or a turn's unit axis */
  double amount;    /* radians, a factor or a weight */
  TrVec3 centre;
  TrId morph;
} TrAction;

typedef struct {
  GArray *performers; /* TrPerformer, in the order of the file */
  GArray *actions;    /* TrAction, by performer, by list, and then in the order of the file */
  GArray *actor_of;   /* see troupe.h */
  double end;         /* the last death, or the end of the last action of one that stays; or 0 */
  double last_birth;  /* or 0 */
  gboolean is_spatial;
} TrDirector;

TrDirector *tr_director_new(const TrDocument *document);
void tr_director_free(TrDirector *director);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrDirector, tr_director_free)

static inline const TrPerformer *tr_director_performer(const TrDirector *director, guint index)
{
  return &g_array_index(director->performers, TrPerformer, index);
}

static inline const TrAction *tr_director_action(const TrDirector *director, guint index)
{
  return &g_array_index(director->actions, TrAction, index);
}

/* The one that a record belongs to, as an actor and its actions do too; or NULL. */
const TrPerformer *tr_director_performer_of(const TrDirector *director, TrId id);
/* NULL if the record is no action. */
const TrAction *tr_director_find_action(const TrDirector *director, TrId id);

/* The scene's frame at which a record's clock reads 0. */
double tr_director_birth(const TrDirector *director, TrId id);
/* The first whole frame from then on, which is when forces take it. */
double tr_director_first_frame(const TrDirector *director, TrId id);
/* As the birth, for the clock that a key's frame is on; 0 for any other record, or a key of a clip.
 */
double tr_director_key_origin(const TrDirector *director, const TrRecord *key);
/* How many of the frames up to `frame` come after a record's birth. */
double tr_director_frames_lived(const TrDirector *director, TrId id, double frame, double frames);
/* Takes an array of TrCurve from their actors' clocks to the scene's. */
void tr_director_retime(const TrDirector *director, GArray *curves);

/* How much of it is done, from 0 to 1. */
double tr_action_progress(const TrAction *action, double frame);
/* `performer` may be NULL. */
TrPresence tr_director_presence(const TrDirector *director, const TrPerformer *performer,
                                double frame);
/* NULL if there are no actors. */
TrBlocking *tr_director_block(const TrDirector *director, double frame);
