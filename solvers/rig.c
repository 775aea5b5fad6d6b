#include "solvers/rig.h"

typedef struct {
  const TrSystem *system;
  TrRigIndex *index;
  TrRig *rig;
  GArray *ties;
  double *root_weight; /* by anchor: how many bones hang from it, if it is a root's head */
} Layout;

static guint island_of_goal(const TrSystem *system, const TrGoal *goal)
{
  if (goal->type == TR_GOAL_ORIENT)
    return tr_bone_island(system, goal->bone);
  const guint island = system->anchor_island[goal->anchor];
  return island == TR_NONE && goal->type == TR_GOAL_AIM ? system->anchor_island[goal->base]
                                                        : island;
}

/* Returns whether the bone places the anchor. Otherwise it is tied there. */
static gboolean place_or_tie(const Layout *layout, guint link, gboolean is_head)
{
  const TrBone *bone = &layout->rig->links[link].bone;
  const guint anchor = is_head ? bone->head : bone->tail;
  const gboolean planar = tr_anchor_is_planar(layout->system->anchors[anchor]);
  const guint carrier = is_head ? bone->parent : link;
  const gboolean flat =
      layout->rig->links[carrier].bone.is_planar && (!is_head || bone->seat.z == 0);
  if (layout->system->anchor_pin[anchor] == TR_NONE && layout->index->carrier[anchor] == TR_NONE &&
      layout->root_weight[anchor] == 0 && (flat || !planar)) {
    layout->index->carrier[anchor] = carrier;
    return TRUE;
  }
  const TrTie tie = {link, anchor, is_head, flat && planar ? 2 : 3};
  g_array_append_val(layout->ties, tie);
  layout->rig->n_hard_rows += tie.n_rows;
  return FALSE;
}

static void add_columns(TrRig *rig, TrLink *link)
{
  const TrLink *parent = link->bone.parent == TR_NONE ? NULL : &rig->links[link->bone.parent];
  link->root = parent ? parent->root : link->bone.head;
  link->last_column = parent ? parent->last_column : TR_NONE;
  for (guint k = 0; k < link->n_columns; k++) {
    rig->above[rig->n_columns] = link->last_column;
    link->last_column = rig->n_columns++;
  }
}

static void copy_bones(const Layout *layout, TrIndices bones)
{
  static const guint freedoms[] = {
      [TR_JOINT_HINGE] = 1, [TR_JOINT_BALL] = 3, [TR_JOINT_SLIDE] = 1, [TR_JOINT_RIGID] = 0};
  TrRig *rig = layout->rig;
  g_autofree double *reaches = g_new(double, bones.n + 1);
  g_autofree guint *depths = g_new(guint, bones.n + 1);
  rig->n_links = bones.n;
  rig->links = g_new0(TrLink, bones.n + 1);
  rig->above = g_new(guint, 3 * bones.n + 1);
  for (guint i = 0; i < bones.n; i++) {
    TrLink *link = &rig->links[i];
    *link = (TrLink){layout->system->bones[bones.items[i]], bones.items[i], i + 1,
                     .column = rig->n_columns};
    layout->index->link[link->index] = i;
    if (link->bone.parent != TR_NONE)
      link->bone.parent = layout->index->link[link->bone.parent];
    link->n_columns = freedoms[link->bone.joint];
    add_columns(rig, link);
    rig->is_typed |= link->bone.is_typed;
    rig->length = fmax(rig->length, tr_length(link->bone.span));
    const guint parent = link->bone.parent;
    reaches[i] = (parent == TR_NONE ? 0 : reaches[parent]) + tr_length(link->bone.span);
    depths[i] = (parent == TR_NONE ? 0 : depths[parent]) + 1;
    rig->reach = fmax(rig->reach, reaches[i]);
    rig->depth = MAX(rig->depth, depths[i]);
  }
}

/* A joint counts by the length of all that it swings, so a wrist gives before a spine does. */
static void weigh_links(const Layout *layout)
{
  TrRig *rig = layout->rig;
  g_autofree double *lengths = g_new0(double, rig->n_links + 1);
  for (guint i = rig->n_links; i-- > 0;) {
    TrLink *link = &rig->links[i];
    lengths[i] += tr_length(link->bone.span);
    const double lever = fmax(lengths[i], 0.3 * rig->length);
    link->weight = link->bone.stiffness * (tr_bone_turns(&link->bone) ? lever * lever : 1);
    if (link->bone.parent == TR_NONE) {
      layout->root_weight[link->bone.head] += link->end - i;
      continue;
    }
    lengths[link->bone.parent] += lengths[i] + tr_length(link->bone.seat);
    rig->links[link->bone.parent].end = MAX(rig->links[link->bone.parent].end, link->end);
  }
}

/* Rigid bones count as part of the one that they hang from. */
static void find_elbow(TrRig *rig, guint index)
{
  TrLink *link = &rig->links[index];
  const TrLink *first = &rig->links[0];
  link->upper = tr_bone_turns(&link->bone) ? link->bone.parent : TR_NONE;
  while (link->upper != TR_NONE && rig->links[link->upper].bone.joint == TR_JOINT_RIGID)
    link->upper = rig->links[link->upper].bone.parent;
  if (link->bone.parent == TR_NONE && index == first->end && link->bone.head == first->bone.head &&
      tr_bone_turns(&link->bone))
    link->upper = 0;
  link->last = index;
  while (link->upper != TR_NONE && link->last + 1 < link->end &&
         rig->links[link->last + 1].end == link->end &&
         rig->links[link->last + 1].bone.joint == TR_JOINT_RIGID)
    link->last++;
}

