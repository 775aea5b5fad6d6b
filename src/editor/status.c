#include "src/editor/status.h"

#include "src/draw/relaxation.h"
#include "src/editor/gesture.h"
#include "src/editor/skin-tools.h"
#include "src/editor/timing.h"
#include "src/editor/watch.h"
#include "src/model/master.h"
#include "src/model/names.h"

#include <glib/gi18n-lib.h>

static const char *tool_hint(const TrEditor *self)
{
  const TrGesture *gesture = self->gesture;
  if (gesture->typed->len > 0)
    return _("Aim with the pointer, and press Enter to place it at this length");
  if (gesture->spots->len == 0 || self->tool->tool != TR_TOOL_CHAIN)
    return _(self->tool->prompt);
  return _("Click where it ends, or type its length. Esc ends the chain");
}

static const char *const marking_hints[] = {
    [TR_MARK_SKETCH] = N_("Draw the path in one stroke. End near its start to close it"),
    [TR_MARK_POINTS] = N_("Click the points in the order to be met, or drag one to move it"),
    [TR_MARK_POSES] = N_("Press where the body should be, and drag the way that it should face")};

static char *hover_hint(const TrEditor *self, const TrRecord *hovered)
{
  g_autofree char *title = tr_record_title(self->document, hovered);
  if (self->mode == TR_EDITOR_POSE && !self->watch && tr_kind_fills(hovered->kind, TR_SLOT_BONE))
    return g_strdup_printf(_("%s: Drag it to turn its joint, or double-click to rename it"), title);
  if (hovered->kind->provides == TR_SLOT_VARIABLE)
    return g_strdup_printf(_("%s: Drag to change it, or double-click to type a value"), title);
  if (tr_record_is_member(hovered))
    return g_strdup_printf(_("%s: Click to select this instance, and again for what is inside it"),
                           tr_record_root(self->document, hovered)->name);
  /* Translators: the name of the thing under the pointer, and what such things do */
  return g_strdup_printf(_("%s: %s"), title, _(hovered->kind->help));
}

/* What is selected, or with nothing selected, all that there is. */
static gboolean is_off_stage(const TrEditor *self)
{
  const TrBlocking *blocking = self->assembly->blocking;
  if (self->selection->len > 0)
    return !tr_blocking_presence(blocking, g_array_index(self->selection, TrId, 0)).is_seen;
  if (!blocking || self->figure->marks->len > 0)
    return FALSE;
  TR_FOREACH_RECORD (record, self->document)
    if (record->kind->provides == TR_SLOT_SKIN &&
        tr_blocking_presence(blocking, record->id).is_seen)
      return FALSE;
  return TRUE;
}

static const char *simulation_hint(const TrEditor *self)
{
  const TrLoading *loading = &self->assembly->compiled->loading;
  if (!self->playing && self->timing.frame < 1)
    return _("Drag things to where they start, and press Space to let go");
  if (loading->world.gravity == 0 && loading->world.attractors->len + loading->forces->len == 0)
    return _("Drag things to grab and throw them. Nothing falls until you add Design ▸ Gravity");
  return _("Drag things to grab and throw them. Each grab plays again, until it is undone");
}

/* With nothing under way or pointed at. */
static const char *idle_hint(const TrEditor *self)
{
  if (self->key_pointer.is_used)
    return _("Arrows move, Shift and arrows drag, Enter clicks, Page Down goes on. F7 ends this");
  if (self->watch)
    return _("Drag points apart or scramble them, then step or play the solver’s iterations");
  if (self->mode == TR_EDITOR_SKIN)
    return tr_editor_has_skins(self)
               ? _("Click a bone to see its weights, drag it to try them, or take a brush")
               : _("Drop a picture or a mesh on the window, or draw a mesh");
  if (tr_editor_only_simulates(self))
    return simulation_hint(self);
  if (self->timing.shown && self->timing.auto_keys && self->figure->marks->len > 0)
    return _(
        "Go to a frame and drag things to key them. Double-click plants a joint, or lets it go");
  if (self->figure->marks->len == 0 && tr_editor_has_skins(self))
    return _("Press O and click from joint to joint, or insert a skeleton from Rig");
  if (self->figure->marks->len == 0)
    return _("Choose a tool on the left. B draws bars, and O bones. Ctrl+K finds any command");
  if (self->assembly->state->system->n_bones > 0)
    return self->mode == TR_EDITOR_BUILD
               ? _("Drag a joint to fit the skeleton. Pose keeps the lengths")
               : _("Drag a joint, or a bone to turn it. Double-click pins a joint to the "
                   "ground, or frees it");
  return self->mode == TR_EDITOR_BUILD
             ? _("Drag a point to change its links, or double-click a length. Pose keeps the "
                 "lengths")
             : _("Drag any point, and the rest follows. Shift-click things to constrain them");
}

