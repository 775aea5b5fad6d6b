/* Takes a press on the sheet through to a click, a box or an edit. */
#include "src/editor/selection.h"
#include "src/editor/sheet-bars.h"
#include "src/editor/sheet-commands.h"
#include "src/editor/sheet-drag.h"
#include "src/editor/sheet-layout.h"
#include "src/editor/transport.h"

enum { DRAG_THRESHOLD = 4 };

static gboolean is_selectable(TrSheetPart part)
{
  return part == TR_SHEET_KEY || part == TR_SHEET_CURVE_KEY || part == TR_SHEET_STRIP ||
         part == TR_SHEET_STRIP_END || part == TR_SHEET_BAR || part == TR_SHEET_BAR_END;
}

static gboolean is_editable(TrSheetPart part)
{
  return is_selectable(part) || part == TR_SHEET_LOOP_END || part == TR_SHEET_SELECTION_END ||
         part == TR_SHEET_CURVE_HANDLE;
}

/* One diamond stands for all the keys of its row at its frame. */
static GArray *records_hit(const TrSheet *sheet, const TrSheetHit *hit)
{
  GArray *ids = tr_indices_new();
  const GArray *marks = hit->part == TR_SHEET_KEY ? tr_sheet_row(sheet, hit->line)->marks : NULL;
  for (guint i = 0; marks && i < marks->len; i++)
    if (g_array_index(marks, TrSheetMark, i).frame == hit->frame)
      tr_indices_add(ids, g_array_index(marks, TrSheetMark, i).key);
  if (!marks)
    tr_indices_add(ids, hit->record);
  return ids;
}

static gboolean are_selected(const TrSheet *sheet, const GArray *ids)
{
  for (guint i = 0; i < ids->len; i++)
    if (!tr_sheet_is_selected(sheet, g_array_index(ids, TrId, i)))
      return FALSE;
  return TRUE;
}

static void scrub(TrSheet *sheet)
{
  const double x = fmax(sheet->drag.pointer.x, TR_SHEET_NAMES_WIDTH);
  const double frame = fmax(round(tr_sheet_frame_at(sheet, x)), 0);
  if (sheet->editor->playing)
    tr_editor_set_playing(sheet->editor, FALSE);
  if (frame != sheet->editor->timing.frame || !sheet->editor->timing.shown)
    tr_editor_go_to_frame(sheet->editor, frame);
}

static void press_name(TrSheet *sheet, guint line, TrHeld held)
{
  if (sheet->shows_curves) {
    sheet->solo = sheet->solo == line ? TR_NONE : line;
    tr_sheet_fit_values(sheet);
    return;
  }
  const TrSheetRow *row = tr_sheet_row(sheet, line);
  const double y = tr_sheet_line_middle(sheet, line);
  g_autoptr(GArray) ids = tr_indices_new();
  if (row->target != TR_NONE)
    tr_indices_add(ids, row->target);
  else
    tr_sheet_find_in_box(sheet, tr_vec(-INFINITY, y, 0), tr_vec(INFINITY, y, 0), ids);
  tr_sheet_select(sheet, ids, held & TR_HOLD_EXTEND ? TR_SHEET_ADD : TR_SHEET_REPLACE);
}

/* The draft will replace what the sheet has loaded. */
static void remember_pressed(TrSheet *sheet)
{
  TrSheetDrag *drag = &sheet->drag;
  if (drag->hit.part == TR_SHEET_STRIP || drag->hit.part == TR_SHEET_STRIP_END) {
    drag->strip = g_array_index(sheet->strips, TrStrip, drag->hit.index);
    drag->length = drag->strip.reel ? drag->strip.reel->length : 0;
    drag->strip.reel = NULL;
  } else if (drag->hit.part == TR_SHEET_CURVE_KEY || drag->hit.part == TR_SHEET_CURVE_HANDLE) {
    drag->curve = *tr_sheet_channel(sheet, drag->hit.line)->curve;
    drag->curve.keys = g_array_copy(drag->curve.keys);
    drag->axis = tr_sheet_channel(sheet, drag->hit.line)->axis;
  }
}

