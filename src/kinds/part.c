#include "src/kinds/common.h"
#include "src/model/error.h"
#include "src/model/master.h"
#include "src/model/names.h"

static const TrField fields[] = {
    {.keyword = "file",
     .label = N_("File"),
     .help =
         N_("A scene that has the part. Left out, it is made of the records that end with in=NAME"),
     .type = TR_FIELD_FILE,
     .flags = TR_FIELD_OPTIONAL},
    {.keyword = "name",
     .label = N_("Name there"),
     .help =
         N_("Which part of that file. Left out, the one with this name, or else the whole scene"),
     .type = TR_FIELD_TEXT,
     .flags = TR_FIELD_OPTIONAL},
};

/* Its file is read with the scene, and not again. */
static const TrField *field_as_used(const TrDocument *document, const TrRecord *record, guint field)
{
  return NULL;
}

/* Returns whether there were any. */
static gboolean rename_uses(TrDocument *document, const char *old_name, const char *name)
{
  gboolean any = FALSE;
  for (TrId id = 0; id < tr_document_n_ids(document); id++) {
    const TrRecord *user = tr_document_get(document, id);
    if (!tr_record_is_instance(user) || tr_record_is_member(user) ||
        g_strcmp0(user->values[TR_INSTANCE_PART].text, old_name) != 0)
      continue;
    TrRecord *copy = tr_record_copy(user);
    tr_record_parse_field(copy, TR_INSTANCE_PART, name, NULL);
    tr_document_replace(document, copy);
    any = TRUE;
  }
  return any;
}

/* Instances that were named after it, as "leg2" is, follow it. */
static void rename_namesakes(TrDocument *document, const char *old_name, const char *name)
{
  for (TrId id = 0; id < tr_document_n_ids(document); id++) {
    const TrRecord *user = tr_document_get(document, id);
    if (!tr_record_is_instance(user) ||
        !g_str_equal(user->values[TR_INSTANCE_PART].text, old_name) ||
        !g_str_has_prefix(user->name, old_name))
      continue;
    const char *number = user->name + strlen(old_name);
    g_autofree char *new_name = g_strconcat(name, number, NULL);
    if (*number && strspn(number, "0123456789") == strlen(number))
      tr_document_rename(document, id, new_name, NULL);
  }
}

static void rename_part(TrDocument *document, TrId id, const char *name)
{
  g_autoptr(TrRecord) part = tr_record_copy(tr_document_get(document, id));
  rename_namesakes(document, part->name, name);
  rename_uses(document, part->name, name);
  for (TrId other = 0; other < tr_document_n_ids(document); other++) {
    const TrRecord *record = tr_document_get(document, other);
    g_autoptr(TrDocument) design = record && record->master && !record->master->file
                                       ? tr_master_open(record->master, document)
                                       : NULL;
    if (design && rename_uses(design, part->name, name))
      tr_document_set_master(document, other, tr_master_new(g_steal_pointer(&design)));
  }
  const TrMaster *master = part->master;
  if (master && master->file && master->document != master->file->document &&
      !part->values[TR_MASTER_NAME].is_set) {
    tr_record_parse_field(part, TR_MASTER_NAME, part->name, NULL);
    tr_document_replace(document, g_steal_pointer(&part));
  }
}

static gboolean uses_only_known_parts(const TrDocument *document, const TrRecord *part,
                                      GError **error)
{
  TR_FOREACH_RECORD (record, part->master->document)
    if (tr_record_is_instance(record) && !tr_record_is_member(record) &&
        !tr_document_find_part(document, record->values[TR_INSTANCE_PART].text))
      return tr_fail(error, _("There is no part “%s”."), record->values[TR_INSTANCE_PART].text);
  return TRUE;
}

static gboolean check_all(const TrDocument *document, TrId *culprit, GError **error)
{
  TR_FOREACH_RECORD (record, document) {
    *culprit = record->id;
    if (record->master && !record->master->file && !uses_only_known_parts(document, record, error))
      return FALSE;
  }
  return TRUE;
}

const TrKind tr_kind_part = {
    .keyword = "part",
    .operands = "",
    .label = N_("Part"),
    .help = N_("A design that can be placed many times"),
    .provides = TR_SLOT_MASTER,
    .name_stem = "part",
    TR_FIELDS(fields),
    .field_as_used = field_as_used,
    .check_all = check_all,
    .rename = rename_part,
    .icon = "M8 1.5 L14 5 L14 11 L8 14.5 L2 11 L2 5 Z M2 5 L8 8.3 L14 5 M8 8.3 L8 14.5",
};
