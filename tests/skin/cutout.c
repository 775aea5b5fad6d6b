#include "src/skin/cutout.h"
#include "tests/support.h"

enum { SIDE = 200 };
static const guint32 BLACK = 0xFF000000, WHITE = 0xFFFFFFFF;

static TrPixels canvas(guint width, guint height, guint32 colour)
{
  const TrPixels pixels = {width, height, g_new(guint32, (gsize)width * height)};
  for (guint i = 0; i < width * height; i++)
    pixels.pixels[i] = colour;
  return pixels;
}

/* Rows count from the top. */
static TrVec3 centre_of(TrPixels pixels, guint index)
{
  const guint row = index / pixels.width;
  return xy(index % pixels.width + 0.5, pixels.height - row - 0.5);
}

static void paint_disc(TrPixels pixels, TrVec3 centre, double radius, guint32 colour)
{
  for (guint i = 0; i < pixels.width * pixels.height; i++)
    if (tr_distance(centre_of(pixels, i), centre) < radius)
      pixels.pixels[i] = colour;
}

static TrAsset *cut(TrPixels pixels, double density, TrBackground background, GError **error)
{
  g_autoptr(TrImage) image = tr_image_new_from_pixels(pixels);
  return tr_cutout_of_picture(image, density, background, NULL, error);
}

static const TrSurface *surface_of(const TrAsset *asset)
{
  g_assert_nonnull(asset);
  return tr_mesh_surface(tr_asset_mesh(asset, 0), 0);
}

static TrPixels texture_of(const TrAsset *asset)
{
  return tr_asset_material(asset, 0)->maps[TR_MAP_COLOUR].image->levels[0];
}

static TrVec3 corner(const TrSurface *surface, guint triangle, guint k)
{
  return tr_widen(surface->positions[surface->triangles[triangle].corners[k % 3]]);
}

typedef struct {
  double area, least_angle;
} Measures;

static Measures measure(const TrAsset *asset)
{
  const TrSurface *surface = surface_of(asset);
  Measures measures = {0, 180};
  for (guint t = 0; t < surface->n_triangles; t++)
    for (guint k = 0; k < 3; k++) {
      const TrVec3 a = tr_sub(corner(surface, t, k + 1), corner(surface, t, k));
      const TrVec3 b = tr_sub(corner(surface, t, k + 2), corner(surface, t, k));
      g_assert_cmpfloat(tr_cross_z(a, b), >, 0);
      measures.area += tr_cross_z(a, b) / 6;
      measures.least_angle = fmin(measures.least_angle, tr_angle_between(a, b) / TR_DEGREE);
    }
  return measures;
}

static gboolean covers(const TrAsset *asset, TrVec3 at)
{
  const TrSurface *surface = surface_of(asset);
  for (guint t = 0; t < surface->n_triangles; t++) {
    guint k = 0;
    while (k < 3 && tr_cross_z(tr_sub(corner(surface, t, k), at),
                               tr_sub(corner(surface, t, k + 1), at)) >= 0)
      k++;
    if (k == 3)
      return TRUE;
  }
  return FALSE;
}

static void assert_covers_all(const TrAsset *asset)
{
  const TrPixels pixels = texture_of(asset);
  for (guint i = 0; i < pixels.width * pixels.height; i++)
    for (guint k = 0; k < 4 && pixels.pixels[i]; k++)
      g_assert_true(covers(asset, polar(centre_of(pixels, i), 0.7, 45 + 90 * k)));
}

static TrPixels ring_and_island(void)
{
  const TrPixels pixels = canvas(SIDE, SIDE, 0);
  paint_disc(pixels, xy(70, 130), 60, BLACK);
  paint_disc(pixels, xy(70, 130), 30, 0);
  paint_disc(pixels, xy(156, 130), 20, BLACK);
  paint_disc(pixels, xy(25, 130), 2, 0);
  paint_disc(pixels, xy(100, 20), 10, BLACK);
  return pixels;
}