void tr_sheet_press(TrSheet *sheet, TrVec3 pixel, guint clicks, TrHeld held)
{
  tr_sheet_cancel(sheet);
  const TrSheetHit hit = tr_sheet_hit(sheet, pixel);
  if (clicks == 2 && is_selectable(hit.part) && !(held & TR_HOLD_EXTEND)) {
    tr_editor_go_to_frame(sheet->editor, hit.frame);
    tr_sheet_load(sheet);
  }
  sheet->drag = (TrSheetDrag){
      .is_pressed = TRUE,
      .hit = hit,
      .pressed = pixel,
      .pointer = pixel,
      .origin = tr_vec(tr_sheet_frame_at(sheet, pixel.x), tr_sheet_value_at(sheet, pixel.y), 0),
      .held = held,
      .revision = tr_document_revision(sheet->editor->document)};
  remember_pressed(sheet);
  if (hit.part == TR_SHEET_RULER)
    scrub(sheet);
  else if (hit.part == TR_SHEET_NAME)
    press_name(sheet, hit.line, held);
  else if (hit.part == TR_SHEET_EXPANDER)
    tr_sheet_toggle_folded(sheet, hit.record);
}

static void start_editing(TrSheet *sheet)
{
  TrSheetDrag *drag = &sheet->drag;
  if (is_selectable(drag->hit.part)) {
    g_autoptr(GArray) ids = records_hit(sheet, &drag->hit);
    if (!are_selected(sheet, ids))
      tr_sheet_select(sheet, ids, drag->held & TR_HOLD_EXTEND ? TR_SHEET_ADD : TR_SHEET_REPLACE);
  }
  drag->draft = tr_document_copy(sheet->editor->document, FALSE);
  tr_document_begin(drag->draft);
  sheet->is_stale = TRUE;
  tr_sheet_load(sheet);
}

void tr_sheet_move(TrSheet *sheet, TrVec3 pixel, TrHeld held)
{
  TrSheetDrag *drag = &sheet->drag;
  if (!drag->is_pressed)
    return;
  tr_sheet_load(sheet);
  const double rise = pixel.y - drag->pointer.y;
  drag->pointer = pixel;
  drag->held = held;
  drag->has_moved |= tr_distance(pixel, drag->pressed) >= DRAG_THRESHOLD;
  if (drag->hit.part == TR_SHEET_RULER) {
    scrub(sheet);
  } else if (drag->hit.part == TR_SHEET_SCROLLBAR) {
    const double shown = sheet->height - tr_sheet_scrolled_top(sheet);
    tr_sheet_scroll(sheet, rise * (1 + tr_sheet_most_scroll(sheet) / fmax(shown, 1)));
  } else if (drag->has_moved && is_editable(drag->hit.part)) {
    if (!drag->draft)
      start_editing(sheet);
    tr_document_revert(drag->draft);
    tr_sheet_apply_drag(sheet, drag->draft);
    sheet->is_stale = TRUE;
  }
}

static void select_pressed(TrSheet *sheet)
{
  const TrSheetDrag *drag = &sheet->drag;
  const gboolean is_box = drag->hit.part == TR_SHEET_NOTHING;
  g_autoptr(GArray) ids = is_box ? tr_indices_new() : records_hit(sheet, &drag->hit);
  if (is_box && drag->has_moved)
    tr_sheet_find_in_box(sheet, drag->pressed, drag->pointer, ids);
  const TrSheetChoice extended =
      !is_box && are_selected(sheet, ids) ? TR_SHEET_REMOVE : TR_SHEET_ADD;
  tr_sheet_select(sheet, ids, drag->held & TR_HOLD_EXTEND ? extended : TR_SHEET_REPLACE);
}

void tr_sheet_release(TrSheet *sheet, TrVec3 pixel, TrHeld held)
{
  tr_sheet_move(sheet, pixel, held);
  const TrSheetDrag *drag = &sheet->drag;
  TrEditor *editor = sheet->editor;
  if (!drag->is_pressed)
    return;
  if (drag->draft) {
    tr_editor_begin(editor);
    const gboolean has_changed = tr_sheet_apply_drag(sheet, editor->document);
    tr_sheet_cancel(sheet);
    if (has_changed)
      tr_editor_conclude(editor, NULL);
    else
      tr_editor_commit(editor);
  } else if (drag->hit.part == TR_SHEET_NOTHING || is_selectable(drag->hit.part)) {
    select_pressed(sheet);
  }
  tr_sheet_cancel(sheet);
}

gboolean tr_sheet_cancel(TrSheet *sheet)
{
  const gboolean was_pressed = sheet->drag.is_pressed;
  sheet->is_stale |= sheet->drag.draft != NULL;
  g_clear_pointer(&sheet->drag.draft, tr_document_free);
  g_clear_pointer(&sheet->drag.curve.keys, g_array_unref);
  sheet->drag = (TrSheetDrag){0};
  return was_pressed;
}
