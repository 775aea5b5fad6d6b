/* A reel is a clip as curves of a scene's records, whether it is made of keys, is in a skin's
 * file, or is a capture. */
#pragma once

#include "src/assembly/assembly.h"
#include "src/motion/curve.h"

typedef struct {
  char *name;
  TrId skin;      /* whose file has it, or TR_NONE */
  guint index;    /* there */
  TrId capture;   /* that it is, or TR_NONE */
  double length;  /* its last frame */
  GArray *curves; /* NULL until tr_reel_load() */
} TrReel;

static inline gboolean tr_reel_is_of_keys(const TrReel *reel)
{
  return reel->skin == TR_NONE && reel->capture == TR_NONE;
}

/* An array of TrReel: the clips of keys, and then those of each capture and skin. */
GArray *tr_reels_of(const TrDocument *document);
/* The one that a strip plays, or NULL. */
TrReel *tr_reel_for(const GArray *reels, const TrRecord *strip);
/* `assembly` is the scene in its own pose, with its keys. A file's clip is sampled at each frame.
 */
void tr_reel_load(TrReel *reel, const TrAssembly *assembly);

/* A strip, laid out in the scene's time. */
typedef struct {
  TrId record;
  TrReel *reel;      /* NULL if there is no such clip */
  double start, end; /* in the scene */
  double from, to;   /* in the clip */
  double speed, layer;
  double fade_in, fade_out; /* NAN if it holds its pose before, or after */
  TrCycle cycle;
  gboolean adds;
} TrStrip;

/* An array of TrStrip, by layer and then by start. */
GArray *tr_strips_of(const TrDocument *document, const GArray *reels);
/* From 0 to 1, apart from its weight. */
double tr_strip_fade(const TrStrip *strip, double frame);
/* The clip's frame, which counts on past `to` as it repeats. */
double tr_strip_frame(const TrStrip *strip, double frame);
