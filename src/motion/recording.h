/* Bakes what moves by force into keys, which then hold it, so that it is simulated no more. */
#pragma once

#include "src/model/progress.h"
#include "src/motion/player.h"

typedef struct TrRecording TrRecording;

/* From a scene that is solved. It keeps nothing of it, so any thread may run it. */
TrRecording *tr_recording_new(const TrAssembly *assembly);
void tr_recording_free(TrRecording *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrRecording, tr_recording_free)

/* Plays it to its end. When it is cancelled it returns FALSE with no error. */
gboolean tr_recording_run(TrRecording *self, TrProgress *progress, GError **error);
/* To the scene that it was made from. Returns how many keys that takes. */
guint tr_recording_apply(const TrRecording *self, TrDocument *scene);
