/* The glyphs of plain geometry and of annotations. */
#include "src/draw/glyph.h"
#include "src/draw/icon.h"

enum { ROUND_SEGMENTS = 96 };

#define BADGE_SIZE 18.0
#define ANGLE_RADIUS 34.0

static void stroke_line(const TrBrush *brush)
{
  tr_stroke(brush->cr, brush->ink, brush->tint > 0 ? 3 : 1.7);
}

static void paint_line(const TrBrush *brush)
{
  tr_path_segment(brush->cr, tr_brush_point(brush, 0), tr_brush_point(brush, 1));
  stroke_line(brush);
}

const TrGlyphPainter tr_glyph_line = {paint_line, tr_brush_segment_distance, NULL, FALSE};

/* A circle or an arc lies square to z. */
typedef struct {
  TrVec3 centre;
  double radius, start, sweep; /* counter-clockwise */
} Round;

static Round round_of(const TrBrush *brush)
{
  const TrVec3 centre = tr_brush_place(brush, 0);
  const TrVec3 arm = tr_sub(tr_brush_place(brush, 1), centre);
  Round round = {centre, tr_length(arm), tr_heading(arm), 2 * G_PI};
  if (brush->mark->n_points > 2)
    round.sweep =
        tr_wrap(tr_heading(tr_sub(tr_brush_place(brush, 2), centre)) - round.start - G_PI) + G_PI;
  return round;
}

static TrVec3 pixel_round(const TrBrush *brush, Round round, double fraction)
{
  return tr_camera_to_screen(
      &brush->picture->camera,
      tr_add(round.centre, tr_polar(round.radius, round.start + fraction * round.sweep)));
}

static void paint_round(const TrBrush *brush)
{
  const TrCamera *camera = &brush->picture->camera;
  const Round round = round_of(brush);
  const TrVec3 centre = tr_brush_point(brush, 0);
  if (round.radius * camera->scale > TR_FARTHEST_PIXEL)
    return;
  if (camera->is_turned) {
    TrVec3 pixels[ROUND_SEGMENTS + 1];
    for (guint i = 0; i <= ROUND_SEGMENTS; i++)
      pixels[i] = pixel_round(brush, round, (double)i / ROUND_SEGMENTS);
    tr_path_points(brush->cr, pixels, ROUND_SEGMENTS + 1, FALSE);
  } else {
    cairo_new_sub_path(brush->cr);
    cairo_arc_negative(brush->cr, centre.x, centre.y, round.radius * camera->scale, -round.start,
                       -round.start - round.sweep);
  }
  stroke_line(brush);
}

static double round_distance(const TrBrush *brush, TrVec3 pixel)
{
  const Round round = round_of(brush);
  const TrVec3 at = tr_camera_to_plane(&brush->picture->camera, pixel, round.centre, tr_axis(2));
  const double turn = tr_wrap(tr_heading(tr_sub(at, round.centre)) - round.start - G_PI) + G_PI;
  return turn <= round.sweep ? tr_distance(pixel, pixel_round(brush, round, turn / round.sweep))
                             : INFINITY;
}

const TrGlyphPainter tr_glyph_round = {paint_round, round_distance, NULL, FALSE};

typedef struct {
  TrVec3 vertex;
  double from, sweep; /* on the screen */
} Corner;

/* At the point that the two lines share, or else at the start of the second. */
static Corner corner_of(const TrBrush *brush)
{
  const TrFigure *figure = brush->picture->figure;
  const guint last = tr_mark_anchor(figure, brush->mark, 3);
  const gboolean ends_there = last == tr_mark_anchor(figure, brush->mark, 0) ||
                              last == tr_mark_anchor(figure, brush->mark, 1);
  const double from = tr_heading(tr_sub(tr_brush_point(brush, 1), tr_brush_point(brush, 0)));
  const double to = tr_heading(tr_sub(tr_brush_point(brush, 3), tr_brush_point(brush, 2)));
  return (Corner){tr_brush_point(brush, ends_there ? 3 : 2), from + (ends_there ? G_PI : 0),
                  tr_wrap(to - from)};
}

static TrVec3 angle_label(const TrBrush *brush)
{
  const Corner corner = corner_of(brush);
  return tr_add(corner.vertex, tr_polar(ANGLE_RADIUS + 20, corner.from + corner.sweep / 2));
}

