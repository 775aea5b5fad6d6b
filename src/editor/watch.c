#include "src/editor/watch.h"

#include "solvers/posing.h"
#include "solvers/residual.h"
#include "solvers/rig.h"
#include "src/editor/dressing.h"
#include "src/editor/gesture.h"
#include "src/editor/timing.h"
#include "src/editor/view.h"

#include <string.h>

enum { SOLVE_MILLISECONDS = 300 };

/* As fractions of an island's size. */
#define SCRAMBLE 0.3
#define ROUGH_DRAWING 0.05
/* In radians. */
#define SCRAMBLE_OF_JOINTS 0.7

static void drop_films(TrWatch *watch)
{
  for (guint i = 0; i < TR_MOST_PANES; i++) {
    g_clear_pointer(&watch->panes[i].film, tr_film_free);
    g_clear_pointer(&watch->panes[i].errors, g_array_unref);
  }
  watch->position = 0;
  watch->playing = FALSE;
}

static void drop_states(TrWatch *watch)
{
  drop_films(watch);
  for (guint i = 0; i < TR_MOST_PANES; i++)
    g_clear_pointer(&watch->panes[i].shown, tr_state_free);
  g_clear_pointer(&watch->start, tr_state_free);
  g_clear_pointer(&watch->point_of, g_array_unref);
}

void tr_watch_free(TrWatch *watch)
{
  drop_states(watch);
  g_free(watch);
}

guint tr_watch_n_panes(const TrWatch *watch)
{
  return watch->panes[1].solver ? 2 : 1;
}

static guint last_frame_of(const TrWatchPane *pane)
{
  return pane->film ? tr_film_n_frames(pane->film) - 1 : 0;
}

guint tr_watch_last_frame(const TrWatch *watch)
{
  const guint first = last_frame_of(&watch->panes[0]);
  const guint second = last_frame_of(&watch->panes[1]);
  return MAX(first, second);
}

guint tr_watch_frame(const TrWatch *watch, guint pane)
{
  const guint last = last_frame_of(&watch->panes[pane]);
  return MIN((guint)watch->position, last);
}

TrBounds tr_watch_bounds(const TrWatch *watch)
{
  const guint n_anchors = watch->start->system->n_anchors;
  g_autofree TrVec3 *end = g_new(TrVec3, n_anchors + 1);
  TrBounds bounds = tr_bounds_empty();
  for (guint i = 0; i < TR_MOST_PANES && watch->panes[i].film; i++) {
    tr_film_show(watch->panes[i].film, G_MAXUINT, end);
    for (guint a = 0; a < watch->point_of->len; a++) {
      tr_bounds_add(&bounds, watch->start->at[a], 0);
      tr_bounds_add(&bounds, end[a], 0);
    }
  }
  return bounds;
}

static void seek(TrWatch *watch, double position)
{
  const double last = tr_watch_last_frame(watch);
  watch->position = CLAMP(position, 0, last);
  for (guint i = 0; i < TR_MOST_PANES; i++) {
    TrWatchPane *pane = &watch->panes[i];
    if (pane->film)
      tr_film_show(pane->film, tr_watch_frame(watch, i), pane->shown->at);
    else
      tr_state_assign(pane->shown, watch->start);
  }
}

static void film_pane(TrWatchPane *pane, const TrState *start)
{
  g_autoptr(TrState) state = tr_state_copy(start);
  pane->film = state->film = tr_film_new(state, TRUE);
  state->deadline = g_get_monotonic_time() + SOLVE_MILLISECONDS * G_TIME_SPAN_MILLISECOND;
  if (tr_solver_objection(pane->solver, state->system))
    pane->ending = TR_WATCH_REFUSED;
  else if (tr_solve(state, pane->solver))
    pane->ending = TR_WATCH_HOLDS;
  else
    pane->ending = tr_state_interrupted(state) ? TR_WATCH_UNFINISHED : TR_WATCH_COMPROMISE;
  if (tr_film_is_cut(pane->film))
    pane->ending = TR_WATCH_UNFINISHED;
  pane->errors = tr_film_errors(pane->film);
}

