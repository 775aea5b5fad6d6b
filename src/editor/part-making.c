/* Makes a part of the selection. Its records stay, with their ids, as the members of the first
 * instance, so whatever else names them still does. */
#include "src/editor/needs.h"
#include "src/editor/parts.h"
#include "src/editor/selection.h"
#include "src/kinds/kinds.h"
#include "src/model/links.h"
#include "src/model/member-edit.h"
#include "src/model/names.h"

enum { MOST_LOOSE_ENDS = 4 };

typedef struct {
  TrDocument *document;
  gboolean *chosen; /* by id */
  guint *new_id;    /* in the master */
  GArray *ports;    /* TrId, in the scene */
} Making;

gboolean tr_editor_can_make_part(const TrEditor *self)
{
  for (guint i = 0; i < self->selection->len; i++) {
    const TrRecord *record =
        tr_document_get(self->document, g_array_index(self->selection, TrId, i));
    if (tr_kind_suits_parts(record->kind) &&
        (record->n_operands > 0 || tr_record_is_instance(record) || self->selection->len > 1))
      return !self->watch;
  }
  return FALSE;
}

static gboolean is_own_point(const Making *making, TrId id)
{
  const TrRecord *record = tr_document_get(making->document, id);
  return record && making->chosen[id] && record->kind->provides == TR_SLOT_POINT &&
         !tr_record_is_member(record);
}

static void find_ports(const Making *making)
{
  const guint n_ids = tr_document_n_ids(making->document);
  g_autofree guint *n_links = g_new0(guint, n_ids + 1);
  g_autofree gboolean *is_shared = g_new0(gboolean, n_ids + 1);
  TR_FOREACH_RECORD (record, making->document)
    for (guint i = 0; i < record->n_operands && !tr_record_is_member(record); i++) {
      const gboolean joins =
          (record->n_operands > 1 && !record->kind->is_timing) || tr_record_is_instance(record);
      is_shared[record->operands[i]] |= record->kind->glyph == TR_GLYPH_GROUND ||
                                        record->kind->provides == TR_SLOT_PORT ||
                                        (joins && !making->chosen[record->id]);
      n_links[record->operands[i]] += record->kind->provides == TR_SLOT_SEGMENT ||
                                      tr_record_is_instance(record) ||
                                      record->kind->glyph == TR_GLYPH_PLATE;
    }
  for (TrId id = 0; id < n_ids; id++)
    if (is_own_point(making, id) && is_shared[id])
      tr_indices_add(making->ports, id);
  const gboolean has_none = making->ports->len == 0;
  for (TrId id = 0; id < n_ids && has_none; id++)
    if (is_own_point(making, id) && n_links[id] == 1)
      tr_indices_add(making->ports, id);
  if (making->ports->len > (has_none ? MOST_LOOSE_ENDS : TR_MOST_OPERANDS))
    g_array_set_size(making->ports, has_none ? 1 : TR_MOST_OPERANDS);
}

static TrDocument *design_of(const Making *making)
{
  TrDocument *design = tr_document_new();
  TrId next = 0;
  TR_FOREACH_RECORD (record, making->document)
    if (making->chosen[record->id])
      making->new_id[record->id] = next++;
  TR_FOREACH_RECORD (record, making->document) {
    if (!making->chosen[record->id])
      continue;
    TrRecord *copy = tr_record_copy(record);
    copy->line = 0;
    tr_record_renumber(copy, making->new_id);
    tr_document_add(design, copy);
  }
  for (guint i = 0; i < making->ports->len; i++)
    tr_document_add(
        design,
        tr_record_new(&tr_kind_port, &making->new_id[g_array_index(making->ports, TrId, i)], 1));
  tr_document_name_posed(design);
  return design;
}

/* The scene keeps its parameters, and the instance goes on following them. */
static void follow_parameter(TrDocument *document, TrId instance, const TrRecord *parameter)
{
  TrRecord *copy = tr_record_copy(tr_document_get(document, instance));
  const guint field = parameter->name && !tr_record_has_formula(parameter, 0)
                          ? tr_instance_override(copy, parameter->name)
                          : TR_NONE;
  if (field != TR_NONE)
    tr_record_parse_field(copy, field, parameter->name, NULL);
  tr_document_replace(document, copy);
}

static void enlist(TrDocument *document, TrId id, TrId instance, TrId source)
{
  const char *own_name = tr_document_get(document, id)->name;
  g_autofree char *name =
      own_name ? g_strconcat(tr_document_get(document, instance)->name, ".", own_name, NULL) : NULL;
  if (name)
    tr_document_rename(document, id, name, NULL);
  TrRecord *member = tr_record_copy(tr_document_get(document, id));
  member->origin = (TrOrigin){.instance = instance, .source = source};
  tr_document_replace(document, member);
}

static TrId add_part(TrDocument *document, TrMaster *master)
{
  const TrDocument *library = tr_document_library(document);
  TrRecord *part = tr_record_new(&tr_kind_part, NULL, 0);
  part->master = master;
  for (guint counter = 0; !part->name || (library && tr_document_find(library, part->name));) {
    g_free(part->name);
    part->name = tr_document_fresh_name(document, tr_kind_part.name_stem, &counter);
  }
  return tr_document_add(document, part);
}

void tr_editor_make_part(TrEditor *self)
{
  if (!tr_editor_can_make_part(self))
    return;
  tr_editor_begin(self);
  TrDocument *document = self->document;
  const guint n_ids = tr_document_n_ids(document);
  g_autofree gboolean *chosen = tr_editor_choose_with_needs(self);
  g_autofree guint *new_id = tr_index_map_new(n_ids);
  g_autoptr(GArray) ports = tr_indices_new();
  TR_FOREACH_RECORD (record, document)
    chosen[record->id] &=
        tr_kind_suits_parts(record->kind) && record->kind->provides != TR_SLOT_PORT;
  const Making making = {document, chosen, new_id, ports};
  find_ports(&making);
  TrMaster *master = tr_master_new(design_of(&making));
  const TrId part = add_part(document, master);
  const TrId instance =
      tr_editor_add_instance(self, tr_document_get(document, part)->name, tr_indices_of(ports));
  for (TrId id = 0; id < n_ids; id++) {
    const TrRecord *source = tr_document_get(master->document, new_id[id]);
    if (!source || !tr_master_lends(master, source))
      continue;
    if (source->kind == &tr_kind_param)
      follow_parameter(document, instance, source);
    else
      enlist(document, id, instance, source->id);
  }
  if (!tr_editor_conclude(self, NULL))
    return;
  tr_editor_select_one(self, instance);
  g_signal_emit_by_name(self, "wants-text", part, TR_NAME_FIELD);
}
