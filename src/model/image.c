#include "src/model/image.h"

#include "src/model/error.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>

static void clear(TrImage *image)
{
  g_clear_pointer(&image->file, g_bytes_unref);
  for (guint i = 0; i < image->n_levels; i++)
    g_free(image->levels[i].pixels);
}

TrImage *tr_image_ref(TrImage *image)
{
  return image ? g_atomic_rc_box_acquire(image) : NULL;
}

void tr_image_unref(TrImage *image)
{
  if (image)
    g_atomic_rc_box_release_full(image, (GDestroyNotify)clear);
}

TrImage *tr_image_new_unread(GBytes *file, GError **error)
{
  gsize size = 0;
  const char *bytes = g_bytes_get_data(file, &size);
  const gboolean is_jpeg = size > 3 && memcmp(bytes, "\xFF\xD8\xFF", 3) == 0;
  if (!is_jpeg && !(size > 8 && memcmp(bytes, "\x89PNG\r\n\x1A\n", 8) == 0)) {
    tr_fail(error, _("It is not a PNG or JPEG picture."));
    return NULL;
  }
  TrImage *image = g_atomic_rc_box_new0(TrImage);
  *image = (TrImage){.file = g_bytes_ref(file), .is_jpeg = is_jpeg, .orientation = 1};
  return image;
}

static guint32 mean_of_four(guint32 a, guint32 b, guint32 c, guint32 d)
{
  const guint32 mask = 0x00FF00FF;
  const guint32 even = (a & mask) + (b & mask) + (c & mask) + (d & mask) + 0x00020002;
  const guint32 odd =
      (a >> 8 & mask) + (b >> 8 & mask) + (c >> 8 & mask) + (d >> 8 & mask) + 0x00020002;
  return (even >> 2 & mask) | (odd >> 2 & mask) << 8;
}

static TrPixels halve(TrPixels from)
{
  TrPixels to = {MAX(from.width / 2, 1), MAX(from.height / 2, 1), NULL};
  to.pixels = g_new(guint32, (gsize)to.width * to.height);
  const gsize right = from.width > 1;
  const gsize down = from.height > 1 ? from.width : 0;
  for (gsize y = 0; y < to.height; y++)
    for (gsize x = 0; x < to.width; x++) {
      const guint32 *at = from.pixels + 2 * (y * from.width + x);
      to.pixels[y * to.width + x] = mean_of_four(at[0], at[right], at[down], at[down + right]);
    }
  return to;
}

static void take_pixels(TrImage *image, TrPixels pixels)
{
  guint32 all = G_MAXUINT32;
  for (gsize i = 0; i < (gsize)pixels.width * pixels.height; i++)
    all &= pixels.pixels[i];
  image->is_opaque = all >> 24 == 0xFF;
  image->levels[image->n_levels++] = pixels;
  while (pixels.width > 1 || pixels.height > 1)
    image->levels[image->n_levels++] = pixels = halve(pixels);
}

static TrPixels premultiply(const GdkPixbuf *pixbuf)
{
  TrPixels to = {(guint)gdk_pixbuf_get_width(pixbuf), (guint)gdk_pixbuf_get_height(pixbuf), NULL};
  to.pixels = g_new0(guint32, (gsize)to.width * to.height);
  const gsize channels = (gsize)gdk_pixbuf_get_n_channels(pixbuf);
  for (gsize y = 0; y < to.height; y++) {
    const guint8 *at = gdk_pixbuf_read_pixels(pixbuf) + y * (gsize)gdk_pixbuf_get_rowstride(pixbuf);
    for (gsize x = 0; x < to.width; x++, at += channels) {
      const guint32 alpha = channels == 4 ? at[3] : 0xFF;
      guint32 pixel = alpha;
      for (guint k = 0; k < 3; k++)
        pixel = pixel << 8 | (at[k] * alpha + 127) / 255;
      to.pixels[y * to.width + x] = pixel;
    }
  }
  return to;
}

/* A size of nothing stops the loader before it allocates. */
static void on_size(GdkPixbufLoader *loader, int width, int height, gboolean *too_large)
{
  *too_large = MAX(width, height) > TR_LARGEST_IMAGE_SIDE ||
               (gint64)width * height > (gint64)TR_MOST_MEGAPIXELS * 1000000;
  if (*too_large)
    gdk_pixbuf_loader_set_size(loader, 0, 0);
}

