/* A walk whose footfalls are known, put on figures of other builds. */
#include "solvers/posing.h"
#include "tests/capture/walker.h"
#include "tests/formats/files.h"
#include "tests/motion/play.h"

enum { N_FRAMES = 2 * WALKER_PERIOD + 1 };

static Play *walking(const char *figure, const char *fields, const char *more)
{
  return play_of(rig_with_files("scene units=cm fps=60; %s walk: capture file=walk.bvh %s;"
                                "strip clip=walk repeat=2 cycle=advance; %s",
                                figure, fields, more));
}

static Build random_build(GRand *random)
{
  return (Build){g_rand_double_range(random, 20, 60),   g_rand_double_range(random, 25, 55),
                 g_rand_double_range(random, 15, 40),   g_rand_double_range(random, -30, 85),
                 (guint)g_rand_int_range(random, 1, 6), g_rand_boolean(random)};
}

static TrVec3 span_of(const Play *play, guint frame, const char *from, const char *to)
{
  return tr_sub(play_at(play, frame, to), play_at(play, frame, from));
}

static void assert_points_alike(const Play *play, const TrCapture *walk, guint frame,
                                double tolerance)
{
  static const char *const limbs[][4] = {{"hip.L", "knee.L", "LeftUpLeg", "LeftLeg"},
                                         {"knee.R", "ankle.R", "RightLeg", "RightFoot"},
                                         {"shoulder.R", "elbow.R", "RightArm", "RightForeArm"},
                                         {"elbow.L", "wrist.L", "LeftForeArm", "LeftHand"}};
  for (guint i = 0; i < G_N_ELEMENTS(limbs); i++)
    assert_near(
        tr_unit(span_of(play, frame, limbs[i][0], limbs[i][1])),
        tr_unit(tr_sub(joint_at(walk, limbs[i][3], frame), joint_at(walk, limbs[i][2], frame))),
        tolerance);
}

static void test_limbs_point_alike_in_any_build_and_axes(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  g_autoptr(TrCapture) walk = walker_new(N_FRAMES);
  for (guint i = 0; i < 12; i++) {
    walker_save(
        walker_turned(N_FRAMES, tr_quat_about(tr_axis(i % 3), G_PI / 2), pow(10, i % 4 - 2.0)),
        "walk.bvh");
    g_autofree char *figure = biped_text(random_build(random));
    g_autoptr(Play) play = walking(figure, "foot_lock=off", "");
    for (guint frame = 0; frame < N_FRAMES; frame += 13)
      assert_points_alike(play, walk, frame, 1e-6);
  }
}

/* As some suits write: every bone lies along x at rest. */
static TrCapture *without_rest_pose(const TrCapture *walk)
{
  TrCapture *capture = walker_new(walk->n_frames);
  const guint n = walk->joints->len;
  g_autofree TrQuat *axes = g_new0(TrQuat, n);
  g_autofree TrPlace *pose = g_new0(TrPlace, n);
  for (guint j = n; j-- > 0;) {
    const TrCaptureJoint *joint = tr_capture_joint(walk, j);
    axes[j] = axes[j].w == 0 && tr_length(axes[j].v) == 0 ? tr_quat_between(tr_axis(0), joint->tip)
                                                          : axes[j];
    if (j > 0)
      axes[joint->parent] = tr_quat_between(tr_axis(0), joint->offset);
  }
  for (guint frame = 0; frame < walk->n_frames; frame++) {
    tr_capture_locals(walk, frame, pose);
    for (guint j = 0; j < n; j++) {
      TrCaptureJoint *joint = tr_capture_joint(capture, j);
      const TrQuat above = j == 0 ? TR_NO_TURN : axes[joint->parent];
      joint->offset = tr_unrotate(above, tr_capture_joint(walk, j)->offset);
      joint->tip = tr_unrotate(axes[j], tr_capture_joint(walk, j)->tip);
      tr_capture_set_local(
          capture, j, frame,
          (TrPlace){pose[j].at, tr_quat_against(tr_quat_times(pose[j].turn, axes[j]), above)});
    }
  }
  return capture;
}

