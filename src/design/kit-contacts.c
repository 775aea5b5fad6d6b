/* Finds what touches what, anywhere in the motion. */
#include "src/design/kit-steps.h"

/* Each halving of either mover's poses leaves one more stretch waiting. */
enum { MOST_WAITING = 2 * 32 + 1 };

/* A part or a pin, on its way. */
typedef struct {
  guint origin, target; /* the anchors that place it */
  guint island;         /* movers in one island keep step, and others can meet in any poses */
  guint n_poses;
  GArray *core;  /* TrVec3, as those anchors place them */
  TrVec3 *posed; /* scratch for the same, in the scene */
  double radius;
  double *travelled; /* by pose: no point of it has gone farther since the first */
  TrExtent swept;
} Mover;

/* Poses, from the first to the last. */
typedef struct {
  guint first, last;
} Stretch;

typedef struct {
  Stretch one, other;
} Meeting;

static TrConvex pose_of(const TrWorkshop *shop, const Mover *mover, guint pose)
{
  const TrLocation location = tr_location_toward(tr_workshop_posed(shop, mover->origin, pose),
                                                 tr_workshop_posed(shop, mover->target, pose));
  for (guint i = 0; i < mover->core->len; i++)
    mover->posed[i] = tr_placed(location, g_array_index(mover->core, TrVec3, i));
  return (TrConvex){mover->posed, mover->core->len};
}

static void follow(const TrWorkshop *shop, Mover *mover)
{
  const guint n = mover->core->len;
  g_autofree TrVec3 *before = g_memdup2(pose_of(shop, mover, 0).corners, n * sizeof(TrVec3));
  double travelled = 0;
  for (guint pose = 0; pose < mover->n_poses; pose++) {
    const TrVec3 *now = pose_of(shop, mover, pose).corners;
    double stride = 0;
    for (guint i = 0; i < n; i++) {
      stride = fmax(stride, tr_distance(before[i], now[i]));
      tr_extent_add(&mover->swept, now[i], mover->radius + stride / 2);
      before[i] = now[i];
    }
    mover->travelled[pose] = travelled += stride;
  }
}

/* `core` is in the scene once it is placed. */
static Mover mover_new(const TrWorkshop *shop, guint origin, guint target, TrConvex core,
                       TrLocation location, double radius)
{
  const TrState *state = shop->assembly->state;
  const guint leader = shop->ways[origin] ? origin : target;
  Mover mover = {.origin = origin,
                 .target = target,
                 .island = state->system->anchor_island[leader],
                 .n_poses = tr_workshop_n_poses(shop, leader),
                 .core = g_array_new(FALSE, FALSE, sizeof(TrVec3)),
                 .posed = g_new(TrVec3, core.n),
                 .radius = radius,
                 .travelled = g_new(double, tr_workshop_n_poses(shop, leader)),
                 .swept = TR_NO_EXTENT};
  const TrLocation now = tr_location_toward(state->at[origin], state->at[target]);
  for (guint i = 0; i < core.n; i++) {
    const TrVec3 corner = tr_unplaced(now, tr_placed(location, core.corners[i]));
    g_array_append_val(mover.core, corner);
  }
  follow(shop, &mover);
  return mover;
}

static void clear_mover(Mover *mover)
{
  g_array_unref(mover->core);
  g_free(mover->posed);
  g_free(mover->travelled);
}

static GArray *movers_new(void)
{
  GArray *movers = g_array_new(FALSE, FALSE, sizeof(Mover));
  g_array_set_clear_func(movers, (GDestroyNotify)clear_mover);
  return movers;
}

static GArray *part_movers(const TrWorkshop *shop)
{
  GArray *movers = movers_new();
  for (guint i = 0; i < shop->bodies->len; i++) {
    const TrKitBody *body = shop->bodies->pdata[i];
    const TrPart *part = tr_kit_part(shop->kit, i);
    const Mover mover =
        mover_new(shop, tr_kit_pin(shop->kit, g_array_index(body->pins, guint, 0))->anchor,
                  tr_kit_pin(shop->kit, tr_workshop_far_pin(shop, body))->anchor,
                  tr_convex_of(part->core), part->in_scene, part->radius);
    g_array_append_val(movers, mover);
  }
  return movers;
}

/* A pin is as thick as the spacers that it may carry. */
static Mover pin_mover(const TrWorkshop *shop, guint pin)
{
  const guint anchor = tr_kit_pin(shop->kit, pin)->anchor;
  return mover_new(shop, anchor, anchor, (TrConvex){&(TrVec3){0}, 1},
                   (TrLocation){tr_workshop_pin_at(shop, pin), tr_axis(0)},
                   tr_kit_spacer_radius(shop->kit));
}

