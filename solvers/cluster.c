#include "solvers/cluster.h"

static void add_member(TrClusters *self, guint cluster, guint anchor, guint carry,
                       double complex place)
{
  const TrMember member = {anchor, cluster, carry, place};
  g_array_append_val(self->members, member);
}

static gboolean is_planar_carry(const TrConstraint *constraint)
{
  return constraint->relation == &tr_relation_carry && constraint->n_rows == 2;
}

/* Gathers the carries that share the base of `first`. `seen` keeps an anchor from joining twice. */
static void gather(TrClusters *self, const TrSystem *system, const double *values, guint first,
                   gboolean *taken, guint *seen)
{
  const guint index = self->clusters->len;
  const guint *base = system->constraints[first].anchors + 1;
  const TrCluster cluster = {.ruler = TR_NONE, .first_placed = TR_NONE};
  g_array_append_val(self->clusters, cluster);
  add_member(self, index, base[0], TR_NONE, 0);
  add_member(self, index, base[1], TR_NONE, 1);
  seen[base[0]] = seen[base[1]] = index;

  const TrIndices ends[] = {tr_lists_get(&system->anchor_constraints, base[0]),
                            tr_lists_get(&system->anchor_constraints, base[1])};
  const TrIndices on = ends[ends[1].n < ends[0].n];
  for (guint i = 0; i < on.n; i++) {
    const TrConstraint *other = &system->constraints[on.items[i]];
    if (!is_planar_carry(other) || other->anchors[1] != base[0] || other->anchors[2] != base[1])
      continue;
    taken[on.items[i]] = TRUE;
    if (seen[other->anchors[0]] != index)
      add_member(self, index, other->anchors[0], on.items[i],
                 values[other->value] + values[other->value + 1] * (double complex)I);
    seen[other->anchors[0]] = index;
  }
}

static void offer_ruler(TrClusters *self, const TrConstraint *distance, guint index)
{
  const TrIndices ones = tr_lists_get(&self->of_anchor, distance->anchors[0]);
  const TrIndices others = tr_lists_get(&self->of_anchor, distance->anchors[1]);
  for (guint i = 0; i < ones.n; i++)
    for (guint j = 0; j < others.n; j++) {
      const TrMember *one = tr_clusters_member(self, ones.items[i]);
      const TrMember *other = tr_clusters_member(self, others.items[j]);
      TrCluster *cluster = tr_clusters_get(self, one->cluster);
      if (one->cluster == other->cluster && cluster->ruler == TR_NONE &&
          cabs(one->place - other->place) > TR_CLUSTER_LEAST_SPAN) {
        cluster->ruler = index;
        cluster->ruler_span = cabs(one->place - other->place);
      }
    }
}

void tr_clusters_init(TrClusters *self, const TrSystem *system, const double *values)
{
  self->clusters = g_array_new(FALSE, FALSE, sizeof(TrCluster));
  self->members = g_array_new(FALSE, FALSE, sizeof(TrMember));
  g_autofree gboolean *taken = g_new0(gboolean, system->n_constraints + 1);
  g_autofree guint *seen = tr_index_map_new(system->n_anchors);
  for (guint c = 0; c < system->n_constraints; c++)
    if (is_planar_carry(&system->constraints[c]) && !taken[c])
      gather(self, system, values, c, taken, seen);

  g_autoptr(GArray) by_cluster = tr_entries_new();
  g_autoptr(GArray) by_anchor = tr_entries_new();
  for (guint m = 0; m < self->members->len; m++) {
    tr_entries_add(by_cluster, tr_clusters_member(self, m)->cluster, m);
    tr_entries_add(by_anchor, tr_clusters_member(self, m)->anchor, m);
  }
  tr_lists_init(&self->of_cluster, self->clusters->len, by_cluster);
  tr_lists_init(&self->of_anchor, system->n_anchors, by_anchor);

  for (guint c = 0; c < system->n_constraints; c++)
    if (system->constraints[c].relation == &tr_relation_distance &&
        system->constraints[c].role != TR_ROLE_RANGE)
      offer_ruler(self, &system->constraints[c], c);
}

void tr_clusters_clear(TrClusters *self)
{
  g_array_unref(self->clusters);
  g_array_unref(self->members);
  tr_lists_clear(&self->of_cluster);
  tr_lists_clear(&self->of_anchor);
}
