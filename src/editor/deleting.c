/* Deletes the selection, with what only it was using. */
#include "src/editor/commands.h"
#include "src/editor/parts.h"
#include "src/editor/selection.h"
#include "src/kinds/capture.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skin.h"
#include "src/kinds/timing.h"
#include "src/model/evaluate.h"
#include "src/model/master.h"
#include "src/model/names.h"

#include <glib/gi18n-lib.h>

/* The points that only the records about to go were using. */
static void add_orphans(const TrEditor *self, GArray *doomed)
{
  const guint n_ids = tr_document_n_ids(self->document);
  g_autofree gboolean *released = g_new0(gboolean, n_ids + 1);
  g_autofree gboolean *needed = g_new0(gboolean, n_ids + 1);
  TR_FOREACH_RECORD (record, self->document) {
    const gboolean is_body =
        !tr_record_is_skin(record) && !record->kind->is_timing &&
        (record->kind->provides != TR_SLOT_NONE || record->kind->glyph == TR_GLYPH_PLATE);
    for (guint i = 0; i < record->kind->n_fields; i++)
      if (tr_record_link(record, i) != TR_NONE)
        (record->kind->fields[i].flags & TR_FIELD_SPOT &&
                 tr_editor_is_within_selection(self, record->id)
             ? released
             : needed)[tr_record_link(record, i)] = TRUE;
    for (guint i = 0; i < record->n_operands; i++)
      if (tr_editor_is_within_selection(self, record->id))
        released[record->operands[i]] |= is_body;
      else
        needed[record->operands[i]] |= record->kind != &tr_kind_actor;
  }
  for (TrId id = 0; id < n_ids; id++)
    if (released[id] && !needed[id] && !tr_record_is_member(tr_document_get(self->document, id)))
      tr_indices_add(doomed, id);
}

static void add_strips_of_captures(const TrEditor *self, GArray *doomed)
{
  TR_FOREACH_RECORD (strip, self->document) {
    const TrRecord *played =
        strip->kind == &tr_kind_strip
            ? tr_document_find(self->document, strip->values[TR_STRIP_CLIP].text)
            : NULL;
    if (tr_record_is_capture(played) && tr_editor_is_selected(self, played->id))
      tr_indices_add(doomed, strip->id);
  }
}

void tr_editor_delete(TrEditor *self)
{
  g_autoptr(GArray) doomed = tr_indices_new();
  for (guint i = 0; i < self->selection->len; i++)
    tr_indices_add(doomed, tr_record_root(self->document,
                                          tr_document_get(self->document,
                                                          g_array_index(self->selection, TrId, i)))
                               ->id);
  tr_editor_select(self, tr_indices_of(doomed));
  add_orphans(self, doomed);
  add_strips_of_captures(self, doomed);
  tr_editor_begin(self);
  tr_document_remove(self->document, tr_indices_of(doomed));
  TrId user = TR_NONE;
  if (tr_document_evaluate(self->document, &user, NULL)) {
    tr_editor_rebuild(self);
    tr_editor_commit(self);
    return;
  }
  tr_editor_roll_back(self);
  g_autofree char *title = tr_record_title(self->document, tr_document_get(self->document, user));
  g_autofree char *message =
      tr_editor_selected_part(self)
          ? g_strdup_printf(_("%s still uses this part"), title)
          : g_strdup_printf(_("A formula in %s still uses this parameter"), title);
  tr_editor_say(self, message);
}
