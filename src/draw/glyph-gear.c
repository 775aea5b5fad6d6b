/* The glyphs of a pair of gears, a rack and pinion, and a rolling wheel. */
#include "src/draw/glyph-wheel.h"
#include "src/kinds/wheel.h"

enum { MOST_RACK_TEETH = 2000, MOST_HATCHES = 400 };

#define HATCH_PIXELS 9.0

/* No pair of wheels makes a ratio of 1, or joins two arms on one shaft. A line then ties the arms.
 */
static gboolean has_gears(const TrBrush *brush)
{
  return tr_brush_wheel(brush, 0) && tr_brush_wheel(brush, 1);
}

static TrVec3 middle_of_arm(const TrBrush *brush, guint first)
{
  return tr_lerp(tr_brush_point(brush, first), tr_brush_point(brush, first + 1), 0.5);
}

static void paint_gears(const TrBrush *brush)
{
  tr_paint_wheels(brush);
  if (has_gears(brush))
    return;
  tr_path_segment(brush->cr, middle_of_arm(brush, 0), middle_of_arm(brush, 2));
  tr_stroke_dashed(brush->cr, brush->ink, 1.3);
}

static double gears_distance(const TrBrush *brush, TrVec3 pixel)
{
  return has_gears(brush)
             ? tr_wheels_distance(brush, pixel)
             : tr_distance_to_segment(pixel, middle_of_arm(brush, 0), middle_of_arm(brush, 2));
}

/* On the larger of the gears that are no ring, beside the place where the teeth meet. */
static TrVec3 gears_label(const TrBrush *brush)
{
  if (!has_gears(brush))
    return tr_lerp(middle_of_arm(brush, 0), middle_of_arm(brush, 2), 0.5);
  const TrWheel *wheels[] = {tr_brush_wheel(brush, 0), tr_brush_wheel(brush, 1)};
  const TrVec3 *at = brush->picture->state->at;
  const gboolean has_ring = wheels[0]->type != wheels[1]->type;
  const guint larger = tr_wheel_radius(wheels[1], at) > tr_wheel_radius(wheels[0], at);
  const TrWheel *gear = wheels[has_ring ? 1 - larger : larger];
  const TrVec3 mate = at[wheels[has_ring ? larger : 1 - larger]->centre];
  const double toward = tr_heading(tr_sub(mate, at[gear->centre]));
  return tr_wheel_pixel(brush, gear, toward + (has_ring ? G_PI + 1.2 : 0.6));
}

const TrGlyphPainter tr_glyph_gears = {paint_gears, gears_distance, gears_label, FALSE};

/* The line that a wheel rolls on: x runs along it from where they touch, and y toward the wheel. */
typedef struct {
  TrVec3 origin, along, up;
} Track;

static Track track_of(const TrBrush *brush, double radius_to_the_left)
{
  const guint last = brush->mark->n_points - 1;
  const TrVec3 along =
      tr_unit(tr_flat(tr_sub(tr_brush_place(brush, last), tr_brush_place(brush, last - 1))));
  return (Track){tr_add_scaled(tr_brush_place(brush, 0), tr_left(along), -radius_to_the_left),
                 along, tr_scale(tr_left(along), radius_to_the_left < 0 ? -1 : 1)};
}

static TrVec3 track_pixel(const TrBrush *brush, const Track *track, double x, double y)
{
  return tr_brush_pixel(brush,
                        tr_add_scaled(tr_add_scaled(track->origin, track->along, x), track->up, y));
}

static double along_track(const TrBrush *brush, const Track *track, guint point)
{
  return tr_dot(tr_sub(tr_brush_place(brush, point), track->origin), track->along);
}

static double main_number(const TrBrush *brush)
{
  return tr_record_number(tr_mark_record(brush->picture->figure, brush->mark), TR_WHEEL_MAIN);
}

/* It has no length of its own, so it is drawn from its point to beyond the pinion. */
typedef struct {
  Track track;
  double from, to, back;
} Rack;

static Rack rack_of(const TrBrush *brush)
{
  const Track track = track_of(brush, main_number(brush));
  const double radius = fabs(main_number(brush));
  const double x = along_track(brush, &track, 2);
  const double y = tr_dot(tr_sub(tr_brush_place(brush, 2), track.origin), track.up);
  return (Rack){track, fmin(x - 2 * radius, -radius), fmax(x + 2 * radius, radius),
                CLAMP(y, -radius, -0.4 * radius)};
}

/* The height of a rack's outline, so far from the middle of a gap. Both are in modules. */
static double rack_height(double x)
{
  return CLAMP((fabs(remainder(x, G_PI)) - G_PI_4) / tan(TR_PRESSURE_ANGLE), -1.25, 1);
}

