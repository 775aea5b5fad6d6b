#include "ui/command-search.h"

#include "ui/command-list.h"

enum { PAGE_ROWS = 8, HEADER_HEIGHT = 52 };

G_DECLARE_FINAL_TYPE(TrCommandSearch, tr_command_search, TR, COMMAND_SEARCH, GtkPopover)

struct _TrCommandSearch {
  GtkPopover parent;
  GtkEditable *entry;
  GtkListView *view;
  GtkSingleSelection *selection;
  GtkStringList *names;
  GtkWidget *nothing;
  GPtrArray *commands;
  GPtrArray *found; /* those of the rows */
  const TrCommand *chosen;
};

G_DEFINE_FINAL_TYPE(TrCommandSearch, tr_command_search, GTK_TYPE_POPOVER)

/* The list's own single click would also select by hovering, and so a pointer that happens to rest
 * there would change what Enter runs. */
static void on_row_clicked(GtkListItem *item)
{
  gtk_widget_activate_action(gtk_list_item_get_child(item), "list.activate-item", "u",
                             gtk_list_item_get_position(item));
}

static void on_setup(TrCommandSearch *self, GtkListItem *item)
{
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
  GtkGesture *click = gtk_gesture_click_new();
  g_signal_connect_swapped(click, "released", G_CALLBACK(on_row_clicked), item);
  gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(click));
  gtk_list_item_set_child(item, row);
}

static void on_bind(TrCommandSearch *self, GtkListItem *item)
{
  const TrCommand *command = self->found->pdata[gtk_list_item_get_position(item)];
  GtkBox *row = GTK_BOX(gtk_list_item_get_child(item));
  GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "label", command->name, "can-target", FALSE,
                                 "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  GtkWidget *detail =
      g_object_new(GTK_TYPE_LABEL, "label", command->detail, "can-target", FALSE, "hexpand", TRUE,
                   "xalign", 0.0, "max-width-chars", 1, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class(detail, "dim-label");
  gtk_widget_add_css_class(detail, "caption");
  tr_box_clear(row);
  gtk_box_append(row, name);
  gtk_box_append(row, detail);
  if (command->accelerator)
    gtk_box_append(row, tr_key_label_new(command->accelerator));
  gtk_widget_set_sensitive(GTK_WIDGET(row), command->is_enabled);
}

static int compare(gconstpointer a, gconstpointer b)
{
  const TrCommand *first = *(const TrCommand *const *)a;
  const TrCommand *second = *(const TrCommand *const *)b;
  const int lead = (int)second->match - (int)first->match;
  return lead != 0 ? lead : second->is_enabled - first->is_enabled;
}

static void select_row(TrCommandSearch *self, int row)
{
  if (self->found->len == 0)
    return;
  const guint position = (guint)CLAMP(row, 0, (int)self->found->len - 1);
  gtk_single_selection_set_selected(self->selection, position);
  gtk_widget_activate_action(GTK_WIDGET(self->view), "list.scroll-to-item", "u", position);
}

static void on_changed(TrCommandSearch *self)
{
  const char *query = gtk_editable_get_text(self->entry);
  gtk_string_list_splice(self->names, 0, self->found->len, NULL);
  g_ptr_array_set_size(self->found, 0);
  for (guint i = 0; i < self->commands->len; i++) {
    TrCommand *command = self->commands->pdata[i];
    command->match = tr_command_match(command, query);
    if (command->match > 0)
      g_ptr_array_add(self->found, command);
  }
  g_ptr_array_sort(self->found, compare);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < self->found->len; i++)
    g_ptr_array_add(names, ((const TrCommand *)self->found->pdata[i])->name);
  tr_string_list_set(self->names, names);
  gtk_widget_set_visible(self->nothing, self->found->len == 0);
  select_row(self, 0);
}

static void on_row_activated(TrCommandSearch *self, guint position)
{
  const TrCommand *command = position < self->found->len ? self->found->pdata[position] : NULL;
  if (!command || !command->is_enabled) {
    gtk_widget_error_bell(GTK_WIDGET(self));
    return;
  }
  self->chosen = command;
  gtk_popover_popdown(GTK_POPOVER(self));
}

