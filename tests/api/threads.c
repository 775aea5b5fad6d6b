/* Separate scenes on separate threads give what they give one at a time. */
#include "tests/api/client.h"

enum { THREADS_FOR_EACH = 2 };

static const char triangle[] =
    "<COLLADA version='1.4.1'><library_geometries><geometry id='g'><mesh><source id='p'>"
    "<float_array id='a' count='9'>0 0 0 1 0 0 0 1 0</float_array><technique_common>"
    "<accessor source='#a' count='3' stride='3'><param name='X'/><param name='Y'/><param name='Z'/>"
    "</accessor></technique_common></source><vertices id='v'><input semantic='POSITION' "
    "source='#p'/>"
    "</vertices><triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p>"
    "</triangles></mesh></geometry></library_geometries><library_visual_scenes><visual_scene "
    "id='s'>"
    "<node id='n'><instance_geometry url='#g'/></node></visual_scene></library_visual_scenes>"
    "<scene><instance_visual_scene url='#s'/></scene></COLLADA>";

static void add_bytes(GChecksum *sum, GBytes *taken)
{
  g_autoptr(GBytes) bytes = taken;
  g_checksum_update(sum, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

/* Takes the scene, and gives a checksum of what it samples, draws and writes. */
static char *work_on(TrammelScene *taken, const char *what)
{
  g_autoptr(TrammelScene) scene = taken;
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
  add_bytes(sum, sample_of(scene, what, 4));
  add_bytes(sum, trammel_scene_render_pixels(scene, 320, 200, 2, NULL));
  g_autofree char *text = trammel_scene_write(scene, NULL);
  g_checksum_update(sum, (const guchar *)text, -1);
  return g_strdup(g_checksum_get_string(sum));
}

/* muParser, GSL and Pango. */
static gpointer work_on_formulas(gpointer unused)
{
  TrammelScene *scene = open_example("four-bar.trammel");
  assert_done(trammel_scene_set_option(scene, "solver", "lm", &error));
  assert_done(trammel_scene_add_text(scene, "note 0 -20 text=Threads", &error));
  for (guint i = 0; i < 10; i++) {
    g_autofree char *formula = g_strdup_printf("30 + 5*sin(%u*40)", i);
    assert_done(trammel_scene_set_text(scene, "throw", NULL, formula, &error));
  }
  assert_fails(trammel_scene_set_text(scene, "throw", NULL, "3 +* 4", &error), INVALID, "?*");
  g_autofree char *name = g_strdup_printf("%p.gif", (gpointer)g_thread_self());
  assert_done(trammel_scene_render_film(scene, scratch_file(name), 64, 48, 0, 2, &error));
  return work_on(scene, "points");
}

/* gdk-pixbuf, GEOS, GTS and SuiteSparse. */
static gpointer work_on_pictures(gpointer unused)
{
  return work_on(open_example("cut-out.trammel"), "vertices");
}

/* assimp, in a child of a process that has threads. */
static gpointer work_on_collada(gpointer unused)
{
  TrammelScene *scene = NULL;
  assert_done(scene = trammel_scene_open(scratch_file("triangle.dae"), &error));
  return work_on(scene, "vertices");
}

static gpointer work_on_capture(gpointer unused)
{
  return work_on(open_example("captured-walk.trammel"), "joints");
}

/* Copies share their meshes. */
static gpointer work_on_copy(gpointer copy)
{
  return work_on(copy, "vertices");
}

static void test_scenes_at_once(void)
{
  static const GThreadFunc jobs[] = {work_on_formulas, work_on_pictures, work_on_collada,
                                     work_on_capture, work_on_copy};
  g_assert_true(g_file_set_contents(scratch_file("triangle.dae"), triangle, -1, NULL));
  g_autoptr(TrammelScene) model = open_example("dinosaur.trammel");
  assert_done(trammel_scene_get_timing(model, NULL, NULL, NULL, &error));
  /* The threads go first, so that they also race for whatever is set up only once. */
  GThread *threads[G_N_ELEMENTS(jobs)][THREADS_FOR_EACH];
  for (guint i = 0; i < G_N_ELEMENTS(jobs); i++)
    for (guint k = 0; k < THREADS_FOR_EACH; k++)
      threads[i][k] = g_thread_new(
          "client", jobs[i], jobs[i] == work_on_copy ? trammel_scene_copy(model, NULL) : NULL);
  char *sums[G_N_ELEMENTS(jobs)][THREADS_FOR_EACH];
  for (guint i = 0; i < G_N_ELEMENTS(jobs); i++)
    for (guint k = 0; k < THREADS_FOR_EACH; k++)
      sums[i][k] = g_thread_join(threads[i][k]);
  for (guint i = 0; i < G_N_ELEMENTS(jobs); i++) {
    g_autofree char *alone =
        jobs[i](jobs[i] == work_on_copy ? trammel_scene_copy(model, NULL) : NULL);
    for (guint k = 0; k < THREADS_FOR_EACH; k++)
      assert_text(sums[i][k], alone);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/threads/scenes", test_scenes_at_once);
  return g_test_run();
}
