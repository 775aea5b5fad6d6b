#include "src/model/member-edit.h"

#include "src/model/error.h"
#include "src/model/evaluate.h"
#include "src/model/formula.h"
#include "src/model/links.h"
#include "src/model/names.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The part that a member is of, unless that is in another file. */
static const TrRecord *own_part_of(const TrDocument *document, const TrRecord *member)
{
  const TrRecord *nearest = NULL;
  while (tr_record_is_member(member)) {
    member = tr_document_get(document, member->origin.instance);
    const TrRecord *part = tr_document_find(document, member->values[TR_INSTANCE_PART].text);
    if (!part || !part->master || part->master->file)
      return NULL;
    nearest = nearest ? nearest : part;
  }
  return nearest;
}

static gboolean is_mirrored(const TrDocument *document, const TrRecord *member)
{
  gboolean mirrored = FALSE;
  while (tr_record_is_member(member)) {
    member = tr_document_get(document, member->origin.instance);
    mirrored ^= tr_record_number(member, TR_INSTANCE_MIRROR) != 0;
  }
  return mirrored;
}

static char *without_prefix(const char *name, gconstpointer prefix)
{
  return g_str_has_prefix(name, prefix) ? g_strdup(name + strlen(prefix)) : NULL;
}

static char *prefix_of(const TrDocument *document, const TrRecord *member)
{
  const TrRecord *instance = tr_document_get(document, member->origin.instance);
  return tr_instance_prefix(instance->name, instance->values[TR_INSTANCE_COUNT].is_set,
                            member->origin.copy);
}

static gboolean set_as_in(TrRecord *record, guint field, const char *text, GError **error)
{
  if (!text)
    tr_record_unset(record, field);
  else if (tr_record_parse_field(record, field, text, error))
    tr_record_make_way(record, field);
  else
    return FALSE;
  return TRUE;
}

static gboolean override_parameter(TrDocument *document, const TrRecord *member, const char *text,
                                   GError **error)
{
  g_autoptr(TrRecord) instance = tr_record_copy(tr_document_get(document, member->origin.instance));
  g_autofree char *prefix = prefix_of(document, member);
  if (tr_record_is_member(instance) || instance->values[TR_INSTANCE_COUNT].is_set)
    return tr_fail(error, _("Set this on “%s”, for all of its copies, or edit its part."),
                   tr_record_root(document, member)->name);
  const guint field = tr_instance_override(instance, member->name + strlen(prefix));
  if (field == TR_NONE)
    return tr_fail(error, _("An instance can set %d parameters at most."), TR_MOST_OVERRIDES);
  if (!set_as_in(instance, field, text, error))
    return FALSE;
  tr_document_replace(document, g_steal_pointer(&instance));
  return TRUE;
}

/* Whether the member has the field just as its master does, wherever it is put. */
static gboolean is_unsited(const TrDocument *document, const TrRecord *member, guint field)
{
  const TrField *schema = &member->kind->fields[field];
  if (schema->type == TR_FIELD_CHOICE ||
      schema->flags & (TR_FIELD_POSITIVE | TR_FIELD_NOT_NEGATIVE | TR_FIELD_EQUATION))
    return TRUE;
  if (schema->type != TR_FIELD_NUMBER || schema->derive ||
      (is_mirrored(document, member) && (schema->unit != TR_UNIT_LENGTH || member->kind->site)))
    return FALSE;
  return schema->unit != TR_UNIT_FORCE && !(schema->flags & TR_FIELD_POSE) &&
         member->kind->glyph != TR_GLYPH_GROUND && member->kind->glyph != TR_GLYPH_TEXT;
}

static gboolean change_master(TrDocument *document, const TrRecord *member, guint field,
                              const char *text, GError **error)
{
  const TrRecord *part = own_part_of(document, member);
  if (!part)
    return tr_fail(error, _("This belongs to a part that is kept elsewhere. Change it there, or "
                            "detach the instance."));
  if (tr_record_is_instance(member) || !is_unsited(document, member, field))
    return tr_fail(error, _("Edit the part “%s” to change this, or detach the instance."),
                   part->name);
  g_autoptr(TrDocument) design = tr_master_open(part->master, document);
  g_autoptr(TrRecord) source = tr_record_copy(tr_document_get(design, member->origin.source));
  g_autofree char *prefix = prefix_of(document, member);
  g_autofree char *own_text = text ? tr_formula_map(text, without_prefix, prefix) : NULL;
  TrId culprit = TR_NONE;
  if (!set_as_in(source, field, own_text, error))
    return FALSE;
  tr_document_replace(design, g_steal_pointer(&source));
  if (!tr_document_evaluate(design, &culprit, error))
    return FALSE;
  tr_document_set_master(document, part->id, tr_master_new(g_steal_pointer(&design)));
  return TRUE;
}

