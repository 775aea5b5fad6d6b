#include "src/kinds/common.h"
#include "src/kinds/timing.h"
#include "src/model/error.h"

static const TrChoice cycles[] = {
    {"repeat", N_("Repeat")}, {"advance", N_("Advance")}, {"bounce", NQ_("cycle|Bounce")}, {0}};
static const TrChoice blends[] = {{"mix", N_("Mix")}, {"add", N_("Add")}, {0}};

static const TrField fields[] = {
    {.keyword = "clip",
     .label = N_("Clip"),
     .help = N_(
         "The name of a clip of keys or a capture, or the name or index of one in a skin’s file"),
     .type = TR_FIELD_TEXT,
     .flags = TR_FIELD_REQUIRED},
    {.keyword = "frame",
     .label = N_("Frame"),
     .help = N_("When it starts"),
     .flags = TR_FIELD_STILL},
    {.keyword = "from",
     .label = N_("From"),
     .help = N_("The clip’s own frame that it starts at"),
     .flags = TR_FIELD_STILL},
    {.keyword = "to",
     .label = N_("To"),
     .help = N_("The one that it ends at; left out, its last"),
     .flags = TR_FIELD_STILL | TR_FIELD_OPTIONAL},
    {.keyword = "speed",
     .label = N_("Speed"),
     .help = N_("2 plays it twice as fast"),
     .flags = TR_FIELD_STILL | TR_FIELD_POSITIVE,
     .fallback = 1},
    {.keyword = "repeat",
     .label = N_("Times"),
     .help = N_("How many times it is played"),
     .flags = TR_FIELD_STILL | TR_FIELD_POSITIVE,
     .fallback = 1},
    {.keyword = "cycle",
     .label = N_("Cycle"),
     .help = N_("Whether each time starts afresh, goes on from the last, or goes back"),
     .type = TR_FIELD_CHOICE,
     .choices = cycles},
    {.keyword = "fade_in",
     .label = N_("Fade in"),
     .help = N_("Frames; left out, its overlap with the strip before it on its layer"),
     .flags = TR_FIELD_STILL | TR_FIELD_OPTIONAL | TR_FIELD_NOT_NEGATIVE},
    {.keyword = "fade_out",
     .label = N_("Fade out"),
     .help = N_("Frames; left out, it holds its last pose"),
     .flags = TR_FIELD_STILL | TR_FIELD_OPTIONAL | TR_FIELD_NOT_NEGATIVE},
    {.keyword = "weight",
     .label = N_("Weight"),
     .help = N_("From 0 for no effect to 1 for all"),
     .flags = TR_FIELD_NOT_NEGATIVE,
     .fallback = 1},
    {.keyword = "layer",
     .label = N_("Layer"),
     .help = N_("A higher layer is laid over a lower one"),
     .flags = TR_FIELD_STILL},
    {.keyword = "blend",
     .label = N_("Blend"),
     .help = N_("Whether it replaces what is below, or adds its change since its start"),
     .type = TR_FIELD_CHOICE,
     .choices = blends},
    {.keyword = "skin",
     .label = N_("Skin"),
     .help = N_("Whose file has the clip; left out, the first that has one of this name"),
     .type = TR_FIELD_LINK,
     .flags = TR_FIELD_OPTIONAL,
     .links = TR_SLOT_SKIN},
};

static gboolean check(const TrRecord *strip, const TrRecord *operand, GError **error)
{
  for (guint field = TR_STRIP_FRAME; field <= TR_STRIP_TO; field++)
    if (fabs(tr_record_number(strip, field)) > TR_LAST_FRAME)
      return tr_fail(error, _("%s is beyond the limit of %d."), fields[field].keyword,
                     TR_LAST_FRAME);
  if (strip->values[TR_STRIP_TO].is_set &&
      tr_record_number(strip, TR_STRIP_TO) < tr_record_number(strip, TR_STRIP_FROM))
    return tr_fail(error, _("to is before from. Swap them."));
  return TRUE;
}

gboolean tr_strip_plays(const TrRecord *record, const char *clip)
{
  return record && record->kind == &tr_kind_strip && !record->values[TR_STRIP_SKIN].is_set &&
         g_strcmp0(record->values[TR_STRIP_CLIP].text, clip) == 0;
}

const TrKind tr_kind_strip = {
    .keyword = "strip",
    .operands = "",
    .label = N_("Strip"),
    .help = N_("Plays a clip, under the keys"),
    .is_timing = TRUE,
    TR_FIELDS(fields),
    .check = check,
    .icon = "M1.5 4.5 L14.5 4.5 L14.5 11.5 L1.5 11.5 Z M1.5 11.5 L6 4.5",
};
