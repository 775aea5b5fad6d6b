/* How fast a capture is put on a figure of another build, with foot lock. */
#include "src/formats/shoot.h"
#include "src/motion/reel-capture.h"
#include "tests/bench/scenes.h"
#include "tests/capture/walker.h"
#include "tests/formats/files.h"

enum { N_FRAMES = 20000, N_RUNS = 3 };

static void make_curves(const Rig *rig)
{
  g_autoptr(TrFeed) feed =
      tr_feed_new(rig->document, tr_document_find(rig->document, "walk"), NULL);
  g_array_unref(tr_feed_curves(feed));
}

static void write_bvh(const Rig *rig)
{
  g_autofree char *trouble = NULL;
  g_autoptr(TrCapture) capture = tr_shoot(rig->assembly, ".bvh", NULL, &trouble, NULL);
  g_assert_true(tr_capture_save(capture, NULL, file_path("out.bvh"), NULL));
}

static double rate_of(void (*work)(const Rig *rig), const Rig *rig)
{
  double best = 0;
  for (guint i = 0; i < N_RUNS; i++) {
    const gint64 start = g_get_monotonic_time();
    work(rig);
    best = fmax(best, (double)N_FRAMES * G_USEC_PER_SEC / (double)(g_get_monotonic_time() - start));
  }
  return best;
}

static void measure(gconstpointer path)
{
  g_autofree char *text = NULL;
  g_file_get_contents(path, &text, NULL, NULL);
  walker_save(walker_new(N_FRAMES), "walk.bvh");
  g_autoptr(Rig) rig =
      rig_with_files("%s; scene fps=60; walk: capture file=walk.bvh; strip clip=walk",
                     strstr(text, "trammel 1") + strlen("trammel 1"));
  report("retargeting with foot lock", rate_of(make_curves, rig), "frames/s", '>', 5000);
  report("the same, solved and written as BVH", rate_of(write_bvh, rig), "frames/s", '>', 5000);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/retargeting", argv[1], measure);
  return g_test_run();
}
