#include "src/draw/glyph-targets.h"
#include "src/draw/glyph.h"
#include "src/draw/train.h"

TrBounds tr_picture_bounds(const TrPicture *picture, TrBounds bounds)
{
  const TrFigure *figure = picture->figure;
  const TrVec3 *at = picture->state->at;

  for (guint i = 0; i < figure->marks->len; i++) {
    const TrMark *mark = tr_figure_mark(figure, i);
    if (mark->kind->glyph == TR_GLYPH_TARGETS)
      tr_bounds_add_targets(&bounds, tr_mark_record(figure, mark));
    if (mark->n_points == 0 || (picture->hides_rig && mark->is_rig))
      continue;
    const TrVec3 first = at[tr_mark_anchor(figure, mark, 0)];
    const gboolean round = mark->kind->provides == TR_SLOT_ROUND;
    tr_bounds_add(&bounds, first,
                  round ? tr_distance(first, at[tr_mark_anchor(figure, mark, 1)]) : 0);
    for (guint k = 0; k < 2; k++) {
      const TrWheel *wheel = tr_mark_wheel(figure, mark, k);
      if (wheel)
        tr_bounds_add(&bounds, at[wheel->centre], tr_wheel_outer_radius(wheel, at));
    }
  }
  const TrWorld *world = &figure->assembly->compiled->loading.world;
  if (world->has_floor && bounds.least.x <= bounds.greatest.x)
    tr_bounds_add(&bounds, tr_vec(bounds.least.x, world->floor, bounds.least.z), 0);
  if (picture->particles)
    tr_bounds_add_particles(&bounds, picture->particles);
  if (picture->skins)
    bounds = tr_bounds_union(
        bounds, tr_stage_bounds(tr_skin_painter_stage(picture->skins, tr_picture_solved(picture)),
                                TR_NONE));
  const TrTravel *travel = picture->travel;
  return travel ? tr_bounds_union(bounds, (TrBounds){travel->least, travel->greatest}) : bounds;
}

static void add_notes(const TrPicture *picture, TrBounds *bounds)
{
  for (guint i = 0; i < picture->figure->marks->len; i++) {
    const TrMark *mark = tr_figure_mark(picture->figure, i);
    if (mark->kind->glyph != TR_GLYPH_TEXT)
      continue;
    const TrRecord *note = tr_mark_record(picture->figure, mark);
    const TrVec3 size = tr_text_size(picture->lettering, note->values[2].text, TR_TEXT_NOTE);
    const TrVec3 corner = tr_record_position(note);
    tr_bounds_add(bounds, corner, 0);
    if (size.x < picture->camera.width / 2 && size.y < picture->camera.height / 2)
      tr_bounds_add(
          bounds, tr_add_scaled(corner, tr_vec(size.x, -size.y, 0), 1 / picture->camera.scale), 0);
  }
}

static void add_extents(const TrPicture *picture, TrBounds *bounds)
{
  TrBrush brush = {.picture = picture, .width = tr_picture_link_width(picture)};
  for (guint i = 0; i < picture->figure->marks->len && !picture->camera.is_turned; i++) {
    brush.mark = tr_figure_mark(picture->figure, i);
    const TrBounds extent = tr_brush_extent(&brush);
    if (extent.least.x > extent.greatest.x)
      continue;
    tr_bounds_add(bounds, tr_camera_to_scene(&picture->camera, extent.least), 0);
    tr_bounds_add(bounds, tr_camera_to_scene(&picture->camera, extent.greatest), 0);
  }
}

void tr_picture_fit(TrPicture *picture, TrBounds also)
{
  const TrBounds geometry = tr_picture_bounds(picture, also);
  tr_camera_fit(&picture->camera, geometry);
  /* Text has its size in pixels, so how much room it takes depends on the fit. */
  for (guint pass = 0; pass < 3 && picture->show_badges; pass++) {
    TrBounds bounds = geometry;
    add_notes(picture, &bounds);
    add_extents(picture, &bounds);
    tr_camera_fit(&picture->camera, bounds);
  }
}
