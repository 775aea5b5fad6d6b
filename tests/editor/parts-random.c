/* Seeded runs of commands on parts. Whatever they do, the scene must reopen as it is, and undo must
 * lead back to the start. */
#include "src/editor/part-editing.h"
#include "src/editor/parts.h"
#include "src/editor/tool-part.h"
#include "src/formats/scene.h"
#include "tests/editor/hand.h"

enum { N_SEEDS = 30, N_STEPS = 40, MOST_RECORDS = 300 };

#define SCENE                                                                                      \
  "dyad: part; r: param 20 in=dyad; A: point 0 0 in=dyad; B: point 32 0 in=dyad;"                  \
  "E: point 16 12 in=dyad; port A in=dyad; port B in=dyad; bar A E length=r in=dyad;"              \
  "bar E B length=20 in=dyad;"                                                                     \
  "P: point 0 0; Q: point 32 0; fix P; fix Q; x: instance P Q part=dyad;"                          \
  "O: point -40 0; C: point -40 10; fix O; bar O C length=10; motor O C angle=90;"                 \
  "H: point 0 -30; K: point 0 -50; F: point 15 -50; bone H K; bone K F; fix H"

typedef gboolean Suits(const TrRecord *record);

static gboolean is_point(const TrRecord *record)
{
  return record->kind == &tr_kind_point;
}

static gboolean is_link(const TrRecord *record)
{
  return record->kind->provides == TR_SLOT_SEGMENT || tr_record_is_instance(record);
}

static gboolean is_parameter(const TrRecord *record)
{
  return record->kind == &tr_kind_param;
}

static const TrRecord *any(const TrEditor *editor, GRand *dice, Suits *suits)
{
  const TrRecord *chosen = NULL;
  gint32 n = 0;
  TR_FOREACH_RECORD (record, editor->document)
    if (suits(record) && g_rand_int_range(dice, 0, ++n) == 0)
      chosen = record;
  return chosen;
}

static const TrRecord *select_any(TrEditor *editor, GRand *dice, Suits *suits)
{
  const TrRecord *record = any(editor, dice, suits);
  tr_editor_select_one(editor, record ? record->id : TR_NONE);
  return record;
}

/* On a point, half of the time. */
static TrVec3 somewhere(const TrEditor *editor, GRand *dice)
{
  const TrRecord *point = any(editor, dice, is_point);
  const double x = g_rand_int_range(dice, -60, 60);
  const double y = g_rand_int_range(dice, -60, 60);
  return point && g_rand_boolean(dice) ? place_of(editor, point->name) : xy(x, y);
}

static void make_part(TrEditor *editor, GRand *dice)
{
  const TrRecord *one = any(editor, dice, is_link);
  const TrRecord *other = any(editor, dice, is_link);
  if (one)
    tr_editor_select(editor, (TrIndices){(TrId[]){one->id, other->id}, one == other ? 1 : 2});
  tr_editor_make_part(editor);
}

static void place(TrEditor *editor, GRand *dice)
{
  const TrVec3 from = somewhere(editor, dice);
  if (!select_any(editor, dice, tr_record_is_instance))
    return;
  tr_editor_place_another(editor);
  drag(editor, from, g_rand_boolean(dice) ? from : somewhere(editor, dice));
}

static void change_instance(TrEditor *editor, GRand *dice)
{
  static void (*const commands[])(TrEditor *) = {
      tr_editor_mirror_instance, tr_editor_mirror_instance, tr_editor_make_row,
      tr_editor_make_ring,       tr_editor_detach,          tr_editor_delete};
  select_any(editor, dice, tr_record_is_instance);
  commands[g_rand_int_range(dice, 0, G_N_ELEMENTS(commands))](editor);
}

static void drag_something(TrEditor *editor, GRand *dice)
{
  const TrVec3 from = somewhere(editor, dice);
  tr_editor_set_mode(editor, g_rand_boolean(dice) ? TR_EDITOR_BUILD : TR_EDITOR_POSE);
  drag(editor, from, somewhere(editor, dice));
}

static void set_parameter(TrEditor *editor, GRand *dice)
{
  const TrRecord *parameter = any(editor, dice, is_parameter);
  g_autofree char *text = g_strdup_printf("%d", g_rand_int_range(dice, 18, 30));
  if (parameter)
    tr_editor_set_field(editor, parameter->id, 0, text, NULL);
}

