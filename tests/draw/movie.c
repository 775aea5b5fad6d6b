/* Films: what is in their frames, how long they last, and what is left when they fail. */
#include "src/draw/movie-save.h"
#include "src/draw/shutter.h"
#include "src/formats/encoder.h"
#include "tests/formats/files.h"

#include <glib/gstdio.h>

enum { WIDTH = 320, HEIGHT = 240 };

#define CRANK "O: point 0 0 ; A: point 40 0 ; fix O ; bar O A ; motor O A speed=360 ; trace A"
/* Here a unit is a pixel. */
#define DOT "P: point 0 0 ; eye: camera at=(0,0,0) height=240 ; "

static const TrStill style = {
    .width = WIDTH, .height = HEIGHT, .palette = &tr_palette_light, .bare = TRUE};

static gboolean try_film(const char *records, const char *name, TrMovieOrder order,
                         TrProgress *progress, char **trouble, GError **error)
{
  g_autoptr(Rig) rig = rig_new("%s", records);
  g_autoptr(TrWardrobe) wardrobe = tr_wardrobe_new();
  g_autoptr(TrMovie) movie = tr_movie_new(rig->assembly, wardrobe, &style, TR_NONE);
  order.path = file_path(name);
  return tr_movie_save(movie, &order, progress, trouble, error);
}

static void film(const char *records, const char *name, guint first, guint last, guint blur)
{
  g_autoptr(GError) error = NULL;
  try_film(records, name, (TrMovieOrder){NULL, {first, last}, blur}, NULL, NULL, &error);
  g_assert_no_error(error);
}

/* Round what is not paper. */
static TrBounds ink_of(const char *name)
{
  cairo_surface_t *surface = cairo_image_surface_create_from_png(file_path(name));
  g_assert_cmpint(cairo_image_surface_get_width(surface), ==, WIDTH);
  const guint32 *pixels = (gconstpointer)cairo_image_surface_get_data(surface);
  TrBounds ink = tr_bounds_empty();
  for (guint y = 0; y < HEIGHT; y++)
    for (guint x = 0; x < WIDTH; x++)
      if (pixels[y * WIDTH + x] != pixels[0])
        tr_bounds_add(&ink, xy(x + 0.5, y + 0.5), 0);
  cairo_surface_destroy(surface);
  return ink;
}

static TrVec3 middle_of(const char *name)
{
  const TrBounds ink = ink_of(name);
  return tr_lerp(ink.least, ink.greatest, 0.5);
}

static guint count_files(void)
{
  g_autoptr(GDir) folder = g_dir_open(scratch_folder(), 0, NULL);
  guint n = 0;
  while (g_dir_read_name(folder))
    n++;
  return n;
}

static void test_split(void)
{
  const char *scene = "P: point 0 0 ; key P frame=0 x=0 y=0 ; key P frame=9 x=500 y=0";
  film(scene, "whole.png", 0, 9, 2);
  film(scene, "part.png", 7, 8, 2);
  g_autoptr(GBytes) whole = file_bytes("whole-0007.png");
  g_autoptr(GBytes) part = file_bytes("part-0007.png");
  g_assert_true(g_bytes_equal(whole, part));
  g_assert_false(g_file_test(file_path("part-0006.png"), G_FILE_TEST_EXISTS));
  /* The view holds the whole way, and the frames are in order along it. */
  const double margin = 0.12 * HEIGHT;
  assert_near(middle_of("whole-0009.png"), xy(WIDTH - margin, HEIGHT / 2.0), 1);
  for (guint i = 0; i < 9; i++) {
    g_autofree char *name = tr_sequence_path("whole.png", i);
    assert_near(middle_of(name), xy(margin + (WIDTH - 2 * margin) * (i + 0.125) / 9, HEIGHT / 2.0),
                1.5);
  }
}

static void test_camera(void)
{
  film(DOT "key eye frame=0 at=(0,0,0) ; key eye frame=4 at=(100,-50,0)", "pan.png", 0, 4, 1);
  assert_near(middle_of("pan-0000.png"), xy(160, 120), 0.6);
  assert_near(middle_of("pan-0004.png"), xy(60, 70), 0.6);
  g_autoptr(Rig) rig = rig_new("P: point 0 0 ; camera at=(30,0,0) height=240");
  g_assert_true(tr_still_save(&style, rig->assembly, file_path("still.png"), NULL));
  assert_near(middle_of("still.png"), xy(130, 120), 0.6);
}

