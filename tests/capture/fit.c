/* Markers are put on a known skeleton, which is not of the standard person's build. */
#include "src/capture/fit.h"

#include "src/capture/landmarks.h"
#include "tests/support.h"

enum { N_FRAMES = 240, RATE = 60 };
enum { HIPS, CHEST, HEAD, ARM, FOREARM, HAND, THIGH, SHANK, FOOT, N_BONES };
enum { N_PLACES = 2 * N_BONES };

/* The left side. Metres. */
static const struct {
  const char *name;
  guint parent;
  TrVec3 offset;
} bones[N_BONES] = {
    {"Hips", HIPS, {0, 0, 0}},         {"Chest", HIPS, {0, 0.2, 0}},
    {"Head", CHEST, {0, 0.4, 0.02}},   {"Arm", CHEST, {0.19, 0.22, 0}},
    {"ForeArm", ARM, {0.27, 0, 0}},    {"Hand", FOREARM, {0.26, 0, 0}},
    {"UpLeg", HIPS, {0.09, -0.05, 0}}, {"Leg", THIGH, {0, -0.46, 0}},
    {"Foot", SHANK, {0, -0.4, 0}},
};

/* A name with a % is one of a pair. */
typedef struct {
  const char *name;
  guint bone;
  TrVec3 offset;
} Spot;

static const Spot plug_in_gait[] = {
    {"%ASI", HIPS, {0.125, 0.025, 0.07}}, {"%PSI", HIPS, {0.05, 0.045, -0.12}},
    {"%THI", THIGH, {0.1, -0.3, 0.02}},   {"%KNE", THIGH, {0.06, -0.46, 0}},
    {"%TIB", SHANK, {0.08, -0.25, 0.01}}, {"%ANK", SHANK, {0.045, -0.4, -0.005}},
    {"%HEE", FOOT, {0, -0.02, -0.07}},    {"%TOE", FOOT, {0, -0.04, 0.14}},
    {"C7", CHEST, {0, 0.31, -0.07}},      {"T10", CHEST, {0, 0.08, -0.12}},
    {"CLAV", CHEST, {0, 0.24, 0.06}},     {"STRN", CHEST, {0, 0.09, 0.11}},
    {"%FHD", HEAD, {0.06, 0.1, 0.08}},    {"%BHD", HEAD, {0.06, 0.07, -0.08}},
    {"%SHO", CHEST, {0.19, 0.27, 0}},     {"%UPA", ARM, {0.15, 0.05, 0.01}},
    {"%ELB", ARM, {0.27, 0.04, 0}},       {"%WRA", HAND, {0, 0.01, 0.04}},
    {"%WRB", HAND, {0, 0.01, -0.04}},     {NULL, 0, {0, 0, 0}},
};

/* A lower body with nothing on the knees or ankles. */
static const Spot clusters[] = {
    {"%.ASIS", HIPS, {0.125, 0.025, 0.07}},        {"V.Sacral", HIPS, {0, 0.04, -0.12}},
    {"%.Thigh.Upper", THIGH, {0.08, -0.18, 0}},    {"%.Thigh.Front", THIGH, {0.02, -0.28, 0.08}},
    {"%.Thigh.Rear", THIGH, {0.07, -0.3, -0.03}},  {"%.Shank.Upper", SHANK, {0.06, -0.1, 0}},
    {"%.Shank.Front", SHANK, {0.01, -0.18, 0.05}}, {"%.Shank.Rear", SHANK, {0.06, -0.2, -0.03}},
    {"%.Heel", FOOT, {0, -0.03, -0.07}},           {"%.Toe.Med", FOOT, {-0.045, -0.04, 0.14}},
    {"%.Toe.Lat", FOOT, {0.05, -0.045, 0.12}},     {NULL, 0, {0, 0, 0}},
};

