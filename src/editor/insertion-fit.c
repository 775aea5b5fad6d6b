/* Chooses the size and place of a skeleton or a skin that is added. */
#include "src/editor/dressing.h"
#include "src/editor/gesture.h"
#include "src/editor/insertion.h"
#include "src/editor/selection.h"
#include "src/editor/view.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/kinds/skin.h"
#include "src/model/error.h"
#include "src/model/joints.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

static TrVec3 middle(TrBounds bounds)
{
  return tr_lerp(bounds.least, bounds.greatest, 0.5);
}

static double height(TrBounds bounds)
{
  return bounds.greatest.y - bounds.least.y;
}

static double rounded(double number)
{
  return g_ascii_strtod(tr_number_rounded(number, 3).text, NULL);
}

static void scale_skeleton(TrDocument *skeleton, double factor, double z)
{
  for (TrId id = 0; id < tr_document_n_ids(skeleton); id++) {
    if (tr_document_get(skeleton, id)->kind->provides != TR_SLOT_POINT)
      continue;
    TrRecord *point = tr_record_copy(tr_document_get(skeleton, id));
    tr_record_set_position(
        point, tr_vector_tidy(tr_add_scaled(tr_vec(0, 0, tr_record_is_spatial(point) ? z : 0),
                                            tr_record_position(point), factor),
                              1e4 * factor));
    tr_document_replace(skeleton, point);
  }
  tr_skeleton_fit_rest(skeleton);
}

/* About as tall as the scene, and to the right of it. */
static TrVec3 fit_beside(const TrDocument *document, TrDocument *skeleton)
{
  const TrBounds scene = tr_scene_bounds(document);
  TrBounds own = tr_scene_bounds(skeleton);
  const double size =
      fmax(scene.greatest.y - scene.least.y, (scene.greatest.x - scene.least.x) / 4);
  const double factor =
      size > 0
          ? tr_camera_round_length(&(TrCamera){.scale = own.greatest.y - own.least.y}, 0.65 * size)
          : 1;
  scale_skeleton(skeleton, factor, 0);
  own = tr_scene_bounds(skeleton);
  const double step = 10 * factor;
  return tr_vec(step * (ceil((scene.greatest.x - own.least.x) / step) + 2),
                step * round(scene.least.y / step), 0);
}

static TrBounds loose_bounds(const TrEditor *self)
{
  TrBounds bounds = tr_bounds_empty();
  TR_FOREACH_RECORD (record, self->document)
    if (tr_record_is_skin(record) && tr_record_mode(record) == TR_MODE_OFF &&
        tr_editor_has_skins(self))
      bounds = tr_bounds_union(bounds, tr_stage_bounds(tr_editor_stage(self), record->id));
  return bounds;
}

static TrVec3 fit_over(TrBounds skins, TrDocument *skeleton)
{
  const TrBounds own = tr_scene_bounds(skeleton);
  const double factor = rounded(0.97 * height(skins) / height(own));
  const TrVec3 offset =
      tr_vector_tidy(tr_add_scaled(middle(skins), middle(own), -factor), 1e9 * height(skins));
  scale_skeleton(skeleton, factor, offset.z);
  return offset;
}

void tr_editor_insert_skeleton(TrEditor *self, TrDocument *skeleton)
{
  const gboolean was_empty = self->figure->marks->len == 0;
  const TrBounds skins = loose_bounds(self);
  const gboolean covers = height(skins) > 0;
  TrVec3 offset = tr_vec(0, 0, 0);
  if (covers || !was_empty)
    offset = covers ? fit_over(skins, skeleton) : fit_beside(self->document, skeleton);
  tr_editor_set_tool(self, NULL);
  tr_editor_set_mode(self, TR_EDITOR_BUILD);
  tr_editor_insert(self, skeleton, offset, NULL);
  if (was_empty || covers) {
    tr_editor_select_one(self, TR_NONE);
    tr_editor_set_view(self, self->figure->is_spatial && !covers ? TR_VIEW_OBLIQUE : TR_VIEW_FRONT);
  }
  tr_editor_fit(self);
}

/* Of the asset alone, in its own space. */
static TrBounds asset_bounds(TrDocument *scene, const TrAsset *asset)
{
  if (asset->picture)
    return (TrBounds){{0, 0, 0},
                      {asset->picture->levels[0].width, asset->picture->levels[0].height, 0}};
  g_autoptr(TrAssembly) assembly = tr_assembly_new(scene);
  g_autoptr(TrStage) stage = tr_stage_new_dressed(assembly);
  tr_stage_pose(stage, assembly->state, TR_NO_CUE);
  tr_stage_deform(stage);
  return tr_stage_bounds(stage, TR_NONE);
}

/* A further part of a figure has the scale of the last, and goes in front. */
static void place_skin(const TrEditor *self, TrRecord *skin, TrBounds own)
{
  const TrBounds scene = tr_scene_bounds(self->document);
  const TrRecord *last = NULL;
  double order = -1;
  TR_FOREACH_RECORD (record, self->document)
    if (tr_record_is_skin(record)) {
      last = record;
      order = fmax(order, tr_record_number(record, TR_SKIN_ORDER));
    }
  const gboolean covers = !last && height(scene) > 0 && height(own) > 0;
  double scale = last ? tr_record_number(last, TR_SKIN_SCALE) : 1;
  if (covers)
    scale = rounded(1.03 * height(scene) / height(own));
  TrVec3 at = tr_add_scaled(covers ? middle(scene) : self->camera.centre, middle(own), -scale);
  if (tr_asset_is_flat(tr_record_asset(skin))) {
    at.z = 0;
    tr_record_set_number(skin, TR_SKIN_ORDER, order + 1);
  }
  tr_record_set_number(skin, TR_SKIN_SCALE, scale);
  tr_record_set_place(skin, tr_vector_tidy(at, 1e9 * scale * tr_distance(own.least, own.greatest)));
}

gboolean tr_editor_insert_import(TrEditor *self, TrDocument *scene, GError **error)
{
  g_autoptr(TrRecord) skin = tr_record_copy(tr_document_first_of(scene, &tr_kind_skin));
  const TrBounds own = asset_bounds(scene, tr_record_asset(skin));
  if (own.least.x > own.greatest.x)
    return tr_fail(error, _("The file has no mesh to add."));
  const gboolean was_empty = self->figure->marks->len == 0 && self->wardrobe->len == 0;
  const gboolean has_bones = tr_document_first_of(scene, &tr_kind_bone) != NULL;
  TrVec3 offset = tr_vec(0, 0, 0);
  if (!was_empty && has_bones)
    offset.x = rounded(fmax(tr_scene_bounds(self->document).greatest.x, 0) - own.least.x +
                       0.2 * height(own));
  else if (!was_empty)
    place_skin(self, skin, own);
  tr_document_replace(scene, g_steal_pointer(&skin));
  self->playing = FALSE;
  tr_editor_set_tool(self, NULL);
  tr_editor_set_mode(self, has_bones ? TR_EDITOR_POSE : TR_EDITOR_BUILD);
  if (!tr_editor_insert(self, scene, offset, error))
    return FALSE;
  if (has_bones)
    tr_editor_select_one(self, TR_NONE);
  if (was_empty)
    tr_editor_set_view(self, self->figure->is_spatial ? TR_VIEW_OBLIQUE : TR_VIEW_FRONT);
  tr_editor_fit(self);
  return TRUE;
}
