/* Makes a scene for an asset. */
#include "src/formats/paths.h"
#include "src/formats/scene-capture.h"
#include "src/formats/scene-skeleton.h"
#include "src/formats/scene.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skin.h"
#include "src/kinds/timing.h"
#include "src/model/joints.h"
#include "src/model/names.h"
#include "src/model/number.h"
#include "src/skin/middles.h"

/* A bone with no child goes this many times as far as the middle of what it moves. */
#define PAST_MIDDLE 1.8

static void add_skeleton(TrDocument *document, const TrAsset *asset)
{
  g_autoptr(GArray) nodes = tr_asset_joints(asset);
  g_autofree guint *parents = tr_index_map_new(nodes->len);
  g_autoptr(GArray) order = tr_asset_order_joints(asset, nodes, parents);
  g_autofree TrAffine *places = tr_asset_places(asset);
  g_autofree TrVec3 *middles = tr_asset_middles(asset);
  g_autofree TrStick *sticks = g_new0(TrStick, nodes->len + 1);
  double size = 0;
  for (guint j = 0; j < nodes->len; j++) {
    const guint node = g_array_index(nodes, guint, j);
    sticks[j] =
        (TrStick){tr_asset_node(asset, node)->name, parents[j], places[node].origin, middles[node]};
    size = fmax(size, tr_distance(sticks[j].head, sticks[0].head));
  }
  for (TrStick *stick = sticks; stick < sticks + nodes->len; stick++)
    stick->tail = tr_distance(stick->tail, stick->head) > size / 50
                      ? tr_lerp(stick->head, stick->tail, PAST_MIDDLE)
                      : stick->head;
  tr_scene_add_skeleton(document, (TrSticks){sticks, nodes->len}, tr_indices_of(order),
                        !tr_asset_is_flat(asset));
}

static void add_morphs(TrDocument *document, TrId skin, const TrAsset *asset)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint m = 0; m < asset->meshes->len; m++) {
    const TrMesh *mesh = tr_asset_mesh(asset, m);
    for (guint i = 0; i < mesh->morph_names->len; i++) {
      const double weight = g_array_index(mesh->morph_weights, double, i);
      if (g_hash_table_add(seen, mesh->morph_names->pdata[i]))
        tr_document_add(document, tr_morph_new(document, skin, mesh->morph_names->pdata[i],
                                               tr_number_tidy(weight, 1e6)));
    }
  }
}

TrDocument *tr_scene_of_asset(TrAsset *asset, const char *path)
{
  TrDocument *document = tr_document_new();
  g_autofree char *folder = tr_path_folder(path);
  g_autofree char *file = g_path_get_basename(path);
  g_autofree char *stem = tr_path_stem(path);
  tr_document_set_folder(document, folder);
  if (asset->capture) {
    tr_scene_show_capture(document, path, asset);
    return document;
  }
  if (tr_path_ends_in(path, ".glb") || tr_path_ends_in(path, ".gltf")) {
    TrRecord *scene = tr_record_new(&tr_kind_scene, NULL, 0);
    tr_record_parse_field(scene, TR_SCENE_UNITS, "m", NULL);
    tr_document_add(document, scene);
  }
  add_skeleton(document, asset);
  TrRecord *skin = tr_record_new(&tr_kind_skin, NULL, 0);
  skin->name = tr_document_fresh_name(
      document, strlen(stem) < TR_LONGEST_NAME / 2 ? stem : tr_kind_skin.name_stem, NULL);
  tr_record_parse_field(skin, TR_SKIN_FILE, file, NULL);
  tr_record_set_asset(skin, TR_SKIN_FILE, asset);
  add_morphs(document, tr_document_add(document, skin), asset);
  return document;
}
