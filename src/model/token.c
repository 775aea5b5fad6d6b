#include "src/model/token.h"

#include "src/model/error.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

static gboolean is_name_character(const char *text)
{
  const gunichar character = g_utf8_get_char(text);
  return character == '_' || g_unichar_isalnum(character) || g_unichar_ismark(character);
}

TrToken tr_token_at(const char *text)
{
  if (!*text)
    return (TrToken){TR_TOKEN_END, text, 0};
  if (tr_number_span(text) > 0)
    return (TrToken){TR_TOKEN_NUMBER, text, tr_number_span(text)};
  const char *end = text;
  /* A dot joins names, as in "leg.crank". */
  while (is_name_character(end) || (end > text && *end == '.' && is_name_character(end + 1)))
    end = g_utf8_next_char(end);
  if (end == text)
    return (TrToken){TR_TOKEN_SYMBOL, text, (gsize)(g_utf8_next_char(text) - text)};
  return (TrToken){end[strspn(end, " \t")] == '(' ? TR_TOKEN_FUNCTION : TR_TOKEN_NAME, text,
                   (gsize)(end - text)};
}

TrToken tr_token_after(TrToken token)
{
  return tr_token_at(token.start + token.length);
}

gboolean tr_token_check(TrToken token, GError **error)
{
  return token.type != TR_TOKEN_NUMBER || !is_name_character(token.start + token.length) ||
         tr_fail(error, _("A number runs into a word. Leave out units, and write * to multiply."));
}
