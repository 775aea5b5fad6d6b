/* The search that runs on other threads while the panel is open. */
#include "src/editor/designing.h"
#include "src/editor/job.h"

#include <glib/gi18n-lib.h>

enum { NEWS_MILLISECONDS = 120 };

typedef struct {
  TrTargets *targets;
  TrBrief brief;
  GAsyncQueue *news;
} Work;

static void free_work(Work *work)
{
  tr_targets_free(work->targets);
  g_async_queue_unref(work->news);
  g_free(work);
}

/* Its last news is its result. */
static void run(gpointer user_data, TrProgress *progress)
{
  Work *work = user_data;
  g_array_unref(tr_synthesise(work->targets, &work->brief, work->news, progress));
}

static void take_news(TrDesigning *designing)
{
  for (GArray *ranking = NULL; (ranking = g_async_queue_try_pop(designing->news));) {
    g_array_unref(designing->candidates);
    designing->candidates = ranking;
  }
}

static gboolean on_news_timeout(gpointer user_data)
{
  TrEditor *self = user_data;
  take_news(&self->designing);
  tr_editor_notify(self, TR_CHANGED_SYNTHESIS);
  return G_SOURCE_CONTINUE;
}

static void stop(TrDesigning *designing)
{
  tr_job_cancel(&designing->search);
  g_clear_handle_id(&designing->news_timeout, g_source_remove);
  g_clear_pointer(&designing->news, g_async_queue_unref);
}

static void finish(TrEditor *self, gpointer work)
{
  take_news(&self->designing);
  stop(&self->designing);
  tr_editor_notify(self, TR_CHANGED_SYNTHESIS);
}

static void restart(TrEditor *self)
{
  static const TrJobSteps steps = {run, finish, (GDestroyNotify)free_work};
  TrDesigning *designing = &self->designing;
  stop(designing);
  designing->was_cancelled = FALSE;
  g_array_set_size(designing->candidates, 0);
  if (!tr_editor_can_search(self))
    return;
  designing->news = g_async_queue_new_full((GDestroyNotify)g_array_unref);
  designing->news_timeout = g_timeout_add(NEWS_MILLISECONDS, on_news_timeout, self);
  Work *work = g_new(Work, 1);
  *work = (Work){tr_scene_targets(self->document), designing->brief,
                 g_async_queue_ref(designing->news)};
  tr_job_start(self, &designing->search, _("Searching…"), &steps, work);
}

void tr_editor_follow_targets(TrEditor *self)
{
  TrDesigning *designing = &self->designing;
  g_autoptr(TrTargets) last = designing->sought;
  designing->sought = designing->is_open ? tr_scene_targets(self->document) : NULL;
  if (last && designing->sought ? !tr_targets_equal(last, designing->sought)
                                : last || designing->sought)
    restart(self);
}

void tr_editor_set_brief(TrEditor *self, const TrBrief *brief)
{
  const TrBrief old = self->designing.brief;
  self->designing.brief = *brief;
  if (brief->type != old.type || brief->longest != old.longest ||
      brief->transmission != old.transmission || brief->is_above != old.is_above ||
      brief->seed != old.seed)
    restart(self);
  tr_editor_notify(self, TR_CHANGED_SYNTHESIS);
}

gboolean tr_editor_can_search(const TrEditor *self)
{
  return self->designing.sought && tr_targets_check(self->designing.sought, NULL);
}

void tr_editor_search_again(TrEditor *self)
{
  TrBrief brief = self->designing.brief;
  brief.seed++;
  tr_editor_set_brief(self, &brief);
}

void tr_editor_cancel_search(TrEditor *self)
{
  if (!self->designing.search)
    return;
  self->designing.was_cancelled = TRUE;
  finish(self, NULL);
}

char *tr_editor_search_advice(const TrEditor *self)
{
  const TrDesigning *designing = &self->designing;
  g_autoptr(GError) error = NULL;
  if (!designing->sought || designing->sought->points->len == 0)
    return g_strdup(_("Sketch a path on the canvas, click points or place poses, or drop a table "
                      "with columns x and y."));
  if (!tr_targets_check(designing->sought, &error))
    return g_strdup(error->message);
  if (designing->search)
    return g_strdup(designing->search->label);
  return g_strdup(designing->was_cancelled ? _("The search was cancelled.")
                                           : _("Nothing was found within these bounds. Allow "
                                               "longer links or a smaller transmission angle."));
}
