/* The axes in the corner, under any tool: a drag orbits, and a click looks along an axis. */
#include "src/draw/grid.h"
#include "src/editor/tools.h"
#include "src/editor/view.h"

static void press(TrEditor *self, guint clicks)
{
  self->gesture->followed = self->gesture->pointer;
}

static void move(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  if (gesture->stage == TR_GESTURE_PRESSED &&
      tr_distance(gesture->pointer, gesture->pressed) > TR_DRAG_THRESHOLD)
    gesture->stage = TR_GESTURE_ORBIT;
  if (gesture->stage != TR_GESTURE_ORBIT)
    return;
  tr_editor_orbit(self, tr_sub(gesture->pointer, gesture->followed));
  gesture->followed = gesture->pointer;
}

static void release(TrEditor *self)
{
  if (self->gesture->stage == TR_GESTURE_PRESSED)
    tr_gizmo_click(&self->camera, self->gesture->pressed);
}

const TrToolHandlers tr_tool_gizmo = {press, move, release, NULL};
