/* Reads the rows of a CSV file, in whichever dialect it was saved. */
#pragma once

#include <glib.h>

/* The last cell takes all the rest of a row that is any wider. */
enum { TR_MOST_CELLS = 200000 };

typedef enum {
  TR_CELL_EMPTY, /* or one of the ways to say so, such as NaN and #N/A */
  TR_CELL_NUMBER,
  TR_CELL_TEXT,
} TrCellSort;

typedef struct {
  const char *at;
  guint line;
} TrTablePlace;

typedef struct {
  GBytes *bytes;
  const char *start, *end;
  char separator;    /* a space stands for any run of spaces and tabs */
  char decimal_mark; /* the commoner of the two */
  TrTablePlace row;  /* where the present row starts */
  TrTablePlace next;
  gboolean is_unended; /* no line end follows the row, so it may have been cut */
  GString *text;       /* its cells, each ended by a null */
  GArray *cells;       /* guint: where each starts in the text */
} TrTable;

/* The separator is the tab, semicolon, comma, bar or space that gives the most numbers. */
TrTable tr_table_of(GBytes *file);
void tr_table_clear(TrTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrTable, tr_table_clear)

/* Reads the next row that is not blank. Returns FALSE at the end. */
gboolean tr_table_next(TrTable *table);
/* Reads a row again, and goes on from there. */
void tr_table_return(TrTable *table, TrTablePlace row);
/* Passes over title lines, to the widest row of text that has numbers under it. A row that
 * `is_subheading` accepts, such as one of units, may lie between; it may be NULL. */
gboolean tr_table_find_headings(TrTable *table, gboolean (*is_subheading)(const TrTable *table));
/* How much of the file has been read, from 0 to 1. */
double tr_table_share(const TrTable *table);

/* Without quotes or spaces around it, and empty past the row's end. It may not be UTF-8. */
const char *tr_table_cell(const TrTable *table, guint column);
/* Likewise, but without the apostrophe that keeps a spreadsheet from running it. */
const char *tr_table_text(const TrTable *table, guint column);
/* The number is NAN unless the cell is one. Either decimal mark will do, except that 1,234 is text
 * in a table of decimal points, as is 1.234 in one of decimal commas. */
TrCellSort tr_table_number(const TrTable *table, guint column, double *number);
/* How many of the row's cells are of this sort. */
guint tr_table_count(const TrTable *table, TrCellSort sort);
