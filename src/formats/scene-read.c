#include "src/formats/paths.h"
#include "src/formats/scene-words.h"
#include "src/formats/scene.h"
#include "src/formats/text.h"
#include "src/kinds/kinds.h"
#include "src/model/error.h"
#include "src/model/evaluate.h"
#include "src/model/names.h"
#include "src/model/operands.h"

#include <glib/gi18n-lib.h>

/* A field of a record's operand, which may not have been read yet. */
typedef struct {
  TrId record;
  char *keyword, *text;
} Setting;

typedef struct {
  TrDocument *document;
  GArray *words;
  GPtrArray *operand_names; /* of every record in turn, as records may come in any order */
  GArray *settings;
  guint line;
  gboolean has_version;
} Reader;

static const TrWord *word_at(const Reader *reader, guint index)
{
  return &g_array_index(reader->words, TrWord, index);
}

static gboolean read_version(const Reader *reader, GError **error)
{
  if (g_ascii_strcasecmp(word_at(reader, 0)->text, "trammel") != 0)
    return tr_fail(error, _("A scene starts with the line “trammel 1”. If this line is a title, "
                            "put # before it."));
  const char *number = reader->words->len == 2 ? word_at(reader, 1)->text : "";
  guint64 version = 0;
  if (!g_ascii_string_to_unsigned(number, 10, 1, G_MAXUINT64, &version, NULL))
    return tr_fail(error, _("The format’s version is not understood. Write “trammel 1”."));
  if (version > TR_SCENE_VERSION)
    return tr_fail(error,
                   _("The scene has format version %s, and this Trammel reads up to %d. "
                     "Open it with a newer one."),
                   number, TR_SCENE_VERSION);
  return TRUE;
}

static const TrKind *read_kind(const Reader *reader, guint index, GError **error)
{
  if (index == reader->words->len || word_at(reader, index)->mark) {
    tr_fail(error, _("A kind of record is missing. Write, for example, “A: point 0 0”."));
    return NULL;
  }
  const char *keyword = word_at(reader, index)->text;
  const TrKind *kind = tr_kind_find(keyword);
  if (kind)
    return kind;
  TrGuess guess = {.typed = keyword};
  for (guint i = 0; tr_kinds[i]; i++)
    tr_guess_offer(&guess, tr_kinds[i]->keyword);
  const gboolean lacks_colon =
      index == 0 && reader->words->len > 1 && tr_kind_find(word_at(reader, 1)->text);
  const char *advice = strpbrk(keyword, ",;")
                           ? _("Put spaces between words, not commas or semicolons.")
                           : _("A comment starts with #.");
  g_autofree char *typed = tr_excerpt(keyword);
  tr_fail_with_guess(error, lacks_colon ? &(TrGuess){0} : &guess,
                     lacks_colon ? _("If it is a name, put a colon after it.") : advice,
                     _("There is no kind of record “%s”."), typed);
  return NULL;
}

/* The end of the run of words from `first` that are not the keyword of a field. */
static guint end_of_plain_words(const Reader *reader, guint first)
{
  while (first < reader->words->len && !word_at(reader, first)->mark)
    first++;
  return first;
}

/* A formula or a list may have spaces in it. */
static char *join_words(const Reader *reader, guint first, guint end)
{
  GString *text = g_string_new(word_at(reader, first)->text);
  for (guint i = first + 1; i < end; i++)
    g_string_append_printf(text, " %s", word_at(reader, i)->text);
  return g_string_free(text, FALSE);
}

static gboolean read_value(const Reader *reader, TrRecord *record, guint field, guint first,
                           guint end, GError **error)
{
  const char *keyword = record->kind->fields[field].keyword;
  if (record->values[field].is_set)
    return tr_fail(error, _("%s is given twice."), keyword);
  if (first == end)
    return tr_fail(error, _("%s= has no value."), keyword);
  if (end == first + 1)
    return tr_record_parse_field(record, field, word_at(reader, first)->text, error);
  g_autofree char *text = join_words(reader, first, end);
  return tr_record_parse_field(record, field, text, error);
}

