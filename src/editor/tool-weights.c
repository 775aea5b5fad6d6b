/* The three brushes that paint a body's weights. */
#include "src/editor/commands.h"
#include "src/editor/selection.h"
#include "src/editor/sides.h"
#include "src/editor/stroke.h"
#include "src/kinds/skin.h"
#include "src/model/names.h"

#include <glib/gi18n-lib.h>

enum { DABS_TO_A_RADIUS = 3, MOST_DABS_AT_ONCE = 12 };

/* Of the brush's strength, for one dab. Some three overlap, so one pass at full strength covers. */
#define FLOW 0.35

static gboolean follows(const TrEditor *self, TrId skin, TrId body)
{
  return tr_skin_follows(tr_document_get(self->document, skin),
                         tr_document_get(self->document, body));
}

/* The carrier that lies most nearly where this one's image does. */
static guint nearest_to_image(const GArray *carriers, const TrCarrier *own, double x)
{
  guint best = 0;
  double least = INFINITY;
  for (guint i = 0; i < carriers->len; i++) {
    double distance = 0;
    for (guint k = 0; k < own->n_points; k++)
      distance += tr_carrier_distance(
          tr_carrier(carriers, i), tr_vec(2 * x - own->rest[k].x, own->rest[k].y, own->rest[k].z));
    if (distance < least) {
      least = distance;
      best = i;
    }
  }
  return best;
}

/* Across the plane between a bone and its twin by name, or else through the middle of the skin. */
static void paint_mirrored(const TrEditor *self, TrAsset *asset, TrPaint paint, TrDab dab)
{
  const TrStroke *stroke = self->gesture->stroke;
  const GArray *carriers = stroke->easel->carriers;
  const TrCarrier *own = tr_carrier(carriers, paint.carrier);
  const guint twin =
      tr_stage_find_carrier(self->skins->stage, tr_twin_bone(self->document, own->id));
  const gboolean is_named = twin != paint.carrier;
  const double x = is_named ? (own->rest[0].x + tr_carrier(carriers, twin)->rest[0].x) / 2
                            : tr_easel_middle(stroke->easel);
  paint.carrier = is_named ? twin : nearest_to_image(carriers, own, x);
  dab.centre.x = 2 * x - dab.centre.x;
  if (follows(self, stroke->skin, tr_carrier(carriers, paint.carrier)->id))
    tr_easel_paint(stroke->easel, asset, &paint, dab);
}

/* `asset` starts as NULL, and stays so while the brush misses. */
static void dab_at(const TrEditor *self, TrAsset **asset, TrVec3 pixel)
{
  const TrStroke *stroke = self->gesture->stroke;
  const TrHit hit = tr_editor_brush_hit(self, pixel, stroke->skin);
  if (!hit.piece)
    return;
  const GArray *carriers = stroke->easel->carriers;
  g_autofree gboolean *is_locked = g_new0(gboolean, carriers->len);
  for (guint i = 0; i < carriers->len; i++)
    is_locked[i] = tr_editor_is_locked(self, tr_carrier(carriers, i)->id);
  const TrPaintEffect effect = self->skin_tool->effect;
  const TrPaint paint = {effect, self->brushes.strength * (effect == TR_PAINT_SMOOTH ? 1 : FLOW),
                         tr_stage_find_carrier(self->skins->stage, self->brushes.body), is_locked};
  if (!*asset)
    *asset = tr_asset_copy(tr_stroke_asset(self));
  const TrDab dab = tr_stroke_dab(self, &hit);
  tr_easel_paint(stroke->easel, *asset, &paint, dab);
  if (self->brushes.mirrors)
    paint_mirrored(self, *asset, paint, dab);
}

/* The one under the brush that is most in front, of those that follow the body. */
static TrId choose_skin(const TrEditor *self)
{
  const TrHit front = tr_editor_brush_hit(self, self->gesture->pointer, TR_NONE);
  if (!front.piece || follows(self, front.piece->skin, self->brushes.body))
    return front.piece ? front.piece->skin : TR_NONE;
  for (guint i = 0; i < self->wardrobe->len; i++) {
    const TrId skin = tr_wardrobe_outfit(self->wardrobe, i)->id;
    if (follows(self, skin, self->brushes.body) &&
        tr_editor_brush_hit(self, self->gesture->pointer, skin).piece)
      return skin;
  }
  return front.piece->skin;
}