static const Spot key_points[] = {
    {"%_hip", THIGH, {0, 0, 0}},
    {"%_knee", SHANK, {0, 0, 0}},
    {"%_ankle", FOOT, {0, 0, 0}},
    {"%_heel", FOOT, {0, -0.04, -0.05}},
    {"%_foot_index", FOOT, {0, -0.06, 0.17}},
    {"%_shoulder", ARM, {0, 0, 0}},
    {"%_elbow", FOREARM, {0, 0, 0}},
    {"%_wrist", HAND, {0, 0, 0}},
    {"nose", HEAD, {0, 0.01, 0.1}},
    {"%_ear", HEAD, {0.075, 0.03, 0}},
    {NULL, 0, {0, 0, 0}},
};

static const Spot bone_heads[] = {
    {"hips", HIPS, {0, 0, 0}},       {"head", HEAD, {0, 0, 0}},
    {"thigh.%", THIGH, {0, 0, 0}},   {"shin.%", SHANK, {0, 0, 0}},
    {"foot.%", FOOT, {0, 0, 0}},     {"toe.%", FOOT, {0, -0.055, 0.14}},
    {"upper_arm.%", ARM, {0, 0, 0}}, {"forearm.%", FOREARM, {0, 0, 0}},
    {"hand.%", HAND, {0, 0, 0}},     {NULL, 0, {0, 0, 0}},
};

typedef struct {
  const Spot *spots;
  const char *prefix, *left, *right;
  double metre;
  gboolean is_z_up;
  double noise, tolerance; /* metres */
  guint first_bone, last_bone;
} Session;

static const Session sessions[] = {
    {plug_in_gait, "Subject 1:", "L", "R", 1000, TRUE, 0.002, 0.02, ARM, FOOT},
    {clusters, "", "L", "R", 100, FALSE, 0.002, 0.025, THIGH, FOOT},
    {key_points, "", "left", "right", 1, FALSE, 0.006, 0.025, ARM, FOOT},
    {bone_heads, "rig_", "L", "R", 39.37, TRUE, 0, 0.005, ARM, FOOT},
    {plug_in_gait + 8, "", "L", "R", 1, TRUE, 0.002, 0.025, ARM, HAND},
};

/* It stands still for half a second. Then it turns about, kicks, stoops and waves. */
static TrVec3 turn_of(guint bone, gboolean is_right, guint frame)
{
  const double t = (double)frame / RATE;
  const double wave = sin(4 * t + (is_right ? 2.5 : 0));
  const double slow = sin(2.3 * t + (is_right ? 1 : 0));
  const TrVec3 turns[N_BONES] = {
      [HIPS] = {0.2 * slow, 1.5 * t, 0.1 * wave},
      [CHEST] = {0.15 * wave, 0.2 * slow, 0},
      [HEAD] = {0.2 * wave, 0.4 * slow, 0},
      [ARM] = {-0.3 * slow, -0.5 - 0.6 * wave, 1.1 + slow},
      [FOREARM] = {0, -0.7 + 0.6 * slow, 0},
      [THIGH] = {-0.4 + 0.7 * wave, 0.2 * slow, 0.2 + 0.2 * slow},
      [SHANK] = {0.8 + 0.7 * sin(4 * t + (is_right ? 1 : 4)), 0, 0},
      [FOOT] = {0.3 * wave, 0.1 * slow, 0.1 * sin(5 * t)},
  };
  const TrVec3 standing = tr_vec(0, bone == FOREARM ? -0.3 : 0, bone == ARM ? -1.3 : 0);
  const TrVec3 turn = tr_add_scaled(standing, turns[bone], tr_ease(2 * t - 1));
  return is_right ? tr_vec(turn.x, -turn.y, -turn.z) : turn;
}

static TrVec3 on_side(TrVec3 left, gboolean is_right)
{
  return tr_vec(is_right ? -left.x : left.x, left.y, left.z);
}

/* In the session's axes, but in metres. */
static TrPlace true_place(const Session *session, guint bone, gboolean is_right, guint frame)
{
  TrPlace place = {.turn = TR_NO_TURN};
  for (gboolean is_done = FALSE; !is_done; bone = bones[bone].parent) {
    const TrQuat turn = tr_quat_from_vector(turn_of(bone, is_right && bone >= ARM, frame));
    place = tr_place_under((TrPlace){on_side(bones[bone].offset, is_right), turn}, place);
    is_done = bone == HIPS;
  }
  const double moving = fmax((double)frame / RATE - 0.5, 0);
  place.at = tr_add(place.at, tr_vec(3 + 0.5 * moving, 1 + 0.3 * tr_ease(moving), -2));
  const TrQuat axes = tr_quat_about(tr_axis(0), session->is_z_up ? G_PI / 2 : 0);
  return tr_place_under((TrPlace){{0, 0, 0}, axes}, place);
}

