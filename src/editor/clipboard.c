#include "src/editor/clipboard.h"

#include "src/editor/gesture.h"
#include "src/editor/selection.h"
#include "src/editor/view.h"
#include "src/formats/scene.h"
#include "src/kinds/skeleton.h"
#include "src/model/evaluate.h"
#include "src/model/formula.h"
#include "src/model/names.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

#define NUDGE_PIXELS 40.0

/* Chooses everything that the queued records need: operands, and parameters. */
static void choose_needs(const TrDocument *document, GArray *queue, gboolean *chosen)
{
  for (guint next = 0; next < queue->len; next++) {
    const TrRecord *record = tr_document_get(document, g_array_index(queue, TrId, next));
    if (chosen[record->id])
      continue;
    chosen[record->id] = TRUE;
    g_array_append_vals(queue, record->operands, record->n_operands);
    for (guint i = 0; i < record->kind->n_fields; i++) {
      if (tr_record_link(record, i) != TR_NONE)
        tr_indices_add(queue, tr_record_link(record, i));
      g_autoptr(GPtrArray) names =
          tr_formula_names(tr_record_has_formula(record, i) ? record->values[i].text : "");
      for (guint k = 0; k < names->len; k++)
        if (tr_document_find(document, names->pdata[k]))
          tr_indices_add(queue, tr_document_find(document, names->pdata[k])->id);
    }
  }
}

char *tr_editor_copy(TrEditor *self)
{
  tr_editor_cancel_drag(self);
  tr_assembly_store(self->assembly, TR_STORE_KEEP_FORMULAS);
  g_autoptr(GArray) queue = g_array_copy(self->selection);
  TR_FOREACH_RECORD (record, self->document) {
    gboolean inside = record->n_operands > 0;
    for (guint i = 0; i < record->n_operands; i++)
      inside &= tr_editor_is_selected(self, record->operands[i]);
    if (inside)
      tr_indices_add(queue, record->id);
  }
  g_autofree gboolean *chosen = g_new0(gboolean, tr_document_n_ids(self->document) + 1);
  choose_needs(self->document, queue, chosen);
  g_autoptr(GPtrArray) paths = tr_scene_paths(self->document);
  return tr_scene_write_some(self->document, chosen, paths);
}

static gboolean has_place(const TrRecord *record)
{
  return record->kind->n_fields >= 2 && g_str_equal(record->kind->fields[0].keyword, "x");
}

/* A ground's own coordinates move too, and lose any formula. */
static void shift(TrRecord *record, TrVec3 offset)
{
  for (guint axis = 0; axis < 2 && has_place(record); axis++)
    if (record->values[axis].is_set)
      tr_record_set_number(record, axis, record->values[axis].number + tr_component(offset, axis));
  if (tr_record_is_bone(record))
    tr_record_set_shape(
        record, TR_BONE_REST,
        (TrVec3[]){tr_add(tr_record_shape_point(record, TR_BONE_REST, 0), tr_flat(offset)),
                   tr_add(tr_record_shape_point(record, TR_BONE_REST, 1), tr_flat(offset))},
        2);
}

/* The scene's own settings and parameters stay as they are. */
static gboolean is_already_there(const TrDocument *document, const TrRecord *record)
{
  if (record->kind->single)
    return TRUE;
  const TrRecord *namesake = record->name ? tr_document_find(document, record->name) : NULL;
  return namesake && namesake->kind == record->kind && record->kind->provides == TR_SLOT_NUMBER;
}

/* Renames, in the pasted scene, whatever has a name that is taken. */
static void avoid_names(const TrDocument *document, TrDocument *pasted)
{
  guint points_named = 0;
  for (TrId id = 0; id < tr_document_n_ids(pasted); id++) {
    const TrRecord *record = tr_document_get(pasted, id);
    if (!record->name || !tr_document_find(document, record->name) ||
        is_already_there(document, record))
      continue;
    /* A point that has only a letter for a name takes the next one. */
    const gboolean is_point = record->kind->provides == TR_SLOT_POINT &&
                              !(record->name[1] && g_ascii_isalpha(record->name[1]));
    g_autofree char *stem =
        is_point ? g_strdup("")
                 : g_utf8_substring(record->name, 0,
                                    MIN(g_utf8_strlen(record->name, -1), TR_LONGEST_NAME / 2));
    g_autofree char *name = NULL;
    for (guint counter = 0; !name || tr_document_find(pasted, name);) {
      g_free(name);
      name = tr_document_fresh_name(document, stem, is_point ? &points_named : &counter);
    }
    tr_document_rename(pasted, id, name, NULL);
  }
}

