/* Puts back an elbow that a search has taken through straight. */
#include "solvers/limb.h"
#include "solvers/loads.h"

/* So that they stay as they are in the scene when the link turns. */
static gboolean turn_children_back(TrStance *stance, guint link, TrVec3 rotation)
{
  const TrLink *links = stance->rig->links;
  gboolean allowed = TRUE;
  for (guint child = link + 1; child < links[link].end; child = links[child].end)
    allowed &= tr_stance_turn(stance, child, tr_neg(rotation));
  return allowed;
}

/* Mirrors the elbow in the line between the limb's ends, which leaves those where they are. */
static gboolean mirror(TrStance *stance, guint elbow, TrVec3 tip)
{
  const TrLink *link = &stance->rig->links[elbow];
  const gboolean is_root = link->bone.parent == TR_NONE;
  const TrBody *upper = &stance->bodies[link->upper];
  const TrVec3 base = is_root ? upper->tail : upper->head;
  const TrVec3 axis = tr_limb_bend_axis(stance, elbow);
  const TrVec3 arm = tr_sub(stance->bodies[elbow].head, base);
  const TrVec3 swing = tr_scale(axis, 2 * tr_angle_about(axis, arm, tr_sub(tip, base)));
  const TrVec3 fold =
      tr_scale(axis, -2 * tr_angle_about(axis, arm, tr_sub(tip, stance->bodies[elbow].head)));
  if (is_root && stance->state->system->anchor_pin[link->bone.head] != TR_NONE)
    return FALSE;
  if (is_root)
    stance->state->at[link->bone.head] = tr_add(base, tr_rotate(tr_quat_from_vector(swing), arm));
  return (!is_root || turn_children_back(stance, link->upper, swing)) &&
         turn_children_back(stance, link->last, tr_add(swing, fold)) &&
         tr_stance_turn(stance, elbow, is_root ? tr_add(swing, fold) : fold) &&
         tr_stance_turn(stance, link->upper, swing);
}

/* With no freedom to spare, the other side is another branch. A loop with only one freedom is left
 * alone, since a parallelogram does change sides. */
static gboolean is_determined(const TrStance *stance)
{
  const TrRig *rig = stance->rig;
  guint asked = 0;
  for (guint i = 0; i < stance->n_aims; i++)
    asked += stance->state->system->anchors[stance->aims[i].goal->anchor].freedoms;
  /* A ball's twist, and in space a limb's swivel, decide no side. */
  guint columns = rig->n_columns;
  for (guint i = 0; i < rig->n_links; i++)
    columns -= rig->links[i].bone.joint == TR_JOINT_BALL;
  return rig->n_columns >= rig->n_hard_rows + 2 &&
         columns <= rig->n_hard_rows + asked + (columns < rig->n_columns ? 2 : 0);
}

static gboolean has_changed_sides(const TrStance *stance, guint elbow)
{
  const TrLink *links = stance->rig->links;
  return links[elbow].upper != TR_NONE &&
         (links[elbow].bone.parent == TR_NONE ||
          links[links[elbow].upper].end == links[elbow].end) &&
         tr_length(stance->state->elbows[links[elbow].index].axis) > 0 &&
         tr_dot(tr_limb_bend_axis(stance, elbow), tr_limb_remembered_axis(stance, elbow)) < -0.5;
}

double tr_limbs_restore_sides(TrStance *stance, double cost)
{
  const gboolean keeps_all = is_determined(stance);
  for (guint i = 0; i < stance->rig->n_links && stance->n_aims > 0; i++) {
    const TrLink *link = &stance->rig->links[i];
    if (!(keeps_all || stance->state->elbows[link->index].is_taut) || !has_changed_sides(stance, i))
      continue;
    tr_stance_keep(stance, TR_KEPT_TRY);
    const gboolean mirrored = mirror(stance, i, stance->bodies[link->last].tail);
    tr_stance_place(stance);
    const double after = mirrored && tr_stance_strain(stance) <= stance->scale->hair / 50
                             ? tr_stance_cost(stance)
                             : INFINITY;
    if (sqrt(after) <= sqrt(cost) + stance->scale->hair / 100) {
      cost = after;
      tr_stance_note_iterate(stance);
    } else {
      tr_stance_recall(stance, TR_KEPT_TRY);
    }
  }
  return cost;
}
