#include "src/formats/captures.h"
#include "src/formats/decimal.h"
#include "tests/formats/files.h"

#include <locale.h>

static const char bvh[] = "HIERARCHY\n"
                          "ROOT Bip01 Hips\n{\n"
                          "OFFSET 9 9 9\n"
                          "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
                          "JOINT rig:arm\n{\n"
                          "OFFSET 0 2 0\n"
                          "CHANNELS 2 Yrotation Zrotation\n"
                          "JOINT hand\n{\n"
                          "OFFSET 300 0 0\n"
                          "CHANNELS 1 Xposition\n"
                          "End Site\n{\nOFFSET 0 0 1\n}\n}\n}\n}\n"
                          "MOTION\n"
                          "Frames: 2\n"
                          "Frame Time: .0083333\n"
                          "0 0 0 0 0 0 0 0 3\n"
                          "1.5 0 0 90 90 0 90 0 4\n";

static void test_places(void)
{
  g_autoptr(TrAsset) asset = file_write_and_load("a.BVH", bvh);
  const TrCapture *capture = asset->capture;
  g_assert_true(capture->rate == 120 && capture->n_frames == 2 && asset->notes->len == 0);
  assert_near(joint_at(capture, "hand", 0), xy(3, 2), 1e-12);
  assert_near(joint_at(capture, "rig:arm", 1), tr_vec(1.5, 0, 2), 1e-12);
  assert_near(joint_at(capture, "hand", 1), tr_vec(-2.5, 0, 2), 1e-12);
  assert_near(tr_capture_joint(capture, 2)->tip, tr_axis(2), 0);
  g_assert_cmpuint(g_bytes_get_size(capture->file), ==, strlen(bvh));

  g_autoptr(TrAsset) adding = file_load_changed("a.bvh", bvh, "300", "401");
  assert_near(joint_at(adding->capture, "hand", 0), xy(404, 2), 1e-12);
  g_assert_true(tr_capture_can_read("a.Bvh") && !tr_capture_can_read("bvh.glb"));
  g_assert_true(g_strv_contains(tr_capture_endings(), "c3d"));
}

static void test_untidy(void)
{
  static const char *const changes[][2] = {{"\n", "\r\n"},
                                           {"\n", "\r"},
                                           {"\n", " \n\n\t"},
                                           {"\n{\n", " { "},
                                           {"rotation", "ROTATION"},
                                           {"Frames:", "frames :"},
                                           {"End Site", "End site tip"},
                                           {".", ","},
                                           {"90 90 ", "90\n90\n"},
                                           {"1.5 ", "+15e-1\u00A0"},
                                           {"4\n", "4"},
                                           {"4\n", "4\n\x1A"},
                                           {"HIERARCHY", "\uFEFF# Take 1\nHierarchy"}};
  assert_reads_alike("a.bvh", bvh, changes, G_N_ELEMENTS(changes));
}

static void test_names(void)
{
  g_autofree char *lengthy = g_strnfill(300, 'a');
  g_autoptr(GString) text = g_string_new("HIERARCHY\n");
  const char *const given[] = {"a", "a", "a_2", "", "Fu\xDF", lengthy, lengthy};
  for (guint i = 0; i < G_N_ELEMENTS(given); i++)
    g_string_append_printf(text, "ROOT %s\n{ OFFSET %u 0 0 }\n", given[i], i);
  g_autoptr(TrAsset) asset = file_write_and_load("a.bvh", text->str);
  const char *const wanted[] = {"a", "a_2", "a_2_2", "joint", "Fuß", lengthy + 100};
  for (guint i = 0; i < G_N_ELEMENTS(wanted); i++)
    assert_near(joint_at(asset->capture, wanted[i], 0), xy(i, 0), 0);
  g_assert_cmpuint(strlen(tr_capture_joint(asset->capture, 6)->name), <, 200);
  assert_noted(asset, "at rest");
}

