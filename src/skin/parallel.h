/* Shares work among the processor's cores. */
#pragma once

#include <glib.h>

typedef void (*TrChore)(guint index, gpointer data);

/* Does the chore for each index below n, in any order, and returns when all are done. The calling
 * thread takes part, so a core that is busy elsewhere holds nothing up. */
void tr_in_parallel(guint n, TrChore chore, gpointer data);
