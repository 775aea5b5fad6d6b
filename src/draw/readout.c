#include "src/draw/readout.h"

#include "src/assembly/variables.h"
#include "src/model/number.h"

enum { DIGITS = 4, MOST_CHARACTERS = 24 };

#define BAR_WIDTHS 13.0
#define PLATE_HEIGHT 22.0
#define GAP 8.0
/* A drag this long takes a plain value through its range, or doubles it. */
#define DRAG_PIXELS 200.0

/* Takes thousands out of the value. */
static const char *si_prefix(double *value)
{
  static const char *const prefixes[] = {"p", "n", "µ", "m", "", "k", "M", "G"};
  const double thousands = *value == 0 ? 0 : floor(log10(fabs(*value) * 1.00005) / 3);
  const int power = (int)CLAMP(thousands, -4, 3);
  *value /= pow(1000, power);
  return prefixes[power + 4];
}

static char *clipped(const char *text)
{
  return g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MOST_CHARACTERS));
}

static void write_text(TrReadout *self, const TrDocument *document)
{
  const TrValue *values = self->record->values;
  const TrRecord *named = tr_record_is_member(self->record)
                              ? tr_document_get(document, self->record->origin.instance)
                              : self->record;
  g_autofree char *label =
      clipped(values[TR_VARIABLE_LABEL].text ? values[TR_VARIABLE_LABEL].text : named->name);
  g_autofree char *unit =
      clipped(values[TR_VARIABLE_UNIT].text ? values[TR_VARIABLE_UNIT].text : "");
  double value = self->value;
  const char *prefix =
      tr_record_number(self->record, TR_VARIABLE_NOTATION) != 0 ? si_prefix(&value) : "";
  const gboolean is_whole = fabs(value) >= 1e3 && fabs(value) < 1e9;
  const TrNumberText number =
      is_whole ? tr_number_short(value, 0) : tr_number_rounded(value, DIGITS);
  const gboolean is_spaced = (*prefix || *unit) && !g_str_equal(unit, "°");
  g_snprintf(self->text, sizeof self->text, "%s%s%s%s%s%s", label, *label ? " = " : "", number.text,
             is_spaced ? " " : "", prefix, unit);
}

/* `gap` away from a place. Later plates on one spot are stacked. */
static void place_plate(TrReadout *self, const TrBrush *brush, TrVec3 from, TrVec3 way, double gap)
{
  const double width = tr_text_size(brush->picture->lettering, self->text, TR_TEXT_NOTE).x + 16;
  const TrVec3 half = tr_vec(ceil(width / 2), PLATE_HEIGHT / 2, 0);
  TrVec3 centre = tr_add_scaled(from, way, gap + fabs(way.x) * half.x + fabs(way.y) * half.y);
  centre.y += brush->mark->rank[0] * (PLATE_HEIGHT + 3) * (way.y < -0.5 ? -1 : 1);
  centre = tr_vec(round(centre.x), round(centre.y), 0);
  self->plate = (TrBounds){tr_sub(centre, half), tr_add(centre, half)};
}

static void lay_out(TrReadout *self, const TrBrush *brush)
{
  const gboolean spans = brush->mark->n_points == 2;
  const TrVec3 first = tr_brush_point(brush, 0);
  const TrVec3 last =
      spans ? tr_brush_point(brush, 1) : tr_sub(first, tr_vec(0, BAR_WIDTHS * brush->width, 0));
  const TrVec3 middle = tr_lerp(first, last, 0.5);
  const TrVec3 side = tr_left(tr_unit(tr_sub(first, last))); /* the left, where y is down */
  if (self->show == TR_SHOW_BAR) {
    self->start = first;
    self->end = last;
    self->radius = 0.6 * brush->width + 2;
    place_plate(self, brush, last, tr_unit(tr_sub(last, first)), self->radius + GAP);
  } else if (self->show == TR_SHOW_DIAL) {
    self->radius = (spans ? 0.6 : 0.8) * TR_SYMBOL_WIDTHS * brush->width;
    self->start = self->end = spans ? middle : tr_sub(first, tr_vec(0, self->radius + GAP, 0));
    place_plate(self, brush, self->start, spans ? side : tr_vec(0, -1, 0), self->radius + GAP / 2);
  } else {
    place_plate(self, brush, spans ? middle : first, spans ? side : tr_axis(0),
                spans ? 0.35 * TR_SYMBOL_WIDTHS * brush->width + GAP / 2 : GAP);
  }
}

