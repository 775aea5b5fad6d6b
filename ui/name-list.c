#include "ui/name-list.h"

/* Keys of object data: a list's, and a row's. */
#define ROWS "rows"
#define INDEX "index"

typedef struct {
  TrPanel *panel;
  const TrRowSteps *steps;
  GPtrArray *in_use; /* GtkListItem */
} Rows;

static void free_rows(Rows *rows)
{
  g_ptr_array_unref(rows->in_use);
  g_free(rows);
}

static void on_setup(Rows *rows, GtkListItem *item)
{
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  gtk_box_append(GTK_BOX(row),
                 g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                              PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 8, NULL));
  rows->steps->make(rows->panel, GTK_BOX(row));
  gtk_list_item_set_activatable(item, FALSE);
  gtk_list_item_set_child(item, row);
}

static void show_row(const Rows *rows, GtkListItem *item)
{
  GtkWidget *row = gtk_list_item_get_child(item);
  const guint index = gtk_list_item_get_position(item);
  g_object_set_data(G_OBJECT(row), INDEX, NULL);
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(row)),
                     gtk_string_object_get_string(gtk_list_item_get_item(item)));
  rows->steps->show(rows->panel, GTK_BOX(row), index);
  g_object_set_data(G_OBJECT(row), INDEX, GUINT_TO_POINTER(index + 1));
}

static void on_bind(Rows *rows, GtkListItem *item)
{
  g_ptr_array_add(rows->in_use, item);
  show_row(rows, item);
}

static void on_unbind(Rows *rows, GtkListItem *item)
{
  g_ptr_array_remove_fast(rows->in_use, item);
  g_object_set_data(G_OBJECT(gtk_list_item_get_child(item)), INDEX, NULL);
}

void tr_name_list_init(GtkListView *list, TrPanel *panel, const TrRowSteps *steps)
{
  g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
  Rows *rows = g_new(Rows, 1);
  *rows = (Rows){panel, steps, g_ptr_array_new()};
  g_object_set_data_full(G_OBJECT(factory), ROWS, rows, (GDestroyNotify)free_rows);
  g_signal_connect_swapped(factory, "setup", G_CALLBACK(on_setup), rows);
  g_signal_connect_swapped(factory, "bind", G_CALLBACK(on_bind), rows);
  g_signal_connect_swapped(factory, "unbind", G_CALLBACK(on_unbind), rows);
  g_autoptr(GtkNoSelection) model = gtk_no_selection_new(G_LIST_MODEL(gtk_string_list_new(NULL)));
  gtk_list_view_set_model(list, GTK_SELECTION_MODEL(model));
  gtk_list_view_set_factory(list, factory);
}

void tr_name_list_update(GtkListView *list, const GPtrArray *names)
{
  const Rows *rows = g_object_get_data(G_OBJECT(gtk_list_view_get_factory(list)), ROWS);
  GListModel *model = gtk_no_selection_get_model(GTK_NO_SELECTION(gtk_list_view_get_model(list)));
  tr_string_list_set(GTK_STRING_LIST(model), names);
  for (guint i = 0; i < rows->in_use->len; i++)
    show_row(rows, rows->in_use->pdata[i]);
}

guint tr_name_list_index(GtkWidget *widget)
{
  GtkWidget *row = gtk_widget_get_parent(widget);
  return row ? GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(row), INDEX)) - 1 : TR_NONE;
}
