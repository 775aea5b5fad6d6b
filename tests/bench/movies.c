/* Frames a second for each format, and peak memory against length. Each film is made by a process
 * of its own, so that a peak belongs to one film. ffmpeg's time counts, but not its memory. */
#include "src/draw/movie-save.h"
#include "src/formats/draft.h"
#include "src/formats/encoder.h"
#include "src/formats/scene.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
  const char *example, *ending;
  int width, height;
  guint n_frames, blur;
} Trial;

static void film(const char *examples, Trial trial)
{
  g_autofree char *source = g_strdup_printf("%s/%s.trammel", examples, trial.example);
  g_autoptr(TrDocument) scene = tr_scene_open(source, NULL, NULL);
  g_autoptr(TrAssembly) assembly = tr_assembly_new(scene);
  tr_assembly_solve(assembly);
  g_autoptr(TrWardrobe) wardrobe = tr_wardrobe_new();
  tr_wardrobe_update(wardrobe, assembly);
  tr_wardrobe_make(wardrobe, NULL);
  TrDraft *folder = tr_draft_new_folder("bench-movies", NULL);
  g_autofree char *path = g_strdup_printf("%s/film%s", folder->temporary, trial.ending);

  const gint64 start = g_get_monotonic_time();
  const TrStill style = {
      .width = trial.width, .height = trial.height, .palette = &tr_palette_light};
  g_autoptr(TrMovie) movie = tr_movie_new(assembly, wardrobe, &style, TR_NONE);
  g_assert_true(tr_movie_save(movie, &(TrMovieOrder){path, {0, trial.n_frames - 1}, trial.blur},
                              NULL, NULL, NULL));
  const double seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
  tr_draft_free(folder);
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  printf("%-8s %-5s %4dx%-4d blur %u %6u frames %7.1f a second, peak %4ld MB\n", trial.example,
         trial.ending, trial.width, trial.height, trial.blur, trial.n_frames,
         trial.n_frames / seconds, usage.ru_maxrss / 1024);
}

int main(int argc, char **argv)
{
  static const Trial trials[] = {
      {"jansen", ".gif", 1280, 800, 120, 1}, {"jansen", ".png", 1280, 800, 120, 1},
      {"jansen", ".mp4", 1280, 800, 120, 1}, {"jansen", ".webm", 1280, 800, 120, 1},
      {"cut-out", ".gif", 1280, 800, 72, 1}, {"cut-out", ".gif", 1280, 800, 72, 8},
      {"jansen", ".gif", 320, 200, 100, 1},  {"jansen", ".gif", 320, 200, 1000, 1},
      {"jansen", ".gif", 320, 200, 10000, 1}};
  g_assert_cmpint(argc, ==, 2);
  for (guint i = 0; i < G_N_ELEMENTS(trials); i++) {
    if (!tr_encoder_is_usable(tr_encoder_for(trials[i].ending)))
      continue;
    if (fork() == 0) {
      film(argv[1], trials[i]);
      return 0;
    }
    int status = 0;
    wait(&status);
    g_assert_cmpint(status, ==, 0);
  }
  return 0;
}
