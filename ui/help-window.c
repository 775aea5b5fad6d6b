#include "ui/help-window.h"

#include "ui/markdown.h"

#include <glib/gi18n.h>

#define FRONT_PAGE TR_MANUAL "/README.md"
#define FIRST_PAGE TR_MANUAL "/docs/tutorial.md"
#define HEADROOM 12.0 /* pixels above what a link leads to */

/* Where the reader was. */
typedef struct {
  char *path;
  double scrolled;
} Place;

struct _TrHelpWindow {
  AdwWindow parent;
  GtkEditable *search;
  GtkListBox *contents; /* the name of each row is its page's path */
  GtkScrolledWindow *scroller;
  AdwClamp *clamp;
  char *path;
  GArray *history; /* Place */

  /* Where to scroll once the page is laid out: to a widget of it, or else so far. */
  GtkWidget *goal;
  double goal_scrolled;
  guint tick;
};

G_DEFINE_FINAL_TYPE(TrHelpWindow, tr_help_window, ADW_TYPE_WINDOW)

/* As Markdown, also a picture or the licence. A resource always ends with a zero byte. */
static char *read_page(const char *path)
{
  if (g_str_has_suffix(path, ".png") || g_str_has_suffix(path, ".gif"))
    return g_strdup_printf("![](%s)", path);
  g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);
  const char *text = bytes ? g_bytes_get_data(bytes, NULL) : "";
  return g_str_has_suffix(path, ".md") ? g_strdup(text) : g_strconcat("```\n", text, "```", NULL);
}

static gboolean scroll_to_goal(GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  TrHelpWindow *self = TR_HELP_WINDOW(widget);
  graphene_rect_t bounds;
  if (gtk_widget_get_height(adw_clamp_get_child(self->clamp)) == 0)
    return G_SOURCE_CONTINUE;
  if (self->goal && gtk_widget_compute_bounds(self->goal, GTK_WIDGET(self->clamp), &bounds))
    self->goal_scrolled = bounds.origin.y - HEADROOM;
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller),
                           self->goal_scrolled);
  self->tick = 0;
  return G_SOURCE_REMOVE;
}

static void on_follow(TrHelpWindow *self, const char *address);

static TrMarkdown *show_page(TrHelpWindow *self, const char *path, double scrolled)
{
  g_autofree char *text = read_page(path);
  g_autofree char *folder = g_path_get_dirname(path);
  TrMarkdown *page = tr_markdown_new(text, folder);
  g_signal_connect_swapped(page, "follow", G_CALLBACK(on_follow), self);
  adw_clamp_set_child(self->clamp, GTK_WIDGET(page));
  g_free(self->path);
  self->path = g_strdup(path);
  g_autofree char *title = g_strdup_printf(_("%s – Help"), tr_markdown_title(page));
  gtk_window_set_title(GTK_WINDOW(self), *tr_markdown_title(page) ? title : _("Help"));
  self->goal = NULL;
  self->goal_scrolled = scrolled;
  if (!self->tick)
    self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_goal, NULL, NULL);

  gtk_list_box_unselect_all(self->contents);
  GtkListBoxRow *row = NULL;
  for (int i = 0; (row = gtk_list_box_get_row_at_index(self->contents, i)); i++)
    if (g_str_equal(gtk_widget_get_name(GTK_WIDGET(row)), path))
      gtk_list_box_select_row(self->contents, row);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "help.back", self->history->len > 0);
  return page;
}

static TrMarkdown *go_to(TrHelpWindow *self, const char *path)
{
  const Place left = {
      g_strdup(self->path),
      gtk_adjustment_get_value(gtk_scrolled_window_get_vadjustment(self->scroller))};
  g_array_append_val(self->history, left);
  gtk_widget_grab_focus(GTK_WIDGET(self->scroller));
  return show_page(self, path, 0);
}

static void on_follow(TrHelpWindow *self, const char *address)
{
  const char *hash = strchr(address, '#');
  g_autofree char *name = g_strndup(address, strcspn(address, "#"));
  g_autofree char *folder = g_path_get_dirname(self->path);
  g_autofree char *path = *name ? g_canonicalize_filename(name, folder) : g_strdup(self->path);
  if (!g_resources_get_info(path, 0, NULL, NULL, NULL))
    return;
  const TrMarkdown *page = go_to(self, path);
  self->goal = tr_markdown_heading(page, hash ? hash + 1 : "");
}

