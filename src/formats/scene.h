/* The scene file, .trammel. */
#pragma once

#include "src/model/document.h"
#include "src/model/progress.h"

enum { TR_SCENE_VERSION = 1 };

/* Errors start with SOURCE:LINE: These load no assets, but do read parts from other files. */
TrDocument *tr_scene_read(const char *text, const char *source, GError **error);
TrDocument *tr_scene_read_in(const char *text, const char *source, const char *folder,
                             GError **error);
TrDocument *tr_scene_load(const char *path, GError **error);

/* With its joints named as bones can be, and a skeleton fitted to any markers. When it is cancelled
 * it returns NULL with no error. */
TrAsset *tr_scene_load_asset(const char *path, TrProgress *progress, GError **error);
/* Fails if the record is a skin and the asset is only motion. */
gboolean tr_asset_suits(const TrAsset *asset, const TrRecord *record, GError **error);
/* Loads those that its records name and do not have yet. One that cannot be read is no error: it
 * has a `failure`. Returns FALSE if it is cancelled. */
gboolean tr_scene_load_assets(TrDocument *document, TrProgress *progress);
/* Gives a document's assets to one that was read from its text, and perhaps more. `chosen` marks by
 * id the records that were written, and is NULL for all. */
void tr_scene_share_assets(const TrDocument *document, const gboolean *chosen, TrDocument *copy);
/* A scene with its assets, or a new scene for a mesh, a picture or a capture. When it is cancelled
 * it returns NULL with no error. */
TrDocument *tr_scene_open(const char *path, TrProgress *progress, GError **error);
/* A scene of one skin, with a bone for each joint and a record for each morph; or one
 * that shows a capture. */
TrDocument *tr_scene_of_asset(TrAsset *asset, const char *path);

/* Of the members of instances, only those are written whose pose would otherwise be lost. */
char *tr_scene_write(const TrDocument *document);
/* `chosen` marks by id the records to write, with no comment lines. `paths` has by id any that
 * replace a record's own. Either may be NULL. */
char *tr_scene_write_some(const TrDocument *document, const gboolean *chosen,
                          const GPtrArray *paths);
/* With the members that `posed` marks by id, or for NULL all that have a pose. */
char *tr_scene_write_posed(const TrDocument *document, const gboolean *posed,
                           const GPtrArray *paths);
/* By id, the members without which the scene would open in another pose; or NULL for all. */
gboolean *tr_scene_choose_posed(const TrDocument *document);
/* Makes a record name a file, by the way from the scene's folder, and have its asset. */
void tr_scene_link(TrDocument *document, TrId id, const char *path, TrAsset *asset);
/* The absolute path of the file that a record names; and by id, those of all. */
char *tr_scene_path(const TrDocument *document, const TrRecord *record);
GPtrArray *tr_scene_paths(const TrDocument *document);

typedef enum {
  TR_ASSETS_LINK,   /* those that are not changed stay where they are */
  TR_ASSETS_GATHER, /* all go into a folder beside the scene */
} TrAssetsTo;

gboolean tr_scene_save(const TrDocument *document, const char *path, TrAssetsTo assets,
                       GError **error);
/* The chosen records with absolute paths, for another window to read. Assets that have no lasting
 * file are written to STORE.assets, in place of those that were there. */
char *tr_scene_write_to_share(const TrDocument *document, const gboolean *chosen, const char *store,
                              GError **error);
/* Refuses a file that one of its skins or captures is read from. */
gboolean tr_scene_may_replace(const TrDocument *document, const char *path, GError **error);
