/* Particles as they are painted, on white, with a pixel to the unit and the origin in the middle.
 */
#include "src/draw/sprays.h"

#include "src/draw/movie.h"
#include "tests/motion/play.h"

enum { SIDE = 101 };

#define LONE "P: point 0 0 0; emitter P rate=0.001 cone=0 life=2 "

static cairo_surface_t *blank(void)
{
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, SIDE, SIDE);
  cairo_t *cr = cairo_create(image);
  cairo_set_source_rgb(cr, 1, 1, 1);
  cairo_paint(cr);
  cairo_destroy(cr);
  return image;
}

/* A recording is painted as SVG and PDF are. */
static cairo_surface_t *painted(const char *records, double frame, TrView view,
                                gboolean is_recorded)
{
  g_autoptr(Play) play = play_new("%s", records);
  g_autoptr(TrFrame) made = tr_player_frame(play->player, frame);
  TrCamera camera = {.scale = 1, .width = SIDE, .height = SIDE};
  tr_camera_set_view(&camera, view);
  cairo_surface_t *image = blank();
  cairo_surface_t *recording = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, NULL);
  cairo_t *cr = cairo_create(is_recorded ? recording : image);
  tr_paint_particles(made->particles, &camera, cr);
  cairo_destroy(cr);
  cr = cairo_create(image);
  cairo_set_source_surface(cr, recording, 0, 0);
  cairo_paint(cr);
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy(cr);
  cairo_surface_destroy(recording);
  return image;
}

static TrVec3 colour_at(cairo_surface_t *image, int x, int y)
{
  const guint32 pixel = ((const guint32 *)cairo_image_surface_get_data(image))[y * SIDE + x];
  return tr_scale(tr_vec(pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255), 1 / 255.0);
}

/* Of all that has no green: its centre, and its area as z. It frees the image. */
static TrVec3 blot_of(cairo_surface_t *image)
{
  TrVec3 sum = {0};
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      sum = tr_add_scaled(sum, tr_vec(x + 0.5, y + 0.5, 1), 1 - colour_at(image, x, y).y);
  cairo_surface_destroy(image);
  return tr_vec(sum.x / sum.z, sum.y / sum.z, sum.z);
}

static void test_age(void)
{
  for (guint is_recorded = 0; is_recorded < 2; is_recorded++) {
    cairo_surface_t *image =
        painted(LONE "speed=20 size=10 end_size=30 colour=(1,0,0) end_colour=(0,0,1) end_opacity=0",
                30, TR_VIEW_FRONT, (gboolean)is_recorded);
    assert_near(colour_at(image, 50, 30), tr_vec(0.75, 0.5, 0.75), 0.015);
    const TrVec3 blot = blot_of(image);
    assert_near(tr_flat(blot), xy(50.5, 30.5), 0.05);
    g_assert_cmpfloat_with_epsilon(blot.z, G_PI * 100 / 2, 3);
  }
}

static void test_perspective(void)
{
  TrCamera camera = {.scale = 1, .width = SIDE, .height = SIDE};
  tr_camera_set_view(&camera, TR_VIEW_OBLIQUE);
  const TrVec3 at = {0, 0, 40};
  const TrVec3 blot =
      blot_of(painted(LONE "tilt=90 speed=40 size=10 colour=(0,0,0)", 30, TR_VIEW_OBLIQUE, FALSE));
  assert_near(tr_flat(blot), tr_camera_to_screen(&camera, at), 0.05);
  g_assert_cmpfloat_with_epsilon(blot.z, G_PI * pow(5 * tr_camera_scale_at(&camera, at), 2), 1.5);
}

static void test_edges(void)
{
  const TrVec3 half =
      blot_of(painted(LONE "angle=0 speed=50.5 size=20 colour=(0,0,0)", 30, TR_VIEW_FRONT, FALSE));
  g_assert_cmpfloat_with_epsilon(half.z, G_PI * 100 / 2, 1.5);
  const TrVec3 all = blot_of(painted(LONE "size=1e12 colour=(0,0,0)", 1, TR_VIEW_FRONT, FALSE));
  g_assert_cmpfloat(all.z, ==, SIDE * SIDE);
  g_assert_cmpfloat(blot_of(painted(LONE "speed=1e12", 1, TR_VIEW_OBLIQUE, FALSE)).z, ==, 0);
}

/* The view is fitted to where they get to, so the last frame has one far above the middle. */
static void test_film(void)
{
  g_autoptr(Rig) rig = rig_new("scene end=50; P: point 0 0; emitter P rate=0.001 cone=0 size=20 "
                               "colour=(1,0,0)");
  g_autoptr(TrWardrobe) wardrobe = tr_wardrobe_new();
  const TrStill style = {.width = SIDE, .height = SIDE, .palette = &tr_palette_light, .bare = TRUE};
  g_autoptr(TrMovie) movie = tr_movie_new(rig->assembly, wardrobe, &style, TR_NONE);
  g_assert_true(tr_movie_prepare(movie, NULL, 1));
  g_autoptr(TrFrame) frame = tr_movie_frame(movie, 50, NULL);
  cairo_surface_t *image = blank();
  cairo_t *cr = cairo_create(image);
  tr_movie_paint(movie, frame, cr);
  cairo_destroy(cr);
  assert_near(colour_at(image, 50, 12), tr_vec(1, 0, 0), 0);
  cairo_surface_destroy(image);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sprays/age", test_age);
  g_test_add_func("/sprays/perspective", test_perspective);
  g_test_add_func("/sprays/edges", test_edges);
  g_test_add_func("/sprays/film", test_film);
  return g_test_run();
}
