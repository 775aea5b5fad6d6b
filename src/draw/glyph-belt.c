/* The glyph of a belt or a chain. */
#include "src/draw/glyph-wheel.h"
#include "src/kinds/wheel.h"

enum { ARC_POINTS = 48, MOST_LINKS = 4000 };

/* The part of a belt that lies on one wheel. It goes counter-clockwise round the first. */
typedef struct {
  const TrWheel *wheel;
  TrVec3 centre;
  double radius;
  double from, to; /* directions from the centre */
} Wrap;

static gboolean find_wraps(const TrBrush *brush, Wrap *wraps)
{
  for (guint i = 0; i < 2; i++) {
    const TrWheel *wheel = tr_brush_wheel(brush, i);
    if (!wheel)
      return FALSE;
    wraps[i] = (Wrap){.wheel = wheel,
                      .centre = tr_brush_place(brush, 2 * i),
                      .radius = tr_wheel_radius(wheel, brush->picture->state->at)};
  }
  const gboolean is_crossed =
      tr_record_number(tr_mark_record(brush->picture->figure, brush->mark), TR_WHEEL_MAIN) < 0;
  const TrVec3 between = tr_flat(tr_sub(wraps[1].centre, wraps[0].centre));
  const double cosine =
      (wraps[0].radius + (is_crossed ? 1 : -1) * wraps[1].radius) / tr_length(between);
  const double toward = tr_heading(between);
  const double aside = acos(fmin(fmax(cosine, -1), 1));
  wraps[0].from = toward + aside;
  wraps[0].to = toward + 2 * G_PI - aside;
  wraps[1].from = toward - aside + (is_crossed ? G_PI : 0);
  wraps[1].to = toward + aside - (is_crossed ? G_PI : 0);
  return TRUE;
}

static TrVec3 place_on(const Wrap *wrap, double fraction)
{
  return tr_add(wrap->centre,
                tr_polar(wrap->radius, wrap->from + fraction * (wrap->to - wrap->from)));
}

static void paint_band(const TrBrush *brush, const Wrap *wraps)
{
  TrVec3 pixels[2 * ARC_POINTS];
  for (guint i = 0; i < G_N_ELEMENTS(pixels); i++)
    pixels[i] = tr_brush_pixel(
        brush, place_on(&wraps[i / ARC_POINTS], (double)(i % ARC_POINTS) / (ARC_POINTS - 1)));
  tr_path_points(brush->cr, pixels, G_N_ELEMENTS(pixels), TRUE);
  if (brush->mark->mode == TR_MODE_ON)
    tr_stroke(brush->cr, tr_colour_mix(brush->ink, brush->picture->palette->paper, 0.2),
              0.2 * brush->width + 1.5);
  else
    tr_stroke_dashed(brush->cr, brush->ink, 1.3);
}

/* A count of links along the chain, which is whole where a roller sits between two teeth. */
static double links_to(const TrBrush *brush, const Wrap *wrap, double direction)
{
  return (wrap->to < wrap->from ? -1 : 1) *
             tr_wheel_teeth_to(wrap->wheel, brush->picture->state->at, direction) +
         0.5;
}

/* Adds the rollers on a sprocket, and those on the run to the next. The run stretches a little, so
 * that they fall between the teeth at both ends. */
static void add_rollers(const TrBrush *brush, const Wrap *wrap, const Wrap *next, double pitch,
                        GArray *pixels)
{
  const TrVec3 leaves = place_on(wrap, 1);
  const TrVec3 arrives = place_on(next, 0);
  const double start = links_to(brush, wrap, wrap->from);
  const double end = links_to(brush, wrap, wrap->to);
  const double slack = end + tr_distance(leaves, arrives) / pitch;
  const double last = slack + remainder(links_to(brush, next, next->from) - slack, 1);
  for (guint i = 0; ceil(start) + i < last && i < MOST_LINKS; i++) {
    const double link = ceil(start) + i;
    const TrVec3 pixel =
        tr_brush_pixel(brush, link < end ? place_on(wrap, (link - start) / (end - start))
                                         : tr_lerp(leaves, arrives, (link - end) / (last - end)));
    g_array_append_val(pixels, pixel);
  }
}

static void paint_chain(const TrBrush *brush, const Wrap *wraps, double pitch)
{
  const TrPalette *palette = brush->picture->palette;
  const double size = pitch * brush->picture->camera.scale;
  g_autoptr(GArray) pixels = g_array_new(FALSE, FALSE, sizeof(TrVec3));
  add_rollers(brush, &wraps[0], &wraps[1], pitch, pixels);
  add_rollers(brush, &wraps[1], &wraps[0], pitch, pixels);
  const TrVec3 *rollers = (const TrVec3 *)(gconstpointer)pixels->data;
  tr_path_points(brush->cr, rollers, pixels->len, TRUE);
  tr_stroke(brush->cr, brush->ink, 0.28 * size + 2);
  tr_path_points(brush->cr, rollers, pixels->len, TRUE);
  tr_stroke(brush->cr, tr_brush_fill(brush, palette->link), 0.28 * size);
  for (guint i = 0; i < pixels->len; i++)
    tr_path_circle(brush->cr, rollers[i], 0.27 * size);
  tr_fill_and_stroke(brush->cr, tr_brush_fill(brush, palette->link), brush->ink, 1);
}

static void paint_belt(const TrBrush *brush)
{
  Wrap wraps[2];
  tr_paint_wheels(brush);
  if (!find_wraps(brush, wraps))
    return;
  const double pitch = G_PI * tr_wheel_module(wraps[0].wheel, brush->picture->state->at);
  if (pitch * brush->picture->camera.scale >= TR_LEAST_PITCH && brush->mark->mode == TR_MODE_ON)
    paint_chain(brush, wraps, pitch);
  else
    paint_band(brush, wraps);
}

static double belt_distance(const TrBrush *brush, TrVec3 pixel)
{
  Wrap wraps[2];
  double least = tr_wheels_distance(brush, pixel);
  for (guint i = 0; i < 2 && find_wraps(brush, wraps); i++)
    least = fmin(least, tr_distance_to_segment(pixel, tr_brush_pixel(brush, place_on(&wraps[i], 1)),
                                               tr_brush_pixel(brush, place_on(&wraps[1 - i], 0))) -
                            2);
  return least;
}

static TrVec3 belt_label(const TrBrush *brush)
{
  Wrap wraps[2];
  return find_wraps(brush, wraps)
             ? tr_brush_pixel(brush, tr_lerp(place_on(&wraps[1], 1), place_on(&wraps[0], 0), 0.5))
             : tr_brush_point(brush, 0);
}

const TrGlyphPainter tr_glyph_belt = {paint_belt, belt_distance, belt_label, FALSE};