static void put(const TrCapture *capture, guint marker, guint frame, TrVec3 at)
{
  for (guint axis = 0; axis < 3; axis++)
    tr_capture_row(capture, frame)[3 * marker + axis] = tr_component(at, axis);
}

typedef struct {
  const Spot *spot;
  gboolean is_right;
  TrVec3 shift;
} Worn;

static void wear(TrCapture *capture, GArray *worn, const Session *session, const Spot *spots,
                 TrVec3 shift)
{
  for (const Spot *spot = spots; spot->name; spot++)
    for (guint side = 0; side < (strchr(spot->name, '%') ? 2U : 1U); side++) {
      g_autoptr(GString) name = g_string_new(spot->name);
      g_string_replace(name, "%", side ? session->right : session->left, 1);
      tr_capture_add_marker(capture, g_string_prepend(name, session->prefix)->str);
      const Worn one = {spot, side == 1, shift};
      g_array_append_val(worn, one);
    }
}

/* `extras` may be NULL. They are also worn by a twin, two metres away. */
static TrCapture *record(const Session *session, const Spot *extras)
{
  TrCapture *capture = tr_capture_new(RATE);
  g_autoptr(GArray) worn = g_array_new(FALSE, FALSE, sizeof(Worn));
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  wear(capture, worn, session, session->spots, tr_vec(0, 0, 0));
  if (extras) {
    Session twin = *session;
    twin.prefix = "Twin:";
    wear(capture, worn, session, extras, tr_vec(0, 0, 0));
    wear(capture, worn, &twin, session->spots, tr_vec(2, 0, 0));
  }
  g_assert_true(tr_capture_set_length(capture, N_FRAMES, NULL));
  for (guint f = 0; f < N_FRAMES; f++)
    for (guint m = 0; m < worn->len; m++) {
      const Worn *one = &g_array_index(worn, Worn, m);
      const TrPlace place = true_place(session, one->spot->bone, one->is_right, f);
      TrVec3 at =
          tr_add(place.at, tr_rotate(place.turn, on_side(one->spot->offset, one->is_right)));
      for (guint axis = 0; axis < 3; axis++)
        at = tr_add_scaled(at, tr_axis(axis), session->noise * g_rand_double_range(random, -1, 1));
      put(capture, m, f, tr_scale(tr_add(at, one->shift), session->metre));
    }
  return capture;
}

static void hide(const TrCapture *capture, const char *pattern, guint from, guint to)
{
  for (guint m = 0; m < capture->markers->len; m++)
    if (g_regex_match_simple(pattern, tr_capture_marker(capture, m)->name, 0, 0))
      for (guint f = from; f < to; f++)
        put(capture, m, f, tr_vec(NAN, NAN, NAN));
}

static const TrMarker *marker_called(const TrCapture *capture, const char *ending)
{
  guint m = 0;
  while (!g_str_has_suffix(tr_capture_marker(capture, m)->name, ending))
    m++;
  return tr_capture_marker(capture, m);
}

static guint joint_for(const TrCapture *fitted, guint bone, gboolean is_right)
{
  const char *side = is_right ? "Right" : "Left";
  g_autofree char *name = g_strconcat(bone >= ARM ? side : "", bones[bone].name, NULL);
  guint j = 0;
  while (!g_str_equal(tr_capture_joint(fitted, j)->name, name))
    j++;
  return j;
}

static TrPlace fitted_place(const TrCapture *capture, guint bone, gboolean is_right, guint frame)
{
  g_autofree TrPlace *places = g_new(TrPlace, capture->fitted->joints->len);
  tr_capture_pose(capture->fitted, frame, places);
  return places[joint_for(capture->fitted, bone, is_right)];
}

