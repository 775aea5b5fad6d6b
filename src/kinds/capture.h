/* Captures, their maps and their tracks, as records. */
#pragma once

#include "src/model/document.h"

typedef enum {
  TR_CAPTURE_FILE,
  TR_CAPTURE_CLIP,
  TR_CAPTURE_UNITS,
  TR_CAPTURE_UP,
  TR_CAPTURE_FACING,
  TR_CAPTURE_FIRST,
  TR_CAPTURE_LAST,
  TR_CAPTURE_SMOOTH,
  TR_CAPTURE_MIRROR,
  TR_CAPTURE_LOOP,
  TR_CAPTURE_IN_PLACE,
  TR_CAPTURE_RETARGET,
  TR_CAPTURE_ONTO,
  TR_CAPTURE_FOOT_LOCK,
  TR_CAPTURE_VIEW,
} TrCaptureField;

/* The operands of both are a capture, and then what follows it. */
typedef enum { TR_BONE_MAP_JOINT } TrBoneMapField;
typedef enum {
  TR_TRACK_CHANNEL,
  TR_TRACK_FIELD,
  TR_TRACK_GAIN,
  TR_TRACK_OFFSET,
  TR_TRACK_SHIFT
} TrTrackField;

static inline gboolean tr_record_is_capture(const TrRecord *record)
{
  return record && record->kind->provides == TR_SLOT_CAPTURE;
}

/* For a field that is on or off. */
gboolean tr_capture_has(const TrRecord *capture, TrCaptureField field);
/* What a choice of `units` is in metres, and one of `up` or `facing` as an axis. Automatic is 0.
 * And back. */
double tr_capture_unit_choice(guint choice);
TrVec3 tr_capture_axis_choice(guint choice);
guint tr_capture_choice_of_unit(double metres);
guint tr_capture_choice_of_axis(TrVec3 axis);

/* Whether its main field is a number that a track can set. */
gboolean tr_kind_can_be_tracked(const TrKind *kind);
/* Which field of its record a track sets, or TR_NONE if that has none of the name. */
guint tr_track_field(const TrDocument *document, const TrRecord *track);
