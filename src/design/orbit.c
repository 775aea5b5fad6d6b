#include "src/design/orbit.h"

static TrOrbit *orbit_of(const TrTravel *travel, const TrCourse *course)
{
  const GArray *points = g_array_index(travel->traces, TrTrace, 0).points;
  const guint last = points->len - 1;
  TrOrbit *orbit = g_new(TrOrbit, 1);
  *orbit = (TrOrbit){g_array_new(FALSE, FALSE, sizeof(TrComplex)),
                     g_array_index(travel->spans, TrSpan, 0), 1};
  for (guint i = 0; i < (orbit->span.turns ? last : 2 * last); i++) {
    const TrVec3 at = g_array_index(points, TrVec3, MIN(i, 2 * last - i));
    const TrComplex place = (tr_complex_of(at) - course->centre) / course->size;
    g_array_append_val(orbit->places, place);
  }
  return orbit;
}

TrOrbit *tr_orbit_new(const TrAssembly *assembly, TrId point, const TrCourse *course)
{
  const guint anchor = tr_assembly_anchor(assembly, point);
  g_autoptr(GArray) gangs = tr_gangs_new(assembly->compiled, assembly->state);
  for (guint i = 0; i < gangs->len; i++) {
    g_autoptr(GArray) alone = g_array_new(FALSE, FALSE, sizeof(TrGang));
    g_array_append_val(alone, g_array_index(gangs, TrGang, i));
    g_autoptr(TrTravel) travel = tr_survey(assembly->state, alone, (TrIndices){&anchor, 1});
    if (travel && travel->traces->len > 0)
      return orbit_of(travel, course);
  }
  return NULL;
}

void tr_orbit_free(TrOrbit *orbit)
{
  g_array_unref(orbit->places);
  g_free(orbit);
}

double tr_orbit_size(const TrOrbit *orbit)
{
  const TrComplex *at = &g_array_index(orbit->places, TrComplex, 0);
  double size = 0;
  for (guint i = 1; i < orbit->places->len; i++)
    size = fmax(size, tr_modulus(at[i] - at[0]));
  return size;
}

double tr_orbit_jerkiness(const TrOrbit *orbit)
{
  const guint n = orbit->places->len;
  const TrComplex *at = &g_array_index(orbit->places, TrComplex, 0);
  double speed = DBL_MIN;
  double jerk = DBL_MIN;
  for (guint i = 3; i < n; i++) {
    speed += tr_squared(at[i - 1] - at[i - 2]);
    jerk += tr_squared(at[i] - 3 * at[i - 1] + 3 * at[i - 2] - at[i - 3]);
  }
  return sqrt(jerk / speed) * pow(n / (2 * G_PI), 2);
}

/* The cubic through the four nearest places. */
static void place_at(gconstpointer mechanism, TrComplex turn, guint width, TrComplex *out)
{
  const TrOrbit *orbit = mechanism;
  const guint n = orbit->places->len;
  const double position = (1 + orbit->sense * carg(turn) / (2 * G_PI)) * n;
  const guint index = isfinite(position) ? (guint)position : n;
  const double u = position - index;
  const double weights[] = {-u * (u - 1) * (u - 2) / 6, (u + 1) * (u - 1) * (u - 2) / 2,
                            -(u + 1) * u * (u - 2) / 2, (u + 1) * u * (u - 1) / 6};
  *out = 0;
  for (guint k = 0; k < G_N_ELEMENTS(weights); k++)
    *out += weights[k] * g_array_index(orbit->places, TrComplex, (index + k - 1) % n);
}

TrLap tr_orbit_lap(const TrOrbit *orbit)
{
  return (TrLap){place_at, orbit};
}
