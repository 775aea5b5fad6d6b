/* Draws a flat mesh, corner by corner. */
#include "src/draw/shapes.h"
#include "src/editor/commands.h"
#include "src/editor/selection.h"
#include "src/editor/skin-tools.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skin.h"

#include <glib/gi18n-lib.h>

enum { DENSITY = 16 };

#define SAME_PIXELS 9.0
/* A drag lays a corner this often. */
#define FREEHAND_PIXELS 14.0
#define FIRST_COLOUR "(0.95, 0.68, 0.38)"

static TrVec3 corner(const TrEditor *self, guint index)
{
  return g_array_index(self->gesture->spots, TrSpot, index).at;
}

static double pixels_to(const TrEditor *self, guint index)
{
  return tr_distance(tr_camera_to_screen(&self->camera, corner(self, index)),
                     self->gesture->pointer);
}

static TrRecord *skin_new(const TrDocument *document, TrAsset *asset)
{
  TrRecord *skin = tr_record_new(&tr_kind_skin, NULL, 0);
  TR_FOREACH_RECORD (other, document)
    if (tr_record_is_skin(other))
      tr_record_set_number(
          skin, TR_SKIN_ORDER,
          fmax(tr_record_number(skin, TR_SKIN_ORDER), tr_record_number(other, TR_SKIN_ORDER) + 1));
  tr_record_parse_field(skin, TR_SKIN_FILE, "mesh.glb", NULL);
  tr_record_parse_field(skin, TR_SKIN_COLOUR, FIRST_COLOUR, NULL);
  tr_record_set_number(skin, TR_SKIN_MODE, TR_MODE_OFF);
  tr_record_set_asset(skin, TR_SKIN_FILE, asset);
  return skin;
}

static gboolean finish(TrEditor *self)
{
  const guint n = self->gesture->spots->len;
  if (n == 0)
    return FALSE;
  g_autofree TrVec3 *corners = g_new(TrVec3, n);
  for (guint i = 0; i < n; i++)
    corners[i] = corner(self, i);
  tr_editor_cancel_gesture(self);
  g_autoptr(GError) error = NULL;
  g_autoptr(TrAsset) asset = tr_cutout_of_outline(corners, n, DENSITY, &error);
  if (!asset) {
    tr_editor_say(self, error->message);
    return TRUE;
  }
  tr_editor_begin(self);
  const TrId id = tr_editor_add_record(self, skin_new(self->document, asset), NULL);
  tr_editor_refresh(self);
  tr_editor_commit(self);
  tr_editor_select_one(self, id);
  return TRUE;
}

static void add_corner(const TrEditor *self)
{
  const TrSpot spot = {TR_NONE, tr_flat(tr_camera_to_plane(&self->camera, self->gesture->pointer,
                                                           tr_vec(0, 0, 0), tr_axis(2)))};
  g_array_append_val(self->gesture->spots, spot);
}

static void press(TrEditor *self, guint clicks)
{
  const guint n = self->gesture->spots->len;
  self->gesture->began_drawing = n == 0;
  if (n > 0 && fmin(pixels_to(self, 0), pixels_to(self, n - 1)) < SAME_PIXELS)
    finish(self);
  else
    add_corner(self);
}

static void move(TrEditor *self)
{
  if (self->gesture->stage == TR_GESTURE_PRESSED &&
      pixels_to(self, self->gesture->spots->len - 1) > FREEHAND_PIXELS)
    add_corner(self);
  tr_editor_notify(self, TR_CHANGED_VIEW);
}

/* One drag round a shape draws all of it. */
static void release(TrEditor *self)
{
  if (self->gesture->began_drawing && self->gesture->spots->len >= 4)
    finish(self);
}

static void paint(const TrEditor *self, const TrPicture *picture, cairo_t *cr)
{
  const TrColour accent = picture->palette->accent;
  const guint n = self->gesture->spots->len;
  g_autofree TrVec3 *pixels = g_new(TrVec3, n + 1);
  for (guint i = 0; i <= n; i++)
    pixels[i] =
        i < n ? tr_camera_to_screen(&picture->camera, corner(self, i)) : self->gesture->pointer;
  tr_path_points(cr, pixels, n + 1, FALSE);
  tr_fill_and_stroke(cr, tr_colour_fade(accent, 0.15), accent, 1.7);
  for (guint i = 0; i < n; i++) {
    tr_path_circle(cr, pixels[i], i == 0 ? 5 : 2.5);
    tr_fill_and_stroke(cr, picture->palette->paper, accent, 1.5);
  }
}

const TrSkinTool tr_tool_outline = {
    .keyword = "outline",
    .label = N_("Mesh"),
    .help = N_("Draw the outline of a new flat skin"),
    .prompt = N_("Click the corners and then the first again, or drag all the way round"),
    .icon = "M2 11 L4 3.5 L11 2.5 L14 9 L9 14 Z O2 11 1.3",
    .key = 'd',
    .shows_edges = TRUE,
    .handlers = {press, move, release, finish},
    .paint = paint,
};
