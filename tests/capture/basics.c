/* Angles, series, names and bodies. */
#include "src/capture/actor.h"
#include "src/capture/contacts.h"
#include "src/capture/looping.h"
#include "src/capture/series.h"
#include "src/capture/words.h"
#include "tests/capture/walker.h"

static void test_angles_in_any_order(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint order = 0; order < 6; order++) {
    const guint first = order / 2;
    const guint second = (first + 1 + order % 2) % 3;
    const TrDof dofs[] = {TR_TURN_X + first, TR_TURN_X + second, TR_TURN_X + 3 - first - second};
    g_autoptr(TrCapture) capture = tr_capture_new(30);
    tr_capture_add_joint(capture, "j", TR_NONE, dofs, 3);
    g_assert_true(tr_capture_set_length(capture, 1, NULL));
    for (guint i = 0; i < 200; i++) {
      for (guint k = 0; k < 3; k++)
        capture->values[k] = k == 1 && i < 20 ? 90 : g_rand_double_range(random, -180, 180);
      const TrPlace place = tr_capture_local(capture, 0, 0);
      tr_capture_set_local(capture, 0, 0, place);
      g_assert_cmpfloat(
          tr_length(tr_rotation_between(place.turn, tr_capture_local(capture, 0, 0).turn)), <,
          1e-12);
    }
  }
}

static void test_angles_keep_whole_turns(void)
{
  g_autoptr(TrCapture) capture = tr_capture_new(30);
  tr_capture_add_free_joint(capture, "j", TR_NONE, FALSE);
  g_assert_true(tr_capture_set_length(capture, 30, NULL));
  for (guint frame = 0; frame < 30; frame++)
    tr_capture_set_local(capture, 0, frame,
                         (TrPlace){.turn = tr_quat_about(tr_axis(0), 25 * frame * TR_DEGREE)});
  g_assert_cmpfloat_with_epsilon(tr_capture_row(capture, 29)[1], 725, 1e-9);
}

static void test_smoothing_has_its_deviation(void)
{
  static const double deviations[] = {0.3, 1, 2.7, 12};
  for (guint d = 0; d < G_N_ELEMENTS(deviations); d++) {
    TrVec3 series[201];
    for (guint i = 0; i < G_N_ELEMENTS(series); i++)
      series[i] = xy(i == 100, 3 + 2.0 * i);
    tr_series_smooth(series, G_N_ELEMENTS(series), deviations[d]);
    double variance = 0;
    for (guint i = 0; i < G_N_ELEMENTS(series); i++) {
      variance += series[i].x * pow(i - 100.0, 2);
      g_assert_cmpfloat_with_epsilon(series[i].y, 3 + 2.0 * i, 1e-9);
    }
    g_assert_cmpfloat_with_epsilon(sqrt(variance), deviations[d], 1e-9);
  }
}

static void test_gaps_are_bridged(void)
{
  TrVec3 series[] = {{NAN, 0, 0}, {1, 2, 0}, {NAN, 0, 0}, {NAN, 0, 0}, {4, 8, 0}, {NAN, 0, 0}};
  g_assert_false(tr_series_bridge(series + 2, 2));
  g_assert_true(tr_series_bridge(series, 6));
  static const double wanted[] = {1, 1, 2, 3, 4, 4};
  for (guint i = 0; i < 6; i++)
    assert_near(series[i], xy(wanted[i], 2 * wanted[i]), 1e-12);
}

static void test_sides_in_names(void)
{
  static const char *const names[] = {
      "mixamorig:LeftUpLeg", "thigh.R", "Bip01 L Thigh", "rShldr",  "lfemur", "rfemur",
      "lowerback",           "root",    "LHipJoint",     "RIGHTARM"};
  static const char *const stems[] = {"upleg", "thigh",     "bip01thigh", "shldr",    "femur",
                                      "femur", "lowerback", "root",       "hipjoint", "arm"};
  g_autoptr(GArray) words = tr_words_of(names, G_N_ELEMENTS(names));
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_assert_cmpint("LRM"[tr_words(words, i)->side], ==, "LRLRLRMMLR"[i]);
    g_assert_cmpstr(tr_words(words, i)->stem, ==, stems[i]);
  }
}

/* Thigh, shin, foot, toe, collar, upper arm, forearm and hand, with @ for the side. */
static const struct {
  const char *left, *right, *parts;
} schemes[] = {
    {"Left", "Right", "@UpLeg,@Leg,@Foot,@ToeBase,@Shoulder,@Arm,@ForeArm,@Hand"},
    {"Left", "Right", "@Hip,@Knee,@Ankle,@Toe,@Collar,@Shoulder,@Elbow,@Wrist"},
    {"L", "R", "thigh.@,shin.@,foot.@,toe.@,shoulder.@,upper_arm.@,forearm.@,hand.@"},
    {"l", "r", "thigh_@,calf_@,foot_@,ball_@,clavicle_@,upperarm_@,lowerarm_@,hand_@"},
    {"left", "right", "@UpperLeg,@LowerLeg,@Foot,@Toes,@Shoulder,@UpperArm,@LowerArm,@Hand"},
    {"left", "right", "@_hip,@_knee,@_ankle,@_foot,@_collar,@_shoulder,@_elbow,@_wrist"},
    {"Bip01 L", "Bip01 R", "@ Thigh,@ Calf,@ Foot,@ Toe0,@ Clavicle,@ UpperArm,@ Forearm,@ Hand"},
    {"l", "r", "@Thigh,@Shin,@Foot,@Toe,@Collar,@Shldr,@ForeArm,@Hand"},
    {"l", "r", "@femur,@tibia,@foot,@toes,@clavicle,@humerus,@radius,@wrist"},
    {"1", "2", "bone1@,bone2@,bone3@,bone4@,bone5@,bone6@,bone7@,bone8@"},
};

