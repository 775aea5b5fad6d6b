/* Paints the curve editor. */
#include "src/editor/sheet-paint.h"

#include "src/model/number.h"

enum { VALUE_SPACING = 26, SAMPLE_SPACING = 2, DOT_SPACING = 5, MOST_SAMPLES = 8000 };

/* The three of the axes, and then their blends. */
static TrColour colour_of(const TrPalette *palette, guint channel)
{
  const TrColour own = palette->axes[channel % 3];
  if (channel / 3 % 3 == 0)
    return own;
  const TrColour others[] = {{0.85, 0.55, 0.05, 1}, {0.05, 0.65, 0.70, 1}, {0.62, 0.36, 0.85, 1}};
  return channel / 3 % 3 == 1 ? others[channel % 3] : tr_colour_mix(own, palette->ink, 0.5);
}

static void paint_values(const TrSheetPainter *painter)
{
  const TrSheet *sheet = painter->sheet;
  const double step = tr_sheet_round_step(VALUE_SPACING / sheet->value_height);
  const double top = floor(sheet->top_value / step);
  for (int i = 0; i * VALUE_SPACING < sheet->height; i++) {
    const double value = (top - i) * step + 0.0;
    const double y = floor(tr_sheet_y(sheet, value));
    tr_sheet_fill_box(painter, tr_vec(0, y, 0), tr_vec(sheet->width, y + 1, 0),
                      tr_colour_fade(painter->palette->faint_ink, value == 0 ? 0.4 : 0.16));
    const TrNumberText label = tr_number_rounded(value, 9);
    const double width = tr_text_size(sheet->editor->lettering, label.text, TR_TEXT_VALUE).x;
    tr_sheet_paint_text(painter, label.text, sheet->width - width - 6, sheet->width, y - 7,
                        painter->palette->faint_ink);
  }
}

static void trace(const TrSheetPainter *painter, const TrSheetChannel *channel, double from,
                  double to)
{
  const TrSheet *sheet = painter->sheet;
  const double left = fmax(tr_sheet_x(sheet, from), TR_SHEET_NAMES_WIDTH);
  const double right = fmin(tr_sheet_x(sheet, to), sheet->width);
  /* Many curves share the time that a few would have. */
  const guint n_shown = sheet->solo == TR_NONE ? sheet->channels->len : 1;
  const double spacing = fmax(SAMPLE_SPACING, n_shown * sheet->width / MOST_SAMPLES);
  const int n = (int)ceil((right - left) / spacing);
  for (int i = 0; n > 0 && i <= n; i++) {
    const double x = left + (right - left) * i / n;
    const TrVec3 value = tr_curve_value(channel->curve, tr_sheet_frame_at(sheet, x));
    const double y = tr_sheet_y(sheet, tr_component(value, channel->axis));
    cairo_line_to(painter->cr, x, CLAMP(y, -sheet->height, 2 * sheet->height));
  }
}

static void paint_line(const TrSheetPainter *painter, const TrSheetChannel *channel,
                       TrColour colour)
{
  const TrCurve *curve = channel->curve;
  const double first = tr_curve_key(curve, 0)->frame;
  const double last = tr_curve_key(curve, curve->keys->len - 1)->frame;
  trace(painter, channel, first, last);
  tr_stroke(painter->cr, colour, 1.6);
  trace(painter, channel, -INFINITY, first);
  cairo_new_sub_path(painter->cr);
  trace(painter, channel, last, INFINITY);
  if (curve->cycle == TR_CYCLE_NONE)
    tr_stroke(painter->cr, tr_colour_fade(colour, 0.35), 1);
  else
    tr_stroke_dashed(painter->cr, colour, 1.2);
}

