/* A person who walks by a formula, and figures for that to be put on. */
#pragma once

#include "src/model/capture.h"
#include "tests/support.h"

/* Centimetres and seconds. Each foot is flat and still for the first STANCE of its own stride; the
 * right one's starts half a stride late. */
#define WALKER_THIGH 43.0
#define WALKER_SHIN 41.0
#define WALKER_STRIDE 100.0
#define WALKER_STANCE 0.6
enum { WALKER_RATE = 60, WALKER_PERIOD = 60 };

/* Along +z, with Mixamo's names and a T for a rest pose. */
TrCapture *walker_new(guint n_frames);
/* The same in other axes and units. */
TrCapture *walker_turned(guint n_frames, TrQuat turn, double scale);
/* The degrees that its left knee is bent by. */
double walker_knee(guint frame);

typedef struct {
  double thigh, shin, arm; /* lengths */
  double droop;            /* of the arms at rest, in degrees */
  guint n_spines;
  gboolean has_hinges; /* at knees and elbows */
} Build;

#define PLAIN_BUILD ((Build){40, 38, 27, 45, 2, TRUE})

/* Records, with its toes on y = 0. Its points are hips, and hip, knee, ankle, toe, shoulder, elbow
 * and wrist with .L or .R; its bones thigh, shin, foot, upper_arm and forearm with those. */
char *biped_text(Build build);

/* A solved scene with its assets, in the test's folder. */
Rig *rig_with_files(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Writes and frees it. */
void walker_save(TrCapture *capture, const char *name);
