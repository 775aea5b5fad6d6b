/* Takes vertices to the panel, and cuts off what is too near the eye or too far to the side. All is
 * in doubles until then, so that any zoom holds. */
#include "src/draw/raster-panel.h"
#include "src/skin/parallel.h"

enum { N_SIDES = 5, CHORE = 16384 };

/* A place before the division by w. */
typedef struct {
  double x, y, depth, w;
} Sighting;

static inline Sighting sight(const TrPanel *panel, TrFloat3 position)
{
  const TrCamera *camera = &panel->view->camera;
  const TrVec3 offset = tr_sub(tr_widen(position), camera->centre);
  const double nearness = tr_dot(offset, panel->lens.back);
  const double w = 1 - nearness * panel->lens.convergence;
  return (Sighting){
      panel->middle.x * w + tr_dot(offset, panel->lens.right) * (camera->scale * panel->zoom.x),
      panel->middle.y * w - tr_dot(offset, panel->lens.up) * (camera->scale * panel->zoom.y),
      nearness * camera->scale, w};
}

/* Negative beyond that side. */
static inline double room_to(Sighting at, guint side)
{
  if (side == 0)
    return at.w - TR_NEAREST;
  const double along = side <= 2 ? at.x : at.y;
  return TR_GUARD * at.w + (side % 2 ? along : -along);
}

static inline gint32 to_steps(double samples)
{
  /* While it is positive, the cast rounds down. */
  return (gint32)((samples + (2 * TR_GUARD - 0.5)) * TR_STEPS + 0.5) - 2 * TR_GUARD * TR_STEPS;
}

static inline TrSpot snap(Sighting at)
{
  const double k = 1 / at.w;
  return (TrSpot){to_steps(at.x * k), to_steps(at.y * k), (float)(at.depth * k), (float)k};
}

static inline TrSpot spot_of(Sighting at)
{
  if (at.w >= TR_NEAREST && fabs(at.x) < TR_GUARD * at.w && fabs(at.y) < TR_GUARD * at.w)
    return snap(at);
  TrSpot spot = {.x = TR_ASTRAY};
  for (guint side = 0; side < N_SIDES; side++)
    spot.y |= (room_to(at, side) < 0) << side;
  return spot;
}

typedef struct {
  const TrPanel *panel;
  const TrRasterItem *item;
  TrSpot *spots;
} Job;

static void project_chore(guint chore, gpointer data)
{
  const Job *job = data;
  const guint end = MIN((chore + 1) * CHORE, job->item->surface->n_vertices);
  for (guint i = chore * CHORE; i < end; i++)
    job->spots[i] = spot_of(sight(job->panel, job->item->positions[i]));
}

void tr_panel_project(const TrPanel *panel, const TrRasterItem *item, TrSpot *spots)
{
  tr_in_parallel((item->surface->n_vertices + CHORE - 1) / CHORE, project_chore,
                 &(Job){panel, item, spots});
}

typedef struct {
  Sighting at;
  TrVec3 shares;
  gboolean starts_edge;
} Corner;

typedef struct {
  guint n;
  Corner corners[TR_MOST_CUT_CORNERS];
} Outline;

/* Always from the inside, so that both triangles on an edge find the very same place. */
static Corner crossing(Corner inside, Corner outside, guint side, gboolean starts_edge)
{
  const Sighting a = inside.at;
  const Sighting b = outside.at;
  const double t = room_to(a, side) / (room_to(a, side) - room_to(b, side));
  return (Corner){{a.x + t * (b.x - a.x), a.y + t * (b.y - a.y), a.depth + t * (b.depth - a.depth),
                   a.w + t * (b.w - a.w)},
                  tr_lerp(inside.shares, outside.shares, t),
                  starts_edge};
}

/* Only rounding could make more corners than there is room for. */
static void add_corner(Outline *outline, Corner corner)
{
  if (outline->n < TR_MOST_CUT_CORNERS)
    outline->corners[outline->n++] = corner;
}

static Outline cut(const Outline *whole, guint side)
{
  Outline left = {0};
  for (guint i = 0; i < whole->n; i++) {
    const Corner from = whole->corners[i];
    const Corner to = whole->corners[(i + 1) % whole->n];
    const gboolean starts_inside = room_to(from.at, side) >= 0;
    if (starts_inside)
      add_corner(&left, from);
    if (starts_inside != (room_to(to.at, side) >= 0))
      add_corner(&left, starts_inside ? crossing(from, to, side, FALSE)
                                      : crossing(to, from, side, from.starts_edge));
  }
  return left;
}

void tr_panel_clip(const TrPanel *panel, const TrRasterItem *item, guint triangle, TrPolygon *left)
{
  left->n = 0;
  Outline outline = {0};
  for (guint k = 0; k < 3; k++) {
    const Sighting at =
        sight(panel, item->positions[item->surface->triangles[triangle].corners[k]]);
    if (!isfinite(at.x + at.y + at.depth + at.w))
      return;
    add_corner(&outline, (Corner){at, tr_axis(k), TRUE});
  }
  for (guint side = 0; side < N_SIDES; side++)
    outline = cut(&outline, side);
  for (guint i = 0; i < outline.n; i++) {
    Sighting at = outline.corners[i].at;
    /* A cut through a triangle that is vastly larger than the view may miss by rounding. */
    at.w = fmax(at.w, TR_NEAREST);
    at.x = CLAMP(at.x, -TR_GUARD * at.w, TR_GUARD * at.w);
    at.y = CLAMP(at.y, -TR_GUARD * at.w, TR_GUARD * at.w);
    left->spots[i] = snap(at);
    left->shares[i] = tr_narrow(outline.corners[i].shares);
    left->starts_edge[i] = outline.corners[i].starts_edge;
  }
  left->n = outline.n;
}
