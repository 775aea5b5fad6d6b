/* Works out a document's formulas and checks its values. */
#pragma once

#include "src/model/document.h"

/* Expands its instances first. On failure, `culprit` is the record at fault, and some values may
 * have changed. */
gboolean tr_document_evaluate(TrDocument *document, TrId *culprit, GError **error);

/* For formulas that are needed before the rest: it works out just the parameters that each names.
 */
typedef struct TrEvaluation TrEvaluation;
TrEvaluation *tr_evaluation_new(TrDocument *document);
gboolean tr_evaluation_calculate(TrEvaluation *evaluation, const char *formula, double *result,
                                 GError **error);
void tr_evaluation_free(TrEvaluation *evaluation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrEvaluation, tr_evaluation_free)

/* Works out a formula that is not in the document, with the document's parameters. */
gboolean tr_document_calculate(const TrDocument *document, const char *formula, double *result,
                               GError **error);

/* Whether any of its own formulas has `t`, the time, in it. */
gboolean tr_record_names_time(const TrDocument *document, const TrRecord *record);
/* Whether the field depends on the time, itself or through parameters. */
gboolean tr_field_follows_time(const TrDocument *document, const TrRecord *record, guint field);
