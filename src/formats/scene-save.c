/* Saves a scene, and keeps its assets within reach. Those that are the scene's own go into the
 * folder NAME.assets, each under a name that ends in a hash of its bytes. No such file is ever
 * changed, so the old scene is whole until the new one replaces it. */
#include "src/formats/assets.h"
#include "src/formats/draft.h"
#include "src/formats/paths.h"
#include "src/formats/scene.h"
#include "src/formats/text.h"
#include "src/model/error.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

enum { HASH_DIGITS = 12, LONGEST_STEM = 40 };

#define OWN_FOLDER ".assets"

typedef struct {
  const TrDocument *document;
  char *folder;     /* of the scene */
  char *own_folder; /* in that */
  char *stem;
  TrAssetsTo assets;
} Saving;

static void clear_saving(Saving *saving)
{
  g_free(saving->folder);
  g_free(saving->own_folder);
  g_free(saving->stem);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Saving, clear_saving)

/* Only its usual ending is dropped, so that robot.v2 and robot.v3 have a folder each. */
static Saving saving_to(const TrDocument *document, const char *path, TrAssetsTo assets)
{
  char *folder = tr_path_folder(path);
  char *stem =
      tr_path_ends_in(path, ".trammel") ? tr_path_stem(path) : g_filename_display_basename(path);
  g_autofree char *own_name = g_strconcat(stem, OWN_FOLDER, NULL);
  return (Saving){document, folder, g_build_filename(folder, own_name, NULL), stem, assets};
}

static gboolean ends_in_hash(const char *stem)
{
  const char *dash = strrchr(stem, '-');
  return dash && strlen(dash + 1) == HASH_DIGITS &&
         strspn(dash + 1, "0123456789abcdef") == HASH_DIGITS;
}

static gboolean is_own_file(const char *path)
{
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *stem = tr_path_stem(path);
  return g_str_has_suffix(folder, OWN_FOLDER) && ends_in_hash(stem);
}

static char *own_path(const Saving *saving, const char *path, const TrAsset *asset)
{
  const TrImage *picture = asset->picture;
  g_autofree char *stem = tr_path_stem(path);
  if (ends_in_hash(stem))
    *strrchr(stem, '-') = '\0';
  g_autofree char *start = g_utf8_substring(stem, 0, MIN(g_utf8_strlen(stem, -1), LONGEST_STEM));
  const char *ending = picture && picture->is_jpeg ? "jpg" : "png";
  if (!picture)
    ending = asset->capture ? strrchr(path, '.') + 1 : "glb";
  /* Nothing in it needs an escape, so it can be looked for in a scene's text. */
  return g_strdup_printf("%s/%s-%.*s.%s", saving->own_folder, g_strdelimit(start, "\"\\\r\n", '_'),
                         HASH_DIGITS, asset->hash, ending);
}

static GBytes *bytes_of(const TrAsset *asset, const char *path, GError **error)
{
  char *contents = NULL;
  gsize length = 0;
  if (asset->capture)
    return g_bytes_ref(asset->capture->file);
  if (asset->is_saved && is_own_file(path) && g_file_get_contents(path, &contents, &length, NULL))
    return g_bytes_new_take(contents, length);
  return asset->picture ? g_bytes_ref(asset->picture->file) : tr_glb_write(asset, error);
}

