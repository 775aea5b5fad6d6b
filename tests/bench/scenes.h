/* The scenes that the benchmarks share, as records for rig_new(). */
#pragma once

#include "tests/support.h"

/* Legs spaced evenly round one crank; the feet are F0, F1, ... */
char *jansen_legs(guint n);
/* Opened by the actuator drive. */
char *lazy_tongs(guint stages);
/* A grid of bars, held at p0_0. */
char *net(guint columns, guint rows);
char *rectangles(guint n);

/* The best of several runs of a function that does `n` frames: seconds a frame. */
double time_frames(void (*frames)(gpointer data, guint n), gpointer data);
/* Prints a figure beside its goal. */
void report(const char *what, double got, const char *unit, char comparison, double goal);
/* In a process of its own, so that a peak of memory is its alone. Returns whether that succeeded.
 */
gboolean run_apart(void (*work)(const char *path), const char *path);
