#include "src/model/names.h"

#include "src/model/error.h"
#include "src/model/formula.h"
#include "src/model/joints.h"
#include "src/model/master.h"
#include "src/model/member-edit.h"
#include "src/model/mentions.h"

#include <glib/gi18n-lib.h>

enum { MOST_OPERANDS_IN_A_TITLE = 6 };

gboolean tr_document_check_name(const TrDocument *document, const char *name, TrId owner,
                                GError **error)
{
  if (!*name)
    return tr_fail(error, _("A name cannot be empty."));
  if (g_utf8_strlen(name, -1) > TR_LONGEST_NAME)
    return tr_fail(error, _("A name can have %d characters at most."), TR_LONGEST_NAME);
  const TrRecord *other = tr_document_find(document, name);
  if (!other || other->id == owner)
    return TRUE;
  if (owner == TR_NONE && other->line > 0)
    return tr_fail(error, _("The name “%s” is already used on line %u. Rename one of them."), name,
                   other->line);
  return tr_fail(error, _("The name “%s” is already used."), name);
}

char *tr_document_fresh_name(const TrDocument *document, const char *stem, guint *counter)
{
  guint from_start = 0;
  for (counter = counter ? counter : &from_start;;) {
    const guint n = (*counter)++;
    const guint round = *stem ? n : n / 26;
    g_autoptr(GString) name = g_string_new(stem);
    if (!*stem)
      g_string_append_c(name, (char)('A' + n % 26));
    if (round > 0)
      g_string_append_printf(name, "%u", round + 1);
    if (!tr_document_find(document, name->str))
      return g_strdup(name->str);
  }
}

void tr_document_rename_in_formulas(TrDocument *document, const char *old_name,
                                    const char *new_name)
{
  for (TrId id = 0; id < tr_document_n_ids(document); id++)
    for (guint i = 0;
         tr_document_get(document, id) && i < tr_document_get(document, id)->kind->n_fields; i++) {
      const TrRecord *record = tr_document_get(document, id);
      if (!tr_record_names_things(record, i) || !strstr(record->values[i].text, old_name))
        continue;
      TrRecord *copy = tr_record_copy(record);
      g_free(copy->values[i].text);
      copy->values[i].text = tr_formula_rename(record->values[i].text, old_name, new_name);
      tr_document_replace(document, copy);
    }
}

/* Weights know their bones by name. */
static void rename_in_assets(TrDocument *document, const char *old_name, const char *new_name)
{
  for (TrId id = 0; id < tr_document_n_ids(document); id++) {
    const TrRecord *record = tr_document_get(document, id);
    const TrAsset *asset =
        record && record->kind->provides == TR_SLOT_SKIN ? tr_record_asset(record) : NULL;
    g_autoptr(TrAsset) renamed = asset ? tr_asset_rename_joint(asset, old_name, new_name) : NULL;
    if (renamed)
      tr_document_set_asset(document, id, renamed);
  }
}

static gboolean needs_name(const TrDocument *document, const TrRecord *record)
{
  TR_FOREACH_RECORD (other, document)
    if (tr_indices_contain((TrIndices){other->operands, other->n_operands}, record->id))
      return TRUE;
  return record->kind->name_stem != NULL;
}

gboolean tr_document_rename(TrDocument *document, TrId id, const char *name, GError **error)
{
  const TrRecord *record = tr_document_get(document, id);
  const TrKind *kind = record->kind;
  if (tr_record_is_member(record))
    return tr_fail(error, _("It has its name from its instance and its part. Rename it there."));
  if ((*name || needs_name(document, record)) && !tr_document_check_name(document, name, id, error))
    return FALSE;
  if (!tr_formula_is_name(name) && kind->provides != TR_SLOT_NUMBER &&
      tr_document_has_equation_on(document, id))
    return tr_fail(error, _("An equation names it, so its name must be letters, digits and _, and "
                            "start with no digit."));
  if (kind->provides == TR_SLOT_NUMBER) {
    if (g_ascii_strcasecmp(name, "pi") == 0)
      return tr_fail(error, _("The name “%s” is already used."), name);
    if (!tr_formula_is_name(name))
      return tr_fail(error, _("A parameter’s name is letters, digits and _, and starts with no "
                              "digit."));
  }
  g_autofree char *named = g_strdup(record->name);
  if (named && *name && tr_formula_is_name(named))
    tr_document_rename_in_formulas(document, named, name);
  if (*name && tr_kind_fills(kind, TR_SLOT_BODY)) {
    g_autofree char *old_name = tr_record_joint_name(tr_document_get(document, id));
    rename_in_assets(document, old_name, name);
  }
  if (kind->rename)
    kind->rename(document, id, name);
  TrRecord *copy = tr_record_copy(tr_document_get(document, id));
  g_free(copy->name);
  copy->name = *name ? g_strdup(name) : NULL;
  tr_document_replace(document, copy);
  return TRUE;
}

char *tr_record_describe(const TrDocument *document, const TrRecord *record)
{
  /* An action is known by its verb. */
  GString *text = g_string_new(
      Q_(record->kind->slots[0] == TR_SLOT_ACTOR
             ? record->kind->fields[0].choices[(guint)tr_record_number(record, 0)].label
             : record->kind->label));
  if (record->kind->slots[0] == TR_SLOT_BONES)
    return g_string_free(text, FALSE);
  if (tr_record_is_instance(record)) {
    g_string_append_printf(text, " · %s", record->values[TR_INSTANCE_PART].text);
    return g_string_free(text, FALSE);
  }
  /* A strip has no operands, and is known by its clip, as an equation is by its text. */
  if ((record->kind->is_timing || record->kind->glyph == TR_GLYPH_LAW) && record->n_operands == 0 &&
      record->values[0].text)
    g_string_append_printf(text, " %s", record->values[0].text);
  for (guint i = 0; i < MIN(record->n_operands, MOST_OPERANDS_IN_A_TITLE); i++)
    g_string_append_printf(text, " %s", tr_document_get(document, record->operands[i])->name);
  if (record->n_operands > MOST_OPERANDS_IN_A_TITLE)
    g_string_append(text, " …");
  return g_string_free(text, FALSE);
}

char *tr_record_title(const TrDocument *document, const TrRecord *record)
{
  return record->name ? g_strdup(record->name) : tr_record_describe(document, record);
}

char *tr_record_reference(const TrRecord *record)
{
  return record->name ? g_strdup(record->name) : g_strdup_printf("line %u", record->line);
}

char *tr_record_joint_name(const TrRecord *record)
{
  return record->name ? g_strdup(record->name)
                      : g_strdup_printf("%s #%u", record->kind->keyword, record->id);
}

void tr_document_give_name(TrDocument *document, TrId id)
{
  const TrRecord *record = tr_document_get(document, id);
  if (record->name)
    return;
  if (tr_record_is_member(record)) {
    tr_document_name_member(document, id);
    return;
  }
  const char *stem = record->kind->name_stem ? record->kind->name_stem : record->kind->keyword;
  g_autofree char *name = tr_document_fresh_name(document, stem, NULL);
  tr_document_rename(document, id, name, NULL);
}

char *tr_document_name_after(const TrDocument *document, const char *text, const char *otherwise)
{
  enum { ROOM_FOR_A_NUMBER = 10 };
  g_autofree char *start =
      g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), TR_LONGEST_NAME - ROOM_FOR_A_NUMBER));
  if (*text && tr_document_check_name(document, text, TR_NONE, NULL))
    return g_strdup(text);
  return tr_document_fresh_name(document, *start ? g_strdelimit(start, "\r\n", ' ') : otherwise,
                                NULL);
}