static void paint_angle(const TrBrush *brush)
{
  const Corner corner = corner_of(brush);
  const double least = corner.from + fmin(corner.sweep, 0);
  cairo_move_to(brush->cr, corner.vertex.x, corner.vertex.y);
  cairo_arc(brush->cr, corner.vertex.x, corner.vertex.y, ANGLE_RADIUS, least,
            least + fabs(corner.sweep));
  tr_fill(brush->cr, tr_colour_fade(brush->ink, 0.08 + brush->tint / 2));
  cairo_arc(brush->cr, corner.vertex.x, corner.vertex.y, ANGLE_RADIUS, least,
            least + fabs(corner.sweep));
  (brush->mark->mode == TR_MODE_ON ? tr_stroke : tr_stroke_dashed)(brush->cr, brush->ink, 1.2);
}

static double angle_distance(const TrBrush *brush, TrVec3 pixel)
{
  return tr_distance_to_segment(pixel, angle_label(brush),
                                tr_lerp(corner_of(brush).vertex, angle_label(brush), 0.65)) -
         10;
}

const TrGlyphPainter tr_glyph_angle = {paint_angle, angle_distance, angle_label, TRUE};

static gboolean find_badge(const TrBrush *brush, guint badge, TrVec3 *centre)
{
  guint ends[2];
  if (!tr_mark_badge_ends(brush->picture->figure, brush->mark, badge, ends))
    return FALSE;
  const TrVec3 a = tr_picture_anchor(brush->picture, MIN(ends[0], ends[1]));
  const TrVec3 b = tr_picture_anchor(brush->picture, MAX(ends[0], ends[1]));
  const TrVec3 along = tr_unit(tr_sub(b, a));
  const double shift = brush->mark->rank[badge] * (BADGE_SIZE + 3) + (ends[0] == ends[1] ? 16 : 0);
  const double aside = ends[0] == ends[1] ? 16 : brush->width / 2 + BADGE_SIZE;
  *centre = tr_add_scaled(tr_add_scaled(tr_lerp(a, b, 0.5), along, shift), tr_left(along), aside);
  *centre = tr_vec(round(centre->x), round(centre->y), 0);
  return TRUE;
}

static void paint_badges(const TrBrush *brush)
{
  const TrPalette *palette = brush->picture->palette;
  const gboolean plain = brush->tint == 0 && brush->mark->mode == TR_MODE_ON;
  const TrColour ink = plain ? palette->faint_ink : brush->ink;
  TrVec3 centre;
  for (guint badge = 0; find_badge(brush, badge, &centre); badge++) {
    tr_path_rounded_box(brush->cr, centre, tr_vec(BADGE_SIZE + 1, BADGE_SIZE + 1, 0), 5);
    tr_fill_and_stroke(brush->cr, tr_colour_mix(palette->paper, ink, 0.06 + brush->tint / 2),
                       tr_colour_fade(ink, 0.45), 1);
    tr_icon_paint(brush->cr, brush->mark->kind->icon, centre, 13, ink);
  }
}

static double badge_distance(const TrBrush *brush, TrVec3 pixel)
{
  double distance = INFINITY;
  TrVec3 centre;
  for (guint badge = 0; find_badge(brush, badge, &centre); badge++)
    distance = fmin(distance, tr_distance(pixel, centre) - BADGE_SIZE / 2);
  return distance;
}

const TrGlyphPainter tr_glyph_badge = {paint_badges, badge_distance, NULL, TRUE};

static const char *note_text(const TrBrush *brush, TrVec3 *centre, TrVec3 *size)
{
  const TrRecord *note = tr_mark_record(brush->picture->figure, brush->mark);
  const char *text = note->values[2].text;
  *size = tr_text_size(brush->picture->lettering, text, TR_TEXT_NOTE);
  *centre = tr_add_scaled(tr_camera_to_screen(&brush->picture->camera, tr_record_position(note)),
                          *size, 0.5);
  return text;
}

static void paint_text(const TrBrush *brush)
{
  TrVec3 centre;
  TrVec3 size;
  const char *text = note_text(brush, &centre, &size);
  if (tr_length(centre) < TR_FARTHEST_PIXEL)
    tr_text_paint(brush->picture->lettering, brush->cr, text, TR_TEXT_NOTE, centre, brush->ink);
}

static double text_distance(const TrBrush *brush, TrVec3 pixel)
{
  TrVec3 centre;
  TrVec3 size;
  note_text(brush, &centre, &size);
  return fmax(fabs(pixel.x - centre.x) - size.x / 2, fabs(pixel.y - centre.y) - size.y / 2);
}

const TrGlyphPainter tr_glyph_text = {paint_text, text_distance, NULL, TRUE};
