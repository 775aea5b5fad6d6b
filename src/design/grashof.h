/* Grashof's rule: some link of a four-bar turns fully if the shortest and the longest are together
 * no longer than the other two. */
#pragma once

#include "src/model/kind.h"

typedef enum {
  TR_LINK_GROUND,
  TR_LINK_INPUT,
  TR_LINK_COUPLER,
  TR_LINK_OUTPUT,
  TR_N_LINKS
} TrFourBarLink;

/* Its class, from the lengths in that order. The label is for gettext. */
const TrChoice *tr_grashof_class(const double *lengths);
