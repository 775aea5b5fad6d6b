/* Targets that the tests and the benchmark of synthesis share. */
#pragma once

#include "src/kinds/target.h"

static inline void add_target(TrTargets *targets, TrVec3 at, double angle, double direction)
{
  const TrTargetPoint point = {at, angle, direction};
  g_array_append_val(targets->points, point);
}

/* Two standard problems of path synthesis, as given with Nguyen-Van et al., “A New Study on
 * Optimization of Four-Bar Mechanisms Based on a Hybrid-Combined Differential Evolution and Jaya
 * Algorithm”, Symmetry 14(2):381, 2022.
 *
 * The loop is timed, at 20° of the crank a point, and its links may be 50 long. */
static inline TrTargets *standard_loop(void)
{
  static const double points[][2] = {{.5, 1.1},  {.4, 1.1}, {.3, 1.1}, {.2, 1},  {.1, .9},
                                     {.05, .75}, {.02, .6}, {0, .5},   {0, .4},  {.03, .3},
                                     {.1, .25},  {.15, .2}, {.2, .3},  {.3, .4}, {.4, .5},
                                     {.5, .7},   {.6, .9},  {.6, 1}};
  TrTargets *targets = tr_targets_new();
  targets->is_timed = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS(points); i++)
    add_target(targets, tr_vec(points[i][0], points[i][1], 0), 20.0 * i, 0);
  return targets;
}

/* The ellipse is not timed, and its links may be 80 long. */
static inline TrTargets *standard_ellipse(void)
{
  static const double points[][2] = {
      {20, 10},         {17.66, 15.142}, {11.736, 17.878}, {5, 16.928},     {.60307, 12.736},
      {.60307, 7.2638}, {5, 3.0718},     {11.736, 2.1215}, {17.66, 4.8577}, {20, 10}};
  TrTargets *targets = tr_targets_new();
  for (guint i = 0; i < G_N_ELEMENTS(points); i++)
    add_target(targets, tr_vec(points[i][0], points[i][1], 0), 0, 0);
  return targets;
}

/* A flat stride of 100, and an arch 30 high. */
static inline TrTargets *foot_path(guint n)
{
  TrTargets *targets = tr_targets_new();
  for (guint i = 0; i < n; i++)
    add_target(targets, tr_vec(50 * cos(2 * G_PI * i / n), fmax(30 * sin(2 * G_PI * i / n), 0), 0),
               0, 0);
  return targets;
}
