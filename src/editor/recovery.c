#include "src/editor/recovery.h"

#include "src/editor/part-editing.h"
#include "src/formats/scene.h"
#include "src/formats/text.h"
#include "src/model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/file.h>

/* Each copy is a folder of its own, and the lock is on the folder. */
struct TrRecovery {
  char *parent, *folder;
  int lock;
};

static char *file_in(const TrRecovery *recovery, const char *name)
{
  return g_build_filename(recovery->folder, name, NULL);
}

static gboolean take_lock(TrRecovery *recovery)
{
  recovery->lock = g_open(recovery->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
  return recovery->lock >= 0 && flock(recovery->lock, LOCK_EX | LOCK_NB) == 0;
}

static void let_go(TrRecovery *recovery)
{
  if (recovery->lock >= 0)
    g_close(recovery->lock, NULL);
  recovery->lock = -1;
  g_clear_pointer(&recovery->folder, g_free);
}

TrRecovery *tr_recovery_new(const char *folder)
{
  TrRecovery *recovery = g_new(TrRecovery, 1);
  *recovery = (TrRecovery){.parent = g_strdup(folder), .lock = -1};
  return recovery;
}

void tr_recovery_free(TrRecovery *recovery)
{
  let_go(recovery);
  g_free(recovery->parent);
  g_free(recovery);
}

TrRecovery *tr_recovery_claim(const char *folder)
{
  g_autoptr(GDir) copies = g_dir_open(folder, 0, NULL);
  for (const char *name = NULL; copies && (name = g_dir_read_name(copies));) {
    g_autoptr(TrRecovery) recovery = tr_recovery_new(folder);
    recovery->folder = g_build_filename(folder, name, NULL);
    g_autofree char *scene = file_in(recovery, "scene.trammel");
    if (g_file_test(scene, G_FILE_TEST_IS_REGULAR) && take_lock(recovery))
      return g_steal_pointer(&recovery);
  }
  return NULL;
}

static gboolean make_folder(TrRecovery *recovery, GError **error)
{
  recovery->folder = g_build_filename(recovery->parent, "XXXXXX", NULL);
  if (g_mkdir_with_parents(recovery->parent, 0700) == 0 && g_mkdtemp(recovery->folder) &&
      take_lock(recovery))
    return TRUE;
  const int failure = errno;
  let_go(recovery);
  g_autofree char *shown = g_filename_display_name(recovery->parent);
  return tr_fail(error, _("%s: Cannot write it: %s."), shown, g_strerror(failure));
}

gboolean tr_recovery_keep(TrRecovery *recovery, const TrEditor *editor, GError **error)
{
  if (!recovery->folder && !make_folder(recovery, error))
    return FALSE;
  g_autofree char *origin = file_in(recovery, "origin");
  g_autofree char *scene = file_in(recovery, "scene.trammel");
  const char *text = editor->path ? editor->path : "";
  return tr_file_save(origin, text, strlen(text), error) &&
         tr_editor_save_copy(editor, scene, error);
}

static void remove_folder(const char *folder)
{
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  for (const char *name = NULL; files && (name = g_dir_read_name(files));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    (void)g_remove(path);
  }
  (void)g_rmdir(folder);
}

void tr_recovery_discard(TrRecovery *recovery)
{
  if (!recovery->folder)
    return;
  g_autofree char *assets = file_in(recovery, "scene.assets");
  remove_folder(assets);
  remove_folder(recovery->folder);
  let_go(recovery);
}

char *tr_recovery_origin(const TrRecovery *recovery)
{
  g_autofree char *file = file_in(recovery, "origin");
  g_autofree char *origin = NULL;
  return g_file_get_contents(file, &origin, NULL, NULL) && *origin ? g_steal_pointer(&origin)
                                                                   : NULL;
}

gboolean tr_recovery_restore(const TrRecovery *recovery, TrEditor *editor, GError **error)
{
  g_autofree char *scene = file_in(recovery, "scene.trammel");
  g_autofree char *origin = tr_recovery_origin(recovery);
  TrDocument *document = tr_scene_open(scene, NULL, error);
  if (!document)
    return FALSE;
  tr_editor_set_document(editor, document, origin);
  tr_editor_mark_modified(editor);
  return TRUE;
}
