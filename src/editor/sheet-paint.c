/* Paints what both views have: the ruler, the loop, the playhead and the box. */
#include "src/editor/sheet-paint.h"

#include "src/editor/sheet-bars.h"
#include "src/kinds/kinds.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

enum { LABEL_SPACING = 52, TICK_SPACING = 6, LABEL_MIDDLE = 19 };

double tr_sheet_round_step(double least)
{
  const double power = pow(10, floor(log10(least)));
  if (least <= 2 * power)
    return least <= power ? power : 2 * power;
  return least <= 5 * power ? 5 * power : 10 * power;
}

void tr_sheet_clip_from(const TrSheetPainter *painter, double left, double top)
{
  cairo_save(painter->cr);
  cairo_rectangle(painter->cr, left, top, painter->sheet->width, painter->sheet->height);
  cairo_clip(painter->cr);
}

void tr_sheet_fill_box(const TrSheetPainter *painter, TrVec3 corner, TrVec3 opposite,
                       TrColour colour)
{
  cairo_rectangle(painter->cr, round(corner.x), round(corner.y),
                  round(opposite.x) - round(corner.x), round(opposite.y) - round(corner.y));
  tr_fill(painter->cr, colour);
}

void tr_sheet_paint_text(const TrSheetPainter *painter, const char *text, double left, double right,
                         double middle, TrColour colour)
{
  TrLettering *lettering = painter->sheet->editor->lettering;
  const TrVec3 size = tr_text_size(lettering, text, TR_TEXT_VALUE);
  cairo_save(painter->cr);
  cairo_rectangle(painter->cr, round(left) - 1, round(middle - size.y),
                  round(fmax(right - left, 0)), 2 * size.y);
  cairo_clip(painter->cr);
  tr_text_paint(lettering, painter->cr, text, TR_TEXT_VALUE, tr_vec(left + size.x / 2, middle, 0),
                colour);
  cairo_restore(painter->cr);
}

static void paint_upright(const TrSheetPainter *painter, double x, double top, double bottom,
                          TrColour colour)
{
  tr_sheet_fill_box(painter, tr_vec(floor(x), top, 0), tr_vec(floor(x) + 1, bottom, 0), colour);
}

static void paint_scale(const TrSheetPainter *painter)
{
  const TrSheet *sheet = painter->sheet;
  const TrPalette *palette = painter->palette;
  const double step = fmax(1, tr_sheet_round_step(LABEL_SPACING / sheet->frame_width));
  double tick = fmax(1, tr_sheet_round_step(TICK_SPACING / sheet->frame_width));
  tick = fmod(step, tick) == 0 ? tick : step;
  for (gint64 i = (gint64)floor(sheet->first_frame / tick);; i++) {
    const double frame = (double)i * tick;
    const double x = tr_sheet_x(sheet, frame);
    if (x > sheet->width + LABEL_SPACING)
      return;
    paint_upright(painter, x, TR_SHEET_RULER_HEIGHT - 4, TR_SHEET_RULER_HEIGHT,
                  tr_colour_fade(palette->faint_ink, 0.45));
    if (fmod(frame, step) != 0)
      continue;
    paint_upright(painter, x, TR_SHEET_RULER_HEIGHT, sheet->height,
                  tr_colour_fade(palette->faint_ink, 0.16));
    tr_text_paint(sheet->editor->lettering, painter->cr, tr_number_short(frame, 0).text,
                  TR_TEXT_VALUE, tr_vec(x, LABEL_MIDDLE, 0), palette->faint_ink);
  }
}

