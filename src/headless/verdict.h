/* Whether a subject that has been solved holds. If not, a TR_ERROR_CANNOT_HOLD explains why. */
#pragma once

#include "src/headless/subject.h"

/* The message has a line for each conflict, and one for each way out of it. */
gboolean tr_subject_lacks_conflicts(const TrSubject *subject, const TrDiagnosis *diagnosis,
                                    GError **error);
/* The same, with a diagnosis only if one is needed. */
gboolean tr_subject_holds(const TrSubject *subject, GError **error);
/* The same after playing it. `trouble` is that of some frame, or NULL. */
gboolean tr_subject_held_in_motion(const TrSubject *subject, const char *trouble, GError **error);

/* How programs refer to the records of the smallest conflict; empty if there is none. */
GStrv tr_smallest_conflict(const TrDiagnosis *diagnosis, const TrDocument *document);
