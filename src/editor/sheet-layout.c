#include "src/editor/sheet-layout.h"

#include "src/draw/shapes.h"
#include "src/editor/sheet-handles.h"
#include "src/editor/sheet-keys.h"
#include "src/kinds/kinds.h"

enum { MARGIN = 22, VALUE_MARGIN = 16, FEWEST_FITTED_FRAMES = 24, SELECTION_END_GAP = 13 };

#define WIDEST_FRAME 120.0
#define NARROWEST_FRAME 2e-5
/* Leaves room after the last key for the next. */
#define ROOM_AHEAD 1.2

static double tracks_width(const TrSheet *sheet)
{
  return fmax(sheet->width - TR_SHEET_NAMES_WIDTH, 3 * MARGIN);
}

double tr_sheet_x(const TrSheet *sheet, double frame)
{
  const double x = TR_SHEET_NAMES_WIDTH + (frame - sheet->first_frame) * sheet->frame_width;
  return CLAMP(x, -TR_FARTHEST_PIXEL, TR_FARTHEST_PIXEL);
}

double tr_sheet_y(const TrSheet *sheet, double value)
{
  const double y = TR_SHEET_RULER_HEIGHT + (sheet->top_value - value) * sheet->value_height;
  return CLAMP(y, -TR_FARTHEST_PIXEL, TR_FARTHEST_PIXEL);
}

double tr_sheet_frame_at(const TrSheet *sheet, double x)
{
  return sheet->first_frame + (x - TR_SHEET_NAMES_WIDTH) / sheet->frame_width;
}

double tr_sheet_value_at(const TrSheet *sheet, double y)
{
  return sheet->top_value - (y - TR_SHEET_RULER_HEIGHT) / sheet->value_height;
}

static guint n_lines(const TrSheet *sheet)
{
  return sheet->shows_curves ? sheet->channels->len : sheet->rows->len;
}

double tr_sheet_scrolled_top(const TrSheet *sheet)
{
  return TR_SHEET_RULER_HEIGHT + (sheet->shows_curves ? 0 : TR_SHEET_ROW_HEIGHT);
}

double tr_sheet_most_scroll(const TrSheet *sheet)
{
  return fmax(0, TR_SHEET_RULER_HEIGHT + n_lines(sheet) * TR_SHEET_ROW_HEIGHT - sheet->height);
}

double tr_sheet_line_middle(const TrSheet *sheet, guint line)
{
  return TR_SHEET_RULER_HEIGHT + (line + 0.5) * TR_SHEET_ROW_HEIGHT -
         (line > 0 || sheet->shows_curves ? sheet->scroll : 0);
}

guint tr_sheet_line_at(const TrSheet *sheet, double y)
{
  const double scroll = y < tr_sheet_scrolled_top(sheet) ? 0 : sheet->scroll;
  const double line = (y + scroll - TR_SHEET_RULER_HEIGHT) / TR_SHEET_ROW_HEIGHT;
  return line >= 0 && line < n_lines(sheet) ? (guint)line : TR_NONE;
}

TrLoop tr_sheet_extent(const TrSheet *sheet)
{
  const GArray *marks = tr_sheet_row(sheet, 0)->marks;
  TrLoop extent = {0, 0};
  if (marks->len > 0)
    extent = (TrLoop){fmin(0, g_array_index(marks, TrSheetMark, 0).frame),
                      fmax(0, g_array_index(marks, TrSheetMark, marks->len - 1).frame)};
  for (guint i = 0; i < sheet->strips->len; i++) {
    const TrStrip *strip = &g_array_index(sheet->strips, TrStrip, i);
    extent = (TrLoop){fmin(extent.start, strip->start), fmax(extent.end, strip->end)};
  }
  extent.end = fmax(extent.end, sheet->director->end);
  return extent;
}

double tr_sheet_selection_end(const TrSheet *sheet, gboolean is_later)
{
  g_autoptr(GArray) keys = tr_sheet_selected(sheet->editor, TR_TIMED_KEYS);
  const TrLoop span = tr_timed_span(tr_sheet_document(sheet), tr_indices_of(keys));
  if (span.end <= span.start)
    return NAN;
  return is_later ? tr_sheet_x(sheet, span.end) + SELECTION_END_GAP
                  : tr_sheet_x(sheet, span.start) - SELECTION_END_GAP;
}

gboolean tr_sheet_shows_channel(const TrSheet *sheet, guint channel)
{
  return sheet->solo == TR_NONE || sheet->solo == channel;
}

TrVec3 tr_sheet_key_place(const TrSheet *sheet, const TrSheetChannel *channel, guint index)
{
  const TrKeyframe *key = tr_curve_key(channel->curve, index);
  return tr_vec(tr_sheet_x(sheet, key->frame),
                tr_sheet_y(sheet, tr_component(key->value, channel->axis)), 0);
}

gboolean tr_sheet_handle_place(const TrSheet *sheet, const TrSheetChannel *channel, guint index,
                               gboolean is_out, TrVec3 *place)
{
  /* A handle that short could not be told from its key. */
  const double shortest = 5;
  const TrKeyframe *key = tr_curve_key(channel->curve, index);
  if (!tr_sheet_is_selected(sheet, key->record) ||
      !tr_handle_exists(channel->curve, channel->axis, index, is_out))
    return FALSE;
  const TrVec3 reach = tr_handle_reach(channel->curve, channel->axis, index, is_out);
  *place = tr_vec(tr_sheet_x(sheet, key->frame + reach.x),
                  tr_sheet_y(sheet, tr_component(key->value, channel->axis) + reach.y), 0);
  return tr_distance(*place, tr_sheet_key_place(sheet, channel, index)) > shortest;
}

