/* Reads the points of a C3D file. */
#include "src/formats/c3d.h"
#include "src/formats/intake.h"

#include <glib/gi18n-lib.h>

/* Where the header keeps things, in bytes. */
enum {
  N_POINTS_AT = 2,
  N_ANALOG_AT = 4,
  FIRST_FRAME_AT = 6,
  LAST_FRAME_AT = 8,
  SCALE_AT = 12,
  DATA_BLOCK_AT = 16,
  RATE_AT = 20,
};

/* A point is x, y, z and a residual. A frame is its points and then its analog samples. */
typedef struct {
  guint n_points;
  double scale; /* of whole numbers; negative if they are real ones instead */
  gsize start, number_size, frame_size;
} Layout;

static guint header_word(const TrC3d *file, guint at)
{
  return tr_c3d_word(file, file->bytes + at);
}

/* The parameters repeat the header, and stand in for whatever it leaves at zero. */
static guint header_count(const TrC3d *file, guint at, const char *parameter)
{
  const double count = tr_c3d_number(file, "POINT", parameter, 0);
  return header_word(file, at) == 0 && count >= 1 && count <= G_MAXUINT16 ? (guint)count
                                                                          : header_word(file, at);
}

static Layout layout_of(TrSource *source, const TrC3d *file)
{
  const guint block = header_count(file, DATA_BLOCK_AT, "DATA_START");
  Layout layout = {.n_points = header_count(file, N_POINTS_AT, "USED"),
                   .scale = tr_c3d_real(file, file->bytes + SCALE_AT),
                   .start = (gsize)(MAX(block, 1) - 1) * TR_C3D_BLOCK};
  if (!isnormal(layout.scale))
    layout.scale = tr_c3d_number(file, "POINT", "SCALE", 0);
  layout.number_size = layout.scale < 0 ? 4 : 2;
  layout.frame_size = layout.number_size * (4 * layout.n_points + header_word(file, N_ANALOG_AT));
  if (layout.n_points == 0)
    tr_source_fail(source, _("It has no markers."));
  else if (block < 2 || !isnormal(layout.scale))
    tr_source_fail(source, _("Its header does not say where the points are, or at what scale."));
  else if (layout.start + layout.frame_size > file->size)
    tr_source_fail(source, _("It is cut short: its header promises more than it holds."));
  return layout;
}

/* One number, or two words of which the lower comes first. */
static double trial_frame(const TrC3d *file, const char *name)
{
  const double high = tr_c3d_number(file, "TRIAL", name, 1);
  return tr_c3d_number(file, "TRIAL", name, 0) + (isnan(high) ? 0 : high * (G_MAXUINT16 + 1));
}

/* The usual counts stop at 65,535, and makers have each found a way around that. */
static double declared_frames(const TrC3d *file, gsize n_present)
{
  const double long_count =
      fmax(tr_c3d_number(file, "POINT", "LONG_FRAMES", 0),
           trial_frame(file, "ACTUAL_END_FIELD") - trial_frame(file, "ACTUAL_START_FIELD") + 1);
  double count = tr_c3d_number(file, "POINT", "FRAMES", 0);
  if (!(count >= 1))
    count = 1.0 + header_word(file, LAST_FRAME_AT) - header_word(file, FIRST_FRAME_AT);
  /* A trial that was cropped may still have the long count of the whole. */
  const gboolean is_full = count == G_MAXUINT16;
  return long_count > G_MAXUINT16 && (is_full || long_count <= (double)n_present) ? long_count
                                                                                  : count;
}

static gsize count_frames(TrSource *source, const TrC3d *file, const Layout *layout,
                          double *n_declared)
{
  const gsize n_present = (file->size - layout->start) / layout->frame_size;
  *n_declared = declared_frames(file, n_present);
  if (!(*n_declared >= 1 && *n_declared <= (double)n_present))
    return n_present;
  /* The last block is padded, so only more than a block to spare can be more frames. */
  const gsize n = (gsize)*n_declared;
  if ((n_present - n) * layout->frame_size <= TR_C3D_BLOCK || n_present <= G_MAXUINT16)
    return n;
  if (n == G_MAXUINT16)
    return n_present;
  tr_source_warn(source, _("The data after the last frame is left out."));
  return n;
}

