#include "src/editor/sheet-drag.h"

#include "src/editor/sheet-bars.h"
#include "src/editor/sheet-handles.h"
#include "src/editor/sheet-keys.h"
#include "src/editor/sheet-layout.h"
#include "src/kinds/kinds.h"

/* A key that is dragged nearly level keeps its value. */
enum { LEVEL_PIXELS = 3 };

#define SHORTEST_HANDLE 0.01

static double snapped(const TrSheet *sheet, double frame)
{
  return sheet->drag.held & TR_HOLD_NO_SNAP ? round(frame * 100) / 100 : round(frame);
}

static double frames_dragged(const TrSheet *sheet)
{
  return tr_sheet_frame_at(sheet, sheet->drag.pointer.x) - sheet->drag.origin.x;
}

static double value_dragged(const TrSheet *sheet)
{
  return tr_sheet_value_at(sheet, sheet->drag.pointer.y) - sheet->drag.origin.y;
}

/* Where what was pressed has got to. */
static double frame_reached(const TrSheet *sheet)
{
  return snapped(sheet, sheet->drag.hit.frame + frames_dragged(sheet));
}

/* Nothing is pushed before frame 0, where it would never be played. */
static double shift_of(const TrSheet *sheet, const TrDocument *document, TrIndices ids)
{
  return fmax(frame_reached(sheet) - sheet->drag.hit.frame,
              fmin(0, -tr_timed_span(document, ids).start));
}

static double layers_dragged(const TrSheet *sheet)
{
  if (sheet->drag.hit.part != TR_SHEET_STRIP)
    return 0;
  double layer = tr_sheet_row(sheet, 1)->layer;
  for (guint i = 2; i < sheet->rows->len && tr_sheet_row(sheet, i)->type == TR_SHEET_ROW_LAYER; i++)
    if (sheet->drag.pointer.y > tr_sheet_line_middle(sheet, i) - TR_SHEET_ROW_HEIGHT / 2.0)
      layer = tr_sheet_row(sheet, i)->layer;
  return layer - sheet->drag.strip.layer;
}

static void shift(TrDocument *document, TrIndices ids, double frames, double layers)
{
  for (guint i = 0; i < ids.n; i++) {
    TrRecord *record = tr_record_copy(tr_document_get(document, ids.items[i]));
    if (frames != 0)
      tr_timed_set_frame(record, tr_timed_frame(record) + frames);
    if (record->kind == &tr_kind_strip && layers != 0)
      tr_record_set_plainly(record, TR_STRIP_LAYER,
                            tr_record_number(record, TR_STRIP_LAYER) + layers);
    tr_document_replace(document, record);
  }
  tr_keys_prevail(document, ids);
}

static gboolean move_selection(const TrSheet *sheet, TrDocument *document)
{
  g_autoptr(GArray) ids = tr_sheet_selected(sheet->editor, TR_TIMED_ALL);
  const double frames = shift_of(sheet, document, tr_indices_of(ids));
  if (frames == 0 && layers_dragged(sheet) == 0)
    return FALSE;
  shift(document, tr_indices_of(ids), frames, layers_dragged(sheet));
  return TRUE;
}

static gboolean scale_selection(const TrSheet *sheet, TrDocument *document)
{
  g_autoptr(GArray) ids = tr_sheet_selected(sheet->editor, TR_TIMED_KEYS);
  const TrLoop span = tr_timed_span(document, tr_indices_of(ids));
  const gboolean is_later = sheet->drag.hit.is_later;
  const double pivot = is_later ? span.start : span.end;
  const double end = is_later ? span.end : span.start;
  const double wanted = snapped(sheet, end + frames_dragged(sheet));
  const double reached =
      is_later ? fmax(wanted, pivot + 1) : fmax(fmin(wanted, pivot - 1), fmin(end, 0));
  if (reached == end || span.end <= span.start)
    return FALSE;
  const double factor = (reached - pivot) / (end - pivot);
  for (guint i = 0; i < ids->len; i++) {
    TrRecord *key = tr_record_copy(tr_document_get(document, g_array_index(ids, TrId, i)));
    const double origin = tr_director_key_origin(sheet->director, key);
    tr_timed_set_frame(
        key, snapped(sheet, pivot + (origin + tr_timed_frame(key) - pivot) * factor) - origin);
    tr_key_stretch_handles(key, factor);
    tr_document_replace(document, key);
  }
  tr_keys_prevail(document, tr_indices_of(ids));
  return TRUE;
}

