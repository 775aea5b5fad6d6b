/* While a part is edited, its master is the editor's document and the scene waits. All that is done
 * to it is one step of the scene's undo. */
#pragma once

#include "src/editor/editor.h"

struct TrOpenPart {
  TrDocument *scene;
  TrId part;
  guint saved_revision; /* these are the scene's */
  TrCamera camera;
  TrEditorMode mode;
};

void tr_open_part_free(TrOpenPart *open_part);

/* The selected part, or that of the selected instance. */
gboolean tr_editor_can_edit_part(const TrEditor *self);
void tr_editor_edit_part(TrEditor *self);
/* Goes back to the scene. If the part would break that, it stays open. TRUE if none is open. */
gboolean tr_editor_close_part(TrEditor *self, GError **error);
void tr_editor_finish_part(TrEditor *self);
void tr_editor_discard_part(TrEditor *self);

/* Makes the selected point a port, or no longer one. */
gboolean tr_editor_can_toggle_port(const TrEditor *self);
void tr_editor_toggle_port(TrEditor *self);

/* The whole scene as it would be saved now, without closing any part. */
gboolean tr_editor_save_copy(const TrEditor *self, const char *path, GError **error);
