/* Reads and sets the fields of records. */
#include "src/api/handle.h"
#include "src/assembly/edit.h"
#include "src/formats/scene.h"
#include "src/headless/moves.h"
#include "src/headless/verdict.h"
#include "src/model/links.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const TrRecord *record;
  guint index;
} Field;

static gboolean find_field(TrCall *call, TrammelScene *scene, const char *name, const char *keyword,
                           Field *field)
{
  if (!tr_call_may_have_text(call, "field", keyword))
    return FALSE;
  field->record = tr_call_find(call, scene, name);
  if (!field->record)
    return FALSE;
  field->index = tr_record_require_field(field->record, keyword, &call->cause);
  return field->index != TR_NONE;
}

static gboolean is_numeric(TrCall *call, Field field)
{
  const TrField *schema = tr_record_schema(field.record, field.index);
  return schema->type == TR_FIELD_NUMBER ||
         tr_call_refuse(call, _("%s is not a number. Read and set it as text."), schema->keyword);
}

static gboolean has_value(Field field)
{
  const TrField *schema = tr_record_schema(field.record, field.index);
  return field.record->values[field.index].is_set ||
         !(schema->flags & (TR_FIELD_OPTIONAL | TR_FIELD_OR_RANGE));
}

char *trammel_scene_get_text(TrammelScene *scene, const char *name, const char *field,
                             GError **error)
{
  g_auto(TrCall) call = {.error = error};
  Field found;
  if (!find_field(&call, scene, name, field, &found))
    return NULL;
  return has_value(found)
             ? tr_document_format_field(scene->subject.document, found.record, found.index)
             : g_strdup("");
}

gboolean trammel_scene_get_number(TrammelScene *scene, const char *name, const char *field,
                                  double *number, GError **error)
{
  g_auto(TrCall) call = {.error = error};
  Field found;
  if (!find_field(&call, scene, name, field, &found) || !is_numeric(&call, found))
    return FALSE;
  if (number)
    *number = has_value(found)
                  ? tr_assembly_number(scene->subject.assembly, found.record->id, found.index)
                  : NAN;
  return TRUE;
}

gboolean trammel_scene_get_position(TrammelScene *scene, const char *point, double position[3],
                                    GError **error)
{
  g_auto(TrCall) call = {.error = error};
  const guint anchor = tr_call_find_point(&call, scene, point);
  for (guint axis = 0; anchor != TR_NONE && position && axis < 3; axis++)
    position[axis] = tr_solved_coordinate(scene->subject.assembly, anchor, axis);
  return anchor != TR_NONE;
}

static gboolean set_field(TrCall *call, TrammelScene *scene, Field field, const char *text)
{
  const TrSubject *subject = &scene->subject;
  if (field.record->master)
    return tr_call_refuse(call, _("A part’s source cannot be changed. Add another part."));
  const gboolean is_path = tr_record_file_field(field.record) == field.index;
  const gboolean held = tr_state_holds(subject->assembly->state);
  const gboolean has_arrived =
      tr_subject_set(subject, field.record->id, field.index, text, &call->cause);
  if (is_path) {
    tr_scene_load_assets(subject->document, NULL);
    scene->is_vetted = FALSE;
  }
  tr_handle_note_move(scene);
  return has_arrived && (!held || tr_subject_holds(subject, &call->cause));
}

gboolean trammel_scene_set_text(TrammelScene *scene, const char *name, const char *field,
                                const char *text, GError **error)
{
  g_auto(TrCall) call = {.error = error};
  Field found;
  return tr_call_may_have_text(&call, "text", text) &&
         find_field(&call, scene, name, field, &found) &&
         set_field(&call, scene, found, text && *text ? text : NULL);
}

gboolean trammel_scene_set_number(TrammelScene *scene, const char *name, const char *field,
                                  double number, GError **error)
{
  g_auto(TrCall) call = {.error = error};
  Field found;
  return tr_call_has_within(&call, "number", number, -TR_LARGEST_NUMBER, TR_LARGEST_NUMBER) &&
         find_field(&call, scene, name, field, &found) && is_numeric(&call, found) &&
         set_field(&call, scene, found, tr_number_exact(number).text);
}
