/* The path of a hand that holds a point in play, as a `grab` record keeps it. */
#pragma once

#include "src/model/record.h"

typedef enum { TR_GRAB_FRAME, TR_GRAB_PATH } TrGrabField;

/* How many places it has: one at its frame, and one for each after. */
guint tr_grab_length(const TrRecord *grab);
TrVec3 tr_grab_place(const TrRecord *grab, guint index);
/* From an array of TrVec3. */
TrRecord *tr_grab_new(TrId point, double frame, const GArray *places);
