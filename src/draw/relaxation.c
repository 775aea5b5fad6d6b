#include "src/draw/relaxation.h"

#include "src/draw/shapes.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

#define ITERATIONS_A_SECOND 6.0
#define LONGEST_SECONDS 8.0
/* It rests on the start and on the end, so that a loop can be read. */
#define SECONDS_BEFORE 0.5
#define SECONDS_AFTER 1.5

TrRelaxation *tr_relaxation_new(const TrState *start, const TrSolver *solver, TrProgress *progress)
{
  TrRelaxation *relaxation = g_new(TrRelaxation, 1);
  g_autoptr(TrState) state = tr_state_copy(start);
  state->film = tr_film_new(state, TRUE);
  state->deadline = 0;
  state->cancelled = progress ? &progress->cancelled : NULL;
  const gboolean holds = tr_solve(state, solver);
  *relaxation =
      (TrRelaxation){solver, tr_state_copy(start), state->film, tr_film_errors(state->film), holds};
  return relaxation;
}

void tr_relaxation_free(TrRelaxation *relaxation)
{
  tr_state_free(relaxation->start);
  tr_film_free(relaxation->film);
  g_array_unref(relaxation->errors);
  g_free(relaxation);
}

static guint last_iteration(const TrRelaxation *relaxation)
{
  return relaxation->errors->len - 1;
}

static double moving_seconds(const TrRelaxation *relaxation)
{
  return CLAMP(last_iteration(relaxation), 1, LONGEST_SECONDS * ITERATIONS_A_SECOND) /
         ITERATIONS_A_SECOND;
}

double tr_relaxation_seconds(const TrRelaxation *relaxation)
{
  return SECONDS_BEFORE + moving_seconds(relaxation) + SECONDS_AFTER;
}

guint tr_relaxation_iteration(const TrRelaxation *relaxation, double seconds)
{
  const double last = last_iteration(relaxation);
  const double steady = fmin(last, LONGEST_SECONDS * ITERATIONS_A_SECOND);
  const double part = CLAMP((seconds - SECONDS_BEFORE) / moving_seconds(relaxation), 0, 1);
  return (guint)(steady * part + (last - steady) * pow(part, 5) + 1e-9);
}

/* An iterate in between may fly far off, and the rest would then be too small to see. */
TrBounds tr_relaxation_bounds(const TrRelaxation *relaxation)
{
  const TrSystem *system = relaxation->start->system;
  g_autofree TrVec3 *end = g_new(TrVec3, system->n_anchors + 1);
  tr_film_show(relaxation->film, G_MAXUINT, end);
  TrBounds bounds = tr_bounds_empty();
  for (guint a = 0; a < system->n_anchors; a++)
    if (!system->anchors[a].is_hidden) {
      tr_bounds_add(&bounds, relaxation->start->at[a], 0);
      tr_bounds_add(&bounds, end[a], 0);
    }
  return bounds;
}

char *tr_run_caption(const TrRunState *run, double scale)
{
  const char *label = _(run->solver->label);
  const guint last = run->errors->len - 1;
  const double error = g_array_index(run->errors, double, run->iteration);
  const TrNumberText amount = tr_number_short(error, 1);
  if (run->iteration < last)
    return g_strdup_printf(_("%s: iteration %u of %u, error %s"), label, run->iteration, last,
                           amount.text);
  if (run->holds && !run->is_cut && run->has_goals && error * scale > 1e-3)
    return g_strdup_printf(_("%s: iteration %u, goals missed by %s"), label, run->iteration,
                           amount.text);
  const char *ending = run->holds ? _("everything holds") : _("settled on a compromise");
  return g_strdup_printf(_("%s: iteration %u, %s"), label, run->iteration,
                         run->is_cut ? _("stopped early") : ending);
}

void tr_relaxation_paint_caption(const TrRelaxation *relaxation, const TrPicture *picture,
                                 cairo_t *cr)
{
  const TrRunState run = {relaxation->solver,
                          relaxation->errors,
                          picture->frame,
                          relaxation->holds,
                          tr_film_is_cut(relaxation->film),
                          relaxation->start->system->n_goals > 0};
  g_autofree char *caption = tr_run_caption(&run, picture->camera.scale);
  const TrVec3 size =
      tr_add(tr_text_size(picture->lettering, caption, TR_TEXT_NOTE), tr_vec(16, 8, 0));
  const double shrink = fmin(1, picture->camera.width / (size.x + 16));
  const TrVec3 centre = tr_vec(8 + size.x / 2, 8 + size.y / 2, 0);
  cairo_save(cr);
  cairo_scale(cr, shrink, shrink);
  tr_path_rounded_box(cr, centre, size, 6);
  tr_fill(cr, tr_colour_fade(picture->palette->paper, 0.85));
  tr_text_paint(picture->lettering, cr, caption, TR_TEXT_NOTE, centre, picture->palette->ink);
  cairo_restore(cr);
}
