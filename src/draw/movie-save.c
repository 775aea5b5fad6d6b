#include "src/draw/movie-save.h"

#include "src/draw/shutter.h"
#include "src/formats/encoder.h"
#include "src/formats/scene.h"
#include "src/kinds/timing.h"
#include "src/model/error.h"
#include "src/skin/parallel.h"

#include <glib/gi18n-lib.h>

enum { MOST_PREVIEWS = 12, MOST_MEGAPIXELS_AT_ONCE = 64 };

/* The part of a frame's time that is blurred. It starts at the frame, so a cut stays clean. */
#define SHUTTER_OPEN 0.5
/* Parts of the progress. */
#define FITTING 0.08
#define PREVIEWING 0.04

typedef struct {
  TrMovie *movie;
  const TrEncoder *encoder;
  TrFootage footage;
  gpointer output;
  guint n_moments; /* in a frame */

  /* A pass hands out `n` frames, spread evenly over the footage, and takes them back in order. */
  gboolean is_preview;
  guint n;
  GMutex playing; /* guards the movie and these two */
  guint n_taken;
  char *trouble;
  GMutex writing; /* guards the output and these */
  GCond turn;
  guint n_done;
  gint has_stopped; /* it is read atomically without the lock */
  GError *error;
} Press;

static guint frame_at(const Press *press, guint index)
{
  const guint64 length = press->footage.last - press->footage.first;
  return press->footage.first + (press->n > 1 ? (guint)(index * length / (press->n - 1)) : 0);
}

/* The next frame's moments, or NULL if there is no more to do. */
static GPtrArray *take_moments(Press *press, guint *index)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&press->playing);
  if (press->n_taken == press->n || g_atomic_int_get(&press->has_stopped))
    return NULL;
  *index = press->n_taken;
  const guint number = frame_at(press, *index);
  g_autoptr(GPtrArray) moments = g_ptr_array_new_with_free_func((GDestroyNotify)tr_frame_free);
  for (guint i = 0; i < press->n_moments; i++) {
    TrFrame *moment = tr_movie_frame(press->movie, number + SHUTTER_OPEN * i / press->n_moments,
                                     press->footage.progress);
    if (!moment)
      return NULL;
    g_ptr_array_add(moments, moment);
    if (i == 0 && moment->trouble && !press->trouble && !press->is_preview)
      press->trouble = g_strdup_printf(_("At frame %u: %s"), number, moment->trouble);
  }
  press->n_taken++;
  return g_steal_pointer(&moments);
}

static cairo_status_t paint(const Press *press, const TrFrame *moment, guint32 *pixels)
{
  const TrFootage *footage = &press->footage;
  cairo_surface_t *surface = cairo_image_surface_create_for_data(
      (guchar *)pixels, CAIRO_FORMAT_RGB24, footage->width, footage->height, 4 * footage->width);
  cairo_t *cr = cairo_create(surface);
  tr_movie_paint(press->movie, moment, cr);
  const cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  return status;
}

static cairo_status_t expose(const Press *press, const GPtrArray *moments, TrShutter *shutter,
                             guint32 *pixels)
{
  cairo_status_t status = CAIRO_STATUS_SUCCESS;
  for (guint i = 0; i < moments->len && status == CAIRO_STATUS_SUCCESS &&
                    !tr_progress_is_cancelled(press->footage.progress);
       i++) {
    status = paint(press, moments->pdata[i], pixels);
    if (shutter)
      tr_shutter_add(shutter, pixels);
  }
  if (shutter)
    tr_shutter_close(shutter, pixels);
  return status;
}

static gboolean hand_over(Press *press, guint index, const guint32 *pixels, GBytes *packed)
{
  const double part = (index + 1.0) / press->n;
  const double done =
      press->is_preview ? FITTING + PREVIEWING * part : part + (FITTING + PREVIEWING) * (1 - part);
  if (!tr_progress_report(press->footage.progress, done))
    return FALSE;
  if (!press->is_preview)
    return press->encoder->write(press->output, frame_at(press, index), packed, &press->error);
  press->encoder->preview(press->output, pixels, index + 1 == press->n);
  return TRUE;
}

