/* A rig is an island in joint coordinates. Its unknowns are its joints and its loose anchors, which
 * are those that no bone places. Its rows are its ties, its other constraints, and its goals. */
#pragma once

#include "solvers/bone.h"
#include "solvers/system.h"

/* A rig's matrix is dense in its rows, so an island with more than this is left to the solvers that
 * move anchors. */
enum { TR_MOST_RIG_ROWS = 600 };

typedef struct {
  TrBone bone; /* its parent is a link too */
  guint index; /* among the system's bones */
  guint end;   /* its descendants are the links up to this one */
  guint column, n_columns;
  guint last_column;                 /* the nearest that moves it, or TR_NONE */
  guint root;                        /* the anchor that its tree hangs from */
  double weight;                     /* how much turning or sliding it counts as movement */
  gboolean places_head, places_tail; /* or else they are tied, or placed already */
  /* As an elbow, it bends between these two links; `upper` is TR_NONE if it is none. The upper link
   * of a root is another root with the same head. */
  guint upper, last;
} TrLink;

/* An end of a bone that must be at an anchor which is pinned, or placed by something else. */
typedef struct {
  guint link, anchor;
  gboolean is_head;
  guint n_rows;
} TrTie;

typedef struct {
  guint anchor, column;
  double weight;
} TrLoose;

struct TrRig {
  guint island;
  TrLink *links;
  TrTie *ties;
  TrLoose *loose;
  guint *constraints, *goals;
  guint *above; /* by column of a joint: the next toward the root, or TR_NONE */
  guint n_links, n_ties, n_loose, n_constraints, n_goals;
  guint n_columns, n_hard_rows;
  double length;        /* its longest bone, which turns an angle into a length */
  double reach;         /* its longest chain of bones */
  guint depth;          /* the most bones in a chain */
  gboolean is_typed;    /* some bone is */
  gboolean has_linkage; /* some loose anchor is no bone's */
};

/* Where an anchor or a bone is found in its rig. */
struct TrRigIndex {
  TrRig **of_island; /* NULL for one with neither bones nor goals */
  guint *carrier;    /* by anchor: the link that places it, or TR_NONE */
  guint *column;     /* by anchor, if it is loose; or TR_NONE */
  guint *link;       /* by bone */
};

/* For a system whose islands are known. NULL if it has neither bones nor goals. */
TrRigIndex *tr_rigs_new(const TrSystem *system, const TrVec3 *at);
void tr_rigs_free(TrRigIndex *rigs, guint n_islands);

static inline const TrRig *tr_island_rig(const TrSystem *system, guint island)
{
  return system->rigs && island != TR_NONE ? system->rigs->of_island[island] : NULL;
}

static inline guint tr_bone_island(const TrSystem *system, guint bone)
{
  return system->constraint_island[system->bones[bone].constraint];
}

/* With those of the pointer. */
static inline guint tr_rig_n_rows(const TrRig *rig)
{
  return rig->n_hard_rows + 3 * (rig->n_goals + 1);
}

static inline gboolean tr_rig_fits(const TrRig *rig)
{
  return rig && tr_rig_n_rows(rig) <= TR_MOST_RIG_ROWS;
}