static const char *objection(const TrEditor *self, TrId skin)
{
  if (self->brushes.body == TR_NONE ||
      tr_record_mode(tr_document_get(self->document, skin)) != TR_MODE_ON)
    return _("Lay bones over this skin and bind it first");
  if (!follows(self, skin, self->brushes.body))
    return _("This skin does not follow that bone. Ctrl-click one that it does");
  return tr_editor_is_locked(self, self->brushes.body) ? _("This bone’s weights are locked") : NULL;
}

static void begin(TrEditor *self)
{
  const TrId skin = self->brushes.body == TR_NONE ? tr_editor_pick_skin(self) : choose_skin(self);
  if (skin == TR_NONE)
    return;
  self->gesture->stage = TR_GESTURE_NONE;
  if (objection(self, skin)) {
    tr_editor_say(self, objection(self, skin));
    return;
  }
  if (!tr_stroke_begin(self, skin))
    return;
  g_autoptr(TrAsset) asset = NULL;
  self->gesture->followed = self->gesture->pointer;
  dab_at(self, &asset, self->gesture->pointer);
  if (asset)
    tr_stroke_show(self, asset);
}

static void press(TrEditor *self, guint clicks)
{
  if (!(self->gesture->held & TR_HOLD_NO_SNAP)) {
    begin(self);
    return;
  }
  const TrId bone = tr_editor_pick(self, TR_SLOT_BODY);
  tr_editor_select_one(self, bone != TR_NONE ? bone : tr_editor_pick_mover(self));
  self->gesture->stage = TR_GESTURE_NONE;
}

static void move(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  tr_editor_notify(self, TR_CHANGED_VIEW);
  if (gesture->stage == TR_GESTURE_PRESSED)
    begin(self);
  if (!gesture->stroke)
    return;
  const TrVec3 from = gesture->followed;
  const double radii = tr_distance(from, gesture->pointer) / self->brushes.radius;
  const guint n = (guint)fmin(DABS_TO_A_RADIUS * radii, MOST_DABS_AT_ONCE);
  g_autoptr(TrAsset) asset = NULL;
  for (guint i = 1; i <= n; i++) {
    gesture->followed = tr_lerp(from, gesture->pointer, (double)i / n);
    dab_at(self, &asset, gesture->followed);
  }
  if (asset)
    tr_stroke_show(self, asset);
}

/* Saved weights know their bodies by name. */
static void release(TrEditor *self)
{
  const TrStroke *stroke = self->gesture->stroke;
  for (guint i = 0; stroke && i < stroke->easel->carriers->len; i++)
    if (follows(self, stroke->skin, tr_carrier(stroke->easel->carriers, i)->id))
      tr_document_give_name(self->document, tr_carrier(stroke->easel->carriers, i)->id);
  tr_stroke_end(self, TRUE);
}

#define BRUSH(what)                                                                                \
  .prompt = N_("Drag over the skin. Ctrl-click chooses a bone; [ and ] size the brush"),           \
  .settings = TR_SETTING_BODY | TR_SETTING_SIZE | TR_SETTING_STRENGTH, .effect = (what),           \
  .handlers = {press, move, release, NULL}, .paint = tr_paint_brush

const TrSkinTool tr_tool_add = {
    .keyword = "add",
    .label = N_("Add"),
    .help = N_("Paint where the skin should follow a bone more"),
    .icon = "O8 8 6 M5 8 L11 8 M8 5 L8 11",
    .key = 'a',
    BRUSH(TR_PAINT_ADD),
};

const TrSkinTool tr_tool_subtract = {
    .keyword = "subtract",
    .label = N_("Subtract"),
    .help = N_("Paint where the skin should follow a bone less"),
    .icon = "O8 8 6 M5 8 L11 8",
    .key = 'u',
    BRUSH(TR_PAINT_SUBTRACT),
};

const TrSkinTool tr_tool_smooth = {
    .keyword = "smooth",
    .label = N_("Smooth"),
    .help = N_("Even out a bone’s weights, for a softer bend"),
    .icon = "O8 8 6 M4.5 9.5 C7.5 9.5 8.5 6.5 11.5 6.5",
    .key = 'm',
    BRUSH(TR_PAINT_SMOOTH),
};
