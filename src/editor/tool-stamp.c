/* One click on something that is there adds a record to it, and another takes it off. */
#include "src/editor/commands.h"
#include "src/editor/offers.h"
#include "src/editor/selection.h"
#include "src/editor/tools.h"

#include <glib/gi18n-lib.h>

static gboolean is_body(const TrRecord *record)
{
  return record->kind->provides == TR_SLOT_SEGMENT || record->kind->glyph == TR_GLYPH_PLATE;
}

static TrId pick_target(const TrEditor *self)
{
  const TrId point = tr_editor_pick(self, TR_SLOT_POINT);
  if (point != TR_NONE || self->tool->slots[0] == TR_SLOT_POINT)
    return point;
  const TrId segment = tr_editor_pick(self, TR_SLOT_SEGMENT);
  const TrRecord *other = tr_document_get(self->document, tr_editor_pick(self, TR_SLOT_NONE));
  return segment == TR_NONE && other && is_body(other) ? other->id : segment;
}

/* The body at a point, by preference one that hangs from the ground. */
static const TrRecord *body_at(const TrEditor *self, TrId point)
{
  const TrRecord *best = NULL;
  TR_FOREACH_RECORD (record, self->document) {
    if (!is_body(record) ||
        !tr_indices_contain((TrIndices){record->operands, record->n_operands}, point))
      continue;
    guint n_pinned = 0;
    for (guint i = 0; i < record->n_operands; i++)
      n_pinned += tr_editor_is_pinned(self, record->operands[i]) != FALSE;
    if (n_pinned == 1)
      return record;
    best = best ? best : record;
  }
  return best;
}

/* The pivot is the body's grounded point, or else the one that was clicked. */
static guint choose_operands(const TrEditor *self, const TrRecord *target, TrId *operands)
{
  operands[0] = target->id;
  if (self->tool->slots[0] == TR_SLOT_POINT)
    return 1;
  const TrRecord *body = is_body(target) ? target : body_at(self, target->id);
  if (!body)
    return 0;
  operands[0] = body == target ? body->operands[0] : target->id;
  for (guint i = 0; i < body->n_operands && !tr_editor_is_pinned(self, operands[0]); i++)
    if (tr_editor_is_pinned(self, body->operands[i]))
      operands[0] = body->operands[i];
  operands[1] = body->operands[body->operands[0] == operands[0]];
  return 2;
}

static void press(TrEditor *self, guint clicks)
{
  const TrRecord *target = tr_document_get(self->document, pick_target(self));
  TrId operands[2];
  const guint n = target ? choose_operands(self, target, operands) : 0;
  if (n == 0) {
    tr_editor_say(self, _(self->tool->prompt));
    return;
  }
  tr_editor_toggle_record(self, self->tool, (TrIndices){operands, n});
}

static void move(TrEditor *self)
{
  tr_editor_hover(self, pick_target(self));
}

const TrToolHandlers tr_tool_stamp = {press, move, NULL, NULL};
