/* Shows the scene as parts to cut, lets their sizes be set, and saves them. */
#pragma once

#include "ui/window.h"

void tr_show_parts_to_cut(TrWindow *window);
