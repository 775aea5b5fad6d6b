/* Writes the markers of a capture as TRC. */
#include "src/formats/captures.h"
#include "src/formats/csv.h"
#include "src/formats/decimal.h"
#include "src/formats/intake.h"
#include "src/formats/text.h"
#include "src/model/error.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

enum { DIGITS = 10 };

typedef struct {
  const char *name;
  double scale; /* from the capture's numbers */
} Unit;

static Unit unit_of(const TrCapture *capture)
{
  static const char *const names[] = {"mm", "cm", "m", "in"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    if (fabs(capture->unit / tr_length_unit(names[i]) - 1) < 1e-9)
      return (Unit){names[i], 1};
  return (Unit){"mm", capture->unit > 0 ? capture->unit * 1000 : 1};
}

static guint count_points(const TrCapture *capture)
{
  return capture->markers->len > 0 ? capture->markers->len : capture->joints->len;
}

static void append_name(GString *out, const char *name)
{
  g_autofree char *line = tr_text_one_line(name);
  tr_csv_text(g_string_append_c(out, '\t'), line);
  g_string_truncate(out, out->len - 1);
}

static void write_header(GString *out, const TrCapture *capture, const char *path)
{
  g_autofree char *file = g_filename_display_basename(path);
  const guint n = count_points(capture);
  const TrNumberText rate = tr_number_exact(capture->rate);
  append_name(g_string_append(out, "PathFileType\t4\t(X/Y/Z)"), file);
  g_string_append_printf(out,
                         "\nDataRate\tCameraRate\tNumFrames\tNumMarkers\tUnits\tOrigDataRate\t"
                         "OrigDataStartFrame\tOrigNumFrames\n%s\t%s\t%u\t%u\t%s\t%s\t1\t%u\n"
                         "Frame#\tTime",
                         rate.text, rate.text, capture->n_frames, n, unit_of(capture).name,
                         rate.text, capture->n_frames);
  for (guint i = 0; i < n; i++) {
    append_name(out, capture->markers->len > 0 ? tr_capture_marker(capture, i)->name
                                               : tr_capture_joint(capture, i)->name);
    g_string_append(out, "\t\t");
  }
  g_string_append(out, "\n\t");
  for (guint i = 1; i <= n; i++)
    g_string_append_printf(out, "\tX%u\tY%u\tZ%u", i, i, i);
  g_string_append(out, "\n\n");
}

static void write_rows(GString *out, const TrCapture *capture)
{
  const gboolean has_markers = capture->markers->len > 0;
  const double scale = unit_of(capture).scale;
  g_autofree TrPlace *places = g_new0(TrPlace, capture->joints->len + 1);
  for (guint frame = 0; frame < capture->n_frames; frame++) {
    tr_decimal_append(out, frame + 1, DIGITS);
    tr_decimal_append(g_string_append_c(out, '\t'), frame / capture->rate, DIGITS);
    if (!has_markers)
      tr_capture_pose(capture, frame, places);
    for (guint i = 0; i < count_points(capture); i++) {
      const TrVec3 at = has_markers ? tr_capture_marker_at(capture, i, frame) : places[i].at;
      for (guint axis = 0; axis < 3; axis++) {
        g_string_append_c(out, '\t');
        if (!isnan(at.x))
          tr_decimal_append(out, tr_component(at, axis) * scale, DIGITS);
      }
    }
    g_string_append_c(out, '\n');
  }
}

gboolean tr_trc_save(const TrCapture *capture, const char *path, GError **error)
{
  g_autofree char *shown = g_filename_display_name(path);
  if (count_points(capture) == 0)
    return tr_fail(error, _("%s: A TRC file needs markers or joints, and there are none."), shown);
  if ((guint64)3 * count_points(capture) * capture->n_frames > TR_MOST_CAPTURED_VALUES)
    return tr_fail(error, _("%s: It would have more than the limit of %d numbers."), shown,
                   TR_MOST_CAPTURED_VALUES);
  g_autoptr(GString) out = g_string_new(NULL);
  write_header(out, capture, path);
  write_rows(out, capture);
  return tr_file_save(path, out->str, out->len, error);
}