static void test_a_file_with_no_rest_pose(void)
{
  g_autoptr(TrCapture) walk = walker_new(N_FRAMES);
  walker_save(without_rest_pose(walk), "walk.bvh");
  g_autofree char *figure = biped_text(PLAIN_BUILD);
  g_autoptr(Play) play = walking(figure, "foot_lock=off", "");
  for (guint frame = 0; frame < N_FRAMES; frame += 13) {
    assert_points_alike(play, walk, frame, 1e-3);
    assert_near(tr_unit(span_of(play, frame, "hips", "s0")), tr_axis(1), 1e-6);
    assert_near(span_of(play, frame, "ankle.L", "toe.L"), tr_vec(0, -6, 14), 1e-5);
  }
}

static void assert_planted(const Play *play, const char *toe, guint landing, double floor)
{
  const TrVec3 plant = play_at(play, landing, toe);
  g_assert_cmpfloat_with_epsilon(plant.y, floor, 0.05);
  for (guint frame = landing; frame < landing + WALKER_STANCE * WALKER_PERIOD; frame++)
    assert_near(play_at(play, frame, toe), plant, 1e-6);
}

static void test_toes_are_planted_and_knees_do_not_pop(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  walker_save(walker_new(N_FRAMES), "walk.bvh");
  double fastest = 0;
  for (guint frame = 1; frame < N_FRAMES; frame++)
    fastest = fmax(fastest, fabs(walker_knee(frame) - walker_knee(frame - 1)));
  for (guint i = 0; i < 10; i++) {
    const Build build = random_build(random);
    g_autofree char *figure = biped_text(build);
    g_autoptr(Play) play = walking(figure, "", "");
    assert_planted(play, "toe.L", WALKER_PERIOD, 0);
    assert_planted(play, "toe.R", WALKER_PERIOD / 2, 0);
    const double scale = (build.thigh + build.shin) / (WALKER_THIGH + WALKER_SHIN);
    g_assert_cmpfloat_with_epsilon(play_at(play, N_FRAMES - 1, "hips").z, 2 * WALKER_STRIDE * scale,
                                   1e-6);
    double last = NAN;
    for (guint frame = 0; frame < N_FRAMES; frame++) {
      const double bend = tr_angle_between(span_of(play, frame, "hip.L", "knee.L"),
                                           span_of(play, frame, "knee.L", "ankle.L")) /
                          TR_DEGREE;
      g_assert_false(fabs(bend - last) > 1.5 * fastest);
      g_assert_cmpfloat(play_at(play, frame, "toe.L").y, >, -0.05);
      last = bend;
    }
  }
}

static void test_toes_slide_without_foot_lock(void)
{
  walker_save(walker_new(N_FRAMES), "walk.bvh");
  g_autofree char *figure = biped_text((Build){22, 55, 27, 0, 1, TRUE});
  g_autoptr(Play) play = walking(figure, "foot_lock=off", "");
  g_assert_cmpfloat(tr_distance(play_at(play, 60, "toe.L"), play_at(play, 78, "toe.L")), >, 2);
}

static void test_limits_hold(void)
{
  walker_save(walker_new(N_FRAMES), "walk.bvh");
  g_autofree char *plain = biped_text(PLAIN_BUILD);
  g_autofree char *stiff = text_with(plain, "axis=(1, 0, 0)", "axis=(1, 0, 0) min=0 max=50");
  g_autofree char *figure = text_with(stiff, "elbow.L parent", "elbow.L cone=20 parent");
  g_autoptr(Play) play = walking(figure, "", "");
  double most = 0;
  for (guint frame = 0; frame < N_FRAMES; frame++) {
    g_autoptr(TrFrame) shown = tr_player_frame(play->player, frame);
    const TrState *state = shown->assembly->state;
    const guint arm = tr_assembly_bone(shown->assembly, rig_id(play->rig, "upper_arm.L"));
    const TrVec3 span = state->system->bones[arm].span;
    most = fmax(most,
                tr_joint_pose(state, tr_assembly_bone(shown->assembly, rig_id(play->rig, "shin.L")))
                    .amount);
    g_assert_cmpfloat(tr_angle_between(span, tr_rotate(tr_joint_pose(state, arm).turn, span)), <,
                      20.001 * TR_DEGREE);
  }
  g_assert_cmpfloat_with_epsilon(most / TR_DEGREE, 50, 1e-6);
}

