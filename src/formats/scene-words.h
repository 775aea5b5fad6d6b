/* The words of one line of a scene. */
#pragma once

#include <glib.h>

typedef struct {
  char *text;
  char mark; /* the ':' or '=' that follows it, or 0 */
} TrWord;

GArray *tr_words_new(void);
/* Replaces the array's contents. `comment` gets the rest of the line from its #, or NULL. */
gboolean tr_words_split(const char *line, GArray *words, const char **comment, GError **error);

/* Appends a word, in quotes if it needs them. */
void tr_words_append(GString *line, const char *word);
