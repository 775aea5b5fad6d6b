/* The glyphs of a variable: a value, a bar and a dial. */
#include "src/draw/readout.h"
#include "src/model/number.h"

enum { MOST_TICKS = 20 };

/* Closer than this, in pixels, the marks of a bar have no numbers. */
#define NUMBERED_TICKS 18.0
/* A smaller dial, in pixels, has no room for its unit. */
#define LETTERED_RADIUS 12.0

static gboolean is_in_scale(const TrReadout *readout)
{
  return readout->value >= readout->least && readout->value <= readout->greatest;
}

static TrColour pointer_colour(const TrBrush *brush, const TrReadout *readout)
{
  return is_in_scale(readout) ? brush->picture->palette->accent : brush->picture->palette->strain;
}

/* Returns how many there are. */
static guint list_ticks(const TrReadout *readout, double *ticks)
{
  const double step = tr_readout_step(readout);
  const double first = ceil(readout->least / step - 1e-9);
  guint n = 0;
  for (; n < MOST_TICKS && (first + n - 1e-9) * step <= readout->greatest; n++)
    ticks[n] = (first + n) * step + 0.0;
  return n;
}

static void paint_bar_scale(const TrBrush *brush, const TrReadout *readout)
{
  const TrPicture *picture = brush->picture;
  const TrVec3 span = tr_sub(readout->end, readout->start);
  const TrVec3 side = tr_left(tr_unit(span));
  double ticks[MOST_TICKS];
  const guint n = list_ticks(readout, ticks);
  for (guint i = 0; i < n; i++) {
    const TrVec3 at = tr_add_scaled(readout->start, span, tr_readout_fraction(readout, ticks[i]));
    tr_path_segment(brush->cr, tr_add_scaled(at, side, readout->radius + 1),
                    tr_add_scaled(at, side, 1.5 * readout->radius + 1));
    tr_stroke(brush->cr, picture->palette->faint_ink, 1);
    if (!*readout->text || tr_length(span) < n * NUMBERED_TICKS * (1 + fabs(side.y)))
      continue;
    const TrNumberText number = tr_number_rounded(ticks[i], 6);
    const TrVec3 size = tr_text_size(picture->lettering, number.text, TR_TEXT_VALUE);
    const double reach = (fabs(side.x) * size.x + fabs(side.y) * size.y) / 2;
    tr_text_paint(picture->lettering, brush->cr, number.text, TR_TEXT_VALUE,
                  tr_add_scaled(at, side, 1.5 * readout->radius + 5 + reach),
                  picture->palette->faint_ink);
  }
}

static void paint_bar(const TrBrush *brush, const TrReadout *readout)
{
  cairo_t *cr = brush->cr;
  const TrPalette *palette = brush->picture->palette;
  const TrVec3 level =
      tr_lerp(readout->start, readout->end, tr_readout_fraction(readout, readout->value));
  const TrVec3 across =
      tr_scale(tr_left(tr_unit(tr_sub(readout->end, readout->start))), readout->radius + 2);
  tr_path_segment(cr, readout->start, readout->end);
  tr_stroke(cr, brush->ink, 2 * readout->radius + 1.4);
  tr_path_segment(cr, readout->start, readout->end);
  tr_stroke(cr, tr_colour_mix(palette->paper, brush->ink, brush->tint / 3),
            2 * readout->radius - 1.4);
  paint_bar_scale(brush, readout);
  tr_path_circle(cr, readout->start, 0.6 * readout->radius);
  tr_fill(cr, pointer_colour(brush, readout));
  cairo_save(cr);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_BUTT);
  tr_path_segment(cr, readout->start, level);
  tr_stroke(cr, pointer_colour(brush, readout), 1.2 * readout->radius);
  cairo_restore(cr);
  tr_path_segment(cr, tr_sub(level, across), tr_add(level, across));
  tr_stroke(cr, brush->ink, 0.2 * readout->radius + 1.5);
}

