/* Draws pictures and films in the style of a scene's options. */
#include "src/api/handle.h"
#include "src/formats/encoder.h"
#include "src/headless/filming.h"
#include "src/kinds/kinds.h"
#include "src/kinds/timing.h"

#include <glib/gi18n-lib.h>

typedef struct {
  TrStill style;
  TrCamera camera;
  guint clip;
} Setup;

static gboolean set_up(TrCall *call, TrammelScene *scene, Setup *setup, int largest)
{
  TrStill *style = &setup->style;
  if (!tr_call_has_within(call, "width", style->width, 1, largest) ||
      !tr_call_has_within(call, "height", style->height, 1, largest) ||
      !tr_call_dress(call, scene, &setup->clip))
    return FALSE;
  const TrOptions *options = &scene->options;
  tr_camera_set_view(&setup->camera, options->view);
  style->like = options->has_view ? &setup->camera : NULL;
  style->palette = &tr_palette_light;
  style->look = options->look;
  style->shows_rig = options->shows_rig;
  return TRUE;
}

static gboolean is_frame(TrCall *call, const char *what, int number)
{
  return tr_call_has_within(call, what, number, 0, TR_LAST_FRAME);
}

static TrMovie *movie_of(const TrammelScene *scene, const Setup *setup)
{
  return tr_movie_new(scene->subject.assembly, scene->subject.wardrobe, &setup->style, setup->clip);
}

gboolean trammel_scene_get_timing(TrammelScene *scene, double *fps, int *first, int *last,
                                  GError **error)
{
  g_auto(TrCall) call = {.error = error};
  Setup setup = {.style = {.width = TR_STILL_WIDTH, .height = TR_STILL_HEIGHT}};
  if (!set_up(&call, scene, &setup, TR_LARGEST_MOVIE))
    return FALSE;
  g_autoptr(TrMovie) movie = movie_of(scene, &setup);
  const TrFrameRange range = tr_movie_range(movie);
  if (fps)
    *fps = tr_scene_fps(scene->subject.document);
  if (first)
    *first = (int)range.first;
  if (last)
    *last = (int)range.last;
  return TRUE;
}

gboolean trammel_scene_render(TrammelScene *scene, const char *path, int width, int height,
                              int frame, GError **error)
{
  g_auto(TrCall) call = {.error = error, .uses_files = TRUE};
  Setup setup = {.style = {.width = width, .height = height}};
  if (!tr_call_has(&call, "path", path))
    return FALSE;
  if (!tr_still_knows_format(path))
    return tr_call_refuse(&call, _("%s: A picture’s name must end in .png, .svg or .pdf."), path);
  if (!is_frame(&call, "frame", frame) || !set_up(&call, scene, &setup, TR_LARGEST_STILL))
    return FALSE;
  tr_subject_save_still(&scene->subject, setup.style, (guint)frame, setup.clip, path, &call.cause);
  return tr_call_forgive_conflict(&call, scene);
}

/* Cairo's pixels are words, in the order of the machine. The page is opaque. */
static void put_in_byte_order(guint32 *pixels, gsize n)
{
  for (gsize i = 0; i < n; i++)
    pixels[i] = GUINT32_TO_BE(pixels[i] << 8 | 0xFF);
}

GBytes *trammel_scene_render_pixels(TrammelScene *scene, int width, int height, int frame,
                                    GError **error)
{
  g_auto(TrCall) call = {.error = error};
  Setup setup = {.style = {.width = width, .height = height}};
  if (!is_frame(&call, "frame", frame) || !set_up(&call, scene, &setup, TR_LARGEST_STILL))
    return NULL;
  const gsize n = (gsize)width * (gsize)height;
  g_autofree guint32 *pixels = g_try_new0(guint32, n);
  cairo_status_t status = CAIRO_STATUS_NO_MEMORY;
  if (pixels) {
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (guchar *)pixels, CAIRO_FORMAT_RGB24, width, height, width * (int)sizeof *pixels);
    cairo_t *cr = cairo_create(surface);
    tr_subject_paint_still(&scene->subject, setup.style, (guint)frame, setup.clip, cr, &call.cause);
    tr_call_forgive_conflict(&call, scene);
    status = cairo_status(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
  }
  if (status != CAIRO_STATUS_SUCCESS) {
    tr_call_refuse(&call, _("%s: Cannot draw it: %s."), scene->subject.path,
                   cairo_status_to_string(status));
    return NULL;
  }
  put_in_byte_order(pixels, n);
  return g_bytes_new_take(g_steal_pointer(&pixels), n * sizeof *pixels);
}

gboolean trammel_scene_render_film(TrammelScene *scene, const char *path, int width, int height,
                                   int first, int last, GError **error)
{
  g_auto(TrCall) call = {.error = error, .uses_files = TRUE};
  Setup setup = {.style = {.width = width, .height = height}};
  if (!tr_call_has(&call, "path", path))
    return FALSE;
  if (!tr_encoder_for(path))
    return tr_call_refuse(&call, _("%s: A film’s name must end in .gif, .mp4, .webm or .png."),
                          path);
  if (last < first)
    return tr_call_refuse(&call, _("A film’s last frame cannot come before its first."));
  if (!is_frame(&call, "first", first) || !is_frame(&call, "last", last) ||
      !set_up(&call, scene, &setup, TR_LARGEST_MOVIE))
    return FALSE;
  g_autoptr(TrMovie) movie = movie_of(scene, &setup);
  const TrMovieOrder order = {path, {(guint)first, (guint)last}, scene->options.blur};
  tr_subject_save_movie(&scene->subject, movie, &order, &call.cause);
  return tr_call_forgive_conflict(&call, scene);
}
