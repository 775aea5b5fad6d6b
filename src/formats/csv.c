#include "src/formats/csv.h"

#include "src/model/number.h"

#include <math.h>
#include <string.h>

enum { DIGITS = 13 };

void tr_csv_text(GString *out, const char *text)
{
  const gboolean quoted = strpbrk(text, ",\"\r\n") != NULL;
  if (quoted)
    g_string_append_c(out, '"');
  if (*text && strchr("=+-@\t\r", *text))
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

/* printf would take longer than the solve in a long sweep, so everyday sizes skip it. */
static void append_decimal(GString *out, double size)
{
  guint decimals = 0;
  double units = 1;
  for (; size * units < 1e12; decimals++)
    units *= 10;
  guint64 digits = (guint64)(size * units + 0.5);
  for (; decimals > 0 && digits % 10 == 0; decimals--)
    digits /= 10;

  char text[32];
  char *start = text + sizeof text;
  for (guint place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
    if (place == decimals && place > 0)
      *--start = '.';
    *--start = (char)('0' + digits % 10);
  }
  g_string_append_len(out, start, text + sizeof text - start);
}

void tr_csv_number(GString *out, double number)
{
  if (number < 0)
    g_string_append_c(out, '-');
  if (number == 0)
    g_string_append_c(out, '0');
  else if (fabs(number) >= 1e-4 && fabs(number) < 1e12)
    append_decimal(out, fabs(number));
  else
    g_string_append(out, tr_number_rounded(fabs(number), DIGITS).text);
  g_string_append_c(out, ',');
}

void tr_csv_end_row(GString *out)
{
  out->str[out->len - 1] = '\n';
}
