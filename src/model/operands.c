#include "src/model/operands.h"

#include "src/model/error.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

TrId tr_record_spot(const TrRecord *record)
{
  const guint field = tr_kind_flagged_field(record->kind, TR_FIELD_SPOT);
  return field == TR_NONE ? TR_NONE : tr_record_link(record, field);
}

void tr_record_points(const TrDocument *document, const TrRecord *record, GArray *ids)
{
  g_array_set_size(ids, 0);
  if (record->kind->provides == TR_SLOT_POINT)
    tr_indices_add(ids, record->id);
  for (guint i = 0; i < record->n_operands; i++) {
    const TrSlot type = tr_kind_operand_type(record->kind, i);
    if (type == TR_SLOT_POINT)
      tr_indices_add(ids, record->operands[i]);
    else if (type == TR_SLOT_ROUND || type == TR_SLOT_BONE)
      g_array_append_vals(ids, tr_document_get(document, record->operands[i])->operands, 2);
    else if (type == TR_SLOT_PATH)
      g_array_append_vals(ids, tr_document_get(document, record->operands[i])->operands,
                          tr_document_get(document, record->operands[i])->n_operands);
  }
  for (guint i = 0; record->n_operands == 0 && i < record->kind->n_fields; i++)
    if (record->kind->fields[i].flags & TR_FIELD_SPOT && tr_record_link(record, i) != TR_NONE &&
        tr_record_spot(record) != TR_NONE)
      tr_indices_add(ids, tr_record_link(record, i));
}

static gboolean is_repeated(const TrRecord *record, guint operand)
{
  if (!record->kind->shares_operands)
    return tr_indices_contain((TrIndices){record->operands, operand}, record->operands[operand]);
  for (guint i = 0, first = 0; i < TR_MAX_SLOTS; first += tr_slot_width(record->kind->slots[i++]))
    if (record->kind->slots[i] == TR_SLOT_SEGMENT && operand == first + 1)
      return record->operands[operand] == record->operands[first];
  return FALSE;
}

static gboolean fail_to_fill(const TrKind *kind, TrSlot wanted, const char *name, GError **error)
{
  if (wanted == TR_SLOT_BODY)
    return tr_fail(error, _("“%s” is not a bone, a bar or a plate. Write: %s %s"), name,
                   kind->keyword, kind->operands);
  if (wanted == TR_SLOT_RECORD)
    return tr_fail(error, _("“%s” is itself a key."), name);
  if (wanted == TR_SLOT_VARIABLE)
    return tr_fail(error, _("“%s” is not a variable. Write: %s %s"), name, kind->keyword,
                   kind->operands);
  if (wanted == TR_SLOT_PROP)
    return tr_fail(error, _("“%s” cannot be in an actor. Name points, links, skins or instances."),
                   name);
  if (wanted == TR_SLOT_ACTOR)
    return tr_fail(error, _("“%s” is not an actor. Make one with “NAME: actor %s”."), name, name);
  if (wanted == TR_SLOT_PATH)
    return tr_fail(error, _("“%s” is not a path. Write: %s %s"), name, kind->keyword,
                   kind->operands);
  if (wanted == TR_SLOT_CAPTURE)
    return tr_fail(error, _("“%s” is not a capture. Write: %s %s"), name, kind->keyword,
                   kind->operands);
  if (wanted == TR_SLOT_SKIN)
    return tr_fail(error, _("“%s” is not a skin. Write: %s %s"), name, kind->keyword,
                   kind->operands);
  if (wanted == TR_SLOT_BONE)
    return tr_fail(error, _("“%s” is not a bone. Write: %s %s"), name, kind->keyword,
                   kind->operands);
  return tr_fail(error,
                 wanted == TR_SLOT_POINT ? _("“%s” is not a point. Write: %s %s")
                                         : _("“%s” is not a circle or an arc. Write: %s %s"),
                 name, kind->keyword, kind->operands);
}

gboolean tr_record_check_operands(const TrDocument *document, const TrRecord *record,
                                  GError **error)
{
  for (guint i = 0; i < record->n_operands; i++) {
    const TrRecord *operand = tr_document_get(document, record->operands[i]);
    const TrSlot wanted = tr_kind_operand_type(record->kind, i);
    if (!tr_kind_fills(operand->kind, wanted))
      return fail_to_fill(record->kind, wanted, operand->name, error);
    if (is_repeated(record, i))
      return tr_fail(error, _("“%s” is used twice, where “%s” needs different ones."),
                     operand->name, record->kind->keyword);
  }
  return TRUE;
}

gboolean tr_record_measures(const TrRecord *record, guint field)
{
  const TrField *schema = &record->kind->fields[field];
  if (schema->flags & TR_FIELD_OR_RANGE && tr_record_has_range(record))
    return FALSE;
  return schema->measure || (schema->type == TR_FIELD_SHAPE &&
                             !(schema->flags & (TR_FIELD_REQUIRED | TR_FIELD_OPTIONAL)));
}

static gboolean is_wanting(const TrRecord *record, guint field)
{
  return !record->values[field].is_set &&
         (tr_record_measures(record, field) || record->kind->fields[field].derive);
}

gboolean tr_record_wants_measuring(const TrRecord *record)
{
  for (guint i = 0; i < record->kind->n_fields; i++)
    if (is_wanting(record, i))
      return TRUE;
  return FALSE;
}

TrVec3 *tr_record_drawing(const TrDocument *document, const TrRecord *record)
{
  g_autoptr(GArray) ids = tr_indices_new();
  tr_record_points(document, record, ids);
  TrVec3 *points = g_new0(TrVec3, ids->len + 1);
  for (guint i = 0; i < ids->len; i++)
    points[i] = tr_record_position(tr_document_get(document, g_array_index(ids, guint, i)));
  return points;
}

gboolean tr_record_measure(const TrDocument *document, TrRecord *record, GError **error)
{
  if (!tr_record_wants_measuring(record))
    return TRUE;
  g_autofree TrVec3 *points = tr_record_drawing(document, record);
  for (guint i = 0; i < record->kind->n_fields; i++) {
    const TrField *field = &record->kind->fields[i];
    if (!is_wanting(record, i))
      continue;
    if (field->type == TR_FIELD_SHAPE) {
      tr_record_set_shape(record, i, points, record->n_operands);
      continue;
    }
    const double number = field->measure ? field->measure(points) : field->derive(record, points);
    if (field->flags & TR_FIELD_POSITIVE && number < TR_SMALLEST_POSITIVE)
      return tr_fail(error,
                     _("The points of this “%s” are on top of each other, so its %s cannot be "
                       "measured. Move one, or give %s=."),
                     record->kind->keyword, field->keyword, field->keyword);
    tr_record_set_number(record, i, tr_number_tidy(number, fabs(number)));
  }
  return tr_record_check_values(record, error);
}