TrReadout tr_readout_of(const TrBrush *brush)
{
  const TrAssembly *assembly = brush->picture->figure->assembly;
  const TrRecord *record = tr_mark_record(brush->picture->figure, brush->mark);
  TrReadout self = {.record = record,
                    .show = (TrShow)tr_record_number(record, TR_VARIABLE_SHOW),
                    .value = tr_variable_value(assembly, brush->picture->state, record->id)};
  /* A compromise bends held values too, which only someone watching the solver wants to see. */
  if (tr_variable_is_held(record) && !brush->picture->show_strain)
    self.value = tr_record_number(record, TR_VARIABLE_VALUE);
  self.least = tr_record_number_or(record, TR_VARIABLE_MIN,
                                   tr_record_number_or(record, TR_VARIABLE_MAX, 1) > 0
                                       ? 0
                                       : tr_record_number(record, TR_VARIABLE_MAX) - 100);
  self.greatest = tr_record_number_or(record, TR_VARIABLE_MAX, self.least + 100);
  if (brush->width > TR_LEAST_DETAILED_WIDTH && brush->picture->show_badges)
    write_text(&self, assembly->document);
  lay_out(&self, brush);
  return self;
}

TrBounds tr_readout_extent(const TrReadout *readout)
{
  TrBounds bounds = *readout->text ? readout->plate : tr_bounds_empty();
  if (readout->show != TR_SHOW_VALUE) {
    tr_bounds_add(&bounds, readout->start, readout->radius);
    tr_bounds_add(&bounds, readout->end, readout->radius);
  }
  return bounds;
}

double tr_readout_fraction(const TrReadout *readout, double value)
{
  const double range = readout->greatest - readout->least;
  return range > 0 ? CLAMP((value - readout->least) / range, 0, 1) : 0.5;
}

double tr_readout_step(const TrReadout *readout)
{
  const double range = fmax(readout->greatest - readout->least, TR_SMALLEST_POSITIVE);
  const double power = pow(10, floor(log10(range / 2.01)));
  return power * (range / power > 12 ? 2 : (range / power > 5 ? 1 : 0.5));
}

static double angle_on_dial(const TrReadout *self, TrVec3 pixel)
{
  return atan2(pixel.x - self->start.x, self->start.y - pixel.y);
}

double tr_readout_dragged(const TrReadout *readout, TrVec3 from, TrVec3 to)
{
  const TrRecord *record = readout->record;
  const gboolean is_plain = readout->show == TR_SHOW_VALUE;
  const double least =
      is_plain ? tr_record_number_or(record, TR_VARIABLE_MIN, -TR_LARGEST_NUMBER) : readout->least;
  const double greatest = is_plain ? tr_record_number_or(record, TR_VARIABLE_MAX, TR_LARGEST_NUMBER)
                                   : readout->greatest;
  const gboolean has_range = !is_plain || (record->values[TR_VARIABLE_MIN].is_set &&
                                           record->values[TR_VARIABLE_MAX].is_set);
  const double range =
      has_range ? greatest - least : (readout->value != 0 ? fabs(readout->value) : 10);
  const TrVec3 span = tr_sub(readout->end, readout->start);
  const double pixels = readout->show == TR_SHOW_BAR ? fmax(tr_length(span), 1) : DRAG_PIXELS;
  double value = readout->value + range * (to.x - from.x) / pixels;
  if (readout->show == TR_SHOW_BAR)
    value = CLAMP(readout->value, least, greatest) +
            range * tr_dot(tr_sub(to, from), tr_unit(span)) / pixels;
  else if (readout->show == TR_SHOW_DIAL)
    value = least + range * (0.5 + angle_on_dial(readout, to) / (2 * TR_DIAL_SWING));
  const double grain = pow(10, round(log10(fmax(range, TR_SMALLEST_POSITIVE) / pixels)));
  return CLAMP(grain * round(value / grain), least, greatest) + 0.0;
}
