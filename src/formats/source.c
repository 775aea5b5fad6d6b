#include "src/formats/source.h"

#include "src/formats/text.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* No texture is decoded once those before it have this many. */
enum { MOST_TEXTURE_MEGAPIXELS = 200 };

gboolean tr_source_fail(TrSource *source, const char *format, ...)
{
  if (source->has_stopped)
    return FALSE;
  source->has_stopped = TRUE;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return source->line ? tr_fail(&source->error, "%s:%u: %s", source->shown, source->line, cause)
                      : tr_fail(&source->error, "%s: %s", source->shown, cause);
}

gboolean tr_source_report(TrSource *source, double fraction)
{
  source->has_stopped |= !tr_progress_report(source->progress, fraction);
  return !source->has_stopped;
}

gboolean tr_source_allows(TrSource *source, guint64 n_vertices, guint64 n_triangles)
{
  if (n_vertices > TR_MOST_VERTICES)
    return tr_source_fail(source, _("It has more than the limit of %d vertices."),
                          TR_MOST_VERTICES);
  return n_triangles <= TR_MOST_TRIANGLES ||
         tr_source_fail(source, _("It has more than the limit of %d triangles."),
                        TR_MOST_TRIANGLES);
}

GBytes *tr_source_load_beside(const TrSource *source, const char *name, GError **error)
{
  g_autofree char *relative = g_strdelimit(g_strdup(name), "\\", '/');
  g_autofree char *folder = g_path_get_dirname(source->path);
  g_autofree char *path = g_build_filename(folder, relative, NULL);
  GStatBuf status;
  if (g_path_is_absolute(relative) || g_uri_peek_scheme(relative))
    tr_fail(error, _("Only paths relative to the model's folder are followed."));
  else if (g_stat(path, &status) != 0)
    tr_fail(error, _("There is no such file."));
  else if (!S_ISREG(status.st_mode) || status.st_size == 0)
    tr_fail(error, _("It is empty, or not an ordinary file."));
  else
    return tr_file_load(path, TR_LARGEST_ASSET_MB, error);
  return NULL;
}

GBytes *tr_source_find_beside(const TrSource *source, const char *name, GError **error)
{
  g_autofree char *path = g_strdelimit(g_strdup(name), "\\", '/');
  g_autofree char *last = g_path_get_basename(path);
  GBytes *file = tr_source_load_beside(source, path, NULL);
  return file ? file : tr_source_load_beside(source, last, error);
}

TrImage *tr_source_texture(TrSource *source, const char *name, GBytes *file, const GError *cause,
                           gboolean is_drawn)
{
  enum { MOST_NOTES = 20 };
  g_autoptr(GError) error = NULL;
  TrImage *image = NULL;
  if (is_drawn && source->n_pixels >= (guint64)MOST_TEXTURE_MEGAPIXELS * 1000000)
    tr_fail(&error, _("The textures are beyond the limit of %d million pixels in all."),
            MOST_TEXTURE_MEGAPIXELS);
  else if (file)
    image = is_drawn ? tr_image_new(file, &error) : tr_image_new_unread(file, &error);
  if (image) {
    source->n_pixels += (guint64)image->levels[0].width * image->levels[0].height;
    return image;
  }
  g_autofree char *excerpt = tr_excerpt(name);
  cause = error ? error : cause;
  if (cause && source->asset->notes->len < MOST_NOTES)
    tr_asset_note(source->asset, _("The texture “%s” is left out. %s"), excerpt, cause->message);
  return NULL;
}
