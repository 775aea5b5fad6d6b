#include "src/model/strokes.h"

#include "src/model/error.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

enum { LARGEST = 720 };

static const char *skip_spaces(const char *text)
{
  return text + strspn(text, " \t");
}

gboolean tr_strokes_next(const char **text, TrPenStroke *stroke)
{
  static const char letters[] = "ZMLODAC";
  static const guint counts[] = {0, 2, 2, 3, 3, 5, 6};
  *text = skip_spaces(*text);
  const char *letter = **text ? strchr(letters, **text) : NULL;
  if (!letter)
    return FALSE;
  *stroke = (TrPenStroke){.letter = *letter};
  const char *next = *text + 1;
  for (guint i = 0; i < counts[letter - letters]; i++) {
    char *end = NULL;
    stroke->numbers[i] = g_ascii_strtod(next, &end);
    if (end == next || !(fabs(stroke->numbers[i]) <= LARGEST))
      return FALSE;
    next = end;
  }
  *text = next;
  return TRUE;
}

gboolean tr_strokes_check(const char *text, GError **error)
{
  TrPenStroke stroke;
  while (tr_strokes_next(&text, &stroke))
    continue;
  g_autofree char *typed = tr_excerpt(text);
  return !*text || tr_fail(error,
                           _("The strokes go wrong at “%s”. Write M x y, L x y, C x y x y x y, Z, "
                             "O x y r, D x y r or A x y r from to, with numbers up to %d."),
                           typed, LARGEST);
}
