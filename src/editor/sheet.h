/* The sheet is the timeline without its window: a dope sheet with strips, and a curve editor. Like
 * the editor it takes plain events and paints with Cairo. Places are pixels from its top left. */
#pragma once

#include "src/editor/gesture.h"
#include "src/editor/timing.h"

enum { TR_SHEET_NAMES_WIDTH = 136, TR_SHEET_RULER_HEIGHT = 30, TR_SHEET_ROW_HEIGHT = 21 };

/* A key, where a row shows it. */
typedef struct {
  double frame;
  TrId key;
  TrCurveShape shape;
} TrSheetMark;

typedef enum {
  TR_SHEET_ROW_SUMMARY,
  TR_SHEET_ROW_LAYER,
  TR_SHEET_ROW_ACTOR,
  TR_SHEET_ROW_LIST,
  TR_SHEET_ROW_RECORD,
} TrSheetRowType;

typedef struct {
  TrSheetRowType type;
  char *title;
  GArray *marks; /* TrSheetMark, in order */
  GArray *bars;  /* TrId: an actor, or those of a list's actions that do not overlap */
  double layer;  /* of a row of strips */
  TrId target;
  const TrCurve *mode; /* that switches its record on and off, or NULL */
} TrSheetRow;

/* One line of the curve editor: a number, or a component of a vector or a turn. */
typedef struct {
  const TrCurve *curve;
  guint axis;
  char *title, *field_title;
} TrSheetChannel;

typedef enum {
  TR_SHEET_NOTHING,
  TR_SHEET_RULER,
  TR_SHEET_LOOP_END,
  TR_SHEET_NAME,
  TR_SHEET_SCROLLBAR,
  TR_SHEET_KEY,
  TR_SHEET_SELECTION_END,
  TR_SHEET_STRIP,
  TR_SHEET_STRIP_END,
  TR_SHEET_BAR, /* an actor's or an action's */
  TR_SHEET_BAR_END,
  TR_SHEET_EXPANDER,
  TR_SHEET_CURVE_KEY,
  TR_SHEET_CURVE_HANDLE,
} TrSheetPart;

typedef struct {
  TrSheetPart part;
  gboolean is_later; /* of two ends, or two handles */
  guint line;        /* a row, or a channel */
  guint index;       /* of a strip, or of a key in its curve */
  double frame;
  TrId record;
} TrSheetHit;

/* A drag edits a copy of the document, so the scene is solved only once, when it ends. */
typedef struct {
  gboolean is_pressed, has_moved;
  TrSheetHit hit;
  TrVec3 pressed, pointer;
  TrVec3 origin; /* the frame and the value that were pressed */
  TrHeld held;
  TrDocument *draft; /* may be NULL */
  guint revision;
  TrStrip strip; /* as it was, without its reel */
  double length; /* of that reel */
  TrCurve curve; /* as it was; its keys may be NULL */
  guint axis;
} TrSheetDrag;

typedef struct {
  TrEditor *editor;
  gboolean shows_curves;
  double width, height;

  double first_frame, frame_width; /* at the left of the tracks, and pixels to a frame */
  double top_value, value_height;  /* the same for the curve editor's other axis */
  double scroll;                   /* of the rows or the legend */
  gboolean wants_time_fit, wants_value_fit;
  gboolean keeps_values_fitted;        /* when an edit takes a key out of view */
  double followed_frame, followed_end; /* the playhead and the scene's end, when last looked at */

  gboolean is_stale; /* these six are made by tr_sheet_load() */
  GArray *curves, *reels, *strips, *rows, *channels;
  TrDirector *director;
  GHashTable *folded;   /* the ids of the actors whose actions are put away */
  GHashTable *subjects; /* the ids of the records whose curves are wanted */
  guint solo;           /* the one channel that is shown, or TR_NONE */
  gboolean is_acting;   /* so the selection that it makes leaves the subjects alone */

  TrSheetDrag drag;
  GPtrArray *copied; /* TrRecord */
} TrSheet;

TrSheet *tr_sheet_new(TrEditor *editor);
void tr_sheet_free(TrSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrSheet, tr_sheet_free)

/* Its owner must pass on the editor's "changed" signal. */
void tr_sheet_follow(TrSheet *sheet, TrChanged changed);
/* Brings the rows, the channels and the view up to date, if they are not. */
void tr_sheet_load(TrSheet *sheet);
void tr_sheet_show_curves(TrSheet *sheet, gboolean shown);
/* The draft during a drag, and otherwise the editor's. */
const TrDocument *tr_sheet_document(const TrSheet *sheet);
TrLoop tr_sheet_loop(const TrSheet *sheet);
gboolean tr_sheet_is_selected(const TrSheet *sheet, TrId id);

void tr_sheet_resize(TrSheet *sheet, double width, double height);
void tr_sheet_fit(TrSheet *sheet);
/* By a factor for time in x, and one for values in y. */
void tr_sheet_zoom(TrSheet *sheet, TrVec3 about, TrVec3 factors);
void tr_sheet_pan(TrSheet *sheet, TrVec3 pixels);
void tr_sheet_scroll(TrSheet *sheet, double pixels);

TrSheetHit tr_sheet_hit(TrSheet *sheet, TrVec3 pixel);
void tr_sheet_press(TrSheet *sheet, TrVec3 pixel, guint clicks, TrHeld held);
void tr_sheet_move(TrSheet *sheet, TrVec3 pixel, TrHeld held);
void tr_sheet_release(TrSheet *sheet, TrVec3 pixel, TrHeld held);
/* Takes a drag back, and returns whether there was one. */
gboolean tr_sheet_cancel(TrSheet *sheet);

void tr_sheet_paint(TrSheet *sheet, cairo_t *cr, const TrPalette *palette);

static inline const TrSheetRow *tr_sheet_row(const TrSheet *sheet, guint index)
{
  return &g_array_index(sheet->rows, TrSheetRow, index);
}

static inline const TrSheetChannel *tr_sheet_channel(const TrSheet *sheet, guint index)
{
  return &g_array_index(sheet->channels, TrSheetChannel, index);
}
