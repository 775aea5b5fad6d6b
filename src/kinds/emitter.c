#include "src/kinds/emitter.h"

#include "src/kinds/common.h"
#include "src/model/error.h"
#include "src/model/number.h"

enum {
  RATE,
  SHAPE,
  ANGLE,
  TILT,
  FROM,
  CONE,
  RADIUS,
  SPEED,
  SPEED_SPREAD,
  LIFE,
  LIFE_SPREAD,
  SPREADS,
  INHERIT,
  SIZE,
  END_SIZE,
  COLOUR,
  END_COLOUR,
  OPACITY,
  END_OPACITY,
  SIGHT,
  ALIGN,
  GATHER,
  AVOID,
  POOL,
  SEED,
};
enum { SHAPE_CONE, SHAPE_POINT, SHAPE_DISC };
enum { SPREADS_UNIFORM, SPREADS_NORMAL };
enum { SHORTEST_SHOW_SECONDS = 4, LONGEST_SHOW_SECONDS = 20 };

static const TrChoice shapes[] = {
    {"cone", N_("Cone")}, {"point", N_("Point")}, {"disc", N_("Disc")}, {0}};
static const TrChoice spreads[] = {{"uniform", N_("Uniform")}, {"normal", N_("Normal")}, {0}};

/* A blue that shows on light paper and on dark. */
static TrVec3 usual_colour(const TrRecord *record)
{
  return tr_vec(0.21, 0.52, 0.89);
}

static TrVec3 first_colour(const TrRecord *record)
{
  return tr_record_colour(record, COLOUR);
}

#define AMOUNT_FIELD(name, amount_label, text, amount_unit, usual)                                 \
  {                                                                                                \
    .keyword = (name), .label = (amount_label), .help = (text), .unit = (amount_unit),             \
    .flags = TR_FIELD_NOT_NEGATIVE, .fallback = (usual)                                            \
  }

#define COLOUR_FIELD(name, colour_label, text, usual)                                              \
  {                                                                                                \
    .keyword = (name), .label = (colour_label), .help = (text), .type = TR_FIELD_VECTOR,           \
    .flags = TR_FIELD_OPTIONAL | TR_FIELD_FRACTION, .usual_colour = (usual)                        \
  }

static const TrField fields[] = {
    AMOUNT_FIELD("rate", N_("Rate"), N_("How many particles it makes"), TR_UNIT_PER_SECOND, 100),
    {.keyword = "shape",
     .label = N_("Shape"),
     .help = N_("They leave its point within a cone or in every direction, or leave a disc"),
     .type = TR_FIELD_CHOICE,
     .choices = shapes},
    {.keyword = "angle",
     .label = N_("Angle"),
     .help = N_("Where it aims, from +x"),
     .unit = TR_UNIT_ANGLE,
     .fallback = 90},
    {.keyword = "tilt",
     .label = N_("Tilt"),
     .help = N_("How far it aims from there toward +z, if its point has a Z"),
     .unit = TR_UNIT_ANGLE},
    {.keyword = "from",
     .label = N_("Aims from"),
     .help = N_("A point that it aims straight away from, in place of an angle"),
     .type = TR_FIELD_LINK,
     .links = TR_SLOT_POINT,
     .flags = TR_FIELD_OPTIONAL},
    AMOUNT_FIELD("cone", N_("Cone"), N_("How far from its aim a particle may set out"),
                 TR_UNIT_ANGLE, 15),
    AMOUNT_FIELD("radius", N_("Radius"), N_("Of the disc, which lies square to its aim"),
                 TR_UNIT_LENGTH, 10),
    AMOUNT_FIELD("speed", N_("Speed"), N_("How fast they set out, and how fast a flock flies"),
                 TR_UNIT_LENGTH_PER_SECOND, 100),
    AMOUNT_FIELD("speed_spread", N_("Speed ±"), N_("How much their speeds differ"),
                 TR_UNIT_LENGTH_PER_SECOND, 0),
    {.keyword = "life",
     .label = N_("Life"),
     .help = N_("How long each lasts"),
     .unit = TR_UNIT_SECONDS,
     .flags = TR_FIELD_POSITIVE,
     .fallback = 2},
    AMOUNT_FIELD("life_spread", N_("Life ±"), N_("How much their lives differ"), TR_UNIT_SECONDS,
                 0),
    {.keyword = "spreads",
     .label = N_("Spreads"),
     .help = N_("Whether a spread is the most either way, or a standard deviation"),
     .type = TR_FIELD_CHOICE,
     .choices = spreads},
    {.keyword = "inherit",
     .label = N_("Inherit"),
     .help = N_("The share of its point’s velocity that they set out with"),
     .flags = TR_FIELD_FRACTION,
     .fallback = 1},
    AMOUNT_FIELD("size", N_("Size"), N_("How wide each is at birth"), TR_UNIT_LENGTH, 2),
    {.keyword = "end_size",
     .label = N_("End size"),
     .help = N_("How wide at the end of its life. Left out, the same"),
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_OPTIONAL | TR_FIELD_NOT_NEGATIVE},
    COLOUR_FIELD("colour", N_("Colour"),
                 N_("Red, green and blue at birth, from 0 to 1. Left out, blue"), usual_colour),
    COLOUR_FIELD("end_colour", N_("End colour"),
                 N_("Its colour at the end of its life. Left out, the same"), first_colour),
    {.keyword = "opacity",
     .label = N_("Opacity"),
     .help = N_("At birth, from 0 for unseen to 1 for solid"),
     .flags = TR_FIELD_NOT_NEGATIVE | TR_FIELD_FRACTION,
     .fallback = 1},
    {.keyword = "end_opacity",
     .label = N_("End opacity"),
     .help = N_("Its opacity at the end of its life. Left out, the same"),
     .flags = TR_FIELD_OPTIONAL | TR_FIELD_NOT_NEGATIVE | TR_FIELD_FRACTION},
    AMOUNT_FIELD("sight", N_("Flock sight"), N_("They flock with those that are within this far"),
                 TR_UNIT_LENGTH, 0),
    AMOUNT_FIELD("align", N_("Align"), N_("How quickly each takes on its neighbours’ velocity"),
                 TR_UNIT_PER_SECOND, 4),
    AMOUNT_FIELD("gather", N_("Gather"), N_("How quickly each turns toward its neighbours’ middle"),
                 TR_UNIT_PER_SECOND, 2),
    AMOUNT_FIELD("avoid", N_("Avoid"),
                 N_("How quickly each turns from those within half its sight"), TR_UNIT_PER_SECOND,
                 3),
    {.keyword = "pool",
     .label = N_("Pool"),
     .help = N_("While this many are alive, it makes no more"),
     .flags = TR_FIELD_NOT_NEGATIVE | TR_FIELD_STILL,
     .fallback = 10000},
    {.keyword = "seed",
     .label = N_("Seed"),
     .help = N_("Each whole number gives other particles"),
     .flags = TR_FIELD_STILL},
    TR_MODE_FIELD_WITH(tr_modes_on_off, N_("Whether it makes particles")),
};