static void test_blur(void)
{
  const char *scene = DOT "key P frame=0 x=0 y=0 curve=linear ; key P frame=1 x=80 y=0";
  film(scene, "sharp.png", 0, 0, 1);
  film(scene, "blurred.png", 0, 0, 4);
  /* The last of four moments is three eighths of a frame on. */
  assert_near(ink_of("blurred-0000.png").least, ink_of("sharp-0000.png").least, 1);
  g_assert_cmpfloat_with_epsilon(ink_of("blurred-0000.png").greatest.x,
                                 ink_of("sharp-0000.png").greatest.x + 30, 1.1);

  g_autoptr(TrShutter) shutter = tr_shutter_new(2);
  guint32 pixels[2];
  tr_shutter_add(shutter, (const guint32[]){0x000000, 0x0180FE});
  tr_shutter_add(shutter, (const guint32[]){0xFFFFFF, 0x0180FE});
  tr_shutter_close(shutter, pixels);
  g_assert_cmphex(pixels[0], ==, 0xFFBCBCBC);
  g_assert_cmphex(pixels[1], ==, 0xFF0180FE);
}

typedef struct {
  guint n_frames, hundredths, shortest;
  gsize last_area;
  gboolean loops;
} GifFacts;

static GifFacts read_gif(const char *name)
{
  g_autoptr(GBytes) file = file_bytes(name);
  const guint8 *at = g_bytes_get_data(file, NULL);
  g_assert_cmpmem(at, 10, "GIF89a\x40\x01\xf0\x00", 10);
  GifFacts facts = {.shortest = G_MAXUINT};
  for (at += 13 + (3 << ((at[10] & 7) + 1)); *at != ';'; at++) {
    if (at[0] == '!' && at[1] == 0xF9) {
      const guint delay = at[4] + 256U * at[5];
      facts.n_frames++;
      facts.hundredths += delay;
      facts.shortest = MIN(facts.shortest, delay);
    }
    facts.loops |= at[0] == '!' && at[1] == 0xFF && at[16] + at[17] == 0;
    if (*at == ',')
      facts.last_area = (at[5] + (gsize)256 * at[6]) * (at[7] + (gsize)256 * at[8]);
    for (at += *at == '!' ? 2 : 11; *at;)
      at += *at + 1;
  }
  return facts;
}

static void test_gif(void)
{
  film("scene fps=24 ; " CRANK, "a.gif", 0, 23, 1);
  const GifFacts usual = read_gif("a.gif");
  g_assert_true(usual.loops);
  g_assert_cmpuint(usual.n_frames, ==, 24);
  g_assert_cmpuint(usual.hundredths, ==, 100);
  g_assert_cmpuint(usual.last_area, <, WIDTH * HEIGHT / 4);
  film("scene fps=120 ; " CRANK, "b.gif", 0, 59, 1);
  g_assert_cmpuint(read_gif("b.gif").hundredths, ==, 50);
  g_assert_cmpuint(read_gif("b.gif").shortest, ==, 2);
}

static void test_range(void)
{
  g_autoptr(Rig) rig = rig_new("scene fps=20 start=3 ; " CRANK);
  g_autoptr(TrWardrobe) wardrobe = tr_wardrobe_new();
  g_autoptr(TrMovie) movie = tr_movie_new(rig->assembly, wardrobe, &style, TR_NONE);
  g_assert_cmpuint(tr_movie_range(movie).first, ==, 3);
  g_assert_cmpuint(tr_movie_range(movie).last, ==, 19);
}

static void test_trouble(void)
{
  g_autofree char *trouble = NULL;
  g_assert_true(try_film("O: point 0 0 ; A: point 40 0 ; fix O ; bar O A ; "
                         "key A frame=0 x=40 y=0 curve=step ; key A frame=2 x=90 y=0",
                         "trouble.gif", (TrMovieOrder){NULL, {0, 4}, 1}, NULL, &trouble, NULL));
  g_assert_true(g_str_has_prefix(trouble, "At frame 2: "));
  g_assert_cmpuint(read_gif("trouble.gif").hundredths, ==, 17);
}

static gpointer cancel_midway(gpointer data)
{
  TrProgress *progress = data;
  while (g_atomic_int_get(&progress->thousandths) < 125)
    g_usleep(200);
  g_atomic_int_set(&progress->cancelled, TRUE);
  return NULL;
}

static void assert_old(const char *name)
{
  g_autoptr(GBytes) old = file_bytes(name);
  g_assert_cmpmem(g_bytes_get_data(old, NULL), g_bytes_get_size(old), "old", 3);
}

static void test_cancel(void)
{
  static const char *const names[][2] = {
      {"c.gif", "c.gif"}, {"c.png", "c-0000.png"}, {"c.mp4", "c.mp4"}};
  for (guint i = 0; i < G_N_ELEMENTS(names) && tr_encoder_is_usable(tr_encoder_for(names[i][0]));
       i++) {
    file_write(names[i][1], "old", -1);
    const guint n_files = count_files();
    TrProgress progress = {0};
    GThread *user = g_thread_new("user", cancel_midway, &progress);
    g_autoptr(GError) error = NULL;
    g_assert_false(
        try_film(CRANK, names[i][0], (TrMovieOrder){NULL, {0, 2000}, 1}, &progress, NULL, &error));
    g_thread_join(user);
    g_assert_no_error(error);
    g_assert_cmpuint(count_files(), ==, n_files);
    assert_old(names[i][1]);
  }
}

