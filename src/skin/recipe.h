/* A recipe is all that it takes to mesh and weight one skin. It never changes and owns all that it
 * has, so another thread can work from it. */
#pragma once

#include "src/skin/carrier.h"
#include "src/skin/cutout.h"

typedef struct {
  char *name;
  guint parent; /* an earlier one, or TR_NONE */
  TrVec3 head;
} TrRecipeJoint;

typedef struct {
  TrAsset *source;
  double density;
  TrBackground background;
  /* Both are in the asset's space, and empty unless it is to be weighted automatically. */
  GArray *joints;  /* TrRecipeJoint */
  GArray *heaters; /* TrHeater */
} TrRecipe;

TrRecipe *tr_recipe_new(const TrDocument *document, const TrRecord *skin, const GArray *carriers);
TrRecipe *tr_recipe_ref(TrRecipe *recipe);
void tr_recipe_unref(TrRecipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrRecipe, tr_recipe_unref)

/* `other` may be NULL. */
gboolean tr_recipe_has_same_mesh(const TrRecipe *recipe, const TrRecipe *other);
gboolean tr_recipe_equal(const TrRecipe *recipe, const TrRecipe *other);

/* These return NULL if they are cancelled. A picture that gives no mesh has a `failure`. */
TrAsset *tr_recipe_mesh(const TrRecipe *recipe, TrProgress *progress);
TrAsset *tr_recipe_weigh(const TrRecipe *recipe, TrAsset *meshed, TrProgress *progress);

/* Adds a node that is not turned or scaled in the asset's space. `places` is a TrAffine for each
 * node, and grows too. */
guint tr_asset_add_joint(TrAsset *asset, GArray *places, const char *name, guint parent, TrVec3 at);
GArray *tr_asset_places_array(const TrAsset *asset);
