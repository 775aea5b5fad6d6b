#include "src/draw/picture.h"

#include "solvers/bone.h"
#include "src/draw/crowd.h"
#include "src/draw/glyph.h"
#include "src/draw/grid.h"
#include "src/draw/labels.h"
#include "src/draw/strain.h"

/* With more marks than this in view, detail would cost more than a frame has. */
enum { MOST_DETAILED_MARKS = 500, MOST_GROUNDS_IN_A_CROWD = 50 };

double tr_picture_link_width(const TrPicture *picture)
{
  const double widest = CLAMP(fmin(picture->camera.width, picture->camera.height) / 45, 5, 13);
  const double width = picture->figure->typical_length * picture->camera.scale / 9;
  return CLAMP(width, 1, widest);
}

static void paint_traces(const TrPicture *picture, cairo_t *cr)
{
  const GArray *traces = picture->travel->traces;
  const TrCrowd crowd = tr_crowd_begin(cr);
  for (guint i = 0; i < traces->len; i++) {
    const GArray *points = g_array_index(traces, TrTrace, i).points;
    const TrAssembly *assembly = picture->figure->assembly;
    const TrPresence presence = tr_blocking_of_anchor(assembly->blocking, assembly->compiled,
                                                      g_array_index(traces, TrTrace, i).anchor);
    if (!presence.is_seen)
      continue;
    g_autofree TrVec3 *pixels = g_new(TrVec3, points->len);
    for (guint k = 0; k < points->len; k++)
      pixels[k] = tr_camera_to_screen(&picture->camera,
                                      tr_presence_show(presence, g_array_index(points, TrVec3, k)));
    for (guint k = 1; crowd.pixels && k < points->len; k++)
      tr_crowd_line(&crowd, pixels[k - 1], pixels[k], 1.8, picture->palette->accent);
    if (!crowd.pixels) {
      tr_path_points(cr, pixels, points->len, FALSE);
      tr_stroke(cr, picture->palette->accent, 2);
    }
  }
  tr_crowd_end(&crowd);
}

static void choose_ink(TrBrush *brush, const double *strain)
{
  const TrPalette *palette = brush->picture->palette;
  const guint8 emphasis = brush->picture->emphasis ? brush->picture->emphasis[brush->mark->id] : 0;
  const double strained = strain ? strain[brush->mark->id] : 0;
  const double level = emphasis & TR_EMPHASIS_GUILTY ? 1 : strained;
  brush->ink = tr_colour_mix(palette->ink, palette->strain, MIN(2 * level, 1));
  brush->tint = 0.4 * level;
  if (emphasis & (TR_EMPHASIS_SELECTED | TR_EMPHASIS_HOVERED)) {
    brush->ink = emphasis & TR_EMPHASIS_GUILTY ? palette->strain : palette->accent;
    brush->tint += emphasis & TR_EMPHASIS_SELECTED ? 0.42 : 0.2;
  } else if (brush->mark->is_tracked) {
    brush->ink = tr_colour_mix(brush->ink, palette->accent, 0.85);
  } else if (brush->mark->mode == TR_MODE_OFF) {
    brush->ink = tr_colour_mix(palette->ink, palette->paper, 0.6);
  }
}

/* From a bone to a parent that it shares no point with. */
static void paint_seat(const TrBrush *brush, const TrCrowd *crowd, double width, TrColour ink)
{
  const TrPicture *picture = brush->picture;
  const TrBone *bones = picture->state->system->bones;
  const guint index = tr_assembly_bone(picture->figure->assembly, brush->mark->id);
  if (index == TR_NONE || bones[index].parent == TR_NONE)
    return;
  const TrBone *parent = &bones[bones[index].parent];
  if (parent->tail != bones[index].head && parent->head != bones[index].head)
    tr_crowd_line(crowd, tr_picture_anchor(picture, parent->tail), tr_brush_point(brush, 0),
                  0.6 * width, tr_colour_mix(ink, picture->palette->paper, 0.35));
}

/* Links as plain lines and joints as dots. Returns FALSE for a mark that has no such form. */
static gboolean paint_in_crowd(const TrBrush *brush, const TrCrowd *crowd)
{
  const TrMark *mark = brush->mark;
  const double width = fmin(0.35 * brush->width + 0.7, 2.2) + (brush->tint > 0 ? 1.5 : 0);
  const TrVec3 first = mark->n_points > 0 ? tr_brush_point(brush, 0) : tr_vec(0, 0, 0);
  if (mark->kind->glyph == TR_GLYPH_JOINT) {
    if (brush->width > 1.2 || brush->tint > 0)
      tr_crowd_line(crowd, first, first, 2.4 * width, brush->ink);
    return TRUE;
  }
  if (mark->kind->glyph == TR_GLYPH_WEIGHT)
    return TRUE;
  if (mark->kind->provides != TR_SLOT_SEGMENT && mark->kind->glyph != TR_GLYPH_PLATE &&
      mark->kind->glyph != TR_GLYPH_SPRING)
    return FALSE;
  const TrColour ink =
      brush->tint > 0 ? brush->ink : tr_colour_mix(brush->ink, brush->picture->palette->paper, 0.3);
  for (guint i = 0; i < (mark->n_points == 2 ? 1 : mark->n_points); i++)
    tr_crowd_line(crowd, tr_brush_point(brush, i), tr_brush_point(brush, (i + 1) % mark->n_points),
                  width, ink);
  if (mark->kind->glyph == TR_GLYPH_BONE)
    paint_seat(brush, crowd, width, ink);
  return TRUE;
}

