/* Finds a command by its name, and runs it. */
#pragma once

#include "ui/window.h"

void tr_window_search_commands(TrWindow *window);