static gboolean is_used(const TrDocument *document, const TrRecord *record, guint field)
{
  const guint shape = (guint)tr_record_number(record, SHAPE);
  const gboolean has_angle = shape != SHAPE_POINT && !record->values[FROM].is_set;
  switch (field) {
  case ANGLE:
    return has_angle;
  case TILT:
    return has_angle && tr_record_is_spatial(tr_document_get(document, record->operands[0]));
  case FROM:
  case CONE:
    return shape != SHAPE_POINT;
  case RADIUS:
    return shape == SHAPE_DISC;
  case ALIGN:
  case GATHER:
  case AVOID:
    return tr_record_number(record, SIGHT) > 0;
  default:
    return TRUE;
  }
}

static const TrField *field_as_used(const TrDocument *document, const TrRecord *record, guint field)
{
  return is_used(document, record, field) ? &fields[field] : NULL;
}

static gboolean check(const TrRecord *record, const TrRecord *point, GError **error)
{
  return tr_record_number(record, POOL) <= TR_MOST_PARTICLES ||
         tr_fail(error, _("pool is beyond the limit of %d."), TR_MOST_PARTICLES);
}

static TrVec3 axis_of(const TrRecord *record, const guint *anchor_of, const TrVec3 *pose,
                      gboolean is_planar)
{
  const TrId from = tr_record_link(record, FROM);
  if (from != TR_NONE) {
    const TrVec3 away = tr_sub(pose[anchor_of[record->operands[0]]], pose[anchor_of[from]]);
    return tr_unit(is_planar ? tr_flat(away) : away);
  }
  const double tilt = is_planar ? 0 : tr_record_number(record, TILT) * TR_DEGREE;
  return tr_add_scaled(tr_polar(cos(tilt), tr_record_number(record, ANGLE) * TR_DEGREE), tr_axis(2),
                       sin(tilt));
}

/* Its point's name is in the seed, so that copies and instances do not spray in step. */
static TrNozzle nozzle_of(const TrDocument *document, const TrRecord *record,
                          const guint *anchor_of, const TrVec3 *pose)
{
  const TrRecord *point = tr_document_get(document, record->operands[0]);
  const guint shape = (guint)tr_record_number(record, SHAPE);
  const gboolean is_planar = !tr_record_is_spatial(point);
  return (TrNozzle){
      .at = pose[anchor_of[point->id]],
      .axis = axis_of(record, anchor_of, pose, is_planar),
      .cone = shape == SHAPE_POINT ? G_PI : fmin(tr_record_number(record, CONE), 180) * TR_DEGREE,
      .radius = shape == SHAPE_DISC ? tr_record_number(record, RADIUS) : 0,
      .speed = {tr_record_number(record, SPEED), tr_record_number(record, SPEED_SPREAD)},
      .life = {tr_record_number(record, LIFE), tr_record_number(record, LIFE_SPREAD)},
      .is_normal = tr_record_number(record, SPREADS) == SPREADS_NORMAL,
      .is_planar = is_planar,
      .seed = (guint64)llround(tr_record_number(record, SEED)) ^
              (guint64)g_str_hash(point->name ? point->name : "") << 32};
}

