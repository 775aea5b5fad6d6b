#include "src/draw/raster.h"
#include "tests/figures.h"
#include "tests/support.h"

#include <cairo-svg.h>

enum { SIDE = 300, MOST_SHEETS = 4 };

#define RED ((TrColour){1, 0, 0, 1})
#define GREEN ((TrColour){0, 1, 0, 1})
#define BLUE ((TrColour){0, 0, 1, 1})
#define WHITE ((TrColour){1, 1, 1, 1})

/* Sheets of one unlit material, before a camera with 100 pixels to the unit. */
typedef struct {
  TrRaster *raster;
  TrRasterView view;
  TrAsset *asset;
  TrMaterial *material;
  TrSurface sheets[MOST_SHEETS];
  TrRasterItem items[MOST_SHEETS];
  guint n;
  cairo_surface_t *image;
  cairo_t *cr;
} Stage;

static void set_up(Stage *stage, gconstpointer unused)
{
  *stage = (Stage){.raster = tr_raster_new(),
                   .view = {.camera = {.scale = 100, .width = SIDE, .height = SIDE}, .ink = BLUE},
                   .asset = tr_asset_new(),
                   .image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIDE, SIDE)};
  stage->material = tr_asset_add_material(stage->asset, NULL);
  stage->material->is_unlit = TRUE;
  stage->cr = cairo_create(stage->image);
}

