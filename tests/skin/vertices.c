#include "src/skin/vertices.h"

#include "tests/skin/strip.h"

/* Asserts that every triangle faces up, and that the picture lies as it did. */
static double checked_area(const TrSurface *surface)
{
  double sum = 0;
  for (guint t = 0; t < surface->n_triangles; t++) {
    const guint32 *corners = surface->triangles[t].corners;
    const TrVec3 a = tr_widen(surface->positions[corners[0]]);
    const double area = tr_cross_z(tr_sub(tr_widen(surface->positions[corners[1]]), a),
                                   tr_sub(tr_widen(surface->positions[corners[2]]), a)) /
                        2;
    g_assert_cmpfloat(area, >, 0);
    sum += area;
  }
  for (guint v = 0; v < surface->n_vertices; v++)
    assert_near(xy(20 * surface->uvs[v].u, 2 - 4 * surface->uvs[v].v),
                tr_widen(surface->positions[v]), 1e-2);
  g_assert_cmpuint(surface->runs[0].n, ==, surface->n_triangles);
  return sum;
}

static void test_edits_inside_keep_the_shape(void)
{
  write_strip("strip.obj");
  g_autoptr(TrAsset) asset = file_load("strip.obj");
  g_auto(TrSurface) surface = tr_surface_copy(first_surface(asset));
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  guint n_moved = 0, n_removed = 0;
  for (guint i = 0; i < 300; i++) {
    const guint vertex = (guint)g_rand_int_range(random, 0, (gint)surface.n_vertices);
    const TrVec3 at = tr_widen(surface.positions[vertex]);
    if (i % 3 == 0)
      tr_surface_add_vertex(&surface, vertex, (double[]){0.2, 0.3, 0.5});
    else if (at.x == 0 || at.x == 20 || fabs(at.y) == 2)
      continue;
    else if (i % 3 == 1)
      n_moved += tr_surface_move_vertex(&surface, vertex, polar(at, 0.4, i));
    else
      n_removed += tr_surface_remove_vertex(&surface, vertex);
    g_assert_cmpfloat_with_epsilon(checked_area(&surface), 80, 1e-6);
  }
  g_assert_cmpuint(MIN(n_moved, n_removed), >, 30);
  g_assert_cmpuint(surface.n_vertices, ==, 105 + 100 - n_removed);
  g_assert_cmpuint(surface.n_triangles, ==, 160 + 2 * (100 - n_removed));
  g_assert_cmpuint(first_surface(asset)->n_vertices, ==, 105);
}

static void test_outline(void)
{
  write_strip("strip.obj");
  g_autoptr(TrAsset) asset = file_load("strip.obj");
  g_auto(TrSurface) surface = tr_surface_copy(first_surface(asset));
  g_assert_false(tr_surface_move_vertex(&surface, strip_vertex(5, 2), xy(5, 0)));
  g_assert_true(tr_surface_move_vertex(&surface, strip_vertex(5, 2), xy(5, 5)));
  assert_close(checked_area(&surface), 83);
  g_assert_true(tr_surface_remove_vertex(&surface, strip_vertex(5, 2)));
  assert_close(checked_area(&surface), 80);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/vertices/inside", test_edits_inside_keep_the_shape);
  g_test_add_func("/vertices/outline", test_outline);
  return g_test_run();
}
