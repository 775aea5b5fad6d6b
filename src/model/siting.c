#include "src/model/siting.h"

#include "src/model/master.h"
#include "src/model/number.h"

TrVec3 tr_siting_direction(const TrSiting *siting, TrVec3 direction)
{
  /* Quarter turns are exact. */
  const TrVec3 rough = tr_polar(1, fmod(siting->degrees, 360) * TR_DEGREE);
  const TrVec3 x =
      fmod(siting->degrees, 90) == 0 ? tr_vec(round(rough.x), round(rough.y), 0) : rough;
  const TrVec3 flat = tr_add_scaled(tr_scale(x, siting->is_mirrored ? -direction.x : direction.x),
                                    tr_left(x), direction.y);
  return tr_vec(flat.x, flat.y, direction.z);
}

TrVec3 tr_siting_place(const TrSiting *siting, TrVec3 at)
{
  return tr_add(siting->shift, tr_siting_direction(siting, at));
}

TrVec3 tr_siting_unplace(const TrSiting *siting, TrVec3 at)
{
  const TrSiting back = {.degrees = siting->is_mirrored ? siting->degrees : -siting->degrees,
                         .is_mirrored = siting->is_mirrored};
  return tr_siting_direction(&back, tr_sub(at, siting->shift));
}

/* Sets a field to a sum of multiples of fields as they were, plus an offset. */
static void set_sum(TrRecord *record, guint field, const TrRecord *old, guint first,
                    const double *factors, guint n, double offset)
{
  g_autoptr(GString) formula = g_string_new(NULL);
  double sum = offset;
  for (guint i = 0; i < n; i++) {
    const char *text = tr_record_has_formula(old, first + i) ? old->values[first + i].text : NULL;
    sum += factors[i] * tr_record_number(old, first + i);
    if (!text)
      offset += factors[i] * tr_record_number(old, first + i);
    else if (fabs(factors[i]) == 1)
      g_string_append_printf(formula, "%c(%s)", factors[i] < 0 ? '-' : '+', text);
    else if (factors[i] != 0)
      g_string_append_printf(formula, "%c%s*(%s)", factors[i] < 0 ? '-' : '+',
                             tr_number_exact(fabs(factors[i])).text, text);
  }
  tr_record_set_number(record, field, sum + 0.0);
  if (formula->len > 0)
    record->values[field].text =
        g_strconcat(offset == 0 ? "" : tr_number_exact(offset).text,
                    formula->str + (offset == 0 && *formula->str == '+'), NULL);
}

void tr_record_scale_field(TrRecord *record, guint field, double factor, double offset)
{
  if (factor == 1 && offset == 0)
    return;
  g_autoptr(TrRecord) old = tr_record_copy(record);
  set_sum(record, field, old, field, &factor, 1, offset);
}

void tr_record_mirror_range(TrRecord *record)
{
  const guint ends[] = {tr_kind_flagged_field(record->kind, TR_FIELD_LEAST),
                        tr_kind_flagged_field(record->kind, TR_FIELD_GREATEST)};
  const TrValue least = record->values[ends[0]];
  record->values[ends[0]] = record->values[ends[1]];
  record->values[ends[1]] = least;
  for (guint i = 0; i < 2; i++)
    if (record->values[ends[i]].is_set)
      tr_record_scale_field(record, ends[i], -1, 0);
}

void tr_record_site_numbers(TrRecord *record, guint first, const TrSiting *siting,
                            gboolean is_place)
{
  g_autoptr(TrRecord) old = tr_record_copy(record);
  for (guint axis = 0; axis < 2; axis++) {
    const double factors[] = {tr_component(tr_siting_direction(siting, tr_axis(0)), axis),
                              tr_component(tr_siting_direction(siting, tr_axis(1)), axis)};
    set_sum(record, first + axis, old, first, factors, 2,
            is_place ? tr_component(siting->shift, axis) : 0);
  }
  if (is_place && record->values[first + 2].is_set)
    tr_record_scale_field(record, first + 2, 1, siting->shift.z);
}

void tr_record_site_position(TrRecord *record, const TrSiting *siting)
{
  tr_record_set_position(record, tr_siting_place(siting, tr_record_position(record)));
}

static void site_shape(TrRecord *record, guint field, const TrSiting *siting)
{
  const gboolean is_place = record->kind->fields[field].unit == TR_UNIT_LENGTH;
  const gboolean is_spatial = record->values[field].shape->len == 3 * record->n_operands;
  g_autofree TrVec3 *points = g_new(TrVec3, record->n_operands + 1);
  for (guint i = 0; i < record->n_operands; i++) {
    const TrVec3 point = tr_record_shape_point(record, field, i);
    points[i] = is_place
                    ? tr_siting_place(siting, point)
                    : tr_scale(tr_siting_direction(siting, point), siting->is_mirrored ? -1 : 1);
    points[i].z = is_spatial ? points[i].z : 0;
  }
  tr_record_set_shape(record, field, points, record->n_operands);
}

void tr_record_site_plainly(TrRecord *record, const TrSiting *siting)
{
  for (guint i = 0; i < record->kind->n_fields; i++) {
    const TrField *field = &record->kind->fields[i];
    const gboolean changes_sign =
        siting->is_mirrored && !(field->flags & (TR_FIELD_POSITIVE | TR_FIELD_INDEXED)) &&
        (field->unit == TR_UNIT_ANGLE || field->unit == TR_UNIT_ANGLE_PER_SECOND ||
         field->unit == TR_UNIT_TORQUE);
    const gboolean is_set = record->values[i].is_set;
    if (field->type == TR_FIELD_SHAPE && is_set)
      site_shape(record, i, siting);
    else if (field->type == TR_FIELD_VECTOR && is_set)
      tr_record_set_vector(
          record, i,
          tr_scale(tr_siting_direction(siting, tr_record_vector(record, i, tr_axis(0))),
                   changes_sign ? -1 : 1));
    else if (changes_sign && field->flags & TR_FIELD_LEAST)
      tr_record_mirror_range(record);
    else if (changes_sign && !(field->flags & TR_FIELD_GREATEST) &&
             (is_set || field->fallback != 0))
      tr_record_scale_field(record, i, -1, 0);
  }
}

void tr_record_site(TrRecord *record, const TrSiting *siting)
{
  (record->kind->site ? record->kind->site : tr_record_site_plainly)(record, siting);
}

/* Into the number that a formula starts with, or each drag would add another bracket. */
static void shift_field(TrRecord *record, guint field, double offset)
{
  g_autofree char *formula = g_strdup(record->values[field].text);
  char *rest = formula;
  const double start = formula ? g_ascii_strtod(formula, &rest) : 0;
  tr_record_scale_field(record, field, 1, offset);
  if (rest == formula || *rest != '+' || !isfinite(start) || offset == 0)
    return;
  const double sum = tr_number_tidy(start + offset, fabs(start) + fabs(offset));
  g_free(record->values[field].text);
  record->values[field].text = g_strconcat(tr_number_exact(sum).text, rest, NULL);
}

void tr_instance_shift(TrRecord *instance, TrVec3 offset)
{
  for (guint axis = 0; axis < 2; axis++)
    if (instance->values[TR_INSTANCE_X + axis].is_set || instance->n_operands == 0)
      shift_field(instance, TR_INSTANCE_X + axis, tr_component(offset, axis));
}
