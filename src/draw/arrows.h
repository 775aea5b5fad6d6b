/* Velocities and forces, drawn over a picture. */
#pragma once

#include "src/design/gauge.h"
#include "src/draw/picture.h"

typedef struct {
  TrInstant *instant;
  GPtrArray *gauges;   /* of tensions and efforts */
  GPtrArray *supports; /* gauges too: of grounded pins, and of sliders */
} TrArrows;

/* For any pose of the assembly's present system. */
TrArrows *tr_arrows_new(const TrAssembly *assembly);
void tr_arrows_free(TrArrows *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrArrows, tr_arrows_free)

void tr_arrows_paint(TrArrows *self, const TrPicture *picture, cairo_t *cr, gboolean velocities,
                     gboolean forces);
