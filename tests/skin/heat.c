#include "src/skin/heat.h"
#include "src/skin/cutout.h"
#include "tests/skin/tube.h"
#include "tests/support.h"

static const Tube LIMB = {20, 1, 0, 41, 12};
static const TrHeater ARM[] = {{{0, 0, 0}, {10, 0, 0}, 0}, {{10, 0, 0}, {20, 0, 0}, 1}};

static double weight_of(const TrSurface *surface, guint vertex, guint joint)
{
  const TrWeights weights = surface->weights;
  double sum = 0;
  for (guint i = vertex * weights.width; i < (vertex + 1) * weights.width; i++)
    sum += weights.joints[i] == joint ? weights.weights[i] : 0;
  return sum;
}

static void assert_tidy(const TrSurface *surface)
{
  const guint width = surface->weights.width;
  g_assert_true(width == 4 || width == 8);
  for (gsize v = 0; v < surface->n_vertices; v++) {
    const float *weights = surface->weights.weights + v * width;
    double sum = 0;
    for (guint i = 0; i < width; i++) {
      g_assert_true(weights[i] >= 0 && (i == 0 || weights[i] <= weights[i - 1]));
      sum += weights[i];
    }
    g_assert_cmpfloat_with_epsilon(sum, 1, 1e-6);
  }
}

/* `other` may be NULL. Returns how many pieces were rough. */
static guint weigh(TrSurface *one, TrSurface *other, const TrHeater *heaters, guint n_heaters)
{
  guint n_rough = TR_NONE;
  g_assert_true(tr_weigh_by_heat((TrSurface *[]){one, other}, other ? 2 : 1, heaters, n_heaters,
                                 &n_rough, NULL));
  assert_tidy(one);
  assert_tidy(other ? other : one);
  return n_rough;
}

/* On a tube of radius r, r^2 w'' = w - p, so the weight dies away as exp(-x / r) / 2. */
static void assert_elbow(const TrSurface *surface, double scale)
{
  for (guint v = 0; v < surface->n_vertices; v++) {
    const double x = surface->positions[v].x / scale - 10;
    const double tail = exp(-fabs(x)) / 2;
    g_assert_cmpfloat_with_epsilon(weight_of(surface, v, 1), x < 0 ? tail : 1 - tail,
                                   fabs(x) < 7 ? 0.01 : 1e-3);
  }
}

static void test_elbow_at_any_scale(void)
{
  const double scales[] = {1e-3, 1, 1e5};
  for (guint i = 0; i < G_N_ELEMENTS(scales); i++) {
    const double k = scales[i];
    g_auto(TrSurface) limb = tube_new((Tube){20 * k, k, 0, 41, 12});
    const TrHeater bones[] = {{xy(0, 0), xy(10 * k, 0), 0}, {xy(10 * k, 0), xy(20 * k, 0), 1}};
    g_assert_cmpuint(weigh(&limb, NULL, bones, 2), ==, 0);
    g_assert_cmpuint(limb.weights.width, ==, 4);
    assert_elbow(&limb, k);
  }
}

/* With linear blending, as joint 1 turns about a pivot. */
static TrVec3 bent(const TrSurface *surface, guint vertex, TrVec3 pivot, TrVec3 axis,
                   double degrees)
{
  const TrVec3 at = tr_widen(surface->positions[vertex]);
  const TrVec3 arm = tr_reject(tr_sub(at, pivot), axis);
  const TrVec3 move = tr_add_scaled(tr_scale(arm, cos(degrees * TR_DEGREE) - 1),
                                    tr_cross(axis, arm), sin(degrees * TR_DEGREE));
  return tr_add_scaled(at, move, weight_of(surface, vertex, 1));
}

static void test_bend_and_twist(void)
{
  g_auto(TrSurface) limb = tube_new(LIMB);
  weigh(&limb, NULL, ARM, 2);
  double thinnest = 1;
  for (guint v = LIMB.n_around; v < limb.n_vertices; v++) {
    assert_near(bent(&limb, v, xy(10, 0), tr_axis(2), 90),
                bent(&limb, v - LIMB.n_around, xy(10, 0), tr_axis(2), 90), 0.5 * 1.6);
    const TrVec3 twisted = bent(&limb, v, xy(10, 0), tr_axis(0), 170);
    thinnest = fmin(thinnest, hypot(twisted.y, twisted.z));
  }
  g_assert_cmpfloat_with_epsilon(thinnest, cos(85 * TR_DEGREE), 1e-3);
}

