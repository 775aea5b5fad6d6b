/* The names that places on a person go by. */
#pragma once

#include "src/capture/landmarks-body.h"

/* What the points of a file are. "Thigh" is a marker halfway down it, or else the hip joint. */
typedef enum {
  TR_ON_SKIN = 1 << 0,
  TR_KEY_POINTS = 1 << 1,
  TR_BONE_HEADS = 1 << 2,
} TrDialect;

typedef struct {
  guint dialects;
  TrBodySide side; /* TR_LEFT for one of a pair */
  TrSegment segment;
  gint16 at[3], slack[3]; /* millimetres, on the standard person */
  /* As TrWords has them, with spaces between. A last * is any ending, and a last # any number. */
  const char *stems;
} TrLandmarkRow;

/* The first row that the name fits, or NULL. */
const TrLandmarkRow *tr_landmark_row(TrDialect dialect, gboolean has_side, const char *stem);
