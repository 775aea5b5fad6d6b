/* The dope sheet, the curve editor and their commands. */
#include "src/editor/directing.h"
#include "src/editor/sheet-bars.h"
#include "src/editor/sheet-clips.h"
#include "src/editor/sheet-commands.h"
#include "src/editor/sheet-keys.h"
#include "src/editor/timing.h"
#include "tests/editor/monkey.h"

/* On something, if a few tries find it. */
static TrVec3 aim(const Monkey *monkey)
{
  const TrSheetPart wanted = (TrSheetPart)roll(monkey, TR_SHEET_CURVE_HANDLE + 1);
  TrVec3 best = xy(monkey->sheet->width / 2, monkey->sheet->height / 2);
  for (guint tries = 0; tries < 300; tries++) {
    const double x = between(monkey, 0, monkey->sheet->width);
    const TrVec3 pixel = xy(x, between(monkey, 0, monkey->sheet->height));
    const TrSheetPart part = tr_sheet_hit(monkey->sheet, pixel).part;
    if (part == wanted)
      return pixel;
    best = part >= TR_SHEET_KEY ? pixel : best;
  }
  return best;
}

static void drag_on_sheet(Monkey *monkey)
{
  TrSheet *sheet = monkey->sheet;
  const TrHeld held = any_held(monkey);
  TrVec3 pixel = aim(monkey);
  g_test_message("  drag part %d", tr_sheet_hit(sheet, pixel).part);
  tr_sheet_press(sheet, pixel, 1U + one_in(monkey, 6), held);
  for (guint n = roll(monkey, 3); n > 0; n--) {
    const double reach = between(monkey, 0, 100);
    pixel = polar(pixel, reach, between(monkey, 0, 360));
    tr_sheet_move(sheet, pixel, held);
    if (one_in(monkey, 8))
      monkey_command(monkey);
    else if (one_in(monkey, 12))
      tr_sheet_cancel(sheet);
  }
  tr_sheet_release(sheet, pixel, held);
}

static void change_keys(const Monkey *monkey)
{
  g_autoptr(GArray) keys = tr_sheet_selected(monkey->editor, TR_TIMED_KEYS);
  if (keys->len == 0)
    tr_sheet_select_all(monkey->sheet);
  else if (one_in(monkey, 3))
    tr_sheet_make_clip(monkey->sheet);
  else if (one_in(monkey, 2))
    tr_sheet_set_shape(monkey->sheet, (TrCurveShape)roll(monkey, 4));
  else
    tr_sheet_set_cycle(monkey->sheet, (TrCycle)roll(monkey, 3));
}

static void change_strips(const Monkey *monkey)
{
  TrSheet *sheet = monkey->sheet;
  const TrStrip *strip = tr_sheet_sole_strip(sheet);
  g_autoptr(GError) error = NULL;
  g_autofree char *name = g_strdup(monkey_text(monkey));
  if (strip && tr_reel_is_of_keys(strip->reel) && one_in(monkey, 2))
    tr_sheet_rename_clip(sheet, name, &error);
  else if (strip)
    (one_in(monkey, 4) ? tr_sheet_strip_to_keys : tr_sheet_reduce_strip)(sheet);
  else if (sheet->reels->len > 0)
    tr_sheet_add_strip(sheet, roll(monkey, sheet->reels->len));
}

static void run_command(const Monkey *monkey)
{
  static void (*const commands[])(TrSheet *) = {
      tr_sheet_copy,       tr_sheet_cut, tr_sheet_paste,     tr_sheet_duplicate,
      tr_sheet_select_all, tr_sheet_fit, tr_sheet_reset_loop};
  static const TrSceneField settings[] = {TR_SCENE_START, TR_SCENE_END, TR_SCENE_FPS,
                                          TR_SCENE_HOLD};
  const TrVerb verb = (TrVerb)roll(monkey, TR_N_VERBS);
  const guint number = 1 + roll(monkey, 40);
  if (tr_editor_can_add_action(monkey->editor, verb) && one_in(monkey, 2))
    tr_sheet_add_action(monkey->sheet, verb);
  else if (one_in(monkey, 8))
    tr_sheet_set_setting(monkey->sheet, ONE_OF(monkey, settings), number);
  else
    ONE_OF(monkey, commands)(monkey->sheet);
}

void monkey_use_timeline(Monkey *monkey)
{
  TrSheet *sheet = monkey->sheet;
  if (monkey->editor->watch)
    return;
  tr_editor_open_timeline(monkey->editor, TRUE);
  for (guint n = 1 + roll(monkey, 3); n > 0 && monkey->editor->timing.is_open; n--) {
    tr_sheet_load(sheet);
    const guint choice = roll(monkey, 10);
    g_test_message("  choice %u", choice);
    if (choice == 0)
      tr_sheet_show_curves(sheet, !sheet->shows_curves);
    else if (choice == 1)
      tr_sheet_zoom(sheet, xy(sheet->width / 2, sheet->height / 2),
                    xy(exp(between(monkey, -1, 1)), 1));
    else if (choice == 2)
      change_keys(monkey);
    else if (choice == 3)
      change_strips(monkey);
    else if (choice <= 5)
      run_command(monkey);
    else
      drag_on_sheet(monkey);
  }
}
