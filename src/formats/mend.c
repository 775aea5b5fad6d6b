#include "src/formats/mend.h"

#include <float.h>

gboolean tr_floats_are_finite(const float *numbers, gsize n)
{
  for (gsize i = 0; i < n; i++)
    if (!isfinite(numbers[i]))
      return FALSE;
  return TRUE;
}

static gboolean is_unit(TrFloat3 normal)
{
  return fabs(tr_dot(tr_widen(normal), tr_widen(normal)) - 1) < 1e-5;
}

void tr_mend_normals(TrSurface *surface, const guint *same)
{
  guint n_good = 0;
  while (surface->normals && n_good < surface->n_vertices && is_unit(surface->normals[n_good]))
    n_good++;
  if (surface->normals && n_good == surface->n_vertices)
    return;
  TrFloat3 *given = g_steal_pointer(&surface->normals);
  tr_surface_find_normals(surface, same);
  for (guint v = 0; given && v < surface->n_vertices; v++) {
    const double length = tr_length(tr_widen(given[v]));
    if (length > 0 && isfinite(length))
      surface->normals[v] = is_unit(given[v]) ? given[v] : tr_narrow(tr_unit(tr_widen(given[v])));
  }
  tr_shared_clear(&given);
}

static TrQuat unit_within(TrQuat turn, double tolerance)
{
  const double square = turn.w * turn.w + tr_dot(turn.v, turn.v);
  if (!isnormal(square))
    return TR_NO_TURN;
  return fabs(square - 1) < tolerance ? turn : tr_quat_unit(turn);
}

TrQuat tr_mend_turn(TrQuat turn)
{
  return unit_within(turn, 1e-14);
}

/* Others may own the array too, so the first change is to a copy. */
static void change(float **array, gboolean *is_own, gsize index, float value)
{
  if ((*array)[index] == value)
    return;
  if (!*is_own) {
    float *copy = tr_shared_copy(*array);
    g_atomic_rc_box_release(*array);
    *array = copy;
    *is_own = TRUE;
  }
  (*array)[index] = value;
}

static void mend_rotations(TrChannel *channel)
{
  gboolean is_own = FALSE;
  for (gsize key = 0; key < channel->n_keys; key++) {
    const gsize first = 4 * (channel->between == TR_BETWEEN_CUBIC ? 3 * key + 1 : key);
    const float *at = channel->values + first;
    const TrQuat turn = unit_within((TrQuat){at[3], {at[0], at[1], at[2]}}, 1e-6);
    const double parts[] = {turn.v.x, turn.v.y, turn.v.z, turn.w};
    for (guint k = 0; k < 4; k++)
      change(&channel->values, &is_own, first + k, (float)parts[k]);
  }
}

void tr_mend_channel(TrChannel *channel, float earliest)
{
  gboolean is_own = FALSE;
  for (guint key = 0; key < channel->n_keys; key++) {
    change(&channel->times, &is_own, key, MAX(channel->times[key], earliest));
    earliest = nextafterf(channel->times[key], FLT_MAX);
  }
  if (channel->moves == TR_MOVES_ROTATION)
    mend_rotations(channel);
}

static const guint colour_shifts[] = {16, 8, 0, 24};

guint32 tr_colour_pack(const double parts[4])
{
  guint32 colour = 0;
  for (guint k = 0; k < 4; k++)
    colour |= (guint32)lrint(255 * fmin(fmax(parts[k], 0), 1)) << colour_shifts[k];
  return colour;
}

void tr_colour_unpack(guint32 colour, double parts[4])
{
  for (guint k = 0; k < 4; k++)
    parts[k] = (colour >> colour_shifts[k] & 0xFF) / 255.0;
}

TrMaterial *tr_add_plain_material(TrAsset *asset, const char *name, gboolean has_colours)
{
  static const double warm_grey[] = {0.68, 0.63, 0.56};
  TrMaterial *material = tr_asset_add_material(asset, name);
  material->is_two_sided = TRUE;
  if (!has_colours)
    memcpy(material->colour, warm_grey, sizeof warm_grey);
  return material;
}

gpointer tr_shared_from_array(GArray *array)
{
  const gsize size = g_array_get_element_size(array);
  gpointer copy = g_atomic_rc_box_alloc0((array->len + 1) * size);
  return array->len ? memcpy(copy, array->data, array->len * size) : copy;
}

void tr_surface_take_runs(TrSurface *surface, GArray *triangles, GArray *runs)
{
  surface->n_triangles = triangles->len;
  surface->triangles = tr_shared_from_array(triangles);
  surface->n_runs = runs->len;
  surface->runs = tr_shared_from_array(runs);
}
