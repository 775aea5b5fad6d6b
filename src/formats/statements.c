#include "src/formats/statements.h"

#include "src/model/error.h"

#include <glib/gi18n-lib.h>

TrStatements tr_statements_of(GBytes *bytes)
{
  const gsize size = g_bytes_get_size(bytes);
  const char *start = size ? g_bytes_get_data(bytes, NULL) : "";
  return (TrStatements){start, start, start + size, g_string_new(NULL), NULL, 0};
}

void tr_statements_clear(TrStatements *statements)
{
  g_string_free(statements->text, TRUE);
}

/* Returns whether a backslash joins the next line to it. */
static gboolean append_line(TrStatements *statements)
{
  const char *start = statements->at;
  const char *end = start;
  while (end < statements->end && *end != '\n' && *end != '\r')
    end++;
  const gboolean has_pair = statements->end - end >= 2 && end[0] == '\r' && end[1] == '\n';
  statements->at = end + (end < statements->end) + has_pair;
  statements->line++;
  /* Within a word, # is part of a name. */
  const char *stop = start;
  while (stop < end && !(*stop == '#' && (stop == start || g_ascii_isspace(stop[-1]))))
    stop++;
  const gboolean goes_on = stop == end && end > start && end[-1] == '\\';
  g_string_append_len(statements->text, start, stop - start - goes_on);
  g_string_append_c(statements->text, ' ');
  return goes_on;
}

const char *tr_statements_next(TrStatements *statements)
{
  char *keyword = NULL;
  while (!keyword && statements->at < statements->end) {
    g_string_truncate(statements->text, 0);
    while (append_line(statements))
      continue;
    statements->cursor = statements->text->str;
    keyword = tr_statements_word(statements);
  }
  for (char *at = keyword; at && *at; at++)
    *at = g_ascii_tolower(*at);
  return keyword;
}

/* In bytes. Pasted text may have no-break spaces. */
static guint space_at(const char *at)
{
  return at[0] == '\xC2' && at[1] == '\xA0' ? 2 : g_ascii_isspace(*at);
}

char *tr_statements_word(TrStatements *statements)
{
  char *word = statements->cursor;
  while (space_at(word))
    word += space_at(word);
  char *end = word;
  while (*end && !space_at(end))
    end++;
  statements->cursor = end + space_at(end);
  *end = '\0';
  return *word ? word : NULL;
}

const char *tr_statements_rest(TrStatements *statements)
{
  return g_strstrip(statements->cursor);
}

double tr_statements_share(const TrStatements *statements)
{
  return (double)(statements->at - statements->start) /
         (double)(statements->end - statements->start + 1);
}

gboolean tr_statements_refuse(TrSource *source, const char *word)
{
  g_autofree char *excerpt = tr_excerpt(word);
  return strchr(word, ',')
             ? tr_source_fail(
                   source, _("“%s” is not a number. Use a decimal point, and no commas."), excerpt)
             : tr_source_fail(source, _("“%s” is not a number that can be used here."), excerpt);
}
