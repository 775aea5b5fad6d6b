/* Gives each body an outline, holes and slots. */
#include "src/design/kit-steps.h"

#include <glib/gi18n-lib.h>

enum { MOST_WORDS_IN_A_NAME = 4 };

/* After its records, or else its pins. */
static char *name_body(const TrKit *kit, const TrKitBody *body)
{
  if (body->is_ground)
    return g_strdup("base");
  const gboolean is_named = body->names->len > 0;
  const guint n_words = is_named ? body->names->len : body->pins->len;
  GString *name = g_string_new(NULL);
  for (guint i = 0; i < MIN(n_words, MOST_WORDS_IN_A_NAME); i++) {
    if (i > 0)
      g_string_append_c(name, is_named ? '+' : '-');
    g_string_append(name, is_named ? body->names->pdata[i]
                                   : tr_kit_pin(kit, g_array_index(body->pins, guint, i))->name);
  }
  return g_string_free(name, FALSE);
}

/* In the scene. It ends at the slider's stops, or else a little beyond the pin's travel. */
static TrGroove groove_for(const TrWorkshop *shop, const TrGuide *guide)
{
  const TrVec3 *at = shop->assembly->state->at;
  const guint runner = tr_kit_pin(shop->kit, guide->pin)->anchor;
  const TrLocation line = tr_location_toward(at[guide->from], at[guide->toward]);
  const TrVec3 now = tr_unplaced(line, at[runner]);
  const guint n_poses =
      MAX(tr_workshop_n_poses(shop, runner),
          MAX(tr_workshop_n_poses(shop, guide->from), tr_workshop_n_poses(shop, guide->toward)));
  const double overrun = shop->kit->sizes[TR_SHEET_HOLE] / 4;
  TrExtent travel = TR_NO_EXTENT;
  for (guint pose = 0; pose < n_poses; pose++) {
    const TrLocation moved = tr_location_toward(tr_workshop_posed(shop, guide->from, pose),
                                                tr_workshop_posed(shop, guide->toward, pose));
    tr_extent_add(&travel, tr_unplaced(moved, tr_workshop_posed(shop, runner, pose)), overrun);
  }
  const double least = isfinite(guide->least) ? guide->least : travel.least.x;
  const double greatest = isfinite(guide->greatest) ? guide->greatest : travel.greatest.x;
  return (TrGroove){
      guide->pin,
      {tr_placed(line, tr_vec(least, now.y, 0)), tr_placed(line, tr_vec(greatest, now.y, 0))}};
}

/* Takes a part from the scene's coordinates to its own. */
static void lay_flat(TrPart *part, TrVec3 origin)
{
  const TrConvex core = tr_convex_of(part->core);
  const TrVec3 along = tr_convex_flattest(core);
  /* A bar reads from its first pin. */
  const gboolean is_backward =
      core.n == 2 && tr_distance(core.corners[0], origin) > tr_distance(core.corners[1], origin);
  part->in_scene = (TrLocation){origin, is_backward ? tr_neg(along) : along};
  for (guint i = 0; i < core.n; i++)
    g_array_index(part->core, TrVec3, i) = tr_unplaced(part->in_scene, core.corners[i]);
  for (guint i = 0; i < part->holes->len; i++) {
    TrHole *hole = &g_array_index(part->holes, TrHole, i);
    hole->at = tr_unplaced(part->in_scene, hole->at);
  }
  for (guint i = 0; i < part->grooves->len; i++)
    for (guint end = 0; end < 2; end++) {
      TrVec3 *at = &g_array_index(part->grooves, TrGroove, i).ends[end];
      *at = tr_unplaced(part->in_scene, *at);
    }
}

static void trace_contours(const TrKit *kit, TrPart *part)
{
  for (guint i = 0; i < part->grooves->len; i++) {
    const TrVec3 *ends = g_array_index(part->grooves, TrGroove, i).ends;
    g_ptr_array_add(
        part->contours,
        tr_contour_around(ends, tr_distance(ends[0], ends[1]) > 0 ? 2 : 1, tr_kit_cut_radius(kit)));
  }
  const TrConvex core = tr_convex_of(part->core);
  g_ptr_array_add(part->contours, tr_contour_around(core.corners, core.n,
                                                    part->radius + kit->sizes[TR_SHEET_KERF] / 2));
}

