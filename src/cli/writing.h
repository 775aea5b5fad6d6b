/* What `convert` and `retarget` share in writing a scene as any kind of file. */
#pragma once

#include "src/cli/command.h"

/* Complains if no format has the name's ending. */
TrExit tr_check_output(const char *path);
/* Of a subject that is loaded. */
TrExit tr_subject_write(TrSubject *subject, const char *path);
/* Its links as parts to cut, in DXF or SVG. */
TrExit tr_subject_write_parts(TrSubject *subject, const char *path);
