/* What acts on a pose without constraining it. Forces and masses are in metres, kilograms, seconds
 * and newtons. */
#pragma once

#include "solvers/problem.h"
#include "solvers/world.h"

/* From the places and the velocities of its two anchors, the force on each. */
typedef void (*TrExertFunc)(const double *values, const TrVec3 *at, const TrVec3 *velocity,
                            TrVec3 *force);

typedef struct {
  TrExertFunc exert;
  guint anchors[2]; /* the same twice, if it has only one */
  double values[3];
  guint owner;
} TrForce;

/* A spring has these values. A cord is one that cannot push. */
enum { TR_SPRING_STIFFNESS, TR_SPRING_REST, TR_SPRING_DAMPING };
void tr_exert_spring(const double *values, const TrVec3 *at, const TrVec3 *velocity, TrVec3 *force);
void tr_exert_cord(const double *values, const TrVec3 *at, const TrVec3 *velocity, TrVec3 *force);

static inline gboolean tr_force_is_spring(const TrForce *force)
{
  return force->exert == tr_exert_spring || force->exert == tr_exert_cord;
}

static inline double tr_spring_tension(const double *values, gboolean is_cord, double length,
                                       double rate)
{
  const double stretch = length - values[TR_SPRING_REST];
  const double tension = values[TR_SPRING_STIFFNESS] * stretch + values[TR_SPRING_DAMPING] * rate;
  return is_cord && (stretch < 0 || tension < 0) ? 0 : tension;
}

/* A lump that is at a blend of two anchors. A few give any rod or sheet its exact inertia. With
 * shares of 1 and -1 it weighs nothing, and only resists turning. */
typedef struct {
  guint anchors[2];
  double shares[2];
  double kilograms;
  guint bone;      /* that it is part of, or TR_NONE */
  TrVec3 velocity; /* that its anchors set out with, in the pose's lengths */
} TrMass;

/* The most that a driver can exert, in newtons or newton metres. */
typedef struct {
  guint constraint;
  double most;
} TrStrength;

enum { TR_MOST_PULLED_ANCHORS = 4, TR_MOST_PULLED_VALUES = 3 };

/* A constraint that is not in the problem: forces bring it to hold over a time, and then keep it.
 */
typedef struct {
  const TrRelation *relation;
  guint anchors[TR_MOST_PULLED_ANCHORS];
  double values[TR_MOST_PULLED_VALUES];
  guint n_rows;
  double seconds;
  guint owner;
} TrPulled;

typedef struct {
  GArray *forces;    /* TrForce */
  GArray *masses;    /* TrMass */
  GArray *strengths; /* TrStrength */
  GArray *pulled;    /* TrPulled */
  GArray *limp;      /* the owners of bones that nothing animates, with all below them */
  TrWorld world;
  double metres; /* in a unit of the pose's lengths */
} TrLoading;

TrLoading tr_loading_make(double metres);
TrLoading tr_loading_share(const TrLoading *loading);
void tr_loading_clear(TrLoading *loading);

static inline gboolean tr_loading_is_empty(const TrLoading *loading)
{
  return loading->forces->len + loading->masses->len == 0;
}

/* Uniform between two anchors, or over a triangle. */
void tr_loading_add_rod(TrLoading *loading, guint a, guint b, double kilograms, guint bone);
void tr_loading_add_triangle(TrLoading *loading, const guint *corners, double kilograms);
/* Takes the problem's last constraints, from this one on, out of it. Ranges stay. */
void tr_loading_pull(TrLoading *loading, TrProblem *problem, guint first, double seconds);
