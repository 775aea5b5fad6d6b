#include "src/kinds/path.h"

#include "solvers/spline.h"
#include "src/kinds/common.h"

#include <gsl/gsl_integration.h>

enum { SHAPE, ENDS };
enum { SMOOTH, STRAIGHT, SPLINE };
enum { LINES_IN_A_SPAN = 24 };

static const TrChoice shapes[] = {
    {"smooth", NQ_("path|Smooth")}, {"straight", N_("Straight")}, {"spline", N_("Spline")}, {0}};
static const TrChoice ends[] = {{"open", NQ_("path|Open")}, {"closed", N_("Closed")}, {0}};

static const TrField fields[] = {
    {.keyword = "shape",
     .label = N_("Shape"),
     .help = N_("How it goes from point to point. A spline’s curvature never jumps"),
     .type = TR_FIELD_CHOICE,
     .choices = shapes},
    {.keyword = "ends",
     .label = N_("Ends"),
     .help = N_("Whether it comes back to its first point"),
     .type = TR_FIELD_CHOICE,
     .choices = ends},
};

/* A cubic Hermite curve. */
typedef struct {
  TrVec3 from, to, leaving, arriving;
} Span;

gboolean tr_path_is_closed(const TrRecord *path)
{
  return tr_record_number(path, ENDS) != 0;
}

gboolean tr_path_is_spline(const TrRecord *path)
{
  return tr_record_number(path, SHAPE) == SPLINE;
}

void tr_path_make_spline(TrRecord *path, gboolean closed)
{
  tr_record_set_number(path, SHAPE, SPLINE);
  tr_record_set_plainly(path, ENDS, closed != FALSE);
}

static guint count_spans(const TrRecord *path)
{
  return path->n_operands - !tr_path_is_closed(path);
}

/* Half way between the directions of its two chords, and no longer than a unit, so that a short
 * span between long ones does not loop. */
static TrVec3 direction_at(const TrRecord *path, const TrVec3 *points, guint i)
{
  const guint n = path->n_operands;
  const TrVec3 in = tr_unit(tr_sub(points[i], points[(i + n - 1) % n]));
  const TrVec3 out = tr_unit(tr_sub(points[(i + 1) % n], points[i]));
  if (!tr_path_is_closed(path) && (i == 0 || i == n - 1))
    return i == 0 ? out : in;
  return tr_length(tr_add(in, out)) > 1e-9 ? tr_unit(tr_add(in, out)) : tr_vec(0, 0, 0);
}

static Span span_of(const TrRecord *path, const TrVec3 *points, guint i)
{
  const guint next = (i + 1) % path->n_operands;
  const TrVec3 chord = tr_sub(points[next], points[i]);
  if (tr_path_is_spline(path)) {
    const TrSpline spline = {points, path->n_operands, tr_path_is_closed(path)};
    return (Span){points[i], points[next], tr_spline_at(&spline, i).velocity,
                  tr_spline_at(&spline, i + 1).velocity};
  }
  if (tr_record_number(path, SHAPE) == STRAIGHT)
    return (Span){points[i], points[next], chord, chord};
  return (Span){points[i], points[next], tr_scale(direction_at(path, points, i), tr_length(chord)),
                tr_scale(direction_at(path, points, next), tr_length(chord))};
}

static TrVec3 span_place(const Span *span, double u)
{
  const TrVec3 along = tr_lerp(span->from, span->to, u * u * (3 - 2 * u));
  return tr_add_scaled(tr_add_scaled(along, span->leaving, u * (1 - u) * (1 - u)), span->arriving,
                       u * u * (u - 1));
}

static double span_speed(double u, gpointer user_data)
{
  const Span *span = user_data;
  const TrVec3 along = tr_scale(tr_sub(span->to, span->from), 6 * u * (1 - u));
  return tr_length(tr_add_scaled(tr_add_scaled(along, span->leaving, (1 - u) * (1 - 3 * u)),
                                 span->arriving, u * (3 * u - 2)));
}

static double length_up_to(Span *span, double u)
{
  double length = 0;
  double error = 0;
  double unused[2];
  gsl_integration_qk41(&(gsl_function){span_speed, span}, 0, u, &length, &error, unused,
                       unused + 1);
  return length;
}

/* Newton's method, kept within a bracket. */
static TrVec3 place_at_length(Span *span, double length, double whole)
{
  double least = 0;
  double greatest = 1;
  double u = whole > 0 ? CLAMP(length / whole, 0, 1) : 0;
  for (guint i = 0; i < 40; i++) {
    const double over = length_up_to(span, u) - length;
    if (fabs(over) <= 1e-13 * whole)
      break;
    *(over > 0 ? &greatest : &least) = u;
    u -= over / span_speed(u, span);
    u = u > least && u < greatest ? u : (least + greatest) / 2;
  }
  return span_place(span, u);
}

GArray *tr_path_trace(const TrRecord *path, const TrVec3 *points)
{
  GArray *trace = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(TrVec3)), points, 1);
  for (guint i = 0; i < count_spans(path); i++) {
    const Span span = span_of(path, points, i);
    for (guint k = 1; k <= LINES_IN_A_SPAN; k++) {
      const TrVec3 at = span_place(&span, (double)k / LINES_IN_A_SPAN);
      g_array_append_val(trace, at);
    }
  }
  return trace;
}

TrVec3 tr_path_place(const TrDocument *document, const TrRecord *path, double fraction)
{
  g_autofree TrVec3 *points = g_new0(TrVec3, path->n_operands);
  g_autofree double *lengths = g_new0(double, path->n_operands);
  for (guint i = 0; i < path->n_operands; i++)
    points[i] = tr_record_position(tr_document_get(document, path->operands[i]));
  double left = 0;
  for (guint i = 0; i < count_spans(path); i++) {
    Span span = span_of(path, points, i);
    left += lengths[i] = length_up_to(&span, 1);
  }
  left *= tr_path_is_closed(path) ? fraction - floor(fraction) : CLAMP(fraction, 0, 1);
  guint i = 0;
  for (; i + 1 < count_spans(path) && left > lengths[i]; i++)
    left -= lengths[i];
  Span span = span_of(path, points, i);
  return place_at_length(&span, fmin(left, lengths[i]), lengths[i]);
}

const TrKind tr_kind_path = {
    .keyword = "path",
    .operands = "P Q R...",
    .label = N_("Path"),
    .help = N_("A curve through points, for another point to follow, or for a slot or a cam"),
    .prompt = N_("Click the points that it goes through, and press Enter"),
    .slots = {TR_SLOT_POLYGON},
    .provides = TR_SLOT_PATH,
    .name_stem = "path",
    TR_FIELDS(fields),
    .glyph = TR_GLYPH_PATH,
    .icon = "M2 13 C5 -3 9 19 14 3 D2 13 1.3 D14 3 1.3",
    .tool = TR_TOOL_DRAW,
    .key = 'j',
};
