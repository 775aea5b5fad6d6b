/* Lets heat settle in one piece: (L + H) w = H p for each joint, where L is the cotangent
 * Laplacian, H has each vertex's heat, and p is the joint's share of that heat. */
#pragma once

#include "src/skin/heat-shares.h"
#include "src/skin/heat-sources.h"

/* The part of the whole progress that a piece stands for. */
typedef struct {
  TrProgress *progress;
  double from, to;
} TrHeatStage;

/* `sources` and `shares` are the whole mesh's. Returns FALSE, with no shares changed, if no heat
 * reaches the piece or it is too tangled to solve. If it is cancelled it stops early. */
gboolean tr_heat_flow(const TrHeatMesh *mesh, guint piece, const TrHeatSource *sources,
                      TrShares *shares, TrHeatStage stage);
