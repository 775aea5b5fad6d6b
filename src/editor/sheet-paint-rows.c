/* Paints the dope sheet. */
#include "src/editor/sheet-bars.h"
#include "src/editor/sheet-paint.h"

/* Marks that are closer than this would only blot each other out. */
enum { MARK_SPACING = 4 };

#define MARK_RADIUS 5.5

/* A step is a square, a linear key a hollow diamond, and a smooth one a full diamond. */
static void paint_mark(const TrSheetPainter *painter, TrVec3 at, TrCurveShape shape,
                       gboolean is_selected)
{
  const TrPalette *palette = painter->palette;
  const TrColour colour = is_selected ? palette->accent : palette->ink;
  const double r = MARK_RADIUS + (is_selected ? 1 : 0);
  if (shape == TR_CURVE_STEP)
    cairo_rectangle(painter->cr, at.x - r + 1.5, at.y - r + 1.5, 2 * r - 3, 2 * r - 3);
  else
    tr_path_points(
        painter->cr,
        (TrVec3[]){
            {at.x - r, at.y, 0}, {at.x, at.y - r, 0}, {at.x + r, at.y, 0}, {at.x, at.y + r, 0}},
        4, TRUE);
  if (shape == TR_CURVE_LINEAR)
    tr_fill_and_stroke(painter->cr, tr_colour_mix(palette->paper, colour, is_selected ? 0.55 : 0.1),
                       colour, 1.2);
  else
    tr_fill(painter->cr, colour);
}

/* Those that fall together are one mark, which is selected if any is. */
static void paint_marks(const TrSheetPainter *painter, const GArray *marks, double middle)
{
  const TrSheet *sheet = painter->sheet;
  const double first = tr_sheet_frame_at(sheet, TR_SHEET_NAMES_WIDTH - MARK_RADIUS);
  const double last = tr_sheet_frame_at(sheet, sheet->width + MARK_RADIUS);
  for (guint i = 0; i < marks->len;) {
    const TrSheetMark *mark = &g_array_index(marks, TrSheetMark, i++);
    if (mark->frame < first || mark->frame > last)
      continue;
    const double next = mark->frame + MARK_SPACING / sheet->frame_width;
    gboolean is_selected = tr_sheet_is_selected(sheet, mark->key);
    for (; i < marks->len && g_array_index(marks, TrSheetMark, i).frame < next; i++)
      is_selected |= tr_sheet_is_selected(sheet, g_array_index(marks, TrSheetMark, i).key);
    paint_mark(painter, tr_vec(floor(tr_sheet_x(sheet, mark->frame)) + 0.5, middle, 0), mark->shape,
               is_selected);
  }
}

/* It is sampled at each pixel, which serves cycles too. */
static void paint_spans_on(const TrSheetPainter *painter, const TrCurve *mode, double middle)
{
  const TrSheet *sheet = painter->sheet;
  int from = -1;
  for (int x = TR_SHEET_NAMES_WIDTH; x <= (int)sheet->width; x++) {
    const double frame = tr_sheet_frame_at(sheet, x);
    const gboolean is_on =
        x < (int)sheet->width && frame >= 0 && tr_curve_value(mode, frame).x == TR_MODE_ON;
    if (is_on && from < 0)
      from = x;
    if (is_on || from < 0)
      continue;
    tr_sheet_fill_box(painter, tr_vec(from, middle - 3.5, 0), tr_vec(x, middle + 3.5, 0),
                      tr_colour_fade(painter->palette->axes[1], 0.6));
    from = -1;
  }
}

static void paint_selection_ends(const TrSheetPainter *painter, double middle)
{
  const double ends[] = {floor(tr_sheet_selection_end(painter->sheet, FALSE)),
                         floor(tr_sheet_selection_end(painter->sheet, TRUE))};
  if (isnan(ends[0]))
    return;
  tr_sheet_fill_box(painter, tr_vec(ends[0], middle - 7.5, 0), tr_vec(ends[1], middle + 7.5, 0),
                    tr_colour_fade(painter->palette->accent, 0.14));
  for (guint i = 0; i < 2; i++) {
    tr_path_rounded_box(painter->cr, tr_vec(ends[i], middle, 0), tr_vec(4, 15, 0), 1.5);
    tr_fill(painter->cr, painter->palette->accent);
  }
}

static void paint_row(const TrSheetPainter *painter, guint index)
{
  const TrSheet *sheet = painter->sheet;
  const TrPalette *palette = painter->palette;
  const TrSheetRow *row = tr_sheet_row(sheet, index);
  const double middle = floor(tr_sheet_line_middle(sheet, index)) + 0.5;
  const TrVec3 corner = tr_vec(0, middle - TR_SHEET_ROW_HEIGHT / 2.0, 0);
  const TrVec3 opposite = tr_vec(sheet->width, corner.y + TR_SHEET_ROW_HEIGHT, 0);
  if (opposite.y < 0 || corner.y > sheet->height)
    return;
  const gboolean is_selected = tr_sheet_is_selected(sheet, row->target);
  if (is_selected)
    tr_sheet_fill_box(painter, corner, opposite, tr_colour_fade(palette->accent, 0.13));
  else if (index % 2 == 0)
    tr_sheet_fill_box(painter, corner, opposite,
                      tr_colour_fade(palette->faint_ink, index == 0 ? 0.13 : 0.05));
  const TrColour ink = row->type == TR_SHEET_ROW_LAYER || row->type == TR_SHEET_ROW_LIST
                           ? palette->faint_ink
                           : palette->ink;
  if (row->type == TR_SHEET_ROW_ACTOR)
    tr_sheet_paint_expander(painter, row->target, middle);
  tr_sheet_paint_text(painter, row->title, row->bars->len > 0 ? TR_SHEET_EXPANDER_END + 1 : 14,
                      TR_SHEET_NAMES_WIDTH - 4, middle, is_selected ? palette->accent : ink);
  tr_sheet_clip_from(painter, TR_SHEET_NAMES_WIDTH, 0);
  if (row->type == TR_SHEET_ROW_SUMMARY)
    paint_selection_ends(painter, middle);
  if (row->type == TR_SHEET_ROW_LAYER)
    tr_sheet_paint_strips(painter, row->layer, middle);
  if (row->mode)
    paint_spans_on(painter, row->mode, middle);
  tr_sheet_paint_bars(painter, row->bars, middle);
  paint_marks(painter, row->marks, middle);
  cairo_restore(painter->cr);
}

void tr_sheet_paint_rows(const TrSheetPainter *painter)
{
  paint_row(painter, 0);
  tr_sheet_clip_from(painter, 0, tr_sheet_scrolled_top(painter->sheet));
  for (guint i = 1; i < painter->sheet->rows->len; i++)
    paint_row(painter, i);
  cairo_restore(painter->cr);
}
