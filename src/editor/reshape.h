/* Drags that change the design rather than the pose. */
#pragma once

#include "src/assembly/assembly.h"

/* Moves the points of some records. The dimensions that tie them to the rest are measured afresh,
 * unless they are formulas; every other constraint holds. */
typedef struct TrReshape TrReshape;

TrReshape *tr_reshape_new(const TrAssembly *assembly, TrIndices records);
void tr_reshape_free(TrReshape *reshape);
/* The points that it moves, with any notes and skins. */
TrIndices tr_reshape_points(const TrReshape *reshape);
/* Changes the document, which must then be compiled again. `offset` is from the start. Like the
 * next, it returns FALSE if it ran out of time. */
gboolean tr_reshape_move(TrReshape *reshape, TrVec3 offset);

/* Moves a grounded point as far toward the goal as the lengths allow, and stores the pose. */
gboolean tr_move_ground(TrAssembly *assembly, guint anchor, TrVec3 goal);
