#include "src/model/record.h"

#include "src/model/error.h"
#include "src/model/master.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

TrRecord *tr_record_new(const TrKind *kind, const TrId *operands, guint n_operands)
{
  TrRecord *record = g_malloc0(sizeof(TrRecord) + kind->n_fields * sizeof(TrValue));
  record->kind = kind;
  record->id = record->origin.instance = TR_NONE;
  record->n_operands = n_operands;
  record->operands =
      operands ? g_memdup2(operands, n_operands * sizeof(TrId)) : g_new0(TrId, n_operands);
  return record;
}

TrRecord *tr_record_copy(const TrRecord *record)
{
  TrRecord *copy = tr_record_new(record->kind, record->operands, record->n_operands);
  copy->id = record->id;
  copy->line = record->line;
  copy->is_held = record->is_held;
  copy->origin = record->origin;
  copy->master = tr_master_ref(record->master);
  copy->name = g_strdup(record->name);
  copy->comment = g_strdup(record->comment);
  for (guint i = 0; i < record->kind->n_fields; i++) {
    copy->values[i] = record->values[i];
    copy->values[i].text = g_strdup(record->values[i].text);
    if (copy->values[i].shape)
      g_array_ref(copy->values[i].shape);
    tr_asset_ref(copy->values[i].asset);
  }
  return copy;
}

void tr_record_free(TrRecord *record)
{
  if (!record)
    return;
  for (guint i = 0; i < record->kind->n_fields; i++)
    tr_record_unset(record, i);
  tr_master_unref(record->master);
  g_free(record->name);
  g_free(record->comment);
  g_free(record->operands);
  g_free(record);
}

static gboolean same_value(const TrValue *one, const TrValue *other, gboolean is_formula)
{
  if (one->is_set != other->is_set || (one->number != other->number && !is_formula) ||
      g_strcmp0(one->text, other->text) != 0)
    return FALSE;
  if (!one->shape || !other->shape)
    return one->shape == other->shape;
  return one->shape->len == other->shape->len &&
         memcmp(one->shape->data, other->shape->data, one->shape->len * sizeof(double)) == 0;
}

gboolean tr_record_equal(const TrRecord *one, const TrRecord *other)
{
  gboolean same = one->kind == other->kind && one->n_operands == other->n_operands &&
                  g_strcmp0(one->name, other->name) == 0;
  for (guint i = 0; same && i < one->n_operands; i++)
    same = one->operands[i] == other->operands[i];
  for (guint i = 0; same && i < one->kind->n_fields; i++)
    same = same_value(&one->values[i], &other->values[i], tr_record_has_formula(one, i));
  return same;
}

guint tr_record_open_field(TrRecord *record, const TrField *schema)
{
  guint found = TR_NONE;
  for (guint i = 0; i < record->kind->n_fields; i++) {
    if (record->values[i].schema == schema)
      return i;
    if (record->kind->fields[i].flags & TR_FIELD_OPEN && !record->values[i].is_set)
      found = MIN(found, i);
  }
  if (found != TR_NONE)
    record->values[found].schema = schema;
  return found;
}

double tr_record_number(const TrRecord *record, guint field)
{
  return record->values[field].is_set ? record->values[field].number
                                      : record->kind->fields[field].fallback;
}

TrVec3 tr_record_vector(const TrRecord *record, guint field, TrVec3 if_left_out)
{
  const GArray *numbers = record->values[field].shape;
  return numbers ? g_array_index(numbers, TrVec3, 0) : if_left_out;
}

TrVec3 tr_record_colour(const TrRecord *record, guint field)
{
  const TrField *own = &record->kind->fields[field];
  return tr_record_vector(record, field,
                          own->usual_colour ? own->usual_colour(record) : tr_vec(1, 1, 1));
}

TrId tr_record_link(const TrRecord *record, guint field)
{
  const TrValue *value = &record->values[field];
  return record->kind->fields[field].type == TR_FIELD_LINK && value->is_set && !value->text
             ? (TrId)value->number
             : TR_NONE;
}

guint tr_record_file_field(const TrRecord *record)
{
  for (guint i = 0; i < record->kind->n_fields; i++)
    if (record->kind->fields[i].type == TR_FIELD_FILE && record->values[i].is_set)
      return i;
  return TR_NONE;
}

TrAsset *tr_record_asset(const TrRecord *record)
{
  const guint field = tr_record_file_field(record);
  return field == TR_NONE ? NULL : record->values[field].asset;
}

gboolean tr_record_has_formula(const TrRecord *record, guint field)
{
  return record->values[field].text && record->kind->fields[field].type == TR_FIELD_NUMBER;
}

gboolean tr_record_names_things(const TrRecord *record, guint field)
{
  return tr_record_has_formula(record, field) ||
         (record->values[field].text && record->kind->fields[field].flags & TR_FIELD_EQUATION);
}

gboolean tr_record_has_range(const TrRecord *record)
{
  for (guint i = 0; i < record->kind->n_fields; i++)
    if (record->values[i].is_set &&
        record->kind->fields[i].flags & (TR_FIELD_LEAST | TR_FIELD_GREATEST))
      return TRUE;
  return FALSE;
}

TrMode tr_record_mode(const TrRecord *record)
{
  const guint field = tr_kind_flagged_field(record->kind, TR_FIELD_MODE);
  return field == TR_NONE ? TR_MODE_ON : (TrMode)tr_record_number(record, field);
}

void tr_record_unset(TrRecord *record, guint field)
{
  TrValue *value = &record->values[field];
  g_free(value->text);
  g_clear_pointer(&value->shape, g_array_unref);
  tr_asset_unref(value->asset);
  *value = (TrValue){.schema = value->schema, .key = value->key};
}

