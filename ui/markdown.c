#include "ui/markdown.h"

#include "ui/panel.h"

#include <md4c.h>

/* A cell wraps no narrower than this many characters, unless it is shorter. */
enum { NARROWEST_CELL = 14 };

struct _TrMarkdown {
  GtkBox parent;
  GHashTable *headings; /* by anchor */
  char *clicked;        /* the address that is about to be followed, or NULL */
};

G_DEFINE_FINAL_TYPE(TrMarkdown, tr_markdown, GTK_TYPE_BOX)

/* An open list, or the page itself. */
typedef struct {
  GtkBox *box;  /* where blocks go: the page, or the latest item */
  GtkBox *list; /* where items go */
  guint number; /* of the next item, or 0 for bullets */
} Level;

typedef struct {
  TrMarkdown *page;
  const char *folder;
  GArray *levels;
  GString *markup; /* of the block so far */
  GtkGrid *table;
  int row, column;
} Builder;

static Level *innermost(const Builder *self)
{
  return &g_array_index(self->levels, Level, self->levels->len - 1);
}

static gboolean follow(gpointer page)
{
  TrMarkdown *self = page;
  g_autofree char *address = g_steal_pointer(&self->clicked);
  if (address)
    g_signal_emit_by_name(self, "follow", address);
  return G_SOURCE_REMOVE;
}

/* Following may take the page away, so it waits until GTK has done with the click. */
static gboolean on_link(TrMarkdown *self, const char *address)
{
  if (g_uri_peek_scheme(address))
    return FALSE;
  g_free(self->clicked);
  self->clicked = g_strdup(address);
  g_idle_add_full(G_PRIORITY_HIGH, follow, g_object_ref(self), g_object_unref);
  return TRUE;
}

static GtkWidget *take_label(Builder *self, const char *style)
{
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "use-markup", TRUE, "label", g_strchomp(self->markup->str),
                   "wrap", TRUE, "xalign", 0.0, "yalign", 0.0, "hexpand", TRUE, NULL);
  g_string_truncate(self->markup, 0);
  if (style)
    gtk_widget_add_css_class(label, style);
  g_signal_connect_swapped(label, "activate-link", G_CALLBACK(on_link), self->page);
  return label;
}

static void end_paragraph(Builder *self)
{
  if (self->markup->len > 0)
    gtk_box_append(innermost(self)->box, take_label(self, NULL));
}

static char *anchor_of(const char *title)
{
  GString *anchor = g_string_new(NULL);
  for (const char *at = title; *at; at = g_utf8_next_char(at)) {
    const gunichar letter = g_unichar_tolower(g_utf8_get_char(at));
    if (g_unichar_isalnum(letter) || letter == '-' || letter == '_' || letter == ' ')
      g_string_append_unichar(anchor, letter == ' ' ? '-' : letter);
  }
  return g_string_free(anchor, FALSE);
}

static void end_heading(Builder *self, const MD_BLOCK_H_DETAIL *heading)
{
  static const char *const styles[] = {"title-1", "title-3", "heading"};
  GtkWidget *label = take_label(self, styles[MIN(heading->level, G_N_ELEMENTS(styles)) - 1]);
  gtk_box_append(innermost(self)->box, label);
  g_hash_table_insert(self->page->headings, anchor_of(gtk_label_get_text(GTK_LABEL(label))), label);
}

static void end_code(Builder *self)
{
  GtkWidget *label = take_label(self, "monospace");
  g_object_set(label, "selectable", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  gtk_box_append(innermost(self)->box, label);
}

static void end_cell(Builder *self, gboolean is_head)
{
  GtkWidget *label = take_label(self, is_head ? "heading" : NULL);
  const glong length = g_utf8_strlen(gtk_label_get_text(GTK_LABEL(label)), -1);
  g_object_set(label, "wrap", length > NARROWEST_CELL, "hexpand", length > 2L * NARROWEST_CELL,
               "width-chars", length > NARROWEST_CELL ? NARROWEST_CELL : -1, NULL);
  gtk_grid_attach(self->table, label, self->column++, self->row, 1, 1);
}

static void begin_table(Builder *self)
{
  self->table = GTK_GRID(gtk_grid_new());
  self->row = -1;
  gtk_box_append(innermost(self)->box, GTK_WIDGET(self->table));
}

static void begin_list(Builder *self, guint number)
{
  const Level level = {.list = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6)), .number = number};
  gtk_box_append(innermost(self)->box, GTK_WIDGET(level.list));
  g_array_append_val(self->levels, level);
}

static void begin_item(const Builder *self)
{
  Level *level = innermost(self);
  g_autofree char *mark = level->number ? g_strdup_printf("%u.", level->number++) : g_strdup("•");
  GtkBox *item = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
  level->box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 8));
  gtk_box_append(item, g_object_new(GTK_TYPE_LABEL, "label", mark, "width-chars", 3, "xalign", 1.0,
                                    "yalign", 0.0, NULL));
  gtk_box_append(item, GTK_WIDGET(level->box));
  gtk_box_append(level->list, GTK_WIDGET(item));
}

