/* Making actors and actions, dragging their bars, and posing what they have moved. */
#include "src/editor/directing.h"
#include "src/editor/parts.h"
#include "src/editor/sheet-bars.h"
#include "src/editor/sheet-commands.h"
#include "src/editor/sheet-layout.h"
#include "tests/editor/test-sheet.h"

#define DOT "A: point 0 0;"
#define SCRIPT DOT "it: actor A birth=10 life=40;action it move frames=10 by=(8, 0, 0);"

enum { SUMMARY, ACTOR_ROW, LIST_ROW };

static void slide(TrSheet *sheet, guint row, double from, double to)
{
  const double y = tr_sheet_line_middle(sheet, row);
  tr_sheet_press(sheet, tr_vec(tr_sheet_x(sheet, from), y, 0), 1, 0);
  tr_sheet_release(sheet, tr_vec(tr_sheet_x(sheet, to), y, 0), 0);
  settle(sheet->editor);
  tr_sheet_load(sheet);
}

static void assert_has(const TrEditor *editor, const char *pattern)
{
  g_autofree char *records = records_of(editor);
  g_autofree char *anywhere = g_strconcat("*", pattern, "*", NULL);
  if (!g_pattern_match_simple(anywhere, records))
    g_assert_cmpstr(records, ==, pattern);
}

static TrVec3 shown_at(const TrEditor *editor, const char *name)
{
  return tr_assembly_seen_at(editor->assembly,
                             tr_assembly_anchor(editor->assembly, id_of(editor, name)));
}

static void test_making(void)
{
  g_autoptr(TrEditor) editor = editor_new(DOT "B: point 10 0;arm: bar A B");
  g_assert_false(tr_editor_can_make_actor(editor) ||
                 tr_editor_can_add_action(editor, TR_VERB_MOVE));
  tr_editor_select_one(editor, id_of(editor, "arm"));
  tr_editor_make_actor(editor);
  g_assert_false(tr_editor_can_add_action(editor, TR_VERB_MORPH) ||
                 tr_editor_can_add_action(editor, TR_VERB_PLAY));
  tr_editor_add_action(editor, TR_VERB_TURN);
  tr_editor_add_action(editor, TR_VERB_SCALE);
  assert_near(shown_at(editor, "B"), xy(5, 10), 1e-9);
  tr_editor_go_to_frame(editor, 45);
  tr_editor_add_action(editor, TR_VERB_VANISH);
  assert_has(
      editor,
      "actor: actor A B;action actor turn frames=30 angle=90;action actor scale frames=30 factor=2;"
      "action actor vanish list=2 start=45 frames=30");
  tr_editor_select_one(editor, id_of(editor, "arm"));
  g_assert_false(tr_editor_can_make_actor(editor));
  tr_editor_select_one(editor, id_of(editor, "actor"));
  tr_editor_duplicate(editor);
  assert_has(editor, "action actor2 vanish list=2");
  tr_editor_undo(editor);
  tr_editor_select_one(editor, id_of(editor, "actor"));
  tr_editor_delete(editor);
  assert_records(editor, DOT "B: point 10 0;arm: bar A B length=10");
}

static void test_parts(void)
{
  g_autoptr(TrEditor) editor = editor_new(DOT "B: point 10 0;C: point 10 5;bar A B;bar B C");
  tr_editor_select_all(editor);
  tr_editor_make_part(editor);
  tr_editor_select_one(editor, tr_document_first_of(editor->document, &tr_kind_instance)->id);
  tr_editor_make_actor(editor);
  tr_editor_add_action(editor, TR_VERB_TURN);
  assert_has(editor, "actor: actor part1;");
  assert_near(shown_at(editor, "A"), xy(7.5, -2.5), 1e-9);
  tr_editor_select_one(editor, tr_document_first_of(editor->document, &tr_kind_instance)->id);
  tr_editor_detach(editor);
  g_assert_null(tr_document_first_of(editor->document, &tr_kind_instance));
  assert_near(shown_at(editor, "A"), xy(7.5, -2.5), 1e-9);
  /* And back, with the actor in the selection. */
  tr_editor_select_all(editor);
  tr_editor_make_part(editor);
  g_autofree char *records = records_of(editor);
  g_autoptr(TrEditor) reopened = editor_new(records);
  tr_editor_go_to_frame(reopened, 30);
  assert_near(shown_at(reopened, "A"), xy(7.5, -2.5), 1e-9);
}

static void test_clips(void)
{
  g_autoptr(TrEditor) editor = editor_new(
      DOT "key A frame=0 x=0 clip=hop;key A frame=12 x=6 clip=hop;it: actor A birth=5 life=2");
  tr_editor_add_action(editor, TR_VERB_PLAY);
  assert_has(editor, "it: actor A birth=5 life=12;action it play frames=12 clip=hop");
  assert_near(shown_at(editor, "A"), xy(6, 0), 1e-9);
}

