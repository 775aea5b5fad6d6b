/* Makes actors, and gives them things to do. Each is one step of undo. */
#pragma once

#include "src/editor/editor.h"
#include "src/kinds/script.h"

/* Something is selected that can act, and is in no actor. */
gboolean tr_editor_can_make_actor(const TrEditor *self);
/* Born at frame 0, so that nothing changes yet. It is selected, and the timeline is opened. */
void tr_editor_make_actor(TrEditor *self);

/* Within an edit, for an instance that is about to be detached: an actor that names it names its
 * points instead. */
void tr_actor_let_go_of(TrDocument *document, const TrRecord *instance);

/* These are for the actor that the selection belongs to, or else the only one. */
gboolean tr_editor_can_add_action(const TrEditor *self, TrVerb verb);
/* At the playhead, in the first list that is over by then. The playhead goes to its end. */
void tr_editor_add_action(TrEditor *self, TrVerb verb);

/* What stands for a field of an actor or an action that is left out; may be empty. */
char *tr_script_hint(const TrDocument *document, const TrRecord *record, guint field);
