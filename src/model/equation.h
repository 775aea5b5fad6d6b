/* Reads the text of an equation into terms for the solvers, with its names looked up. */
#pragma once

#include "solvers/equation.h"
#include "src/model/document.h"

enum { TR_MOST_COEFFICIENTS = 64 };

/* Its last term is to be 0, or for an inequality 0 or more. */
typedef struct {
  TrTerm terms[TR_MOST_TERMS];
  TrId unknowns[TR_MAX_ANCHORS];             /* the points and variables that are its anchors */
  double coefficients[TR_MOST_COEFFICIENTS]; /* its parameters and the time, as they are now */
  guint n_terms, n_unknowns, n_coefficients;
  gboolean is_inequality;
} TrStatement;

gboolean tr_statement_read(TrStatement *statement, const TrDocument *document, const char *text,
                           GError **error);

/* The record that a name in an equation is of, as P is for "P.x"; or NULL. */
const TrRecord *tr_document_find_subject(const TrDocument *document, const char *name);

static inline gboolean tr_record_is_variable(const TrRecord *record)
{
  return record && record->kind->provides == TR_SLOT_VARIABLE;
}