static TrVec3 on_dial(const TrReadout *readout, double value, double reach)
{
  const double angle = TR_DIAL_SWING * (2 * tr_readout_fraction(readout, value) - 1);
  return tr_add(readout->start, tr_polar(reach * readout->radius, angle - G_PI_2));
}

static void paint_dial(const TrBrush *brush, const TrReadout *readout)
{
  cairo_t *cr = brush->cr;
  const TrPalette *palette = brush->picture->palette;
  tr_path_circle(cr, readout->start, readout->radius);
  tr_fill_and_stroke(cr, tr_colour_mix(palette->paper, brush->ink, brush->tint / 3), brush->ink,
                     1.7);
  double ticks[MOST_TICKS];
  for (guint i = list_ticks(readout, ticks); i-- > 0;)
    tr_path_segment(cr, on_dial(readout, ticks[i], ticks[i] == 0 ? 0.6 : 0.72),
                    on_dial(readout, ticks[i], 0.86));
  tr_stroke(cr, palette->faint_ink, 1);
  /* With no plate, only this tells an ammeter from a voltmeter. */
  const char *unit = readout->record->values[TR_VARIABLE_UNIT].text;
  if (!*readout->text && unit && g_utf8_strlen(unit, -1) == 1 && readout->radius > LETTERED_RADIUS)
    tr_text_paint(brush->picture->lettering, cr, unit, TR_TEXT_VALUE,
                  tr_add(readout->start, tr_vec(0, 0.52 * readout->radius, 0)), brush->ink);
  tr_path_segment(cr, readout->start, on_dial(readout, readout->value, 0.8));
  tr_stroke(cr, pointer_colour(brush, readout), 2.2);
  tr_path_circle(cr, readout->start, 0.1 * readout->radius);
  tr_fill(cr, brush->ink);
}

/* A held value is on a solid, square plate, and a free one on a clear, round one. */
static void paint_plate(const TrBrush *brush, const TrReadout *readout)
{
  const TrPalette *palette = brush->picture->palette;
  const gboolean is_held = tr_variable_is_held(readout->record);
  const TrVec3 size = tr_sub(readout->plate.greatest, readout->plate.least);
  const TrVec3 centre = tr_add_scaled(readout->plate.least, size, 0.5);
  tr_path_rounded_box(brush->cr, centre, size, is_held ? 3 : size.y / 2);
  tr_fill_and_stroke(
      brush->cr,
      tr_colour_mix(is_held ? palette->link : palette->paper, brush->ink, brush->tint / 3),
      tr_colour_fade(brush->ink, 0.35 + brush->tint), 1);
  tr_text_paint(brush->picture->lettering, brush->cr, readout->text, TR_TEXT_NOTE, centre,
                brush->ink);
}

static void paint(const TrBrush *brush)
{
  const TrReadout readout = tr_readout_of(brush);
  if (tr_length(readout.plate.least) + tr_length(readout.start) > TR_FARTHEST_PIXEL)
    return;
  if (readout.show == TR_SHOW_BAR)
    paint_bar(brush, &readout);
  else if (readout.show == TR_SHOW_DIAL)
    paint_dial(brush, &readout);
  if (*readout.text)
    paint_plate(brush, &readout);
}

static double distance(const TrBrush *brush, TrVec3 pixel)
{
  const TrReadout readout = tr_readout_of(brush);
  return fmin(*readout.text ? tr_distance_to_box(pixel, readout.plate) : INFINITY,
              readout.show == TR_SHOW_VALUE
                  ? INFINITY
                  : tr_distance_to_segment(pixel, readout.start, readout.end) - readout.radius);
}

static TrVec3 label(const TrBrush *brush)
{
  const TrBounds plate = tr_readout_of(brush).plate;
  return tr_lerp(plate.least, plate.greatest, 0.5);
}

const TrGlyphPainter tr_glyph_readout = {paint, distance, label, FALSE};
