#include "src/draw/figure.h"

#include "solvers/bone.h"
#include "src/draw/glyph-law.h"
#include "src/draw/train.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skin.h"
#include "src/model/joints.h"
#include "src/model/operands.h"

gboolean tr_mark_badge_ends(const TrFigure *figure, const TrMark *mark, guint badge, guint *ends)
{
  const TrSlot *slots = mark->kind->slots;
  /* Like operands get a badge each, except two points that are meant to be one. */
  const gboolean paired = slots[1] == slots[0] && mark->n_points > 2;
  if (badge >= (paired ? 2U : 1U))
    return FALSE;
  const guint width = slots[0] == TR_SLOT_POINT ? 1 : 2;
  const gboolean is_long = slots[0] == TR_SLOT_SEGMENT || slots[0] == TR_SLOT_BONE;
  const guint first = badge * width + (slots[0] == TR_SLOT_ROUND);
  ends[0] = tr_mark_anchor(figure, mark, first);
  ends[1] = tr_mark_anchor(figure, mark, first + (is_long != FALSE));
  return TRUE;
}

/* How many came to this spot before. A clash of keys only moves a mark along. */
static guint8 take_rank(GHashTable *counts, guint one, guint other)
{
  gpointer spot = GUINT_TO_POINTER(one * 65599U + other);
  const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, spot));
  g_hash_table_insert(counts, spot, GUINT_TO_POINTER(count + 1));
  return (guint8)MIN(count, G_MAXUINT8);
}

static void rank_badges(TrFigure *figure)
{
  g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < figure->marks->len; i++) {
    TrMark *mark = &g_array_index(figure->marks, TrMark, i);
    guint ends[2];
    const gboolean has_badges = mark->kind->glyph == TR_GLYPH_BADGE ||
                                (mark->kind->glyph == TR_GLYPH_LAW &&
                                 tr_record_spot(tr_mark_record(figure, mark)) == TR_NONE &&
                                 !tr_record_is_member(tr_mark_record(figure, mark)));
    for (guint b = 0; has_badges && tr_mark_badge_ends(figure, mark, b, ends); b++)
      mark->rank[b] = take_rank(counts, MIN(ends[0], ends[1]), MAX(ends[0], ends[1]));
  }
}

static void rank_readouts(TrFigure *figure)
{
  g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < figure->marks->len; i++) {
    TrMark *mark = &g_array_index(figure->marks, TrMark, i);
    if (mark->kind->glyph == TR_GLYPH_READOUT)
      mark->rank[0] = take_rank(counts, tr_mark_anchor(figure, mark, 0),
                                tr_mark_anchor(figure, mark, mark->n_points - 1));
  }
}

/* The geometric mean, which one long rail or one tiny crank hardly moves. Bones count by their
 * length, or a figure would be drawn as thin as its fingers. */
static double typical_length(const TrFigure *figure)
{
  const TrVec3 *at = figure->assembly->state->at;
  const TrSystem *system = figure->assembly->state->system;
  double mean_bone = 0;
  for (guint b = 0; b < system->n_bones; b++)
    mean_bone += tr_length(system->bones[b].span) / system->n_bones;
  double sum = 0;
  double n = 0;
  for (guint i = 0; i < figure->marks->len; i++) {
    const TrMark *mark = tr_figure_mark(figure, i);
    if (mark->kind->provides != TR_SLOT_SEGMENT && mark->kind->glyph != TR_GLYPH_PLATE &&
        mark->kind->glyph != TR_GLYPH_SPRING)
      continue;
    const double length = tr_distance(at[tr_mark_anchor(figure, mark, 0)],
                                      at[tr_mark_anchor(figure, mark, mark->n_points - 1)]);
    const double weight =
        mark->kind->glyph == TR_GLYPH_BONE && mean_bone > 0 ? length / mean_bone : 1;
    sum += length > 0 ? weight * log(length) : 0;
    n += length > 0 ? weight : 0;
  }
  return n > 0 ? exp(sum / n) : INFINITY;
}

