/* What gears, belts, racks and rolling wheels share. A wheel is given by an arm: its centre, and
 * any other point that turns with it. */
#pragma once

#include "src/kinds/common.h"

/* Each of these kinds starts with the same three fields. */
enum { TR_WHEEL_MAIN, TR_WHEEL_PHASE, TR_WHEEL_TURNS, TR_WHEEL_OWN };
enum { TR_GEAR_CARRIER = TR_WHEEL_OWN };
enum { TR_BELT_RADIUS = TR_WHEEL_OWN, TR_BELT_TYPE };

#define TR_GEARING_PHASE_FIELD(function)                                                           \
  {                                                                                                \
    .keyword = "phase", .label = N_("Phase"), .help = N_("The angle of CD when that of AB is 0"),  \
    .unit = TR_UNIT_ANGLE, .derive = (function)                                                    \
  }

#define TR_TURNS_FIELD(function)                                                                   \
  {                                                                                                \
    .keyword = "turns", .label = N_("Turns"),                                                      \
    .help = N_("How far AB has turned, to within half a turn. Saving keeps it up to date"),        \
    .flags = TR_FIELD_TALLY | TR_FIELD_POSE | TR_FIELD_PLAIN | TR_FIELD_STILL,                     \
    .derive = (function)                                                                           \
  }

/* Two wheels, A B C D: the angle of CD is the main field times that of AB, plus the phase. Angles
 * count from +x, or where the wheels are `carried` from the line of their centres. */
void tr_build_gearing(TrBuilder *builder, gboolean carried);
double tr_gearing_phase(const TrRecord *record, const TrVec3 *points, gboolean carried);
double tr_gearing_turns(const TrVec3 *points, gboolean carried);
/* A kind's `tally`: drops the whole cycles, after which both wheels are back. */
double tr_gearing_tally(const TrRecord *record, double turns);

/* A pinion and a line, A B P C D: P is as far from C as the radius times the angle from CD to AB,
 * plus the phase. */
void tr_build_rack(TrBuilder *builder);
double tr_rack_phase(const TrRecord *record, const TrVec3 *points, double radius);
/* A wheel on a line, A B C D. */
void tr_build_rolling(TrBuilder *builder);
/* How far to the left of the line through two points a place is. */
double tr_height_above(const TrVec3 *line, TrVec3 at);
/* From the two points of a line to those of an arm, to two decimals. */
double tr_turns_between(const TrVec3 *line, const TrVec3 *arm);

/* Swaps the two points of an arm if the second looks more like its centre. */
void tr_wheel_centre_first(const TrDocument *document, TrId *arm);
gboolean tr_point_is_grounded(const TrDocument *document, TrId point);
/* For a `propose`: puts both centres first. Returns whether the wheels have no point in common. */
gboolean tr_gearing_order(const TrDocument *document, TrRecord *record);
/* Sets the main field to the simplest fraction near a ratio, so that whole teeth fit. */
void tr_gearing_set_ratio(TrRecord *record, double ratio);
