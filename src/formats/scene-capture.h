/* Puts captures into scenes. */
#pragma once

#include "src/motion/feed.h"

/* Its record, and a strip that plays it. Returns the record's id. */
TrId tr_scene_add_capture(TrDocument *document, const char *path, TrAsset *asset);
/* Bones that are the capture's own skeleton, which it then drives. */
void tr_scene_add_actor(TrDocument *document, TrId capture);
/* A point that follows each of its markers. */
void tr_scene_add_markers(TrDocument *document, TrId capture);
/* A track for each bone, driver and parameter that has the name of one of its loose channels. */
void tr_scene_add_namesake_tracks(TrDocument *document, TrId capture);
/* Hangs from its shin each foot that a rig has apart from its leg, as a control. */
void tr_scene_attach_feet(TrDocument *document, TrId capture);
/* Foot lock takes over from the pins and goals that stood the figure on its feet, so those are
 * switched off. Returns whether there were any. */
gboolean tr_scene_free_feet(TrDocument *document, TrId capture);
TrId tr_scene_add_track(TrDocument *document, TrId capture, TrId target, const char *channel);

/* Fills an empty scene with a capture, its skeleton and its markers. Returns the capture's id. */
TrId tr_scene_show_capture(TrDocument *document, const char *path, TrAsset *asset);
/* Sets a field that is on or off. */
void tr_scene_switch_capture(TrDocument *document, TrId capture, TrCaptureField field,
                             gboolean is_on);
/* Makes the figure follow one joint, or TR_NONE, with a `map` record only if it takes one. */
void tr_scene_map_bone(TrDocument *document, const TrFeed *feed, guint stick, guint joint);
