/* The inspector, the play bar and the drawers under it. */
#include "src/capture/signals.h"
#include "src/editor/capturing.h"
#include "src/editor/designing.h"
#include "src/editor/dressing.h"
#include "src/editor/keying.h"
#include "src/editor/plotting.h"
#include "src/editor/timing.h"
#include "src/editor/tracking.h"
#include "src/editor/watch.h"
#include "tests/editor/monkey.h"

static const char *any_value(const Monkey *monkey, const TrField *field)
{
  const char *text = monkey_text(monkey);
  for (guint i = 0; field->choices && field->choices[i].keyword; i++)
    if (one_in(monkey, i + 1))
      text = field->choices[i].keyword;
  return text;
}

static void edit_field(const Monkey *monkey, const TrRecord *record, guint index)
{
  TrEditor *editor = monkey->editor;
  const TrKind *kind = record->kind;
  const TrField *field = kind->field_as_used ? kind->field_as_used(editor->document, record, index)
                                             : &kind->fields[index];
  if (!field || field->flags & (TR_FIELD_REST | TR_FIELD_TALLY) || field->type == TR_FIELD_FILE)
    return;
  g_free(tr_editor_field_text(editor, record->id, index));
  g_free(tr_editor_field_hint(editor, record->id, index));
  g_autofree char *text = g_strdup(any_value(monkey, field));
  g_autoptr(GError) error = NULL;
  g_test_message("  %s %u %s=%s", kind->keyword, record->id, field->keyword, text);
  if (editor->timing.shown && tr_kind_fills(kind, TR_SLOT_RECORD) && tr_field_can_be_keyed(field) &&
      one_in(monkey, 3))
    tr_editor_toggle_key(editor, record->id, index);
  else if (kind == &tr_kind_param && !record->values[0].text && one_in(monkey, 2))
    tr_editor_slide_field(editor, record->id, 0,
                          tr_record_number(record, 0) * between(monkey, 0.1, 1.9));
  else
    tr_editor_set_field(editor, record->id, index, text, &error);
}

void monkey_inspect(Monkey *monkey)
{
  const TrRecord *record = monkey_record(monkey);
  if (!record)
    return;
  const TrId id = record->id;
  tr_editor_select_one(monkey->editor, id);
  record = tr_document_get(monkey->editor->document, id);
  if (record->kind->n_fields > 0 && !one_in(monkey, 5)) {
    edit_field(monkey, record, roll(monkey, record->kind->n_fields));
  } else if (!record->kind->single) {
    g_autofree char *name = g_strdup(monkey_text(monkey));
    g_autoptr(GError) error = NULL;
    g_test_message("  %s %u is named %s", record->kind->keyword, id, name);
    tr_editor_rename(monkey->editor, id, name, &error);
  }
}

static void watch_solvers(const Monkey *monkey)
{
  const TrSolver *solver = NULL;
  for (guint i = 0; tr_solvers[i]; i++)
    if (one_in(monkey, i + 1))
      solver = tr_solvers[i];
  tr_editor_watch_solver(monkey->editor, roll(monkey, TR_MOST_PANES), solver);
  tr_editor_seek_iteration(monkey->editor,
                           roll(monkey, tr_watch_last_frame(monkey->editor->watch) + 1));
}

void monkey_play(Monkey *monkey)
{
  TrEditor *editor = monkey->editor;
  if (editor->watch && one_in(monkey, 2)) {
    watch_solvers(monkey);
  } else if (tr_editor_n_clips(editor) > 0 && one_in(monkey, 4)) {
    tr_editor_show_clip(editor, roll(monkey, tr_editor_n_clips(editor)));
  } else if (one_in(monkey, 3)) {
    tr_editor_step(editor, one_in(monkey, 2) ? 1 : -1);
  } else if (!editor->watch && one_in(monkey, 2)) {
    tr_editor_scrub(editor, between(monkey, 0, 0.4));
  } else {
    tr_editor_set_playing(editor, TRUE);
    for (guint n = roll(monkey, 6); n > 0 && tr_editor_wants_ticks(editor); n--)
      tr_editor_tick(editor, 0.05);
    tr_editor_set_playing(editor, one_in(monkey, 4));
  }
}

static void use_capture(const Monkey *monkey, const TrFeed *feed)
{
  static void (*const commands[])(TrEditor *) = {tr_editor_find_loop, tr_editor_add_actor,
                                                 tr_editor_reset_map};
  static const TrCaptureField choices[] = {TR_CAPTURE_UNITS, TR_CAPTURE_UP, TR_CAPTURE_MIRROR,
                                           TR_CAPTURE_LOOP, TR_CAPTURE_IN_PLACE};
  TrEditor *editor = monkey->editor;
  g_autoptr(GPtrArray) signals = tr_signal_names(feed->capture);
  const char *signal = signals->pdata[roll(monkey, signals->len)];
  const guint coin = roll(monkey, 2);
  if (tr_editor_tracking(editor, tr_signal_find(feed->capture, signal)) != TR_TRACKING_NONE)
    tr_editor_track(editor, signal);
  else if (feed->puppet.sticks.n > 0 && one_in(monkey, 3))
    tr_editor_map_bone(editor, roll(monkey, feed->puppet.sticks.n), coin ? 0 : TR_NONE);
  else if (one_in(monkey, 2))
    tr_editor_set_capture_choice(editor, ONE_OF(monkey, choices), coin);
  else
    ONE_OF(monkey, commands)(editor);
}

static void use_plots(const Monkey *monkey)
{
  g_autoptr(GArray) choices = tr_editor_plot_choices(monkey->editor);
  if (choices->len == 0)
    return;
  const TrPlotChoice choice = g_array_index(choices, TrPlotChoice, roll(monkey, choices->len));
  tr_editor_toggle_plot(monkey->editor, choice.record, choice.reading);
}

static void use_synthesis(Monkey *monkey)
{
  TrEditor *editor = monkey->editor;
  tr_editor_set_marking(editor, (TrMarking)(TR_MARK_SKETCH + roll(monkey, 3)));
  for (guint n = 1 + roll(monkey, 4); n > 0; n--)
    monkey_drag(monkey);
  for (guint n = 0; n < 10; n++)
    monkey_wait(monkey);
  tr_editor_cancel_search(editor);
  if (editor->designing.is_open && editor->designing.candidates->len > 0)
    tr_editor_choose_candidate(editor, 0);
}

void monkey_use_drawer(Monkey *monkey)
{
  TrEditor *editor = monkey->editor;
  if (editor->watch)
    return;
  if (tr_editor_capture(editor)) {
    tr_editor_open_captures(editor, TRUE);
    g_autoptr(TrFeed) feed = tr_editor_feed(editor);
    if (feed)
      use_capture(monkey, feed);
  } else if (editor->designing.is_open) {
    use_synthesis(monkey);
  } else {
    tr_editor_open_plots(editor, TRUE);
    use_plots(monkey);
  }
}
