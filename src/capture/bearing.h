/* How a capture's numbers stand to the world. Few files say, so it is guessed. */
#pragma once

#include "src/capture/body.h"

typedef struct {
  double unit;       /* in metres */
  TrVec3 up, facing; /* two of the file's axes: those that become +y and +z */
} TrBearing;

/* Whatever is 0 in `given` is as the file says, or else guessed from the body: that its legs are of
 * a person's length, that it is mostly upright, and that it starts by facing the viewer. */
TrBearing tr_bearing_of(const TrCapture *capture, TrBearing given);
/* The facing that only stands a file up, and so keeps its heading. */
TrVec3 tr_plain_facing(TrVec3 up);
/* From the file's axes to the scene's. */
TrQuat tr_bearing_turn(TrBearing bearing);

/* Of a capture's own joints, as its first frame has them. `up` may be null. */
TrBody tr_capture_body(const TrCapture *skeleton, TrVec3 up);
/* Guesses look at every so many frames. */
guint tr_capture_glance(const TrCapture *capture);
/* 1 if the first frame is a pose for calibration that the motion jumps away from; otherwise 0. */
guint tr_capture_first_moving(const TrCapture *capture);
