/* Starting acts, and writing a frame's values into their documents. Only takes use this. */
#pragma once

#include "src/motion/take.h"

TrAct *tr_act_ref(TrAct *act);
void tr_act_unref(TrAct *act);

/* The scene with no keys, in which the points that are animated are held. */
TrDocument *tr_act_first_document(const TrScore *score, const TrDocument *scene);
/* Writes all but the modes, and works out the formulas. */
gboolean tr_act_write(const TrTake *take, TrDocument *document, const TrVec3 *values,
                      GError **error);
/* Writes where the solver has the points of paths. Returns whether any has moved. */
gboolean tr_act_write_paths(const TrTake *take);
gboolean tr_act_has_modes(const TrTake *take, const TrVec3 *values);

/* Takes the document, which has the pose to start from, and gives the take a new act in the modes
 * of `values`. What the last act had the joints and goals miss by, they go on missing by. */
void tr_act_begin(TrTake *take, TrDocument *document, const TrVec3 *values);
/* The same from the take's own pose. */
void tr_act_follow(TrTake *take, const TrVec3 *values);
