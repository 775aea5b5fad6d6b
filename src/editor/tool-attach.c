/* One click puts a variable or an equation at a point, new or old, and asks for its text. */
#include "src/editor/commands.h"
#include "src/editor/selection.h"
#include "src/editor/tools.h"
#include "src/model/names.h"

static void move(TrEditor *self)
{
  tr_tool_draw.move(self);
}

static void press(TrEditor *self, guint clicks)
{
  move(self);
}

/* Not on the press, which would take the focus from the entry again. */
static void release(TrEditor *self)
{
  const TrKind *kind = self->tool;
  const TrSpot spot = tr_editor_next_spot(self);
  tr_editor_begin(self);
  const TrId point = spot.point != TR_NONE
                         ? spot.point
                         : tr_editor_add_point(self, spot.at, self->camera.is_turned);
  /* The single letters are left for variables. */
  g_autofree char *name = tr_document_fresh_name(self->document, "spot", NULL);
  if (spot.point == TR_NONE || !tr_document_get(self->document, point)->name)
    tr_document_rename(self->document, point, name, NULL);
  TrRecord *record = tr_record_new(kind, NULL, 0);
  tr_record_set_number(record, tr_kind_flagged_field(kind, TR_FIELD_SPOT), point);
  const TrId id = tr_editor_add_record(self, record, NULL);
  tr_editor_rebuild(self);
  tr_editor_commit(self);
  tr_editor_set_tool(self, NULL);
  tr_editor_select_one(self, id);
  g_signal_emit_by_name(self, "wants-text", id, kind->name_stem ? TR_NAME_FIELD : 0);
}

const TrToolHandlers tr_tool_attach = {press, move, release, NULL};
