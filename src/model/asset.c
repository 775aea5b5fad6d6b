#include "src/model/asset.h"

#include "solvers/lists.h"

static void clear_node(TrNode *node)
{
  g_free(node->name);
}

static void clear_mesh(TrMesh *mesh)
{
  g_free(mesh->name);
  g_array_unref(mesh->surfaces);
  g_ptr_array_unref(mesh->morph_names);
  g_array_unref(mesh->morph_weights);
}

static void clear_armature(TrArmature *armature)
{
  g_free(armature->name);
  g_array_unref(armature->joints);
}

static void clear_material(TrMaterial *material)
{
  g_free(material->name);
  for (guint i = 0; i < TR_N_MAPS; i++)
    tr_image_unref(material->maps[i].image);
}

static void clear_channel(TrChannel *channel)
{
  tr_shared_clear(&channel->times);
  tr_shared_clear(&channel->values);
}

static void clear_clip(TrClip *clip)
{
  g_free(clip->name);
  g_array_unref(clip->channels);
}

static GArray *array_new(guint size, GDestroyNotify clear)
{
  GArray *array = g_array_new(FALSE, TRUE, size);
  g_array_set_clear_func(array, clear);
  return array;
}

TrAsset *tr_asset_new(void)
{
  TrAsset *asset = g_atomic_rc_box_new0(TrAsset);
  asset->nodes = array_new(sizeof(TrNode), (GDestroyNotify)clear_node);
  asset->meshes = array_new(sizeof(TrMesh), (GDestroyNotify)clear_mesh);
  asset->armatures = array_new(sizeof(TrArmature), (GDestroyNotify)clear_armature);
  asset->materials = array_new(sizeof(TrMaterial), (GDestroyNotify)clear_material);
  asset->clips = array_new(sizeof(TrClip), (GDestroyNotify)clear_clip);
  asset->stood_up = TR_NO_TURN;
  asset->notes = g_ptr_array_new_with_free_func(g_free);
  return asset;
}

static void clear_asset(TrAsset *asset)
{
  g_array_unref(asset->nodes);
  g_array_unref(asset->meshes);
  g_array_unref(asset->armatures);
  g_array_unref(asset->materials);
  g_array_unref(asset->clips);
  tr_image_unref(asset->picture);
  tr_capture_unref(asset->capture);
  g_ptr_array_unref(asset->notes);
  g_free(asset->failure);
  g_free(asset->hash);
}

TrAsset *tr_asset_new_failed(const char *failure)
{
  TrAsset *asset = tr_asset_new();
  asset->failure = g_strdup(failure);
  return asset;
}

TrAsset *tr_asset_ref(TrAsset *asset)
{
  return asset ? g_atomic_rc_box_acquire(asset) : NULL;
}

void tr_asset_unref(TrAsset *asset)
{
  if (asset)
    g_atomic_rc_box_release_full(asset, (GDestroyNotify)clear_asset);
}

TrNode *tr_asset_add_node(TrAsset *asset, const char *name, guint parent)
{
  const TrNode node = {g_strdup(name), parent, TR_NONE, TR_NONE, TR_IN_PLACE};
  g_array_append_val(asset->nodes, node);
  return tr_asset_node(asset, asset->nodes->len - 1);
}

TrMesh *tr_asset_add_mesh(TrAsset *asset, const char *name)
{
  const TrMesh mesh = {g_strdup(name),
                       array_new(sizeof(TrSurface), (GDestroyNotify)tr_surface_clear),
                       g_ptr_array_new_with_free_func(g_free), array_new(sizeof(double), NULL)};
  g_array_append_val(asset->meshes, mesh);
  return tr_asset_mesh(asset, asset->meshes->len - 1);
}

TrArmature *tr_asset_add_armature(TrAsset *asset, const char *name)
{
  const TrArmature armature = {g_strdup(name), array_new(sizeof(TrArmatureJoint), NULL)};
  g_array_append_val(asset->armatures, armature);
  return tr_asset_armature(asset, asset->armatures->len - 1);
}

TrMaterial *tr_asset_add_material(TrAsset *asset, const char *name)
{
  const TrMaterial material = {
      .name = g_strdup(name), .colour = {1, 1, 1, 1}, .roughness = 1, .cutoff = 0.5};
  g_array_append_val(asset->materials, material);
  return tr_asset_material(asset, asset->materials->len - 1);
}

TrClip *tr_asset_add_clip(TrAsset *asset, const char *name)
{
  const TrClip clip = {g_strdup(name), array_new(sizeof(TrChannel), (GDestroyNotify)clear_channel)};
  g_array_append_val(asset->clips, clip);
  return tr_asset_clip(asset, asset->clips->len - 1);
}

void tr_asset_note(TrAsset *asset, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *note = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (!g_ptr_array_find_with_equal_func(asset->notes, note, g_str_equal, NULL))
    g_ptr_array_add(asset->notes, g_steal_pointer(&note));
}

static guint shifted(guint index, guint first)
{
  return index == TR_NONE ? TR_NONE : first + index;
}

