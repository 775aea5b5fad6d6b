/* SVG at true size: red hairlines to cut, and blue text to engrave. */
#include "src/formats/kit-file.h"
#include "src/formats/text.h"
#include "src/model/number.h"

enum { DECIMALS = 6 };

typedef struct {
  GString *out;
  const TrKit *kit;
} Writer;

static TrNumberText length_text(const Writer *self, double length)
{
  /* Rounding first keeps a solver's noise from being written with an exponent. */
  return tr_number_short(round(length * self->kit->file_scale * 1e6) / 1e6 + 0.0, DECIMALS);
}

static TrNumberText x_text(const Writer *self, TrVec3 at)
{
  return length_text(self, at.x);
}

/* In SVG, y is down. */
static TrNumberText y_text(const Writer *self, TrVec3 at)
{
  return length_text(self, self->kit->size.y - at.y);
}

static void put_text(const Writer *self, const char *text)
{
  g_autofree char *line = tr_text_one_line(text);
  g_autofree char *escaped = g_markup_escape_text(line, -1);
  g_string_append(self->out, escaped);
}

static void put_engravings(const Writer *self, const TrPart *part)
{
  const double degrees = -tr_heading(part->on_sheet.along) / TR_DEGREE;
  for (guint i = 0; i < part->engravings->len; i++) {
    const TrEngraving *engraving = &g_array_index(part->engravings, TrEngraving, i);
    const TrVec3 foot = tr_placed(
        part->on_sheet, tr_add_scaled(engraving->centre, tr_axis(1), -engraving->height / 2));
    const TrNumberText x = x_text(self, foot);
    const TrNumberText y = y_text(self, foot);
    g_string_append_printf(self->out, "<text x=\"%s\" y=\"%s\" font-size=\"%s\"", x.text, y.text,
                           length_text(self, TR_FONT_SIZE_PER_CAPITAL * engraving->height).text);
    if (degrees != 0)
      g_string_append_printf(self->out, " transform=\"rotate(%s %s %s)\"",
                             tr_number_short(degrees, DECIMALS).text, x.text, y.text);
    g_string_append_c(self->out, '>');
    put_text(self, engraving->text);
    g_string_append(self->out, "</text>\n");
  }
}

static void put_contour(const Writer *self, TrLocation location, const GArray *contour)
{
  const TrCorner *corners = &g_array_index(contour, TrCorner, 0);
  const TrVec3 start = tr_placed(location, corners[0].at);
  g_string_append_printf(self->out, "<path d=\"M%s %s", x_text(self, start).text,
                         y_text(self, start).text);
  for (guint i = 0; i < contour->len; i++) {
    const TrVec3 next = corners[i + 1 < contour->len ? i + 1 : 0].at;
    if (corners[i].bulge == 0) {
      g_string_append(self->out, " L");
    } else {
      const TrNumberText radius = length_text(self, tr_corner_arc(corners[i], next).radius);
      g_string_append_printf(self->out, " A%s %s 0 %d %d ", radius.text, radius.text,
                             fabs(corners[i].bulge) > 1, corners[i].bulge < 0);
    }
    const TrVec3 to = tr_placed(location, next);
    g_string_append_printf(self->out, "%s %s", x_text(self, to).text, y_text(self, to).text);
  }
  g_string_append(self->out, " Z\"/>\n");
}

static void put_cuts(const Writer *self, const TrPart *part)
{
  for (guint i = 0; i < part->holes->len; i++) {
    const TrVec3 at = tr_placed(part->on_sheet, g_array_index(part->holes, TrHole, i).at);
    g_string_append_printf(self->out, "<circle cx=\"%s\" cy=\"%s\" r=\"%s\"/>\n",
                           x_text(self, at).text, y_text(self, at).text,
                           length_text(self, tr_kit_cut_radius(self->kit)).text);
  }
  for (guint i = 0; i < part->contours->len; i++)
    put_contour(self, part->on_sheet, part->contours->pdata[i]);
}

/* Some cutters' drivers only cut lines that are a thousandth of an inch wide. */
static void begin_lines(const Writer *self, const char *id, const char *colour)
{
  g_string_append_printf(self->out,
                         "<g id=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"%s\">\n", id,
                         colour, g_str_equal(self->kit->file_unit, "mm") ? "0.0254" : "0.001");
}

static void put_frames(const Writer *self)
{
  begin_lines(self, "sheets", "#808080");
  for (guint i = 0; i < self->kit->sheets->len; i++) {
    const TrExtent sheet = g_array_index(self->kit->sheets, TrExtent, i);
    g_string_append_printf(self->out, "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\"/>\n",
                           x_text(self, sheet.least).text, y_text(self, sheet.greatest).text,
                           length_text(self, tr_extent_size(sheet).x).text,
                           length_text(self, tr_extent_size(sheet).y).text);
  }
  g_string_append(self->out, "</g>\n");
}

static void put_heading(const Writer *self)
{
  const TrNumberText width = length_text(self, self->kit->size.x);
  const TrNumberText height = length_text(self, self->kit->size.y);
  g_string_append_printf(self->out,
                         "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                         "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%s%s\" height=\"%s%s\" "
                         "viewBox=\"0 0 %s %s\">\n<desc>\n",
                         width.text, self->kit->file_unit, height.text, self->kit->file_unit,
                         width.text, height.text);
  g_auto(GStrv) pins = tr_kit_describe_pins(self->kit);
  for (guint i = 0; pins[i]; i++) {
    put_text(self, pins[i]);
    g_string_append_c(self->out, '\n');
  }
  g_string_append(self->out, "</desc>\n");
}

GString *tr_kit_as_svg(const TrKit *kit)
{
  const Writer writer = {g_string_new(NULL), kit};
  put_heading(&writer);
  g_string_append(writer.out, "<g id=\"engrave\" fill=\"#0000ff\" font-family=\"sans-serif\" "
                              "text-anchor=\"middle\">\n");
  for (guint i = 0; i < kit->parts->len; i++)
    put_engravings(&writer, tr_kit_part(kit, i));
  g_string_append(writer.out, "</g>\n");
  begin_lines(&writer, "cut", "#ff0000");
  for (guint i = 0; i < kit->parts->len; i++)
    put_cuts(&writer, tr_kit_part(kit, i));
  g_string_append(writer.out, "</g>\n");
  if (kit->sheets->len > 1)
    put_frames(&writer);
  g_string_append(writer.out, "</svg>\n");
  return writer.out;
}