/* Models such as Plug-in Gait store their results as points, and list which those are. */
static GHashTable *find_results(const TrC3d *file)
{
  static const char *const lists[] = {"ANGLES", "FORCES", "MOMENTS", "POWERS", "SCALARS"};
  GHashTable *results = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(lists); i++) {
    g_autoptr(GPtrArray) labels = tr_c3d_texts(file, "POINT", lists[i]);
    for (guint k = 0; k < labels->len; k++)
      g_hash_table_add(results, g_strdup(labels->pdata[k]));
  }
  return results;
}

static void add_points(TrIntake *intake, const TrC3d *file, guint n_points)
{
  g_autoptr(GPtrArray) labels = tr_c3d_texts(file, "POINT", "LABELS");
  g_autoptr(GHashTable) results = find_results(file);
  for (guint i = 0; i < n_points; i++) {
    const char *label = i < labels->len ? labels->pdata[i] : "";
    const char *name = tr_intake_name(intake, label, "marker");
    if (!*label || !g_hash_table_contains(results, label)) {
      tr_capture_add_marker(intake->capture, name);
      continue;
    }
    for (const char *axis = "xyz"; *axis; axis++) {
      g_autofree char *channel = g_strdup_printf("%s.%c", name, *axis);
      tr_capture_add_channel(intake->capture, channel);
    }
  }
}

static void read_settings(TrIntake *intake, const TrC3d *file)
{
  double rate = tr_c3d_number(file, "POINT", "RATE", 0);
  rate = rate > 0 ? rate : tr_c3d_real(file, file->bytes + RATE_AT);
  if (rate == 0)
    tr_intake_warn_of_no_rate(intake);
  else
    tr_intake_set_rate(intake, rate);
  g_autoptr(GPtrArray) units = tr_c3d_texts(file, "POINT", "UNITS");
  intake->capture->unit = units->len > 0 ? tr_length_unit(units->pdata[0]) : 0;
  g_autoptr(GPtrArray) screen = tr_c3d_texts(file, "POINT", "Y_SCREEN");
  const char *up = screen->len > 0 ? screen->pdata[0] : "";
  const int axis = g_ascii_toupper(up[*up == '+' || *up == '-']) - 'X';
  if (axis >= 0 && axis < 3)
    intake->capture->up = tr_scale(tr_axis((guint)axis), *up == '-' ? -1 : 1);
}

/* Returns FALSE if it should be there, but is out of range. */
static gboolean read_point(const TrC3d *file, const Layout *layout, const guint8 *at, double *point)
{
  double numbers[4];
  for (guint i = 0; i < 4; i++, at += layout->number_size)
    numbers[i] =
        layout->scale < 0 ? tr_c3d_real(file, at) : (gint16)tr_c3d_word(file, at) * layout->scale;
  const gboolean is_gap = numbers[3] < 0 || isnan(numbers[0] + numbers[1] + numbers[2]);
  const gboolean is_wild =
      fmax(fmax(fabs(numbers[0]), fabs(numbers[1])), fabs(numbers[2])) > TR_GREATEST_CAPTURED;
  for (guint i = 0; i < 3; i++)
    point[i] = is_gap || is_wild ? NAN : numbers[i];
  return is_gap || !is_wild;
}

static void read_frames(TrIntake *intake, const TrC3d *file, const Layout *layout)
{
  TrSource *source = intake->source;
  double n_declared = 0;
  const gsize n = count_frames(source, file, layout, &n_declared);
  gboolean is_in_range = TRUE;
  for (gsize frame = 0; frame < n && tr_source_report(source, (double)frame / (double)n); frame++) {
    const guint8 *at = file->bytes + layout->start + frame * layout->frame_size;
    double *row = tr_intake_add_row(intake);
    for (gsize i = 0; row && i < layout->n_points; i++)
      is_in_range &= read_point(file, layout, at + 4 * i * layout->number_size, row + 3 * i);
  }
  tr_intake_check_count(intake, n_declared);
  if (!is_in_range)
    tr_source_warn(source, _("Points that lie beyond 1e12 are taken as gaps."));
}

void tr_c3d_read(TrSource *source)
{
  g_auto(TrIntake) intake = tr_intake_new(source);
  g_auto(TrC3d) file = tr_c3d_open(source);
  if (source->has_stopped)
    return;
  const Layout layout = layout_of(source, &file);
  if (source->has_stopped || !tr_intake_allows(&intake, 0, (guint64)3 * layout.n_points))
    return;
  read_settings(&intake, &file);
  add_points(&intake, &file, layout.n_points);
  read_frames(&intake, &file, &layout);
  tr_intake_finish(&intake);
}
