/* A shutter averages pictures as a camera does, in linear light. Pixels are 0xRRGGBB. */
#pragma once

#include <glib.h>

typedef struct TrShutter TrShutter;

TrShutter *tr_shutter_new(gsize n_pixels);
void tr_shutter_free(TrShutter *shutter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrShutter, tr_shutter_free)

void tr_shutter_add(TrShutter *shutter, const guint32 *pixels);
/* Gives the average of one picture or more, and starts again. What was the same in all is exact. */
void tr_shutter_close(TrShutter *shutter, guint32 *pixels);
