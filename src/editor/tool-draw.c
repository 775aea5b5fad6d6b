/* Click by click, on points that are there or on new places. Nothing enters the document until a
 * record is complete. */
#include "src/editor/commands.h"
#include "src/editor/offers.h"
#include "src/editor/selection.h"
#include "src/editor/tools.h"
#include "src/editor/typing.h"
#include "src/editor/view.h"
#include "src/kinds/kinds.h"
#include "src/model/error.h"
#include "src/model/evaluate.h"

#include <glib/gi18n-lib.h>

/* Within this, a click is on an earlier one, or in line with it. */
#define SAME_PIXELS 6.0

static const TrSpot *spot_at(const TrEditor *self, guint index)
{
  return &g_array_index(self->gesture->spots, TrSpot, index);
}

static TrVec3 place_of_point(const TrEditor *self, TrId point)
{
  const TrPicture picture = tr_editor_picture(self, self->gesture->pane, &tr_palette_light);
  return picture.state->at[tr_assembly_anchor(self->assembly, point)];
}

TrVec3 tr_editor_spot_place(const TrEditor *self, guint index)
{
  const TrSpot *spot = spot_at(self, index);
  return tr_document_get(self->document, spot->point) ? place_of_point(self, spot->point)
                                                      : spot->at;
}

static char *typed_formula(const TrEditor *self)
{
  const char *typed = self->gesture->typed->str;
  return tr_typed_numbers(typed + (*typed == '='));
}

static gboolean typed_length(const TrEditor *self, double *length, GError **error)
{
  g_autofree char *formula = typed_formula(self);
  if (!tr_document_calculate(self->document, formula, length, error))
    return FALSE;
  return (*length >= TR_SMALLEST_POSITIVE && *length <= TR_LARGEST_NUMBER) ||
         tr_fail(error, _("A length must be greater than 0."));
}

TrSpot tr_editor_next_spot(const TrEditor *self)
{
  const TrGesture *gesture = self->gesture;
  const TrId point =
      self->tool->tool == TR_TOOL_PLACE ? TR_NONE : tr_editor_pick(self, TR_SLOT_POINT);
  if (point != TR_NONE)
    return (TrSpot){point, place_of_point(self, point)};
  const TrCamera *camera = &self->camera;
  TrVec3 inside = tr_camera_to_scene(camera, gesture->pointer);
  if ((gesture->typed->len == 0 && tr_editor_sink(self, &inside)) || gesture->spots->len == 0)
    return (TrSpot){TR_NONE, tr_editor_snap(self, inside)};
  /* In space it stays at the depth of the last click. */
  const TrVec3 from = tr_editor_spot_place(self, gesture->spots->len - 1);
  const TrVec3 pointer = tr_camera_to_depth(camera, gesture->pointer, from);
  TrVec3 at = tr_editor_snap(self, pointer);
  const double reach = gesture->held & TR_HOLD_NO_SNAP ? 0 : SAME_PIXELS / camera->scale;
  at.x = fabs(pointer.x - from.x) <= reach ? from.x : at.x;
  at.y = fabs(pointer.y - from.y) <= reach ? from.y : at.y;
  at.z = fabs(pointer.z - from.z) <= reach || !camera->is_turned ? from.z : at.z;
  double length = 0;
  if (gesture->typed->len > 0 && typed_length(self, &length, NULL))
    at = tr_add_scaled(from, tr_unit(tr_sub(at, from)), length);
  return (TrSpot){TR_NONE, at};
}

/* A new point is in space if the view is, a skin, or a point that it is drawn with. */
static gboolean draws_in_space(const TrEditor *self)
{
  for (guint i = 0; i < self->gesture->spots->len; i++) {
    const TrRecord *point = tr_document_get(self->document, spot_at(self, i)->point);
    if (point && tr_record_is_spatial(point))
      return TRUE;
  }
  for (guint i = 0; self->skins->stage && i < self->skins->stage->pieces->len; i++)
    if (!tr_stage_piece(self->skins->stage, i)->is_flat)
      return TRUE;
  return self->camera.is_turned;
}

static TrId add_placed(TrEditor *self, const TrKind *kind, TrVec3 at, GError **error)
{
  if (kind->provides == TR_SLOT_POINT)
    return tr_editor_add_point(self, at, draws_in_space(self));
  TrRecord *record = tr_record_new(kind, NULL, 0);
  tr_record_set_position(record, at);
  for (guint i = 0; i < kind->n_fields; i++)
    if (kind->fields[i].type == TR_FIELD_TEXT)
      tr_record_parse_field(record, i, _(kind->label), NULL);
  return tr_editor_add_record(self, record, error);
}

