/* How each glyph is painted and picked. */
#pragma once

#include "src/draw/picture.h"
#include "src/draw/shapes.h"

/* Below this link width, in pixels, links are plain lines and small things are left out. */
#define TR_LEAST_DETAILED_WIDTH 4.0
/* The box of a symbol, in link widths. */
#define TR_SYMBOL_WIDTHS 4.2

/* A mark being painted or picked. */
typedef struct {
  const TrPicture *picture;
  const TrMark *mark;
  double width; /* of links */
  cairo_t *cr;  /* these three only for painting */
  TrColour ink;
  double tint; /* from 0 to 1: how much of the ink's colour goes into fills */
} TrBrush;

typedef struct {
  void (*paint)(const TrBrush *brush);
  /* From the pixel to the glyph's edge: 0 or less inside it. */
  double (*distance)(const TrBrush *brush, TrVec3 pixel);
  /* Where its main value is written, if it is. */
  TrVec3 (*label)(const TrBrush *brush);
  gboolean is_detail;
} TrGlyphPainter;

extern const TrGlyphPainter tr_glyph_guide, tr_glyph_ground, tr_glyph_plate, tr_glyph_ram,
    tr_glyph_link, tr_glyph_motor, tr_glyph_joint, tr_glyph_pen;
extern const TrGlyphPainter tr_glyph_spring, tr_glyph_damper, tr_glyph_load, tr_glyph_weight;
extern const TrGlyphPainter tr_glyph_floor, tr_glyph_obstacle;
extern const TrGlyphPainter tr_glyph_gears, tr_glyph_rack, tr_glyph_roller, tr_glyph_belt,
    tr_glyph_cam, tr_glyph_slot;
extern const TrGlyphPainter tr_glyph_nozzle;
extern const TrGlyphPainter tr_glyph_bone, tr_glyph_target;
extern const TrGlyphPainter tr_glyph_line, tr_glyph_path, tr_glyph_round, tr_glyph_angle,
    tr_glyph_badge, tr_glyph_text, tr_glyph_symbol;

/* NULL if the picture leaves the mark out. */
const TrGlyphPainter *tr_brush_painter(const TrBrush *brush);

static inline TrVec3 tr_brush_point(const TrBrush *brush, guint point)
{
  return tr_picture_point(brush->picture, brush->mark, point);
}

static inline TrVec3 tr_brush_place(const TrBrush *brush, guint point)
{
  return brush->picture->state->at[tr_mark_anchor(brush->picture->figure, brush->mark, point)];
}

static inline TrVec3 tr_brush_pixel(const TrBrush *brush, TrVec3 place)
{
  return tr_camera_to_screen(&brush->picture->camera, place);
}

static inline TrColour tr_brush_fill(const TrBrush *brush, TrColour base)
{
  return tr_colour_mix(base, brush->ink, brush->tint);
}

static inline double tr_joint_radius(double link_width)
{
  return MAX(0.2 * link_width + 2.2, 3);
}

/* 0 or less inside it. */
static inline double tr_distance_to_box(TrVec3 pixel, TrBounds box)
{
  return fmax(fmax(box.least.x - pixel.x, pixel.x - box.greatest.x),
              fmax(box.least.y - pixel.y, pixel.y - box.greatest.y));
}

/* A circle of the scene that lies square to z. */
void tr_brush_path_round(const TrBrush *brush, TrVec3 centre, double radius);
double tr_brush_segment_distance(const TrBrush *brush, TrVec3 pixel);
/* The pixels that a readout or an equation covers; empty for any other mark. */
TrBounds tr_brush_extent(const TrBrush *brush);
/* Whether any of the mark may be on the canvas. */
gboolean tr_brush_is_in_view(const TrBrush *brush);
