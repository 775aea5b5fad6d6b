/* A PNG or JPEG picture: its file's bytes, and its pixels. It is shared, and never changed. */
#pragma once

#include <glib.h>

enum { TR_LARGEST_IMAGE_SIDE = 16384, TR_MOST_MEGAPIXELS = 100, TR_MOST_LEVELS = 15 };

typedef struct {
  guint width, height;
  guint32 *pixels; /* as Cairo has them: premultiplied 0xAARRGGBB, in rows from the top */
} TrPixels;

typedef struct {
  GBytes *file;
  gboolean is_jpeg;
  gboolean is_opaque;
  guint orientation;               /* as Exif numbers it; the pixels are as the file has them */
  guint n_levels;                  /* 0 if it is only carried along, and never drawn */
  TrPixels levels[TR_MOST_LEVELS]; /* each half as large as the last, down to one pixel */
} TrImage;

/* Errors do not name the file. */
TrImage *tr_image_new(GBytes *file, GError **error);
/* Checks only that it starts as a PNG or a JPEG does. */
TrImage *tr_image_new_unread(GBytes *file, GError **error);
/* Takes the pixels, which are from g_malloc(), and makes a PNG of them. */
TrImage *tr_image_new_from_pixels(TrPixels pixels);
/* Turned as a camera meant it to be seen. */
TrImage *tr_image_upright(TrImage *image);

/* These take NULL too. */
TrImage *tr_image_ref(TrImage *image);
void tr_image_unref(TrImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrImage, tr_image_unref)
