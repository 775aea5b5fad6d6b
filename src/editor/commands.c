#include "src/editor/commands.h"

#include "src/editor/directing.h"
#include "src/editor/dressing.h"
#include "src/editor/keying.h"
#include "src/editor/offers.h"
#include "src/editor/parts.h"
#include "src/editor/placing.h"
#include "src/editor/selection.h"
#include "src/editor/timing.h"
#include "src/editor/typing.h"
#include "src/kinds/capture.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/kinds/skin.h"
#include "src/kinds/timing.h"
#include "src/model/error.h"
#include "src/model/evaluate.h"
#include "src/model/links.h"
#include "src/model/master.h"
#include "src/model/names.h"
#include "src/model/number.h"
#include "src/model/operands.h"

#include <glib/gi18n-lib.h>

enum { EDIT_MILLISECONDS = 60, SLIDE_PAUSE_MILLISECONDS = 1200, SHOWN_DIGITS = 7 };

#define FIRST_PARAMETER_VALUE 10
/* A new actuator doubles its length in this many seconds, so that play shows something. */
#define STROKE_SECONDS 4

static void report_outcome(TrEditor *self, const TrEdit *edit)
{
  if (edit->outcome == TR_MOVE_INTERRUPTED) {
    self->pending = (TrPendingEdit){*edit, g_strdup(edit->text ? edit->text : "")};
    tr_editor_notify(self, TR_CHANGED_PLAY);
  } else if (edit->outcome == TR_MOVE_STOPPED) {
    const double reached =
        tr_record_number(tr_document_get(self->document, edit->record), edit->field);
    g_autofree char *limit = tr_describe_limit(self->document, edit->record, edit->field, reached);
    tr_editor_say(self, limit);
  }
}

static gboolean apply_as_key(TrEditor *self, const TrEdit *edit, gboolean amend, GError **error)
{
  guint slot = 0;
  tr_editor_begin(self);
  TrRecord *key = tr_record_copy(
      tr_document_get(self->document, tr_editor_make_key(self, edit->record, edit->field, &slot)));
  TrId culprit = TR_NONE;
  gboolean is_sound = tr_record_parse_field(key, slot, edit->text, error);
  tr_document_replace(self->document, key);
  is_sound = is_sound && tr_document_evaluate(self->document, &culprit, error);
  if (!is_sound)
    tr_document_revert(self->document);
  (amend && is_sound ? tr_document_amend : tr_document_commit)(self->document);
  tr_editor_rebuild(self);
  return is_sound;
}

static gboolean has_timing(const TrDocument *document)
{
  TR_FOREACH_RECORD (record, document)
    if (record->kind->is_timing)
      return TRUE;
  return FALSE;
}

/* A formula of time is no value for one frame. A scene that only such formulas animate plays by
 * frames too, but gets no keys until its timeline is opened. */
static gboolean makes_key(const TrEditor *self, const TrEdit *edit)
{
  if (!edit->text || !tr_editor_edit_keys(self, edit->record, edit->field))
    return FALSE;
  if (tr_editor_keyedness(self, edit->record, edit->field) != TR_KEYED_NEVER)
    return TRUE;
  const TrRecord *record = tr_document_get(self->document, edit->record);
  g_autoptr(TrRecord) edited = tr_record_copy(record);
  tr_record_parse_field(edited, edit->field, edit->text, NULL);
  return (self->timing.is_open || has_timing(self->document)) &&
         !tr_field_follows_time(self->document, record, edit->field) &&
         !tr_field_follows_time(self->document, edited, edit->field);
}

static gboolean apply(TrEditor *self, TrEdit *edit, gboolean amend, GError **error)
{
  if (makes_key(self, edit))
    return apply_as_key(self, edit, amend, error);
  if (self->pending.edit.record == edit->record && self->pending.edit.field == edit->field)
    g_clear_pointer(&self->pending.text, g_free);
  tr_editor_begin(self);
  const TrPivot pivot = tr_editor_find_pivot(self, edit);
  const gboolean showed_frame = self->timing.shown != NULL;
  tr_editor_drop_frames(self);
  const gint64 start = tr_editor_start_clock(self, EDIT_MILLISECONDS);
  const gboolean valid = tr_assembly_edit(self->assembly, edit, error);
  tr_editor_stop_clock(self, start);
  if (!valid) {
    tr_document_revert(self->document);
    tr_document_commit(self->document);
    if (showed_frame)
      tr_editor_refresh(self);
    return FALSE;
  }
  tr_editor_keep_pivot(self, pivot);
  const gboolean drags = tr_assembly_anchor(self->assembly, edit->record) != TR_NONE ||
                         tr_assembly_bone(self->assembly, edit->record) != TR_NONE;
  tr_assembly_store(self->assembly, drags ? TR_STORE_DRAGGED : TR_STORE_KEEP_FORMULAS);
  (amend ? tr_document_amend : tr_document_commit)(self->document);
  tr_editor_refresh(self);
  report_outcome(self, edit);
  return TRUE;
}

