#include "src/capture/series.h"

gboolean tr_series_bridge(TrVec3 *series, guint n)
{
  guint known = TR_NONE;
  for (guint i = 0; i < n; i++) {
    if (isnan(series[i].x))
      continue;
    for (guint k = known + 1; k < i; k++)
      series[k] = known == TR_NONE
                      ? series[i]
                      : tr_lerp(series[known], series[i], (double)(k - known) / (i - known));
    known = i;
  }
  for (guint k = known + 1; known != TR_NONE && k < n; k++)
    series[k] = series[known];
  return known != TR_NONE;
}

/* Past an end it goes on as its own image through that end. */
static TrVec3 extended(const TrVec3 *series, gint64 last, gint64 index)
{
  if (index >= 0 && index <= last)
    return series[index];
  const gint64 end = index < 0 ? 0 : last;
  return tr_sub(tr_scale(series[end], 2), series[2 * end - index]);
}

/* The mean of the values within `radius`, and of the next two with a weight of `rim`. */
static void blur(TrVec3 *series, guint n, gint64 radius, double rim)
{
  g_autofree TrVec3 *old = g_memdup2(series, n * sizeof(TrVec3));
  TrVec3 sum = {0};
  for (gint64 i = -radius; i <= radius; i++)
    sum = tr_add(sum, extended(old, n - 1, i));
  for (gint64 i = 0; i < n; i++) {
    const TrVec3 next = extended(old, n - 1, i + radius + 1);
    const TrVec3 edges = tr_add(extended(old, n - 1, i - radius - 1), next);
    series[i] = tr_scale(tr_add_scaled(sum, edges, rim), 1 / (2 * ((double)radius + rim) + 1));
    sum = tr_add(sum, tr_sub(next, extended(old, n - 1, i - radius)));
  }
}

/* Three extended box filters, each with a third of the variance (Gwosdek and others, 2011). */
void tr_series_smooth(TrVec3 *series, guint n, double deviation)
{
  enum { PASSES = 3 };
  if (n < 3 || deviation <= 0)
    return;
  const double variance = pow(fmin(deviation, n - 2), 2) / PASSES;
  const double radius = floor((sqrt(12 * variance + 1) - 1) / 2);
  const double rim = (2 * radius + 1) * (variance - radius * (radius + 1) / 3) /
                     (2 * (pow(radius + 1, 2) - variance));
  for (guint pass = 0; pass < PASSES; pass++)
    blur(series, n, (gint64)radius, rim);
}
