#include "src/editor/drawers.h"

#include "src/editor/capturing.h"
#include "src/editor/designing.h"
#include "src/editor/plotting.h"
#include "src/editor/timing.h"

void tr_editor_close_other_drawers(TrEditor *self, TrDrawer opening)
{
  if (opening != TR_DRAWER_TIMELINE && self->timing.is_open)
    tr_editor_open_timeline(self, FALSE);
  if (opening != TR_DRAWER_CAPTURE && self->timing.shows_captures)
    tr_editor_open_captures(self, FALSE);
  if (opening != TR_DRAWER_PLOTS && self->shows_plots)
    tr_editor_open_plots(self, FALSE);
  if (opening != TR_DRAWER_SYNTHESIS && self->designing.is_open)
    tr_editor_open_synthesis(self, FALSE);
}
