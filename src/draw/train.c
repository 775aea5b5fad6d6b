#include "src/draw/train.h"

#include "src/kinds/wheel.h"

/* For the smallest wheel of a train. */
enum { FEWEST_TEETH = 14, MOST_TEETH_BY_CHOICE = 30, MOST_TEETH_BY_NEED = 120 };
enum { MOST_TEETH = 1000 };

/* Radii this near each other are those of one wheel, whose shafts were placed by eye. */
#define SAME_RADIUS 0.05
/* In teeth: how far a count may be from whole, and a tooth from the middle of its gap. */
#define COUNT_SLACK 0.005
#define MESH_SLACK 0.12

typedef struct {
  TrFigure *figure;
  const TrVec3 *at;
  GArray *wheels; /* TrWheel */
} Layout;

static guint add_wheel(const Layout *layout, const TrMark *mark, guint which, TrWheel wheel)
{
  wheel.owner = mark->id;
  wheel.centre = tr_mark_anchor(layout->figure, mark, 2 * which);
  wheel.arm = tr_mark_anchor(layout->figure, mark, 2 * which + 1);
  wheel.mate = tr_mark_anchor(layout->figure, mark, 2 - 2 * which);
  const double radius = tr_wheel_radius(&wheel, layout->at);
  if (!(radius > 0 && radius < TR_LARGEST_NUMBER))
    return TR_NONE;
  for (guint i = 0; i < layout->wheels->len; i++) {
    const TrWheel *other = &g_array_index(layout->wheels, TrWheel, i);
    if (other->centre == wheel.centre && other->arm == wheel.arm && other->type == wheel.type &&
        fabs(tr_wheel_radius(other, layout->at) - radius) < SAME_RADIUS * radius)
      return i;
  }
  g_array_append_val(layout->wheels, wheel);
  return layout->wheels->len - 1;
}

/* The radii are in the ratio, and their sum is the distance between the centres. With a ring, their
 * difference is. */
static guint find_gears(const TrRecord *record, TrWheel *wheels)
{
  const double ratio = tr_record_number(record, TR_WHEEL_MAIN);
  if (ratio == 0 || ratio == 1)
    return 0;
  wheels[0].share = fabs(ratio / (1 - ratio));
  wheels[1].share = fabs(1 / (1 - ratio));
  if (ratio > 0)
    wheels[ratio < 1].type = TR_WHEEL_RING;
  return 2;
}

static guint find_pulleys(const TrRecord *record, TrWheel *wheels)
{
  wheels[0].type = wheels[1].type =
      tr_record_number(record, TR_BELT_TYPE) != 0 ? TR_WHEEL_SPROCKET : TR_WHEEL_PULLEY;
  wheels[0].size = tr_record_number(record, TR_BELT_RADIUS);
  wheels[1].size = wheels[0].size / fabs(tr_record_number(record, TR_WHEEL_MAIN));
  return 2;
}

static guint find_wheels(const TrRecord *record, TrWheel *wheels)
{
  const TrGlyph glyph = record->kind->glyph;
  if (glyph == TR_GLYPH_GEARS)
    return find_gears(record, wheels);
  if (glyph == TR_GLYPH_BELT)
    return find_pulleys(record, wheels);
  if (glyph != TR_GLYPH_RACK && glyph != TR_GLYPH_ROLLER)
    return 0;
  wheels[0].type = glyph == TR_GLYPH_RACK ? TR_WHEEL_GEAR : TR_WHEEL_PULLEY;
  wheels[0].size = fabs(tr_record_number(record, TR_WHEEL_MAIN));
  return 1;
}

/* A wheel of a train, and the mesh by which it was reached from an earlier one. */
typedef struct {
  guint wheel;
  const TrMark *mesh; /* NULL for the first */
  double teeth;       /* for each tooth of the first */
} Member;

typedef struct {
  GArray *members;   /* Member */
  GPtrArray *meshes; /* TrMark, each twice */
} Train;

static void gather(const TrFigure *figure, const TrLists *meshes_of, gboolean *is_seen,
                   Train *train)
{
  for (guint i = 0; i < train->members->len; i++) {
    const Member from = g_array_index(train->members, Member, i);
    const TrIndices meshes = tr_lists_get(meshes_of, from.wheel);
    for (guint k = 0; k < meshes.n; k++) {
      const TrMark *mesh = tr_figure_mark(figure, meshes.items[k]);
      const double ratio = fabs(tr_record_number(tr_mark_record(figure, mesh), TR_WHEEL_MAIN));
      const gboolean is_first = mesh->wheels[0] == from.wheel;
      const Member to = {mesh->wheels[is_first], mesh, from.teeth * (is_first ? 1 / ratio : ratio)};
      g_ptr_array_add(train->meshes, (gpointer)mesh);
      if (!is_seen[to.wheel])
        g_array_append_val(train->members, to);
      is_seen[to.wheel] = TRUE;
    }
  }
}

