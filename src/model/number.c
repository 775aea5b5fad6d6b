#include "src/model/number.h"

#include <math.h>
#include <string.h>

static TrNumberText format(double number, int precision, char style)
{
  const char pattern[] = {'%',   '.', (char)('0' + precision / 10), (char)('0' + precision % 10),
                          style, '\0'};
  TrNumberText out;
  g_ascii_formatd(out.text, sizeof out.text, pattern, number == 0 ? 0 : number);
  return out;
}

TrNumberText tr_number_rounded(double number, int digits)
{
  return format(number, digits, 'g');
}

TrNumberText tr_number_exact(double number)
{
  TrNumberText out = tr_number_rounded(number, 15);
  for (int digits = 16; digits <= 17 && g_ascii_strtod(out.text, NULL) != number; digits++)
    out = tr_number_rounded(number, digits);
  return out;
}

TrNumberText tr_number_short(double number, int decimals)
{
  if (fabs(number) < 1 || fabs(number) > 1e12)
    return tr_number_rounded(number, MAX(decimals, 3));
  return tr_number_rounded(g_ascii_strtod(format(number, decimals, 'f').text, NULL), 15);
}

gsize tr_number_span(const char *text)
{
  static const char digits[] = "0123456789";
  const gsize whole = strspn(text, digits);
  const gsize fraction = text[whole] == '.' ? strspn(text + whole + 1, digits) : 0;
  if (whole + fraction == 0)
    return 0;
  const gsize mantissa = whole + (text[whole] == '.') + fraction;
  if (g_ascii_tolower(text[mantissa]) != 'e')
    return mantissa;
  const gsize sign = text[mantissa + 1] == '+' || text[mantissa + 1] == '-';
  const gsize exponent = strspn(text + mantissa + 1 + sign, digits);
  return exponent > 0 ? mantissa + 1 + sign + exponent : mantissa;
}

gboolean tr_number_parse(const char *text, double *number)
{
  const gboolean negative = *text == '-' || g_str_has_prefix(text, "−");
  if (negative || *text == '+')
    text = g_utf8_next_char(text);
  const gsize span = tr_number_span(text);
  if (span == 0 || text[span] != '\0')
    return FALSE;
  *number = g_ascii_strtod(text, NULL) * (negative ? -1 : 1);
  return isfinite(*number);
}

double tr_number_tidy(double number, double scale)
{
  const double decimals = 12 - floor(log10(scale));
  /* Powers of ten are exact up to 1e22, and so then is the quotient's rounding. */
  if (!(decimals >= 0 && decimals <= 22))
    return number;
  const double units = pow(10, decimals);
  return fabs(number * units) < 1e15 ? round(number * units) / units : number;
}
