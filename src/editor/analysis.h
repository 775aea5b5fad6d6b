/* Works out the traces and the diagnosis, and finishes a solve that ran out of time. A small scene
 * has them at once; a large one gets them from another thread, through the main loop. */
#pragma once

#include "src/editor/editor.h"

/* The old traces stay in view until there are new ones. */
void tr_editor_analyse(TrEditor *self);
/* Forgets the diagnosis, and abandons any work on it. */
void tr_editor_drop_analysis(TrEditor *self);
