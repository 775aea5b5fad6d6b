/* Kirchhoff's laws, for whatever flows: the terminals on one point are a node. */
#include "src/kinds/common.h"

enum { POINT, POTENTIAL, FLOW };

static const TrChoice ways[] = {{"in", N_("In")}, {"out", N_("Out")}, {0}};

static const TrField fields[] = {
    {.keyword = "way",
     .label = N_("Flow"),
     .help = N_("Whether a positive flow comes in from the point, or goes out to it"),
     .type = TR_FIELD_CHOICE,
     .choices = ways},
    TR_SWITCH_FIELD,
};

/* Numbers, each added or taken away, that come to 0. */
typedef struct {
  guint anchors[TR_MAX_ANCHORS];
  gboolean is_negative[TR_MAX_ANCHORS];
  guint n;
} Sum;

static void add_to(Sum *sum, guint anchor, gboolean is_negative)
{
  sum->anchors[sum->n] = anchor;
  sum->is_negative[sum->n++] = is_negative;
}

static void build_sum(TrBuilder *builder, const Sum *sum)
{
  TrTerm terms[2 * TR_MAX_ANCHORS + 1] = {{.operation = TR_TERM_CONSTANT}};
  guint last = 0;
  for (guint k = 0; k < sum->n; k++, last += 2) {
    terms[last + 1] = (TrTerm){.operation = TR_TERM_COORDINATE, .a = k};
    terms[last + 2] =
        (TrTerm){sum->is_negative[k] ? TR_TERM_DIFFERENCE : TR_TERM_SUM, last, last + 1, 0};
  }
  tr_build(builder, tr_problem_keep_equation(builder->problem, terms, last + 1), sum->anchors,
           (double[TR_FIRST_COEFFICIENT]){0});
}

/* A relation has only so many anchors, so a crowded node gets a number for its total so far. */
static void carry_over(TrBuilder *builder, Sum *sum)
{
  double drawn = 0;
  for (guint k = 0; k < sum->n; k++)
    drawn += (sum->is_negative[k] ? -1 : 1) * tr_builder_drawn(builder, sum->anchors[k]).x;
  const guint total = tr_problem_add_number(builder->problem, drawn);
  add_to(sum, total, TRUE);
  build_sum(builder, sum);
  sum->n = 0;
  add_to(sum, total, FALSE);
}

/* The first terminal answers for the flows, and each other one for its potential. */
static void build_node(TrBuilder *builder, const TrRecord *const *terminals, guint n)
{
  const guint first = builder->number_of[terminals[0]->operands[POTENTIAL]];
  Sum flows = {.n = 0};
  for (guint i = 0; i < n; i++) {
    const guint potential = builder->number_of[terminals[i]->operands[POTENTIAL]];
    builder->record = terminals[i];
    if (potential != first)
      build_sum(builder, &(Sum){{potential, first}, {FALSE, TRUE}, 2});
    builder->record = terminals[0];
    if (flows.n == TR_MAX_ANCHORS - 1)
      carry_over(builder, &flows);
    add_to(&flows, builder->number_of[terminals[i]->operands[FLOW]],
           tr_record_number(terminals[i], 0) != 0);
  }
  build_sum(builder, &flows);
}

static gint compare_points(gconstpointer a, gconstpointer b)
{
  const TrId first = (*(const TrRecord *const *)a)->operands[POINT];
  const TrId second = (*(const TrRecord *const *)b)->operands[POINT];
  return (first > second) - (first < second);
}

static void build_all(TrBuilder *builder)
{
  g_autoptr(GPtrArray) list = g_ptr_array_new();
  TR_FOREACH_RECORD (record, builder->document)
    if (record->kind == &tr_kind_terminal && tr_record_mode(record) == TR_MODE_ON)
      g_ptr_array_add(list, (gpointer)record);
  g_ptr_array_sort(list, compare_points);
  const TrRecord *const *terminals = (const TrRecord *const *)list->pdata;
  for (guint first = 0, end = 0; first < list->len; first = end) {
    while (end < list->len && compare_points(&terminals[first], &terminals[end]) == 0)
      end++;
    build_node(builder, terminals + first, end - first);
  }
}

const TrKind tr_kind_terminal = {
    .keyword = "terminal",
    .operands = "P POTENTIAL FLOW",
    .label = N_("Terminal"),
    .help = N_("The terminals on one point have equal potentials, and flows that add up to zero"),
    .slots = {TR_SLOT_POINT, TR_SLOT_VARIABLE, TR_SLOT_VARIABLE},
    TR_FIELDS(fields),
    .build_all = build_all,
    .glyph = TR_GLYPH_LAW,
    .icon = "D8 8 2.2 M1.5 8 L8 8 L13.5 3.5 M8 8 L13.5 12.5",
    .tool = TR_TOOL_OFFER,
};
