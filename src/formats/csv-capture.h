/* A table of joint angles or points is read in two steps: into numbers under headings, and from
 * those into a capture. */
#pragma once

#include "src/formats/intake.h"

typedef enum {
  TR_COLUMN_PLAIN,
  TR_COLUMN_TIME,
  TR_COLUMN_FRAME,
  TR_COLUMN_NAME, /* of the point, where each row is one point */
  TR_COLUMN_PLACE,
  TR_COLUMN_TURN,
  TR_COLUMN_UNUSED,
} TrColumnRole;

typedef struct {
  char *name; /* its heading, without the unit */
  char *stem; /* of a place or a turn: that without the axis too */
  TrColumnRole role;
  guint axis;
  double scale; /* to seconds or degrees */
  double unit;  /* of length, in metres; or 0 */
} TrColumn;

typedef struct {
  GArray *columns; /* TrColumn */
  TrIntake cells;  /* a channel for each column */
  GArray *lines;   /* guint, for each row */
} TrColumns;

static inline TrColumn *tr_column(const GArray *columns, guint index)
{
  return &g_array_index(columns, TrColumn, index);
}

GArray *tr_columns_new(void);
/* Reads up to the last row before the numbers. Fails if there are no headings. */
GArray *tr_columns_read(TrIntake *intake, TrTable *table);
/* The first such, or TR_NONE. */
guint tr_columns_find(const GArray *columns, TrColumnRole role);
/* That of the times, or else of the frames; or TR_NONE. */
guint tr_columns_clock(const GArray *columns);

/* Whether each row is one point at one moment. */
gboolean tr_columns_are_long(const GArray *columns);
/* Reads such rows, and replaces the columns with those of a table that has a row a moment. */
void tr_columns_read_long(TrColumns *columns, TrTable *table);

/* Gives the intake the markers, joints and channels that the columns make. Returns the column of
 * each channel, which is TR_NONE for a z that is missing. */
GArray *tr_columns_group(const GArray *columns, TrIntake *intake);
/* Gives it a rate, and rows at even times. */
void tr_columns_sample(const TrColumns *columns, const GArray *sources, TrIntake *intake);
