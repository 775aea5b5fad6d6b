#include "src/formats/scene-draft.h"

#include "src/kinds/kinds.h"
#include "src/model/error.h"
#include "src/model/evaluate.h"
#include "src/model/expansion.h"
#include "src/model/names.h"
#include "src/model/operands.h"

#include <glib/gi18n-lib.h>

static gboolean fail_with_unknown_name(const TrDocument *document, const char *name, GError **error)
{
  TrGuess guess = {.typed = name};
  TR_FOREACH_RECORD (record, document)
    if (record->name)
      tr_guess_offer(&guess, record->name);
  g_autofree char *typed = tr_excerpt(name);
  g_autofree char *advice =
      strpbrk(name, ",;") ? g_strdup(_("Put spaces between words, not commas or semicolons."))
                          : g_strdup_printf(_("Add it with a line like “%s: point 0 0”."), typed);
  return tr_fail_with_guess(error, &guess, advice, _("Nothing is named “%s”."), typed);
}

/* A member of an instance is not there until that is expanded. */
static gboolean link_operands(const TrSceneDraft *draft, guint *line, GError **error)
{
  TrDocument *document = draft->document;
  const gboolean has_instances = tr_document_first_of(document, &tr_kind_instance) != NULL;
  guint next_name = 0;
  TR_FOREACH_RECORD (record, document) {
    *line = record->line;
    for (guint i = 0; i < record->n_operands; i++) {
      const char *name = g_ptr_array_index(draft->operand_names, next_name++);
      const TrRecord *operand = tr_document_find(document, name);
      if (!operand && !(has_instances && strchr(name, '.')))
        return fail_with_unknown_name(document, name, error);
      record->operands[i] = operand ? operand->id : tr_document_add_stand_in(document, name, *line);
    }
  }
  return TRUE;
}

static gboolean expand_and_check(TrDocument *document, guint *line, GError **error)
{
  TrId culprit = TR_NONE;
  for (TrId id = 0; id < tr_document_n_ids(document); id++)
    if (tr_record_is_instance(tr_document_get(document, id)))
      tr_document_give_name(document, id);
  if (!tr_document_expand(document, TR_EXPAND_CHANGED, &culprit, error)) {
    *line = tr_document_get(document, culprit)->line;
    return FALSE;
  }
  TR_FOREACH_RECORD (record, document) {
    *line = record->line;
    if (!tr_record_check_operands(document, record, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean apply_setting(const TrSceneDraft *draft, guint *line, const TrSetting *setting,
                              GError **error)
{
  TrRecord *record = (TrRecord *)tr_document_get(draft->document, setting->record);
  const TrKind *kind = tr_document_get(draft->document, record->operands[0])->kind;
  *line = record->line;
  const guint theirs = tr_kind_require_field(kind, setting->keyword, error);
  if (theirs == TR_NONE)
    return FALSE;
  const TrField *schema = &kind->fields[theirs];
  if (!tr_field_can_be_keyed(schema))
    return tr_fail(error, _("%s cannot be keyed."), schema->keyword);
  const guint field = tr_record_open_field(record, schema);
  if (field == TR_NONE)
    return tr_fail(error, _("One line cannot key so many fields. Put the rest on another."));
  if (record->values[field].is_set)
    return tr_fail(error, _("%s is given twice."), schema->keyword);
  return tr_record_parse_field(record, field, setting->text, error);
}

static gboolean apply_settings(const TrSceneDraft *draft, guint *line, GError **error)
{
  for (guint i = 0; i < draft->settings->len; i++)
    if (!apply_setting(draft, line, &g_array_index(draft->settings, TrSetting, i), error))
      return FALSE;
  return TRUE;
}

static void clear_setting(TrSetting *setting)
{
  g_free(setting->keyword);
  g_free(setting->text);
}

static gboolean fill_in_values(const TrSceneDraft *draft, guint *line, GError **error)
{
  TrDocument *document = draft->document;
  TrId culprit = TR_NONE;
  if (!tr_document_evaluate(document, &culprit, error)) {
    *line = tr_document_get(document, culprit)->line;
    return FALSE;
  }
  for (TrId id = 0; id < tr_document_n_ids(document); id++) {
    if (!tr_document_get(document, id) || !tr_record_wants_measuring(tr_document_get(document, id)))
      continue;
    g_autoptr(TrRecord) record = tr_record_copy(tr_document_get(document, id));
    *line = record->line;
    if (!tr_record_measure(document, record, error))
      return FALSE;
    tr_document_replace(document, g_steal_pointer(&record));
  }
  for (TrId id = 0; id < tr_document_n_ids(document); id++)
    if (tr_document_get(document, id) && tr_document_get(document, id)->kind->complete)
      tr_document_get(document, id)->kind->complete(document, id);
  return TRUE;
}

gboolean tr_scene_draft_finish(const TrSceneDraft *draft, guint *line, GError **error)
{
  return link_operands(draft, line, error) && expand_and_check(draft->document, line, error) &&
         apply_settings(draft, line, error) && fill_in_values(draft, line, error);
}

static TrSceneDraft *draft_new(void)
{
  TrSceneDraft *draft = g_new(TrSceneDraft, 1);
  *draft = (TrSceneDraft){tr_document_new(), g_ptr_array_new_with_free_func(g_free),
                          g_array_new(FALSE, FALSE, sizeof(TrSetting)), FALSE};
  g_array_set_clear_func(draft->settings, (GDestroyNotify)clear_setting);
  return draft;
}

static void draft_free(TrSceneDraft *draft)
{
  g_clear_pointer(&draft->document, tr_document_free);
  g_ptr_array_unref(draft->operand_names);
  g_array_unref(draft->settings);
  g_free(draft);
}

TrSceneDrafts tr_scene_drafts_make(void)
{
  return (TrSceneDrafts){
      draft_new(),
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)draft_free), 0};
}

void tr_scene_drafts_clear(TrSceneDrafts *drafts)
{
  g_hash_table_unref(drafts->masters);
  draft_free(drafts->scene);
}

TrSceneDraft *tr_scene_drafts_master(TrSceneDrafts *drafts, const char *part)
{
  if (!g_hash_table_contains(drafts->masters, part))
    g_hash_table_insert(drafts->masters, g_strdup(part), draft_new());
  return g_hash_table_lookup(drafts->masters, part);
}
