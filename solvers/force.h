/* What acts on a pose without constraining it. All is in metres, kilograms, seconds and newtons. */
#pragma once

#include "solvers/vec.h"

/* From the places and the velocities of its two anchors, the force on each. */
typedef void (*TrExertFunc)(const double *values, const TrVec3 *at, const TrVec3 *velocity,
                            TrVec3 *force);

typedef struct {
  TrExertFunc exert;
  guint anchors[2]; /* the same twice, if it has only one */
  double values[3];
  guint owner;
} TrForce;

typedef struct {
  guint anchor;
  double kilograms;
} TrMass;

typedef struct {
  GArray *forces; /* TrForce */
  GArray *masses; /* TrMass */
  double gravity; /* toward -y */
  double metres;  /* in a unit of the pose's lengths */
} TrLoading;

static inline TrLoading tr_loading_make(double metres)
{
  return (TrLoading){.forces = g_array_new(FALSE, FALSE, sizeof(TrForce)),
                     .masses = g_array_new(FALSE, FALSE, sizeof(TrMass)),
                     .metres = metres};
}

static inline TrLoading tr_loading_share(const TrLoading *loading)
{
  g_array_ref(loading->forces);
  g_array_ref(loading->masses);
  return *loading;
}

static inline void tr_loading_clear(TrLoading *loading)
{
  g_clear_pointer(&loading->forces, g_array_unref);
  g_clear_pointer(&loading->masses, g_array_unref);
}

static inline gboolean tr_loading_is_empty(const TrLoading *loading)
{
  return loading->forces->len + loading->masses->len == 0;
}
