/* The tools. Each is a state machine over the editor's gesture. */
#pragma once

#include "src/editor/gesture.h"

typedef struct {
  void (*press)(TrEditor *self, guint clicks);
  void (*move)(TrEditor *self);
  void (*release)(TrEditor *self);   /* may be NULL */
  gboolean (*enter)(TrEditor *self); /* may be NULL */
} TrToolHandlers;

extern const TrToolHandlers tr_tool_select, tr_tool_draw, tr_tool_stamp, tr_tool_gizmo;
extern const TrToolHandlers tr_tool_attach, tr_tool_readout;
/* These make the target: a freehand curve, or a point or a pose with each press. */
extern const TrToolHandlers tr_tool_sketch, tr_tool_mark;

/* A press that moves this many pixels is a drag. */
#define TR_DRAG_THRESHOLD 5.0

/* What is under the pointer: see tr_pick(). */
TrId tr_editor_pick(const TrEditor *self, TrSlot wanted);
/* Whether a press now is for tr_tool_readout. */
gboolean tr_editor_is_on_readout(const TrEditor *self);
/* Asks for the value of the selected variable. Returns FALSE if that is not what is selected. */
gboolean tr_editor_type_variable(TrEditor *self);
/* The skin under it, and the body that moves that part most; or TR_NONE. */
TrId tr_editor_pick_skin(const TrEditor *self);
TrId tr_editor_pick_mover(const TrEditor *self);

/* Moves a place along the line of sight into the middle of a solid skin, if it is seen over one. */
gboolean tr_editor_sink(const TrEditor *self, TrVec3 *at);
/* A place drawn toward a grid line that is near, and otherwise rounded to what a pixel can tell. */
TrVec3 tr_editor_snap(const TrEditor *self, TrVec3 at);

/* Where a drawing tool's next click would land, with any typed length. */
TrSpot tr_editor_next_spot(const TrEditor *self);
/* Where an earlier click is now: a point may have moved since. */
TrVec3 tr_editor_spot_place(const TrEditor *self, guint index);