static gboolean ensure_file(const char *path, GBytes *bytes, GError **error)
{
  return g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
         tr_file_save(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

/* An AMC's skeleton goes beside it, under the same name. */
static gboolean ensure_skeleton(const char *path, GBytes *skeleton, GError **error)
{
  g_autofree char *own = g_strdup_printf("%.*s.asf", (int)(strrchr(path, '.') - path), path);
  return !skeleton || ensure_file(own, skeleton, error);
}

static char *hash_of(GBytes *bytes, GBytes *skeleton)
{
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
  g_checksum_update(sum, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
  if (skeleton)
    g_checksum_update(sum, g_bytes_get_data(skeleton, NULL), (gssize)g_bytes_get_size(skeleton));
  return g_strdup(g_checksum_get_string(sum));
}

/* Returns the new path. */
static char *gather(const Saving *saving, TrAsset *asset, const char *path, GError **error)
{
  g_autofree char *known = asset->hash ? own_path(saving, path, asset) : NULL;
  if (known && g_file_test(known, G_FILE_TEST_IS_REGULAR))
    return tr_path_relative(saving->folder, known);
  g_autoptr(GBytes) bytes = bytes_of(asset, path, error);
  if (!bytes)
    return NULL;
  GBytes *skeleton = asset->capture ? asset->capture->skeleton_file : NULL;
  g_free(asset->hash);
  asset->hash = hash_of(bytes, skeleton);
  g_autofree char *target = own_path(saving, path, asset);
  if (g_mkdir(saving->own_folder, 0777) != 0 && errno != EEXIST) {
    tr_fail_to_write(saving->own_folder, error);
    return NULL;
  }
  const gboolean is_there =
      ensure_skeleton(target, skeleton, error) && ensure_file(target, bytes, error);
  return is_there ? tr_path_relative(saving->folder, target) : NULL;
}

static char *path_to_write(const Saving *saving, const TrRecord *record, const char *path,
                           GError **error)
{
  TrAsset *asset = tr_record_asset(record);
  const char *typed = record->values[tr_record_file_field(record)].text;
  if (asset && !asset->failure &&
      (saving->assets == TR_ASSETS_GATHER || !asset->is_saved || is_own_file(path) ||
       !g_utf8_validate(typed, -1, NULL)))
    return gather(saving, asset, path, error);
  if (g_path_is_absolute(typed) ||
      g_str_equal(saving->folder, tr_document_folder(saving->document)))
    return g_strdup(typed);
  g_autofree char *way = tr_path_relative(saving->folder, path);
  return asset && !asset->failure && !g_utf8_validate(way, -1, NULL)
             ? gather(saving, asset, path, error)
             : g_utf8_make_valid(way, -1);
}

/* With any ending, so that an AMC keeps its ASF. */
static gboolean mentions(const char *scene, const char *file)
{
  g_autofree char *stem = tr_path_stem(file);
  return strstr(scene, stem) != NULL;
}

/* Takes off the list whatever is named by a scene in the folder, or by a backup of this one under
 * another ending. Returns FALSE if a scene cannot be read. */
static gboolean spare_the_named(const Saving *saving, GPtrArray *names)
{
  const char *folder = saving->folder;
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  for (const char *name = NULL; files && names->len > 0 && (name = g_dir_read_name(files));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    const gboolean is_scene = tr_path_ends_in(name, ".trammel");
    const gboolean may_be_backup = g_str_has_prefix(name, saving->stem) && !tr_asset_can_read(name);
    if (!(is_scene || may_be_backup) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
      continue;
    g_autofree char *text = tr_text_load(path, NULL);
    if (!text && is_scene)
      return FALSE;
    for (guint i = names->len; text && i-- > 0;)
      if (mentions(text, names->pdata[i]))
        g_ptr_array_remove_index_fast(names, i);
  }
  return files != NULL;
}

static void remove_unused(const Saving *saving, const char *scene)
{
  g_autoptr(GDir) files = g_dir_open(saving->own_folder, 0, NULL);
  if (!files)
    return;
  g_autoptr(GPtrArray) unused = g_ptr_array_new_with_free_func(g_free);
  for (const char *name = NULL; (name = g_dir_read_name(files));) {
    g_autofree char *stem = tr_path_stem(name);
    if (ends_in_hash(stem) && !mentions(scene, name))
      g_ptr_array_add(unused, g_strdup(name));
  }
  if (!spare_the_named(saving, unused))
    return;
  for (guint i = 0; i < unused->len; i++) {
    g_autofree char *path = g_build_filename(saving->own_folder, unused->pdata[i], NULL);
    (void)g_remove(path);
  }
  (void)g_rmdir(saving->own_folder);
}

gboolean tr_scene_save(const TrDocument *document, const char *path, TrAssetsTo assets,
                       GError **error)
{
  g_auto(Saving) saving = saving_to(document, path, assets);
  g_autoptr(GPtrArray) paths = tr_scene_paths(document);
  for (TrId id = 0; id < paths->len; id++) {
    g_autofree char *old = g_steal_pointer(&paths->pdata[id]);
    if (old)
      paths->pdata[id] = path_to_write(&saving, tr_document_get(document, id), old, error);
    if (old && !paths->pdata[id])
      return FALSE;
  }
  g_autofree gboolean *posed = tr_scene_choose_posed(document);
  g_autofree char *text = tr_scene_write_posed(document, posed, paths);
  if (!tr_file_save(path, text, strlen(text), error))
    return FALSE;
  remove_unused(&saving, text);
  return TRUE;
}

char *tr_scene_write_to_share(const TrDocument *document, const gboolean *chosen, const char *store,
                              GError **error)
{
  g_auto(Saving) saving = saving_to(document, store, TR_ASSETS_LINK);
  g_autoptr(GPtrArray) paths = tr_scene_paths(document);
  gboolean has_stored = FALSE;
  TR_FOREACH_RECORD (record, document) {
    TrAsset *asset = tr_record_asset(record);
    if (!chosen[record->id] || !asset || asset->failure ||
        (asset->is_saved && !is_own_file(paths->pdata[record->id])))
      continue;
    (void)g_mkdir_with_parents(saving.folder, 0700);
    g_autofree char *way = gather(&saving, asset, paths->pdata[record->id], error);
    if (!way)
      return NULL;
    g_free(paths->pdata[record->id]);
    paths->pdata[record->id] = g_build_filename(saving.folder, way, NULL);
    has_stored = TRUE;
  }
  char *text = tr_scene_write_some(document, chosen, paths);
  if (has_stored)
    remove_unused(&saving, text);
  return text;
}

gboolean tr_scene_may_replace(const TrDocument *document, const char *path, GError **error)
{
  GStatBuf target;
  if (g_stat(path, &target) != 0)
    return TRUE;
  g_autoptr(GPtrArray) paths = tr_scene_paths(document);
  for (TrId id = 0; id < paths->len; id++) {
    GStatBuf source;
    if (!paths->pdata[id] || g_stat(paths->pdata[id], &source) != 0 ||
        source.st_dev != target.st_dev || source.st_ino != target.st_ino)
      continue;
    g_autofree char *shown = g_filename_display_name(path);
    return tr_fail(error, _("%s: The scene reads this file. Choose another name."), shown);
  }
  return TRUE;
}
