#include "src/skin/stage.h"

#include "src/kinds/kinds.h"
#include "src/kinds/skin.h"
#include "src/model/joints.h"
#include "src/skin/stage-blocking.h"

/* A skin on its way to the stage. */
typedef struct {
  const TrRecord *record;
  const TrAsset *asset;
  guint first_armature;
  gboolean shares_joints, is_flat;
} Entry;

typedef struct {
  TrStage *stage;
  const TrDocument *document;
  GHashTable *carrier_named;
  GArray *carrier_of;
  TrLists morphs; /* by their skin's id */
} Builder;

/* The carrier that moves a joint of the skin's own asset, or TR_NONE. */
static guint carrier_for(const Builder *builder, const Entry *entry, guint node)
{
  const guint index =
      tr_carrier_named(builder->carrier_named, tr_asset_node(entry->asset, node)->name);
  const TrId body = index == TR_NONE ? TR_NONE : tr_carrier(builder->stage->carriers, index)->id;
  return body != TR_NONE && tr_skin_follows(entry->record, tr_document_get(builder->document, body))
             ? index
             : TR_NONE;
}

/* Whether its nodes say nothing that the carriers do not, as when it was weighted here. Such skins
 * share one skeleton, and any other keeps its own. */
static gboolean can_share_joints(const Builder *builder, const Entry *entry)
{
  const TrAsset *asset = entry->asset;
  for (guint i = 0; i < asset->nodes->len; i++) {
    const TrNode *node = tr_asset_node(asset, i);
    const gboolean is_plain = node->mesh != TR_NONE
                                  ? node->armature != TR_NONE
                                  : tr_length(node->local.rotation.v) == 0 &&
                                        tr_distance(node->local.scale, tr_vec(1, 1, 1)) == 0;
    if (!is_plain)
      return FALSE;
  }
  g_autoptr(GArray) joints = tr_asset_joints(asset);
  for (guint i = 0; i < joints->len; i++)
    if (carrier_for(builder, entry, g_array_index(joints, guint, i)) == TR_NONE)
      return FALSE;
  return asset->clips->len == 0 && joints->len > 0;
}

static void add_pieces(const Builder *builder, const Entry *entry, guint node, guint own_node)
{
  const TrAsset *asset = builder->stage->asset;
  const TrMesh *mesh = tr_asset_mesh(asset, tr_asset_node(asset, node)->mesh);
  for (guint i = 0; i < mesh->surfaces->len; i++) {
    const TrSurface *surface = tr_mesh_surface(mesh, i);
    const TrPiece piece = {.skin = entry->record->id,
                           .node = node,
                           .own_node = own_node,
                           .index = i,
                           .surface = surface,
                           .blend = (TrBlend)tr_record_number(entry->record, TR_SKIN_METHOD),
                           .is_flat = entry->is_flat};
    g_array_append_val(builder->stage->pieces, piece);
  }
}

static void keep_only_meshes(TrAsset *asset)
{
  guint kept = 0;
  for (guint i = 0; i < asset->nodes->len; i++) {
    const TrNode node = *tr_asset_node(asset, i);
    if (node.mesh == TR_NONE)
      continue;
    *tr_asset_node(asset, i) = *tr_asset_node(asset, kept);
    *tr_asset_node(asset, kept++) =
        (TrNode){node.name, TR_NONE, node.mesh, node.armature, TR_IN_PLACE};
  }
  g_array_set_size(asset->nodes, kept);
}

static void put_under_root(TrAsset *asset, const TrRecord *skin)
{
  const TrAffine placement = tr_skin_placement(skin);
  if (tr_affine_is_identity(placement, 1, 0))
    return;
  for (guint i = 0; i < asset->nodes->len; i++)
    if (tr_asset_node(asset, i)->parent == TR_NONE)
      tr_asset_node(asset, i)->parent = asset->nodes->len;
  tr_asset_add_node(asset, skin->name, TR_NONE)->local = tr_placement_of(placement);
}

static void give_all_a_material(TrAsset *asset)
{
  guint plain = TR_NONE;
  for (guint m = 0; m < asset->meshes->len; m++)
    for (guint s = 0; s < tr_asset_mesh(asset, m)->surfaces->len; s++) {
      const TrSurface *surface = tr_mesh_surface(tr_asset_mesh(asset, m), s);
      for (TrRun *run = surface->runs; run < surface->runs + surface->n_runs; run++) {
        if (run->material == TR_NONE && plain == TR_NONE) {
          plain = asset->materials->len;
          tr_asset_add_material(asset, NULL);
        }
        run->material = MIN(run->material, plain);
      }
    }
}

