#include "src/draw/grid.h"

#include "src/draw/shapes.h"

enum { GROUND_CELLS = 12, N_ENDS = 6 };

#define GIZMO_RADIUS 30.0
#define END_RADIUS 9.0

static void paint_square_grid(const TrPicture *picture, cairo_t *cr)
{
  const TrCamera *camera = &picture->camera;
  const TrVec3 origin = tr_camera_to_screen(camera, tr_vec(0, 0, 0));
  const double pitch = tr_camera_round_length(camera, TR_GRID_PIXELS) * camera->scale;
  const TrVec3 first = {fmod(origin.x, pitch), fmod(origin.y, pitch), 0};
  tr_set_colour(cr, picture->palette->grid);
  for (int i = 0; i <= (int)(fmax(camera->width, camera->height) / pitch) + 1; i++) {
    cairo_rectangle(cr, floor(first.x + i * pitch), 0, 1, camera->height);
    cairo_fill(cr);
    cairo_rectangle(cr, 0, floor(first.y + i * pitch), camera->width, 1);
    cairo_fill(cr);
  }
  cairo_rectangle(cr, floor(CLAMP(origin.x, -1, camera->width)), 0, 1, camera->height);
  cairo_rectangle(cr, 0, floor(CLAMP(origin.y, -1, camera->height)), camera->width, 1);
  tr_fill(cr, picture->palette->axis);
}

/* A round patch under the centre of the view, whose lines fade toward its rim. */
static void paint_ground(const TrPicture *picture, cairo_t *cr)
{
  const TrCamera *camera = &picture->camera;
  const double spacing = tr_camera_round_length(camera, TR_GRID_PIXELS);
  const TrVec3 cell = {round(camera->centre.x / spacing), 0, round(camera->centre.z / spacing)};
  for (guint axis = 0; axis < 3; axis += 2)
    for (int i = 1 - GROUND_CELLS; i < GROUND_CELLS; i++) {
      const TrVec3 middle = tr_scale(tr_add_scaled(cell, tr_axis(2 - axis), i), spacing);
      const TrVec3 half =
          tr_scale(tr_axis(axis), spacing * sqrt(GROUND_CELLS * GROUND_CELLS - i * i));
      const TrVec3 a = tr_camera_to_screen(camera, tr_sub(middle, half));
      const TrVec3 b = tr_camera_to_screen(camera, tr_add(middle, half));
      if (tr_length(a) + tr_length(b) > TR_FARTHEST_PIXEL / 10)
        continue;
      const gboolean is_axis = tr_component(middle, 2 - axis) == 0;
      const TrColour colour = is_axis ? picture->palette->axes[axis] : picture->palette->axis;
      cairo_pattern_t *fade = cairo_pattern_create_linear(a.x, a.y, b.x, b.y);
      for (guint stop = 0; stop < 4; stop++)
        cairo_pattern_add_color_stop_rgba(
            fade, stop / 3.0, colour.red, colour.green, colour.blue,
            stop % 3 == 0 ? 0 : (is_axis ? 0.5 : 1) * tr_length(half) / (spacing * GROUND_CELLS));
      tr_path_segment(cr, a, b);
      cairo_set_source(cr, fade);
      cairo_set_line_width(cr, 1);
      cairo_stroke(cr);
      cairo_pattern_destroy(fade);
    }
}

void tr_paint_grid(const TrPicture *picture, cairo_t *cr)
{
  (picture->camera.is_oblique ? paint_ground : paint_square_grid)(picture, cr);
}

static TrVec3 gizmo_centre(const TrCamera *camera)
{
  return tr_vec(camera->width - GIZMO_RADIUS - 24, GIZMO_RADIUS + 24, 0);
}

/* Ends 0 to 2 are those of +x, +y and +z. Its z is how near it is. */
static TrVec3 end_of(const TrCamera *camera, guint end)
{
  const TrVec3 axis = tr_scale(tr_axis(end % 3), end < 3 ? GIZMO_RADIUS : -GIZMO_RADIUS);
  const TrVec3 seen = camera->is_turned
                          ? tr_vec(tr_dot(axis, camera->right), tr_dot(axis, camera->up),
                                   tr_dot(axis, camera->back))
                          : axis;
  return tr_add(gizmo_centre(camera), tr_vec(seen.x, -seen.y, seen.z));
}

static void paint_end(const TrPicture *picture, cairo_t *cr, guint end)
{
  static const char *const letters[] = {"X", "Y", "Z"};
  const TrVec3 at = tr_flat(end_of(&picture->camera, end));
  const TrColour colour = picture->palette->axes[end % 3];
  if (end >= 3) {
    tr_path_circle(cr, at, 0.6 * END_RADIUS);
    tr_fill_and_stroke(cr, picture->palette->paper, tr_colour_fade(colour, 0.6), 1.3);
    return;
  }
  tr_path_segment(cr, gizmo_centre(&picture->camera), at);
  tr_stroke(cr, colour, 2);
  tr_path_circle(cr, at, END_RADIUS);
  tr_fill(cr, colour);
  tr_text_paint(picture->lettering, cr, letters[end], TR_TEXT_VALUE, at, picture->palette->paper);
}

/* Of each axis, the far end comes before any near end. */
void tr_paint_gizmo(const TrPicture *picture, cairo_t *cr)
{
  for (guint pass = 0; pass < 2; pass++)
    for (guint end = N_ENDS; end-- > 0;)
      if ((end_of(&picture->camera, end).z > 0) == pass)
        paint_end(picture, cr, end);
}

gboolean tr_gizmo_contains(const TrCamera *camera, TrVec3 pixel)
{
  return tr_distance(pixel, gizmo_centre(camera)) < GIZMO_RADIUS + END_RADIUS + 2;
}

void tr_gizmo_click(TrCamera *camera, TrVec3 pixel)
{
  static const double looks[N_ENDS][2] = {{G_PI_2, 0},  {0, G_PI_2},  {0, 0},
                                          {-G_PI_2, 0}, {0, -G_PI_2}, {G_PI, 0}};
  guint best = TR_NONE;
  for (guint end = 0; end < N_ENDS; end++)
    if (tr_distance(tr_flat(end_of(camera, end)), pixel) <= END_RADIUS + 2 &&
        (best == TR_NONE || end_of(camera, end).z > end_of(camera, best).z))
      best = end;
  if (best != TR_NONE)
    tr_camera_look(camera, looks[best][0], looks[best][1]);
}
