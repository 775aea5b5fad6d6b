/* Errors that users see, and help with wording them. */
#pragma once

#include <glib.h>

#define TR_ERROR (tr_error_quark())
GQuark tr_error_quark(void);

typedef enum {
  TR_ERROR_INVALID,     /* a file or a value is wrong */
  TR_ERROR_USAGE,       /* a request is wrong, or names something that is not there */
  TR_ERROR_CANNOT_HOLD, /* a conflict or a limit; the work was done as far as it could be */
} TrError;

/* Sets a TR_ERROR_INVALID and returns FALSE. */
gboolean tr_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same with another code. */
gboolean tr_fail_as(TrError code, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Makes the error that has just been set a TR_ERROR_USAGE, and returns FALSE. */
gboolean tr_blame_request(GError **error);

/* The start of a text that may be very long, for quoting in a message. */
char *tr_excerpt(const char *text);

/* Finds the word that a mistyped one was most likely meant to be. */
typedef struct {
  const char *typed;
  const char *best;
  guint distance;
} TrGuess;

void tr_guess_offer(TrGuess *guess, const char *word);

/* Like tr_fail(), followed by "Did you mean ...?" if there is a guess, or else by `advice`. */
gboolean tr_fail_with_guess(GError **error, const TrGuess *guess, const char *advice,
                            const char *format, ...) G_GNUC_PRINTF(4, 5);
