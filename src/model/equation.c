/* Recursive descent, with the precedence that formulas have:
 *
 *   statement = sum ("=" | "<=" | ">=") sum       product = factor {("*" | "/") factor}
 *   sum       = product {("+" | "-") product}     factor  = ("+" | "-") factor | atom ["^" factor]
 *
 * Each rule returns the index of its term. After an error all of them find the text at its end. */
#include "src/model/equation.h"

#include "src/model/error.h"
#include "src/model/formula.h"
#include "src/model/number.h"
#include "src/model/token.h"

#include <glib/gi18n-lib.h>

enum { DEEPEST = 100 };

typedef struct {
  TrStatement *out;
  const TrDocument *document;
  TrToken next;
  guint depth;
  const double *coefficients[TR_MOST_COEFFICIENTS];
  guint n_angles;
  GError *error; /* the first */
} Reader;

typedef struct {
  const char *name;
  TrOperation operation;
  guint least, most; /* arguments */
} Function;

static const Function functions[] = {
    {"sqrt", TR_TERM_SQRT, 1, 1},       {"abs", TR_TERM_ABS, 1, 1},
    {"min", TR_TERM_MIN, 1, G_MAXUINT}, {"max", TR_TERM_MAX, 1, G_MAXUINT},
    {"sin", TR_TERM_SIN, 1, 1},         {"cos", TR_TERM_COS, 1, 1},
    {"tan", TR_TERM_TAN, 1, 1},         {"asin", TR_TERM_ASIN, 1, 1},
    {"acos", TR_TERM_ACOS, 1, 1},       {"atan", TR_TERM_ATAN, 1, 1},
    {"atan2", TR_TERM_ATAN2, 2, 2},
};

/* Stops the reading, and gives the place for its error: NULL if there already is one. */
static GError **give_up(Reader *self)
{
  self->next = tr_token_at("");
  return self->error ? NULL : &self->error;
}

static void skip_spaces(Reader *self)
{
  self->next = tr_token_at(self->next.start + strspn(self->next.start, " \t"));
}

static gboolean accept(Reader *self, const char *symbol)
{
  if (!g_str_has_prefix(self->next.start, symbol))
    return FALSE;
  self->next.start += strlen(symbol);
  skip_spaces(self);
  return TRUE;
}

static gboolean accept_minus(Reader *self)
{
  return accept(self, "-") || accept(self, "−");
}

static char *take_word(Reader *self)
{
  char *word = g_strndup(self->next.start, self->next.length);
  accept(self, word);
  return word;
}

/* `wanted` is a whole sentence. */
static void fail_here(Reader *self, const char *wanted)
{
  const char *rest = self->next.start;
  g_autofree char *typed = tr_excerpt(rest);
  if (rest[0] == ',' && g_ascii_isdigit(rest[1]))
    tr_fail(give_up(self), _("A decimal comma is not read. Write a point, as in 12.5."));
  else if (*rest)
    tr_fail(give_up(self), _("The equation goes wrong at “%s”. %s"), typed, wanted);
  else
    tr_fail(give_up(self), _("The equation ends too soon. %s"), wanted);
}

static void close_bracket(Reader *self)
{
  if (!accept(self, ")"))
    fail_here(self, _("A bracket is not closed."));
}

/* A term that is there already serves again. */
static guint add_term(Reader *self, TrTerm term)
{
  TrStatement *out = self->out;
  for (guint i = 0; i < out->n_terms; i++)
    if (out->terms[i].operation == term.operation && out->terms[i].a == term.a &&
        out->terms[i].b == term.b && out->terms[i].constant == term.constant)
      return i;
  if (out->n_terms == TR_MOST_TERMS) {
    tr_fail(give_up(self), _("The equation has more than %d terms. Split it with a variable."),
            TR_MOST_TERMS);
    return 0;
  }
  out->terms[out->n_terms] = term;
  return out->n_terms++;
}

