/* The frames or times that `sample` is asked for, and its rows. */
#pragma once

#include "src/cli/command.h"

/* As typed; one is NULL. */
typedef struct {
  const char *frames, *times;
} TrWhen;

/* Appends to an array of double, and starts the text with the headings. `last` is what "all" ends
 * at. */
TrExit tr_begin_samples(TrWhen when, double last, GArray *moments, GString *text);
/* A gap has empty cells. */
void tr_add_sample(GString *text, double moment, const char *name, TrVec3 at);
