/* The editor's state in words. */
#pragma once

#include "src/editor/editor.h"

/* What the tool wants next, or what the pointer is over. */
char *tr_editor_hint(const TrEditor *self);
/* "1 degree of freedom · solved in 0.02 ms" */
char *tr_editor_summary(const TrEditor *self);
/* The solver and the iteration that a pane shows. */
char *tr_editor_pane_caption(const TrEditor *self, guint pane);
