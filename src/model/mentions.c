#include "src/model/mentions.h"

#include "src/model/equation.h"
#include "src/model/formula.h"
#include "src/model/operands.h"

void tr_equation_list_subjects(const TrDocument *document, const TrRecord *record, GArray *ids)
{
  const guint field = tr_kind_flagged_field(record->kind, TR_FIELD_EQUATION);
  if (field == TR_NONE || !record->values[field].text)
    return;
  g_autoptr(GPtrArray) names = tr_formula_names(record->values[field].text);
  for (guint i = 0; i < names->len; i++) {
    const TrRecord *subject = tr_document_find_subject(document, names->pdata[i]);
    if (subject && !tr_indices_contain(tr_indices_of(ids), subject->id))
      tr_indices_add(ids, subject->id);
  }
}

gboolean tr_document_has_equation_on(const TrDocument *document, TrId id)
{
  g_autoptr(GArray) subjects = tr_indices_new();
  TR_FOREACH_RECORD (record, document) {
    g_array_set_size(subjects, 0);
    tr_equation_list_subjects(document, record, subjects);
    if (tr_indices_contain(tr_indices_of(subjects), id))
      return TRUE;
  }
  return FALSE;
}

static gboolean any_goes(TrIndices ids, const gboolean *goes)
{
  for (guint i = 0; i < ids.n; i++)
    if (goes[ids.items[i]])
      return TRUE;
  return FALSE;
}

/* A record goes with an operand, and a member with its instance. */
static void spread(const TrDocument *document, gboolean *goes)
{
  for (gboolean has_spread = TRUE; has_spread;) {
    has_spread = FALSE;
    TR_FOREACH_RECORD (record, document)
      if (!goes[record->id] && (any_goes((TrIndices){record->operands, record->n_operands}, goes) ||
                                (tr_record_is_member(record) && goes[record->origin.instance])))
        has_spread = goes[record->id] = TRUE;
  }
}

void tr_document_add_equations_on(const TrDocument *document, GArray *ids)
{
  g_autofree gboolean *goes = g_new0(gboolean, tr_document_n_ids(document) + 1);
  for (guint i = 0; i < ids->len; i++)
    if (tr_document_get(document, g_array_index(ids, TrId, i)))
      goes[g_array_index(ids, TrId, i)] = TRUE;
  spread(document, goes);
  g_autoptr(GArray) subjects = tr_indices_new();
  TR_FOREACH_RECORD (record, document) {
    g_array_set_size(subjects, 0);
    tr_equation_list_subjects(document, record, subjects);
    if (!goes[record->id] && any_goes(tr_indices_of(subjects), goes))
      tr_indices_add(ids, record->id);
  }
}

static gboolean is_about_the_chosen(const TrDocument *document, const TrRecord *equation,
                                    const gboolean *chosen)
{
  g_autoptr(GArray) subjects = tr_indices_new();
  tr_equation_list_subjects(document, equation, subjects);
  gboolean any = FALSE;
  for (guint i = 0; i < subjects->len; i++) {
    const TrRecord *subject = tr_document_get(document, g_array_index(subjects, TrId, i));
    if (subject->kind->provides == TR_SLOT_NUMBER)
      continue;
    const gboolean is_hidden = tr_record_is_variable(subject) && !tr_record_is_member(subject) &&
                               tr_record_spot(subject) == TR_NONE;
    if (!chosen[subject->id] && !is_hidden)
      return FALSE;
    any |= chosen[subject->id];
  }
  return any;
}

void tr_document_list_companions(const TrDocument *document, const gboolean *chosen, GArray *ids)
{
  TR_FOREACH_RECORD (record, document) {
    const TrId point =
        record->kind->slots[1] == TR_SLOT_VARIABLE ? record->operands[0] : tr_record_spot(record);
    if (!chosen[record->id] && !tr_record_is_member(record) &&
        ((point != TR_NONE && chosen[point]) || is_about_the_chosen(document, record, chosen)))
      tr_indices_add(ids, record->id);
  }
}