static void tint(TrAsset *asset, const TrRecord *skin)
{
  const TrVec3 colour = tr_record_vector(skin, TR_SKIN_COLOUR, tr_vec(1, 1, 1));
  const double opacity = fmin(tr_record_number(skin, TR_SKIN_OPACITY), 1);
  if (opacity == 1 && !skin->values[TR_SKIN_COLOUR].is_set)
    return;
  give_all_a_material(asset);
  for (guint i = 0; i < asset->materials->len; i++) {
    TrMaterial *material = tr_asset_material(asset, i);
    for (guint k = 0; k < 3; k++)
      material->colour[k] *= tr_srgb_to_light(tr_component(colour, k));
    if (opacity < 1) {
      material->colour[3] =
          opacity * (material->alpha == TR_ALPHA_OPAQUE ? 1 : material->colour[3]);
      material->alpha = TR_ALPHA_BLEND;
    }
  }
}

static void set_morphs(const Builder *builder, const TrAsset *asset, TrId skin)
{
  const TrIndices morphs = tr_lists_get(&builder->morphs, skin);
  g_autoptr(GHashTable) by_target = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < morphs.n; i++) {
    const TrRecord *morph = tr_document_get(builder->document, morphs.items[i]);
    g_hash_table_insert(by_target, morph->values[TR_MORPH_TARGET].text, (gpointer)morph);
  }
  for (guint m = 0; morphs.n > 0 && m < asset->meshes->len; m++) {
    const TrMesh *mesh = tr_asset_mesh(asset, m);
    for (guint i = 0; i < mesh->morph_names->len; i++) {
      const TrRecord *morph = g_hash_table_lookup(by_target, mesh->morph_names->pdata[i]);
      if (morph)
        g_array_index(mesh->morph_weights, double, i) = tr_record_number(morph, TR_MORPH_WEIGHT);
    }
  }
}

static void list_morphs(Builder *builder)
{
  g_autoptr(GArray) entries = tr_entries_new();
  TR_FOREACH_RECORD (record, builder->document)
    if (record->kind == &tr_kind_morph)
      tr_entries_add(entries, record->operands[0], record->id);
  tr_lists_init(&builder->morphs, tr_document_n_ids(builder->document), entries);
}

static void claim_joints(const Builder *builder, const Entry *entry, guint first_node)
{
  g_autoptr(GArray) joints = tr_asset_joints(entry->asset);
  for (guint i = 0; i < joints->len; i++) {
    const guint node = g_array_index(joints, guint, i);
    const guint carrier = carrier_for(builder, entry, node);
    g_array_index(builder->carrier_of, guint, first_node + node) = carrier;
    if (carrier != TR_NONE)
      builder->stage->node_of[carrier] = MIN(builder->stage->node_of[carrier], first_node + node);
  }
}

static void add_skin(const Builder *builder, Entry *entry)
{
  TrAsset *all = builder->stage->asset;
  g_autoptr(TrAsset) asset = tr_asset_copy(entry->asset);
  entry->shares_joints = can_share_joints(builder, entry);
  entry->is_flat = tr_asset_is_flat(asset) && !tr_affine_tilts(tr_skin_placement(entry->record));
  entry->first_armature = all->armatures->len;
  if (entry->shares_joints)
    keep_only_meshes(asset);
  else
    put_under_root(asset, entry->record);
  tint(asset, entry->record);
  set_morphs(builder, asset, entry->record->id);
  const guint first_node = all->nodes->len;
  tr_asset_append(all, asset);
  while (builder->stage->clip_skins->len < all->clips->len)
    tr_indices_add(builder->stage->clip_skins, entry->record->id);
  while (builder->carrier_of->len < all->nodes->len)
    tr_indices_add(builder->carrier_of, TR_NONE);
  if (!entry->shares_joints)
    claim_joints(builder, entry, first_node);
  for (guint i = 0, n_meshes = 0; i < entry->asset->nodes->len; i++)
    if (tr_asset_node(entry->asset, i)->mesh != TR_NONE)
      add_pieces(builder, entry, first_node + (entry->shares_joints ? n_meshes++ : i), i);
}

