/* Keeps the editor's skins meshed, weighted and on the stage, and says how they are shown. */
#pragma once

#include "src/draw/probe.h"
#include "src/editor/editor.h"

/* After an edit. Whatever takes time is done on another thread, once any drag has ended. */
void tr_editor_dress(TrEditor *self);
/* Only that much, for another frame. */
void tr_editor_restage(TrEditor *self);
void tr_editor_resume_dressing(TrEditor *self);
void tr_editor_drop_skins(TrEditor *self);

gboolean tr_editor_has_skins(const TrEditor *self);
/* Posed and deformed, or NULL if there are no skins. */
TrStage *tr_editor_stage(const TrEditor *self);
/* What of the skins is at a pixel. */
TrHit tr_editor_probe(const TrEditor *self, TrVec3 pixel);

void tr_editor_set_look(TrEditor *self, TrLook look);
void tr_editor_show_rig(TrEditor *self, gboolean shown);
/* Shows the edges and the heat map that the mode, the tool and the brushes call for. */
void tr_editor_restyle(TrEditor *self);
/* Whether the skins were last painted quickly, and should be polished once they are still. */
gboolean tr_editor_wants_polish(const TrEditor *self);
void tr_editor_polish(TrEditor *self);

/* A clip of a skin's file can be played instead of the rig. TR_NONE goes back to the rig. */
guint tr_editor_n_clips(const TrEditor *self);
void tr_editor_show_clip(TrEditor *self, guint clip);
gboolean tr_editor_shows_clip(const TrEditor *self);
/* The one that is shown, or else the first if the scene has no motion of its own; or TR_NONE. */
guint tr_editor_clip_to_export(const TrEditor *self);
char *tr_editor_clip_title(const TrEditor *self, guint clip);
/* How long the one that is shown lasts. */
double tr_editor_clip_seconds(const TrEditor *self);
