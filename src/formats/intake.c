#include "src/formats/intake.h"

#include "src/formats/text.h"
#include "src/model/document.h"
#include "src/model/error.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

TrIntake tr_intake_new(TrSource *source)
{
  return (TrIntake){source, tr_capture_new(TR_USUAL_RATE),
                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), 0, FALSE};
}

void tr_intake_clear(TrIntake *intake)
{
  tr_capture_unref(intake->capture);
  g_hash_table_unref(intake->names);
}

static char *shorten(const char *name, glong length)
{
  return g_strchomp(g_utf8_substring(name, 0, MIN(length, g_utf8_strlen(name, -1))));
}

/* What is not UTF-8 mostly comes from Windows. */
static char *make_valid(const char *given)
{
  g_autofree char *western = g_utf8_validate(given, -1, NULL)
                                 ? NULL
                                 : g_convert(given, -1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
  g_autofree char *name = tr_text_one_line(western ? western : given);
  return shorten(name, TR_LONGEST_NAME);
}

const char *tr_intake_name(TrIntake *intake, const char *given, const char *otherwise)
{
  enum { LONGEST_NUMBER = 8 };
  g_autofree char *valid = make_valid(given);
  char *name = g_strdup(*valid ? valid : otherwise);
  guint *count = g_hash_table_lookup(intake->names, name);
  if (count) {
    /* Long names that differ only at the end would all search through the same numbers. */
    g_autofree char *stem = shorten(name, TR_LONGEST_NAME - LONGEST_NUMBER);
    if (strcmp(stem, name) != 0)
      *count = MAX(*count, g_hash_table_size(intake->names));
    while (g_hash_table_contains(intake->names, name)) {
      g_free(name);
      name = g_strdup_printf("%s_%u", stem, ++*count);
    }
  }
  g_hash_table_insert(intake->names, name, g_memdup2(&(guint){1}, sizeof(guint)));
  return name;
}

gboolean tr_intake_allows(TrIntake *intake, guint64 n_joints, guint64 n_channels)
{
  if (n_joints > TR_MOST_JOINTS)
    return tr_source_fail(intake->source, _("It has more than the limit of %d joints."),
                          TR_MOST_JOINTS);
  return n_channels <= TR_MOST_CHANNELS ||
         tr_source_fail(intake->source, _("It has more than the limit of %d channels."),
                        TR_MOST_CHANNELS);
}

gboolean tr_intake_set_rate(TrIntake *intake, double rate)
{
  if (!(rate >= TR_LEAST_RATE && rate <= TR_GREATEST_RATE))
    return tr_source_fail(intake->source, _("There must be from %s to %s frames a second."),
                          tr_number_exact(TR_LEAST_RATE).text,
                          tr_number_exact(TR_GREATEST_RATE).text);
  intake->capture->rate = rate;
  return TRUE;
}

double *tr_intake_add_row(TrIntake *intake)
{
  TrCapture *capture = intake->capture;
  const guint n = intake->n_rows;
  if (n == capture->n_frames) {
    const guint most =
        MIN(TR_MOST_CAPTURED_FRAMES, TR_MOST_CAPTURED_VALUES / MAX(capture->channels->len, 1));
    g_autoptr(GError) error = NULL;
    if (!tr_capture_set_length(capture, MAX(n + 1, MIN(2 * n, most)), &error)) {
      tr_source_fail(intake->source, "%s", error->message);
      return NULL;
    }
  }
  return tr_capture_row(capture, intake->n_rows++);
}

double *tr_intake_add_rest(TrIntake *intake)
{
  double *row = tr_intake_add_row(intake);
  for (guint j = 0; row && j < intake->capture->joints->len; j++) {
    const TrCaptureJoint *joint = tr_capture_joint(intake->capture, j);
    for (guint i = 0; i < joint->n_dofs; i++)
      row[joint->channel + i] = joint->dofs[i] < TR_TURN_X && !joint->adds
                                    ? tr_component(joint->offset, joint->dofs[i])
                                    : 0;
  }
  return row;
}

void tr_intake_widen_gaps(const TrIntake *intake, double *row)
{
  for (guint i = 0; i < intake->capture->markers->len; i++) {
    double *at = row + tr_capture_marker(intake->capture, i)->channel;
    if (isnan(at[0] + at[1] + at[2]))
      at[0] = at[1] = at[2] = NAN;
  }
}

gboolean tr_intake_accepts_row(TrIntake *intake, const TrTable *table, guint width)
{
  TrSource *source = intake->source;
  source->line = table->row.line;
  double first = 0;
  if (tr_table_number(table, 0, &first) != TR_CELL_NUMBER &&
      tr_table_count(table, TR_CELL_NUMBER) == 0 && tr_table_count(table, TR_CELL_TEXT) > 0)
    tr_source_warn(source, _("This row has no numbers, and is left out."));
  else if (table->cells->len < width && table->is_unended)
    tr_intake_warn_of_cut(intake);
  else if (table->cells->len < width && table->separator == ' ')
    tr_source_fail(source, _("This row lacks numbers, and spaces do not show which. Separate the "
                             "cells by tabs, or write NaN in the gaps."));
  else {
    if (table->cells->len < width && !intake->has_short_rows)
      tr_source_warn(source, _("This row is short. Cells that a row lacks are taken as gaps."));
    intake->has_short_rows |= table->cells->len < width;
    return TRUE;
  }
  return FALSE;
}

double tr_intake_cell(TrIntake *intake, const TrTable *table, guint column)
{
  double number = NAN;
  if (tr_table_number(table, column, &number) == TR_CELL_TEXT ||
      fabs(number) > TR_GREATEST_CAPTURED)
    tr_intake_refuse(intake, tr_table_cell(table, column));
  return number;
}

gboolean tr_intake_refuse(TrIntake *intake, const char *word)
{
  g_autofree char *excerpt = tr_excerpt(word);
  if (!*word)
    return tr_source_fail(intake->source, _("A number is missing."));
  return tr_source_fail(intake->source,
                        _("“%s” is not a number from -1e12 to 1e12, written without a unit or "
                          "marks between thousands."),
                        excerpt);
}

void tr_intake_warn_of_cut(TrIntake *intake)
{
  tr_source_warn(intake->source, _("The last frame is cut short, and is left out."));
}

void tr_intake_warn_of_jump(TrIntake *intake)
{
  tr_source_warn(intake->source,
                 _("The frame numbers jump. The frames are taken to be evenly spaced."));
}

void tr_intake_warn_of_no_rate(TrIntake *intake)
{
  tr_source_warn(intake->source,
                 _("It gives no rate, so there are taken to be %d frames a second."),
                 TR_USUAL_RATE);
}

void tr_intake_check_count(TrIntake *intake, double n_declared)
{
  if (n_declared != intake->n_rows)
    tr_source_warn(intake->source, _("The number of frames is given as %s, but it is %u."),
                   tr_number_exact(n_declared).text, intake->n_rows);
}

void tr_intake_finish(TrIntake *intake)
{
  TrSource *source = intake->source;
  source->line = 0;
  if (intake->n_rows == 0)
    tr_source_fail(source, _("It has no whole frame."));
  if (source->has_stopped)
    return;
  tr_capture_set_length(intake->capture, intake->n_rows, NULL);
  intake->capture->file = g_bytes_ref(source->bytes);
  source->asset->capture = tr_capture_ref(intake->capture);
}

double tr_rate_of_step(double step, double lower_by, double higher_by)
{
  static const double common[] = {12,  15,  24,  30,  48,  60,  72, 90,
                                  120, 144, 150, 180, 240, 300, 360};
  const double whole = round(1 / step);
  /* As near as a float can be. */
  if (fabs(whole * step - 1) < 1e-7)
    return whole;
  const double doubt = (lower_by + higher_by) / step;
  const double slowest = 1 / (step + higher_by);
  const double fastest = 1 / (step - lower_by);
  /* A time of two digits fits many rates, so only a likely one is taken. */
  for (guint i = 0; doubt < 0.1 && i < G_N_ELEMENTS(common); i++)
    if (common[i] >= slowest && common[i] <= fastest)
      return common[i];
  return doubt < 0.01 && whole >= slowest && whole <= fastest ? whole : 1 / step;
}

double tr_length_unit(const char *name)
{
  static const struct {
    const char *names;
    double metres;
  } units[] = {{"mm|millimeter|millimeters|millimetre|millimetres", 0.001},
               {"cm|centimeter|centimeters|centimetre|centimetres", 0.01},
               {"dm", 0.1},
               {"m|meter|meters|metre|metres", 1},
               {"in|inch|inches", 0.0254},
               {"ft|foot|feet", 0.3048}};
  for (guint i = 0; i < G_N_ELEMENTS(units); i++)
    if (tr_text_is_among(name, units[i].names))
      return units[i].metres;
  return 0;
}
