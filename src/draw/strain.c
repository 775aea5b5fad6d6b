#include "src/draw/strain.h"

#include "solvers/film.h"
#include "solvers/residual.h"
#include "src/draw/glyph.h"

enum { GHOSTS = 7, MOST_MARKS_WITH_GHOSTS = 2000, MOST_MARKERS = 400 };

/* Errors are coloured on a log scale, from this fraction of the island's size up to a tenth. */
#define FAINTEST 1e-5

static gboolean is_shown(const TrPicture *picture, guint constraint)
{
  const guint island = picture->state->system->constraint_island[constraint];
  if (island == TR_NONE || picture->show_strain)
    return island != TR_NONE;
  /* Once the guilty are known, the strain that spreads from them would only hide them. */
  if (picture->mobile && picture->emphasis)
    return (picture->emphasis[picture->state->system->constraints[constraint].owner] &
            TR_EMPHASIS_GUILTY) != 0;
  return !picture->state->islands[island].holds;
}

double *tr_strain_levels(const TrPicture *picture)
{
  const TrState *state = tr_picture_solved(picture);
  if (!picture->show_strain && tr_state_holds(state))
    return NULL;
  double *levels = g_new0(double, picture->figure->assembly->compiled->n_ids + 1);
  for (guint c = 0; c < state->system->n_constraints; c++) {
    if (!is_shown(picture, c))
      continue;
    const double size = state->islands[state->system->constraint_island[c]].size;
    const double level =
        log10(tr_constraint_error(state, c) / size / FAINTEST) / log10(0.1 / FAINTEST);
    double *most = &levels[state->system->constraints[c].owner];
    *most = fmax(*most, fmin(level, 1));
  }
  return levels;
}

/* Two ticks span the error in length: joined by a line if stretched, and a zigzag if squeezed. */
static void paint_length_gap(const TrPicture *picture, cairo_t *cr, TrVec3 a, TrVec3 b,
                             double excess)
{
  const double width = tr_picture_link_width(picture);
  const TrVec3 along = tr_unit(tr_sub(b, a));
  const TrVec3 across = tr_scale(tr_left(along), 0.5 * width + 4);
  const TrVec3 ends[] = {tr_add_scaled(tr_lerp(a, b, 0.5), along, -excess / 2),
                         tr_add_scaled(tr_lerp(a, b, 0.5), along, excess / 2)};
  for (guint i = 0; i < 2; i++)
    tr_path_segment(cr, tr_sub(ends[i], across), tr_add(ends[i], across));
  if (excess > 0) {
    tr_path_segment(cr, ends[0], ends[1]);
    tr_stroke(cr, picture->palette->strain, 1.6);
    return;
  }
  const guint n = 2 * (guint)fmin(ceil(-excess / 10), 100);
  cairo_move_to(cr, ends[0].x, ends[0].y);
  for (guint i = 0; i < n; i++) {
    const TrVec3 at =
        tr_add_scaled(tr_lerp(ends[0], ends[1], (i + 0.5) / n), across, i % 2 ? 0.7 : -0.7);
    cairo_line_to(cr, at.x, at.y);
  }
  cairo_line_to(cr, ends[1].x, ends[1].y);
  tr_stroke(cr, picture->palette->strain, 1.6);
}

static void paint_arrow(const TrPicture *picture, cairo_t *cr, TrVec3 from, TrVec3 to)
{
  const double length = tr_distance(from, to);
  if (length < 4)
    return;
  const double head = fmin(9, length);
  const TrVec3 along = tr_unit(tr_sub(to, from));
  tr_path_segment(cr, from, tr_add_scaled(to, along, -head / 2));
  tr_stroke(cr, picture->palette->strain, 1.8);
  tr_path_arrowhead(cr, to, along, head);
  tr_fill(cr, picture->palette->strain);
}