static void find_rig(const TrFigure *figure)
{
  const TrSystem *system = figure->assembly->state->system;
  g_autofree gboolean *is_rigged = g_new0(gboolean, system->n_anchors + 1);
  for (guint i = 0; i < figure->marks->len; i++) {
    const TrMark *mark = tr_figure_mark(figure, i);
    const guint rest = tr_kind_flagged_field(mark->kind, TR_FIELD_REST);
    const gboolean carries = rest != TR_NONE && tr_mark_record(figure, mark)->values[rest].is_set;
    for (guint k = 0; carries && k < mark->n_points; k++)
      is_rigged[tr_mark_anchor(figure, mark, k)] = TRUE;
  }
  for (const TrGoal *goal = system->goals; goal < system->goals + system->n_goals; goal++) {
    if (goal->target != TR_NONE)
      is_rigged[goal->target] |= is_rigged[goal->anchor];
    if (goal->pole != TR_NONE)
      is_rigged[goal->pole] |= is_rigged[goal->anchor];
  }
  for (guint i = 0; i < figure->marks->len; i++) {
    TrMark *mark = &g_array_index(figure->marks, TrMark, i);
    mark->is_rig = mark->n_points > 0;
    for (guint k = 0; k < mark->n_points; k++)
      mark->is_rig &= is_rigged[tr_mark_anchor(figure, mark, k)];
  }
}

static void find_knots(TrFigure *figure)
{
  figure->knots = g_new0(TrKnot, figure->assembly->state->system->n_anchors + 1);
  for (guint i = 0; i < figure->marks->len; i++) {
    const TrMark *mark = tr_figure_mark(figure, i);
    const TrGlyph glyph = mark->kind->glyph;
    for (guint k = 1; (glyph == TR_GLYPH_CAM || glyph == TR_GLYPH_SLOT) && k < mark->n_points; k++)
      figure->knots[tr_mark_anchor(figure, mark, k)] =
          glyph == TR_GLYPH_CAM ? TR_KNOT_OF_CAM : TR_KNOT_OF_SLOT;
    const gboolean is_diagram =
        glyph == TR_GLYPH_READOUT || glyph == TR_GLYPH_LAW || glyph == TR_GLYPH_SYMBOL;
    for (guint k = 0; is_diagram && k < mark->n_points; k++)
      if (tr_lists_get(&figure->assembly->state->system->anchor_constraints,
                       tr_mark_anchor(figure, mark, k))
              .n == 0)
        figure->knots[tr_mark_anchor(figure, mark, k)] = TR_KNOT_OF_DIAGRAM;
  }
}

static gboolean is_shape(TrGlyph glyph)
{
  return glyph == TR_GLYPH_PLATE || glyph == TR_GLYPH_LINE || glyph == TR_GLYPH_ROUND ||
         glyph == TR_GLYPH_RAM || glyph == TR_GLYPH_LINK || glyph == TR_GLYPH_CAM ||
         glyph == TR_GLYPH_SLOT || glyph == TR_GLYPH_SYMBOL || glyph == TR_GLYPH_READOUT;
}

void tr_figure_count_helpers_as_rig(TrFigure *figure)
{
  g_autofree gboolean *shows = g_new0(gboolean, figure->assembly->state->system->n_anchors + 1);
  for (guint i = 0; i < figure->marks->len; i++) {
    const TrMark *mark = tr_figure_mark(figure, i);
    for (guint k = 0; !mark->is_rig && is_shape(mark->kind->glyph) && k < mark->n_points; k++)
      shows[tr_mark_anchor(figure, mark, k)] = TRUE;
  }
  for (guint i = 0; i < figure->marks->len; i++) {
    TrMark *mark = &g_array_index(figure->marks, TrMark, i);
    gboolean is_loose = mark->n_points > 0;
    for (guint k = 0; k < mark->n_points; k++)
      is_loose &= !shows[tr_mark_anchor(figure, mark, k)];
    mark->is_rig |=
        is_loose || mark->kind->glyph == TR_GLYPH_PATH || mark->kind->glyph == TR_GLYPH_TARGET;
  }
}

