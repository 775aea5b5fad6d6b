#include "src/assembly/compile.h"

#include "solvers/bone.h"
#include "src/kinds/kinds.h"
#include "src/model/operands.h"

static void hold(const TrCompiled *compiled, const TrRecord *point)
{
  const TrVec3 at = tr_record_position(point);
  tr_problem_add(compiled->problem, &tr_relation_pin, TR_ROLE_REQUIRED,
                 &compiled->anchor_of[point->id], (double[]){at.x, at.y, at.z}, point->id);
}

/* Keys let go of it. */
static gboolean is_limp_root(const TrDocument *document, const TrRecord *first_limp, TrId point)
{
  for (const TrRecord *limp = first_limp; limp; limp = tr_document_next(document, limp->id + 1))
    if (limp->kind == &tr_kind_limp && tr_record_mode(limp) == TR_MODE_ON &&
        tr_document_get(document, limp->operands[0])->operands[0] == point)
      return TRUE;
  return FALSE;
}

/* By id: the points of the records that are left out. */
static gboolean *find_let_go(const TrDocument *document, const gboolean *left_out)
{
  gboolean *is_let_go = g_new0(gboolean, tr_document_n_ids(document) + 1);
  TR_FOREACH_RECORD (record, document)
    for (guint i = 0; left_out[record->id] && i < record->n_operands; i++)
      is_let_go[record->operands[i]] = TRUE;
  return is_let_go;
}

/* A follower would dent a curve that nothing holds in shape any more. */
static gboolean is_on_slack_path(const TrDocument *document, const TrRecord *record,
                                 const gboolean *is_let_go)
{
  const TrRecord *path = record->kind->slots[1] == TR_SLOT_PATH
                             ? tr_document_get(document, record->operands[1])
                             : NULL;
  for (guint i = 0; path && i < path->n_operands; i++)
    if (is_let_go[path->operands[i]])
      return TRUE;
  return FALSE;
}

TrCompiled *tr_compile(const TrDocument *document, const gboolean *left_out)
{
  TrCompiled *compiled = g_new(TrCompiled, 1);
  *compiled = (TrCompiled){.problem = tr_problem_new(),
                           .anchor_of = tr_index_map_new(tr_document_n_ids(document)),
                           .bone_of = tr_index_map_new(tr_document_n_ids(document)),
                           .number_of = tr_index_map_new(tr_document_n_ids(document)),
                           .variables = tr_indices_new(),
                           .n_ids = tr_document_n_ids(document),
                           .point_of = tr_indices_new(),
                           .drivers = g_array_new(FALSE, FALSE, sizeof(TrDriver)),
                           .pens = tr_indices_new(),
                           .loading = tr_loading_make(tr_scene_metres(document))};
  const TrRecord *first_limp = tr_document_first_of(document, &tr_kind_limp);
  TR_FOREACH_RECORD (record, document)
    if (record->kind->provides == TR_SLOT_POINT) {
      compiled->anchor_of[record->id] = tr_problem_add_anchor(
          compiled->problem, tr_record_position(record), tr_record_is_spatial(record));
      tr_indices_add(compiled->point_of, record->id);
      if (record->is_held && !is_limp_root(document, first_limp, record->id))
        hold(compiled, record);
    }
  TR_FOREACH_RECORD (record, document)
    if (record->kind->provides == TR_SLOT_VARIABLE) {
      compiled->number_of[record->id] =
          tr_problem_add_number(compiled->problem, tr_record_number(record, 0));
      tr_indices_add(compiled->variables, record->id);
    }

  g_autoptr(GArray) points = tr_indices_new();
  TrBuilder builder = {.document = document,
                       .problem = compiled->problem,
                       .drivers = compiled->drivers,
                       .pens = compiled->pens,
                       .loading = &compiled->loading,
                       .anchor_of = compiled->anchor_of,
                       .number_of = compiled->number_of,
                       .bone_of = compiled->bone_of};
  g_autofree gboolean *is_let_go = left_out ? find_let_go(document, left_out) : NULL;
  g_autoptr(GPtrArray) kinds = g_ptr_array_new();
  TR_FOREACH_RECORD (record, document) {
    if (!tr_kind_is_solved(record->kind) || tr_record_mode(record) != TR_MODE_ON ||
        (left_out && (left_out[record->id] || is_on_slack_path(document, record, is_let_go))))
      continue;
    if (record->kind->build_all && !g_ptr_array_find(kinds, record->kind, NULL))
      g_ptr_array_add(kinds, (gpointer)record->kind);
    if (!record->kind->build)
      continue;
    tr_record_points(document, record, points);
    for (guint i = 0; i < points->len; i++)
      g_array_index(points, guint, i) = compiled->anchor_of[g_array_index(points, guint, i)];
    builder.record = record;
    builder.points = tr_indices_of(points).items;
    builder.n_points = points->len;
    const guint first = compiled->problem->constraints->len;
    const guint pull = tr_kind_flagged_field(record->kind, TR_FIELD_PULL);
    record->kind->build(record, &builder);
    if (pull != TR_NONE && record->values[pull].is_set)
      tr_loading_pull(&compiled->loading, compiled->problem, first, tr_record_number(record, pull));
  }
  for (guint i = 0; i < kinds->len; i++)
    ((const TrKind *)kinds->pdata[i])->build_all(&builder);
  return compiled;
}

