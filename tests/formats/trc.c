#include "src/formats/captures.h"
#include "tests/formats/files.h"

static const char trc[] = "PathFileType\t4\t(X/Y/Z)\ta.trc\n"
                          "DataRate\tCameraRate\tNumFrames\tNumMarkers\tUnits\n"
                          "60.0\t60\t3\t2\tcm\n"
                          "Frame#\tTime\ttoe\t\t\t'=heel\t\t\n"
                          "\t\tX1\tY1\tZ1\tX2\tY2\tZ2\n\n"
                          "1\t0\t1.5\t2\t3\t4\t5\t6\n"
                          "2\t0.017\tNaN\tNaN\tNaN\t7\t8\t9\n"
                          "3\t0.033\t1\t2\t3\t-1\t-2\t-3.25\n";

static void test_markers(void)
{
  g_autoptr(TrAsset) asset = file_write_and_load("a.trc", trc);
  const TrCapture *capture = asset->capture;
  g_assert_true(capture->rate == 60 && capture->unit == 0.01 && asset->notes->len == 0);
  g_assert_cmpstr(tr_capture_marker(capture, 1)->name, ==, "=heel");
  assert_near(tr_capture_marker_at(capture, 0, 0), tr_vec(1.5, 2, 3), 0);
  assert_near(tr_capture_marker_at(capture, 1, 1), tr_vec(7, 8, 9), 0);
  g_assert_true(isnan(tr_capture_marker_at(capture, 0, 1).z));
  assert_can_be_cancelled("a.trc");
  assert_survives_damage("a.trc", 1000);
}

static void test_untidy(void)
{
  static const char *const changes[][2] = {{"\t", ","},
                                           {"\t", ";"},
                                           {"\t", "  "},
                                           {"\n", "\t\r\n"},
                                           {"\n", "\r"},
                                           {".", ","},
                                           {"NaN", ""},
                                           {"60.0", ""},
                                           {"\tNaN\t7", "\t1\t7"},
                                           {"toe\t\t", "toe"},
                                           {"Frame#\tTime", "FRAME\ttime"}};
  assert_reads_alike("a.trc", trc, changes, G_N_ELEMENTS(changes));
}

static void test_messages(void)
{
  static const char *const warnings[][3] = {{"\t-2\t-3.25\n", "", "Line 9: The last frame is cut"},
                                            {"\t3\t2\tcm", "\t9\t2\tcm", "Line 3: The number of"},
                                            {"3\t0.033", "5\t0.033", "Line 9: The frame numbers"},
                                            {"0.033", "0.1", "do not agree"},
                                            {"\t7\t8\t9", "", "Line 8: This row is short"},
                                            {"\t6\n", "\t6\t7\n", "Line 7: Cells beyond"}};
  for (guint i = 0; i < G_N_ELEMENTS(warnings); i++) {
    g_autoptr(TrAsset) asset = file_load_changed("a.trc", trc, warnings[i][0], warnings[i][1]);
    assert_noted(asset, warnings[i][2]);
  }
  assert_change_refused("a.trc", trc, "\t8", "\teight", ":8:", "“eight”");
  assert_change_refused("a.trc", trc, "60.0", "1e9", ":3:", "frames a second");
  assert_change_refused("a.trc", trc, "Frame#", "", ":1:", "row of marker names");
  g_autofree char *spaced = g_strdelimit(g_strdup(trc), "\t", ' ');
  assert_change_refused("a.trc", spaced, "NaN NaN NaN", "", ":8:", "spaces do not show");
  assert_change_refused("a.trc", spaced, "toe", "big toe", ":4:", "names do not match");
}

static TrAsset *save_and_load(const TrCapture *capture)
{
  g_assert_true(tr_trc_save(capture, file_path("out.trc"), NULL));
  TrAsset *asset = file_load("out.trc");
  g_assert_cmpuint(asset->notes->len, ==, 0);
  return asset;
}

static void test_writing(void)
{
  g_autoptr(TrAsset) asset = file_load_changed("a.trc", trc, "toe", "\"big \"\"toe\"\", left\"");
  g_autoptr(TrAsset) again = save_and_load(asset->capture);
  assert_same_capture(asset->capture, again->capture);
  const char *text = g_bytes_get_data(again->capture->file, NULL);
  g_assert_true(strstr(text, "\t'=heel\t") && strstr(text, "\n2\t0.01666666667\t\t\t\t7\t8\t9\n"));

  g_autoptr(TrCapture) capture = tr_capture_new(10);
  g_assert_false(tr_trc_save(capture, file_path("out.trc"), NULL));
  tr_capture_add_joint(capture, "hip", TR_NONE, NULL, 0)->offset = xy(1, 0);
  tr_capture_add_joint(capture, "left\tknee", 0, NULL, 0)->offset = xy(0, 2);
  tr_capture_set_length(capture, 1, NULL);
  for (guint has_unit = 0; has_unit < 2; has_unit++) {
    capture->unit = has_unit * 0.05;
    g_autoptr(TrAsset) joints = save_and_load(capture);
    g_assert_cmpfloat(joints->capture->unit, ==, 0.001);
    g_assert_cmpstr(tr_capture_marker(joints->capture, 1)->name, ==, "left knee");
    assert_near(tr_capture_marker_at(joints->capture, 1, 0), has_unit ? xy(50, 100) : xy(1, 2), 0);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/trc/markers", test_markers);
  g_test_add_func("/trc/untidy", test_untidy);
  g_test_add_func("/trc/messages", test_messages);
  g_test_add_func("/trc/writing", test_writing);
  return g_test_run();
}
