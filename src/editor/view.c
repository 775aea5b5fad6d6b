#include "src/editor/view.h"

#include "solvers/bone.h"
#include "src/editor/gesture.h"
#include "src/editor/watch.h"
#include "src/kinds/kinds.h"

#define EDGE_PIXELS 12.0 /* a point as near the edge as this is as good as out of view */

static gboolean shows_every_point(const TrEditor *self)
{
  const TrState *state = tr_editor_picture(self, 0, &tr_palette_light).state;
  for (guint anchor = 0; anchor < self->assembly->compiled->point_of->len; anchor++) {
    const TrVec3 pixel = tr_camera_to_screen(&self->camera, state->at[anchor]);
    if (g_array_index(self->assembly->compiled->point_of, TrId, anchor) != TR_NONE &&
        (fmin(pixel.x, self->camera.width - pixel.x) < EDGE_PIXELS ||
         fmin(pixel.y, self->camera.height - pixel.y) < EDGE_PIXELS))
      return FALSE;
  }
  return TRUE;
}

guint tr_editor_n_panes(const TrEditor *self)
{
  return self->watch ? tr_watch_n_panes(self->watch) : 1;
}

/* A panel that opens must not cut off a figure that was all in view. */
void tr_editor_resize(TrEditor *self, double width, double height)
{
  const gboolean was_whole = !self->keeps_fitted && height < self->camera.height &&
                             !tr_editor_is_dragging(self) && shows_every_point(self);
  self->canvas_width = width;
  self->camera.width = tr_editor_n_panes(self) == 1 ? width : floor(width / 2);
  self->camera.height = height;
  if (self->keeps_fitted || (was_whole && !shows_every_point(self)))
    tr_editor_fit(self);
}

/* From where a point is shown to where some values of the score put it. */
static TrVec3 travel_of(const TrEditor *self, const TrVec3 *values, TrId point)
{
  const TrScore *score = tr_player_score(self->timing.player);
  const TrVec3 at = self->assembly->state->at[tr_assembly_anchor(self->assembly, point)];
  double travel[3] = {0};
  for (guint axis = 0; axis < 3; axis++)
    if (tr_score_find(score, point, axis) != TR_NONE)
      travel[axis] = values[tr_score_find(score, point, axis)].x - tr_component(at, axis);
  return tr_vec(travel[0], travel[1], travel[2]);
}

/* What is shown, wherever captures carry the roots of its figures. */
static TrBounds captured_bounds(const TrEditor *self, const TrPicture *picture)
{
  enum { GLANCES = 64 };
  const TrSystem *system = self->assembly->state->system;
  TrBounds all = tr_bounds_empty();
  if (!self->timing.shown || !tr_document_first_of(self->document, &tr_kind_capture))
    return all;
  const TrBounds now = tr_picture_bounds(picture, all);
  const TrScore *score = tr_player_score(self->timing.player);
  for (guint i = 0; i <= GLANCES; i++) {
    g_autofree TrVec3 *values = tr_score_values(score, i * score->last_key / GLANCES);
    for (const TrBone *bone = system->bones; bone < system->bones + system->n_bones; bone++) {
      if (bone->parent != TR_NONE)
        continue;
      const TrVec3 shift =
          travel_of(self, values, tr_document_get(self->document, bone->owner)->operands[0]);
      all = tr_bounds_union(all, (TrBounds){tr_add(now.least, shift), tr_add(now.greatest, shift)});
    }
  }
  return all;
}

/* Those bounds, and wherever actors take their points and pivots. */
static TrBounds directed_bounds(const TrEditor *self, TrBounds bounds)
{
  enum { GLANCES = 64 };
  if (!self->assembly->blocking)
    return bounds;
  const TrDirector *director = tr_player_score(self->timing.player)->director;
  const TrCompiled *compiled = self->assembly->compiled;
  for (guint i = 0; i <= GLANCES; i++) {
    g_autoptr(TrBlocking) blocking = tr_director_block(director, i * director->end / GLANCES);
    for (guint a = 0; a < compiled->point_of->len; a++)
      tr_bounds_add(&bounds,
                    tr_presence_show(tr_blocking_of_anchor(blocking, compiled, a),
                                     self->assembly->state->at[a]),
                    0);
    for (guint k = 0; k < director->performers->len; k++)
      tr_bounds_add(
          &bounds,
          tr_presence_show(blocking->presences[k], tr_director_performer(director, k)->pivot), 0);
  }
  return bounds;
}

void tr_editor_fit(TrEditor *self)
{
  TrPicture picture = tr_editor_picture(self, 0, &tr_palette_light);
  tr_picture_fit(&picture, self->watch ? tr_watch_bounds(self->watch)
                                       : directed_bounds(self, captured_bounds(self, &picture)));
  self->camera = picture.camera;
  self->keeps_fitted = TRUE;
  tr_editor_notify(self, TR_CHANGED_VIEW);
}

void tr_editor_pan(TrEditor *self, TrVec3 pixels)
{
  tr_camera_pan(&self->camera, pixels);
  self->gesture->pressed = tr_add(self->gesture->pressed, pixels);
  self->keeps_fitted = FALSE;
  tr_editor_notify(self, TR_CHANGED_VIEW);
}

void tr_editor_zoom(TrEditor *self, double factor)
{
  TrGesture *gesture = self->gesture;
  const TrVec3 pressed = tr_camera_to_scene(&self->camera, gesture->pressed);
  const TrVec3 middle = tr_vec(self->camera.width / 2, self->camera.height / 2, 0);
  tr_camera_zoom(&self->camera, gesture->has_pointer ? gesture->pointer : middle, factor);
  gesture->pressed = tr_camera_to_screen(&self->camera, pressed);
  self->keeps_fitted = FALSE;
  tr_editor_notify(self, TR_CHANGED_VIEW);
}

void tr_editor_orbit(TrEditor *self, TrVec3 pixels)
{
  if (tr_editor_is_dragging(self))
    return;
  tr_camera_orbit(&self->camera, pixels);
  self->keeps_fitted = FALSE;
  tr_editor_notify(self, TR_CHANGED_VIEW);
}

void tr_editor_set_view(TrEditor *self, TrView view)
{
  tr_editor_cancel_drag(self);
  tr_camera_set_view(&self->camera, view);
  if (self->keeps_fitted)
    tr_editor_fit(self);
  tr_editor_notify(self, TR_CHANGED_VIEW);
}

void tr_editor_set_perspective(TrEditor *self, gboolean perspective)
{
  self->camera.is_orthographic = !perspective;
  tr_editor_notify(self, TR_CHANGED_TOOL);
}

gboolean tr_editor_shows_gizmo(const TrEditor *self)
{
  return self->camera.is_turned || self->figure->is_spatial;
}