typedef struct {
  double least, greatest;
} Range;

static Range range_of_keys(const TrSheet *sheet)
{
  double least = INFINITY;
  double greatest = -INFINITY;
  for (guint i = 0; i < sheet->channels->len; i++) {
    const TrSheetChannel *channel = tr_sheet_channel(sheet, i);
    for (guint k = 0; tr_sheet_shows_channel(sheet, i) && k < channel->curve->keys->len; k++) {
      const double value = tr_component(tr_curve_key(channel->curve, k)->value, channel->axis);
      least = fmin(least, value);
      greatest = fmax(greatest, value);
    }
  }
  return (Range){least, greatest};
}

void tr_sheet_fit_values(TrSheet *sheet)
{
  Range range = range_of_keys(sheet);
  if (range.greatest - range.least < 1e-6)
    range = isfinite(range.least) ? (Range){range.least - 1, range.least + 1} : (Range){-1, 1};
  sheet->value_height = fmax(sheet->height - TR_SHEET_RULER_HEIGHT - 2 * VALUE_MARGIN, 1) /
                        (range.greatest - range.least);
  sheet->top_value = range.greatest + VALUE_MARGIN / sheet->value_height;
  sheet->keeps_values_fitted = TRUE;
  sheet->wants_value_fit = FALSE;
}

void tr_sheet_keep_values_in_view(TrSheet *sheet)
{
  const Range range = range_of_keys(sheet);
  const gboolean overflows =
      range.greatest > sheet->top_value || range.least < tr_sheet_value_at(sheet, sheet->height);
  if (sheet->wants_value_fit || (sheet->keeps_values_fitted && overflows))
    tr_sheet_fit_values(sheet);
}

static void fit_time(TrSheet *sheet)
{
  const TrLoop extent = tr_sheet_extent(sheet);
  const double end = fmax(extent.end * ROOM_AHEAD, tr_sheet_loop(sheet).end);
  sheet->frame_width =
      (tracks_width(sheet) - 2 * MARGIN) / fmax(end - extent.start, FEWEST_FITTED_FRAMES);
  sheet->first_frame = extent.start - MARGIN / sheet->frame_width;
  sheet->followed_frame = floor(sheet->editor->timing.frame);
  sheet->wants_time_fit = FALSE;
}

void tr_sheet_settle_view(TrSheet *sheet)
{
  const double end = tr_scene_setting(sheet->editor->document, TR_SCENE_END);
  if (sheet->wants_time_fit ||
      (end != sheet->followed_end && tr_sheet_x(sheet, end) > sheet->width))
    fit_time(sheet);
  sheet->followed_end = end;
  const double frame = floor(sheet->editor->timing.frame);
  const double x = tr_sheet_x(sheet, frame);
  if (frame != sheet->followed_frame && !sheet->drag.is_pressed &&
      (x < TR_SHEET_NAMES_WIDTH || x > sheet->width))
    sheet->first_frame = frame - MARGIN / sheet->frame_width;
  sheet->followed_frame = frame;
  sheet->scroll = fmax(0, fmin(sheet->scroll, tr_sheet_most_scroll(sheet)));
}

void tr_sheet_fit(TrSheet *sheet)
{
  tr_sheet_load(sheet);
  fit_time(sheet);
  tr_sheet_fit_values(sheet);
}

void tr_sheet_resize(TrSheet *sheet, double width, double height)
{
  const TrVec3 before = tr_vec(tracks_width(sheet), sheet->height - TR_SHEET_RULER_HEIGHT, 0);
  sheet->width = width;
  sheet->height = fmax(height, TR_SHEET_RULER_HEIGHT + 1);
  sheet->frame_width *= tracks_width(sheet) / before.x;
  sheet->value_height *= (sheet->height - TR_SHEET_RULER_HEIGHT) / before.y;
}

void tr_sheet_zoom(TrSheet *sheet, TrVec3 about, TrVec3 factors)
{
  tr_sheet_load(sheet);
  const double frame = tr_sheet_frame_at(sheet, about.x);
  const double value = tr_sheet_value_at(sheet, about.y);
  sheet->frame_width = CLAMP(sheet->frame_width * factors.x, NARROWEST_FRAME, WIDEST_FRAME);
  sheet->value_height = CLAMP(sheet->value_height * factors.y, 1e-12, 1e9);
  sheet->first_frame += frame - tr_sheet_frame_at(sheet, about.x);
  sheet->top_value += value - tr_sheet_value_at(sheet, about.y);
  sheet->keeps_values_fitted &= factors.y == 1;
  tr_sheet_pan(sheet, tr_vec(0, 0, 0));
}

void tr_sheet_pan(TrSheet *sheet, TrVec3 pixels)
{
  tr_sheet_load(sheet);
  const double earliest = tr_sheet_extent(sheet).start - MARGIN / sheet->frame_width;
  sheet->first_frame =
      CLAMP(sheet->first_frame - pixels.x / sheet->frame_width, earliest, TR_LAST_FRAME);
  if (!sheet->shows_curves) {
    tr_sheet_scroll(sheet, -pixels.y);
    return;
  }
  sheet->top_value += pixels.y / sheet->value_height;
  sheet->keeps_values_fitted &= pixels.y == 0;
}

void tr_sheet_scroll(TrSheet *sheet, double pixels)
{
  sheet->scroll += pixels;
  tr_sheet_load(sheet);
}