void tr_record_set_asset(TrRecord *record, guint field, TrAsset *asset)
{
  tr_asset_ref(asset);
  tr_asset_unref(record->values[field].asset);
  record->values[field].asset = asset;
}

void tr_record_set_number(TrRecord *record, guint field, double number)
{
  tr_record_unset(record, field);
  record->values[field].is_set = TRUE;
  record->values[field].number = number;
}

static void set_numbers(TrRecord *record, guint field, const TrVec3 *points, guint n, guint width)
{
  GArray *numbers = g_array_sized_new(FALSE, FALSE, sizeof(double), n * width);
  for (guint i = 0; i < n * width; i++) {
    const double number = tr_component(points[i / width], i % width) + 0.0;
    g_array_append_val(numbers, number);
  }
  tr_record_unset(record, field);
  record->values[field].is_set = TRUE;
  record->values[field].shape = numbers;
}

void tr_record_set_plainly(TrRecord *record, guint field, double number)
{
  const TrField *schema = &record->kind->fields[field];
  if (number == schema->fallback && !(schema->flags & TR_FIELD_OPTIONAL))
    tr_record_unset(record, field);
  else
    tr_record_set_number(record, field, number);
}

void tr_record_set_vector(TrRecord *record, guint field, TrVec3 vector)
{
  set_numbers(record, field, &vector, 1, 3);
}

void tr_record_set_shape(TrRecord *record, guint field, const TrVec3 *points, guint n)
{
  guint width = 2;
  for (guint i = 0; i < n; i++)
    if (points[i].z != 0)
      width = 3;
  set_numbers(record, field, points, n, width);
}

void tr_record_make_way(TrRecord *record, guint field)
{
  const TrFieldFlags ends = TR_FIELD_LEAST | TR_FIELD_GREATEST;
  const TrField *fields = record->kind->fields;
  for (guint i = 0; i < record->kind->n_fields; i++)
    if ((fields[field].flags & ends && fields[i].flags & TR_FIELD_OR_RANGE) ||
        (fields[field].flags & TR_FIELD_OR_RANGE && fields[i].flags & ends))
      tr_record_unset(record, i);
}

static gboolean check_value(const TrRecord *record, guint field, GError **error)
{
  const TrField *schema = tr_record_schema(record, field);
  const TrValue *value = &record->values[field];
  if (!value->is_set)
    return !(record->kind->fields[field].flags & TR_FIELD_REQUIRED) ||
           tr_fail(error, _("“%s” lacks its %s."), record->kind->keyword, schema->keyword);
  if (schema->type == TR_FIELD_SHAPE && record->n_operands > 0 &&
      !(schema->flags & TR_FIELD_LIST) && value->shape->len != 2 * record->n_operands &&
      value->shape->len != 3 * record->n_operands)
    return tr_fail(
        error,
        schema->flags & TR_FIELD_REQUIRED
            ? _("%s needs three numbers for each bone.")
            : _("%s needs two or three numbers for each point. Leave it out to take it from "
                "the drawing."),
        schema->keyword);
  if (schema->flags & TR_FIELD_OR_RANGE && tr_record_has_range(record))
    return tr_fail(error, _("Give either %s or a range with min and max, not both."),
                   schema->keyword);
  const double largest = schema->unit == TR_UNIT_ANGLE ? TR_LARGEST_ANGLE : TR_LARGEST_NUMBER;
  if (fabs(value->number) > largest)
    return tr_fail(error, _("%s is %s, beyond the limit of %s."), schema->keyword,
                   tr_number_rounded(value->number, 6).text, tr_number_exact(largest).text);
  if (schema->flags & TR_FIELD_NOT_NEGATIVE && value->number < 0)
    return tr_fail(error, _("%s must be 0 or more, but is %s."), schema->keyword,
                   tr_number_rounded(value->number, 6).text);
  if (schema->flags & TR_FIELD_POSITIVE && value->number < TR_SMALLEST_POSITIVE)
    return tr_fail(error, _("%s must be greater than 0, but is %s."), schema->keyword,
                   tr_number_rounded(value->number, 6).text);
  return TRUE;
}

gboolean tr_record_check_values(const TrRecord *record, GError **error)
{
  for (guint i = 0; i < record->kind->n_fields; i++)
    if (!check_value(record, i, error))
      return FALSE;
  const guint least = tr_kind_flagged_field(record->kind, TR_FIELD_LEAST);
  const guint greatest = tr_kind_flagged_field(record->kind, TR_FIELD_GREATEST);
  if (least != TR_NONE && record->values[least].is_set && record->values[greatest].is_set &&
      record->values[least].number > record->values[greatest].number)
    return tr_fail(error, _("min is greater than max. Swap them."));
  return TRUE;
}

gboolean tr_record_is_spatial(const TrRecord *point)
{
  return point->kind->provides == TR_SLOT_POINT && point->values[2].is_set;
}

TrVec3 tr_record_position(const TrRecord *record)
{
  return tr_vec(record->values[0].number, record->values[1].number,
                tr_record_is_spatial(record) ? record->values[2].number : 0);
}

void tr_record_set_position(TrRecord *record, TrVec3 position)
{
  for (guint axis = 0; axis < (tr_record_is_spatial(record) ? 3U : 2U); axis++)
    tr_record_set_number(
        record, axis, CLAMP(tr_component(position, axis), -TR_LARGEST_NUMBER, TR_LARGEST_NUMBER));
}

TrVec3 tr_record_shape_point(const TrRecord *record, guint field, guint operand)
{
  const GArray *shape = record->values[field].shape;
  const gsize width = shape->len / record->n_operands;
  const double *numbers = &g_array_index(shape, double, operand *width);
  return tr_vec(numbers[0], numbers[1], width == 3 ? numbers[2] : 0);
}