static guint add(Reader *self, TrOperation operation, guint a, guint b)
{
  return add_term(self, (TrTerm){operation, a, b, 0});
}

static guint constant(Reader *self, double number)
{
  return add_term(self, (TrTerm){.operation = TR_TERM_CONSTANT, .constant = number});
}

static guint coefficient(Reader *self, const double *value)
{
  guint index = 0;
  while (index < self->out->n_coefficients && self->coefficients[index] != value)
    index++;
  if (index == TR_MOST_COEFFICIENTS) {
    tr_fail(give_up(self), _("An equation can name %d parameters at most."), TR_MOST_COEFFICIENTS);
    return 0;
  }
  self->coefficients[index] = value;
  self->out->coefficients[index] = *value;
  self->out->n_coefficients = MAX(self->out->n_coefficients, index + 1);
  return add(self, TR_TERM_COEFFICIENT, index, 0);
}

static guint coordinate(Reader *self, TrId unknown, guint axis)
{
  guint index = 0;
  while (index < self->out->n_unknowns && self->out->unknowns[index] != unknown)
    index++;
  if (index == TR_MAX_ANCHORS) {
    tr_fail(give_up(self), _("An equation can be about %d points and variables at most."),
            TR_MAX_ANCHORS);
    return 0;
  }
  self->out->unknowns[index] = unknown;
  self->out->n_unknowns = MAX(self->out->n_unknowns, index + 1);
  return add(self, TR_TERM_COORDINATE, index, axis);
}

static guint span(Reader *self, TrId from, TrId to, guint axis)
{
  const guint start = coordinate(self, from, axis);
  return add(self, TR_TERM_DIFFERENCE, coordinate(self, to, axis), start);
}

static guint distance(Reader *self, const TrId *ends)
{
  guint length = span(self, ends[0], ends[1], 0);
  for (guint axis = 1; axis < 3; axis++)
    length = add(self, TR_TERM_HYPOT, length, span(self, ends[0], ends[1], axis));
  return length;
}

static guint heading(Reader *self, TrId from, TrId to)
{
  const guint rise = span(self, from, to, 1);
  return add(self, TR_TERM_ATAN2, rise, span(self, from, to, 0));
}

/* Makes an angle keep its whole turns. */
static guint unwound(Reader *self, guint angle)
{
  for (guint i = 0; i < self->out->n_terms; i++)
    if (self->out->terms[i].operation == TR_TERM_UNWOUND && self->out->terms[i].a == angle)
      return i;
  if (self->n_angles == TR_MAX_TALLIES)
    tr_fail(give_up(self), _("An equation can measure %d angles at most."), TR_MAX_TALLIES);
  return add(self, TR_TERM_UNWOUND, angle, self->n_angles++);
}

const TrRecord *tr_document_find_subject(const TrDocument *document, const char *name)
{
  const TrRecord *whole = tr_document_find(document, name);
  const char *dot = whole ? NULL : strrchr(name, '.');
  g_autofree char *stem = dot ? g_strndup(name, (gsize)(dot - name)) : NULL;
  return stem ? tr_document_find(document, stem) : whole;
}

static gboolean is_built_in(const char *name)
{
  return g_str_equal(name, "t") || g_ascii_strcasecmp(name, "pi") == 0;
}

static void fail_to_find(Reader *self, const char *name)
{
  TrGuess guess = {.typed = name};
  TR_FOREACH_RECORD (record, self->document)
    if (record->name && (tr_record_is_variable(record) || record->kind->provides == TR_SLOT_NUMBER))
      tr_guess_offer(&guess, record->name);
  g_autofree char *typed = tr_excerpt(name);
  tr_fail_with_guess(give_up(self), &guess, _("Add it, as in “x: variable 0”."),
                     _("There is no variable or parameter “%s”."), typed);
}