static guint middle_of(Stretch stretch)
{
  return (stretch.first + stretch.last) / 2;
}

/* How far it gets from its middle pose, in a stretch and halfway to the poses on either side. */
static double stray(const Mover *mover, Stretch stretch)
{
  const double *travelled = mover->travelled;
  const double start = (travelled[MAX(stretch.first, 1) - 1] + travelled[stretch.first]) / 2;
  const double end =
      (travelled[stretch.last] + travelled[MIN(stretch.last + 1, mover->n_poses - 1)]) / 2;
  const double middle = travelled[middle_of(stretch)];
  return MAX(middle - start, end - middle);
}

/* Keeps the first half, and returns the second. */
static Stretch halve(Stretch *stretch)
{
  const Stretch second = {middle_of(*stretch) + 1, stretch->last};
  stretch->last = second.first - 1;
  return second;
}

static gboolean extents_overlap(TrExtent one, TrExtent other)
{
  return one.least.x <= other.greatest.x && other.least.x <= one.greatest.x &&
         one.least.y <= other.greatest.y && other.least.y <= one.greatest.y;
}

/* If they are farther apart in the middle of a stretch than they can stray in it, all of it is
 * clear. Otherwise it is halved, and what is still in doubt at a single pose counts as touching. */
static gboolean ever_touch(const TrWorkshop *shop, const Mover *one, const Mover *other)
{
  if (!extents_overlap(one->swept, other->swept))
    return FALSE;
  const gboolean keep_step = one->island == other->island && one->n_poses == other->n_poses;
  Meeting waiting[MOST_WAITING];
  waiting[0] = (Meeting){{0, one->n_poses - 1}, {0, other->n_poses - 1}};
  for (guint n = 1; n > 0;) {
    Meeting *meeting = &waiting[n - 1];
    const double clearance = tr_convex_distance(pose_of(shop, one, middle_of(meeting->one)),
                                                pose_of(shop, other, middle_of(meeting->other))) -
                             one->radius - other->radius;
    const double strays[] = {stray(one, meeting->one), stray(other, meeting->other)};
    const gboolean one_is_long = meeting->one.first < meeting->one.last;
    const gboolean other_is_long = meeting->other.first < meeting->other.last;
    if (clearance > strays[0] + strays[1])
      n--;
    else if (clearance <= 0 || !(one_is_long || other_is_long))
      return TRUE;
    else if (keep_step)
      waiting[n++] = (Meeting){halve(&meeting->one), halve(&meeting->other)};
    else if (one_is_long && (!other_is_long || strays[0] > strays[1]))
      waiting[n++] = (Meeting){halve(&meeting->one), meeting->other};
    else
      waiting[n++] = (Meeting){meeting->one, halve(&meeting->other)};
  }
  return FALSE;
}

static void find_sweeps(const TrWorkshop *shop, const GArray *movers, guint pin,
                        TrContacts *contacts)
{
  const TrIndices own = tr_indices_of(tr_kit_pin(shop->kit, pin)->parts);
  Mover mover = pin_mover(shop, pin);
  for (guint i = 0; i < own.n; i++)
    tr_entries_add(contacts->holds, pin, own.items[i]);
  for (guint part = 0; part < movers->len; part++)
    if (part != contacts->base && ever_touch(shop, &mover, &g_array_index(movers, Mover, part)) &&
        !tr_indices_contain(own, part))
      tr_entries_add(contacts->sweeps, pin, part);
  clear_mover(&mover);
}

TrContacts tr_workshop_find_contacts(const TrWorkshop *shop)
{
  const TrKit *kit = shop->kit;
  const gboolean has_base = tr_kit_part(kit, 0)->role == TR_PART_BASE;
  TrContacts contacts = {.n_parts = kit->parts->len,
                         .n_pins = kit->pins->len,
                         .base = has_base ? 0 : TR_NONE,
                         .holds = tr_entries_new(),
                         .touches = tr_entries_new(),
                         .sweeps = tr_entries_new()};
  g_autoptr(GArray) movers = part_movers(shop);
  for (guint i = has_base ? 1 : 0; i < movers->len && !tr_progress_is_cancelled(shop->progress);
       i++)
    for (guint k = i + 1; k < movers->len; k++)
      if (ever_touch(shop, &g_array_index(movers, Mover, i), &g_array_index(movers, Mover, k)))
        tr_entries_add(contacts.touches, i, k);
  for (guint pin = 0; pin < kit->pins->len && !tr_progress_is_cancelled(shop->progress); pin++)
    if (tr_kit_pin(kit, pin)->parts->len > 1)
      find_sweeps(shop, movers, pin, &contacts);
  return contacts;
}
