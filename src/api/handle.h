/* What a TrammelScene is: a subject, and what has been worked out from it since it last changed. */
#pragma once

#include "src/api/call.h"
#include "src/draw/still.h"
#include "src/headless/sampler.h"

typedef struct {
  const TrSolver *solver;
  char *clip; /* or NULL */
  gboolean has_view;
  TrView view;
  TrLook look;
  gboolean shows_rig;
  guint blur;
} TrOptions;

struct TrammelScene {
  TrSubject subject; /* it has no assembly while it is only a drawing */
  TrOptions options;
  TrSampler *sampler; /* or NULL */
  GPtrArray *warnings;
  gboolean is_vetted; /* it has warned of what its records leave out */
};

/* With no document yet. Its messages start with `path`, or for NULL with a word for a scene. */
TrammelScene *tr_handle_new(const char *path);
/* Takes the document as its drawing, in place of any other. */
void tr_handle_take(TrammelScene *scene, TrDocument *document);
/* Call it after anything that moves the pose or changes a field. */
void tr_handle_note_move(TrammelScene *scene);

/* These check that there is a scene, and bring it as far as a call needs. */
gboolean tr_call_assemble(TrCall *call, TrammelScene *scene);
/* With its skins, and the clip that its options ask for. */
gboolean tr_call_dress(TrCall *call, TrammelScene *scene, guint *clip);
/* Assembles it too. NULL if there is none of that name. */
const TrRecord *tr_call_find(TrCall *call, TrammelScene *scene, const char *name);
/* The same for a point: its anchor, or TR_NONE. */
guint tr_call_find_point(TrCall *call, TrammelScene *scene, const char *point);

/* For work that is done whether or not the scene holds: makes a warning of the call's error if that
 * is all it says, and returns whether none is left. */
gboolean tr_call_forgive_conflict(TrCall *call, const TrammelScene *scene);
