/* Paints particles as dots, whose colour and size follow their age. */
#pragma once

#include "src/draw/camera.h"
#include "src/motion/particles.h"

#include <cairo.h>

void tr_paint_particles(const TrParticles *particles, const TrCamera *camera, cairo_t *cr);
void tr_bounds_add_particles(TrBounds *bounds, const TrParticles *particles);
