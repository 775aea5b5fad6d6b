/* Gives a part a new design, and brings every instance of it into line, in the scene and in other
 * parts. */
#pragma once

#include "src/model/master.h"

/* `design` began as the part's master, opened. Parts that were added to it go to the scene. On
 * failure the scene must be reverted. */
gboolean tr_part_revise(TrDocument *scene, TrId part, const TrDocument *design, GError **error);
