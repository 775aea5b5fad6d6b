/* A picture is a figure in a pose, seen through a camera. */
#pragma once

#include "src/draw/figure.h"
#include "src/draw/lettering.h"
#include "src/draw/skins.h"
#include "src/draw/sprays.h"
#include "src/motion/travel.h"

/* Grid lines are at least this far apart. */
#define TR_GRID_PIXELS 36.0

typedef enum {
  TR_EMPHASIS_SELECTED = 1 << 0,
  TR_EMPHASIS_HOVERED = 1 << 1,
  TR_EMPHASIS_GUILTY = 1 << 2,
} TrEmphasis;

typedef struct TrPicture TrPicture;

struct TrPicture {
  const TrFigure *figure;
  const TrState *state;
  TrCamera camera;
  const TrPalette *palette;
  TrLettering *lettering;
  gboolean show_grid, show_names, show_dimensions, show_badges;
  gboolean show_strain; /* otherwise only where something does not hold */
  gboolean hides_rig;   /* the marks that only move a skin */

  /* Each of these may be NULL. */
  TrSkinPainter *skins;
  const TrParticles *particles;
  const TrTravel *travel;
  const guint8 *emphasis; /* TrEmphasis, by id */
  const gboolean *mobile; /* by anchor */
  const TrFilm *film;     /* whose frames before `frame` fade behind */
  guint frame;
  void (*underlay)(const TrPicture *picture, cairo_t *cr, gconstpointer data); /* over the grid */
  gconstpointer underlay_data;
};

void tr_picture_paint(const TrPicture *picture, cairo_t *cr);
/* Just its skins and marks, all in one colour. */
void tr_picture_paint_silhouette(const TrPicture *picture, cairo_t *cr, TrColour colour);

/* Round `bounds` and everything that the picture shows but its text. */
TrBounds tr_picture_bounds(const TrPicture *picture, TrBounds bounds);
/* Points the camera at everything that the picture shows, wherever its drivers take it, and at
 * `also`. */
void tr_picture_fit(TrPicture *picture, TrBounds also);

/* How thick links are, in pixels. Every other size follows from it. */
double tr_picture_link_width(const TrPicture *picture);

/* Its state, before any actors were moved. Skins and errors are worked out from this. */
static inline const TrState *tr_picture_solved(const TrPicture *picture)
{
  return picture->state == picture->figure->blocked ? picture->figure->assembly->state
                                                    : picture->state;
}

static inline TrVec3 tr_picture_anchor(const TrPicture *picture, guint anchor)
{
  return tr_camera_to_screen(&picture->camera, picture->state->at[anchor]);
}

static inline TrVec3 tr_picture_point(const TrPicture *picture, const TrMark *mark, guint point)
{
  return tr_picture_anchor(picture, tr_mark_anchor(picture->figure, mark, point));
}
