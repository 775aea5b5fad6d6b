#include "src/kinds/common.h"
#include "src/model/master.h"

static const TrChoice sides[] = {{"off", N_("As Drawn")}, {"on", N_("Mirrored")}, {0}};

#define INDEXED (TR_FIELD_OPTIONAL | TR_FIELD_INDEXED | TR_FIELD_STILL)
#define PLACE_FIELD(name, axis_label)                                                              \
  {                                                                                                \
    .keyword = (name), .label = (axis_label),                                                      \
    .help = N_(                                                                                    \
        "Where its first port goes; left out, to its first point. In an array, i counts from 0"),  \
    .unit = TR_UNIT_LENGTH, .flags = INDEXED                                                       \
  }
#define OVERRIDE                                                                                   \
  {                                                                                                \
    .keyword = "PARAMETER", .label = N_("Parameter"),                                              \
    .help = N_("Any parameter of the part, by its name. Left out, it is as the part has it"),      \
    .flags = INDEXED | TR_FIELD_OPEN                                                               \
  }
#define OVERRIDES OVERRIDE, OVERRIDE, OVERRIDE, OVERRIDE, OVERRIDE, OVERRIDE

static const TrField fields[TR_INSTANCE_OVERRIDE + TR_MOST_OVERRIDES] = {
    {.keyword = "part",
     .label = N_("Part"),
     .help = N_("What it is an instance of"),
     .type = TR_FIELD_TEXT,
     .flags = TR_FIELD_REQUIRED},
    {.keyword = "count",
     .label = N_("Count"),
     .help = N_("Makes it an array of so many copies"),
     .flags = TR_FIELD_OPTIONAL | TR_FIELD_NOT_NEGATIVE | TR_FIELD_STILL},
    PLACE_FIELD("x", N_("X")),
    PLACE_FIELD("y", N_("Y")),
    PLACE_FIELD("z", N_("Z")),
    {.keyword = "angle",
     .label = N_("Angle"),
     .help = N_("How far it is turned about that place; left out, toward its second point. 60*i "
                "makes a ring"),
     .unit = TR_UNIT_ANGLE,
     .flags = INDEXED},
    {.keyword = "mirror",
     .label = N_("Mirror"),
     .help = N_("Whether left and right change places before it is turned"),
     .type = TR_FIELD_CHOICE,
     .choices = sides},
    OVERRIDES,
    OVERRIDES,
    OVERRIDES,
    OVERRIDES,
};

static gboolean has_depth(const TrDocument *document, const TrRecord *instance)
{
  const TrRecord *part = tr_document_find_part(document, instance->values[TR_INSTANCE_PART].text);
  TR_FOREACH_RECORD (record, part ? part->master->document : document)
    if (tr_record_is_spatial(record))
      return TRUE;
  return instance->values[TR_INSTANCE_Z].is_set;
}

static const TrField *field_as_used(const TrDocument *document, const TrRecord *record, guint field)
{
  if (field >= TR_INSTANCE_OVERRIDE ? !record->values[field].key
                                    : field == TR_INSTANCE_Z && !has_depth(document, record))
    return NULL;
  return &fields[field];
}

const TrKind tr_kind_instance = {
    .keyword = "instance",
    .operands = "P...",
    .label = N_("Instance"),
    .help = N_("A part in use, attached to these points, or an array of them"),
    .slots = {TR_SLOT_POINTS},
    .shares_operands = TRUE,
    .provides = TR_SLOT_INSTANCE,
    .name_stem = "instance",
    TR_FIELDS(fields),
    .field_as_used = field_as_used,
    .icon = "M5.5 5.5 L14 5.5 L14 14 L5.5 14 Z M2 10.5 L2 2 L10.5 2",
};