/* Numbers may have the locale's decimal comma. For a turn, one number is an angle in the plane. */
static char *as_meant(const TrField *field, const char *text)
{
  const gboolean has_numbers = field->type == TR_FIELD_NUMBER || field->type == TR_FIELD_VECTOR ||
                               field->flags & TR_FIELD_EQUATION;
  g_autofree char *trimmed = g_strstrip(has_numbers ? tr_typed_numbers(text) : g_strdup(text));
  double angle = 0;
  if (field->type == TR_FIELD_VECTOR && field->unit == TR_UNIT_ANGLE &&
      tr_number_parse(trimmed, &angle))
    return g_strdup_printf("(0, 0, %s)", trimmed);
  return g_steal_pointer(&trimmed);
}

gboolean tr_editor_set_field(TrEditor *self, TrId id, guint field, const char *text, GError **error)
{
  g_autofree char *trimmed =
      as_meant(tr_record_schema(tr_document_get(self->document, id), field), text);
  const gboolean is_driver = field == 0 && tr_assembly_driver(self->assembly, id);
  TrEdit edit = {.record = id,
                 .field = field,
                 .text = *trimmed ? trimmed : NULL,
                 .at_limit = is_driver ? TR_AT_LIMIT_STOP : TR_AT_LIMIT_INSIST};
  return apply(self, &edit, FALSE, error);
}

void tr_editor_slide_field(TrEditor *self, TrId id, guint field, double number)
{
  const gint64 now = g_get_monotonic_time();
  const gboolean continues =
      self->last_slide.record == id && self->last_slide.field == field &&
      self->slide_revision == tr_document_revision(self->document) &&
      now - self->slide_time < SLIDE_PAUSE_MILLISECONDS * G_TIME_SPAN_MILLISECOND;
  const TrNumberText text = tr_number_rounded(number, SHOWN_DIGITS);
  TrEdit edit = {.record = id, .field = field, .text = text.text, .at_limit = TR_AT_LIMIT_STOP};
  g_autoptr(GError) error = NULL;
  if (!apply(self, &edit, continues, &error)) {
    tr_editor_say(self, error->message);
    return;
  }
  self->last_slide = (TrEdit){.record = id, .field = field};
  self->slide_revision = tr_document_revision(self->document);
  self->slide_time = now;
}

void tr_editor_continue_edit(TrEditor *self)
{
  g_autofree char *text = g_steal_pointer(&self->pending.text);
  TrEdit edit = self->pending.edit;
  if (!text)
    return;
  const gboolean slides = self->slide_revision == tr_document_revision(self->document);
  edit.text = *text ? text : NULL;
  apply(self, &edit, TRUE, NULL);
  if (slides)
    self->slide_revision = tr_document_revision(self->document);
}

static char *vector_text(TrVec3 vector)
{
  const TrVec3 shown = tr_vector_tidy(vector, 1e10 * tr_length(vector));
  return g_strdup_printf("%s, %s, %s", tr_number_rounded(shown.x, 4).text,
                         tr_number_rounded(shown.y, 4).text, tr_number_rounded(shown.z, 4).text);
}

char *tr_editor_field_text(const TrEditor *self, TrId id, guint field)
{
  const gboolean is_animated =
      self->timing.shown && (tr_editor_is_pose_field(self, id, field) ||
                             tr_editor_keyedness(self, id, field) != TR_KEYED_NEVER);
  const TrAssembly *assembly =
      is_animated && tr_document_get(self->assembly->document, id) ? self->assembly : self->base;
  const TrRecord *record = tr_document_get(assembly->document, id);
  const TrField *schema = tr_record_schema(record, field);
  if (schema->type == TR_FIELD_VECTOR && record->values[field].is_set)
    return vector_text(tr_record_vector(record, field, tr_axis(0)));
  if (!record->values[field].is_set && schema->flags & (TR_FIELD_OPTIONAL | TR_FIELD_OR_RANGE))
    return g_strdup("");
  if (schema->type != TR_FIELD_NUMBER || tr_record_has_formula(record, field))
    return tr_document_format_field(self->document, record, field);
  const double number = tr_assembly_number(assembly, id, field);
  const gboolean is_noise =
      fabs(number) < 1e-9 / self->camera.scale && number != tr_record_number(record, field);
  return g_strdup(tr_number_rounded(is_noise ? 0 : number, SHOWN_DIGITS).text);
}