void tr_watch_solve(TrWatch *watch)
{
  drop_films(watch);
  for (guint i = 0; i < tr_watch_n_panes(watch); i++)
    film_pane(&watch->panes[i], watch->start);
  seek(watch, 0);
}

void tr_watch_set_playing(TrWatch *watch, gboolean playing)
{
  if (playing && watch->position >= tr_watch_last_frame(watch))
    seek(watch, 0);
  watch->playing = playing && tr_watch_last_frame(watch) > 0;
}

void tr_watch_play(TrWatch *watch, double iterations)
{
  if (watch->playing)
    seek(watch, watch->position + iterations);
  watch->playing &= watch->position < tr_watch_last_frame(watch);
}

void tr_watch_hold(TrWatch *watch, guint pane)
{
  memcpy(watch->start->at, watch->panes[pane].shown->at,
         watch->start->system->n_anchors * sizeof(TrVec3));
  drop_films(watch);
}

void tr_watch_place(TrWatch *watch, guint anchor, TrVec3 at)
{
  watch->start->at[anchor] = at;
  seek(watch, 0);
}

static gboolean has_bones(const TrSystem *system, guint island)
{
  return tr_island_rig(system, island) && tr_island_rig(system, island)->n_links > 0;
}

static gboolean is_reaching(const TrSystem *system, guint island)
{
  return has_bones(system, island) && tr_island_rig(system, island)->n_goals > 0;
}

static void start_from(TrWatch *watch, const TrAssembly *assembly)
{
  watch->start = tr_state_copy(assembly->state);
  watch->point_of = g_array_ref(assembly->compiled->point_of);
  for (guint i = 0; i < watch->start->system->n_islands; i++)
    if (is_reaching(watch->start->system, i))
      tr_scatter_joints(watch->start, i, 0, 0);
  for (guint i = 0; i < TR_MOST_PANES; i++)
    watch->panes[i].shown = tr_state_copy(assembly->state);
}

void tr_watch_follow_edit(TrWatch *watch, const TrAssembly *assembly)
{
  g_autoptr(TrState) shown = g_steal_pointer(&watch->panes[0].shown);
  g_autoptr(GArray) point_of = g_steal_pointer(&watch->point_of);
  drop_states(watch);
  start_from(watch, assembly);
  for (guint old = 0; old < point_of->len; old++) {
    const guint anchor = tr_assembly_anchor(assembly, g_array_index(point_of, TrId, old));
    if (anchor != TR_NONE && watch->start->system->anchor_pin[anchor] == TR_NONE &&
        !has_bones(watch->start->system, watch->start->system->anchor_island[anchor]))
      watch->start->at[anchor] =
          tr_anchor_motion(watch->start->system->anchors[anchor],
                           (double[]){shown->at[old].x, shown->at[old].y, shown->at[old].z});
  }
  tr_watch_solve(watch);
}

/* A scene whose file is only roughly drawn starts from that drawing, as does a conflict. */
static void prefer_rough_drawing(TrWatch *watch, const TrAssembly *assembly)
{
  g_autoptr(TrState) drawn = tr_state_copy(watch->start);
  for (guint a = 0; a < watch->point_of->len; a++)
    drawn->at[a] = tr_record_position(
        tr_document_get(assembly->document, g_array_index(watch->point_of, TrId, a)));
  const TrIndices variables = tr_indices_of(assembly->compiled->variables);
  for (guint i = 0; i < variables.n; i++) {
    const guint anchor = tr_assembly_variable(assembly, variables.items[i]);
    drawn->at[anchor].x =
        tr_record_number(tr_document_get(assembly->document, variables.items[i]), 0) /
        tr_anchor_unit(drawn->system->anchors[anchor]);
  }
  for (guint i = 0; i < drawn->system->n_islands; i++) {
    const TrIsland *island = &drawn->system->islands[i];
    const double error = tr_block_evaluate(drawn, island->whole, drawn->at, TR_ROWS_REQUIRED,
                                           drawn->work.residual, NULL)
                             .largest;
    if (!has_bones(drawn->system, i) &&
        (!drawn->islands[i].holds || error > ROUGH_DRAWING * drawn->islands[i].size))
      tr_pose_copy(watch->start->at, drawn->at, island->anchors);
  }
}

