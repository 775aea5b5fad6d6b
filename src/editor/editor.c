#include "src/editor/editor.h"

#include "solvers/pursue.h"
#include "src/editor/analysis.h"
#include "src/editor/commands.h"
#include "src/editor/designing.h"
#include "src/editor/dressing.h"
#include "src/editor/gesture.h"
#include "src/editor/job.h"
#include "src/editor/part-editing.h"
#include "src/editor/plotting.h"
#include "src/editor/selection.h"
#include "src/editor/timing.h"
#include "src/editor/tool-part.h"
#include "src/editor/view.h"
#include "src/editor/watch.h"
#include "src/formats/scene.h"
#include "src/kinds/kinds.h"
#include "src/kinds/timing.h"
#include "src/model/evaluate.h"
#include "src/model/expansion.h"

#include <glib/gi18n-lib.h>

enum { SOLVE_MILLISECONDS = 60 };

G_DEFINE_FINAL_TYPE(TrEditor, tr_editor, G_TYPE_OBJECT)

static void drop_document(TrEditor *self)
{
  tr_editor_drop_analysis(self);
  tr_editor_drop_skins(self);
  g_clear_pointer(&self->plotting, tr_plotting_free);
  tr_editor_drop_designing(self);
  tr_job_cancel(&self->baking);
  g_clear_pointer(&self->travel, tr_travel_free);
  g_clear_pointer(&self->watch, tr_watch_free);
  g_clear_pointer(&self->gesture, tr_gesture_free);
  g_clear_pointer(&self->placed_part, tr_placed_part_free);
  g_clear_pointer(&self->pending.text, g_free);
  g_clear_pointer(&self->gangs, g_array_unref);
  g_clear_pointer(&self->figure, tr_figure_free);
  tr_editor_drop_frames(self);
  g_clear_pointer(&self->base, tr_assembly_free);
  g_clear_pointer(&self->document, tr_document_free);
}

static void tr_editor_finalize(GObject *object)
{
  TrEditor *self = TR_EDITOR(object);
  drop_document(self);
  g_clear_pointer(&self->open_part, tr_open_part_free);
  tr_skin_painter_free(self->skins);
  g_array_unref(self->wardrobe);
  g_array_unref(self->brushes.locked);
  tr_lettering_free(self->lettering);
  g_array_unref(self->selection);
  g_hash_table_unref(self->copied_pose);
  g_free(self->emphasis);
  g_free(self->path);
  G_OBJECT_CLASS(tr_editor_parent_class)->finalize(object);
}

static void tr_editor_class_init(TrEditorClass *class)
{
  G_OBJECT_CLASS(class)->finalize = tr_editor_finalize;
  g_signal_new("changed", TR_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_UINT);
  g_signal_new("message", TR_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_STRING);
  g_signal_new("wants-text", TR_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
               G_TYPE_UINT, G_TYPE_UINT);
}

static void tr_editor_init(TrEditor *self)
{
  self->camera = (TrCamera){.scale = 1, .width = 800, .height = 600};
  self->canvas_width = self->camera.width;
  self->lettering = tr_lettering_new();
  self->selection = tr_indices_new();
  self->copied_pose = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  self->wardrobe = tr_wardrobe_new();
  self->skins = tr_skin_painter_new(NULL);
  self->brushes = (TrBrushes){.radius = 36, .strength = 0.4, .locked = tr_indices_new()};
  self->speed = 1;
  self->pace = 3;
  tr_editor_set_document(self, tr_document_new(), NULL);
}

TrEditor *tr_editor_new(void)
{
  return g_object_new(TR_TYPE_EDITOR, NULL);
}

void tr_editor_notify(TrEditor *self, TrChanged changed)
{
  g_signal_emit_by_name(self, "changed", changed);
}

void tr_editor_say(TrEditor *self, const char *message)
{
  g_signal_emit_by_name(self, "message", message);
}

gint64 tr_editor_start_clock(TrEditor *self, guint milliseconds)
{
  const gint64 now = g_get_monotonic_time();
  self->assembly->state->deadline = now + milliseconds * G_TIME_SPAN_MILLISECOND;
  return now;
}

