/* `sample` for a capture's joints and markers, which are printed as its file has them. */
#pragma once

#include "src/cli/moments.h"

/* The path is a capture, or for markers a scene that has one. */
TrExit tr_sample_capture(const char *path, gboolean wants_markers, TrWhen when);
