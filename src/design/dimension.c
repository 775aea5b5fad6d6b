#include "src/design/dimension.h"

#include "src/kinds/kinds.h"
#include "src/model/error.h"
#include "src/model/names.h"

#include <glib/gi18n-lib.h>

static const TrField *field_of(const TrDimension *dimension, const TrDocument *document)
{
  return &tr_document_get(document, dimension->record)->kind->fields[dimension->field];
}

static void add_once(GArray *dimensions, TrDimension dimension)
{
  for (guint i = 0; i < dimensions->len; i++)
    if (memcmp(&g_array_index(dimensions, TrDimension, i), &dimension, sizeof dimension) == 0)
      return;
  g_array_append_val(dimensions, dimension);
}

/* These return whether the record has any. */
static gboolean add_number(GArray *dimensions, const TrRecord *record, guint field)
{
  if (tr_record_has_formula(record, field))
    return FALSE;
  add_once(dimensions, (TrDimension){.record = record->id, .field = field});
  return TRUE;
}

/* Where the ground gives no coordinate of its own, its point's counts. */
static gboolean add_ground(GArray *dimensions, const TrDocument *document, const TrRecord *ground)
{
  gboolean has_any = FALSE;
  for (guint axis = 0; axis < 2; axis++)
    has_any |= add_number(
        dimensions,
        ground->values[axis].is_set ? ground : tr_document_get(document, ground->operands[0]),
        axis);
  return has_any;
}

static gboolean add_corners(GArray *dimensions, const TrRecord *plate, guint first, guint end)
{
  for (guint operand = first; operand < end; operand++)
    for (guint axis = 0; axis < 2; axis++)
      add_once(dimensions, (TrDimension){plate->id, 0, operand, axis});
  return TRUE;
}

static gboolean add_point(GArray *dimensions, const TrDocument *document, TrId point)
{
  TR_FOREACH_RECORD (record, document)
    if (record->kind == &tr_kind_fix && record->operands[0] == point &&
        tr_record_mode(record) == TR_MODE_ON)
      return add_ground(dimensions, document, record);
  gboolean has_any = FALSE;
  TR_FOREACH_RECORD (record, document)
    for (guint i = 0; record->kind == &tr_kind_plate && i < record->n_operands; i++)
      if (record->operands[i] == point)
        has_any = add_corners(dimensions, record, i, i + 1);
  return has_any;
}

/* A driver's main number is its pose, and the scene's settings are no part of a mechanism. */
static gboolean has_main_number(const TrRecord *record)
{
  const TrKind *kind = record->kind;
  return (kind->provides == TR_SLOT_NUMBER ||
          (kind->build && tr_kind_find_field(kind, "speed") == TR_NONE)) &&
         kind->n_fields > 0 && kind->fields[0].type == TR_FIELD_NUMBER &&
         (record->values[0].is_set ||
          !(kind->fields[0].flags & (TR_FIELD_OPTIONAL | TR_FIELD_OR_RANGE)));
}

static gboolean add_record(GArray *dimensions, const TrDocument *document, const TrRecord *record)
{
  if (tr_record_mode(record) != TR_MODE_ON)
    return FALSE;
  if (record->kind == &tr_kind_point)
    return add_point(dimensions, document, record->id);
  if (record->kind == &tr_kind_fix)
    return add_ground(dimensions, document, record);
  if (record->kind == &tr_kind_plate)
    return add_corners(dimensions, record, 1, record->n_operands);
  return has_main_number(record) && add_number(dimensions, record, 0);
}

static gboolean fail_to_have_any(const TrDocument *document, const TrRecord *record, GError **error)
{
  g_autofree char *title = tr_record_title(document, record);
  if (record->kind->n_fields > 0 && tr_record_has_formula(record, 0))
    return tr_fail(error, _("“%s” follows a formula. Tune the parameters in it instead."), title);
  return tr_fail(error,
                 _("“%s” has no dimension to tune. Choose parameters, bars, plates, or points that "
                   "are grounded or on a plate."),
                 title);
}

static gboolean gather(GArray *dimensions, const TrDocument *document, TrIndices chosen,
                       gboolean is_lenient, GError **error)
{
  TR_FOREACH_RECORD (record, document) {
    const TrKind *kind = record->kind;
    const gboolean is_usual = kind == &tr_kind_param || kind == &tr_kind_bar ||
                              kind == &tr_kind_plate || kind == &tr_kind_fix;
    const gboolean is_chosen = tr_indices_contain(chosen, record->id);
    if ((chosen.n > 0 ? is_chosen : is_usual) && !add_record(dimensions, document, record) &&
        is_chosen && (!is_lenient || chosen.n == 1))
      return fail_to_have_any(document, record, error);
    if (dimensions->len > TR_MOST_DIMENSIONS)
      return tr_fail(error, _("Tuning takes %d dimensions at most. Choose which to change."),
                     TR_MOST_DIMENSIONS);
  }
  return dimensions->len > 0 ||
         tr_fail(error, _("There is no dimension to tune. Choose parameters, bars, plates, or "
                          "points that are grounded or on a plate."));
}

GArray *tr_dimensions_of(const TrDocument *document, TrIndices chosen, gboolean is_lenient,
                         GError **error)
{
  g_autoptr(GArray) dimensions = g_array_new(FALSE, FALSE, sizeof(TrDimension));
  return gather(dimensions, document, chosen, is_lenient, error) ? g_steal_pointer(&dimensions)
                                                                 : NULL;
}

double tr_dimension_get(const TrDimension *dimension, const TrDocument *document)
{
  const TrRecord *record = tr_document_get(document, dimension->record);
  return field_of(dimension, document)->type == TR_FIELD_SHAPE
             ? tr_component(tr_record_shape_point(record, dimension->field, dimension->operand),
                            dimension->axis)
             : tr_record_number(record, dimension->field);
}

void tr_dimension_set(const TrDimension *dimension, TrDocument *document, double value)
{
  TrRecord *record = tr_record_copy(tr_document_get(document, dimension->record));
  if (field_of(dimension, document)->type == TR_FIELD_SHAPE) {
    g_autofree TrVec3 *corners = g_new0(TrVec3, record->n_operands);
    for (guint i = 0; i < record->n_operands; i++)
      corners[i] = tr_record_shape_point(record, dimension->field, i);
    *(dimension->axis == 0 ? &corners[dimension->operand].x : &corners[dimension->operand].y) =
        value;
    tr_record_set_shape(record, dimension->field, corners, record->n_operands);
  } else {
    tr_record_set_number(record, dimension->field, value);
  }
  tr_document_replace(document, record);
}

TrUnit tr_dimension_unit(const TrDimension *dimension, const TrDocument *document)
{
  return field_of(dimension, document)->unit;
}

gboolean tr_dimension_is_ground(const TrDimension *dimension, const TrDocument *document)
{
  const TrKind *kind = tr_document_get(document, dimension->record)->kind;
  return kind == &tr_kind_point || kind == &tr_kind_fix;
}

char *tr_dimension_name(const TrDimension *dimension, const TrDocument *document)
{
  const TrRecord *record = tr_document_get(document, dimension->record);
  const TrField *field = field_of(dimension, document);
  g_autofree char *title = tr_record_title(document, record);
  if (record->kind->provides == TR_SLOT_NUMBER)
    return g_steal_pointer(&title);
  if (field->type != TR_FIELD_SHAPE)
    return g_strconcat(title, ".", field->keyword, NULL);
  return g_strdup_printf("%s.%s.%c", title,
                         tr_document_get(document, record->operands[dimension->operand])->name,
                         "xy"[dimension->axis]);
}
