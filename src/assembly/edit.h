/* Sets a field, and takes the pose along by a continuous move. */
#pragma once

#include "src/assembly/assembly.h"

typedef enum {
  TR_AT_LIMIT_STOP,   /* the field takes the value that was reached */
  TR_AT_LIMIT_INSIST, /* it takes the value asked for if that is a conflict, but never flips */
} TrAtLimit;

typedef struct {
  TrId record;
  guint field;
  const char *text; /* as typed; NULL leaves the field out */
  TrAtLimit at_limit;
  TrMoveOutcome outcome; /* the result; short of arriving, the field has the value reached */
} TrEdit;

/* Call it with the pose stored. If the value is wrong nothing moves, but the document may be half
 * changed and must be reverted. */
gboolean tr_assembly_edit(TrAssembly *assembly, TrEdit *edit, GError **error);

/* The number that a field has in the present pose, which may not be stored yet. */
double tr_assembly_number(const TrAssembly *assembly, TrId id, guint field);

/* "drive stops at its limit, 78.5848°" */
char *tr_describe_limit(const TrDocument *document, TrId record, guint field, double value);