/* The least motion of the constraint's free anchors that would make it hold, row by row. */
static void paint_corrections(const TrPicture *picture, cairo_t *cr, const TrConstraint *constraint,
                              const TrLinearisation *linear)
{
  const TrState *state = picture->state;
  const guint n = constraint->relation->n_anchors;
  TrVec3 moves[TR_MAX_ANCHORS] = {0};
  for (guint row = 0; row < constraint->n_rows; row++) {
    double squares = 0;
    for (guint k = 0; k < n; k++)
      if (state->system->anchor_pin[constraint->anchors[k]] == TR_NONE)
        squares += tr_dot(linear->gradient[row][k], linear->gradient[row][k]);
    for (guint k = 0; k < n && squares > 0; k++)
      if (state->system->anchor_pin[constraint->anchors[k]] == TR_NONE)
        moves[k] =
            tr_add_scaled(moves[k], linear->gradient[row][k], -linear->residual[row] / squares);
  }
  for (guint k = 0; k < n; k++) {
    const TrVec3 at = state->at[constraint->anchors[k]];
    if (!state->system->anchors[constraint->anchors[k]].is_hidden)
      paint_arrow(picture, cr, tr_camera_to_screen(&picture->camera, at),
                  tr_camera_to_screen(&picture->camera, tr_add(at, moves[k])));
  }
}

void tr_paint_strain(const TrPicture *picture, cairo_t *cr)
{
  const TrState *state = picture->state;
  for (guint c = 0, painted = 0; c < state->system->n_constraints && painted < MOST_MARKERS; c++) {
    if (!is_shown(picture, c) ||
        tr_constraint_error(tr_picture_solved(picture), c) * picture->camera.scale < 1.5)
      continue;
    const TrConstraint *constraint = &state->system->constraints[c];
    if (state->system->anchors[constraint->anchors[MIN(constraint->relation->n_anchors - 1, 1)]]
            .is_hidden)
      continue;
    const TrVec3 a = tr_picture_anchor(picture, constraint->anchors[0]);
    const TrVec3 b =
        tr_picture_anchor(picture, constraint->anchors[constraint->relation->n_anchors - 1]);
    if (tr_length(a) + tr_length(b) > TR_FARTHEST_PIXEL)
      continue;
    TrLinearisation linear;
    tr_constraint_residuals(state, c, &linear);
    if (constraint->relation == &tr_relation_distance) {
      paint_length_gap(picture, cr, a, b, linear.residual[0] * picture->camera.scale);
    } else if (constraint->relation == &tr_relation_coincide) {
      tr_path_segment(cr, a, b);
      tr_stroke_dashed(cr, picture->palette->strain, 1.2);
    }
    paint_corrections(picture, cr, constraint, &linear);
    painted++;
  }
}

static void path_skeleton(const TrPicture *picture, cairo_t *cr, const TrVec3 *at)
{
  const TrFigure *figure = picture->figure;
  for (guint i = 0; i < figure->marks->len; i++) {
    const TrMark *mark = tr_figure_mark(figure, i);
    const guint n = mark->n_points;
    if (mark->kind->provides != TR_SLOT_SEGMENT && mark->kind->glyph != TR_GLYPH_PLATE)
      continue;
    for (guint k = 0; k < (n == 2 ? 1 : n); k++)
      tr_path_segment(
          cr, tr_camera_to_screen(&picture->camera, at[tr_mark_anchor(figure, mark, k)]),
          tr_camera_to_screen(&picture->camera, at[tr_mark_anchor(figure, mark, (k + 1) % n)]));
  }
}

void tr_paint_ghosts(const TrPicture *picture, cairo_t *cr)
{
  if (picture->figure->marks->len > MOST_MARKS_WITH_GHOSTS)
    return;
  g_autofree TrVec3 *at = g_new(TrVec3, picture->state->system->n_anchors + 1);
  /* The last few in full, and older ones ever more sparsely, so that the start stays in view. */
  for (guint age = 1, i = 0; i < GHOSTS && picture->frame > 0; i++) {
    const guint frame = age < picture->frame && i + 1 < GHOSTS ? picture->frame - age : 0;
    tr_film_show(picture->film, frame, at);
    path_skeleton(picture, cr, at);
    tr_stroke(cr, tr_colour_fade(picture->palette->faint_ink, 0.5 * pow(0.8, i)), 1.2);
    if (frame == 0)
      break;
    age = MAX(age + 1, (guint)pow(picture->frame, (i + 1.0) / (GHOSTS - 1)));
  }
}
