#include "src/model/document.h"

#include "src/model/links.h"
#include "src/model/mentions.h"

/* A journal maps ids to the records that they held before, or NULL for none. Swapping it with the
 * document both undoes it and turns it into its own redo. */
typedef GHashTable Journal;

typedef struct {
  Journal *journal;
  guint revision;
} Step;

struct TrDocument {
  GPtrArray *records; /* by id, NULL where removed */
  GHashTable *names;  /* to records; the keys are theirs */
  GArray *remarks;
  char *folder;
  const TrDocument *library;
  double seconds;
  gboolean is_frame;
  GArray *steps; /* the first `n_done` can be undone, and the rest redone */
  guint n_done, n_revisions;
  Journal *open;  /* the transaction, or NULL */
  Journal *drift; /* changes outside any */
};

static Journal *journal_new(void)
{
  return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)tr_record_free);
}

static void clear_step(Step *step)
{
  g_hash_table_unref(step->journal);
}

static void clear_remark(TrRemark *remark)
{
  g_free(remark->text);
}

TrDocument *tr_document_new(void)
{
  TrDocument *document = g_new0(TrDocument, 1);
  document->records = g_ptr_array_new_with_free_func((GDestroyNotify)tr_record_free);
  document->names = g_hash_table_new(g_str_hash, g_str_equal);
  document->remarks = g_array_new(FALSE, FALSE, sizeof(TrRemark));
  g_array_set_clear_func(document->remarks, (GDestroyNotify)clear_remark);
  document->steps = g_array_new(FALSE, FALSE, sizeof(Step));
  g_array_set_clear_func(document->steps, (GDestroyNotify)clear_step);
  document->drift = journal_new();
  return document;
}

void tr_document_free(TrDocument *document)
{
  g_ptr_array_unref(document->records);
  g_hash_table_unref(document->names);
  g_array_unref(document->remarks);
  g_array_unref(document->steps);
  g_clear_pointer(&document->open, g_hash_table_unref);
  g_hash_table_unref(document->drift);
  g_free(document->folder);
  g_free(document);
}

const char *tr_document_folder(const TrDocument *document)
{
  return document->folder ? document->folder : "/";
}

void tr_document_set_folder(TrDocument *document, const char *folder)
{
  g_free(document->folder);
  document->folder = g_strdup(folder);
}

const double *tr_document_seconds(const TrDocument *document)
{
  return &document->seconds;
}

void tr_document_set_seconds(TrDocument *document, double seconds)
{
  document->seconds = seconds;
  document->is_frame = TRUE;
}

gboolean tr_document_is_frame(const TrDocument *document)
{
  return document->is_frame;
}

const TrDocument *tr_document_library(const TrDocument *document)
{
  return document->library;
}

void tr_document_set_library(TrDocument *document, const TrDocument *library)
{
  document->library = library;
}

guint tr_document_n_ids(const TrDocument *document)
{
  return document->records->len;
}

const TrRecord *tr_document_get(const TrDocument *document, TrId id)
{
  return id < document->records->len ? g_ptr_array_index(document->records, id) : NULL;
}

const TrRecord *tr_document_find(const TrDocument *document, const char *name)
{
  return g_hash_table_lookup(document->names, name);
}

const TrRecord *tr_document_next(const TrDocument *document, TrId from)
{
  for (TrId id = from; id < document->records->len; id++)
    if (g_ptr_array_index(document->records, id))
      return g_ptr_array_index(document->records, id);
  return NULL;
}

const TrRecord *tr_document_first_of(const TrDocument *document, const TrKind *kind)
{
  TR_FOREACH_RECORD (record, document)
    if (record->kind == kind)
      return record;
  return NULL;
}

static TrRecord *exchange(TrDocument *document, TrId id, TrRecord *record)
{
  TrRecord *old = g_ptr_array_index(document->records, id);
  if (old && old->name && tr_document_find(document, old->name) == old)
    g_hash_table_remove(document->names, old->name);
  if (record && record->name)
    g_hash_table_replace(document->names, record->name, record);
  g_ptr_array_index(document->records, id) = record;
  return old;
}

/* A journal keeps the oldest version that it is given. */
static void note(Journal *journal, TrId id, TrRecord *old)
{
  if (journal && !g_hash_table_contains(journal, GUINT_TO_POINTER(id)))
    g_hash_table_insert(journal, GUINT_TO_POINTER(id), old);
  else
    tr_record_free(old);
}

static void put(TrDocument *document, TrId id, TrRecord *record)
{
  Journal *outside = document->steps->len > 0 ? document->drift : NULL;
  note(document->open ? document->open : outside, id, exchange(document, id, record));
}

TrId tr_document_add(TrDocument *document, TrRecord *record)
{
  const TrId id = record->id = document->records->len;
  g_ptr_array_add(document->records, NULL);
  put(document, id, record);
  return id;
}

void tr_document_replace(TrDocument *document, TrRecord *record)
{
  put(document, record->id, record);
}

void tr_document_set_asset(TrDocument *document, TrId id, TrAsset *asset)
{
  TrRecord *copy = tr_record_copy(tr_document_get(document, id));
  tr_record_set_asset(copy, tr_record_file_field(copy), asset);
  tr_document_replace(document, copy);
}

/* A member goes with its instance. */
static gboolean lacks_an_operand(const TrDocument *document, const TrRecord *record)
{
  if (tr_record_is_member(record) && !tr_document_get(document, record->origin.instance))
    return TRUE;
  for (guint i = 0; i < record->n_operands; i++)
    if (!tr_document_get(document, record->operands[i]))
      return TRUE;
  return record->n_operands < tr_kind_least_operands(record->kind);
}

