#include "src/kinds/capture.h"

#include "src/kinds/common.h"
#include "src/kinds/timing.h"
#include "src/model/error.h"

static const TrChoice units[] = {{"auto", N_("Automatic")},  {"mm", N_("Millimetres")},
                                 {"cm", N_("Centimetres")},  {"dm", N_("Decimetres")},
                                 {"m", N_("Metres")},        {"in", N_("Inches")},
                                 {"acclaim", N_("Acclaim")}, {0}};
static const TrChoice axes[] = {
    {"auto", N_("Automatic")}, {"x", N_("+X")},  {"y", N_("+Y")},  {"z", N_("+Z")},
    {"-x", N_("−X")},          {"-y", N_("−Y")}, {"-z", N_("−Z")}, {0}};
static const TrChoice off_or_on[] = {{"off", N_("Off")}, {"on", N_("On")}, {0}};
/* In the order of TrViewpoint. */
static const TrChoice views[] = {
    {"auto", N_("Automatic")}, {"front", N_("Front")}, {"side", N_("Side")}, {0}};

#define CHOICE(name, title, text, list)                                                            \
  {                                                                                                \
    .keyword = (name), .label = (title), .help = (text), .type = TR_FIELD_CHOICE,                  \
    .choices = (list)                                                                              \
  }

static const TrField fields[] = {
    {.keyword = "file",
     .label = N_("File"),
     .help = N_("Recorded motion, or a model that has clips, by a path from the scene’s folder"),
     .type = TR_FIELD_FILE,
     .flags = TR_FIELD_REQUIRED},
    {.keyword = "clip",
     .label = N_("Clip"),
     .help = N_("The name or index of one of a model’s clips; left out, the first"),
     .type = TR_FIELD_TEXT,
     .flags = TR_FIELD_OPTIONAL},
    CHOICE("units", N_("Units"), N_("What the file’s lengths are in"), units),
    CHOICE("up", N_("Up"), N_("The file’s axis that points up"), axes),
    CHOICE("facing", N_("Facing"), N_("The file’s axis that points at the viewer"), axes),
    {.keyword = "first",
     .label = N_("First"),
     .help = N_("The first of the file’s frames that is used, counted from 0"),
     .flags = TR_FIELD_STILL | TR_FIELD_NOT_NEGATIVE},
    {.keyword = "last",
     .label = N_("Last"),
     .help = N_("The last; left out, the file’s own"),
     .flags = TR_FIELD_STILL | TR_FIELD_NOT_NEGATIVE | TR_FIELD_OPTIONAL},
    {.keyword = "smooth",
     .label = N_("Smooth"),
     .help = N_("Seconds to blur the motion over; 0.02 takes out jitter"),
     .flags = TR_FIELD_STILL | TR_FIELD_NOT_NEGATIVE},
    CHOICE("mirror", N_("Mirror"), N_("Whether left and right change places"), off_or_on),
    CHOICE("loop", N_("Loop"), N_("Whether it is bent to end in the pose that it starts in"),
           off_or_on),
    CHOICE("in_place", N_("In place"), N_("Whether its travel along the floor is taken out"),
           off_or_on),
    CHOICE("retarget", N_("Retarget"), N_("Whether a skeleton follows it, besides any tracks"),
           tr_modes_on_off),
    {.keyword = "onto",
     .label = N_("Onto"),
     .help = N_("Any bone of that skeleton; left out, it is the one with the most bones"),
     .type = TR_FIELD_LINK,
     .flags = TR_FIELD_OPTIONAL,
     .links = TR_SLOT_BONE},
    CHOICE("foot_lock", N_("Foot lock"),
           N_("Whether feet keep to the floor, and planted toes are held still"), tr_modes_on_off),
    CHOICE("view", N_("View"), N_("From where a flat figure sees the motion"), views),
};

gboolean tr_capture_has(const TrRecord *capture, TrCaptureField field)
{
  return g_str_equal(fields[field].choices[(guint)tr_record_number(capture, field)].keyword, "on");
}

double tr_capture_unit_choice(guint choice)
{
  static const double metres[] = {0, 1e-3, 1e-2, 0.1, 1, 0.0254, TR_ACCLAIM_UNIT};
  return metres[choice];
}

TrVec3 tr_capture_axis_choice(guint choice)
{
  return choice == 0 ? tr_vec(0, 0, 0) : tr_scale(tr_axis((choice - 1) % 3), choice > 3 ? -1 : 1);
}

guint tr_capture_choice_of_unit(double metres)
{
  for (guint choice = 1; units[choice].keyword; choice++)
    if (fabs(tr_capture_unit_choice(choice) / metres - 1) < 1e-3)
      return choice;
  return 0;
}

guint tr_capture_choice_of_axis(TrVec3 axis)
{
  for (guint choice = 1; axes[choice].keyword; choice++)
    if (tr_distance(tr_capture_axis_choice(choice), axis) == 0)
      return choice;
  return 0;
}

/* The Capture panel has the rest. */
static const TrField *field_as_used(const TrDocument *document, const TrRecord *record, guint field)
{
  return field == TR_CAPTURE_FILE || field == TR_CAPTURE_RETARGET || field == TR_CAPTURE_ONTO
             ? &fields[field]
             : NULL;
}

static gboolean check(const TrRecord *record, const TrRecord *operand, GError **error)
{
  if (tr_record_number_or(record, TR_CAPTURE_LAST, INFINITY) <
      tr_record_number(record, TR_CAPTURE_FIRST))
    return tr_fail(error, _("last is before first. Swap them."));
  return TRUE;
}

static gboolean check_all(const TrDocument *document, TrId *culprit, GError **error)
{
  TR_FOREACH_RECORD (record, document) {
    if (!tr_record_is_capture(record) || record->name)
      continue;
    *culprit = record->id;
    return tr_fail(error, _("A capture needs a name for a strip to play it by. Write, for example, "
                            "“walk: capture file=walk.bvh”."));
  }
  return TRUE;
}

static void rename_strips(TrDocument *document, TrId id, const char *name)
{
  const char *old_name = tr_document_get(document, id)->name;
  for (TrId other = 0; other < tr_document_n_ids(document); other++) {
    const TrRecord *strip = tr_document_get(document, other);
    if (!tr_strip_plays(strip, old_name))
      continue;
    TrRecord *copy = tr_record_copy(strip);
    tr_record_parse_field(copy, TR_STRIP_CLIP, name, NULL);
    tr_document_replace(document, copy);
  }
}

const TrKind tr_kind_capture = {
    .keyword = "capture",
    .operands = "",
    .label = N_("Capture"),
    .help = N_("Recorded motion, as a clip of its own name that a strip can play"),
    .provides = TR_SLOT_CAPTURE,
    .name_stem = "capture",
    TR_FIELDS(fields),
    .field_as_used = field_as_used,
    .check = check,
    .check_all = check_all,
    .rename = rename_strips,
    .icon = "D9 2.5 1.6 M8.5 5 L7 9.5 L10 11.5 L10 14.5 M7 9.5 L5.5 12.5 L3 14 M4 8 L5.5 6 L8.5 5 "
            "L10.5 7.5 L13 8",
};
