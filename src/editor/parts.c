#include "src/editor/parts.h"

#include "src/editor/directing.h"
#include "src/editor/offers.h"
#include "src/editor/selection.h"
#include "src/kinds/kinds.h"
#include "src/model/evaluate.h"
#include "src/model/member-edit.h"
#include "src/model/number.h"
#include "src/model/siting.h"

enum { ROW_COUNT = 3, RING_COUNT = 6 };

const TrRecord *tr_editor_selected_instance(const TrEditor *self)
{
  const TrRecord *found = NULL;
  for (guint i = 0; i < self->selection->len; i++) {
    const TrRecord *root = tr_record_root(
        self->document, tr_document_get(self->document, g_array_index(self->selection, TrId, i)));
    if (!tr_record_is_instance(root) || (found && root != found))
      return NULL;
    found = root;
  }
  return found;
}

gboolean tr_editor_has_instance_selected(const TrEditor *self)
{
  return tr_editor_selected_instance(self) != NULL;
}

const TrRecord *tr_editor_selected_part(const TrEditor *self)
{
  const TrRecord *instance = tr_editor_selected_instance(self);
  const TrRecord *record = tr_editor_sole_selected(self);
  if (instance)
    return tr_document_find_part(self->document, instance->values[TR_INSTANCE_PART].text);
  return record && record->master ? record : NULL;
}

TrId tr_editor_add_instance(TrEditor *self, const char *part, TrIndices points)
{
  TrRecord *instance = tr_record_new(&tr_kind_instance, points.items, points.n);
  tr_record_parse_field(instance, TR_INSTANCE_PART, part, NULL);
  for (guint number = 1; !instance->name || tr_document_find(self->document, instance->name);
       number++) {
    g_free(instance->name);
    instance->name = g_strdup_printf("%s%u", part, number);
  }
  return tr_document_add(self->document, instance);
}

static void conclude_with(TrEditor *self, TrRecord *instance)
{
  const TrId id = instance->id;
  tr_document_replace(self->document, instance);
  tr_editor_conclude(self, NULL);
  tr_editor_select_one(self, id);
}

/* A copy of the selected instance to change, or NULL with no edit begun. */
static TrRecord *begin(TrEditor *self)
{
  if (!tr_editor_has_instance_selected(self))
    return NULL;
  tr_editor_begin(self);
  return tr_record_copy(tr_editor_selected_instance(self));
}

static gboolean is_shared(const TrDocument *document, const TrRecord *instance, TrId point)
{
  TR_FOREACH_RECORD (record, document)
    if (record->kind->glyph != TR_GLYPH_GROUND &&
        tr_record_root(document, record)->id != instance->id &&
        tr_indices_contain((TrIndices){record->operands, record->n_operands}, point))
      return TRUE;
  return tr_record_is_member(tr_document_get(document, point));
}

/* Writes down where its points put it, before it lets go of them. */
static void fix_place(const TrEditor *self, TrRecord *instance, const TrMaster *master)
{
  TrVec3 at[2] = {0};
  for (guint i = 0; i < MIN(instance->n_operands, 2); i++)
    at[i] = tr_record_position(tr_document_get(self->document, instance->operands[i]));
  TrVec3 drawn = instance->n_operands > 1
                     ? tr_sub(tr_master_port(master, 1), tr_master_port(master, 0))
                     : tr_vec(0, 0, 0);
  drawn.x *= tr_record_number(instance, TR_INSTANCE_MIRROR) != 0 ? -1 : 1;
  const double numbers[] = {
      at[0].x, at[0].y, 0,
      tr_length(drawn) > 0
          ? tr_number_tidy(tr_angle_about(tr_axis(2), drawn, tr_sub(at[1], at[0])) / TR_DEGREE, 360)
          : 0};
  for (guint field = TR_INSTANCE_X; field <= TR_INSTANCE_ANGLE; field++)
    if (field != TR_INSTANCE_Z && !instance->values[field].is_set)
      tr_record_set_number(instance, field, numbers[field - TR_INSTANCE_X]);
}

