#include "src/editor/directing.h"

#include "src/editor/commands.h"
#include "src/editor/selection.h"
#include "src/editor/timing.h"
#include "src/kinds/kinds.h"
#include "src/model/master.h"
#include "src/model/names.h"
#include "src/model/number.h"
#include "src/model/operands.h"

#include <glib/gi18n-lib.h>

/* How far a new move goes, about. */
#define MOVE_PIXELS 80.0
#define FIRST_ANGLE 90
#define FIRST_FACTOR 2

/* NULL if there is none. */
static const TrRecord *actor_naming(const TrDocument *document, TrId id)
{
  TR_FOREACH_RECORD (actor, document)
    if (actor->kind == &tr_kind_actor &&
        tr_indices_contain((TrIndices){actor->operands, actor->n_operands}, id))
      return actor;
  return NULL;
}

void tr_actor_let_go_of(TrDocument *document, const TrRecord *instance)
{
  const TrRecord *actor = actor_naming(document, instance->id);
  if (!actor)
    return;
  g_autoptr(GArray) points = tr_indices_new();
  TR_FOREACH_RECORD (point, document)
    if (point->kind->provides == TR_SLOT_POINT &&
        tr_record_root(document, point)->id == instance->id)
      tr_indices_add(points, point->id);
  if (points->len == 0)
    g_array_append_vals(points, instance->operands, instance->n_operands);
  TrRecord *copy = tr_record_copy(actor);
  copy->operands = g_renew(TrId, copy->operands, copy->n_operands + points->len);
  for (guint i = 0; i < points->len && copy->n_operands <= TR_MOST_OPERANDS; i++) {
    const TrId id = g_array_index(points, TrId, i);
    if (tr_document_get(document, id)->name && !actor_naming(document, id) &&
        !tr_indices_contain((TrIndices){copy->operands, copy->n_operands}, id))
      copy->operands[copy->n_operands++] = id;
  }
  tr_document_replace(document, copy);
}

/* By id. A link is named by its points, so that it need not be given a name. */
static gboolean *choose_props(const TrEditor *self)
{
  const TrDocument *document = self->document;
  gboolean *chosen = g_new0(gboolean, tr_document_n_ids(document) + 1);
  g_autoptr(GArray) points = tr_indices_new();
  for (guint i = 0; i < self->selection->len; i++) {
    const TrRecord *record = tr_document_get(document, g_array_index(self->selection, TrId, i));
    if (!record || !tr_kind_fills(record->kind, TR_SLOT_PROP))
      continue;
    tr_record_points(document, record, points);
    if (points->len == 0 || tr_record_is_instance(record) || tr_record_is_member(record))
      chosen[tr_record_root(document, record)->id] = TRUE;
    else
      for (guint k = 0; k < points->len; k++)
        chosen[g_array_index(points, TrId, k)] = TRUE;
  }
  TR_FOREACH_RECORD (actor, document)
    for (guint i = 0; actor->kind == &tr_kind_actor && i < actor->n_operands; i++)
      chosen[actor->operands[i]] = FALSE;
  return chosen;
}

static GArray *list_props(const TrEditor *self)
{
  g_autofree gboolean *chosen = choose_props(self);
  GArray *ids = tr_indices_new();
  TR_FOREACH_RECORD (record, self->document)
    if (chosen[record->id])
      tr_indices_add(ids, record->id);
  return ids;
}

gboolean tr_editor_can_make_actor(const TrEditor *self)
{
  if (self->selection->len == 0 || self->watch || self->open_part)
    return FALSE;
  g_autoptr(GArray) ids = list_props(self);
  return ids->len > 0;
}

void tr_editor_make_actor(TrEditor *self)
{
  if (!tr_editor_can_make_actor(self))
    return;
  g_autoptr(GArray) ids = list_props(self);
  if (ids->len > TR_MOST_OPERANDS) {
    tr_editor_say(self, _("Select fewer things. One point brings along all that is joined to it"));
    return;
  }
  tr_editor_begin(self);
  const TrId id = tr_editor_add_record(
      self, tr_record_new(&tr_kind_actor, tr_indices_of(ids).items, ids->len), NULL);
  if (!tr_editor_conclude(self, NULL))
    return;
  tr_editor_open_timeline(self, TRUE);
  tr_editor_select_one(self, id);
}

static const TrPerformer *directed(const TrEditor *self, const TrDirector *director)
{
  for (guint i = 0; i < self->selection->len; i++) {
    const TrId id = g_array_index(self->selection, TrId, i);
    if (tr_director_performer_of(director, id))
      return tr_director_performer_of(director, id);
  }
  return director->performers->len == 1 ? tr_director_performer(director, 0) : NULL;
}

/* The selected one, or else the actor's first. */
static gboolean choose_morph(const TrEditor *self, const TrDirector *director, TrRecord *action)
{
  TR_FOREACH_RECORD (morph, self->document)
    if (morph->kind == &tr_kind_morph &&
        tr_director_performer_of(director, morph->id) == directed(self, director) &&
        (!action->values[TR_ACTION_TARGET].is_set || tr_editor_is_selected(self, morph->id)))
      tr_record_set_number(action, TR_ACTION_TARGET, morph->id);
  return action->values[TR_ACTION_TARGET].is_set;
}