static void test_actor_bar(void)
{
  g_autoptr(TrSheet) sheet = sheet_new(SCRIPT "key A frame=4 y=1");
  slide(sheet, ACTOR_ROW, 30, 37);
  assert_has(sheet->editor, "birth=17 life=40;action it move frames=10 by=(8, 0, 0);key A frame=4");
  g_assert_cmpfloat(g_array_index(tr_sheet_row(sheet, SUMMARY)->marks, TrSheetMark, 0).frame, ==,
                    21);
  slide(sheet, ACTOR_ROW, 57, 47);
  assert_has(sheet->editor, "birth=17 life=30;");
  slide(sheet, ACTOR_ROW, 17, 20);
  assert_has(sheet->editor, "birth=20 life=27;");
  slide(sheet, ACTOR_ROW, 40, 2);
  assert_has(sheet->editor, "actor A life=27;");
  for (guint i = 0; i < 4; i++)
    tr_editor_undo(sheet->editor);
  assert_has(sheet->editor, "birth=10 life=40;");
}

static void test_action_bars(void)
{
  g_autoptr(TrSheet) sheet = sheet_new(SCRIPT "action it hold frames=6");
  slide(sheet, LIST_ROW, 19.7, 24.7);
  assert_has(sheet->editor, "move frames=15 by=(8, 0, 0);action it hold frames=6");
  slide(sheet, LIST_ROW, 28, 22);
  assert_has(sheet->editor, "hold start=9 frames=6");
  g_assert_cmpuint(sheet->rows->len, ==, 4);
  slide(sheet, LIST_ROW + 1, 22, 28);
  assert_has(sheet->editor, "hold frames=6");
  slide(sheet, LIST_ROW, 10, 13);
  assert_has(sheet->editor, "move start=3 frames=12");
  tr_sheet_press(sheet, tr_vec(17, tr_sheet_line_middle(sheet, ACTOR_ROW), 0), 1, 0);
  tr_sheet_cancel(sheet);
  tr_sheet_load(sheet);
  g_assert_cmpuint(sheet->rows->len, ==, 2);
}

static void test_keys_on_own_clock(void)
{
  g_autoptr(TrSheet) sheet = sheet_new(SCRIPT "key A frame=4 y=1");
  slide(sheet, SUMMARY, 14, 16);
  assert_has(sheet->editor, "key A frame=6 y=1");
  tr_sheet_copy(sheet);
  tr_editor_go_to_frame(sheet->editor, 30);
  tr_sheet_paste(sheet);
  assert_has(sheet->editor, "key A frame=20 y=1");
}

/* The point follows the pointer, and is keyed where the actor has it, on the actor's clock. */
static void test_posing(void)
{
  g_autoptr(TrEditor) editor = editor_new(
      "A: point 10 0;it: actor A birth=10;action it turn frames=10 angle=90 about=(0,0,0);"
      "action it scale frames=0 factor=2 about=(0,0,0)");
  tr_editor_go_to_frame(editor, 25);
  drag(editor, xy(0, 20), xy(-10, 30));
  assert_near(shown_at(editor, "A"), xy(-10, 30), 1e-6);
  assert_has(editor, "key A frame=0 x=10 y=0 *key A frame=15 x=15 y=5");
  tr_editor_go_to_frame(editor, 5);
  click(editor, xy(60, 60));
  click(editor, xy(10, 0));
  g_assert_cmpuint(editor->selection->len, ==, 0);
}

static void test_turning_a_bone(void)
{
  g_autoptr(TrEditor) editor =
      editor_new("A: point 0 0;B: point 40 0;fix A;arm: bone A B;it: actor arm pivot=A;"
                 "action it turn frames=0 angle=180 axis=(0,1,0)");
  tr_camera_set_view(&editor->camera, TR_VIEW_FRONT);
  tr_editor_go_to_frame(editor, 5);
  drag(editor, xy(-20, 0), xy(-20, 20));
  assert_near(shown_at(editor, "B"), polar(xy(0, 0), 40, 135), 1e-6);
}

/* A parameter is not copied, so nothing that is on it is. */
static void test_duplicating_with_a_parameter(void)
{
  g_autoptr(TrEditor) editor = editor_new(DOT "r: param 1;s: param 2;it: actor A r;other: actor s;"
                                              "action other hold frames=2");
  tr_editor_select(editor, (TrIndices){(TrId[]){id_of(editor, "it"), id_of(editor, "other")}, 2});
  tr_editor_duplicate(editor);
  g_autofree char *records = records_of(editor);
  g_assert_true(g_pattern_match_simple("*hold frames=2;B: point *;it2: actor B", records));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/editor/directing/making", test_making);
  g_test_add_func("/editor/directing/parts", test_parts);
  g_test_add_func("/editor/directing/parameter", test_duplicating_with_a_parameter);
  g_test_add_func("/editor/directing/clips", test_clips);
  g_test_add_func("/editor/directing/actor-bar", test_actor_bar);
  g_test_add_func("/editor/directing/action-bars", test_action_bars);
  g_test_add_func("/editor/directing/keys-on-own-clock", test_keys_on_own_clock);
  g_test_add_func("/editor/directing/posing", test_posing);
  g_test_add_func("/editor/directing/turning-a-bone", test_turning_a_bone);
  return g_test_run();
}
