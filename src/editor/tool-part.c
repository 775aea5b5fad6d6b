#include "src/editor/tool-part.h"

#include "src/draw/shapes.h"
#include "src/editor/commands.h"
#include "src/editor/insertion.h"
#include "src/editor/merging.h"
#include "src/editor/parts.h"
#include "src/editor/selection.h"
#include "src/editor/shelf.h"
#include "src/kinds/kinds.h"
#include "src/model/number.h"
#include "src/model/siting.h"

struct TrPlacedPart {
  char *name;
  TrDocument *wrapped; /* NULL for a part of the scene's */
  TrMaster *master;
  TrDocument *design; /* these three are for its ghost */
  TrAssembly *assembly;
  TrFigure *figure;
};

void tr_placed_part_free(TrPlacedPart *placed)
{
  tr_figure_free(placed->figure);
  tr_assembly_free(placed->assembly);
  tr_document_free(placed->design);
  tr_master_unref(placed->master);
  g_clear_pointer(&placed->wrapped, tr_document_free);
  g_free(placed->name);
  g_free(placed);
}

void tr_editor_place_part(TrEditor *self, const char *name, TrDocument *wrapped)
{
  const TrRecord *part =
      wrapped ? tr_shelf_part(wrapped) : tr_document_find_part(self->document, name);
  if (!part)
    return;
  TrPlacedPart *placed = g_new(TrPlacedPart, 1);
  *placed = (TrPlacedPart){g_strdup(part->name),
                           wrapped,
                           tr_master_ref(part->master),
                           tr_document_copy(part->master->document, FALSE),
                           NULL,
                           NULL};
  placed->assembly = tr_assembly_new(placed->design);
  placed->figure = tr_figure_new(placed->assembly);
  tr_editor_set_mode(self, TR_EDITOR_BUILD);
  tr_editor_set_tool(self, NULL);
  tr_editor_select_one(self, TR_NONE);
  self->placed_part = placed;
  tr_editor_notify(self, TR_CHANGED_TOOL);
}

void tr_editor_place_another(TrEditor *self)
{
  const TrRecord *part = tr_editor_selected_part(self);
  if (part)
    tr_editor_place_part(self, part->name, NULL);
}

static TrVec3 place_at(const TrEditor *self, TrVec3 pixel)
{
  const TrVec3 at = tr_camera_to_scene(&self->camera, pixel);
  const TrId point = tr_editor_point_near(self, at, NULL);
  return point == TR_NONE ? tr_editor_snap(self, at)
                          : self->base->state->at[tr_assembly_anchor(self->base, point)];
}

static gboolean is_stretching(const TrEditor *self)
{
  const TrGesture *gesture = self->gesture;
  return gesture->stage != TR_GESTURE_NONE && self->placed_part->master->ports->len > 1 &&
         tr_distance(gesture->pointer, gesture->pressed) > 2 * TR_DRAG_THRESHOLD;
}

/* One with no ports is held by its middle. */
static TrSiting siting_now(const TrEditor *self)
{
  const TrGesture *gesture = self->gesture;
  const TrMaster *master = self->placed_part->master;
  const TrBounds bounds = tr_scene_bounds(master->document);
  const TrVec3 grip = master->ports->len > 0 || bounds.least.x > bounds.greatest.x
                          ? tr_master_port(master, 0)
                          : tr_editor_snap(self, tr_lerp(bounds.least, bounds.greatest, 0.5));
  const TrVec3 first =
      place_at(self, gesture->stage == TR_GESTURE_NONE ? gesture->pointer : gesture->pressed);
  TrSiting siting = {0};
  if (is_stretching(self) && !tr_master_stays_upright(master))
    siting.degrees = tr_angle_about(tr_axis(2), tr_sub(tr_master_port(master, 1), grip),
                                    tr_sub(place_at(self, gesture->pointer), first)) /
                     TR_DEGREE;
  siting.shift = tr_flat(tr_sub(first, tr_siting_direction(&siting, grip)));
  return siting;
}

