/* Tunes the scene's own mechanism to its target, on another thread. */
#include "src/design/tuning.h"
#include "src/editor/designing.h"
#include "src/editor/gesture.h"
#include "src/editor/job.h"
#include "src/editor/view.h"
#include "src/kinds/kinds.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

#define SLIGHT_GAIN 1e-3 /* of the sum of squares: not worth a step of undo */

typedef struct {
  TrTuning *tuning;
  guint revision; /* of the scene that it was made from */
  GError *error;
} Work;

static void free_work(Work *work)
{
  tr_tuning_free(work->tuning);
  g_clear_error(&work->error);
  g_free(work);
}

static void run(gpointer user_data, TrProgress *progress)
{
  Work *work = user_data;
  tr_tuning_run(work->tuning, progress, &work->error);
}

static void apply(TrEditor *self, const TrTuning *tuning)
{
  tr_editor_begin(self);
  tr_tuning_apply(tuning, self->document);
  if (!tr_editor_conclude(self, NULL))
    return;
  tr_editor_fit(self);
  const guint n = tuning->targets->points->len;
  /* Translators: a point, a length with its unit, and the length that it was before */
  g_autofree char *message = g_strdup_printf(
      _("%s now misses the target by %s %s on average, down from %s"),
      tr_document_get(self->document, tuning->point)->name,
      tr_number_rounded(sqrt(tuning->after / n), 3).text, tr_scene_unit(self->document),
      tr_number_rounded(sqrt(tuning->before / n), 3).text);
  tr_editor_say(self, message);
}

static void finish(TrEditor *self, gpointer user_data)
{
  const Work *work = user_data;
  if (work->error)
    tr_editor_say(self, work->error->message);
  else if (tr_document_revision(self->document) != work->revision || tr_editor_is_dragging(self))
    tr_editor_say(self,
                  _("The scene was edited while it was being tuned, so it is left as it is."));
  else if (work->tuning->after > (1 - SLIGHT_GAIN) * work->tuning->before)
    tr_editor_say(self, _("These dimensions cannot bring the trace any nearer the target."));
  else
    apply(self, work->tuning);
}

gboolean tr_editor_can_tune(const TrEditor *self)
{
  return !self->tuning && tr_editor_has_targets(self) &&
         tr_document_first_of(self->document, &tr_kind_point);
}

void tr_editor_tune(TrEditor *self)
{
  static const TrJobSteps steps = {run, finish, (GDestroyNotify)free_work};
  tr_editor_cancel_gesture(self);
  tr_editor_finish_edit(self);
  tr_assembly_store(self->base, TR_STORE_KEEP_FORMULAS);
  TrId point = tr_first_traced_point(self->document);
  g_autoptr(GArray) chosen = tr_indices_new();
  for (guint i = 0; i < self->selection->len; i++) {
    const TrRecord *record =
        tr_document_get(self->document, g_array_index(self->selection, TrId, i));
    if (record->kind == &tr_kind_trace)
      point = record->operands[0];
    else if (record->kind != &tr_kind_target)
      tr_indices_add(chosen, record->id);
  }
  if (point == TR_NONE) {
    tr_editor_say(self, _("Trace the point that should follow the target: press T, and click it."));
    return;
  }
  g_autoptr(GError) error = NULL;
  GArray *dimensions = tr_dimensions_of(self->document, tr_indices_of(chosen), TRUE, &error);
  if (!dimensions) {
    tr_editor_say(self, error->message);
    return;
  }
  Work *work = g_new(Work, 1);
  *work = (Work){
      .tuning = tr_tuning_new(self->document, point, dimensions, tr_scene_targets(self->document)),
      .revision = tr_document_revision(self->document)};
  tr_job_start(self, &self->tuning, _("Tuning…"), &steps, work);
  tr_editor_notify(self, TR_CHANGED_SKINS);
}