/* The first of the actor's own skins, or else the first of keys or a capture. */
static gboolean choose_clip(const TrEditor *self, const TrDirector *director, TrRecord *action)
{
  g_autoptr(GArray) reels = tr_reels_of(self->document);
  const TrReel *chosen = NULL;
  for (guint i = 0; i < reels->len && !(chosen && chosen->skin != TR_NONE); i++) {
    const TrReel *reel = &g_array_index(reels, TrReel, i);
    if (reel->skin == TR_NONE
            ? !chosen
            : tr_director_performer_of(director, reel->skin) == directed(self, director))
      chosen = reel;
  }
  if (!chosen)
    return FALSE;
  tr_record_set_number(action, TR_ACTION_FRAMES, fmax(ceil(chosen->length), 1));
  return tr_record_parse_field(action, TR_ACTION_CLIP, chosen->name, NULL);
}

/* With values that show, and no start yet; or NULL. */
static TrRecord *propose(const TrEditor *self, const TrDirector *director, TrVerb verb)
{
  const TrPerformer *performer = directed(self, director);
  if (!performer || self->watch)
    return NULL;
  g_autoptr(TrRecord) action = tr_record_new(&tr_kind_action, &performer->record, 1);
  tr_record_set_number(action, TR_ACTION_VERB, verb);
  tr_record_set_number(action, TR_ACTION_FRAMES, ceil(tr_scene_fps(self->document)));
  if (verb == TR_VERB_MOVE)
    tr_record_set_vector(action, TR_ACTION_BY,
                         tr_vec(tr_camera_round_length(&self->camera, MOVE_PIXELS), 0, 0));
  if (verb == TR_VERB_TURN)
    tr_record_set_number(action, TR_ACTION_ANGLE, FIRST_ANGLE);
  if (verb == TR_VERB_SCALE)
    tr_record_set_number(action, TR_ACTION_FACTOR, FIRST_FACTOR);
  if ((verb == TR_VERB_MORPH && !choose_morph(self, director, action)) ||
      (verb == TR_VERB_PLAY && !choose_clip(self, director, action)))
    return NULL;
  return g_steal_pointer(&action);
}

gboolean tr_editor_can_add_action(const TrEditor *self, TrVerb verb)
{
  g_autoptr(TrDirector) director = tr_director_new(self->document);
  g_autoptr(TrRecord) action = propose(self, director, verb);
  return action != NULL;
}

static void schedule(const TrDirector *director, const TrPerformer *performer, double start,
                     TrRecord *record)
{
  double list = 1;
  double due = performer->birth;
  for (guint i = 0; i < performer->n_actions; i++) {
    const TrAction *action = tr_director_action(director, performer->first_action + i);
    if (action->list != list)
      continue;
    list += action->end > start;
    due = action->end > start ? performer->birth : action->end;
  }
  tr_record_set_plainly(record, TR_ACTION_LIST, list);
  if (start != due)
    tr_record_set_number(record, TR_ACTION_START, start - performer->birth);
}

void tr_editor_add_action(TrEditor *self, TrVerb verb)
{
  g_autoptr(TrDirector) director = tr_director_new(self->document);
  TrRecord *action = propose(self, director, verb);
  if (!action)
    return;
  const TrPerformer *performer = directed(self, director);
  const double start = fmax(floor(self->timing.frame), performer->birth);
  const double end = start + tr_record_number(action, TR_ACTION_FRAMES);
  schedule(director, performer, start, action);
  tr_editor_begin(self);
  if (verb == TR_VERB_MORPH)
    tr_document_give_name(self->document, tr_record_link(action, TR_ACTION_TARGET));
  const TrId id = tr_editor_add_record(self, action, NULL);
  if (end > performer->death) {
    TrRecord *actor = tr_record_copy(tr_document_get(self->document, performer->record));
    tr_record_set_number(actor, TR_ACTOR_LIFE, end - performer->birth);
    tr_document_replace(self->document, actor);
  }
  if (!tr_editor_conclude(self, NULL))
    return;
  tr_editor_select_one(self, id);
  tr_editor_go_to_frame(self, end);
}

char *tr_script_hint(const TrDocument *document, const TrRecord *record, guint field)
{
  if (record->kind == &tr_kind_actor && field == TR_ACTOR_LIFE)
    return g_strdup(_("Endless"));
  if (record->kind == &tr_kind_actor)
    return g_strdup(field == TR_ACTOR_PIVOT ? _("Its middle") : "");
  if (field == TR_ACTION_AXIS)
    return g_strdup("0, 0, 1");
  if (field != TR_ACTION_START)
    return g_strdup(field == TR_ACTION_ABOUT ? _("Its pivot") : "");
  g_autoptr(TrDirector) director = tr_director_new(document);
  const double due = tr_director_find_action(director, record->id)->due;
  return g_strdup(tr_number_short(due - tr_director_birth(director, record->id), 2).text);
}
