#include "src/draw/labels.h"

#include "src/draw/crowd.h"
#include "src/draw/glyph.h"
#include "src/model/number.h"

enum { CELL = 6, MOST_LABELS = 150, NAME_PLACES = 8, MOST_BONES_WITH_NAMES = 8 };

/* What covers each cell of a coarse grid over the canvas. */
typedef enum { FREE, DRAWN, WRITTEN } Cover;

typedef struct {
  const TrPicture *picture;
  cairo_t *cr;
  int columns, rows;
  guint8 *cells;
  guint n_labels;
} Sheet;

static gboolean is_on_sheet(const Sheet *sheet, TrVec3 at)
{
  return at.x >= 0 && at.y >= 0 && at.x < sheet->picture->camera.width &&
         at.y < sheet->picture->camera.height;
}

/* Raises the cells under a box to `cover`, and returns the most that was there before. */
static Cover cover_box(Sheet *sheet, TrVec3 centre, TrVec3 size, Cover cover)
{
  if (!is_on_sheet(sheet, centre))
    return WRITTEN;
  const int left = MAX((int)(centre.x - size.x / 2) / CELL, 0);
  const int top = MAX((int)(centre.y - size.y / 2) / CELL, 0);
  const int right = MIN((int)(centre.x + size.x / 2) / CELL, sheet->columns - 1);
  const int bottom = MIN((int)(centre.y + size.y / 2) / CELL, sheet->rows - 1);
  guint8 most = FREE;
  for (int y = top; y <= bottom; y++)
    for (int x = left; x <= right; x++) {
      guint8 *cell = &sheet->cells[y * sheet->columns + x];
      most = MAX(most, *cell);
      *cell = MAX(*cell, (guint8)cover);
    }
  return (Cover)most;
}

static void cover_segment(Sheet *sheet, TrVec3 a, TrVec3 b, double width)
{
  const guint n = (guint)fmin(tr_distance(a, b) / CELL, 1000) + 1;
  for (guint i = 0; i <= n; i++)
    cover_box(sheet, tr_lerp(a, b, (double)i / n), tr_vec(width / 2, width / 2, 0), DRAWN);
}

static void cover_mark(Sheet *sheet, const TrBrush *brush)
{
  const TrGlyph glyph = brush->mark->kind->glyph;
  const guint n = brush->mark->n_points;
  const double reach = 2.4 * brush->width + 14;
  const TrBounds extent = tr_brush_extent(brush);
  if (extent.least.x < extent.greatest.x)
    cover_box(sheet, tr_lerp(extent.least, extent.greatest, 0.5),
              tr_sub(extent.greatest, extent.least), WRITTEN);
  else if (glyph == TR_GLYPH_JOINT)
    cover_box(sheet, tr_brush_point(brush, 0), tr_vec(4, 4, 0), WRITTEN);
  else if (glyph == TR_GLYPH_BADGE)
    cover_box(sheet, tr_add(tr_brush_point(brush, 0), tr_vec(16, 16, 0)), tr_vec(18, 18, 0), DRAWN);
  else if (glyph == TR_GLYPH_GROUND)
    cover_box(sheet, tr_add(tr_brush_point(brush, 0), tr_vec(0, 0.4 * reach, 0)),
              tr_vec(reach, 0.55 * reach, 0), DRAWN);
  else if (glyph == TR_GLYPH_TARGET || glyph == TR_GLYPH_WEIGHT)
    cover_box(sheet, tr_brush_point(brush, n - 1), tr_vec(0.6 * reach, 0.6 * reach, 0), DRAWN);
  else if (glyph == TR_GLYPH_MOTOR || glyph == TR_GLYPH_GUIDE)
    cover_box(sheet, tr_brush_point(brush, glyph == TR_GLYPH_MOTOR ? n - 2 : 0),
              tr_vec(1.15 * reach, 1.15 * reach, 0), DRAWN);
  else if (glyph == TR_GLYPH_PLATE || brush->mark->kind->provides == TR_SLOT_SEGMENT)
    for (guint i = 0; i < (n == 2 ? 1 : n); i++)
      cover_segment(sheet, tr_brush_point(brush, i), tr_brush_point(brush, (i + 1) % n),
                    glyph == TR_GLYPH_BONE ? 2.4 * brush->width : brush->width);
}

static TrVec3 pill_size(const TrPicture *picture, const char *text)
{
  return tr_vec(tr_text_size(picture->lettering, text, TR_TEXT_VALUE).x + 11, 17, 0);
}