static void tear_down(Stage *stage, gconstpointer unused)
{
  g_assert_cmpint(cairo_status(stage->cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy(stage->cr);
  cairo_surface_destroy(stage->image);
  for (guint i = 0; i < stage->n; i++)
    tr_surface_clear(&stage->sheets[i]);
  tr_asset_unref(stage->asset);
  tr_raster_free(stage->raster);
}

static TrRasterItem *add(Stage *stage, TrSurface surface, TrColour tint)
{
  TrSurface *sheet = &stage->sheets[stage->n];
  *sheet = surface;
  stage->items[stage->n] =
      (TrRasterItem){sheet, stage->asset, sheet->positions, sheet->normals, .tint = tint};
  return &stage->items[stage->n++];
}

static TrRasterItem *add_sheet(Stage *stage, guint cells, TrAffine map, TrColour tint)
{
  TrSurface sheet = sheet_new(cells, cells, 0);
  for (guint i = 0; i < sheet.n_vertices; i++)
    sheet.positions[i] = tr_narrow(tr_affine_point(map, tr_widen(sheet.positions[i])));
  tr_surface_find_normals(&sheet, NULL);
  return add(stage, sheet, tint);
}

static TrAffine square(double half_side, double z)
{
  return (TrAffine){{half_side, 0, 0}, {0, half_side, 0}, {0, 0, 1}, {0, 0, z}};
}

/* Takes a row of texels. */
static TrTexture *set_texture(const Stage *stage, const guint32 *texels, guint n, TrWrap wrap)
{
  TrTexture *texture = &stage->material->maps[TR_MAP_COLOUR];
  tr_image_unref(texture->image);
  *texture =
      (TrTexture){tr_image_new_from_pixels((TrPixels){n, 1, g_memdup2(texels, n * sizeof *texels)}),
                  wrap, wrap, FALSE};
  return texture;
}

static guint32 *pixels_of(const Stage *stage)
{
  cairo_surface_flush(stage->image);
  return (guint32 *)cairo_image_surface_get_data(stage->image);
}

static void paint(const Stage *stage)
{
  memset(pixels_of(stage), 0, sizeof(guint32[SIDE][SIDE]));
  cairo_surface_mark_dirty(stage->image);
  tr_raster_paint(stage->raster, stage->cr, &stage->view, stage->items, stage->n);
}

static guint32 pixel(const Stage *stage, int x, int y)
{
  return pixels_of(stage)[y * SIDE + x];
}

static int difference(guint32 a, guint32 b)
{
  int most = 0;
  for (guint shift = 0; shift < 32; shift += 8)
    most = MAX(most, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
  return most;
}

#define assert_pixel(stage, x, y, want) g_assert_cmpint(difference(pixel(stage, x, y), want), <=, 1)

static guint count(const Stage *stage, guint32 colour)
{
  const guint32 *pixels = pixels_of(stage);
  guint n = 0;
  for (guint i = 0; i < SIDE * SIDE; i++)
    n += pixels[i] == colour;
  return n;
}

static double painted_area(const Stage *stage)
{
  const guint32 *pixels = pixels_of(stage);
  double sum = 0;
  for (guint i = 0; i < SIDE * SIDE; i++)
    sum += (pixels[i] >> 24) / 255.0;
  return sum;
}

/* Every edge runs through the middles of pixels. */
static void test_no_seams(Stage *stage, gconstpointer unused)
{
  add_sheet(stage, 20, square(1, 0), tr_colour_fade(RED, 0.5));
  stage->view.camera.centre = xy(0.005, 0.005);
  paint(stage);
  g_assert_cmpuint(count(stage, 0x80800000), ==, 40000);
  g_assert_cmpuint(count(stage, 0), ==, SIDE * SIDE - 40000);
  assert_pixel(stage, 49, 50, 0x80800000);
}

/* Slivers at every angle, from a hub to a rim that is partly beyond the guard band. */
static void test_fan(Stage *stage, gconstpointer unused)
{
  enum { N = 211 };
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  TrSurface fan = tr_surface_new(N + 1, N, 0);
  fan.positions[N] = (TrFloat3){0.305F, -0.205F, 0};
  for (guint i = 0; i < N; i++) {
    fan.positions[i] = tr_narrow(tr_polar(g_rand_double_range(random, 100, 250), 2 * G_PI * i / N));
    fan.triangles[i] = (TrTriangle){{N, i, (i + 1) % N}};
  }
  tr_surface_find_normals(&fan, NULL);
  add(stage, fan, tr_colour_fade(RED, 0.5));
  for (guint i = 0; i < 4; i++) {
    stage->view.is_portable = i % 2 == 1;
    stage->view.is_smooth = i >= 2;
    paint(stage);
    g_assert_cmpuint(count(stage, 0x80800000), ==, (gsize)SIDE * SIDE);
  }
}

static void test_area(Stage *stage, gconstpointer unused)
{
  add_sheet(stage, 7, (TrAffine){{0.8, 0.31, 0}, {-0.23, 0.9, 0}, {0, 0, 1}, {0, 0, 0}}, RED);
  const double area = 40000 * (0.8 * 0.9 + 0.31 * 0.23);
  paint(stage);
  g_assert_cmpfloat_with_epsilon(count(stage, 0xFFFF0000), area, 10);
  stage->view.is_smooth = TRUE;
  paint(stage);
  g_assert_cmpfloat_with_epsilon(painted_area(stage), area, 5);
  g_assert_cmpuint(count(stage, 0x80800000), >, 100);
}

static void test_scales(Stage *stage, gconstpointer unused)
{
  add_sheet(stage, 3, square(0.5, 0), RED);
  cairo_translate(stage->cr, 10.25, 0);
  cairo_scale(stage->cr, 0.8, 0.8);
  paint(stage);
  g_assert_cmpuint(count(stage, 0xFFFF0000), ==, 6400);
  assert_pixel(stage, 90, 80, 0xFFFF0000);
  assert_pixel(stage, 169, 159, 0xFFFF0000);

  cairo_destroy(stage->cr);
  cairo_surface_set_device_scale(stage->image, 2, 2);
  stage->cr = cairo_create(stage->image);
  stage->view.camera = (TrCamera){{0.005, 0, 0}, 100, .width = 150, .height = 150};
  paint(stage);
  g_assert_cmpuint(count(stage, 0xFFFF0000), ==, 40000);
  assert_pixel(stage, 49, 50, 0xFFFF0000);
}

static void test_panels_meet(Stage *stage, gconstpointer unused)
{
  add_sheet(stage, 3, square(100, 0), tr_colour_fade(RED, 0.5));
  stage->view.camera.width = 9000;
  stage->view.is_smooth = TRUE;
  cairo_surface_t *strip = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 9000, 3);
  cairo_t *cr = cairo_create(strip);
  tr_raster_paint(stage->raster, cr, &stage->view, stage->items, 1);
  for (guint i = 0; i < 3 * 9000; i++)
    g_assert_cmphex(((const guint32 *)cairo_image_surface_get_data(strip))[i], ==, 0x80800000);
  cairo_destroy(cr);
  cairo_surface_destroy(strip);
}

/* A recording keeps its own pixels when the raster paints again. */
static void test_drawings(Stage *stage, gconstpointer unused)
{
  TrRasterItem *item = add_sheet(stage, 1, square(1, 0), RED);
  cairo_surface_t *drawings[] = {cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, NULL),
                                 cairo_svg_surface_create_for_stream(NULL, NULL, SIDE, SIDE)};
  for (guint i = 0; i < 2; i++) {
    cairo_t *cr = cairo_create(drawings[i]);
    item->tint = RED;
    tr_raster_paint(stage->raster, cr, &stage->view, item, 1);
    cairo_destroy(cr);
    item->tint = GREEN;
    paint(stage);
    cairo_set_source_surface(stage->cr, drawings[i], 0, 0);
    cairo_paint(stage->cr);
    cairo_surface_destroy(drawings[i]);
    assert_pixel(stage, 52, 52, 0xFFFF0000);
    g_assert_cmpfloat_with_epsilon(painted_area(stage), 40000, 1);
  }
}

/* Two solids cross at x = 0, and two clear sheets are given nearest first. */
static void test_depth_order(Stage *stage, gconstpointer unused)
{
  add_sheet(stage, 1, square(0.2, 3), tr_colour_fade(BLUE, 0.5));
  add_sheet(stage, 1, square(0.2, 2), tr_colour_fade(GREEN, 0.5));
  add_sheet(stage, 2, (TrAffine){{1, 0, 1}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}, RED);
  add_sheet(stage, 3, (TrAffine){{-1, 0, 1}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}, GREEN);
  paint(stage);
  assert_pixel(stage, 149, 100, 0xFF00FF00);
  assert_pixel(stage, 150, 100, 0xFFFF0000);
  assert_pixel(stage, 160, 150, 0xFF404080);
}

static void test_flat_order(Stage *stage, gconstpointer unused)
{
  add_sheet(stage, 2, square(1, 0.1), RED)->is_flat = TRUE;
  add_sheet(stage, 3, square(0.5, 0), GREEN)->is_flat = TRUE;
  add_sheet(stage, 1, square(0.1, 1), BLUE);
  add_sheet(stage, 1, square(1, -1), tr_colour_fade(WHITE, 0.5));
  paint(stage);
  g_assert_cmpuint(count(stage, 0xFFFF0000), ==, 30000);
  g_assert_cmpuint(count(stage, 0xFF00FF00), ==, 9600);
  g_assert_cmpuint(count(stage, 0xFF0000FF), ==, 400);
}

/* A texel's blue is its column, which tells where on the sheet the camera's ray lands. */
static void test_perspective(Stage *stage, gconstpointer unused)
{
  guint32 ramp[256];
  for (guint i = 0; i < 256; i++)
    ramp[i] = 0xFF000000 | i;
  set_texture(stage, ramp, 256, TR_WRAP_CLAMP);
  const TrCamera *camera = &stage->view.camera;
  tr_camera_look(&stage->view.camera, 0.8, 0.2);
  add_sheet(stage, 1, square(8, 0), WHITE); /* it reaches behind the eye */
  paint(stage);
  for (int x = 70; x < SIDE; x += 7) {
    const TrVec3 at = tr_camera_to_plane(camera, xy(x + 0.5, 140.5), xy(0, 0), tr_axis(2));
    if (fabs(at.x) < 7.9)
      assert_pixel(stage, x, 140, 0xFF000000 | (guint32)(128 + 16 * at.x));
  }
}

/* A floor that passes under the eye fills all that is below its far edge, and only once. */
static void test_near_plane(Stage *stage, gconstpointer unused)
{
  tr_camera_look(&stage->view.camera, 0, 0.1);
  add_sheet(stage, 5, (TrAffine){{1e4, 0, 0}, {0, 0, -50}, {0, 1, 0}, {0, 0, 0}},
            tr_colour_fade(RED, 0.5));
  paint(stage);
  const guint above = (guint)lround(tr_camera_to_screen(&stage->view.camera, tr_vec(0, 0, -50)).y);
  g_assert_cmpuint(count(stage, 0), ==, (gsize)above * SIDE);
  g_assert_cmpuint(count(stage, 0x80800000), ==, (gsize)(SIDE - above) * SIDE);
}

static void test_extreme_zoom(Stage *stage, gconstpointer unused)
{
  add_sheet(stage, 4, square(1, 0), tr_colour_fade(RED, 0.5));
  for (int power = 3; power <= 13; power++) {
    const double scale = pow(10, power);
    stage->view.camera.scale = scale;
    stage->view.camera.centre = xy(1 + 50 / scale, 0.5);
    paint(stage);
    g_assert_cmpuint(count(stage, 0x80800000), ==, (gsize)100 * SIDE);
  }
}

static void test_wild_vertices(Stage *stage, gconstpointer unused)
{
  static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38F, -3e38F, 1e20F, 1e-40F, 200};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  set_texture(stage, (guint32[]){0xFFFF0000, 0, 0x80008000}, 3, TR_WRAP_REPEAT)->wrap_v =
      TR_WRAP_MIRROR;
  stage->material->is_unlit = FALSE;
  const TrSurface *sheet = add_sheet(stage, 4, square(1, 0), WHITE)->surface;
  sheet->positions[0].x = NAN;
  sheet->positions[24].z = INFINITY;
  paint(stage);
  g_assert_cmpfloat_with_epsilon(painted_area(stage), 40000 - 2500, 1);
  for (guint i = 0; i < 36; i++) {
    const int vertex = g_rand_int_range(random, 0, 25);
    float *numbers[] = {&sheet->positions[vertex].x, &sheet->positions[vertex].z,
                        &sheet->uvs[vertex].u, &sheet->uvs[vertex].v, &sheet->normals[vertex].y};
    *numbers[i % 5] = wild[g_rand_int_range(random, 0, G_N_ELEMENTS(wild))];
    tr_camera_look(&stage->view.camera, i % 2, 0);
    stage->view.look = (TrLook)(i % 3);
    stage->view.shows_edges = stage->view.is_portable = i % 4 < 2;
    paint(stage);
  }
}

