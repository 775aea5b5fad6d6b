#include "src/formats/scene-words.h"

#include "src/model/error.h"

#include <glib/gi18n-lib.h>

enum { MOST_WORDS = 10000 };

static void clear_word(TrWord *word)
{
  g_free(word->text);
}

GArray *tr_words_new(void)
{
  GArray *words = g_array_new(FALSE, FALSE, sizeof(TrWord));
  g_array_set_clear_func(words, (GDestroyNotify)clear_word);
  return words;
}

static gboolean is_space(const char *text)
{
  if ((guchar)*text < 0x80)
    return g_ascii_isspace(*text);
  const gunichar character = g_utf8_get_char(text);
  return g_unichar_isspace(character) || character == 0xFEFF;
}

static const char *skip_spaces(const char *text)
{
  while (is_space(text))
    text = g_utf8_next_char(text);
  return text;
}

/* Returns the end of the word, or NULL if its quote is not closed. */
static const char *read_quoted(const char *at, TrWord *word)
{
  g_autoptr(GString) text = g_string_new(NULL);
  for (at++; *at && *at != '"'; at++) {
    const gboolean escaped = at[0] == '\\' && at[1] && strchr("\"\\n", at[1]);
    at += escaped;
    g_string_append_c(text, escaped && *at == 'n' ? (char)'\n' : *at);
  }
  if (!*at)
    return NULL;
  *word = (TrWord){.text = g_strdup(text->str)};
  return at + 1;
}

static const char *read_bare(const char *at, TrWord *word)
{
  const char *end = at;
  while (*end && !strchr(":=#\"", *end) && !is_space(end))
    end = g_utf8_next_char(end);
  *word = (TrWord){.text = g_strndup(at, (gsize)(end - at))};
  return end;
}

gboolean tr_words_split(const char *line, GArray *words, const char **comment, GError **error)
{
  g_array_set_size(words, 0);
  const char *at = skip_spaces(line);
  while (*at && *at != '#') {
    if (*at == ':' || *at == '=')
      return tr_fail(error,
                     _("There is a stray “%c”. A name or a value that has one goes in "
                       "double quotes."),
                     *at);
    if (words->len == MOST_WORDS)
      return tr_fail(error, _("The line has more than %d words."), MOST_WORDS);
    TrWord word;
    at = *at == '"' ? read_quoted(at, &word) : read_bare(at, &word);
    if (!at)
      return tr_fail(error, _("A double quote is not closed."));
    at = skip_spaces(at);
    if (*at == ':' || *at == '=') {
      word.mark = *at;
      at = skip_spaces(at + 1);
    }
    g_array_append_val(words, word);
  }
  *comment = *at ? at : NULL;
  return TRUE;
}

void tr_words_append(GString *line, const char *word)
{
  gboolean bare = *word && !strpbrk(word, ":#=,\"");
  for (const char *at = word; *at && bare; at = g_utf8_next_char(at))
    bare = !is_space(at);
  if (bare) {
    g_string_append(line, word);
    return;
  }
  g_string_append_c(line, '"');
  for (const char *at = word; *at; at++) {
    if (*at == '\r' && at[1] == '\n')
      continue;
    const gboolean line_end = *at == '\n' || *at == '\r';
    if (line_end || *at == '"' || *at == '\\')
      g_string_append_c(line, '\\');
    g_string_append_c(line, line_end ? (char)'n' : *at);
  }
  g_string_append_c(line, '"');
}
