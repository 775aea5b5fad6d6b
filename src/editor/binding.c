#include "src/editor/binding.h"

#include "src/editor/commands.h"
#include "src/editor/gesture.h"
#include "src/editor/selection.h"
#include "src/kinds/skeleton.h"
#include "src/kinds/skin.h"
#include "src/model/joints.h"
#include "src/model/names.h"
#include "src/skin/flatten.h"

#include <glib/gi18n-lib.h>

static GArray *list_records(const TrEditor *self, TrSlot slot, gboolean only_selected)
{
  GArray *ids = tr_indices_new();
  TR_FOREACH_RECORD (record, self->document)
    if (tr_kind_fills(record->kind, slot) &&
        (!only_selected || tr_editor_is_selected(self, record->id)))
      tr_indices_add(ids, record->id);
  return ids;
}

static GArray *list_skins(const TrEditor *self, gboolean (*fits)(const TrRecord *skin))
{
  g_autoptr(GArray) selected =
      self->wardrobe->len > 0 ? list_records(self, TR_SLOT_SKIN, TRUE) : tr_indices_new();
  GArray *skins = tr_indices_new();
  for (guint i = 0; i < self->wardrobe->len && !self->watch; i++) {
    const TrRecord *skin =
        tr_document_get(self->document, tr_wardrobe_outfit(self->wardrobe, i)->id);
    if (skin && (selected->len == 0 || tr_editor_is_selected(self, skin->id)) && fits(skin))
      tr_indices_add(skins, skin->id);
  }
  return skins;
}

static gboolean is_any(const TrRecord *skin)
{
  return TRUE;
}

static gboolean is_loose(const TrRecord *skin)
{
  return tr_record_mode(skin) != TR_MODE_ON;
}

/* The bodies that are selected together with a skin. */
static GArray *list_chosen_bodies(const TrEditor *self)
{
  g_autoptr(GArray) skins = list_records(self, TR_SLOT_SKIN, TRUE);
  return skins->len > 0 ? list_records(self, TR_SLOT_BODY, TRUE) : tr_indices_new();
}

static GArray *list_skins_to_bind(const TrEditor *self)
{
  g_autoptr(GArray) bodies = list_chosen_bodies(self);
  return list_skins(self, bodies->len > 0 ? is_any : is_loose);
}

gboolean tr_editor_can_bind(const TrEditor *self)
{
  if (self->wardrobe->len == 0)
    return FALSE;
  g_autoptr(GArray) skins = list_skins_to_bind(self);
  g_autoptr(GArray) bodies = list_records(self, TR_SLOT_BODY, FALSE);
  return skins->len > 0 && bodies->len > 0;
}

static gboolean is_followed_by_others(const TrEditor *self, TrIndices skins, const TrRecord *body)
{
  for (guint i = 0; i < self->wardrobe->len; i++) {
    const TrId skin = tr_wardrobe_outfit(self->wardrobe, i)->id;
    if (!tr_indices_contain(skins, skin) &&
        tr_skin_follows(tr_document_get(self->document, skin), body))
      return TRUE;
  }
  return FALSE;
}

/* Whether the skins have not been made for the rest pose as it is: one that has weights has. */
static gboolean may_take_rest(const TrEditor *self, TrIndices skins)
{
  for (guint i = 0; i < skins.n; i++) {
    const TrRecord *skin = tr_document_get(self->document, skins.items[i]);
    if (!is_loose(skin) || tr_asset_is_rigged(tr_record_asset(skin)))
      return FALSE;
  }
  return TRUE;
}

/* So that a skin stays as it lies, the pose becomes the rest pose, unless another depends on that.
 */
static void take_rest(TrEditor *self, TrIndices skins, TrIndices bodies)
{
  gboolean keeps_skeleton = FALSE;
  gboolean has_bones = bodies.n == 0;
  TR_FOREACH_RECORD (record, self->document)
    keeps_skeleton |= tr_record_is_bone(record) && is_followed_by_others(self, skins, record);
  for (guint i = 0; i < bodies.n; i++) {
    const TrRecord *body = tr_document_get(self->document, bodies.items[i]);
    has_bones |= tr_record_is_bone(body);
    if (!tr_record_is_bone(body) && !is_followed_by_others(self, skins, body))
      tr_link_take_rest(self->document, body->id);
  }
  if (has_bones && !keeps_skeleton)
    tr_skeleton_take_rest(self->document);
}

static void bind_skin(TrDocument *document, TrId id, TrIndices bodies)
{
  TrRecord *skin = tr_record_copy(tr_document_get(document, id));
  tr_record_unset(skin, TR_SKIN_MODE);
  if (bodies.n > 0)
    tr_skin_set_bodies(skin, bodies);
  tr_document_replace(document, skin);
  tr_document_get(document, id)->kind->complete(document, id);
}

void tr_editor_bind(TrEditor *self)
{
  if (!tr_editor_can_bind(self))
    return;
  g_autoptr(GArray) skins = list_skins_to_bind(self);
  g_autoptr(GArray) bodies = list_chosen_bodies(self);
  if (bodies->len == 0 && self->assembly->state->system->n_bones == 0) {
    g_array_unref(bodies);
    bodies = list_records(self, TR_SLOT_BODY, FALSE);
  }
  if (bodies->len > TR_MOST_OPERANDS) {
    tr_editor_say(
        self, _("A skin cannot name so many bodies. Select it with those that it should follow"));
    return;
  }
  tr_editor_cancel_gesture(self);
  tr_editor_begin(self);
  for (guint i = 0; i < bodies->len; i++)
    tr_document_give_name(self->document, g_array_index(bodies, TrId, i));
  if (may_take_rest(self, tr_indices_of(skins)))
    take_rest(self, tr_indices_of(skins), tr_indices_of(bodies));
  for (guint i = 0; i < skins->len; i++)
    bind_skin(self->document, g_array_index(skins, TrId, i), tr_indices_of(bodies));
  tr_editor_rebuild(self);
  tr_editor_commit(self);
  tr_editor_select_one(self, TR_NONE);
  if (self->mode == TR_EDITOR_BUILD && !tr_editor_can_bind(self))
    tr_editor_set_mode(self, TR_EDITOR_POSE);
}

static gboolean has_own_weights(const TrRecord *skin)
{
  return tr_record_asset(skin) && tr_asset_is_rigged(tr_record_asset(skin));
}

gboolean tr_editor_can_weigh_again(const TrEditor *self)
{
  g_autoptr(GArray) skins = list_skins(self, has_own_weights);
  return skins->len > 0;
}

void tr_editor_weigh_again(TrEditor *self)
{
  g_autoptr(GArray) skins = list_skins(self, has_own_weights);
  tr_editor_begin(self);
  for (guint i = 0; i < skins->len; i++) {
    const TrId id = g_array_index(skins, TrId, i);
    g_autoptr(TrAsset) plain =
        tr_asset_flatten(tr_record_asset(tr_document_get(self->document, id)));
    tr_document_set_asset(self->document, id, plain);
  }
  tr_editor_refresh(self);
  tr_editor_commit(self);
}