static void choose_first_solvers(TrWatch *watch, const TrSystem *system)
{
  watch->panes[0].solver = system->n_goals > 0 ? &tr_solver_dls : &tr_solver_relax;
  if (system->n_goals > 0 && !tr_solver_objection(&tr_solver_ccd, system))
    watch->panes[1].solver = &tr_solver_ccd;
}

void tr_editor_set_watching(TrEditor *self, gboolean watching)
{
  if (watching == (self->watch != NULL))
    return;
  tr_editor_cancel_gesture(self);
  g_clear_pointer(&self->watch, tr_watch_free);
  if (watching) {
    tr_editor_show_clip(self, TR_NONE);
    self->playing = FALSE;
    tr_editor_show_base(self);
    self->watch = g_new0(TrWatch, 1);
    choose_first_solvers(self->watch, self->assembly->state->system);
    start_from(self->watch, self->assembly);
    prefer_rough_drawing(self->watch, self->assembly);
    tr_watch_solve(self->watch);
    self->keeps_fitted = TRUE;
  } else {
    tr_editor_retime(self);
  }
  tr_editor_resize(self, self->canvas_width, self->camera.height);
  tr_editor_notify(self, TR_CHANGED_WATCH | TR_CHANGED_PLAY | TR_CHANGED_TOOL | TR_CHANGED_POSE);
}

void tr_editor_watch_solver(TrEditor *self, guint pane, const TrSolver *solver)
{
  const guint n_panes = tr_watch_n_panes(self->watch);
  self->watch->panes[pane].solver = solver;
  tr_watch_solve(self->watch);
  self->keeps_fitted |= n_panes != tr_watch_n_panes(self->watch);
  tr_editor_resize(self, self->canvas_width, self->camera.height);
  tr_editor_notify(self, TR_CHANGED_WATCH | TR_CHANGED_PLAY);
}

void tr_editor_seek_iteration(TrEditor *self, double iteration)
{
  self->watch->playing = FALSE;
  seek(self->watch, iteration);
  tr_editor_notify(self, TR_CHANGED_WATCH | TR_CHANGED_PLAY);
}

void tr_editor_scramble(TrEditor *self)
{
  tr_editor_set_watching(self, TRUE);
  TrWatch *watch = self->watch;
  tr_state_assign(watch->start, self->assembly->state);
  watch->scrambles++;
  for (guint i = 0; i < watch->start->system->n_islands; i++)
    if (is_reaching(watch->start->system, i))
      tr_scatter_joints(watch->start, i, SCRAMBLE_OF_JOINTS, watch->scrambles + i);
    else if (watch->start->system->islands[i].constraints.n > 0 ||
             watch->start->system->n_goals == 0)
      tr_shake(watch->start, i, SCRAMBLE * watch->start->islands[i].size, watch->scrambles + i);
  tr_watch_solve(watch);
  tr_editor_fit(self);
  tr_editor_notify(self, TR_CHANGED_WATCH | TR_CHANGED_PLAY | TR_CHANGED_TOOL);
}

void tr_editor_keep_watched_pose(TrEditor *self)
{
  tr_editor_cancel_gesture(self);
  tr_editor_begin(self);
  tr_film_show(self->watch->panes[0].film, G_MAXUINT, self->assembly->state->at);
  tr_assembly_solve(self->assembly);
  tr_editor_set_watching(self, FALSE);
  tr_editor_commit(self);
  tr_editor_refresh(self);
}
