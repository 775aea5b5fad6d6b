#include "src/kinds/revision.h"

#include "src/kinds/common.h"
#include "src/model/error.h"
#include "src/model/evaluate.h"
#include "src/model/member-edit.h"
#include "src/model/names.h"

typedef struct {
  const char *part;
  const TrMaster *before, *after;
} Revision;

/* A new port becomes a point of the instance's own, where it had that member. */
static TrId add_point_for(TrDocument *document, const TrRecord *instance, const TrRecord *port)
{
  TrRecord *point = tr_record_new(&tr_kind_point, NULL, 0);
  const TrRecord *like = port;
  TR_FOREACH_RECORD (member, document)
    if (member->origin.instance == instance->id && member->origin.source == port->id &&
        member->kind == port->kind)
      like = member;
  if (tr_record_is_spatial(like))
    tr_record_set_number(point, 2, 0);
  tr_record_set_position(point, tr_record_position(like));
  point->name = tr_document_fresh_name(document, "", NULL);
  return tr_document_add(document, point);
}

static TrId old_operand(const Revision *revision, const TrRecord *instance, TrId port)
{
  for (guint i = 0; i < instance->n_operands; i++)
    if (g_array_index(revision->before->ports, TrId, i) == port)
      return instance->operands[i];
  return TR_NONE;
}

/* An array's copies would all share a point, so its last ports stay their own. */
static void match_ports(TrDocument *document, const Revision *revision, TrRecord *instance)
{
  const GArray *ports = revision->after->ports;
  guint n = ports->len;
  while (n > 0 && instance->values[TR_INSTANCE_COUNT].is_set &&
         old_operand(revision, instance, g_array_index(ports, TrId, n - 1)) == TR_NONE)
    n--;
  TrId *operands = g_new0(TrId, n + 1);
  for (guint i = 0; i < n; i++) {
    const TrId port = g_array_index(ports, TrId, i);
    operands[i] = old_operand(revision, instance, port);
    if (operands[i] == TR_NONE)
      operands[i] =
          add_point_for(document, instance, tr_document_get(revision->after->document, port));
  }
  /* Its place was that of its first port. */
  const gboolean has_new_origin =
      n > 0 && (instance->n_operands == 0 || operands[0] != instance->operands[0]);
  for (guint field = TR_INSTANCE_X; field <= TR_INSTANCE_Z && has_new_origin; field++)
    if (!tr_record_has_formula(instance, field))
      tr_record_unset(instance, field);
  g_free(instance->operands);
  instance->operands = operands;
  instance->n_operands = n;
}

static void match_parameters(const Revision *revision, TrRecord *instance)
{
  for (guint i = TR_INSTANCE_OVERRIDE; i < instance->kind->n_fields; i++) {
    const char *key = instance->values[i].key;
    const TrRecord *old = key ? tr_document_find(revision->before->document, key) : NULL;
    const TrRecord *now = old ? tr_document_get(revision->after->document, old->id) : NULL;
    if (!now || now->kind != old->kind || !now->name)
      tr_record_unset(instance, i);
    instance->values[i].key = instance->values[i].is_set ? g_intern_string(now->name) : NULL;
  }
}

/* Returns whether there were any. */
static gboolean match_instances(TrDocument *document, const Revision *revision)
{
  gboolean any = FALSE;
  for (TrId id = 0; id < tr_document_n_ids(document); id++) {
    const TrRecord *record = tr_document_get(document, id);
    if (!tr_record_is_instance(record) || tr_record_is_member(record) ||
        !g_str_equal(record->values[TR_INSTANCE_PART].text, revision->part))
      continue;
    TrRecord *instance = tr_record_copy(record);
    match_ports(document, revision, instance);
    match_parameters(revision, instance);
    tr_document_replace(document, instance);
    any = TRUE;
  }
  return any;
}

/* Settings and plots only served while it was edited. */
static gboolean take_out_strangers(TrDocument *scene, TrDocument *design, GError **error)
{
  g_autoptr(GArray) strangers = tr_indices_new();
  TR_FOREACH_RECORD (record, design) {
    if (tr_kind_suits_parts(record->kind))
      continue;
    if (!record->master && !record->kind->single && record->kind != &tr_kind_plot) {
      g_autofree char *title = tr_record_title(design, record);
      return tr_fail(error, _("A part cannot have a “%s”. Delete %s first."), record->kind->keyword,
                     title);
    }
    if (record->master && !tr_document_check_name(scene, record->name, TR_NONE, error))
      return FALSE;
    if (record->master)
      tr_document_add(scene, tr_record_copy(record));
    tr_indices_add(strangers, record->id);
  }
  tr_document_remove(design, tr_indices_of(strangers));
  return TRUE;
}

gboolean tr_part_revise(TrDocument *scene, TrId part, const TrDocument *design, GError **error)
{
  g_autoptr(TrRecord) before = tr_record_copy(tr_document_get(scene, part));
  g_autoptr(TrDocument) kept = tr_document_copy_with_remarks(design);
  if (!take_out_strangers(scene, kept, error))
    return FALSE;
  g_autoptr(GPtrArray) used = g_ptr_array_new();
  tr_document_list_parts(kept, scene, used);
  if (g_ptr_array_find_with_equal_func(used, before->name, g_str_equal, NULL))
    return tr_fail(error, _("The part “%s” contains itself."), before->name);
  tr_document_name_posed(kept);
  TrMaster *after = tr_master_new(g_steal_pointer(&kept));
  tr_document_set_master(scene, part, after);
  const Revision revision = {before->name, before->master, after};
  match_instances(scene, &revision);
  for (TrId id = 0; id < tr_document_n_ids(scene); id++) {
    const TrRecord *other = tr_document_get(scene, id);
    g_autoptr(TrDocument) outer = other && other->master && !other->master->file
                                      ? tr_master_open(other->master, scene)
                                      : NULL;
    if (outer && match_instances(outer, &revision)) {
      /* One that it breaks would break the file, even if no instance of it shows that. */
      if (!tr_document_evaluate(outer, &(TrId){0}, error)) {
        g_prefix_error(error, "%s: ", other->name);
        return FALSE;
      }
      tr_document_set_master(scene, id, tr_master_new(g_steal_pointer(&outer)));
    }
  }
  return tr_document_evaluate(scene, &(TrId){0}, error);
}