static void test_holes_and_islands(void)
{
  g_autoptr(TrAsset) asset = cut(ring_and_island(), 40, TR_BACKGROUND_AUTO, NULL);
  const double painted = G_PI * (60 * 60 - 30 * 30 + 20 * 20 + 10 * 10);
  g_assert_cmpfloat_with_epsilon(measure(asset).area / painted, 1.07, 0.07);
  g_assert_cmpfloat(measure(asset).least_angle, >, 25);
  g_assert_false(covers(asset, xy(70, 130)));
  g_assert_false(covers(asset, xy(133, 130)));
  g_assert_true(covers(asset, xy(25, 130)));
  g_assert_true(covers(asset, xy(100, 20)));
  const TrSurface *surface = surface_of(asset);
  for (guint v = 0; v < surface->n_vertices; v++) {
    assert_near(xy(SIDE * surface->uvs[v].u, SIDE * (1 - surface->uvs[v].v)),
                tr_widen(surface->positions[v]), 1e-4);
    assert_near(tr_widen(surface->normals[v]), tr_axis(2), 0);
  }
  const TrMaterial *material = tr_asset_material(asset, 0);
  g_assert_true(material->is_unlit && material->is_two_sided && material->alpha == TR_ALPHA_BLEND);
}

static gpointer cut_ring(gpointer unused)
{
  return cut(ring_and_island(), 60, TR_BACKGROUND_AUTO, NULL);
}

static void test_same_on_every_thread(void)
{
  GThread *threads[4];
  for (guint i = 0; i < G_N_ELEMENTS(threads); i++)
    threads[i] = g_thread_new(NULL, cut_ring, NULL);
  g_autoptr(TrAsset) first = cut_ring(NULL);
  for (guint i = 0; i < G_N_ELEMENTS(threads); i++) {
    g_autoptr(TrAsset) other = g_thread_join(threads[i]);
    const TrSurface *a = surface_of(first), *b = surface_of(other);
    g_assert_cmpmem(a->positions, a->n_vertices * sizeof(TrFloat3), b->positions,
                    b->n_vertices * sizeof(TrFloat3));
    g_assert_cmpmem(a->triangles, a->n_triangles * sizeof(TrTriangle), b->triangles,
                    b->n_triangles * sizeof(TrTriangle));
  }
}

static void test_specks(void)
{
  const TrPixels pixels = canvas(600, 600, 0);
  paint_disc(pixels, xy(200, 200), 150, BLACK);
  paint_disc(pixels, xy(590.5, 590.5), 1, BLACK);
  g_autoptr(TrAsset) asset = cut(pixels, 40, TR_BACKGROUND_AUTO, NULL);
  g_assert_false(covers(asset, xy(590.5, 590.5)));
  g_assert_cmpuint(asset->notes->len, ==, 1);
}

/* A black ring with soft edges and a break, on paper that is grainy and darker to one side. */
static TrPixels scan(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  const TrPixels pixels = canvas(400, 400, 0);
  for (guint i = 0; i < 400 * 400; i++) {
    const TrVec3 at = centre_of(pixels, i);
    const double ink = 4 - fabs(tr_distance(at, xy(200, 200)) - 150);
    const gboolean is_break = at.x > 200 && fabs(at.y - 200) < 1;
    const double paper = 215 + at.x / 12 + g_rand_double_range(random, -5, 5);
    pixels.pixels[i] = BLACK | 0x010101 * (guint)(paper * (is_break ? 1 : 1 - CLAMP(ink, 0, 1)));
  }
  return pixels;
}

static void test_paper_is_removed(void)
{
  g_autoptr(TrAsset) asset = cut(scan(), 40, TR_BACKGROUND_AUTO, NULL);
  g_assert_cmpfloat_with_epsilon(measure(asset).area / (G_PI * 154 * 154), 1.02, 0.02);
  const TrPixels pixels = texture_of(asset);
  for (guint i = 0; i < 400 * 400; i++) {
    const TrVec3 at = centre_of(pixels, i);
    const double ink = 154 - tr_distance(at, xy(200, 200));
    if (fabs(at.y - 200) < 5 && at.x > 340)
      continue;
    g_assert_cmpfloat_with_epsilon((pixels.pixels[i] >> 24) / 255.0, CLAMP(ink, 0, 1), 0.15);
    if (ink < 3)
      g_assert_cmpuint(pixels.pixels[i] & 0xFF, <, 16);
  }
}

