/* Reads a subject and prepares its skins, with a warning for whatever is left out. */
#pragma once

#include "src/headless/subject.h"

/* Gives it the document at its path. */
gboolean tr_subject_open(TrSubject *subject, GError **error);
/* For a document that came some other way, or has changed. */
void tr_subject_warn_of_omissions(const TrSubject *subject);
/* Meshes and weights the skins of a subject that is solved, unless it has a stage. */
void tr_subject_dress(TrSubject *subject);
