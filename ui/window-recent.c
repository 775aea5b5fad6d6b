/* The list of scenes that were lately opened or saved. */
#include "ui/window.h"

enum { MOST_RECENT = 8 };

#define MIME_TYPE "application/x-trammel"

void tr_remember_scene(const char *path)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *uri = g_file_get_uri(file);
  const GtkRecentData data = {.mime_type = (char *)MIME_TYPE,
                              .app_name = (char *)"trammel",
                              .app_exec = (char *)"trammel %u"};
  gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri, &data);
}

static gint compare_recency(gconstpointer a, gconstpointer b)
{
  return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                             gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

static void add_recent_item(GMenu *menu, GtkRecentInfo *info)
{
  /* A menu takes an underscore for a mnemonic. */
  g_autoptr(GString) label = g_string_new(gtk_recent_info_get_display_name(info));
  g_string_replace(label, "_", "__", 0);
  g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
  g_menu_item_set_action_and_target(item, "win.open-uri", "s", gtk_recent_info_get_uri(info));
  g_menu_append_item(menu, item);
}

static void list_recent(TrWindow *self)
{
  GList *items =
      g_list_sort(gtk_recent_manager_get_items(gtk_recent_manager_get_default()), compare_recency);
  g_menu_remove_all(self->recent_menu);
  for (const GList *at = items;
       at && g_menu_model_get_n_items(G_MENU_MODEL(self->recent_menu)) < MOST_RECENT; at = at->next)
    if (g_str_equal(gtk_recent_info_get_mime_type(at->data), MIME_TYPE) &&
        gtk_recent_info_exists(at->data))
      add_recent_item(self->recent_menu, at->data);
  g_list_free_full(items, (GDestroyNotify)gtk_recent_info_unref);
}

void tr_window_follow_recent(TrWindow *self)
{
  g_signal_connect_object(gtk_recent_manager_get_default(), "changed", G_CALLBACK(list_recent),
                          self, G_CONNECT_SWAPPED);
  list_recent(self);
}
