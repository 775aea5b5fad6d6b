#include "tests/formats/files.h"

static const char asf[] = "# A skeleton\n:version 1.10\n"
                          ":units\nlength 0.5\nangle deg\n"
                          ":documentation\nbegin with the root\n"
                          ":root\norder TX TY TZ RX RY RZ\naxis XYZ\n"
                          "position 0 0 10\norientation 0 0 0\n"
                          ":bonedata\n"
                          "begin\nname hand\ndirection 0 0 1\nlength 1\naxis 0 0 0 XYZ\nend\n"
                          "begin\nname Arm\ndirection 1 0 0\nlength 2.5\naxis 0 0 90 XYZ\n"
                          "dof rx ry\nlimits (-inf inf)\n(0 90)\nend\n"
                          ":hierarchy\nbegin\nroot Arm\nArm hand\nend\n";
static const char amc[] = "#!OML:ASF a.asf\n:FULLY-SPECIFIED\n:DEGREES\n"
                          "1\nroot 1.5 0 0 0 0 0\nArm 90 0\n"
                          "2\nroot 0 0 0 90 0 90\nArm 0 0\n"
                          "3\nroot 0 0 0 0 0 0\nArm 90 90\n";

/* The arm's own x is the world's y, and its y is the world's -x. */
static void test_places(void)
{
  g_autoptr(TrAsset) rest = file_write_and_load("a.asf", asf);
  g_assert_cmpuint(rest->capture->n_frames, ==, 1);
  assert_near(joint_at(rest->capture, "hand", 0), tr_vec(2.5, 0, 10), 1e-12);
  g_autoptr(TrAsset) asset = file_write_and_load("a.amc", amc);
  const TrCapture *capture = asset->capture;
  g_assert_true(capture->rate == 120 && capture->unit == 0.0508 && asset->notes->len == 0);
  g_assert_true(g_bytes_equal(capture->skeleton_file, rest->capture->file));
  assert_near(joint_at(capture, "Arm", 0), tr_vec(1.5, 0, 10), 1e-12);
  assert_near(joint_at(capture, "hand", 0), tr_vec(1.5, 0, 7.5), 1e-12);
  assert_near(joint_at(capture, "hand", 1), tr_vec(0, 2.5, 10), 1e-12);
  assert_near(joint_at(capture, "hand", 2), tr_vec(0, -2.5, 10), 1e-12);
  assert_can_be_cancelled("a.amc");
  assert_survives_damage("a.amc", 500);
  assert_survives_damage("a.asf", 1000);
}

static void test_orders(void)
{
  static const struct {
    const char *old, *replacement;
    guint frame;
    TrVec3 hand;
  } cases[] = {{"dof rx ry", "dof ry rx", 2, {0, 0, 7.5}},
               {"dof rx ry", "dof tx l", 0, {4, 90, 10}},
               {"RX RY RZ", "RZ RY RX", 1, {0, 0, 12.5}},
               {"TX TY TZ", "TY TX TZ", 0, {0, 1.5, 7.5}},
               {"0 0 90 XYZ", "90 0 90 ZYX", 0, {1.5, 2.5, 10}},
               {"orientation 0 0 0", "orientation 90 0 0", 1, {0, 0, 12.5}}};
  file_write("a.amc", amc, -1);
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *changed = text_with(asf, cases[i].old, cases[i].replacement);
    file_write("a.asf", changed, -1);
    g_autoptr(TrAsset) asset = file_load("a.amc");
    assert_near(joint_at(asset->capture, "hand", cases[i].frame), cases[i].hand, 1e-12);
  }
}

static void test_untidy(void)
{
  static const char *const changes[][2] = {
      {"\n", "\r\n\r\n"}, {"\n", "\r"}, {"root", "ROOT"}, {".5", ",5"}, {" 0 0", ", 0, 0"}};
  assert_reads_alike("a.asf", asf, changes, G_N_ELEMENTS(changes));
  assert_reads_alike("a.amc", amc, changes, G_N_ELEMENTS(changes));
  g_autoptr(TrAsset) radians = file_write_and_load("a.amc", ":RADIANS\n1\narm 3.141592653589793 0\n"
                                                            "2\nroot 1 0 0 0 0 0\n");
  assert_near(joint_at(radians->capture, "hand", 1), tr_vec(-1.5, 0, 10), 1e-12);
}

static void test_finding(void)
{
  static const char *const names[] = {"other.asf", "01.ASF", "01_02.asf"};
  file_write("takes/01_02.amc", amc, -1);
  assert_refused("takes/01_02.amc", ": ", "Put “01_02.asf” beside it");
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *name = g_strconcat("takes/", names[i], NULL);
    g_autofree char *text = g_strdup_printf("%s:root\nposition %u 0 0\n", asf, i);
    file_write(name, text, -1);
    g_autoptr(TrAsset) asset = file_load("takes/01_02.amc");
    assert_close(joint_at(asset->capture, "root", 1).x, i);
  }
  file_write("takes/011_02.amc", amc, -1);
  assert_refused("takes/011_02.amc", ": ", "Several skeletons");
}

static void test_messages(void)
{
  static const char *const cases[][4] = {{"name Arm", "name HAND", ":21:", "already used"},
                                         {"Arm hand", "Arm foot", ":32:", "no bone called “foot”"},
                                         {"Arm hand", "hand hand", ":14:", "does not join"},
                                         {"Arm hand", "hand Arm", ":32:", "one parent"},
                                         {"rx ry", "rx rx", ":25:", "once"},
                                         {"90 XYZ", "90 XXZ", ":24:", "once"},
                                         {"1 0 0", "1 0", ":22:", "missing"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_change_refused("a.asf", asf, cases[i][0], cases[i][1], cases[i][2], cases[i][3]);
  file_write("a.amc", amc, -1);
  assert_refused("a.amc", ": a.asf:22:", "missing");
  file_write("a.asf", asf, -1);
  assert_change_refused("a.amc", amc, "Arm 0 0", "Arm 0", ":9:", "one number for each");
  assert_change_refused("a.amc", amc, "Arm 0 0", "Leg 0 0", ":9:", "“leg”");
  for (gssize cut = 4; cut < 28; cut++) {
    file_write("a.amc", amc, (gssize)strlen(amc) - cut);
    g_autoptr(TrAsset) asset = file_load("a.amc");
    g_assert_cmpuint(asset->capture->n_frames, ==, 2);
    assert_noted(asset, "Line 10: The last frame is cut short");
  }
  file_write("a.amc", amc, strstr(amc, "\nArm") - amc);
  assert_refused("a.amc", ":", "no whole frame");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/acclaim/places", test_places);
  g_test_add_func("/acclaim/orders", test_orders);
  g_test_add_func("/acclaim/untidy", test_untidy);
  g_test_add_func("/acclaim/finding", test_finding);
  g_test_add_func("/acclaim/messages", test_messages);
  return g_test_run();
}
