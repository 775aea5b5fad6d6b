#include "src/draw/shapes.h"
#include "solvers/hull.h"
#include "src/draw/camera.h"
#include "src/draw/crowd.h"
#include "tests/support.h"

static void test_camera(void)
{
  TrCamera camera = {.width = 800, .height = 600};
  tr_camera_fit(&camera, (TrBounds){xy(10, 10), xy(30, 20)});
  assert_near(tr_camera_to_screen(&camera, xy(20, 15)), xy(400, 300), 1e-9);
  g_assert_cmpfloat(tr_camera_to_screen(&camera, xy(10, 20)).x, >, 0);
  g_assert_cmpfloat(tr_camera_to_screen(&camera, xy(10, 20)).y, <, 300);
  const TrVec3 held = tr_camera_to_scene(&camera, xy(100, 50));
  tr_camera_zoom(&camera, xy(100, 50), 3);
  assert_near(tr_camera_to_screen(&camera, held), xy(100, 50), 1e-9);
}

static void test_hull(void)
{
  TrVec3 square[] = {{1, 1, 0}, {2, 2, 0}, {0, 2, 0}, {1, 0, 0}, {2, 0, 0}, {0, 0, 0}};
  g_assert_cmpuint(tr_convex_hull(square, 6), ==, 4);
  assert_near(square[2], xy(2, 2), 0);
  TrVec3 line[] = {{1, 1, 0}, {3, 3, 0}, {0, 0, 0}};
  g_assert_cmpuint(tr_convex_hull(line, 3), ==, 2);
}

/* The ink of a line with round ends is its area, at any slope. */
static void test_crowd_line(void)
{
  for (int degrees = 0; degrees < 360; degrees += 15) {
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 100, 100);
    cairo_t *cr = cairo_create(image);
    const TrCrowd crowd = tr_crowd_begin(cr);
    tr_crowd_line(&crowd, xy(50, 50), polar(xy(50, 50), 40, degrees), 3, (TrColour){1, 1, 1, 1});
    tr_crowd_line(&crowd, xy(-1e9, -50), xy(1e9, -60), 3, (TrColour){1, 1, 1, 1});
    tr_crowd_end(&crowd);
    double ink = 0;
    for (int i = 0; i < 100 * 100; i++)
      ink += crowd.pixels[4 * i + 1] / 255.0;
    g_assert_cmpfloat_with_epsilon(ink, 40 * 3 + G_PI * 1.5 * 1.5, 4);
    cairo_destroy(cr);
    cairo_surface_destroy(image);
  }
}

static void test_crowd_clip(void)
{
  for (int width = 20; width < 24; width++) {
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 40, 10);
    cairo_t *cr = cairo_create(image);
    cairo_rectangle(cr, 3, 0, width, 10);
    cairo_clip(cr);
    const TrCrowd crowd = tr_crowd_begin(cr);
    tr_crowd_line(&crowd, xy(-1e6, 5.5), xy(1e6, 5.5), 3, (TrColour){1, 1, 1, 1});
    tr_crowd_end(&crowd);
    for (int x = 0; x < 40; x++)
      g_assert_cmpint(crowd.pixels[5 * crowd.stride + 4 * x + 1], ==,
                      x >= 3 && x < 3 + width ? 255 : 0);
    cairo_destroy(cr);
    cairo_surface_destroy(image);
  }
}

/* Silhouettes are painted in a group, which a clip moves against the image. */
static void test_crowd_in_group(void)
{
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 40, 20);
  cairo_t *cr = cairo_create(image);
  cairo_rectangle(cr, 7, 4, 30, 12);
  cairo_clip(cr);
  cairo_push_group(cr);
  const TrCrowd crowd = tr_crowd_begin(cr);
  tr_crowd_line(&crowd, xy(-1e6, 10.5), xy(1e6, 10.5), 3, (TrColour){1, 1, 1, 1});
  tr_crowd_end(&crowd);
  cairo_pop_group_to_source(cr);
  cairo_paint_with_alpha(cr, 0.2);
  cairo_surface_flush(image);
  const guint8 *row =
      cairo_image_surface_get_data(image) + (gssize)10 * cairo_image_surface_get_stride(image);
  for (int x = 0; x < 40; x++)
    g_assert_cmpint(row[4 * x + 1], ==, x >= 7 && x < 37 ? 51 : 0);
  cairo_destroy(cr);
  cairo_surface_destroy(image);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/shapes/camera", test_camera);
  g_test_add_func("/shapes/hull", test_hull);
  g_test_add_func("/shapes/crowd-line", test_crowd_line);
  g_test_add_func("/shapes/crowd-clip", test_crowd_clip);
  g_test_add_func("/shapes/crowd-in-group", test_crowd_in_group);
  return g_test_run();
}
