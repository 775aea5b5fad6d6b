#include "src/motion/curve.h"

TrValueType tr_value_type(const TrField *field)
{
  if (field->type == TR_FIELD_VECTOR)
    return field->unit == TR_UNIT_ANGLE ? TR_VALUE_TURN : TR_VALUE_VECTOR;
  return field->type == TR_FIELD_CHOICE ? TR_VALUE_CHOICE : TR_VALUE_NUMBER;
}

TrVec3 tr_value_get(const TrRecord *record, guint field)
{
  const TrField *schema = tr_record_schema(record, field);
  if (schema->type != TR_FIELD_VECTOR)
    return tr_vec(tr_record_number(record, field), 0, 0);
  return schema->flags & TR_FIELD_FRACTION ? tr_record_colour(record, field)
                                           : tr_record_vector(record, field, tr_vec(0, 0, 0));
}

void tr_value_set(TrRecord *record, guint field, TrVec3 value)
{
  const TrField *schema = tr_record_schema(record, field);
  if (schema->type == TR_FIELD_VECTOR && schema->flags & TR_FIELD_FRACTION)
    value = tr_vec(CLAMP(value.x, 0, 1), CLAMP(value.y, 0, 1), CLAMP(value.z, 0, 1));
  if (schema->flags & (TR_FIELD_POSITIVE | TR_FIELD_NOT_NEGATIVE))
    value.x = fmax(value.x, schema->flags & TR_FIELD_POSITIVE ? TR_SMALLEST_POSITIVE : 0);
  if (schema->type == TR_FIELD_VECTOR)
    tr_record_set_vector(record, field, value);
  else
    tr_record_set_number(record, field, value.x);
}

static TrQuat as_turn(TrVec3 degrees)
{
  return tr_quat_from_vector(tr_scale(degrees, TR_DEGREE));
}

static TrVec3 difference(TrValueType type, TrVec3 from, TrVec3 to)
{
  return type == TR_VALUE_TURN
             ? tr_scale(tr_rotation_between(as_turn(from), as_turn(to)), 1 / TR_DEGREE)
             : tr_sub(to, from);
}

static TrVec3 changed(TrValueType type, TrVec3 value, TrVec3 change, double times)
{
  if (type != TR_VALUE_TURN || times == 0)
    return tr_add_scaled(value, change, times);
  return tr_scale(
      tr_quat_to_vector(tr_quat_times(as_turn(tr_scale(change, times)), as_turn(value))),
      1 / TR_DEGREE);
}

TrVec3 tr_value_add(TrValueType type, TrVec3 value, TrVec3 from, TrVec3 to, double times)
{
  return type == TR_VALUE_CHOICE ? value : changed(type, value, difference(type, from, to), times);
}

TrVec3 tr_value_mix(TrValueType type, TrVec3 from, TrVec3 to, double fraction)
{
  if (type == TR_VALUE_CHOICE || fraction == 1)
    return fraction < 0.5 ? from : to;
  return tr_value_add(type, from, from, to, fraction);
}

static void clear_curve(TrCurve *curve)
{
  g_free(curve->clip);
  g_free(curve->samples);
  g_array_unref(curve->keys);
}

GArray *tr_curves_new(void)
{
  GArray *curves = g_array_new(FALSE, FALSE, sizeof(TrCurve));
  g_array_set_clear_func(curves, (GDestroyNotify)clear_curve);
  return curves;
}

TrCurve *tr_curves_add(GArray *curves, const char *clip, const TrRecord *target, guint field)
{
  const TrCurve curve = {.clip = g_strdup(clip),
                         .target = target->id,
                         .field = field,
                         .type = tr_value_type(&target->kind->fields[field]),
                         .keys = g_array_new(FALSE, FALSE, sizeof(TrKeyframe))};
  g_array_append_val(curves, curve);
  return &g_array_index(curves, TrCurve, curves->len - 1);
}

