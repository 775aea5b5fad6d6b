#include "src/formats/table.h"
#include "tests/formats/files.h"

static const char wide[] = "time (s),toe.x (mm),toe_y (cm),hip_rz,hip_rx,hip_ry,knee (rad)\n"
                           "2,1.5,2,90,0,0,0\n"
                           "2.017,,2,90,10,0,0.5\n"
                           "2.033,3,4,90,20,0,1\n";
static const char narrow[] = "time,name,x,y,z\n"
                             "0,'-a,1,2,3\n0,7,4,5,6\n"
                             "0.25,'-a,,,\n0.25,7,7,8,9.5\n";

static void assert_channels(const TrCapture *capture, const char *names)
{
  g_autoptr(GString) got = g_string_new(NULL);
  for (guint i = 0; i < capture->channels->len; i++)
    g_string_append_printf(got, i ? "|%s" : "%s", (const char *)capture->channels->pdata[i]);
  g_assert_cmpstr(got->str, ==, names);
}

static void test_cells(void)
{
  static const char text[] = "a; \"b;\"\"c\"\"\nd\" ;\"e\r\n;;\n1,5;2,25;1.234;#N/A";
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
  g_auto(TrTable) table = tr_table_of(bytes);
  g_assert_true(tr_table_next(&table));
  g_assert_cmpstr(tr_table_cell(&table, 1), ==, "b;\"c\"\nd");
  g_assert_cmpstr(tr_table_cell(&table, 2), ==, "\"e");
  g_assert_true(tr_table_next(&table) && table.row.line == 4 && table.is_unended);
  double number = 0;
  g_assert_true(tr_table_number(&table, 0, &number) == TR_CELL_NUMBER && number == 1.5);
  g_assert_cmpint(tr_table_number(&table, 2, &number), ==, TR_CELL_TEXT);
  g_assert_cmpint(tr_table_number(&table, 3, &number), ==, TR_CELL_EMPTY);
  g_assert_false(tr_table_next(&table));
}

static void test_wide(void)
{
  g_autoptr(TrAsset) asset = file_write_and_load("a.csv", wide);
  const TrCapture *capture = asset->capture;
  assert_channels(capture, "toe.x|toe.y|toe.z|hip.Zrotation|hip.Xrotation|hip.Yrotation|knee");
  g_assert_true(capture->rate == 60 && capture->unit == 0.001 && asset->notes->len == 0);
  assert_near(tr_capture_marker_at(capture, 0, 0), xy(1.5, 20), 1e-12);
  g_assert_true(isnan(tr_capture_marker_at(capture, 0, 1).z));
  assert_near(tr_rotate(tr_capture_local(capture, 0, 2).turn, tr_axis(0)), tr_axis(1), 1e-12);
  assert_close(tr_capture_row(capture, 2)[6], 180 / G_PI);
  assert_can_be_cancelled("a.csv");
  assert_survives_damage("a.csv", 1000);
}

static void test_untidy(void)
{
  static const char *const changes[][2] = {{",", "\t"},
                                           {",", " ; "},
                                           {"\n", ",\r\n,,\r\n"},
                                           {"\n", "\r"},
                                           {",,", ",NaN,"},
                                           {"90", "\"90\""},
                                           {"time (s)", "# Time"},
                                           {"toe_y (cm)", "toe Y [CM]"},
                                           {"_rx", ".Xrotation"},
                                           {" (rad)", "_rad"},
                                           {" (rad)", "（rad）"},
                                           {",1\n", ",1\nThe end\n"},
                                           {"time", "Walk, trial 3, left\nRate,60\n\ntime"},
                                           {" (rad)\n", "\ns,,,deg,deg,deg,rad\n"}};
  assert_reads_alike("a.csv", wide, changes, G_N_ELEMENTS(changes));
  g_autoptr(TrAsset) commas = file_write_and_load("a.tsv", "t;a;b\n0;1,5;2\n0,1;2,5;-1,125\n");
  g_assert_true(commas->capture->rate == 10 && commas->capture->values[3] == -1.125);
}

