#include "src/model/equation.h"

#include "src/kinds/common.h"

#include <string.h>

static const TrField fields[] = {
    {.keyword = "text",
     .label = N_("Equation"),
     .help = N_("Two sides with =, <= or >= between them, as in F = 1.8*C + 32"),
     .type = TR_FIELD_TEXT,
     .flags = TR_FIELD_BARE | TR_FIELD_OPTIONAL | TR_FIELD_EQUATION},
    TR_SPOT_FIELD("at", N_("Shown at"),
                  N_("The point where it is written; left out, it has only a badge")),
    TR_SWITCH_FIELD,
};

static gboolean check_all(const TrDocument *document, TrId *culprit, GError **error)
{
  TrStatement statement;
  TR_FOREACH_RECORD (record, document) {
    *culprit = record->id;
    if (record->kind == &tr_kind_equation && record->values[0].text &&
        !tr_statement_read(&statement, document, record->values[0].text, error))
      return FALSE;
  }
  return TRUE;
}

static void build(const TrRecord *record, TrBuilder *builder)
{
  TrStatement statement;
  if (!record->values[0].text ||
      !tr_statement_read(&statement, builder->document, record->values[0].text, NULL))
    return;
  guint anchors[TR_MAX_ANCHORS];
  TrVec3 drawn[TR_MAX_ANCHORS];
  for (guint k = 0; k < statement.n_unknowns; k++) {
    const TrId id = statement.unknowns[k];
    anchors[k] =
        builder->anchor_of[id] != TR_NONE ? builder->anchor_of[id] : builder->number_of[id];
    drawn[k] = tr_builder_drawn(builder, anchors[k]);
  }
  /* An inequality is a range from 0 up. */
  double values[TR_FIRST_COEFFICIENT + TR_MOST_COEFFICIENTS + TR_MAX_TALLIES] = {0, 0, INFINITY};
  memcpy(values + TR_FIRST_COEFFICIENT, statement.coefficients,
         statement.n_coefficients * sizeof(double));
  const TrRelation *relation =
      tr_problem_keep_equation(builder->problem, statement.terms, statement.n_terms);
  tr_equation_choose_turns(relation, statement.is_inequality, drawn, values);
  tr_problem_add(builder->problem, relation,
                 statement.is_inequality ? TR_ROLE_RANGE : TR_ROLE_REQUIRED, anchors, values,
                 record->id);
}

const TrKind tr_kind_equation = {
    .keyword = "equation",
    .operands = "\"TEXT\"",
    .label = N_("Equation"),
    .help = N_("A constraint of your own, over variables, coordinates, lengths and angles"),
    .prompt = N_("Click where the equation is to be written"),
    TR_FIELDS(fields),
    .check_all = check_all,
    .build = build,
    .glyph = TR_GLYPH_LAW,
    .icon = "M1.5 5 L6.5 11 M6.5 5 L1.5 11 M9.5 6.5 L14.5 6.5 M9.5 9.5 L14.5 9.5",
    .tool = TR_TOOL_ATTACH,
    .key = 'q',
};
