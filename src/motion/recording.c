#include "src/motion/recording.h"

#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/model/error.h"
#include "src/model/master.h"
#include "src/model/names.h"
#include "src/motion/reduce.h"

#include <glib/gi18n-lib.h>

/* Degrees. Points that constraints tie are keyed exactly, since those must hold among them. */
#define TOLERANCE 0.25

struct TrRecording {
  TrPlayer *player;
  guint n_frames, n_ids;
  gboolean *is_baked; /* by id */
  GArray *samples;    /* TrSamples */
  gboolean is_exact;
};

static void clear_samples(gpointer samples)
{
  g_free(((TrSamples *)samples)->values);
}

TrRecording *tr_recording_new(const TrAssembly *assembly)
{
  TrRecording *self = g_new(TrRecording, 1);
  *self = (TrRecording){.player = tr_player_new(assembly),
                        .n_ids = tr_document_n_ids(assembly->document),
                        .is_baked = g_new0(gboolean, tr_document_n_ids(assembly->document) + 1),
                        .samples = g_array_new(FALSE, FALSE, sizeof(TrSamples))};
  self->n_frames = tr_player_film_end(self->player) + 1;
  g_array_set_clear_func(self->samples, clear_samples);
  return self;
}

void tr_recording_free(TrRecording *self)
{
  tr_player_free(self->player);
  g_free(self->is_baked);
  g_array_unref(self->samples);
  g_free(self);
}

/* A goal on a loose anchor has to go, and so keys must hold all the joints that it may have turned.
 */
static void note_goals(TrRecording *self, const TrSystem *system, const TrLooseness *looseness)
{
  for (const TrGoal *goal = system->goals; goal < system->goals + system->n_goals; goal++) {
    if (!looseness->is_loose[goal->anchor])
      continue;
    self->is_baked[goal->owner] = TRUE;
    for (const TrBone *bone = system->bones; bone < system->bones + system->n_bones; bone++)
      self->is_baked[bone->owner] |=
          system->anchor_island[bone->tail] == system->anchor_island[goal->anchor];
  }
}

/* Joints that swing, and loose points that no bone carries; and the drivers among those. */
static void note_loose(TrRecording *self, const TrAssembly *frame, const TrLooseness *looseness)
{
  const TrSystem *system = frame->state->system;
  g_autofree gboolean *is_carried = g_new0(gboolean, system->n_anchors + 1);
  g_autofree gboolean *is_root = g_new0(gboolean, system->n_anchors + 1);
  for (guint b = 0; b < system->n_bones; b++) {
    const TrBone *bone = &system->bones[b];
    self->is_baked[bone->owner] |= looseness->swings[b] && looseness->is_loose[bone->tail];
    is_carried[bone->tail] = TRUE;
    is_root[bone->head] |= bone->parent == TR_NONE;
    is_carried[bone->head] |=
        bone->parent != TR_NONE && system->bones[bone->parent].head != bone->head;
  }
  for (guint a = 0; a < frame->compiled->point_of->len; a++) {
    const gboolean is_keyed =
        looseness->is_loose[a] && !is_carried[a] && !system->anchors[a].is_hidden;
    self->is_baked[g_array_index(frame->compiled->point_of, TrId, a)] |= is_keyed;
    self->is_exact |= is_keyed && !is_root[a] && tr_lists_get(&system->anchor_constraints, a).n > 0;
  }
  note_goals(self, system, looseness);
  for (guint i = 0; i < frame->compiled->drivers->len; i++) {
    const TrDriver *driver = &g_array_index(frame->compiled->drivers, TrDriver, i);
    const TrConstraint *constraint = &system->constraints[driver->constraint];
    for (guint k = 0; k < constraint->relation->n_anchors; k++)
      self->is_baked[driver->record] |= looseness->is_loose[constraint->anchors[k]];
  }
}

static gboolean is_sampled(const TrDocument *document, const TrRecord *record, guint field)
{
  if (record->kind->provides == TR_SLOT_POINT)
    return record->values[field].is_set;
  return tr_record_is_bone(record) && field <= TR_BONE_TRAVEL &&
         record->kind->field_as_used(document, record, field);
}

static gboolean list_samples(TrRecording *self, const TrDocument *document, GError **error)
{
  TR_FOREACH_RECORD (record, document)
    for (guint field = 0; self->is_baked[record->id] && field < record->kind->n_fields; field++) {
      if (!is_sampled(document, record, field))
        continue;
      if ((self->samples->len + 1.0) * self->n_frames > TR_MOST_SAMPLES)
        return tr_fail(
            error, _("That would be more than %d values to key. Give the scene an earlier end."),
            TR_MOST_SAMPLES);
      const TrSamples samples = {record->id,
                                 field,
                                 tr_value_type(&record->kind->fields[field]),
                                 0,
                                 g_new0(TrVec3, self->n_frames),
                                 self->n_frames};
      g_array_append_val(self->samples, samples);
    }
  return self->samples->len > 0 ||
         tr_fail(error,
                 _("Nothing moves by force. Give something a mass, and leave it free to move."));
}

