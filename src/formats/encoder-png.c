/* Writes a film as numbered PNG files. */
#include "src/formats/draft.h"
#include "src/formats/encoder.h"

#include <cairo.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

typedef struct {
  const TrFootage *footage;
  TrDraft *folder;
} Sequence;

char *tr_sequence_path(const char *path, guint frame)
{
  const char *ending = strrchr(path, '.');
  return g_strdup_printf("%.*s-%04u%s", (int)(ending - path), path, frame, ending);
}

static char *waiting_path(const Sequence *sequence, guint frame)
{
  return g_strdup_printf("%s/%u", sequence->folder->temporary, frame);
}

static gpointer open_sequence(const TrFootage *footage, GError **error)
{
  for (guint frame = footage->first; frame <= footage->last; frame++) {
    g_autofree char *path = tr_sequence_path(footage->path, frame);
    if (!tr_draft_may_replace(path, error))
      return NULL;
  }
  TrDraft *folder = tr_draft_new_folder(footage->path, error);
  return folder ? g_memdup2(&(Sequence){footage, folder}, sizeof(Sequence)) : NULL;
}

static cairo_status_t append(gpointer bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append(bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

/* Empty if there is no memory for it. */
static GBytes *pack(gconstpointer output, const guint32 *pixels)
{
  const TrFootage *footage = ((const Sequence *)output)->footage;
  cairo_surface_t *surface = cairo_image_surface_create_for_data(
      (guchar *)pixels, CAIRO_FORMAT_RGB24, footage->width, footage->height, 4 * footage->width);
  GByteArray *bytes = g_byte_array_new();
  if (cairo_surface_write_to_png_stream(surface, append, bytes) != CAIRO_STATUS_SUCCESS)
    g_byte_array_set_size(bytes, 0);
  cairo_surface_destroy(surface);
  return g_byte_array_free_to_bytes(bytes);
}

static gboolean write_frame(gpointer output, guint frame, GBytes *packed, GError **error)
{
  const Sequence *sequence = output;
  g_autofree char *path = waiting_path(sequence, frame);
  const gsize size = g_bytes_get_size(packed);
  errno = ENOMEM;
  FILE *file = size > 0 ? g_fopen(path, "wbe") : NULL;
  const gboolean is_written = file && fwrite(g_bytes_get_data(packed, NULL), 1, size, file) == size;
  return (file && fclose(file) == 0 && is_written) ||
         tr_fail_to_write(sequence->footage->path, error);
}

static gboolean finish(gpointer output, GError **error)
{
  const Sequence *sequence = output;
  for (guint frame = sequence->footage->first; frame <= sequence->footage->last; frame++) {
    g_autofree char *waiting = waiting_path(sequence, frame);
    g_autofree char *path = tr_sequence_path(sequence->footage->path, frame);
    if (g_rename(waiting, path) != 0)
      return tr_fail_to_write(path, error);
  }
  return TRUE;
}

static void free_sequence(gpointer output)
{
  tr_draft_free(((Sequence *)output)->folder);
  g_free(output);
}

const TrEncoder tr_encoder_png = {.ending = ".png",
                                  .open = open_sequence,
                                  .pack = pack,
                                  .write = write_frame,
                                  .finish = finish,
                                  .free = free_sequence};
