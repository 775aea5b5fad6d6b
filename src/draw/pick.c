#include "src/draw/pick.h"

#include "src/draw/glyph.h"
#include "src/kinds/variable.h"

/* How far outside a glyph still counts, in pixels. */
#define REACH 5.0

static double nearness_at(const TrBrush *brush, TrVec3 pixel)
{
  if (brush->mark->n_points == 0 || brush->mark->kind->glyph >= TR_GLYPH_BADGE)
    return INFINITY;
  const guint last = brush->mark->n_points - 1;
  const double from_first = tr_distance(pixel, tr_brush_point(brush, 0));
  const double from_last = tr_distance(pixel, tr_brush_point(brush, last));
  return tr_camera_nearness(&brush->picture->camera,
                            tr_lerp(tr_brush_place(brush, 0), tr_brush_place(brush, last),
                                    from_first / (from_first + from_last + 1e-9)));
}

TrId tr_pick(const TrPicture *picture, TrVec3 pixel, TrSlot wanted)
{
  TrBrush brush = {.picture = picture, .width = tr_picture_link_width(picture)};
  TrId best = TR_NONE;
  double least = REACH;
  double nearest = 0;
  /* In space, of two things that are about as near the pointer, the one in front is meant. */
  const double tie = picture->figure->is_spatial ? 2 : 0;
  /* From the front. Points are what everything hangs on, so one in reach beats all else. */
  for (guint i = picture->figure->marks->len; i-- > 0;) {
    brush.mark = tr_figure_mark(picture->figure, i);
    const TrGlyphPainter *painter = tr_brush_painter(&brush);
    if (!painter || (wanted != TR_SLOT_NONE && !tr_kind_fills(brush.mark->kind, wanted)))
      continue;
    double distance = painter->distance(&brush, pixel);
    if (brush.mark->kind->provides != TR_SLOT_POINT)
      distance = MAX(distance, 0);
    else if (distance < REACH)
      distance -= 2 * REACH;
    if (distance > REACH)
      continue;
    const double nearness = nearness_at(&brush, pixel);
    const gboolean ties = best != TR_NONE && fabs(distance - least) < tie && nearness != nearest;
    if (ties ? nearness > nearest : distance < least) {
      least = distance;
      nearest = nearness;
      best = brush.mark->id;
    }
  }
  return best;
}

static TrVec3 place_of(const TrPicture *picture, const TrMark *mark)
{
  if (mark->n_points > 0)
    return tr_picture_point(picture, mark, 0);
  return tr_camera_to_screen(&picture->camera,
                             tr_record_position(tr_mark_record(picture->figure, mark)));
}

GArray *tr_pick_box(const TrPicture *picture, TrVec3 corner, TrVec3 opposite)
{
  TrBounds box = tr_bounds_empty();
  tr_bounds_add(&box, corner, 0);
  tr_bounds_add(&box, opposite, 0);
  GArray *ids = tr_indices_new();
  for (guint i = 0; i < picture->figure->marks->len; i++) {
    const TrMark *mark = tr_figure_mark(picture->figure, i);
    gboolean inside = mark->kind->glyph != TR_GLYPH_TARGETS &&
                      mark->kind->glyph != TR_GLYPH_FLOOR &&
                      tr_bounds_contain(&box, place_of(picture, mark));
    for (guint k = 1; k < mark->n_points && inside; k++)
      inside = tr_bounds_contain(&box, tr_picture_point(picture, mark, k));
    if (inside)
      tr_indices_add(ids, mark->id);
  }
  return ids;
}

TrVec3 tr_pick_label_place(const TrPicture *picture, TrId id)
{
  TrBrush brush = {.picture = picture, .width = tr_picture_link_width(picture)};
  for (guint i = 0; i < picture->figure->marks->len; i++) {
    brush.mark = tr_figure_mark(picture->figure, i);
    const gboolean shows_it = brush.mark->kind->glyph == TR_GLYPH_READOUT &&
                              tr_variable_source(picture->figure->assembly->document,
                                                 tr_mark_record(picture->figure, brush.mark))
                                      ->id == id;
    if (brush.mark->id != id && !shows_it)
      continue;
    const TrGlyphPainter *painter = tr_brush_painter(&brush);
    if (painter && painter->label)
      return painter->label(&brush);
    return brush.mark->n_points == 2
               ? tr_lerp(tr_brush_point(&brush, 0), tr_brush_point(&brush, 1), 0.5)
               : place_of(picture, brush.mark);
  }
  return tr_vec(picture->camera.width / 2, picture->camera.height / 2, 0);
}
