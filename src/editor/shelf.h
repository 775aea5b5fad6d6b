/* Parts from outside the scene: scene files with ports, built in or in the user's own folder. */
#pragma once

#include "src/editor/editor.h"

char *tr_shelf_folder(void);

/* Takes a scene, and gives one that has only parts: any of its own, and last, if it draws anything,
 * itself under this name. */
TrDocument *tr_shelf_wrap(TrDocument *scene, const char *name);
/* The last part of such a scene. */
const TrRecord *tr_shelf_part(const TrDocument *wrapped);

/* Writes the selected part to the user's folder, beside any that is there already. */
void tr_editor_shelve_part(TrEditor *self);
/* Gives the scene the parts of a file, and the file itself if it draws anything, as links. One step
 * of undo. */
gboolean tr_editor_link_parts(TrEditor *self, const char *path, GError **error);
