/* The commands that help to find one's way. */
#include "ui/command-search.h"
#include "ui/help-window.h"
#include "ui/shortcuts-window.h"

static void on_find_command(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  tr_window_search_commands(window);
}

static void on_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gtk_window_present(tr_shortcuts_window_new(window));
}

/* Closing only hides it, so it opens again where the reader was. A group of its own keeps it
 * readable while a dialog is open. */
static void on_help(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  TrWindow *self = window;
  if (!self->help) {
    g_autoptr(GtkWindowGroup) group = gtk_window_group_new();
    self->help = tr_help_window_new();
    gtk_window_group_add_window(group, self->help);
  }
  gtk_window_present(self->help);
}

static void on_about(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  tr_show_about(window);
}

void tr_window_add_help_actions(TrWindow *self)
{
  static const GActionEntry entries[] = {
      {.name = "find-command", .activate = on_find_command},
      {.name = "shortcuts", .activate = on_shortcuts},
      {.name = "help", .activate = on_help},
      {.name = "about", .activate = on_about},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
}
