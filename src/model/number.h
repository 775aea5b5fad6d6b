/* Numbers as text, the same in every locale. */
#pragma once

#include "solvers/vec.h"

typedef struct {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
} TrNumberText;

/* The shortest text that reads back as the same number. */
TrNumberText tr_number_exact(double number);
/* At most `digits` significant digits, from 1 to 17. */
TrNumberText tr_number_rounded(double number, int digits);
/* At most `decimals` decimals, without trailing zeros; a small number keeps three digits. */
TrNumberText tr_number_short(double number, int decimals);

/* The length of the unsigned decimal number that starts the text, or 0. */
gsize tr_number_span(const char *text);
/* Whether the whole text is a finite decimal number. */
gboolean tr_number_parse(const char *text, double *number);

/* Drops the digits that are below 1e-13 of `scale`, which are only a solver's rounding. */
double tr_number_tidy(double number, double scale);

static inline TrVec3 tr_vector_tidy(TrVec3 vector, double scale)
{
  return tr_vec(tr_number_tidy(vector.x, scale), tr_number_tidy(vector.y, scale),
                tr_number_tidy(vector.z, scale));
}