static gint compare_depths(gconstpointer a, gconstpointer b)
{
  return (gint)((const TrMark *)a)->kind->glyph - (gint)((const TrMark *)b)->kind->glyph;
}

/* Last, so that links keep their width and gears their teeth as actors come and go. */
static void take_blocking(TrFigure *figure)
{
  const TrAssembly *assembly = figure->assembly;
  guint kept = 0;
  for (guint i = 0; i < figure->marks->len; i++) {
    const TrMark mark = *tr_figure_mark(figure, i);
    gboolean is_seen = tr_blocking_presence(assembly->blocking, mark.id).is_seen;
    for (guint k = 0; k < mark.n_points; k++)
      is_seen &= tr_blocking_of_anchor(assembly->blocking, assembly->compiled,
                                       tr_mark_anchor(figure, &mark, k))
                     .is_seen;
    if (is_seen)
      g_array_index(figure->marks, TrMark, kept++) = mark;
  }
  g_array_set_size(figure->marks, kept);
  figure->is_spatial |= assembly->blocking->is_spatial;
  figure->blocked = tr_state_copy(assembly->state);
}

const TrState *tr_figure_state(const TrFigure *figure)
{
  const TrAssembly *assembly = figure->assembly;
  if (!figure->blocked)
    return assembly->state;
  tr_blocking_show(assembly->blocking, assembly->compiled, assembly->state, figure->blocked);
  return figure->blocked;
}

TrFigure *tr_figure_new(const TrAssembly *assembly)
{
  TrFigure *figure = g_new0(TrFigure, 1);
  figure->assembly = assembly;
  figure->marks = g_array_new(FALSE, FALSE, sizeof(TrMark));
  figure->anchors = tr_indices_new();
  g_autoptr(GArray) points = tr_indices_new();
  g_autofree gboolean *is_tracked = g_new0(gboolean, tr_document_n_ids(assembly->document) + 1);
  TR_FOREACH_RECORD (track, assembly->document)
    if (track->kind == &tr_kind_track)
      is_tracked[track->operands[1]] = TRUE;
  TR_FOREACH_RECORD (record, assembly->document) {
    figure->is_spatial |= tr_record_is_skin(record) && tr_record_asset(record) &&
                          !tr_asset_is_flat(tr_record_asset(record));
    if (record->kind->glyph == TR_GLYPH_NONE)
      continue;
    figure->is_spatial |= tr_record_is_spatial(record);
    tr_record_points(assembly->document, record, points);
    if (record->kind->glyph == TR_GLYPH_LAW && points->len == 0)
      tr_law_find_point(assembly->document, record, points);
    if (points->len == 0 && tr_kind_flagged_field(record->kind, TR_FIELD_SPOT) != TR_NONE)
      continue;
    const TrMark mark = {.id = record->id,
                         .kind = record->kind,
                         .mode = tr_record_mode(record),
                         .is_tracked =
                             is_tracked[record->id] && record->kind->provides == TR_SLOT_POINT,
                         .first_point = figure->anchors->len,
                         .n_points = points->len};
    g_array_append_val(figure->marks, mark);
    for (guint i = 0; i < points->len; i++)
      tr_indices_add(figure->anchors, tr_assembly_anchor(assembly, g_array_index(points, TrId, i)));
  }
  g_array_sort(figure->marks, compare_depths);
  find_rig(figure);
  find_knots(figure);
  tr_figure_find_wheels(figure);
  rank_badges(figure);
  rank_readouts(figure);
  figure->typical_length = typical_length(figure);
  if (assembly->blocking)
    take_blocking(figure);
  return figure;
}

void tr_figure_free(TrFigure *figure)
{
  g_array_unref(figure->marks);
  g_array_unref(figure->anchors);
  g_clear_pointer(&figure->blocked, tr_state_free);
  g_free(figure->wheels);
  g_free(figure->knots);
  g_free(figure);
}
