#include "src/kinds/plot.h"

#include "src/kinds/common.h"
#include "src/model/error.h"

const TrChoice tr_readings[TR_N_READINGS + 1] = {
    [TR_READING_X] = {"x", N_("Position X")},
    [TR_READING_Y] = {"y", N_("Position Y")},
    [TR_READING_Z] = {"z", N_("Position Z")},
    [TR_READING_SPEED] = {"speed", N_("Speed")},
    [TR_READING_VX] = {"vx", N_("Velocity X")},
    [TR_READING_VY] = {"vy", N_("Velocity Y")},
    [TR_READING_VZ] = {"vz", N_("Velocity Z")},
    [TR_READING_ACCELERATION] = {"acceleration", N_("Acceleration")},
    [TR_READING_AX] = {"ax", N_("Acceleration X")},
    [TR_READING_AY] = {"ay", N_("Acceleration Y")},
    [TR_READING_AZ] = {"az", N_("Acceleration Z")},
    [TR_READING_ANGLE] = {"angle", N_("Angle")},
    [TR_READING_OMEGA] = {"omega", N_("Angular velocity")},
    [TR_READING_ALPHA] = {"alpha", N_("Angular acceleration")},
    [TR_READING_LENGTH] = {"length", N_("Length")},
    [TR_READING_TRANSMISSION] = {"transmission", N_("Transmission angle")},
    [TR_READING_ADVANTAGE] = {"advantage", N_("Mechanical advantage")},
    [TR_READING_EFFORT] = {"effort", N_("Effort")},
    [TR_READING_TENSION] = {"tension", N_("Tension")},
    [TR_READING_REACTION] = {"reaction", N_("Reaction")},
    [TR_READING_FORCE] = {"force", N_("Pin force")},
    [TR_READING_RX] = {"rx", N_("Ground reaction X")},
    [TR_READING_RY] = {"ry", N_("Ground reaction Y")},
    [TR_READING_RZ] = {"rz", N_("Ground reaction Z")},
};

static const TrField fields[] = {
    {.keyword = "show",
     .label = N_("Shows"),
     .help = N_("What is read off it"),
     .type = TR_FIELD_CHOICE,
     .flags = TR_FIELD_STILL,
     .choices = tr_readings},
};

static gboolean check(const TrRecord *record, const TrRecord *subject, GError **error)
{
  return !subject->kind->is_timing ||
         tr_fail(error, _("“%s” is not part of a mechanism."), subject->name);
}

const TrKind tr_kind_plot = {
    .keyword = "plot",
    .operands = "NAME",
    .label = N_("Plot"),
    .help = N_("Shows something about a point, a link or a driver in the Plots panel"),
    .slots = {TR_SLOT_RECORD},
    TR_FIELDS(fields),
    .check = check,
    .icon = "M2 2 L2 14 L14 14 M4 11 C7 0 9 14 14 4",
};
