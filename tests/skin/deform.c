#include "src/skin/deform.h"
#include "tests/figures.h"
#include "tests/support.h"

typedef struct {
  TrVec3 position, normal;
} Vertex;

/* One vertex, which follows two joints. */
static Vertex moved(Vertex rest, TrAffine first, TrAffine second, float share, TrBlend blend)
{
  TrFloat3 position = tr_narrow(rest.position);
  TrFloat3 normal = tr_narrow(rest.normal);
  const TrSurface surface = {.n_vertices = 1,
                             .positions = &position,
                             .normals = &normal,
                             .weights = {4, (guint16[4]){0, 1}, (float[4]){1 - share, share}}};
  TrFloat3 positions[2];
  TrFloat3 normals[2];
  tr_deform(&(TrDeformation){&surface, (TrAffine[]){first, second}, 2, .blend = blend}, positions,
            normals);
  return (Vertex){tr_widen(positions[0]), tr_widen(normals[0])};
}

static TrAffine twist(double degrees, TrVec3 about)
{
  return tr_affine_rigid(tr_quat_about(tr_axis(2), degrees * TR_DEGREE), about, about);
}

static TrAffine scaling(double x, double y, double z)
{
  return tr_affine_of((TrPlacement){{0, 0, 0}, TR_NO_TURN, {x, y, z}});
}

/* Half way through a twist, a linear blend is on the chord and a dual one on the arc. */
static void test_twist(void)
{
  const TrVec3 axis = {3, 4, 0};
  const Vertex rest = {{5, 4, 0}, {1, 0, 0}};
  const Vertex linear = moved(rest, TR_IDENTITY, twist(120, axis), 0.5F, TR_BLEND_LINEAR);
  const Vertex dual = moved(rest, TR_IDENTITY, twist(120, axis), 0.5F, TR_BLEND_DUAL);
  assert_near(linear.position, polar(axis, 1, 60), 1e-5);
  assert_near(dual.position, polar(axis, 2, 60), 1e-5);
  assert_near(linear.normal, polar(xy(0, 0), 1, 60), 1e-5);
  assert_near(dual.normal, linear.normal, 1e-5);
}

static void test_shorter_way(void)
{
  const Vertex rest = {{1, 0, 0}, {1, 0, 0}};
  for (int degrees = 0; degrees < 360; degrees += 10) {
    const Vertex got = moved(rest, twist(degrees - 40, xy(0, 0)), twist(degrees + 40, xy(0, 0)),
                             0.5F, TR_BLEND_DUAL);
    assert_near(got.position, polar(xy(0, 0), 1, degrees), 1e-5);
  }
}

static void test_scaled_rig(void)
{
  const TrVec3 axis = {300, 400, 0};
  for (int mirror = -1; mirror <= 1; mirror += 2) {
    const TrAffine scale = scaling(100 * mirror, 100, 100);
    const Vertex rest = {{5 * mirror, 4, 0}, {mirror, 0, 0}};
    const Vertex got =
        moved(rest, scale, tr_affine_times(twist(120, axis), scale), 0.5F, TR_BLEND_DUAL);
    assert_near(got.position, polar(axis, 200, 60), 1e-3);
    assert_near(got.normal, polar(xy(0, 0), 1, 60), 1e-5);
  }
}

/* A joint that turns and swells about a place far from the origin. */
static void test_stretch_is_blended(void)
{
  const TrVec3 pivot = {30, 40, 0};
  TrAffine swelling = scaling(3, 3, 3);
  swelling.origin = tr_scale(pivot, -2);
  const Vertex got = moved((Vertex){{31, 40, 0}, {1, 0, 0}}, TR_IDENTITY,
                           tr_affine_times(twist(90, pivot), swelling), 0.5F, TR_BLEND_DUAL);
  const TrVec3 along = polar(xy(0, 0), 1, 45);
  g_assert_cmpfloat_with_epsilon(tr_dot(tr_sub(got.position, pivot), along), 2, 1e-4);
  g_assert_cmpfloat(tr_distance(got.position, pivot), <, 2.1);
}

static TrVec3 random_vector(GRand *random)
{
  const double x = g_rand_double_range(random, -2, 2);
  const double y = g_rand_double_range(random, -2, 2);
  return tr_vec(x, y, g_rand_double_range(random, -2, 2));
}

/* With shear and mirrors. A normal stays square to the surface, and on its outside. */
static void test_one_joint(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint i = 0; i < 400; i++) {
    const TrAffine map = {random_vector(random), random_vector(random), random_vector(random),
                          random_vector(random)};
    const Vertex rest = {random_vector(random), tr_unit(random_vector(random))};
    const Vertex got = moved(rest, map, TR_IDENTITY, 0, i % 2 ? TR_BLEND_DUAL : TR_BLEND_LINEAR);
    assert_near(got.position, tr_affine_point(map, rest.position), 1e-5);
    const TrAffine inverse = tr_affine_inverse(map);
    assert_near(got.normal,
                tr_unit(tr_vec(tr_dot(inverse.x, rest.normal), tr_dot(inverse.y, rest.normal),
                               tr_dot(inverse.z, rest.normal))),
                1e-4);
  }
}

