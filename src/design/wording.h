/* Readings and reports in words, for people. */
#pragma once

#include "src/design/report.h"

/* A gauge's unit as people write it: "°/s" for "deg/s". */
char *tr_unit_in_print(const char *unit);
/* To four digits, with its unit; a dash if it is not a number. */
char *tr_reading_in_print(double reading, const char *unit);

typedef struct {
  char *heading, *text;
  gboolean is_warning;
} TrFinding;

/* An array of TrFinding. Of a long list, only the few that matter most are told. */
GArray *tr_report_findings(const TrReport *report);
