/* Keys, strips, the camera and the scene's settings for time, as records. Times are in frames. */
#pragma once

#include "src/model/document.h"

enum { TR_LAST_FRAME = 10000000 };

typedef enum {
  TR_SCENE_UNITS,
  TR_SCENE_FPS,
  TR_SCENE_START,
  TR_SCENE_END,
  TR_SCENE_HOLD,
  TR_SCENE_HANDOVER
} TrSceneField;

/* Its value, or its default. */
double tr_scene_setting(const TrDocument *document, TrSceneField field);
/* Adds the scene's record if need be, and keeps its start from passing its end. */
void tr_scene_set_setting(TrDocument *document, TrSceneField field, double number);

typedef enum {
  TR_KEY_FRAME,
  TR_KEY_CURVE,
  TR_KEY_IN_FRAMES,
  TR_KEY_IN_VALUE,
  TR_KEY_OUT_FRAMES,
  TR_KEY_OUT_VALUE,
  TR_KEY_CYCLE,
  TR_KEY_CLIP,
  TR_KEY_FIRST_SLOT, /* the open fields, which hold what it sets */
} TrKeyField;

typedef enum {
  TR_CURVE_LINEAR,
  TR_CURVE_STEP,
  TR_CURVE_EASE,
  TR_CURVE_SPLINE,
  TR_CURVE_BEZIER
} TrCurveShape;
typedef enum { TR_CYCLE_NONE, TR_CYCLE_REPEAT, TR_CYCLE_ADVANCE, TR_CYCLE_BOUNCE } TrCycle;

/* One field that one key sets. */
typedef struct {
  const TrRecord *key;
  guint slot;
  guint field; /* of the key's operand */
} TrKeyed;

/* All of a document's, by clip (none first), operand, field and frame: an array of TrKeyed. It has
 * one clip's keys, or all keys for NULL. */
GArray *tr_keyed_list(const TrDocument *document, const char *clip);
/* Whether they are of one field of one record, in one clip. */
gboolean tr_keyed_share_curve(const TrKeyed *one, const TrKeyed *other);

typedef enum {
  TR_STRIP_CLIP,
  TR_STRIP_FRAME,
  TR_STRIP_FROM,
  TR_STRIP_TO,
  TR_STRIP_SPEED,
  TR_STRIP_REPEAT,
  TR_STRIP_CYCLE, /* a TrCycle, less 1 */
  TR_STRIP_FADE_IN,
  TR_STRIP_FADE_OUT,
  TR_STRIP_WEIGHT,
  TR_STRIP_LAYER,
  TR_STRIP_BLEND, /* 0 to mix, 1 to add */
  TR_STRIP_SKIN,
} TrStripField;

/* Whether a record, which may be NULL, is a strip that names this clip and no skin. */
gboolean tr_strip_plays(const TrRecord *record, const char *clip);

typedef enum { TR_CAMERA_AT, TR_CAMERA_HEIGHT, TR_CAMERA_YAW, TR_CAMERA_PITCH } TrCameraField;

/* Whether it has keys, strips, actors or emitters, or names the time. */
gboolean tr_scene_is_timed(const TrDocument *document);