static void go_back(GtkWidget *widget, const char *action, GVariant *parameter)
{
  TrHelpWindow *self = TR_HELP_WINDOW(widget);
  Place *last = &g_array_index(self->history, Place, self->history->len - 1);
  g_autofree char *path = g_steal_pointer(&last->path);
  const double scrolled = last->scrolled;
  g_array_set_size(self->history, self->history->len - 1);
  gtk_widget_grab_focus(GTK_WIDGET(self->scroller));
  show_page(self, path, scrolled);
}

static void focus_search(GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus(GTK_WIDGET(TR_HELP_WINDOW(widget)->search));
}

static void on_row_activated(TrHelpWindow *self, GtkWidget *row)
{
  const char *words = gtk_editable_get_text(self->search);
  TrMarkdown *page = go_to(self, gtk_widget_get_name(row));
  self->goal = *words ? tr_markdown_find(page, words) : NULL;
  if (self->goal)
    gtk_widget_add_css_class(self->goal, "found");
}

static gboolean has_words(GtkListBoxRow *row, gpointer search)
{
  const char *words = gtk_editable_get_text(search);
  g_autofree char *text = read_page(gtk_widget_get_name(GTK_WIDGET(row)));
  return !*words || g_str_match_string(words, text, FALSE);
}

static void on_search_changed(TrHelpWindow *self)
{
  gtk_list_box_invalidate_filter(self->contents);
}

static void on_search_entered(TrHelpWindow *self)
{
  GtkListBoxRow *row = NULL;
  for (int i = 0; (row = gtk_list_box_get_row_at_index(self->contents, i)); i++)
    if (has_words(row, self->search)) {
      on_row_activated(self, GTK_WIDGET(row));
      return;
    }
}

static void add_row(TrHelpWindow *self, const char *title, const char *path)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL);
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", label, "name", path, NULL);
  tr_widget_describe(row, title, NULL);
  gtk_list_box_append(self->contents, row);
}

/* The front page has a table of the others. */
static void list_pages(TrHelpWindow *self)
{
  g_autofree char *front = read_page(FRONT_PAGE);
  g_autoptr(GRegex) row =
      g_regex_new("^\\| \\[(.+?)\\]\\((docs/.+?\\.md)\\)", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  add_row(self, _("Overview"), FRONT_PAGE);
  for (g_regex_match(row, front, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_autofree char *title = g_match_info_fetch(match, 1);
    g_autofree char *path = g_match_info_expand_references(match, TR_MANUAL "/\\2", NULL);
    add_row(self, title, path);
  }
}

static void clear_place(gpointer place)
{
  g_free(((Place *)place)->path);
}

static void tr_help_window_finalize(GObject *object)
{
  g_free(TR_HELP_WINDOW(object)->path);
  g_array_unref(TR_HELP_WINDOW(object)->history);
  G_OBJECT_CLASS(tr_help_window_parent_class)->finalize(object);
}

static void tr_help_window_class_init(TrHelpWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = tr_help_window_finalize;
  gtk_widget_class_install_action(widget_class, "help.back", NULL, go_back);
  gtk_widget_class_install_action(widget_class, "help.search", NULL, focus_search);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Left, GDK_ALT_MASK, "help.back", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "help.search",
                                      NULL);
  gtk_widget_class_set_template_from_resource(widget_class, TR_RESOURCE("help-window.ui"));
  gtk_widget_class_bind_template_child(widget_class, TrHelpWindow, search);
  gtk_widget_class_bind_template_child(widget_class, TrHelpWindow, contents);
  gtk_widget_class_bind_template_child(widget_class, TrHelpWindow, scroller);
  gtk_widget_class_bind_template_child(widget_class, TrHelpWindow, clamp);
  gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_search_entered);
}

static void tr_help_window_init(TrHelpWindow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->history = g_array_new(FALSE, FALSE, sizeof(Place));
  g_array_set_clear_func(self->history, clear_place);
  list_pages(self);
  gtk_list_box_set_filter_func(self->contents, has_words, self->search, NULL);
  tr_scroller_take_keys(self->scroller);
  tr_close_on_escape(GTK_WINDOW(self));
  show_page(self, FIRST_PAGE, 0);
  gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(self->scroller));
}

GtkWindow *tr_help_window_new(void)
{
  return g_object_new(tr_help_window_get_type(), NULL);
}
