/* Saving that is killed, finds the disk full or may not write, and the recovery of unsaved work.
 * The work is a painted weight, which is in a side file, and a name that the side file uses too. */
#include "src/editor/recovery.h"
#include "src/formats/scene.h"
#include "tests/editor/strip-editor.h"

#include <glib/gstdio.h>
#include <linux/capability.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#define SCENE "work/arm.trammel"

enum { CANNOT_TRACE = 77 };

typedef struct {
  TrEditor *editor;
  double saved_share, unsaved_share;
  TrDocument *saved;
} Work;

static double paint(TrEditor *editor)
{
  tr_editor_set_skin_tool(editor, &tr_tool_add);
  tr_editor_select_one(editor, id_of(editor, "fore"));
  click(editor, xy(3, 0));
  return share_at(editor, "fore", 3, 0);
}

static void start_work(Work *work, gconstpointer unused)
{
  TrEditor *editor = work->editor = strip_editor(ARM "skin file=strip.obj");
  work->saved_share = paint(editor);
  g_assert_cmpint(g_mkdir(file_path("work"), 0700), ==, 0);
  g_assert_true(tr_editor_save(editor, file_path(SCENE), NULL));
  work->saved = tr_document_copy(editor->document, FALSE);
  work->unsaved_share = paint(editor);
  g_assert_cmpfloat(work->unsaved_share, >, work->saved_share + 0.05);
  g_assert_true(tr_editor_rename(editor, id_of(editor, "fore"), "ulna", NULL));
}

static void end_work(Work *work, gconstpointer unused)
{
  g_object_unref(work->editor);
  tr_document_free(work->saved);
}

/* It must have all of the unsaved work, or be just as it was saved. */
static gboolean has_work(const Work *work, const TrEditor *editor)
{
  const gboolean is_new = tr_document_find(editor->document, "ulna") != NULL;
  assert_close(share_at(editor, is_new ? "ulna" : "fore", 3, 0),
               is_new ? work->unsaved_share : work->saved_share);
  return is_new;
}

static gboolean file_has_work(const Work *work)
{
  g_autoptr(TrEditor) editor = editor_of_file(file_path(SCENE));
  return has_work(work, editor);
}

static guint n_files_in(const char *name)
{
  g_autoptr(GDir) folder = g_dir_open(file_path(name), 0, NULL);
  guint n = 0;
  while (g_dir_read_name(folder))
    n++;
  return n;
}

/* Saves in a child, which is killed after so many system calls. Returns how it ended. */
static int save_until_killed(const Work *work, guint n_calls)
{
  const char *path = file_path(SCENE);
  const pid_t child = fork();
  g_assert_cmpint(child, >=, 0);
  if (child == 0) {
    if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0 || raise(SIGSTOP) != 0)
      _exit(CANNOT_TRACE);
    _exit(!tr_editor_save(work->editor, path, NULL));
  }
  int status = 0;
  /* It stops as it enters each, and as it leaves. */
  for (guint i = 0; waitpid(child, &status, 0) == child && WIFSTOPPED(status); i++)
    g_assert_cmpint(
        i < 2 * n_calls ? ptrace(PTRACE_SYSCALL, child, NULL, NULL) : kill(child, SIGKILL), ==, 0);
  return status;
}

static void put_back(const Work *work)
{
  g_autofree char *folder = g_strdup(file_path("old-XXXXXX"));
  g_assert_cmpint(g_rename(file_path("work"), g_mkdtemp(folder)), ==, 0);
  g_assert_cmpint(g_mkdir(file_path("work"), 0700), ==, 0);
  g_assert_true(tr_scene_save(work->saved, file_path(SCENE), TR_ASSETS_LINK, NULL));
}

static void test_killed_at_every_call(Work *work, gconstpointer unused)
{
  guint n_old = 0;
  guint n_new = 0;
  int status = 0;
  for (guint n_calls = 0; WIFSIGNALED(status = save_until_killed(work, n_calls)); n_calls++) {
    *(file_has_work(work) ? &n_new : &n_old) += 1;
    put_back(work);
  }
  if (WEXITSTATUS(status) == CANNOT_TRACE) {
    g_test_skip("A child cannot be traced here");
    return;
  }
  g_test_message("%u kills left the old scene, and %u the new", n_old, n_new);
  g_assert_true(n_old > 0 && n_new > 0 && status == 0 && file_has_work(work));
}

