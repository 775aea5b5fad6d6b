#include "src/kinds/revision.h"

#include "src/kinds/common.h"
#include "src/model/error.h"
#include "src/model/evaluate.h"
#include "src/model/member-edit.h"
#include "src/model/mentions.h"
#include "src/model/names.h"

typedef struct {
  const char *part;
  const TrMaster *before, *after;
} Revision;

/* A new port becomes a point of the instance's own. That takes the id of the member that it was, so
 * what was attached there stays. A ground on a port is not lent, so the point gets one too. */
static TrId add_point_for(TrDocument *document, const TrRecord *instance, const TrMaster *master,
                          const TrRecord *port)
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
  TrId id = like->id;
  if (like == port) {
    id = tr_document_add(document, point);
  } else {
    g_autofree char *old_name = g_strdup(like->name);
    point->id = id;
    tr_document_rename_in_formulas(document, old_name, point->name);
    tr_document_replace(document, point);
  }
  if (tr_master_grounds(master, port->id))
    tr_document_add(document, tr_record_new(&tr_kind_fix, &id, 1));
  return id;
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
      operands[i] = add_point_for(document, instance, revision->after,
                                  tr_document_get(revision->after->document, port));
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
    const char *name = now && now->kind == old->kind ? now->name : NULL;
    if (!name)
      tr_record_unset(instance, i);
    instance->values[i].key = instance->values[i].is_set ? g_intern_string(name) : NULL;
  }
}

static gboolean is_of(const TrRecord *record, const char *part)
{
  return tr_record_is_instance(record) && !tr_record_is_member(record) &&
         g_str_equal(record->values[TR_INSTANCE_PART].text, part);
}

static void match_instances(TrDocument *document, const Revision *revision)
{
  for (TrId id = 0; id < tr_document_n_ids(document); id++) {
    const TrRecord *record = tr_document_get(document, id);
    if (!is_of(record, revision->part))
      continue;
    TrRecord *instance = tr_record_copy(record);
    match_ports(document, revision, instance);
    match_parameters(revision, instance);
    tr_document_replace(document, instance);
  }
}

static GArray *list_attachments(const TrDocument *scene, const char *part)
{
  GArray *points = tr_indices_new();
  TR_FOREACH_RECORD (record, scene)
    if (is_of(record, part))
      g_array_append_vals(points, record->operands, record->n_operands);
  return points;
}

/* A point that was only there to be a port goes with that port. */
static void remove_unused(TrDocument *scene, const GArray *points)
{
  g_autofree gboolean *is_used = g_new0(gboolean, tr_document_n_ids(scene) + 1);
  TR_FOREACH_RECORD (record, scene) {
    for (guint i = 0; i < record->n_operands; i++)
      is_used[record->operands[i]] = TRUE;
    for (guint i = 0; i < record->kind->n_fields; i++)
      if (tr_record_link(record, i) != TR_NONE)
        is_used[tr_record_link(record, i)] = TRUE;
  }
  g_autoptr(GArray) unused = tr_indices_new();
  for (guint i = 0; i < points->len; i++) {
    const TrRecord *point = tr_document_get(scene, g_array_index(points, TrId, i));
    if (point && !is_used[point->id] && !tr_record_is_member(point) &&
        !tr_document_has_equation_on(scene, point->id))
      tr_indices_add(unused, point->id);
  }
  tr_document_remove(scene, tr_indices_of(unused));
}

typedef struct {
  TrId part;
  guint n_within;
} User;

static gint compare_users(gconstpointer a, gconstpointer b)
{
  return (gint)((const User *)a)->n_within - (gint)((const User *)b)->n_within;
}

/* The parts that have it within them, however deep. Each comes after those within it. */
static GArray *list_users(const TrDocument *scene, const char *part)
{
  GArray *users = g_array_new(FALSE, FALSE, sizeof(User));
  TR_FOREACH_RECORD (other, scene) {
    if (!other->master || other->master->file)
      continue;
    g_autoptr(GPtrArray) within = g_ptr_array_new();
    tr_document_list_parts(other->master->document, scene, within);
    const User user = {other->id, within->len};
    if (g_ptr_array_find_with_equal_func(within, part, g_str_equal, NULL))
      g_array_append_val(users, user);
  }
  g_array_sort(users, compare_users);
  return users;
}

/* They may name its members. One that it breaks would break the file, even with no instance. */
static gboolean revise_users(TrDocument *scene, const Revision *revision, GError **error)
{
  g_autoptr(GArray) users = list_users(scene, revision->part);
  for (guint i = 0; i < users->len; i++) {
    const TrRecord *user = tr_document_get(scene, g_array_index(users, User, i).part);
    g_autoptr(TrDocument) design = tr_master_open(user->master, scene);
    match_instances(design, revision);
    if (!tr_document_evaluate(design, &(TrId){0}, error)) {
      g_prefix_error(error, "%s: ", user->name);
      return FALSE;
    }
    tr_document_set_master(scene, user->id, tr_master_new(g_steal_pointer(&design)));
  }
  return TRUE;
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
  g_autoptr(GArray) attachments = list_attachments(scene, before->name);
  match_instances(scene, &revision);
  if (!revise_users(scene, &revision, error) || !tr_document_evaluate(scene, &(TrId){0}, error))
    return FALSE;
  remove_unused(scene, attachments);
  return TRUE;
}
