/* Looks through the real widgets: their names, their sizes, the commands and the manual. */
#include "src/editor/selection.h"
#include "src/editor/skin-tools.h"
#include "src/kinds/kinds.h"
#include "ui/command-list.h"
#include "ui/gallery.h"
#include "ui/help-window.h"
#include "ui/markdown.h"

enum { SMALL_WIDTH = 1024, SMALL_HEIGHT = 640 };

static TrWindow *window_with(const char *example)
{
  TrWindow *window = tr_window_new(GTK_APPLICATION(g_application_get_default()));
  tr_editor_set_document(window->editor, tr_shipped_scene_read("examples", example), NULL);
  tr_window_show_editor(window);
  gtk_window_set_default_size(GTK_WINDOW(window), SMALL_WIDTH, SMALL_HEIGHT);
  gtk_window_present(GTK_WINDOW(window));
  while (!gtk_widget_get_width(window->canvas) || window->editor->dressing)
    g_main_context_iteration(NULL, TRUE);
  return window;
}

static void activate(TrWindow *window, const char *action)
{
  g_assert_true(g_action_group_get_action_enabled(G_ACTION_GROUP(window), action));
  g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
}

static gboolean is_control(GtkWidget *widget)
{
  return GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_MENU_BUTTON(widget) ||
         GTK_IS_DROP_DOWN(widget) || GTK_IS_EDITABLE(widget) || GTK_IS_SCALE(widget) ||
         GTK_IS_SWITCH(widget) || GTK_IS_COLOR_BUTTON(widget) || GTK_IS_LIST_VIEW(widget) ||
         GTK_IS_PROGRESS_BAR(widget) || ADW_IS_COMBO_ROW(widget) ||
         (GTK_IS_DRAWING_AREA(widget) && gtk_widget_get_focusable(widget));
}

/* The parts of a control are GTK's to name; but what a menu button pops up is ours. */
static gboolean is_part_of_control(GtkWidget *widget)
{
  for (GtkWidget *part = widget; gtk_widget_get_parent(part); part = gtk_widget_get_parent(part)) {
    GtkWidget *whole = gtk_widget_get_parent(part);
    if (GTK_IS_POPOVER(part) && GTK_IS_MENU_BUTTON(whole))
      return FALSE;
    if ((is_control(whole) && !GTK_IS_LIST_VIEW(whole)) || ADW_IS_SPLIT_BUTTON(whole))
      return TRUE;
  }
  return FALSE;
}

static gboolean has_name(GtkAccessible *accessible)
{
  g_autofree char *label =
      gtk_test_accessible_has_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL)
          ? gtk_test_accessible_check_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, "")
          : NULL;
  return label || gtk_test_accessible_has_relation(accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

static void complain_of(GtkWidget *widget)
{
  g_autoptr(GString) path = g_string_new(gtk_widget_get_tooltip_text(widget));
  for (GtkWidget *step = widget; step; step = gtk_widget_get_parent(step))
    g_string_append_printf(path, " < %s", G_OBJECT_TYPE_NAME(step));
  g_test_message("No name: %s", path->str);
  g_test_fail();
}

/* In every window. Returns how many there are. */
static guint check_controls(void)
{
  guint n = 0;
  GListModel *windows = gtk_window_get_toplevels();
  for (guint w = 0; w < g_list_model_get_n_items(windows); w++) {
    g_autoptr(GtkWidget) window = g_list_model_get_item(windows, w);
    g_autoptr(GPtrArray) widgets = tr_widget_tree(window);
    for (guint i = 0; i < widgets->len; i++) {
      GtkWidget *widget = widgets->pdata[i];
      if (!is_control(widget) || is_part_of_control(widget))
        continue;
      n++;
      if (!has_name(GTK_ACCESSIBLE(widget)))
        complain_of(widget);
    }
  }
  return n;
}

static void check_fits(GtkWidget *window, const char *state)
{
  GtkRequisition least;
  gtk_widget_get_preferred_size(window, &least, NULL);
  if (least.width > SMALL_WIDTH || least.height > SMALL_HEIGHT) {
    g_test_message("With %s it needs %d by %d", state, least.width, least.height);
    g_test_fail();
  }
}

static void test_panels(void)
{
  static const struct {
    const char *example, *action;
  } states[] = {{"jansen", "watch"},          {"jansen", "synthesis"},
                {"toggle-clamp", "fit"},      {"ball", "fit"},
                {"captured-walk", "fit"},     {"fountain", "fit"},
                {"strandbeest", "timeline"},  {"four-bar", "export-parts"},
                {"mannequin", "export-film"}, {"four-bar", "shortcuts"},
                {"thermometers", "help"}};
  for (guint i = 0; i < G_N_ELEMENTS(states); i++) {
    TrWindow *window = window_with(states[i].example);
    activate(window, states[i].action);
    GListModel *windows = gtk_window_get_toplevels();
    for (guint w = 0; w < g_list_model_get_n_items(windows); w++) {
      g_autoptr(GtkWidget) shown = g_list_model_get_item(windows, w);
      check_fits(shown, states[i].example);
    }
    /* The inspector and the offers differ from kind to kind. */
    const TrKind *last = NULL;
    TR_FOREACH_RECORD (record, window->editor->document) {
      if (record->kind == last)
        continue;
      last = record->kind;
      tr_editor_select_one(window->editor, record->id);
      g_assert_cmpuint(check_controls(), >, 100);
      check_fits(GTK_WIDGET(window), record->kind->keyword);
    }
    gtk_window_destroy(GTK_WINDOW(window));
  }
}

static const TrCommand *best_for(const GPtrArray *commands, const char *query)
{
  const TrCommand *best = commands->pdata[0];
  for (guint i = 1; i < commands->len; i++)
    if (tr_command_match(commands->pdata[i], query) > tr_command_match(best, query))
      best = commands->pdata[i];
  g_assert_cmpuint(tr_command_match(best, query), >, 0);
  return best;
}

static void test_commands(void)
{
  TrWindow *window = window_with("four-bar");
  const TrDocument *document = window->editor->document;
  tr_editor_select(window->editor, (TrIndices){(TrId[]){tr_document_find(document, "crank")->id,
                                                        tr_document_find(document, "rocker")->id},
                                               2});
  g_autoptr(GPtrArray) commands = tr_window_list_commands(window);
  g_assert_true(best_for(commands, "perp")->is_enabled);
  g_assert_false(best_for(commands, "Midpoint")->is_enabled);
  g_assert_false(best_for(commands, "undo")->is_enabled);
  g_assert_false(best_for(commands, "rename clip")->is_enabled);
  g_assert_cmpstr(best_for(commands, "bar")->accelerator, ==, "b");
  g_assert_cmpstr(best_for(commands, "pose mode")->accelerator, ==, "<Control>2");
  g_assert_cmpstr(best_for(commands, "export svg")->action, ==, "win.export");
  for (guint i = 0; tr_skin_tools[i]; i++)
    g_assert_cmpstr(best_for(commands, tr_skin_tools[i]->help)->action, ==, "win.tool");
  gtk_window_destroy(GTK_WINDOW(window));
}

static TrMarkdown *page_at(const char *path)
{
  g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);
  g_autofree char *folder = g_path_get_dirname(path);
  return g_object_ref_sink(tr_markdown_new(g_bytes_get_data(bytes, NULL), folder));
}

