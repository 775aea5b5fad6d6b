/* Finds the anchors that ruler and compass can place from those already placed. */
#include "solvers/planner.h"

/* The anchor lies on a circle round `centre`, because of a distance constraint or a cluster's. */
typedef struct {
  guint centre, constraint;
  double factor;
} Circle;

/* What is known about one anchor that is still to be placed. */
typedef struct {
  guint anchor;
  Circle circles[2];
  guint n_circles;
  guint twin, direction, line; /* constraints, or TR_NONE */
} Loci;

static guint other_end(const TrConstraint *constraint, guint anchor)
{
  return constraint->anchors[constraint->anchors[0] == anchor];
}

static gboolean is_placed_in_plane(const TrPlanner *planner, guint anchor)
{
  return planner->placed[anchor] && tr_anchor_is_planar(planner->system->anchors[anchor]);
}

static void wake(TrPlanner *planner, guint anchor)
{
  if (!planner->placed[anchor])
    tr_indices_add(planner->pending, anchor);
}

void tr_planner_mark_placed(TrPlanner *planner, guint anchor)
{
  planner->placed[anchor] = TRUE;
  tr_indices_add(planner->pending, anchor);
}

static void add_step(TrPlanner *planner, TrStep step)
{
  g_array_append_val(planner->steps, step);
  tr_planner_mark_placed(planner, step.target);
}

/* Places the whole of a cluster from two of its members. */
static void complete_cluster(TrPlanner *planner, const TrMember *first, const TrMember *second)
{
  const TrIndices members = tr_lists_get(&planner->clusters.of_cluster, first->cluster);
  guint n_carried = 0;
  for (guint i = 0; i < members.n; i++) {
    const TrMember *member = tr_clusters_member(&planner->clusters, members.items[i]);
    if (planner->placed[member->anchor])
      continue;
    const double complex place = (member->place - first->place) / (second->place - first->place);
    add_step(planner, (TrStep){.type = TR_STEP_CARRY,
                               .target = member->anchor,
                               .from = {first->anchor, second->anchor},
                               .factor = {creal(place), cimag(place)}});
    n_carried++;
  }
  /* A third member that was placed some other way may not fit, so its carries remain as checks. */
  for (guint i = 0; i < members.n && n_carried == members.n - 2; i++) {
    const guint carry = tr_clusters_member(&planner->clusters, members.items[i])->carry;
    if (carry != TR_NONE)
      planner->used[carry] = TRUE;
  }
  tr_clusters_get(&planner->clusters, first->cluster)->complete = TRUE;
}

static void update_cluster(TrPlanner *planner, guint index)
{
  const TrMember *member = tr_clusters_member(&planner->clusters, index);
  TrCluster *cluster = tr_clusters_get(&planner->clusters, member->cluster);
  if (cluster->complete)
    return;
  if (cluster->first_placed == TR_NONE) {
    cluster->first_placed = index;
    const TrIndices members = tr_lists_get(&planner->clusters.of_cluster, member->cluster);
    for (guint i = 0; i < members.n; i++)
      wake(planner, tr_clusters_member(&planner->clusters, members.items[i])->anchor);
    return;
  }
  const TrMember *first = tr_clusters_member(&planner->clusters, cluster->first_placed);
  if (cabs(first->place - member->place) > TR_CLUSTER_LEAST_SPAN)
    complete_cluster(planner, first, member);
}

static void update_clusters(TrPlanner *planner, guint anchor)
{
  const TrIndices memberships = tr_lists_get(&planner->clusters.of_anchor, anchor);
  for (guint i = 0; i < memberships.n; i++)
    update_cluster(planner, memberships.items[i]);
}

static void wake_neighbours(TrPlanner *planner, guint anchor)
{
  const TrIndices on = tr_lists_get(&planner->system->anchor_constraints, anchor);
  planner->announced[anchor] = TRUE;
  for (guint i = 0; i < on.n; i++) {
    const TrConstraint *constraint = &planner->system->constraints[on.items[i]];
    for (guint k = 0; k < constraint->relation->n_anchors; k++)
      wake(planner, constraint->anchors[k]);
  }
}

static void add_circle(Loci *loci, Circle circle)
{
  if (loci->n_circles == 0 || (loci->n_circles == 1 && loci->circles[0].centre != circle.centre))
    loci->circles[loci->n_circles++] = circle;
}

static void find_cluster_circles(const TrPlanner *planner, Loci *loci)
{
  const TrIndices memberships = tr_lists_get(&planner->clusters.of_anchor, loci->anchor);
  for (guint i = 0; i < memberships.n; i++) {
    const TrMember *member = tr_clusters_member(&planner->clusters, memberships.items[i]);
    const TrCluster *cluster = tr_clusters_get(&planner->clusters, member->cluster);
    if (cluster->first_placed == TR_NONE || cluster->ruler == TR_NONE ||
        planner->used[cluster->ruler])
      continue;
    const TrMember *centre = tr_clusters_member(&planner->clusters, cluster->first_placed);
    const double span = cabs(member->place - centre->place);
    if (span > TR_CLUSTER_LEAST_SPAN)
      add_circle(loci, (Circle){centre->anchor, cluster->ruler, span / cluster->ruler_span});
  }
}

