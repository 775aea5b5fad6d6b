#include "src/editor/sheet-clips.h"
#include "src/editor/sheet-commands.h"
#include "src/editor/sheet-layout.h"
#include "tests/editor/test-sheet.h"

#define POINTS "A: point 0 0;B: point 10 0;"
#define KEYS POINTS "key A frame=0 x=0 y=0;key A frame=10 x=5 y=8;key B frame=10 x=20"
#define CLIP POINTS "key A frame=0 x=0 clip=hop;key A frame=10 x=10 clip=hop;"

enum { SUMMARY, FIRST_ROW, SECOND_ROW };

static TrVec3 on_row(const TrSheet *sheet, guint row, double frame)
{
  return tr_vec(tr_sheet_x(sheet, frame), tr_sheet_line_middle(sheet, row), 0);
}

static TrVec3 on_graph(const TrSheet *sheet, double frame, double value)
{
  return tr_vec(tr_sheet_x(sheet, frame), tr_sheet_y(sheet, value), 0);
}

static void pull(TrSheet *sheet, TrVec3 from, TrVec3 to, TrHeld held)
{
  tr_sheet_press(sheet, from, 1, held);
  tr_sheet_move(sheet, tr_lerp(from, to, 0.5), held);
  tr_sheet_release(sheet, to, held);
  settle(sheet->editor);
  tr_sheet_load(sheet);
}

static void tap(TrSheet *sheet, TrVec3 at, TrHeld held)
{
  pull(sheet, at, at, held);
}

static void slide(TrSheet *sheet, guint row, double from, double to, TrHeld held)
{
  pull(sheet, on_row(sheet, row, from), on_row(sheet, row, to), held);
}

static double x_at(const TrSheet *sheet, const char *point, double frame)
{
  return tr_player_point(sheet->editor->timing.player, frame, id_of(sheet->editor, point)).x;
}

static void test_selecting(void)
{
  g_autoptr(TrSheet) sheet = sheet_new(KEYS);
  const GArray *selection = sheet->editor->selection;
  tap(sheet, on_row(sheet, SUMMARY, 10), 0);
  g_assert_cmpuint(selection->len, ==, 2);
  tap(sheet, on_row(sheet, FIRST_ROW, 0), TR_HOLD_EXTEND);
  g_assert_cmpuint(selection->len, ==, 3);
  tap(sheet, on_row(sheet, SECOND_ROW, 10), TR_HOLD_EXTEND);
  g_assert_cmpuint(selection->len, ==, 2);
  tap(sheet, tr_vec(40, tr_sheet_line_middle(sheet, SECOND_ROW), 0), 0);
  g_assert_cmpstr(tr_editor_sole_selected(sheet->editor)->name, ==, "B");
  pull(sheet, on_row(sheet, SECOND_ROW, 14), on_row(sheet, FIRST_ROW, 6), TR_HOLD_EXTEND);
  tr_editor_delete(sheet->editor);
  assert_records(sheet->editor, POINTS "key A frame=0 x=0 y=0");
}

static void test_moving(void)
{
  g_autoptr(TrSheet) sheet = sheet_new(KEYS);
  slide(sheet, SECOND_ROW, 10, 14.3, 0);
  slide(sheet, FIRST_ROW, 10, 12.5, TR_HOLD_NO_SNAP);
  assert_records(sheet->editor,
                 POINTS "key A frame=0 x=0 y=0;key A frame=12.5 x=5 y=8;key B frame=14 x=20");
  tr_editor_undo(sheet->editor);
  tr_editor_undo(sheet->editor);
  tr_sheet_press(sheet, on_row(sheet, SUMMARY, 10), 1, 0);
  tr_sheet_move(sheet, on_row(sheet, SUMMARY, 20), 0);
  g_assert_true(tr_sheet_cancel(sheet));
  tr_sheet_release(sheet, on_row(sheet, SUMMARY, 20), 0);
  slide(sheet, FIRST_ROW, 0, -2, 0);
  assert_records(sheet->editor, KEYS);
  g_assert_false(tr_document_can_undo(sheet->editor->document));
}

static void test_replacing(void)
{
  g_autoptr(TrSheet) sheet =
      sheet_new(POINTS "key A frame=0 x=1;key A frame=5 x=2 y=3;key A frame=9 x=4 y=5");
  slide(sheet, FIRST_ROW, 0, 5, 0);
  assert_records(sheet->editor, POINTS "key A frame=5 x=1;key A frame=5 y=3;key A frame=9 x=4 y=5");
  slide(sheet, FIRST_ROW, 9, 5, 0);
  assert_records(sheet->editor, POINTS "key A frame=5 x=4 y=5");
}