static void paint_loop(const TrSheetPainter *painter)
{
  const TrSheet *sheet = painter->sheet;
  const TrLoop loop = tr_sheet_loop(sheet);
  const double ends[] = {floor(tr_sheet_x(sheet, loop.start)) + 0.5,
                         floor(tr_sheet_x(sheet, loop.end)) + 0.5};
  const TrColour outside = {0, 0, 0, painter->palette->paper.green > 0.5 ? 0.045 : 0.3};
  tr_sheet_fill_box(painter, tr_vec(0, 0, 0), tr_vec(ends[0], sheet->height, 0), outside);
  tr_sheet_fill_box(painter, tr_vec(ends[1], 0, 0), tr_vec(sheet->width, sheet->height, 0),
                    outside);
  tr_sheet_fill_box(painter, tr_vec(ends[0], 3, 0), tr_vec(ends[1], 8, 0),
                    tr_colour_fade(painter->palette->accent, 0.3));
  for (guint i = 0; i < 2; i++) {
    tr_path_rounded_box(painter->cr, tr_vec(ends[i], 5.5, 0), tr_vec(7, 9, 0), 2);
    tr_fill(painter->cr, painter->palette->accent);
  }
}

static void paint_flag(const TrSheetPainter *painter, double frame, TrColour colour)
{
  const TrSheet *sheet = painter->sheet;
  const TrNumberText label = tr_number_short(frame, 2);
  const TrVec3 at = tr_vec(floor(tr_sheet_x(sheet, frame)) + 0.5, LABEL_MIDDLE, 0);
  const TrVec3 size = tr_text_size(sheet->editor->lettering, label.text, TR_TEXT_VALUE);
  tr_path_rounded_box(painter->cr, at, tr_vec(fmax(size.x + 10, 21), 16, 0), 4);
  tr_fill(painter->cr, colour);
  tr_text_paint(sheet->editor->lettering, painter->cr, label.text, TR_TEXT_VALUE, at,
                painter->palette->paper);
}

/* Where what is dragged has got to, or NAN. */
static double dragged_frame(const TrSheet *sheet)
{
  const TrSheetHit *hit = &sheet->drag.hit;
  if (!sheet->drag.draft)
    return NAN;
  if (hit->part == TR_SHEET_LOOP_END)
    return hit->is_later ? tr_sheet_loop(sheet).end : tr_sheet_loop(sheet).start;
  if (hit->part == TR_SHEET_KEY || hit->part == TR_SHEET_CURVE_KEY) {
    const TrRecord *key = tr_document_get(sheet->drag.draft, hit->record);
    return key ? tr_director_key_origin(sheet->director, key) + tr_record_number(key, TR_KEY_FRAME)
               : NAN;
  }
  if (hit->part == TR_SHEET_BAR || hit->part == TR_SHEET_BAR_END) {
    const TrLoop span = tr_sheet_bar_span(sheet, hit->record);
    return hit->is_later ? span.end : span.start;
  }
  const gboolean is_strip = hit->part == TR_SHEET_STRIP || hit->part == TR_SHEET_STRIP_END;
  for (guint i = 0; is_strip && i < sheet->strips->len; i++) {
    const TrStrip *strip = &g_array_index(sheet->strips, TrStrip, i);
    if (strip->record == hit->record)
      return hit->is_later ? strip->end : strip->start;
  }
  return NAN;
}

static void paint_pointers(const TrSheetPainter *painter)
{
  const TrSheet *sheet = painter->sheet;
  const TrSheetDrag *drag = &sheet->drag;
  const TrColour accent = painter->palette->accent;
  const double frame = floor(sheet->editor->timing.frame);
  paint_upright(painter, tr_sheet_x(sheet, frame), LABEL_MIDDLE, sheet->height, accent);
  paint_flag(painter, frame, accent);
  if (!isnan(dragged_frame(sheet)))
    paint_flag(painter, dragged_frame(sheet), painter->palette->ink);
  if (!drag->has_moved || drag->hit.part != TR_SHEET_NOTHING)
    return;
  cairo_rectangle(painter->cr, floor(drag->pressed.x) + 0.5, floor(drag->pressed.y) + 0.5,
                  round(drag->pointer.x - drag->pressed.x),
                  round(drag->pointer.y - drag->pressed.y));
  tr_fill_and_stroke(painter->cr, tr_colour_fade(accent, 0.12), accent, 1);
}

static void paint_scrollbar(const TrSheetPainter *painter)
{
  const TrSheet *sheet = painter->sheet;
  const double most = tr_sheet_most_scroll(sheet);
  if (most == 0)
    return;
  const double top = tr_sheet_scrolled_top(sheet);
  const double shown = sheet->height - top;
  const double length = fmax(shown * shown / (shown + most), 18);
  tr_path_rounded_box(painter->cr,
                      tr_vec(5, top + length / 2 + (shown - length) * sheet->scroll / most, 0),
                      tr_vec(4, length - 4, 0), 2);
  tr_fill(painter->cr, tr_colour_fade(painter->palette->faint_ink, 0.55));
}

