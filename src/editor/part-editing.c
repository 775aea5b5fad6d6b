#include "src/editor/part-editing.h"

#include "src/editor/commands.h"
#include "src/editor/gesture.h"
#include "src/editor/parts.h"
#include "src/editor/selection.h"
#include "src/editor/view.h"
#include "src/formats/scene.h"
#include "src/kinds/kinds.h"
#include "src/kinds/revision.h"
#include "src/model/evaluate.h"

#include <glib/gi18n-lib.h>

void tr_open_part_free(TrOpenPart *open_part)
{
  g_clear_pointer(&open_part->scene, tr_document_free);
  g_free(open_part);
}

gboolean tr_editor_can_edit_part(const TrEditor *self)
{
  return tr_editor_selected_part(self) != NULL;
}

static void settle(TrEditor *self)
{
  tr_editor_cancel_gesture(self);
  tr_editor_finish_edit(self);
  tr_assembly_store(self->base, TR_STORE_KEEP_FORMULAS);
}

void tr_editor_edit_part(TrEditor *self)
{
  const TrRecord *part = tr_editor_selected_part(self);
  g_autofree char *name = part ? g_strdup(part->name) : NULL;
  g_autoptr(GError) error = NULL;
  if (part && part->master->file) {
    g_autofree char *message = g_strdup_printf(
        _("This part is kept in %s. Open that file to edit it"), part->values[TR_MASTER_FILE].text);
    tr_editor_say(self, message);
    return;
  }
  if (!part || !tr_editor_close_part(self, &error)) {
    tr_editor_say(self, error ? error->message : _("Select an instance of the part to edit"));
    return;
  }
  settle(self);
  part = tr_document_find_part(self->document, name);
  g_autoptr(TrDocument) design = tr_master_open(part->master, self->document);
  if (!tr_document_evaluate(design, &(TrId){0}, &error)) {
    tr_editor_say(self, error->message);
    return;
  }
  self->open_part = g_new(TrOpenPart, 1);
  *self->open_part = (TrOpenPart){g_steal_pointer(&self->document), part->id, self->saved_revision,
                                  self->camera, self->mode};
  self->saved_revision = 0;
  tr_editor_show_document(self, g_steal_pointer(&design));
  tr_editor_set_mode(self, TR_EDITOR_BUILD);
}

void tr_editor_discard_part(TrEditor *self)
{
  if (!self->open_part)
    return;
  tr_editor_cancel_gesture(self);
  TrOpenPart *open_part = g_steal_pointer(&self->open_part);
  self->saved_revision = open_part->saved_revision;
  tr_editor_show_document(self, g_steal_pointer(&open_part->scene));
  tr_assembly_store(self->base, TR_STORE_KEEP_FORMULAS);
  tr_editor_set_mode(self, open_part->mode);
  self->camera = open_part->camera;
  self->keeps_fitted = FALSE;
  tr_open_part_free(open_part);
  tr_editor_notify(self, TR_CHANGED_VIEW);
}

gboolean tr_editor_close_part(TrEditor *self, GError **error)
{
  if (!self->open_part)
    return TRUE;
  settle(self);
  TrDocument *scene = self->open_part->scene;
  tr_document_begin(scene);
  const gboolean is_sound = tr_document_revision(self->document) == 0 ||
                            tr_part_revise(scene, self->open_part->part, self->document, error);
  if (!is_sound)
    tr_document_revert(scene);
  tr_document_commit(scene);
  if (is_sound)
    tr_editor_discard_part(self);
  return is_sound;
}

void tr_editor_finish_part(TrEditor *self)
{
  g_autoptr(GError) error = NULL;
  if (!tr_editor_close_part(self, &error))
    tr_editor_say(self, error->message);
}

gboolean tr_editor_can_toggle_port(const TrEditor *self)
{
  const TrRecord *point = tr_editor_sole_selected(self);
  return point && point->kind->provides == TR_SLOT_POINT && !tr_record_is_member(point);
}

void tr_editor_toggle_port(TrEditor *self)
{
  if (tr_editor_can_toggle_port(self))
    tr_editor_toggle_record(self, &tr_kind_port,
                            (TrIndices){&g_array_index(self->selection, TrId, 0), 1});
}

gboolean tr_editor_save_copy(const TrEditor *self, const char *path, GError **error)
{
  if (!self->open_part)
    return tr_scene_save(self->document, path, TR_ASSETS_LINK, error);
  TrDocument *scene = self->open_part->scene;
  tr_document_begin(scene);
  if (!tr_part_revise(scene, self->open_part->part, self->document, NULL))
    tr_document_revert(scene);
  const gboolean is_saved = tr_scene_save(scene, path, TR_ASSETS_LINK, error);
  tr_document_revert(scene);
  tr_document_commit(scene);
  return is_saved;
}