/* As the instance's part has it. */
static char *parameter_hint(const TrDocument *document, const TrRecord *instance, guint field)
{
  const TrRecord *part = tr_document_find_part(document, instance->values[TR_INSTANCE_PART].text);
  const TrRecord *parameter =
      part ? tr_document_find(part->master->document, instance->values[field].key) : NULL;
  return parameter ? tr_record_format_field(parameter, 0) : g_strdup("");
}

char *tr_editor_field_hint(const TrEditor *self, TrId id, guint field)
{
  const TrRecord *record = tr_document_get(self->document, id);
  if (tr_record_is_instance(record) && field != TR_NAME_FIELD && record->values[field].key)
    return parameter_hint(self->document, record, field);
  if (field != TR_NAME_FIELD &&
      tr_document_get(self->document, id)->kind->fields[field].flags & TR_FIELD_EQUATION)
    return g_strdup(_("As in y = 2*x"));
  if (record && (record->kind == &tr_kind_actor || record->kind == &tr_kind_action))
    return tr_script_hint(self->document, record, field);
  const guint index = tr_assembly_bone(self->assembly, id);
  if (index == TR_NONE)
    return g_strdup("");
  const TrBone *bones = self->assembly->state->system->bones;
  if (field == TR_BONE_PARENT && bones[index].parent != TR_NONE) {
    const TrRecord *parent = tr_document_get(self->document, bones[bones[index].parent].owner);
    return parent ? tr_record_title(self->document, parent) : g_strdup("");
  }
  if (field == TR_BONE_AXIS || field == TR_BONE_TOWARD || field == TR_BONE_TURN)
    return vector_text(field == TR_BONE_TURN ? tr_vec(0, 0, 0) : bones[index].axis);
  return g_strdup("");
}

gboolean tr_editor_rename(TrEditor *self, TrId id, const char *name, GError **error)
{
  if (tr_record_is_member(tr_document_get(self->document, id)))
    return tr_fail(error,
                   _("Its name comes from its instance and its part. Rename it in the part."));
  g_autofree char *trimmed = g_strstrip(g_strdup(name));
  tr_editor_begin(self);
  TrId culprit = TR_NONE;
  const gboolean renamed = tr_document_rename(self->document, id, trimmed, error) &&
                           tr_document_evaluate(self->document, &culprit, error);
  if (!renamed)
    tr_document_revert(self->document);
  /* Members go by name, so they may have been made again. */
  if (tr_document_first_of(self->document, &tr_kind_instance))
    tr_editor_rebuild(self);
  tr_editor_retime(self);
  tr_editor_dress(self);
  tr_editor_commit(self);
  return renamed;
}

void tr_editor_set_record_mode(TrEditor *self, TrId id, TrMode mode)
{
  const TrRecord *record = tr_document_get(self->document, id);
  const guint field = record ? tr_kind_flagged_field(record->kind, TR_FIELD_MODE) : TR_NONE;
  if (field != TR_NONE)
    tr_editor_set_field(self, id, field, record->kind->fields[field].choices[mode].keyword, NULL);
}

/* The points that only the records about to go were using. */
static void add_orphans(const TrEditor *self, GArray *doomed)
{
  const guint n_ids = tr_document_n_ids(self->document);
  g_autofree gboolean *released = g_new0(gboolean, n_ids + 1);
  g_autofree gboolean *needed = g_new0(gboolean, n_ids + 1);
  TR_FOREACH_RECORD (record, self->document) {
    const gboolean is_body =
        !tr_record_is_skin(record) && !record->kind->is_timing &&
        (record->kind->provides != TR_SLOT_NONE || record->kind->glyph == TR_GLYPH_PLATE);
    for (guint i = 0; i < record->kind->n_fields; i++)
      if (tr_record_link(record, i) != TR_NONE)
        (record->kind->fields[i].flags & TR_FIELD_SPOT &&
                 tr_editor_is_within_selection(self, record->id)
             ? released
             : needed)[tr_record_link(record, i)] = TRUE;
    for (guint i = 0; i < record->n_operands; i++)
      if (tr_editor_is_within_selection(self, record->id))
        released[record->operands[i]] |= is_body;
      else
        needed[record->operands[i]] |= record->kind != &tr_kind_actor;
  }
  for (TrId id = 0; id < n_ids; id++)
    if (released[id] && !needed[id] && !tr_record_is_member(tr_document_get(self->document, id)))
      tr_indices_add(doomed, id);
}

static void add_strips_of_captures(const TrEditor *self, GArray *doomed)
{
  TR_FOREACH_RECORD (strip, self->document) {
    const TrRecord *played =
        strip->kind == &tr_kind_strip
            ? tr_document_find(self->document, strip->values[TR_STRIP_CLIP].text)
            : NULL;
    if (tr_record_is_capture(played) && tr_editor_is_selected(self, played->id))
      tr_indices_add(doomed, strip->id);
  }
}

