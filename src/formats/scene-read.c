/* Reads the lines of a scene into drafts. */
#include "src/formats/scene-draft.h"
#include "src/formats/scene-words.h"
#include "src/formats/scene.h"
#include "src/formats/text.h"
#include "src/kinds/kinds.h"
#include "src/model/error.h"
#include "src/model/master.h"
#include "src/model/names.h"

#include <glib/gi18n-lib.h>

typedef struct {
  TrSceneDrafts *drafts;
  TrSceneDraft *draft; /* that the line is for */
  GArray *words;
  GPtrArray *remarks; /* the lines since the last record, which go with the next */
  guint line, n_records;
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
  const char *keyword =
      record->values[field].key ? record->values[field].key : record->kind->fields[field].keyword;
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
  const TrSetting setting = {tr_document_n_ids(reader->draft->document),
                             g_strdup(word_at(reader, first)->text),
                             join_words(reader, first + 1, end)};
  g_array_append_val(reader->draft->settings, setting);
  return TRUE;
}

/* Its equals sign has been taken for that of a field. */
static gboolean is_unquoted_equation(const TrRecord *record)
{
  const guint field = tr_kind_flagged_field(record->kind, TR_FIELD_EQUATION);
  return field != TR_NONE &&
         !(record->values[field].text && strchr(record->values[field].text, '='));
}

static gboolean read_named_field(const Reader *reader, TrRecord *record, guint first, guint end,
                                 GError **error)
{
  const char *keyword = word_at(reader, first)->text;
  if (tr_kind_find_field(record->kind, keyword) == TR_NONE && tr_record_is_instance(record)) {
    const guint field = tr_instance_override(record, keyword + (*keyword == '.'));
    return field == TR_NONE
               ? tr_fail(error, _("An instance can set %d parameters at most."), TR_MOST_OVERRIDES)
               : read_value(reader, record, field, first + 1, end, error);
  }
  if (tr_kind_find_field(record->kind, keyword) == TR_NONE &&
      tr_kind_flagged_field(record->kind, TR_FIELD_OPEN) != TR_NONE)
    return put_off_setting(reader, first, end, error);
  if (tr_kind_find_field(record->kind, keyword) == TR_NONE && is_unquoted_equation(record))
    return tr_fail(error,
                   _("Put the equation in double quotes, as in: equation \"F = 1.8*C + 32\""));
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
  if (!kind || (name && !tr_document_check_name(reader->draft->document, name, TR_NONE, error)))
    return FALSE;
  if (reader->draft != reader->drafts->scene && !tr_kind_suits_parts(kind))
    return tr_fail(error, _("A part cannot have a “%s”. Take in= off this line."), kind->keyword);
  if (kind->provides == TR_SLOT_MASTER && !name)
    return tr_fail(error, _("A part needs a name, as in “leg: part”."));
  if (kind->single && tr_document_first_of(reader->draft->document, kind))
    return tr_fail(error, _("There is already a “%s” on line %u. Merge the two."), kind->keyword,
                   tr_document_first_of(reader->draft->document, kind)->line);
  if (reader->n_records++ == TR_MOST_RECORDS)
    return tr_fail(error, _("A scene can have %d records at most."), TR_MOST_RECORDS);

  const guint first = 1U + (name != NULL);
  const guint end = end_of_plain_words(reader, first);
  if (end - first > TR_MOST_OPERANDS && tr_kind_most_operands(kind) == TR_MOST_OPERANDS)
    return tr_fail(error, _("A “%s” can name %d records at most."), kind->keyword,
                   TR_MOST_OPERANDS);
  const guint n_operands = MIN(end - first, tr_kind_most_operands(kind));
  if (n_operands < tr_kind_least_operands(kind))
    return fail_with_usage(kind, error);
  g_autoptr(TrRecord) record = tr_record_new(kind, NULL, n_operands);
  if (!read_bare_fields(reader, record, first + n_operands, end, error) ||
      !read_named_fields(reader, record, end, error))
    return FALSE;
  for (guint i = 0; i < n_operands; i++)
    g_ptr_array_add(reader->draft->operand_names,
                    g_steal_pointer(&g_array_index(reader->words, TrWord, first + i).text));
  record->name = g_strdup(name);
  record->comment = g_strdup(comment);
  record->line = reader->line;
  tr_document_add(reader->draft->document, g_steal_pointer(&record));
  return TRUE;
}

/* Takes "in=PART" out of the words, if they have it. */
static gboolean choose_draft(Reader *reader, GError **error)
{
  reader->draft = reader->drafts->scene;
  for (guint i = 1; i < reader->words->len; i++) {
    if (word_at(reader, i)->mark != '=' || g_ascii_strcasecmp(word_at(reader, i)->text, "in") != 0)
      continue;
    if (end_of_plain_words(reader, i + 1) != i + 2)
      return tr_fail(error, _("in= takes the name of one part."));
    reader->draft = tr_scene_drafts_master(reader->drafts, word_at(reader, i + 1)->text);
    g_array_remove_range(reader->words, i, 2);
    break;
  }
  return TRUE;
}

static void place_remarks(const Reader *reader)
{
  TrDocument *document = reader->draft->document;
  for (guint i = 0; i < reader->remarks->len; i++)
    tr_document_add_remark(document, reader->has_version ? tr_document_n_ids(document) : TR_NONE,
                           reader->remarks->pdata[i]);
  g_ptr_array_set_size(reader->remarks, 0);
}

static gboolean read_line(Reader *reader, char *line, GError **error)
{
  const char *comment = NULL;
  if (!tr_words_split(g_strchomp(line), reader->words, &comment, error))
    return FALSE;
  if (reader->words->len == 0 || (comment && !reader->has_version))
    g_ptr_array_add(reader->remarks, (gpointer)(comment ? comment : ""));
  if (reader->words->len == 0)
    return TRUE;
  if (reader->has_version && !choose_draft(reader, error))
    return FALSE;
  place_remarks(reader);
  if (reader->has_version)
    return read_record(reader, comment, error);
  reader->has_version = TRUE;
  return read_version(reader, error);
}

static gboolean read_all(Reader *reader, char *cursor, GError **error)
{
  for (char *line = NULL; (line = tr_text_next_line(&cursor));) {
    if (++reader->line > 2 * TR_MOST_RECORDS)
      return tr_fail(error, _("A scene can have %d lines at most."), 2 * TR_MOST_RECORDS);
    if (!read_line(reader, line, error))
      return FALSE;
  }
  reader->draft = reader->drafts->scene;
  place_remarks(reader);
  return reader->has_version ||
         tr_fail(error, _("The file is empty. A scene starts with the line “trammel 1”."));
}

gboolean tr_scene_drafts_read(TrSceneDrafts *drafts, const char *text, GError **error)
{
  g_autoptr(GArray) words = tr_words_new();
  g_autoptr(GPtrArray) remarks = g_ptr_array_new();
  g_autofree char *lines = g_strdup(text);
  Reader reader = {.drafts = drafts, .draft = drafts->scene, .words = words, .remarks = remarks};
  const gboolean is_read = read_all(&reader, lines, error);
  drafts->line = reader.line;
  return is_read;
}
