/* Finds what is under the pointer. */
#pragma once

#include "src/draw/picture.h"

/* The record at a pixel, or TR_NONE. With `wanted` other than TR_SLOT_NONE, only records that
 * provide it count. */
TrId tr_pick(const TrPicture *picture, TrVec3 pixel, TrSlot wanted);

/* The records that lie wholly in a box of pixels: an array of TrId. */
GArray *tr_pick_box(const TrPicture *picture, TrVec3 corner, TrVec3 opposite);

/* The pixel at which a record's main value is written, or else where the record is. */
TrVec3 tr_pick_label_place(const TrPicture *picture, TrId id);