char *tr_editor_hint(const TrEditor *self)
{
  const TrRecord *hovered = tr_document_get(self->document, self->hovered);
  if (self->tool)
    return g_strdup(tool_hint(self));
  if (self->skin_tool)
    return g_strdup(_(self->skin_tool->prompt));
  if (self->placed_part)
    return g_strdup(
        _("Click to place it, or drag from its first port to its second. Shift keeps the tool"));
  if (self->gesture->stage == TR_GESTURE_RESHAPE && hovered &&
      hovered->id != self->gesture->target && hovered->kind->provides == TR_SLOT_POINT)
    return g_strdup_printf(_("Let go to attach it to %s"), hovered->name);
  if (self->designing.marking != TR_MARK_NOTHING)
    return g_strdup(_(marking_hints[self->designing.marking]));
  if (tr_editor_shows_clip(self))
    return g_strdup(
        _("This is a clip from the skin’s file. Click the canvas to go back to the rig"));
  if (tr_editor_is_dragging(self))
    return g_strdup(_("Esc takes this drag back"));
  if (self->timing.shown && self->timing.shown->trouble)
    return g_strdup(self->timing.shown->trouble);
  if (self->timing.unposed)
    return g_strdup(_("This pose is not keyed. K keys it, and another frame takes it back"));
  if (!hovered && is_off_stage(self))
    return g_strdup(
        _("It is not on stage at this frame. Go to one within its actor’s bar, or to Build"));
  if (hovered && hovered->kind->provides != TR_SLOT_POINT)
    return hover_hint(self, hovered);
  return g_strdup(idle_hint(self));
}

static void add_clause(GString *text, char *clause)
{
  g_string_append_printf(text, "%s%s", text->len > 0 ? " · " : "", clause);
  g_free(clause);
}

char *tr_editor_summary(const TrEditor *self)
{
  if (!self->diagnosis)
    return g_strdup(self->is_solving ? _("Solving…") : _("Checking…"));
  if (self->figure->marks->len == 0)
    return g_strdup("");
  const TrFreedom *freedom = &self->diagnosis->freedom;
  const guint n_conflicts = self->diagnosis->conflicts->len;
  GString *text = g_string_new(NULL);
  if (n_conflicts > 0) {
    add_clause(text, g_strdup_printf(
                         g_dngettext(GETTEXT_PACKAGE, "%u conflict", "%u conflicts", n_conflicts),
                         n_conflicts));
    return g_string_free(text, FALSE);
  }
  add_clause(text, g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u degree of freedom",
                                               "%u degrees of freedom", freedom->dof),
                                   freedom->dof));
  if (freedom->redundant > 0)
    add_clause(text, g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u redundant equation",
                                                 "%u redundant equations", freedom->redundant),
                                     freedom->redundant));
  if (freedom->singular)
    add_clause(text, g_strdup(_("singular pose")));
  add_clause(text, g_strdup_printf(_("solved in %.2f ms"), fmax(1e3 * self->solve_seconds, 0.01)));
  return g_string_free(text, FALSE);
}

char *tr_editor_pane_caption(const TrEditor *self, guint pane)
{
  const TrWatchPane *shown = &self->watch->panes[pane];
  const char *label = _(shown->solver->label);
  if (!shown->film)
    return g_strdup(label);
  if (shown->ending == TR_WATCH_REFUSED)
    /* Translators: a solver, and a clause such as "it takes 600 connected unknowns at most" */
    return g_strdup_printf(_("%s cannot solve this scene:\n%s"), label,
                           tr_solver_objection(shown->solver, shown->shown->system));
  const TrRunState run = {shown->solver,
                          shown->errors,
                          tr_watch_frame(self->watch, pane),
                          shown->ending == TR_WATCH_HOLDS,
                          shown->ending == TR_WATCH_UNFINISHED,
                          shown->shown->system->n_goals > 0};
  return tr_run_caption(&run, self->camera.scale);
}
