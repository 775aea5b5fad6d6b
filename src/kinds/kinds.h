/* The list of kinds. A new kind is a file in this folder and a line here. */
#pragma once

#include "src/model/document.h"

/* In the order of the tool palette and the reference. */
#define TR_EACH_KIND(X)                                                                            \
  X(scene)                                                                                         \
  X(param)                                                                                         \
  X(bar)                                                                                           \
  X(plate)                                                                                         \
  X(fix)                                                                                           \
  X(slider)                                                                                        \
  X(motor)                                                                                         \
  X(actuator)                                                                                      \
  X(trace)                                                                                         \
  X(bone)                                                                                          \
  X(reach)                                                                                         \
  X(point)                                                                                         \
  X(line)                                                                                          \
  X(circle)                                                                                        \
  X(arc)                                                                                           \
  X(path)                                                                                          \
  X(note)                                                                                          \
  X(variable)                                                                                      \
  X(equation)                                                                                      \
  X(terminal)                                                                                      \
  X(symbol)                                                                                        \
  X(emblem)                                                                                        \
  X(join)                                                                                          \
  X(midpoint)                                                                                      \
  X(horizontal)                                                                                    \
  X(vertical)                                                                                      \
  X(parallel)                                                                                      \
  X(perpendicular)                                                                                 \
  X(angle)                                                                                         \
  X(equal)                                                                                         \
  X(mirror)                                                                                        \
  X(on)                                                                                            \
  X(tangent)                                                                                       \
  X(touch)                                                                                         \
  X(gear)                                                                                          \
  X(belt)                                                                                          \
  X(rack)                                                                                          \
  X(roll)                                                                                          \
  X(slot)                                                                                          \
  X(cam)                                                                                           \
  X(servo)                                                                                         \
  X(load)                                                                                          \
  X(torque)                                                                                        \
  X(mass)                                                                                          \
  X(spring)                                                                                        \
  X(damper)                                                                                        \
  X(gravity)                                                                                       \
  X(air)                                                                                           \
  X(attractor)                                                                                     \
  X(floor)                                                                                         \
  X(wall)                                                                                          \
  X(obstacle)                                                                                      \
  X(bumper)                                                                                        \
  X(limp)                                                                                          \
  X(grab)                                                                                          \
  X(emitter)                                                                                       \
  X(plot)                                                                                          \
  X(target)                                                                                        \
  X(sheet)                                                                                         \
  X(part)                                                                                          \
  X(port)                                                                                          \
  X(instance)                                                                                      \
  X(aim)                                                                                           \
  X(orient)                                                                                        \
  X(pose)                                                                                          \
  X(skin)                                                                                          \
  X(morph)                                                                                         \
  X(follow)                                                                                        \
  X(camera)                                                                                        \
  X(key)                                                                                           \
  X(strip)                                                                                         \
  X(actor)                                                                                         \
  X(action)                                                                                        \
  X(capture)                                                                                       \
  X(map)                                                                                           \
  X(track)

#define TR_DECLARE_KIND(name) extern const TrKind tr_kind_##name;
TR_EACH_KIND(TR_DECLARE_KIND)

/* Ends with NULL. */
extern const TrKind *const tr_kinds[];

/* Whatever its letter case; NULL if there is none. */
const TrKind *tr_kind_find(const char *keyword);

/* The scene's unit of length, such as "mm". */
const char *tr_scene_unit(const TrDocument *document);
/* How long that is, in metres. */
double tr_scene_metres(const TrDocument *document);
/* What follows a number in this unit, such as "mm/s". */
char *tr_scene_unit_symbol(const TrDocument *document, TrUnit unit);
double tr_scene_fps(const TrDocument *document);
