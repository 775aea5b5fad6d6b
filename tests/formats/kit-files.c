/* What a cutter's software finds in the files. */
#include "src/formats/kit-file.h"
#include "tests/support.h"

/* One bar, 10 units between its holes, 2 wide, and 1 from the sheet's edges. */
static TrKit *bar_kit(const char *unit, const char *name)
{
  g_autoptr(Rig) rig = rig_new("scene units=%s; P: point 0 0; Q: point 6 8; %s: bar P Q; "
                               "sheet width=20 height=5 link=2 hole=0.5 gap=1",
                               unit, name);
  return tr_kit_new(rig->assembly, NULL);
}

static void assert_has(const GString *file, const char *text)
{
  if (!strstr(file->str, text))
    g_assert_cmpstr(file->str, ==, text);
}

static void test_dxf(void)
{
  g_autoptr(TrKit) metric = bar_kit("cm", "arm");
  g_autoptr(GString) file = tr_kit_as_dxf(metric);
  assert_has(file, "$INSUNITS\n 70\n4\n");
  assert_has(file, "CIRCLE\n  8\nCUT\n 10\n20.00000000\n 20\n20.00000000\n 30\n0.00000000\n"
                   " 40\n2.50000000\n");
  assert_has(file, "CIRCLE\n  8\nCUT\n 10\n120.00000000\n 20\n20.00000000\n");
  /* A half circle round the left end, counter-clockwise from the top. */
  assert_has(file, " 10\n20.00000000\n 20\n30.00000000\n 30\n0.00000000\n 42\n1.00000000\n");
  assert_has(file, "TEXT\n  8\nENGRAVE\n");
  assert_has(file, "  1\narm L1\n");
  g_assert_true(g_str_has_suffix(file->str, "  0\nEOF\n"));

  g_autoptr(TrKit) imperial = bar_kit("in", "arm");
  g_autoptr(GString) in_inches = tr_kit_as_dxf(imperial);
  assert_has(in_inches, "$INSUNITS\n 70\n1\n");
  assert_has(in_inches, "CIRCLE\n  8\nCUT\n 10\n12.00000000\n");
}

static void test_svg(void)
{
  g_autoptr(TrKit) metric = bar_kit("cm", "arm");
  g_autoptr(GString) file = tr_kit_as_svg(metric);
  assert_has(file, "width=\"200mm\" height=\"50mm\" viewBox=\"0 0 200 50\"");
  assert_has(file, "<circle cx=\"20\" cy=\"30\" r=\"2.5\"/>");
  assert_has(file, "<circle cx=\"120\" cy=\"30\" r=\"2.5\"/>");
  assert_has(file, "20 20 A10 10 0 0 0 20 40 L120 40");

  g_autoptr(TrKit) imperial = bar_kit("in", "arm");
  g_autoptr(GString) in_inches = tr_kit_as_svg(imperial);
  assert_has(in_inches, "width=\"20in\" height=\"5in\" viewBox=\"0 0 20 5\"");
}

static void test_names_stay_text(void)
{
  g_autoptr(TrKit) kit = bar_kit("mm", "\"<é&>%%d^\\\\P𝄞\"");
  g_autoptr(GString) dxf = tr_kit_as_dxf(kit);
  assert_has(dxf, "  1\n<\\U+00E9&>%%%%%%d^ \\U+005CP\\U+D834\\U+DD1E L1\n");
  g_autoptr(GString) svg = tr_kit_as_svg(kit);
  assert_has(svg, ">&lt;é&amp;&gt;%%d^\\P𝄞 L1</text>");
}

static void test_no_parts_no_file(void)
{
  g_autoptr(Rig) rig = rig_new("P: point 0 0");
  g_autoptr(TrKit) kit = tr_kit_new(rig->assembly, NULL);
  g_autofree char *path = g_build_filename(scratch_folder(), "parts.dxf", NULL);
  g_autoptr(GError) error = NULL;
  g_assert_false(tr_kit_save(kit, path, &error));
  g_assert_true(g_str_has_prefix(error->message, path));
  g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/kit-files/dxf", test_dxf);
  g_test_add_func("/kit-files/svg", test_svg);
  g_test_add_func("/kit-files/names-stay-text", test_names_stay_text);
  g_test_add_func("/kit-files/no-parts-no-file", test_no_parts_no_file);
  return g_test_run();
}
