#include "src/cli/json.h"

#include "src/cli/command.h"

enum { DIGITS = 12 };

static int append(const char *bytes, size_t length, gpointer text)
{
  g_string_append_len(text, bytes, (gssize)length);
  return 0;
}

gboolean tr_print_json(json_t *value)
{
  g_autoptr(GString) text = g_string_new(NULL);
  json_dump_callback(value, append, text, JSON_REAL_PRECISION(DIGITS));
  json_decref(value);
  return tr_print(g_string_append_c(text, '\n'));
}
