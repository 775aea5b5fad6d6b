/* Paints the canvas: the picture, and over it whatever the user is in the middle of. */
#include "src/draw/glyph-targets.h"
#include "src/draw/grid.h"
#include "src/draw/labels.h"
#include "src/editor/dressing.h"
#include "src/editor/echoes.h"
#include "src/editor/key-pointer.h"
#include "src/editor/plotting.h"
#include "src/editor/selection.h"
#include "src/editor/skin-tools.h"
#include "src/editor/status.h"
#include "src/editor/tool-part.h"
#include "src/editor/tools.h"
#include "src/editor/turning.h"
#include "src/editor/view.h"
#include "src/editor/watch.h"
#include "src/kinds/kinds.h"
#include "src/model/number.h"

#define OFFERS_HEIGHT 42.0 /* of the bar that floats over the canvas while there is a selection */

TrPicture tr_editor_picture(const TrEditor *self, guint pane, const TrPalette *palette)
{
  TrPicture picture = {
      .figure = self->figure,
      .state = self->assembly->blocking ? tr_figure_state(self->figure) : self->assembly->state,
      .camera = self->camera,
      .palette = palette,
      .lettering = self->lettering,
      .show_grid = TRUE,
      .show_names = self->mode != TR_EDITOR_SKIN,
      .show_badges = TRUE,
      .show_dimensions = self->mode == TR_EDITOR_BUILD && !self->watch,
      .hides_rig = tr_editor_has_skins(self) && (self->hides_rig || tr_editor_shows_clip(self)),
      .skins = tr_editor_has_skins(self) ? self->skins : NULL,
      .travel = self->timing.shown && self->timing.shown->trails ? self->timing.shown->trails
                                                                 : self->travel,
      .particles = self->timing.shown ? self->timing.shown->particles : NULL,
      .emphasis = self->emphasis,
      .underlay = tr_paint_onion,
      .underlay_data = self,
      .mobile = self->diagnosis ? self->diagnosis->mobile : NULL};
  if (self->watch) {
    picture.state = self->watch->panes[pane].shown;
    picture.film = self->watch->panes[pane].film;
    picture.frame = tr_watch_frame(self->watch, pane);
    picture.show_strain = TRUE;
    picture.travel = NULL;
  }
  return picture;
}

static void paint_box(const TrGesture *gesture, cairo_t *cr, TrColour accent)
{
  const TrVec3 size = tr_sub(gesture->pointer, gesture->pressed);
  cairo_rectangle(cr, round(gesture->pressed.x) + 0.5, round(gesture->pressed.y) + 0.5,
                  round(size.x), round(size.y));
  tr_fill_and_stroke(cr, tr_colour_fade(accent, 0.12), accent, 1);
}

static void frame_skin(const TrPicture *picture, TrId skin, cairo_t *cr)
{
  const TrBounds bounds = tr_stage_bounds(picture->skins->stage, skin);
  TrBounds pixels = tr_bounds_empty();
  for (guint i = 0; i < 8 && bounds.least.x <= bounds.greatest.x; i++)
    tr_bounds_add(
        &pixels,
        tr_camera_to_screen(&picture->camera, tr_vec((i & 1 ? bounds.least : bounds.greatest).x,
                                                     (i & 2 ? bounds.least : bounds.greatest).y,
                                                     (i & 4 ? bounds.least : bounds.greatest).z)),
        5);
  const TrVec3 size = tr_sub(pixels.greatest, pixels.least);
  if (!(tr_length(size) < TR_FARTHEST_PIXEL))
    return;
  tr_path_rounded_box(cr, tr_lerp(pixels.least, pixels.greatest, 0.5), size, 4);
  tr_stroke_dashed(cr, picture->palette->accent, 1.3);
}

static void paint_length(const TrEditor *self, const TrPicture *picture, cairo_t *cr, TrVec3 from,
                         TrVec3 to)
{
  const char *typed = self->gesture->typed->str;
  g_autofree char *text = *typed ? g_strconcat(typed, "|", NULL)
                                 : g_strconcat(tr_number_short(tr_distance(from, to), 2).text, " ",
                                               tr_scene_unit(self->document), NULL);
  const TrVec3 middle = tr_camera_to_screen(&self->camera, tr_lerp(from, to, 0.5));
  if (*typed || tr_distance(from, to) * self->camera.scale > 30)
    tr_paint_pill(picture, cr, text,
                  *typed ? tr_add(self->gesture->pointer, tr_vec(36, -20, 0)) : middle,
                  picture->palette->accent);
}

