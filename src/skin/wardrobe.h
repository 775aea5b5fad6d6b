/* The wardrobe has each skin of a document meshed and weighted, and keeps that through edits. */
#pragma once

#include "src/skin/recipe.h"

typedef struct {
  TrId id;
  TrRecipe *wanted;
  /* What was last made, and from which recipe. All three may be NULL. */
  TrRecipe *made;
  TrAsset *meshed, *weighted;
} TrOutfit;

/* An array of TrOutfit, in the order of the document. */
typedef GArray TrWardrobe;

TrWardrobe *tr_wardrobe_new(void);
/* Shares all that it has, for another thread to work on. */
TrWardrobe *tr_wardrobe_copy(const TrWardrobe *wardrobe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrWardrobe, g_array_unref)

static inline TrOutfit *tr_wardrobe_outfit(const TrWardrobe *wardrobe, guint index)
{
  return &g_array_index(wardrobe, TrOutfit, index);
}

/* NULL if it has none for the record. */
TrOutfit *tr_wardrobe_find(const TrWardrobe *wardrobe, TrId skin);

/* Finds what the document now wants, and makes whatever takes no time. Until the rest is made, a
 * skin stays as it was. Returns whether anything else is wanted than before. */
gboolean tr_wardrobe_update(TrWardrobe *wardrobe, const TrAssembly *assembly);
gboolean tr_wardrobe_is_ready(const TrWardrobe *wardrobe);
/* Returns FALSE if it is cancelled. */
gboolean tr_wardrobe_make(TrWardrobe *wardrobe, TrProgress *progress);
/* Takes from a copy what it has made of what is still wanted. */
void tr_wardrobe_adopt(TrWardrobe *wardrobe, const TrWardrobe *copy);

/* Why the skin shows nothing, or NULL. */
const char *tr_outfit_failure(const TrOutfit *outfit);
/* What else its user should know: an array of sentences. */
GPtrArray *tr_outfit_notes(const TrOutfit *outfit);
