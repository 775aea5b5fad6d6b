/* A curve is one field of one record, through time. Times are in frames. */
#pragma once

#include "solvers/quat.h"
#include "src/kinds/timing.h"

typedef enum {
  TR_VALUE_NUMBER, /* in x */
  TR_VALUE_VECTOR,
  TR_VALUE_TURN,   /* a rotation vector in degrees, which goes between keys as a rotation does */
  TR_VALUE_CHOICE, /* in x; it always steps */
} TrValueType;

/* From its key. In a curve of vectors or turns, `value` is a fraction of the span's change. */
typedef struct {
  double frames, value;
} TrCurveHandle;

typedef struct {
  double frame;
  TrVec3 value;
  TrCurveShape shape;    /* of the span after it */
  TrCurveHandle in, out; /* as typed: NAN where left out */
  TrId record;           /* TR_NONE if it is from a skin's file */
  guint slot;
} TrKeyframe;

typedef struct {
  char *clip; /* or NULL */
  TrId target;
  guint field;
  TrValueType type;
  TrCycle cycle;
  GArray *keys; /* TrKeyframe, at least one, in order */
  /* A capture's has no keys, but a value for each frame from 0. */
  TrVec3 *samples;
  guint n_samples;
  gboolean stays; /* it repeats where others advance */
} TrCurve;

/* An empty array of TrCurve, and those of a document in the order of tr_keyed_list(). */
GArray *tr_curves_new(void);
GArray *tr_curves_of(const TrDocument *document, const char *clip);
/* Only those that are in no clip. */
GArray *tr_curves_of_scene(const TrDocument *document);
/* With no keys yet. It lasts until the next is added. */
TrCurve *tr_curves_add(GArray *curves, const char *clip, const TrRecord *target, guint field);

static inline const TrKeyframe *tr_curve_key(const TrCurve *curve, guint index)
{
  return &g_array_index(curve->keys, TrKeyframe, index);
}

/* The frame between two others that a cycle shows at a frame. `laps` may be NULL. */
double tr_cycle_fold(double frame, double from, double to, TrCycle cycle, double *laps);

TrVec3 tr_curve_value(const TrCurve *curve, double frame);
/* The same for the part between two frames, which is cycled through outside them. */
TrVec3 tr_curve_cycled(const TrCurve *curve, double frame, double from, double to, TrCycle cycle);
/* The handle that a Bézier span before or after a key uses. Left out, it is as a spline has it. */
TrCurveHandle tr_curve_handle(const TrCurve *curve, guint index, gboolean is_out);

TrValueType tr_value_type(const TrField *field);
/* A field of a record, or what a key's slot sets. */
TrVec3 tr_value_get(const TrRecord *record, guint field);
/* Keeps it within what the field takes. */
void tr_value_set(TrRecord *record, guint field, TrVec3 value);
/* A fraction of the way from one to another. */
TrVec3 tr_value_mix(TrValueType type, TrVec3 from, TrVec3 to, double fraction);
/* `value`, changed by that much of the change from `from` to `to`. */
TrVec3 tr_value_add(TrValueType type, TrVec3 value, TrVec3 from, TrVec3 to, double times);
