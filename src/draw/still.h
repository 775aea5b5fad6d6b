/* A still is a whole scene with its traces, fitted to a sheet: for files and thumbnails. */
#pragma once

#include "src/draw/camera.h"
#include "src/draw/picture.h"

enum { TR_LARGEST_STILL = 16384, TR_STILL_WIDTH = 1280, TR_STILL_HEIGHT = 800 };

typedef struct {
  int width, height;
  const TrPalette *palette;
  gboolean bare; /* no text and no badges */
  double grain;  /* how large strokes and joints are, against the canvas's; 0 to suit its size */
  /* To look the same way as. With NULL it is the scene's camera, or oblique if there is depth. */
  const TrCamera *like;
  TrStage *stage;               /* the assembly's skins, or NULL */
  const TrCue *cue;             /* or NULL */
  const TrParticles *particles; /* or NULL */
  const TrTravel *trails;       /* of what forces move, in place of the drivers' traces; or NULL */
  gboolean shows_rig;
  TrLook look;
} TrStill;

void tr_still_paint(const TrStill *still, const TrAssembly *assembly, cairo_t *cr);

/* Whether the name ends in .png, .svg or .pdf, in any letter case. */
gboolean tr_still_knows_format(const char *path);
gboolean tr_still_save(const TrStill *still, const TrAssembly *assembly, const char *path,
                       GError **error);