static void assert_video_fails(const char *words)
{
  const guint n_files = count_files();
  g_autoptr(GError) error = NULL;
  g_assert_false(try_film(CRANK, "f.webm", (TrMovieOrder){NULL, {0, 9}, 1}, NULL, NULL, &error));
  g_assert_nonnull(strstr(error->message, words));
  g_assert_cmpuint(count_files(), ==, n_files);
  assert_old("f.webm");
}

static void test_without_ffmpeg(void)
{
  g_autofree char *path = g_strdup(g_getenv("PATH"));
  g_setenv("PATH", scratch_folder(), TRUE);
  file_write("f.webm", "old", -1);
  (void)g_remove(file_path("ffmpeg"));
  assert_video_fails("not installed");
  file_write("ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 1\n", -1);
  g_assert_cmpint(g_chmod(file_path("ffmpeg"), 0700), ==, 0);
  assert_video_fails("ffmpeg could not write it: Unknown encoder");
  g_setenv("PATH", path, TRUE);
}

static void test_video(void)
{
  g_autofree char *ffprobe = g_find_program_in_path("ffprobe");
  if (!ffprobe) {
    g_test_skip("ffmpeg is not installed");
    return;
  }
  g_autoptr(Rig) rig = rig_new("scene fps=25 ; " CRANK);
  g_autoptr(TrWardrobe) wardrobe = tr_wardrobe_new();
  const TrStill odd = {.width = 101, .height = 75, .palette = &tr_palette_light};
  g_autoptr(TrMovie) movie = tr_movie_new(rig->assembly, wardrobe, &odd, TR_NONE);
  for (guint i = 0; i < 2; i++) {
    const char *path = file_path(i ? "a: b.mp4" : "a.webm");
    g_assert_true(tr_movie_save(movie, &(TrMovieOrder){path, {0, 6}, 1}, NULL, NULL, NULL));
    const char *arguments[] = {ffprobe,
                               "-count_frames",
                               "-v",
                               "error",
                               "-of",
                               "csv",
                               "-show_entries",
                               "stream=width,height,r_frame_rate,nb_read_frames",
                               path,
                               NULL};
    g_autofree char *facts = NULL;
    g_assert_true(
        g_spawn_sync(NULL, (char **)arguments, NULL, 0, NULL, NULL, &facts, NULL, NULL, NULL));
    g_assert_cmpstr(facts, ==, "stream,102,76,25/1,7\n");
  }
}

static void test_relaxation(void)
{
  g_autoptr(Rig) rig =
      rig_unsolved("O: point 0 0 ; G: point 60 0 ; P: point 5 90 ; fix O ; fix G ; "
                   "bar O P length=50 ; bar G P length=50");
  TrRelaxation *relaxation = tr_relaxation_new(rig->state, &tr_solver_relax, NULL);
  const TrRunState run = {relaxation->solver, relaxation->errors, relaxation->errors->len - 1,
                          .holds = relaxation->holds};
  g_autofree char *caption = tr_run_caption(&run, 1);
  g_assert_true(g_str_has_suffix(caption, "everything holds"));
  g_autoptr(TrWardrobe) wardrobe = tr_wardrobe_new();
  g_autoptr(TrMovie) movie = tr_movie_new_relaxation(rig->assembly, wardrobe, &style, relaxation);
  g_autoptr(TrFrame) first = tr_movie_frame(movie, 0, NULL);
  g_autoptr(TrFrame) last = tr_movie_frame(movie, tr_movie_range(movie).last, NULL);
  assert_near(first->assembly->state->at[rig_anchor(rig, "P")], xy(5, 90), 0);
  assert_near(last->assembly->state->at[rig_anchor(rig, "P")], xy(30, 40), 1e-5);
  g_assert_true(
      tr_movie_save(movie, &(TrMovieOrder){file_path("r.png"), {20, 21}, 1}, NULL, NULL, NULL));
  /* The caption is in the corner. */
  g_assert_cmpfloat(ink_of("r-0020.png").least.x, <, 20);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/movie/without-ffmpeg", test_without_ffmpeg);
  g_test_add_func("/movie/split", test_split);
  g_test_add_func("/movie/camera", test_camera);
  g_test_add_func("/movie/blur", test_blur);
  g_test_add_func("/movie/gif", test_gif);
  g_test_add_func("/movie/range", test_range);
  g_test_add_func("/movie/trouble", test_trouble);
  g_test_add_func("/movie/cancel", test_cancel);
  g_test_add_func("/movie/video", test_video);
  g_test_add_func("/movie/relaxation", test_relaxation);
  return g_test_run();
}