GArray *tr_curves_of(const TrDocument *document, const char *clip)
{
  GArray *curves = tr_curves_new();
  g_autoptr(GArray) list = tr_keyed_list(document, clip);
  TrCurve *curve = NULL;
  for (guint i = 0; i < list->len; i++) {
    const TrKeyed *keyed = &g_array_index(list, TrKeyed, i);
    const TrRecord *key = keyed->key;
    if (i == 0 || !tr_keyed_share_curve(keyed - 1, keyed))
      curve = tr_curves_add(curves, key->values[TR_KEY_CLIP].text,
                            tr_document_get(document, key->operands[0]), keyed->field);
    const TrKeyframe keyframe = {tr_record_number(key, TR_KEY_FRAME),
                                 tr_value_get(key, keyed->slot),
                                 (TrCurveShape)tr_record_number(key, TR_KEY_CURVE),
                                 {tr_record_number_or(key, TR_KEY_IN_FRAMES, NAN),
                                  tr_record_number_or(key, TR_KEY_IN_VALUE, NAN)},
                                 {tr_record_number_or(key, TR_KEY_OUT_FRAMES, NAN),
                                  tr_record_number_or(key, TR_KEY_OUT_VALUE, NAN)},
                                 key->id,
                                 keyed->slot};
    g_array_append_val(curve->keys, keyframe);
    if (tr_record_number(key, TR_KEY_CYCLE) != TR_CYCLE_NONE)
      curve->cycle = (TrCycle)tr_record_number(key, TR_KEY_CYCLE);
  }
  return curves;
}

GArray *tr_curves_of_scene(const TrDocument *document)
{
  GArray *curves = tr_curves_of(document, NULL);
  while (curves->len > 0 && g_array_index(curves, TrCurve, curves->len - 1).clip)
    g_array_set_size(curves, curves->len - 1);
  return curves;
}

/* Catmull-Rom's, for each frame: over both neighbours, which in a cycle may be across its seam. */
static TrVec3 tangent(const TrCurve *curve, guint index)
{
  const guint last = curve->keys->len - 1;
  const gboolean wraps = curve->cycle == TR_CYCLE_REPEAT || curve->cycle == TR_CYCLE_ADVANCE;
  if (curve->cycle == TR_CYCLE_BOUNCE && (index == 0 || index == last))
    return tr_vec(0, 0, 0);
  const guint spans[] = {index > 0 ? index - 1 : last - 1, index < last ? index : 0};
  const gboolean counts[] = {index > 0 || wraps, index < last || wraps};
  TrVec3 change = {0};
  double frames = 0;
  for (guint i = 0; i < 2; i++) {
    const TrKeyframe *from = tr_curve_key(curve, spans[i]);
    change = tr_add_scaled(change, difference(curve->type, from->value, from[1].value), counts[i]);
    frames += counts[i] * (from[1].frame - from->frame);
  }
  return tr_scale(change, 1 / frames);
}

TrCurveHandle tr_curve_handle(const TrCurve *curve, guint index, gboolean is_out)
{
  const TrKeyframe *key = tr_curve_key(curve, index);
  if (is_out ? index + 1 == curve->keys->len : index == 0)
    return (TrCurveHandle){0, 0};
  const double span = is_out ? key[1].frame - key->frame : key->frame - key[-1].frame;
  TrCurveHandle handle = is_out ? key->out : key->in;
  handle.frames = isnan(handle.frames) ? span / 3 : fmin(handle.frames, span);
  if (isnan(handle.value))
    handle.value = (is_out ? 1 : -1) * handle.frames *
                   (curve->type == TR_VALUE_NUMBER ? tangent(curve, index).x : 1 / span);
  return handle;
}

/* De Casteljau's way, which serves rotations too. */
static TrVec3 bezier(TrValueType type, TrVec3 *controls, double u)
{
  for (guint n = 3; n > 0; n--)
    for (guint i = 0; i < n; i++)
      controls[i] = tr_value_mix(type, controls[i], controls[i + 1], u);
  return controls[0];
}

static TrVec3 along_spline(const TrCurve *curve, guint index, double u)
{
  const TrKeyframe *key = tr_curve_key(curve, index);
  const double third = (key[1].frame - key->frame) / 3;
  return bezier(curve->type,
                (TrVec3[]){key->value,
                           changed(curve->type, key->value, tangent(curve, index), third),
                           changed(curve->type, key[1].value, tangent(curve, index + 1), -third),
                           key[1].value},
                u);
}

