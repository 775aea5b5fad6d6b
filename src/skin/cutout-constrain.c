#include "src/skin/cutout-constrain.h"

/* Edges are named by their ends, because a flip frees them. */
typedef struct {
  GtsVertex *from, *to;
} Span;

static Span span_of(const GtsEdge *edge)
{
  return (Span){edge->segment.v1, edge->segment.v2};
}

static GtsEdge *edge_along(Span span)
{
  return (GtsEdge *)gts_vertices_are_connected(span.from, span.to);
}

/* GTS's tests of side and circle are exact. */
static int side_of(Span span, GtsVertex *vertex)
{
  const double area = gts_point_orientation(&span.from->p, &span.to->p, &vertex->p);
  return (area > 0) - (area < 0);
}

static gboolean cross(Span a, Span b)
{
  return side_of(a, b.from) * side_of(a, b.to) < 0 && side_of(b, a.from) * side_of(b, a.to) < 0;
}

/* What an edge between two triangles would become. */
static Span flipped(GtsEdge *edge)
{
  return (Span){gts_triangle_vertex_opposite(edge->triangles->data, edge),
                gts_triangle_vertex_opposite(edge->triangles->next->data, edge)};
}

static GtsEdge *first_crossing(Span span)
{
  for (const GSList *spoke = span.from->segments; spoke; spoke = spoke->next)
    for (const GSList *face = ((GtsEdge *)spoke->data)->triangles; face; face = face->next) {
      GtsEdge *edge = gts_triangle_edge_opposite(face->data, span.from);
      if (cross(span, span_of(edge)))
        return edge;
    }
  return NULL;
}

static gboolean list_crossings(Span span, GArray *crossings)
{
  GtsVertex *behind = span.from;
  for (GtsEdge *edge = first_crossing(span); edge && !GTS_IS_CONSTRAINT(edge);) {
    const Span crossing = span_of(edge), apexes = flipped(edge);
    g_array_append_val(crossings, crossing);
    GtsVertex *ahead = apexes.from == behind ? apexes.to : apexes.from;
    if (side_of(span, ahead) == 0)
      return ahead == span.to;
    const gboolean keeps_from = side_of(span, ahead) != side_of(span, crossing.from);
    behind = keeps_from ? crossing.to : crossing.from;
    edge = edge_along((Span){keeps_from ? crossing.from : crossing.to, ahead});
  }
  return FALSE;
}

static Span pop(GArray *spans)
{
  const Span last = g_array_index(spans, Span, spans->len - 1);
  g_array_set_size(spans, spans->len - 1);
  return last;
}

/* An edge that cannot be flipped yet waits for the next round. One of them always can. */
static void clear_way(GtsSurface *surface, Span span, GArray *crossings, GArray *made)
{
  while (crossings->len > 0) {
    guint n_left = 0;
    for (guint i = 0; i < crossings->len; i++) {
      Span crossing = g_array_index(crossings, Span, i);
      GtsEdge *edge = edge_along(crossing);
      if (cross(crossing, flipped(edge))) {
        crossing = flipped(edge);
        gts_edge_swap(edge, surface);
      }
      if (cross(span, crossing))
        g_array_index(crossings, Span, n_left++) = crossing;
      else
        g_array_append_val(made, crossing);
    }
    g_array_set_size(crossings, n_left);
  }
}

static void restore_delaunay(GtsSurface *surface, GArray *doubtful)
{
  while (doubtful->len > 0) {
    const Span span = pop(doubtful);
    GtsEdge *edge = edge_along(span);
    if (!edge || GTS_IS_CONSTRAINT(edge) || !edge->triangles->next)
      continue;
    const Span other = flipped(edge);
    const double depth =
        gts_point_in_circle(&other.to->p, &span.from->p, &span.to->p, &other.from->p);
    if (depth * side_of(span, other.from) <= 0)
      continue;
    gts_edge_swap(edge, surface);
    const Span sides[] = {
        {span.from, other.from}, {span.from, other.to}, {span.to, other.from}, {span.to, other.to}};
    g_array_append_vals(doubtful, sides, G_N_ELEMENTS(sides));
  }
}

gboolean tr_constrain(GtsSurface *surface, GtsVertex *from, GtsVertex *to)
{
  const Span span = {from, to};
  g_autoptr(GArray) made = g_array_new(FALSE, FALSE, sizeof(Span));
  if (!edge_along(span)) {
    g_autoptr(GArray) crossings = g_array_new(FALSE, FALSE, sizeof(Span));
    if (!list_crossings(span, crossings))
      return FALSE;
    clear_way(surface, span, crossings, made);
  }
  GtsEdge *plain = edge_along(span);
  gts_edge_replace(plain, gts_edge_new(GTS_EDGE_CLASS(gts_constraint_class()), from, to));
  gts_object_destroy(GTS_OBJECT(plain));
  restore_delaunay(surface, made);
  return TRUE;
}