static void test_strays_spoil_nothing(void)
{
  g_auto(TrSurface) limb = tube_new(LIMB);
  const TrFloat3 places[] = {{19, 3, 0}, {19.1F, 3, 0}, {19, 3.1F, 0}, {1, 2, 0},
                             {2, 2, 0},  {3, 2, 0},     {0, 1, 0},     {9, 1, 0},
                             {20, 1, 0}, {1e9F, 0, 0},  {NAN, 0, 0}};
  g_auto(TrSurface) strays = tr_surface_new(G_N_ELEMENTS(places), 4, TR_NONE);
  memcpy(strays.positions, places, sizeof places);
  for (guint t = 0; t < 3; t++)
    strays.triangles[t] = (TrTriangle){{3 * t, 3 * t + 1, 3 * t + 2}};
  g_assert_cmpuint(weigh(&limb, &strays, ARM, 2), ==, 0);
  assert_elbow(&limb, 1);
  for (guint v = 0; v < 6; v++)
    g_assert_cmpfloat(weight_of(&strays, v, v < 3), ==, 1);
}

static void test_soup_is_welded(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_auto(TrSurface) limb = tube_new(LIMB);
  g_auto(TrSurface) soup = tr_surface_new(3 * limb.n_triangles, limb.n_triangles, TR_NONE);
  for (guint v = 0; v < soup.n_vertices; v++) {
    soup.positions[v] = limb.positions[limb.triangles[v / 3].corners[v % 3]];
    soup.positions[v].y += (float)g_rand_double_range(random, -1e-5, 1e-5);
    const gboolean is_inverted = v / 3 % 5 == 0;
    soup.triangles[v / 3].corners[is_inverted ? 2 - v % 3 : v % 3] = v;
  }
  g_assert_cmpuint(weigh(&soup, NULL, ARM, 2), ==, 0);
  assert_elbow(&soup, 1);
  weigh(&soup, &limb, ARM, 2);
  weigh(&limb, NULL, ARM, 2);
  for (guint v = 0; v < soup.n_vertices; v++)
    g_assert_cmpfloat_with_epsilon(weight_of(&soup, v, 1),
                                   weight_of(&limb, limb.triangles[v / 3].corners[v % 3], 1), 1e-3);
}

static void test_leg_keeps_its_own_bone(void)
{
  for (guint radius = 2; radius <= 5; radius++) {
    const double z = radius + 1.3;
    g_auto(TrSurface) thin = tube_new(LIMB);
    g_auto(TrSurface) thick = tube_new((Tube){20, radius, z, 41, 12});
    const TrHeater bones[] = {ARM[0], ARM[1], {{0, 0, z}, {20, 0, z}, 2}};
    g_assert_cmpuint(weigh(&thin, &thick, bones, 3), ==, 0);
    assert_elbow(&thin, 1);
    for (guint v = 0; v < thick.n_vertices; v++)
      g_assert_cmpfloat(weight_of(&thick, v, 2), ==, 1);
  }
}

/* Both have a clear view of only the bone that is out in the open. */
static void test_clothes_follow_the_body(void)
{
  const TrHeater bones[] = {ARM[0], ARM[1], {{0, 0, 9}, {20, 0, 9}, 2}};
  const Tube sleeve = {20, 1.2, 0, 41, 12}, button = {0.3, 0.2, 1.1, 3, 8};
  for (guint i = 0; i < 2; i++) {
    g_auto(TrSurface) limb = tube_new(LIMB);
    g_auto(TrSurface) worn = tube_new(i == 0 ? sleeve : button);
    g_assert_cmpuint(weigh(&limb, &worn, bones, 3), ==, 0);
    assert_elbow(&limb, 1);
    for (guint v = 0; v < worn.n_vertices; v++)
      g_assert_cmpfloat(weight_of(&worn, v, 2), ==, 0);
    g_assert_cmpfloat(weight_of(&worn, 0, 0), ==, 1);
  }
}

static void test_ties_are_shared(void)
{
  for (guint n = 1; n <= 6; n++) {
    TrHeater bones[6];
    for (guint i = 0; i < n; i++)
      bones[i] = (TrHeater){xy(10, 0), xy(n % 2 ? 10 : 15, 0), 100 * i};
    g_auto(TrSurface) limb = tube_new(LIMB);
    g_assert_cmpuint(weigh(&limb, NULL, bones, n), ==, 0);
    g_assert_cmpuint(limb.weights.width, ==, n > 4 ? 8 : 4);
    for (guint v = 0; v < limb.n_vertices; v++)
      g_assert_cmpfloat_with_epsilon(weight_of(&limb, v, 100 * (n - 1)), 1.0 / n, 1e-5);
  }
}

/* Many more joints matter than can be kept. */
static void test_pruning_does_not_jump(void)
{
  TrHeater bones[40];
  for (guint i = 0; i < 40; i++)
    bones[i] = (TrHeater){xy(i / 2.0, 0), xy((i + 1) / 2.0, 0), i};
  g_auto(TrSurface) limb = tube_new((Tube){20, 1, 0, 2001, 6});
  weigh(&limb, NULL, bones, 40);
  for (guint v = 6; v < limb.n_vertices; v += 6)
    for (guint joint = 0; joint < 40; joint++)
      g_assert_cmpfloat_with_epsilon(weight_of(&limb, v, joint), weight_of(&limb, v - 6, joint),
                                     0.006);
}