/* Texels are 50 pixels wide, and the picture ends at the middle of the view. */
static void test_wraps(Stage *stage, gconstpointer unused)
{
  static const guint32 beyond[][2] = {[TR_WRAP_REPEAT] = {0xFFFF0000, 0xFF0000FF},
                                      [TR_WRAP_CLAMP] = {0xFF0000FF, 0xFF0000FF},
                                      [TR_WRAP_MIRROR] = {0xFF0000FF, 0xFFFF0000}};
  const TrSurface *sheet = add_sheet(stage, 1, square(1, 0), WHITE)->surface;
  sheet->uvs[1].u = sheet->uvs[3].u = 2;
  for (TrWrap wrap = 0; wrap < 3; wrap++) {
    TrTexture *texture = set_texture(stage, (guint32[]){0xFFFF0000, 0xFF0000FF}, 2, wrap);
    paint(stage);
    assert_pixel(stage, 87, 99, 0xFFBF0040);
    assert_pixel(stage, 137, 99, wrap == TR_WRAP_REPEAT ? 0xFF4000BF : 0xFF0000FF);
    texture->is_blocky = TRUE;
    paint(stage);
    assert_pixel(stage, 99, 99, 0xFFFF0000);
    assert_pixel(stage, 160, 99, beyond[wrap][0]);
    assert_pixel(stage, 240, 99, beyond[wrap][1]);
  }
}

