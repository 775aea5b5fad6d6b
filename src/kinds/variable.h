/* The fields of variables, for those who solve, draw and edit them. */
#pragma once

#include "src/model/document.h"

typedef enum {
  TR_VARIABLE_VALUE,
  TR_VARIABLE_HOLD,
  TR_VARIABLE_AT,
  TR_VARIABLE_TO,
  TR_VARIABLE_SHOW,
  TR_VARIABLE_LABEL,
  TR_VARIABLE_UNIT,
  TR_VARIABLE_NOTATION,
  TR_VARIABLE_MIN,
  TR_VARIABLE_MAX,
} TrVariableField;

typedef enum { TR_SHOW_VALUE, TR_SHOW_BAR, TR_SHOW_DIAL } TrShow;

/* By its field, its keys or a formula. */
gboolean tr_variable_is_held(const TrRecord *variable);
/* What a hand on it sets: the parameter whose name is all of its formula, or else itself. */
const TrRecord *tr_variable_source(const TrDocument *document, const TrRecord *variable);
