/* Numbers by the million: what number.h does, but everyday ones skip the C library. */
#pragma once

#include <glib.h>

/* Reads the number at `at`, which may have a decimal point or a decimal comma, correctly rounded.
 * Returns where it stops, or NULL if there is no finite number. Nothing at `end` is looked at. */
const char *tr_decimal_scan(const char *at, const char *end, double *number);
/* Whether the whole text is such a number. */
gboolean tr_decimal_parse(const char *text, double *number);

/* To at most `n_digits` significant digits, from 1 to 15. */
void tr_decimal_append(GString *out, double number, int n_digits);
