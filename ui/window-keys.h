/* The keys of the window's commands. Tools have theirs in the palette. */
#pragma once

#include <glib.h>

typedef struct {
  const char *title;   /* for gettext */
  const char *trigger; /* the first of its alternatives is the one that is shown */
  const char *action;  /* NULL for a key that the canvas reads itself */
  const char *argument;
} TrKeyBinding;

typedef struct {
  const char *title;
  const TrKeyBinding *keys;
} TrKeyGroup;

/* Both lists end with one that has no title. */
extern const TrKeyGroup tr_key_groups[];
