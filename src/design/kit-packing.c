/* Lays the parts out by the boxes round them: the tallest first, each in the shallowest free space
 * that takes it, which is then cut in two. */
#include "src/design/kit-steps.h"

#include <glib/gi18n-lib.h>

/* A box that fits but for rounding still fits. */
#define SLACK (1 + 1e-9)

typedef struct {
  TrPart *part;
  TrExtent extent; /* in the part's coordinates */
  gboolean is_turned;
  TrVec3 size; /* on the sheet, with a gap above and to the right */
} Box;

typedef struct {
  TrVec3 corner, size;
} Space;

typedef struct {
  TrKit *kit;
  TrVec3 sheet;   /* its height may be infinite */
  TrVec3 room;    /* on one sheet, inside the gaps at its left and bottom */
  GArray *spaces; /* Space */
} Packer;

static gboolean fits(TrVec3 size, TrVec3 room)
{
  return size.x <= room.x * SLACK && size.y <= room.y * SLACK;
}

static gint tallest_first(gconstpointer one, gconstpointer other)
{
  const TrVec3 a = ((const Box *)one)->size;
  const TrVec3 b = ((const Box *)other)->size;
  /* Bars are equally tall but for rounding, which single precision hides. */
  const double excess = (float)a.y != (float)b.y ? b.y - a.y : b.x - a.x;
  return (excess > 0) - (excess < 0);
}

static GArray *boxes_new(const TrKit *kit)
{
  const double gap = kit->sizes[TR_SHEET_GAP];
  GArray *boxes = g_array_new(FALSE, FALSE, sizeof(Box));
  for (guint i = 0; i < kit->parts->len; i++) {
    Box box = {.part = tr_kit_part(kit, i)};
    box.extent = tr_convex_extent(tr_convex_of(box.part->core),
                                  box.part->radius + kit->sizes[TR_SHEET_KERF] / 2);
    box.size = tr_add(tr_extent_size(box.extent), tr_vec(gap, gap, 0));
    g_array_append_val(boxes, box);
  }
  return boxes;
}

/* A round width that takes the longest part, and makes the layout a little wider than it is tall.
 */
static double fitting_width(const TrKit *kit, const GArray *boxes)
{
  double longest = 0;
  double area = 0;
  for (guint i = 0; i < boxes->len; i++) {
    const TrVec3 size = g_array_index(boxes, Box, i).size;
    longest = fmax(longest, size.x);
    area += size.x * size.y;
  }
  const double step = tr_kit_length(kit, 50, 2);
  return step * ceil(fmax(longest + kit->sizes[TR_SHEET_GAP], sqrt(1.5 * area)) / step);
}

static void add_space(Packer *self, TrVec3 corner, TrVec3 size)
{
  const Space space = {corner, size};
  if (size.x > 0 && size.y > 0)
    g_array_append_val(self->spaces, space);
}

/* To the right of all that there is. */
static Space start_sheet(Packer *self)
{
  TrKit *kit = self->kit;
  const double gap = kit->sizes[TR_SHEET_GAP];
  const TrVec3 corner = tr_vec(kit->sheets->len > 0 ? kit->size.x + self->sheet.x / 20 : 0, 0, 0);
  const TrExtent sheet = {corner, tr_add(corner, self->sheet)};
  g_array_append_val(kit->sheets, sheet);
  kit->size.x = sheet.greatest.x;
  return (Space){tr_add(corner, tr_vec(gap, gap, 0)), self->room};
}

static Space take_space(Packer *self, TrVec3 size)
{
  guint best = TR_NONE;
  double lowest = INFINITY;
  for (guint i = 0; i < self->spaces->len; i++) {
    const TrVec3 room = g_array_index(self->spaces, Space, i).size;
    if (fits(size, room) && (best == TR_NONE || room.y < lowest)) {
      best = i;
      lowest = room.y;
    }
  }
  if (best == TR_NONE)
    return start_sheet(self);
  const Space space = g_array_index(self->spaces, Space, best);
  g_array_remove_index(self->spaces, best);
  return space;
}

static void place(Packer *self, const Box *box)
{
  const Space space = take_space(self, box->size);
  const TrVec3 far = tr_add(space.corner, box->size);
  add_space(self, tr_vec(far.x, space.corner.y, 0),
            tr_vec(space.size.x - box->size.x, fmin(box->size.y, space.size.y), 0));
  add_space(self, tr_vec(space.corner.x, far.y, 0),
            tr_vec(space.size.x, space.size.y - box->size.y, 0));
  const TrExtent own = box->extent;
  box->part->on_sheet =
      box->is_turned
          ? (TrLocation){tr_add(space.corner, tr_vec(own.greatest.y, -own.least.x, 0)), tr_axis(1)}
          : (TrLocation){tr_sub(space.corner, own.least), tr_axis(0)};
  self->kit->size = tr_vec(fmax(self->kit->size.x, far.x), fmax(self->kit->size.y, far.y), 0);
}

static void turn_to_fit(const Packer *self, GArray *boxes)
{
  g_autoptr(GPtrArray) too_large = g_ptr_array_new();
  for (guint i = 0; i < boxes->len; i++) {
    Box *box = &g_array_index(boxes, Box, i);
    const TrVec3 turned = tr_vec(box->size.y, box->size.x, 0);
    if (fits(box->size, self->room))
      continue;
    box->is_turned = fits(turned, self->room);
    if (box->is_turned)
      box->size = turned;
    else
      g_ptr_array_add(too_large, box->part->name);
  }
  g_autofree char *names = tr_quote_names(too_large);
  if (too_large->len > 0)
    tr_kit_warn(self->kit, _("The sheet is too small for %s."), names);
}

void tr_workshop_pack(TrWorkshop *shop)
{
  TrKit *kit = shop->kit;
  const double gap = kit->sizes[TR_SHEET_GAP];
  g_autoptr(GArray) boxes = boxes_new(kit);
  g_autoptr(GArray) spaces = g_array_new(FALSE, FALSE, sizeof(Space));
  const TrVec3 sheet = tr_vec(tr_workshop_size_or(shop, TR_SHEET_WIDTH, fitting_width(kit, boxes)),
                              tr_workshop_size_or(shop, TR_SHEET_HEIGHT, INFINITY), 0);
  Packer packer = {kit, sheet, tr_sub(sheet, tr_vec(gap, gap, 0)), spaces};
  turn_to_fit(&packer, boxes);
  g_array_sort(boxes, tallest_first);
  for (guint i = 0; i < boxes->len; i++)
    place(&packer, &g_array_index(boxes, Box, i));

  const double step = tr_kit_length(kit, 1, 0.125);
  const double height = isfinite(sheet.y) ? sheet.y : step * ceil(kit->size.y / step / SLACK);
  kit->sizes[TR_SHEET_WIDTH] = sheet.x;
  kit->sizes[TR_SHEET_HEIGHT] = height;
  kit->size.y = fmax(kit->size.y, height);
  const guint n_sheets = kit->sheets->len;
  for (guint i = 0; i < n_sheets; i++)
    g_array_index(kit->sheets, TrExtent, i).greatest.y = height;
  if (n_sheets > 1)
    tr_kit_warn(kit,
                g_dngettext(GETTEXT_PACKAGE, "The parts take %u sheet.",
                            "The parts take %u sheets, which are side by side in the file.",
                            n_sheets),
                n_sheets);
}
