/* Every key, from the lists that bind them. */
#pragma once

#include <gtk/gtk.h>

GtkWindow *tr_shortcuts_window_new(GtkWindow *parent);