static gboolean put_off_setting(const Reader *reader, guint first, guint end, GError **error)
{
  g_autofree char *typed = tr_excerpt(word_at(reader, first)->text);
  if (first + 1 == end)
    return tr_fail(error, _("%s= has no value."), typed);
  const Setting setting = {tr_document_n_ids(reader->document),
                           g_strdup(word_at(reader, first)->text),
                           join_words(reader, first + 1, end)};
  g_array_append_val(reader->settings, setting);
  return TRUE;
}

static gboolean read_named_field(const Reader *reader, TrRecord *record, guint first, guint end,
                                 GError **error)
{
  const char *keyword = word_at(reader, first)->text;
  if (tr_kind_find_field(record->kind, keyword) == TR_NONE &&
      tr_kind_flagged_field(record->kind, TR_FIELD_OPEN) != TR_NONE)
    return put_off_setting(reader, first, end, error);
  const guint field = tr_kind_require_field(record->kind, keyword, error);
  return field != TR_NONE && read_value(reader, record, field, first + 1, end, error);
}

static gboolean fail_with_usage(const TrKind *kind, GError **error)
{
  return tr_fail(error, _("“%s” has too few or too many words. Write: %s %s"), kind->keyword,
                 kind->keyword, *kind->operands ? kind->operands : "FIELD=VALUE");
}

static gboolean read_bare_fields(const Reader *reader, TrRecord *record, guint first, guint end,
                                 GError **error)
{
  const TrKind *kind = record->kind;
  for (guint field = 0; first < end; field++) {
    if (field == kind->n_fields || !(kind->fields[field].flags & TR_FIELD_BARE))
      return fail_with_usage(kind, error);
    const guint stop = kind->fields[field].flags & TR_FIELD_PLAIN ? first + 1 : end;
    if (!read_value(reader, record, field, first, stop, error))
      return FALSE;
    first = stop;
  }
  return TRUE;
}

static gboolean read_named_fields(const Reader *reader, TrRecord *record, guint first,
                                  GError **error)
{
  while (first < reader->words->len) {
    if (word_at(reader, first)->mark != '=')
      return tr_fail(error, _("A colon belongs only after the name at the start of a line. Write "
                              "fields as FIELD=VALUE."));
    const guint end = end_of_plain_words(reader, first + 1);
    if (!read_named_field(reader, record, first, end, error))
      return FALSE;
    first = end;
  }
  return TRUE;
}

static gboolean read_record(Reader *reader, const char *comment, GError **error)
{
  const char *name = word_at(reader, 0)->mark == ':' ? word_at(reader, 0)->text : NULL;
  const TrKind *kind = read_kind(reader, name != NULL, error);
  if (!kind || (name && !tr_document_check_name(reader->document, name, TR_NONE, error)))
    return FALSE;
  if (kind->single && tr_document_first_of(reader->document, kind))
    return tr_fail(error, _("There is already a “%s” on line %u. Merge the two."), kind->keyword,
                   tr_document_first_of(reader->document, kind)->line);
  if (tr_document_n_ids(reader->document) == TR_MOST_RECORDS)
    return tr_fail(error, _("A scene can have %d records at most."), TR_MOST_RECORDS);

  const guint first = 1U + (name != NULL);
  const guint end = end_of_plain_words(reader, first);
  const guint n_operands = MIN(end - first, tr_kind_most_operands(kind));
  if (n_operands < tr_kind_least_operands(kind))
    return fail_with_usage(kind, error);
  g_autoptr(TrRecord) record = tr_record_new(kind, NULL, n_operands);
  if (!read_bare_fields(reader, record, first + n_operands, end, error) ||
      !read_named_fields(reader, record, end, error))
    return FALSE;
  for (guint i = 0; i < n_operands; i++)
    g_ptr_array_add(reader->operand_names,
                    g_steal_pointer(&g_array_index(reader->words, TrWord, first + i).text));
  record->name = g_strdup(name);
  record->comment = g_strdup(comment);
  record->line = reader->line;
  tr_document_add(reader->document, g_steal_pointer(&record));
  return TRUE;
}

static gboolean read_line(Reader *reader, char *line, GError **error)
{
  const char *comment = NULL;
  if (!tr_words_split(g_strchomp(line), reader->words, &comment, error))
    return FALSE;
  const TrId next = reader->has_version ? tr_document_n_ids(reader->document) : TR_NONE;
  if (reader->words->len > 0 && reader->has_version)
    return read_record(reader, comment, error);
  if (reader->words->len == 0 || comment)
    tr_document_add_remark(reader->document, next, comment ? comment : "");
  if (reader->words->len == 0)
    return TRUE;
  reader->has_version = TRUE;
  return read_version(reader, error);
}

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

