/* Makes one member of one copy of a part. For expansion.c. */
#pragma once

#include "src/model/master.h"
#include "src/model/siting.h"

typedef struct {
  TrDocument *document;
  const TrRecord *instance;
  const TrMaster *master;
  guint index;
  char *prefix; /* of its members' names */
  TrSiting siting;
  guint64 stamp, start;
} TrCopy;

/* With `i` in it as the copy's index, if it is of an array. */
char *tr_copy_formula(const TrCopy *copy, guint field);

/* From a record of the master. `old` is what it replaces, whose pose it may keep; or NULL. */
TrRecord *tr_member_new(const TrCopy *copy, const TrRecord *source, const TrRecord *old);