void tr_paint_pill(const TrPicture *picture, cairo_t *cr, const char *text, TrVec3 centre,
                   TrColour ink)
{
  centre = tr_vec(round(centre.x), round(centre.y), 0);
  const TrVec3 size = pill_size(picture, text);
  const TrVec3 half = tr_vec(MAX(size.x - size.y, 1) / 2, 0, 0);
  const TrColour paper = picture->palette->paper;
  tr_paint_capsule(cr, tr_sub(centre, half), tr_add(centre, half), size.y, paper,
                   tr_colour_mix(paper, ink, 0.4), 1);
  tr_text_paint(picture->lettering, cr, text, TR_TEXT_VALUE, centre, ink);
}

static void append_range_end(GString *text, const TrRecord *record, TrFieldFlags end)
{
  const TrValue *value = &record->values[tr_kind_flagged_field(record->kind, end)];
  if (value->is_set)
    g_string_append(text, tr_number_short(value->number, 2).text);
}

/* A measurement is in brackets, as on a drawing, and a formula's result follows an equals sign. */
static char *dimension_text(const TrPicture *picture, const TrMark *mark)
{
  const TrAssembly *assembly = picture->figure->assembly;
  const TrRecord *record = tr_mark_record(picture->figure, mark);
  const TrDriver *driver = mark->kind->glyph == TR_GLYPH_MOTOR || mark->kind->glyph == TR_GLYPH_RAM
                               ? tr_assembly_driver(assembly, mark->id)
                               : NULL;
  GString *text = g_string_new(NULL);
  if (driver) {
    const double value = picture->state->values[tr_driver_value(driver, picture->state)];
    g_string_append(
        text,
        tr_number_short(mark->kind->glyph == TR_GLYPH_MOTOR ? round(value / TR_DEGREE) : value, 2)
            .text);
  } else if (mark->mode == TR_MODE_MEASURE) {
    const double value = tr_assembly_measure(assembly, record, tr_picture_solved(picture)->at);
    g_string_append(text, tr_number_short(fabs(value) < 1e-9 ? 0 : value, 2).text);
  } else if (tr_record_has_range(record)) {
    append_range_end(text, record, TR_FIELD_LEAST);
    g_string_append(text, "…");
    append_range_end(text, record, TR_FIELD_GREATEST);
  } else {
    g_string_append(text, tr_record_has_formula(record, 0) ? "= " : "");
    g_string_append(text, tr_number_short(tr_record_number(record, 0), 2).text);
  }
  if (record->kind->fields[0].unit == TR_UNIT_ANGLE)
    g_string_append(text, "°");
  if (mark->mode == TR_MODE_MEASURE)
    g_string_append_c(g_string_prepend_c(text, '('), ')');
  return g_string_free(text, FALSE);
}

static void write_dimension(Sheet *sheet, const TrBrush *brush)
{
  const TrPicture *picture = sheet->picture;
  const TrMark *mark = brush->mark;
  const TrGlyphPainter *painter = tr_brush_painter(brush);
  const guint8 emphasis = picture->emphasis ? picture->emphasis[mark->id] : 0;
  const gboolean wanted = picture->show_dimensions || emphasis || mark->mode == TR_MODE_MEASURE ||
                          mark->kind->glyph == TR_GLYPH_ANGLE;
  /* The numbers of a part would be written on every instance of it. */
  const gboolean is_inside = tr_record_is_member(tr_mark_record(picture->figure, mark)) &&
                             mark->mode != TR_MODE_MEASURE &&
                             !(emphasis & (TR_EMPHASIS_SELECTED | TR_EMPHASIS_GUILTY));
  if (!painter->label || is_inside || !wanted || !is_on_sheet(sheet, painter->label(brush)))
    return;
  g_autofree char *text = dimension_text(picture, mark);
  const TrVec3 size = pill_size(picture, text);
  /* Where two links cross at their middles, one label slides along its link. */
  TrVec3 centre = painter->label(brush);
  if (mark->kind->provides == TR_SLOT_SEGMENT && cover_box(sheet, centre, size, FREE) == WRITTEN)
    centre = tr_lerp(centre, tr_brush_point(brush, 1), 0.45);
  if (cover_box(sheet, centre, size, FREE) == WRITTEN && !emphasis)
    return;
  cover_box(sheet, centre, size, WRITTEN);
  const TrColour ink =
      emphasis & TR_EMPHASIS_GUILTY ? picture->palette->strain : picture->palette->ink;
  tr_paint_pill(picture, sheet->cr, text, centre, ink);
  sheet->n_labels++;
}