static gboolean link_operands(Reader *reader, GError **error)
{
  guint next_name = 0;
  TR_FOREACH_RECORD (record, reader->document) {
    reader->line = record->line;
    for (guint i = 0; i < record->n_operands; i++) {
      const char *name = g_ptr_array_index(reader->operand_names, next_name++);
      const TrRecord *operand = tr_document_find(reader->document, name);
      if (!operand)
        return fail_with_unknown_name(reader->document, name, error);
      record->operands[i] = operand->id;
    }
    if (!tr_record_check_operands(reader->document, record, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean apply_setting(Reader *reader, const Setting *setting, GError **error)
{
  TrRecord *record = (TrRecord *)tr_document_get(reader->document, setting->record);
  const TrKind *kind = tr_document_get(reader->document, record->operands[0])->kind;
  reader->line = record->line;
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

static gboolean apply_settings(Reader *reader, GError **error)
{
  for (guint i = 0; i < reader->settings->len; i++)
    if (!apply_setting(reader, &g_array_index(reader->settings, Setting, i), error))
      return FALSE;
  return TRUE;
}

static void clear_setting(Setting *setting)
{
  g_free(setting->keyword);
  g_free(setting->text);
}

static gboolean fill_in_values(Reader *reader, GError **error)
{
  TrDocument *document = reader->document;
  TrId culprit = TR_NONE;
  if (!tr_document_evaluate(document, &culprit, error)) {
    reader->line = tr_document_get(document, culprit)->line;
    return FALSE;
  }
  for (TrId id = 0; id < tr_document_n_ids(document); id++) {
    if (!tr_record_wants_measuring(tr_document_get(document, id)))
      continue;
    g_autoptr(TrRecord) record = tr_record_copy(tr_document_get(document, id));
    reader->line = record->line;
    if (!tr_record_measure(document, record, error))
      return FALSE;
    tr_document_replace(document, g_steal_pointer(&record));
  }
  for (TrId id = 0; id < tr_document_n_ids(document); id++)
    if (tr_document_get(document, id)->kind->complete)
      tr_document_get(document, id)->kind->complete(document, id);
  return TRUE;
}

static gboolean read_all(Reader *reader, char *cursor, GError **error)
{
  for (char *line = NULL; (line = tr_text_next_line(&cursor));) {
    if (++reader->line > 2 * TR_MOST_RECORDS)
      return tr_fail(error, _("A scene can have %d lines at most."), 2 * TR_MOST_RECORDS);
    if (!read_line(reader, line, error))
      return FALSE;
  }
  if (!reader->has_version)
    return tr_fail(error, _("The file is empty. A scene starts with the line “trammel 1”."));
  return link_operands(reader, error) && apply_settings(reader, error) &&
         fill_in_values(reader, error);
}

TrDocument *tr_scene_read(const char *text, const char *source, GError **error)
{
  g_autoptr(TrDocument) document = tr_document_new();
  g_autoptr(GArray) words = tr_words_new();
  g_autoptr(GPtrArray) operand_names = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *lines = g_strdup(text);
  g_autoptr(GArray) settings = g_array_new(FALSE, FALSE, sizeof(Setting));
  g_array_set_clear_func(settings, (GDestroyNotify)clear_setting);
  Reader reader = {
      .document = document, .words = words, .operand_names = operand_names, .settings = settings};
  if (read_all(&reader, lines, error))
    return g_steal_pointer(&document);
  g_prefix_error(error, "%s:%u: ", source, MAX(reader.line, 1));
  return NULL;
}

TrDocument *tr_scene_load(const char *path, GError **error)
{
  g_autofree char *text = tr_text_load(path, error);
  g_autofree char *shown = g_filename_display_name(path);
  TrDocument *document = text ? tr_scene_read(text, shown, error) : NULL;
  g_autofree char *folder = tr_path_folder(path);
  if (document)
    tr_document_set_folder(document, folder);
  return document;
}