static void test_scaling(void)
{
  g_autoptr(TrSheet) sheet =
      sheet_new(POINTS "key A frame=2 x=1;key A frame=5 x=2;key A frame=12 x=4");
  tr_sheet_select_all(sheet);
  const double end = tr_sheet_frame_at(sheet, tr_sheet_selection_end(sheet, TRUE));
  slide(sheet, SUMMARY, end, end + 10, 0);
  assert_records(sheet->editor, POINTS "key A frame=2 x=1;key A frame=8 x=2;key A frame=22 x=4");
}

static void test_pasting(void)
{
  g_autoptr(TrSheet) sheet = sheet_new(POINTS "key A frame=0 x=1;key A frame=5 x=2");
  tr_sheet_select_all(sheet);
  tr_sheet_copy(sheet);
  tap(sheet, tr_vec(tr_sheet_x(sheet, 5.2), 20, 0), 0);
  tr_sheet_paste(sheet);
  assert_records(sheet->editor, POINTS "key A frame=0 x=1;key A frame=5 x=1;key A frame=10 x=2");
  tr_sheet_duplicate(sheet);
  g_assert_cmpfloat_with_epsilon(x_at(sheet, "A", 11), 1, 1e-9);
  g_assert_cmpfloat_with_epsilon(x_at(sheet, "A", 16), 2, 1e-9);
  tr_sheet_cut(sheet);
  tr_editor_select_one(sheet->editor, id_of(sheet->editor, "A"));
  tr_editor_delete(sheet->editor);
  tr_sheet_paste(sheet);
  assert_records(sheet->editor, "B: point 10 0");
}

static void test_settings(void)
{
  g_autoptr(TrSheet) sheet = sheet_new(KEYS);
  pull(sheet, tr_vec(tr_sheet_x(sheet, 10), 5, 0), tr_vec(tr_sheet_x(sheet, 30), 5, 0), 0);
  pull(sheet, tr_vec(tr_sheet_x(sheet, 0), 5, 0), tr_vec(tr_sheet_x(sheet, 40), 5, 0), 0);
  g_assert_cmpfloat(tr_editor_loop(sheet->editor).start, ==, 30);
  g_assert_cmpfloat(tr_editor_loop(sheet->editor).end, ==, 30);
  tr_sheet_reset_loop(sheet);
  g_assert_cmpfloat(tr_editor_loop(sheet->editor).end, ==, 10);
  tap(sheet, on_row(sheet, FIRST_ROW, 0), 0);
  tr_sheet_set_shape(sheet, TR_CURVE_EASE);
  tr_sheet_set_cycle(sheet, TR_CYCLE_ADVANCE);
  g_assert_cmpuint(tr_sheet_key_choice(sheet, TR_KEY_CURVE), ==, TR_CURVE_EASE);
  tr_sheet_set_setting(sheet, TR_SCENE_HOLD, 2);
  g_assert_cmpfloat_with_epsilon(x_at(sheet, "A", 13), 5 + 5 * 0.104, 1e-9);
}

static void test_curve_keys(void)
{
  g_autoptr(TrSheet) sheet = sheet_new(KEYS);
  tr_editor_select_one(sheet->editor, id_of(sheet->editor, "A"));
  tr_sheet_show_curves(sheet, TRUE);
  tr_sheet_load(sheet);
  g_assert_cmpuint(sheet->channels->len, ==, 2);
  pull(sheet, on_graph(sheet, 10, 5), on_graph(sheet, 15, 3), 0);
  assert_records(sheet->editor, POINTS "key A frame=0 x=0 y=0;key A frame=15 x=3;"
                                       "key B frame=10 x=20;key A frame=10 y=8");
}

static void test_handles(void)
{
  g_autoptr(TrSheet) sheet =
      sheet_new(POINTS "key A frame=0 curve=ease x=0;"
                       "key A frame=12 curve=ease x=6 y=1;key A frame=24 x=12");
  tr_sheet_show_curves(sheet, TRUE);
  tr_sheet_load(sheet);
  tap(sheet, on_graph(sheet, 12, 6), 0);
  pull(sheet, on_graph(sheet, 16, 6), on_graph(sheet, 16, 8), 0);
  const TrKeyframe *key = tr_curve_key(tr_sheet_channel(sheet, 0)->curve, 1);
  g_assert_cmpint(key[-1].shape, ==, TR_CURVE_BEZIER);
  g_assert_cmpfloat_with_epsilon(key->out.value, 2, 1e-9);
  g_assert_cmpfloat_with_epsilon(key->in.value / key->in.frames, -0.5, 1e-4);
  g_assert_cmpfloat(key[1].in.value, ==, 0);
  g_assert_cmpint(tr_curve_key(tr_sheet_channel(sheet, 1)->curve, 0)->shape, ==, TR_CURVE_EASE);
  pull(sheet, on_graph(sheet, 16, 8), on_graph(sheet, 16, 3), TR_HOLD_EXTEND);
  key = tr_curve_key(tr_sheet_channel(sheet, 0)->curve, 1);
  g_assert_cmpfloat_with_epsilon(key->out.value, -3, 1e-9);
  g_assert_cmpfloat_with_epsilon(key->in.value / key->in.frames, -0.5, 1e-4);
}

