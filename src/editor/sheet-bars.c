#include "src/editor/sheet-bars.h"

#include "src/editor/directing.h"
#include "src/editor/selection.h"
#include "src/editor/sheet-layout.h"
#include "src/kinds/kinds.h"

enum { REACH = 7, END_REACH = 5, SHORTEST_ENDLESS_BAR = 40 };

static TrLoop span_of(const TrDirector *director, TrId id)
{
  const TrAction *action = tr_director_find_action(director, id);
  const TrPerformer *performer = tr_director_performer_of(director, id);
  return action ? (TrLoop){action->start, action->end}
                : (TrLoop){performer->birth, performer->death};
}

TrLoop tr_sheet_bar_span(const TrSheet *sheet, TrId id)
{
  TrLoop span = span_of(sheet->director, id);
  if (!isfinite(span.end))
    span.end = fmax(fmax(tr_sheet_loop(sheet).end, sheet->director->end),
                    span.start + ceil(SHORTEST_ENDLESS_BAR / sheet->frame_width));
  return span;
}

gboolean tr_sheet_is_folded(const TrSheet *sheet, TrId actor)
{
  return g_hash_table_contains(sheet->folded, GUINT_TO_POINTER(actor));
}

void tr_sheet_toggle_folded(TrSheet *sheet, TrId actor)
{
  if (!g_hash_table_remove(sheet->folded, GUINT_TO_POINTER(actor)))
    g_hash_table_add(sheet->folded, GUINT_TO_POINTER(actor));
  sheet->is_stale = TRUE;
}

void tr_sheet_add_action(TrSheet *sheet, TrVerb verb)
{
  tr_sheet_show_curves(sheet, FALSE);
  tr_sheet_load(sheet);
  const double first_frame = sheet->first_frame;
  tr_editor_add_action(sheet->editor, verb);
  const TrRecord *action = tr_editor_sole_selected(sheet->editor);
  if (!action || action->kind != &tr_kind_action)
    return;
  g_hash_table_remove(sheet->folded, GUINT_TO_POINTER(action->operands[0]));
  sheet->is_stale = TRUE;
  tr_sheet_load(sheet);
  /* The view has leapt after the playhead, and left the new bar behind. */
  if (sheet->first_frame != first_frame)
    tr_sheet_fit(sheet);
  for (guint i = 0; i < sheet->rows->len; i++)
    if (tr_indices_contain(tr_indices_of(tr_sheet_row(sheet, i)->bars), action->id))
      sheet->scroll +=
          fmax(0, tr_sheet_line_middle(sheet, i) + TR_SHEET_ROW_HEIGHT / 2.0 - sheet->height);
}

/* Where two meet, the one that the pointer is on comes first. */
TrSheetHit tr_sheet_hit_bars(const TrSheet *sheet, guint line, double x)
{
  const GArray *bars = tr_sheet_row(sheet, line)->bars;
  TrSheetHit hit = {.line = line};
  double nearest = END_REACH;
  for (guint i = 0; i < bars->len; i++) {
    const TrId id = g_array_index(bars, TrId, i);
    const TrLoop span = tr_sheet_bar_span(sheet, id);
    const double from = tr_sheet_x(sheet, span.start);
    const double to = tr_sheet_x(sheet, span.end);
    const double distance = fmax(fmax(from - x, x - to), 0);
    if (distance >= nearest)
      continue;
    nearest = distance;
    /* One that takes no time is moved by its left side, and drawn out by its right. */
    const double grip = fmin(REACH, (to - from) / 3);
    const gboolean is_later = x > to - grip + (to == from);
    const gboolean is_end = is_later || (to > from && x < from + grip);
    hit = (TrSheetHit){is_end ? TR_SHEET_BAR_END : TR_SHEET_BAR, is_later, line, i,
                       is_later ? span.end : span.start,         id};
  }
  return hit;
}

/* Leaves out the digits that only a pointer would give. */
static void set_frames(TrDocument *document, TrId id, guint field, double frames)
{
  TrRecord *record = tr_record_copy(tr_document_get(document, id));
  const double rounded = round(fmin(frames, TR_LAST_FRAME) * 1000) / 1000 + 0.0;
  if (record->kind == &tr_kind_actor && field == TR_ACTOR_BIRTH)
    tr_record_set_plainly(record, field, rounded);
  else
    tr_record_set_number(record, field, rounded);
  tr_document_replace(document, record);
}

/* An action that is put where it would start anyway follows the one before it again. */
static void set_start(TrDocument *document, const TrDirector *before, TrId id, double frame)
{
  if (!tr_director_find_action(before, id)) {
    set_frames(document, id, TR_ACTOR_BIRTH, frame);
    return;
  }
  set_frames(document, id, TR_ACTION_START, frame - tr_director_birth(before, id));
  g_autoptr(TrDirector) now = tr_director_new(document);
  const TrAction *action = tr_director_find_action(now, id);
  if (action->start != action->due)
    return;
  TrRecord *record = tr_record_copy(tr_document_get(document, id));
  tr_record_unset(record, TR_ACTION_START);
  tr_document_replace(document, record);
}

/* Nothing is pushed before frame 0 of the clock that it is on. */
static double earliest_start(const TrDirector *director, TrId id)
{
  const double birth = tr_director_birth(director, id);
  return tr_director_find_action(director, id) ? birth : fmin(birth, 0);
}

gboolean tr_sheet_move_bars(const TrSheet *sheet, TrDocument *document, double frames)
{
  g_autoptr(TrDirector) before = tr_director_new(document);
  g_autoptr(GArray) ids = tr_indices_new();
  const TrRecord *pressed = tr_document_get(document, sheet->drag.hit.record);
  TR_FOREACH_RECORD (record, document)
    if (record == pressed ||
        (record->kind == pressed->kind && tr_sheet_is_selected(sheet, record->id))) {
      tr_indices_add(ids, record->id);
      frames = fmax(frames, earliest_start(before, record->id) - span_of(before, record->id).start);
    }
  for (guint i = 0; frames != 0 && i < ids->len; i++) {
    const TrId id = g_array_index(ids, TrId, i);
    set_start(document, before, id, span_of(before, id).start + frames);
  }
  return frames != 0;
}

gboolean tr_sheet_move_bar_end(const TrSheet *sheet, TrDocument *document, double frame)
{
  const TrId id = sheet->drag.hit.record;
  g_autoptr(TrDirector) before = tr_director_new(document);
  const TrLoop was = span_of(before, id);
  TrLoop span = was;
  if (sheet->drag.hit.is_later)
    span.end = fmax(frame, span.start);
  else
    span.start = CLAMP(frame, earliest_start(before, id), span.end);
  if (span.start == was.start && span.end == was.end)
    return FALSE;
  if (span.start != was.start)
    set_start(document, before, id, span.start);
  if (isfinite(span.end))
    set_frames(document, id,
               tr_director_find_action(before, id) ? (guint)TR_ACTION_FRAMES : (guint)TR_ACTOR_LIFE,
               span.end - span.start);
  return TRUE;
}