static void test_levels(Stage *stage, gconstpointer unused)
{
  stage->material->maps[TR_MAP_COLOUR].image = chequers_new(8, 0xFF000000, 0xFFFFFFFF);
  const TrSurface *sheet = add_sheet(stage, 1, square(1, 0), WHITE)->surface;
  for (guint i = 0; i < 4; i++)
    sheet->uvs[i] = (TrUv){sheet->uvs[i].u * 77, sheet->uvs[i].v * 77};
  paint(stage);
  g_assert_cmpuint(count(stage, 0xFF808080), ==, 40000);
}

static void test_alpha_modes(Stage *stage, gconstpointer unused)
{
  static const guint32 wanted[][2] = {[TR_ALPHA_OPAQUE] = {0xFFFF0000, 0xFF00FF00},
                                      [TR_ALPHA_MASK] = {0, 0xFF00FF00},
                                      [TR_ALPHA_BLEND] = {0x40400000, 0xC000C000}};
  set_texture(stage, (guint32[]){0x40400000, 0xC000C000}, 2, TR_WRAP_CLAMP);
  stage->material->cutoff = 0.5;
  add_sheet(stage, 1, square(1, 0), WHITE);
  for (TrAlpha alpha = 0; alpha < 3; alpha++) {
    stage->material->alpha = alpha;
    paint(stage);
    assert_pixel(stage, 60, 99, wanted[alpha][0]);
    assert_pixel(stage, 240, 99, wanted[alpha][1]);
  }
}

static void test_colours(Stage *stage, gconstpointer unused)
{
  TrRasterItem *item = add_sheet(stage, 1, square(1, 0), (TrColour){1, 0.5, 1, 1});
  stage->material->colour[0] = 0.5;
  guint32 *colours = stage->sheets[0].colours = tr_shared_new(guint32, 4);
  memcpy(colours, (guint32[]){0xFFFFFF00, 0xFFFFFFC8, 0xFFFFFF00, 0xFFFFFFC8}, sizeof(guint32[4]));
  paint(stage);
  assert_pixel(stage, 114, 99, 0xFFBC8040);
  item->overlay = (guint32[]){0x8000FF00, 0x8000FF00, 0x8000FF00, 0x8000FF00};
  item->tint.alpha = 0.5;
  paint(stage);
  assert_pixel(stage, 114, 99, 0x802F6010);
}

