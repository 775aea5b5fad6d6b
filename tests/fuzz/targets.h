/* One function for each parser, which takes any bytes and asserts what must hold for all. */
#pragma once

#include <glib.h>

typedef struct {
  const char *name;
  /* Returns whether the input was accepted. It may write files in the folder. */
  gboolean (*run)(GBytes *input, const char *folder);
} FuzzTarget;

/* Ends with one that has no name. */
extern const FuzzTarget fuzz_targets[];