/* The loader would give the rows that a cut file has, without a word. */
static gboolean has_its_end(const TrImage *image)
{
  const char *mark = image->is_jpeg ? "\xFF\xD9" : "IEND";
  const gsize length = strlen(mark);
  gsize size = 0;
  const char *bytes = g_bytes_get_data(image->file, &size);
  for (gsize end = size; end >= length; end--)
    if (memcmp(bytes + end - length, mark, length) == 0)
      return TRUE;
  return FALSE;
}

static GdkPixbuf *decode(const TrImage *image, GError **error)
{
  g_autoptr(GdkPixbufLoader) loader =
      gdk_pixbuf_loader_new_with_type(image->is_jpeg ? "jpeg" : "png", error);
  if (!loader)
    return NULL;
  gboolean too_large = FALSE;
  g_signal_connect(loader, "size-prepared", G_CALLBACK(on_size), &too_large);
  const gboolean read = gdk_pixbuf_loader_write_bytes(loader, image->file, NULL) &&
                        gdk_pixbuf_loader_close(loader, NULL);
  GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf(loader);
  if (too_large)
    tr_fail(error, _("The picture is beyond the limits of %d pixels a side and %d million in all."),
            TR_LARGEST_IMAGE_SIDE, TR_MOST_MEGAPIXELS);
  else if (!read || !pixbuf || !has_its_end(image))
    tr_fail(error, _("The picture is damaged or cut short."));
  else
    return g_object_ref(pixbuf);
  return NULL;
}

TrImage *tr_image_new(GBytes *file, GError **error)
{
  g_autoptr(TrImage) image = tr_image_new_unread(file, error);
  g_autoptr(GdkPixbuf) pixbuf = image ? decode(image, error) : NULL;
  if (!pixbuf)
    return NULL;
  const char *orientation = gdk_pixbuf_get_option(pixbuf, "orientation");
  if (orientation && *orientation >= '1' && *orientation <= '8')
    image->orientation = (guint)(*orientation - '0');
  take_pixels(image, premultiply(pixbuf));
  return g_steal_pointer(&image);
}

static GBytes *encode(TrPixels pixels)
{
  const gsize n = (gsize)pixels.width * pixels.height;
  g_autofree guint8 *bytes = g_new(guint8, 4 * n);
  for (gsize i = 0; i < n; i++) {
    const guint32 alpha = pixels.pixels[i] >> 24;
    for (guint k = 0; k < 3; k++)
      bytes[4 * i + k] =
          (guint8)(((pixels.pixels[i] >> (16 - 8 * k) & 0xFF) * 255 + alpha / 2) / MAX(alpha, 1));
    bytes[4 * i + 3] = (guint8)alpha;
  }
  g_autoptr(GdkPixbuf) pixbuf =
      gdk_pixbuf_new_from_data(bytes, GDK_COLORSPACE_RGB, TRUE, 8, (int)pixels.width,
                               (int)pixels.height, 4 * (int)pixels.width, NULL, NULL);
  char *png = NULL;
  gsize size = 0;
  gdk_pixbuf_save_to_buffer(pixbuf, &png, &size, "png", NULL, "compression", "3", NULL);
  return g_bytes_new_take(png, size);
}

TrImage *tr_image_new_from_pixels(TrPixels pixels)
{
  TrImage *image = g_atomic_rc_box_new0(TrImage);
  *image = (TrImage){.file = encode(pixels), .orientation = 1};
  take_pixels(image, pixels);
  return image;
}

TrImage *tr_image_upright(TrImage *image)
{
  if (image->orientation == 1)
    return tr_image_ref(image);
  const TrPixels from = image->levels[0];
  const gboolean swaps = image->orientation >= 5;
  const gboolean flips_x = (0x18C >> image->orientation & 1) != 0; /* 2, 3, 7 and 8 */
  const gboolean flips_y = (0x0D8 >> image->orientation & 1) != 0; /* 3, 4, 6 and 7 */
  const TrPixels to = {swaps ? from.height : from.width, swaps ? from.width : from.height,
                       g_new0(guint32, (gsize)from.width * from.height)};
  for (gsize y = 0; y < from.height; y++)
    for (gsize x = 0; x < from.width; x++) {
      const gsize across = flips_x ? from.width - 1 - x : x;
      const gsize down = flips_y ? from.height - 1 - y : y;
      to.pixels[swaps ? across * to.width + down : down * to.width + across] =
          from.pixels[y * from.width + x];
    }
  return tr_image_new_from_pixels(to);
}