static void paint_handles(const TrSheetPainter *painter, const TrSheetChannel *channel, guint index,
                          TrColour colour)
{
  TrVec3 place = {0};
  for (int is_out = 0; is_out < 2; is_out++) {
    if (!tr_sheet_handle_place(painter->sheet, channel, index, is_out, &place))
      continue;
    tr_path_segment(painter->cr, tr_sheet_key_place(painter->sheet, channel, index), place);
    tr_stroke(painter->cr, painter->palette->faint_ink, 1);
    tr_path_circle(painter->cr, place, 3.2);
    tr_fill_and_stroke(painter->cr, painter->palette->paper, colour, 1.4);
  }
}

static void paint_keys(const TrSheetPainter *painter, const TrSheetChannel *channel,
                       TrColour colour)
{
  const TrSheet *sheet = painter->sheet;
  double last_x = -INFINITY;
  gboolean was_selected = FALSE;
  for (guint i = 0; i < channel->curve->keys->len; i++) {
    const TrVec3 at = tr_sheet_key_place(sheet, channel, i);
    const gboolean is_selected =
        tr_sheet_is_selected(sheet, tr_curve_key(channel->curve, i)->record);
    const gboolean is_crowded = at.x - last_x < DOT_SPACING && is_selected == was_selected;
    last_x = at.x;
    was_selected = is_selected;
    if (at.x < 0 || at.x > sheet->width + TR_SHEET_NAMES_WIDTH || is_crowded)
      continue;
    if (is_selected)
      paint_handles(painter, channel, i, colour);
    const double r = is_selected ? 5.5 : 4.2;
    tr_path_points(
        painter->cr,
        (TrVec3[]){
            {at.x - r, at.y, 0}, {at.x, at.y - r, 0}, {at.x + r, at.y, 0}, {at.x, at.y + r, 0}},
        4, TRUE);
    if (is_selected)
      tr_fill_and_stroke(painter->cr, colour, painter->palette->ink, 1.5);
    else
      tr_fill(painter->cr, colour);
  }
}

static void paint_legend(const TrSheetPainter *painter)
{
  const TrSheet *sheet = painter->sheet;
  for (guint i = 0; i < sheet->channels->len; i++) {
    const double y = tr_sheet_line_middle(sheet, i);
    const double strength = tr_sheet_shows_channel(sheet, i) ? 1 : 0.35;
    if (y < 0 || y > sheet->height + TR_SHEET_ROW_HEIGHT)
      continue;
    tr_path_circle(painter->cr, tr_vec(18, y, 0), 4);
    tr_fill(painter->cr, tr_colour_fade(colour_of(painter->palette, i), strength));
    const TrSheetChannel *channel = tr_sheet_channel(sheet, i);
    const double field_left =
        TR_SHEET_NAMES_WIDTH - 7 -
        tr_text_size(sheet->editor->lettering, channel->field_title, TR_TEXT_VALUE).x;
    tr_sheet_paint_text(painter, channel->title, 26, field_left - 3, y,
                        tr_colour_fade(painter->palette->ink, strength));
    tr_sheet_paint_text(painter, channel->field_title, field_left, TR_SHEET_NAMES_WIDTH, y,
                        tr_colour_fade(painter->palette->faint_ink, strength));
  }
}

void tr_sheet_paint_curves(const TrSheetPainter *painter)
{
  const TrSheet *sheet = painter->sheet;
  tr_sheet_clip_from(painter, 0, TR_SHEET_RULER_HEIGHT);
  paint_legend(painter);
  tr_sheet_clip_from(painter, TR_SHEET_NAMES_WIDTH, 0);
  paint_values(painter);
  for (guint i = 0; i < sheet->channels->len; i++)
    if (tr_sheet_shows_channel(sheet, i))
      paint_line(painter, tr_sheet_channel(sheet, i), colour_of(painter->palette, i));
  for (guint i = 0; i < sheet->channels->len; i++)
    if (tr_sheet_shows_channel(sheet, i))
      paint_keys(painter, tr_sheet_channel(sheet, i), colour_of(painter->palette, i));
  cairo_restore(painter->cr);
  cairo_restore(painter->cr);
}
