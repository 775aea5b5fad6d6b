#include "src/skin/recipe.h"

#include "src/kinds/skin.h"
#include "src/model/joints.h"
#include "src/skin/flatten.h"
#include "src/skin/heat.h"

#include <glib/gi18n-lib.h>

static void clear_joint(TrRecipeJoint *joint)
{
  g_free(joint->name);
}

static void add_heaters(const TrRecipe *recipe, const TrCarrier *carrier, TrAffine into_asset)
{
  const guint n = carrier->n_points;
  for (guint i = 0; i < (n == 2 ? 1 : n); i++) {
    const TrHeater heater = {tr_affine_point(into_asset, carrier->rest[i]),
                             tr_affine_point(into_asset, carrier->rest[(i + 1) % n]),
                             recipe->joints->len};
    g_array_append_val(recipe->heaters, heater);
  }
}

static void add_joints(const TrRecipe *recipe, const TrDocument *document, const TrRecord *skin,
                       const GArray *carriers)
{
  const TrAffine into_asset = tr_affine_inverse(tr_skin_placement(skin));
  g_autofree guint *nearest = tr_index_map_new(carriers->len);
  for (guint i = 0; i < carriers->len && recipe->joints->len < TR_MOST_JOINTS; i++) {
    const TrCarrier *carrier = tr_carrier(carriers, i);
    nearest[i] = carrier->parent == TR_NONE ? TR_NONE : nearest[carrier->parent];
    if (!tr_skin_follows(skin, tr_document_get(document, carrier->id)))
      continue;
    add_heaters(recipe, carrier, into_asset);
    const TrRecipeJoint joint = {g_strdup(carrier->name), nearest[i],
                                 tr_affine_point(into_asset, carrier->rest[0])};
    nearest[i] = recipe->joints->len;
    g_array_append_val(recipe->joints, joint);
  }
}

TrRecipe *tr_recipe_new(const TrDocument *document, const TrRecord *skin, const GArray *carriers)
{
  TrRecipe *recipe = g_atomic_rc_box_new(TrRecipe);
  *recipe = (TrRecipe){tr_asset_ref(tr_record_asset(skin)), tr_record_number(skin, TR_SKIN_DENSITY),
                       (TrBackground)tr_record_number(skin, TR_SKIN_BACKGROUND),
                       g_array_new(FALSE, FALSE, sizeof(TrRecipeJoint)),
                       g_array_new(FALSE, FALSE, sizeof(TrHeater))};
  g_array_set_clear_func(recipe->joints, (GDestroyNotify)clear_joint);
  if (!recipe->source->failure && !tr_asset_is_rigged(recipe->source))
    add_joints(recipe, document, skin, carriers);
  return recipe;
}

TrRecipe *tr_recipe_ref(TrRecipe *recipe)
{
  return g_atomic_rc_box_acquire(recipe);
}

static void clear_recipe(TrRecipe *recipe)
{
  tr_asset_unref(recipe->source);
  g_array_unref(recipe->joints);
  g_array_unref(recipe->heaters);
}

void tr_recipe_unref(TrRecipe *recipe)
{
  g_atomic_rc_box_release_full(recipe, (GDestroyNotify)clear_recipe);
}

gboolean tr_recipe_has_same_mesh(const TrRecipe *recipe, const TrRecipe *other)
{
  return other && recipe->source == other->source && recipe->density == other->density &&
         recipe->background == other->background;
}

gboolean tr_recipe_equal(const TrRecipe *recipe, const TrRecipe *other)
{
  if (!tr_recipe_has_same_mesh(recipe, other) || recipe->joints->len != other->joints->len ||
      recipe->heaters->len != other->heaters->len)
    return FALSE;
  for (guint i = 0; i < recipe->heaters->len; i++) {
    const TrHeater *a = &g_array_index(recipe->heaters, TrHeater, i);
    const TrHeater *b = &g_array_index(other->heaters, TrHeater, i);
    const TrRecipeJoint *one = &g_array_index(recipe->joints, TrRecipeJoint, a->joint);
    const TrRecipeJoint *another = &g_array_index(other->joints, TrRecipeJoint, b->joint);
    if (tr_distance(a->from, b->from) + tr_distance(a->to, b->to) > 0 ||
        one->parent != another->parent || !g_str_equal(one->name, another->name))
      return FALSE;
  }
  return TRUE;
}

TrAsset *tr_recipe_mesh(const TrRecipe *recipe, TrProgress *progress)
{
  if (!recipe->source->picture)
    return tr_asset_ref(recipe->source);
  g_autoptr(GError) error = NULL;
  TrAsset *asset = tr_cutout_of_picture(recipe->source->picture, recipe->density,
                                        recipe->background, progress, &error);
  return error ? tr_asset_new_failed(error->message) : asset;
}

GArray *tr_asset_places_array(const TrAsset *asset)
{
  g_autofree TrAffine *places = tr_asset_places(asset);
  return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(TrAffine)), places,
                             asset->nodes->len);
}

