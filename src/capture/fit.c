#include "src/capture/fit.h"

#include "src/capture/fit-steps.h"

#include <glib/gi18n-lib.h>

/* The markers that are attached first may show where a segment is well enough to attach more. */
enum { ATTACHING_ROUNDS = 2 };

static TrCapture *new_skeleton(const TrCapture *capture)
{
  static const char *const sides[] = {[TR_LEFT] = "Left", [TR_RIGHT] = "Right", [TR_MIDDLE] = ""};
  TrCapture *skeleton = tr_capture_new(capture->rate);
  skeleton->unit = capture->unit;
  skeleton->up = capture->up;
  for (guint j = 0; j < TR_N_BODY_JOINTS; j++) {
    g_autofree char *name = g_strconcat(sides[tr_body_side(j)], tr_anatomy(j)->name, NULL);
    tr_capture_add_free_joint(skeleton, name, tr_body_parent(j), j == TR_PELVIS);
  }
  return skeleton;
}

/* A correction turns a joint's axes, and leaves every joint where it is. At rest the soles are on
 * the plane y = 0. */
static void write_rest(const TrPerson *person, const TrQuat *corrections, TrCapture *skeleton)
{
  for (guint j = 1; j < TR_N_BODY_JOINTS; j++) {
    TrCaptureJoint *joint = tr_capture_joint(skeleton, j);
    joint->offset =
        tr_scale(tr_unrotate(corrections[joint->parent], person->joint_offsets[j]), person->metre);
    if (tr_length(tr_anatomy(j)->tip) > 0)
      joint->tip = tr_scale(tr_person_bone(person, j), person->metre);
  }
  double height = tr_body_at(TR_TOES).y * person->scales[TR_TOES] * person->metre;
  for (guint j = TR_THIGH; j <= TR_TOES; j++)
    height -= tr_capture_joint(skeleton, j)->offset.y;
  tr_capture_joint(skeleton, TR_PELVIS)->offset = tr_vec(0, height, 0);
}

static void write_frame(const TrPerson *person, const TrPosed *posed, const TrQuat *corrections,
                        guint frame, const TrCapture *skeleton)
{
  TrQuat turns[TR_N_BODY_JOINTS];
  for (guint j = 0; j < TR_N_BODY_JOINTS; j++) {
    const guint parent = tr_body_parent(j);
    turns[j] = tr_quat_times(posed->places[j].turn, corrections[j]);
    const TrPlace local = {tr_scale(posed->places[j].at, person->metre),
                           parent == TR_NONE ? turns[j] : tr_quat_against(turns[j], turns[parent])};
    tr_capture_set_local(skeleton, j, frame, local);
  }
}

typedef struct {
  double squares, worst;
  guint n;
} Tally;

static void tally_frame(const TrPerson *person, const TrPosed *posed, guint frame,
                        const GArray *riders, Tally *tallies)
{
  for (guint i = 0; i < riders->len; i++) {
    const TrLandmark *rider = &g_array_index(riders, TrLandmark, i);
    TrPlace seen = {.turn = TR_NO_TURN};
    if (!tr_person_sees(person, rider->marker, frame, &seen.at))
      continue;
    const double miss =
        tr_distance(tr_place_against(seen, posed->places[rider->joint]).at, rider->offset);
    tallies[i].squares += miss * miss;
    tallies[i].worst = fmax(tallies[i].worst, miss);
    tallies[i].n++;
  }
}

