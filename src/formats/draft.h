/* A draft is a file, or a folder of files, that is written beside its place. It takes that place
 * only once it is whole, so work that is given up leaves nothing and spoils nothing. */
#pragma once

#include <glib.h>

typedef struct {
  char *path;      /* as it was named */
  char *target;    /* through any symbolic link */
  char *temporary; /* absolute; NULL once it is in place */
} TrDraft;

/* These make it, empty. Errors start with the path. */
TrDraft *tr_draft_new(const char *path, GError **error);
TrDraft *tr_draft_new_folder(const char *path, GError **error);
/* Puts a file in its place. */
gboolean tr_draft_keep(TrDraft *draft, GError **error);
/* Removes whatever is not in place. */
void tr_draft_free(TrDraft *draft);

/* Whether there is nothing of that name, or an ordinary file that may be written. */
gboolean tr_draft_may_replace(const char *path, GError **error);
/* Tells of `errno`, and returns FALSE. */
gboolean tr_fail_to_write(const char *path, GError **error);
