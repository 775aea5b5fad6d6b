#include "src/formats/source.h"

#include "src/formats/paths.h"
#include "src/formats/text.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdlib.h>

/* No texture is decoded once those before it have this many. */
enum { MOST_TEXTURE_MEGAPIXELS = 200 };
enum { MOST_NOTES = 20 };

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

void tr_source_warn(TrSource *source, const char *format, ...)
{
  if (source->asset->notes->len >= MOST_NOTES) {
    tr_asset_note(source->asset, _("There are more warnings than are shown."));
    return;
  }
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (source->line)
    tr_asset_note(source->asset, _("Line %u: %s"), source->line, cause);
  else
    tr_asset_note(source->asset, "%s", cause);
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

/* The file's real path. A model may come from a stranger and be passed on with all that it took in,
 * so neither ".." nor a link may lead it to the user's other files. */
static char *locate(const TrSource *source, const char *name, GError **error)
{
  g_autofree char *relative = g_strdelimit(g_strdup(name), "\\", '/');
  g_autofree char *folder = g_path_get_dirname(source->path);
  g_autofree char *path = g_build_filename(folder, relative, NULL);
  g_autofree char *real_folder = realpath(folder, NULL);
  g_autofree char *real = realpath(path, NULL);
  const gboolean is_relative = !g_path_is_absolute(relative) && !g_uri_peek_scheme(relative);
  if (is_relative && !(real && real_folder)) {
    tr_fail(error, _("There is no such file."));
    return NULL;
  }
  g_autofree char *prefix = is_relative ? g_build_filename(real_folder, "/", NULL) : NULL;
  if (prefix && g_str_has_prefix(real, prefix) && !strstr(real + strlen(prefix) - 1, "/."))
    return g_steal_pointer(&real);
  tr_fail(error, _("Only files in the model's folder or below it are read, by a relative path, and "
                   "no hidden ones."));
  return NULL;
}

static GBytes *load_new(TrSource *source, const char *path, GError **error)
{
  GStatBuf status;
  if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
    tr_fail(error, _("It is empty, or not an ordinary file."));
  else if (source->n_bytes + (guint64)status.st_size > (guint64)TR_LARGEST_ASSET_MB << 20)
    tr_fail(error, _("The model's files are larger than the limit of %d MB in all."),
            TR_LARGEST_ASSET_MB);
  else
    return tr_file_load(path, TR_LARGEST_ASSET_MB, error);
  return NULL;
}

GBytes *tr_source_load_beside(TrSource *source, const char *name, GError **error)
{
  g_autofree char *path = locate(source, name, error);
  GBytes *file = path ? g_hash_table_lookup(source->files, path) : NULL;
  if (file || !path)
    return file ? g_bytes_ref(file) : NULL;
  file = load_new(source, path, error);
  if (file) {
    source->n_bytes += g_bytes_get_size(file);
    g_hash_table_insert(source->files, g_steal_pointer(&path), g_bytes_ref(file));
  }
  return file;
}

GBytes *tr_source_find_beside(TrSource *source, const char *name, GError **error)
{
  g_autofree char *path = g_strdelimit(g_strdup(name), "\\", '/');
  g_autofree char *last = g_path_get_basename(path);
  g_autoptr(GError) cause = NULL;
  GBytes *file = tr_source_load_beside(source, path, &cause);
  if (!file)
    file = tr_source_load_beside(source, last, NULL);
  if (!file)
    g_propagate_error(error, g_steal_pointer(&cause));
  return file;
}

TrImage *tr_source_texture(TrSource *source, const char *name, GBytes *file, const GError *cause,
                           gboolean is_drawn)
{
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

void tr_source_add_lone_surface(TrSource *source, TrSurface surface)
{
  g_autofree char *name = tr_path_stem(source->path);
  tr_asset_add_node(source->asset, name, TR_NONE)->mesh = source->asset->meshes->len;
  g_array_append_val(tr_asset_add_mesh(source->asset, name)->surfaces, surface);
}
