#include "src/editor/typing.h"

#include "src/model/token.h"

#include <langinfo.h>
#include <string.h>

static gboolean locale_has_decimal_comma(void)
{
  return *nl_langinfo(RADIXCHAR) == ',';
}

static gboolean takes_several(TrToken function)
{
  g_autofree char *name = g_ascii_strdown(function.start, (gssize)function.length);
  return g_strv_contains((const char *[]){"min", "max", "atan2", NULL}, name);
}

static gboolean is_comma_and_digit(const char *text)
{
  return text[0] == ',' && g_ascii_isdigit(text[1]);
}

/* Whether the number is the digits before a lone comma, with no point on either side of that. */
static gboolean is_whole_part(TrToken number, gboolean follows_comma)
{
  const char *comma = number.start + number.length;
  if (follows_comma || strspn(number.start, "0123456789") != number.length ||
      !is_comma_and_digit(comma))
    return FALSE;
  const char *rest = comma + 1 + strspn(comma + 1, "0123456789");
  return *rest != '.' && !is_comma_and_digit(rest);
}

char *tr_commas_to_points(const char *text)
{
  char *pointed = g_strdup(text);
  const gboolean spaces_its_lists = strstr(text, ", ") != NULL;
  /* For each open bracket, whether a bare comma in it separates. */
  g_autoptr(GByteArray) brackets = g_byte_array_new();
  guint8 separates = FALSE;
  gboolean follows_comma = FALSE;
  for (TrToken token = tr_token_at(text); token.type != TR_TOKEN_END;
       token = tr_token_after(token)) {
    if (token.type == TR_TOKEN_FUNCTION) {
      separates = takes_several(token) && !spaces_its_lists;
    } else if (*token.start == '(') {
      g_byte_array_append(brackets, &separates, 1);
      separates = FALSE;
    } else if (*token.start == ')' && brackets->len > 0) {
      g_byte_array_set_size(brackets, brackets->len - 1);
    } else if (token.type == TR_TOKEN_NUMBER && is_whole_part(token, follows_comma) &&
               !(brackets->len > 0 && brackets->data[brackets->len - 1])) {
      pointed[token.start + token.length - text] = '.';
    }
    follows_comma = *token.start == ',';
  }
  return pointed;
}

char *tr_typed_numbers(const char *text)
{
  return locale_has_decimal_comma() ? tr_commas_to_points(text) : g_strdup(text);
}