static void test_headings(void)
{
  static const char *const cases[][2] = {
      {"a,a,,knee (left),left_foot,max\n1,2,3,4,5,6\n", "a|a_2|column|knee (left)|left_foot|max"},
      {"Frame,a.x,b_rx,b_ry,remark\n0,1,2,3,good\n", "a.x|b_rx|b_ry"},
      {"x,y\n1,2\n", "point.x|point.y|point.z"},
      {"a.y (deg),a.x (deg),a.z (deg)\n1,2,3\n", "a.Yrotation|a.Xrotation|a.Zrotation"},
      {",a,,b,\nFrame,X,Y,X,Y\n,mm,mm,mm,mm\n1,2,3,4,5\n", "a.x|a.y|a.z|b.x|b.y|b.z"},
      {"Title\nknee\n1\n2\n", "knee"},
      {"time,force,mass\ns,N,kg\n0,1,2\n", "force|mass"},
      {"Rate,100,Hz\nknee,hip\n1,2\n", "knee|hip"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TrAsset) asset = file_write_and_load("a.csv", cases[i][0]);
    assert_channels(asset->capture, cases[i][1]);
  }
}

static void test_times(void)
{
  g_autoptr(TrAsset) uneven = file_write_and_load(
      "a.csv",
      "time_ms,a_rx,a_ry,a_rz,b\n0,170,0,0,0\n100,170,,0,1\n300,-170,30,0,5\n400,0,0,0,\n");
  const TrCapture *capture = uneven->capture;
  assert_noted(uneven, "resampled at 10 a second");
  assert_noted(uneven, "gaps in the angles of “a”");
  g_assert_cmpuint(capture->n_frames, ==, 5);
  const double *row = tr_capture_row(capture, 2);
  assert_near(tr_vec(row[0], row[1], row[3]), tr_vec(180, 20, 3), 1e-9);
  g_assert_cmpfloat(tr_capture_row(capture, 3)[3], ==, 5);
  g_autoptr(TrAsset) counted = file_write_and_load("a.csv", "frame,a\n7,1\n8,2\n9,3\n");
  assert_noted(counted, "30 frames a second");
  g_assert_true(counted->capture->rate == 30 && counted->capture->n_frames == 3);
}

static void test_long(void)
{
  g_autoptr(TrAsset) asset = file_write_and_load("a.csv", narrow);
  assert_channels(asset->capture, "-a.x|-a.y|-a.z|7.x|7.y|7.z");
  g_assert_true(asset->capture->rate == 4 && asset->notes->len == 0);
  g_assert_true(isnan(tr_capture_marker_at(asset->capture, 0, 1).x));
  assert_near(tr_capture_marker_at(asset->capture, 1, 1), tr_vec(7, 8, 9.5), 0);
  assert_survives_damage("a.csv", 1000);
  static const char *const changes[][2] = {{"0.25,'-a,,,\n", ""},
                                           {"0,7,4,5,6\n0.25,'-a,,,\n", "0.25,-a,,,\n0,7,4,5,6\n"},
                                           {"name,x", "Marker,X"},
                                           {"z\n", "z\n,,?,?,?\n"}};
  assert_reads_alike("a.csv", narrow, changes, G_N_ELEMENTS(changes));
}

static void test_messages(void)
{
  static const char *const cases[][4] = {
      {"0.5", "half", ":3:", "“half”"},         {"1.5", "1,5", ":2:", "more numbers than"},
      {"1.5", "\"1,500\"", ":2:", "thousands"}, {"2.033", "2.017", ":4:", "must be later"},
      {"2.017", "", ":3:", "no time"},          {"0.5", "1e13", ":3:", "1e12"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_change_refused("a.csv", wide, cases[i][0], cases[i][1], cases[i][2], cases[i][3]);
  file_write("a.csv", "1,2\n3,4\n", -1);
  assert_refused("a.csv", ":1:", "row of headings");
  g_autoptr(TrAsset) cut = file_load_changed("a.csv", wide, ",0,1\n", "");
  assert_noted(cut, "Line 4: The last frame is cut short");
  g_autoptr(GString) wordy = g_string_new(wide);
  for (guint i = 0; i < 100; i++)
    g_string_append(wordy, "A remark\n");
  g_autoptr(TrAsset) capped = file_write_and_load("a.csv", wordy->str);
  g_assert_cmpuint(capped->notes->len, ==, 21);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/tables/cells", test_cells);
  g_test_add_func("/tables/wide", test_wide);
  g_test_add_func("/tables/untidy", test_untidy);
  g_test_add_func("/tables/headings", test_headings);
  g_test_add_func("/tables/times", test_times);
  g_test_add_func("/tables/long", test_long);
  g_test_add_func("/tables/messages", test_messages);
  return g_test_run();
}
