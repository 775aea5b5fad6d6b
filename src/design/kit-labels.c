/* Finds room on each part for its name and layer, and for the names of its pins. */
#include "src/design/kit-steps.h"

enum { LONGEST_NAME = 32, N_SIZES = 7, COLUMNS_EACH_WAY = 16, ROWS_EACH_WAY = 6 };

/* In link widths. */
#define NAME_HEIGHT 0.3
#define PIN_NAME_HEIGHT 0.22
/* In heights of a capital. */
#define LETTER_WIDTH 0.85
#define HALF_LINE 0.7
#define SHRINKING 0.82

/* The room that a text takes: all that is within a radius of a level line. */
typedef struct {
  TrVec3 ends[2];
  double radius;
} Room;

double tr_engraving_width(const TrEngraving *engraving)
{
  guint n_cells = 0;
  for (const char *at = engraving->text; *at; at = g_utf8_next_char(at))
    n_cells += g_unichar_iswide(g_utf8_get_char(at)) ? 2 : 1;
  return n_cells * LETTER_WIDTH * engraving->height;
}

static Room room_for(const TrEngraving *engraving)
{
  const TrVec3 half = tr_vec(tr_engraving_width(engraving) / 2 - 0.3 * engraving->height, 0, 0);
  return (Room){{tr_sub(engraving->centre, half), tr_add(engraving->centre, half)},
                HALF_LINE * engraving->height};
}

static gboolean keeps_off(const Room *room, const TrVec3 *corners, guint n, double radius)
{
  return tr_convex_distance((TrConvex){room->ends, 2}, (TrConvex){corners, n}) >=
         room->radius + radius;
}

static gboolean fits(const TrKit *kit, const TrPart *part, const TrEngraving *engraving)
{
  const Room room = room_for(engraving);
  const double hole_radius = kit->sizes[TR_SHEET_HOLE] / 2;
  for (guint end = 0; end < 2; end++)
    if (tr_convex_distance((TrConvex){&room.ends[end], 1}, tr_convex_of(part->core)) + room.radius >
        part->radius)
      return FALSE;
  for (guint i = 0; i < part->holes->len; i++)
    if (!keeps_off(&room, &g_array_index(part->holes, TrHole, i).at, 1, hole_radius))
      return FALSE;
  for (guint i = 0; i < part->grooves->len; i++)
    if (!keeps_off(&room, g_array_index(part->grooves, TrGroove, i).ends, 2, hole_radius))
      return FALSE;
  for (guint i = 0; i < part->engravings->len; i++) {
    const Room other = room_for(&g_array_index(part->engravings, TrEngraving, i));
    if (!keeps_off(&room, other.ends, 2, other.radius + room.radius / 2))
      return FALSE;
  }
  return TRUE;
}

static char *shortened(const char *name)
{
  if (g_utf8_strlen(name, -1) <= LONGEST_NAME)
    return g_strdup(name);
  g_autofree char *start = g_utf8_substring(name, 0, LONGEST_NAME - 1);
  return g_strconcat(start, "…", NULL);
}

static TrVec3 middle_of(const TrPart *part)
{
  const TrConvex core = tr_convex_of(part->core);
  TrVec3 sum = {0};
  for (guint i = 0; i < core.n; i++)
    sum = tr_add(sum, core.corners[i]);
  return tr_scale(sum, 1.0 / core.n);
}

/* Toward the middle of the part if it can, and else on another side. */
static gboolean place_beside(const TrKit *kit, const TrPart *part, TrVec3 hole,
                             TrEngraving *engraving)
{
  const double clear = kit->sizes[TR_SHEET_HOLE] / 2 + 0.75 * engraving->height;
  const double across =
      copysign(clear + tr_engraving_width(engraving) / 2, middle_of(part).x - hole.x);
  const double up = clear + 0.25 * engraving->height;
  const TrVec3 offsets[] = {{across, 0, 0}, {0, up, 0}, {0, -up, 0}, {-across, 0, 0}};
  for (guint i = 0; i < G_N_ELEMENTS(offsets); i++) {
    engraving->centre = tr_add(hole, offsets[i]);
    if (fits(kit, part, engraving))
      return TRUE;
  }
  return FALSE;
}

/* A name that has no room is left off. */
static void name_pin(const TrKit *kit, TrPart *part, guint pin, TrVec3 at)
{
  TrEngraving engraving = {.text = shortened(tr_kit_pin(kit, pin)->name),
                           .height = PIN_NAME_HEIGHT * kit->sizes[TR_SHEET_LINK]};
  for (guint size = 0; size < N_SIZES; size++) {
    if (place_beside(kit, part, at, &engraving)) {
      g_array_append_val(part->engravings, engraving);
      return;
    }
    engraving.height *= SHRINKING;
  }
  g_free(engraving.text);
}

/* 0, 1, -1, 2, -2... */
static double outward(guint step)
{
  return step % 2 == 1 ? (step + 1) / 2.0 : step / -2.0;
}

static gboolean place_near_middle(const TrKit *kit, const TrPart *part, TrEngraving *engraving)
{
  const TrVec3 size = tr_extent_size(tr_convex_extent(tr_convex_of(part->core), part->radius));
  const TrVec3 middle = middle_of(part);
  for (guint row = 0; row <= 2 * ROWS_EACH_WAY; row++)
    for (guint column = 0; column <= 2 * COLUMNS_EACH_WAY; column++) {
      engraving->centre = tr_add(middle, tr_vec(outward(column) * size.x / (2 * COLUMNS_EACH_WAY),
                                                outward(row) * size.y / (2 * ROWS_EACH_WAY), 0));
      if (fits(kit, part, engraving))
        return TRUE;
    }
  engraving->centre = middle;
  return FALSE;
}

/* Every part needs this one, so with no room it goes in the middle, as small as it gets. */
static void name_part(const TrKit *kit, TrPart *part)
{
  g_autofree char *name = shortened(part->name);
  TrEngraving engraving = {.text = g_strdup_printf("%s L%u", name, part->layer),
                           .height = NAME_HEIGHT * kit->sizes[TR_SHEET_LINK]};
  for (guint size = 1; !place_near_middle(kit, part, &engraving) && size < N_SIZES; size++)
    engraving.height *= SHRINKING;
  g_array_append_val(part->engravings, engraving);
}

static void engrave(const TrKit *kit, TrPart *part)
{
  for (guint i = 0; i < part->holes->len; i++) {
    const TrHole hole = g_array_index(part->holes, TrHole, i);
    name_pin(kit, part, hole.pin, hole.at);
  }
  for (guint i = 0; i < part->grooves->len; i++) {
    const TrGroove groove = g_array_index(part->grooves, TrGroove, i);
    name_pin(kit, part, groove.pin, groove.ends[1]);
  }
  name_part(kit, part);
}

void tr_kit_engrave(TrKit *kit)
{
  for (guint i = 0; i < kit->parts->len; i++)
    if (tr_kit_part(kit, i)->role != TR_PART_SPACER)
      engrave(kit, tr_kit_part(kit, i));
}