static void check_link(const char *from, const char *address)
{
  g_auto(GStrv) parts = g_strsplit(address, "#", 2);
  g_autofree char *folder = g_path_get_dirname(from);
  g_autofree char *path = *parts[0] ? g_canonicalize_filename(parts[0], folder) : g_strdup(from);
  gboolean leads_somewhere = g_resources_get_info(path, 0, NULL, NULL, NULL);
  if (leads_somewhere && parts[1]) {
    g_autoptr(TrMarkdown) page = page_at(path);
    leads_somewhere = tr_markdown_heading(page, parts[1]) != NULL;
  }
  if (!leads_somewhere)
    g_test_fail_printf("In %s, %s leads nowhere", from, address);
}

/* Returns how many links it has within the manual. */
static guint check_page(const char *path)
{
  g_autoptr(TrMarkdown) page = page_at(path);
  g_autoptr(GPtrArray) widgets = tr_widget_tree(GTK_WIDGET(page));
  guint n_links = 0;
  g_assert_cmpstr(tr_markdown_title(page), !=, "");
  for (guint i = 0; i < widgets->len; i++) {
    GtkWidget *widget = widgets->pdata[i];
    if (GTK_IS_PICTURE(widget))
      g_assert_true(GDK_IS_TEXTURE(gtk_picture_get_paintable(GTK_PICTURE(widget))));
    if (!GTK_IS_LABEL(widget))
      continue;
    g_auto(GStrv) links = g_strsplit(gtk_label_get_label(GTK_LABEL(widget)), "<a href=\"", -1);
    for (guint k = 1; k < g_strv_length(links); k++) {
      if (g_uri_peek_scheme(g_strdelimit(links[k], "\"", '\0')))
        continue;
      check_link(path, links[k]);
      n_links++;
    }
  }
  return n_links;
}

static void test_manual(void)
{
  g_auto(GStrv) names = g_resources_enumerate_children(TR_MANUAL "/docs", 0, NULL);
  guint n_links = check_page(TR_MANUAL "/README.md");
  for (guint i = 0; names[i]; i++) {
    g_autofree char *path = g_strconcat(TR_MANUAL "/docs/", names[i], NULL);
    if (g_str_has_suffix(path, ".md"))
      n_links += check_page(path);
  }
  g_assert_cmpuint(n_links, >, 100);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_autoptr(AdwApplication) application = adw_application_new(TR_APP_ID, G_APPLICATION_NON_UNIQUE);
  g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
  g_test_add_func("/widgets/commands", test_commands);
  g_test_add_func("/widgets/manual", test_manual);
  g_test_add_func("/widgets/panels", test_panels);
  return g_test_run();
}
