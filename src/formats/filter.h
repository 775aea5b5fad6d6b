/* A filter is another program that is fed on its standard input. Waiting for it can always be
 * cancelled, and its end raises no signal. */
#pragma once

#include "src/model/progress.h"

typedef struct TrFilter TrFilter;

/* The program is looked for on the path, and no shell is involved. `progress` may be NULL. */
TrFilter *tr_filter_start(const char *const *arguments, TrProgress *progress, GError **error);
/* These return FALSE if it fails or is cancelled. */
gboolean tr_filter_feed(TrFilter *filter, GBytes *bytes);
gboolean tr_filter_finish(TrFilter *filter);
/* The start of what it has said on standard error, as one line of UTF-8. */
char *tr_filter_complaint(const TrFilter *filter);
/* Ends the program if it still runs. */
void tr_filter_free(TrFilter *filter);