/* Whether a record would fight the new keys; if so, `mode` is that in which it does not. */
static gboolean find_yielding_mode(const TrRecording *self, const TrRecord *record, TrMode *mode)
{
  const TrKind *kind = record->kind;
  if (kind == &tr_kind_fix) {
    *mode = TR_MODE_ON;
    return self->is_baked[record->operands[0]];
  }
  *mode = tr_kind_is_driver(kind) ? TR_MODE_MEASURE : TR_MODE_OFF;
  return kind == &tr_kind_limp || (self->is_baked[record->id] && kind->provides != TR_SLOT_POINT &&
                                   !tr_record_is_bone(record));
}

/* A key needs a name for its record, and baking leaves the parts as they are. */
static gboolean check_names(const TrRecording *self, const TrDocument *document, GError **error)
{
  TrMode mode = TR_MODE_OFF;
  TR_FOREACH_RECORD (record, document)
    if (tr_record_is_member(record) && !record->name && find_yielding_mode(self, record, &mode))
      return tr_fail(error, _("Baking must key a “%s” of “%s”. Give it a name in its part."),
                     record->kind->keyword, tr_record_root(document, record)->name);
  return TRUE;
}

gboolean tr_recording_run(TrRecording *self, TrProgress *progress, GError **error)
{
  g_autoptr(TrFrame) first = tr_player_frame(self->player, 0);
  for (guint i = 1; i < self->n_frames; i++) {
    g_autoptr(TrFrame) frame = tr_player_frame(self->player, i);
    const TrMomentum *momentum = tr_player_momentum(self->player, i);
    if (momentum && momentum->n_anchors == frame->assembly->state->system->n_anchors)
      note_loose(self, frame->assembly, &momentum->looseness);
    if (!tr_progress_report(progress, 0.5 * i / self->n_frames))
      return FALSE;
  }
  if (!check_names(self, first->assembly->document, error) ||
      !list_samples(self, first->assembly->document, error))
    return FALSE;
  for (guint i = 0; i < self->n_frames; i++) {
    g_autoptr(TrFrame) frame = tr_player_frame(self->player, i);
    tr_assembly_store(frame->assembly, TR_STORE_DRAGGED);
    for (guint k = 0; k < self->samples->len; k++) {
      const TrSamples *samples = &g_array_index(self->samples, TrSamples, k);
      samples->values[i] =
          tr_value_get(tr_document_get(frame->assembly->document, samples->target), samples->field);
    }
    if (!tr_progress_report(progress, 0.5 + 0.5 * i / self->n_frames))
      return FALSE;
  }
  return TRUE;
}

static gboolean is_outdone(const TrRecording *self, const TrDocument *scene, const TrRecord *record)
{
  TrMode mode = TR_MODE_OFF;
  if (record->kind == &tr_kind_key)
    return !record->values[TR_KEY_CLIP].is_set &&
           (self->is_baked[record->operands[0]] ||
            find_yielding_mode(self, tr_document_get(scene, record->operands[0]), &mode));
  if (tr_record_is_member(record))
    return FALSE;
  return record->kind == &tr_kind_grab || record->kind == &tr_kind_limp ||
         (record->kind == &tr_kind_fix && self->is_baked[record->operands[0]]);
}

/* A key reaches a member, which can be neither changed nor removed. */
static void key_mode(TrDocument *scene, TrId id, TrMode mode)
{
  tr_document_give_name(scene, id);
  TrRecord *key = tr_record_new(&tr_kind_key, &id, 1);
  const TrKind *kind = tr_document_get(scene, id)->kind;
  tr_record_set_number(key, TR_KEY_FRAME, 0);
  tr_value_set(key,
               tr_record_open_field(key, &kind->fields[tr_kind_flagged_field(kind, TR_FIELD_MODE)]),
               tr_vec(mode, 0, 0));
  tr_document_add(scene, key);
}

static void make_way(const TrRecording *self, TrDocument *scene)
{
  g_autoptr(GArray) outdone = tr_indices_new();
  for (TrId id = 0; id < self->n_ids; id++) {
    const TrRecord *record = tr_document_get(scene, id);
    TrMode mode = TR_MODE_OFF;
    if (record && is_outdone(self, scene, record))
      tr_indices_add(outdone, id);
    else if (record && find_yielding_mode(self, record, &mode))
      key_mode(scene, id, mode);
  }
  tr_document_remove(scene, tr_indices_of(outdone));
}

/* Keys are on their actor's clock, and none comes before its birth. */
static TrSamples on_own_clock(const TrRecording *self, TrSamples samples)
{
  const TrDirector *director = tr_player_score(self->player)->director;
  const guint unborn =
      (guint)CLAMP(tr_director_first_frame(director, samples.target), 0, samples.n - 1);
  samples.first = unborn - tr_director_birth(director, samples.target);
  samples.values += unborn;
  samples.n -= unborn;
  return samples;
}

guint tr_recording_apply(const TrRecording *self, TrDocument *scene)
{
  make_way(self, scene);
  g_autoptr(GArray) added = tr_indices_new();
  const double size = tr_scene_size(scene);
  for (guint i = 0; i < self->samples->len; i++) {
    const TrSamples samples = on_own_clock(self, g_array_index(self->samples, TrSamples, i));
    tr_samples_add_keys(scene, &samples, self->is_exact ? 0 : TOLERANCE, size, added);
  }
  tr_scene_set_setting(scene, TR_SCENE_END, self->n_frames - 1);
  return added->len;
}
