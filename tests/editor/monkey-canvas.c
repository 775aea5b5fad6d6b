/* The pointer, the tools and the view. */
#include "src/editor/dressing.h"
#include "src/editor/skin-tools.h"
#include "src/editor/view.h"
#include "tests/editor/monkey.h"

static TrVec3 any_pixel(const Monkey *monkey)
{
  const double x = between(monkey, -20, monkey->editor->canvas_width + 20);
  return xy(x, between(monkey, -20, monkey->editor->camera.height + 20));
}

static TrVec3 near(const Monkey *monkey, TrVec3 pixel, double reach)
{
  const double radius = between(monkey, 0, reach);
  return polar(pixel, radius, between(monkey, 0, 360));
}

static TrVec3 on_point(const Monkey *monkey, TrId id)
{
  const TrEditor *editor = monkey->editor;
  const guint anchor = tr_assembly_anchor(editor->assembly, id);
  if (anchor == TR_NONE)
    return any_pixel(monkey);
  const TrVec3 pixel =
      tr_camera_to_screen(&editor->camera, tr_assembly_seen_at(editor->assembly, anchor));
  return tr_length(pixel) < 2 * editor->canvas_width ? pixel : any_pixel(monkey);
}

/* Mostly on a point or a link, or beside one, where handles are. */
static TrVec3 aim(const Monkey *monkey)
{
  const TrRecord *record = monkey_record(monkey);
  if (!record || one_in(monkey, 5))
    return any_pixel(monkey);
  TrVec3 pixel = on_point(monkey, record->n_operands > 0 ? record->operands[0] : record->id);
  if (record->n_operands > 1)
    pixel = tr_lerp(pixel, on_point(monkey, record->operands[1]), roll(monkey, 3) / 2.0);
  return one_in(monkey, 4) ? near(monkey, pixel, 60) : pixel;
}

void monkey_click(Monkey *monkey)
{
  const TrVec3 pixel = aim(monkey);
  const TrHeld held = any_held(monkey);
  tr_editor_move(monkey->editor, pixel, held);
  for (guint clicks = 1, n = 1U + one_in(monkey, 6); clicks <= n; clicks++) {
    tr_editor_press(monkey->editor, pixel, clicks, held);
    tr_editor_release(monkey->editor, pixel, held);
  }
}

/* Keys work, and time passes, while the button is down. */
void monkey_drag(Monkey *monkey)
{
  static void (*const interruptions[])(Monkey *) = {monkey_command,   monkey_command,
                                                    monkey_switch,    monkey_set_mode,
                                                    monkey_take_tool, monkey_move_view};
  TrEditor *editor = monkey->editor;
  const TrHeld held = any_held(monkey);
  TrVec3 pixel = aim(monkey);
  tr_editor_move(editor, pixel, held);
  tr_editor_press(editor, pixel, 1, held);
  for (guint n = 1 + roll(monkey, 4); n > 0; n--) {
    pixel = one_in(monkey, 4) ? aim(monkey) : near(monkey, pixel, 80);
    tr_editor_move(editor, pixel, held);
    if (tr_editor_wants_ticks(editor))
      tr_editor_tick(editor, 0.02);
    if (one_in(monkey, 8))
      ONE_OF(monkey, interruptions)(monkey);
  }
  tr_editor_release(editor, pixel, held);
}

void monkey_take_tool(Monkey *monkey)
{
  const TrSkinTool *skin_tool = NULL;
  const TrKind *tool = NULL;
  for (guint i = 0, n = 0; tr_kinds[i]; i++)
    if (tr_kinds[i]->key && one_in(monkey, ++n))
      tool = tr_kinds[i];
  for (guint i = 0; tr_skin_tools[i]; i++)
    if (one_in(monkey, i + 1))
      skin_tool = tr_skin_tools[i];
  g_test_message("  %s or %s", tool ? tool->keyword : "", skin_tool ? skin_tool->keyword : "");
  if (one_in(monkey, tr_editor_has_skins(monkey->editor) ? 2 : 20))
    tr_editor_set_skin_tool(monkey->editor, skin_tool);
  else
    tr_editor_set_tool(monkey->editor, tool);
}

void monkey_draw(Monkey *monkey)
{
  TrEditor *editor = monkey->editor;
  monkey_take_tool(monkey);
  for (guint n = 1 + roll(monkey, 4); n > 0; n--) {
    (one_in(monkey, editor->skin_tool ? 1 : 4) ? monkey_drag : monkey_click)(monkey);
    for (const char *at = one_in(monkey, 6) ? monkey_text(monkey) : ""; *at;
         at = g_utf8_next_char(at))
      tr_editor_type(editor, g_utf8_get_char(at));
    if (one_in(monkey, 5))
      tr_editor_key(editor, (TrKey)roll(monkey, TR_KEY_BACKSPACE + 1));
  }
  if (one_in(monkey, 3))
    return;
  tr_editor_key(editor, TR_KEY_ENTER);
  tr_editor_set_tool(editor, NULL);
}

void monkey_set_mode(Monkey *monkey)
{
  tr_editor_set_mode(monkey->editor, (TrEditorMode)roll(monkey, TR_EDITOR_SKIN + 1));
}

void monkey_move_view(Monkey *monkey)
{
  TrEditor *editor = monkey->editor;
  switch (roll(monkey, 8)) {
  case 0:
    tr_editor_zoom(editor, exp(between(monkey, -2, 2)));
    break;
  case 1:
    tr_editor_pan(editor, near(monkey, xy(0, 0), 200));
    break;
  case 2:
    tr_editor_orbit(editor, near(monkey, xy(0, 0), 200));
    break;
  case 3:
    tr_editor_set_view(editor, (TrView)roll(monkey, TR_VIEW_OBLIQUE + 1));
    break;
  case 4:
    tr_editor_set_look(editor, (TrLook)roll(monkey, TR_LOOK_XRAY + 1));
    break;
  case 5:
    tr_editor_leave(editor);
    break;
  default:
    tr_editor_fit(editor);
  }
}