/* The text of a tight list's item is in no paragraph, so any block's edge ends it. */
static int enter_block(MD_BLOCKTYPE type, void *detail, void *builder)
{
  Builder *self = builder;
  end_paragraph(self);
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
    begin_list(self, type == MD_BLOCK_OL ? ((const MD_BLOCK_OL_DETAIL *)detail)->start : 0);
  } else if (type == MD_BLOCK_LI) {
    begin_item(self);
  } else if (type == MD_BLOCK_TABLE) {
    begin_table(self);
  } else if (type == MD_BLOCK_TR) {
    self->row++;
    self->column = 0;
  }
  return 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *builder)
{
  Builder *self = builder;
  if (type == MD_BLOCK_H)
    end_heading(self, detail);
  else if (type == MD_BLOCK_CODE)
    end_code(self);
  else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
    end_cell(self, type == MD_BLOCK_TH);
  else if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    g_array_set_size(self->levels, self->levels->len - 1);
  else
    end_paragraph(self);
  return 0;
}

static void append_escaped(GString *markup, const char *text, gsize length)
{
  g_autofree char *escaped = g_markup_escape_text(text, (gssize)length);
  g_string_append(markup, escaped);
}

static const char *tag_of(MD_SPANTYPE type)
{
  switch (type) {
  case MD_SPAN_A:
    return "a";
  case MD_SPAN_STRONG:
    return "b";
  case MD_SPAN_CODE:
    return "tt";
  default:
    return "i";
  }
}

static int enter_span(MD_SPANTYPE type, void *detail, void *builder)
{
  Builder *self = builder;
  if (type == MD_SPAN_IMG) {
    end_paragraph(self);
  } else if (type == MD_SPAN_A) {
    const MD_SPAN_A_DETAIL *link = detail;
    g_string_append(self->markup, "<a href=\"");
    append_escaped(self->markup, link->href.text, link->href.size);
    g_string_append(self->markup, "\">");
  } else {
    g_string_append_printf(self->markup, "<%s>", tag_of(type));
  }
  return 0;
}

/* The text so far is what the picture shows. */
static void end_picture(Builder *self, const MD_SPAN_IMG_DETAIL *image)
{
  g_autofree char *name = g_strndup(image->src.text, image->src.size);
  g_autofree char *path = g_canonicalize_filename(name, self->folder);
  g_autofree char *description = NULL;
  pango_parse_markup(self->markup->str, -1, 0, NULL, &description, NULL, NULL);
  g_string_truncate(self->markup, 0);
  GtkWidget *picture = gtk_picture_new_for_resource(path);
  gtk_picture_set_alternative_text(GTK_PICTURE(picture), description);
  gtk_box_append(innermost(self)->box, picture);
}

static int leave_span(MD_SPANTYPE type, void *detail, void *builder)
{
  Builder *self = builder;
  if (type == MD_SPAN_IMG)
    end_picture(self, detail);
  else
    g_string_append_printf(self->markup, "</%s>", tag_of(type));
  return 0;
}

static int add_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *builder)
{
  const Builder *self = builder;
  if (type == MD_TEXT_SOFTBR)
    g_string_append_c(self->markup, ' ');
  else
    append_escaped(self->markup, text, size);
  return 0;
}

TrMarkdown *tr_markdown_new(const char *text, const char *folder)
{
  static const MD_PARSER parser = {.flags = MD_FLAG_TABLES | MD_FLAG_NOHTML,
                                   .enter_block = enter_block,
                                   .leave_block = leave_block,
                                   .enter_span = enter_span,
                                   .leave_span = leave_span,
                                   .text = add_text};
  TrMarkdown *self =
      g_object_new(TR_TYPE_MARKDOWN, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);
  g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(Level));
  g_autoptr(GString) markup = g_string_new(NULL);
  g_array_append_vals(levels, &(Level){.box = GTK_BOX(self)}, 1);
  md_parse(text, (MD_SIZE)strlen(text), &parser,
           &(Builder){.page = self, .folder = folder, .levels = levels, .markup = markup});
  return self;
}

const char *tr_markdown_title(TrMarkdown *self)
{
  GtkWidget *first = gtk_widget_get_first_child(GTK_WIDGET(self));
  return first && gtk_widget_has_css_class(first, "title-1") ? gtk_label_get_text(GTK_LABEL(first))
                                                             : "";
}

GtkWidget *tr_markdown_heading(const TrMarkdown *self, const char *anchor)
{
  return g_hash_table_lookup(self->headings, anchor);
}

GtkWidget *tr_markdown_find(TrMarkdown *self, const char *words)
{
  g_autoptr(GPtrArray) widgets = tr_widget_tree(GTK_WIDGET(self));
  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_LABEL(widgets->pdata[i]) &&
        g_str_match_string(words, gtk_label_get_text(widgets->pdata[i]), TRUE))
      return widgets->pdata[i];
  return NULL;
}

static void tr_markdown_finalize(GObject *object)
{
  g_hash_table_unref(TR_MARKDOWN(object)->headings);
  G_OBJECT_CLASS(tr_markdown_parent_class)->finalize(object);
}

static void tr_markdown_class_init(TrMarkdownClass *class)
{
  G_OBJECT_CLASS(class)->finalize = tr_markdown_finalize;
  g_signal_new("follow", TR_TYPE_MARKDOWN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_STRING);
}

static void tr_markdown_init(TrMarkdown *self)
{
  self->headings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "markdown");
}