static TrId add_drawn(TrEditor *self, GError **error)
{
  const TrKind *kind = self->tool;
  GArray *spots = self->gesture->spots;
  if (kind->tool == TR_TOOL_PLACE)
    return add_placed(self, kind, spot_at(self, 0)->at, error);
  g_autoptr(TrRecord) record = tr_record_new(kind, NULL, spots->len);
  for (guint i = 0; i < spots->len; i++) {
    TrSpot *spot = &g_array_index(spots, TrSpot, i);
    if (!tr_document_get(self->document, spot->point))
      spot->point = add_placed(self, &tr_kind_point, spot->at, NULL);
    record->operands[i] = spot->point;
  }
  const TrIndices operands = {record->operands, record->n_operands};
  if (kind->provides == TR_SLOT_SEGMENT && tr_editor_find_twin(self, kind, operands)) {
    tr_fail(error, _("These points are already joined like that."));
    return TR_NONE;
  }
  g_autofree char *formula = typed_formula(self);
  if (self->gesture->typed->len > 0 && kind->n_fields > 0 &&
      kind->fields[0].flags & TR_FIELD_POSITIVE)
    tr_record_parse_field(record, 0, formula, NULL);
  if (kind->n_fields > 0 && tr_record_has_formula(record, 0))
    typed_length(self, &record->values[0].number, NULL);
  return tr_editor_add_record(self, g_steal_pointer(&record), error);
}

static void complete(TrEditor *self, gboolean may_chain)
{
  GArray *spots = self->gesture->spots;
  const TrKind *kind = self->tool;
  const gboolean closes = spot_at(self, spots->len - 1)->point != TR_NONE;
  g_autoptr(GError) error = NULL;
  tr_editor_begin(self);
  const TrId id = add_drawn(self, &error);
  const gboolean chains = !error && may_chain && !closes && kind->tool == TR_TOOL_CHAIN;
  g_array_remove_range(spots, 0, spots->len - (chains ? 1 : 0));
  g_string_truncate(self->gesture->typed, 0);
  if (error) {
    tr_editor_roll_back(self);
    tr_editor_say(self, error->message);
    return;
  }
  tr_editor_rebuild(self);
  tr_editor_commit(self);
  if (kind->glyph == TR_GLYPH_TEXT) {
    tr_editor_set_tool(self, NULL);
    tr_editor_select_one(self, id);
    tr_tool_select.enter(self);
  }
}

static gboolean is_earlier_click(const TrEditor *self, TrSpot spot)
{
  for (guint i = 0; i < self->gesture->spots->len; i++)
    if (spot.point != TR_NONE
            ? spot.point == spot_at(self, i)->point
            : self->gesture->typed->len == 0 &&
                  tr_distance(tr_camera_to_screen(&self->camera, tr_editor_spot_place(self, i)),
                              self->gesture->pointer) < 1.5 * SAME_PIXELS)
      return TRUE;
  return FALSE;
}

/* Ends a plate that has enough corners, and abandons anything else. */
static void finish(TrEditor *self)
{
  if (self->gesture->spots->len >= tr_kind_least_operands(self->tool))
    complete(self, FALSE);
  else
    tr_editor_cancel_gesture(self);
}

/* Where a line is wanted next, one click on a link or a line gives both its points. */
static gboolean take_segment(TrEditor *self, TrSpot spot)
{
  GArray *spots = self->gesture->spots;
  const gboolean wanted =
      spot.point == TR_NONE && spots->len == 1 && self->tool->slots[1] == TR_SLOT_SEGMENT;
  const TrRecord *segment =
      wanted ? tr_document_get(self->document, tr_editor_pick(self, TR_SLOT_SEGMENT)) : NULL;
  for (guint i = 0; segment && i < 2; i++) {
    const TrSpot end = {segment->operands[i], place_of_point(self, segment->operands[i])};
    g_array_append_val(spots, end);
  }
  return segment != NULL;
}

static void click(TrEditor *self, gboolean may_chain)
{
  GArray *spots = self->gesture->spots;
  g_autoptr(GError) error = NULL;
  double length = 0;
  if (self->gesture->typed->len > 0 && !typed_length(self, &length, &error)) {
    tr_editor_say(self, error->message);
    return;
  }
  const TrSpot spot = tr_editor_next_spot(self);
  if (is_earlier_click(self, spot)) {
    finish(self);
    return;
  }
  if (!take_segment(self, spot))
    g_array_append_val(spots, spot);
  if (spots->len >= tr_kind_most_operands(self->tool))
    complete(self, may_chain);
  g_string_truncate(self->gesture->typed, 0);
}

static void press(TrEditor *self, guint clicks)
{
  self->gesture->began_drawing = self->gesture->spots->len == 0;
  if (self->tool->tool != TR_TOOL_PLACE)
    click(self, TRUE);
}

static void move(TrEditor *self)
{
  tr_editor_hover(self, self->tool->tool == TR_TOOL_PLACE ? TR_NONE
                                                          : tr_editor_pick(self, TR_SLOT_POINT));
  tr_editor_notify(self, TR_CHANGED_VIEW);
}

/* Pressing, dragging and letting go draws too. */
static void release(TrEditor *self)
{
  const TrGesture *gesture = self->gesture;
  const gboolean dragged = tr_distance(gesture->pointer, gesture->pressed) > 3 * TR_DRAG_THRESHOLD;
  if (self->tool->tool == TR_TOOL_PLACE || (dragged && gesture->began_drawing))
    click(self, FALSE);
}

static gboolean enter(TrEditor *self)
{
  if (self->gesture->spots->len == 0)
    return FALSE;
  if (self->gesture->typed->len > 0)
    click(self, TRUE);
  else
    finish(self);
  return TRUE;
}

const TrToolHandlers tr_tool_draw = {press, move, release, enter};