static void test_whole_rectangle(void)
{
  g_autoptr(TrAsset) kept = cut(scan(), 20, TR_BACKGROUND_KEEP, NULL);
  g_assert_cmpfloat_with_epsilon(measure(kept).area, 400 * 400, 1e-6);
  g_assert_cmpfloat(measure(kept).least_angle, >, 25);
  const double equilateral = 20 * 20 * sqrt(3) / 4;
  g_assert_cmpfloat_with_epsilon(surface_of(kept)->n_triangles * equilateral / (400 * 400), 1, 0.1);

  const TrPixels photograph = canvas(90, 50, 0);
  for (guint i = 0; i < 90 * 50; i++)
    photograph.pixels[i] = BLACK | i * 2654435761U;
  g_autoptr(TrAsset) busy = cut(photograph, 20, TR_BACKGROUND_AUTO, NULL);
  g_assert_cmpfloat_with_epsilon(measure(busy).area, 90 * 50, 1e-6);
}

static void assert_refused(TrAsset *asset, GError **error, const char *word)
{
  g_assert_null(asset);
  g_assert_nonnull(strstr((*error)->message, word));
  g_clear_error(error);
}

static void test_refusals(void)
{
  GError *error = NULL;
  assert_refused(cut(canvas(30, 20, 0), 40, TR_BACKGROUND_AUTO, &error), &error, "transparent");
  assert_refused(cut(canvas(30, 20, WHITE), 40, TR_BACKGROUND_AUTO, &error), &error, "blank");
  assert_refused(cut(canvas(1, 1, BLACK), 40, TR_BACKGROUND_AUTO, &error), &error, "blank");
  const TrVec3 line[] = {{0, 0, 0}, {1, 1, 0}, {2, 2, 0}, {NAN, 0, 0}};
  assert_refused(tr_cutout_of_outline(line, 2, 40, &error), &error, "three");
  assert_refused(tr_cutout_of_outline(line, 3, 40, &error), &error, "no area");
  assert_refused(tr_cutout_of_outline(line, 4, 40, &error), &error, "far");
  const TrVec3 tiny[] = {{0, 0, 0}, {1e-60, 0, 0}, {0, 1e-60, 0}};
  assert_refused(tr_cutout_of_outline(tiny, 3, 40, &error), &error, "no area");
  TrVec3 star[301];
  for (guint i = 0; i < G_N_ELEMENTS(star); i++)
    star[i] = tr_polar(1, 2 * G_PI * i * 150 / 301);
  assert_refused(tr_cutout_of_outline(star, 301, 40, &error), &error, "crossings");
}

static void test_cancelling(void)
{
  for (guint i = 0; i < 2; i++) {
    g_autoptr(TrImage) image = tr_image_new_from_pixels(i ? scan() : ring_and_island());
    GError *error = NULL;
    TrProgress progress = {.cancelled = TRUE};
    g_assert_null(tr_cutout_of_picture(image, 40, TR_BACKGROUND_AUTO, &progress, &error));
    g_assert_no_error(error);
  }
}

static gboolean is_in_pattern(GRand *random, guint pattern, guint x, guint y, guint period)
{
  if (pattern == 0)
    return (x / period + y / period) % 2 == 0;
  if (pattern == 1)
    return (x + y) % (3 * period) == 0 || y == period;
  if (pattern == 2)
    return g_rand_int_range(random, 0, (int)(period * period)) == 0;
  return sin(3.0 * x / period) + sin((2.0 * y + x) / period) > g_rand_double(random);
}

static void test_any_picture(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  double least_angle = 180;
  for (guint trial = 0; trial < (g_test_thorough() ? 2000 : 60); trial++) {
    const guint width = (guint)g_rand_int_range(random, 1, 60);
    const TrPixels pixels = canvas(width, (guint)g_rand_int_range(random, 2, 60), 0);
    const guint period = (guint)g_rand_int_range(random, 1, 12);
    for (guint i = 0; i < width * pixels.height; i++)
      pixels.pixels[i] = is_in_pattern(random, trial % 4, i % width, i / width, period) ? BLACK : 0;
    pixels.pixels[0] = 0x80000000;
    g_autoptr(TrAsset) asset =
        cut(pixels, g_rand_double_range(random, 2, 30), TR_BACKGROUND_AUTO, NULL);
    assert_covers_all(asset);
    const Measures measures = measure(asset);
    g_assert_cmpfloat(measures.area, <, width * pixels.height + 1e-3);
    least_angle = fmin(least_angle, measures.least_angle);
  }
  g_test_message("The least angle is %.1f degrees.", least_angle);
}

