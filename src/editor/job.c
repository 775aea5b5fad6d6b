#include "src/editor/job.h"

static void run_in_thread(GTask *task, gpointer source, gpointer user_data, GCancellable *unused)
{
  TrJob *job = user_data;
  job->steps->run(job->work, &job->progress);
  g_task_return_boolean(task, TRUE);
}

static void on_finished(GObject *source, GAsyncResult *result, gpointer user_data)
{
  TrJob *job = user_data;
  if (job->editor) {
    g_autoptr(TrEditor) editor = g_object_ref(job->editor);
    *job->slot = NULL;
    job->steps->finish(editor, job->work);
    tr_editor_notify(editor, TR_CHANGED_SKINS);
  }
  job->steps->free(job->work);
  g_free(job->label);
  g_free(job);
}

void tr_job_start(TrEditor *editor, TrJob **slot, const char *label, const TrJobSteps *steps,
                  gpointer work)
{
  tr_job_cancel(slot);
  *slot = g_new(TrJob, 1);
  **slot = (TrJob){
      .label = g_strdup(label), .steps = steps, .work = work, .editor = editor, .slot = slot};
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_finished, *slot);
  g_task_set_task_data(task, *slot, NULL);
  g_task_run_in_thread(task, run_in_thread);
}

void tr_job_cancel(TrJob **slot)
{
  TrJob *job = g_steal_pointer(slot);
  if (!job)
    return;
  g_atomic_int_set(&job->progress.cancelled, TRUE);
  job->editor = NULL;
}

TrJob *tr_editor_job(const TrEditor *self)
{
  TrJob *const jobs[] = {self->reading, self->exporting, self->tuning, self->baking,
                         self->dressing};
  for (guint i = 0; i < G_N_ELEMENTS(jobs); i++)
    if (jobs[i])
      return jobs[i];
  return NULL;
}

void tr_editor_cancel_job(TrEditor *self)
{
  const TrJob *job = tr_editor_job(self);
  if (!job)
    return;
  self->is_dressing_cancelled |= job == self->dressing;
  tr_job_cancel(job->slot);
  tr_editor_notify(self, TR_CHANGED_SKINS);
}
