#include "src/model/evaluate.h"

#include "src/model/equation.h"
#include "src/model/error.h"
#include "src/model/expansion.h"
#include "src/model/formula.h"
#include "src/model/links.h"

#include <glib/gi18n-lib.h>

enum { MOST_NAMES_IN_A_MESSAGE = 8 };

typedef enum { UNSEEN, WAITING, DONE } Progress;

/* A record whose parameters are being worked out. */
typedef struct {
  TrId id;
  GArray *needs;
  guint next;
} Visit;

struct TrEvaluation {
  TrDocument *document;
  TrCalculator *calculator; /* made when first needed */
  GArray *progress;         /* guint8, by id */
  GArray *stack; /* Visit; not recursion, as a chain of parameters can be as long as the file */
};

static const TrRecord *find_parameter(const TrDocument *document, const char *name)
{
  const TrRecord *record = tr_document_find(document, name);
  return record && record->kind->provides == TR_SLOT_NUMBER ? record : NULL;
}

/* A parameter or a variable can take the name for itself. */
static gboolean is_time(const TrDocument *document, const char *name)
{
  return g_str_equal(name, "t") && !find_parameter(document, name) &&
         !tr_record_is_variable(tr_document_find(document, name));
}

static const double *look_up(const char *name, gpointer document)
{
  if (is_time(document, name))
    return tr_document_seconds(document);
  const TrRecord *parameter = find_parameter(document, name);
  return parameter ? &parameter->values[0].number : NULL;
}

/* Members are added while it is under way. */
static guint8 *progress_of(const TrEvaluation *evaluation, TrId id)
{
  if (id >= evaluation->progress->len)
    g_array_set_size(evaluation->progress, tr_document_n_ids(evaluation->document));
  return &g_array_index(evaluation->progress, guint8, id);
}

/* Those of an instance are its copies' to work out. */
static gboolean is_calculated(const TrRecord *record, guint field)
{
  return tr_record_has_formula(record, field) &&
         !(record->kind->fields[field].flags & TR_FIELD_INDEXED);
}

static gboolean has_formulas(const TrRecord *record)
{
  for (guint i = 0; i < record->kind->n_fields; i++)
    if (is_calculated(record, i))
      return TRUE;
  return FALSE;
}

static void push(TrEvaluation *evaluation, const TrRecord *record)
{
  const Visit visit = {record->id, tr_indices_new(), 0};
  for (guint i = 0; i < record->kind->n_fields; i++) {
    if (!is_calculated(record, i))
      continue;
    g_autoptr(GPtrArray) names = tr_formula_names(record->values[i].text);
    for (guint k = 0; k < names->len; k++) {
      const TrRecord *parameter = find_parameter(evaluation->document, names->pdata[k]);
      if (parameter && has_formulas(parameter))
        tr_indices_add(visit.needs, parameter->id);
    }
  }
  *progress_of(evaluation, record->id) = WAITING;
  g_array_append_val(evaluation->stack, visit);
}

static void clear_visit(Visit *visit)
{
  g_array_unref(visit->needs);
}

static gboolean fail_in_circle(const TrEvaluation *evaluation, TrId again, GError **error)
{
  const GArray *stack = evaluation->stack;
  guint first = 0;
  while (g_array_index(stack, Visit, first).id != again)
    first++;
  g_autoptr(GString) circle = g_string_new(NULL);
  for (guint i = first; i < stack->len && i <= first + MOST_NAMES_IN_A_MESSAGE; i++) {
    const TrRecord *record =
        tr_document_get(evaluation->document, g_array_index(stack, Visit, i).id);
    g_string_append_printf(circle, "%s → ",
                           i < first + MOST_NAMES_IN_A_MESSAGE ? record->name : "…");
  }
  g_string_append(circle, tr_document_get(evaluation->document, again)->name);
  return tr_fail(error, _("These formulas go round in a circle: %s. Give one of them a number."),
                 circle->str);
}

