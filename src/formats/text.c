#include "src/formats/text.h"

#include "src/formats/draft.h"
#include "src/model/error.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>

static const char *utf16_flavour(const guchar *bytes, gsize length)
{
  if (length >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] && !bytes[1])))
    return "UTF-16LE";
  if (length >= 2 && ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (!bytes[0] && bytes[1])))
    return "UTF-16BE";
  return NULL;
}

GBytes *tr_text_narrow(GBytes *file)
{
  gsize length = 0;
  const char *bytes = g_bytes_get_data(file, &length);
  const char *flavour = utf16_flavour((const guchar *)bytes, length);
  char *converted =
      flavour ? g_convert(bytes, (gssize)length, "UTF-8", flavour, NULL, &length, NULL) : NULL;
  g_autoptr(GBytes) text = converted ? g_bytes_new_take(converted, length) : g_bytes_ref(file);
  bytes = g_bytes_get_data(text, &length);
  const gsize mark = length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  return g_bytes_new_from_bytes(text, mark, length - mark);
}

char *tr_text_decode(const char *bytes, gsize length, const char *source, GError **error)
{
  g_autoptr(GBytes) file = g_bytes_new_static(bytes, length);
  g_autoptr(GBytes) text = tr_text_narrow(file);
  bytes = g_bytes_get_data(text, &length);
  const char *end = NULL;
  if (length == 0 || g_utf8_validate_len(bytes, length, &end))
    return g_strndup(length ? bytes : "", length);
  guint line = 1;
  for (const char *at = bytes; at < end; at++)
    line += *at == '\n';
  tr_fail(error, "%s:%u: %s", source, line,
          memchr(bytes, 0, length) ? _("This is not a text file, so it is not a scene.")
                                   : _("The text is not UTF-8. Save it again in that encoding."));
  return NULL;
}

GBytes *tr_file_load(const char *path, guint limit_mb, GError **error)
{
  const gsize limit = (gsize)limit_mb << 20;
  g_autofree char *shown = g_filename_display_name(path);
  GStatBuf status;
  const gsize size = g_stat(path, &status) == 0 ? (gsize)status.st_size : 0;
  gboolean too_large = size > limit;
  FILE *file = g_fopen(path, "rb");
  int failure = file ? 0 : errno;
  g_autoptr(GString) bytes = g_string_sized_new(too_large ? 0 : size);
  /* A pipe has no size, so count as well. */
  while (file && !too_large && !failure && !feof(file)) {
    char chunk[1 << 16];
    const gsize n = fread(chunk, 1, sizeof chunk, file);
    failure = ferror(file) ? errno : 0;
    too_large = bytes->len + n >= limit;
    g_string_append_len(bytes, chunk, too_large ? 0 : (gssize)n);
  }
  if (file)
    (void)fclose(file);
  if (failure)
    tr_fail(error, _("%s: Cannot read it: %s."), shown, g_strerror(failure));
  else if (too_large)
    tr_fail(error, _("%s: It is larger than the limit of %d MB."), shown, (int)limit_mb);
  return failure || too_large ? NULL : g_string_free_to_bytes(g_steal_pointer(&bytes));
}

char *tr_text_load(const char *path, GError **error)
{
  g_autoptr(GBytes) file = tr_file_load(path, TR_LARGEST_FILE_MB, error);
  g_autofree char *shown = g_filename_display_name(path);
  return file ? tr_text_decode(g_bytes_get_data(file, NULL), g_bytes_get_size(file), shown, error)
              : NULL;
}

char *tr_text_next_line(char **cursor)
{
  char *line = *cursor;
  if (!*line)
    return NULL;
  char *end = line + strcspn(line, "\r\n");
  *cursor = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
  *end = '\0';
  return line;
}

gboolean tr_text_is_among(const char *text, const char *list)
{
  for (const gsize length = strlen(text);; list++) {
    const gsize span = strcspn(list, "|");
    if (span == length && g_ascii_strncasecmp(text, list, length) == 0)
      return TRUE;
    list += span;
    if (!*list)
      return FALSE;
  }
}

char *tr_text_one_line(const char *text)
{
  char *line = g_utf8_make_valid(text, -1);
  for (char *at = line; *at; at++)
    if (g_ascii_iscntrl(*at))
      *at = ' ';
  return g_strstrip(line);
}

/* A device or a pipe cannot be replaced, only written to. */
static gboolean write_through(const char *path, const char *bytes, gsize length)
{
  FILE *file = g_fopen(path, "wb");
  if (!file)
    return FALSE;
  const gboolean written = fwrite(bytes, 1, length, file) == length;
  return fclose(file) == 0 && written;
}

gboolean tr_file_save(const char *path, const char *bytes, gsize length, GError **error)
{
  GStatBuf old;
  if (g_stat(path, &old) == 0 && !S_ISREG(old.st_mode))
    return write_through(path, bytes, length) || tr_fail_to_write(path, error);
  TrDraft *draft = tr_draft_new(path, error);
  if (!draft)
    return FALSE;
  const gboolean is_saved = write_through(draft->temporary, bytes, length)
                                ? tr_draft_keep(draft, error)
                                : tr_fail_to_write(path, error);
  tr_draft_free(draft);
  return is_saved;
}
