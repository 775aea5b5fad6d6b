/* The listener of a command's subject: it prints warnings and shows progress. On SIGINT, SIGTERM or
 * SIGHUP, work that has drafts clears them up, and the program then ends by that signal. */
#pragma once

#include "src/headless/subject.h"

extern const TrListener tr_terminal;
