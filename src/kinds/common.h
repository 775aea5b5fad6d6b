/* Fields and measures that several kinds share. Each kind's file includes this. */
#pragma once

#include "src/kinds/builder.h"
#include "src/kinds/kinds.h"

#include "src/model/siting.h"

#include <glib/gi18n-lib.h>

extern const TrChoice tr_modes_on_off[], tr_modes_with_measure[];

#define TR_MODE_FIELD_WITH(modes, text)                                                            \
  {                                                                                                \
    .keyword = "mode", .label = N_("Mode"), .help = (text), .type = TR_FIELD_CHOICE,               \
    .flags = TR_FIELD_MODE, .choices = (modes)                                                     \
  }
#define TR_SWITCH_FIELD TR_MODE_FIELD_WITH(tr_modes_on_off, N_("Whether it holds"))
#define TR_MEASURE_FIELD                                                                           \
  TR_MODE_FIELD_WITH(tr_modes_with_measure, N_("Whether it holds, or only shows its value"))

#define TR_RANGE_FIELDS(range_unit, least_help, greatest_help)                                     \
  {.keyword = "min",                                                                               \
   .label = N_("Least"),                                                                           \
   .help = (least_help),                                                                           \
   .unit = (range_unit),                                                                           \
   .flags = TR_FIELD_LEAST | TR_FIELD_OPTIONAL},                                                   \
  {                                                                                                \
    .keyword = "max", .label = N_("Greatest"), .help = (greatest_help), .unit = (range_unit),      \
    .flags = TR_FIELD_GREATEST | TR_FIELD_OPTIONAL                                                 \
  }

#define TR_COORDINATE_FIELD(name, coordinate_label, text, more_flags)                              \
  {                                                                                                \
    .keyword = (name), .label = (coordinate_label), .help = (text), .unit = TR_UNIT_LENGTH,        \
    .flags = TR_FIELD_BARE | TR_FIELD_PLAIN | (more_flags)                                         \
  }

#define TR_REST_FIELD                                                                              \
  {                                                                                                \
    .keyword = "rest", .label = N_("Rest"),                                                        \
    .help = N_("Where its points were when a skin was bound to it"), .type = TR_FIELD_SHAPE,       \
    .unit = TR_UNIT_LENGTH, .flags = TR_FIELD_OPTIONAL | TR_FIELD_REST                             \
  }

#define TR_TURNING_SPEED_FIELD                                                                     \
  {                                                                                                \
    .keyword = "speed", .label = N_("Speed"), .help = N_("How fast it turns in play"),             \
    .unit = TR_UNIT_ANGLE_PER_SECOND, .fallback = 90                                               \
  }

#define TR_SPOT_FIELD(name, spot_label, text)                                                      \
  {                                                                                                \
    .keyword = (name), .label = (spot_label), .help = (text), .type = TR_FIELD_LINK,               \
    .links = TR_SLOT_POINT, .flags = TR_FIELD_OPTIONAL | TR_FIELD_SPOT                             \
  }

#define TR_WEIGHT_FIELD                                                                            \
  {                                                                                                \
    .keyword = "weight", .label = N_("Weight"),                                                    \
    .help = N_("Where goals cannot all be met, a heavier one is missed by less"),                  \
    .flags = TR_FIELD_NOT_NEGATIVE, .fallback = 1                                                  \
  }

#define TR_MASS_FIELD                                                                              \
  {                                                                                                \
    .keyword = "kg", .label = N_("Mass"),                                                          \
    .help = N_("Spread evenly over it. Left out, it has none"), .unit = TR_UNIT_MASS,              \
    .flags = TR_FIELD_OPTIONAL | TR_FIELD_NOT_NEGATIVE                                             \
  }

#define TR_PULL_FIELD                                                                              \
  {                                                                                                \
    .keyword = "pull", .label = N_("Pull in"),                                                     \
    .help =                                                                                        \
        N_("In play, forces bring it to hold over this many seconds. Left out, it holds at once"), \
    .unit = TR_UNIT_SECONDS,                                                                       \
    .flags = TR_FIELD_OPTIONAL | TR_FIELD_POSITIVE | TR_FIELD_STILL | TR_FIELD_PULL                \
  }

/* A driver's, which is its last. */
#define TR_STRENGTH_FIELD(name, strength_label, strength_unit)                                     \
  {                                                                                                \
    .keyword = (name), .label = (strength_label),                                                  \
    .help = N_("The most that it can exert on masses in play. Left out, there is no limit"),       \
    .unit = (strength_unit), .flags = TR_FIELD_OPTIONAL | TR_FIELD_NOT_NEGATIVE                    \
  }

#define TR_FINISH_FIELDS                                                                           \
  {.keyword = "bounce",                                                                            \
   .label = N_("Bounce"),                                                                          \
   .help = N_("Rebound speed over impact speed, from 0 to 1"),                                     \
   .flags = TR_FIELD_NOT_NEGATIVE},                                                                \
  {                                                                                                \
    .keyword = "friction", .label = N_("Friction"),                                                \
    .help = N_("The most that it resists sliding, over how hard it is pressed"),                   \
    .flags = TR_FIELD_NOT_NEGATIVE, .fallback = 0.5                                                \
  }

/* From those two, of which this is the first. */
static inline TrFinish tr_record_finish(const TrRecord *record, guint field)
{
  return (TrFinish){tr_record_number(record, field), tr_record_number(record, field + 1)};
}

/* For a kind with no other field. */
extern const TrField tr_switch_only[1];

double tr_measure_distance(const TrVec3 *points);
/* From the first two points to the next two, in degrees. */
double tr_measure_angle(const TrVec3 *points);

/* A driver's `field_as_used`: one whose value follows the time has no use for a speed. */
const TrField *tr_driver_field_as_used(const TrDocument *document, const TrRecord *record,
                                       guint field);

/* A B; axis: the two points have the same coordinate along it. */
extern const TrRelation tr_relation_level;
