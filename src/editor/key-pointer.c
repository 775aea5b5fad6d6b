#include "src/editor/key-pointer.h"

#include "src/draw/pick.h"
#include "src/draw/shapes.h"
#include "src/editor/view.h"

#include <glib/gi18n-lib.h>

#define MARGIN 16.0 /* pixels that it keeps from the edge */
#define GAP 7.0     /* between its centre and its arms, to leave a joint in sight */
#define ARM 9.0

static void go_to(TrEditor *self, TrVec3 pixel, TrHeld held)
{
  const TrVec3 inside = tr_vec(fmax(MARGIN, fmin(pixel.x, self->camera.width - MARGIN)),
                               fmax(MARGIN, fmin(pixel.y, self->camera.height - MARGIN)), 0);
  if (tr_distance(inside, pixel) > 0)
    tr_editor_pan(self, tr_sub(inside, pixel));
  self->key_pointer.has_clicked = FALSE;
  tr_editor_move(self, inside, held);
  tr_editor_notify(self, TR_CHANGED_TOOL);
}

void tr_editor_use_key_pointer(TrEditor *self, gboolean is_used)
{
  tr_key_pointer_let_go(self);
  self->key_pointer = (TrKeyPointer){.is_used = is_used, .visited = TR_NONE};
  if (is_used) {
    go_to(self, tr_vec(self->camera.width / 2, self->camera.height / 2, 0), 0);
    tr_editor_say(self, _("Arrows move the pointer, and with Shift they drag. Enter clicks, and "
                          "Page Down goes to the next thing"));
  } else {
    tr_editor_leave(self);
    tr_editor_notify(self, TR_CHANGED_TOOL);
  }
}

void tr_key_pointer_let_go(TrEditor *self)
{
  if (!self->key_pointer.is_dragging)
    return;
  self->key_pointer.is_dragging = FALSE;
  tr_editor_release(self, self->gesture->pointer, self->gesture->held);
}

void tr_key_pointer_move(TrEditor *self, TrVec3 pixels, TrHeld held, gboolean drags)
{
  if (!drags)
    tr_key_pointer_let_go(self);
  else if (!self->key_pointer.is_dragging)
    tr_editor_press(self, self->gesture->pointer, 1, held);
  self->key_pointer.is_dragging = drags;
  go_to(self, tr_add(self->gesture->pointer, pixels), held);
}

void tr_key_pointer_click(TrEditor *self, TrHeld held)
{
  tr_key_pointer_let_go(self);
  const TrVec3 pixel = self->gesture->pointer;
  const gboolean is_second = self->key_pointer.has_clicked && !(held & TR_HOLD_EXTEND);
  self->key_pointer.has_clicked = !is_second;
  tr_editor_press(self, pixel, is_second ? 2 : 1, held);
  tr_editor_release(self, pixel, held);
}

/* Amid its points, or else on its label; FALSE if a click at neither would reach it. */
static gboolean find_spot(const TrEditor *self, const TrPicture *picture, const TrRecord *record,
                          TrVec3 *pixel)
{
  TrVec3 sum = {0};
  guint n = 0;
  for (guint i = 0; i < MAX(record->n_operands, 1); i++) {
    const guint anchor =
        tr_assembly_anchor(self->assembly, record->n_operands ? record->operands[i] : record->id);
    if (anchor == TR_NONE)
      continue;
    sum = tr_add(sum, tr_camera_to_screen(&picture->camera, picture->state->at[anchor]));
    n++;
  }
  *pixel = tr_scale(sum, 1.0 / MAX(n, 1));
  if (n > 0 && tr_pick(picture, *pixel, TR_SLOT_NONE) == record->id)
    return TRUE;
  *pixel = tr_pick_label_place(picture, record->id);
  return tr_pick(picture, *pixel, TR_SLOT_NONE) == record->id;
}

void tr_key_pointer_visit(TrEditor *self, int way)
{
  tr_key_pointer_let_go(self);
  const TrPicture picture = tr_editor_picture(self, 0, &tr_palette_light);
  const guint n = tr_document_n_ids(self->document);
  TrId id = self->key_pointer.visited;
  if (id >= n)
    id = way > 0 ? n - 1 : 0;
  for (guint i = 0; i < n; i++) {
    id = (id + (way > 0 ? 1 : n - 1)) % n;
    const TrRecord *record = tr_document_get(self->document, id);
    TrVec3 pixel = {0};
    if (record && !record->kind->is_timing && find_spot(self, &picture, record, &pixel)) {
      self->key_pointer.visited = id;
      go_to(self, pixel, 0);
      return;
    }
  }
}

void tr_key_pointer_paint(const TrEditor *self, cairo_t *cr, const TrPalette *palette)
{
  static const TrVec3 ways[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
  const TrVec3 at = self->gesture->pointer;
  for (guint i = 0; i < G_N_ELEMENTS(ways); i++)
    tr_path_segment(cr, tr_add_scaled(at, ways[i], GAP), tr_add_scaled(at, ways[i], GAP + ARM));
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_width(cr, 5);
  tr_set_colour(cr, palette->paper);
  cairo_stroke_preserve(cr);
  tr_stroke(cr, palette->accent, 2);
}
