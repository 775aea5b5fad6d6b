#include "src/editor/reshape.h"

#include "solvers/drag.h"
#include "src/kinds/skeleton.h"
#include "src/kinds/skin.h"
#include "src/model/evaluate.h"
#include "src/model/master.h"
#include "src/model/number.h"
#include "src/model/operands.h"
#include "src/model/siting.h"

enum { DRAG_MILLISECONDS = 40 };

typedef struct {
  TrId id;
  TrVec3 start;
} Moved;

struct TrReshape {
  TrDocument *document;
  GArray *moved;        /* Moved: points, notes and skins */
  GArray *points;       /* TrId: the same */
  GPtrArray *instances; /* TrRecord, as they were */
  GArray *loosened;     /* TrId: the records that give way */
  TrAssembly *loose;    /* without those; only when a single point moves */
};

static gboolean is_ground(const TrRecord *record)
{
  return record->kind->glyph == TR_GLYPH_GROUND;
}

static gboolean gives_way(const TrRecord *record, const gboolean *moves)
{
  if (tr_record_is_member(record) || tr_record_is_instance(record))
    return FALSE;
  guint n_moving = 0;
  for (guint i = 0; i < record->n_operands; i++)
    n_moving += moves[record->operands[i]] != FALSE;
  if (is_ground(record))
    return n_moving > 0 && !tr_record_has_formula(record, 0) && !tr_record_has_formula(record, 1);
  return n_moving > 0 && n_moving < record->n_operands && record->kind->n_fields > 0 &&
         tr_record_measures(record, 0) && !tr_record_has_formula(record, 0);
}

static void note_moved(TrReshape *reshape, TrId id, gboolean *moves)
{
  const Moved moved = {id, tr_record_place(tr_document_get(reshape->document, id))};
  if (moves[id])
    return;
  g_array_append_val(reshape->moved, moved);
  tr_indices_add(reshape->points, id);
  moves[id] = TRUE;
}

/* An instance moves as a whole, by any of its members. */
static void note_instances(TrReshape *reshape, TrIndices records, gboolean *moves)
{
  const TrDocument *document = reshape->document;
  g_autofree gboolean *is_taken = g_new0(gboolean, tr_document_n_ids(document) + 1);
  for (guint i = 0; i < records.n; i++) {
    const TrRecord *root = tr_record_root(document, tr_document_get(document, records.items[i]));
    if (!tr_record_is_instance(root) || is_taken[root->id])
      continue;
    is_taken[root->id] = TRUE;
    g_ptr_array_add(reshape->instances, tr_record_copy(root));
    for (guint k = 0; k < root->n_operands; k++)
      note_moved(reshape, root->operands[k], moves);
  }
  TR_FOREACH_RECORD (record, document)
    if (record->kind->provides == TR_SLOT_POINT && is_taken[tr_record_root(document, record)->id])
      note_moved(reshape, record->id, moves);
}

TrReshape *tr_reshape_new(const TrAssembly *assembly, TrIndices records)
{
  TrDocument *document = assembly->document;
  TrReshape *reshape = g_new0(TrReshape, 1);
  reshape->document = document;
  reshape->moved = g_array_new(FALSE, FALSE, sizeof(Moved));
  reshape->points = tr_indices_new();
  reshape->instances = g_ptr_array_new_with_free_func((GDestroyNotify)tr_record_free);
  reshape->loosened = tr_indices_new();
  g_autofree gboolean *moves = g_new0(gboolean, tr_document_n_ids(document) + 1);
  g_autofree gboolean *left_out = g_new0(gboolean, tr_document_n_ids(document) + 1);
  g_autoptr(GArray) points = tr_indices_new();
  note_instances(reshape, records, moves);
  for (guint i = 0; i < records.n; i++) {
    const TrRecord *record = tr_document_get(document, records.items[i]);
    if (tr_record_is_member(record) || tr_record_is_instance(record))
      continue;
    tr_record_points(document, record, points);
    for (guint k = 0; k < points->len; k++)
      note_moved(reshape, g_array_index(points, TrId, k), moves);
    if (record->kind->tool == TR_TOOL_PLACE || record->kind->glyph == TR_GLYPH_TARGETS ||
        tr_record_is_skin(record))
      note_moved(reshape, record->id, moves);
  }
  TR_FOREACH_RECORD (record, document)
    if (gives_way(record, moves)) {
      left_out[record->id] = TRUE;
      tr_indices_add(reshape->loosened, record->id);
    }
  /* Bones take their rest pose from wherever their points end up, and goals wait until then. */
  const TrSystem *system = assembly->state->system;
  for (guint b = 0; b < system->n_bones; b++)
    left_out[system->bones[b].owner] = TRUE;
  for (guint g = 0; g < system->n_goals; g++)
    left_out[system->goals[g].owner] = TRUE;
  if (reshape->moved->len == 1 && reshape->instances->len == 0 && tr_state_holds(assembly->state) &&
      tr_assembly_anchor(assembly, g_array_index(reshape->moved, Moved, 0).id) != TR_NONE) {
    reshape->loose = tr_assembly_new_without(document, left_out);
    tr_assembly_solve(reshape->loose);
  }
  return reshape;
}

