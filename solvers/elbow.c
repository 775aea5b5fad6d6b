#include "solvers/elbow.h"

/* Sines of the angle between an elbow's link and the line through its ends. */
#define CLEARLY_BENT 0.02
#define FAINTLY_BENT 3e-7

typedef struct {
  TrVec3 left;   /* of the line through its ends */
  double arm;    /* its shorter link */
  double height; /* to the left of that line */
} Elbow;

static gboolean find_elbow(const TrState *state, guint anchor, Elbow *elbow)
{
  const TrSystem *system = state->system;
  const TrIndices on = tr_lists_get(&system->anchor_constraints, anchor);
  TrVec3 ends[2];
  guint n = 0;
  for (guint i = 0; i < on.n; i++) {
    const TrConstraint *link = &system->constraints[on.items[i]];
    if (link->role == TR_ROLE_DRIVER)
      continue;
    if (link->relation != &tr_relation_distance || link->role == TR_ROLE_RANGE || n == 2)
      return FALSE;
    ends[n++] = state->at[link->anchors[link->anchors[0] == anchor]];
  }
  if (n < 2 || !tr_anchor_is_planar(system->anchors[anchor]) || ends[0].z != 0 || ends[1].z != 0)
    return FALSE;
  const TrVec3 at = state->at[anchor];
  elbow->left = tr_left(tr_unit(tr_sub(ends[1], ends[0])));
  elbow->arm = fmin(tr_distance(at, ends[0]), tr_distance(at, ends[1]));
  elbow->height = tr_dot(elbow->left, tr_sub(at, ends[0]));
  return TRUE;
}

void tr_elbows_remember(TrState *state, guint island)
{
  const TrIndices anchors = state->system->islands[island].anchors;
  Elbow elbow;
  for (guint i = 0; i < anchors.n; i++)
    if (find_elbow(state, anchors.items[i], &elbow) &&
        fabs(elbow.height) > CLEARLY_BENT * elbow.arm)
      state->side[anchors.items[i]] = elbow.height < 0 ? -1 : 1;
}

gboolean tr_elbows_restore(TrState *state, guint island)
{
  const TrIndices anchors = state->system->islands[island].anchors;
  gboolean moved = FALSE;
  Elbow elbow;
  for (guint i = 0; i < anchors.n; i++) {
    const guint anchor = anchors.items[i];
    const double side = state->side[anchor];
    if (side == 0 || !find_elbow(state, anchor, &elbow) ||
        fabs(elbow.height) > CLEARLY_BENT * elbow.arm ||
        side * elbow.height > FAINTLY_BENT * elbow.arm / 2)
      continue;
    const double height = side * fmax(fabs(elbow.height), FAINTLY_BENT * elbow.arm);
    state->at[anchor] = tr_add_scaled(state->at[anchor], elbow.left, height - elbow.height);
    moved = TRUE;
  }
  return moved;
}
