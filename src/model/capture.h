/* A capture is recorded motion: a table with a row for each frame and a column for each channel, in
 * the units and axes of its file. Joints and markers say what some of the channels mean. Once it is
 * shared it never changes. */
#pragma once

#include "solvers/lists.h"
#include "solvers/quat.h"

enum {
  TR_MOST_CHANNELS = 60000,
  TR_MOST_CAPTURED_FRAMES = 10000000,
  TR_MOST_CAPTURED_VALUES = 1 << 27,
};

/* Frames a second. */
#define TR_LEAST_RATE 1e-3
#define TR_GREATEST_RATE 1e5

/* An Acclaim skeleton's usual unit, in metres: an inch over 0.45. */
#define TR_ACCLAIM_UNIT (0.0254 / 0.45)

/* Turns are in degrees. */
typedef enum {
  TR_SHIFT_X,
  TR_SHIFT_Y,
  TR_SHIFT_Z,
  TR_TURN_X,
  TR_TURN_Y,
  TR_TURN_Z,
  TR_N_DOFS
} TrDof;

/* Where a joint is, and how it is turned from rest: in its parent's axes, or in the world's. */
typedef struct {
  TrVec3 at;
  TrQuat turn;
} TrPlace;

/* At rest every joint has the world's axes. Its turn is axes x R1 x R2 x R3 x axes^-1, where R1 is
 * that of its first turning channel. */
typedef struct {
  char *name;
  guint parent;  /* an earlier joint, or TR_NONE */
  TrVec3 offset; /* from its parent, at rest */
  TrVec3 tip;    /* from it to the end of its bone, at rest; null where the file has none */
  TrQuat axes;
  guint channel, n_dofs; /* its channels are side by side, from this one on */
  TrDof dofs[TR_N_DOFS];
  gboolean adds; /* its shifts add to its offset; otherwise they replace it */
} TrCaptureJoint;

typedef struct {
  char *name;
  guint channel; /* x, and then y and z; all are NAN in a gap */
  /* From fitting: the joint that carries it or TR_NONE, and how far it is from its place there. */
  guint joint;
  double rms_error, worst_error;
} TrMarker;

typedef struct TrCapture TrCapture;

struct TrCapture {
  GPtrArray *channels; /* their names */
  GArray *joints;      /* TrCaptureJoint; no two joints have one name, nor two markers */
  GArray *markers;     /* TrMarker */
  guint n_frames;      /* 1 or more */
  double *values;      /* row after row; a joint's are finite, and any other may be NAN in a gap */
  double rate;         /* frames a second */
  double unit;         /* in metres, or 0 if the file does not say */
  TrVec3 up;           /* an axis, or null if the file does not say */

  /* Each of these may be NULL. */
  TrCapture *fitted; /* the skeleton that was fitted to its markers: the same frames and axes */
  char *misfit;      /* instead, why none was */
  GBytes *file, *skeleton_file; /* what it was read from: the second is an AMC's ASF */
};

TrCapture *tr_capture_new(double rate);
/* These take NULL too. */
TrCapture *tr_capture_ref(TrCapture *capture);
void tr_capture_unref(TrCapture *capture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrCapture, tr_capture_unref)

/* Columns come before rows. Names are UTF-8, and what is returned lasts until the next is added. */
guint tr_capture_add_channel(TrCapture *capture, const char *name);
/* Its channels are called NAME.Xposition, NAME.Zrotation and so on. */
TrCaptureJoint *tr_capture_add_joint(TrCapture *capture, const char *name, guint parent,
                                     const TrDof *dofs, guint n_dofs);
/* One that can turn any way, and with `shifts` go anywhere. */
TrCaptureJoint *tr_capture_add_free_joint(TrCapture *capture, const char *name, guint parent,
                                          gboolean shifts);
/* Its channels are called NAME.x, NAME.y and NAME.z. */
TrMarker *tr_capture_add_marker(TrCapture *capture, const char *name);
/* Fails if a table of this size is past the limits. */
gboolean tr_capture_allows(guint64 n_frames, guint64 n_channels, GError **error);
/* Keeps the rows that it has; new ones are not cleared. Fails past the limits. */
gboolean tr_capture_set_length(TrCapture *capture, guint64 n_frames, GError **error);

static inline TrCaptureJoint *tr_capture_joint(const TrCapture *capture, guint index)
{
  return &g_array_index(capture->joints, TrCaptureJoint, index);
}

static inline TrMarker *tr_capture_marker(const TrCapture *capture, guint index)
{
  return &g_array_index(capture->markers, TrMarker, index);
}

static inline double *tr_capture_row(const TrCapture *capture, guint frame)
{
  return capture->values + (gsize)frame * capture->channels->len;
}

/* NAN in a gap. */
static inline TrVec3 tr_capture_marker_at(const TrCapture *capture, guint marker, guint frame)
{
  const double *at = tr_capture_row(capture, frame) + tr_capture_marker(capture, marker)->channel;
  return tr_vec(at[0], at[1], at[2]);
}

/* The one that has its joints. */
static inline const TrCapture *tr_capture_skeleton(const TrCapture *capture)
{
  return capture->fitted ? capture->fitted : capture;
}

/* Whether its joints have bones between them. Those of a table of angles have none. */
gboolean tr_capture_has_skeleton(const TrCapture *capture);

/* As BVH spells it. */
const char *tr_dof_keyword(TrDof dof);

/* In its parent's axes. */
TrPlace tr_capture_local(const TrCapture *capture, guint joint, guint frame);
/* For a joint that has three turns or none, frame after frame: its angles stay near the last. */
void tr_capture_set_local(const TrCapture *capture, guint joint, guint frame, TrPlace local);
/* Each joint in its parent's axes, at a frame that may have a fraction. The ends are held. */
void tr_capture_locals(const TrCapture *capture, double frame, TrPlace *places);
/* Takes each joint's place from its parent's axes to the world's. */
void tr_capture_compose(const TrCapture *capture, TrPlace *places);
/* Both of those. */
void tr_capture_pose(const TrCapture *capture, double frame, TrPlace *places);

/* The place of a child in the world, and back. */
static inline TrPlace tr_place_under(TrPlace parent, TrPlace local)
{
  return (TrPlace){tr_add(parent.at, tr_rotate(parent.turn, local.at)),
                   tr_quat_times(parent.turn, local.turn)};
}

static inline TrPlace tr_place_against(TrPlace place, TrPlace parent)
{
  return (TrPlace){tr_unrotate(parent.turn, tr_sub(place.at, parent.at)),
                   tr_quat_against(place.turn, parent.turn)};
}
