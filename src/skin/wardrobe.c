#include "src/skin/wardrobe.h"

#include "src/kinds/skin.h"

static void set_made(TrOutfit *outfit, TrRecipe *recipe, TrAsset *meshed, TrAsset *weighted)
{
  TrOutfit old = *outfit;
  outfit->made = recipe ? tr_recipe_ref(recipe) : NULL;
  outfit->meshed = tr_asset_ref(meshed);
  outfit->weighted = tr_asset_ref(weighted);
  g_clear_pointer(&old.made, tr_recipe_unref);
  tr_asset_unref(old.meshed);
  tr_asset_unref(old.weighted);
}

static void clear_outfit(TrOutfit *outfit)
{
  set_made(outfit, NULL, NULL, NULL);
  tr_recipe_unref(outfit->wanted);
}

TrWardrobe *tr_wardrobe_new(void)
{
  TrWardrobe *wardrobe = g_array_new(FALSE, FALSE, sizeof(TrOutfit));
  g_array_set_clear_func(wardrobe, (GDestroyNotify)clear_outfit);
  return wardrobe;
}

/* `like` may be NULL. */
static TrOutfit *add_outfit(TrWardrobe *wardrobe, TrId id, TrRecipe *wanted, const TrOutfit *like)
{
  TrOutfit outfit = {.id = id, .wanted = tr_recipe_ref(wanted)};
  if (like)
    set_made(&outfit, like->made, like->meshed, like->weighted);
  g_array_append_val(wardrobe, outfit);
  return tr_wardrobe_outfit(wardrobe, wardrobe->len - 1);
}

TrWardrobe *tr_wardrobe_copy(const TrWardrobe *wardrobe)
{
  TrWardrobe *copy = tr_wardrobe_new();
  for (guint i = 0; i < wardrobe->len; i++) {
    const TrOutfit *outfit = tr_wardrobe_outfit(wardrobe, i);
    add_outfit(copy, outfit->id, outfit->wanted, outfit);
  }
  return copy;
}

static gint compare_ids(gconstpointer a, gconstpointer b)
{
  const TrId one = ((const TrOutfit *)a)->id;
  const TrId other = ((const TrOutfit *)b)->id;
  return (one > other) - (one < other);
}

TrOutfit *tr_wardrobe_find(const TrWardrobe *wardrobe, TrId skin)
{
  guint index = 0;
  return g_array_binary_search((GArray *)wardrobe, &(TrOutfit){.id = skin}, compare_ids, &index)
             ? tr_wardrobe_outfit(wardrobe, index)
             : NULL;
}

static gboolean make(TrOutfit *outfit, TrProgress *progress)
{
  if (tr_recipe_equal(outfit->wanted, outfit->made))
    return TRUE;
  g_autoptr(TrAsset) meshed = tr_recipe_has_same_mesh(outfit->wanted, outfit->made)
                                  ? tr_asset_ref(outfit->meshed)
                                  : tr_recipe_mesh(outfit->wanted, progress);
  g_autoptr(TrAsset) weighted = meshed ? tr_recipe_weigh(outfit->wanted, meshed, progress) : NULL;
  if (weighted)
    set_made(outfit, outfit->wanted, meshed, weighted);
  return weighted != NULL;
}

static gboolean takes_no_time(const TrOutfit *outfit)
{
  return outfit->wanted->joints->len == 0 &&
         (!outfit->wanted->source->picture ||
          tr_recipe_has_same_mesh(outfit->wanted, outfit->made));
}

gboolean tr_wardrobe_update(TrWardrobe *wardrobe, const TrAssembly *assembly)
{
  g_autoptr(TrWardrobe) old = tr_wardrobe_copy(wardrobe);
  g_autoptr(GArray) carriers = NULL;
  gboolean has_changed = FALSE;
  g_array_set_size(wardrobe, 0);
  TR_FOREACH_RECORD (record, assembly->document) {
    if (!tr_record_is_skin(record) || !tr_record_asset(record))
      continue;
    if (!carriers)
      carriers = tr_carriers_new(assembly);
    g_autoptr(TrRecipe) wanted = tr_recipe_new(assembly->document, record, carriers);
    const TrOutfit *before = tr_wardrobe_find(old, record->id);
    has_changed |= !before || !tr_recipe_equal(wanted, before->wanted);
    TrOutfit *outfit = add_outfit(wardrobe, record->id, wanted, before);
    if (takes_no_time(outfit))
      make(outfit, NULL);
  }
  return has_changed || wardrobe->len != old->len;
}

gboolean tr_wardrobe_is_ready(const TrWardrobe *wardrobe)
{
  for (guint i = 0; i < wardrobe->len; i++)
    if (!tr_recipe_equal(tr_wardrobe_outfit(wardrobe, i)->wanted,
                         tr_wardrobe_outfit(wardrobe, i)->made))
      return FALSE;
  return TRUE;
}

gboolean tr_wardrobe_make(TrWardrobe *wardrobe, TrProgress *progress)
{
  for (guint i = 0; i < wardrobe->len; i++)
    if (!make(tr_wardrobe_outfit(wardrobe, i), progress))
      return FALSE;
  return TRUE;
}

void tr_wardrobe_adopt(TrWardrobe *wardrobe, const TrWardrobe *copy)
{
  for (guint i = 0; i < copy->len; i++) {
    const TrOutfit *done = tr_wardrobe_outfit(copy, i);
    TrOutfit *outfit = tr_wardrobe_find(wardrobe, done->id);
    if (outfit && tr_recipe_equal(outfit->wanted, done->made))
      set_made(outfit, done->made, done->meshed, done->weighted);
  }
}

const char *tr_outfit_failure(const TrOutfit *outfit)
{
  return outfit->meshed ? outfit->meshed->failure : NULL;
}

GPtrArray *tr_outfit_notes(const TrOutfit *outfit)
{
  GPtrArray *notes = g_ptr_array_new();
  if (outfit->meshed)
    g_ptr_array_extend(notes, outfit->meshed->notes, NULL, NULL);
  if (outfit->weighted != outfit->meshed)
    g_ptr_array_extend(notes, outfit->weighted->notes, NULL, NULL);
  return notes;
}
