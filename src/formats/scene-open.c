/* Opens any file as a scene, with its assets. */
#include "src/capture/fit.h"
#include "src/formats/assets.h"
#include "src/formats/paths.h"
#include "src/formats/scene.h"
#include "src/kinds/skin.h"
#include "src/model/error.h"
#include "src/model/joints.h"

#include <glib/gi18n-lib.h>

/* A backslash is taken for a separator where no file has it in its name. */
char *tr_scene_path(const TrDocument *document, const TrRecord *record)
{
  const char *typed = record->values[tr_record_file_field(record)].text;
  g_autofree char *path = g_canonicalize_filename(typed, tr_document_folder(document));
  if (!strchr(typed, '\\') || g_file_test(path, G_FILE_TEST_EXISTS))
    return g_steal_pointer(&path);
  g_autofree char *with_slashes = g_strdelimit(g_strdup(typed), "\\", '/');
  return g_canonicalize_filename(with_slashes, tr_document_folder(document));
}

GPtrArray *tr_scene_paths(const TrDocument *document)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_set_size(paths, (gint)tr_document_n_ids(document));
  TR_FOREACH_RECORD (record, document)
    if (tr_record_file_field(record) != TR_NONE)
      paths->pdata[record->id] = tr_scene_path(document, record);
  return paths;
}

void tr_scene_link(TrDocument *document, TrId id, const char *path, TrAsset *asset)
{
  TrRecord *record = tr_record_copy(tr_document_get(document, id));
  const guint field = tr_record_file_field(record);
  g_autofree char *folder = tr_path_folder(path);
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *whole = g_build_filename(folder, name, NULL);
  g_autofree char *way = tr_path_relative(tr_document_folder(document), whole);
  tr_record_parse_field(record, field, way, NULL);
  tr_record_set_asset(record, field, asset);
  tr_document_replace(document, record);
}

TrAsset *tr_scene_load_asset(const char *path, TrProgress *progress, GError **error)
{
  TrAsset *asset = tr_asset_load(path, progress, error);
  if (asset && asset->capture && asset->capture->markers->len > 0 &&
      !tr_capture_fit(asset->capture, progress))
    g_clear_pointer(&asset, tr_asset_unref);
  if (asset) {
    tr_asset_name_joints(asset);
    tr_asset_name_morphs(asset);
    asset->is_saved = TRUE;
  }
  return asset;
}

gboolean tr_asset_suits(const TrAsset *asset, const TrRecord *record, GError **error)
{
  return !asset->capture || !tr_record_is_skin(record) ||
         tr_fail(error,
                 _("The file is motion, which a “capture” plays. A skin is a mesh or a picture."));
}

gboolean tr_scene_load_assets(TrDocument *document, TrProgress *progress)
{
  g_autoptr(GPtrArray) paths = tr_scene_paths(document);
  g_autoptr(GHashTable) loaded =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)tr_asset_unref);
  for (TrId id = 0; id < paths->len; id++) {
    char *path = paths->pdata[id];
    if (!path || tr_record_asset(tr_document_get(document, id)) ||
        tr_document_get(document, id)->master)
      continue;
    if (!g_hash_table_contains(loaded, path)) {
      g_autoptr(GError) error = NULL;
      TrAsset *read = tr_scene_load_asset(path, progress, &error);
      if (!read && !error)
        return FALSE;
      g_hash_table_insert(loaded, path, read ? read : tr_asset_new_failed(error->message));
    }
    TrAsset *asset = g_hash_table_lookup(loaded, path);
    g_autoptr(GError) misuse = NULL;
    g_autoptr(TrAsset) refusal = tr_asset_suits(asset, tr_document_get(document, id), &misuse)
                                     ? NULL
                                     : tr_asset_new_failed(misuse->message);
    tr_document_set_asset(document, id, refusal ? refusal : asset);
  }
  return TRUE;
}

/* The records that name files are in the same order in both. */
void tr_scene_share_assets(const TrDocument *document, const gboolean *chosen, TrDocument *copy)
{
  TrId next = 0;
  TR_FOREACH_RECORD (record, document) {
    if ((chosen && !chosen[record->id]) || tr_record_file_field(record) == TR_NONE)
      continue;
    while (tr_record_file_field(tr_document_next(copy, next)) == TR_NONE)
      next++;
    next = tr_document_next(copy, next)->id;
    tr_document_set_asset(copy, next++, tr_record_asset(record));
  }
}

TrDocument *tr_scene_open(const char *path, TrProgress *progress, GError **error)
{
  if (tr_asset_can_read(path)) {
    g_autoptr(TrAsset) asset = tr_scene_load_asset(path, progress, error);
    return asset ? tr_scene_of_asset(asset, path) : NULL;
  }
  g_autoptr(TrDocument) document = tr_scene_load(path, error);
  return document && tr_scene_load_assets(document, progress) ? g_steal_pointer(&document) : NULL;
}