/* What the next click would make. */
static void paint_sketch(const TrEditor *self, const TrPicture *picture, cairo_t *cr)
{
  const TrColour accent = picture->palette->accent;
  const guint n = self->gesture->spots->len;
  const TrSpot next = tr_editor_next_spot(self);
  g_autofree TrVec3 *pixels = g_new(TrVec3, n + 1);
  for (guint i = 0; i <= n; i++)
    pixels[i] = tr_camera_to_screen(&self->camera, i < n ? tr_editor_spot_place(self, i) : next.at);

  const TrGlyph glyph = self->tool->glyph;
  const gboolean solid = glyph == TR_GLYPH_LINK || glyph == TR_GLYPH_BONE ||
                         glyph == TR_GLYPH_PLATE || glyph == TR_GLYPH_RAM;
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  if (self->tool->provides == TR_SLOT_ROUND && n > 0)
    tr_path_circle(cr, pixels[0], tr_distance(pixels[0], pixels[1]));
  else
    tr_path_points(cr, pixels, n + 1, glyph == TR_GLYPH_PLATE);
  tr_stroke(cr, tr_colour_fade(accent, solid ? 0.3 : 0.8),
            solid ? tr_picture_link_width(picture) : 1.7);
  for (guint i = 0; i <= n; i++) {
    tr_path_circle(cr, pixels[i], 4);
    tr_fill_and_stroke(cr, picture->palette->paper, accent, 1.5);
  }
  if (n > 0)
    paint_length(self, picture, cr, tr_editor_spot_place(self, n - 1), next.at);
}

/* The target that the press is making. */
static void paint_marked(const TrEditor *self, const TrPicture *picture, cairo_t *cr)
{
  const TrTargets *marked = self->gesture->marked;
  if (self->designing.marking != TR_MARK_SKETCH) {
    tr_paint_targets(picture, cr, marked, 2);
    return;
  }
  for (guint i = 1; i < marked->points->len; i++)
    tr_path_segment(cr, tr_camera_to_screen(&self->camera, tr_targets_point(marked, i - 1)->at),
                    tr_camera_to_screen(&self->camera, tr_targets_point(marked, i)->at));
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  tr_stroke(cr, tr_targets_colour(picture->palette), 2);
}

static void paint_caption(const TrEditor *self, guint pane, cairo_t *cr, const TrPalette *palette)
{
  g_autofree char *caption = tr_editor_pane_caption(self, pane);
  const TrVec3 size =
      tr_add(tr_text_size(self->lettering, caption, TR_TEXT_NOTE), tr_vec(16, 8, 0));
  const double top = 8 + (self->selection->len > 0 ? OFFERS_HEIGHT : 0);
  const TrVec3 centre = tr_vec(8 + size.x / 2, top + size.y / 2, 0);
  tr_path_rounded_box(cr, centre, size, 6);
  tr_fill(cr, tr_colour_fade(palette->paper, 0.85));
  tr_text_paint(self->lettering, cr, caption, TR_TEXT_NOTE, centre, palette->ink);
}

static void paint_pane(const TrEditor *self, guint pane, cairo_t *cr, const TrPalette *palette)
{
  const TrGesture *gesture = self->gesture;
  const TrPicture picture = tr_editor_picture(self, pane, palette);
  tr_picture_paint(&picture, cr);
  for (guint i = 0; picture.skins && i < self->wardrobe->len; i++)
    if (tr_editor_is_selected(self, tr_wardrobe_outfit(self->wardrobe, i)->id))
      frame_skin(&picture, tr_wardrobe_outfit(self->wardrobe, i)->id, cr);
  tr_editor_paint_path(self, &picture, cr);
  tr_editor_paint_arrows(self, &picture, cr);
  if (self->watch)
    paint_caption(self, pane, cr, palette);
  if (tr_editor_shows_gizmo(self))
    tr_paint_gizmo(&picture, cr);
  if (pane != gesture->pane)
    return;
  const TrHandles handles = tr_editor_handles(self, &picture);
  tr_handles_paint(&handles, &picture, cr);
  if (gesture->stage == TR_GESTURE_BOX)
    paint_box(gesture, cr, palette->accent);
  if (self->tool && self->tool->tool != TR_TOOL_STAMP && gesture->has_pointer)
    paint_sketch(self, &picture, cr);
  tr_editor_paint_placed_part(self, &picture, cr);
  if (gesture->marked)
    paint_marked(self, &picture, cr);
  if (self->skin_tool && gesture->has_pointer)
    self->skin_tool->paint(self, &picture, cr);
  if (self->key_pointer.is_used)
    tr_key_pointer_paint(self, cr, palette);
}

void tr_editor_paint(const TrEditor *self, cairo_t *cr, const TrPalette *palette)
{
  for (guint pane = 0; pane < tr_editor_n_panes(self); pane++) {
    cairo_save(cr);
    cairo_translate(cr, pane * (self->canvas_width - self->camera.width), 0);
    paint_pane(self, pane, cr, palette);
    cairo_restore(cr);
  }
  if (tr_editor_n_panes(self) > 1) {
    cairo_rectangle(cr, self->camera.width - 1, 0, 2, self->camera.height);
    tr_fill(cr, palette->axis);
  }
}
