/* Naming records, and describing those that have no name. */
#pragma once

#include "src/model/document.h"

/* Whether a record other than `owner` has the name, or it cannot be one. */
gboolean tr_document_check_name(const TrDocument *document, const char *name, TrId owner,
                                GError **error);

/* An unused name: "A", "B", ... for an empty stem, and otherwise "stem", "stem2", ... Counting goes
 * on from *counter, which starts at 0 and may be NULL. */
char *tr_document_fresh_name(const TrDocument *document, const char *stem, guint *counter);

/* Formulas follow a parameter's new name, and weights a body's. An empty name leaves the record
 * unnamed, if nothing needs its name. */
gboolean tr_document_rename(TrDocument *document, TrId id, const char *name, GError **error);
void tr_document_rename_in_formulas(TrDocument *document, const char *old_name,
                                    const char *new_name);

/* A file may leave a record unnamed, but not one that something refers to. */
void tr_document_give_name(TrDocument *document, TrId id);
/* An unused name that starts as a text does, or else with `otherwise`. */
char *tr_document_name_after(const TrDocument *document, const char *text, const char *otherwise);

/* Its name, or else its kind and operands: "Bar A B". */
char *tr_record_title(const TrDocument *document, const TrRecord *record);
char *tr_record_describe(const TrDocument *document, const TrRecord *record);
/* Its name, or else "line 12". For programs, so never translated. */
char *tr_record_reference(const TrRecord *record);
/* What weights call a body: its name, or else one that lasts until the file is closed. */
char *tr_record_joint_name(const TrRecord *record);