static void deliver(Press *press, guint index, const guint32 *pixels, cairo_status_t status)
{
  g_autoptr(GBytes) packed = press->is_preview ? NULL : press->encoder->pack(press->output, pixels);
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&press->writing);
  while (press->n_done < index && !press->has_stopped)
    g_cond_wait(&press->turn, &press->writing);
  if (press->has_stopped)
    return;
  if (status != CAIRO_STATUS_SUCCESS) {
    g_autofree char *shown = g_filename_display_name(press->footage.path);
    tr_fail(&press->error, _("%s: Cannot draw it: %s."), shown, cairo_status_to_string(status));
  }
  if (!press->error && hand_over(press, index, pixels, packed))
    press->n_done++;
  else
    g_atomic_int_set(&press->has_stopped, TRUE);
  g_cond_broadcast(&press->turn);
}

static gsize n_pixels(const Press *press)
{
  return (gsize)press->footage.width * (gsize)press->footage.height;
}

static void work(guint worker, gpointer data)
{
  Press *press = data;
  g_autofree guint32 *pixels = g_new0(guint32, n_pixels(press));
  g_autoptr(TrShutter) shutter = press->n_moments > 1 ? tr_shutter_new(n_pixels(press)) : NULL;
  guint index = 0;
  for (GPtrArray *moments = NULL; (moments = take_moments(press, &index));) {
    const cairo_status_t status = expose(press, moments, shutter, pixels);
    g_ptr_array_unref(moments);
    deliver(press, index, pixels, status);
  }
}

static gboolean run_pass(Press *press, gboolean is_preview)
{
  const guint n_frames = press->footage.last - press->footage.first + 1;
  press->is_preview = is_preview;
  press->n = is_preview ? MIN(n_frames, MOST_PREVIEWS) : n_frames;
  press->n_taken = press->n_done = 0;
  const gsize room = ((gsize)MOST_MEGAPIXELS_AT_ONCE << 20) / n_pixels(press);
  const guint n_workers = MIN(g_get_num_processors(), press->n);
  tr_in_parallel((guint)CLAMP(room, 1, n_workers), work, press);
  return press->n_done == press->n;
}

static gboolean may_replace(const Press *press, GError **error)
{
  const TrDocument *document = tr_movie_document(press->movie);
  if (press->encoder != &tr_encoder_png)
    return tr_scene_may_replace(document, press->footage.path, error);
  for (guint frame = press->footage.first; frame <= press->footage.last; frame++) {
    g_autofree char *path = tr_sequence_path(press->footage.path, frame);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !tr_scene_may_replace(document, path, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean run(Press *press)
{
  g_mutex_init(&press->playing);
  g_mutex_init(&press->writing);
  g_cond_init(&press->turn);
  const gboolean is_saved = tr_movie_prepare(press->movie, press->footage.progress, FITTING) &&
                            (!press->encoder->preview || run_pass(press, TRUE)) &&
                            run_pass(press, FALSE) &&
                            press->encoder->finish(press->output, &press->error);
  g_mutex_clear(&press->playing);
  g_mutex_clear(&press->writing);
  g_cond_clear(&press->turn);
  return is_saved;
}

gboolean tr_movie_save(TrMovie *movie, const TrMovieOrder *order, TrProgress *progress,
                       char **trouble, GError **error)
{
  const TrStill *style = tr_movie_style(movie);
  Press press = {.movie = movie,
                 .encoder = tr_encoder_for(order->path),
                 .footage = {order->path, style->width, style->height,
                             tr_scene_setting(tr_movie_document(movie), TR_SCENE_FPS),
                             order->frames.first, order->frames.last, progress},
                 .n_moments = tr_movie_can_blur(movie) ? CLAMP(order->blur, 1, TR_MOST_BLUR) : 1};
  g_autofree char *shown = g_filename_display_name(order->path);
  if (!press.encoder)
    return tr_fail(error, _("%s: A film’s name must end in .gif, .mp4, .webm or .png."), shown);
  press.output = may_replace(&press, error) ? press.encoder->open(&press.footage, error) : NULL;
  if (!press.output)
    return FALSE;
  const gboolean is_saved = run(&press);
  press.encoder->free(press.output);
  if (press.error)
    g_propagate_error(error, press.error);
  if (trouble && is_saved)
    *trouble = g_steal_pointer(&press.trouble);
  g_free(press.trouble);
  return is_saved;
}
