#include "src/skin/parallel.h"

/* A helper that starts late finds nothing to do, and may outlive the call. */
typedef struct {
  TrChore chore;
  gpointer data;
  gint n, next, n_done;
  GMutex lock;
  GCond finished;
} Shift;

static void clear_shift(Shift *shift)
{
  g_mutex_clear(&shift->lock);
  g_cond_clear(&shift->finished);
}

static void work(Shift *shift)
{
  gint n_done = 0;
  for (gint index = 0; (index = g_atomic_int_add(&shift->next, 1)) < shift->n; n_done++)
    shift->chore((guint)index, shift->data);
  g_mutex_lock(&shift->lock);
  shift->n_done += n_done;
  g_cond_signal(&shift->finished);
  g_mutex_unlock(&shift->lock);
}

static void help(gpointer shift, gpointer unused)
{
  work(shift);
  g_atomic_rc_box_release_full(shift, (GDestroyNotify)clear_shift);
}

void tr_in_parallel(guint n, TrChore chore, gpointer data)
{
  const guint n_threads = n > 1 ? MIN(n, g_get_num_processors()) : 1;
  Shift *shift = g_atomic_rc_box_new0(Shift);
  *shift = (Shift){.chore = chore, .data = data, .n = (gint)n};
  g_mutex_init(&shift->lock);
  g_cond_init(&shift->finished);
  /* GLib keeps idle threads between pools, so a pool costs little. */
  GThreadPool *pool =
      n_threads > 1 ? g_thread_pool_new(help, NULL, (gint)n_threads - 1, FALSE, NULL) : NULL;
  for (guint i = 1; i < n_threads; i++)
    g_thread_pool_push(pool, g_atomic_rc_box_acquire(shift), NULL);
  work(shift);
  g_mutex_lock(&shift->lock);
  while (shift->n_done < shift->n)
    g_cond_wait(&shift->finished, &shift->lock);
  g_mutex_unlock(&shift->lock);
  if (pool)
    g_thread_pool_free(pool, FALSE, FALSE);
  g_atomic_rc_box_release_full(shift, (GDestroyNotify)clear_shift);
}