static void test_rates(void)
{
  static const struct {
    const char *step;
    double rate;
  } cases[] = {{".03333", 30},  {"0.033", 30},          {"0.017", 60},
               {"0.04166", 24}, {"8.33333377e-3", 120}, {"0.008", 125},
               {"0.4", 2.5},    {"0.03", 1 / 0.03},     {"0.033367", 1 / 0.033367},
               {"0", 30},       {"0.0142857", 70}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TrAsset) asset = file_load_changed("a.bvh", bvh, ".0083333", cases[i].step);
    g_assert_cmpfloat(asset->capture->rate, ==, cases[i].rate);
  }
}

static void test_warnings(void)
{
  static const char *const cases[][3] = {
      {"Frames: 2", "Frames: 1", "Line 22: The number of frames is given as 1, but it is 2."},
      {"Frames: 2", "Frames: 2000000000", "but it is 2"},
      {"4\n", "4\n1 2 3", "Line 26: The last frame is cut short"},
      {"4\n", "4\n1 2 3 4 5 6 7 8 -", "Line 26: The last frame is cut short"},
      {"3\n1.5", "3 1.5", "Line 24: A frame ends within a line"},
      {"2 Yrotation Zrotation", "2 Yrotation Zscale", "Scale channels"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TrAsset) asset = file_load_changed("a.bvh", bvh, cases[i][0], cases[i][1]);
    assert_noted(asset, cases[i][2]);
    assert_near(joint_at(asset->capture, "hand", 1), tr_vec(-2.5, 0, 2), 1e-12);
  }
}

