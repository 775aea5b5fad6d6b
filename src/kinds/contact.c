#include "src/kinds/contact.h"

#include "src/kinds/path.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>

/* The anchors of both relations are the points of the curve and then the follower. Their tallies
 * are the parameter of the place that is touched, and the follower's side: 1 for the left. */
enum { DISTANCE, N_POINTS, IS_CLOSED, TOUCHED, SIDE, N_CONTACT_VALUES };
enum { ALONG, START, END, TOUCHED_ALONG, N_TRAVEL_VALUES };

/* The follower keeps its distance from the curve. The foot slides as the anchors move, but square
 * to the normal, so that adds nothing to the gradient. */
static void contact(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const TrSpline curve = {at, (guint)values[N_POINTS], values[IS_CLOSED] != 0};
  const double u = tr_spline_foot(&curve, at[curve.n], values[TOUCHED]);
  const TrSplinePoint foot = tr_spline_at(&curve, u);
  const TrVec3 normal = tr_unit(tr_left(foot.velocity));
  out->residual[0] =
      tr_dot(normal, tr_sub(at[curve.n], foot.place)) - values[SIDE] * values[DISTANCE];
  tr_spline_chain(&curve, u, tr_neg(normal), tr_vec(0, 0, 0), out->gradient[0]);
  out->gradient[0][curve.n] = normal;
  out->tallies[0] = curve.is_closed ? fmod(u, curve.n) : u;
  out->tallies[1] = values[SIDE];
}

/* The foot's parameter, whose gradient comes from gap . velocity = 0. Like an angle it has no unit,
 * and the curve's first chord is the arm that makes a length of it. */
static void travel(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const TrSpline curve = {at, (guint)values[END] + 1, FALSE};
  const double u = tr_spline_foot(&curve, at[curve.n], values[TOUCHED_ALONG]);
  const TrSplinePoint foot = tr_spline_at(&curve, u);
  const TrVec3 gap = tr_flat(tr_sub(at[curve.n], foot.place));
  const TrVec3 along = tr_flat(foot.velocity);
  const double stiffness = tr_dot(along, along) - tr_dot(gap, foot.bend);
  const double give = stiffness > 1e-200 ? 1 / stiffness : 0;
  out->residual[0] = u - values[ALONG];
  tr_spline_chain(&curve, u, tr_scale(along, -give), tr_scale(gap, give), out->gradient[0]);
  out->gradient[0][curve.n] = tr_scale(along, give);
  out->tallies[0] = u;
}

typedef struct {
  TrRelation contact, travel;
} Relations;

#define FOR(n)                                                                                     \
  {                                                                                                \
    {(n) + 1, N_CONTACT_VALUES, 1, TR_QUANTITY_POSITION, contact, 2},                              \
    {                                                                                              \
      (n) + 1, N_TRAVEL_VALUES, 1, TR_QUANTITY_ANGLE, travel, 1                                    \
    }                                                                                              \
  }
#define FOR_SIX(n) FOR(n), FOR((n) + 1), FOR((n) + 2), FOR((n) + 3), FOR((n) + 4), FOR((n) + 5)

/* A relation has a set number of anchors, so there is a pair for each number of points. */
static const Relations by_points[] = {FOR(0),      FOR_SIX(1),  FOR_SIX(7), FOR_SIX(13),
                                      FOR_SIX(19), FOR_SIX(25), FOR_SIX(31)};
G_STATIC_ASSERT(G_N_ELEMENTS(by_points) == TR_MOST_CURVE_POINTS + 1);

static const TrRecord *path_of(const TrDocument *document, const TrRecord *record)
{
  return tr_document_get(document, record->operands[1]);
}

static gboolean keeps_left(const TrSpline *curve, TrVec3 follower, double u)
{
  if (!curve->is_closed) {
    const TrSplinePoint foot = tr_spline_at(curve, u);
    return tr_cross_z(foot.velocity, tr_sub(follower, foot.place)) >=
           -1e-6 * tr_dot(foot.velocity, foot.velocity);
  }
  const TrVec3 *p = curve->points;
  double area = 0;
  for (guint i = 2; i < curve->n; i++)
    area += tr_cross_z(tr_sub(p[i - 1], p[0]), tr_sub(p[i], p[0]));
  return area < 0;
}

void tr_build_contact(TrBuilder *builder, double distance)
{
  const guint n = builder->n_points - 1;
  guint anchors[TR_MAX_ANCHORS];
  TrVec3 at[TR_MAX_ANCHORS];
  for (guint i = 0; i <= n; i++) {
    anchors[i] = builder->points[(i + 1) % (n + 1)];
    at[i] = tr_builder_drawn(builder, anchors[i]);
  }
  const TrSpline curve = {at, n, tr_path_is_closed(path_of(builder->document, builder->record))};
  const double u = tr_spline_find_foot(&curve, at[n], distance);
  const double side = keeps_left(&curve, at[n], u) ? 1 : -1;
  tr_build(builder, &by_points[n].contact, anchors,
           (double[]){distance, n, curve.is_closed, u, side});
  if (!curve.is_closed)
    tr_problem_add(builder->problem, &by_points[n].travel, TR_ROLE_RANGE, anchors,
                   (double[]){u, 0, n - 1, u}, builder->record->id);
}

static gboolean check(const TrDocument *document, const TrRecord *record, GError **error)
{
  const TrRecord *path = path_of(document, record);
  if (!tr_path_is_spline(path))
    return tr_fail(error, _("A “%s” needs a spline. Give “%s” shape=spline."),
                   record->kind->keyword, path->name);
  if (path->n_operands > TR_MOST_CURVE_POINTS)
    return tr_fail(error, _("The path of a “%s” can have %d points at most, and “%s” has %u."),
                   record->kind->keyword, TR_MOST_CURVE_POINTS, path->name, path->n_operands);
  if (tr_indices_contain((TrIndices){path->operands, path->n_operands}, record->operands[0]))
    return tr_fail(error, _("“%s” is a point of “%s”, so it cannot run along it."),
                   tr_document_get(document, record->operands[0])->name, path->name);
  return TRUE;
}

gboolean tr_contact_check_all(const TrDocument *document, const TrKind *kind, TrId *culprit,
                              GError **error)
{
  TR_FOREACH_RECORD (record, document)
    if (record->kind == kind && !check(document, record, error)) {
      *culprit = record->id;
      return FALSE;
    }
  return TRUE;
}

gboolean tr_contact_propose(const TrDocument *document, TrRecord *record)
{
  const TrRecord *path = path_of(document, record);
  return path->n_operands <= TR_MOST_CURVE_POINTS &&
         !tr_indices_contain((TrIndices){path->operands, path->n_operands}, record->operands[0]);
}

void tr_contact_shape_path(TrDocument *document, const TrRecord *record, gboolean closed)
{
  TrRecord *path = tr_record_copy(path_of(document, record));
  tr_path_make_spline(path, closed || tr_path_is_closed(path));
  tr_document_replace(document, path);
}