static void paint_crowd(TrBrush *brush, TrIndices marks, const double *strain)
{
  g_autoptr(GArray) others = tr_indices_new();
  const TrCrowd crowd = tr_crowd_begin(brush->cr);
  for (guint i = 0; i < marks.n; i++) {
    brush->mark = tr_figure_mark(brush->picture->figure, marks.items[i]);
    choose_ink(brush, strain);
    if (!paint_in_crowd(brush, &crowd) && !tr_brush_painter(brush)->is_detail)
      tr_indices_add(others, marks.items[i]);
  }
  tr_crowd_end(&crowd);

  brush->width = fmin(brush->width, TR_LEAST_DETAILED_WIDTH);
  for (guint i = 0; i < others->len; i++) {
    brush->mark = tr_figure_mark(brush->picture->figure, g_array_index(others, guint, i));
    choose_ink(brush, strain);
    if (others->len <= MOST_GROUNDS_IN_A_CROWD || brush->mark->kind->provides == TR_SLOT_ROUND ||
        brush->mark->kind->glyph <= TR_GLYPH_OBSTACLE)
      tr_brush_painter(brush)->paint(brush);
  }
}

/* A body counts by its far end, so that the joints at both ends are painted over it. */
static double nearness_of(const TrPicture *picture, guint index)
{
  const TrMark *mark = tr_figure_mark(picture->figure, index);
  double nearness = INFINITY;
  for (guint i = 0; i < mark->n_points && mark->kind->glyph < TR_GLYPH_BADGE; i++)
    nearness = fmin(
        nearness, tr_camera_nearness(&picture->camera,
                                     picture->state->at[tr_mark_anchor(picture->figure, mark, i)]));
  return mark->kind->glyph == TR_GLYPH_GROUND || mark->kind->glyph == TR_GLYPH_FLOOR ? -INFINITY
                                                                                     : nearness;
}

static gint compare_nearness(gconstpointer a, gconstpointer b, gpointer picture)
{
  const double first = nearness_of(picture, *(const guint *)a);
  const double second = nearness_of(picture, *(const guint *)b);
  return (first > second) - (first < second);
}

/* Returns whether there was room for detail. */
static gboolean paint_marks(const TrPicture *picture, cairo_t *cr, const double *strain)
{
  TrBrush brush = {.picture = picture, .width = tr_picture_link_width(picture), .cr = cr};
  g_autoptr(GArray) in_view = tr_indices_new();
  for (guint i = 0; i < picture->figure->marks->len; i++) {
    brush.mark = tr_figure_mark(picture->figure, i);
    if (tr_brush_painter(&brush) && tr_brush_is_in_view(&brush))
      tr_indices_add(in_view, i);
  }
  if (brush.width < TR_LEAST_DETAILED_WIDTH || in_view->len > MOST_DETAILED_MARKS) {
    paint_crowd(&brush, tr_indices_of(in_view), strain);
    return FALSE;
  }
  if (picture->figure->is_spatial)
    g_array_sort_with_data(in_view, compare_nearness, (gpointer)picture);
  for (guint i = 0; i < in_view->len; i++) {
    brush.mark = tr_figure_mark(picture->figure, g_array_index(in_view, guint, i));
    choose_ink(&brush, strain);
    tr_brush_painter(&brush)->paint(&brush);
  }
  return TRUE;
}

void tr_picture_paint(const TrPicture *picture, cairo_t *cr)
{
  cairo_save(cr);
  cairo_rectangle(cr, 0, 0, picture->camera.width, picture->camera.height);
  cairo_clip(cr);
  tr_set_colour(cr, picture->palette->paper);
  cairo_paint(cr);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  if (picture->show_grid)
    tr_paint_grid(picture, cr);
  if (picture->underlay)
    picture->underlay(picture, cr, picture->underlay_data);
  if (picture->skins)
    tr_skin_painter_paint(picture->skins, cr, tr_picture_solved(picture), &picture->camera,
                          picture->palette);
  if (picture->particles)
    tr_paint_particles(picture->particles, &picture->camera, cr);
  if (picture->film)
    tr_paint_ghosts(picture, cr);
  if (picture->travel)
    paint_traces(picture, cr);
  g_autofree double *strain = tr_strain_levels(picture);
  const gboolean detailed = paint_marks(picture, cr, strain);
  if (strain)
    tr_paint_strain(picture, cr);
  if (detailed)
    tr_paint_labels(picture, cr);
  cairo_restore(cr);
}

void tr_picture_paint_silhouette(const TrPicture *picture, cairo_t *cr, TrColour colour)
{
  cairo_push_group(cr);
  if (picture->skins)
    tr_skin_painter_paint(picture->skins, cr, tr_picture_solved(picture), &picture->camera,
                          picture->palette);
  paint_marks(picture, cr, NULL);
  cairo_pattern_t *shape = cairo_pop_group(cr);
  tr_set_colour(cr, colour);
  cairo_mask(cr, shape);
  cairo_pattern_destroy(shape);
}