static gboolean check_names(const TrDocument *document, const char *formula, GError **error)
{
  g_autoptr(GPtrArray) names = tr_formula_names(formula);
  for (guint i = 0; i < names->len; i++) {
    const char *name = names->pdata[i];
    if (find_parameter(document, name) || is_time(document, name) ||
        g_ascii_strcasecmp(name, "pi") == 0)
      continue;
    if (tr_record_is_variable(tr_document_find(document, name)))
      return tr_fail(
          error, _("“%s” is a variable, which a formula cannot use. Write an equation instead."),
          name);
    TrGuess guess = {.typed = name};
    TR_FOREACH_RECORD (record, document)
      if (record->name && record->kind->provides == TR_SLOT_NUMBER)
        tr_guess_offer(&guess, record->name);
    g_autofree char *typed = tr_excerpt(name);
    return tr_fail_with_guess(error, &guess, _("Add it, or write a plain number without a unit."),
                              _("There is no parameter “%s”."), typed);
  }
  return TRUE;
}

static TrCalculator *calculator_of(TrEvaluation *evaluation)
{
  if (!evaluation->calculator)
    evaluation->calculator = tr_calculator_new(look_up, evaluation->document);
  return evaluation->calculator;
}

static gboolean calculate(TrEvaluation *evaluation, TrId id, GError **error)
{
  g_autoptr(TrRecord) record = tr_record_copy(tr_document_get(evaluation->document, id));
  gboolean changed = FALSE;
  for (guint i = 0; i < record->kind->n_fields; i++) {
    TrValue *value = &record->values[i];
    const double old = value->number;
    if (is_calculated(record, i) &&
        !(check_names(evaluation->document, value->text, error) &&
          tr_calculate(calculator_of(evaluation), value->text, &value->number, error))) {
      g_prefix_error(error, "%s: ", tr_record_schema(record, i)->keyword);
      return FALSE;
    }
    changed |= value->number != old;
  }
  if (changed)
    tr_document_replace(evaluation->document, g_steal_pointer(&record));
  return TRUE;
}

static gboolean evaluate_record(TrEvaluation *evaluation, const TrRecord *record, TrId *culprit,
                                GError **error)
{
  GArray *stack = evaluation->stack;
  if (*progress_of(evaluation, record->id) == UNSEEN && has_formulas(record))
    push(evaluation, record);
  while (stack->len > 0) {
    Visit *visit = &g_array_index(stack, Visit, stack->len - 1);
    *culprit = visit->id;
    if (visit->next == visit->needs->len) {
      if (!calculate(evaluation, visit->id, error))
        return FALSE;
      *progress_of(evaluation, visit->id) = DONE;
      g_array_set_size(stack, stack->len - 1);
      continue;
    }
    const TrId need = g_array_index(visit->needs, guint, visit->next++);
    if (*progress_of(evaluation, need) == WAITING)
      return fail_in_circle(evaluation, need, error);
    if (*progress_of(evaluation, need) == UNSEEN)
      push(evaluation, tr_document_get(evaluation->document, need));
  }
  return TRUE;
}

/* The file could not say what it is on. */
static gboolean check_named(const TrDocument *document, const TrRecord *record, GError **error)
{
  for (guint i = 0; i < record->n_operands && !tr_record_is_member(record); i++) {
    const TrRecord *operand = tr_document_get(document, record->operands[i]);
    if (operand && !operand->name && tr_record_is_member(operand))
      return tr_fail(error, _("This “%s” has no name. Give it one in its part first."),
                     operand->kind->keyword);
  }
  return TRUE;
}

/* Also lists the kinds that check all their records together. */
static gboolean check_record(const TrDocument *document, TrId id, GPtrArray *kinds, GError **error)
{
  const TrRecord *record = tr_document_get(document, id);
  const TrKind *kind = record->kind;
  const TrRecord *operand =
      record->n_operands > 0 ? tr_document_get(document, record->operands[0]) : NULL;
  if (kind->check_all && !g_ptr_array_find(kinds, kind, NULL))
    g_ptr_array_add(kinds, (gpointer)kind);
  return check_named(document, record, error) && tr_record_check_values(record, error) &&
         (!kind->check || kind->check(record, operand, error));
}

