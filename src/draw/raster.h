/* Paints triangles with a depth buffer, for Cairo to composite. */
#pragma once

#include "src/draw/camera.h"
#include "src/draw/palette.h"
#include "src/model/asset.h"

/* A surface in a pose. */
typedef struct {
  const TrSurface *surface;
  const TrAsset *asset;                /* for its materials; a run with none is plain white */
  const TrFloat3 *positions, *normals; /* in the scene */
  TrColour tint;                       /* multiplies its colour and its alpha */
  /* Flat things are painted over each other in the order given, triangle by triangle. */
  gboolean is_flat;
  /* NULL, or sRGB 0xAARRGGBB for each vertex, laid over its colour as far as that alpha says. */
  const guint32 *overlay;
} TrRasterItem;

typedef enum { TR_LOOK_SOLID, TR_LOOK_WIREFRAME, TR_LOOK_XRAY } TrLook;

typedef struct {
  TrCamera camera;
  TrLook look;
  gboolean shows_edges; /* on a solid look too, where they are not hidden */
  TrColour ink;         /* of edges */
  gboolean is_smooth;   /* takes several samples for each pixel, which is slower */
  gboolean is_portable; /* does without the vector instructions that only some processors have */
} TrRasterView;

/* Keeps its buffers from one frame to the next. */
typedef struct TrRaster TrRaster;

TrRaster *tr_raster_new(void);
void tr_raster_free(TrRaster *raster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrRaster, tr_raster_free)

/* Paints over what is there, in the camera's pixels, at the resolution that `cr` scales them to. */
void tr_raster_paint(TrRaster *raster, cairo_t *cr, const TrRasterView *view,
                     const TrRasterItem *items, guint n_items);
