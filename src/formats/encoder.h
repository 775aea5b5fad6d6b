/* The formats of films. Each has a file of its own, and a line in encoder.c. */
#pragma once

#include "src/model/progress.h"

/* What is to be written. A frame is its pixels as 0xRRGGBB under a byte that counts for nothing,
 * row after row with no gaps. */
typedef struct {
  const char *path;
  int width, height;
  double fps;
  guint first, last;    /* the frames' numbers */
  TrProgress *progress; /* only for whether it is cancelled; may be NULL */
} TrFootage;

/* Nothing is in place until `finish` succeeds. Errors start with the path; a step that is cancelled
 * fails with none. */
typedef struct {
  const char *ending;
  gboolean needs_ffmpeg;
  /* The footage must outlast what this returns. */
  gpointer (*open)(const TrFootage *footage, GError **error);
  /* Is shown frames from all over the film before any is packed. It may be NULL. */
  void (*preview)(gpointer output, const guint32 *pixels, gboolean is_last);
  /* The part of the work on a frame that several threads may do at once. */
  GBytes *(*pack)(gconstpointer output, const guint32 *pixels);
  /* In order. */
  gboolean (*write)(gpointer output, guint frame, GBytes *packed, GError **error);
  gboolean (*finish)(gpointer output, GError **error);
  GDestroyNotify free;
} TrEncoder;

extern const TrEncoder tr_encoder_gif, tr_encoder_mp4, tr_encoder_webm, tr_encoder_png;

/* By the name's ending, in any letter case; or NULL. */
const TrEncoder *tr_encoder_for(const char *path);
/* FALSE if it needs ffmpeg, and that is not installed. */
gboolean tr_encoder_is_usable(const TrEncoder *encoder);

/* The file that a frame of a PNG sequence goes to: out-0007.png for out.png. */
char *tr_sequence_path(const char *path, guint frame);
