/* What tests and benchmarks share: scenes from text, and closed forms to hold them against. */
#pragma once

#include "src/assembly/edit.h"

/* A solved scene. */
typedef struct {
  TrDocument *document;
  TrAssembly *assembly;
  TrState *state; /* the assembly's */
} Rig;

/* Records are separated by line ends or semicolons, and need no version. */
char *scene_text(const char *records);
Rig *rig_unsolved(const char *records);
Rig *rig_new(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Saves and opens it, and asserts that saving that gives the same bytes. */
Rig *rig_reopen(Rig *rig);
void rig_free(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

TrId rig_id(const Rig *rig, const char *name);
guint rig_anchor(const Rig *rig, const char *name);
TrVec3 rig_at(const Rig *rig, const char *name);
double rig_number(const Rig *rig, const char *name);
/* Sets a record's main field. Returns whether it got there. */
gboolean rig_set(Rig *rig, const char *name, double number);
void rig_drag(Rig *rig, const char *name, TrVec3 goal);

/* A folder for the running test's files, under the build folder. */
const char *scratch_folder(void);

static inline TrVec3 xy(double x, double y)
{
  return tr_vec(x, y, 0);
}

static inline TrVec3 polar(TrVec3 centre, double radius, double degrees)
{
  return tr_add(centre, tr_polar(radius, degrees * TR_DEGREE));
}

/* The place at these distances from a and b; side 1 is to the left of a -> b. */
TrVec3 dyad(TrVec3 a, double from_a, TrVec3 b, double from_b, int side);

void add_point(GString *scene, const char *name, TrVec3 at);

typedef struct {
  double ground, crank, coupler, rocker;
  double angle;
  int side;
  gboolean coupled; /* its rocker pin is two joined points, which no closed form solves */
} FourBar;

/* Points O, G, A and B; bars crank, coupler and rocker; the motor drive. */
char *four_bar_text(FourBar linkage);
Rig *four_bar_new(FourBar linkage);
/* Where B is at a crank angle, on the side that it starts on. */
TrVec3 four_bar_pin(FourBar linkage, double degrees);

#define assert_near(got, want, tolerance) g_assert_cmpfloat(tr_distance(got, want), <=, tolerance)
