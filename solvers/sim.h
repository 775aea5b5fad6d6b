/* What the parts of the dynamics share. A simulation lasts for one spell, so keys can change
 * anything between two. */
#pragma once

#include "solvers/dynamics.h"
#include "solvers/impulses.h"
#include "solvers/looseness.h"

/* Masses count against the heaviest of their clump. Against that, this is how stiff a hard row is,
 * and how light an anchor can be; the factor keeps some four digits of the one beside the other. */
#define TR_HARDNESS 1e5
#define TR_LIGHTEST 1e-7

/* For one anchor of a clump. */
enum { TR_MOST_CONTACTS = 4 };

typedef enum {
  TR_ELEMENT_CONSTRAINT, /* its source is one of the system's */
  TR_ELEMENT_HOLD,       /* one coordinate of an anchor of a bone whose joint is held */
  TR_ELEMENT_PULLED,     /* its source is in the loading, as are the next two's */
  TR_ELEMENT_SPRING,     /* one that is too stiff to be a plain force */
  TR_ELEMENT_LUMP, /* a mass between two anchors; this and the rest have no relation to evaluate */
  TR_ELEMENT_INERTIA, /* of one anchor, which is its source, and the next's */
  TR_ELEMENT_CONTACTS,
  TR_ELEMENT_GRAB,
} TrElementType;

/* Some rows of a clump. Each has a constraint of the simulation's problem, with the same index. */
typedef struct {
  TrElementType type;
  guint source;
  double weight;     /* what makes its residuals lengths */
  gboolean is_timed; /* its values, or led anchors that it has, change */
  double strength;   /* of a driver, in newtons along its row; infinite for anything else */
  double slip;       /* how far a weak driver has fallen behind */
  gint8 stop;        /* -1 or 1 for the end of a range that is the nearer */
  double stretch[2], stretching; /* of a spring, at the last two steps; and how fast, by the step */
  guint leg;                     /* these two are of a hold */
  TrVec3 direction;
  TrContact contacts[TR_MOST_CONTACTS];
  TrVec3 friction[TR_MOST_CONTACTS];
  guint n_contacts;
} TrElement;

/* Loose anchors that are solved together. */
typedef struct {
  TrImpulses impulses;
  double heaviest;       /* kilograms */
  double size, shortest; /* of its links */
  double tolerance;
} TrClump;

/* The poses of a held joint at the two ends of the spell. */
typedef struct TrHeldJoint TrHeldJoint;

typedef struct {
  const TrSpell *spell;
  TrState *state;
  TrLooseness looseness;
  TrMomentum *momentum; /* the one being made */
  TrDynamicsOutcome outcome;

  guint n_steps;
  double h;      /* seconds in a step */
  guint step;    /* how many are done */
  TrLapse lapse; /* of the step under way */

  /* By anchor. */
  TrVec3 *at, *next; /* at the two ends of the step */
  TrVec3 *lagged;    /* as `next` where it is loose, and as `at` where it is led */
  TrVec3 *force;     /* newtons, of what is not an element */
  TrVec3 *drift;     /* where inertia and the world would take it in this step */
  double *kilograms; /* of the masses on it alone */
  double *support;   /* what it has, with its share of the others, to stand up to a stiffness */
  guint *clump_of;   /* TR_NONE unless it is in one */

  GArray *led;    /* anchors */
  GArray *lone;   /* the loose anchors that are in no clump */
  GArray *forces; /* TrForce: those that are not elements */
  GArray *clumps; /* TrClump */
  TrProblem *problem;
  GArray *elements; /* TrElement */
  TrHeldJoint *joints;
  GPtrArray *blocks, *memory;
} TrSim;

/* Chooses the step, and sorts all into elements, clumps and plain forces. */
void tr_sim_plan(TrSim *sim);

/* These add to the problem and the elements. */
void tr_sim_add_constraints(TrSim *sim);
TrElement *tr_sim_add_element(TrSim *sim, TrElementType type, guint source,
                              const TrRelation *relation, const guint *anchors,
                              const double *values);
/* Its relation, as lengths, after so many steps of the spell. A range counts from its stop. */
void tr_element_evaluate(TrSim *sim, guint index, const TrVec3 *at, guint step,
                         TrLinearisation *out);
/* At the end of a step: counts turns and slip, and chooses the stop. `now` is how it evaluates
 * there. */
void tr_element_follow(TrSim *sim, guint index, const TrLinearisation *now);
/* The acceleration that a pulled one may give; infinite once its time is up. */
double tr_element_most_pull(const TrSim *sim, const TrElement *element);
/* Gives the state the values of ranges, tallies and weak drivers. */
void tr_sim_store_values(const TrSim *sim);

typedef enum { TR_STAGE_POSITIONS, TR_STAGE_VELOCITIES } TrSimStage;

/* One item of a clump's block, with its part of the rows and of the Jacobian. */
typedef struct {
  const TrBlockItem *item;
  TrElement *element;
  const TrConstraint *constraint;
  TrRow *rows;
  double *jacobian;
} TrCursor;

static inline TrCursor tr_cursor_at(const TrSim *sim, const TrClump *clump, const TrBlockItem *item,
                                    TrRow *rows, double *jacobian)
{
  const TrBlock *block = clump->impulses.block;
  return item == block->items + block->n_items
             ? (TrCursor){0}
             : (TrCursor){item, &g_array_index(sim->elements, TrElement, item->constraint),
                          &g_array_index(sim->problem->constraints, TrConstraint, item->constraint),
                          rows, jacobian};
}

#define TR_FOREACH_ELEMENT(each, sim, clump)                                                       \
  for (TrCursor(each) = tr_cursor_at(sim, clump, (clump)->impulses.block->items,                   \
                                     (clump)->impulses.rows, (clump)->impulses.jacobian);          \
       (each).item;                                                                                \
       (each) = tr_cursor_at(sim, clump, (each).item + 1, (each).rows + (each).item->n_rows,       \
                             (each).jacobian + (gsize)(each).item->n_rows * (each).item->width))

/* Makes a row of an element of one anchor measure its motion along a direction. */
void tr_cursor_aim(const TrSim *sim, const TrCursor *each, guint row, TrVec3 direction);

/* Takes the Jacobian of the elements that have relations at a pose, and lets them follow it if
 * asked. */
void tr_clump_linearise(TrSim *sim, TrClump *clump, const TrVec3 *at, gboolean follows);
/* Sets every row but the contacts' for a stage. */
void tr_clump_set_rows(TrSim *sim, TrClump *clump, TrSimStage stage);
/* Makes each row's target stand for its true residual at `next`. Returns the largest that should be
 * 0. */
double tr_clump_retarget(TrSim *sim, TrClump *clump);

void tr_clump_set_contacts(TrSim *sim, TrClump *clump, TrSimStage stage);
/* Bounds friction by the normal impulses as they now are. Returns whether that is much of a change.
 */
gboolean tr_clump_bound_friction(TrSim *sim, TrClump *clump);

/* The two halves of a step: the first fills in `next`, and the second the velocities. */
void tr_clump_move(TrSim *sim, TrClump *clump);
void tr_clump_settle(TrSim *sim, TrClump *clump);

/* How fast a grab wants its anchor to go in this step. */
TrVec3 tr_sim_grab_velocity(const TrSim *sim, const TrGrab *grab);