/* From the front, from behind, and mirrored with its normals as they were. */
static void test_both_sides_are_lit(Stage *stage, gconstpointer unused)
{
  const TrSurface *sheet = add_sheet(stage, 1, square(1, 0), WHITE)->surface;
  stage->items[0].asset = NULL;
  paint(stage);
  const guint32 front = pixel(stage, 99, 99);
  g_assert_cmpint(difference(front, 0xFFD0D0D0), <, 20);
  for (guint i = 0; i < 4; i++)
    sheet->positions[i].x *= -1;
  paint(stage);
  assert_pixel(stage, 99, 99, front);
  tr_camera_look(&stage->view.camera, G_PI, 0);
  paint(stage);
  assert_pixel(stage, 99, 99, front);
}

static void test_looks(Stage *stage, gconstpointer unused)
{
  add_sheet(stage, 2, square(1, 0), RED);
  add_sheet(stage, 1, square(0.3, 1), GREEN);
  stage->view.camera.centre = xy(-0.005, 0);
  stage->view.shows_edges = TRUE;
  paint(stage);
  assert_pixel(stage, 150, 70, 0xFF1A00E5);
  assert_pixel(stage, 150, 130, 0xFF00FF00);
  stage->view.look = TR_LOOK_WIREFRAME;
  paint(stage);
  assert_pixel(stage, 150, 130, 0xE50000E5);
  assert_pixel(stage, 50, 130, 0xE50000E5);
  assert_pixel(stage, 140, 130, 0);
  stage->view.look = TR_LOOK_XRAY;
  paint(stage);
  const guint32 both = pixel(stage, 140, 130);
  g_assert_true(both >> 24 < 128 && (both >> 16 & 255) > 16 && (both >> 8 & 255) > 16);
}

static void test_paths_agree(Stage *stage, gconstpointer unused)
{
  stage->material->maps[TR_MAP_COLOUR].image = chequers_new(64, 0xFFE0A070, 0xC0305080);
  stage->material->is_unlit = FALSE;
  add(stage, column_new(30, 40, 4, 4), WHITE);
  tr_camera_set_view(&stage->view.camera, TR_VIEW_OBLIQUE);
  for (guint i = 0; i < 6; i++) {
    stage->material->alpha = i % 3 == 1 ? TR_ALPHA_BLEND : TR_ALPHA_OPAQUE;
    stage->view.look = i % 3 == 2 ? TR_LOOK_XRAY : TR_LOOK_SOLID;
    stage->view.is_smooth = stage->view.shows_edges = i >= 3;
    stage->view.is_portable = TRUE;
    paint(stage);
    g_autofree guint32 *portable = g_memdup2(pixels_of(stage), sizeof(guint32[SIDE][SIDE]));
    stage->view.is_portable = FALSE;
    paint(stage);
    const guint32 *fast = pixels_of(stage);
    for (guint k = 0; k < SIDE * SIDE; k++)
      g_assert_cmpint(difference(fast[k], portable[k]), <=, 2);
  }
}

static void add_test(const char *path, void (*test)(Stage *, gconstpointer))
{
  g_test_add(path, Stage, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  add_test("/raster/no-seams", test_no_seams);
  add_test("/raster/fan", test_fan);
  add_test("/raster/area", test_area);
  add_test("/raster/scales", test_scales);
  add_test("/raster/panels-meet", test_panels_meet);
  add_test("/raster/drawings", test_drawings);
  add_test("/raster/depth-order", test_depth_order);
  add_test("/raster/flat-order", test_flat_order);
  add_test("/raster/perspective", test_perspective);
  add_test("/raster/near-plane", test_near_plane);
  add_test("/raster/extreme-zoom", test_extreme_zoom);
  add_test("/raster/wild-vertices", test_wild_vertices);
  add_test("/raster/wraps", test_wraps);
  add_test("/raster/levels", test_levels);
  add_test("/raster/alpha-modes", test_alpha_modes);
  add_test("/raster/colours", test_colours);
  add_test("/raster/both-sides-are-lit", test_both_sides_are_lit);
  add_test("/raster/looks", test_looks);
  add_test("/raster/paths-agree", test_paths_agree);
  return g_test_run();
}