/* Past the end of its clip, or of the part that it already repeats, it repeats. */
static void trim_end(const TrSheetDrag *drag, TrRecord *record, double end)
{
  const TrStrip *strip = &drag->strip;
  const double played = (end - strip->start) * strip->speed;
  const gboolean keeps_part =
      tr_record_number(record, TR_STRIP_REPEAT) > 1 || drag->length < strip->to;
  const double limit = keeps_part ? strip->to : drag->length;
  const double to = fmin(strip->from + played, limit);
  if (to == drag->length)
    tr_record_unset(record, TR_STRIP_TO);
  else
    tr_record_set_number(record, TR_STRIP_TO, to);
  tr_record_set_plainly(record, TR_STRIP_REPEAT, to < limit ? 1 : played / (to - strip->from));
}

static void trim_start(const TrStrip *strip, TrRecord *record, double start)
{
  const double latest = strip->to - fmin(strip->speed, strip->to - strip->from);
  const double from =
      CLAMP(strip->from + (start - strip->start) * strip->speed, fmin(0, strip->from), latest);
  start = strip->start + (from - strip->from) / strip->speed;
  tr_timed_set_frame(record, start);
  tr_record_set_plainly(record, TR_STRIP_FROM, from);
  if (tr_record_number(record, TR_STRIP_REPEAT) != 1)
    tr_record_set_plainly(record, TR_STRIP_REPEAT,
                          (strip->end - start) * strip->speed / (strip->to - from));
}

static gboolean move_strip_end(const TrSheet *sheet, TrDocument *document)
{
  const TrSheetDrag *drag = &sheet->drag;
  const TrStrip *strip = &drag->strip;
  TrLoop span = {strip->start, strip->end};
  if (drag->hit.is_later)
    span.end = fmax(frame_reached(sheet), span.start + 1);
  else
    span.start = fmin(fmax(frame_reached(sheet), fmin(span.start, 0)), span.end - 1);
  if (span.start == strip->start && span.end == strip->end)
    return FALSE;
  TrRecord *record = tr_record_copy(tr_document_get(document, strip->record));
  if (drag->held & TR_HOLD_EXTEND) {
    tr_timed_set_frame(record, span.start);
    tr_record_set_plainly(record, TR_STRIP_SPEED,
                          strip->speed * (strip->end - strip->start) / (span.end - span.start));
  } else if (drag->hit.is_later) {
    trim_end(drag, record, span.end);
  } else {
    trim_start(strip, record, span.start);
  }
  tr_document_replace(document, record);
  return TRUE;
}

static gboolean move_loop_end(const TrSheet *sheet, TrDocument *document)
{
  const double frame = fmax(round(frame_reached(sheet)), 0);
  if (frame == sheet->drag.hit.frame)
    return FALSE;
  tr_scene_set_setting(document, sheet->drag.hit.is_later ? TR_SCENE_END : TR_SCENE_START, frame);
  return TRUE;
}

/* To no more digits than a pixel can tell. */
static void raise_value(const TrSheet *sheet, TrDocument *document, const TrKeyframe *keyframe)
{
  const double digits = pow(10, ceil(log10(sheet->value_height)));
  const TrVec3 axis = tr_axis(sheet->drag.axis);
  const double value = tr_dot(keyframe->value, axis) + value_dragged(sheet);
  TrRecord *key = tr_record_copy(tr_document_get(document, keyframe->record));
  tr_value_set(
      key, keyframe->slot,
      tr_add_scaled(tr_reject(keyframe->value, axis), axis, round(value * digits) / digits));
  tr_document_replace(document, key);
}

