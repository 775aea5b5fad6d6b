#include "tests/capture/walker.h"

#include "src/formats/captures.h"
#include "src/formats/scene.h"
#include "tests/formats/files.h"

enum { HIPS, SPINE, CHEST, NECK, HEAD, FIRST_SIDED };
enum { UP_LEG, LEG, FOOT, TOE, SHOULDER, ARM, FOREARM, HAND, N_SIDED };

#define ANKLE_HEIGHT 7.0

static TrVec3 hips_at(double frame)
{
  const double strides = frame / WALKER_PERIOD;
  return tr_vec(0, 83 - 1.5 * cos(4 * G_PI * (strides - 0.05)), WALKER_STRIDE * strides);
}

/* From the hip to the ankle, with forward as x. */
static TrVec3 leg_at(double frame, guint side)
{
  const double strides = frame / WALKER_PERIOD - 0.5 * side;
  const double swing = fmax(strides - floor(strides) - WALKER_STANCE, 0) / (1 - WALKER_STANCE);
  const double ahead = floor(strides) + 0.5 * side + WALKER_STANCE / 2 + tr_ease(swing);
  return xy(WALKER_STRIDE * ahead - hips_at(frame).z,
            ANKLE_HEIGHT + 12 * pow(sin(G_PI * swing), 2) - hips_at(frame).y);
}

static TrVec3 knee_of(TrVec3 leg)
{
  return dyad(xy(0, 0), WALKER_THIGH, leg, WALKER_SHIN, 1);
}

double walker_knee(guint frame)
{
  const TrVec3 leg = leg_at(frame, 0);
  return tr_angle_between(knee_of(leg), tr_sub(leg, knee_of(leg))) / TR_DEGREE;
}

static void add_joints(TrCapture *capture, TrQuat turn, double scale)
{
  static const char *const trunk[] = {"Hips", "Spine", "Spine1", "Neck", "Head"};
  static const char *const sided[] = {"UpLeg",    "Leg", "Foot",    "ToeBase",
                                      "Shoulder", "Arm", "ForeArm", "Hand"};
  static const TrVec3 offsets[] = {{9, 0, 0},
                                   {0, -WALKER_THIGH, 0},
                                   {0, -WALKER_SHIN, 0},
                                   {0, -5, 13},
                                   {3, 14, 0},
                                   {14, 0, 0},
                                   {28, 0, 0},
                                   {25, 0, 0}};
  for (guint j = 0; j < FIRST_SIDED; j++)
    tr_capture_add_free_joint(capture, trunk[j], j - 1, j == HIPS)->offset =
        xy(0, j == HIPS ? 0 : 16);
  for (guint i = 0; i < 2 * N_SIDED; i++) {
    const guint part = i % N_SIDED;
    g_autofree char *name = g_strconcat(i < N_SIDED ? "Left" : "Right", sided[part], NULL);
    const guint fork = part == UP_LEG ? HIPS : CHEST;
    TrCaptureJoint *joint = tr_capture_add_free_joint(
        capture, name, part == UP_LEG || part == SHOULDER ? fork : capture->joints->len - 1, FALSE);
    joint->offset = offsets[part];
    joint->offset.x *= i < N_SIDED ? 1 : -1;
  }
  for (guint j = 0; j < capture->joints->len; j++) {
    TrCaptureJoint *joint = tr_capture_joint(capture, j);
    joint->offset = tr_scale(tr_rotate(turn, joint->offset), scale);
    joint->tip = tr_scale(joint->offset, 0.3);
  }
}

static void pose_side(double frame, guint side, TrQuat *turns)
{
  const TrVec3 leg = leg_at(frame, side);
  const double thigh = tr_heading(knee_of(leg)) + G_PI / 2;
  const double shin = tr_heading(tr_sub(leg, knee_of(leg))) + G_PI / 2;
  const double sign = side == 0 ? 1 : -1;
  const double swing = sign * cos(2 * G_PI * frame / WALKER_PERIOD);
  turns[UP_LEG] = tr_quat_about(tr_axis(0), -thigh);
  turns[LEG] = tr_quat_about(tr_axis(0), thigh - shin);
  turns[FOOT] = tr_quat_about(tr_axis(0), shin);
  turns[ARM] =
      tr_quat_times(tr_quat_about(tr_axis(0), 0.4 * swing), tr_quat_about(tr_axis(2), -1.3 * sign));
  turns[FOREARM] = tr_quat_about(tr_axis(1), -sign * (0.6 - 0.3 * swing));
}

