/* The handles of the one selected thing: arrows that move a point in space, rings that turn a
 * joint, and the ends of its limits. */
#pragma once

#include "src/draw/picture.h"

enum { TR_MOST_HANDLES = 6 };

typedef enum { TR_HANDLE_MOVE, TR_HANDLE_TURN, TR_HANDLE_LIMIT } TrHandleType;

typedef struct {
  TrHandleType type;
  gboolean is_straight; /* it runs along its axis, rather than round it */
  TrVec3 origin, axis;
  TrVec3 zero;       /* from the origin to where its value is 0, unless it is straight */
  double value;      /* radians, or a length */
  const char *label; /* of a limit, for gettext */
  guint field;       /* that a limit sets */
  guint colour;      /* the axis of the scene whose colour it has, or TR_NONE */
} TrHandle;

typedef struct {
  TrHandle items[TR_MOST_HANDLES];
  guint n;
  guint lit; /* or TR_NONE */
} TrHandles;

/* Rings are only for posing. */
TrHandles tr_handles_of(const TrPicture *picture, TrId id, gboolean poses);
void tr_handles_paint(const TrHandles *handles, const TrPicture *picture, cairo_t *cr);
/* The index of the one at a pixel, or TR_NONE. */
guint tr_handles_pick(const TrHandles *handles, const TrCamera *camera, TrVec3 pixel);

/* How far a handle goes as the pointer moves from one pixel to another. */
double tr_handle_travel(const TrHandle *handle, const TrCamera *camera, TrVec3 from, TrVec3 to);
/* What dragging a bone itself turns it about: its hinge, or else the line of sight. */
TrHandle tr_handle_of_bone(const TrPicture *picture, guint bone);