TrMesh *tr_asset_add_mesh_like(TrAsset *asset, const TrMesh *mesh, guint first_material)
{
  const TrMesh from = *mesh;
  TrMesh *copy = tr_asset_add_mesh(asset, from.name);
  for (guint i = 0; i < from.morph_names->len; i++)
    g_ptr_array_add(copy->morph_names, g_strdup(from.morph_names->pdata[i]));
  g_array_append_vals(copy->morph_weights, from.morph_weights->data, from.morph_weights->len);
  for (guint i = 0; i < from.surfaces->len; i++) {
    const TrSurface *original = tr_mesh_surface(&from, i);
    TrSurface surface = tr_surface_copy(original);
    tr_shared_clear(&surface.runs);
    surface.runs = tr_shared_copy(original->runs);
    for (guint k = 0; k < surface.n_runs; k++)
      surface.runs[k].material = shifted(surface.runs[k].material, first_material);
    g_array_append_val(copy->surfaces, surface);
  }
  return copy;
}

static void append_clip(TrAsset *asset, const TrClip *clip, guint first_node)
{
  const TrClip *copy = tr_asset_add_clip(asset, clip->name);
  for (guint i = 0; i < clip->channels->len; i++) {
    TrChannel channel = g_array_index(clip->channels, TrChannel, i);
    channel.node += first_node;
    channel.times = tr_shared_ref(channel.times);
    channel.values = tr_shared_ref(channel.values);
    g_array_append_val(copy->channels, channel);
  }
}

static void append_armature(TrAsset *asset, const TrArmature *armature, guint first_node)
{
  const TrArmature *copy = tr_asset_add_armature(asset, armature->name);
  g_array_append_vals(copy->joints, armature->joints->data, armature->joints->len);
  for (guint i = 0; i < copy->joints->len; i++)
    tr_armature_joint(copy, i)->node += first_node;
}

static void append_material(TrAsset *asset, TrMaterial material)
{
  material.name = g_strdup(material.name);
  for (guint i = 0; i < TR_N_MAPS; i++)
    tr_image_ref(material.maps[i].image);
  g_array_append_val(asset->materials, material);
}

void tr_asset_append(TrAsset *whole, const TrAsset *other)
{
  const guint first_node = whole->nodes->len;
  for (guint i = 0; i < other->nodes->len; i++) {
    const TrNode *from = tr_asset_node(other, i);
    TrNode *node = tr_asset_add_node(whole, from->name, shifted(from->parent, first_node));
    node->mesh = shifted(from->mesh, whole->meshes->len);
    node->armature = shifted(from->armature, whole->armatures->len);
    node->local = from->local;
  }
  for (guint i = 0; i < other->meshes->len; i++)
    tr_asset_add_mesh_like(whole, tr_asset_mesh(other, i), whole->materials->len);
  for (guint i = 0; i < other->materials->len; i++)
    append_material(whole, *tr_asset_material(other, i));
  for (guint i = 0; i < other->armatures->len; i++)
    append_armature(whole, tr_asset_armature(other, i), first_node);
  for (guint i = 0; i < other->clips->len; i++)
    append_clip(whole, tr_asset_clip(other, i), first_node);
  for (guint i = 0; i < other->notes->len; i++)
    tr_asset_note(whole, "%s", (const char *)other->notes->pdata[i]);
}

TrAsset *tr_asset_copy(const TrAsset *asset)
{
  TrAsset *copy = tr_asset_new();
  tr_asset_append(copy, asset);
  copy->picture = tr_image_ref(asset->picture);
  copy->capture = tr_capture_ref(asset->capture);
  return copy;
}

guint tr_mesh_find_morph(const TrMesh *mesh, const char *name)
{
  guint index = 0;
  return g_ptr_array_find_with_equal_func(mesh->morph_names, name, g_str_equal, &index) ? index
                                                                                        : TR_NONE;
}

guint *tr_asset_order(const TrAsset *asset)
{
  const guint n = asset->nodes->len;
  guint *order = tr_index_map_new(n);
  g_autofree gboolean *is_listed = g_new0(gboolean, n + 1);
  for (guint start = 0, end = 0; start < n; start++) {
    for (guint i = start; i != TR_NONE && !is_listed[i]; i = tr_asset_node(asset, i)->parent)
      end++;
    for (guint i = start, at = end; i != TR_NONE && !is_listed[i];
         i = tr_asset_node(asset, i)->parent) {
      order[--at] = i;
      is_listed[i] = TRUE;
    }
  }
  return order;
}

TrAffine *tr_asset_places(const TrAsset *asset)
{
  g_autofree guint *order = tr_asset_order(asset);
  TrAffine *places = g_new0(TrAffine, asset->nodes->len + 1);
  for (guint i = 0; i < asset->nodes->len; i++) {
    const TrNode *node = tr_asset_node(asset, order[i]);
    places[order[i]] = tr_affine_times(node->parent == TR_NONE ? TR_IDENTITY : places[node->parent],
                                       tr_affine_of(node->local));
  }
  return places;
}

double tr_light_to_srgb(double light)
{
  return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

double tr_srgb_to_light(double value)
{
  return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}
