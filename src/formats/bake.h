/* Bakes a scene's solved motion to a clip, which other programs can play with no solver. */
#pragma once

#include "src/model/progress.h"
#include "src/skin/wardrobe.h"

/* Whether the name ends in .glb or .gltf, and the scene is timed, or has masses or a running
 * driver. */
gboolean tr_bake_is_wanted(const TrDocument *document, const TrCompiled *compiled,
                           const char *path);

/* The stage's asset in the pose of frame 0, with the motion as its first clip. With no skins it has
 * a node for each bone, link and named point. The assembly is solved. When it is cancelled it
 * returns NULL with no error. `trouble` gets a sentence on the first frame that has any. It and
 * `progress` may be NULL. */
TrAsset *tr_bake(const TrAssembly *assembly, const TrWardrobe *wardrobe, TrProgress *progress,
                 char **trouble, GError **error);