TrCapture *walker_turned(guint n_frames, TrQuat turn, double scale)
{
  TrCapture *capture = tr_capture_new(WALKER_RATE);
  add_joints(capture, turn, scale);
  g_assert_true(tr_capture_set_length(capture, n_frames, NULL));
  for (guint frame = 0; frame < n_frames; frame++) {
    TrQuat turns[FIRST_SIDED + 2 * N_SIDED];
    for (guint j = 0; j < G_N_ELEMENTS(turns); j++)
      turns[j] = TR_NO_TURN;
    turns[CHEST] = tr_quat_about(tr_axis(0), 0.2);
    pose_side(frame, 0, turns + FIRST_SIDED);
    pose_side(frame, 1, turns + FIRST_SIDED + N_SIDED);
    for (guint j = 0; j < G_N_ELEMENTS(turns); j++)
      tr_capture_set_local(capture, j, frame,
                           (TrPlace){tr_scale(tr_rotate(turn, hips_at(frame)), scale),
                                     {turns[j].w, tr_rotate(turn, turns[j].v)}});
  }
  return capture;
}

TrCapture *walker_new(guint n_frames)
{
  return walker_turned(n_frames, TR_NO_TURN, 1);
}

void walker_save(TrCapture *capture, const char *name)
{
  g_assert_true(tr_bvh_save(capture, file_path(name), NULL));
  tr_capture_unref(capture);
}

static void add_side(GString *text, Build build, char side, double top)
{
  const double sign = side == 'L' ? 1 : -1;
  const TrVec3 along = tr_polar(build.arm, -build.droop * TR_DEGREE);
  const struct {
    const char *name;
    TrVec3 at;
  } points[] = {{"hip", {11, 6 + build.shin + build.thigh, 0}},
                {"knee", {11, 6 + build.shin, 0}},
                {"ankle", {11, 6, 0}},
                {"toe", {11, 0, 14}},
                {"shoulder", {18, top, 0}},
                {"elbow", {18 + along.x, top + along.y, 0}},
                {"wrist", {18 + 2 * along.x, top + 2 * along.y, 0}}};
  for (guint i = 0; i < G_N_ELEMENTS(points); i++)
    g_string_append_printf(text, "%s.@: point %.9f %.9f %.9f;", points[i].name,
                           sign * points[i].at.x, points[i].at.y, points[i].at.z);
  const char *joint = build.has_hinges ? "hinge" : "ball";
  g_string_append_printf(text,
                         "thigh.@: bone hip.@ knee.@ parent=pelvis;"
                         "shin.@: bone knee.@ ankle.@ joint=%s axis=(1, 0, 0);"
                         "foot.@: bone ankle.@ toe.@;"
                         "upper_arm.@: bone shoulder.@ elbow.@ parent=spine%u;"
                         "forearm.@: bone elbow.@ wrist.@ joint=%s axis=(%.9f, %.9f, 0);",
                         joint, build.n_spines, joint, along.y, -sign * along.x);
  g_strdelimit(text->str, "@", side);
}

char *biped_text(Build build)
{
  const double hips = 8 + build.shin + build.thigh;
  GString *text = g_string_new(NULL);
  g_string_append_printf(text, "hips: point 0 %.9f 0; s0: point 0 %.9f 0; pelvis: bone hips s0;",
                         hips, hips + 10);
  for (guint i = 1; i <= build.n_spines; i++)
    g_string_append_printf(text, "s%u: point 0 %.9f 0; spine%u: bone s%u s%u;", i,
                           hips + 10 + 40.0 * i / build.n_spines, i, i - 1, i);
  g_string_append_printf(text, "crown: point 0 %.9f 0; head: bone s%u crown;", hips + 75,
                         build.n_spines);
  add_side(text, build, 'L', hips + 48);
  add_side(text, build, 'R', hips + 48);
  return g_string_free(text, FALSE);
}

Rig *rig_with_files(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *records = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  Rig *rig = rig_new("%s", records);
  tr_document_set_folder(rig->document, scratch_folder());
  g_assert_true(tr_scene_load_assets(rig->document, NULL));
  return rig;
}
