#include "src/kinds/capture.h"
#include "src/kinds/common.h"
#include "src/model/error.h"

static const TrField fields[] = {
    {.keyword = "channel",
     .label = N_("Channel"),
     .help = N_("One of the capture’s channels, or a whole marker or joint"),
     .type = TR_FIELD_TEXT,
     .flags = TR_FIELD_REQUIRED},
    {.keyword = "field",
     .label = N_("Field"),
     .help = N_("The number that a channel sets; left out, the record’s first"),
     .type = TR_FIELD_TEXT,
     .flags = TR_FIELD_OPTIONAL},
    {.keyword = "gain",
     .label = N_("Gain"),
     .help = N_("What the captured value is multiplied by"),
     .flags = TR_FIELD_STILL,
     .fallback = 1},
    {.keyword = "offset",
     .label = N_("Offset"),
     .help = N_("What is then added to a number"),
     .flags = TR_FIELD_STILL},
    {.keyword = "shift",
     .label = N_("Shift"),
     .help = N_("What is then added to the place of a marker or a joint"),
     .type = TR_FIELD_VECTOR,
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_STILL | TR_FIELD_OPTIONAL},
};

static gboolean can_track(const TrKind *kind, guint field)
{
  return field < kind->n_fields && kind->fields[field].type == TR_FIELD_NUMBER &&
         tr_field_can_be_keyed(&kind->fields[field]);
}

gboolean tr_kind_can_be_tracked(const TrKind *kind)
{
  return !kind->is_timing && can_track(kind, 0);
}

guint tr_track_field(const TrDocument *document, const TrRecord *track)
{
  const TrKind *kind = tr_document_get(document, track->operands[1])->kind;
  const char *keyword = track->values[TR_TRACK_FIELD].text;
  const guint field = keyword ? tr_kind_find_field(kind, keyword) : 0;
  return can_track(kind, field) ? field : TR_NONE;
}

static const TrField *field_as_used(const TrDocument *document, const TrRecord *record, guint field)
{
  const gboolean is_point =
      tr_document_get(document, record->operands[1])->kind->provides == TR_SLOT_POINT;
  return field == TR_TRACK_SHIFT && !is_point ? NULL : &fields[field];
}

static gboolean check_all(const TrDocument *document, TrId *culprit, GError **error)
{
  TR_FOREACH_RECORD (track, document) {
    if (track->kind != &tr_kind_track || tr_track_field(document, track) != TR_NONE)
      continue;
    *culprit = track->id;
    return tr_fail(error, _("field must name a number of “%s” that can be keyed."),
                   tr_document_get(document, track->operands[1])->name);
  }
  return TRUE;
}

const TrKind tr_kind_track = {
    .keyword = "track",
    .operands = "CAPTURE NAME",
    .label = N_("Track"),
    .help = N_("Makes a bone, a driver, a parameter or a point follow part of a capture"),
    .slots = {TR_SLOT_CAPTURE, TR_SLOT_RECORD},
    TR_FIELDS(fields),
    .field_as_used = field_as_used,
    .check_all = check_all,
    .icon = "M1.5 10 C4 1 6 3 8 8 C9.5 12 11 12 13 6 D13.5 4.5 1.6",
};
