/* Sets a field as it is typed or slid, or keys it. */
#include "src/editor/commands.h"
#include "src/editor/keying.h"
#include "src/editor/placing.h"
#include "src/editor/timing.h"
#include "src/editor/typing.h"
#include "src/model/evaluate.h"
#include "src/model/number.h"

enum { EDIT_MILLISECONDS = 60, SLIDE_PAUSE_MILLISECONDS = 1200 };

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
  const TrNumberText text = tr_number_rounded(number, TR_SHOWN_DIGITS);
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
