/* An orbit is the whole path of one point of a scene, run on the real solver, as a lap to be
 * fitted. A driver that rocks between limits makes a cycle by going there and back. */
#pragma once

#include "src/assembly/assembly.h"
#include "src/design/pacing.h"
#include "src/motion/travel.h"

typedef struct {
  GArray *places; /* TrComplex, in the units of a course, at even times */
  TrSpan span;    /* of the driver */
  double sense;   /* -1 to run it backward; 1 at first */
} TrOrbit;

/* NULL if no driver moves the point, or the assembly's state is interrupted. */
TrOrbit *tr_orbit_new(const TrAssembly *assembly, TrId point, const TrCourse *course);
void tr_orbit_free(TrOrbit *orbit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrOrbit, tr_orbit_free)

/* How far it gets from its first place. */
double tr_orbit_size(const TrOrbit *orbit);
/* How sharply its velocity swerves: 1 for a steady circle, and without bound near a toggle. */
double tr_orbit_jerkiness(const TrOrbit *orbit);
/* It has places only, and no poses. */
TrLap tr_orbit_lap(const TrOrbit *orbit);
