/* Shapes a morph, by pulling the vertices under the brush. */
#include "src/editor/commands.h"
#include "src/editor/selection.h"
#include "src/editor/stroke.h"
#include "src/editor/timing.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skin.h"
#include "src/model/names.h"
#include "src/skin/sculpt.h"

#include <glib/gi18n-lib.h>

static gboolean has_target(const TrAsset *asset, const char *name)
{
  for (guint m = 0; m < asset->meshes->len; m++)
    if (tr_mesh_find_morph(tr_asset_mesh(asset, m), name) != TR_NONE)
      return TRUE;
  return FALSE;
}

/* Its target has its name, and is not one that an earlier morph left behind. */
static TrId add_morph(TrEditor *self, TrId skin)
{
  tr_document_give_name(self->document, skin);
  const TrAsset *asset = tr_record_asset(tr_document_get(self->document, skin));
  g_autofree char *name = NULL;
  for (guint n = 1; !name || has_target(asset, name) || tr_document_find(self->document, name);
       n++) {
    g_free(name);
    name = g_strdup_printf("%s%u", tr_kind_morph.name_stem, n);
  }
  return tr_document_add(self->document, tr_morph_new(self->document, skin, name, 1));
}

void tr_editor_add_morph(TrEditor *self)
{
  if (!tr_editor_has_skins(self))
    return;
  const TrRecord *selected = tr_editor_sole_selected(self);
  if (selected && selected->kind == &tr_kind_morph)
    selected = tr_document_get(self->document, selected->operands[0]);
  const TrId skin =
      tr_record_is_skin(selected) ? selected->id : tr_stage_piece(self->skins->stage, 0)->skin;
  tr_editor_set_skin_tool(self, &tr_tool_shape);
  tr_editor_begin(self);
  const TrId morph = add_morph(self, skin);
  tr_editor_refresh(self);
  tr_editor_commit(self);
  tr_editor_select_one(self, morph);
}

/* The brushes' morph, shown in full. One that has no shape yet goes to whichever skin is pulled,
 * and another skin's gives way to a new one. */
static void prepare_morph(TrEditor *self, TrId skin)
{
  const TrRecord *chosen = tr_document_get(self->document, self->brushes.morph);
  if (!chosen || (chosen->operands[0] != skin &&
                  has_target(tr_record_asset(tr_document_get(self->document, chosen->operands[0])),
                             chosen->values[TR_MORPH_TARGET].text))) {
    const TrId added = add_morph(self, skin);
    tr_editor_select_one(self, added);
    return;
  }
  TrRecord *morph = tr_record_copy(chosen);
  tr_document_give_name(self->document, skin);
  morph->operands[0] = skin;
  if (!tr_record_has_formula(morph, TR_MORPH_WEIGHT))
    tr_record_set_number(morph, TR_MORPH_WEIGHT, 1);
  tr_document_replace(self->document, morph);
}

static void press(TrEditor *self, guint clicks)
{
  const TrHit hit = tr_editor_brush_hit(self, self->gesture->pointer, TR_NONE);
  TrStroke *stroke = hit.piece ? tr_stroke_begin(self, hit.piece->skin) : NULL;
  if (!stroke)
    return;
  const TrStage *stage = self->skins->stage;
  stroke->posed = hit.at;
  stroke->dab = tr_stroke_dab(self, &hit);
  stroke->unpose =
      tr_affine_times(tr_piece_map(stage, hit.piece, hit.vertex, TRUE),
                      tr_affine_inverse(tr_piece_map(stage, hit.piece, hit.vertex, FALSE)));
  /* A brush that is smaller than the triangles takes one vertex. */
  const TrFloat3 nearest =
      tr_sheet_rest(stroke->easel, tr_easel_find(stroke->easel, hit.piece))[hit.vertex];
  if (tr_dab_falloff(stroke->dab, nearest) < 0.5)
    stroke->dab.centre = tr_widen(nearest);
}

static void pull(const TrEditor *self, TrAsset *asset, TrVec3 offset)
{
  const TrStroke *stroke = self->gesture->stroke;
  const char *target =
      tr_document_get(self->document, self->brushes.morph)->values[TR_MORPH_TARGET].text;
  if (!self->brushes.mirrors) {
    tr_easel_pull(stroke->easel, asset, target, stroke->dab, offset);
    return;
  }
  TrDab other = stroke->dab;
  other.centre.x = 2 * tr_easel_middle(stroke->easel) - other.centre.x;
  /* Where the two overlap they share the pull. */
  offset = tr_scale(offset, 1 / (1 + tr_dab_falloff(other, tr_narrow(stroke->dab.centre))));
  tr_easel_pull(stroke->easel, asset, target, stroke->dab, offset);
  tr_easel_pull(stroke->easel, asset, target, other, tr_vec(-offset.x, offset.y, offset.z));
}

static void move(TrEditor *self)
{
  const TrGesture *gesture = self->gesture;
  const TrStroke *stroke = gesture->stroke;
  tr_editor_notify(self, TR_CHANGED_VIEW);
  if (!tr_stroke_is_dragged(self))
    return;
  if (!gesture->has_stroked) {
    prepare_morph(self, stroke->skin);
    tr_editor_retime(self);
  }
  const TrVec3 dragged = tr_sub(tr_camera_to_depth(&self->camera, gesture->pointer, stroke->posed),
                                tr_camera_to_depth(&self->camera, gesture->pressed, stroke->posed));
  g_autoptr(TrAsset) asset = tr_asset_copy(stroke->start);
  pull(self, asset, tr_affine_direction(stroke->unpose, dragged));
  tr_stroke_show(self, asset);
}

static void release(TrEditor *self)
{
  tr_stroke_end(self, FALSE);
}

const TrSkinTool tr_tool_shape = {
    .keyword = "shape",
    .label = N_("Shape"),
    .help = N_("Pull vertices to make a morph, which a slider blends in"),
    .prompt = N_("Drag the skin to shape the morph. [ and ] size the brush"),
    .icon = "M1.5 13 C6 13 5.5 6.5 8 6.5 C10.5 6.5 10 13 14.5 13 M6 3.7 L8 1.7 L10 3.7",
    .key = 'h',
    .settings = TR_SETTING_MORPH | TR_SETTING_SIZE,
    .handlers = {press, move, release, NULL},
    .paint = tr_paint_brush,
};
