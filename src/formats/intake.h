/* A capture that is being read, and what all its formats must do alike. */
#pragma once

#include "src/formats/source.h"
#include "src/formats/table.h"

/* No number in a capture is larger. */
#define TR_GREATEST_CAPTURED 1e12
/* Frames a second, for a file that should say and does not. */
enum { TR_USUAL_RATE = 30 };

typedef struct {
  TrSource *source;
  TrCapture *capture;
  GHashTable *names; /* those given out, each with the last number that was put after it */
  guint n_rows;      /* the capture may have room for more */
  gboolean has_short_rows;
} TrIntake;

TrIntake tr_intake_new(TrSource *source);
void tr_intake_clear(TrIntake *intake);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrIntake, tr_intake_clear)

/* The name made valid, short enough and unlike any before. It lasts as long as the intake. */
const char *tr_intake_name(TrIntake *intake, const char *given, const char *otherwise);
/* These fail past the limits. */
gboolean tr_intake_allows(TrIntake *intake, guint64 n_joints, guint64 n_channels);
gboolean tr_intake_set_rate(TrIntake *intake, double rate);
/* A new last row, not cleared; or NULL past the limits. Earlier rows may move. */
double *tr_intake_add_row(TrIntake *intake);
/* One in which every joint is at rest. */
double *tr_intake_add_rest(TrIntake *intake);
/* A marker that lacks any of its numbers loses them all. */
void tr_intake_widen_gaps(const TrIntake *intake, double *row);

/* Whether the table's row is one of data, which should have `width` cells. If not, it has said why.
 * Messages then have the row's line. */
gboolean tr_intake_accepts_row(TrIntake *intake, const TrTable *table, guint width);
/* NAN if the cell is empty; fails if it is not a number. */
double tr_intake_cell(TrIntake *intake, const TrTable *table, guint column);

/* Fails, because the word is not a number, or is too large. */
gboolean tr_intake_refuse(TrIntake *intake, const char *word);
void tr_intake_warn_of_cut(TrIntake *intake);
void tr_intake_warn_of_jump(TrIntake *intake);
void tr_intake_warn_of_no_rate(TrIntake *intake);
/* Warns unless that is how many rows there are. */
void tr_intake_check_count(TrIntake *intake, double n_declared);
/* Gives the capture to the source's asset, unless reading has stopped. Fails if it has no rows. */
void tr_intake_finish(TrIntake *intake);

/* Frames a second, from a time between frames whose true value may be a little lower or higher. */
double tr_rate_of_step(double step, double lower_by, double higher_by);
/* In metres, or 0 if it is not the name of a unit of length. */
double tr_length_unit(const char *name);
