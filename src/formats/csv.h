/* Writes CSV a cell at a time. Each cell is followed by a comma, which the row's end replaces. */
#pragma once

#include <glib.h>

/* Whether a spreadsheet would run it. */
gboolean tr_csv_is_formula(const char *text);
/* A formula gets a leading apostrophe. */
void tr_csv_text(GString *out, const char *text);
/* "name.suffix (unit)"; either may be NULL. */
void tr_csv_heading(GString *out, const char *name, const char *suffix, const char *unit);
/* To 13 significant digits. */
void tr_csv_number(GString *out, double number);
void tr_csv_end_row(GString *out);
