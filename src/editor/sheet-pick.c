/* What is under the pointer, or in a box. */
#include "src/editor/sheet-bars.h"
#include "src/editor/sheet-layout.h"

enum { REACH = 7, END_REACH = 5 };

static TrSheetHit hit_ruler(const TrSheet *sheet, TrVec3 pixel)
{
  const TrLoop loop = tr_sheet_loop(sheet);
  const double from = tr_sheet_x(sheet, loop.start);
  const double to = tr_sheet_x(sheet, loop.end);
  const gboolean is_later = pixel.x > (from + to) / 2;
  if (pixel.y <= TR_SHEET_LOOP_HEIGHT && fabs(pixel.x - (is_later ? to : from)) <= REACH)
    return (TrSheetHit){
        .part = TR_SHEET_LOOP_END, .is_later = is_later, .frame = is_later ? loop.end : loop.start};
  return (TrSheetHit){.part = TR_SHEET_RULER};
}

static TrSheetHit hit_marks(const TrSheet *sheet, guint line, double x)
{
  const GArray *marks = tr_sheet_row(sheet, line)->marks;
  TrSheetHit hit = {.line = line};
  double nearest = REACH;
  for (guint i = 0; i < marks->len; i++) {
    const TrSheetMark *mark = &g_array_index(marks, TrSheetMark, i);
    const double distance = fabs(tr_sheet_x(sheet, mark->frame) - x);
    if (distance >= nearest)
      continue;
    nearest = distance;
    hit =
        (TrSheetHit){.part = TR_SHEET_KEY, .line = line, .frame = mark->frame, .record = mark->key};
  }
  for (int is_later = 0; line == 0 && is_later < 2; is_later++)
    if (fabs(tr_sheet_selection_end(sheet, is_later) - x) < fmin(nearest, END_REACH))
      return (TrSheetHit){.part = TR_SHEET_SELECTION_END, .is_later = is_later};
  return hit;
}

/* An end comes before a body, so that one under an overlap can be reached. */
static TrSheetHit hit_strips(const TrSheet *sheet, guint line, double x)
{
  TrSheetHit hit = {.line = line};
  for (guint i = 0; i < sheet->strips->len; i++) {
    const TrStrip *strip = &g_array_index(sheet->strips, TrStrip, i);
    const double from = tr_sheet_x(sheet, strip->start);
    const double to = tr_sheet_x(sheet, strip->end);
    if (strip->layer != tr_sheet_row(sheet, line)->layer || x < from - END_REACH ||
        x > to + END_REACH)
      continue;
    const double grip = fmin(REACH, (to - from) / 3);
    const gboolean is_end = strip->reel && to > from && (x < from + grip || x > to - grip);
    const gboolean is_later = is_end && x > (from + to) / 2;
    if (hit.part != TR_SHEET_STRIP_END || (is_end && x >= from))
      hit = (TrSheetHit){is_end ? TR_SHEET_STRIP_END : TR_SHEET_STRIP, is_later,     line, i,
                         is_later ? strip->end : strip->start,         strip->record};
  }
  return hit;
}

static void try_curve_key(const TrSheet *sheet, TrSheetHit key, TrVec3 pixel, TrSheetHit *hit,
                          double *nearest)
{
  const TrSheetChannel *channel = tr_sheet_channel(sheet, key.line);
  TrVec3 place = tr_sheet_key_place(sheet, channel, key.index);
  if (tr_distance(place, pixel) <= *nearest) {
    *nearest = tr_distance(place, pixel);
    *hit = key;
  }
  key.part = TR_SHEET_CURVE_HANDLE;
  for (key.is_later = 0; key.is_later < 2; key.is_later++)
    if (tr_sheet_handle_place(sheet, channel, key.index, key.is_later, &place) &&
        tr_distance(place, pixel) <= *nearest) {
      *nearest = tr_distance(place, pixel);
      *hit = key;
    }
}

static TrSheetHit hit_curves(const TrSheet *sheet, TrVec3 pixel)
{
  TrSheetHit hit = {0};
  double nearest = REACH;
  for (guint i = 0; i < sheet->channels->len; i++) {
    const TrCurve *curve = tr_sheet_channel(sheet, i)->curve;
    for (guint k = 0; tr_sheet_shows_channel(sheet, i) && k < curve->keys->len; k++) {
      const TrKeyframe *key = tr_curve_key(curve, k);
      try_curve_key(sheet, (TrSheetHit){TR_SHEET_CURVE_KEY, FALSE, i, k, key->frame, key->record},
                    pixel, &hit, &nearest);
    }
  }
  return hit;
}