/* Names would bury a whole figure, an instance or a cam, so they show only when pointed at. */
static gboolean is_one_joint_of_many(const TrBrush *brush)
{
  const TrPicture *picture = brush->picture;
  const TrSystem *system = picture->state->system;
  const guint anchor = tr_mark_anchor(picture->figure, brush->mark, 0);
  const TrIndices on = tr_lists_get(&system->anchor_constraints, anchor);
  if (picture->emphasis && picture->emphasis[brush->mark->id])
    return FALSE;
  if ((picture->skins && brush->mark->is_rig) || brush->mark->is_tracked ||
      tr_record_is_member(tr_mark_record(picture->figure, brush->mark)) ||
      picture->figure->knots[anchor] != TR_KNOT_NONE)
    return TRUE;
  if (system->n_bones <= MOST_BONES_WITH_NAMES)
    return FALSE;
  for (guint i = 0; i < on.n; i++)
    if (system->constraints[on.items[i]].bone != TR_NONE)
      return TRUE;
  return FALSE;
}

static void write_name(Sheet *sheet, const TrBrush *brush)
{
  const TrPicture *picture = sheet->picture;
  const char *name = tr_mark_record(picture->figure, brush->mark)->name;
  const TrVec3 at = tr_brush_point(brush, 0);
  if (!name || !is_on_sheet(sheet, at) || is_one_joint_of_many(brush))
    return;
  const TrVec3 size = tr_scale(tr_text_size(picture->lettering, name, TR_TEXT_NAME), 0.8);
  for (guint i = 0; i < 3 * NAME_PLACES; i++) {
    const guint ring = i / NAME_PLACES;
    const double gap = 0.7 * brush->width + 6 + 10.0 * ring;
    const TrVec3 away = tr_polar(1, -G_PI_4 - i * 2 * G_PI / NAME_PLACES);
    const TrVec3 centre =
        tr_add(at, tr_vec(away.x * (gap + size.x / 2), away.y * (gap + size.y / 2), 0));
    if (cover_box(sheet, centre, size, FREE) != FREE)
      continue;
    cover_box(sheet, centre, size, WRITTEN);
    tr_text_paint(picture->lettering, sheet->cr, name, TR_TEXT_NAME, centre,
                  picture->palette->faint_ink);
    sheet->n_labels++;
    return;
  }
}

void tr_paint_labels(const TrPicture *picture, cairo_t *cr)
{
  const TrFigure *figure = picture->figure;
  TrBrush brush = {.picture = picture, .width = tr_picture_link_width(picture)};
  if (brush.width < TR_LEAST_DETAILED_WIDTH || !picture->show_names)
    return;
  Sheet sheet = {.picture = picture,
                 .cr = cr,
                 .columns = (int)picture->camera.width / CELL + 1,
                 .rows = (int)picture->camera.height / CELL + 1};
  g_autofree guint8 *cells = g_malloc0_n((gsize)sheet.columns, (gsize)sheet.rows);
  sheet.cells = cells;
  for (guint i = 0; picture->travel && i < picture->travel->traces->len; i++) {
    const GArray *points = g_array_index(picture->travel->traces, TrTrace, i).points;
    for (guint k = 0; k < points->len; k++)
      cover_box(&sheet, tr_camera_to_screen(&picture->camera, g_array_index(points, TrVec3, k)),
                tr_vec(0, 0, 0), DRAWN);
  }
  for (guint i = 0; i < figure->marks->len; i++) {
    brush.mark = tr_figure_mark(figure, i);
    if (tr_brush_is_in_view(&brush))
      cover_mark(&sheet, &brush);
  }
  for (guint i = 0; i < figure->marks->len && sheet.n_labels < MOST_LABELS; i++) {
    brush.mark = tr_figure_mark(figure, i);
    if (!tr_brush_painter(&brush))
      continue;
    if (brush.mark->kind->provides == TR_SLOT_POINT)
      write_name(&sheet, &brush);
    else if (brush.mark->kind->glyph != TR_GLYPH_READOUT && brush.mark->kind->glyph != TR_GLYPH_LAW)
      write_dimension(&sheet, &brush);
  }
}