static void test_errors(void)
{
  static const char *const cases[][4] = {{"1.5", "oops", ":25:", "“oops” is not a number"},
                                         {"1.5", "nan", ":25:", "not a number"},
                                         {"1.5", "2e12", ":25:", "1e12"},
                                         {"0 0 3\n", "0 3\n", ":24:", "each of the 9 channels"},
                                         {"0 0 3\n", "0 0 0 3\n", ":24:", "each of the 9"},
                                         {"2 Yrot", "2 Wrot", ":9:", "“Wrotation”"},
                                         {"2 Yrot", "2 Zrot", ":9:", "twice"},
                                         {"CHANNELS 2", "CHANNELS 1e9", ":9:", "from 0 to 9"},
                                         {"}\nMOTION", "MOTION", ":20:", "“MOTION”"},
                                         {".0083333", "-1", ":23:", "frames a second"},
                                         {"Frame Time: .0083333", "", ":24:", "Frame Time"},
                                         {"ROOT", "BOOT", ":1:", "must start"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_change_refused("a.bvh", bvh, cases[i][0], cases[i][1], cases[i][2], cases[i][3]);
  g_autoptr(GString) deep = g_string_new("HIERARCHY\nROOT r {\n");
  for (guint i = 0; i < TR_MOST_JOINTS; i++)
    g_string_append(deep, "JOINT j {\n");
  file_write("a.bvh", deep->str, -1);
  assert_refused("a.bvh", ":10002:", "limit of 10000 joints");
  file_write("a.bvh", bvh, -1);
  assert_can_be_cancelled("a.bvh");
  assert_survives_damage("a.bvh", 1000);
}

static TrAsset *save_and_load(const TrCapture *capture)
{
  g_assert_true(tr_bvh_save(capture, file_path("out.bvh"), NULL));
  TrAsset *asset = file_load("out.bvh");
  g_assert_true(asset->notes->len == 0 && asset->capture->n_frames == capture->n_frames);
  assert_close(asset->capture->rate, capture->rate);
  return asset;
}

/* A forest that is not in the order of nesting, with every sort of joint. */
static TrCapture *random_capture(GRand *random)
{
  TrCapture *capture = tr_capture_new(g_rand_double_range(random, 1, 500));
  for (gint32 j = 0; j < 12; j++) {
    TrDof dofs[TR_N_DOFS];
    guint n = 0;
    const guint first = g_rand_int(random) % TR_N_DOFS;
    for (guint i = 0; i < TR_N_DOFS; i++)
      if (g_rand_double(random) < 0.7)
        dofs[n++] = (first + 5 * i) % TR_N_DOFS;
    g_autofree char *name = g_strdup_printf("bone #%d", j);
    TrCaptureJoint *joint =
        tr_capture_add_joint(capture, name, (guint)g_rand_int_range(random, -1, j), dofs, n);
    joint->offset = tr_vec(g_rand_double(random), 100, -3);
    joint->adds = g_rand_boolean(random);
    if (g_rand_boolean(random))
      joint->axes = tr_quat_from_vector(tr_vec(1, g_rand_double(random), -0.5));
  }
  tr_capture_set_length(capture, 4, NULL);
  const double size = g_rand_boolean(random) ? 200 : 0.1;
  for (guint i = 0; i < 4 * capture->channels->len; i++)
    capture->values[i] = g_rand_double_range(random, -size, size);
  return capture;
}

static void test_round_trips(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint trial = 0; trial < 40; trial++) {
    g_autoptr(TrCapture) capture = random_capture(random);
    g_autoptr(TrAsset) again = save_and_load(capture);
    for (guint i = 0; i < 4 * capture->joints->len; i++) {
      const char *name = tr_capture_joint(capture, i / 4)->name;
      assert_near(joint_at(again->capture, name, i % 4), joint_at(capture, name, i % 4), 1e-5);
    }
    g_autoptr(TrAsset) third = save_and_load(again->capture);
    assert_same_capture(again->capture, third->capture);
  }
}

static void test_writing(void)
{
  g_autoptr(TrCapture) capture = tr_capture_new(29.97);
  g_autoptr(GError) error = NULL;
  g_assert_false(tr_bvh_save(capture, file_path("out.bvh"), &error));
  g_assert_nonnull(strstr(error->message, "out.bvh: A BVH file needs joints"));
  tr_capture_add_joint(capture, "a {\n} MOTION", TR_NONE, NULL, 0)->tip = xy(0.5, 0);
  tr_capture_set_length(capture, 2, NULL);
  (void)setlocale(LC_NUMERIC, "de_DE.UTF-8");
  g_autoptr(TrAsset) asset = save_and_load(capture);
  (void)setlocale(LC_NUMERIC, "C");
  g_assert_null(memchr(g_bytes_get_data(asset->capture->file, NULL), ',',
                       g_bytes_get_size(asset->capture->file)));
  g_assert_cmpstr(tr_capture_joint(asset->capture, 0)->name, ==, "a ( ) MOTION");
  assert_near(tr_capture_joint(asset->capture, 0)->tip, xy(0.5, 0), 0);
}

static void test_decimals(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(GString) text = g_string_new(NULL);
  double got = 0;
  for (guint i = 0; i < 100000; i++) {
    const double number = g_rand_double_range(random, -1, 1) * pow(10, i % 37 - 25.0);
    g_string_printf(text, i % 2 ? "%.*f" : "%.*e", g_rand_int_range(random, 0, 22), number);
    g_assert_true(tr_decimal_parse(text->str, &got));
    g_assert_cmpfloat(got, ==, g_ascii_strtod(text->str, NULL));
    tr_decimal_append(g_string_truncate(text, 0), number, 10);
    g_assert_cmpfloat(fabs(g_ascii_strtod(text->str, NULL) - number), <=, 5.1e-10 * fabs(number));
  }
  static const char *const wrong[] = {"", "-", ".", "1e", "1e+", "1.2.3", "0x10", "1e999", "--1"};
  for (guint i = 0; i < G_N_ELEMENTS(wrong); i++)
    g_assert_false(tr_decimal_parse(wrong[i], &got));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/bvh/places", test_places);
  g_test_add_func("/bvh/untidy", test_untidy);
  g_test_add_func("/bvh/names", test_names);
  g_test_add_func("/bvh/rates", test_rates);
  g_test_add_func("/bvh/warnings", test_warnings);
  g_test_add_func("/bvh/errors", test_errors);
  g_test_add_func("/bvh/round-trips", test_round_trips);
  g_test_add_func("/bvh/writing", test_writing);
  g_test_add_func("/bvh/decimals", test_decimals);
  return g_test_run();
}
