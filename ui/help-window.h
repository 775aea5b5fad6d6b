/* The manual, from the program's resources. */
#pragma once

#include "ui/panel.h"

#define TR_MANUAL TR_RESOURCE("manual")

G_DECLARE_FINAL_TYPE(TrHelpWindow, tr_help_window, TR, HELP_WINDOW, AdwWindow)

GtkWindow *tr_help_window_new(void);
