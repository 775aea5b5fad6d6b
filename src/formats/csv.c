#include "src/formats/csv.h"

#include "src/formats/decimal.h"

#include <string.h>

enum { DIGITS = 13 };

gboolean tr_csv_is_formula(const char *text)
{
  return *text && strchr("=+-@\t\r", *text);
}

void tr_csv_text(GString *out, const char *text)
{
  const gboolean quoted = strpbrk(text, ",\"\r\n") != NULL;
  if (quoted)
    g_string_append_c(out, '"');
  if (tr_csv_is_formula(text))
    g_string_append_c(out, '\'');
  for (; *text; text++) {
    if (*text == '"')
      g_string_append_c(out, '"');
    g_string_append_c(out, *text);
  }
  g_string_append(out, quoted ? "\"," : ",");
}

void tr_csv_heading(GString *out, const char *name, const char *suffix, const char *unit)
{
  g_autoptr(GString) heading = g_string_new(name);
  if (suffix)
    g_string_append_printf(heading, ".%s", suffix);
  if (unit)
    g_string_append_printf(heading, " (%s)", unit);
  tr_csv_text(out, heading->str);
}

void tr_csv_number(GString *out, double number)
{
  tr_decimal_append(out, number, DIGITS);
  g_string_append_c(out, ',');
}

void tr_csv_end_row(GString *out)
{
  out->str[out->len - 1] = '\n';
}
