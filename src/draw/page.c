#include "src/draw/page.h"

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

TrPage tr_page_lay_out(const TrStill *still, const TrAssembly *assembly)
{
  TrFigure *figure = tr_figure_new(assembly);
  TrSkinPainter *skins = skin_painter_for(still);
  /* A very large or small page is the same picture in another grain, not one with text and joints
   * out of proportion. */
  const double side = MIN(still->width, still->height);
  const double grain = still->grain > 0 ? still->grain : side / CLAMP(side, 240, 900);
  TrPicture picture = {.figure = figure,
                       .state = tr_figure_state(figure),
                       .camera = {.width = still->width / grain, .height = still->height / grain},
                       .palette = still->palette,
                       .lettering = tr_lettering_new(),
                       .show_names = !still->bare,
                       .show_dimensions = !still->bare,
                       .show_badges = !still->bare,
                       .hides_rig = skins && !still->shows_rig,
                       .skins = skins,
                       .particles = still->particles};
  if (still->like) {
    tr_camera_look(&picture.camera, still->like->yaw, still->like->pitch);
    picture.camera.is_orthographic = still->like->is_orthographic;
  } else if (figure->is_spatial) {
    tr_camera_set_view(&picture.camera, TR_VIEW_OBLIQUE);
  }
  return (TrPage){picture, figure, grain};
}

void tr_page_clear(TrPage *page)
{
  g_clear_pointer(&page->picture.skins, tr_skin_painter_free);
  tr_lettering_free(page->picture.lettering);
  tr_figure_free(page->figure);
}

gboolean tr_page_take_shot(TrPage *page, const TrStill *still)
{
  return !still->like &&
         tr_camera_take_shot(&page->picture.camera, page->figure->assembly->document);
}

void tr_page_paint(const TrPage *page, cairo_t *cr)
{
  TrPicture picture = page->picture;
  /* A shot that has been framed has no need of a floor to tell which way is up. */
  picture.show_grid = picture.camera.is_oblique &&
                      !(picture.hides_rig &&
                        tr_document_first_of(page->figure->assembly->document, &tr_kind_camera));
  cairo_save(cr);
  cairo_scale(cr, page->grain, page->grain);
  tr_picture_paint(&picture, cr);
  cairo_restore(cr);
}

TrTravel *tr_page_survey(const TrAssembly *assembly)
{
  g_autoptr(GArray) gangs = tr_gangs_new(assembly->compiled, assembly->state);
  return tr_survey(assembly->state, gangs, tr_indices_of(assembly->compiled->pens));
}
