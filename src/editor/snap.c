#include "src/draw/pick.h"
#include "src/editor/tools.h"
#include "src/editor/view.h"
#include "src/model/number.h"

#define SNAP_PIXELS 5.0

TrId tr_editor_pick(const TrEditor *self, TrSlot wanted)
{
  const TrPicture picture = tr_editor_picture(self, self->gesture->pane, &tr_palette_light);
  return tr_pick(&picture, self->gesture->pointer, wanted);
}

static double snap_coordinate(const TrCamera *camera, double coordinate)
{
  const double grid = tr_camera_round_length(camera, TR_GRID_PIXELS);
  const gboolean near_line =
      !camera->is_oblique && fabs(remainder(coordinate, grid)) * camera->scale <= SNAP_PIXELS;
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
  return tr_vec(unseen.x != 0 ? at.x : snap_coordinate(camera, at.x),
                unseen.y != 0 ? at.y : snap_coordinate(camera, at.y),
                unseen.z != 0 ? at.z : snap_coordinate(camera, at.z));
}