static double degrees_between(TrQuat a, TrQuat b)
{
  return tr_length(tr_rotation_between(a, b)) / TR_DEGREE;
}

static void fit(TrCapture *capture)
{
  g_assert_true(tr_capture_fit(capture, NULL));
  g_assert_cmpstr(capture->misfit, ==, NULL);
  g_assert_cmpuint(capture->fitted->n_frames, ==, capture->n_frames);
}

static void assert_joints(const Session *session, const TrCapture *capture, guint from, guint to)
{
  for (guint f = from; f < to; f++)
    for (guint bone = session->first_bone; bone <= session->last_bone; bone++)
      for (gboolean is_right = FALSE; is_right <= TRUE; is_right++)
        assert_near(tr_scale(fitted_place(capture, bone, is_right, f).at, 1 / session->metre),
                    true_place(session, bone, is_right, f).at, session->tolerance);
}

static void test_recovers(gconstpointer data)
{
  const Session *session = data;
  g_autoptr(TrCapture) capture = record(session, NULL);
  fit(capture);
  assert_joints(session, capture, 0, N_FRAMES);
  for (guint bone = session->first_bone; bone <= session->last_bone; bone++) {
    const TrVec3 offset =
        tr_capture_joint(capture->fitted, joint_for(capture->fitted, bone, FALSE))->offset;
    if (bones[bone].parent >= ARM)
      assert_near(tr_scale(offset, 1 / session->metre), bones[bone].offset, session->tolerance / 2);
    /* No limb is twisted. */
    for (guint f = 0; f < N_FRAMES; f++)
      g_assert_cmpfloat(degrees_between(fitted_place(capture, bone, TRUE, f).turn,
                                        true_place(session, bone, TRUE, f).turn),
                        <, 20);
  }
  for (guint m = 0; m < capture->markers->len; m++) {
    const TrMarker *marker = tr_capture_marker(capture, m);
    g_assert_cmpuint(marker->joint, !=, TR_NONE);
    g_assert_cmpfloat(marker->rms_error / session->metre, <, session->noise + 0.003);
    g_assert_cmpfloat(marker->worst_error, >=, marker->rms_error);
  }
}

/* Every name is known, and the last is on this segment of the right side. */
static void assert_known(const char *list, TrSegment segment)
{
  g_auto(GStrv) names = g_strsplit(list, " ", 0);
  g_autoptr(TrCapture) capture = tr_capture_new(RATE);
  for (guint i = 0; names[i]; i++)
    tr_capture_add_marker(capture, names[i]);
  g_autoptr(GArray) landmarks = tr_landmarks_of(capture);
  g_assert_true(tr_landmarks_suffice(landmarks));
  g_assert_cmpuint(landmarks->len, ==, capture->markers->len);
  g_assert_cmpuint(g_array_index(landmarks, TrLandmark, landmarks->len - 1).joint, ==,
                   tr_body_joint(segment, TR_RIGHT));
}

static void test_names(void)
{
  assert_known("a:LFWT a:RFWT a:LBWT a:RBWT a:RBAC a:LMT5 a:RSHN a:RKNE", TR_THIGH);
  assert_known("LASI RASI LLFC RLFC LMFC LLMAL LCAL LMT1 LHJC LTH1 RTB3", TR_SHANK);
  assert_known("Al_WaistLFront Al_WaistRFront Al_BackLeft Al_HeadSide Al_LUArmHigh Al_LKneeOut "
               "Al_LToeIn Al_LShin Al_RShoulderTop",
               TR_COLLAR);
  assert_known("RHip LHip RKnee RBigToe LSmallToe Neck Nose LEye RShoulder", TR_UPPER_ARM);
  assert_known("Hips LeftUpLeg RightUpLeg LeftLeg LeftFoot LeftForeArm RightShoulder", TR_COLLAR);
}

/* The markers on the shoes and the cap are tilted from where they are expected. */
static void test_level(void)
{
  g_autoptr(TrCapture) capture = record(sessions, NULL);
  fit(capture);
  const guint level[] = {FOOT, HEAD};
  for (guint i = 0; i < G_N_ELEMENTS(level); i++)
    assert_near(tr_rotate(fitted_place(capture, level[i], FALSE, 10).turn, tr_axis(1)), tr_axis(2),
                0.06);
}

