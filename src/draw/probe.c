#include "src/draw/probe.h"

typedef struct {
  TrVec3 through, toward_eye;
  TrVec3 across, up; /* square to it */
  double eye;        /* how far along it that is */
} Sight;

/* Across, up, and toward the eye. */
static TrVec3 seen(const Sight *sight, TrFloat3 place)
{
  const TrVec3 arm = tr_sub(tr_widen(place), sight->through);
  return tr_vec(tr_dot(arm, sight->across), tr_dot(arm, sight->up), tr_dot(arm, sight->toward_eye));
}

/* Sets the corners' shares, and returns how near the eye it is met, or NAN. */
static double meet(const TrVec3 *places, const TrTriangle *triangle, double *shares)
{
  double area = 0;
  for (guint k = 0; k < 3; k++) {
    shares[k] =
        tr_cross_z(places[triangle->corners[(k + 1) % 3]], places[triangle->corners[(k + 2) % 3]]);
    area += shares[k];
  }
  double nearness = 0;
  for (guint k = 0; k < 3; k++) {
    shares[k] /= area;
    if (!(shares[k] >= 0))
      return NAN;
    nearness += shares[k] * places[triangle->corners[k]].z;
  }
  return nearness;
}

/* The two nearest meetings. Of flat things in one plane, the last drawn is in front. */
static void probe_piece(const Sight *sight, const TrPiece *piece, double hair, TrHit *hit,
                        double *nearest)
{
  const TrSurface *surface = piece->surface;
  g_autofree TrVec3 *places = g_new0(TrVec3, surface->n_vertices + 1);
  for (guint v = 0; v < surface->n_vertices; v++)
    places[v] = seen(sight, piece->positions[v]);
  for (guint t = 0; t < surface->n_triangles; t++) {
    TrHit met = {.piece = piece, .triangle = t};
    const double nearness = meet(places, &surface->triangles[t], met.shares);
    if (!(nearness < sight->eye))
      continue;
    if (fabs(nearness - nearest[0]) > hair)
      nearest[1] = fmax(nearest[1], fmin(nearest[0], nearness));
    if (nearness >= nearest[0] - hair) {
      nearest[0] = nearness;
      *hit = met;
    }
  }
}

TrHit tr_probe(const TrStage *stage, const TrCamera *camera, TrVec3 pixel, TrId skin)
{
  Sight sight = {.through = tr_camera_to_depth(camera, pixel, camera->centre)};
  sight.toward_eye = tr_camera_toward_eye(camera, sight.through);
  sight.across = tr_square_to(sight.toward_eye);
  sight.up = tr_cross(sight.toward_eye, sight.across);
  sight.eye = 1 / tr_camera_lens(camera).convergence;
  TrHit hit = {0};
  double nearest[] = {-INFINITY, -INFINITY};
  for (guint i = 0; i < stage->pieces->len; i++)
    if (tr_piece_shows(tr_stage_piece(stage, i), skin))
      probe_piece(&sight, tr_stage_piece(stage, i), 0.01 / camera->scale, &hit, nearest);
  if (!hit.piece)
    return hit;
  const guint corner = hit.shares[1] > hit.shares[0];
  hit.vertex = hit.piece->surface->triangles[hit.triangle]
                   .corners[hit.shares[2] > hit.shares[corner] ? 2 : corner];
  hit.at = tr_hit_place(&hit, hit.piece->positions);
  hit.inside = tr_add_scaled(hit.at, sight.toward_eye,
                             isfinite(nearest[1]) ? (nearest[1] - nearest[0]) / 2 : 0);
  return hit;
}

TrHit tr_probe_vertex(const TrStage *stage, const TrCamera *camera, TrVec3 pixel, double reach,
                      TrId skin)
{
  TrHit hit = {0};
  for (guint i = stage->pieces->len; i-- > 0;) {
    const TrPiece *piece = tr_stage_piece(stage, i);
    const guint n_corners = tr_piece_shows(piece, skin) ? 3 * piece->surface->n_triangles : 0;
    for (guint k = 0; k < n_corners; k++) {
      const guint vertex = piece->surface->triangles[k / 3].corners[k % 3];
      const TrVec3 at = tr_widen(piece->positions[vertex]);
      const double distance = tr_distance(tr_camera_to_screen(camera, at), pixel);
      if (distance < reach) {
        reach = distance;
        hit = (TrHit){.piece = piece, .triangle = k / 3, .vertex = vertex, .at = at, .inside = at};
        hit.shares[k % 3] = 1;
      }
    }
  }
  return hit;
}

TrVec3 tr_hit_place(const TrHit *hit, const TrFloat3 *positions)
{
  TrVec3 place = tr_vec(0, 0, 0);
  for (guint k = 0; k < 3; k++)
    place = tr_add_scaled(
        place, tr_widen(positions[hit->piece->surface->triangles[hit->triangle].corners[k]]),
        hit->shares[k]);
  return place;
}
