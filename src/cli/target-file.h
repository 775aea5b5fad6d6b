/* What `synth` and `tune` share in reading targets and reporting a fit. */
#pragma once

#include "src/cli/command.h"
#include "src/formats/targets.h"

/* Passes on any note, or complains and returns NULL. */
TrDocument *tr_load_targets(const char *path);
/* Their one result. */
TrExit tr_print_squares(double squares);