static void add_missing_joints(const Builder *builder)
{
  TrStage *stage = builder->stage;
  stage->rest = tr_asset_places_array(stage->asset);
  for (guint i = 0; i < stage->carriers->len; i++) {
    const TrCarrier *carrier = tr_carrier(stage->carriers, i);
    if (stage->node_of[i] != TR_NONE)
      continue;
    stage->node_of[i] = tr_asset_add_joint(
        stage->asset, stage->rest, carrier->name,
        carrier->parent == TR_NONE ? TR_NONE : stage->node_of[carrier->parent], carrier->rest[0]);
    tr_indices_add(builder->carrier_of, i);
  }
}

/* At rest each joint still takes a vertex to the same place. */
static void share_joints(const Builder *builder, const Entry *entry)
{
  const TrStage *stage = builder->stage;
  g_autofree TrAffine *places = tr_asset_places(entry->asset);
  for (guint a = 0; a < entry->asset->armatures->len; a++) {
    const TrArmature *own = tr_asset_armature(entry->asset, a);
    for (guint j = 0; j < own->joints->len; j++) {
      const TrArmatureJoint *was = tr_armature_joint(own, j);
      const guint node = stage->node_of[carrier_for(builder, entry, was->node)];
      const TrAffine at_rest = tr_affine_times(tr_skin_placement(entry->record),
                                               tr_affine_times(places[was->node], was->unbind));
      *tr_armature_joint(tr_asset_armature(stage->asset, entry->first_armature + a),
                         j) = (TrArmatureJoint){
          node,
          tr_affine_times(tr_affine_inverse(g_array_index(stage->rest, TrAffine, node)), at_rest)};
    }
  }
}

static gint compare_orders(gconstpointer a, gconstpointer b)
{
  const double difference = tr_record_number(((const Entry *)a)->record, TR_SKIN_ORDER) -
                            tr_record_number(((const Entry *)b)->record, TR_SKIN_ORDER);
  return (difference > 0) - (difference < 0);
}

static GArray *list_entries(const TrDocument *document, const TrWardrobe *wardrobe)
{
  GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  for (guint i = 0; i < wardrobe->len; i++) {
    const TrOutfit *outfit = tr_wardrobe_outfit(wardrobe, i);
    const Entry entry = {.record = tr_document_get(document, outfit->id),
                         .asset = outfit->weighted};
    if (entry.asset)
      g_array_append_val(entries, entry);
  }
  g_array_sort(entries, compare_orders);
  return entries;
}

static void make_room_for_pose(TrStage *stage)
{
  const guint n_nodes = stage->asset->nodes->len;
  stage->order = tr_asset_order(stage->asset);
  stage->locals = g_new0(TrPlacement, n_nodes + 1);
  stage->places = tr_asset_places(stage->asset);
  stage->morph_weights = g_new0(double *, n_nodes + 1);
  stage->revision = 1;
  for (guint i = 0; i < stage->pieces->len; i++) {
    TrPiece *piece = tr_stage_piece(stage, i);
    if (piece->index == 0)
      stage->morph_weights[piece->node] = g_new0(double, piece->surface->n_morphs + 1);
    piece->morph_weights = stage->morph_weights[piece->node];
    piece->positions = g_new(TrFloat3, piece->surface->n_vertices + 1);
    piece->normals = g_new(TrFloat3, piece->surface->n_vertices + 1);
  }
}

TrStage *tr_stage_new(const TrAssembly *assembly, const TrWardrobe *wardrobe)
{
  TrStage *stage = g_new0(TrStage, 1);
  stage->asset = tr_asset_new();
  stage->carriers = tr_carriers_new(assembly);
  stage->pieces = g_array_new(FALSE, FALSE, sizeof(TrPiece));
  stage->clip_skins = tr_indices_new();
  stage->accents = g_array_new(FALSE, FALSE, sizeof(TrAccent));
  stage->node_of = tr_index_map_new(stage->carriers->len);
  g_autoptr(GHashTable) carrier_named = tr_carriers_by_name(stage->carriers);
  Builder builder = {stage, assembly->document, carrier_named, tr_indices_new(), {0}};
  list_morphs(&builder);
  g_autoptr(GArray) entries = list_entries(assembly->document, wardrobe);
  for (guint i = 0; i < entries->len; i++)
    add_skin(&builder, &g_array_index(entries, Entry, i));
  add_missing_joints(&builder);
  for (guint i = 0; i < entries->len; i++)
    if (g_array_index(entries, Entry, i).shares_joints)
      share_joints(&builder, &g_array_index(entries, Entry, i));
  stage->carrier_of = (guint *)(gpointer)g_array_free(builder.carrier_of, FALSE);
  tr_lists_clear(&builder.morphs);
  make_room_for_pose(stage);
  tr_stage_take_blocking(stage, assembly->blocking);
  return stage;
}