static void rename_something(TrEditor *editor, GRand *dice)
{
  g_autofree char *name = g_strdup_printf("n%d", g_rand_int_range(dice, 0, 5));
  Suits *const sorts[] = {is_point, is_parameter, tr_record_is_instance};
  const TrRecord *record = select_any(editor, dice, sorts[g_rand_int_range(dice, 0, 3)]);
  if (tr_record_is_instance(record) && g_rand_boolean(dice))
    record = tr_document_find(editor->document, tr_editor_selected_part(editor)->name);
  if (record)
    tr_editor_rename(editor, record->id, name, NULL);
}

static void duplicate(TrEditor *editor, GRand *dice)
{
  g_autofree char *text =
      select_any(editor, dice, tr_record_is_instance) ? tr_editor_copy(editor) : NULL;
  if (text)
    tr_editor_paste(editor, text, NULL);
}

static void toggle_port(TrEditor *editor, GRand *dice)
{
  select_any(editor, dice, is_point);
  tr_editor_toggle_port(editor);
}

static void delete_something(TrEditor *editor, GRand *dice)
{
  select_any(editor, dice, g_rand_boolean(dice) ? is_point : is_parameter);
  tr_editor_delete(editor);
}

static void edit_part(TrEditor *editor, GRand *dice);

static const struct {
  const char *name;
  void (*run)(TrEditor *editor, GRand *dice);
} steps[] = {{"edit", edit_part},      {"edit", edit_part},          {"make", make_part},
             {"place", place},         {"change", change_instance},  {"change", change_instance},
             {"drag", drag_something}, {"set", set_parameter},       {"rename", rename_something},
             {"duplicate", duplicate}, {"delete", delete_something}, {"port", toggle_port}};

enum { N_EDITS = 2 };

static void take_step(TrEditor *editor, GRand *dice, gint32 first, gint32 end)
{
  const gint32 i = g_rand_int_range(dice, first, end);
  g_test_message("%s%s", editor->open_part ? "  " : "", steps[i].name);
  steps[i].run(editor, dice);
  settle(editor);
}

static void edit_part(TrEditor *editor, GRand *dice)
{
  select_any(editor, dice, tr_record_is_instance);
  tr_editor_edit_part(editor);
  settle(editor);
  if (!editor->open_part)
    return;
  if (g_rand_boolean(dice))
    toggle_port(editor, dice);
  take_step(editor, dice, N_EDITS, G_N_ELEMENTS(steps));
  if (!tr_editor_close_part(editor, NULL))
    tr_editor_discard_part(editor);
}

/* A compromise among conflicts has no one pose. */
static void assert_reopens(TrEditor *editor)
{
  g_autofree char *text = tr_scene_write(editor->document);
  g_autoptr(GError) error = NULL;
  TrDocument *document = tr_scene_read(text, "saved", &error);
  if (error)
    g_error("%s\n%s", error->message, text);
  g_autoptr(TrEditor) again = tr_editor_new();
  tr_editor_set_document(again, document, NULL);
  settle(again);
  TR_FOREACH_RECORD (record, editor->document)
    if (is_point(record) && tr_state_holds(editor->base->state) &&
        tr_distance(place_of(again, record->name), place_of(editor, record->name)) > 1e-4)
      g_error("%s reopens elsewhere:\n%s", record->name, text);
}

static void test_run(gconstpointer seed)
{
  g_autoptr(GRand) dice = g_rand_new_with_seed(GPOINTER_TO_UINT(seed));
  g_autoptr(TrEditor) editor = editor_new(SCENE);
  tr_editor_begin(editor);
  tr_editor_commit(editor);
  g_autofree char *first = records_of(editor);
  for (guint i = 0; i < N_STEPS && tr_document_n_ids(editor->document) < MOST_RECORDS; i++) {
    take_step(editor, dice, 0, G_N_ELEMENTS(steps) - 1);
    assert_reopens(editor);
  }
  while (tr_document_can_undo(editor->document))
    tr_editor_undo(editor);
  settle(editor);
  assert_records(editor, first);
  while (tr_document_can_redo(editor->document))
    tr_editor_redo(editor);
  settle(editor);
  assert_reopens(editor);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  for (guint seed = 1; seed <= N_SEEDS; seed++) {
    g_autofree char *path = g_strdup_printf("/parts-random/%u", seed);
    g_test_add_data_func(path, GUINT_TO_POINTER(seed), test_run);
  }
  return g_test_run();
}