static TrParticleLook look_of(TrVec3 colour, double opacity, double size)
{
  return (TrParticleLook){{CLAMP(colour.x, 0, 1), CLAMP(colour.y, 0, 1), CLAMP(colour.z, 0, 1)},
                          fmin(opacity, 1),
                          size};
}

TrEmitter tr_emitter_read(const TrDocument *document, const TrRecord *record,
                          const guint *anchor_of, const TrVec3 *pose)
{
  const double opacity = tr_record_number(record, OPACITY);
  const double size = tr_record_number(record, SIZE);
  return (TrEmitter){.id = record->id,
                     .rate =
                         tr_record_mode(record) == TR_MODE_ON ? tr_record_number(record, RATE) : 0,
                     .pool = (guint)CLAMP(tr_record_number(record, POOL), 0, TR_MOST_PARTICLES),
                     .inherit = tr_record_number(record, INHERIT),
                     .nozzle = nozzle_of(document, record, anchor_of, pose),
                     .flock = {tr_record_number(record, SIGHT), tr_record_number(record, ALIGN),
                               tr_record_number(record, GATHER), tr_record_number(record, AVOID),
                               tr_record_number(record, SPEED)},
                     .young = look_of(tr_record_colour(record, COLOUR), opacity, size),
                     .old = look_of(tr_record_colour(record, END_COLOUR),
                                    tr_record_number_or(record, END_OPACITY, opacity),
                                    tr_record_number_or(record, END_SIZE, size))};
}

double tr_emitters_seconds(const TrDocument *document)
{
  double seconds = 0;
  TR_FOREACH_RECORD (record, document)
    if (record->kind == &tr_kind_emitter)
      seconds = fmax(seconds, fmax(2 * tr_record_number(record, LIFE), SHORTEST_SHOW_SECONDS));
  return fmin(seconds, LONGEST_SHOW_SECONDS);
}

/* To the farthest other point, or else half of what an empty canvas shows. */
static double reach_of(const TrDocument *document, TrVec3 from)
{
  double reach = 0;
  TR_FOREACH_RECORD (point, document)
    if (point->kind->provides == TR_SLOT_POINT)
      reach = fmax(reach, tr_distance(tr_record_position(point), from));
  return reach > 1e-6 ? reach : 100;
}

static void set_roughly(TrRecord *record, guint field, double number)
{
  tr_record_parse_field(record, field, tr_number_rounded(number, 2).text, NULL);
}

/* A spray that suits the size of the drawing: under gravity it rises and falls back. */
static gboolean propose(const TrDocument *document, TrRecord *record)
{
  enum { FIRST_COUNT = 400 };
  const double height =
      reach_of(document, tr_record_position(tr_document_get(document, record->operands[0]))) / 2;
  const TrRecord *gravity = tr_document_first_of(document, &tr_kind_gravity);
  const double g = gravity && tr_record_mode(gravity) == TR_MODE_ON
                       ? tr_record_number(gravity, 0) / tr_scene_metres(document)
                       : 0;
  const double speed = g > 0 ? sqrt(2 * g * height) : height;
  const double life = g > 0 ? 2.5 * speed / g : 2;
  set_roughly(record, RATE, FIRST_COUNT / life);
  set_roughly(record, SPEED, speed);
  set_roughly(record, SPEED_SPREAD, speed / 10);
  set_roughly(record, LIFE, life);
  set_roughly(record, SIZE, height / 20);
  tr_record_set_number(record, END_OPACITY, 0);
  return TRUE;
}

static void site(TrRecord *record, const TrSiting *siting)
{
  tr_record_scale_field(record, ANGLE, siting->is_mirrored ? -1 : 1,
                        siting->degrees + (siting->is_mirrored ? 180 : 0));
}

const TrKind tr_kind_emitter = {
    .keyword = "emitter",
    .operands = "P",
    .label = N_("Emitter"),
    .help = N_("Sends out particles from a point in play"),
    .slots = {TR_SLOT_POINT},
    .name_stem = "spray",
    TR_FIELDS(fields),
    .field_as_used = field_as_used,
    .check = check,
    .propose = propose,
    .site = site,
    .glyph = TR_GLYPH_NOZZLE,
    .is_dynamic = TRUE,
    .icon = "M5.5 10 L8 14.5 L10.5 10 D8 7.5 1.1 D4 6 1.1 D12 6 1.1 D6 2.5 1.1 D10 2.5 1.1",
    .tool = TR_TOOL_OFFER,
};
