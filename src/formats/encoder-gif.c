/* Writes a film as a looping GIF. It has one palette and no dither, so a pixel that stays the same
 * keeps its index: nothing flickers, and each frame holds only what has changed. */
#include "src/formats/draft.h"
#include "src/formats/encoder.h"

#include <cgif.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <libimagequant.h>
#include <math.h>

/* One more index stands for "as before". */
enum { MOST_COLOURS = 255, MEMO_BITS = 15 };
/* In hundredths of a second. Browsers play anything shorter as a tenth. */
enum { SHORTEST_DELAY = 2 };

typedef struct {
  const TrFootage *footage;
  TrDraft *draft;
  FILE *file;
  int failure; /* the `errno` of a write, or 0 */
  liq_attr *quantiser;
  liq_histogram *histogram;
  guint8 palette[MOST_COLOURS][3];
  guint n_colours;
  CGIF *stream;
  double elapsed; /* the sum of the delays */
} Gif;

static gsize n_pixels(const Gif *gif)
{
  return (gsize)gif->footage->width * (gsize)gif->footage->height;
}

static void free_gif(gpointer output)
{
  Gif *gif = output;
  if (gif->stream)
    cgif_close(gif->stream);
  if (gif->file)
    (void)fclose(gif->file);
  g_clear_pointer(&gif->histogram, liq_histogram_destroy);
  g_clear_pointer(&gif->quantiser, liq_attr_destroy);
  g_clear_pointer(&gif->draft, tr_draft_free);
  g_free(gif);
}

static gpointer open_gif(const TrFootage *footage, GError **error)
{
  Gif *gif = g_new(Gif, 1);
  *gif = (Gif){.footage = footage, .draft = tr_draft_new(footage->path, error)};
  gif->file = gif->draft ? g_fopen(gif->draft->temporary, "wbe") : NULL;
  if (!gif->file) {
    if (gif->draft)
      tr_fail_to_write(footage->path, error);
    free_gif(gif);
    return NULL;
  }
  gif->quantiser = liq_attr_create();
  liq_set_max_colors(gif->quantiser, MOST_COLOURS);
  gif->histogram = liq_histogram_create(gif->quantiser);
  return gif;
}

static liq_color colour_of(guint32 pixel)
{
  return (liq_color){(guint8)(pixel >> 16), (guint8)(pixel >> 8), (guint8)pixel, 255};
}

static void choose_palette(Gif *gif)
{
  liq_result *result = NULL;
  if (liq_histogram_quantize(gif->histogram, gif->quantiser, &result) != LIQ_OK)
    return;
  const liq_palette *palette = liq_get_palette(result);
  gif->n_colours = MIN(palette->count, MOST_COLOURS);
  for (guint i = 0; i < gif->n_colours; i++) {
    gif->palette[i][0] = palette->entries[i].r;
    gif->palette[i][1] = palette->entries[i].g;
    gif->palette[i][2] = palette->entries[i].b;
  }
  liq_result_destroy(result);
}

static void preview(gpointer output, const guint32 *pixels, gboolean is_last)
{
  Gif *gif = output;
  g_autofree liq_color *colours = g_new(liq_color, n_pixels(gif));
  for (gsize i = 0; i < n_pixels(gif); i++)
    colours[i] = colour_of(pixels[i]);
  liq_image *image =
      liq_image_create_rgba(gif->quantiser, colours, gif->footage->width, gif->footage->height, 0);
  liq_histogram_add_image(gif->histogram, gif->quantiser, image);
  liq_image_destroy(image);
  if (!is_last)
    return;
  /* The corner is all but always the paper, which should match the page that the film is put on. */
  liq_histogram_add_fixed_color(gif->histogram, colour_of(pixels[0]), 0);
  choose_palette(gif);
}

