/* Numbers as the user's language writes them. */
#pragma once

#include <glib.h>

/* Writes the decimal commas of a number, a formula or a vector as points. Commas stay where they
 * separate: in 1,2,3, in max(1,2) and before a space. */
char *tr_commas_to_points(const char *text);
/* That where the locale has a decimal comma. Elsewhere 1,500 may be 1500, so it is left alone. */
char *tr_typed_numbers(const char *text);