/* Gives the limit that there was. */
static rlim_t limit_files_to(rlim_t bytes)
{
  struct rlimit limit;
  g_assert_true(getrlimit(RLIMIT_FSIZE, &limit) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
  g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, limit.rlim_max}), ==, 0);
  return limit.rlim_cur;
}

static void assert_nothing_is_lost(const Work *work, const GError *error)
{
  assert_blames(error, file_path("work/arm."));
  g_assert_true(tr_editor_is_modified(work->editor) && has_work(work, work->editor));
  g_assert_false(file_has_work(work));
  g_assert_cmpuint(n_files_in("work"), ==, 2);
}

static void assert_saves(const Work *work)
{
  g_assert_true(tr_editor_save(work->editor, file_path(SCENE), NULL));
  g_assert_true(file_has_work(work));
  g_assert_cmpuint(n_files_in("work/arm.assets"), ==, 1);
}

/* With a long comment the scene is larger than its skin, so each is the one that does not fit. */
static void test_full_disk(Work *work, gconstpointer unused)
{
  static const rlim_t rooms[] = {0, 1000, 50000};
  g_autofree char *comment = g_strnfill(60000, '#');
  tr_document_add_remark(work->editor->document, 0, comment);
  for (guint i = 0; i < G_N_ELEMENTS(rooms); i++) {
    g_autoptr(GError) error = NULL;
    const rlim_t usual = limit_files_to(rooms[i]);
    tr_editor_save(work->editor, file_path(SCENE), &error);
    limit_files_to(usual);
    assert_nothing_is_lost(work, error);
    g_assert_nonnull(strstr(error->message, i < 2 ? ".glb: " : ".trammel: "));
  }
  assert_saves(work);
}

/* Root may write anywhere, unless it lays its powers down. */
static void use_powers(gboolean are_used)
{
  struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
  struct __user_cap_data_struct powers[_LINUX_CAPABILITY_U32S_3] = {0};
  g_assert_cmpint(syscall(SYS_capget, &header, powers), ==, 0);
  powers[0].effective = are_used ? powers[0].permitted : 0;
  g_assert_cmpint(syscall(SYS_capset, &header, powers), ==, 0);
}

static void test_read_only_folder(Work *work, gconstpointer unused)
{
  static const char *const folders[] = {"work/arm.assets", "work"};
  for (guint i = 0; i < G_N_ELEMENTS(folders); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_cmpint(g_chmod(file_path(folders[i]), 0500), ==, 0);
    use_powers(FALSE);
    tr_editor_save(work->editor, file_path(SCENE), &error);
    use_powers(TRUE);
    g_assert_cmpint(g_chmod(file_path(folders[i]), 0700), ==, 0);
    assert_nothing_is_lost(work, error);
  }
  assert_saves(work);
}

static void test_recovery(Work *work, gconstpointer unused)
{
  TrRecovery *running = tr_recovery_new(file_path("recovery"));
  g_assert_true(tr_recovery_keep(running, work->editor, NULL));
  /* A later copy that does not fit leaves this one whole. */
  g_assert_true(tr_editor_rename(work->editor, id_of(work->editor, "ulna"), "radius", NULL));
  const rlim_t usual = limit_files_to(1000);
  const gboolean is_kept = tr_recovery_keep(running, work->editor, NULL);
  limit_files_to(usual);
  g_assert_false(is_kept);
  tr_recovery_free(running);

  g_autoptr(TrRecovery) left = tr_recovery_claim(file_path("recovery"));
  g_autoptr(TrEditor) editor = tr_editor_new();
  g_assert_true(tr_recovery_restore(left, editor, NULL));
  settle(editor);
  g_assert_true(has_work(work, editor) && tr_editor_is_modified(editor));
  g_assert_false(file_has_work(work));
  g_assert_true(tr_editor_save(editor, editor->path, NULL));
  tr_recovery_discard(left);
  g_assert_true(file_has_work(work));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add("/mishaps/kill", Work, NULL, start_work, test_killed_at_every_call, end_work);
  g_test_add("/mishaps/full-disk", Work, NULL, start_work, test_full_disk, end_work);
  g_test_add("/mishaps/read-only", Work, NULL, start_work, test_read_only_folder, end_work);
  g_test_add("/mishaps/recovery", Work, NULL, start_work, test_recovery, end_work);
  return g_test_run();
}