/* What follows the dot, as in "P.x" or "crank.length". */
static guint measure_of(Reader *self, const TrRecord *record, const char *suffix)
{
  const char *name = record->name;
  if (record->kind->provides == TR_SLOT_POINT) {
    if (strlen(suffix) == 2 && strchr("xyz", suffix[1]))
      return coordinate(self, record->id, (guint)(suffix[1] - 'x'));
    tr_fail(give_up(self), _("“%s” is a point. Write %s.x, %s.y or %s.z."), name, name, name, name);
  } else if (record->n_operands == 2 && record->kind->slots[0] == TR_SLOT_SEGMENT) {
    if (g_str_equal(suffix, ".length"))
      return distance(self, record->operands);
    if (g_str_equal(suffix, ".angle"))
      return unwound(self, heading(self, record->operands[0], record->operands[1]));
    tr_fail(give_up(self), _("“%s” has two ends. Write %s.length or %s.angle."), name, name, name);
  } else {
    tr_fail(give_up(self),
            _("“%s%s” is no number. Name a variable, a parameter, a coordinate such as P.x, or a "
              "link’s length or angle."),
            name, suffix);
  }
  return 0;
}

static guint read_name(Reader *self)
{
  g_autofree char *name = take_word(self);
  const TrRecord *record = tr_document_find_subject(self->document, name);
  const char *suffix = record ? name + strlen(record->name) : "";
  if (!*suffix && tr_record_is_variable(record))
    return coordinate(self, record->id, 0);
  if (!*suffix && record && record->kind->provides == TR_SLOT_NUMBER)
    return coefficient(self, &record->values[0].number);
  if (is_built_in(name))
    return *name == 't' ? coefficient(self, tr_document_seconds(self->document))
                        : constant(self, G_PI);
  if (record)
    return measure_of(self, record, suffix);
  fail_to_find(self, name);
  return 0;
}

/* Up to the closing bracket. Returns how many there are, or 0 if they will not do. */
static guint read_points(Reader *self, TrId *points, guint most)
{
  guint n = 0;
  do {
    g_autofree char *name = take_word(self);
    const TrRecord *point = tr_document_find(self->document, name);
    if (!point || point->kind->provides != TR_SLOT_POINT || n == most)
      return 0;
    points[n++] = point->id;
  } while (accept(self, ","));
  close_bracket(self);
  return n;
}

static guint read_distance(Reader *self)
{
  TrId points[2];
  if (read_points(self, points, 2) == 2)
    return distance(self, points);
  tr_fail(give_up(self), _("distance takes the names of two points, as in distance(A, B)."));
  return 0;
}

static guint read_angle(Reader *self)
{
  TrId points[3];
  const guint n = read_points(self, points, 3);
  if (n == 2)
    return unwound(self, heading(self, points[0], points[1]));
  if (n == 3) {
    const guint from = heading(self, points[1], points[0]);
    return unwound(self, add(self, TR_TERM_DIFFERENCE, heading(self, points[1], points[2]), from));
  }
  tr_fail(give_up(self), _("angle takes the names of two or three points, as in angle(A, B, C)."));
  return 0;
}