/* How many teeth to turn one wheel of a mesh by, so that its teeth meet the other's gaps. */
static double mismatch(const Layout *layout, const TrMark *mesh, guint which)
{
  const TrWheel *one = tr_mark_wheel(layout->figure, mesh, which);
  const TrWheel *other = tr_mark_wheel(layout->figure, mesh, 1 - which);
  const TrVec3 *at = layout->at;
  const double toward = tr_heading(tr_sub(at[other->centre], at[one->centre]));
  if (one->type == TR_WHEEL_SPROCKET)
    return 0;
  if (one->type == TR_WHEEL_GEAR && other->type == TR_WHEEL_GEAR)
    return remainder(
        tr_wheel_teeth_to(one, at, toward) + tr_wheel_teeth_to(other, at, toward + G_PI) + 0.5, 1);
  const double contact = one->type == TR_WHEEL_RING ? toward : toward + G_PI;
  return remainder(tr_wheel_teeth_to(one, at, contact) - tr_wheel_teeth_to(other, at, contact), 1);
}

/* Gives the first wheel so many teeth. Where that leaves another a fraction, all are left smooth.
 */
static gboolean cut_teeth(const Layout *layout, const Train *train, double teeth)
{
  const Member *members = &g_array_index(train->members, Member, 0);
  gboolean fits = TRUE;
  for (guint i = 0; i < train->members->len; i++)
    fits &= fabs(remainder(teeth * members[i].teeth, 1)) < COUNT_SLACK &&
            teeth * members[i].teeth < MOST_TEETH;
  for (const Member *member = members; member < members + train->members->len; member++) {
    TrWheel *wheel = &layout->figure->wheels[member->wheel];
    wheel->n_teeth = fits ? (guint)lround(teeth * member->teeth) : 0;
    wheel->phase = 0;
    if (fits && member->mesh)
      wheel->phase = mismatch(layout, member->mesh, member->mesh->wheels[1] == member->wheel) * 2 *
                     G_PI / wheel->n_teeth;
  }
  return fits;
}

/* Where meshes make a loop, as with several planets, only some counts let all of them mesh. */
static gboolean all_mesh(const Layout *layout, const Train *train)
{
  for (guint i = 0; i < train->meshes->len; i++)
    if (fabs(mismatch(layout, train->meshes->pdata[i], 0)) > MESH_SLACK)
      return FALSE;
  return TRUE;
}

/* Its teeth are about as large as those of the figure's `smallest` wheel, where they can be. */
static void choose_teeth(const Layout *layout, const Train *train, double smallest)
{
  const Member *least = &g_array_index(train->members, Member, 0);
  for (guint i = 1; i < train->members->len; i++)
    if (g_array_index(train->members, Member, i).teeth < least->teeth)
      least = &g_array_index(train->members, Member, i);
  const double radius = tr_wheel_radius(&layout->figure->wheels[least->wheel], layout->at);
  guint first_fit = 0;
  for (guint n = (guint)fmin(round(FEWEST_TEETH * radius / smallest), MOST_TEETH_BY_CHOICE);
       n <= (first_fit > 0 ? MIN(3 * first_fit, MOST_TEETH_BY_NEED) : MOST_TEETH_BY_NEED); n++) {
    if (!cut_teeth(layout, train, n / least->teeth))
      continue;
    if (all_mesh(layout, train))
      return;
    first_fit = first_fit > 0 ? first_fit : n;
  }
  if (first_fit > 0)
    cut_teeth(layout, train, first_fit / least->teeth);
}

static void cut_trains(const Layout *layout, guint n_wheels, const GArray *entries)
{
  const TrWheel *wheels = layout->figure->wheels;
  double smallest = INFINITY;
  for (guint i = 0; i < n_wheels; i++)
    if (wheels[i].type != TR_WHEEL_PULLEY)
      smallest = fmin(smallest, tr_wheel_radius(&wheels[i], layout->at));
  TrLists meshes_of;
  tr_lists_init(&meshes_of, n_wheels, entries);
  g_autofree gboolean *is_seen = g_new0(gboolean, n_wheels + 1);
  for (guint i = 0; i < n_wheels; i++) {
    if (is_seen[i] || wheels[i].type == TR_WHEEL_PULLEY)
      continue;
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(Member));
    g_autoptr(GPtrArray) meshes = g_ptr_array_new();
    Train train = {g_array_append_vals(members, &(Member){i, NULL, 1}, 1), meshes};
    is_seen[i] = TRUE;
    gather(layout->figure, &meshes_of, is_seen, &train);
    choose_teeth(layout, &train, smallest);
  }
  tr_lists_clear(&meshes_of);
}

void tr_figure_find_wheels(TrFigure *figure)
{
  g_autoptr(GArray) wheels = g_array_new(FALSE, FALSE, sizeof(TrWheel));
  g_autoptr(GArray) meshes = tr_entries_new();
  const Layout layout = {figure, figure->assembly->state->at, wheels};
  for (guint i = 0; i < figure->marks->len; i++) {
    TrMark *mark = &g_array_index(figure->marks, TrMark, i);
    TrWheel own[2] = {{.type = TR_WHEEL_GEAR}, {.type = TR_WHEEL_GEAR}};
    const guint n = find_wheels(tr_mark_record(figure, mark), own);
    for (guint k = 0; k < 2; k++)
      mark->wheels[k] = k < n ? add_wheel(&layout, mark, k, own[k]) : TR_NONE;
    for (guint k = 0; k < 2 && mark->wheels[0] != TR_NONE && mark->wheels[1] != TR_NONE; k++)
      tr_entries_add(meshes, mark->wheels[k], i);
  }
  gsize n_wheels = 0;
  figure->wheels = g_array_steal(wheels, &n_wheels);
  cut_trains(&layout, (guint)n_wheels, meshes);
}