static void test_bodies_in_every_scheme(void)
{
  enum { FIRST = 5, N_PARTS = 8 };
  for (guint s = 0; s < G_N_ELEMENTS(schemes); s++) {
    g_autoptr(TrCapture) capture = walker_new(1);
    g_auto(GStrv) parts = g_strsplit(schemes[s].parts, ",", -1);
    for (guint i = 0; i < 2 * N_PARTS; i++) {
      GString *name = g_string_new(parts[i % N_PARTS]);
      g_string_replace(name, "@", i < N_PARTS ? schemes[s].left : schemes[s].right, 1);
      g_free(tr_capture_joint(capture, FIRST + i)->name);
      tr_capture_joint(capture, FIRST + i)->name = g_string_free(name, FALSE);
    }
    const TrBody body = tr_capture_body(capture, tr_axis(1));
    g_assert_cmpuint(body.hips, ==, 0);
    g_assert_cmpuint(body.chest, ==, 2);
    g_assert_cmpuint(body.head, ==, 4);
    for (guint side = 0; side < 2; side++) {
      const guint at = FIRST + side * N_PARTS;
      const TrBodyLimb leg = {TR_NONE, at, at + 1, at + 2, at + 3};
      const TrBodyLimb arm = {at + 4, at + 5, at + 6, at + 7, TR_NONE};
      g_assert_cmpmem(&body.limbs[side], sizeof leg, &leg, sizeof leg);
      g_assert_cmpmem(&body.limbs[TR_FIRST_ARM + side], sizeof arm, &arm, sizeof arm);
    }
  }
}

static void test_guesses(void)
{
  static const double units[] = {1e-3, 1e-2, 0.0254, TR_ACCLAIM_UNIT, 0.1, 1};
  for (guint i = 0; i < 24; i++) {
    static const double tilts[] = {0, -G_PI / 2, G_PI / 2};
    const TrQuat turn = tr_quat_times(tr_quat_about(tr_axis(i / 4 % 2 * 2), tilts[i / 8]),
                                      tr_quat_about(tr_axis(1), i * G_PI / 2));
    g_autoptr(TrCapture) capture = walker_turned(10, turn, 0.01 / units[i % 6]);
    const TrBearing bearing = tr_bearing_of(capture, (TrBearing){0});
    g_assert_cmpfloat(bearing.unit, ==, units[i % 6]);
    assert_near(bearing.up, tr_rotate(turn, tr_axis(1)), 1e-12);
    assert_near(bearing.facing, tr_rotate(turn, tr_axis(2)), 1e-12);
  }
}

static void test_calibration_frame(void)
{
  g_autoptr(TrCapture) capture = walker_new(10);
  g_assert_cmpuint(tr_capture_first_moving(capture), ==, 0);
  memset(capture->values, 0, capture->channels->len * sizeof(double));
  g_assert_cmpuint(tr_capture_first_moving(capture), ==, 1);
  /* A joint that flickers does not hide it. */
  tr_capture_row(capture, 2)[capture->channels->len - 1] += 60;
  g_assert_cmpuint(tr_capture_first_moving(capture), ==, 1);
}

static void test_contacts(void)
{
  TrVec3 toe[120];
  for (guint i = 0; i < G_N_ELEMENTS(toe); i++)
    toe[i] = xy(4.0 * (CLAMP(i, 30, 50) + MAX(i, 90)) + 0.1 * tr_noise(i), 0);
  g_autoptr(GArray) contacts = tr_find_contacts(toe, G_N_ELEMENTS(toe), 60, 80);
  const TrFootfall wanted[] = {{0, 29}, {51, 89}};
  g_assert_cmpmem(contacts->data, contacts->len * sizeof(TrFootfall), wanted, sizeof wanted);
}

static void test_loop_is_whole_strides(void)
{
  g_autoptr(TrCapture) capture = walker_new(100);
  TrTreatment treatment = {tr_bearing_of(capture, (TrBearing){0}), .last = 99, .rate = 30};
  g_autoptr(TrActor) actor = tr_actor_new(capture, treatment.bearing);
  g_assert_true(tr_find_loop(actor, &treatment));
  g_assert_cmpfloat(treatment.last - treatment.first, ==, WALKER_PERIOD);
  treatment.last = treatment.first + 10;
  g_assert_false(tr_find_loop(actor, &treatment));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/capture/angles-in-any-order", test_angles_in_any_order);
  g_test_add_func("/capture/angles-keep-whole-turns", test_angles_keep_whole_turns);
  g_test_add_func("/capture/smoothing-has-its-deviation", test_smoothing_has_its_deviation);
  g_test_add_func("/capture/gaps-are-bridged", test_gaps_are_bridged);
  g_test_add_func("/capture/sides-in-names", test_sides_in_names);
  g_test_add_func("/capture/bodies-in-every-scheme", test_bodies_in_every_scheme);
  g_test_add_func("/capture/guesses", test_guesses);
  g_test_add_func("/capture/calibration-frame", test_calibration_frame);
  g_test_add_func("/capture/contacts", test_contacts);
  g_test_add_func("/capture/loop-is-whole-strides", test_loop_is_whole_strides);
  return g_test_run();
}
