#pragma once

#include <glib.h>
#include <jansson.h>

/* Takes the value, and prints it as one line: see tr_print(). */
gboolean tr_print_json(json_t *value);
