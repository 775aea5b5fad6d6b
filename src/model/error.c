#include "src/model/error.h"

#include <glib/gi18n-lib.h>

enum { EXCERPT_LENGTH = 40, LONGEST_GUESS = 40 };

GQuark tr_error_quark(void)
{
  return g_quark_from_static_string("tr-error");
}

gboolean tr_fail(GError **error, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(TR_ERROR, TR_ERROR_INVALID, format, arguments));
  va_end(arguments);
  return FALSE;
}

gboolean tr_fail_as(TrError code, GError **error, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(TR_ERROR, (gint)code, format, arguments));
  va_end(arguments);
  return FALSE;
}

gboolean tr_blame_request(GError **error)
{
  if (error) {
    (*error)->domain = TR_ERROR;
    (*error)->code = TR_ERROR_USAGE;
  }
  return FALSE;
}

char *tr_excerpt(const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  if (g_utf8_strlen(valid, -1) <= EXCERPT_LENGTH)
    return g_steal_pointer(&valid);
  g_autofree char *start = g_utf8_substring(valid, 0, EXCERPT_LENGTH);
  return g_strconcat(start, "…", NULL);
}

/* Levenshtein's distance, with case ignored. */
static guint edit_distance(const char *a, const char *b, guint b_length)
{
  guint row[LONGEST_GUESS + 1] = {0};
  for (guint j = 0; j <= b_length; j++)
    row[j] = j;
  for (; *a; a++) {
    guint diagonal = row[0]++;
    for (guint j = 1; j <= b_length; j++) {
      const guint changed = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[j - 1]));
      const guint skipped = MIN(row[j], row[j - 1]) + 1;
      diagonal = row[j];
      row[j] = MIN(changed, skipped);
    }
  }
  return row[b_length];
}

void tr_guess_offer(TrGuess *guess, const char *word)
{
  const gsize length = strlen(word);
  if (length > LONGEST_GUESS || strlen(guess->typed) > LONGEST_GUESS)
    return;
  const guint distance = edit_distance(guess->typed, word, (guint)length);
  if (distance <= (length + 1) / 3 && (!guess->best || distance < guess->distance)) {
    guess->best = word;
    guess->distance = distance;
  }
}

gboolean tr_fail_with_guess(GError **error, const TrGuess *guess, const char *advice,
                            const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *question =
      guess->best ? g_strdup_printf(_("Did you mean “%s”?"), guess->best) : NULL;
  return tr_fail(error, "%s %s", cause, question ? question : advice);
}
