/* Long work tells how far it has got, and learns whether to stop. Any thread may do either. */
#pragma once

#include <glib.h>

typedef struct {
  gint thousandths;
  gint cancelled;
} TrProgress;

/* `progress` may be NULL. */
static inline gboolean tr_progress_is_cancelled(TrProgress *progress)
{
  return progress && g_atomic_int_get(&progress->cancelled);
}

/* `progress` may be NULL. Returns FALSE once the work is cancelled. */
static inline gboolean tr_progress_report(TrProgress *progress, double fraction)
{
  if (!progress)
    return TRUE;
  g_atomic_int_set(&progress->thousandths, (gint)(1000 * fraction));
  return !g_atomic_int_get(&progress->cancelled);
}