static void test_a_hand_stays_on_a_rail_or_a_pin(void)
{
  walker_save(walker_new(N_FRAMES), "walk.bvh");
  g_autofree char *figure = biped_text(PLAIN_BUILD);
  g_autoptr(Play) railed = walking(
      figure, "", "A: point 45 105 -50; B: point 45 105 50; fix A; fix B; slider wrist.L A B");
  g_autoptr(Play) pinned = walking(figure, "", "fix wrist.R");
  for (guint frame = 0; frame < N_FRAMES; frame += 10) {
    assert_near(tr_flat(play_at(railed, frame, "wrist.L")), xy(45, 105), 1e-6);
    assert_near(play_at(pinned, frame, "wrist.R"), rig_at(pinned->rig, "wrist.R"), 1e-6);
  }
  g_assert_cmpfloat(play_at(railed, N_FRAMES - 1, "hips").z, >, 180);
}

static void test_mirror(void)
{
  walker_save(walker_new(N_FRAMES), "walk.bvh");
  g_autofree char *figure = biped_text(PLAIN_BUILD);
  g_autoptr(Play) plain = walking(figure, "", "");
  g_autoptr(Play) mirrored = walking(figure, "mirror=on", "");
  for (guint frame = 0; frame < N_FRAMES; frame += 17) {
    const TrVec3 toe = play_at(plain, frame, "toe.L");
    const TrVec3 wrist = play_at(plain, frame, "wrist.R");
    assert_near(play_at(mirrored, frame, "toe.R"), tr_vec(-toe.x, toe.y, toe.z), 1e-6);
    assert_near(play_at(mirrored, frame, "wrist.L"), tr_vec(-wrist.x, wrist.y, wrist.z), 1e-6);
  }
}

static void test_trim_loop_and_stay_in_place(void)
{
  walker_save(walker_new(N_FRAMES), "walk.bvh");
  g_autofree char *figure = biped_text(PLAIN_BUILD);
  g_autoptr(Play) looped = walking(figure, "first=10 last=66 loop=on", "");
  g_assert_cmpuint(tr_player_last_frame(looped->player), ==, 2UL * 56);
  const TrVec3 travel = tr_vec(0, 0, WALKER_STRIDE * 56 / 60 * 78 / 84);
  assert_near(play_at(looped, 56, "wrist.L"), tr_add(play_at(looped, 0, "wrist.L"), travel), 1e-6);
  assert_near(play_at(looped, 76, "toe.R"), tr_add(play_at(looped, 20, "toe.R"), travel), 1e-6);
  g_autoptr(Play) treading = walking(figure, "in_place=on", "");
  for (guint frame = 0; frame < N_FRAMES; frame += 7)
    g_assert_cmpfloat_with_epsilon(play_at(treading, frame, "hips").z, 0, 1e-6);
}

/* With no names, and a root for each branch. */
#define FLAT_FIGURE                                                                                \
  "H: point 0 80; N: point 0 130; T: point 0 155; bone H N; bone N T;"                             \
  "K: point %d 42; A: point %d 6; F: point %d 0; bone H K; bone K A; bone A F;"                    \
  "k: point %d 42; a: point %d 6; f: point %d 0; bone H k; bone k a; bone a f;"                    \
  "E: point 20 110; W: point 40 92; bone N E; bone E W; e: point -20 110; w: point -40 92; bone "  \
  "N e; bone e w;"

