/* The panel's state, the target, and candidates put in the scene. */
#include "src/editor/designing.h"

#include "src/editor/drawers.h"
#include "src/editor/gesture.h"
#include "src/editor/job.h"
#include "src/editor/selection.h"
#include "src/editor/timing.h"
#include "src/editor/transport.h"
#include "src/editor/view.h"
#include "src/formats/targets.h"
#include "src/kinds/kinds.h"

/* A step of the history at which a candidate is in the scene just as it was chosen. */
typedef struct {
  guint revision;
  TrId first, end; /* its records */
  double score;    /* tells it from other candidates */
} Placement;

void tr_editor_start_designing(TrEditor *self)
{
  self->designing = (TrDesigning){.is_open = tr_editor_has_targets(self) &&
                                             !tr_document_first_of(self->document, &tr_kind_point),
                                  .brief = {.transmission = TR_USUAL_TRANSMISSION},
                                  .candidates = g_array_new(FALSE, FALSE, sizeof(TrCandidate)),
                                  .placements = g_array_new(FALSE, FALSE, sizeof(Placement))};
}

void tr_editor_drop_designing(TrEditor *self)
{
  self->designing.is_open = FALSE;
  tr_editor_follow_targets(self);
  tr_job_cancel(&self->tuning);
  g_clear_pointer(&self->designing.candidates, g_array_unref);
  g_clear_pointer(&self->designing.placements, g_array_unref);
}

void tr_editor_open_synthesis(TrEditor *self, gboolean is_open)
{
  if (is_open == self->designing.is_open)
    return;
  if (is_open)
    tr_editor_close_other_drawers(self, TR_DRAWER_SYNTHESIS);
  self->designing.is_open = is_open;
  if (is_open ? !tr_editor_has_targets(self) : self->designing.marking != TR_MARK_NOTHING)
    tr_editor_set_marking(self, is_open ? TR_MARK_SKETCH : TR_MARK_NOTHING);
  tr_editor_follow_targets(self);
  tr_editor_notify(self, TR_CHANGED_SYNTHESIS | TR_CHANGED_CAPTURE);
}

void tr_editor_set_marking(TrEditor *self, TrMarking marking)
{
  tr_editor_set_tool(self, NULL);
  tr_editor_hover(self, TR_NONE);
  if (marking != TR_MARK_NOTHING && self->camera.is_turned)
    tr_editor_set_view(self, TR_VIEW_FRONT);
  self->designing.marking = marking;
  tr_editor_notify(self, TR_CHANGED_TOOL);
}

/* With no records if there is none. */
static Placement present_placement(const TrEditor *self)
{
  const GArray *placements = self->designing.placements;
  for (guint i = 0; i < placements->len; i++)
    if (g_array_index(placements, Placement, i).revision == tr_document_revision(self->document))
      return g_array_index(placements, Placement, i);
  return (Placement){.score = NAN};
}

static void conclude(TrEditor *self, Placement placement)
{
  if (!tr_editor_conclude(self, NULL))
    return;
  placement.revision = tr_document_revision(self->document);
  g_array_append_val(self->designing.placements, placement);
  tr_editor_notify(self, TR_CHANGED_SYNTHESIS);
}

void tr_editor_set_targets(TrEditor *self, const TrTargets *targets)
{
  tr_editor_begin(self);
  const Placement placement = present_placement(self);
  tr_scene_set_targets(self->document, targets);
  conclude(self, placement);
}

gboolean tr_editor_load_targets(TrEditor *self, const char *path, GError **error)
{
  g_autofree char *note = NULL;
  g_autoptr(TrDocument) loaded = tr_targets_load(path, &note, error);
  if (!loaded)
    return FALSE;
  g_autoptr(TrTargets) targets = tr_targets_convert(loaded, self->document);
  tr_editor_set_marking(self, TR_MARK_NOTHING);
  tr_editor_set_targets(self, targets);
  tr_editor_open_synthesis(self, TRUE);
  tr_editor_fit(self);
  if (note)
    tr_editor_say(self, note);
  return TRUE;
}

void tr_editor_clear_targets(TrEditor *self)
{
  g_autoptr(TrTargets) none = tr_targets_new();
  tr_editor_set_targets(self, none);
}

gboolean tr_editor_has_targets(const TrEditor *self)
{
  return tr_document_first_of(self->document, &tr_kind_target) != NULL;
}

void tr_editor_choose_candidate(TrEditor *self, guint rank)
{
  if (rank >= self->designing.candidates->len)
    return;
  const TrCandidate candidate = g_array_index(self->designing.candidates, TrCandidate, rank);
  tr_editor_set_mode(self, TR_EDITOR_POSE);
  if (!tr_editor_is_candidate_chosen(self, rank)) {
    tr_editor_begin(self);
    const Placement last = present_placement(self);
    g_autoptr(GArray) replaced = tr_indices_new();
    for (TrId id = last.first; id < last.end; id++)
      tr_indices_add(replaced, id);
    tr_document_remove(self->document, tr_indices_of(replaced));
    const TrId first = tr_document_n_ids(self->document);
    tr_candidate_build(&candidate, self->document);
    conclude(self, (Placement){.first = first,
                               .end = tr_document_n_ids(self->document),
                               .score = candidate.score});
  }
  tr_editor_fit(self);
  tr_editor_set_playing(self, TRUE);
}

gboolean tr_editor_is_candidate_chosen(const TrEditor *self, guint rank)
{
  const GArray *candidates = self->designing.candidates;
  return rank < candidates->len &&
         g_array_index(candidates, TrCandidate, rank).score == present_placement(self).score;
}
