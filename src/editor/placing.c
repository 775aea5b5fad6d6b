#include "src/editor/placing.h"

#include "src/editor/dressing.h"
#include "src/kinds/skin.h"
#include "src/model/number.h"
#include "src/skin/easel.h"

TrPivot tr_editor_find_pivot(const TrEditor *self, const TrEdit *edit)
{
  const TrRecord *skin = tr_document_get(self->document, edit->record);
  if (!tr_record_is_skin(skin) || (edit->field != TR_SKIN_SCALE && edit->field != TR_SKIN_TURN) ||
      !tr_editor_has_skins(self))
    return (TrPivot){.skin = TR_NONE};
  g_autoptr(TrEasel) easel = tr_easel_new(self->skins->stage, skin);
  TrBounds bounds = tr_bounds_empty();
  const TrAffine into_asset = tr_affine_inverse(easel->placement);
  for (guint v = 0; v < easel->rest->len; v++)
    tr_bounds_add(
        &bounds, tr_affine_point(into_asset, tr_widen(g_array_index(easel->rest, TrFloat3, v))), 0);
  const TrVec3 own = tr_lerp(bounds.least, bounds.greatest, 0.5);
  return (TrPivot){isfinite(tr_length(own)) ? skin->id : TR_NONE, own,
                   tr_affine_point(easel->placement, own)};
}

void tr_editor_keep_pivot(const TrEditor *self, TrPivot pivot)
{
  if (pivot.skin == TR_NONE)
    return;
  TrRecord *skin = tr_record_copy(tr_document_get(self->document, pivot.skin));
  const TrVec3 at = tr_sub(pivot.in_scene, tr_affine_direction(tr_skin_placement(skin), pivot.own));
  if (tr_length(at) < TR_LARGEST_NUMBER)
    tr_record_set_place(skin,
                        tr_vector_tidy(at, 1e7 * (tr_length(at) + tr_length(pivot.in_scene))));
  tr_document_replace(self->document, skin);
}
