/* The time and memory that a BVH file of 100 MB takes to load, beside assimp's time for it. */
#include "src/formats/assets.h"
#include "tests/bench/scenes.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <glib/gstdio.h>
#include <sys/resource.h>

enum { N_LIMBS = 6, N_LINKS = 10, N_CHANNELS = 6 + 3 * N_LIMBS * N_LINKS, N_RUNS = 3 };
enum { N_FRAMES = 66000 };

/* Angles have four decimals, as most programs give them. */
static void write_bvh(const char *path)
{
  g_autoptr(GString) file =
      g_string_new("HIERARCHY\nROOT hips\n{\nOFFSET 0 0 0\n"
                   "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n");
  for (guint limb = 0; limb < N_LIMBS; limb++) {
    for (guint link = 0; link < N_LINKS; link++)
      g_string_append_printf(
          file, "JOINT j%u_%u\n{\nOFFSET 0 1.5 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n", limb,
          link);
    g_string_append(file, "End Site\n{\nOFFSET 0 1 0\n}\n");
    for (guint link = 0; link < N_LINKS; link++)
      g_string_append(file, "}\n");
  }
  g_string_append_printf(file, "}\nMOTION\nFrames: %d\nFrame Time: 0.0083333\n", N_FRAMES);
  for (guint frame = 0; frame < N_FRAMES; frame++)
    for (guint i = 0; i < N_CHANNELS; i++)
      g_string_append_printf(file, "%.4f%c", (5 + i % 90) * sin(frame * (0.01 + i * 1e-4) + i),
                             i + 1 < N_CHANNELS ? ' ' : '\n');
  g_assert_true(g_file_set_contents(path, file->str, (gssize)file->len, NULL));
}

static void load(const char *path)
{
  g_autoptr(TrAsset) asset = tr_asset_load(path, NULL, NULL);
  g_assert_true(asset && asset->capture->n_frames == N_FRAMES);
}

static void load_with_assimp(const char *path)
{
  const struct aiScene *scene = aiImportFile(path, 0);
  g_assert_true(scene && scene->mAnimations[0]->mChannels[0]->mNumRotationKeys == N_FRAMES);
  aiReleaseImport(scene);
}

static void measure_memory(const char *path)
{
  load(path);
  struct rusage usage;
  GStatBuf status;
  g_assert_true(getrusage(RUSAGE_SELF, &usage) == 0 && g_stat(path, &status) == 0);
  g_print("A BVH file of %.0f MB, with %d frames of %d channels\n", (double)status.st_size / 1e6,
          N_FRAMES, N_CHANNELS);
  report("Peak memory, against the file's size",
         (double)usage.ru_maxrss * 1024 / (double)status.st_size, "times", '<', 3);
}

static double seconds_of(void (*work)(const char *path), const char *path)
{
  const gint64 start = g_get_monotonic_time();
  work(path);
  return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

/* They take turns, so that a busy spell slows both. */
static void measure_time(const char *path)
{
  double ours = INFINITY;
  double theirs = INFINITY;
  for (guint run = 0; run < N_RUNS; run++) {
    ours = fmin(ours, seconds_of(load, path));
    theirs = fmin(theirs, seconds_of(load_with_assimp, path));
  }
  g_autofree char *title = g_strdup_printf("%.2f s, against assimp's %.2f s: speed", ours, theirs);
  report(title, theirs / ours, "times", '>', 2);
}

int main(void)
{
  g_autofree char *path = NULL;
  const int descriptor = g_file_open_tmp("trammel-XXXXXX.bvh", &path, NULL);
  const gboolean has_run = descriptor >= 0 && g_close(descriptor, NULL) &&
                           run_apart(write_bvh, path) && run_apart(measure_memory, path) &&
                           run_apart(measure_time, path);
  return path && g_remove(path) == 0 && has_run ? 0 : 1;
}