TrEvaluation *tr_evaluation_new(TrDocument *document)
{
  TrEvaluation *evaluation = g_new(TrEvaluation, 1);
  *evaluation = (TrEvaluation){document, NULL, g_array_new(FALSE, TRUE, 1),
                               g_array_new(FALSE, FALSE, sizeof(Visit))};
  g_array_set_clear_func(evaluation->stack, (GDestroyNotify)clear_visit);
  return evaluation;
}

void tr_evaluation_free(TrEvaluation *evaluation)
{
  g_clear_pointer(&evaluation->calculator, tr_calculator_free);
  g_array_unref(evaluation->progress);
  g_array_unref(evaluation->stack);
  g_free(evaluation);
}

gboolean tr_evaluation_calculate(TrEvaluation *evaluation, const char *formula, double *result,
                                 GError **error)
{
  g_autoptr(GPtrArray) names = tr_formula_names(formula);
  TrId culprit = TR_NONE;
  for (guint i = 0; i < names->len; i++) {
    const TrRecord *parameter = find_parameter(evaluation->document, names->pdata[i]);
    if (parameter && !evaluate_record(evaluation, parameter, &culprit, error))
      return FALSE;
  }
  return check_names(evaluation->document, formula, error) &&
         tr_calculate(calculator_of(evaluation), formula, result, error);
}

gboolean tr_document_evaluate(TrDocument *document, TrId *culprit, GError **error)
{
  g_autoptr(TrEvaluation) evaluation = tr_evaluation_new(document);
  g_autoptr(GPtrArray) kinds = g_ptr_array_new();
  gboolean sound = tr_document_expand(document, TR_EXPAND_CHANGED, culprit, error);
  for (TrId id = 0; sound && id < tr_document_n_ids(document); id++) {
    if (!tr_document_get(document, id))
      continue;
    sound = evaluate_record(evaluation, tr_document_get(document, id), culprit, error);
    if (sound) {
      *culprit = id;
      sound = tr_document_resolve_links(document, id, error) &&
              check_record(document, id, kinds, error);
    }
  }
  for (guint i = 0; sound && i < kinds->len; i++)
    sound = ((const TrKind *)kinds->pdata[i])->check_all(document, culprit, error);
  return sound;
}

gboolean tr_document_calculate(const TrDocument *document, const char *formula, double *result,
                               GError **error)
{
  g_autoptr(TrCalculator) calculator = tr_calculator_new(look_up, (gpointer)document);
  return check_names(document, formula, error) && tr_calculate(calculator, formula, result, error);
}

static gboolean names_time(const TrDocument *document, const TrRecord *record, guint field)
{
  if (!tr_record_names_things(record, field) || !strchr(record->values[field].text, 't'))
    return FALSE;
  g_autoptr(GPtrArray) names = tr_formula_names(record->values[field].text);
  for (guint i = 0; i < names->len; i++)
    if (is_time(document, names->pdata[i]))
      return TRUE;
  return FALSE;
}

gboolean tr_record_names_time(const TrDocument *document, const TrRecord *record)
{
  for (guint i = 0; i < record->kind->n_fields; i++)
    if (names_time(document, record, i))
      return TRUE;
  return FALSE;
}

gboolean tr_field_follows_time(const TrDocument *document, const TrRecord *record, guint field)
{
  if (!tr_record_has_formula(record, field))
    return FALSE;
  g_autoptr(GPtrArray) names = tr_formula_names(record->values[field].text);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < names->len; i++) {
    if (is_time(document, names->pdata[i]))
      return TRUE;
    const TrRecord *parameter = find_parameter(document, names->pdata[i]);
    if (parameter && tr_record_has_formula(parameter, 0) &&
        g_hash_table_add(seen, GUINT_TO_POINTER(parameter->id)))
      g_ptr_array_extend_and_steal(names, tr_formula_names(parameter->values[0].text));
  }
  return FALSE;
}
