#include "src/formats/draft.h"

#include "src/model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdlib.h>

gboolean tr_fail_to_write(const char *path, GError **error)
{
  const int failure = errno;
  g_autofree char *shown = g_filename_display_name(path);
  return tr_fail(error, _("%s: Cannot write it: %s."), shown, g_strerror(failure));
}

gboolean tr_draft_may_replace(const char *path, GError **error)
{
  GStatBuf old;
  if (g_stat(path, &old) != 0)
    return TRUE;
  g_autofree char *shown = g_filename_display_name(path);
  if (!S_ISREG(old.st_mode))
    return tr_fail(error, _("%s: Cannot write it, as it is not an ordinary file."), shown);
  return g_access(path, W_OK) == 0 || tr_fail_to_write(path, error);
}

static TrDraft *draft_beside(const char *path)
{
  g_autofree char *real = realpath(path, NULL);
  g_autofree char *here = g_get_current_dir();
  TrDraft *draft = g_new(TrDraft, 1);
  draft->path = g_strdup(path);
  draft->target = real || g_path_is_absolute(path) ? g_strdup(real ? real : path)
                                                   : g_build_filename(here, path, NULL);
  draft->temporary = g_strconcat(draft->target, ".XXXXXX", NULL);
  return draft;
}

static TrDraft *give_up(TrDraft *draft, GError **error)
{
  tr_fail_to_write(draft->path, error);
  g_clear_pointer(&draft->temporary, g_free);
  tr_draft_free(draft);
  return NULL;
}

TrDraft *tr_draft_new(const char *path, GError **error)
{
  if (!tr_draft_may_replace(path, error))
    return NULL;
  TrDraft *draft = draft_beside(path);
  /* What is private stays so while it is written. */
  GStatBuf old;
  const int mode = g_stat(path, &old) == 0 ? (int)(old.st_mode & 0666) | 0600 : 0666;
  const int descriptor = g_mkstemp_full(draft->temporary, O_WRONLY | O_CLOEXEC, mode);
  if (descriptor < 0)
    return give_up(draft, error);
  g_close(descriptor, NULL);
  return draft;
}

TrDraft *tr_draft_new_folder(const char *path, GError **error)
{
  TrDraft *draft = draft_beside(path);
  return g_mkdtemp(draft->temporary) ? draft : give_up(draft, error);
}

static gboolean flush_to_disk(const char *path)
{
  const int descriptor = g_open(path, O_WRONLY | O_CLOEXEC, 0);
  if (descriptor < 0)
    return FALSE;
  const gboolean is_flushed = g_fsync(descriptor) == 0;
  return g_close(descriptor, NULL) && is_flushed;
}

/* So that after a power cut no scene is on the disk without the skins that were written before it.
 * Some file systems cannot, and the file is whole in any case. */
static void flush_folder_of(const char *path)
{
  g_autofree char *folder = g_path_get_dirname(path);
  const int descriptor = g_open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
  if (descriptor < 0)
    return;
  (void)g_fsync(descriptor);
  g_close(descriptor, NULL);
}

gboolean tr_draft_keep(TrDraft *draft, GError **error)
{
  GStatBuf old;
  if (!flush_to_disk(draft->temporary) ||
      (g_stat(draft->target, &old) == 0 && g_chmod(draft->temporary, old.st_mode & 0777) != 0) ||
      g_rename(draft->temporary, draft->target) != 0)
    return tr_fail_to_write(draft->path, error);
  flush_folder_of(draft->target);
  g_clear_pointer(&draft->temporary, g_free);
  return TRUE;
}

static void remove_with_files(const char *path)
{
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  for (const char *name = NULL; folder && (name = g_dir_read_name(folder));) {
    g_autofree char *file = g_build_filename(path, name, NULL);
    (void)g_remove(file);
  }
  (void)g_remove(path);
}

void tr_draft_free(TrDraft *draft)
{
  if (draft->temporary)
    remove_with_files(draft->temporary);
  g_free(draft->path);
  g_free(draft->target);
  g_free(draft->temporary);
  g_free(draft);
}
