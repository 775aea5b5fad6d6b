/* Runs assimp in a child process, because a damaged file can make it crash, spin or take all the
 * memory, and it cannot be cancelled. The child answers with its notes, a zero byte and a GLB, so
 * the result passes every check of the glTF reader; or else with only the cause of its failure. */
#include "src/formats/import.h"
#include "src/formats/text.h"
#include "src/model/error.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

/* What the child may use: so much for any file, and so much more for each megabyte of it. */
enum { LEAST_MB = 512, MB_PER_MB = 100, MOST_MB = 8192, LEAST_SECONDS = 10, SECONDS_PER_MB = 5 };
enum { POLL_MS = 50 };

static void confine(gsize file_mb)
{
  static const int endings[] = {SIGALRM, SIGABRT, SIGSEGV, SIGBUS, SIGPIPE};
  for (guint i = 0; i < G_N_ELEMENTS(endings); i++)
    (void)signal(endings[i], SIG_DFL);
  alarm((guint)(LEAST_SECONDS + SECONDS_PER_MB * file_mb));
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  g_autofree char *pages = NULL;
  struct rlimit limit;
  if (!g_file_get_contents("/proc/self/statm", &pages, NULL, NULL) ||
      getrlimit(RLIMIT_AS, &limit) != 0)
    return;
  const guint64 used = g_ascii_strtoull(pages, NULL, 10) * (guint64)sysconf(_SC_PAGESIZE);
  limit.rlim_cur = MIN(limit.rlim_cur, used + (MIN(LEAST_MB + MB_PER_MB * file_mb, MOST_MB) << 20));
  setrlimit(RLIMIT_AS, &limit);
}

static void convert(TrSource *source, const TrImportFormat *format)
{
  struct aiPropertyStore *properties = aiCreatePropertyStore();
  aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
  aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
  const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
      g_bytes_get_data(source->bytes, NULL), (guint)g_bytes_get_size(source->bytes),
      aiProcess_Triangulate, format->ending, properties);
  aiReleasePropertyStore(properties);
  if (scene && scene->mRootNode)
    tr_import_scene(source, format, scene);
  else {
    g_autofree char *cause = g_utf8_make_valid(aiGetErrorString(), -1);
    tr_source_fail(source, _("It is damaged, or is not %s. The importer says: %.200s"),
                   format->title, g_strstrip(g_strdelimit(cause, "\r\n", ' ')));
  }
  aiReleaseImport(scene);
}

G_NORETURN static void answer(TrSource *source, const TrImportFormat *format, int descriptor)
{
  confine(g_bytes_get_size(source->bytes) >> 20);
  convert(source, format);
  GError *error = NULL;
  GBytes *glb = source->has_stopped ? NULL : tr_glb_write(source->asset, &error);
  if (error)
    tr_source_fail(source, "%s", error->message);
  FILE *out = fdopen(descriptor, "wb");
  if (glb) {
    for (guint i = 0; i < source->asset->notes->len; i++)
      (void)fprintf(out, "%s\n", (const char *)source->asset->notes->pdata[i]);
    (void)fputc('\0', out);
    (void)fwrite(g_bytes_get_data(glb, NULL), 1, g_bytes_get_size(glb), out);
  } else if (source->error)
    (void)fputs(source->error->message, out);
  _exit(fclose(out) != 0);
}

/* Until the child ends, or the work is cancelled. assimp tells no progress, so it is a guess. */
static GBytes *receive(TrSource *source, int descriptor)
{
  GString *reply = g_string_new(NULL);
  const gint64 start = g_get_monotonic_time();
  const double likely_microseconds = 1e5 + 0.05 * (double)g_bytes_get_size(source->bytes);
  for (gboolean is_open = TRUE; is_open;) {
    const double spent = (double)(g_get_monotonic_time() - start);
    is_open = tr_source_report(source, 0.9 * spent / (spent + likely_microseconds));
    if (!is_open || g_poll(&(GPollFD){descriptor, G_IO_IN | G_IO_HUP, 0}, 1, POLL_MS) <= 0)
      continue;
    char chunk[1 << 16];
    const gssize n = read(descriptor, chunk, sizeof chunk);
    g_string_append_len(reply, chunk, MAX(n, 0));
    is_open = n > 0 || (n < 0 && errno == EINTR);
  }
  return g_string_free_to_bytes(reply);
}

static void take_reply(TrSource *source, GBytes *reply)
{
  gsize size = 0;
  const char *bytes = g_bytes_get_data(reply, &size);
  const gsize length = strnlen(bytes, size);
  g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
  if (length == size) {
    source->has_stopped = !tr_fail(&source->error, "%s", text);
    return;
  }
  g_auto(GStrv) notes = g_strsplit(text, "\n", -1);
  for (guint i = 0; notes[i]; i++)
    if (*notes[i])
      tr_asset_note(source->asset, "%s", notes[i]);
  g_autoptr(GBytes) glb = g_bytes_new_from_bytes(reply, length + 1, size - length - 1);
  TrSource inner = *source;
  inner.bytes = glb;
  inner.n_bytes = g_bytes_get_size(glb);
  inner.progress = NULL;
  tr_gltf_read(&inner);
  source->has_stopped = inner.has_stopped;
  source->error = inner.error;
}

static void run_importer(TrSource *source, const TrImportFormat *format)
{
  int ends[2] = {-1, -1};
  const pid_t child = g_unix_open_pipe(ends, FD_CLOEXEC, NULL) ? fork() : -1;
  if (child < 0)
    tr_source_fail(source, _("Cannot start the importer: %s."), g_strerror(errno));
  close(ends[child == 0 ? 0 : 1]);
  if (child == 0)
    answer(source, format, ends[1]);
  g_autoptr(GBytes) reply = receive(source, ends[0]);
  close(ends[0]);
  if (child > 0 && source->has_stopped)
    kill(child, SIGKILL);
  int status = 0;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
    continue;
  if (status != 0 || g_bytes_get_size(reply) == 0)
    tr_source_fail(source, _("It is damaged, or needs far more time or memory than %s should."),
                   format->title);
  if (!source->has_stopped)
    take_reply(source, reply);
}

static void import(TrSource *source, TrImportFormat format)
{
  GBytes *file = source->bytes;
  g_autoptr(GBytes) narrow = tr_text_narrow(file);
  source->bytes = narrow;
  run_importer(source, &format);
  source->bytes = file;
}

void tr_collada_read(TrSource *source)
{
  import(source, (TrImportFormat){"dae", "Collada", .is_in_metres = TRUE});
}

void tr_fbx_read(TrSource *source)
{
  import(source, (TrImportFormat){.ending = "fbx", .title = "FBX"});
}
