/* Markers never agree exactly, so the posture steps when one comes or goes. The step is what the
 * speeds on either side do not account for, and each side takes up half of it. */
#include "src/capture/fit-steps.h"

/* Seconds on each side. */
#define SEAM_WIDTH 0.06

static void close_seam(TrPosture *postures, guint n, guint frame, guint width)
{
  const TrPosture after = postures[frame];
  TrPosture expected = postures[frame - 1];
  tr_posture_shift(&expected, &postures[frame - 2], &postures[frame - 1], 0.5);
  tr_posture_shift(&expected, &after, &postures[frame + 1], 0.5);
  for (guint i = 0; i < width; i++) {
    const double part = 0.5 * (1 - (i + 0.5) / (width + 0.5));
    if (i < frame)
      tr_posture_shift(&postures[frame - 1 - i], &expected, &after, part);
    if (frame + i < n)
      tr_posture_shift(&postures[frame + i], &expected, &after, -part);
  }
}

void tr_fit_close_seams(const TrPerson *person, TrPosture *postures)
{
  enum { WIDEST = 60 };
  const guint n = person->capture->n_frames;
  const guint width = (guint)fmin(ceil(SEAM_WIDTH * person->capture->rate), WIDEST);
  TrSighting sightings[2];
  for (guint f = 1; f + 1 < n; f++) {
    tr_sighting_init(&sightings[f % 2], person, f);
    if (f > 1 &&
        memcmp(sightings[0].is_seen, sightings[1].is_seen, person->n_pins * sizeof(gboolean)) != 0)
      close_seam(postures, n, f, width);
  }
}