static void test_outlines_keep_their_area(void)
{
  const TrVec3 bow[] = {{0, 0, 0}, {4, 2, 0}, {4, 0, 0}, {0, 2, 0}};
  g_autoptr(TrAsset) tie = tr_cutout_of_outline(bow, 4, 20, NULL);
  g_assert_cmpfloat_with_epsilon(measure(tie).area, 4, 1e-5);
  g_autoptr(GRand) random = g_rand_new_with_seed(4);
  for (guint trial = 0; trial < (g_test_thorough() ? 3000 : 100); trial++) {
    TrVec3 corners[40];
    const guint n = 3 + trial % 37;
    const double scale = pow(10, g_rand_double_range(random, -3, 5));
    double area = 0;
    for (guint i = 0; i < n; i++)
      corners[i] = tr_polar(scale * g_rand_double_range(random, 0.1, 1), 2 * G_PI * i / n);
    for (guint i = 0; i < n; i++)
      area += tr_cross_z(corners[i], corners[(i + 1) % n]) / 2;
    g_autoptr(TrAsset) asset = tr_cutout_of_outline(corners, n, 2 + trial % 23, NULL);
    g_assert_cmpfloat_with_epsilon(measure(asset).area / area, 1, 1e-4);
  }
}

/* On a lattice, sides overlap and corners touch. */
static void test_any_scribble(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  for (guint trial = 0; trial < (g_test_thorough() ? 5000 : 150); trial++) {
    TrVec3 corners[30] = {{0, 0, 0}, {0.7, 0, 0}, {0, 0.1, 0}};
    const guint n = 3 + trial % 27;
    const int steps = trial % 2 ? 7 : 100000;
    for (guint i = 3; i < n; i++) {
      corners[i].x = 0.7 * g_rand_int_range(random, 0, steps) / steps;
      corners[i].y = 0.7 * g_rand_int_range(random, 1, steps) / steps;
    }
    g_autoptr(TrAsset) coarse = tr_cutout_of_outline(corners, n, 2, NULL);
    g_autoptr(TrAsset) fine = tr_cutout_of_outline(corners, n, 5 + trial % 20, NULL);
    g_assert_cmpfloat_with_epsilon(measure(coarse).area, measure(fine).area, 1e-6);
  }
}

static void test_slivers(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(6);
  for (guint trial = 0; trial < (g_test_thorough() ? 10000 : 300); trial++) {
    TrVec3 corners[12];
    const TrVec3 along = tr_polar(1, trial % 3 ? trial : 0);
    const double width = pow(10, g_rand_double_range(random, -5, -2));
    for (guint i = 0; i < G_N_ELEMENTS(corners); i++) {
      corners[i] = tr_scale(along, g_rand_int_range(random, 0, 12));
      corners[i] =
          tr_add_scaled(corners[i], tr_left(along), width * g_rand_int_range(random, 0, 12));
    }
    g_autoptr(TrAsset) asset =
        tr_cutout_of_outline(corners, G_N_ELEMENTS(corners), 2 + trial % 30, NULL);
    g_assert_cmpfloat(measure(asset).area, <, 12 * 12 * width);
  }
}

/* Floats are coarse there, and rounding to them must not flatten a triangle. */
static void test_far_from_the_origin(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  for (guint trial = 0; trial < 20; trial++) {
    TrVec3 corners[20];
    for (guint i = 0; i < G_N_ELEMENTS(corners); i++)
      corners[i] = tr_add(xy(1e6, 1e6), tr_polar(i % 2 ? 100 : 3, i + g_rand_double(random)));
    g_autoptr(TrAsset) asset = tr_cutout_of_outline(corners, G_N_ELEMENTS(corners), 40, NULL);
    g_assert_cmpfloat(measure(asset).least_angle, >, 0);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/cutout/holes-and-islands", test_holes_and_islands);
  g_test_add_func("/cutout/same-on-every-thread", test_same_on_every_thread);
  g_test_add_func("/cutout/specks", test_specks);
  g_test_add_func("/cutout/paper-is-removed", test_paper_is_removed);
  g_test_add_func("/cutout/whole-rectangle", test_whole_rectangle);
  g_test_add_func("/cutout/refusals", test_refusals);
  g_test_add_func("/cutout/cancelling", test_cancelling);
  g_test_add_func("/cutout/any-picture", test_any_picture);
  g_test_add_func("/cutout/outlines-keep-their-area", test_outlines_keep_their_area);
  g_test_add_func("/cutout/any-scribble", test_any_scribble);
  g_test_add_func("/cutout/slivers", test_slivers);
  g_test_add_func("/cutout/far-from-the-origin", test_far_from_the_origin);
  return g_test_run();
}
