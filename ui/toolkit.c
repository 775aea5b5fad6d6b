#include "ui/toolkit.h"

#include <glib/gi18n.h>
#include <math.h>

G_GNUC_BEGIN_IGNORE_DEPRECATIONS

static void on_file_response(GtkFileChooserNative *chooser, int response, gpointer chosen)
{
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser)) : NULL;
  g_autofree char *path = file ? g_file_get_path(file) : NULL;
  GtkWindow *window = gtk_native_dialog_get_transient_for(GTK_NATIVE_DIALOG(chooser));
  g_object_unref(chooser);
  if (window)
    ((TrPathChosen)chosen)(window, path);
}

void tr_choose_file(GtkWindow *window, const TrFileRequest *request, TrPathChosen chosen)
{
  GtkFileChooserNative *native = gtk_file_chooser_native_new(
      request->title, window,
      request->saves ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER(native);
  g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
  gtk_file_filter_set_name(filter, request->filter_name);
  for (guint i = 0; request->endings[i]; i++)
    gtk_file_filter_add_suffix(filter, request->endings[i]);
  gtk_file_chooser_add_filter(chooser, filter);
  if (request->beside) {
    g_autoptr(GFile) file = g_file_new_for_path(request->beside);
    g_autoptr(GFile) folder = g_file_get_parent(file);
    gtk_file_chooser_set_current_folder(chooser, folder, NULL);
  }
  if (request->saves)
    gtk_file_chooser_set_current_name(chooser, request->name);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(native), TRUE);
  g_signal_connect(native, "response", G_CALLBACK(on_file_response), (gpointer)chosen);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(native));
}

static void on_answer(GtkWindow *dialog, const char *answer, gpointer answered)
{
  GtkWindow *window = g_object_get_data(G_OBJECT(dialog), "asker");
  ((TrAnswered)answered)(window, answer);
}

void tr_ask(GtkWindow *window, const TrQuestion *question, TrAnswered answered)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(window, question->heading, question->body));
  adw_message_dialog_add_responses(dialog, "cancel", question->cancel, "discard", question->discard,
                                   "accept", question->accept, NULL);
  adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance(dialog, "accept", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "accept");
  adw_message_dialog_set_close_response(dialog, "cancel");
  g_object_set_data_full(G_OBJECT(dialog), "asker", g_object_ref(window), g_object_unref);
  g_signal_connect(dialog, "response", G_CALLBACK(on_answer), (gpointer)answered);
  gtk_window_present(GTK_WINDOW(dialog));
}

void tr_show_error(GtkWindow *window, const char *heading, const GError *error)
{
  GtkWidget *dialog = adw_message_dialog_new(window, heading, error->message);
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
  adw_message_dialog_set_default_response(ADW_MESSAGE_DIALOG(dialog), "close");
  gtk_window_present(GTK_WINDOW(dialog));
}

void tr_show_about(GtkWindow *window)
{
  adw_show_about_window(window, "application-name", _("Trammel"), "application-icon", TR_APP_ID,
                        "version", TR_VERSION, "comments",
                        _("Draw linkages, drive them, and watch constraints relax"), "license-type",
                        GTK_LICENSE_GPL_3_0, "translator-credits", _("translator-credits"), NULL);
}

GtkWidget *tr_colour_button_new(void)
{
  return g_object_new(GTK_TYPE_COLOR_BUTTON, "modal", TRUE, NULL);
}

TrColour tr_colour_button_get(GtkWidget *button)
{
  GdkRGBA colour;
  gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(button), &colour);
  return (TrColour){colour.red, colour.green, colour.blue, colour.alpha};
}

/* GTK tells of a change even when there is none, and then the telling would never end. */
void tr_colour_button_set(GtkWidget *button, TrColour colour)
{
  const TrColour shown = tr_colour_button_get(button);
  if (fabs(shown.red - colour.red) + fabs(shown.green - colour.green) +
          fabs(shown.blue - colour.blue) <
      0.002)
    return;
  gtk_color_chooser_set_rgba(
      GTK_COLOR_CHOOSER(button),
      &(GdkRGBA){(float)colour.red, (float)colour.green, (float)colour.blue, (float)colour.alpha});
}

TrColour tr_widget_text_colour(GtkWidget *widget)
{
  GdkRGBA colour;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &colour);
  return (TrColour){colour.red, colour.green, colour.blue, colour.alpha};
}

G_GNUC_END_IGNORE_DEPRECATIONS
