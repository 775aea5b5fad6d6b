/* Pointer and key events, and the state of what they are in the middle of. */
#pragma once

#include "solvers/bone.h"
#include "src/draw/handles.h"
#include "src/editor/editor.h"

typedef enum {
  TR_HOLD_EXTEND = 1 << 0,  /* Shift: add to the selection */
  TR_HOLD_NO_SNAP = 1 << 1, /* Ctrl */
} TrHeld;

typedef enum { TR_KEY_ESCAPE, TR_KEY_ENTER, TR_KEY_BACKSPACE } TrKey;

typedef enum {
  TR_GESTURE_NONE,
  TR_GESTURE_PRESSED, /* a click, unless it moves */
  TR_GESTURE_BOX,
  TR_GESTURE_POSE,   /* from here to a stroke, they are edits under way */
  TR_GESTURE_GROUND, /* moving a grounded point, with the rest following */
  TR_GESTURE_RESHAPE,
  TR_GESTURE_GRAB,   /* of something that moves by force, in play */
  TR_GESTURE_TURN,   /* a joint, or one of its limits */
  TR_GESTURE_SLIDE,  /* the value of a variable */
  TR_GESTURE_STROKE, /* of a skin tool */
  TR_GESTURE_ORBIT,
  TR_GESTURE_UNSETTLE, /* moving a point freely while the solver is paused */
} TrGestureStage;

/* A place that was clicked: a point that is there, or where a new one will go. */
typedef struct {
  TrId point;
  TrVec3 at;
} TrSpot;

typedef struct TrReshape TrReshape;
typedef struct TrStroke TrStroke;

struct TrGesture {
  TrGestureStage stage;
  gboolean has_pointer;
  guint pane;
  TrVec3 pointer, pressed; /* pixels in the pane */
  TrHeld held;

  TrId target;  /* what was pressed, or what the handle there belongs to */
  TrId clicked; /* what was pressed, under any handle */
  gboolean is_double_click;
  gboolean is_on_path; /* it was a key of the point's path */
  guint anchor;        /* what is dragged */
  TrVec3 start;        /* where that was */
  gboolean lags;       /* the solver ran out of time before reaching the pointer */
  TrReshape *reshape;
  TrVec3 *grabbed;      /* the pose at the start of a drag */
  double driven, sense; /* where a dragged crank last was, and which way it was going */

  double grab_frame; /* when a grab took hold, and where its hand is */
  TrVec3 hand;

  gboolean is_on_gizmo, has_handle; /* since the press */
  guint handle_index;
  TrHandle handle;
  TrVec3 followed; /* the pixel that a turn, an orbit or a brush has got to */
  double travel;   /* of the handle */
  TrJointPose start_pose;
  TrQuat start_turn; /* of the bone or the skin, in the scene */

  gboolean is_on_readout; /* since the press */
  double start_value;

  TrStroke *stroke;
  gboolean has_stroked; /* it has changed its skin */

  TrTargets *marked;  /* the target as the press so far would leave it, or NULL */
  guint marked_index; /* the point of it that is being moved or aimed */
  gboolean aims;

  GArray *spots;          /* TrSpot: the clicks of a drawing tool so far */
  GString *typed;         /* its length */
  gboolean began_drawing; /* with this press */
};

TrGesture *tr_gesture_new(void);
void tr_gesture_free(TrGesture *gesture);

/* Pixels are from the top left of the canvas. `clicks` is 2 for a double click. */
void tr_editor_press(TrEditor *self, TrVec3 pixel, guint clicks, TrHeld held);
void tr_editor_move(TrEditor *self, TrVec3 pixel, TrHeld held);
void tr_editor_release(TrEditor *self, TrVec3 pixel, TrHeld held);
void tr_editor_leave(TrEditor *self);
/* These return whether they used the key. */
gboolean tr_editor_key(TrEditor *self, TrKey key);
gboolean tr_editor_type(TrEditor *self, gunichar character);

/* NULL is the tool that selects and drags. */
void tr_editor_set_tool(TrEditor *self, const TrKind *kind);
void tr_editor_set_mode(TrEditor *self, TrEditorMode mode);

/* Any but the one that selects. */
gboolean tr_editor_has_tool(const TrEditor *self);
gboolean tr_editor_is_dragging(const TrEditor *self);
/* Rolls back a drag. */
void tr_editor_cancel_drag(TrEditor *self);
/* The same, and forgets the clicks of a drawing tool. */
void tr_editor_cancel_gesture(TrEditor *self);