void tr_compiled_free(TrCompiled *compiled)
{
  tr_problem_free(compiled->problem);
  g_free(compiled->anchor_of);
  g_free(compiled->bone_of);
  g_free(compiled->number_of);
  g_array_unref(compiled->variables);
  g_array_unref(compiled->point_of);
  g_array_unref(compiled->drivers);
  g_array_unref(compiled->pens);
  tr_loading_clear(&compiled->loading);
  g_free(compiled);
}

static gboolean same_constraint(const TrCompiled *one, const TrCompiled *other, guint index)
{
  const TrConstraint *a = &g_array_index(one->problem->constraints, TrConstraint, index);
  const TrConstraint *b = &g_array_index(other->problem->constraints, TrConstraint, index);
  if (!tr_relation_equal(a->relation, b->relation) || a->role != b->role || a->owner != b->owner)
    return FALSE;
  for (guint k = 0; k < a->relation->n_anchors; k++)
    if (a->anchors[k] != b->anchors[k])
      return FALSE;
  /* A system has the shapes of carries and bones built in, and nothing leads from a stop to none.
   */
  for (guint v = a->value; v < a->value + tr_constraint_n_values(a); v++) {
    const double from = tr_compiled_value(one, v);
    const double to = tr_compiled_value(other, v);
    const gboolean is_limit = a->role == TR_ROLE_RANGE && v < a->value + 3;
    const gboolean is_built_in =
        a->relation == &tr_relation_carry || (a->bone != TR_NONE && !is_limit);
    if (from != to && (is_built_in || !isfinite(to - from)))
      return FALSE;
  }
  return TRUE;
}

static gboolean same_bones_and_goals(const TrProblem *one, const TrProblem *other)
{
  if (one->bones->len != other->bones->len || one->goals->len != other->goals->len)
    return FALSE;
  for (guint i = 0; i < one->bones->len; i++) {
    const TrBone *a = &g_array_index(one->bones, TrBone, i);
    const TrBone *b = &g_array_index(other->bones, TrBone, i);
    if (a->parent != b->parent || a->stiffness != b->stiffness || tr_distance(a->span, b->span) > 0)
      return FALSE;
  }
  for (guint i = 0; i < one->goals->len; i++) {
    const TrGoal *a = &g_array_index(one->goals, TrGoal, i);
    const TrGoal *b = &g_array_index(other->goals, TrGoal, i);
    if (a->owner != b->owner || a->pole != b->pole || a->weight != b->weight)
      return FALSE;
  }
  return TRUE;
}

gboolean tr_compiled_same_constraints(const TrCompiled *one, const TrCompiled *other)
{
  if (one->point_of->len != other->point_of->len || one->variables->len != other->variables->len ||
      one->problem->constraints->len != other->problem->constraints->len)
    return FALSE;
  for (guint a = 0; a < one->point_of->len; a++)
    if (g_array_index(one->point_of, TrId, a) != g_array_index(other->point_of, TrId, a) ||
        g_array_index(one->problem->anchors, TrAnchor, a).freedoms !=
            g_array_index(other->problem->anchors, TrAnchor, a).freedoms)
      return FALSE;
  for (guint c = 0; c < one->problem->constraints->len; c++)
    if (!same_constraint(one, other, c))
      return FALSE;
  return TRUE;
}

gboolean tr_compiled_same_structure(const TrCompiled *one, const TrCompiled *other)
{
  return same_bones_and_goals(one->problem, other->problem) &&
         tr_compiled_same_constraints(one, other);
}
