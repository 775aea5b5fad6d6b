/* How handles look, and which is under the pointer. */
#include "src/draw/handles.h"
#include "src/draw/labels.h"
#include "src/draw/shapes.h"
#include "src/kinds/skeleton.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

enum { SEGMENTS = 48 };

#define GRIP_RADIUS 5.0
#define REACH 6.0

static TrVec3 place_at(const TrHandle *handle, double value)
{
  if (handle->is_straight)
    return tr_add_scaled(handle->origin, handle->axis, value);
  return tr_add(handle->origin, tr_rotate(tr_quat_about(handle->axis, value), handle->zero));
}

static TrVec3 pixel_at(const TrHandle *handle, const TrCamera *camera, double value)
{
  return tr_camera_to_screen(camera, place_at(handle, value));
}

/* SEGMENTS + 1 pixels. */
static void trace(const TrHandle *handle, const TrCamera *camera, double from, double to,
                  TrVec3 *pixels)
{
  for (guint i = 0; i <= SEGMENTS; i++)
    pixels[i] = pixel_at(handle, camera, from + (to - from) * i / SEGMENTS);
}

/* An arrow leaves its point clear, to be dragged freely. */
static double distance_to(const TrHandle *handle, const TrCamera *camera, TrVec3 pixel)
{
  const TrVec3 end = pixel_at(handle, camera, handle->value);
  if (handle->type == TR_HANDLE_LIMIT)
    return tr_distance(pixel, end) - GRIP_RADIUS;
  if (handle->type == TR_HANDLE_MOVE)
    return tr_distance_to_segment(pixel, pixel_at(handle, camera, 0.35 * handle->value), end);
  if (tr_distance(pixel, tr_camera_to_screen(camera, handle->origin)) < 2 * REACH)
    return INFINITY;
  TrVec3 pixels[SEGMENTS + 1];
  trace(handle, camera, 0, 2 * G_PI, pixels);
  double distance = INFINITY;
  for (guint i = 0; i < SEGMENTS; i++)
    distance = fmin(distance, tr_distance_to_segment(pixel, pixels[i], pixels[i + 1]));
  return distance;
}

guint tr_handles_pick(const TrHandles *handles, const TrCamera *camera, TrVec3 pixel)
{
  guint best = TR_NONE;
  double least = REACH;
  for (guint i = 0; i < handles->n; i++) {
    const double distance = distance_to(&handles->items[i], camera, pixel);
    if (distance < least) {
      least = distance;
      best = i;
    }
  }
  return best;
}

static void paint_wedge(const TrHandle *handle, const TrPicture *picture, cairo_t *cr, double from,
                        double to)
{
  const TrColour accent = picture->palette->accent;
  TrVec3 pixels[SEGMENTS + 2];
  trace(handle, &picture->camera, from, handle->is_straight ? to : fmin(to, from + 2 * G_PI),
        pixels);
  pixels[SEGMENTS + 1] = tr_camera_to_screen(&picture->camera, handle->origin);
  tr_path_points(cr, pixels, SEGMENTS + (handle->is_straight ? 1 : 2), TRUE);
  tr_fill_and_stroke(cr, tr_colour_fade(accent, 0.12), tr_colour_fade(accent, 0.6), 1.2);
}

static void paint_cone(const TrHandle *handle, const TrPicture *picture, cairo_t *cr)
{
  const TrHandle rim = {.origin = handle->origin,
                        .axis = tr_unit(handle->zero),
                        .zero = tr_sub(place_at(handle, handle->value), handle->origin)};
  TrVec3 pixels[SEGMENTS + 1];
  trace(&rim, &picture->camera, 0, 2 * G_PI, pixels);
  tr_path_points(cr, pixels, SEGMENTS, TRUE);
  tr_stroke_dashed(cr, tr_colour_fade(picture->palette->accent, 0.6), 1);
  paint_wedge(handle, picture, cr, -handle->value, handle->value);
}

/* With one limit only, its range is shown for some way. */
static void paint_range(const TrHandles *handles, guint index, const TrPicture *picture,
                        cairo_t *cr)
{
  const TrHandle *handle = &handles->items[index];
  const double some = handle->is_straight ? 40 / picture->camera.scale : G_PI_2;
  const gboolean has_next = index + 1 < handles->n && handle[1].field == TR_BONE_MAX;
  if (handle->field == TR_BONE_CONE)
    paint_cone(handle, picture, cr);
  else if (handle->field == TR_BONE_MIN)
    paint_wedge(handle, picture, cr, handle->value,
                has_next ? handle[1].value : handle->value + some);
  else if (index == 0)
    paint_wedge(handle, picture, cr, handle->value - some, handle->value);
}

static void paint_grip(const TrHandle *handle, const TrPicture *picture, cairo_t *cr, gboolean lit)
{
  const TrPalette *palette = picture->palette;
  const TrVec3 at = pixel_at(handle, &picture->camera, handle->value);
  tr_path_rounded_box(cr, at, tr_vec(2 * GRIP_RADIUS, 2 * GRIP_RADIUS, 0), 2);
  tr_fill_and_stroke(cr, lit ? palette->accent : palette->paper, palette->accent, 1.6);
  if (!lit)
    return;
  g_autofree char *text =
      g_strconcat(_(handle->label), " ",
                  tr_number_short(handle->value / (handle->is_straight ? 1 : TR_DEGREE), 2).text,
                  handle->is_straight ? "" : "°", NULL);
  tr_paint_pill(picture, cr, text, tr_add(at, tr_vec(0, -20, 0)), palette->accent);
}

static void paint_handle(const TrHandle *handle, const TrPicture *picture, cairo_t *cr,
                         gboolean lit)
{
  const TrCamera *camera = &picture->camera;
  const TrColour colour =
      handle->colour == TR_NONE ? picture->palette->accent : picture->palette->axes[handle->colour];
  TrVec3 pixels[SEGMENTS + 1];
  if (handle->type == TR_HANDLE_LIMIT) {
    paint_grip(handle, picture, cr, lit);
  } else if (handle->type == TR_HANDLE_TURN) {
    trace(handle, camera, 0, 2 * G_PI, pixels);
    tr_path_points(cr, pixels, SEGMENTS, TRUE);
    tr_stroke(cr, colour, lit ? 3.6 : 2);
  } else {
    trace(handle, camera, 0.25 * handle->value, handle->value, pixels);
    const TrVec3 along = tr_unit(tr_sub(pixels[SEGMENTS], pixels[0]));
    tr_path_segment(cr, pixels[0], tr_add_scaled(pixels[SEGMENTS], along, -6));
    tr_stroke(cr, colour, lit ? 3.6 : 2);
    tr_path_arrowhead(cr, pixels[SEGMENTS], along, lit ? 15 : 12);
    tr_fill(cr, colour);
  }
}

void tr_handles_paint(const TrHandles *handles, const TrPicture *picture, cairo_t *cr)
{
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  for (guint i = 0; i < handles->n; i++)
    if (handles->items[i].type == TR_HANDLE_LIMIT)
      paint_range(handles, i, picture, cr);
  for (guint i = handles->n; i-- > 0;)
    paint_handle(&handles->items[i], picture, cr, i == handles->lit);
}
