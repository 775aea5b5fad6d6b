/* Synthesis in the editor. While its panel is open, a search follows the scene's target and the
 * brief, and starts again whenever either changes. */
#pragma once

#include "src/design/synthesis.h"
#include "src/editor/editor.h"

/* For the editor itself, as it takes a document, drops it, and has edited it. A scene that is a
 * target and nothing else opens the panel. */
void tr_editor_start_designing(TrEditor *self);
void tr_editor_drop_designing(TrEditor *self);
void tr_editor_follow_targets(TrEditor *self);

/* With no target yet, it takes the tool that sketches one. */
void tr_editor_open_synthesis(TrEditor *self, gboolean is_open);
void tr_editor_set_marking(TrEditor *self, TrMarking marking);

/* Each of these is one step of undo. */
void tr_editor_set_targets(TrEditor *self, const TrTargets *targets);
gboolean tr_editor_load_targets(TrEditor *self, const char *path, GError **error);
void tr_editor_clear_targets(TrEditor *self);
gboolean tr_editor_has_targets(const TrEditor *self);

void tr_editor_set_brief(TrEditor *self, const TrBrief *brief);
gboolean tr_editor_can_search(const TrEditor *self);
/* With the next seed. */
void tr_editor_search_again(TrEditor *self);
/* Keeps the candidates found so far. */
void tr_editor_cancel_search(TrEditor *self);
/* What to say in place of candidates, when there are none. */
char *tr_editor_search_advice(const TrEditor *self);

/* Puts it in the scene as one step of undo, and plays. It takes the place of the last one chosen,
 * if nothing but the target has been edited since. */
void tr_editor_choose_candidate(TrEditor *self, guint rank);
gboolean tr_editor_is_candidate_chosen(const TrEditor *self, guint rank);

/* Fits the selected trace, or else the first, to the target. It changes the selected dimensions, or
 * with none selected all, as one step of undo. */
gboolean tr_editor_can_tune(const TrEditor *self);
void tr_editor_tune(TrEditor *self);
