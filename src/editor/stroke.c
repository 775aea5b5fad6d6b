#include "src/editor/stroke.h"

#include "src/skin/flatten.h"

#include <glib/gi18n-lib.h>

TrStroke *tr_stroke_begin(TrEditor *self, TrId skin)
{
  const TrOutfit *outfit = tr_wardrobe_find(self->wardrobe, skin);
  if (!tr_recipe_equal(outfit->wanted, outfit->made)) {
    tr_editor_say(self, _("This skin is not meshed and weighted yet"));
    return NULL;
  }
  TrStroke *stroke = g_new(TrStroke, 1);
  *stroke =
      (TrStroke){.skin = skin,
                 .start = tr_asset_ref(outfit->weighted),
                 .was_automatic = outfit->weighted != outfit->meshed,
                 .easel = tr_easel_new(self->skins->stage, tr_document_get(self->document, skin))};
  tr_editor_begin(self);
  self->gesture->stroke = stroke;
  self->gesture->stage = TR_GESTURE_STROKE;
  self->gesture->has_stroked = FALSE;
  return stroke;
}

gboolean tr_stroke_is_dragged(const TrEditor *self)
{
  const TrGesture *gesture = self->gesture;
  return gesture->stroke &&
         (gesture->has_stroked || tr_distance(gesture->pointer, gesture->pressed) >= 2);
}

void tr_stroke_show(TrEditor *self, TrAsset *asset)
{
  self->gesture->has_stroked = TRUE;
  tr_document_set_asset(self->document, self->gesture->stroke->skin, asset);
  tr_editor_dress(self);
  tr_editor_notify(self, TR_CHANGED_VIEW);
}

TrAsset *tr_stroke_asset(const TrEditor *self)
{
  const TrStroke *stroke = self->gesture->stroke;
  return self->gesture->has_stroked ? tr_record_asset(tr_document_get(self->document, stroke->skin))
                                    : stroke->start;
}

void tr_stroke_end(TrEditor *self, gboolean paints)
{
  TrGesture *gesture = self->gesture;
  if (!gesture->stroke || !gesture->has_stroked) {
    tr_editor_cancel_drag(self);
    return;
  }
  if (gesture->stroke->was_automatic && !paints) {
    g_autoptr(TrAsset) plain = tr_asset_flatten(tr_stroke_asset(self));
    tr_document_set_asset(self->document, gesture->stroke->skin, plain);
  }
  gesture->stage = TR_GESTURE_NONE;
  g_clear_pointer(&gesture->stroke, tr_stroke_free);
  tr_editor_refresh(self);
  tr_editor_commit(self);
}

void tr_stroke_free(TrStroke *stroke)
{
  tr_asset_unref(stroke->start);
  tr_easel_free(stroke->easel);
  g_free(stroke);
}

TrDab tr_stroke_dab(const TrEditor *self, const TrHit *hit)
{
  const TrEasel *easel = self->gesture->stroke->easel;
  return (TrDab){tr_hit_place(hit, tr_sheet_rest(easel, tr_easel_find(easel, hit->piece))),
                 self->brushes.radius / tr_camera_scale_at(&self->camera, hit->at)};
}

TrHit tr_editor_brush_hit(const TrEditor *self, TrVec3 pixel, TrId skin)
{
  if (!tr_editor_has_skins(self) || self->watch)
    return (TrHit){0};
  const TrStage *stage = tr_editor_stage(self);
  const TrHit hit = tr_probe(stage, &self->camera, pixel, skin);
  return hit.piece ? hit
                   : tr_probe_vertex(stage, &self->camera, pixel, self->brushes.radius / 2, skin);
}
