#include "src/kinds/grab.h"

#include "src/kinds/common.h"
#include "src/model/error.h"

static const TrField fields[] = {
    {.keyword = "frame",
     .label = N_("Frame"),
     .help = N_("When it takes hold"),
     .flags = TR_FIELD_NOT_NEGATIVE | TR_FIELD_STILL},
    {.keyword = "path",
     .label = N_("Path"),
     .help = N_("The x, y and z of the hand at that frame and at each after it, until it lets go"),
     .type = TR_FIELD_SHAPE,
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_OPTIONAL | TR_FIELD_LIST},
};

static guint n_numbers(const TrRecord *grab)
{
  return grab->values[TR_GRAB_PATH].shape ? grab->values[TR_GRAB_PATH].shape->len : 0;
}

guint tr_grab_length(const TrRecord *grab)
{
  return n_numbers(grab) / 3;
}

TrVec3 tr_grab_place(const TrRecord *grab, guint index)
{
  const double *numbers =
      &g_array_index(grab->values[TR_GRAB_PATH].shape, double, 3 * (gsize)index);
  return tr_vec(numbers[0], numbers[1], numbers[2]);
}

TrRecord *tr_grab_new(TrId point, double frame, const GArray *places)
{
  TrRecord *grab = tr_record_new(&tr_kind_grab, &point, 1);
  GArray *path = g_array_new(FALSE, FALSE, sizeof(double));
  tr_record_set_number(grab, TR_GRAB_FRAME, frame);
  grab->values[TR_GRAB_PATH] =
      (TrValue){.is_set = TRUE, .shape = g_array_append_vals(path, places->data, 3 * places->len)};
  return grab;
}

static gboolean check(const TrRecord *record, const TrRecord *point, GError **error)
{
  return n_numbers(record) % 3 == 0 ||
         tr_fail(error, _("path needs an x, a y and a z for each frame, but has %u numbers."),
                 n_numbers(record));
}

static const TrField *field_as_used(const TrDocument *document, const TrRecord *record, guint field)
{
  return field == TR_GRAB_PATH ? NULL : &fields[field];
}

const TrKind tr_kind_grab = {
    .keyword = "grab",
    .operands = "P",
    .label = N_("Grab"),
    .help = N_("A hand that takes hold of a point that moves by force, moves it, and lets go"),
    .slots = {TR_SLOT_POINT},
    TR_FIELDS(fields),
    .field_as_used = field_as_used,
    .check = check,
    .icon = "M4 9 L4 6 M6.7 8 L6.7 3 M9.3 8 L9.3 3 M12 9 L12 5 M4 9 C4 15 12 15 12 9",
};
