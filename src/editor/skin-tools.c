#include "src/editor/skin-tools.h"

#include "src/draw/shapes.h"
#include "src/editor/selection.h"
#include "src/kinds/kinds.h"

const TrSkinTool *const tr_skin_tools[] = {&tr_tool_add,
                                           &tr_tool_subtract,
                                           &tr_tool_smooth,
                                           &tr_tool_shape,
                                           &tr_tool_outline,
                                           &tr_tool_vertices,
                                           NULL};

const TrSkinTool *tr_skin_tool_find(const char *keyword)
{
  for (guint i = 0; tr_skin_tools[i]; i++)
    if (g_str_equal(tr_skin_tools[i]->keyword, keyword))
      return tr_skin_tools[i];
  return NULL;
}

void tr_editor_set_skin_tool(TrEditor *self, const TrSkinTool *tool)
{
  tr_editor_set_mode(self, TR_EDITOR_SKIN);
  tr_editor_hover(self, TR_NONE);
  self->skin_tool = tool;
  tr_editor_restyle(self);
  tr_editor_notify(self, TR_CHANGED_TOOL);
}

void tr_editor_aim_brushes(TrEditor *self)
{
  TrBrushes *brushes = &self->brushes;
  const TrStage *stage = self->skins->stage;
  const TrRecord *selected = tr_editor_sole_selected(self);
  if (selected && selected->kind == &tr_kind_morph)
    brushes->morph = selected->id;
  if (!tr_document_get(self->document, brushes->morph))
    brushes->morph = TR_NONE;
  if (stage && selected && tr_stage_find_carrier(stage, selected->id) != TR_NONE)
    brushes->body = selected->id;
  if (!stage || tr_stage_find_carrier(stage, brushes->body) == TR_NONE)
    brushes->body =
        stage && stage->carriers->len > 0 ? tr_carrier(stage->carriers, 0)->id : TR_NONE;
}

void tr_editor_set_brush_radius(TrEditor *self, double pixels)
{
  self->brushes.radius = CLAMP(pixels, TR_LEAST_BRUSH_RADIUS, TR_GREATEST_BRUSH_RADIUS);
  tr_editor_notify(self, TR_CHANGED_TOOL);
}

gboolean tr_editor_is_locked(const TrEditor *self, TrId body)
{
  return tr_indices_contain(tr_indices_of(self->brushes.locked), body);
}

void tr_editor_set_locked(TrEditor *self, TrId body, gboolean locked)
{
  GArray *all = self->brushes.locked;
  for (guint i = all->len; i-- > 0;)
    if (g_array_index(all, TrId, i) == body)
      g_array_remove_index_fast(all, i);
  if (locked)
    tr_indices_add(all, body);
  tr_editor_notify(self, TR_CHANGED_TOOL);
}

void tr_paint_brush(const TrEditor *self, const TrPicture *picture, cairo_t *cr)
{
  tr_path_circle(cr, self->gesture->pointer, self->brushes.radius);
  tr_stroke(cr, tr_colour_fade(picture->palette->paper, 0.8), 3);
  tr_path_circle(cr, self->gesture->pointer, self->brushes.radius);
  tr_stroke(cr, picture->palette->ink, 1.2);
}
