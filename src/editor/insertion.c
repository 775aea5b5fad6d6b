#include "src/editor/insertion.h"

#include "src/editor/commands.h"
#include "src/editor/selection.h"
#include "src/formats/scene.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skin.h"
#include "src/model/evaluate.h"
#include "src/model/expansion.h"
#include "src/model/joints.h"
#include "src/model/links.h"
#include "src/model/master.h"
#include "src/model/names.h"
#include "src/model/siting.h"

static gboolean has_place(const TrRecord *record)
{
  return record->kind->n_fields >= 2 && g_str_equal(record->kind->fields[0].keyword, "x");
}

static void shift_rest(TrRecord *record, guint field, TrVec3 offset)
{
  g_autofree TrVec3 *points = g_new(TrVec3, record->n_operands);
  for (guint i = 0; i < record->n_operands; i++)
    points[i] = tr_add(tr_record_shape_point(record, field, i), offset);
  tr_record_set_shape(record, field, points, record->n_operands);
}

static gboolean keys_axis(const TrValue *slot, guint axis)
{
  return slot->is_set &&
         (slot->schema == &tr_kind_point.fields[axis] || slot->schema == &tr_kind_fix.fields[axis]);
}

/* A ground's own coordinates move too, and lose any formula. */
static void shift(TrRecord *record, TrVec3 offset)
{
  if (tr_record_is_instance(record) && !tr_record_is_member(record))
    tr_instance_shift(record, offset);
  for (guint axis = 0; axis < 2 && has_place(record); axis++)
    if (record->values[axis].is_set)
      tr_record_set_number(record, axis, record->values[axis].number + tr_component(offset, axis));
  for (guint slot = 0; slot < record->kind->n_fields; slot++)
    for (guint axis = 0; axis < 2; axis++)
      if (keys_axis(&record->values[slot], axis))
        tr_record_set_number(record, slot,
                             record->values[slot].number + tr_component(offset, axis));
  const guint rest = tr_kind_flagged_field(record->kind, TR_FIELD_REST);
  if (rest != TR_NONE && record->values[rest].is_set)
    shift_rest(record, rest, tr_flat(offset));
  if (tr_record_is_skin(record) && tr_length(offset) > 0)
    tr_record_set_place(record, tr_add(tr_record_place(record), tr_flat(offset)));
}

/* The scene's own settings and parameters stay as they are. */
static gboolean is_already_there(const TrDocument *document, const TrRecord *record)
{
  if (record->kind->single)
    return TRUE;
  const TrRecord *part = record->master ? tr_document_find_part(document, record->name) : NULL;
  if (part)
    return part->master->design == record->master->design;
  const TrRecord *namesake = record->name ? tr_document_find(document, record->name) : NULL;
  return namesake && namesake->kind == record->kind && record->kind->provides == TR_SLOT_NUMBER &&
         !tr_record_is_member(record);
}

static gboolean is_taken(const TrDocument *document, const char *name)
{
  return tr_document_find(document, name) || tr_document_find_part(document, name);
}

/* Renames, in the pasted scene, whatever has a name that is taken. */
static void avoid_names(const TrDocument *document, TrDocument *pasted)
{
  guint points_named = 0;
  for (TrId id = 0; id < tr_document_n_ids(pasted); id++) {
    const TrRecord *record = tr_document_get(pasted, id);
    if (!record || !record->name || tr_record_is_member(record) ||
        !is_taken(document, record->name) || is_already_there(document, record))
      continue;
    /* A point that has only a letter for a name takes the next one. */
    const gboolean is_point = record->kind->provides == TR_SLOT_POINT &&
                              !(record->name[1] && g_ascii_isalpha(record->name[1]));
    g_autofree char *stem =
        is_point ? g_strdup("")
                 : g_utf8_substring(record->name, 0,
                                    MIN(g_utf8_strlen(record->name, -1), TR_LONGEST_NAME / 2));
    for (char *end = stem + strlen(stem); end > stem + 1 && g_ascii_isdigit(end[-1]); end--)
      end[-1] = '\0';
    g_autofree char *name = NULL;
    for (guint counter = 0; !name || tr_document_find(pasted, name) || is_taken(document, name);) {
      g_free(name);
      name = tr_document_fresh_name(document, stem, is_point ? &points_named : &counter);
    }
    tr_document_rename(pasted, id, name, NULL);
  }
}

/* Whatever is on a record that is there already, as a key or a plot is, stays behind with it. An
 * actor comes without it. */
