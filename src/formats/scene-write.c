#include "src/formats/scene-words.h"
#include "src/formats/scene.h"
#include "src/model/links.h"
#include "src/model/master.h"

/* A dot tells a parameter from a field with the same name. */
static void write_key(GString *out, const TrKind *kind, const char *key)
{
  const gboolean is_taken =
      tr_kind_find_field(kind, key) != TR_NONE || g_ascii_strcasecmp(key, "in") == 0;
  g_autofree char *word = g_strconcat(is_taken ? "." : "", key, NULL);
  tr_words_append(out, word);
  g_string_append_c(out, '=');
}

static void write_field(GString *out, const TrDocument *document, const TrRecord *record,
                        guint index, const char *path)
{
  const TrField *field = tr_record_schema(record, index);
  const TrValue *value = &record->values[index];
  const TrFieldFlags flags = record->kind->fields[index].flags;
  if (!value->is_set || (flags & TR_FIELD_MODE && value->number == TR_MODE_ON))
    return;
  g_string_append_c(out, ' ');
  if (value->key)
    write_key(out, record->kind, value->key);
  else if (!(flags & TR_FIELD_BARE))
    g_string_append_printf(out, "%s=", field->keyword);
  g_autofree char *text = path && field->type == TR_FIELD_FILE
                              ? g_strdup(path)
                              : tr_document_format_field(document, record, index);
  if (value->shape)
    g_string_append(out, text);
  else
    tr_words_append(out, text);
}

static void write_record(GString *out, const TrDocument *document, const TrRecord *record,
                         const char *path, const char *part)
{
  if (record->name) {
    tr_words_append(out, record->name);
    g_string_append(out, ": ");
  }
  g_string_append(out, record->kind->keyword);
  for (guint i = 0; i < record->n_operands; i++) {
    g_string_append_c(out, ' ');
    tr_words_append(out, tr_document_get(document, record->operands[i])->name);
  }
  /* What a key sets comes straight after its frame. */
  const guint n = record->kind->n_fields;
  const guint first_open =
      record->kind->is_timing ? MIN(tr_kind_flagged_field(record->kind, TR_FIELD_OPEN), n) : n;
  for (guint i = 0; i < n; i++)
    write_field(out, document, record, i == 0 ? 0 : 1 + (first_open + i - 2) % (n - 1), path);
  if (part) {
    g_string_append(out, " in=");
    tr_words_append(out, part);
  }
  if (record->comment)
    g_string_append_printf(out, "  %s", record->comment);
  g_string_append_c(out, '\n');
}

/* Writes the remarks from `next` on that stood before this id, and returns the one after them. */
static guint write_remarks(GString *out, const GArray *remarks, guint next, TrId before)
{
  for (; next < remarks->len && g_array_index(remarks, TrRemark, next).before == before; next++)
    g_string_append_printf(out, "%s\n", g_array_index(remarks, TrRemark, next).text);
  return next;
}

static void write_master(GString *out, const TrRecord *part)
{
  const TrDocument *document = part->master->document;
  guint remark = 0;
  for (TrId id = 0; id <= tr_document_n_ids(document); id++) {
    remark = write_remarks(out, tr_document_remarks(document), remark, id);
    const TrRecord *record = tr_document_get(document, id);
    if (record && !tr_record_is_member(record))
      write_record(out, document, record, NULL, part->name);
  }
}

static char *write_scene(const TrDocument *document, const gboolean *chosen, const gboolean *posed,
                         const GPtrArray *paths)
{
  const GArray *remarks = tr_document_remarks(document);
  GString *out = g_string_new(NULL);
  guint remark = write_remarks(out, remarks, chosen ? remarks->len : 0, TR_NONE);
  g_string_append_printf(out, "trammel %d\n", TR_SCENE_VERSION);
  for (TrId id = 0; id <= tr_document_n_ids(document); id++) {
    remark = write_remarks(out, remarks, remark, id);
    const TrRecord *record = tr_document_get(document, id);
    if (!record || (chosen && !chosen[id]) ||
        (tr_record_is_member(record) && !(tr_member_has_pose(record) && (!posed || posed[id]))))
      continue;
    write_record(out, document, record, paths ? paths->pdata[id] : NULL, NULL);
    if (record->master && !record->master->file)
      write_master(out, record);
  }
  return g_string_free(out, FALSE);
}

char *tr_scene_write_some(const TrDocument *document, const gboolean *chosen,
                          const GPtrArray *paths)
{
  return write_scene(document, chosen, NULL, paths);
}

char *tr_scene_write_posed(const TrDocument *document, const gboolean *posed,
                           const GPtrArray *paths)
{
  return write_scene(document, NULL, posed, paths);
}

char *tr_scene_write(const TrDocument *document)
{
  g_autofree gboolean *posed = tr_scene_choose_posed(document);
  return tr_scene_write_posed(document, posed, NULL);
}