void tr_document_remove(TrDocument *document, TrIndices ids)
{
  g_autoptr(GArray) doomed = tr_indices_new();
  g_array_append_vals(doomed, ids.items, ids.n);
  if (ids.n > 0)
    tr_document_add_equations_on(document, doomed);
  for (guint i = 0; i < doomed->len; i++)
    put(document, g_array_index(doomed, TrId, i), NULL);
  for (gboolean removed = ids.n > 0; removed;) {
    removed = FALSE;
    for (TrId id = 0; id < document->records->len; id++) {
      const TrRecord *record = tr_document_get(document, id);
      TrRecord *lesser = record ? tr_record_without_the_gone(document, record) : NULL;
      if (lesser) {
        put(document, id, lesser);
        record = lesser;
      }
      if (record && lacks_an_operand(document, record)) {
        put(document, id, NULL);
        removed = TRUE;
      }
    }
  }
}

void tr_document_add_remark(TrDocument *document, TrId before, const char *text)
{
  const TrRemark remark = {before, g_strdup(text)};
  g_array_append_val(document->remarks, remark);
}

const GArray *tr_document_remarks(const TrDocument *document)
{
  return document->remarks;
}

/* Returns the journal that takes the swap back, and leaves this one empty. */
static Journal *swap(TrDocument *document, Journal *journal)
{
  Journal *inverse = journal_new();
  GHashTableIter iter;
  gpointer id = NULL;
  gpointer record = NULL;
  for (g_hash_table_iter_init(&iter, journal); g_hash_table_iter_next(&iter, &id, &record);)
    g_hash_table_insert(inverse, id, exchange(document, GPOINTER_TO_UINT(id), record));
  g_hash_table_steal_all(journal);
  return inverse;
}

void tr_document_begin(TrDocument *document)
{
  g_return_if_fail(!document->open);
  document->open = journal_new();
}

void tr_document_revert(TrDocument *document)
{
  g_hash_table_unref(swap(document, document->open));
}

/* Empties the journal into the last step. */
static void absorb(TrDocument *document, Journal *journal)
{
  Journal *last = document->n_done > 0
                      ? g_array_index(document->steps, Step, document->n_done - 1).journal
                      : NULL;
  GHashTableIter iter;
  gpointer id = NULL;
  gpointer record = NULL;
  for (g_hash_table_iter_init(&iter, journal); g_hash_table_iter_next(&iter, &id, &record);)
    note(last, GPOINTER_TO_UINT(id), record);
  g_hash_table_steal_all(journal);
}

void tr_document_commit(TrDocument *document)
{
  g_autoptr(GHashTable) journal = g_steal_pointer(&document->open);
  if (g_hash_table_size(journal) == 0)
    return;
  absorb(document, document->drift);
  const Step step = {g_steal_pointer(&journal), ++document->n_revisions};
  g_array_set_size(document->steps, document->n_done++);
  g_array_append_val(document->steps, step);
}

void tr_document_amend(TrDocument *document)
{
  if (document->n_done == 0 || document->n_done < document->steps->len) {
    tr_document_commit(document);
    return;
  }
  g_autoptr(GHashTable) journal = g_steal_pointer(&document->open);
  absorb(document, document->drift);
  absorb(document, journal);
  g_array_index(document->steps, Step, document->n_done - 1).revision = ++document->n_revisions;
}

gboolean tr_document_can_undo(const TrDocument *document)
{
  return !document->open && document->n_done > 0;
}

gboolean tr_document_can_redo(const TrDocument *document)
{
  return !document->open && document->n_done < document->steps->len;
}

static void replay(TrDocument *document, guint index)
{
  g_hash_table_unref(swap(document, document->drift));
  Step *step = &g_array_index(document->steps, Step, index);
  g_autoptr(GHashTable) journal = step->journal;
  step->journal = swap(document, journal);
}

void tr_document_undo(TrDocument *document)
{
  if (tr_document_can_undo(document))
    replay(document, --document->n_done);
}

void tr_document_redo(TrDocument *document)
{
  if (tr_document_can_redo(document))
    replay(document, document->n_done++);
}

guint tr_document_revision(const TrDocument *document)
{
  return document->n_done > 0 ? g_array_index(document->steps, Step, document->n_done - 1).revision
                              : 0;
}

TrDocument *tr_document_copy(const TrDocument *document, gboolean without_timing)
{
  TrDocument *copy = tr_document_new();
  copy->folder = g_strdup(document->folder);
  copy->library = document->library;
  copy->seconds = document->seconds;
  copy->is_frame = document->is_frame;
  TR_FOREACH_RECORD (record, document) {
    if (without_timing && record->kind->is_timing)
      continue;
    g_ptr_array_set_size(copy->records, (gint)record->id + 1);
    exchange(copy, record->id, tr_record_copy(record));
  }
  return copy;
}

TrDocument *tr_document_copy_with_remarks(const TrDocument *document)
{
  TrDocument *copy = tr_document_copy(document, FALSE);
  g_ptr_array_set_size(copy->records, (gint)document->records->len);
  for (guint i = 0; i < document->remarks->len; i++) {
    const TrRemark *remark = &g_array_index(document->remarks, TrRemark, i);
    tr_document_add_remark(copy, remark->before, remark->text);
  }
  return copy;
}