static void test_strips(void)
{
  g_autoptr(TrSheet) sheet = sheet_new(CLIP "strip clip=hop");
  slide(sheet, FIRST_ROW, 10, 25, 0);
  assert_records(sheet->editor, CLIP "strip clip=hop repeat=2.5");
  slide(sheet, FIRST_ROW, 25, 8, 0);
  slide(sheet, FIRST_ROW, 0, 2, 0);
  assert_records(sheet->editor, CLIP "strip clip=hop frame=2 from=2 to=8");
  slide(sheet, FIRST_ROW, 8, 14, TR_HOLD_EXTEND);
  pull(sheet, on_row(sheet, FIRST_ROW, 7), on_row(sheet, SECOND_ROW, 10), 0);
  assert_records(sheet->editor, CLIP "strip clip=hop frame=5 from=2 to=8 speed=0.5 layer=1");
  tr_sheet_strip_to_keys(sheet);
  g_assert_null(tr_document_first_of(sheet->editor->document, &tr_kind_strip));
  g_assert_cmpfloat_with_epsilon(x_at(sheet, "A", 9), 4, 1e-6);
  g_assert_cmpfloat_with_epsilon(x_at(sheet, "A", 17), 8, 1e-6);
}

static void test_clips(void)
{
  g_autoptr(TrSheet) sheet = sheet_new(POINTS "key A frame=4 x=0;key A frame=14 x=10");
  tr_sheet_select_all(sheet);
  tr_sheet_make_clip(sheet);
  g_assert_false(tr_sheet_rename_clip(sheet, " ", NULL));
  g_assert_true(tr_sheet_rename_clip(sheet, "hop", NULL));
  tr_editor_go_to_frame(sheet->editor, 20);
  tr_sheet_add_strip(sheet, 0);
  assert_records(sheet->editor, CLIP "strip clip=hop frame=4;strip clip=hop frame=20");
  tr_sheet_strip_to_keys(sheet);
  assert_records(sheet->editor,
                 CLIP "strip clip=hop frame=4;key A frame=20 x=0;key A frame=30 x=10");
}

static void test_many_keys(void)
{
  g_autoptr(GString) records = g_string_new(POINTS "strip clip=gone");
  for (int i = 0; i < 10000; i++)
    g_string_append_printf(records, ";key %c frame=%d curve=spline x=%d", "AB"[i % 2], i, i % 7);
  g_autoptr(TrSheet) sheet = sheet_new(records->str);
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 880, 176);
  cairo_t *cr = cairo_create(surface);
  tr_sheet_fit(sheet);
  tr_sheet_select_all(sheet);
  for (int shows_curves = 1; shows_curves >= 0; shows_curves--) {
    tr_sheet_show_curves(sheet, shows_curves);
    tr_sheet_paint(sheet, cr, &tr_palette_light);
    g_test_timer_start();
    tr_sheet_paint(sheet, cr, &tr_palette_dark);
    g_test_message("paint: %.1f ms", 1000 * g_test_timer_elapsed());
  }
  tr_sheet_press(sheet, on_row(sheet, SUMMARY, 5000), 1, 0);
  tr_sheet_move(sheet, on_row(sheet, SUMMARY, 5500), 0);
  g_test_timer_start();
  tr_sheet_move(sheet, on_row(sheet, SUMMARY, 6000), 0);
  tr_sheet_paint(sheet, cr, &tr_palette_dark);
  g_test_message("drag them all, and paint: %.1f ms", 1000 * g_test_timer_elapsed());
  tr_sheet_release(sheet, on_row(sheet, SUMMARY, 6000), 0);
  g_assert_cmpfloat(tr_editor_loop(sheet->editor).end, ==, 10999);
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sheet/selecting", test_selecting);
  g_test_add_func("/sheet/moving", test_moving);
  g_test_add_func("/sheet/replacing", test_replacing);
  g_test_add_func("/sheet/scaling", test_scaling);
  g_test_add_func("/sheet/pasting", test_pasting);
  g_test_add_func("/sheet/settings", test_settings);
  g_test_add_func("/sheet/curve-keys", test_curve_keys);
  g_test_add_func("/sheet/handles", test_handles);
  g_test_add_func("/sheet/strips", test_strips);
  g_test_add_func("/sheet/clips", test_clips);
  g_test_add_func("/sheet/many-keys", test_many_keys);
  return g_test_run();
}
