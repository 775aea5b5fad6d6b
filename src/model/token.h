/* The words of formulas and equations. */
#pragma once

#include <glib.h>

typedef enum {
  TR_TOKEN_END,
  TR_TOKEN_NUMBER,
  TR_TOKEN_NAME,
  TR_TOKEN_FUNCTION, /* a name before a bracket */
  TR_TOKEN_SYMBOL,   /* any other character, a space too */
} TrTokenType;

typedef struct {
  TrTokenType type;
  const char *start;
  gsize length;
} TrToken;

TrToken tr_token_at(const char *text);
TrToken tr_token_after(TrToken token);
/* Refuses a number with a word stuck to it, as in "12mm". */
gboolean tr_token_check(TrToken token, GError **error);