static GArray *add_points(TrEditor *self, const TrSiting *siting)
{
  const TrMaster *master = self->placed_part->master;
  GArray *points = tr_indices_new();
  for (guint i = 0; i < master->ports->len; i++) {
    const TrId port = g_array_index(master->ports, TrId, i);
    const TrVec3 at = i == 1 && is_stretching(self)
                          ? place_at(self, self->gesture->pointer)
                          : tr_siting_place(siting, tr_master_port(master, i));
    TrId point = tr_editor_point_near(self, at, NULL);
    if (point == TR_NONE || tr_indices_contain(tr_indices_of(points), point)) {
      point = tr_editor_add_point(self, tr_vector_tidy(at, master->extent + tr_length(at)),
                                  tr_record_is_spatial(tr_document_get(master->document, port)));
      if (tr_master_grounds(master, port))
        tr_editor_add_record(self, tr_record_new(&tr_kind_fix, &point, 1), NULL);
    }
    tr_indices_add(points, point);
  }
  return points;
}

static void release(TrEditor *self)
{
  TrPlacedPart *placed = self->placed_part;
  const TrSiting siting = siting_now(self);
  tr_editor_begin(self);
  if (placed->wrapped)
    g_array_unref(tr_document_merge(self->document, placed->wrapped, tr_vec(0, 0, 0)));
  g_autoptr(GArray) points = add_points(self, &siting);
  const TrId id = tr_editor_add_instance(
      self, placed->wrapped ? tr_shelf_part(placed->wrapped)->name : placed->name,
      tr_indices_of(points));
  TrRecord *instance = tr_record_copy(tr_document_get(self->document, id));
  tr_instance_shift(instance, siting.shift);
  if (tr_master_stays_upright(placed->master))
    tr_record_set_number(instance, TR_INSTANCE_ANGLE, 0);
  tr_document_replace(self->document, instance);
  self->gesture->stage = TR_GESTURE_NONE;
  const gboolean is_placed = tr_editor_conclude(self, NULL);
  if (self->gesture->held & TR_HOLD_EXTEND)
    return;
  tr_editor_set_tool(self, NULL);
  tr_editor_select_one(self, is_placed ? id : TR_NONE);
}

static void move(TrEditor *self)
{
  tr_editor_hover(self, tr_editor_point_near(
                            self, tr_camera_to_scene(&self->camera, self->gesture->pointer), NULL));
  tr_editor_notify(self, TR_CHANGED_VIEW);
}

static void press(TrEditor *self, guint clicks)
{
  move(self);
}

const TrToolHandlers tr_tool_part = {press, move, release, NULL};

void tr_editor_paint_placed_part(const TrEditor *self, const TrPicture *picture, cairo_t *cr)
{
  const TrPlacedPart *placed = self->placed_part;
  if (!placed || !self->gesture->has_pointer)
    return;
  const TrSiting siting = siting_now(self);
  TrState *state = placed->assembly->state;
  for (guint anchor = 0; anchor < state->system->n_anchors; anchor++)
    state->at[anchor] = tr_siting_place(
        &siting, g_array_index(placed->assembly->compiled->problem->at, TrVec3, anchor));
  const TrPicture ghost = {.figure = placed->figure,
                           .state = state,
                           .camera = picture->camera,
                           .palette = picture->palette,
                           .lettering = picture->lettering};
  tr_picture_paint_silhouette(&ghost, cr, tr_colour_fade(picture->palette->accent, 0.35));
  if (!is_stretching(self))
    return;
  tr_path_segment(cr, tr_camera_to_screen(&self->camera, place_at(self, self->gesture->pressed)),
                  tr_camera_to_screen(&self->camera, place_at(self, self->gesture->pointer)));
  tr_stroke_dashed(cr, picture->palette->accent, 1.5);
}
