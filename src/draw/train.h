/* The wheels that a figure's gears, racks and belts are drawn with. A wheel that is in two meshes
 * is one wheel, and those that mesh have teeth of one size, each opposite a gap. */
#pragma once

#include "src/draw/figure.h"

typedef enum { TR_WHEEL_GEAR, TR_WHEEL_RING, TR_WHEEL_PULLEY, TR_WHEEL_SPROCKET } TrWheelType;

struct TrWheel {
  TrWheelType type;
  TrId owner;              /* the first record that has it, which paints it */
  guint centre, arm, mate; /* anchors; the mate is the centre of the wheel that it meshes with */
  double size, share; /* its pitch radius is its size, plus this share of the way to its mate */
  guint n_teeth;      /* 0 if no whole numbers fit its train */
  double phase;       /* radians from its arm to a tooth, or for a ring to a gap */
};

/* Fills in the figure's wheels, and those of its marks. */
void tr_figure_find_wheels(TrFigure *figure);

/* NULL if it has no such wheel. */
static inline const TrWheel *tr_mark_wheel(const TrFigure *figure, const TrMark *mark, guint which)
{
  return mark->wheels[which] == TR_NONE ? NULL : &figure->wheels[mark->wheels[which]];
}

static inline double tr_wheel_radius(const TrWheel *wheel, const TrVec3 *at)
{
  return wheel->size +
         wheel->share * tr_length(tr_flat(tr_sub(at[wheel->mate], at[wheel->centre])));
}

/* The direction of one of its teeth. */
static inline double tr_wheel_heading(const TrWheel *wheel, const TrVec3 *at)
{
  return tr_heading(tr_sub(at[wheel->arm], at[wheel->centre])) + wheel->phase;
}

/* How many teeth it is from that one to a direction, counter-clockwise. */
static inline double tr_wheel_teeth_to(const TrWheel *wheel, const TrVec3 *at, double direction)
{
  return (direction - tr_wheel_heading(wheel, at)) * wheel->n_teeth / (2 * G_PI);
}

/* The height of a tooth above the pitch circle. */
static inline double tr_wheel_module(const TrWheel *wheel, const TrVec3 *at)
{
  return wheel->n_teeth > 0 ? 2 * tr_wheel_radius(wheel, at) / wheel->n_teeth : 0;
}

/* To its outer edge, which for a ring is beyond its teeth. */
static inline double tr_wheel_outer_radius(const TrWheel *wheel, const TrVec3 *at)
{
  const double radius = tr_wheel_radius(wheel, at);
  const double module = tr_wheel_module(wheel, at);
  return wheel->type == TR_WHEEL_RING ? 1.07 * radius + 1.5 * module : radius + module;
}