static const Function *find_function(Reader *self, const char *name)
{
  g_autoptr(GString) known = g_string_new(NULL);
  for (guint i = 0; i < G_N_ELEMENTS(functions); i++) {
    if (g_ascii_strcasecmp(name, functions[i].name) == 0)
      return &functions[i];
    g_string_append_printf(known, "%s, ", functions[i].name);
  }
  g_string_append(known, "distance, angle");
  g_autofree char *typed = tr_excerpt(name);
  tr_fail(give_up(self), _("There is no function “%s”. The functions are: %s."), typed, known->str);
  return NULL;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than DEEPEST
static guint read_sum(Reader *self);

static guint read_call(Reader *self)
{
  g_autofree char *name = take_word(self);
  accept(self, "(");
  if (g_ascii_strcasecmp(name, "distance") == 0)
    return read_distance(self);
  if (g_ascii_strcasecmp(name, "angle") == 0)
    return read_angle(self);
  const Function *function = find_function(self, name);
  if (!function)
    return 0;
  guint term = read_sum(self);
  guint n = 1;
  for (; n < function->most && accept(self, ","); n++)
    term = add(self, function->operation, term, read_sum(self));
  if (n < function->least)
    fail_here(self, _("The function takes two numbers."));
  close_bracket(self);
  return function->most == 1 ? add(self, function->operation, term, 0) : term;
}

static guint read_number(Reader *self)
{
  const TrToken token = self->next;
  g_autofree char *digits = take_word(self);
  double number = 0;
  if (!tr_token_check(token, NULL))
    tr_token_check(token, give_up(self));
  else if (!tr_number_parse(digits, &number))
    tr_fail(give_up(self), _("A number in the equation is too large."));
  return constant(self, number);
}

static guint read_atom(Reader *self)
{
  if (self->next.type == TR_TOKEN_NUMBER)
    return read_number(self);
  if (self->next.type == TR_TOKEN_NAME)
    return read_name(self);
  if (self->next.type == TR_TOKEN_FUNCTION)
    return read_call(self);
  if (!accept(self, "(")) {
    fail_here(self, _("A number, a name or a bracket belongs there."));
    return 0;
  }
  const guint term = read_sum(self);
  close_bracket(self);
  return term;
}

static guint read_factor(Reader *self)
{
  guint term = 0;
  if (++self->depth > DEEPEST) {
    tr_fail(give_up(self), _("The equation is nested more than %d deep."), DEEPEST);
  } else if (accept_minus(self)) {
    term = add(self, TR_TERM_NEGATIVE, read_factor(self), 0);
  } else if (accept(self, "+")) {
    term = read_factor(self);
  } else {
    term = read_atom(self);
    if (accept(self, "^"))
      term = add(self, TR_TERM_POWER, term, read_factor(self));
  }
  self->depth--;
  return term;
}

static guint read_product(Reader *self)
{
  for (guint term = read_factor(self);;)
    if (accept(self, "*"))
      term = add(self, TR_TERM_PRODUCT, term, read_factor(self));
    else if (accept(self, "/"))
      term = add(self, TR_TERM_QUOTIENT, term, read_factor(self));
    else
      return term;
}

static guint read_sum(Reader *self)
{
  for (guint term = read_product(self);;)
    if (accept(self, "+"))
      term = add(self, TR_TERM_SUM, term, read_product(self));
    else if (accept_minus(self))
      term = add(self, TR_TERM_DIFFERENCE, term, read_product(self));
    else
      return term;
}
// NOLINTEND(misc-no-recursion)

static void read_statement(Reader *self)
{
  const guint left = read_sum(self);
  const gboolean is_at_most = accept(self, "<=") || accept(self, "≤");
  self->out->is_inequality = is_at_most || accept(self, ">=") || accept(self, "≥");
  if (!self->out->is_inequality && !accept(self, "="))
    fail_here(self, _("It needs two sides, with =, <= or >= between them."));
  const guint right = read_sum(self);
  if (self->next.type != TR_TOKEN_END)
    fail_here(self, _("It takes + - * / ^ and brackets, and just one of =, <= and >=."));
  add(self, TR_TERM_DIFFERENCE, is_at_most ? right : left, is_at_most ? left : right);
  if (self->out->n_unknowns == 0)
    tr_fail(give_up(self), _("Nothing in the equation can change. Name a variable or a point."));
}

gboolean tr_statement_read(TrStatement *statement, const TrDocument *document, const char *text,
                           GError **error)
{
  if (g_utf8_strlen(text, -1) > TR_LONGEST_FORMULA)
    return tr_fail(error, _("The equation is longer than %d characters. Split it with a variable."),
                   TR_LONGEST_FORMULA);
  statement->n_terms = statement->n_unknowns = statement->n_coefficients = 0;
  Reader self = {.out = statement, .document = document, .next = tr_token_at(text)};
  skip_spaces(&self);
  read_statement(&self);
  if (self.error)
    g_propagate_error(error, self.error);
  return !self.error;
}
