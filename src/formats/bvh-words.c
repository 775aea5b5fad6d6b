/* The words of a BVH file, in which only names and rows care where lines end. */
#include "src/formats/bvh.h"
#include "src/formats/decimal.h"

static gboolean stands_alone(char letter)
{
  return letter == '{' || letter == '}' || letter == ':';
}

const char *tr_bvh_next_word(TrBvhReader *reader)
{
  enum { LONGEST_WORD = 1000 };
  tr_bvh_skip_space(reader);
  const char *start = reader->at;
  const char *end = start + MIN(reader->end - start, LONGEST_WORD);
  const char *at = start;
  while (at < end && (guchar)*at > ' ' && !stands_alone(*at) &&
         !(*at == '\xC2' && at + 1 < end && at[1] == '\xA0'))
    at++;
  reader->at = at + (at == start && at < end);
  if (start < end)
    reader->intake.source->line = reader->line;
  g_string_truncate(reader->word, 0);
  return g_string_append_len(reader->word, start, reader->at - start)->str;
}

gboolean tr_bvh_accept(TrBvhReader *reader, const char *keyword)
{
  tr_bvh_skip_space(reader);
  const char *start = reader->at;
  if (g_ascii_strcasecmp(tr_bvh_next_word(reader), keyword) == 0)
    return TRUE;
  reader->at = start;
  return FALSE;
}

double tr_bvh_number(TrBvhReader *reader)
{
  double number = 0;
  if (tr_decimal_parse(tr_bvh_next_word(reader), &number) && fabs(number) <= TR_GREATEST_CAPTURED)
    return number;
  tr_intake_refuse(&reader->intake, reader->word->str);
  return 0;
}