static void leave_dependents(const TrDocument *document, TrDocument *pasted)
{
  g_autoptr(GArray) left = tr_indices_new();
  g_autoptr(GArray) others = tr_indices_new();
  for (TrId id = 0; id < tr_document_n_ids(pasted); id++) {
    const TrRecord *record = tr_document_get(pasted, id);
    if (!record)
      continue;
    g_array_set_size(others, 0);
    for (guint i = 0; i < record->n_operands; i++)
      if (!is_already_there(document, tr_document_get(pasted, record->operands[i])))
        tr_indices_add(others, record->operands[i]);
    if (others->len == record->n_operands)
      continue;
    if (others->len == 0 || !tr_kind_has_list(record->kind)) {
      tr_indices_add(left, id);
      continue;
    }
    TrRecord *lesser = tr_record_copy(record);
    lesser->n_operands = others->len;
    memcpy(lesser->operands, others->data, others->len * sizeof(TrId));
    tr_document_replace(pasted, lesser);
  }
  tr_document_remove(pasted, tr_indices_of(left));
}

GArray *tr_document_merge(TrDocument *document, TrDocument *pasted, TrVec3 offset)
{
  TrId culprit = TR_NONE;
  avoid_names(document, pasted);
  leave_dependents(document, pasted);
  tr_document_expand(pasted, TR_EXPAND_CHANGED, &culprit, NULL);
  g_autofree guint *new_id = tr_index_map_new(tr_document_n_ids(pasted));
  TrId next = tr_document_n_ids(document);
  TR_FOREACH_RECORD (record, pasted)
    if (!is_already_there(document, record))
      new_id[record->id] = next++;

  g_autoptr(GPtrArray) paths = tr_scene_paths(pasted);
  GArray *drawn = tr_indices_new();
  TR_FOREACH_RECORD (record, pasted) {
    if (new_id[record->id] == TR_NONE)
      continue;
    TrRecord *copy = tr_record_copy(record);
    copy->line = 0;
    tr_record_renumber(copy, new_id);
    shift(copy, offset);
    tr_document_add(document, copy);
    if (paths->pdata[record->id])
      tr_scene_link(document, new_id[record->id], paths->pdata[record->id],
                    tr_record_asset(record));
    if (!tr_record_is_member(record) &&
        (record->kind->glyph != TR_GLYPH_NONE || tr_record_is_skin(record) ||
         tr_record_is_instance(record)))
      tr_indices_add(drawn, new_id[record->id]);
  }
  return drawn;
}

TrBounds tr_scene_bounds(const TrDocument *document)
{
  TrBounds bounds = tr_bounds_empty();
  TR_FOREACH_RECORD (record, document)
    if (record->n_operands == 0 && has_place(record))
      tr_bounds_add(&bounds, tr_record_position(record), 0);
  return bounds;
}

/* Those with ids from `first` up to `end`. */
static GArray *list_bones(const TrDocument *document, TrId first, TrId end)
{
  GArray *bones = tr_indices_new();
  TR_FOREACH_RECORD (record, document)
    if (record->id >= first && record->id < end && tr_kind_fills(record->kind, TR_SLOT_BONE))
      tr_indices_add(bones, record->id);
  return bones;
}

/* So that two figures are not weighted to each other's bones. */
static void keep_to_own_bones(TrEditor *self, TrId first, TrId end)
{
  g_autoptr(GArray) bones = list_bones(self->document, first, end);
  for (TrId id = first; id < end && bones->len <= TR_MOST_OPERANDS; id++) {
    const TrRecord *skin = tr_document_get(self->document, id);
    if (!tr_record_is_skin(skin) || skin->n_operands > 0 || tr_record_mode(skin) != TR_MODE_ON ||
        !tr_record_asset(skin) || tr_asset_is_rigged(tr_record_asset(skin)))
      continue;
    for (guint i = 0; i < bones->len; i++)
      tr_document_give_name(self->document, g_array_index(bones, TrId, i));
    TrRecord *copy = tr_record_copy(tr_document_get(self->document, id));
    tr_skin_set_bodies(copy, tr_indices_of(bones));
    tr_document_replace(self->document, copy);
  }
}

gboolean tr_editor_insert(TrEditor *self, TrDocument *scene, TrVec3 offset, GError **error)
{
  tr_editor_begin(self);
  const gboolean is_second_figure = tr_document_first_of(self->document, &tr_kind_bone) &&
                                    tr_document_first_of(scene, &tr_kind_bone) &&
                                    tr_document_first_of(scene, &tr_kind_skin);
  const TrId first = tr_document_n_ids(self->document);
  g_autoptr(GArray) drawn = tr_document_merge(self->document, scene, offset);
  if (is_second_figure) {
    keep_to_own_bones(self, 0, first);
    keep_to_own_bones(self, first, tr_document_n_ids(self->document));
  }
  TrId culprit = TR_NONE;
  if (!tr_document_evaluate(self->document, &culprit, error)) {
    tr_editor_roll_back(self);
    return FALSE;
  }
  tr_editor_rebuild(self);
  tr_editor_commit(self);
  tr_editor_select(self, tr_indices_of(drawn));
  return TRUE;
}
