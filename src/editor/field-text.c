/* What an entry shows for a field. */
#include "src/editor/commands.h"
#include "src/editor/directing.h"
#include "src/editor/keying.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/model/links.h"
#include "src/model/master.h"
#include "src/model/names.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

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
  return g_strdup(tr_number_rounded(is_noise ? 0 : number, TR_SHOWN_DIGITS).text);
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
  if (field == TR_NAME_FIELD)
    return g_strdup("");
  const TrRecord *record = tr_document_get(self->document, id);
  if (tr_record_is_instance(record) && record->values[field].key)
    return parameter_hint(self->document, record, field);
  if (record->kind->fields[field].flags & TR_FIELD_EQUATION)
    return g_strdup(_("As in y = 2*x"));
  if (record->kind == &tr_kind_actor || record->kind == &tr_kind_action)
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
