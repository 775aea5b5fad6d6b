/* Searches for linkages that pass through targets. */
#pragma once

#include "src/design/brief.h"
#include "src/design/candidate.h"
#include "src/model/progress.h"

enum { TR_MOST_CANDIDATES = 8 };

/* Returns an array of distinct TrCandidate, best first, which depends on nothing but the targets
 * and the brief. It is empty if none keeps the bounds. The targets must pass tr_targets_check().
 *
 * Another such array is pushed on `news` whenever the ranking changes. When it is cancelled it
 * returns what it has. Either pointer may be NULL. */
GArray *tr_synthesise(const TrTargets *targets, const TrBrief *brief, GAsyncQueue *news,
                      TrProgress *progress);
