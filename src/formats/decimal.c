#include "src/formats/decimal.h"

#include "src/model/number.h"

#include <math.h>
#include <string.h>

enum { MOST_WHOLE_DIGITS = 19, LONGEST_NUMBER = 400, GREATEST_EXACT_POWER = 22 };

static const double powers[GREATEST_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* Past MOST_WHOLE_DIGITS, the value wraps around. */
static inline const char *scan_digits(const char *at, const char *end, guint64 *value)
{
  for (; at < end && *at >= '0' && *at <= '9'; at++)
    *value = *value * 10 + (guint64)(*at - '0');
  return at;
}

static const char *scan_exponent(const char *at, const char *end, gint64 *exponent)
{
  if (end - at < 2 || (*at != 'e' && *at != 'E'))
    return at;
  const char *first = at + 1 + (at[1] == '-' || at[1] == '+');
  guint64 size = 0;
  const char *stop = scan_digits(first, end, &size);
  size = stop - first > 9 ? G_MAXINT : size;
  *exponent += at[1] == '-' ? -(gint64)size : (gint64)size;
  return stop > first ? stop : at;
}

static double convert_slowly(const char *at, const char *end)
{
  char text[LONGEST_NUMBER + 1];
  if (end - at > LONGEST_NUMBER)
    return NAN;
  memcpy(text, at, (gsize)(end - at));
  text[end - at] = '\0';
  return g_ascii_strtod(g_strdelimit(text, ",", '.'), NULL);
}

const char *tr_decimal_scan(const char *at, const char *end, double *number)
{
  static const char long_minus[] = "−";
  if (at == end)
    return NULL;
  gboolean is_negative = *at == '-';
  if (G_UNLIKELY(*at == *long_minus && end - at > 3 && memcmp(at, long_minus, 3) == 0)) {
    is_negative = TRUE;
    at += 2;
  }
  const char *first = at + (is_negative | (*at == '+'));
  guint64 digits = 0;
  const char *mark = scan_digits(first, end, &digits);
  const gboolean has_mark = mark < end && (*mark == '.' || *mark == ',');
  at = has_mark ? scan_digits(mark + 1, end, &digits) : mark;
  const gint64 n_digits = at - first - has_mark;
  if (n_digits == 0)
    return NULL;
  gint64 exponent = mark + has_mark - at;
  at = scan_exponent(at, end, &exponent);

  /* Where both the digits and the power of ten are exact, one operation rounds correctly. */
  double size = (double)(gint64)digits;
  if (n_digits > MOST_WHOLE_DIGITS || digits >> DBL_MANT_DIG ||
      ABS(exponent) > GREATEST_EXACT_POWER)
    size = convert_slowly(first, at);
  else
    size = exponent > 0 ? size * powers[exponent] : size / powers[-exponent];
  *number = size * (1 - 2 * is_negative);
  return isfinite(size) ? at : NULL;
}

gboolean tr_decimal_parse(const char *text, double *number)
{
  const char *end = text + strlen(text);
  return tr_decimal_scan(text, end, number) == end;
}

static void append_plain(GString *out, double size, double least)
{
  guint decimals = 0;
  double units = 1;
  for (; size * units < least; decimals++)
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

void tr_decimal_append(GString *out, double number, int n_digits)
{
  const double least = powers[n_digits - 1];
  if (number < 0)
    g_string_append_c(out, '-');
  if (number == 0)
    g_string_append_c(out, '0');
  else if (fabs(number) >= 1e-4 && fabs(number) < least)
    append_plain(out, fabs(number), least);
  else
    g_string_append(out, tr_number_rounded(fabs(number), n_digits).text);
}
