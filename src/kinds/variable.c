#include "src/kinds/variable.h"

#include "src/kinds/common.h"
#include "src/model/equation.h"
#include "src/model/error.h"
#include "src/model/formula.h"

static const TrChoice holds[] = {{"off", N_("Free")}, {"on", N_("Held")}, {0}};
static const TrChoice shows[] = {
    {"value", N_("Value")}, {"bar", NQ_("readout|Bar")}, {"dial", N_("Dial")}, {0}};
static const TrChoice notations[] = {{"plain", N_("Plain")}, {"si", N_("SI prefix")}, {0}};

static const TrField fields[] = {
    {.keyword = "value",
     .label = N_("Value"),
     .help = N_("What it is now, which is part of the pose. A formula holds it"),
     .flags = TR_FIELD_BARE | TR_FIELD_POSE},
    {.keyword = "hold",
     .label = N_("Hold"),
     .help = N_("Whether it keeps its value, or the solver may change that"),
     .type = TR_FIELD_CHOICE,
     .choices = holds},
    TR_SPOT_FIELD("at", N_("Shown at"), N_("The point where it is shown; left out, it is hidden")),
    TR_SPOT_FIELD("to", N_("As far as"),
                  N_("A bar ends at this point, and a value or a dial is halfway to it")),
    {.keyword = "show",
     .label = N_("Shown as"),
     .help = N_("How it looks on the canvas"),
     .type = TR_FIELD_CHOICE,
     .choices = shows},
    {.keyword = "label",
     .label = N_("Label"),
     .help = N_("Stands before the value; left out, its name, or that of its instance"),
     .type = TR_FIELD_TEXT,
     .flags = TR_FIELD_OPTIONAL},
    {.keyword = "unit",
     .label = N_("Unit"),
     .help = N_("Stands after the value"),
     .type = TR_FIELD_TEXT,
     .flags = TR_FIELD_OPTIONAL},
    {.keyword = "notation",
     .label = N_("Notation"),
     .help = N_("Whether 0.003 A is shown so, or as 3 mA"),
     .type = TR_FIELD_CHOICE,
     .choices = notations},
    TR_RANGE_FIELDS(TR_UNIT_NONE, N_("Where its scale starts, and a drag stops; no constraint"),
                    N_("Where its scale ends, and a drag stops; no constraint")),
};

gboolean tr_variable_is_held(const TrRecord *variable)
{
  return variable->is_held || tr_record_number(variable, TR_VARIABLE_HOLD) != 0 ||
         tr_record_has_formula(variable, TR_VARIABLE_VALUE);
}

const TrRecord *tr_variable_source(const TrDocument *document, const TrRecord *variable)
{
  const char *formula = variable->values[TR_VARIABLE_VALUE].text;
  const TrRecord *named = formula ? tr_document_find(document, formula) : NULL;
  return named && named->kind->provides == TR_SLOT_NUMBER ? named : variable;
}

static const TrField *field_as_used(const TrDocument *document, const TrRecord *record, guint field)
{
  const gboolean is_idle = field == TR_VARIABLE_HOLD
                               ? tr_record_has_formula(record, TR_VARIABLE_VALUE)
                               : field > TR_VARIABLE_AT && !record->values[TR_VARIABLE_AT].is_set;
  return is_idle ? NULL : &fields[field];
}

static gboolean check(const TrRecord *record, const TrRecord *operand, GError **error)
{
  if (!record->name)
    return tr_fail(error, _("A variable needs a name, as in “x: variable 0”."));
  /* A member's name starts with that of its instance, which may be any. */
  return tr_record_is_member(record) || tr_formula_is_name(record->name) ||
         tr_fail(error, _("A variable’s name is letters, digits and _, and starts with no digit."));
}

static void build(const TrRecord *record, TrBuilder *builder)
{
  static const TrTerm held[] = {{.operation = TR_TERM_COORDINATE},
                                {.operation = TR_TERM_COEFFICIENT},
                                {.operation = TR_TERM_DIFFERENCE, .a = 0, .b = 1}};
  const double values[] = {[TR_FIRST_COEFFICIENT] = tr_record_number(record, TR_VARIABLE_VALUE)};
  if (tr_variable_is_held(record))
    tr_build(builder, tr_problem_keep_equation(builder->problem, held, G_N_ELEMENTS(held)),
             &builder->number_of[record->id], values);
}

const TrKind tr_kind_variable = {
    .keyword = "variable",
    .operands = "[VALUE]",
    .label = N_("Variable"),
    .help = N_("A number that equations can change, as constraints move a point"),
    .prompt = N_("Click where the variable is to be shown"),
    .provides = TR_SLOT_VARIABLE,
    .name_stem = "value",
    TR_FIELDS(fields),
    .field_as_used = field_as_used,
    .check = check,
    .build = build,
    .glyph = TR_GLYPH_READOUT,
    .icon = "A8 11 6.5 180 360 M1.5 11 L1.5 13 L14.5 13 L14.5 11 M8 10.5 L10.5 7",
    .tool = TR_TOOL_ATTACH,
    .key = 'v',
};
