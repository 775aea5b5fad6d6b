#include "src/editor/sheet-handles.h"

#include "src/editor/sheet-keys.h"
#include "src/model/number.h"

enum { DIGITS = 5 };

static const TrKeyframe *span_of(const TrCurve *curve, guint index, gboolean is_out)
{
  return tr_curve_key(curve, is_out ? index : index - 1);
}

/* What 1 stands for in a handle's value. */
static double unit_of(const TrCurve *curve, guint axis, const TrKeyframe *span)
{
  return curve->type == TR_VALUE_NUMBER ? 1
                                        : tr_component(tr_sub(span[1].value, span->value), axis);
}

gboolean tr_handle_exists(const TrCurve *curve, guint axis, guint index, gboolean is_out)
{
  if (is_out ? index + 1 == curve->keys->len : index == 0)
    return FALSE;
  const TrKeyframe *span = span_of(curve, index, is_out);
  return span->shape != TR_CURVE_STEP && fabs(unit_of(curve, axis, span)) > 1e-6;
}

static TrCurveHandle handle_in_effect(const TrCurve *curve, guint index, gboolean is_out)
{
  const TrKeyframe *span = span_of(curve, index, is_out);
  const double third = (span[1].frame - span->frame) / 3;
  const double change = curve->type == TR_VALUE_NUMBER ? span[1].value.x - span->value.x : 1;
  if (span->shape == TR_CURVE_EASE)
    return (TrCurveHandle){third, 0};
  if (span->shape == TR_CURVE_LINEAR)
    return (TrCurveHandle){third, (is_out ? change : -change) / 3};
  return tr_curve_handle(curve, index, is_out);
}

TrVec3 tr_handle_reach(const TrCurve *curve, guint axis, guint index, gboolean is_out)
{
  const TrCurveHandle handle = handle_in_effect(curve, index, is_out);
  return tr_vec(is_out ? handle.frames : -handle.frames,
                handle.value * unit_of(curve, axis, span_of(curve, index, is_out)), 0);
}

static void put_handle(TrDocument *document, const TrKeyframe *keyframe, gboolean is_out,
                       TrCurveHandle handle)
{
  tr_key_isolate(document, keyframe->record, keyframe->slot);
  TrRecord *key = tr_record_copy(tr_document_get(document, keyframe->record));
  tr_record_parse_field(key, is_out ? TR_KEY_OUT_FRAMES : TR_KEY_IN_FRAMES,
                        tr_number_rounded(handle.frames, DIGITS).text, NULL);
  tr_record_parse_field(key, is_out ? TR_KEY_OUT_VALUE : TR_KEY_IN_VALUE,
                        tr_number_rounded(handle.value + 0.0, DIGITS).text, NULL);
  if (is_out)
    tr_record_set_number(key, TR_KEY_CURVE, TR_CURVE_BEZIER);
  tr_document_replace(document, key);
}

void tr_handle_set_reach(TrDocument *document, const TrCurve *curve, guint axis, guint index,
                         gboolean is_out, TrVec3 reach)
{
  const TrKeyframe *span = span_of(curve, index, is_out);
  const guint far = is_out ? index + 1 : index - 1;
  put_handle(document, tr_curve_key(curve, index), is_out,
             (TrCurveHandle){fmin(fabs(reach.x), span[1].frame - span->frame),
                             reach.y / unit_of(curve, axis, span)});
  if (span->shape != TR_CURVE_BEZIER)
    put_handle(document, tr_curve_key(curve, far), !is_out, handle_in_effect(curve, far, !is_out));
}
