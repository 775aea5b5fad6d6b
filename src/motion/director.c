#include "src/motion/director.h"

#include "solvers/bounds.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skin.h"
#include "src/model/joints.h"
#include "src/motion/curve.h"
#include "src/motion/troupe.h"

/* However many scales follow each other, places stay finite and can be taken back. */
#define GREATEST_SCALE 1e9

static guint index_of(const TrDirector *director, TrId id)
{
  return id < director->actor_of->len ? g_array_index(director->actor_of, guint, id) : TR_NONE;
}

/* The middle of an actor's points, or with none, of its skins' places. */
static void find_pivots(const TrDirector *director, const TrDocument *document)
{
  const guint n = director->performers->len;
  g_autofree TrBounds *points = tr_bounds_new_array(n);
  g_autofree TrBounds *skins = tr_bounds_new_array(n);
  TR_FOREACH_RECORD (record, document) {
    const guint index = index_of(director, record->id);
    if (index != TR_NONE && (record->kind->provides == TR_SLOT_POINT || tr_record_is_skin(record)))
      tr_bounds_add(&(tr_record_is_skin(record) ? skins : points)[index], tr_record_place(record),
                    0);
  }
  for (guint i = 0; i < n; i++) {
    TrPerformer *performer = &g_array_index(director->performers, TrPerformer, i);
    const TrRecord *point = tr_document_get(
        document, tr_record_link(tr_document_get(document, performer->record), TR_ACTOR_PIVOT));
    const TrVec3 middle =
        tr_bounds_middle_or(points[i], tr_bounds_middle_or(skins[i], tr_vec(0, 0, 0)));
    performer->pivot = point ? tr_record_position(point) : middle;
  }
}

static TrAction action_of(const TrDirector *director, const TrRecord *record)
{
  const TrVec3 none = tr_vec(0, 0, 0);
  TrAction action = {.record = record->id,
                     .performer = index_of(director, record->id),
                     .verb = tr_action_verb(record),
                     .list = tr_record_number(record, TR_ACTION_LIST),
                     .eases = tr_record_number(record, TR_ACTION_CURVE) != 0,
                     .has_centre = record->values[TR_ACTION_ABOUT].is_set,
                     .direction = tr_record_vector(record, TR_ACTION_BY, none),
                     .amount = tr_record_number_or(record, TR_ACTION_FACTOR,
                                                   tr_record_number(record, TR_ACTION_WEIGHT)),
                     .centre = tr_record_vector(record, TR_ACTION_ABOUT, none),
                     .morph = tr_record_link(record, TR_ACTION_TARGET)};
  if (action.verb == TR_VERB_TURN) {
    action.direction = tr_unit(tr_record_vector(record, TR_ACTION_AXIS, tr_axis(2)));
    action.amount = tr_record_number(record, TR_ACTION_ANGLE) * TR_DEGREE;
  }
  return action;
}

static gint compare_actions(gconstpointer a, gconstpointer b)
{
  const TrAction *one = a;
  const TrAction *other = b;
  if (one->performer != other->performer)
    return one->performer < other->performer ? -1 : 1;
  return (one->list > other->list) - (one->list < other->list);
}

static gboolean leaves_plane(const TrAction *action)
{
  return action->verb == TR_VERB_TURN ? tr_length(tr_flat(action->direction)) > 0
                                      : action->direction.z != 0 || action->centre.z != 0;
}

static void schedule(TrDirector *director, const TrDocument *document)
{
  for (guint i = 0; i < director->actions->len; i++) {
    TrAction *action = &g_array_index(director->actions, TrAction, i);
    TrPerformer *performer = &g_array_index(director->performers, TrPerformer, action->performer);
    const TrRecord *record = tr_document_get(document, action->record);
    if (performer->n_actions++ == 0)
      performer->first_action = i;
    action->due =
        i > 0 && compare_actions(action - 1, action) == 0 ? action[-1].end : performer->birth;
    action->start = record->values[TR_ACTION_START].is_set
                        ? performer->birth + tr_record_number(record, TR_ACTION_START)
                        : action->due;
    action->end = action->start + tr_record_number(record, TR_ACTION_FRAMES);
    director->end = fmax(director->end, fmin(action->end, performer->death));
    director->is_spatial |= leaves_plane(action);
  }
}

TrDirector *tr_director_new(const TrDocument *document)
{
  TrDirector *director = g_new(TrDirector, 1);
  *director = (TrDirector){.performers = g_array_new(FALSE, FALSE, sizeof(TrPerformer)),
                           .actions = g_array_new(FALSE, FALSE, sizeof(TrAction))};
  g_autoptr(GArray) actors = tr_indices_new();
  TR_FOREACH_RECORD (actor, document) {
    if (actor->kind != &tr_kind_actor)
      continue;
    const double birth = tr_record_number(actor, TR_ACTOR_BIRTH);
    const TrPerformer performer = {.record = actor->id,
                                   .birth = birth,
                                   .death =
                                       birth + tr_record_number_or(actor, TR_ACTOR_LIFE, INFINITY)};
    g_array_append_val(director->performers, performer);
    tr_indices_add(actors, actor->id);
    director->last_birth = CLAMP(birth, director->last_birth, TR_LAST_FRAME);
    director->end = fmax(director->end, isfinite(performer.death) ? performer.death : birth);
  }
  director->actor_of = tr_troupe_assign(document, tr_indices_of(actors));
  if (actors->len == 0)
    return director;
  find_pivots(director, document);
  TR_FOREACH_RECORD (record, document)
    if (record->kind == &tr_kind_action) {
      const TrAction action = action_of(director, record);
      g_array_append_val(director->actions, action);
    }
  g_array_sort(director->actions, compare_actions);
  schedule(director, document);
  director->end = fmin(director->end, TR_LAST_FRAME);
  return director;
}

