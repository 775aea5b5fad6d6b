#include "src/skin/carrier.h"

#include "solvers/posing.h"
#include "src/model/names.h"

static void clear_carrier(TrCarrier *carrier)
{
  g_free(carrier->name);
  g_free(carrier->anchors);
  g_free(carrier->rest);
}

static void add(GArray *carriers, const TrAssembly *assembly, const TrRecord *record, guint parent)
{
  const TrCarrier carrier = {record->id,
                             tr_record_joint_name(record),
                             parent,
                             tr_assembly_bone(assembly, record->id),
                             record->n_operands,
                             g_new(guint, record->n_operands),
                             g_new(TrVec3, record->n_operands)};
  for (guint i = 0; i < record->n_operands; i++) {
    carrier.anchors[i] = tr_assembly_anchor(assembly, record->operands[i]);
    carrier.rest[i] =
        tr_record_shape_point(record, tr_kind_flagged_field(record->kind, TR_FIELD_REST), i);
  }
  g_array_append_val(carriers, carrier);
}

GArray *tr_carriers_new(const TrAssembly *assembly)
{
  GArray *carriers = g_array_new(FALSE, FALSE, sizeof(TrCarrier));
  g_array_set_clear_func(carriers, (GDestroyNotify)clear_carrier);
  const TrSystem *system = assembly->state->system;
  for (const TrBone *bone = system->bones; bone < system->bones + system->n_bones; bone++)
    add(carriers, assembly, tr_document_get(assembly->document, bone->owner), bone->parent);
  TR_FOREACH_RECORD (record, assembly->document) {
    const guint rest = tr_kind_flagged_field(record->kind, TR_FIELD_REST);
    if (rest != TR_NONE && record->values[rest].is_set &&
        tr_assembly_bone(assembly, record->id) == TR_NONE)
      add(carriers, assembly, record, TR_NONE);
  }
  return carriers;
}

/* The point farthest from the first, apart from what lies along `axis`. */
static guint farthest(const TrCarrier *link, TrVec3 axis, double *distance)
{
  guint best = 0;
  *distance = 0;
  for (guint i = 1; i < link->n_points; i++) {
    const double away = tr_length(tr_reject(tr_sub(link->rest[i], link->rest[0]), axis));
    if (away > *distance) {
      *distance = away;
      best = i;
    }
  }
  return best;
}

/* Points in line say nothing of a twist about that line, so they turn as little as they can. */
static TrQuat turn_of_link(const TrCarrier *link, const TrVec3 *at)
{
  double length = 0;
  double width = 0;
  const guint b = farthest(link, tr_vec(0, 0, 0), &length);
  const TrVec3 was = tr_sub(link->rest[b], link->rest[0]);
  const TrVec3 is = tr_sub(at[link->anchors[b]], at[link->anchors[0]]);
  const guint c = farthest(link, tr_unit(was), &width);
  if (width <= 1e-6 * length)
    return tr_quat_between(was, is);
  return tr_quat_times(tr_quat_facing(is, tr_sub(at[link->anchors[c]], at[link->anchors[0]])),
                       tr_quat_inverse(tr_quat_facing(was, tr_sub(link->rest[c], link->rest[0]))));
}

TrAffine tr_carrier_motion(const TrCarrier *carrier, const TrState *state)
{
  if (carrier->bone == TR_NONE)
    return tr_affine_rigid(turn_of_link(carrier, state->at), carrier->rest[0],
                           state->at[carrier->anchors[0]]);
  /* What slides is the tail. */
  const guint end = state->system->bones[carrier->bone].joint == TR_JOINT_SLIDE;
  return tr_affine_rigid(tr_bone_turn(state, carrier->bone), carrier->rest[end],
                         state->at[carrier->anchors[end]]);
}

double tr_carrier_distance(const TrCarrier *carrier, TrVec3 at)
{
  double least = INFINITY;
  for (guint i = 0; i < carrier->n_points; i++)
    least = fmin(least, tr_distance_to_segment(at, carrier->rest[i],
                                               carrier->rest[(i + 1) % carrier->n_points]));
  return least;
}

GHashTable *tr_carriers_by_name(const GArray *carriers)
{
  GHashTable *by_name = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < carriers->len; i++)
    g_hash_table_insert(by_name, tr_carrier(carriers, i)->name, GUINT_TO_POINTER(i + 1));
  return by_name;
}

guint tr_carrier_named(GHashTable *by_name, const char *name)
{
  return name ? GPOINTER_TO_UINT(g_hash_table_lookup(by_name, name)) - 1 : TR_NONE;
}
