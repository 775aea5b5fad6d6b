#include "src/draw/glyph-law.h"

#include "src/model/mentions.h"
#include "src/model/operands.h"

#include <glib/gi18n-lib.h>

#define GAP 9.0

void tr_law_find_point(const TrDocument *document, const TrRecord *record, GArray *points)
{
  g_autoptr(GArray) subjects = tr_indices_new();
  tr_equation_list_subjects(document, record, subjects);
  for (guint i = 0; i < subjects->len && points->len == 0; i++)
    tr_record_points(document, tr_document_get(document, g_array_index(subjects, TrId, i)), points);
  g_array_set_size(points, MIN(points->len, 1));
}

static const TrRecord *record_of(const TrBrush *brush)
{
  return tr_mark_record(brush->picture->figure, brush->mark);
}

/* NULL if it has a badge instead. */
static const char *text_of(const TrBrush *brush)
{
  const TrRecord *record = record_of(brush);
  if (tr_record_spot(record) == TR_NONE)
    return NULL;
  return record->values[0].text ? record->values[0].text : _("Double-click to write an equation");
}

TrBounds tr_law_extent(const TrBrush *brush)
{
  if (!text_of(brush))
    return tr_bounds_empty();
  const TrVec3 size = tr_add(tr_text_size(brush->picture->lettering, text_of(brush), TR_TEXT_NOTE),
                             tr_vec(18, 9, 0));
  const TrVec3 at = tr_brush_point(brush, 0);
  const TrVec3 corner = tr_vec(round(at.x + GAP), round(at.y - size.y / 2), 0);
  return (TrBounds){corner, tr_add(corner, size)};
}

/* A part keeps its workings to itself until they are in trouble, and then clear of its values. */
static void paint_badge(const TrBrush *brush)
{
  const gboolean is_member = tr_record_is_member(record_of(brush));
  if (is_member && brush->tint == 0)
    return;
  cairo_save(brush->cr);
  cairo_translate(brush->cr, is_member ? -32 : 0, 0);
  tr_glyph_badge.paint(brush);
  cairo_restore(brush->cr);
}

static void paint(const TrBrush *brush)
{
  const TrPalette *palette = brush->picture->palette;
  if (!text_of(brush)) {
    paint_badge(brush);
    return;
  }
  const TrBounds box = tr_law_extent(brush);
  const TrVec3 centre = tr_lerp(box.least, box.greatest, 0.5);
  const TrColour ink = record_of(brush)->values[0].text ? brush->ink : palette->faint_ink;
  if (tr_length(centre) > TR_FARTHEST_PIXEL)
    return;
  tr_path_rounded_box(brush->cr, centre, tr_sub(box.greatest, box.least), 6);
  tr_fill_and_stroke(brush->cr, tr_colour_mix(palette->paper, brush->ink, 0.05 + brush->tint / 3),
                     tr_colour_fade(brush->ink, 0.35 + brush->tint), 1);
  tr_text_paint(brush->picture->lettering, brush->cr, text_of(brush), TR_TEXT_NOTE, centre, ink);
}

static double distance(const TrBrush *brush, TrVec3 pixel)
{
  if (text_of(brush))
    return tr_distance_to_box(pixel, tr_law_extent(brush));
  return tr_record_is_member(record_of(brush)) ? INFINITY : tr_glyph_badge.distance(brush, pixel);
}

static TrVec3 label(const TrBrush *brush)
{
  return tr_add(tr_brush_point(brush, 0), tr_vec(GAP + 8, -9, 0));
}

const TrGlyphPainter tr_glyph_law = {paint, distance, label, TRUE};
