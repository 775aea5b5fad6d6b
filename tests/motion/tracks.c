/* Channels, markers and joints that drive a scene, and strips that become keys. */
#include "src/motion/feed.h"
#include "src/motion/reduce.h"
#include "tests/capture/walker.h"
#include "tests/formats/files.h"
#include "tests/motion/play.h"

static void test_a_knee_works_a_four_bar(void)
{
  const FourBar linkage = {100, 40, 120, 80, 60, 1, FALSE};
  g_autofree char *records = four_bar_text(linkage);
  walker_save(walker_new(WALKER_PERIOD), "walk.bvh");
  g_autoptr(Play) play =
      play_of(rig_with_files("%s; scene fps=20; walk: capture file=walk.bvh; strip clip=walk;"
                             "track walk drive channel=LeftLeg.bend gain=3 offset=-20",
                             records));
  for (guint frame = 0; frame < 20; frame++)
    assert_near(play_at(play, frame, "B"), four_bar_pin(linkage, 3 * walker_knee(3 * frame) - 20),
                1e-5);
}

static void test_columns_drive_parameters_and_bones(void)
{
  file_write("table.csv", "time,stretch,elbow (rad)\n0,1,0\n1,,1\n2,5,1.5\n", -1);
  g_autoptr(Play) play =
      play_of(rig_with_files("scene fps=2; size: param 1; O: point 0 0; A: point 1 0; fix O; "
                             "horizontal O A; bar O A length=2*size;"
                             "S: point 0 9; H: point 4 9; fix S; arm: bone S H max=70;"
                             "table: capture file=table.csv; strip clip=table;"
                             "track table size channel=stretch; track table arm channel=ELBOW"));
  assert_near(play_at(play, 1, "A"), xy(4, 0), 1e-9);
  assert_near(play_at(play, 2, "A"), xy(6, 0), 1e-9);
  assert_near(play_at(play, 2, "H"), polar(xy(0, 9), 4, 1 / TR_DEGREE), 1e-7);
  assert_near(play_at(play, 4, "H"), polar(xy(0, 9), 4, 70), 1e-6);
}

static void test_a_marker_is_a_goal_through_a_gap(void)
{
  file_write(
      "hand.csv",
      "time,hand.x (m),hand.y (m),hand.z (m)\n0,0.05,0,0\n1,,,\n2,0.01,-0.02,0.04\n3,0,0,1\n", -1);
  g_autoptr(Play) play = play_of(rig_with_files(
      "scene units=cm fps=1; S: point 0 0 0; E: point 3 3 0; W: point 6 0 0; G: point 6 0 0; fix S;"
      "bone S E; bone E W; reach W G; take: capture file=hand.csv up=z; strip clip=take;"
      "track take G channel=hand shift=(1, 0, 0)"));
  assert_near(play_at(play, 1, "W"), tr_vec(4, 2, 1), 1e-6);
  assert_near(play_at(play, 2, "W"), tr_vec(2, 4, 2), 1e-6);
  assert_near(play_at(play, 3, "G"), tr_vec(1, 100, 0), 1e-9);
  assert_near(play_at(play, 3, "W"), tr_scale(tr_unit(xy(1, 100)), 6 * G_SQRT2), 1e-3);
}

static void test_wrong_names_are_explained(void)
{
  walker_save(walker_new(2), "walk.bvh");
  g_autoptr(Rig) rig = rig_with_files(
      "k: param 1; walk: capture file=walk.bvh;"
      "typo: track walk k channel=LeftLeg.Xrotaton; whole: track walk k channel=Head");
  g_autoptr(TrFeed) feed =
      tr_feed_new(rig->document, tr_document_find(rig->document, "walk"), NULL);
  g_autofree char *typo = tr_feed_complaint(feed, tr_document_find(rig->document, "typo"));
  g_autofree char *whole = tr_feed_complaint(feed, tr_document_find(rig->document, "whole"));
  g_assert_nonnull(strstr(typo, "“LeftLeg.Xrotation”?"));
  g_assert_nonnull(strstr(whole, "Head.y"));
}

