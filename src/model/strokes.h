/* Icons and symbols are strokes in a box of 16 by 16, y down, each a letter and its numbers:
 *
 *   M x y  move       L x y  line        Z  close       C x y x y x y  curve
 *   O x y r  ring     D x y r  dot       A x y r from to  arc, clockwise in degrees */
#pragma once

#include <glib.h>

typedef struct {
  char letter;
  double numbers[6];
} TrPenStroke;

/* Moves `*text` past one stroke. Returns FALSE at the end, or at one that is wrong. */
gboolean tr_strokes_next(const char **text, TrPenStroke *stroke);
gboolean tr_strokes_check(const char *text, GError **error);
