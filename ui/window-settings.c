/* A new window has the size of the last one that was closed. */
#include "ui/window.h"

enum { LARGEST_SIDE = 8192 };

/* NULL where the schema is not installed, for which g_settings_new() would abort. */
static GSettings *find_settings(void)
{
  GSettingsSchemaSource *source = g_settings_schema_source_get_default();
  g_autoptr(GSettingsSchema) schema =
      source ? g_settings_schema_source_lookup(source, TR_APP_ID, TRUE) : NULL;
  return schema ? g_settings_new_full(schema, NULL, NULL) : NULL;
}

static void on_unmap(GtkWindow *window, GSettings *settings)
{
  int width = 0;
  int height = 0;
  gtk_window_get_default_size(window, &width, &height);
  g_settings_set_int(settings, "window-width", width);
  g_settings_set_int(settings, "window-height", height);
  g_settings_set_boolean(settings, "window-maximized", gtk_window_is_maximized(window));
}

void tr_window_remember_size(TrWindow *self)
{
  GSettings *settings = find_settings();
  if (!settings)
    return;
  const int width = g_settings_get_int(settings, "window-width");
  const int height = g_settings_get_int(settings, "window-height");
  /* A surface that is too large to make would stop the program from ever starting. */
  gtk_window_set_default_size(GTK_WINDOW(self), CLAMP(width, 1, LARGEST_SIDE),
                              CLAMP(height, 1, LARGEST_SIDE));
  if (g_settings_get_boolean(settings, "window-maximized"))
    gtk_window_maximize(GTK_WINDOW(self));
  g_object_set_data_full(G_OBJECT(self), "settings", settings, g_object_unref);
  g_signal_connect(self, "unmap", G_CALLBACK(on_unmap), settings);
}
