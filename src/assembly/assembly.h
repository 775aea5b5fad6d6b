/* An assembly is a document brought to life: its compiled system, and a pose of it. */
#pragma once

#include "solvers/solver.h"
#include "src/assembly/blocking.h"

typedef struct {
  TrDocument *document; /* not owned */
  TrCompiled *compiled;
  TrState *state;
  const TrSolver *solver;
  TrBlocking *blocking; /* NULL except in a frame of a scene with actors */
} TrAssembly;

/* Starts in the pose that is drawn, unsolved. */
TrAssembly *tr_assembly_new(TrDocument *document);
/* The same, without the records that `left_out` marks by id. */
TrAssembly *tr_assembly_new_without(TrDocument *document, const gboolean *left_out);
void tr_assembly_free(TrAssembly *assembly);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrAssembly, tr_assembly_free)

/* Starts again from the document's drawing, unsolved. */
void tr_assembly_rebuild(TrAssembly *assembly);
/* Returns whether everything holds. */
gboolean tr_assembly_solve(TrAssembly *assembly);

/* TR_NONE if the record is no point. */
guint tr_assembly_anchor(const TrAssembly *assembly, TrId point);
/* The anchor of a variable, or TR_NONE for any other record. */
guint tr_assembly_variable(const TrAssembly *assembly, TrId record);
/* TR_NONE if the record is no bone. */
guint tr_assembly_bone(const TrAssembly *assembly, TrId record);
/* NULL if the record is no driver, or is switched off. */
const TrDriver *tr_assembly_driver(const TrAssembly *assembly, TrId record);

static inline guint tr_driver_value(const TrDriver *driver, const TrState *state)
{
  return state->system->constraints[driver->constraint].value;
}

/* Where an anchor is seen: NAN while its actor is not. */
TrVec3 tr_assembly_seen_at(const TrAssembly *assembly, guint anchor);

/* What the record's main field measures in a pose. */
double tr_assembly_measure(const TrAssembly *assembly, const TrRecord *record, const TrVec3 *at);

typedef enum {
  TR_STORE_KEEP_FORMULAS, /* a driver with a formula keeps it, as after playing */
  TR_STORE_DRAGGED,       /* a driver that has moved takes its new value in any case */
} TrStore;

/* Writes the pose into the document. A part that does not hold keeps its drawing, which picks its
 * branch once it is mended. */
void tr_assembly_store(TrAssembly *assembly, TrStore how);
/* Only the points, joints and drivers of the islands that are chosen, or of all for NULL. */
void tr_assembly_store_islands(TrAssembly *assembly, TrStore how, const gboolean *chosen);
