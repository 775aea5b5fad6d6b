/* Moves, adds and removes the vertices of a flat skin. */
#include "src/draw/shapes.h"
#include "src/editor/stroke.h"
#include "src/skin/vertices.h"

#include <glib/gi18n-lib.h>

#define REACH_PIXELS 6.0

/* Of the skin in front, so that one behind it is not caught. */
static TrHit vertex_at_pointer(const TrEditor *self)
{
  if (!tr_editor_has_skins(self) || self->watch)
    return (TrHit){0};
  return tr_probe_vertex(tr_editor_stage(self), &self->camera, self->gesture->pointer, REACH_PIXELS,
                         tr_editor_pick_skin(self));
}

static TrSurface *held_surface(const TrStroke *stroke, TrAsset *asset)
{
  return tr_mesh_surface(tr_asset_own_mesh(asset, stroke->sheet->node), stroke->sheet->index);
}

static void add(TrEditor *self, const TrHit *hit)
{
  TrStroke *stroke = self->gesture->stroke;
  g_autoptr(TrAsset) asset = tr_asset_copy(stroke->start);
  TrSurface *surface = held_surface(stroke, asset);
  stroke->vertex = surface->n_vertices;
  tr_surface_add_vertex(surface, hit->triangle, hit->shares);
  stroke->dab.centre = tr_widen(surface->positions[stroke->vertex]);
  tr_stroke_show(self, asset);
}

static void take_away(TrEditor *self)
{
  const TrStroke *stroke = self->gesture->stroke;
  g_autoptr(TrAsset) asset = tr_asset_copy(stroke->start);
  const gboolean is_removed = tr_surface_remove_vertex(held_surface(stroke, asset), stroke->vertex);
  if (is_removed)
    tr_stroke_show(self, asset);
  tr_stroke_end(self, FALSE);
  if (!is_removed)
    tr_editor_say(self, _("The mesh would fold without this vertex"));
}

static void press(TrEditor *self, guint clicks)
{
  const gboolean removes = (self->gesture->held & TR_HOLD_EXTEND) != 0;
  const TrHit near = vertex_at_pointer(self);
  const TrHit hit = near.piece || removes ? near : tr_editor_probe(self, self->gesture->pointer);
  if (hit.piece && !hit.piece->is_flat) {
    tr_editor_say(self, _("Only a flat skin’s vertices can be edited. Shape works on any skin"));
    return;
  }
  TrStroke *stroke = hit.piece ? tr_stroke_begin(self, hit.piece->skin) : NULL;
  if (!stroke)
    return;
  stroke->sheet = tr_easel_find(stroke->easel, hit.piece);
  stroke->vertex = hit.vertex;
  stroke->posed = hit.at;
  stroke->dab.centre = tr_widen(hit.piece->surface->positions[hit.vertex]);
  stroke->unpose =
      tr_affine_inverse(tr_piece_map(self->skins->stage, hit.piece, hit.vertex, FALSE));
  if (removes)
    take_away(self);
  else if (!near.piece)
    add(self, &hit);
}

static void move(TrEditor *self)
{
  const TrGesture *gesture = self->gesture;
  const TrStroke *stroke = gesture->stroke;
  tr_editor_notify(self, TR_CHANGED_VIEW);
  if (!tr_stroke_is_dragged(self))
    return;
  const TrVec3 dragged =
      tr_sub(tr_camera_to_plane(&self->camera, gesture->pointer, stroke->posed, tr_axis(2)),
             tr_camera_to_plane(&self->camera, gesture->pressed, stroke->posed, tr_axis(2)));
  g_autoptr(TrAsset) asset = tr_asset_copy(tr_stroke_asset(self));
  if (tr_surface_move_vertex(
          held_surface(stroke, asset), stroke->vertex,
          tr_add(stroke->dab.centre, tr_affine_direction(stroke->unpose, dragged))))
    tr_stroke_show(self, asset);
}

static void release(TrEditor *self)
{
  tr_stroke_end(self, FALSE);
}

static void paint(const TrEditor *self, const TrPicture *picture, cairo_t *cr)
{
  const TrHit hit = vertex_at_pointer(self);
  if (!hit.piece || !hit.piece->is_flat)
    return;
  tr_path_circle(cr, tr_camera_to_screen(&picture->camera, hit.at), 4);
  tr_fill_and_stroke(cr, picture->palette->accent, picture->palette->paper, 1.5);
}

const TrSkinTool tr_tool_vertices = {
    .keyword = "vertices",
    .label = N_("Vertices"),
    .help = N_("Edit the vertices of a flat skin"),
    .prompt = N_("Drag a vertex, click in a triangle to add one, or Shift-click one to remove it"),
    .icon = "M3 13 L7.5 3 L13 11 Z D3 13 1.8 D7.5 3 1.8 D13 11 1.8",
    .key = 'v',
    .shows_edges = TRUE,
    .handlers = {press, move, release, NULL},
    .paint = paint,
};