/* The pins join the riders. */
static void write_results(const TrPerson *person, const TrPosture *postures, GArray *riders,
                          TrCapture *capture)
{
  for (guint p = 0; p < person->n_pins; p++) {
    TrLandmark rider = person->pins[p];
    rider.offset = person->pin_offsets[p];
    g_array_append_val(riders, rider);
  }
  g_autofree Tally *tallies = g_new0(Tally, riders->len);
  TrQuat corrections[TR_N_BODY_JOINTS];
  tr_fit_level(person, postures, corrections);
  write_rest(person, corrections, capture->fitted);
  for (guint f = 0; f < capture->n_frames; f++) {
    TrPosed posed;
    tr_person_pose(person, &postures[f], &posed);
    write_frame(person, &posed, corrections, f, capture->fitted);
    tally_frame(person, &posed, f, riders, tallies);
  }
  for (guint i = 0; i < riders->len; i++) {
    const TrLandmark *rider = &g_array_index(riders, TrLandmark, i);
    TrMarker *marker = tr_capture_marker(capture, rider->marker);
    if (tallies[i].n == 0)
      continue;
    marker->joint = rider->joint;
    marker->rms_error = sqrt(tallies[i].squares / tallies[i].n) * person->metre;
    marker->worst_error = tallies[i].worst * person->metre;
  }
}

static gboolean calibrate(TrPerson *person, TrSamples *samples, GArray *riders,
                          TrProgress *progress)
{
  gboolean has_changed = TRUE;
  for (guint round = 0; has_changed; round++) {
    if (!tr_fit_shape(person, samples, progress))
      return FALSE;
    has_changed = round <= ATTACHING_ROUNDS && tr_fit_drop_strays(person, samples);
    has_changed |= round < ATTACHING_ROUNDS && tr_fit_attach(person, samples, riders);
  }
  return TRUE;
}

/* Whether most of the landmarks have proved to be where their names say. */
static gboolean is_believable(const TrPerson *person, const GArray *landmarks)
{
  guint n_kept = 0;
  for (guint p = 0; p < person->n_pins; p++)
    n_kept += (guint)person->pins[p].is_named;
  return 2 * n_kept > MIN(landmarks->len, TR_MOST_PINS);
}

static void forget_fit(TrCapture *capture)
{
  g_clear_pointer(&capture->fitted, tr_capture_unref);
  g_clear_pointer(&capture->misfit, g_free);
  for (guint m = 0; m < capture->markers->len; m++) {
    TrMarker *marker = tr_capture_marker(capture, m);
    marker->joint = TR_NONE;
    marker->rms_error = marker->worst_error = NAN;
  }
}

static gboolean give_up(TrCapture *capture, const char *reason)
{
  capture->misfit = g_strdup(reason);
  return TRUE;
}

gboolean tr_capture_fit(TrCapture *capture, TrProgress *progress)
{
  forget_fit(capture);
  g_autoptr(GArray) landmarks = tr_landmarks_of(capture);
  if (!tr_landmarks_suffice(landmarks))
    return give_up(capture, _("Too few markers are named after places on a person. A skeleton "
                              "needs both hips and a knee or foot (such as LASI, RASI and LKNE), "
                              "or both shoulders and an elbow or wrist (LSHO, RSHO and LELB)."));
  g_autofree TrPerson *person = tr_person_new(capture);
  g_autofree TrSamples *samples = g_new0(TrSamples, 1);
  if (!tr_fit_begin(person, landmarks, samples))
    return give_up(capture, _("The markers on the hips, shoulders and limbs are never seen well "
                              "enough to measure a person."));
  g_autoptr(TrCapture) skeleton = new_skeleton(capture);
  if (!tr_capture_set_length(skeleton, capture->n_frames, NULL))
    return give_up(capture, _("There are too many frames to fit a skeleton to."));

  g_autoptr(GArray) riders = g_array_new(FALSE, FALSE, sizeof(TrLandmark));
  if (!calibrate(person, samples, riders, progress))
    return FALSE;
  if (!is_believable(person, landmarks))
    return give_up(capture, _("The markers do not move as the places that they are named after "
                              "would on a person."));
  g_autofree TrPosture *postures = g_new(TrPosture, capture->n_frames);
  if (!tr_fit_track(person, samples, postures, progress))
    return FALSE;
  tr_fit_close_seams(person, postures);
  capture->fitted = g_steal_pointer(&skeleton);
  write_results(person, postures, riders, capture);
  return TRUE;
}
