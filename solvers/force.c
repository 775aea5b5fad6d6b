#include "solvers/force.h"

#include "solvers/lists.h"

#include <string.h>

static void pull_ends(const double *values, gboolean is_cord, const TrVec3 *at,
                      const TrVec3 *velocity, TrVec3 *force)
{
  const TrVec3 along = tr_unit(tr_sub(at[1], at[0]));
  force[0] = tr_scale(along, tr_spring_tension(values, is_cord, tr_distance(at[0], at[1]),
                                               tr_dot(along, tr_sub(velocity[1], velocity[0]))));
  force[1] = tr_neg(force[0]);
}

void tr_exert_spring(const double *values, const TrVec3 *at, const TrVec3 *velocity, TrVec3 *force)
{
  pull_ends(values, FALSE, at, velocity, force);
}

void tr_exert_cord(const double *values, const TrVec3 *at, const TrVec3 *velocity, TrVec3 *force)
{
  pull_ends(values, TRUE, at, velocity, force);
}

TrLoading tr_loading_make(double metres)
{
  return (TrLoading){.forces = g_array_new(FALSE, FALSE, sizeof(TrForce)),
                     .masses = g_array_new(FALSE, FALSE, sizeof(TrMass)),
                     .strengths = g_array_new(FALSE, FALSE, sizeof(TrStrength)),
                     .pulled = g_array_new(FALSE, FALSE, sizeof(TrPulled)),
                     .limp = tr_indices_new(),
                     .world = {.obstacles = g_array_new(FALSE, FALSE, sizeof(TrObstacle)),
                               .attractors = g_array_new(FALSE, FALSE, sizeof(TrAttractor))},
                     .metres = metres};
}

#define ARRAYS_OF(loading)                                                                         \
  {                                                                                                \
    (loading)->forces, (loading)->masses, (loading)->strengths, (loading)->pulled,                 \
        (loading)->limp, (loading)->world.obstacles, (loading)->world.attractors                   \
  }

TrLoading tr_loading_share(const TrLoading *loading)
{
  GArray *const arrays[] = ARRAYS_OF(loading);
  for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
    g_array_ref(arrays[i]);
  return *loading;
}

void tr_loading_clear(TrLoading *loading)
{
  GArray *const arrays[] = ARRAYS_OF(loading);
  for (guint i = 0; i < G_N_ELEMENTS(arrays) && arrays[i]; i++)
    g_array_unref(arrays[i]);
  *loading = (TrLoading){0};
}

static void add_between(TrLoading *loading, guint a, guint b, double kilograms, guint bone)
{
  const TrMass mass = {
      .anchors = {a, b}, .shares = {0.5, 0.5}, .kilograms = kilograms, .bone = bone};
  if (kilograms > 0)
    g_array_append_val(loading->masses, mass);
}

/* Kinetic energy is quadratic along it, so Simpson's rule is exact. */
void tr_loading_add_rod(TrLoading *loading, guint a, guint b, double kilograms, guint bone)
{
  add_between(loading, a, a, kilograms / 6, bone);
  add_between(loading, a, b, kilograms * 2 / 3, bone);
  add_between(loading, b, b, kilograms / 6, bone);
}

/* So is the rule of the midpoints of the sides. */
void tr_loading_add_triangle(TrLoading *loading, const guint *corners, double kilograms)
{
  for (guint i = 0; i < 3; i++)
    add_between(loading, corners[i], corners[(i + 1) % 3], kilograms / 3, TR_NONE);
}

void tr_loading_pull(TrLoading *loading, TrProblem *problem, guint first, double seconds)
{
  g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(TrConstraint));
  g_autofree double *values =
      g_memdup2(problem->values->data, problem->values->len * sizeof(double));
  g_array_append_vals(taken, &g_array_index(problem->constraints, TrConstraint, first),
                      problem->constraints->len - first);
  g_array_set_size(problem->values, g_array_index(taken, TrConstraint, 0).value);
  g_array_set_size(problem->constraints, first);
  for (guint i = 0; i < taken->len; i++) {
    const TrConstraint *each = &g_array_index(taken, TrConstraint, i);
    if (each->role != TR_ROLE_REQUIRED) {
      tr_problem_add(problem, each->relation, each->role, each->anchors, values + each->value,
                     each->owner);
      continue;
    }
    TrPulled pulled = {.relation = each->relation,
                       .n_rows = each->n_rows,
                       .seconds = seconds,
                       .owner = each->owner};
    memcpy(pulled.anchors, each->anchors, each->relation->n_anchors * sizeof(guint));
    for (guint k = 0; k < each->relation->n_values; k++)
      pulled.values[k] = values[each->value + k];
    g_array_append_val(loading->pulled, pulled);
  }
}
