#include "src/draw/pick.h"
#include "src/editor/dressing.h"
#include "src/editor/tools.h"
#include "src/editor/view.h"
#include "src/model/number.h"

#define SNAP_PIXELS 5.0

TrId tr_editor_pick(const TrEditor *self, TrSlot wanted)
{
  const TrPicture picture = tr_editor_picture(self, self->gesture->pane, &tr_palette_light);
  return tr_pick(&picture, self->gesture->pointer, wanted);
}

TrId tr_editor_pick_skin(const TrEditor *self)
{
  const TrHit hit = tr_editor_probe(self, self->gesture->pointer);
  return hit.piece ? hit.piece->skin : TR_NONE;
}

TrId tr_editor_pick_mover(const TrEditor *self)
{
  const TrHit hit = tr_editor_probe(self, self->gesture->pointer);
  const guint carrier =
      hit.piece ? tr_piece_mover(self->skins->stage, hit.piece, hit.vertex) : TR_NONE;
  return carrier == TR_NONE ? TR_NONE : tr_carrier(self->skins->stage->carriers, carrier)->id;
}

gboolean tr_editor_sink(const TrEditor *self, TrVec3 *at)
{
  if (self->gesture->held & TR_HOLD_NO_SNAP || !self->figure->is_spatial)
    return FALSE;
  const TrHit hit = tr_editor_probe(self, tr_camera_to_screen(&self->camera, *at));
  if (!hit.piece || hit.piece->is_flat)
    return FALSE;
  *at = tr_vector_tidy(hit.inside, 1e11 / self->camera.scale);
  return TRUE;
}

/* Joints go where a skin needs them, so with one the grid draws nothing to it. */
static double snap_coordinate(const TrEditor *self, double coordinate)
{
  const TrCamera *camera = &self->camera;
  const double grid = tr_camera_round_length(camera, TR_GRID_PIXELS);
  const gboolean near_line = !camera->is_oblique && !tr_editor_has_skins(self) &&
                             fabs(remainder(coordinate, grid)) * camera->scale <= SNAP_PIXELS;
  const double step = near_line ? grid : tr_camera_round_length(camera, 1);
  return tr_number_tidy(step * round(coordinate / step), 1e3 * step);
}

TrVec3 tr_editor_snap(const TrEditor *self, TrVec3 at)
{
  if (self->gesture->held & TR_HOLD_NO_SNAP)
    return at;
  /* The depth that a view along an axis cannot show is kept as it is. */
  const TrCamera *camera = &self->camera;
  const TrVec3 unseen = camera->is_oblique ? tr_vec(0, 0, 0) : tr_camera_toward_eye(camera, at);
  return tr_vec(unseen.x != 0 ? at.x : snap_coordinate(self, at.x),
                unseen.y != 0 ? at.y : snap_coordinate(self, at.y),
                unseen.z != 0 ? at.z : snap_coordinate(self, at.z));
}
