/* Changes dimensions of any scene until a point's path fits targets. */
#pragma once

#include "src/design/dimension.h"
#include "src/kinds/target.h"
#include "src/model/progress.h"

/* It shares nothing with the scene that it is made from, so it can run on another thread. */
typedef struct {
  TrDocument *scene; /* a copy, and once it has run the tuned one, in a pose that holds */
  GArray *dimensions;
  TrTargets *targets;
  TrId point;
  double before, after; /* sums of squared distances from the targets */
} TrTuning;

/* The point of the first trace that is on, or TR_NONE. */
TrId tr_first_traced_point(const TrDocument *scene);

/* Takes the dimensions and the targets, whose directions play no part. The pose must be stored. */
TrTuning *tr_tuning_new(const TrDocument *scene, TrId point, GArray *dimensions,
                        TrTargets *targets);
void tr_tuning_free(TrTuning *tuning);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrTuning, tr_tuning_free)

/* It never fits worse than before, and a driver that turned fully still does. `progress` may
 * be NULL. */
gboolean tr_tuning_run(TrTuning *tuning, TrProgress *progress, GError **error);
/* Gives the new dimensions and pose to the scene that it was made from, which must not have
 * been edited. */
void tr_tuning_apply(const TrTuning *tuning, TrDocument *scene);