/* Handles reach no farther than the span, so time never runs back and bisection finds the one
 * answer. */
static TrVec3 along_handles(const TrCurve *curve, guint index, double u)
{
  const TrKeyframe *key = tr_curve_key(curve, index);
  const double span = key[1].frame - key->frame;
  const TrCurveHandle out = tr_curve_handle(curve, index, TRUE);
  const TrCurveHandle in = tr_curve_handle(curve, index + 1, FALSE);
  const gboolean is_number = curve->type == TR_VALUE_NUMBER;
  const double from = is_number ? key->value.x : 0;
  const double to = is_number ? key[1].value.x : 1;
  TrVec3 at = {0};
  double t = 0;
  for (int bit = 1; bit <= 52; bit++) {
    at = bezier(TR_VALUE_VECTOR,
                (TrVec3[]){{0, from, 0},
                           {out.frames / span, from + out.value, 0},
                           {1 - in.frames / span, to + in.value, 0},
                           {1, to, 0}},
                t + ldexp(1, -bit));
    t += at.x <= u ? ldexp(1, -bit) : 0;
  }
  return is_number ? tr_vec(at.y, 0, 0) : tr_value_mix(curve->type, key->value, key[1].value, at.y);
}

static TrVec3 value_between_ends(const TrCurve *curve, double frame)
{
  guint index = 0;
  for (guint end = curve->keys->len; end - index > 1;)
    *(tr_curve_key(curve, (index + end) / 2)->frame <= frame ? &index : &end) = (index + end) / 2;
  const TrKeyframe *key = tr_curve_key(curve, index);
  if (frame <= key->frame || index + 1 == curve->keys->len || key->shape == TR_CURVE_STEP ||
      curve->type == TR_VALUE_CHOICE)
    return key->value;
  const double u = (frame - key->frame) / (key[1].frame - key->frame);
  if (key->shape == TR_CURVE_SPLINE || key->shape == TR_CURVE_BEZIER)
    return (key->shape == TR_CURVE_SPLINE ? along_spline : along_handles)(curve, index, u);
  return tr_value_mix(curve->type, key->value, key[1].value,
                      key->shape == TR_CURVE_EASE ? tr_ease(u) : u);
}

double tr_cycle_fold(double frame, double from, double to, TrCycle cycle, double *laps)
{
  if (cycle == TR_CYCLE_NONE || to <= from || (frame >= from && frame <= to))
    return CLAMP(frame, from, to);
  const double n = floor((frame - from) / (to - from));
  const double part = frame - from - n * (to - from);
  if (laps)
    *laps = n;
  return cycle == TR_CYCLE_BOUNCE && fmod(n, 2) != 0 ? to - part : from + part;
}

typedef TrVec3 (*Sampler)(const TrCurve *curve, double frame);

static TrVec3 cycled(const TrCurve *curve, Sampler sample, double frame, double from, double to,
                     TrCycle cycle)
{
  double laps = 0;
  const TrVec3 value = sample(curve, tr_cycle_fold(frame, from, to, cycle, &laps));
  return cycle == TR_CYCLE_ADVANCE && laps != 0 && !curve->stays
             ? tr_value_add(curve->type, value, sample(curve, from), sample(curve, to), laps)
             : value;
}

static TrVec3 between_samples(const TrCurve *curve, double frame)
{
  frame = CLAMP(frame, 0, curve->n_samples - 1);
  const TrVec3 *before = &curve->samples[(guint)frame];
  return frame == floor(frame)
             ? *before
             : tr_value_mix(curve->type, before[0], before[1], frame - floor(frame));
}

TrVec3 tr_curve_value(const TrCurve *curve, double frame)
{
  if (curve->samples)
    return between_samples(curve, frame);
  return cycled(curve, value_between_ends, frame, tr_curve_key(curve, 0)->frame,
                tr_curve_key(curve, curve->keys->len - 1)->frame, curve->cycle);
}

TrVec3 tr_curve_cycled(const TrCurve *curve, double frame, double from, double to, TrCycle cycle)
{
  return cycled(curve, tr_curve_value, frame, from, to, cycle);
}