static void place_anchors(const Layout *layout)
{
  TrRig *rig = layout->rig;
  for (guint i = 0; i < rig->n_links; i++) {
    TrLink *link = &rig->links[i];
    link->places_head = link->bone.seats_head && place_or_tie(layout, i, TRUE);
    link->places_tail = place_or_tie(layout, i, FALSE);
    for (guint k = 1; tr_bone_turns(&link->bone) && k < link->bone.tripod.n_anchors; k++)
      if (link->bone.tripod.anchors[k] != link->bone.tail)
        layout->index->carrier[link->bone.tripod.anchors[k]] = i;
    find_elbow(rig, i);
  }
  rig->n_ties = layout->ties->len;
  rig->ties = g_array_steal(layout->ties, NULL);
}

static void list_the_rest(const Layout *layout)
{
  const TrSystem *system = layout->system;
  TrRig *rig = layout->rig;
  const TrIsland *island = &system->islands[rig->island];
  rig->loose = g_new(TrLoose, island->anchors.n + 1);
  for (guint i = 0; i < island->anchors.n; i++) {
    const guint anchor = island->anchors.items[i];
    if (layout->index->carrier[anchor] != TR_NONE)
      continue;
    layout->index->column[anchor] = rig->n_columns;
    rig->loose[rig->n_loose++] =
        (TrLoose){anchor, rig->n_columns, fmax(layout->root_weight[anchor], 1)};
    rig->n_columns += system->anchors[anchor].freedoms;
    rig->has_linkage |= layout->root_weight[anchor] == 0;
  }
  rig->constraints = g_new(guint, island->constraints.n + 1);
  for (guint i = 0; i < island->constraints.n; i++)
    if (system->constraints[island->constraints.items[i]].bone == TR_NONE) {
      rig->constraints[rig->n_constraints++] = island->constraints.items[i];
      rig->n_hard_rows += system->constraints[island->constraints.items[i]].n_rows;
    }
}

static TrRig *rig_new(Layout *layout, guint island, TrIndices bones, TrIndices goals,
                      const TrVec3 *at)
{
  TrRig *rig = layout->rig = g_new0(TrRig, 1);
  rig->island = island;
  rig->n_goals = goals.n;
  rig->goals = g_memdup2(goals.items, goals.n * sizeof(guint));
  copy_bones(layout, bones);
  for (guint i = 0; i < goals.n && rig->length == 0; i++) {
    const TrGoal *goal = &layout->system->goals[goals.items[i]];
    rig->length = tr_distance(at[goal->anchor], at[goal->base]);
  }
  rig->length = rig->length > 0 ? rig->length : 1;
  weigh_links(layout);
  place_anchors(layout);
  list_the_rest(layout);
  return rig;
}

TrRigIndex *tr_rigs_new(const TrSystem *system, const TrVec3 *at)
{
  if (system->n_bones + system->n_goals == 0)
    return NULL;
  /* Each island has two lists: its bones, and then its goals. */
  g_autoptr(GArray) entries = tr_entries_new();
  for (guint b = 0; b < system->n_bones; b++)
    tr_entries_add(entries, 2 * tr_bone_island(system, b), b);
  for (guint g = 0; g < system->n_goals; g++)
    if (island_of_goal(system, &system->goals[g]) != TR_NONE)
      tr_entries_add(entries, 2 * island_of_goal(system, &system->goals[g]) + 1, g);
  TrLists lists;
  tr_lists_init(&lists, 2 * system->n_islands, entries);

  TrRigIndex *index = g_new(TrRigIndex, 1);
  *index = (TrRigIndex){g_new0(TrRig *, system->n_islands + 1), tr_index_map_new(system->n_anchors),
                        tr_index_map_new(system->n_anchors), tr_index_map_new(system->n_bones)};
  g_autoptr(GArray) ties = g_array_new(FALSE, FALSE, sizeof(TrTie));
  g_autofree double *root_weight = g_new0(double, system->n_anchors + 1);
  Layout layout = {system, index, NULL, ties, root_weight};
  for (guint i = 0; i < system->n_islands; i++) {
    const TrIndices bones = tr_lists_get(&lists, 2 * i);
    const TrIndices goals = tr_lists_get(&lists, 2 * i + 1);
    if (bones.n + goals.n > 0)
      index->of_island[i] = rig_new(&layout, i, bones, goals, at);
  }
  tr_lists_clear(&lists);
  return index;
}

void tr_rigs_free(TrRigIndex *rigs, guint n_islands)
{
  if (!rigs)
    return;
  for (guint i = 0; i < n_islands; i++) {
    TrRig *rig = rigs->of_island[i];
    if (!rig)
      continue;
    g_free(rig->links);
    g_free(rig->above);
    g_free(rig->ties);
    g_free(rig->loose);
    g_free(rig->constraints);
    g_free(rig->goals);
    g_free(rig);
  }
  g_free(rigs->of_island);
  g_free(rigs->carrier);
  g_free(rigs->column);
  g_free(rigs->link);
  g_free(rigs);
}