void tr_director_free(TrDirector *director)
{
  g_array_unref(director->performers);
  g_array_unref(director->actions);
  g_array_unref(director->actor_of);
  g_free(director);
}

const TrPerformer *tr_director_performer_of(const TrDirector *director, TrId id)
{
  const guint index = index_of(director, id);
  return index == TR_NONE ? NULL : tr_director_performer(director, index);
}

const TrAction *tr_director_find_action(const TrDirector *director, TrId id)
{
  const TrPerformer *performer = tr_director_performer_of(director, id);
  for (guint i = 0; performer && i < performer->n_actions; i++)
    if (tr_director_action(director, performer->first_action + i)->record == id)
      return tr_director_action(director, performer->first_action + i);
  return NULL;
}

double tr_director_birth(const TrDirector *director, TrId id)
{
  const TrPerformer *performer = tr_director_performer_of(director, id);
  return performer ? performer->birth : 0;
}

double tr_director_first_frame(const TrDirector *director, TrId id)
{
  return ceil(tr_director_birth(director, id));
}

double tr_director_key_origin(const TrDirector *director, const TrRecord *key)
{
  return key->kind == &tr_kind_key && !key->values[TR_KEY_CLIP].is_set
             ? tr_director_birth(director, key->operands[0])
             : 0;
}

double tr_director_frames_lived(const TrDirector *director, TrId id, double frame, double frames)
{
  const TrPerformer *performer = tr_director_performer_of(director, id);
  return performer ? fmin(fmax(frame - performer->birth, 0), frames) : frames;
}

void tr_director_retime(const TrDirector *director, GArray *curves)
{
  for (guint i = 0; i < curves->len; i++) {
    const TrCurve *curve = &g_array_index(curves, TrCurve, i);
    const double birth = tr_director_birth(director, curve->target);
    for (guint k = 0; birth != 0 && k < curve->keys->len; k++)
      g_array_index(curve->keys, TrKeyframe, k).frame += birth;
  }
}

double tr_action_progress(const TrAction *action, double frame)
{
  if (frame >= action->end || frame <= action->start)
    return frame >= action->end;
  const double fraction = (frame - action->start) / (action->end - action->start);
  return action->eases ? tr_ease(fraction) : fraction;
}

/* p becomes centre + factor * turn(p - centre). */
static TrPresence swung(TrPresence presence, TrVec3 centre, TrQuat turn, double factor)
{
  const double scale = CLAMP(presence.scale * factor, 1 / GREATEST_SCALE, GREATEST_SCALE);
  return (TrPresence){scale, tr_quat_times(turn, presence.turn),
                      tr_add_scaled(centre, tr_rotate(turn, tr_sub(presence.shift, centre)),
                                    scale / presence.scale),
                      presence.is_seen, presence.is_alive};
}

static TrPresence after(TrPresence presence, const TrAction *action, TrVec3 pivot, double frame)
{
  const double done = tr_action_progress(action, frame);
  const TrVec3 centre = action->has_centre ? action->centre : tr_presence_show(presence, pivot);
  if (action->verb == TR_VERB_VANISH)
    presence.is_seen &= frame < action->start || frame >= action->end;
  if (action->verb == TR_VERB_MOVE)
    presence.shift = tr_add_scaled(presence.shift, action->direction, done);
  if (action->verb == TR_VERB_TURN && done > 0)
    return swung(presence, centre, tr_quat_about(action->direction, done * action->amount), 1);
  if (action->verb == TR_VERB_SCALE && done > 0)
    return swung(presence, centre, TR_NO_TURN, 1 - done + done * action->amount);
  return presence;
}

TrPresence tr_director_presence(const TrDirector *director, const TrPerformer *performer,
                                double frame)
{
  TrPresence presence = TR_AS_SOLVED;
  if (!performer)
    return presence;
  presence.is_seen = presence.is_alive = frame >= performer->birth && frame <= performer->death;
  for (guint i = 0; i < performer->n_actions; i++)
    presence = after(presence, tr_director_action(director, performer->first_action + i),
                     performer->pivot, CLAMP(frame, performer->birth, performer->death));
  return presence;
}

TrBlocking *tr_director_block(const TrDirector *director, double frame)
{
  const guint n = director->performers->len;
  if (n == 0)
    return NULL;
  TrBlocking *blocking = g_new(TrBlocking, 1);
  *blocking =
      (TrBlocking){g_array_ref(director->actor_of), g_new(TrPresence, n), director->is_spatial};
  for (guint i = 0; i < n; i++)
    blocking->presences[i] =
        tr_director_presence(director, tr_director_performer(director, i), frame);
  return blocking;
}