/* Values change only on the curve that was pressed, as the others may be in other units. */
static gboolean move_curve_keys(const TrSheet *sheet, TrDocument *document)
{
  const TrSheetDrag *drag = &sheet->drag;
  g_autoptr(GArray) ids = tr_sheet_selected(sheet->editor, TR_TIMED_KEYS);
  const double frames = shift_of(sheet, document, tr_indices_of(ids));
  const gboolean rises = fabs(drag->pointer.y - drag->pressed.y) > LEVEL_PIXELS;
  for (guint i = 0; rises && i < drag->curve.keys->len; i++)
    if (tr_sheet_is_selected(sheet, tr_curve_key(&drag->curve, i)->record))
      raise_value(sheet, document, tr_curve_key(&drag->curve, i));
  if (frames == 0)
    return rises;
  if (ids->len == 1)
    tr_key_isolate(document, drag->hit.record, tr_curve_key(&drag->curve, drag->hit.index)->slot);
  shift(document, tr_indices_of(ids), frames, 0);
  return TRUE;
}

static gboolean move_handle(const TrSheet *sheet, TrDocument *document)
{
  const TrSheetDrag *drag = &sheet->drag;
  const TrCurve *curve = &drag->curve;
  const guint index = drag->hit.index;
  const gboolean is_out = drag->hit.is_later;
  const TrKeyframe *key = tr_curve_key(curve, index);
  TrVec3 reach = tr_add(tr_handle_reach(curve, drag->axis, index, is_out),
                        tr_vec(frames_dragged(sheet), value_dragged(sheet), 0));
  reach.x = is_out ? fmin(fmax(reach.x, SHORTEST_HANDLE), key[1].frame - key->frame)
                   : fmax(fmin(reach.x, -SHORTEST_HANDLE), key[-1].frame - key->frame);
  tr_handle_set_reach(document, curve, drag->axis, index, is_out, reach);
  if (drag->held & TR_HOLD_EXTEND || !tr_handle_exists(curve, drag->axis, index, !is_out))
    return TRUE;
  /* The other keeps its length on the screen, so that a steep one does not shoot off. */
  const TrVec3 other = tr_handle_reach(curve, drag->axis, index, !is_out);
  const double times = hypot(other.x * sheet->frame_width, other.y * sheet->value_height) /
                       hypot(reach.x * sheet->frame_width, reach.y * sheet->value_height);
  const double room = fabs((key[is_out ? -1 : 1].frame - key->frame) / reach.x);
  tr_handle_set_reach(document, curve, drag->axis, index, !is_out,
                      tr_scale(reach, -fmin(times, room)));
  return TRUE;
}

gboolean tr_sheet_apply_drag(const TrSheet *sheet, TrDocument *document)
{
  switch (sheet->drag.hit.part) {
  case TR_SHEET_KEY:
  case TR_SHEET_STRIP:
    return move_selection(sheet, document);
  case TR_SHEET_SELECTION_END:
    return scale_selection(sheet, document);
  case TR_SHEET_STRIP_END:
    return move_strip_end(sheet, document);
  case TR_SHEET_BAR:
    return tr_sheet_move_bars(sheet, document, frame_reached(sheet) - sheet->drag.hit.frame);
  case TR_SHEET_BAR_END:
    return tr_sheet_move_bar_end(sheet, document, frame_reached(sheet));
  case TR_SHEET_LOOP_END:
    return move_loop_end(sheet, document);
  case TR_SHEET_CURVE_KEY:
    return move_curve_keys(sheet, document);
  case TR_SHEET_CURVE_HANDLE:
    return move_handle(sheet, document);
  default:
    return FALSE;
  }
}
