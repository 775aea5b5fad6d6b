#include "solvers/tripod.h"

typedef struct {
  TrVec3 x, y;
  TrVec3 along, side; /* from the origin to the other two anchors */
} Axes;

static Axes axes_of(const TrTripod *tripod, const TrVec3 *places)
{
  Axes axes = {.along = tr_sub(places[1], places[0]), .side = tr_sub(places[2], places[0])};
  if (tripod->n_anchors == 2) {
    axes.along = tr_flat(axes.along);
    axes.side = tr_left(axes.along);
  }
  axes.x = tr_unit(axes.along);
  const TrVec3 across = tr_reject(axes.side, axes.x);
  axes.y = tr_length(across) > 1e-12 * tr_length(axes.side)
               ? tr_unit(across)
               : tr_cross(tr_square_to(axes.x), axes.x);
  return axes;
}

TrQuat tr_tripod_turn(const TrTripod *tripod, const TrVec3 *places)
{
  if (tripod->n_anchors == 0)
    return TR_NO_TURN;
  const Axes axes = axes_of(tripod, places);
  return tr_quat_times(tr_quat_from_axes(axes.x, axes.y), tr_quat_inverse(tripod->rest));
}

TrQuat tr_tripod_turn_at(const TrTripod *tripod, const TrVec3 *at)
{
  const guint *anchors = tripod->anchors;
  return tr_tripod_turn(tripod, (TrVec3[]){at[anchors[0]], at[anchors[1]], at[anchors[2]]});
}

static double reciprocal(double length)
{
  return length > 1e-100 ? 1 / length : 0;
}

/* Moving the second anchor swings x, and moving the third out of their plane twists about it. */
void tr_tripod_chain(const TrTripod *tripod, const TrVec3 *places, TrVec3 by_turn, TrVec3 *gradient)
{
  gradient[0] = gradient[1] = gradient[2] = tr_vec(0, 0, 0);
  if (tripod->n_anchors == 0)
    return;
  const Axes axes = axes_of(tripod, places);
  TrVec3 by_x = tr_flat(tr_cross(by_turn, axes.x));
  if (tripod->n_anchors == 3) {
    gradient[2] = tr_scale(tr_cross(axes.x, axes.y),
                           tr_dot(by_turn, axes.x) * reciprocal(tr_dot(axes.side, axes.y)));
    by_x = tr_add_scaled(tr_cross(by_turn, axes.x), gradient[2], -tr_dot(axes.side, axes.x));
  }
  gradient[1] = tr_scale(by_x, reciprocal(tr_length(axes.along)));
  gradient[0] = tr_neg(tr_add(gradient[1], gradient[2]));
}
