#include "src/model/links.h"

#include "src/model/error.h"

#include <glib/gi18n-lib.h>

static gboolean fail_to_find(const TrDocument *document, const TrField *field, const char *name,
                             GError **error)
{
  TrGuess guess = {.typed = name};
  TR_FOREACH_RECORD (record, document)
    if (record->name && tr_kind_fills(record->kind, field->links))
      tr_guess_offer(&guess, record->name);
  g_autofree char *typed = tr_excerpt(name);
  const char *advice = _("A name stands before a colon in the file.");
  if (field->links == TR_SLOT_SKIN)
    return tr_fail_with_guess(error, &guess, advice, _("%s: There is no skin “%s”."),
                              field->keyword, typed);
  if (field->links == TR_SLOT_MORPH)
    return tr_fail_with_guess(error, &guess, advice, _("%s: There is no morph “%s”."),
                              field->keyword, typed);
  return tr_fail_with_guess(error, &guess, advice,
                            field->links == TR_SLOT_BONE ? _("%s: There is no bone “%s”.")
                                                         : _("%s: There is no point “%s”."),
                            field->keyword, typed);
}

gboolean tr_document_resolve_links(TrDocument *document, TrId id, GError **error)
{
  const TrKind *kind = tr_document_get(document, id)->kind;
  for (guint i = 0; i < kind->n_fields; i++) {
    const TrRecord *record = tr_document_get(document, id);
    if (kind->fields[i].type != TR_FIELD_LINK || !record->values[i].text)
      continue;
    const TrRecord *linked = tr_document_find(document, record->values[i].text);
    if (!linked || !tr_kind_fills(linked->kind, kind->fields[i].links))
      return fail_to_find(document, &kind->fields[i], record->values[i].text, error);
    TrRecord *copy = tr_record_copy(record);
    tr_record_set_number(copy, i, linked->id);
    tr_document_replace(document, copy);
  }
  return TRUE;
}

char *tr_document_format_field(const TrDocument *document, const TrRecord *record, guint field)
{
  const TrRecord *linked = tr_document_get(document, tr_record_link(record, field));
  return linked ? g_strdup(linked->name) : tr_record_format_field(record, field);
}

void tr_record_renumber(TrRecord *record, const guint *new_id)
{
  for (guint i = 0; i < record->n_operands; i++)
    record->operands[i] = new_id[record->operands[i]];
  for (guint i = 0; i < record->kind->n_fields; i++)
    if (tr_record_link(record, i) != TR_NONE)
      tr_record_set_number(record, i, new_id[tr_record_link(record, i)]);
  if (tr_record_is_member(record))
    record->origin.instance = new_id[record->origin.instance];
}

/* If its first field is a shape, that has a vector for each. */
static void drop_gone_operands(const TrDocument *document, const TrRecord *record, TrRecord *copy)
{
  g_autofree TrVec3 *vectors = g_new(TrVec3, record->n_operands + 1);
  const gboolean has_vectors = record->kind->fields[0].type == TR_FIELD_SHAPE;
  copy->n_operands = 0;
  for (guint i = 0; i < record->n_operands; i++)
    if (tr_document_get(document, record->operands[i])) {
      if (has_vectors)
        vectors[copy->n_operands] = tr_record_shape_point(record, 0, i);
      copy->operands[copy->n_operands++] = record->operands[i];
    }
  if (has_vectors)
    tr_record_set_shape(copy, 0, vectors, copy->n_operands);
  /* With none left it would mean all. */
  const guint mode = tr_kind_flagged_field(record->kind, TR_FIELD_MODE);
  if (copy->n_operands == 0 && mode != TR_NONE)
    tr_record_set_number(copy, mode, TR_MODE_OFF);
}

TrRecord *tr_record_without_the_gone(const TrDocument *document, const TrRecord *record)
{
  TrRecord *copy = NULL;
  for (guint i = 0; i < record->kind->n_fields; i++)
    if (tr_record_link(record, i) != TR_NONE &&
        !tr_document_get(document, tr_record_link(record, i))) {
      copy = copy ? copy : tr_record_copy(record);
      tr_record_unset(copy, i);
    }
  for (guint i = 0; tr_kind_has_list(record->kind) && i < record->n_operands; i++)
    if (!tr_document_get(document, record->operands[i])) {
      copy = copy ? copy : tr_record_copy(record);
      drop_gone_operands(document, record, copy);
      break;
    }
  return copy;
}