static void shape(const TrWorkshop *shop, const TrKitBody *body)
{
  TrKit *kit = shop->kit;
  const guint index = kit->parts->len;
  TrPart *part =
      tr_kit_add_part(kit, body->is_ground ? TR_PART_BASE : TR_PART_LINK, name_body(kit, body));
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(TrVec3));
  for (guint i = 0; i < body->pins->len; i++) {
    const guint pin = g_array_index(body->pins, guint, i);
    const TrHole hole = {pin, tr_workshop_pin_at(shop, pin)};
    g_array_append_val(part->holes, hole);
    g_array_append_val(points, hole.at);
    tr_indices_add(tr_kit_pin(kit, pin)->parts, index);
  }
  for (guint i = 0; i < body->guides->len; i++) {
    const TrGroove groove = groove_for(shop, &g_array_index(body->guides, TrGuide, i));
    g_array_append_val(part->grooves, groove);
    g_array_append_vals(points, groove.ends, 2);
    GArray *on_pin = tr_kit_pin(kit, groove.pin)->parts;
    if (!tr_indices_contain(tr_indices_of(on_pin), index))
      tr_indices_add(on_pin, index);
  }
  part->core = tr_convex_around(points);
  /* The base takes the loads of all the pivots, and has a layer to itself. */
  part->radius = kit->sizes[TR_SHEET_LINK] * (body->is_ground ? 1 : 0.5);
  lay_flat(part, g_array_index(points, TrVec3, 0));
  trace_contours(kit, part);
}

static gboolean is_in_a_groove(const TrKit *kit, const TrPart *part, TrVec3 at)
{
  for (guint i = 0; i < part->grooves->len; i++) {
    const TrVec3 *ends = g_array_index(part->grooves, TrGroove, i).ends;
    if (tr_distance_to_segment(at, ends[0], ends[1]) <= kit->sizes[TR_SHEET_HOLE])
      return TRUE;
  }
  return FALSE;
}

/* A hole that joins nothing gives way to a slot. */
static void drop_idle_holes(const TrKit *kit, TrPart *part)
{
  for (guint i = part->holes->len; i-- > 0;) {
    const TrHole hole = g_array_index(part->holes, TrHole, i);
    GArray *on_pin = tr_kit_pin(kit, hole.pin)->parts;
    if (on_pin->len == 1 && is_in_a_groove(kit, part, hole.at)) {
      g_array_set_size(on_pin, 0);
      g_array_remove_index(part->holes, i);
    }
  }
}

static gboolean holes_overlap(const TrKit *kit, const TrPart *part)
{
  for (guint i = 0; i < part->holes->len; i++) {
    const TrVec3 at = g_array_index(part->holes, TrHole, i).at;
    if (is_in_a_groove(kit, part, at))
      return TRUE;
    for (guint k = 0; k < i; k++)
      if (tr_distance(at, g_array_index(part->holes, TrHole, k).at) <= kit->sizes[TR_SHEET_HOLE])
        return TRUE;
  }
  return FALSE;
}

void tr_workshop_shape_parts(TrWorkshop *shop)
{
  TrKit *kit = shop->kit;
  for (guint i = 0; i < shop->bodies->len; i++)
    shape(shop, shop->bodies->pdata[i]);
  g_autoptr(GPtrArray) spoilt = g_ptr_array_new();
  for (guint i = 0; i < kit->parts->len; i++) {
    TrPart *part = tr_kit_part(kit, i);
    drop_idle_holes(kit, part);
    if (holes_overlap(kit, part))
      g_ptr_array_add(spoilt, part->name);
  }
  g_autofree char *names = tr_quote_names(spoilt);
  if (spoilt->len > 0)
    tr_kit_warn(kit, _("Holes run into each other or into a slot in %s."), names);
}

void tr_kit_add_spacer(TrKit *kit, guint layer, TrVec3 in_scene)
{
  const TrHole hole = {.pin = TR_NONE};
  TrPart *part = tr_kit_add_part(kit, TR_PART_SPACER, g_strdup("spacer"));
  part->layer = layer;
  part->core = g_array_new(FALSE, FALSE, sizeof(TrVec3));
  part->radius = tr_kit_spacer_radius(kit);
  part->in_scene = (TrLocation){in_scene, tr_axis(0)};
  g_array_append_val(part->core, hole.at);
  g_array_append_val(part->holes, hole);
  trace_contours(kit, part);
}