/* No joint moves further in a frame than this, in metres. */
static void assert_smooth(const Session *session, const TrCapture *capture, double step)
{
  for (guint f = 1; f < N_FRAMES; f++)
    for (guint i = 0; i < N_PLACES; i++) {
      const TrPlace before = fitted_place(capture, i / 2, i % 2 == 1, f - 1);
      const TrPlace after = fitted_place(capture, i / 2, i % 2 == 1, f);
      assert_near(before.at, after.at, step * session->metre);
      g_assert_cmpfloat(degrees_between(before.turn, after.turn), <, 12);
    }
}

static void test_gaps(void)
{
  g_autoptr(TrCapture) capture = record(sessions, NULL);
  hide(capture, ".", 0, 12);
  hide(capture, "LASI", 20, 60);
  hide(capture, "L(UPA|ELB|WR.)", 70, 110);
  hide(capture, "R(THI|KNE|TIB|ANK|HEE|TOE)", 100, 130);
  hide(capture, ".", 160, 175);
  hide(capture, ".", 235, N_FRAMES);
  for (guint f = 190; f < 230; f += 3)
    hide(capture, "RKNE|C7", f, f + 1);
  fit(capture);
  assert_smooth(sessions, capture, 0.1); /* a hand does go 0.092 */
  assert_joints(sessions, capture, 0, 65);
  assert_joints(sessions, capture, 135, 155);
  assert_joints(sessions, capture, 180, 230);
  assert_near(tr_scale(fitted_place(capture, HIPS, FALSE, 167).at, 1e-3),
              true_place(sessions, HIPS, FALSE, 167).at, 0.03);
  for (guint f = 0; f < N_FRAMES; f++) {
    const guint knee = joint_for(capture->fitted, SHANK, TRUE);
    const TrVec3 bend = tr_quat_to_vector(tr_capture_local(capture->fitted, knee, f).turn);
    assert_near(bend, tr_vec(fabs(bend.x), 0, 0), 1e-6);
  }
}

static void test_strangers(void)
{
  static const Spot extras[] = {
      {"M1", SHANK, {-0.03, -0.15, 0.05}}, {"M2", THIGH, {0, -0.25, 0.09}},
      {"Ball", HIPS, {0, 0, 0}},           {"Never", HIPS, {0, 0, 0}},
      {"LFIN", FOOT, {0.6, 0, 0.5}},       {NULL, 0, {0, 0, 0}}};
  g_autoptr(TrCapture) capture = record(sessions, extras);
  for (guint f = 0; f < N_FRAMES; f++)
    put(capture, marker_called(capture, "Ball")->channel / 3, f, tr_vec(3500, 2000, 5.0 * f));
  hide(capture, "Never", 0, N_FRAMES);
  fit(capture);
  assert_joints(sessions, capture, 0, N_FRAMES);
  g_assert_cmpuint(marker_called(capture, "M1")->joint, ==,
                   joint_for(capture->fitted, SHANK, FALSE));
  g_assert_cmpuint(marker_called(capture, "M2")->joint, ==,
                   joint_for(capture->fitted, THIGH, FALSE));
  const char *const left_out[] = {"Ball", "Never", "LFIN", "Twin:LASI", "Twin:RTOE"};
  for (guint i = 0; i < G_N_ELEMENTS(left_out); i++) {
    g_assert_cmpuint(marker_called(capture, left_out[i])->joint, ==, TR_NONE);
    g_assert_true(isnan(marker_called(capture, left_out[i])->rms_error));
  }
}

static void test_misfit(void)
{
  Session feet = sessions[1];
  feet.spots += 2;
  g_autoptr(TrCapture) capture = record(&feet, NULL);
  g_assert_true(tr_capture_fit(capture, NULL));
  g_assert_null(capture->fitted);
  g_assert_nonnull(strstr(capture->misfit, "both hips"));
}

