/* The frames or times that a command is asked for. */
#pragma once

#include "src/cli/command.h"

/* Both append numbers to an array of doubles, or complain. Frames are like 0,5,10-20 or all, which
 * ends at `last`. */
TrExit tr_parse_frames(const char *text, double last, GArray *frames);
TrExit tr_parse_times(const char *text, GArray *times);
