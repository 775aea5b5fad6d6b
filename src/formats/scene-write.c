#include "src/formats/scene-words.h"
#include "src/formats/scene.h"
#include "src/model/links.h"

static void write_field(GString *out, const TrDocument *document, const TrRecord *record,
                        guint index, const char *path)
{
  const TrField *field = tr_record_schema(record, index);
  const TrValue *value = &record->values[index];
  const TrFieldFlags flags = record->kind->fields[index].flags;
  if (!value->is_set || (flags & TR_FIELD_MODE && value->number == TR_MODE_ON))
    return;
  g_string_append_c(out, ' ');
  if (!(flags & TR_FIELD_BARE))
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
                         const char *path)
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
  const guint first_open = MIN(tr_kind_flagged_field(record->kind, TR_FIELD_OPEN), n);
  for (guint i = 0; i < n; i++)
    write_field(out, document, record, i == 0 ? 0 : 1 + (first_open + i - 2) % (n - 1), path);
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

char *tr_scene_write_some(const TrDocument *document, const gboolean *chosen,
                          const GPtrArray *paths)
{
  const GArray *remarks = tr_document_remarks(document);
  GString *out = g_string_new(NULL);
  guint remark = write_remarks(out, remarks, chosen ? remarks->len : 0, TR_NONE);
  g_string_append_printf(out, "trammel %d\n", TR_SCENE_VERSION);
  for (TrId id = 0; id <= tr_document_n_ids(document); id++) {
    remark = write_remarks(out, remarks, remark, id);
    const TrRecord *record = tr_document_get(document, id);
    if (record && (!chosen || chosen[id]))
      write_record(out, document, record, paths ? paths->pdata[id] : NULL);
  }
  return g_string_free(out, FALSE);
}

char *tr_scene_write(const TrDocument *document)
{
  return tr_scene_write_some(document, NULL, NULL);
}
