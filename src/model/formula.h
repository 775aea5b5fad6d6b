/* Formulas, by muParser. They are screened first, so that only the documented language gets by. */
#pragma once

#include <glib.h>

enum { TR_LONGEST_FORMULA = 4000 };

typedef struct TrCalculator TrCalculator;

/* Gives the value of a name, or NULL if it has none. */
typedef const double *(*TrLookupFunc)(const char *name, gpointer user_data);

TrCalculator *tr_calculator_new(TrLookupFunc lookup, gpointer user_data);
void tr_calculator_free(TrCalculator *calculator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrCalculator, tr_calculator_free)

gboolean tr_calculate(TrCalculator *calculator, const char *formula, double *result,
                      GError **error);

/* The names that a formula uses, other than functions: an array of strings. */
GPtrArray *tr_formula_names(const char *formula);
/* Gives what is to stand for a name, or NULL to leave it. */
typedef char *(*TrNameMapFunc)(const char *name, gconstpointer data);
char *tr_formula_map(const char *formula, TrNameMapFunc map, gconstpointer data);
/* Also where the old name is followed by a dot. */
char *tr_formula_rename(const char *formula, const char *old_name, const char *new_name);
/* Whether a formula could use this name. */
gboolean tr_formula_is_name(const char *name);
