/* What is free, redundant, singular or in conflict. */
#pragma once

#include "solvers/freedom.h"
#include "src/model/document.h"

/* The values that a dimension could take for its conflict to go, in the solvers' units. */
typedef struct {
  TrId record;
  double least, greatest;
} TrRemedy;

typedef struct {
  GArray *records;  /* TrId: a smallest set that cannot hold together */
  GArray *remedies; /* TrRemedy */
} TrConflict;

typedef struct {
  TrFreedom freedom;
  gboolean *mobile;  /* by anchor */
  GArray *conflicts; /* TrConflict: one for each part that does not hold, the smallest first */
} TrDiagnosis;

/* Needs no document, so it can run on another thread. Explains 20 conflicts at most. */
TrDiagnosis *tr_diagnose(const TrState *state);
void tr_diagnosis_free(TrDiagnosis *diagnosis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrDiagnosis, tr_diagnosis_free)

/* "These cannot hold together: crank, coupler, Ground O" */
char *tr_conflict_describe(const TrConflict *conflict, const TrDocument *document);
/* "coupler can be 32 to 68 mm" */
char *tr_remedy_describe(const TrRemedy *remedy, const TrDocument *document);
