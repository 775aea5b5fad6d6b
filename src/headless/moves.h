/* Moves a subject that has been solved, each time from the pose before. */
#pragma once

#include "src/headless/subject.h"

/* As typed; NULL leaves the field out. A wrong value changes nothing. At a limit the field has the
 * value that was reached, and the error is TR_ERROR_CANNOT_HOLD. */
gboolean tr_subject_set(const TrSubject *subject, TrId record, guint field, const char *text,
                        GError **error);
void tr_subject_drag(const TrSubject *subject, guint anchor, TrVec3 goal);
gboolean tr_subject_flip(const TrSubject *subject, const char *point, GError **error);
gboolean tr_subject_take_pose(const TrSubject *subject, const char *name, GError **error);
