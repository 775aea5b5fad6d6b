#include "src/motion/reduce.h"

#include "src/kinds/kinds.h"
#include "src/model/names.h"
#include "src/model/number.h"

/* This keeps a long curve from taking a time that grows with its square. */
enum { LONGEST_SPAN = 1024 };

typedef struct {
  TrValueType type;
  TrVec3 *values; /* by frame */
  gboolean *is_kept;
  double slack;
} Thinning;

static double miss_at(const Thinning *thinning, guint first, guint last, guint frame)
{
  const TrVec3 *values = thinning->values;
  const TrVec3 between = tr_value_mix(thinning->type, values[first], values[last],
                                      (double)(frame - first) / (last - first));
  return tr_length(tr_value_add(thinning->type, tr_vec(0, 0, 0), between, values[frame], 1));
}

/* Douglas and Peucker's way: a span is split where it misses most, until none misses. */
static void thin(const Thinning *thinning, guint n)
{
  for (guint frame = 0; frame < n; frame++)
    thinning->is_kept[frame] =
        thinning->type == TR_VALUE_CHOICE
            ? frame == 0 || thinning->values[frame].x != thinning->values[frame - 1].x
            : frame % LONGEST_SPAN == 0 || frame == n - 1;
  for (guint first = 0; first + 1 < n && thinning->type != TR_VALUE_CHOICE;) {
    guint last = first + 1;
    while (!thinning->is_kept[last])
      last++;
    guint worst = TR_NONE;
    double most = thinning->slack;
    for (guint frame = first + 1; frame < last; frame++) {
      const double miss = miss_at(thinning, first, last, frame);
      worst = miss > most ? frame : worst;
      most = fmax(most, miss);
    }
    if (worst == TR_NONE)
      first = last;
    else
      thinning->is_kept[worst] = TRUE;
  }
}

double tr_scene_size(const TrDocument *document)
{
  const TrRecord *first = tr_document_first_of(document, &tr_kind_point);
  double size = 0;
  TR_FOREACH_RECORD (point, document)
    if (point->kind == &tr_kind_point)
      size = fmax(size, 2 * tr_distance(tr_record_position(point), tr_record_position(first)));
  return size;
}

/* A plain number counts as if its range were half a turn. */
static double slack_for(const TrField *field, const TrVec3 *values, guint n, double tolerance,
                        double size)
{
  double range = 0;
  for (guint frame = 0; frame < n; frame++)
    range = fmax(range, tr_distance(values[frame], values[0]));
  const double rounding = (tolerance > 0 ? 1e-9 : 1e-12) * range;
  if (field->unit == TR_UNIT_ANGLE)
    return rounding + tolerance;
  return rounding +
         tolerance * (field->unit == TR_UNIT_LENGTH ? TR_DEGREE * size / 5 : range / 180);
}

void tr_samples_add_keys(TrDocument *document, const TrSamples *samples, double tolerance,
                         double size, GArray *added)
{
  tr_document_give_name(document, samples->target);
  const TrField *field = &tr_document_get(document, samples->target)->kind->fields[samples->field];
  g_autofree gboolean *is_kept = g_new0(gboolean, samples->n);
  const Thinning thinning = {samples->type, samples->values, is_kept,
                             slack_for(field, samples->values, samples->n, tolerance, size)};
  thin(&thinning, samples->n);
  for (guint i = 0; i < samples->n; i++) {
    if (!is_kept[i])
      continue;
    TrRecord *key = tr_record_new(&tr_kind_key, &samples->target, 1);
    tr_record_set_number(key, TR_KEY_FRAME,
                         CLAMP(samples->first + i, -TR_LAST_FRAME, TR_LAST_FRAME));
    tr_value_set(key, tr_record_open_field(key, field),
                 tr_vector_tidy(samples->values[i],
                                tolerance > 0 ? fmax(1e4, 1e11 * thinning.slack) : size));
    tr_indices_add(added, tr_document_add(document, key));
  }
}

static void add_curve_keys(TrDocument *document, const TrStrip *strip, const TrCurve *curve,
                           double tolerance, double size, GArray *added)
{
  const guint n = (guint)(ceil(strip->end - 1e-6) - floor(strip->start)) + 1;
  g_autofree TrVec3 *values = g_new0(TrVec3, n);
  for (guint i = 0; i < n; i++)
    values[i] = tr_curve_cycled(curve, tr_strip_frame(strip, floor(strip->start) + i), strip->from,
                                strip->to, strip->cycle);
  tr_samples_add_keys(
      document,
      &(TrSamples){curve->target, curve->field, curve->type, floor(strip->start), values, n},
      tolerance, size, added);
}

gboolean tr_strip_add_keys(TrDocument *document, const TrStrip *strip, double tolerance,
                           GArray *added)
{
  const GArray *curves = strip->reel->curves;
  if ((strip->end - strip->start) * curves->len > TR_MOST_SAMPLES)
    return FALSE;
  const double size = tr_scene_size(document);
  for (guint i = 0; i < curves->len; i++)
    add_curve_keys(document, strip, &g_array_index(curves, TrCurve, i), tolerance, size, added);
  return TRUE;
}
