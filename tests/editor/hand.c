#include "tests/editor/hand.h"

#include "src/formats/scene.h"

TrEditor *editor_new(const char *records)
{
  TrEditor *editor = tr_editor_new();
  g_autofree char *text = scene_text(records);
  tr_editor_set_document(editor, tr_scene_read(g_strchomp(text), "test", NULL), NULL);
  settle(editor);
  editor->camera = (TrCamera){.scale = 4, .width = 800, .height = 600};
  editor->keeps_fitted = FALSE;
  return editor;
}

static void on_read(TrReading *reading)
{
  if (reading->error)
    g_object_set_data(reading->caller, "refused", reading->caller);
  else if (reading->purpose == TR_READ_OPEN)
    tr_editor_open(TR_EDITOR(reading->caller), g_steal_pointer(&reading->document), reading->path);
}

gboolean read_file(TrEditor *editor, TrReadPurpose purpose, const char *path, TrId skin)
{
  tr_editor_read(editor, &(TrReading){.purpose = purpose,
                                      .path = (char *)path,
                                      .record = skin,
                                      .done = on_read,
                                      .caller = G_OBJECT(editor)});
  settle(editor);
  return !g_object_steal_data(G_OBJECT(editor), "refused");
}

void settle(TrEditor *editor)
{
  while (editor->pending.text || !isnan(editor->scrub_goal) || editor->gesture->lags)
    tr_editor_tick(editor, 0);
  while (editor->analysis || editor->reading || editor->dressing)
    g_main_context_iteration(NULL, TRUE);
}

void press_at(TrEditor *editor, TrVec3 at, TrHeld held)
{
  move_to(editor, at);
  tr_editor_press(editor, tr_camera_to_screen(&editor->camera, at), 1, held);
}

void move_to(TrEditor *editor, TrVec3 at)
{
  tr_editor_move(editor, tr_camera_to_screen(&editor->camera, at), 0);
  settle(editor);
}

void release_at(TrEditor *editor, TrVec3 at, TrHeld held)
{
  tr_editor_release(editor, tr_camera_to_screen(&editor->camera, at), held);
  settle(editor);
}

void click(TrEditor *editor, TrVec3 at)
{
  press_at(editor, at, 0);
  release_at(editor, at, 0);
}

void shift_click(TrEditor *editor, TrVec3 at)
{
  press_at(editor, at, TR_HOLD_EXTEND);
  release_at(editor, at, TR_HOLD_EXTEND);
}

void drag(TrEditor *editor, TrVec3 from, TrVec3 to)
{
  press_at(editor, from, 0);
  move_to(editor, tr_lerp(from, to, 0.5));
  move_to(editor, to);
  release_at(editor, to, 0);
}

void type(TrEditor *editor, const char *text)
{
  for (; *text; text++)
    g_assert_true(tr_editor_type(editor, (gunichar)*text));
}

TrId id_of(const TrEditor *editor, const char *name)
{
  return tr_document_find(editor->document, name)->id;
}

TrVec3 place_of(const TrEditor *editor, const char *name)
{
  return editor->assembly->state->at[tr_assembly_anchor(editor->assembly, id_of(editor, name))];
}

double number_of(const TrEditor *editor, const char *name)
{
  return tr_assembly_number(editor->assembly, id_of(editor, name), 0);
}

char *records_of(const TrEditor *editor)
{
  g_autofree char *text = tr_scene_write(editor->document);
  return g_strdelimit(g_strchomp(g_strdup(strchr(text, '\n') + 1)), "\n", ';');
}
