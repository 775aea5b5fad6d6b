#include "ui/record-list.h"

#include "src/model/names.h"

struct _TrRecordList {
  GObject parent;
  GArray *ids;
  guint fingerprint; /* of the names and kinds listed */
};

static GType get_item_type(GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model)
{
  return TR_RECORD_LIST(model)->ids->len;
}

/* A row finds its record by its position, so an item need hold nothing. */
static gpointer get_item(GListModel *model, guint position)
{
  return position < get_n_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void list_model_init(GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(TrRecordList, tr_record_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static void tr_record_list_finalize(GObject *object)
{
  g_array_unref(TR_RECORD_LIST(object)->ids);
  G_OBJECT_CLASS(tr_record_list_parent_class)->finalize(object);
}

static void tr_record_list_class_init(TrRecordListClass *class)
{
  G_OBJECT_CLASS(class)->finalize = tr_record_list_finalize;
}

static void tr_record_list_init(TrRecordList *self)
{
  self->ids = tr_indices_new();
}

static gboolean matches(const TrDocument *document, const TrRecord *record, const char *wanted)
{
  g_autofree char *description = tr_record_describe(document, record);
  g_autofree char *words = g_strjoin(" ", record->kind->keyword, description, record->name, NULL);
  g_autofree char *folded = g_utf8_casefold(words, -1);
  return strstr(folded, wanted) != NULL;
}

gboolean tr_record_list_update(TrRecordList *self, const TrDocument *document, const char *search)
{
  g_autofree char *wanted = g_strstrip(g_utf8_casefold(search, -1));
  const guint n_before = self->ids->len;
  guint fingerprint = 0;
  g_array_set_size(self->ids, 0);
  TR_FOREACH_RECORD (record, document) {
    /* Keys and members are many, and the timeline and the canvas show them. */
    const gboolean listed =
        *wanted ? matches(document, record, wanted)
                : record->kind->slots[0] != TR_SLOT_RECORD && !tr_record_is_member(record);
    if (listed)
      tr_indices_add(self->ids, record->id);
    fingerprint = 31 * fingerprint + (listed ? record->id + g_str_hash(record->kind->keyword) : 0);
    fingerprint =
        31 * fingerprint + (record->name ? g_str_hash(record->name) : 0) + tr_record_mode(record);
    fingerprint = 31 * fingerprint + (tr_record_asset(record) && tr_record_asset(record)->failure);
    /* An equation and an instance are described by their first field. */
    if (listed && record->kind->n_fields > 0 && record->values[0].text)
      fingerprint = 31 * fingerprint + g_str_hash(record->values[0].text);
    for (guint i = 0; i < record->n_operands; i++)
      fingerprint = 31 * fingerprint + record->operands[i];
  }
  if (fingerprint == self->fingerprint && n_before == self->ids->len)
    return FALSE;
  self->fingerprint = fingerprint;
  g_list_model_items_changed(G_LIST_MODEL(self), 0, n_before, self->ids->len);
  return TRUE;
}

TrIndices tr_record_list_ids(const TrRecordList *self)
{
  return tr_indices_of(self->ids);
}