static void add_rack_teeth(const TrBrush *brush, const Rack *rack, GArray *pixels)
{
  const TrWheel *pinion = tr_brush_wheel(brush, 0);
  const TrVec3 *at = brush->picture->state->at;
  const double module = tr_wheel_module(pinion, at);
  const double pitch = G_PI * module;
  const double gap = -copysign(pitch, main_number(brush)) *
                     tr_wheel_teeth_to(pinion, at, tr_heading(tr_neg(rack->track.up)));
  const double root = G_PI_4 - 1.25 * tan(TR_PRESSURE_ANGLE);
  const double tip = G_PI_4 + tan(TR_PRESSURE_ANGLE);
  const double corners[] = {-root, root, tip, G_PI - tip};
  const double first = gap + pitch * floor((rack->from - gap) / pitch - 1);
  double x = -INFINITY;
  for (guint i = 0; x < rack->to && i < 4 * (MOST_RACK_TEETH + 3); i++) {
    const guint tooth = i / 4;
    x = CLAMP(first + pitch * tooth + module * corners[i % 4], rack->from, rack->to);
    const TrVec3 pixel =
        track_pixel(brush, &rack->track, x, module * rack_height((x - gap) / module));
    g_array_append_val(pixels, pixel);
  }
}

static void paint_rack(const TrBrush *brush)
{
  const TrWheel *pinion = tr_brush_wheel(brush, 0);
  if (!pinion)
    return;
  const Rack rack = rack_of(brush);
  const double pitch = G_PI * tr_wheel_module(pinion, brush->picture->state->at);
  const TrVec3 corners[] = {track_pixel(brush, &rack.track, rack.to, rack.back),
                            track_pixel(brush, &rack.track, rack.from, rack.back),
                            track_pixel(brush, &rack.track, rack.from, 0),
                            track_pixel(brush, &rack.track, rack.to, 0)};
  const gboolean shows_teeth = pitch * brush->picture->camera.scale >= TR_LEAST_PITCH &&
                               rack.to - rack.from < MOST_RACK_TEETH * pitch;
  g_autoptr(GArray) pixels = g_array_new(FALSE, FALSE, sizeof(TrVec3));
  g_array_append_vals(pixels, corners, shows_teeth ? 2 : 4);
  if (shows_teeth)
    add_rack_teeth(brush, &rack, pixels);
  tr_path_points(brush->cr, &g_array_index(pixels, TrVec3, 0), pixels->len, TRUE);
  tr_paint_metal(brush, brush->picture->palette->link);
  tr_paint_wheels(brush);
}

static double rack_distance(const TrBrush *brush, TrVec3 pixel)
{
  const Rack rack = rack_of(brush);
  const double to_middle =
      tr_distance_to_segment(pixel, track_pixel(brush, &rack.track, rack.from, rack.back / 2),
                             track_pixel(brush, &rack.track, rack.to, rack.back / 2));
  return fmin(tr_wheels_distance(brush, pixel),
              to_middle + rack.back / 2 * brush->picture->camera.scale);
}

static TrVec3 radius_label(const TrBrush *brush)
{
  const TrWheel *wheel = tr_brush_wheel(brush, 0);
  return wheel ? tr_wheel_pixel(brush, wheel, 1.1 * G_PI) : tr_brush_point(brush, 0);
}

const TrGlyphPainter tr_glyph_rack = {paint_rack, rack_distance, radius_label, FALSE};

/* The road runs through its two points, and on to wherever the wheel has got. */
static void paint_roller(const TrBrush *brush)
{
  const TrVec3 line = tr_sub(tr_brush_place(brush, 3), tr_brush_place(brush, 2));
  const double side = tr_cross_z(line, tr_sub(tr_brush_place(brush, 0), tr_brush_place(brush, 2)));
  const Track track = track_of(brush, copysign(main_number(brush), side));
  const double start = along_track(brush, &track, 2);
  const double from = fmin(start, -main_number(brush));
  const double to = fmax(along_track(brush, &track, 3), main_number(brush));
  tr_path_segment(brush->cr, track_pixel(brush, &track, from, 0),
                  track_pixel(brush, &track, to, 0));
  tr_stroke(brush->cr, brush->ink, 1.3);

  const double step = HATCH_PIXELS / brush->picture->camera.scale;
  const double first = start + step * ceil((fmax(from, -step * MOST_HATCHES / 2) - start) / step);
  for (guint i = 1; i < MOST_HATCHES && first + i * step <= to; i++)
    tr_path_segment(brush->cr, track_pixel(brush, &track, first + i * step, 0),
                    track_pixel(brush, &track, first + (i - 0.7) * step, -0.7 * step));
  tr_stroke(brush->cr, tr_colour_fade(brush->ink, 0.55), 1);
  tr_paint_wheels(brush);
}

const TrGlyphPainter tr_glyph_roller = {paint_roller, tr_wheels_distance, radius_label, FALSE};
