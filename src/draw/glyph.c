#include "src/draw/glyph.h"

#include "src/draw/glyph-law.h"
#include "src/draw/glyph-targets.h"
#include "src/draw/readout.h"
#include "src/draw/train.h"

enum { ROUND_POINTS = 96, WIDEST_TEXT = 450 };

static const TrGlyphPainter *const painters[TR_N_GLYPHS] = {
    [TR_GLYPH_GUIDE] = &tr_glyph_guide,     [TR_GLYPH_GROUND] = &tr_glyph_ground,
    [TR_GLYPH_PLATE] = &tr_glyph_plate,     [TR_GLYPH_LINE] = &tr_glyph_line,
    [TR_GLYPH_ROUND] = &tr_glyph_round,     [TR_GLYPH_RAM] = &tr_glyph_ram,
    [TR_GLYPH_LINK] = &tr_glyph_link,       [TR_GLYPH_MOTOR] = &tr_glyph_motor,
    [TR_GLYPH_ANGLE] = &tr_glyph_angle,     [TR_GLYPH_JOINT] = &tr_glyph_joint,
    [TR_GLYPH_PEN] = &tr_glyph_pen,         [TR_GLYPH_BONE] = &tr_glyph_bone,
    [TR_GLYPH_TARGET] = &tr_glyph_target,   [TR_GLYPH_BADGE] = &tr_glyph_badge,
    [TR_GLYPH_PATH] = &tr_glyph_path,       [TR_GLYPH_TEXT] = &tr_glyph_text,
    [TR_GLYPH_SPRING] = &tr_glyph_spring,   [TR_GLYPH_LOAD] = &tr_glyph_load,
    [TR_GLYPH_WEIGHT] = &tr_glyph_weight,   [TR_GLYPH_GEARS] = &tr_glyph_gears,
    [TR_GLYPH_RACK] = &tr_glyph_rack,       [TR_GLYPH_ROLLER] = &tr_glyph_roller,
    [TR_GLYPH_BELT] = &tr_glyph_belt,       [TR_GLYPH_CAM] = &tr_glyph_cam,
    [TR_GLYPH_SLOT] = &tr_glyph_slot,       [TR_GLYPH_TARGETS] = &tr_glyph_targets,
    [TR_GLYPH_FLOOR] = &tr_glyph_floor,     [TR_GLYPH_OBSTACLE] = &tr_glyph_obstacle,
    [TR_GLYPH_DAMPER] = &tr_glyph_damper,   [TR_GLYPH_SYMBOL] = &tr_glyph_symbol,
    [TR_GLYPH_READOUT] = &tr_glyph_readout, [TR_GLYPH_LAW] = &tr_glyph_law,
    [TR_GLYPH_NOZZLE] = &tr_glyph_nozzle,
};

const TrGlyphPainter *tr_brush_painter(const TrBrush *brush)
{
  const TrGlyphPainter *painter = painters[brush->mark->kind->glyph];
  if (brush->picture->hides_rig && brush->mark->is_rig)
    return NULL;
  if (painter->is_detail &&
      (!brush->picture->show_badges || brush->width < TR_LEAST_DETAILED_WIDTH))
    return NULL;
  return painter;
}

void tr_brush_path_round(const TrBrush *brush, TrVec3 centre, double radius)
{
  const TrCamera *camera = &brush->picture->camera;
  if (!camera->is_turned) {
    tr_path_circle(brush->cr, tr_brush_pixel(brush, centre), radius * camera->scale);
    return;
  }
  TrVec3 pixels[ROUND_POINTS];
  for (guint i = 0; i < ROUND_POINTS; i++)
    pixels[i] =
        tr_brush_pixel(brush, tr_add(centre, tr_polar(radius, 2 * G_PI * i / ROUND_POINTS)));
  tr_path_points(brush->cr, pixels, ROUND_POINTS, TRUE);
}

double tr_brush_segment_distance(const TrBrush *brush, TrVec3 pixel)
{
  return tr_distance_to_segment(pixel, tr_brush_point(brush, 0), tr_brush_point(brush, 1));
}

TrBounds tr_brush_extent(const TrBrush *brush)
{
  if (brush->mark->kind->glyph == TR_GLYPH_READOUT) {
    const TrReadout readout = tr_readout_of(brush);
    return tr_readout_extent(&readout);
  }
  return brush->mark->kind->glyph == TR_GLYPH_LAW ? tr_law_extent(brush) : tr_bounds_empty();
}

gboolean tr_brush_is_in_view(const TrBrush *brush)
{
  const TrCamera *camera = &brush->picture->camera;
  const TrMark *mark = brush->mark;
  const double radius =
      mark->kind->provides == TR_SLOT_ROUND || mark->kind->slots[0] == TR_SLOT_ROUND
          ? 1.5 * tr_distance(tr_brush_place(brush, 0), tr_brush_place(brush, 1)) * camera->scale
          : (mark->kind->glyph == TR_GLYPH_READOUT || mark->kind->glyph == TR_GLYPH_LAW) *
                WIDEST_TEXT;
  TrBounds bounds = tr_bounds_empty();
  for (guint i = 0; i < mark->n_points; i++)
    tr_bounds_add(&bounds, tr_brush_point(brush, i), radius + 5 * brush->width);
  for (guint i = 0; i < 2; i++) {
    const TrWheel *wheel = tr_mark_wheel(brush->picture->figure, mark, i);
    if (wheel)
      tr_bounds_add(&bounds, tr_picture_anchor(brush->picture, wheel->centre),
                    2 * tr_wheel_radius(wheel, brush->picture->state->at) * camera->scale);
  }
  return mark->n_points == 0 || (bounds.greatest.x > 0 && bounds.least.x < camera->width &&
                                 bounds.greatest.y > 0 && bounds.least.y < camera->height);
}
