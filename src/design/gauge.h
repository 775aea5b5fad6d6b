/* A gauge takes one reading from each instant, such as a bar's tension. It needs no document once
 * made. */
#pragma once

#include "src/assembly/assembly.h"
#include "src/design/instant.h"
#include "src/kinds/plot.h"

typedef struct {
  TrReadingType reading;
  TrId record;
  char *name;  /* of the record, for programs */
  char *title; /* for people */
  char *unit;  /* for programs: "deg/s", "N m" */
  TrDepth depth;

  guint anchors[4], n_anchors;
  guint constraint, force; /* either may be TR_NONE */
  GArray *shares;          /* see pin.h */
} TrGauge;

/* Gives NULL if the record has no such reading. An advantage is over `lead`, which may be NULL. */
TrGauge *tr_gauge_new(const TrAssembly *assembly, const TrRecord *record, TrReadingType reading,
                      const TrDriver *lead);
void tr_gauge_free(TrGauge *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrGauge, tr_gauge_free)

/* In any letter case; TR_N_READINGS if there is none. */
TrReadingType tr_reading_named(const char *keyword);
/* The keywords of those that a record has, with commas between. */
char *tr_readings_of(const TrAssembly *assembly, const TrRecord *record, const TrDriver *lead);

/* In its unit. It is not a number where it is indeterminate or has no bound. */
double tr_gauge_read(const TrGauge *self, const TrInstant *instant);

static inline GPtrArray *tr_gauges_new(void)
{
  return g_ptr_array_new_with_free_func((GDestroyNotify)tr_gauge_free);
}

/* Returns whether the record has the reading. */
gboolean tr_gauges_add(GPtrArray *gauges, const TrAssembly *assembly, const TrRecord *record,
                       TrReadingType reading, const TrDriver *lead);
TrDepth tr_gauges_depth(const GPtrArray *gauges);