static void on_entered(TrCommandSearch *self)
{
  on_row_activated(self, gtk_single_selection_get_selected(self->selection));
}

/* The entry keeps the focus while these move through the list. */
static gboolean on_key(TrCommandSearch *self, guint key)
{
  const int row = (int)gtk_single_selection_get_selected(self->selection);
  if (key == GDK_KEY_Down || key == GDK_KEY_Up)
    select_row(self, row + (key == GDK_KEY_Down ? 1 : -1));
  else if (key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up)
    select_row(self, row + (key == GDK_KEY_Page_Down ? PAGE_ROWS : -PAGE_ROWS));
  else
    return FALSE;
  return TRUE;
}

/* The command runs once the search has gone, as it may want the focus or open a dialog. */
static gboolean finish(gpointer user_data)
{
  TrCommandSearch *self = user_data;
  GtkWidget *page = gtk_widget_get_parent(GTK_WIDGET(self));
  if (!page)
    return G_SOURCE_REMOVE;
  gtk_widget_unparent(GTK_WIDGET(self));
  if (tr_window_is_editing(TR_WINDOW(gtk_widget_get_root(page))))
    gtk_widget_activate_action(page, "win.focus-canvas", NULL);
  if (self->chosen)
    gtk_widget_activate_action_variant(self->chosen->owner, self->chosen->action,
                                       self->chosen->target);
  return G_SOURCE_REMOVE;
}

static void closed(GtkPopover *popover)
{
  g_idle_add_full(G_PRIORITY_HIGH, finish, g_object_ref(popover), g_object_unref);
}

static void tr_command_search_finalize(GObject *object)
{
  g_ptr_array_unref(TR_COMMAND_SEARCH(object)->found);
  g_ptr_array_unref(TR_COMMAND_SEARCH(object)->commands);
  G_OBJECT_CLASS(tr_command_search_parent_class)->finalize(object);
}

static void tr_command_search_class_init(TrCommandSearchClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = tr_command_search_finalize;
  GTK_POPOVER_CLASS(class)->closed = closed;
  gtk_widget_class_set_template_from_resource(widget_class, TR_RESOURCE("command-search.ui"));
  gtk_widget_class_bind_template_child(widget_class, TrCommandSearch, entry);
  gtk_widget_class_bind_template_child(widget_class, TrCommandSearch, view);
  gtk_widget_class_bind_template_child(widget_class, TrCommandSearch, selection);
  gtk_widget_class_bind_template_child(widget_class, TrCommandSearch, names);
  gtk_widget_class_bind_template_child(widget_class, TrCommandSearch, nothing);
  gtk_widget_class_bind_template_callback(widget_class, on_setup);
  gtk_widget_class_bind_template_callback(widget_class, on_bind);
  gtk_widget_class_bind_template_callback(widget_class, on_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_entered);
  gtk_widget_class_bind_template_callback(widget_class, on_key);
  gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void tr_command_search_init(TrCommandSearch *self)
{
  self->found = g_ptr_array_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect_swapped(self->entry, "stop-search", G_CALLBACK(gtk_popover_popdown), self);
}

void tr_window_search_commands(TrWindow *window)
{
  GtkWidget *page = gtk_stack_get_visible_child(window->pages);
  if (TR_IS_COMMAND_SEARCH(gtk_widget_get_last_child(page)))
    return;
  TrCommandSearch *self = g_object_new(tr_command_search_get_type(), NULL);
  self->commands = tr_window_list_commands(window);
  gtk_widget_set_parent(GTK_WIDGET(self), page);
  gtk_popover_set_pointing_to(GTK_POPOVER(self),
                              &(GdkRectangle){0, 0, gtk_widget_get_width(page), HEADER_HEIGHT});
  on_changed(self);
  gtk_popover_popup(GTK_POPOVER(self));
}