static char *complaint_about(const char *fields)
{
  g_autoptr(Rig) rig = rig_with_files(
      "scene fps=1000; k: param 1; take: capture file=slow.csv %s; track take k channel=k", fields);
  g_autoptr(TrFeed) feed =
      tr_feed_new(rig->document, tr_document_find(rig->document, "take"), NULL);
  return tr_feed_complaint(feed, feed->record);
}

static void test_frames_that_are_left_out_are_explained(void)
{
  g_autoptr(GString) table = g_string_new("time,k\n");
  for (guint row = 0; row <= 30; row++)
    g_string_append_printf(table, "%u,1\n", 500 * row);
  file_write("slow.csv", table->str, -1);
  g_autofree char *late = complaint_about("first=31");
  g_autofree char *whole = complaint_about("");
  g_assert_nonnull(strstr(late, "which is 30"));
  g_assert_nonnull(strstr(whole, "stops at its frame 20"));
  g_assert_null(complaint_about("first=15 last=99"));
}

static gboolean is_overruled_by(const char *key)
{
  g_autofree char *figure = biped_text(PLAIN_BUILD);
  g_autoptr(Rig) rig =
      rig_with_files("%s k: param 1; walk: capture file=walk.bvh; key %s frame=0", figure, key);
  g_autoptr(TrFeed) feed =
      tr_feed_new(rig->document, tr_document_find(rig->document, "walk"), NULL);
  return tr_feed_is_overruled(feed);
}

static void test_keys_on_the_figure_are_noticed(void)
{
  walker_save(walker_new(2), "walk.bvh");
  g_assert_true(is_overruled_by("hips x=1"));
  g_assert_true(is_overruled_by("shin.L angle=10"));
  g_assert_false(is_overruled_by("hips x=1 clip=bow"));
  g_assert_false(is_overruled_by("k value=2"));
}

static void test_few_keys_stay_within_their_tolerance(void)
{
  walker_save(walker_new(2 * WALKER_PERIOD), "walk.bvh");
  g_autoptr(Rig) rig = rig_with_files(
      "scene fps=60; O: point 0 0; A: point 1 0; fix O; bar O A; drive: motor O A;"
      "walk: capture file=walk.bvh; strip clip=walk; track walk drive channel=LeftLeg.bend");
  g_autoptr(GArray) reels = tr_reels_of(rig->document);
  g_autoptr(GArray) strips = tr_strips_of(rig->document, reels);
  const TrStrip *strip = &g_array_index(strips, TrStrip, 0);
  g_autoptr(GArray) added = tr_indices_new();
  tr_reel_load(strip->reel, rig->assembly);
  g_assert_true(tr_strip_add_keys(rig->document, strip, 2, added));
  g_assert_cmpuint(added->len, <, 40);
  g_autoptr(GArray) curves = tr_curves_of_scene(rig->document);
  for (guint frame = 0; frame < 2 * WALKER_PERIOD; frame++)
    g_assert_cmpfloat_with_epsilon(tr_curve_value(&g_array_index(curves, TrCurve, 0), frame).x,
                                   walker_knee(frame), 2.05);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/tracks/a-knee-works-a-four-bar", test_a_knee_works_a_four_bar);
  g_test_add_func("/tracks/columns-drive-parameters-and-bones",
                  test_columns_drive_parameters_and_bones);
  g_test_add_func("/tracks/a-marker-is-a-goal-through-a-gap",
                  test_a_marker_is_a_goal_through_a_gap);
  g_test_add_func("/tracks/wrong-names-are-explained", test_wrong_names_are_explained);
  g_test_add_func("/tracks/frames-that-are-left-out-are-explained",
                  test_frames_that_are_left_out_are_explained);
  g_test_add_func("/tracks/keys-on-the-figure-are-noticed", test_keys_on_the_figure_are_noticed);
  g_test_add_func("/tracks/few-keys-stay-within-their-tolerance",
                  test_few_keys_stay_within_their_tolerance);
  return g_test_run();
}
