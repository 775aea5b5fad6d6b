/* The statements of a text file such as OBJ or ASF: a keyword and its words, on one line. */
#pragma once

#include "src/formats/source.h"

typedef struct {
  const char *start, *at, *end;
  GString *text; /* the present statement, without its comment */
  char *cursor;
  guint line;
} TrStatements;

/* The bytes must outlast it. */
TrStatements tr_statements_of(GBytes *bytes);
void tr_statements_clear(TrStatements *statements);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrStatements, tr_statements_clear)
/* Returns the next one's keyword in lower case, or NULL at the end. */
const char *tr_statements_next(TrStatements *statements);
/* NULL when the statement has no more. */
char *tr_statements_word(TrStatements *statements);
/* All that is left of the statement, for a name that may have spaces. */
const char *tr_statements_rest(TrStatements *statements);
/* How much of the file has been read, from 0 to 1. */
double tr_statements_share(const TrStatements *statements);
/* Fails, because the word is not a number. */
gboolean tr_statements_refuse(TrSource *source, const char *word);
