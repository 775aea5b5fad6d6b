/* Where things are on the sheet. All of these need it loaded. */
#pragma once

#include "src/editor/sheet.h"

enum { TR_SHEET_LOOP_HEIGHT = 11, TR_SHEET_SCROLLBAR_WIDTH = 10 };

double tr_sheet_x(const TrSheet *sheet, double frame);
double tr_sheet_y(const TrSheet *sheet, double value);
double tr_sheet_frame_at(const TrSheet *sheet, double x);
double tr_sheet_value_at(const TrSheet *sheet, double y);

/* Lines are the rows, or else the legend. The summary row does not scroll. */
double tr_sheet_line_middle(const TrSheet *sheet, guint line);
/* TR_NONE where there is none. */
guint tr_sheet_line_at(const TrSheet *sheet, double y);
/* The top of what scrolls, and how far it can. */
double tr_sheet_scrolled_top(const TrSheet *sheet);
double tr_sheet_most_scroll(const TrSheet *sheet);

/* From the first key or strip to the last, with frame 0. */
TrLoop tr_sheet_extent(const TrSheet *sheet);
/* The x of a handle that scales the selected keys, or NAN if they are all at one frame. */
double tr_sheet_selection_end(const TrSheet *sheet, gboolean is_later);

gboolean tr_sheet_shows_channel(const TrSheet *sheet, guint channel);
TrVec3 tr_sheet_key_place(const TrSheet *sheet, const TrSheetChannel *channel, guint index);
/* FALSE if the key shows no such handle. */
gboolean tr_sheet_handle_place(const TrSheet *sheet, const TrSheetChannel *channel, guint index,
                               gboolean is_out, TrVec3 *place);
/* Adds the keys and strips between two corners to an array of TrId, some more than once. */
void tr_sheet_find_in_box(const TrSheet *sheet, TrVec3 one, TrVec3 other, GArray *ids);

void tr_sheet_fit_values(TrSheet *sheet);
/* Fits them if that is due, or if they are kept fitted and a key is out of view. */
void tr_sheet_keep_values_in_view(TrSheet *sheet);
/* Fits time if that is due, turns the page after the playhead, and keeps the scroll in range. */
void tr_sheet_settle_view(TrSheet *sheet);
