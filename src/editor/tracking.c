#include "src/editor/tracking.h"

#include "src/editor/capturing.h"
#include "src/editor/commands.h"
#include "src/editor/selection.h"
#include "src/editor/timing.h"
#include "src/formats/scene-capture.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/model/number.h"

static gboolean is_used(const TrDocument *document, TrId point)
{
  TR_FOREACH_RECORD (record, document)
    if (tr_kind_is_solved(record->kind) && record->kind->glyph != TR_GLYPH_TARGET &&
        tr_indices_contain((TrIndices){record->operands, record->n_operands}, point))
      return TRUE;
  return FALSE;
}

TrTracking tr_editor_tracking(const TrEditor *self, TrSignal signal)
{
  const TrRecord *target = tr_editor_sole_selected(self);
  if (!target || signal.type == TR_SIGNAL_NONE)
    return TR_TRACKING_NONE;
  const gboolean is_whole = tr_signal_is_whole(signal);
  if (target->kind->provides == TR_SLOT_POINT && is_whole)
    return is_used(self->document, target->id) ? TR_TRACKING_REACHES : TR_TRACKING_DRIVES;
  const gboolean fits = is_whole ? tr_record_is_bone(target) && signal.type == TR_SIGNAL_JOINT
                                 : tr_kind_can_be_tracked(target->kind);
  return fits ? TR_TRACKING_DRIVES : TR_TRACKING_NONE;
}

/* A figure's hand follows the actor's at the figure's own size. */
static double gain_for(const TrFeed *feed)
{
  const TrPuppet *puppet = &feed->puppet;
  if (!tr_body_has_pair(&puppet->body, 0) || !tr_body_has_pair(&feed->actor->body, 0))
    return 1;
  const double gain =
      tr_body_leg_length(puppet->sticks, &puppet->body) /
      (tr_feed_scale(feed) * tr_body_leg_length(feed->actor->sticks, &feed->actor->body));
  return gain > 0 && isfinite(gain) ? tr_number_tidy(gain, 1e9 * gain) : 1;
}

/* In the scene's units. */
static TrVec3 first_value(const TrFeed *feed, TrSignal signal)
{
  g_autoptr(TrPerformance) performance = tr_performance_new(feed->actor, &feed->treatment);
  g_autofree TrVec3 *values =
      tr_signal_series(signal, feed->capture, &feed->treatment, performance);
  TrVec3 value = values ? values[0] : tr_vec(0, 0, 0);
  value = tr_scale(value, signal.type >= TR_SIGNAL_MARKER ? tr_feed_scale(feed) : 1);
  return signal.axis == TR_NONE ? value : tr_vec(tr_component(value, signal.axis), 0, 0);
}

static TrId add_goal(TrEditor *self, TrId point, TrVec3 at)
{
  const TrId goal =
      tr_editor_add_point(self, at, tr_record_is_spatial(tr_document_get(self->document, point)));
  tr_editor_add_record(self, tr_record_new(&tr_kind_reach, (TrId[]){point, goal}, 2), NULL);
  return goal;
}

static void remove_tracks(TrDocument *document, TrId capture, TrId target)
{
  g_autoptr(GArray) old = tr_indices_new();
  TR_FOREACH_RECORD (track, document)
    if (track->kind == &tr_kind_track && track->operands[0] == capture &&
        track->operands[1] == target && !track->values[TR_TRACK_FIELD].is_set)
      tr_indices_add(old, track->id);
  tr_document_remove(document, tr_indices_of(old));
}

void tr_editor_track(TrEditor *self, const char *signal_name)
{
  g_autoptr(TrFeed) feed = tr_editor_feed(self);
  const TrSignal signal = feed ? tr_signal_find(feed->capture, signal_name) : (TrSignal){0};
  const TrTracking tracking = tr_editor_tracking(self, signal);
  if (!feed || tracking == TR_TRACKING_NONE)
    return;
  const TrId capture = feed->record->id;
  TrId target = tr_editor_sole_selected(self)->id;
  const gboolean is_place =
      tr_signal_is_whole(signal) && !tr_record_is_bone(tr_editor_sole_selected(self));
  const double gain = is_place ? gain_for(feed) : 1;
  const TrVec3 captured = tr_scale(first_value(feed, signal), gain);
  tr_editor_go_to_frame(self, 0);
  const TrVec3 at = is_place ? self->assembly->state->at[tr_assembly_anchor(self->assembly, target)]
                             : tr_value_get(tr_editor_shown_record(self, target), 0);
  const TrVec3 start =
      tr_vector_tidy(tr_sub(at, captured), 1e9 * (tr_length(at) + tr_length(captured)));
  tr_editor_begin(self);
  if (tracking == TR_TRACKING_REACHES)
    target = add_goal(self, target, at);
  remove_tracks(self->document, capture, target);
  const TrId id = tr_scene_add_track(self->document, capture, target, signal_name);
  TrRecord *track = tr_record_copy(tr_document_get(self->document, id));
  tr_record_set_plainly(track, TR_TRACK_GAIN, gain);
  if (is_place)
    tr_record_set_vector(track, TR_TRACK_SHIFT, start);
  else if (!tr_signal_is_whole(signal))
    tr_record_set_plainly(track, TR_TRACK_OFFSET, start.x);
  tr_document_replace(self->document, track);
  if (tr_editor_conclude(self, NULL))
    tr_editor_select_one(self, id);
}
