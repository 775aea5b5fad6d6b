/* Reads the MOTION section of a BVH file. */
#include "src/formats/bvh.h"
#include "src/formats/decimal.h"

#include <glib/gi18n-lib.h>

/* What the last digit of a number is worth. */
static double last_place(const char *number)
{
  const char *mark = strpbrk(number, ".,");
  const char *exponent = strpbrk(number, "eE");
  const gsize decimals = mark ? strcspn(mark + 1, "eE") : 0;
  return pow(10, (exponent ? g_ascii_strtod(exponent + 1, NULL) : 0) - (double)decimals);
}

static void read_frame_time(TrBvhReader *reader)
{
  tr_bvh_accept(reader, ":");
  const double step = tr_bvh_number(reader);
  const double place = last_place(reader->word->str);
  /* It may have been rounded, or cut off. */
  if (step != 0)
    tr_intake_set_rate(&reader->intake, tr_rate_of_step(step, place / 2, place));
  else
    tr_intake_warn_of_no_rate(&reader->intake);
}

/* Any that is not plain, or not followed by a plain space. FALSE at the end, or for a failure. */
static gboolean read_odd_number(TrBvhReader *reader, double *number)
{
  const char *word = tr_bvh_next_word(reader);
  if (tr_decimal_parse(word, number) && fabs(*number) <= TR_GREATEST_CAPTURED)
    return TRUE;
  const gboolean is_cut = reader->at == reader->end && (!*word || strchr("+-.,eE", reader->at[-1]));
  return !is_cut && tr_intake_refuse(&reader->intake, word);
}

/* Returns how many numbers it got. */
static guint read_row(TrBvhReader *reader, double *row, gboolean *is_scaled)
{
  const TrIndices columns = tr_indices_of(reader->columns);
  for (guint i = 0; i < columns.n; i++) {
    tr_bvh_skip_space(reader);
    double number = 0;
    const char *stop = tr_decimal_scan(reader->at, reader->end, &number);
    if (stop && stop < reader->end && (guchar)*stop <= ' ' && fabs(number) <= TR_GREATEST_CAPTURED)
      reader->at = stop;
    else if (!read_odd_number(reader, &number))
      return i;
    if (columns.items[i] != TR_NONE)
      row[columns.items[i]] = number;
    else
      *is_scaled |= fabs(number - 1) > 1e-4;
  }
  return columns.n;
}

/* A row may be wrapped over lines. But one that ends within a line has most likely lost or gained a
 * number, which would put all the rest in the wrong channels, so then the count must be right. */
static void read_rows(TrBvhReader *reader, double n_declared)
{
  TrIntake *intake = &reader->intake;
  TrSource *source = intake->source;
  guint ragged_line = 0;
  guint cut_line = 0;
  gboolean is_scaled = FALSE;
  tr_bvh_skip_space(reader);
  while (reader->at < reader->end &&
         tr_source_report(source, (double)(reader->at - reader->start) /
                                      (double)(reader->end - reader->start))) {
    const guint line = source->line = reader->line;
    double *row = tr_intake_add_row(intake);
    if (row && read_row(reader, row, &is_scaled) < reader->columns->len) {
      intake->n_rows--;
      cut_line = line;
    } else if (!tr_bvh_skip_space(reader) && reader->at < reader->end && !ragged_line)
      ragged_line = line;
  }
  source->line = ragged_line;
  if (ragged_line && (cut_line || n_declared != intake->n_rows))
    tr_source_fail(source, _("This row does not have one number for each of the %u channels."),
                   reader->columns->len);
  else if (ragged_line)
    tr_source_warn(source, _("A frame ends within a line. The numbers are taken in order."));
  source->line = cut_line;
  if (cut_line)
    tr_intake_warn_of_cut(intake);
  source->line = 0;
  if (is_scaled)
    tr_source_warn(source, _("Scale channels, and those of an End Site, are left out."));
}

void tr_bvh_read_motion(TrBvhReader *reader)
{
  TrIntake *intake = &reader->intake;
  TrSource *source = intake->source;
  double n_declared = NAN;
  guint declared_line = 0;
  gboolean has_time = FALSE;
  while (!source->has_stopped) {
    if (tr_bvh_accept(reader, "Frames")) {
      tr_bvh_accept(reader, ":");
      n_declared = tr_bvh_number(reader);
      declared_line = source->line;
    } else if (tr_bvh_accept(reader, "FrameTime") ||
               (tr_bvh_accept(reader, "Frame") && tr_bvh_accept(reader, "Time"))) {
      read_frame_time(reader);
      has_time = TRUE;
    } else
      break;
  }
  if (!has_time && reader->at < reader->end)
    tr_source_fail(source, _("“Frame Time:” must come before the rows of numbers."));
  if (reader->columns->len > 0)
    read_rows(reader, n_declared);
  source->line = declared_line;
  if (intake->n_rows == 0) {
    tr_source_warn(source, _("It has no frames, so the skeleton is at rest."));
    tr_intake_add_rest(intake);
  } else if (declared_line)
    tr_intake_check_count(intake, n_declared);
}
