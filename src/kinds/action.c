#include "src/kinds/common.h"
#include "src/kinds/script.h"
#include "src/kinds/timing.h"
#include "src/model/error.h"

/* In the order of TrVerb. */
static const TrChoice verbs[] = {
    {"move", N_("Move")}, {"turn", N_("Turn")}, {"scale", N_("Scale")},   {"morph", N_("Morph")},
    {"play", N_("Play")}, {"hold", N_("Hold")}, {"vanish", N_("Vanish")}, {0}};
static const TrChoice cycles[] = {
    {"repeat", N_("Repeat")}, {"advance", N_("Advance")}, {"bounce", NQ_("cycle|Bounce")}, {0}};
static const TrChoice curves[] = {{"linear", N_("Linear")}, {"ease", N_("Ease")}, {0}};

#define OWN (TR_FIELD_STILL | TR_FIELD_OPTIONAL)

static const TrField fields[] = {
    {.keyword = "verb",
     .label = N_("Verb"),
     .help = N_("What the actor does"),
     .type = TR_FIELD_CHOICE,
     .flags = TR_FIELD_BARE | TR_FIELD_REQUIRED,
     .choices = verbs},
    {.keyword = "list",
     .label = N_("List"),
     .help = N_("Lists run side by side, and a higher one is applied after a lower one"),
     .flags = TR_FIELD_STILL,
     .fallback = 1},
    {.keyword = "start",
     .label = N_("Start"),
     .help = N_("On the actor’s clock; left out, when the action before it in its list ends"),
     .flags = OWN | TR_FIELD_NOT_NEGATIVE},
    {.keyword = "frames",
     .label = N_("Frames"),
     .help = N_("How long it takes; 0 for at once"),
     .flags = TR_FIELD_STILL | TR_FIELD_REQUIRED | TR_FIELD_NOT_NEGATIVE},
    {.keyword = "by",
     .label = N_("By"),
     .help = N_("How far a move goes, along the scene’s axes"),
     .type = TR_FIELD_VECTOR,
     .unit = TR_UNIT_LENGTH,
     .flags = OWN},
    {.keyword = "angle",
     .label = N_("Angle"),
     .help = N_("How far a turn goes"),
     .unit = TR_UNIT_ANGLE,
     .flags = OWN},
    {.keyword = "axis",
     .label = N_("Axis"),
     .help = N_("Of a turn, in the scene; left out, z"),
     .type = TR_FIELD_VECTOR,
     .flags = OWN},
    {.keyword = "factor",
     .label = N_("Factor"),
     .help = N_("How many times as large a scale makes it"),
     .flags = OWN | TR_FIELD_POSITIVE},
    {.keyword = "about",
     .label = N_("About"),
     .help = N_("A place in the scene to turn or scale about; left out, the actor’s pivot"),
     .type = TR_FIELD_VECTOR,
     .unit = TR_UNIT_LENGTH,
     .flags = OWN},
    {.keyword = "target",
     .label = N_("Morph"),
     .help = N_("The morph whose weight is changed"),
     .type = TR_FIELD_LINK,
     .flags = TR_FIELD_OPTIONAL,
     .links = TR_SLOT_MORPH},
    {.keyword = "weight",
     .label = N_("Weight"),
     .help = N_("What that goes to"),
     .flags = TR_FIELD_STILL,
     .fallback = 1},
    {.keyword = "clip",
     .label = N_("Clip"),
     .help = N_("What is played, named as for a strip"),
     .type = TR_FIELD_TEXT,
     .flags = TR_FIELD_OPTIONAL},
    {.keyword = "cycle",
     .label = N_("Cycle"),
     .help = N_("Whether each time starts afresh, goes on from the last, or goes back"),
     .type = TR_FIELD_CHOICE,
     .choices = cycles},
    {.keyword = "curve",
     .label = N_("Curve"),
     .help = N_("Whether it goes evenly, or starts and stops gently"),
     .type = TR_FIELD_CHOICE,
     .choices = curves},
};

/* The fields from `by` on that a verb takes. It cannot do without the first. */
static const guint own_fields[TR_N_VERBS][4] = {
    [TR_VERB_MOVE] = {TR_ACTION_BY, TR_ACTION_CURVE},
    [TR_VERB_TURN] = {TR_ACTION_ANGLE, TR_ACTION_AXIS, TR_ACTION_ABOUT, TR_ACTION_CURVE},
    [TR_VERB_SCALE] = {TR_ACTION_FACTOR, TR_ACTION_ABOUT, TR_ACTION_CURVE},
    [TR_VERB_MORPH] = {TR_ACTION_TARGET, TR_ACTION_WEIGHT, TR_ACTION_CURVE},
    [TR_VERB_PLAY] = {TR_ACTION_CLIP, TR_ACTION_CYCLE},
};

static gboolean takes(TrVerb verb, guint field)
{
  return field < TR_ACTION_BY ||
         tr_indices_contain((TrIndices){own_fields[verb], G_N_ELEMENTS(own_fields[verb])}, field);
}

static const TrField *field_as_used(const TrDocument *document, const TrRecord *record, guint field)
{
  return field != TR_ACTION_VERB && takes(tr_action_verb(record), field) ? &fields[field] : NULL;
}

static gboolean check(const TrRecord *action, const TrRecord *actor, GError **error)
{
  const TrVerb verb = tr_action_verb(action);
  const guint needed = own_fields[verb][0];
  for (guint field = TR_ACTION_BY; field < G_N_ELEMENTS(fields); field++)
    if (action->values[field].is_set && !takes(verb, field))
      return tr_fail(error, _("“%s” has no use for %s. Leave it out, or give it another action."),
                     verbs[verb].keyword, fields[field].keyword);
  if (!action->values[needed].is_set)
    return tr_fail(error, _("“%s” needs %s=."), verbs[verb].keyword, fields[needed].keyword);
  for (guint field = TR_ACTION_START; field <= TR_ACTION_FRAMES; field++)
    if (tr_record_number(action, field) > TR_LAST_FRAME)
      return tr_fail(error, _("%s is beyond the limit of %d."), fields[field].keyword,
                     TR_LAST_FRAME);
  return tr_length(tr_record_vector(action, TR_ACTION_AXIS, tr_axis(2))) >= TR_SMALLEST_POSITIVE ||
         tr_fail(error, _("axis has no direction. Write, for example, axis=(0, 1, 0)."));
}

const TrKind tr_kind_action = {
    .keyword = "action",
    .operands = "ACTOR",
    .label = N_("Action"),
    .help = N_("One thing that an actor does, over some frames of its own clock"),
    .slots = {TR_SLOT_ACTOR},
    .is_timing = TRUE,
    TR_FIELDS(fields),
    .field_as_used = field_as_used,
    .check = check,
    .icon = "M1.5 4.5 L10.5 4.5 L14.5 8 L10.5 11.5 L1.5 11.5 Z",
};
