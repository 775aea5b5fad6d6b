#include "ui/application.h"

#include "ui/window.h"

#include <glib/gi18n.h>

static void on_startup(GApplication *application)
{
  g_set_application_name(_("Trammel"));
  gtk_window_set_default_icon_name(TR_APP_ID);
}

static void on_activate(GApplication *application)
{
  TrWindow *window = tr_window_new(GTK_APPLICATION(application));
  gtk_window_present(GTK_WINDOW(window));
  tr_window_offer_recovery(window);
}

static void on_open(GApplication *application, GFile **files, int n_files)
{
  for (int i = 0; i < n_files; i++) {
    TrWindow *window = tr_window_new(GTK_APPLICATION(application));
    gtk_window_present(GTK_WINDOW(window));
    tr_window_open(window, files[i], FALSE);
    if (i == 0)
      tr_window_offer_recovery(window);
  }
}

static int on_options(GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains(options, "version"))
    return -1;
  g_print("trammel %s\n", TR_VERSION);
  return 0;
}

GApplication *tr_application_new(void)
{
  /* A process each, so that a crash takes one scene with it at most. */
  GApplication *application = G_APPLICATION(
      adw_application_new(TR_APP_ID, G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE));
  g_application_add_main_option(application, "version", 0, 0, G_OPTION_ARG_NONE,
                                _("Show the version"), NULL);
  g_application_set_option_context_parameter_string(application, _("[FILE…]"));
  g_signal_connect(application, "handle-local-options", G_CALLBACK(on_options), NULL);
  g_signal_connect(application, "startup", G_CALLBACK(on_startup), NULL);
  g_signal_connect(application, "activate", G_CALLBACK(on_activate), NULL);
  g_signal_connect(application, "open", G_CALLBACK(on_open), NULL);
  return application;
}