TrSheetHit tr_sheet_hit(TrSheet *sheet, TrVec3 pixel)
{
  tr_sheet_load(sheet);
  const guint line = tr_sheet_line_at(sheet, pixel.y);
  if (pixel.x < TR_SHEET_NAMES_WIDTH) {
    const gboolean scrolls = pixel.x < TR_SHEET_SCROLLBAR_WIDTH && tr_sheet_most_scroll(sheet) > 0;
    if (!scrolls && !sheet->shows_curves && line != TR_NONE && pixel.x < TR_SHEET_EXPANDER_END &&
        tr_sheet_row(sheet, line)->type == TR_SHEET_ROW_ACTOR)
      return (TrSheetHit){
          .part = TR_SHEET_EXPANDER, .line = line, .record = tr_sheet_row(sheet, line)->target};
    const TrSheetPart part = scrolls ? TR_SHEET_SCROLLBAR : TR_SHEET_NAME;
    return (TrSheetHit){.part = line == TR_NONE ? TR_SHEET_NOTHING : part, .line = line};
  }
  if (pixel.y < TR_SHEET_RULER_HEIGHT)
    return hit_ruler(sheet, pixel);
  if (sheet->shows_curves)
    return hit_curves(sheet, pixel);
  if (line == TR_NONE)
    return (TrSheetHit){0};
  if (tr_sheet_row(sheet, line)->bars->len > 0)
    return tr_sheet_hit_bars(sheet, line, pixel.x);
  return tr_sheet_row(sheet, line)->type == TR_SHEET_ROW_LAYER ? hit_strips(sheet, line, pixel.x)
                                                               : hit_marks(sheet, line, pixel.x);
}

static void find_in_row(const TrSheet *sheet, const TrSheetRow *row, TrLoop span, GArray *ids)
{
  for (guint i = 0; i < row->marks->len; i++) {
    const TrSheetMark *mark = &g_array_index(row->marks, TrSheetMark, i);
    if (mark->frame >= span.start && mark->frame <= span.end)
      tr_indices_add(ids, mark->key);
  }
  for (guint i = 0; row->type == TR_SHEET_ROW_LIST && i < row->bars->len; i++) {
    const TrLoop bar = tr_sheet_bar_span(sheet, g_array_index(row->bars, TrId, i));
    if (bar.end >= span.start && bar.start <= span.end)
      tr_indices_add(ids, g_array_index(row->bars, TrId, i));
  }
  for (guint i = 0; row->type == TR_SHEET_ROW_LAYER && i < sheet->strips->len; i++) {
    const TrStrip *strip = &g_array_index(sheet->strips, TrStrip, i);
    if (strip->layer == row->layer && strip->end >= span.start && strip->start <= span.end)
      tr_indices_add(ids, strip->record);
  }
}

void tr_sheet_find_in_box(const TrSheet *sheet, TrVec3 one, TrVec3 other, GArray *ids)
{
  const TrLoop span = {tr_sheet_frame_at(sheet, fmin(one.x, other.x)),
                       tr_sheet_frame_at(sheet, fmax(one.x, other.x))};
  const double top = fmin(one.y, other.y);
  const double bottom = fmax(one.y, other.y);
  for (guint i = 0; !sheet->shows_curves && i < sheet->rows->len; i++) {
    const double y = tr_sheet_line_middle(sheet, i);
    if (y >= top - REACH && y <= bottom + REACH && (i == 0 || y >= tr_sheet_scrolled_top(sheet)))
      find_in_row(sheet, tr_sheet_row(sheet, i), span, ids);
  }
  for (guint i = 0; sheet->shows_curves && i < sheet->channels->len; i++) {
    const TrSheetChannel *channel = tr_sheet_channel(sheet, i);
    for (guint k = 0; tr_sheet_shows_channel(sheet, i) && k < channel->curve->keys->len; k++) {
      const TrKeyframe *key = tr_curve_key(channel->curve, k);
      const double y = tr_sheet_key_place(sheet, channel, k).y;
      if (key->frame >= span.start && key->frame <= span.end && y >= top && y <= bottom)
        tr_indices_add(ids, key->record);
    }
  }
}