static guint8 nearest(const Gif *gif, liq_color colour)
{
  guint best = 0;
  int least = G_MAXINT;
  for (guint i = 0; i < gif->n_colours; i++) {
    const int red = colour.r - gif->palette[i][0];
    const int green = colour.g - gif->palette[i][1];
    const int blue = colour.b - gif->palette[i][2];
    const int distance = 3 * red * red + 4 * green * green + 2 * blue * blue;
    best = distance < least ? i : best;
    least = MIN(least, distance);
  }
  return (guint8)best;
}

static GBytes *pack(gconstpointer output, const guint32 *pixels)
{
  typedef struct {
    guint32 pixel; /* opaque, so that none is 0 */
    guint8 index;
  } Memo;
  const Gif *gif = output;
  const gsize n = n_pixels(gif);
  g_autofree Memo *memos = g_new0(Memo, 1U << MEMO_BITS);
  guint8 *indices = g_malloc(n);
  for (gsize i = 0; i < n; i++) {
    const guint32 pixel = pixels[i] | 0xFF000000U;
    Memo *memo = &memos[pixel * 0x9E3779B1U >> (32 - MEMO_BITS)];
    if (memo->pixel != pixel)
      *memo = (Memo){pixel, nearest(gif, colour_of(pixel))};
    indices[i] = memo->index;
  }
  return g_bytes_new_take(indices, n);
}

static int put_bytes(void *output, const uint8_t *bytes, const size_t n)
{
  Gif *gif = output;
  if (fwrite(bytes, 1, n, gif->file) != n)
    gif->failure = errno;
  return gif->failure ? -1 : 0;
}

static gboolean fail(const Gif *gif, GError **error)
{
  errno = gif->failure ? gif->failure : ENOMEM;
  return tr_fail_to_write(gif->footage->path, error);
}

static CGIF *start_stream(Gif *gif)
{
  return cgif_newgif(&(CGIF_Config){.pGlobalPalette = gif->palette[0],
                                    .attrFlags = CGIF_ATTR_IS_ANIMATED,
                                    .width = (guint16)gif->footage->width,
                                    .height = (guint16)gif->footage->height,
                                    .numGlobalPaletteEntries = (guint16)gif->n_colours,
                                    .numLoops = CGIF_INFINITE_LOOP,
                                    .pWriteFn = put_bytes,
                                    .pContext = gif});
}

/* Each delay is rounded from the film's start, so that the errors do not add up. A frame that would
 * be too short gives its time to the next. */
static gboolean write_frame(gpointer output, guint frame, GBytes *packed, GError **error)
{
  Gif *gif = output;
  const TrFootage *footage = gif->footage;
  const double end = round(100.0 * (frame - footage->first + 1) / footage->fps);
  const double film_end = round(100.0 * (footage->last - footage->first + 1) / footage->fps);
  if (frame < footage->last && fmin(end - gif->elapsed, film_end - end) < SHORTEST_DELAY)
    return TRUE;
  if (!gif->stream && gif->n_colours > 0)
    gif->stream = start_stream(gif);
  CGIF_FrameConfig config = {
      .pImageData = (guint8 *)g_bytes_get_data(packed, NULL),
      .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
      .delay = (guint16)CLAMP(end - gif->elapsed, SHORTEST_DELAY, G_MAXUINT16)};
  gif->elapsed = end;
  return (gif->stream && cgif_addframe(gif->stream, &config) == CGIF_OK) || fail(gif, error);
}

static gboolean finish(gpointer output, GError **error)
{
  Gif *gif = output;
  if (cgif_close(g_steal_pointer(&gif->stream)) != CGIF_OK || gif->failure)
    return fail(gif, error);
  if (fclose(g_steal_pointer(&gif->file)) != 0)
    return tr_fail_to_write(gif->footage->path, error);
  return tr_draft_keep(gif->draft, error);
}

const TrEncoder tr_encoder_gif = {.ending = ".gif",
                                  .open = open_gif,
                                  .preview = preview,
                                  .pack = pack,
                                  .write = write_frame,
                                  .finish = finish,
                                  .free = free_gif};