static GArray *merge(TrDocument *document, TrDocument *pasted, TrVec3 offset)
{
  avoid_names(document, pasted);
  g_autofree guint *new_id = tr_index_map_new(tr_document_n_ids(pasted));
  TrId next = tr_document_n_ids(document);
  TR_FOREACH_RECORD (record, pasted)
    if (!is_already_there(document, record))
      new_id[record->id] = next++;

  GArray *drawn = tr_indices_new();
  TR_FOREACH_RECORD (record, pasted) {
    if (new_id[record->id] == TR_NONE)
      continue;
    TrRecord *copy = tr_record_copy(record);
    copy->line = 0;
    for (guint i = 0; i < copy->n_operands; i++)
      copy->operands[i] = new_id[copy->operands[i]];
    for (guint i = 0; i < copy->kind->n_fields; i++)
      if (tr_record_link(copy, i) != TR_NONE)
        tr_record_set_number(copy, i, new_id[tr_record_link(copy, i)]);
    shift(copy, offset);
    tr_document_add(document, copy);
    if (record->kind->glyph != TR_GLYPH_NONE)
      tr_indices_add(drawn, new_id[record->id]);
  }
  return drawn;
}

static TrBounds bounds_of(const TrDocument *document)
{
  TrBounds bounds = tr_bounds_empty();
  TR_FOREACH_RECORD (record, document)
    if (record->n_operands == 0 && has_place(record))
      tr_bounds_add(&bounds, tr_record_position(record), 0);
  return bounds;
}

static TrVec3 choose_offset(const TrEditor *self, const TrDocument *pasted, gboolean at_pointer)
{
  const double step = tr_camera_round_length(&self->camera, NUDGE_PIXELS);
  const TrBounds bounds = bounds_of(pasted);
  if (!at_pointer || bounds.least.x > bounds.greatest.x)
    return tr_vec(step, -step, 0);
  const TrVec3 offset = tr_sub(tr_camera_to_scene(&self->camera, self->gesture->pointer),
                               tr_lerp(bounds.least, bounds.greatest, 0.5));
  const TrVec3 rounded = tr_vec(step * round(offset.x / step), step * round(offset.y / step), 0);
  return tr_length(rounded) > 0 ? rounded : tr_vec(step, -step, 0);
}

static gboolean add_scene(TrEditor *self, TrDocument *pasted, TrVec3 offset, GError **error)
{
  tr_editor_begin(self);
  g_autoptr(GArray) drawn = merge(self->document, pasted, offset);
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

static gboolean paste(TrEditor *self, const char *text, gboolean at_pointer, GError **error)
{
  g_autoptr(TrDocument) pasted = tr_scene_read(text, _("Clipboard"), error);
  return pasted && add_scene(self, pasted, choose_offset(self, pasted, at_pointer), error);
}

gboolean tr_editor_paste(TrEditor *self, const char *text, GError **error)
{
  return paste(self, text, self->gesture->has_pointer, error);
}

void tr_editor_duplicate(TrEditor *self)
{
  g_autofree char *text = tr_editor_copy(self);
  g_autoptr(GError) error = NULL;
  if (!paste(self, text, FALSE, &error))
    tr_editor_say(self, error->message);
}

static void scale_skeleton(TrDocument *skeleton, double factor)
{
  for (TrId id = 0; id < tr_document_n_ids(skeleton); id++) {
    if (tr_document_get(skeleton, id)->kind->provides != TR_SLOT_POINT)
      continue;
    TrRecord *point = tr_record_copy(tr_document_get(skeleton, id));
    tr_record_set_position(
        point, tr_vector_tidy(tr_scale(tr_record_position(point), factor), 1e4 * factor));
    tr_document_replace(skeleton, point);
  }
  tr_skeleton_fit_rest(skeleton);
}

/* About as tall as the scene, and to the right of it. */
static TrVec3 fit_beside(const TrDocument *document, TrDocument *skeleton)
{
  const TrBounds scene = bounds_of(document);
  TrBounds own = bounds_of(skeleton);
  const double size =
      fmax(scene.greatest.y - scene.least.y, (scene.greatest.x - scene.least.x) / 4);
  const double factor =
      size > 0
          ? tr_camera_round_length(&(TrCamera){.scale = own.greatest.y - own.least.y}, 0.65 * size)
          : 1;
  scale_skeleton(skeleton, factor);
  own = bounds_of(skeleton);
  const double step = 10 * factor;
  return tr_vec(step * (ceil((scene.greatest.x - own.least.x) / step) + 2),
                step * round(scene.least.y / step), 0);
}

void tr_editor_insert_skeleton(TrEditor *self, TrDocument *skeleton)
{
  const gboolean was_empty = self->figure->marks->len == 0;
  tr_editor_set_tool(self, NULL);
  tr_editor_set_mode(self, TR_EDITOR_BUILD);
  add_scene(self, skeleton, was_empty ? tr_vec(0, 0, 0) : fit_beside(self->document, skeleton),
            NULL);
  if (was_empty) {
    tr_editor_select_one(self, TR_NONE);
    tr_editor_set_view(self, self->figure->is_spatial ? TR_VIEW_OBLIQUE : TR_VIEW_FRONT);
  }
  tr_editor_fit(self);
}