static void find_locus(const TrPlanner *planner, guint index, Loci *loci)
{
  const TrConstraint *constraint = &planner->system->constraints[index];
  const TrRelation *relation = constraint->relation;
  if (planner->used[index] || constraint->role == TR_ROLE_RANGE)
    return;
  if (relation == &tr_relation_on_line) {
    if (is_placed_in_plane(planner, constraint->anchors[1]) &&
        is_placed_in_plane(planner, constraint->anchors[2]))
      loci->line = index;
    return;
  }
  if (relation->n_anchors != 2 || !is_placed_in_plane(planner, other_end(constraint, loci->anchor)))
    return;
  if (relation == &tr_relation_distance)
    add_circle(loci, (Circle){other_end(constraint, loci->anchor), index, 1});
  else if (relation == &tr_relation_direction)
    loci->direction = index;
  else if (relation == &tr_relation_coincide)
    loci->twin = index;
}

/* A step that puts the anchor on `circle` and makes one more constraint hold. */
static TrStep step_on_circle(TrPlanner *planner, TrStepType type, guint anchor, Circle circle,
                             guint second)
{
  const TrConstraint *constraints = planner->system->constraints;
  planner->used[circle.constraint] = planner->used[second] = TRUE;
  return (TrStep){.type = type,
                  .target = anchor,
                  .from = {circle.centre},
                  .value = {constraints[circle.constraint].value, constraints[second].value},
                  .factor = {circle.factor}};
}

static gboolean try_crank(TrPlanner *planner, const Loci *loci)
{
  if (loci->direction == TR_NONE)
    return FALSE;
  const TrConstraint *direction = &planner->system->constraints[loci->direction];
  for (guint i = 0; i < loci->n_circles; i++)
    if (loci->circles[i].centre == other_end(direction, loci->anchor)) {
      TrStep step =
          step_on_circle(planner, TR_STEP_CRANK, loci->anchor, loci->circles[i], loci->direction);
      step.factor[1] = direction->anchors[1] == loci->anchor ? 1 : -1;
      add_step(planner, step);
      return TRUE;
    }
  return FALSE;
}

static void try_to_place(TrPlanner *planner, guint anchor)
{
  const TrSystem *system = planner->system;
  if (!tr_anchor_is_planar(system->anchors[anchor]))
    return;
  Loci loci = {.anchor = anchor, .twin = TR_NONE, .direction = TR_NONE, .line = TR_NONE};
  const TrIndices on = tr_lists_get(&system->anchor_constraints, anchor);
  for (guint i = 0; i < on.n; i++)
    find_locus(planner, on.items[i], &loci);
  find_cluster_circles(planner, &loci);

  if (loci.twin != TR_NONE) {
    const guint twin = other_end(&system->constraints[loci.twin], anchor);
    planner->used[loci.twin] = TRUE;
    add_step(planner, (TrStep){.type = TR_STEP_CARRY, .target = anchor, .from = {twin, twin}});
  } else if (try_crank(planner, &loci)) {
    return;
  } else if (loci.n_circles == 2 && loci.circles[0].constraint != loci.circles[1].constraint) {
    TrStep step =
        step_on_circle(planner, TR_STEP_DYAD, anchor, loci.circles[0], loci.circles[1].constraint);
    step.from[1] = loci.circles[1].centre;
    step.factor[1] = loci.circles[1].factor;
    add_step(planner, step);
  } else if (loci.n_circles > 0 && loci.line != TR_NONE) {
    TrStep step = step_on_circle(planner, TR_STEP_SLIDE, anchor, loci.circles[0], loci.line);
    step.from[1] = system->constraints[loci.line].anchors[1];
    step.from[2] = system->constraints[loci.line].anchors[2];
    add_step(planner, step);
  }
}

/* Breadth first, so that steps that do not depend on each other sit side by side and the processor
 * overlaps their square roots. */
void tr_planner_peel(TrPlanner *planner)
{
  GArray *pending = planner->pending;
  for (guint next = 0, clustered = 0; next < pending->len; next++) {
    /* Clusters go first: a dyad must not place an anchor that a cluster already carries. */
    for (; clustered < pending->len; clustered++)
      if (planner->placed[g_array_index(pending, guint, clustered)])
        update_clusters(planner, g_array_index(pending, guint, clustered));

    const guint anchor = g_array_index(pending, guint, next);
    if (!planner->placed[anchor])
      try_to_place(planner, anchor);
    else if (!planner->announced[anchor])
      wake_neighbours(planner, anchor);
  }
  g_array_set_size(pending, 0);
}
