/* Writes a subject as any kind of file. With TR_ERROR_CANNOT_HOLD it has still been written. */
#pragma once

#include "src/headless/subject.h"

/* Whether some format has the name's ending. */
gboolean tr_can_export(const char *path, GError **error);
/* These solve it first. */
gboolean tr_subject_export(TrSubject *subject, const char *path, GError **error);
/* Its links as parts to cut, in DXF or SVG. */
gboolean tr_subject_export_parts(TrSubject *subject, const char *path, GError **error);