guint tr_asset_add_joint(TrAsset *asset, GArray *places, const char *name, guint parent, TrVec3 at)
{
  const TrAffine above = parent == TR_NONE ? TR_IDENTITY : g_array_index(places, TrAffine, parent);
  const TrPlacement local = tr_placement_of(
      tr_affine_times(tr_affine_inverse(above), tr_affine_rigid(TR_NO_TURN, tr_vec(0, 0, 0), at)));
  const TrAffine place = tr_affine_times(above, tr_affine_of(local));
  tr_asset_add_node(asset, name, parent)->local = local;
  g_array_append_val(places, place);
  return asset->nodes->len - 1;
}

/* A node that clips already move keeps its bone. */
static void add_armature(TrAsset *asset, const GArray *joints)
{
  g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < asset->nodes->len; i++) {
    TrNode *node = tr_asset_node(asset, i);
    if (node->mesh != TR_NONE)
      node->armature = 0;
    else if (node->name)
      g_hash_table_insert(named, node->name, GUINT_TO_POINTER(i + 1));
  }
  g_autoptr(GArray) places = tr_asset_places_array(asset);
  const TrArmature *armature = tr_asset_add_armature(asset, NULL);
  for (guint i = 0; i < joints->len; i++) {
    const TrRecipeJoint *joint = &g_array_index(joints, TrRecipeJoint, i);
    guint node = GPOINTER_TO_UINT(g_hash_table_lookup(named, joint->name)) - 1;
    if (node == TR_NONE)
      node = tr_asset_add_joint(
          asset, places, joint->name,
          joint->parent == TR_NONE ? TR_NONE : tr_armature_joint(armature, joint->parent)->node,
          joint->head);
    const TrArmatureJoint added = {node, tr_affine_inverse(g_array_index(places, TrAffine, node))};
    g_array_append_val(armature->joints, added);
  }
}

typedef struct {
  TrTriangle triangle;
  double depth;
} Layered;

static gint compare_depths(gconstpointer a, gconstpointer b, gpointer unused)
{
  const double difference = ((const Layered *)a)->depth - ((const Layered *)b)->depth;
  return (difference > 0) - (difference < 0);
}

/* So that where a flat figure folds over itself, a limb is in front of what it hangs from. */
static void layer_triangles(TrSurface *surface)
{
  const TrWeights *weights = &surface->weights;
  g_autofree Layered *layered = g_new0(Layered, surface->n_triangles + 1);
  for (guint t = 0; t < surface->n_triangles; t++) {
    layered[t].triangle = surface->triangles[t];
    for (guint k = 0; k < 3 * weights->width; k++) {
      const gsize at = (gsize)surface->triangles[t].corners[k % 3] * weights->width + k / 3;
      layered[t].depth += weights->weights[at] * (double)weights->joints[at];
    }
  }
  for (const TrRun *run = surface->runs; run < surface->runs + surface->n_runs; run++)
    g_qsort_with_data(layered + run->first, (gint)run->n, sizeof(Layered), compare_depths, NULL);
  tr_shared_clear(&surface->triangles);
  surface->triangles = tr_shared_new(TrTriangle, surface->n_triangles);
  for (guint t = 0; t < surface->n_triangles; t++)
    surface->triangles[t] = layered[t].triangle;
}

TrAsset *tr_recipe_weigh(const TrRecipe *recipe, TrAsset *meshed, TrProgress *progress)
{
  if (recipe->joints->len == 0 || meshed->meshes->len == 0)
    return tr_asset_ref(meshed);
  g_autoptr(TrAsset) asset = tr_asset_flatten(meshed);
  add_armature(asset, recipe->joints);
  g_autoptr(GPtrArray) surfaces = g_ptr_array_new();
  for (guint m = 0; m < asset->meshes->len; m++)
    for (guint s = 0; s < tr_asset_mesh(asset, m)->surfaces->len; s++)
      g_ptr_array_add(surfaces, tr_mesh_surface(tr_asset_mesh(asset, m), s));
  guint n_rough = 0;
  if (!tr_weigh_by_heat((TrSurface *const *)surfaces->pdata, surfaces->len,
                        &g_array_index(recipe->heaters, TrHeater, 0), recipe->heaters->len,
                        &n_rough, progress))
    return NULL;
  for (guint i = 0; i < surfaces->len; i++)
    if (tr_surface_is_flat(surfaces->pdata[i]))
      layer_triangles(surfaces->pdata[i]);
  if (n_rough > 0)
    tr_asset_note(asset,
                  g_dngettext(GETTEXT_PACKAGE,
                              "No bone’s heat reaches %u piece, so it is weighted by distance.",
                              "No bone’s heat reaches %u pieces, so they are weighted by distance.",
                              n_rough),
                  n_rough);
  return g_steal_pointer(&asset);
}