gboolean tr_document_change(TrDocument *document, TrRecord *changed, guint field, GError **error)
{
  g_autoptr(TrRecord) record = changed;
  const gboolean is_own =
      !tr_record_is_member(record) ||
      (record->kind->fields[field].flags & TR_FIELD_POSE && !tr_record_has_formula(record, field) &&
       !tr_record_has_formula(tr_document_get(document, record->id), field));
  if (is_own) {
    tr_document_replace(document, g_steal_pointer(&record));
    return TRUE;
  }
  g_autofree char *text =
      record->values[field].is_set ? tr_document_format_field(document, record, field) : NULL;
  return record->kind->provides == TR_SLOT_NUMBER
             ? override_parameter(document, record, text, error)
             : change_master(document, record, field, text, error);
}

void tr_document_name_member(TrDocument *document, TrId id)
{
  const TrRecord *part = own_part_of(document, tr_document_get(document, id));
  if (!part)
    return;
  TrRecord *member = tr_record_copy(tr_document_get(document, id));
  TrDocument *design = tr_master_open(part->master, document);
  tr_document_give_name(design, member->origin.source);
  g_autofree char *prefix = prefix_of(document, member);
  member->name = g_strconcat(prefix, tr_document_get(design, member->origin.source)->name, NULL);
  tr_document_replace(document, member);
  tr_document_set_master(document, part->id, tr_master_new(design));
}

static char *as_detached(const char *name, gconstpointer names)
{
  const char *whole = g_hash_table_lookup((GHashTable *)names, name);
  const char *dot = whole ? NULL : strrchr(name, '.');
  g_autofree char *stem = dot ? g_strndup(name, (gsize)(dot - name)) : NULL;
  whole = stem ? g_hash_table_lookup((GHashTable *)names, stem) : whole;
  return whole ? g_strconcat(whole, dot, NULL) : NULL;
}

/* Names lose their dots, or a later instance could take them for its own. */
static void free_member(TrDocument *document, TrId id, GHashTable *names)
{
  TrRecord *record = tr_record_copy(tr_document_get(document, id));
  record->origin = (TrOrigin){.instance = TR_NONE};
  record->line = 0;
  if (record->name) {
    g_autofree char *plain = g_strdelimit(g_strdup(record->name), ".", '_');
    char *name = tr_document_name_after(document, plain, record->kind->keyword);
    g_hash_table_insert(names, record->name, g_strdup(name));
    record->name = name;
  }
  tr_document_replace(document, record);
}

static void follow_names(TrDocument *document, TrId id, GHashTable *names)
{
  const TrRecord *record = tr_document_get(document, id);
  g_autoptr(TrRecord) copy = record ? tr_record_copy(record) : NULL;
  for (guint i = 0; copy && i < copy->kind->n_fields; i++)
    if (tr_record_names_things(copy, i)) {
      g_autofree char *formula = copy->values[i].text;
      copy->values[i].text = tr_formula_map(formula, as_detached, names);
    }
  if (copy && !tr_record_equal(copy, record))
    tr_document_replace(document, g_steal_pointer(&copy));
}

void tr_document_detach(TrDocument *document, TrId instance)
{
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GArray) members = tr_indices_new();
  TR_FOREACH_RECORD (record, document)
    if (!tr_record_is_instance(record) && tr_record_root(document, record)->id == instance)
      tr_indices_add(members, record->id);
  for (guint i = 0; i < members->len; i++)
    free_member(document, g_array_index(members, TrId, i), names);
  for (TrId id = 0; id < tr_document_n_ids(document); id++)
    follow_names(document, id, names);
  tr_document_remove(document, (TrIndices){&instance, 1});
}

void tr_document_name_posed(TrDocument *document)
{
  for (TrId id = 0; id < tr_document_n_ids(document); id++) {
    const TrRecord *record = tr_document_get(document, id);
    if (record && !tr_record_is_member(record) &&
        tr_kind_flagged_field(record->kind, TR_FIELD_POSE) != TR_NONE)
      tr_document_give_name(document, id);
  }
}
