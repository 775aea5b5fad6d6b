#include "src/model/member.h"

#include "src/model/equation.h"
#include "src/model/expansion.h"
#include "src/model/formula.h"
#include "src/model/operands.h"

#include <string.h>

static char *with_index(const char *name, gconstpointer data)
{
  return g_str_equal(name, "i") ? g_strdup_printf("%u", ((const TrCopy *)data)->index) : NULL;
}

char *tr_copy_formula(const TrCopy *copy, guint field)
{
  const char *formula = copy->instance->values[field].text;
  return copy->instance->values[TR_INSTANCE_COUNT].is_set
             ? tr_formula_map(formula, with_index, copy)
             : g_strdup(formula);
}

/* What the scene calls a record of the master. */
static char *name_in_scene(const TrCopy *copy, const TrRecord *source)
{
  const GArray *ports = copy->master->ports;
  for (guint i = 0; i < MIN(ports->len, copy->instance->n_operands); i++)
    if (g_array_index(ports, TrId, i) == source->id)
      return g_strdup(tr_document_get(copy->document, copy->instance->operands[i])->name);
  return g_strconcat(copy->prefix, source->name, NULL);
}

static TrId id_in_scene(const TrCopy *copy, TrId id)
{
  g_autofree char *name = name_in_scene(copy, tr_document_get(copy->master->document, id));
  const TrRecord *record = tr_document_find(copy->document, name);
  return record ? record->id : tr_document_add_stand_in(copy->document, name, 0);
}

/* The name may be followed by a part of the record, as in "A.x". */
static char *scoped(const char *name, gconstpointer data)
{
  const TrCopy *copy = data;
  const TrRecord *source = tr_document_find_subject(copy->master->document, name);
  g_autofree char *whole = source ? name_in_scene(copy, source) : NULL;
  return whole ? g_strconcat(whole, name + strlen(source->name), NULL) : NULL;
}

/* In an array, `i` is the index even if the master has a record of that name. */
static char *scoped_unless_index(const char *name, gconstpointer data)
{
  return g_str_equal(name, "i") ? NULL : scoped(name, data);
}

static void bring_into_scope(const TrCopy *copy, TrRecord *member)
{
  for (guint i = 0; i < member->n_operands; i++)
    member->operands[i] = id_in_scene(copy, member->operands[i]);
  for (guint i = 0; i < member->kind->n_fields; i++) {
    if (tr_record_link(member, i) != TR_NONE)
      tr_record_set_number(member, i, id_in_scene(copy, tr_record_link(member, i)));
    if (!tr_record_names_things(member, i))
      continue;
    const gboolean has_index = member->kind->fields[i].flags & TR_FIELD_INDEXED &&
                               member->values[TR_INSTANCE_COUNT].is_set;
    g_autofree char *formula = member->values[i].text;
    member->values[i].text =
        tr_formula_map(formula, has_index ? scoped_unless_index : scoped, copy);
  }
}

static void override(const TrCopy *copy, const char *name, TrRecord *member)
{
  const TrRecord *instance = copy->instance;
  for (guint i = TR_INSTANCE_OVERRIDE; i < instance->kind->n_fields; i++) {
    if (!instance->values[i].is_set || !g_str_equal(instance->values[i].key, name))
      continue;
    tr_record_set_number(member, 0, instance->values[i].number);
    member->values[0].text = instance->values[i].text ? tr_copy_formula(copy, i) : NULL;
  }
}

/* A gear's phase, say, is worked out afresh from the master's drawing as it is sited. It counts
 * from the gear's turns, which are a later field, so the last go first. */
static void derive_again(const TrCopy *copy, const TrRecord *source, TrRecord *member)
{
  for (guint i = member->kind->n_fields; i-- > 0;) {
    const TrField *field = &member->kind->fields[i];
    if (!field->derive || field->flags & (TR_FIELD_POSITIVE | TR_FIELD_NOT_NEGATIVE) ||
        tr_record_has_formula(member, i))
      continue;
    g_autofree TrVec3 *points = tr_record_drawing(copy->master->document, source);
    for (guint k = 0; k < source->n_operands; k++)
      points[k] = tr_siting_place(&copy->siting, points[k]);
    tr_record_set_number(member, i, field->derive(member, points));
  }
}

static void take_pose(TrRecord *member, const TrRecord *old)
{
  for (guint i = 0; i < member->kind->n_fields; i++) {
    const TrValue *value = &old->values[i];
    const gboolean is_new_axis =
        member->kind->provides == TR_SLOT_POINT && value->is_set != member->values[i].is_set;
    if (!(member->kind->fields[i].flags & TR_FIELD_POSE) || tr_record_has_formula(member, i) ||
        tr_record_has_formula(old, i) || is_new_axis)
      continue;
    if (value->shape)
      tr_record_set_vector(member, i, tr_record_vector(old, i, tr_axis(0)));
    else if (value->is_set)
      tr_record_set_number(member, i, value->number);
    else
      tr_record_unset(member, i);
  }
}

TrRecord *tr_member_new(const TrCopy *copy, const TrRecord *source, const TrRecord *old)
{
  TrRecord *member = tr_record_copy(source);
  const gboolean keeps_pose = old && old->kind == source->kind &&
                              (!tr_record_is_member(old) || old->origin.start == copy->start);
  member->origin =
      (TrOrigin){copy->instance->id, copy->index, source->id, copy->stamp, copy->start};
  member->line = copy->instance->line;
  g_clear_pointer(&member->comment, g_free);
  g_free(member->name);
  member->name = source->name ? g_strconcat(copy->prefix, source->name, NULL) : NULL;
  tr_record_site(member, &copy->siting);
  if (copy->siting.is_mirrored || copy->siting.degrees != 0)
    derive_again(copy, source, member);
  if (keeps_pose)
    take_pose(member, old);
  bring_into_scope(copy, member);
  if (source->kind->provides == TR_SLOT_NUMBER && source->name)
    override(copy, source->name, member);
  return member;
}
