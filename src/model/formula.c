#include "src/model/formula.h"

#include "solvers/vec.h"
#include "src/model/error.h"
#include "src/model/token.h"

#include <glib/gi18n-lib.h>
#include <muParserDLL.h>

struct TrCalculator {
  muParserHandle_t parser;
  TrLookupFunc lookup;
  gpointer user_data;
  /* muParser's names are ASCII, so each name in a formula is passed as a variable of our own. */
  double variables[TR_LONGEST_FORMULA];
  guint n_defined;
};

GPtrArray *tr_formula_names(const char *formula)
{
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  for (TrToken token = tr_token_at(formula); token.type != TR_TOKEN_END;
       token = tr_token_after(token))
    if (token.type == TR_TOKEN_NAME)
      g_ptr_array_add(names, g_strndup(token.start, token.length));
  return names;
}

char *tr_formula_map(const char *formula, TrNameMapFunc map, gconstpointer data)
{
  GString *mapped = g_string_new(NULL);
  for (TrToken token = tr_token_at(formula); token.type != TR_TOKEN_END;
       token = tr_token_after(token)) {
    g_autofree char *name =
        token.type == TR_TOKEN_NAME ? g_strndup(token.start, token.length) : NULL;
    g_autofree char *instead = name ? map(name, data) : NULL;
    if (instead)
      g_string_append(mapped, instead);
    else
      g_string_append_len(mapped, token.start, (gssize)token.length);
  }
  return g_string_free(mapped, FALSE);
}

static char *renamed(const char *name, gconstpointer data)
{
  const char *const *names = data;
  if (!g_str_has_prefix(name, names[0]))
    return NULL;
  const char *rest = name + strlen(names[0]);
  return *rest == '\0' || *rest == '.' ? g_strconcat(names[1], rest, NULL) : NULL;
}

char *tr_formula_rename(const char *formula, const char *old_name, const char *new_name)
{
  return tr_formula_map(formula, renamed, (const char *[]){old_name, new_name});
}

gboolean tr_formula_is_name(const char *name)
{
  const TrToken token = tr_token_at(name);
  return token.type == TR_TOKEN_NAME && token.length == strlen(name);
}

static double sine(double degrees)
{
  /* Exact at the half turns, so that sin(180) is 0. */
  return fmod(degrees, 180) == 0 ? 0 : sin(fmod(degrees, 360) * TR_DEGREE);
}

static double cosine(double degrees)
{
  return sine(degrees + 90);
}

static double tangent(double degrees)
{
  return sine(degrees) / cosine(degrees);
}

static double arc_sine(double x)
{
  return asin(x) / TR_DEGREE;
}

static double arc_cosine(double x)
{
  return acos(x) / TR_DEGREE;
}

static double arc_tangent(double x)
{
  return atan(x) / TR_DEGREE;
}

static double arc_tangent2(double y, double x)
{
  return atan2(y, x) / TR_DEGREE;
}

static const char *const functions[] = {"sqrt", "abs",  "min",  "max",  "sin",   "cos",
                                        "tan",  "asin", "acos", "atan", "atan2", NULL};

TrCalculator *tr_calculator_new(TrLookupFunc lookup, gpointer user_data)
{
  TrCalculator *calculator = g_new(TrCalculator, 1);
  calculator->lookup = lookup;
  calculator->user_data = user_data;
  calculator->n_defined = 0;
  calculator->parser = mupCreate(muBASETYPE_FLOAT);
  mupDefineConst(calculator->parser, "pi", G_PI);
  mupDefineFun1(calculator->parser, "sin", sine, TRUE);
  mupDefineFun1(calculator->parser, "cos", cosine, TRUE);
  mupDefineFun1(calculator->parser, "tan", tangent, TRUE);
  mupDefineFun1(calculator->parser, "asin", arc_sine, TRUE);
  mupDefineFun1(calculator->parser, "acos", arc_cosine, TRUE);
  mupDefineFun1(calculator->parser, "atan", arc_tangent, TRUE);
  mupDefineFun2(calculator->parser, "atan2", arc_tangent2, TRUE);
  return calculator;
}

void tr_calculator_free(TrCalculator *calculator)
{
  mupRelease(calculator->parser);
  g_free(calculator);
}

typedef struct {
  GString *text;   /* what muParser gets */
  GString *nest;   /* for each open bracket, 'f' if it is a call that takes several arguments */
  GPtrArray *used; /* the values of the variables so far */
  gboolean after_variadic;
} Screening;