void tr_editor_stop_clock(TrEditor *self, gint64 start)
{
  TrState *state = self->assembly->state;
  self->is_solving |=
      tr_state_interrupted(state) &&
      (!tr_state_holds(state) || (tr_pursuit_lags(state) && !tr_editor_is_dragging(self)));
  self->solve_seconds = (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_SECOND;
  state->deadline = 0;
}

void tr_editor_solve(TrEditor *self)
{
  const gint64 start = tr_editor_start_clock(self, SOLVE_MILLISECONDS);
  self->is_solving = FALSE;
  tr_assembly_solve(self->assembly);
  tr_editor_stop_clock(self, start);
}

/* The new path may be the old one itself. */
static void set_path(TrEditor *self, const char *path)
{
  char *copy = g_strdup(path);
  g_free(self->path);
  self->path = copy;
}

void tr_editor_set_document(TrEditor *self, TrDocument *document, const char *path)
{
  TrOpenPart *open_part = g_steal_pointer(&self->open_part);
  set_path(self, path);
  self->saved_revision = tr_document_revision(document);
  tr_editor_show_document(self, document);
  g_clear_pointer(&open_part, tr_open_part_free);
}

void tr_editor_show_document(TrEditor *self, TrDocument *document)
{
  drop_document(self);
  self->document = document;
  self->assembly = self->base = tr_assembly_new(document);
  const gboolean is_timed = tr_scene_is_timed(document);
  const gboolean is_captured = tr_document_first_of(document, &tr_kind_capture) &&
                               !tr_document_first_of(document, &tr_kind_key);
  self->timing = (TrTiming){.is_open = is_timed && !is_captured,
                            .shows_captures = is_captured,
                            .capture = TR_NONE,
                            .auto_keys = TRUE,
                            .follows_camera = TRUE,
                            .frame = tr_scene_setting(document, TR_SCENE_START)};
  self->plotting = tr_plotting_new();
  self->shows_plots = !is_timed && tr_document_first_of(document, &tr_kind_plot);
  self->shows_forces = TRUE;
  tr_editor_start_designing(self);
  self->gesture = tr_gesture_new();
  self->mode = self->assembly->compiled->point_of->len > 0 ? TR_EDITOR_POSE : TR_EDITOR_BUILD;
  self->tool = NULL;
  self->skin_tool = NULL;
  self->playing = FALSE;
  self->slide_time = 0;
  g_array_set_size(self->selection, 0);
  self->hovered = TR_NONE;
  self->camera.width = self->canvas_width;
  tr_editor_solve(self);
  tr_editor_refresh(self);
  tr_camera_set_view(&self->camera, self->figure->is_spatial ? TR_VIEW_OBLIQUE : TR_VIEW_FRONT);
  tr_editor_fit(self);
  tr_editor_notify(self, TR_CHANGED_ALL);
}

void tr_editor_finish_edit(TrEditor *self)
{
  while (self->pending.text)
    tr_editor_continue_edit(self);
}

gboolean tr_editor_save(TrEditor *self, const char *path, GError **error)
{
  if (!tr_editor_close_part(self, error))
    return FALSE;
  tr_editor_cancel_gesture(self);
  tr_editor_finish_edit(self);
  tr_assembly_store(self->base, TR_STORE_KEEP_FORMULAS);
  if (!tr_scene_save(self->document, path, TR_ASSETS_LINK, error))
    return FALSE;
  set_path(self, path);
  self->saved_revision = tr_document_revision(self->document);
  tr_editor_notify(self, TR_CHANGED_DOCUMENT);
  return TRUE;
}

gboolean tr_editor_is_modified(const TrEditor *self)
{
  const TrOpenPart *open_part = self->open_part;
  return tr_document_revision(self->document) != self->saved_revision ||
         (open_part && tr_document_revision(open_part->scene) != open_part->saved_revision);
}

void tr_editor_mark_modified(TrEditor *self)
{
  self->saved_revision = TR_NONE;
  tr_editor_notify(self, TR_CHANGED_DOCUMENT);
}

/* A gang that was rocking back goes on that way after an edit. */
static void regroup_drivers(TrEditor *self)
{
  g_autoptr(GArray) old = self->gangs;
  self->gangs = tr_gangs_new(self->base->compiled, self->base->state);
  for (guint i = 0; old && i < MIN(old->len, self->gangs->len); i++)
    g_array_index(self->gangs, TrGang, i).direction = g_array_index(old, TrGang, i).direction;
  self->scrub_goal = NAN;
}

void tr_editor_refresh(TrEditor *self)
{
  if (!self->timing.unposed)
    tr_editor_load_frames(self);
  g_clear_pointer(&self->figure, tr_figure_free);
  self->figure = tr_figure_new(self->assembly);
  self->keeps_fitted = FALSE;
  regroup_drivers(self);
  tr_editor_analyse(self);
  tr_editor_prune_selection(self);
  tr_editor_replot(self);
  tr_editor_dress(self);
  tr_editor_follow_targets(self);
  if (self->watch)
    tr_watch_follow_edit(self->watch, self->assembly);
  tr_editor_notify(self, TR_CHANGED_ALL & ~TR_CHANGED_TOOL);
}

/* A member that a command has changed would not be saved so, and goes back to what its part says.
 */
static void restore_members(TrDocument *document)
{
  TrId culprit = TR_NONE;
  if (tr_document_first_of(document, &tr_kind_instance) &&
      tr_document_expand(document, TR_EXPAND_ALL, &culprit, NULL))
    tr_document_evaluate(document, &culprit, NULL);
}

void tr_editor_rebuild(TrEditor *self)
{
  tr_editor_drop_frames(self);
  restore_members(self->document);
  tr_assembly_rebuild(self->base);
  tr_editor_solve(self);
  tr_editor_refresh(self);
}

void tr_editor_begin(TrEditor *self)
{
  tr_editor_cancel_drag(self);
  if (self->gesture->stage == TR_GESTURE_UNSETTLE)
    tr_editor_cancel_gesture(self);
  tr_editor_finish_edit(self);
  tr_assembly_store(self->base, TR_STORE_KEEP_FORMULAS);
  tr_document_begin(self->document);
}

/* Only a member of a part that is kept elsewhere can be left so, and it could not be saved. */
static gboolean refers_to_the_unnamed(const TrDocument *document)
{
  TR_FOREACH_RECORD (record, document)
    for (guint i = 0; i < record->n_operands; i++)
      if (!tr_document_get(document, record->operands[i])->name)
        return TRUE;
  return FALSE;
}

void tr_editor_commit(TrEditor *self)
{
  if (refers_to_the_unnamed(self->document)) {
    tr_editor_roll_back(self);
    tr_editor_say(self, _("This has no name in its part. Name it there, or detach the instance"));
    return;
  }
  tr_assembly_store(self->base, TR_STORE_KEEP_FORMULAS);
  tr_document_commit(self->document);
  tr_editor_notify(self, TR_CHANGED_DOCUMENT);
}

gboolean tr_editor_conclude(TrEditor *self, GError **error)
{
  g_autoptr(GError) cause = NULL;
  TrId culprit = TR_NONE;
  if (tr_document_evaluate(self->document, &culprit, &cause)) {
    tr_editor_rebuild(self);
    tr_editor_commit(self);
    return TRUE;
  }
  tr_editor_roll_back(self);
  if (error)
    *error = g_steal_pointer(&cause);
  else
    tr_editor_say(self, cause->message);
  return FALSE;
}

void tr_editor_roll_back(TrEditor *self)
{
  tr_document_revert(self->document);
  tr_document_commit(self->document);
  tr_editor_rebuild(self);
}

static void travel_in_time(TrEditor *self, void (*step)(TrDocument *))
{
  tr_editor_cancel_gesture(self);
  g_clear_pointer(&self->pending.text, g_free);
  step(self->document);
  tr_editor_rebuild(self);
}

void tr_editor_undo(TrEditor *self)
{
  if (tr_document_can_undo(self->document))
    travel_in_time(self, tr_document_undo);
}

void tr_editor_redo(TrEditor *self)
{
  if (tr_document_can_redo(self->document))
    travel_in_time(self, tr_document_redo);
}
