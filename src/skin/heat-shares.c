#include "src/skin/heat-shares.h"

static const float NEGLIGIBLE = 1e-3F, NOTICEABLE = 0.1F;

static gboolean outweighs(float weight, guint joint, const TrShares *shares, guint place)
{
  return weight > shares->weights[place] ||
         (weight == shares->weights[place] && joint < shares->joints[place]);
}

void tr_shares_offer(TrShares *shares, guint joint, double weight)
{
  guint place = TR_N_SHARES - 1;
  if (!(weight > 1e-6) || !outweighs((float)weight, joint, shares, place))
    return;
  for (; place > 0 && outweighs((float)weight, joint, shares, place - 1); place--) {
    shares->weights[place] = shares->weights[place - 1];
    shares->joints[place] = shares->joints[place - 1];
  }
  shares->weights[place] = (float)weight;
  shares->joints[place] = (guint16)joint;
}

guint tr_shares_width(const TrShares *shares, guint n_vertices)
{
  for (guint v = 0; v < n_vertices; v++)
    if (shares[v].weights[4] > NOTICEABLE)
      return 8;
  return 4;
}

/* Taking the heaviest weight that is left out from all the others brings a joint to zero just
 * where another takes its place, so nothing jumps. */
void tr_shares_write(const TrShares *shares, const TrWeights *weights, guint vertex)
{
  const guint width = weights->width;
  const float cut = MIN(MAX(shares->weights[width], NEGLIGIBLE), 0.9F * shares->weights[0]);
  for (guint i = 0; i < width; i++) {
    weights->joints[(gsize)vertex * width + i] = shares->joints[i];
    weights->weights[(gsize)vertex * width + i] = MAX(shares->weights[i] - cut, 0);
  }
  tr_weights_tidy(weights, vertex);
}
