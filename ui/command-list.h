/* Every command by name, read from the menus, the keys, the buttons and the kinds. */
#pragma once

#include "ui/window.h"

typedef struct {
  char *name;
  char *detail;      /* its menu, or what it does; may be empty */
  char *accelerator; /* such as "<Control>k", or NULL */
  GtkWidget *owner;  /* what its action is activated on */
  char *action;
  GVariant *target; /* may be NULL */
  gboolean is_enabled;
  guint match; /* for a search to keep: see tr_command_match() */
} TrCommand;

/* An array of TrCommand pointers, as things stand now. */
GPtrArray *tr_window_list_commands(TrWindow *self);

/* Higher for a better match, and 0 unless each word of the query starts one in the name or the
 * detail. */
guint tr_command_match(const TrCommand *command, const char *query);