void tr_reshape_free(TrReshape *reshape)
{
  g_array_unref(reshape->moved);
  g_array_unref(reshape->points);
  g_ptr_array_unref(reshape->instances);
  g_array_unref(reshape->loosened);
  g_clear_pointer(&reshape->loose, tr_assembly_free);
  g_free(reshape);
}

/* A ground that gives its own coordinates takes those of its point. */
static void follow_point(TrDocument *document, TrId ground)
{
  TrRecord *record = tr_record_copy(tr_document_get(document, ground));
  const TrVec3 at = tr_record_position(tr_document_get(document, record->operands[0]));
  for (guint axis = 0; axis < 3; axis++)
    if (record->values[axis].is_set && record->values[axis].number != tr_component(at, axis))
      tr_record_set_number(record, axis, tr_component(at, axis));
  tr_document_replace(document, record);
}

static void measure_again(TrDocument *document, TrId id)
{
  g_autoptr(TrRecord) record = tr_record_copy(tr_document_get(document, id));
  tr_record_unset(record, 0);
  if (tr_record_measure(document, record, NULL))
    tr_document_replace(document, g_steal_pointer(&record));
}

static void place(TrDocument *document, TrId id, TrVec3 at)
{
  TrRecord *record = tr_record_copy(tr_document_get(document, id));
  tr_record_set_place(record, at);
  tr_document_replace(document, record);
}

static gboolean drag_loosely(const TrReshape *reshape, TrId point, TrVec3 goal)
{
  TrState *state = reshape->loose->state;
  const guint anchor = tr_assembly_anchor(reshape->loose, point);
  state->deadline = g_get_monotonic_time() + DRAG_MILLISECONDS * G_TIME_SPAN_MILLISECOND;
  const gboolean finished = tr_drag(state, anchor, goal);
  tr_assembly_store(reshape->loose, TR_STORE_DRAGGED);
  /* Where it got there, it takes the snapped place exactly. */
  const guint island = state->system->anchor_island[anchor];
  if (island != TR_NONE && tr_distance(state->at[anchor], goal) <= state->islands[island].hair)
    place(reshape->document, point, goal);
  return finished;
}

/* This puts their members back as their parts draw them, so it comes before points are placed. */
static void shift_instances(const TrReshape *reshape, TrVec3 offset)
{
  for (guint i = 0; i < reshape->instances->len; i++) {
    TrRecord *instance = tr_record_copy(reshape->instances->pdata[i]);
    tr_instance_shift(instance, tr_vector_tidy(offset, tr_length(offset)));
    tr_document_replace(reshape->document, instance);
  }
  if (reshape->instances->len > 0)
    tr_document_evaluate(reshape->document, &(TrId){0}, NULL);
}

TrIndices tr_reshape_points(const TrReshape *reshape)
{
  return tr_indices_of(reshape->points);
}

gboolean tr_reshape_move(TrReshape *reshape, TrVec3 offset)
{
  gboolean finished = TRUE;
  shift_instances(reshape, offset);
  for (guint i = 0; i < reshape->moved->len; i++) {
    const Moved *moved = &g_array_index(reshape->moved, Moved, i);
    const TrVec3 goal = tr_add(moved->start, offset);
    const double scale = tr_length(moved->start) + tr_length(offset);
    const TrVec3 tidy = tr_vector_tidy(goal, scale);
    if (reshape->loose)
      finished = drag_loosely(reshape, moved->id, tidy);
    else
      place(reshape->document, moved->id, tidy);
  }
  for (guint i = 0; i < reshape->loosened->len; i++) {
    const TrId id = g_array_index(reshape->loosened, TrId, i);
    (is_ground(tr_document_get(reshape->document, id)) ? follow_point
                                                       : measure_again)(reshape->document, id);
  }
  tr_skeleton_fit_rest(reshape->document);
  return finished;
}

gboolean tr_move_ground(TrAssembly *assembly, guint anchor, TrVec3 goal)
{
  const TrSystem *system = assembly->state->system;
  const TrConstraint *pin = &system->constraints[system->anchor_pin[anchor]];
  const TrChange changes[] = {
      {pin->value, goal.x}, {pin->value + 1, goal.y}, {pin->value + 2, goal.z}};
  const TrMoveResult result =
      tr_move(assembly->state,
              &(TrMove){.changes = changes, .n_changes = system->anchors[anchor].freedoms});
  if (!tr_state_holds(assembly->state))
    tr_assembly_solve(assembly);
  tr_assembly_store(assembly, TR_STORE_KEEP_FORMULAS);
  if (is_ground(tr_document_get(assembly->document, pin->owner)))
    follow_point(assembly->document, pin->owner);
  return result.outcome != TR_MOVE_INTERRUPTED;
}
