#include "src/editor/analysis.h"

#include "src/editor/plotting.h"
#include "src/editor/selection.h"
#include "src/editor/timing.h"
#include "src/editor/view.h"

enum { MOST_CONSTRAINTS_AT_ONCE = 300, MILLISECONDS_AT_ONCE = 8 };

/* It owns all that it touches, so that the editor can move on or go away. */
typedef struct {
  GWeakRef editor;
  TrState *state;
  GArray *gangs, *pens;
  gboolean solves;
  gint cancelled;
  TrTravel *travel;
  TrDiagnosis *diagnosis;
} Job;

static Job *job_new(TrEditor *editor)
{
  Job *job = g_new0(Job, 1);
  g_weak_ref_init(&job->editor, editor);
  job->state = tr_state_copy(editor->base->state);
  job->gangs = tr_gangs_new(editor->base->compiled, job->state);
  job->pens = g_array_ref(editor->base->compiled->pens);
  job->solves = editor->is_solving;
  return job;
}

static void job_free(Job *job)
{
  g_weak_ref_clear(&job->editor);
  tr_state_free(job->state);
  g_array_unref(job->gangs);
  g_array_unref(job->pens);
  g_clear_pointer(&job->travel, tr_travel_free);
  g_clear_pointer(&job->diagnosis, tr_diagnosis_free);
  g_free(job);
}

static void job_run(Job *job)
{
  if (job->solves)
    tr_solve(job->state, &tr_solver_auto);
  job->travel = tr_survey(job->state, job->gangs, tr_indices_of(job->pens));
  job->diagnosis = tr_diagnose(job->state);
}

static void adopt(TrEditor *self, Job *job)
{
  g_clear_pointer(&self->travel, tr_travel_free);
  self->travel = g_steal_pointer(&job->travel);
  self->diagnosis = g_steal_pointer(&job->diagnosis);
}

static void run_in_thread(GTask *task, gpointer source, gpointer job, GCancellable *cancellable)
{
  job_run(job);
  g_task_return_boolean(task, TRUE);
}

static void on_cancelled(GCancellable *cancellable, Job *job)
{
  g_atomic_int_set(&job->cancelled, TRUE);
}

static void on_finished(GObject *source, GAsyncResult *result, gpointer user_data)
{
  Job *job = user_data;
  g_signal_handlers_disconnect_by_data(g_task_get_cancellable(G_TASK(result)), job);
  g_autoptr(TrEditor) self = g_weak_ref_get(&job->editor);
  if (!self || !g_task_propagate_boolean(G_TASK(result), NULL))
    return;
  g_clear_object(&self->analysis);
  adopt(self, job);
  if (job->solves)
    tr_state_assign(self->base->state, job->state);
  self->is_solving = FALSE;
  if (job->solves) {
    tr_editor_retime(self);
    tr_editor_replot(self);
  }
  tr_editor_update_emphasis(self);
  if (self->keeps_fitted)
    tr_editor_fit(self);
  tr_editor_notify(self, TR_CHANGED_ANALYSIS | TR_CHANGED_POSE);
}

void tr_editor_drop_analysis(TrEditor *self)
{
  g_cancellable_cancel(self->analysis);
  g_clear_object(&self->analysis);
  g_clear_pointer(&self->diagnosis, tr_diagnosis_free);
}

static gboolean analyse_at_once(TrEditor *self)
{
  if (self->is_solving || self->base->state->system->n_constraints > MOST_CONSTRAINTS_AT_ONCE)
    return FALSE;
  Job *job = job_new(self);
  job->state->deadline = g_get_monotonic_time() + MILLISECONDS_AT_ONCE * G_TIME_SPAN_MILLISECOND;
  job_run(job);
  const gboolean finished = !tr_state_interrupted(job->state);
  if (finished)
    adopt(self, job);
  job_free(job);
  return finished;
}

void tr_editor_analyse(TrEditor *self)
{
  tr_editor_drop_analysis(self);
  if (analyse_at_once(self))
    return;
  Job *job = job_new(self);
  job->state->cancelled = &job->cancelled;
  self->analysis = g_cancellable_new();
  g_signal_connect(self->analysis, "cancelled", G_CALLBACK(on_cancelled), job);
  g_autoptr(GTask) task = g_task_new(NULL, self->analysis, on_finished, job);
  g_task_set_task_data(task, job, (GDestroyNotify)job_free);
  g_task_run_in_thread(task, run_in_thread);
}
