/* Poses a stage, and gives what it then shows. */
#pragma once

#include "src/skin/stage.h"

/* The carriers move the nodes, and then a clip overrides whatever it has a channel for. The state
 * is as it was solved, and actors come on top. */
void tr_stage_pose(TrStage *stage, const TrState *state, TrCue cue);
/* Brings the pieces' vertices to the pose, unless they are in it. */
void tr_stage_deform(TrStage *stage);

/* Where a carrier's first point is in the pose. */
TrVec3 tr_stage_head(const TrStage *stage, guint carrier);
/* Where one of a piece's vertices is taken from its mesh's space, at rest or in the pose. */
TrAffine tr_piece_map(const TrStage *stage, const TrPiece *piece, guint vertex, gboolean at_rest);
/* A piece's vertices in the scene at rest, without its morphs. */
TrFloat3 *tr_piece_rest(const TrStage *stage, const TrPiece *piece);

/* Its asset, with the nodes in the pose. */
TrAsset *tr_stage_export(const TrStage *stage);
/* Plain meshes, with the vertices in the pose. */
TrAsset *tr_stage_freeze(TrStage *stage);
