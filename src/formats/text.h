/* Reads and writes text files as people really save them. */
#pragma once

#include <gio/gio.h>

enum { TR_LARGEST_FILE_MB = 256 };

/* The file as UTF-8 with no byte-order mark, whether it was UTF-8 or UTF-16. Errors start with the
 * path. */
char *tr_text_load(const char *path, GError **error);
char *tr_text_decode(const char *bytes, gsize length, const char *source, GError **error);
/* Turns UTF-16 into UTF-8 and drops a byte-order mark, but checks nothing. */
GBytes *tr_text_narrow(GBytes *file);

/* Cuts the next line out of the text, whichever way it ends, and moves the cursor past it. Returns
 * NULL at the end. */
char *tr_text_next_line(char **cursor);

/* Whether it is one of a list that has bars between, in any letter case. */
gboolean tr_text_is_among(const char *text, const char *list);
/* As valid UTF-8, with spaces for control characters, and none at its ends. */
char *tr_text_one_line(const char *text);

/* Errors start with the path. */
GBytes *tr_file_load(const char *path, guint limit_mb, GError **error);
/* All or nothing: a failure leaves the old file as it was. Errors start with the path. */
gboolean tr_file_save(const char *path, const char *bytes, gsize length, GError **error);
