/* What surrounds whatever moves by force: gravity, air, attractors, the floor and obstacles. It
 * acts alike on any mass, and nothing acts back on it. Lengths are the pose's own, and times are in
 * seconds. */
#pragma once

#include "solvers/vec.h"

typedef struct {
  double bounce;   /* rebound speed over impact speed */
  double friction; /* Coulomb's coefficient */
} TrFinish;

/* A wall is all within `radius` of the segment between its anchors, at any z. A round one has its
 * centre and a point of its rim for anchors, and is a ball if `is_ball`. */
typedef struct {
  guint anchors[2];
  double radius;
  gboolean is_round, is_ball;
  TrFinish finish;
} TrObstacle;

/* As a uniform ball pulls: by the inverse square outside its radius, and in proportion within. */
typedef struct {
  guint anchor;
  double strength; /* the acceleration at its radius */
  double radius;
} TrAttractor;

typedef struct {
  double drag; /* the rate at which things take on the air's velocity */
  TrVec3 wind;
  double gust, gust_size; /* the speed of its eddies, and how far across they are */
} TrAir;

typedef struct {
  double gravity; /* toward -y */
  TrAir air;
  gboolean has_floor;
  double floor;
  TrFinish floor_finish;
  GArray *obstacles;  /* TrObstacle */
  GArray *attractors; /* TrAttractor */
} TrWorld;

void tr_world_clear(TrWorld *world);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrWorld, tr_world_clear)

/* A step of time, with where the anchors are at its two ends. */
typedef struct {
  const TrWorld *world;
  const TrVec3 *before, *after;
  double start, seconds;
} TrLapse;

/* The mean over `seconds` from the time `now`, so that no drag can overshoot. */
TrVec3 tr_world_acceleration(const TrWorld *world, const TrVec3 *pose, TrVec3 at, TrVec3 velocity,
                             double now, double seconds);

/* A plane that lies between a point and a surface. A point that moves by u is clear of it while
 * gap + normal . (u - shift) is not negative, so nothing can pass through between two steps. */
typedef struct {
  TrVec3 normal;
  TrVec3 shift; /* of the surface there, over the step */
  double gap;
  TrFinish finish;
  guint surface; /* the obstacle, or TR_NONE for the floor */
} TrContact;

/* How far to look for what a step may land on, in lengths of that step. */
#define TR_CONTACT_REACH 1.001

/* The nearest that are within reach, nearest first. An obstacle does not stop its own anchors;
 * `anchor` may be TR_NONE. */
guint tr_lapse_contacts(const TrLapse *lapse, guint anchor, TrVec3 at, double reach, guint most,
                        TrContact *contacts);

/* How fast a point that comes at this mean speed over the step leaves again; 0 if it stays. */
double tr_contact_rebound(const TrLapse *lapse, const TrContact *contact, double approach);

/* Whether a step ends on the surface, or so near that the next would take it to be resting. */
gboolean tr_contact_lands(const TrContact *contact, TrVec3 step);

/* Moves a lone point at its velocity for the step, as far as surfaces let it, with their bounce and
 * friction. Half of the step's acceleration goes before this, and half after. Returns whether it
 * touched any. */
gboolean tr_lapse_carry(const TrLapse *lapse, guint anchor, TrVec3 *at, TrVec3 *velocity);