/* NULL if there is something to show. */
static const char *advice_for(const TrSheet *sheet)
{
  if (sheet->shows_curves && sheet->channels->len == 0 && sheet->strips->len > 0)
    return _("Only keys have curves. To edit those of a strip, select it under Keys and choose "
             "Clips ▸ Strip to Keys.");
  if (!sheet->shows_curves && sheet->rows->len == 2 && sheet->director->performers->len == 1 &&
      sheet->director->actions->len == 0)
    return _("Give the actor things to do from the Direct menu, and drag its bar to time them.");
  if (sheet->shows_curves ? sheet->channels->len > 0 : sheet->rows->len > 1)
    return NULL;
  if (sheet->reels->len > 0)
    return _("Choose a clip from the Clips menu, or click a frame on the ruler, pose the figure "
             "and press K.");
  return sheet->editor->timing.auto_keys
             ? _("Click a later frame on the ruler, then drag the figure into a pose. Auto-Key "
                 "keys it, and Space plays.")
             : _("Click a later frame on the ruler, drag the figure into a pose, and press K to "
                 "key it. Space plays.");
}

static void paint_advice(const TrSheetPainter *painter, const char *advice)
{
  const TrSheet *sheet = painter->sheet;
  const TrVec3 middle = tr_vec((TR_SHEET_NAMES_WIDTH + sheet->width) / 2,
                               (tr_sheet_scrolled_top(sheet) + sheet->height) / 2, 0);
  const TrVec3 size = tr_text_size(sheet->editor->lettering, advice, TR_TEXT_NOTE);
  tr_path_rounded_box(painter->cr, middle, tr_add(size, tr_vec(28, 18, 0)), 8);
  tr_fill_and_stroke(painter->cr, painter->palette->paper, painter->palette->axis, 1);
  tr_text_paint(sheet->editor->lettering, painter->cr, advice, TR_TEXT_NOTE, middle,
                painter->palette->faint_ink);
}

static void paint_corner(const TrSheetPainter *painter)
{
  const TrSheet *sheet = painter->sheet;
  const TrColour line = painter->palette->axis;
  g_autofree char *time = g_strdup_printf(_("%.2f s"), floor(sheet->editor->timing.frame) /
                                                           tr_scene_fps(sheet->editor->document));
  tr_sheet_paint_text(painter, time, 14, TR_SHEET_NAMES_WIDTH, TR_SHEET_RULER_HEIGHT / 2.0,
                      painter->palette->faint_ink);
  tr_sheet_fill_box(painter, tr_vec(0, TR_SHEET_RULER_HEIGHT - 1, 0),
                    tr_vec(sheet->width, TR_SHEET_RULER_HEIGHT, 0), line);
  paint_upright(painter, TR_SHEET_NAMES_WIDTH - 1, 0, sheet->height, line);
}

void tr_sheet_paint(TrSheet *sheet, cairo_t *cr, const TrPalette *palette)
{
  tr_sheet_load(sheet);
  const TrSheetPainter painter = {sheet, cr, palette};
  tr_sheet_fill_box(&painter, tr_vec(0, 0, 0), tr_vec(sheet->width, sheet->height, 0),
                    palette->paper);
  tr_sheet_clip_from(&painter, TR_SHEET_NAMES_WIDTH, 0);
  paint_loop(&painter);
  paint_scale(&painter);
  cairo_restore(cr);
  (sheet->shows_curves ? tr_sheet_paint_curves : tr_sheet_paint_rows)(&painter);
  paint_corner(&painter);
  paint_scrollbar(&painter);
  tr_sheet_clip_from(&painter, TR_SHEET_NAMES_WIDTH, 0);
  paint_pointers(&painter);
  cairo_restore(cr);
  if (advice_for(sheet))
    paint_advice(&painter, advice_for(sheet));
}
