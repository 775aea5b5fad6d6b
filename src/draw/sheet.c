#include "src/draw/sheet.h"

#include "src/draw/shot.h"
#include "src/kinds/kinds.h"

static TrSkinPainter *skin_painter_for(const TrStill *still)
{
  if (!still->stage || still->stage->pieces->len == 0)
    return NULL;
  TrSkinPainter *skins = tr_skin_painter_new(still->stage);
  skins->look = still->look;
  skins->cue = still->cue ? *still->cue : TR_NO_CUE;
  skins->is_always_polished = TRUE;
  return skins;
}

TrSheet tr_sheet_lay_out(const TrStill *still, const TrAssembly *assembly)
{
  TrFigure *figure = tr_figure_new(assembly);
  TrSkinPainter *skins = skin_painter_for(still);
  /* A very large or small sheet is the same picture in another grain, not one with text and joints
   * out of proportion. */
  const double side = MIN(still->width, still->height);
  const double grain = side / CLAMP(side, 240, 900);
  TrPicture picture = {.figure = figure,
                       .state = assembly->state,
                       .camera = {.width = still->width / grain, .height = still->height / grain},
                       .palette = still->palette,
                       .lettering = tr_lettering_new(),
                       .show_names = !still->bare,
                       .show_dimensions = !still->bare,
                       .show_badges = !still->bare,
                       .hides_rig = skins && !still->shows_rig,
                       .skins = skins};
  if (still->like) {
    tr_camera_look(&picture.camera, still->like->yaw, still->like->pitch);
    picture.camera.is_orthographic = still->like->is_orthographic;
  } else if (figure->is_spatial) {
    tr_camera_set_view(&picture.camera, TR_VIEW_OBLIQUE);
  }
  return (TrSheet){picture, figure, grain};
}

void tr_sheet_clear(TrSheet *sheet)
{
  g_clear_pointer(&sheet->picture.skins, tr_skin_painter_free);
  tr_lettering_free(sheet->picture.lettering);
  tr_figure_free(sheet->figure);
}

gboolean tr_sheet_take_shot(TrSheet *sheet, const TrStill *still)
{
  return !still->like &&
         tr_camera_take_shot(&sheet->picture.camera, sheet->figure->assembly->document);
}

void tr_sheet_paint(const TrSheet *sheet, cairo_t *cr)
{
  TrPicture picture = sheet->picture;
  /* A shot that has been framed has no need of a floor to tell which way is up. */
  picture.show_grid = picture.camera.is_oblique &&
                      !(picture.hides_rig &&
                        tr_document_first_of(sheet->figure->assembly->document, &tr_kind_camera));
  cairo_save(cr);
  cairo_scale(cr, sheet->grain, sheet->grain);
  tr_picture_paint(&picture, cr);
  cairo_restore(cr);
}

TrTravel *tr_sheet_survey(const TrAssembly *assembly)
{
  g_autoptr(GArray) gangs = tr_gangs_new(assembly->compiled, assembly->state);
  return tr_survey(assembly->state, gangs, tr_indices_of(assembly->compiled->pens));
}
