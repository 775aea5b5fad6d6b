/* Paints the bars of actors and their actions. */
#include "src/editor/sheet-bars.h"
#include "src/editor/sheet-paint.h"
#include "src/kinds/kinds.h"
#include "src/model/names.h"
#include "src/model/number.h"
#include "src/motion/plays.h"

#include <glib/gi18n-lib.h>

enum { BAR_HEIGHT = 17, NARROWEST_BAR = 5 };

static char *detail_of(const TrDocument *document, const TrRecord *record, const TrAction *action)
{
  const TrVec3 by = action->direction;
  switch (action->verb) {
  case TR_VERB_MOVE:
    return g_strdup_printf("(%s, %s, %s)", tr_number_short(by.x, 2).text,
                           tr_number_short(by.y, 2).text, tr_number_short(by.z, 2).text);
  case TR_VERB_TURN:
    return g_strdup_printf("%s°", tr_number_short(action->amount / TR_DEGREE, 2).text);
  case TR_VERB_SCALE:
    return g_strdup_printf("×%s", tr_number_short(action->amount, 2).text);
  case TR_VERB_MORPH:
    return tr_record_title(document, tr_document_get(document, action->morph));
  default:
    return g_strdup(action->verb == TR_VERB_PLAY ? record->values[TR_ACTION_CLIP].text : "");
  }
}

static TrColour colour_of(const TrSheetPainter *painter, const TrRecord *record)
{
  const TrSheet *sheet = painter->sheet;
  const TrPalette *palette = painter->palette;
  switch (tr_action_verb(record)) {
  case TR_VERB_HOLD:
  case TR_VERB_VANISH:
    return palette->faint_ink;
  case TR_VERB_PLAY:
    return tr_play_reel(sheet->director, sheet->reels, record) ? palette->axes[1] : palette->strain;
  case TR_VERB_MORPH:
    return palette->axes[1];
  default:
    return tr_colour_mix(palette->axes[0], palette->axes[2], 0.55);
  }
}

/* Makes its outline the path, and returns its ends in pixels. */
static TrLoop path_bar(const TrSheetPainter *painter, TrLoop span, double middle)
{
  const double from = fmax(floor(tr_sheet_x(painter->sheet, span.start)), 0) + 0.5;
  const double to = fmax(floor(tr_sheet_x(painter->sheet, span.end)) - 0.5, from + NARROWEST_BAR);
  tr_path_rounded_box(painter->cr, tr_vec((from + to) / 2, middle, 0),
                      tr_vec(to - from, BAR_HEIGHT - 1, 0), fmin(3, (to - from) / 2));
  return (TrLoop){from, to};
}

static void paint_title(const TrSheetPainter *painter, const char *title, TrLoop ends,
                        double middle, TrColour ink)
{
  const double left = fmax(ends.start, TR_SHEET_NAMES_WIDTH);
  const double spare =
      ends.end - left - tr_text_size(painter->sheet->editor->lettering, title, TR_TEXT_VALUE).x;
  tr_sheet_paint_text(painter, title, left + CLAMP(spare / 2, 2, 6), ends.end, middle, ink);
}

static void paint_action(const TrSheetPainter *painter, const TrAction *action, double middle)
{
  const TrSheet *sheet = painter->sheet;
  const TrDocument *document = tr_sheet_document(sheet);
  const TrRecord *record = tr_document_get(document, action->record);
  const gboolean is_selected = tr_sheet_is_selected(sheet, action->record);
  const TrColour colour = is_selected ? painter->palette->accent : colour_of(painter, record);
  const TrLoop ends = path_bar(painter, (TrLoop){action->start, action->end}, middle);
  if (action->verb == TR_VERB_VANISH)
    tr_stroke_dashed(painter->cr, colour, is_selected ? 1.6 : 1);
  else
    tr_fill_and_stroke(painter->cr, tr_colour_mix(painter->palette->paper, colour, 0.24), colour,
                       is_selected ? 1.6 : 1);
  const char *verb = Q_(tr_kind_action.fields[TR_ACTION_VERB].choices[action->verb].label);
  g_autofree char *detail = detail_of(document, record, action);
  g_autofree char *whole = g_strdup_printf("%s %s", verb, record->name ? record->name : detail);
  const double width = tr_text_size(sheet->editor->lettering, whole, TR_TEXT_VALUE).x;
  paint_title(painter, width + 8 < ends.end - ends.start ? whole : verb, ends, middle,
              painter->palette->ink);
}

/* It is paler where the actor has vanished, and goes on as a line if the actor stays. */
static void paint_actor(const TrSheetPainter *painter, const TrPerformer *performer, double middle)
{
  const TrSheet *sheet = painter->sheet;
  const TrPalette *palette = painter->palette;
  const TrLoop span = tr_sheet_bar_span(sheet, performer->record);
  const TrColour colour = tr_sheet_is_selected(sheet, performer->record)
                              ? palette->accent
                              : tr_colour_mix(palette->paper, palette->ink, 0.62);
  const TrLoop ends = path_bar(painter, span, middle);
  tr_fill_and_stroke(painter->cr, colour, colour, 1);
  for (guint i = 0; i < performer->n_actions; i++) {
    const TrAction *action = tr_director_action(sheet->director, performer->first_action + i);
    if (action->verb == TR_VERB_VANISH && action->start < span.end)
      tr_sheet_fill_box(
          painter, tr_vec(floor(tr_sheet_x(sheet, action->start)), middle - 7.5, 0),
          tr_vec(fmin(floor(tr_sheet_x(sheet, action->end)), ends.end - 1), middle + 7.5, 0),
          tr_colour_fade(palette->paper, 0.55));
  }
  const TrNumberText birth = tr_number_short(performer->birth, 2);
  g_autofree char *title =
      isfinite(performer->death)
          ? g_strdup_printf(_("%s to %s"), birth.text, tr_number_short(performer->death, 2).text)
          : g_strdup_printf(_("From %s"), birth.text);
  paint_title(painter, title, ends, middle, palette->paper);
  if (isfinite(performer->death))
    return;
  tr_path_segment(painter->cr, tr_vec(ends.end, middle, 0),
                  tr_vec(fmax(sheet->width, ends.end), middle, 0));
  tr_stroke_dashed(painter->cr, colour, 1);
}

void tr_sheet_paint_bars(const TrSheetPainter *painter, const GArray *bars, double middle)
{
  const TrDirector *director = painter->sheet->director;
  for (guint i = 0; i < bars->len; i++) {
    const TrId id = g_array_index(bars, TrId, i);
    const TrAction *action = tr_director_find_action(director, id);
    if (action)
      paint_action(painter, action, middle);
    else
      paint_actor(painter, tr_director_performer_of(director, id), middle);
  }
}

void tr_sheet_paint_expander(const TrSheetPainter *painter, TrId actor, double middle)
{
  if (tr_director_performer_of(painter->sheet->director, actor)->n_actions == 0)
    return;
  const TrVec3 direction = tr_axis(tr_sheet_is_folded(painter->sheet, actor) ? 0 : 1);
  const TrVec3 tip = tr_add_scaled(tr_vec(TR_SHEET_EXPANDER_END - 9, middle, 0), direction, 2);
  const TrVec3 back = tr_add_scaled(tip, direction, -4);
  tr_path_points(painter->cr,
                 (TrVec3[]){tr_add_scaled(back, tr_left(direction), 4), tip,
                            tr_add_scaled(back, tr_left(direction), -4)},
                 3, FALSE);
  tr_stroke(painter->cr, painter->palette->ink, 1.5);
}