void tr_editor_delete(TrEditor *self)
{
  g_autoptr(GArray) doomed = tr_indices_new();
  for (guint i = 0; i < self->selection->len; i++)
    tr_indices_add(doomed, tr_record_root(self->document,
                                          tr_document_get(self->document,
                                                          g_array_index(self->selection, TrId, i)))
                               ->id);
  tr_editor_select(self, tr_indices_of(doomed));
  add_orphans(self, doomed);
  add_strips_of_captures(self, doomed);
  tr_editor_begin(self);
  tr_document_remove(self->document, tr_indices_of(doomed));
  TrId user = TR_NONE;
  if (tr_document_evaluate(self->document, &user, NULL)) {
    tr_editor_rebuild(self);
    tr_editor_commit(self);
    return;
  }
  tr_editor_roll_back(self);
  g_autofree char *title = tr_record_title(self->document, tr_document_get(self->document, user));
  g_autofree char *message =
      tr_editor_selected_part(self)
          ? g_strdup_printf(_("%s still uses this part"), title)
          : g_strdup_printf(_("A formula in %s still uses this parameter"), title);
  tr_editor_say(self, message);
}

gboolean tr_editor_can_flip(const TrEditor *self)
{
  const TrRecord *point = tr_editor_sole_selected(self);
  const guint anchor = point ? tr_assembly_anchor(self->assembly, point->id) : TR_NONE;
  const TrSystem *system = self->assembly->state->system;
  return anchor != TR_NONE && !self->watch && !self->timing.shown &&
         system->anchor_pin[anchor] == TR_NONE &&
         tr_lists_get(&system->anchor_constraints, anchor).n >= 2;
}

void tr_editor_flip(TrEditor *self)
{
  if (!tr_editor_can_flip(self))
    return;
  const guint anchor = tr_assembly_anchor(self->assembly, tr_editor_sole_selected(self)->id);
  tr_editor_begin(self);
  const gint64 start = tr_editor_start_clock(self, 5 * EDIT_MILLISECONDS);
  const gboolean flipped = tr_flip(self->assembly->state, anchor);
  tr_editor_stop_clock(self, start);
  tr_editor_commit(self);
  if (flipped)
    tr_editor_refresh(self);
  else
    tr_editor_say(self, _("This point has no other assembly here"));
}

TrId tr_editor_add_record(TrEditor *self, TrRecord *record, GError **error)
{
  g_autoptr(TrRecord) owned = record;
  const TrKind *kind = record->kind;
  for (guint i = 0; i < record->n_operands; i++)
    tr_document_give_name(self->document, record->operands[i]);
  if (!tr_record_check_operands(self->document, record, error) ||
      !tr_record_measure(self->document, record, error))
    return TR_NONE;
  if (tr_kind_is_driver(kind) && kind->fields[1].unit == TR_UNIT_LENGTH_PER_SECOND)
    tr_record_parse_field(
        record, 1, tr_number_rounded(tr_record_number(record, 0) / STROKE_SECONDS, 2).text, NULL);
  if (kind->name_stem)
    record->name = tr_document_fresh_name(self->document, kind->name_stem, NULL);
  const TrId id = tr_document_add(self->document, g_steal_pointer(&owned));
  if (kind->adopt)
    kind->adopt(self->document, id);
  return id;
}

TrId tr_editor_add_point(TrEditor *self, TrVec3 at, gboolean is_spatial)
{
  TrRecord *record = tr_record_new(&tr_kind_point, NULL, 0);
  if (is_spatial)
    tr_record_set_number(record, 2, 0);
  tr_record_set_position(record, at);
  return tr_editor_add_record(self, record, NULL);
}

void tr_editor_toggle_record(TrEditor *self, const TrKind *kind, TrIndices operands)
{
  tr_editor_begin(self);
  const TrRecord *twin = tr_editor_find_twin(self, kind, operands);
  if (twin)
    tr_document_remove(self->document, (TrIndices){(TrId[]){twin->id}, 1});
  else
    tr_editor_add_record(self, tr_record_new(kind, operands.items, operands.n), NULL);
  tr_editor_rebuild(self);
  tr_editor_commit(self);
}

void tr_editor_add_plain(TrEditor *self, const TrKind *kind)
{
  const TrRecord *existing = kind->single ? tr_document_first_of(self->document, kind) : NULL;
  if (existing) {
    tr_editor_select_one(self, existing->id);
    return;
  }
  TrRecord *record = tr_record_new(kind, NULL, 0);
  if (kind->provides == TR_SLOT_NUMBER)
    tr_record_set_number(record, 0, FIRST_PARAMETER_VALUE);
  tr_editor_begin(self);
  const TrId id = tr_editor_add_record(self, record, NULL);
  tr_editor_rebuild(self);
  tr_editor_commit(self);
  tr_editor_select_one(self, id);
}
