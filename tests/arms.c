#include "tests/arms.h"

#include "src/model/number.h"

#define TURN (2 * G_PI)

const Arm arm_ur5 = {
    "UR5",
    6,
    {{0, 0, 0},
     {0, 0, 0.089159},
     {0.425, 0, 0.089159},
     {0.81725, 0, 0.089159},
     {0.81725, 0.10915, 0.089159},
     {0.81725, 0.10915, -0.005491},
     {0.81725, 0.19145, -0.005491}},
    {{0, 0, 1}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 1, 0}},
    {-TURN, -TURN, -G_PI, -TURN, -TURN, -TURN},
    {TURN, TURN, G_PI, TURN, TURN, TURN},
};

const Arm arm_panda = {
    "Panda",
    7,
    {{0, 0, 0},
     {0, 0, 0.333},
     {0, 0, 0.333},
     {0.0825, 0, 0.649},
     {0, 0, 1.033},
     {0, 0, 1.033},
     {0.088, 0, 1.033},
     {0.088, 0, 0.926}},
    {{0, 0, 1}, {0, 1, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, -1}},
    {-2.8973, -1.7628, -2.8973, -3.0718, -2.8973, -0.0175, -2.8973},
    {2.8973, 1.7628, 2.8973, -0.0698, 2.8973, 3.7525, 2.8973},
};

static void add_spatial_point(GString *scene, const char *name, TrVec3 at)
{
  g_string_append_printf(scene, "%s: point %s %s %s;", name, tr_number_exact(at.x).text,
                         tr_number_exact(at.y).text, tr_number_exact(at.z).text);
}

static TrNumberText degrees(double radians)
{
  return tr_number_exact(radians / TR_DEGREE);
}

char *arm_text(const Arm *arm)
{
  GString *scene = g_string_new("scene units=m; fix j0;");
  double middle[MOST_ARM_JOINTS] = {0};
  for (guint i = 0; i < arm->n_joints; i++) {
    g_autofree char *head = g_strdup_printf("j%u", i);
    g_autofree char *tail = i + 1 < arm->n_joints ? g_strdup_printf("j%u", i + 1) : g_strdup("tip");
    middle[i] = (arm->least[i] + arm->greatest[i]) / 2;
    add_spatial_point(scene, head, arm->origins[i]);
    g_string_append_printf(
        scene, "b%u: bone %s %s joint=hinge axis=(%g,%g,%g) min=%s max=%s angle=%s;", i, head, tail,
        arm->axes[i].x, arm->axes[i].y, arm->axes[i].z, degrees(arm->least[i]).text,
        degrees(arm->greatest[i]).text, degrees(middle[i]).text);
  }
  const Flange flange = arm_flange(arm, middle);
  const TrVec3 turn = tr_quat_to_vector(flange.turn);
  add_spatial_point(scene, "tip", arm->origins[arm->n_joints]);
  add_spatial_point(scene, "goal", flange.at);
  g_string_append_printf(scene, "reach tip goal; orient b%u turn=(%s,%s,%s)", arm->n_joints - 1,
                         degrees(turn.x).text, degrees(turn.y).text, degrees(turn.z).text);
  return g_string_free(scene, FALSE);
}

Flange arm_flange(const Arm *arm, const double *angles)
{
  Flange flange = {arm->origins[0], TR_NO_TURN};
  for (guint i = 0; i < arm->n_joints; i++) {
    flange.turn = tr_quat_times(flange.turn, tr_quat_about(arm->axes[i], angles[i]));
    flange.at =
        tr_add(flange.at, tr_rotate(flange.turn, tr_sub(arm->origins[i + 1], arm->origins[i])));
  }
  return flange;
}

Flange arm_random_flange(const Arm *arm, GRand *random)
{
  double angles[MOST_ARM_JOINTS] = {0};
  for (guint i = 0; i < arm->n_joints; i++)
    angles[i] = g_rand_double_range(random, arm->least[i], arm->greatest[i]);
  return arm_flange(arm, angles);
}

/* A chain of length 100 that curls by a radian or so. Returns where it ends. */
static TrVec3 add_chain(GString *scene, const char *from, const char *to, TrVec3 at, TrVec3 heading,
                        guint n_bones)
{
  g_autofree char *head = g_strdup(from);
  for (guint i = 0; i < n_bones; i++) {
    char *tail = i + 1 < n_bones ? g_strdup_printf("%s_%u", to, i) : g_strdup(to);
    heading = tr_rotate(tr_quat_about(tr_axis(0), 1.5 / n_bones), heading);
    at = tr_add_scaled(at, tr_unit(heading), 100.0 / n_bones);
    add_spatial_point(scene, tail, at);
    g_string_append_printf(scene, "bone %s %s cone=60 min=-30 max=30;", head, tail);
    g_free(head);
    head = tail;
  }
  return at;
}

char *figure_text(guint n_bones)
{
  static const TrVec3 headings[] = {{1, 1, 0}, {-1, 1, 0}, {0, 1, -1}, {1, -2, 0}, {-1, -2, 0}};
  GString *scene = g_string_new("hips: point 0 0 0; fix hips;");
  const guint each = n_bones / 6;
  const TrVec3 hips = {0};
  const TrVec3 chest =
      add_chain(scene, "hips", "chest", hips, tr_vec(0, 1, -1), n_bones - 5 * each);
  for (guint i = 0; i < G_N_ELEMENTS(headings); i++) {
    g_autofree char *end = g_strdup_printf("e%u", i);
    g_autofree char *target = g_strdup_printf("t%u", i);
    add_spatial_point(scene, target, add_chain(scene, "chest", end, chest, headings[i], each));
    g_string_append_printf(scene, "reach %s %s;", end, target);
  }
  return g_string_free(scene, FALSE);
}