static void test_a_flat_figure_from_the_side(void)
{
  g_autoptr(TrCapture) walk = walker_new(N_FRAMES);
  walker_save(walker_turned(N_FRAMES, tr_quat_about(tr_axis(1), 0.6), 1), "walk.bvh");
  g_autofree char *figure = g_strdup_printf(FLAT_FIGURE, 0, 0, -14, 0, 0, -14);
  g_autoptr(Play) play = walking(figure, "", "");
  assert_planted(play, "F", WALKER_PERIOD, 0);
  g_assert_cmpfloat_with_epsilon(play_at(play, N_FRAMES - 1, "H").x, -2 * WALKER_STRIDE * 74 / 84,
                                 1e-6);
  const TrVec3 thigh = tr_sub(joint_at(walk, "LeftLeg", 18), joint_at(walk, "LeftUpLeg", 18));
  assert_near(tr_unit(span_of(play, 18, "H", "K")), tr_unit(xy(-thigh.z, thigh.y)), 0.05);
}

static void test_a_flat_figure_from_the_front(void)
{
  walker_save(walker_new(N_FRAMES), "walk.bvh");
  g_autofree char *figure = g_strdup_printf(FLAT_FIGURE, 8, 14, 26, -8, -14, -26);
  g_autoptr(Play) play = walking(figure, "view=front", "");
  assert_planted(play, "f", WALKER_PERIOD / 2, 0);
  g_assert_cmpfloat_with_epsilon(play_at(play, N_FRAMES - 1, "H").x, 0, 1e-6);
  g_assert_cmpfloat(play_at(play, 48, "F").y, >, 8);
  g_assert_cmpfloat(play_at(play, 48, "K").x, >, play_at(play, 48, "A").x + 10);
}

static void test_the_map_has_the_last_word(void)
{
  g_autoptr(TrCapture) walk = walker_new(N_FRAMES);
  walker_save(tr_capture_ref(walk), "walk.bvh");
  g_autofree char *figure = biped_text(PLAIN_BUILD);
  g_autoptr(Play) play =
      walking(figure, "",
              "map walk upper_arm.L joint=RightArm;"
              "map walk forearm.L joint=rightforearm; map walk forearm.R; map walk upper_arm.R");
  assert_near(tr_unit(span_of(play, 5, "shoulder.L", "elbow.L")),
              tr_unit(tr_sub(joint_at(walk, "RightForeArm", 5), joint_at(walk, "RightArm", 5))),
              1e-6);
  g_assert_cmpfloat(tr_angle_between(span_of(play, 5, "shoulder.R", "elbow.R"),
                                     span_of(play, 5, "elbow.R", "wrist.R")),
                    <, 1e-6);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/retarget/limbs-point-alike-in-any-build-and-axes",
                  test_limbs_point_alike_in_any_build_and_axes);
  g_test_add_func("/retarget/a-file-with-no-rest-pose", test_a_file_with_no_rest_pose);
  g_test_add_func("/retarget/toes-are-planted-and-knees-do-not-pop",
                  test_toes_are_planted_and_knees_do_not_pop);
  g_test_add_func("/retarget/toes-slide-without-foot-lock", test_toes_slide_without_foot_lock);
  g_test_add_func("/retarget/limits-hold", test_limits_hold);
  g_test_add_func("/retarget/a-hand-stays-on-a-rail-or-a-pin",
                  test_a_hand_stays_on_a_rail_or_a_pin);
  g_test_add_func("/retarget/mirror", test_mirror);
  g_test_add_func("/retarget/trim-loop-and-stay-in-place", test_trim_loop_and_stay_in_place);
  g_test_add_func("/retarget/a-flat-figure-from-the-side", test_a_flat_figure_from_the_side);
  g_test_add_func("/retarget/a-flat-figure-from-the-front", test_a_flat_figure_from_the_front);
  g_test_add_func("/retarget/the-map-has-the-last-word", test_the_map_has_the_last_word);
  return g_test_run();
}