static void test_cancel_and_repeat(void)
{
  g_autoptr(TrCapture) capture = record(&sessions[2], NULL);
  fit(capture);
  g_autoptr(TrCapture) first = tr_capture_ref(capture->fitted);
  TrProgress progress = {.cancelled = TRUE};
  g_assert_false(tr_capture_fit(capture, &progress));
  g_assert_null(capture->fitted);
  g_assert_null(capture->misfit);
  fit(capture);
  const gsize size = sizeof(double) * N_FRAMES * first->channels->len;
  g_assert_cmpmem(first->values, size, capture->fitted->values, size);
}

static void assert_survives(TrCapture *capture)
{
  g_assert_true(tr_capture_fit(capture, NULL));
  g_assert_true(!capture->fitted != !capture->misfit);
  const TrCapture *fitted = capture->fitted;
  for (gsize i = 0; fitted && i < (gsize)fitted->n_frames * fitted->channels->len; i++)
    g_assert_true(isfinite(fitted->values[i]));
  for (guint j = 0; fitted && j < fitted->joints->len; j++)
    g_assert_true(isfinite(tr_length(tr_capture_joint(fitted, j)->offset)));
  for (guint m = 0; m < capture->markers->len; m++) {
    const TrMarker *marker = tr_capture_marker(capture, m);
    g_assert_true(marker->joint == TR_NONE || isfinite(marker->rms_error + marker->worst_error));
  }
}

static void test_degenerate(void)
{
  const double values[] = {NAN, 0, 1e-300, 1e3, 1e11, 1e150, 1e308, INFINITY};
  const double shares[] = {0.02, 1};
  g_autoptr(GRand) random = g_rand_new_with_seed(9);
  for (guint i = 0; i < 2 * G_N_ELEMENTS(values); i++) {
    g_autoptr(TrCapture) capture = record(&sessions[i / 2 % 2], NULL);
    g_assert_true(tr_capture_set_length(capture, 8, NULL));
    for (guint k = 0; k < capture->n_frames * capture->channels->len; k++)
      if (g_rand_double(random) < shares[i % 2])
        capture->values[k] = values[i / 2] * g_rand_double_range(random, -1, 1);
    assert_survives(capture);
  }
  g_autoptr(TrCapture) empty = tr_capture_new(RATE);
  g_assert_true(tr_capture_set_length(empty, 1, NULL));
  assert_survives(empty);
}

static void test_one_frame_of_thousands(void)
{
  enum { N_MARKERS = 3000 };
  g_autoptr(TrCapture) capture = record(sessions, NULL);
  const guint n = capture->markers->len;
  for (guint m = n; m < N_MARKERS; m++) {
    g_autofree char *name = g_strdup_printf("*%u", m);
    tr_capture_add_marker(capture, name);
  }
  g_assert_true(tr_capture_set_length(capture, 1, NULL));
  for (guint m = n; m < N_MARKERS; m++)
    put(capture, m, 0, tr_capture_marker_at(capture, m % n, 0));
  assert_survives(capture);
  assert_near(tr_scale(fitted_place(capture, SHANK, FALSE, 0).at, 1e-3),
              true_place(sessions, SHANK, FALSE, 0).at, 0.03);
  g_assert_cmpuint(tr_capture_marker(capture, N_MARKERS - 1)->joint, !=, TR_NONE);
}

int main(int argc, char **argv)
{
  static const char *const names[G_N_ELEMENTS(sessions)] = {"/fit/plug-in-gait", "/fit/clusters",
                                                            "/fit/key-points", "/fit/bone-heads",
                                                            "/fit/upper-body"};
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(sessions); i++)
    g_test_add_data_func(names[i], &sessions[i], test_recovers);
  g_test_add_func("/fit/names", test_names);
  g_test_add_func("/fit/level", test_level);
  g_test_add_func("/fit/gaps", test_gaps);
  g_test_add_func("/fit/strangers", test_strangers);
  g_test_add_func("/fit/misfit", test_misfit);
  g_test_add_func("/fit/cancel-and-repeat", test_cancel_and_repeat);
  g_test_add_func("/fit/degenerate", test_degenerate);
  g_test_add_func("/fit/one-frame-of-thousands", test_one_frame_of_thousands);
  return g_test_run();
}