TrStage *tr_stage_new_dressed(const TrAssembly *assembly)
{
  g_autoptr(TrWardrobe) wardrobe = tr_wardrobe_new();
  tr_wardrobe_update(wardrobe, assembly);
  tr_wardrobe_make(wardrobe, NULL);
  return tr_stage_new(assembly, wardrobe);
}

void tr_stage_free(TrStage *stage)
{
  for (guint i = 0; i < stage->pieces->len; i++) {
    g_free(tr_stage_piece(stage, i)->positions);
    g_free(tr_stage_piece(stage, i)->normals);
  }
  for (guint i = 0; i < stage->asset->nodes->len; i++)
    g_free(stage->morph_weights[i]);
  tr_asset_unref(stage->asset);
  g_array_unref(stage->carriers);
  g_array_unref(stage->pieces);
  g_array_unref(stage->rest);
  g_array_unref(stage->clip_skins);
  g_array_unref(stage->accents);
  g_free(stage->carrier_of);
  g_free(stage->node_of);
  g_free(stage->presences);
  g_free(stage->order);
  g_free(stage->locals);
  g_free(stage->places);
  g_free(stage->morph_weights);
  g_free(stage);
}

guint tr_stage_find_clip(const TrStage *stage, TrId skin, guint clip)
{
  for (guint i = 0; i + clip < stage->clip_skins->len; i++)
    if (g_array_index(stage->clip_skins, TrId, i) == skin)
      return i + clip;
  return TR_NONE;
}

guint tr_stage_find_carrier(const TrStage *stage, TrId body)
{
  for (guint i = 0; i < stage->carriers->len; i++)
    if (tr_carrier(stage->carriers, i)->id == body)
      return i;
  return TR_NONE;
}

/* The one that moves a node or else its nearest ancestor, or TR_NONE. */
static guint mover_of(const TrStage *stage, guint node)
{
  while (node != TR_NONE && stage->carrier_of[node] == TR_NONE)
    node = tr_asset_node(stage->asset, node)->parent;
  return node == TR_NONE ? TR_NONE : stage->carrier_of[node];
}

guint tr_piece_mover(const TrStage *stage, const TrPiece *piece, guint vertex)
{
  const TrWeights *weights = &piece->surface->weights;
  const guint armature = tr_asset_node(stage->asset, piece->node)->armature;
  if (armature == TR_NONE)
    return mover_of(stage, piece->node);
  return mover_of(stage, tr_armature_joint(tr_asset_armature(stage->asset, armature),
                                           weights->joints[(gsize)vertex * weights->width])
                             ->node);
}

float *tr_piece_shares(const TrStage *stage, const TrPiece *piece, guint carrier)
{
  const guint n = piece->surface->n_vertices;
  const TrWeights *weights = &piece->surface->weights;
  const guint index = tr_asset_node(stage->asset, piece->node)->armature;
  float *shares = g_new0(float, n + 1);
  if (carrier == TR_NONE)
    return shares;
  if (index == TR_NONE) {
    const gboolean is_moved = mover_of(stage, piece->node) == carrier;
    for (guint v = 0; is_moved && v < n; v++)
      shares[v] = 1;
    return shares;
  }
  const TrArmature *armature = tr_asset_armature(stage->asset, index);
  g_autofree gboolean *is_moved = g_new0(gboolean, armature->joints->len + 1);
  for (guint j = 0; j < armature->joints->len; j++)
    is_moved[j] = mover_of(stage, tr_armature_joint(armature, j)->node) == carrier;
  for (gsize i = 0; i < (gsize)n * weights->width; i++)
    shares[i / weights->width] += is_moved[weights->joints[i]] ? weights->weights[i] : 0;
  return shares;
}
