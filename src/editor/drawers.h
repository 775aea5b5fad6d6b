/* The panels under the play bar, of which one is open at most. */
#pragma once

#include "src/editor/editor.h"

typedef enum {
  TR_DRAWER_TIMELINE,
  TR_DRAWER_CAPTURE,
  TR_DRAWER_PLOTS,
  TR_DRAWER_SYNTHESIS
} TrDrawer;

void tr_editor_close_other_drawers(TrEditor *self, TrDrawer opening);