static void pass_variable(TrCalculator *calculator, Screening *screening, const double *value)
{
  guint index = 0;
  if (!g_ptr_array_find(screening->used, value, &index)) {
    index = screening->used->len;
    g_ptr_array_add(screening->used, (gpointer)value);
  }
  char name[16];
  g_snprintf(name, sizeof name, "v%u", index);
  calculator->variables[index] = *value;
  if (index == calculator->n_defined)
    mupDefineVar(calculator->parser, name, &calculator->variables[calculator->n_defined++]);
  g_string_append(screening->text, name);
}

static gboolean screen_word(TrCalculator *calculator, Screening *screening, TrToken token,
                            GError **error)
{
  g_autofree char *word = g_strndup(token.start, token.length);
  g_autofree char *lower = g_ascii_strdown(word, -1);
  const double *value =
      token.type == TR_TOKEN_NAME ? calculator->lookup(word, calculator->user_data) : NULL;
  if (value) {
    pass_variable(calculator, screening, value);
    return TRUE;
  }
  if (token.type == TR_TOKEN_NAME ? g_str_equal(lower, "pi") : g_strv_contains(functions, lower)) {
    g_string_append(screening->text, lower);
    screening->after_variadic =
        g_str_equal(lower, "min") || g_str_equal(lower, "max") || g_str_equal(lower, "atan2");
    return TRUE;
  }
  g_autofree char *typed = tr_excerpt(word);
  if (token.type == TR_TOKEN_NAME)
    return tr_fail(error, _("There is no parameter “%s”."), typed);
  g_autofree char *known = g_strjoinv(", ", (GStrv)functions);
  return tr_fail(error, _("There is no function “%s”. The functions are: %s."), typed, known);
}

static gboolean screen_symbol(Screening *screening, TrToken token, GError **error)
{
  GString *nest = screening->nest;
  const char symbol = *(g_str_has_prefix(token.start, "−") ? "-" : token.start);
  if (symbol == ' ' || symbol == '\t') {
    /* muParser wants a function's bracket right after its name. */
    if (token.start[strspn(token.start, " \t")] != '(')
      g_string_append_c(screening->text, ' ');
    return TRUE;
  }
  if (!strchr("+-*/^(),", symbol))
    return tr_fail(error, _("A formula cannot contain “%.*s”. It may use + - * / ^ and brackets."),
                   (int)token.length, token.start);
  if (symbol == ',' && (nest->len == 0 || nest->str[nest->len - 1] != 'f'))
    return tr_fail(error, _("A decimal comma is not read. Write a point, as in 12.5."));
  if (symbol == '(')
    g_string_append_c(nest, screening->after_variadic ? 'f' : '(');
  if (symbol == ')' && nest->len > 0)
    g_string_truncate(nest, nest->len - 1);
  screening->after_variadic = FALSE;
  g_string_append_c(screening->text, symbol);
  return TRUE;
}

static gboolean screen(TrCalculator *calculator, const char *formula, GString *text, GError **error)
{
  g_autoptr(GString) nest = g_string_new(NULL);
  g_autoptr(GPtrArray) used = g_ptr_array_new();
  Screening screening = {text, nest, used, FALSE};
  for (TrToken token = tr_token_at(formula); token.type != TR_TOKEN_END;
       token = tr_token_after(token)) {
    if (!tr_token_check(token, error))
      return FALSE;
    if (token.type == TR_TOKEN_NUMBER)
      g_string_append_len(text, token.start, (gssize)token.length);
    else if (!(token.type == TR_TOKEN_SYMBOL ? screen_symbol(&screening, token, error)
                                             : screen_word(calculator, &screening, token, error)))
      return FALSE;
  }
  return nest->len == 0 || tr_fail(error, _("A bracket is not closed."));
}

gboolean tr_calculate(TrCalculator *calculator, const char *formula, double *result, GError **error)
{
  if (g_utf8_strlen(formula, -1) > TR_LONGEST_FORMULA)
    return tr_fail(error, _("The formula is longer than %d characters. Split it into parameters."),
                   TR_LONGEST_FORMULA);
  /* Many formulas are only a name. */
  const double *named =
      tr_formula_is_name(formula) ? calculator->lookup(formula, calculator->user_data) : NULL;
  if (named) {
    *result = *named;
    return TRUE;
  }
  g_autoptr(GString) text = g_string_new(NULL);
  if (!screen(calculator, formula, text, error))
    return FALSE;
  mupSetExpr(calculator->parser, text->str);
  const gboolean refused = mupError(calculator->parser);
  *result = refused ? 0 : mupEval(calculator->parser);
  const gboolean failed = refused || mupError(calculator->parser);
  if (!failed && isfinite(*result))
    return TRUE;
  g_autofree char *typed = tr_excerpt(formula);
  if (failed)
    return tr_fail(error, _("“%s” is not a formula. Look for a missing number, sign or bracket."),
                   typed);
  return tr_fail(error, _("“%s” has no value. Look for a division by 0 or the root of a negative."),
                 typed);
}