static void test_collapsed_joint(void)
{
  const Vertex rest = {{1, 2, 3}, {0, 0, 1}};
  for (int i = 0; i < 4; i++) {
    const TrAffine map = scaling(i > 0, i > 1, 0);
    const Vertex got = moved(rest, map, TR_IDENTITY, 0, i < 3 ? TR_BLEND_DUAL : TR_BLEND_LINEAR);
    assert_near(got.position, tr_affine_point(map, rest.position), 1e-5);
    assert_near(got.normal, rest.normal, 1e-5);
  }
}

/* The surface has no weights to read. */
static void test_morphs_come_first(void)
{
  g_auto(TrSurface) sheet = sheet_new(30, 20, TR_NONE);
  const guint n = sheet.n_vertices;
  sheet.n_morphs = 3;
  sheet.morphs = g_new0(TrMorph, 3);
  sheet.morphs[0].positions = tr_shared_ref(sheet.positions);
  sheet.morphs[1].positions = tr_shared_new(TrFloat3, n);
  sheet.morphs[2].normals = tr_shared_new(TrFloat3, n);
  for (guint i = 0; i < n; i++) {
    sheet.morphs[1].positions[i].x = NAN;
    sheet.morphs[2].normals[i].x = 0.5F;
  }
  const TrAffine joint = twist(90, xy(1, 0));
  g_autofree TrFloat3 *positions = g_new(TrFloat3, n + 1);
  g_autofree TrFloat3 *normals = g_new(TrFloat3, n + 1);
  tr_deform(&(TrDeformation){&sheet, &joint, 1, .morph_weights = (double[]){0.5, 0, 2}}, positions,
            normals);
  for (guint i = 0; i < n; i++) {
    assert_near(tr_widen(positions[i]),
                tr_affine_point(joint, tr_scale(tr_widen(sheet.positions[i]), 1.5)), 1e-5);
    assert_near(tr_widen(normals[i]), tr_unit(tr_vec(0, 1, 1)), 1e-5);
  }
}

static TrVec3 weighted_sum(const TrSurface *surface, const TrAffine *joints, guint vertex)
{
  const TrWeights weights = surface->weights;
  TrVec3 sum = {0, 0, 0};
  for (guint k = vertex * weights.width; k < (vertex + 1) * weights.width; k++)
    sum = tr_add_scaled(
        sum, tr_affine_point(joints[weights.joints[k]], tr_widen(surface->positions[vertex])),
        weights.weights[k]);
  return sum;
}

/* It is large enough for several threads. */
static void check_paths(guint width, TrBlend blend)
{
  g_auto(TrSurface) column = column_new(100, 180, 20, width);
  g_autofree TrAffine *joints = column_pose(20, 0.5);
  const gsize room = column.n_vertices + 1;
  g_autofree TrFloat3 *fast = g_new(TrFloat3, 2 * room);
  g_autofree TrFloat3 *portable = g_new(TrFloat3, 2 * room);
  tr_deform(&(TrDeformation){&column, joints, 20, NULL, blend, FALSE}, fast, fast + room);
  tr_deform(&(TrDeformation){&column, joints, 20, NULL, blend, TRUE}, portable, portable + room);
  for (guint i = 0; i < column.n_vertices; i++) {
    assert_near(tr_widen(fast[i]), tr_widen(portable[i]), 1e-5);
    assert_near(tr_widen(fast[room + i]), tr_widen(portable[room + i]), 1e-5);
    assert_near(tr_widen(fast[i]), weighted_sum(&column, joints, i),
                blend == TR_BLEND_LINEAR ? 1e-5 : 0.1);
  }
}

static void test_paths_agree(void)
{
  for (guint width = 4; width <= 12; width += 8) {
    check_paths(width, TR_BLEND_LINEAR);
    check_paths(width, TR_BLEND_DUAL);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/deform/twist", test_twist);
  g_test_add_func("/deform/shorter-way", test_shorter_way);
  g_test_add_func("/deform/scaled-rig", test_scaled_rig);
  g_test_add_func("/deform/stretch-is-blended", test_stretch_is_blended);
  g_test_add_func("/deform/one-joint", test_one_joint);
  g_test_add_func("/deform/collapsed-joint", test_collapsed_joint);
  g_test_add_func("/deform/morphs-come-first", test_morphs_come_first);
  g_test_add_func("/deform/paths-agree", test_paths_agree);
  return g_test_run();
}
