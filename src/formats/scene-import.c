/* Makes a scene for an asset. */
#include "src/formats/paths.h"
#include "src/formats/scene.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/kinds/skin.h"
#include "src/model/joints.h"
#include "src/model/names.h"
#include "src/model/number.h"
#include "src/model/operands.h"
#include "src/skin/middles.h"

/* A bone with no child goes this many times as far as the middle of what it moves. */
#define PAST_MIDDLE 1.8
/* If it moves nothing, it is this much of its parent's length. */
#define TWIG 0.6

typedef struct {
  guint node;
  guint parent, heir; /* joints; its tail is its heir's head */
  guint n_below;      /* its descendants, and itself */
  TrVec3 head, middle;
  TrId head_point, tail_point, bone;
} Joint;

typedef struct {
  TrDocument *document;
  const TrAsset *asset;
  Joint *joints;
  guint n_joints;
  GArray *order; /* of the joints, each after its parent */
  double size;
  gboolean is_spatial;
} Import;

static void find_parents(Import *import)
{
  const TrAsset *asset = import->asset;
  g_autofree guint *nodes = tr_asset_order(asset);
  g_autofree guint *nearest = tr_index_map_new(asset->nodes->len);
  for (guint j = 0; j < import->n_joints; j++)
    nearest[import->joints[j].node] = j;
  for (guint i = 0; i < asset->nodes->len; i++) {
    const guint parent = tr_asset_node(asset, nodes[i])->parent;
    const guint above = parent == TR_NONE ? TR_NONE : nearest[parent];
    if (nearest[nodes[i]] == TR_NONE) {
      nearest[nodes[i]] = above;
    } else {
      import->joints[nearest[nodes[i]]].parent = above;
      tr_indices_add(import->order, nearest[nodes[i]]);
    }
  }
}

/* The child that carries on most nearly straight, or for a root the one with most below it. */
static double claim_of(const Import *import, const Joint *child)
{
  const Joint *joint = &import->joints[child->parent];
  const TrVec3 along = tr_sub(child->head, joint->head);
  const TrVec3 before = joint->parent == TR_NONE
                            ? tr_axis(1)
                            : tr_sub(joint->head, import->joints[joint->parent].head);
  return tr_dot(tr_unit(along), tr_length(before) > 0 ? tr_unit(before) : tr_axis(1)) +
         (double)child->n_below / joint->n_below;
}

static void choose_heirs(const Import *import)
{
  for (guint i = import->n_joints; i-- > 0;) {
    const Joint *joint = &import->joints[g_array_index(import->order, guint, i)];
    if (joint->parent != TR_NONE)
      import->joints[joint->parent].n_below += joint->n_below;
  }
  for (guint j = 0; j < import->n_joints; j++) {
    const Joint *child = &import->joints[j];
    Joint *parent = child->parent == TR_NONE ? NULL : &import->joints[child->parent];
    if (parent && tr_distance(child->head, parent->head) > 1e-5 * import->size &&
        (parent->heir == TR_NONE ||
         claim_of(import, child) > claim_of(import, &import->joints[parent->heir])))
      parent->heir = j;
  }
}

static TrVec3 tail_of(const Import *import, const Joint *joint)
{
  if (joint->heir != TR_NONE)
    return import->joints[joint->heir].head;
  if (tr_distance(joint->middle, joint->head) > import->size / 50)
    return tr_lerp(joint->head, joint->middle, PAST_MIDDLE);
  const TrVec3 before = joint->parent == TR_NONE
                            ? tr_vec(0, 0, 0)
                            : tr_sub(joint->head, import->joints[joint->parent].head);
  const double length = CLAMP(TWIG * tr_length(before), import->size / 40, import->size / 8);
  return tr_add_scaled(
      joint->head, tr_length(before) > 1e-5 * import->size ? tr_unit(before) : tr_axis(1), length);
}

static TrId add_point(const Import *import, const Joint *joint, const char *end, TrVec3 at)
{
  const char *name = tr_asset_node(import->asset, joint->node)->name;
  g_autofree char *start =
      g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), TR_LONGEST_NAME / 2));
  g_autofree char *stem = g_strconcat(start, end, NULL);
  TrRecord *point = tr_record_new(&tr_kind_point, NULL, 0);
  point->name = tr_document_fresh_name(import->document, stem, NULL);
  if (import->is_spatial)
    tr_record_set_number(point, 2, 0);
  /* The file's numbers had seven digits. */
  tr_record_set_position(point, tr_vector_tidy(at, 1e5 * import->size));
  return tr_document_add(import->document, point);
}

static void finish_bone(const Import *import, const Joint *joint)
{
  TrRecord *bone = tr_record_copy(tr_document_get(import->document, joint->bone));
  bone->operands[0] = joint->head_point;
  bone->operands[1] = joint->tail_point;
  if (joint->parent != TR_NONE && import->joints[joint->parent].tail_point != joint->head_point)
    tr_record_set_number(bone, TR_BONE_PARENT, import->joints[joint->parent].bone);
  tr_record_measure(import->document, bone, NULL);
  tr_document_replace(import->document, bone);
}

/* The bones come first, so that they have the first claim to their names. */
static void add_bones(const Import *import)
{
  Joint *const end = import->joints + import->n_joints;
  for (Joint *joint = import->joints; joint < end; joint++) {
    TrRecord *bone = tr_record_new(&tr_kind_bone, NULL, 2);
    bone->name = g_strdup(tr_asset_node(import->asset, joint->node)->name);
    joint->bone = tr_document_add(import->document, bone);
  }
  for (Joint *joint = import->joints; joint < end; joint++)
    joint->head_point = add_point(import, joint, "_head", joint->head);
  for (Joint *joint = import->joints; joint < end; joint++)
    joint->tail_point = joint->heir == TR_NONE
                            ? add_point(import, joint, "_tail", tail_of(import, joint))
                            : import->joints[joint->heir].head_point;
  for (const Joint *joint = import->joints; joint < end; joint++)
    finish_bone(import, joint);
}

static void add_skeleton(TrDocument *document, const TrAsset *asset)
{
  g_autoptr(GArray) nodes = tr_asset_joints(asset);
  g_autoptr(GArray) order = tr_indices_new();
  g_autofree TrAffine *places = tr_asset_places(asset);
  g_autofree TrVec3 *middles = tr_asset_middles(asset);
  g_autofree Joint *joints = g_new0(Joint, nodes->len + 1);
  Import import = {document, asset, joints, nodes->len, order, 0, !tr_asset_is_flat(asset)};
  for (guint j = 0; j < nodes->len; j++) {
    const guint node = g_array_index(nodes, guint, j);
    joints[j] =
        (Joint){node, TR_NONE, TR_NONE, 1, .head = places[node].origin, .middle = middles[node]};
    import.size = fmax(import.size, tr_distance(joints[j].head, joints[0].head));
    import.is_spatial |= joints[j].head.z != 0;
  }
  import.size = import.size > 0 ? import.size : 10;
  find_parents(&import);
  choose_heirs(&import);
  add_bones(&import);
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
  if (tr_path_ends_in(path, ".glb") || tr_path_ends_in(path, ".gltf")) {
    TrRecord *scene = tr_record_new(&tr_kind_scene, NULL, 0);
    tr_record_parse_field(scene, 0, "m", NULL);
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
