#include "src/draw/glyph-wheel.h"

enum { FLANK_POINTS = 5 };

/* In modules. */
#define DEDENDUM 1.25
#define RING_ADDENDUM 0.85

void tr_paint_metal(const TrBrush *brush, TrColour colour)
{
  if (brush->mark->mode != TR_MODE_ON) {
    tr_stroke_dashed(brush->cr, brush->ink, 1);
    return;
  }
  cairo_set_fill_rule(brush->cr, CAIRO_FILL_RULE_EVEN_ODD);
  tr_fill_and_stroke(brush->cr, tr_colour_fade(tr_brush_fill(brush, colour), 0.62), brush->ink,
                     1.1);
  cairo_set_fill_rule(brush->cr, CAIRO_FILL_RULE_WINDING);
}

static double involute(double angle)
{
  return tan(angle) - angle;
}

/* A point of a tooth's flank: its radius, and its angle from the middle of the tooth. */
typedef struct {
  double radius, angle;
} Polar;

/* From the root to the tip. A ring's hole has the outline of a gear. */
static void find_flank(const TrWheel *wheel, const TrVec3 *at, Polar *flank)
{
  const double radius = tr_wheel_radius(wheel, at);
  const double module = tr_wheel_module(wheel, at);
  const double base = radius * cos(TR_PRESSURE_ANGLE);
  const double root = radius - module * (wheel->type == TR_WHEEL_RING ? RING_ADDENDUM : DEDENDUM);
  const double tip = radius + module * (wheel->type == TR_WHEEL_RING ? DEDENDUM : 1);
  const double quarter_pitch = G_PI_2 / wheel->n_teeth;
  for (guint i = 0; i < FLANK_POINTS; i++) {
    const double up = (double)i / (FLANK_POINTS - 1);
    const double out = root + up * (tip - root);
    flank[i] = (Polar){out, quarter_pitch + involute(TR_PRESSURE_ANGLE) -
                                involute(acos(fmin(base / out, 1)))};
    /* A sprocket has round seats for the rollers instead. */
    if (wheel->type == TR_WHEEL_SPROCKET)
      flank[i] = (Polar){radius + module * (1.7 * up - 0.8), quarter_pitch * (2 - 1.7 * sqrt(up))};
  }
}

static void path_teeth(const TrBrush *brush, const TrWheel *wheel)
{
  const TrVec3 *at = brush->picture->state->at;
  Polar flank[FLANK_POINTS];
  find_flank(wheel, at, flank);
  const double first = tr_wheel_heading(wheel, at);
  const guint n = 2 * FLANK_POINTS * wheel->n_teeth;
  g_autofree TrVec3 *pixels = g_new(TrVec3, n);
  for (guint i = 0; i < n; i++) {
    const guint tooth = i / (2 * FLANK_POINTS);
    const guint k = i % (2 * FLANK_POINTS);
    const Polar point = flank[k < FLANK_POINTS ? k : 2 * FLANK_POINTS - 1 - k];
    const double angle =
        first + 2 * G_PI * tooth / wheel->n_teeth + (k < FLANK_POINTS ? -point.angle : point.angle);
    pixels[i] = tr_brush_pixel(brush, tr_add(at[wheel->centre], tr_polar(point.radius, angle)));
  }
  tr_path_points(brush->cr, pixels, n, TRUE);
}

static void paint_wheel(const TrBrush *brush, const TrWheel *wheel)
{
  const TrPicture *picture = brush->picture;
  const TrVec3 *at = picture->state->at;
  const TrVec3 centre = at[wheel->centre];
  const double radius = tr_wheel_radius(wheel, at);
  const double module = tr_wheel_module(wheel, at);
  const gboolean shows_teeth = G_PI * module * picture->camera.scale >= TR_LEAST_PITCH;
  if (shows_teeth)
    path_teeth(brush, wheel);
  else
    tr_brush_path_round(brush, centre, radius);
  if (wheel->type == TR_WHEEL_RING)
    tr_brush_path_round(brush, centre, tr_wheel_outer_radius(wheel, at));
  /* Rings and pulleys are steel, and the others brass. */
  const gboolean is_steel = wheel->type == TR_WHEEL_RING || wheel->type == TR_WHEEL_PULLEY;
  tr_paint_metal(brush, is_steel ? picture->palette->link : picture->palette->plate);
  if (wheel->type != TR_WHEEL_RING) {
    tr_brush_path_round(brush, centre, 0.88 * radius - DEDENDUM * module);
    tr_stroke(brush->cr, tr_colour_fade(brush->ink, 0.3), 1);
  }
}

void tr_paint_wheels(const TrBrush *brush)
{
  for (guint i = 0; i < 2; i++) {
    const TrWheel *wheel = tr_brush_wheel(brush, i);
    if (wheel && (wheel->owner == brush->mark->id || brush->tint > 0))
      paint_wheel(brush, wheel);
  }
}

double tr_wheels_distance(const TrBrush *brush, TrVec3 pixel)
{
  const TrCamera *camera = &brush->picture->camera;
  const TrVec3 *at = brush->picture->state->at;
  double least = INFINITY;
  for (guint i = 0; i < 2; i++) {
    const TrWheel *wheel = tr_brush_wheel(brush, i);
    if (!wheel)
      continue;
    const TrVec3 place = tr_camera_to_plane(camera, pixel, at[wheel->centre], tr_axis(2));
    const double out = tr_distance(place, at[wheel->centre]);
    const double radius = tr_wheel_radius(wheel, at);
    const double inner = wheel->type == TR_WHEEL_RING ? radius : 0.88 * radius;
    least = fmin(least, fmax(out - tr_wheel_outer_radius(wheel, at),
                             inner - DEDENDUM * tr_wheel_module(wheel, at) - out));
  }
  return least * camera->scale;
}

TrVec3 tr_wheel_pixel(const TrBrush *brush, const TrWheel *wheel, double direction)
{
  const TrVec3 *at = brush->picture->state->at;
  return tr_brush_pixel(
      brush, tr_add(at[wheel->centre], tr_polar(0.6 * tr_wheel_radius(wheel, at), direction)));
}