/* The last points, which nothing else uses, go: each copy then has its own, wherever it is put. */
static void let_go(TrEditor *self, TrRecord *instance, guint least)
{
  g_autoptr(GArray) loose = tr_indices_new();
  while (instance->n_operands > least &&
         !is_shared(self->document, instance, instance->operands[instance->n_operands - 1]))
    tr_indices_add(loose, instance->operands[--instance->n_operands]);
  tr_document_replace(self->document, tr_record_copy(instance));
  tr_document_evaluate(self->document, &(TrId){0}, NULL);
  tr_document_remove(self->document, tr_indices_of(loose));
}

static void make_array(TrEditor *self, guint count, TrInstanceField field)
{
  TrRecord *instance = begin(self);
  if (!instance)
    return;
  const TrMaster *master = tr_editor_selected_part(self)->master;
  const gboolean is_ring = field == TR_INSTANCE_ANGLE;
  const double step =
      is_ring ? 360.0 / count
              : tr_camera_round_length(&(TrCamera){.scale = 1}, fmax(master->extent, 1e-6));
  fix_place(self, instance, master);
  let_go(self, instance, is_ring ? 1 : 0);
  g_autofree char *start = tr_record_format_field(instance, field);
  const gboolean is_zero = g_str_equal(start, "0");
  g_autofree char *formula = g_strdup_printf("%s%s%s*i", is_zero ? "" : start, is_zero ? "" : "+",
                                             tr_number_exact(step).text);
  tr_record_parse_field(instance, field, formula, NULL);
  tr_record_set_number(instance, TR_INSTANCE_COUNT, count);
  conclude_with(self, instance);
}

void tr_editor_make_row(TrEditor *self)
{
  make_array(self, ROW_COUNT, TR_INSTANCE_X);
}

void tr_editor_make_ring(TrEditor *self)
{
  make_array(self, RING_COUNT, TR_INSTANCE_ANGLE);
}

/* About the line between two points that something else holds, or else about the upright through
 * its first. */
void tr_editor_mirror_instance(TrEditor *self)
{
  TrRecord *instance = begin(self);
  if (!instance)
    return;
  const TrMaster *master = tr_editor_selected_part(self)->master;
  const gboolean is_array = instance->values[TR_INSTANCE_COUNT].is_set;
  const gboolean has_hinge = !is_array && !tr_master_stays_upright(master) &&
                             instance->n_operands > 1 &&
                             (is_shared(self->document, instance, instance->operands[1]) ||
                              tr_editor_is_pinned(self, instance->operands[1]));
  if (has_hinge)
    tr_record_unset(instance, TR_INSTANCE_ANGLE);
  else if (master->is_anchored || instance->n_operands > 1)
    fix_place(self, instance, master);
  tr_record_set_plainly(instance, TR_INSTANCE_MIRROR,
                        tr_record_number(instance, TR_INSTANCE_MIRROR) == 0);
  const TrSiting turn = {.degrees = tr_record_number(instance, TR_INSTANCE_ANGLE),
                         .is_mirrored = tr_record_number(instance, TR_INSTANCE_MIRROR) != 0};
  for (guint i = 1; i < instance->n_operands && !has_hinge && !is_array; i++) {
    if (is_shared(self->document, instance, instance->operands[i]))
      continue;
    TrRecord *point = tr_record_copy(tr_document_get(self->document, instance->operands[i]));
    const TrVec3 arm = tr_sub(tr_master_port(master, i), tr_master_port(master, 0));
    tr_record_set_position(
        point, tr_add(tr_record_position(tr_document_get(self->document, instance->operands[0])),
                      tr_siting_direction(&turn, arm)));
    tr_document_replace(self->document, point);
  }
  conclude_with(self, instance);
}

void tr_editor_detach(TrEditor *self)
{
  g_autoptr(TrRecord) instance = begin(self);
  if (!instance)
    return;
  tr_actor_let_go_of(self->document, instance);
  tr_document_detach(self->document, instance->id);
  tr_editor_conclude(self, NULL);
}
