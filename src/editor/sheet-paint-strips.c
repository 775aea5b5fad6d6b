/* Paints the strips of one layer. */
#include "src/editor/sheet-paint.h"

#include "src/model/number.h"

#include <glib/gi18n-lib.h>

enum { BAR_HEIGHT = 18, NARROWEST_BAR = 6, NARROWEST_LAP = 5 };

static char *title_of(const TrSheet *sheet, const TrStrip *strip)
{
  const TrRecord *record = tr_document_get(tr_sheet_document(sheet), strip->record);
  if (!strip->reel)
    return g_strdup_printf(_("No clip “%s”"), record->values[TR_STRIP_CLIP].text);
  GString *title = g_string_new(strip->reel->name);
  const double times = tr_record_number(record, TR_STRIP_REPEAT);
  if (times != 1)
    g_string_append_printf(title, "  ×%s", tr_number_short(times, 2).text);
  if (strip->speed != 1)
    /* Translators: the speed of a strip, after its name */
    g_string_append_printf(title, _("  at %.0f%%"), 100 * strip->speed);
  return g_string_free(title, FALSE);
}

/* The wedge that a fade takes from a bar, between the frames where it has no effect and all. */
static void paint_fade(const TrSheetPainter *painter, double none, double all, double middle,
                       TrColour colour)
{
  if (isnan(all) || all == none)
    return;
  const TrVec3 corners[] = {{tr_sheet_x(painter->sheet, none), middle + BAR_HEIGHT / 2.0, 0},
                            {tr_sheet_x(painter->sheet, all), middle - BAR_HEIGHT / 2.0, 0},
                            {tr_sheet_x(painter->sheet, none), middle - BAR_HEIGHT / 2.0, 0}};
  tr_path_points(painter->cr, corners, 3, TRUE);
  tr_fill(painter->cr, tr_colour_fade(painter->palette->paper, 0.55));
  tr_path_segment(painter->cr, corners[0], corners[1]);
  tr_stroke(painter->cr, colour, 1);
}

static void paint_laps(const TrSheetPainter *painter, const TrStrip *strip, double middle,
                       TrColour colour)
{
  const TrSheet *sheet = painter->sheet;
  const double lap = (strip->to - strip->from) / strip->speed;
  if (lap * sheet->frame_width < NARROWEST_LAP)
    return;
  const double last = fmin(strip->end - 1e-6, tr_sheet_frame_at(sheet, sheet->width));
  for (gint64 i = (gint64)fmax(1, (sheet->first_frame - strip->start) / lap);
       strip->start + (double)i * lap < last; i++) {
    const double x = floor(tr_sheet_x(sheet, strip->start + (double)i * lap)) + 0.5;
    tr_path_segment(painter->cr, tr_vec(x, middle - BAR_HEIGHT / 2.0, 0),
                    tr_vec(x, middle + BAR_HEIGHT / 2.0, 0));
  }
  tr_stroke(painter->cr, tr_colour_fade(colour, 0.5), 1);
}

static void paint_strip(const TrSheetPainter *painter, const TrStrip *strip, double middle)
{
  const TrSheet *sheet = painter->sheet;
  const TrPalette *palette = painter->palette;
  const double from = fmax(floor(tr_sheet_x(sheet, strip->start)), 0) + 0.5;
  const double to = fmax(floor(tr_sheet_x(sheet, strip->end)) + 0.5, from + NARROWEST_BAR);
  const gboolean is_selected = tr_sheet_is_selected(sheet, strip->record);
  const TrColour own = strip->reel ? palette->axes[1] : palette->strain;
  const TrColour colour = is_selected ? palette->accent : own;
  tr_path_rounded_box(painter->cr, tr_vec((from + to) / 2, middle, 0),
                      tr_vec(to - from, BAR_HEIGHT, 0), 3);
  tr_fill_and_stroke(painter->cr, tr_colour_fade(colour, 0.28), colour, is_selected ? 1.6 : 1);
  paint_fade(painter, strip->start, strip->start + strip->fade_in, middle, colour);
  paint_fade(painter, strip->end, strip->end - strip->fade_out, middle, colour);
  paint_laps(painter, strip, middle, colour);
  g_autofree char *title = title_of(sheet, strip);
  const double faded = tr_sheet_x(sheet, strip->start + fmax(strip->fade_in, 0));
  const double left = fmax(fmin(faded, (from + to) / 2), TR_SHEET_NAMES_WIDTH);
  if (strip->reel)
    tr_sheet_paint_text(painter, title, left + 6, to - 2, middle, palette->ink);
  else
    tr_sheet_paint_text(painter, title, from + 11, sheet->width, middle, palette->strain);
}

void tr_sheet_paint_strips(const TrSheetPainter *painter, double layer, double middle)
{
  const TrSheet *sheet = painter->sheet;
  for (guint i = 0; i < sheet->strips->len; i++) {
    const TrStrip *strip = &g_array_index(sheet->strips, TrStrip, i);
    if (strip->layer == layer && strip->end >= sheet->first_frame &&
        tr_sheet_x(sheet, strip->start) < sheet->width)
      paint_strip(painter, strip, middle);
  }
}
