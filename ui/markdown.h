/* A page of Markdown as widgets. */
#pragma once

#include <gtk/gtk.h>

#define TR_TYPE_MARKDOWN (tr_markdown_get_type())
G_DECLARE_FINAL_TYPE(TrMarkdown, tr_markdown, TR, MARKDOWN, GtkBox)

/* Pictures are resources, relative to `folder`. A link to the web opens in a browser, and any other
 * emits "follow" with its address. */
TrMarkdown *tr_markdown_new(const char *text, const char *folder);

/* The heading that it starts with, or empty. */
const char *tr_markdown_title(TrMarkdown *self);
/* The heading that a link would name after its #, or NULL. */
GtkWidget *tr_markdown_heading(const TrMarkdown *self, const char *anchor);
/* The first block or cell that has each of these words, or NULL. */
GtkWidget *tr_markdown_find(TrMarkdown *self, const char *words);
