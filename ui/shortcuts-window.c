#include "ui/shortcuts-window.h"

#include "src/editor/skin-tools.h"
#include "src/kinds/kinds.h"
#include "ui/panel.h"
#include "ui/window-keys.h"

#include <glib/gi18n.h>

enum { N_COLUMNS = 3, WIDTH = 900, HEIGHT = 600 };

static GtkBox *add_group(GtkWidget *columns, const char *title)
{
  GtkWidget *shortest = NULL;
  int least = G_MAXINT;
  for (GtkWidget *column = gtk_widget_get_first_child(columns); column;
       column = gtk_widget_get_next_sibling(column)) {
    int height = 0;
    gtk_widget_measure(column, GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL, NULL);
    shortest = height < least ? column : shortest;
    least = MIN(least, height);
  }
  GtkWidget *group = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *heading = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL);
  gtk_widget_add_css_class(heading, "heading");
  gtk_box_append(GTK_BOX(group), heading);
  gtk_box_append(GTK_BOX(shortest), group);
  return GTK_BOX(group);
}

static void add_row(GtkBox *group, const char *title, const char *trigger)
{
  g_autofree char *accelerator = g_strndup(trigger, strcspn(trigger, "|"));
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  gtk_box_append(GTK_BOX(row), g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0,
                                            "hexpand", TRUE, "wrap", TRUE, NULL));
  gtk_box_append(GTK_BOX(row), tr_key_label_new(accelerator));
  gtk_box_append(group, row);
}

static void add_tools(GtkWidget *columns)
{
  GtkBox *group = add_group(columns, _("Tools"));
  add_row(group, _("Select"), "s");
  for (guint i = 0; tr_kinds[i]; i++)
    if (tr_kinds[i]->key)
      add_row(group, _(tr_kinds[i]->label), (const char[]){tr_kinds[i]->key, '\0'});
  group = add_group(columns, _("Tools of Skin Mode"));
  for (guint i = 0; tr_skin_tools[i]; i++)
    add_row(group, _(tr_skin_tools[i]->label), (const char[]){tr_skin_tools[i]->key, '\0'});
}

GtkWindow *tr_shortcuts_window_new(GtkWindow *parent)
{
  GtkWidget *columns = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 40, NULL);
  gtk_widget_add_css_class(columns, "shortcuts");
  for (guint i = 0; i < N_COLUMNS; i++)
    gtk_box_append(GTK_BOX(columns), gtk_box_new(GTK_ORIENTATION_VERTICAL, 22));
  for (const TrKeyGroup *keys = tr_key_groups; keys->title; keys++) {
    GtkBox *group = add_group(columns, _(keys->title));
    for (const TrKeyBinding *key = keys->keys; key->title; key++)
      add_row(group, _(key->title), key->trigger);
  }
  add_tools(columns);

  GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", columns, "vexpand", TRUE,
                                     "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append(GTK_BOX(content), adw_header_bar_new());
  gtk_box_append(GTK_BOX(content), scroller);
  GtkWindow *window =
      g_object_new(ADW_TYPE_WINDOW, "title", _("Keyboard Shortcuts"), "content", content,
                   "transient-for", parent, "modal", TRUE, "destroy-with-parent", TRUE,
                   "default-width", WIDTH, "default-height", HEIGHT, NULL);
  tr_scroller_take_keys(GTK_SCROLLED_WINDOW(scroller));
  gtk_window_set_focus(window, scroller);
  tr_close_on_escape(window);
  return window;
}
