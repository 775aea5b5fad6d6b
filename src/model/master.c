#include "src/model/master.h"

#include <string.h>

guint64 tr_hash(guint64 hash, gconstpointer bytes, gsize length)
{
  for (gsize i = 0; i < length; i++)
    hash = (hash ^ ((const guint8 *)bytes)[i]) * G_GUINT64_CONSTANT(0x100000001b3);
  return hash;
}

static guint64 hash_text(guint64 hash, const char *text)
{
  return tr_hash(hash, text ? text : "", text ? strlen(text) + 1 : 1);
}

guint64 tr_record_hash(guint64 hash, const TrRecord *record, TrFieldFlags flags)
{
  for (guint i = 0; i < record->kind->n_fields; i++) {
    const TrValue *value = &record->values[i];
    if (!value->is_set || (record->kind->fields[i].flags & flags) != flags)
      continue;
    hash = hash_text(hash_text(tr_hash(hash, &i, sizeof i), value->text), value->key);
    if (value->shape)
      hash = tr_hash(hash, value->shape->data, value->shape->len * sizeof(double));
    else if (!value->text)
      hash = tr_hash(hash, &value->number, sizeof value->number);
  }
  return hash;
}

gboolean tr_kind_suits_parts(const TrKind *kind)
{
  return !kind->single && !kind->is_timing && kind->slots[0] != TR_SLOT_RECORD &&
         kind->slots[0] != TR_SLOT_CAPTURE && kind->slots[0] != TR_SLOT_SKIN &&
         kind->provides != TR_SLOT_SKIN && kind->provides != TR_SLOT_CAPTURE &&
         kind->provides != TR_SLOT_MASTER && tr_kind_flagged_field(kind, TR_FIELD_LIST) == TR_NONE;
}

/* A ground on a port only holds the master up while it is edited. */
gboolean tr_master_lends(const TrMaster *master, const TrRecord *record)
{
  const TrId subject = record->kind->glyph == TR_GLYPH_GROUND ? record->operands[0] : record->id;
  return tr_kind_suits_parts(record->kind) && !tr_record_is_member(record) &&
         record->kind->provides != TR_SLOT_PORT &&
         !tr_indices_contain(tr_indices_of(master->ports), subject);
}

static void summarise(TrMaster *master)
{
  const TrRecord *first = NULL;
  TR_FOREACH_RECORD (record, master->document) {
    master->size++;
    if (record->kind->provides == TR_SLOT_POINT) {
      first = first ? first : record;
      master->extent =
          fmax(master->extent, tr_distance(tr_record_position(first), tr_record_position(record)));
    }
    if (tr_record_is_member(record) || tr_master_lends(master, record))
      master->is_anchored |= record->kind->site && record->kind->provides != TR_SLOT_POINT &&
                             record->kind->glyph != TR_GLYPH_TEXT;
    if (tr_record_is_member(record))
      continue;
    master->pose = tr_record_hash(master->pose, record, TR_FIELD_POSE);
    master->design = tr_record_hash(
        hash_text(hash_text(master->design, record->kind->keyword), record->name), record, 0);
    for (guint i = 0; i < record->n_operands; i++)
      master->design =
          hash_text(master->design, tr_document_get(master->document, record->operands[i])->name);
  }
}

TrMaster *tr_master_new(TrDocument *document)
{
  TrMaster *master = g_atomic_rc_box_new(TrMaster);
  *master = (TrMaster){.document = document,
                       .ports = tr_indices_new(),
                       .design = TR_EMPTY_HASH,
                       .pose = TR_EMPTY_HASH};
  tr_document_set_library(document, NULL);
  TR_FOREACH_RECORD (record, document)
    if (record->kind->provides == TR_SLOT_PORT &&
        !tr_indices_contain(tr_indices_of(master->ports), record->operands[0]))
      tr_indices_add(master->ports, record->operands[0]);
  master->is_anchored = master->ports->len == 0;
  summarise(master);
  return master;
}

TrMaster *tr_master_new_linked(TrMaster *file, const TrMaster *part)
{
  TrMaster *master = g_atomic_rc_box_new(TrMaster);
  *master = *part;
  master->file = tr_master_ref(part->file ? part->file : file);
  g_array_ref(master->ports);
  return master;
}