static void test_flat_legs(void)
{
  const TrVec3 corners[] = {{0, 0, 0}, {2, 0, 0},  {2, 50, 0},  {3, 50, 0},
                            {3, 0, 0}, {13, 0, 0}, {13, 55, 0}, {0, 55, 0}};
  g_autoptr(TrAsset) asset = tr_cutout_of_outline(corners, G_N_ELEMENTS(corners), 60, NULL);
  TrSurface *legs = tr_mesh_surface(tr_asset_mesh(asset, 0), 0);
  const TrHeater bones[] = {{{1, 1, 7}, {1, 52, 7}, 0}, {{8, 1, -3}, {8, 52, 0}, 1}};
  g_assert_cmpuint(weigh(legs, NULL, bones, 2), ==, 0);
  for (guint v = 0; v < legs->n_vertices; v++)
    if (legs->positions[v].y < 25)
      g_assert_cmpfloat(weight_of(legs, v, legs->positions[v].x > 2.5), >, 0.99);
}

static TrVec3 lattice_point(GRand *random)
{
  return tr_vec(g_rand_int_range(random, 0, 4), g_rand_int_range(random, 0, 4),
                g_rand_int_range(random, 0, 4));
}

static void test_any_tangle(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (guint trial = 0; trial < 300; trial++) {
    const guint n = trial % 40;
    g_auto(TrSurface) tangle = tr_surface_new(n, n * (trial % 7), TR_NONE);
    for (guint v = 0; v < n; v++)
      tangle.positions[v] =
          tr_narrow(trial % 3 ? lattice_point(random) : tr_flat(lattice_point(random)));
    for (guint i = 0; i < 3 * tangle.n_triangles; i++)
      tangle.triangles[i / 3].corners[i % 3] = (guint)g_rand_int_range(random, 0, (int)n);
    TrHeater bones[12];
    for (guint i = 0; i < 12; i++) {
      bones[i].from = lattice_point(random);
      bones[i].to = lattice_point(random);
      bones[i].joint = 1 + i % 10;
    }
    weigh(&tangle, NULL, bones, 1 + trial % 12);
    for (guint v = 0; v < n; v++)
      g_assert_cmpfloat(weight_of(&tangle, v, 0), ==, 0);
  }
}

/* Random triangles would fill the factor, so their weights fall as distance^-4 instead. */
static void test_hopeless_piece_is_rough(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  g_auto(TrSurface) limb = tube_new(LIMB);
  g_auto(TrSurface) tangle = tube_new((Tube){20, 1, 9, 100, 50});
  for (guint i = 0; i < 3 * tangle.n_triangles; i++)
    tangle.triangles[i / 3].corners[i % 3] = (guint)g_rand_int_range(random, 1, 5000);
  tangle.triangles[0] = (TrTriangle){{0, 1, 50}};
  g_assert_cmpuint(weigh(&limb, &tangle, ARM, 2), ==, 1);
  assert_elbow(&limb, 1);
  const double ratio = pow((1.0 + 81) / (100 + 1 + 81), 2);
  g_assert_cmpfloat_with_epsilon(weight_of(&tangle, 0, 1), ratio / (1 + ratio), 1e-3);
}

static void test_cancelling(void)
{
  g_auto(TrSurface) limb = tube_new(LIMB);
  TrProgress progress = {.cancelled = TRUE};
  guint n_rough = 0;
  g_assert_false(tr_weigh_by_heat((TrSurface *[]){&limb}, 1, ARM, 2, &n_rough, &progress));
  g_assert_cmpuint(limb.weights.width, ==, 0);
  progress.cancelled = FALSE;
  g_assert_true(tr_weigh_by_heat((TrSurface *[]){&limb}, 1, ARM, 2, &n_rough, &progress));
  g_assert_cmpint(progress.thousandths, ==, 1000);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/heat/elbow-at-any-scale", test_elbow_at_any_scale);
  g_test_add_func("/heat/bend-and-twist", test_bend_and_twist);
  g_test_add_func("/heat/strays-spoil-nothing", test_strays_spoil_nothing);
  g_test_add_func("/heat/soup-is-welded", test_soup_is_welded);
  g_test_add_func("/heat/leg-keeps-its-own-bone", test_leg_keeps_its_own_bone);
  g_test_add_func("/heat/clothes-follow-the-body", test_clothes_follow_the_body);
  g_test_add_func("/heat/ties-are-shared", test_ties_are_shared);
  g_test_add_func("/heat/pruning-does-not-jump", test_pruning_does_not_jump);
  g_test_add_func("/heat/flat-legs", test_flat_legs);
  g_test_add_func("/heat/any-tangle", test_any_tangle);
  g_test_add_func("/heat/hopeless-piece-is-rough", test_hopeless_piece_is_rough);
  g_test_add_func("/heat/cancelling", test_cancelling);
  return g_test_run();
}
