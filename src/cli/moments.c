#include "src/cli/moments.h"

#include "src/formats/csv.h"
#include "src/kinds/timing.h"
#include "src/model/error.h"
#include "src/model/number.h"

enum { LAST_SECOND = 1000000 };

static gboolean parse_frame(const char *text, guint64 *frame)
{
  g_autofree char *trimmed = g_strstrip(g_strdup(text));
  return g_ascii_string_to_unsigned(trimmed, 10, 0, TR_LAST_FRAME, frame, NULL);
}

static gboolean parse_span(char *text, double last, guint64 *ends)
{
  if (g_ascii_strcasecmp(g_strstrip(text), "all") == 0) {
    ends[1] = (guint64)fmin(last, TR_LAST_FRAME);
    return TRUE;
  }
  g_auto(GStrv) words = g_strsplit(text, "-", 2);
  return words[0] && parse_frame(words[0], &ends[0]) &&
         parse_frame(words[1] ? words[1] : words[0], &ends[1]) && ends[0] <= ends[1];
}

static TrExit parse_frames(const char *text, double last, GArray *frames)
{
  g_auto(GStrv) spans = g_strsplit(*text ? text : " ", ",", -1);
  for (guint i = 0; spans[i]; i++) {
    guint64 ends[2] = {0};
    if (!parse_span(spans[i], last, ends) || frames->len + ends[1] - ends[0] > TR_LAST_FRAME) {
      g_autofree char *typed = tr_excerpt(text);
      return tr_usage_error(
          _("“%s” is not a list of frames. Write 0,5,10 or 0-99 or all, up to frame %d."), typed,
          TR_LAST_FRAME);
    }
    for (guint64 frame = ends[0]; frame <= ends[1]; frame++)
      g_array_append_vals(frames, &(double){(double)frame}, 1);
  }
  return TR_EXIT_DONE;
}

static TrExit parse_times(const char *text, GArray *times)
{
  g_auto(GStrv) words = g_strsplit(*text ? text : " ", ",", -1);
  for (guint i = 0; words[i]; i++) {
    double seconds = 0;
    if (!tr_number_parse(g_strstrip(words[i]), &seconds) || seconds < 0 || seconds > LAST_SECOND) {
      g_autofree char *typed = tr_excerpt(text);
      return tr_usage_error(
          _("“%s” is not a list of times. Write seconds from 0 to %d, as 0,0.5,2."), typed,
          LAST_SECOND);
    }
    g_array_append_val(times, seconds);
  }
  return TR_EXIT_DONE;
}

TrExit tr_begin_samples(TrWhen when, double last, GArray *moments, GString *text)
{
  g_string_printf(text, "%s,name,x,y,z\n", when.frames ? "frame" : "time");
  return when.frames ? parse_frames(when.frames, last, moments) : parse_times(when.times, moments);
}

void tr_add_sample(GString *text, double moment, const char *name, TrVec3 at)
{
  tr_csv_number(text, moment);
  tr_csv_text(text, name);
  for (guint axis = 0; axis < 3; axis++)
    if (isnan(at.x))
      tr_csv_text(text, "");
    else
      tr_csv_number(text, tr_component(at, axis));
  tr_csv_end_row(text);
}