TrMaster *tr_master_ref(TrMaster *master)
{
  return master ? g_atomic_rc_box_acquire(master) : NULL;
}

static void clear_master(gpointer data)
{
  const TrMaster *master = data;
  if (master->file)
    tr_master_unref(master->file);
  else
    tr_document_free(master->document);
  g_array_unref(master->ports);
}

void tr_master_unref(TrMaster *master)
{
  if (master)
    g_atomic_rc_box_release_full(master, clear_master);
}

const TrDocument *tr_master_library(const TrMaster *master, const TrDocument *scene)
{
  return master->file ? master->file->document : scene;
}

TrVec3 tr_master_port(const TrMaster *master, guint port)
{
  return port < master->ports->len
             ? tr_record_position(
                   tr_document_get(master->document, g_array_index(master->ports, TrId, port)))
             : tr_vec(0, 0, 0);
}

TrDocument *tr_master_open(const TrMaster *master, const TrDocument *scene)
{
  TrDocument *copy = tr_document_copy_with_remarks(master->document);
  tr_document_set_library(copy, tr_master_library(master, scene));
  return copy;
}

const TrRecord *tr_document_find_part(const TrDocument *document, const char *name)
{
  for (; document; document = tr_document_library(document)) {
    const TrRecord *record = tr_document_find(document, name);
    if (record && record->kind->provides == TR_SLOT_MASTER)
      return record;
  }
  return NULL;
}

static void list_own_parts(const TrDocument *document, GPtrArray *names)
{
  TR_FOREACH_RECORD (record, document)
    if (tr_record_is_instance(record) && !tr_record_is_member(record) &&
        !g_ptr_array_find_with_equal_func(names, record->values[TR_INSTANCE_PART].text, g_str_equal,
                                          NULL))
      g_ptr_array_add(names, record->values[TR_INSTANCE_PART].text);
}

void tr_document_list_parts(const TrDocument *document, const TrDocument *scene, GPtrArray *names)
{
  list_own_parts(document, names);
  for (guint i = 0; i < names->len; i++) {
    const TrRecord *part = tr_document_find_part(scene, names->pdata[i]);
    if (part && !part->master->file)
      list_own_parts(part->master->document, names);
  }
}

void tr_document_set_master(TrDocument *document, TrId part, TrMaster *master)
{
  TrRecord *record = tr_record_copy(tr_document_get(document, part));
  tr_master_unref(record->master);
  record->master = master;
  tr_document_replace(document, record);
}

const TrRecord *tr_record_root(const TrDocument *document, const TrRecord *record)
{
  while (tr_record_is_member(record))
    record = tr_document_get(document, record->origin.instance);
  return record;
}

char *tr_instance_prefix(const char *name, gboolean is_array, guint index)
{
  return is_array ? g_strdup_printf("%s.%u.", name, index) : g_strconcat(name, ".", NULL);
}

guint tr_instance_override(TrRecord *instance, const char *parameter)
{
  guint unused = TR_NONE;
  for (guint i = instance->kind->n_fields; i-- > TR_INSTANCE_OVERRIDE;) {
    if (g_strcmp0(instance->values[i].key, parameter) == 0)
      return i;
    unused = instance->values[i].key ? unused : i;
  }
  if (unused != TR_NONE)
    instance->values[unused].key = g_intern_string(parameter);
  return unused;
}

gboolean tr_master_grounds(const TrMaster *master, TrId port)
{
  TR_FOREACH_RECORD (record, master->document)
    if (record->kind->glyph == TR_GLYPH_GROUND && record->operands[0] == port)
      return TRUE;
  return FALSE;
}

gboolean tr_master_stays_upright(const TrMaster *master)
{
  const TrIndices ports = tr_indices_of(master->ports);
  TR_FOREACH_RECORD (record, master->document)
    if (record->kind->glyph == TR_GLYPH_GROUND && !tr_indices_contain(ports, record->operands[0]))
      return ports.n > 1 && !tr_master_grounds(master, ports.items[1]);
  return FALSE;
}
