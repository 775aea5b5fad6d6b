/* A feed is a capture record made ready to drive a scene: its motion, the figure that follows it,
 * and the map between the two. It lasts until the document is next changed. */
#pragma once

#include "src/capture/retarget.h"
#include "src/kinds/capture.h"

/* A longer one is cut short. */
enum { TR_MOST_FED_POSES = 20000000 };

typedef struct {
  const TrDocument *document;
  const TrRecord *record;
  TrCapture *capture;
  TrActor *actor;
  TrTreatment treatment; /* at the scene's rate */
  TrPuppet puppet;       /* may have no bones; each bone's `owner` is its record */
  guint *found;          /* by bone: the joint that it would follow with no `map` record */
} TrFeed;

/* NULL if the record has no motion. The error does not name the record. */
TrFeed *tr_feed_new(const TrDocument *document, const TrRecord *record, GError **error);
void tr_feed_free(TrFeed *feed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrFeed, tr_feed_free)

/* The last frame of its clip, in the scene's frames. This needs no feed. */
double tr_feed_length(const TrDocument *document, const TrRecord *record);
/* How many of the scene's units one of the file's is. */
double tr_feed_scale(const TrFeed *feed);
/* The actor's joint of this name, or TR_NONE. */
guint tr_feed_find_joint(const TrFeed *feed, const char *name);

gboolean tr_feed_moves_figure(const TrFeed *feed);
/* By any bone or track. */
gboolean tr_feed_is_followed(const TrFeed *feed);
/* Whether keys that are in no clip hide any of what it does to its figure. */
gboolean tr_feed_is_overruled(const TrFeed *feed);

/* Why a capture, a map or a track does nothing or less than it is asked to, or NULL. */
char *tr_feed_complaint(const TrFeed *feed, const TrRecord *record);

/* For feed.c. */
void tr_feed_find_puppet(TrFeed *feed);
