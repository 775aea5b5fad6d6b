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
enum { POLL_MS = 50, MOST_TRIES = 3 };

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

static const struct aiScene *load(const TrSource *source, const TrImportFormat *format,
                                  gboolean wants_names)
{
  struct aiPropertyStore *properties = aiCreatePropertyStore();
  aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
  aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
  aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, wants_names);
  const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
      g_bytes_get_data(source->bytes, NULL), (guint)g_bytes_get_size(source->bytes),
      aiProcess_Triangulate, format->ending, properties);
  aiReleasePropertyStore(properties);
  return scene;
}

static gboolean repeats_a_name(struct aiNode *root)
{
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) nodes = g_ptr_array_new();
  g_ptr_array_add(nodes, root);
  for (guint i = 0; i < nodes->len; i++) {
    struct aiNode *node = nodes->pdata[i];
    if (!g_hash_table_add(names, node->mName.data))
      return TRUE;
    for (guint k = 0; k < node->mNumChildren; k++)
      g_ptr_array_add(nodes, node->mChildren[k]);
  }
  return FALSE;
}

static char *one_line(const char *message)
{
  enum { LONGEST = 200 };
  g_autofree char *start = g_strndup(message, LONGEST);
  return tr_text_one_line(start);
}

/* assimp leaves out a damaged part, even a whole mesh, and tells only its log. */
static void note_error(const char *message, char *asset)
{
  enum { MOST_NOTES = 3 };
  const char *cause = strstr(message, ": ");
  const gboolean is_loss =
      g_str_has_prefix(message, "Error") && !strstr(message, "no material assigned");
  if (!is_loss || !cause || ((TrAsset *)asset)->notes->len >= MOST_NOTES)
    return;
  g_autofree char *line = one_line(cause + 2);
  tr_asset_note((TrAsset *)asset, _("Something may be left out. The importer says: %s"), line);
}

static void convert(TrSource *source, const TrImportFormat *format)
{
  aiAttachLogStream(&(struct aiLogStream){note_error, (char *)source->asset});
  const struct aiScene *scene = load(source, format, TRUE);
  /* assimp ties bones and clips to nodes by name, so the user's names serve only if they differ. */
  if (format->has_ids && scene && scene->mRootNode && repeats_a_name(scene->mRootNode)) {
    aiReleaseImport(scene);
    scene = load(source, format, FALSE);
  }
  if (scene && scene->mRootNode)
    tr_import_scene(source, format, scene);
  else {
    g_autofree char *cause = one_line(aiGetErrorString());
    tr_source_fail(source, _("It is damaged, or is not %s. The importer says: %s"), format->title,
                   cause);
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

/* If another thread had some library's lock at the fork, the child waits for it until its alarm. */
static gboolean was_stuck(int status, const struct rusage *usage)
{
  return WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM &&
         usage->ru_utime.tv_sec + usage->ru_stime.tv_sec == 0;
}

/* Returns FALSE, with the source as it was, if it may give up on a child that was stuck. */
static gboolean run_importer(TrSource *source, const TrImportFormat *format, gboolean may_give_up)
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
  struct rusage usage = {0};
  while (child > 0 && wait4(child, &status, 0, &usage) < 0 && errno == EINTR)
    continue;
  if (may_give_up && was_stuck(status, &usage))
    return FALSE;
  if (status != 0 || g_bytes_get_size(reply) == 0)
    tr_source_fail(source, _("It is damaged, or needs far more time or memory than %s should."),
                   format->title);
  if (!source->has_stopped)
    take_reply(source, reply);
  return TRUE;
}

static void import(TrSource *source, GBytes *bytes, TrImportFormat format)
{
  GBytes *file = source->bytes;
  source->bytes = bytes;
  for (guint tries = 1; !run_importer(source, &format, tries < MOST_TRIES); tries++)
    continue;
  source->bytes = file;
}

/* A skin need not have a bind shape matrix, but then assimp uses zeros and the mesh vanishes. So
 * each starts with the identity, which its own matrix replaces. */
static GBytes *add_bind_shapes(GBytes *text)
{
  gsize size = 0;
  const char *bytes = g_bytes_get_data(text, &size);
  GString *copy = g_string_sized_new(size);
  gboolean is_in_tag = FALSE;
  for (gsize i = 0; i < size; i++) {
    g_string_append_c(copy, bytes[i]);
    is_in_tag |= i >= 5 && g_ascii_isspace(bytes[i]) && memcmp(bytes + i - 5, "<skin", 5) == 0;
    if (is_in_tag && bytes[i] == '>') {
      g_string_append(copy,
                      "<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>");
      is_in_tag = FALSE;
    }
  }
  return g_string_free_to_bytes(copy);
}

void tr_collada_read(TrSource *source)
{
  g_autoptr(GBytes) narrow = tr_text_narrow(source->bytes);
  g_autoptr(GBytes) text = add_bind_shapes(narrow);
  import(source, text, (TrImportFormat){"dae", "Collada", .has_ids = TRUE, .is_in_metres = TRUE});
}

void tr_fbx_read(TrSource *source)
{
  g_autoptr(GBytes) bytes = tr_text_narrow(source->bytes);
  import(source, bytes, (TrImportFormat){.ending = "fbx", .title = "FBX"});
}
