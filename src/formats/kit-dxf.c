/* DXF release 12, which every cutter's software reads. It is pairs of lines: a code and a value. */
#include "src/formats/kit-file.h"
#include "src/formats/text.h"

/* Release 12 allows 255 bytes, and a character may take 14. */
enum { LONGEST_VALUE = 240 };
enum { RED = 1, BLUE = 5, GREY = 8 };
enum { UNITS_INCHES = 1, UNITS_MILLIMETRES = 4 };
enum { CLOSED = 1, CENTRED = 1, MIDDLE = 2 };

#define CUT "CUT"
#define ENGRAVE "ENGRAVE"
#define SHEETS "SHEETS"

typedef struct {
  GString *out;
  const TrKit *kit;
} Writer;

static void put(const Writer *self, int code, const char *value)
{
  g_string_append_printf(self->out, "%3d\n%s\n", code, value);
}

static void put_integer(const Writer *self, int code, int value)
{
  g_string_append_printf(self->out, "%3d\n%d\n", code, value);
}

/* Some readers take no exponent. */
static void put_number(const Writer *self, int code, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  put(self, code, g_ascii_formatd(text, sizeof text, "%.8f", value));
}

static void put_length(const Writer *self, int code, double length)
{
  put_number(self, code, length * self->kit->file_scale);
}

static void put_point(const Writer *self, int code, TrVec3 at)
{
  put_length(self, code, at.x);
  put_length(self, code + 10, at.y);
  put_length(self, code + 20, 0);
}

/* ^, %% and \ start commands, and all beyond ASCII is spelt as UTF-16. */
static void append_character(GString *value, gunichar character, gboolean spells_percent)
{
  if (character == '^')
    g_string_append(value, "^ ");
  else if (character == '%' && spells_percent)
    g_string_append(value, "%%%");
  else if (character > 0xFFFF)
    g_string_append_printf(value, "\\U+%04X\\U+%04X", 0xD7C0 + (character >> 10),
                           0xDC00 + (character & 0x3FF));
  else if (character > '~' || character == '\\')
    g_string_append_printf(value, "\\U+%04X", character);
  else
    g_string_append_c(value, (char)character);
}

/* Returns the rest, which is too long for one value. */
static const char *put_text(const Writer *self, int code, const char *line)
{
  g_autoptr(GString) value = g_string_new(NULL);
  const gboolean spells_percent = strstr(line, "%%") != NULL;
  for (; *line && value->len < LONGEST_VALUE; line = g_utf8_next_char(line))
    append_character(value, g_utf8_get_char(line), spells_percent);
  put(self, code, value->str);
  return line;
}

static void put_comment(const Writer *self, const char *text)
{
  g_autofree char *line = tr_text_one_line(text);
  for (const char *rest = line; *rest;)
    rest = put_text(self, 999, rest);
}

static void begin_section(const Writer *self, const char *name)
{
  put(self, 0, "SECTION");
  put(self, 2, name);
}

static void put_header(const Writer *self)
{
  const gboolean is_metric = g_str_equal(self->kit->file_unit, "mm");
  begin_section(self, "HEADER");
  put(self, 9, "$ACADVER");
  put(self, 1, "AC1009");
  /* These two are from later releases, but it is where readers look for the unit. */
  put(self, 9, "$INSUNITS");
  put_integer(self, 70, is_metric ? UNITS_MILLIMETRES : UNITS_INCHES);
  put(self, 9, "$MEASUREMENT");
  put_integer(self, 70, is_metric);
  put(self, 9, "$EXTMIN");
  put_point(self, 10, tr_vec(0, 0, 0));
  put(self, 9, "$EXTMAX");
  put_point(self, 10, self->kit->size);
  put(self, 0, "ENDSEC");
}

static void begin_table(const Writer *self, const char *name, int n_entries)
{
  put(self, 0, "TABLE");
  put(self, 2, name);
  put_integer(self, 70, n_entries);
}

static void begin_entry(const Writer *self, const char *table, const char *name)
{
  put(self, 0, table);
  put(self, 2, name);
  put_integer(self, 70, 0);
}

static void put_layer(const Writer *self, const char *name, int colour)
{
  begin_entry(self, "LAYER", name);
  put_integer(self, 62, colour);
  put(self, 6, "CONTINUOUS");
}

static void put_tables(const Writer *self)
{
  const gboolean has_frames = self->kit->sheets->len > 1;
  begin_section(self, "TABLES");
  begin_table(self, "LTYPE", 1);
  begin_entry(self, "LTYPE", "CONTINUOUS");
  put(self, 3, "Solid line");
  put_integer(self, 72, 'A');
  put_integer(self, 73, 0);
  put_number(self, 40, 0);
  put(self, 0, "ENDTAB");
  begin_table(self, "LAYER", has_frames ? 3 : 2);
  put_layer(self, ENGRAVE, BLUE);
  put_layer(self, CUT, RED);
  if (has_frames)
    put_layer(self, SHEETS, GREY);
  put(self, 0, "ENDTAB");
  put(self, 0, "ENDSEC");
}

static void begin_entity(const Writer *self, const char *type, const char *layer)
{
  put(self, 0, type);
  put(self, 8, layer);
}

static void put_polyline(const Writer *self, const char *layer, TrLocation location,
                         const TrCorner *corners, guint n)
{
  begin_entity(self, "POLYLINE", layer);
  put_integer(self, 66, TRUE);
  put_point(self, 10, tr_vec(0, 0, 0));
  put_integer(self, 70, CLOSED);
  for (guint i = 0; i < n; i++) {
    begin_entity(self, "VERTEX", layer);
    put_point(self, 10, tr_placed(location, corners[i].at));
    if (corners[i].bulge != 0)
      put_number(self, 42, corners[i].bulge);
  }
  begin_entity(self, "SEQEND", layer);
}

static void put_engravings(const Writer *self, const TrPart *part)
{
  for (guint i = 0; i < part->engravings->len; i++) {
    const TrEngraving *engraving = &g_array_index(part->engravings, TrEngraving, i);
    g_autofree char *line = tr_text_one_line(engraving->text);
    begin_entity(self, "TEXT", ENGRAVE);
    /* The start of the baseline, for readers that do not centre text themselves. */
    const TrVec3 start = tr_vec(-tr_engraving_width(engraving) / 2, -engraving->height / 2, 0);
    put_point(self, 10, tr_placed(part->on_sheet, tr_add(engraving->centre, start)));
    put_length(self, 40, engraving->height);
    put_text(self, 1, line);
    put_number(self, 50, tr_heading(part->on_sheet.along) / TR_DEGREE);
    put_integer(self, 72, CENTRED);
    put_point(self, 11, tr_placed(part->on_sheet, engraving->centre));
    put_integer(self, 73, MIDDLE);
  }
}

static void put_cuts(const Writer *self, const TrPart *part)
{
  for (guint i = 0; i < part->holes->len; i++) {
    begin_entity(self, "CIRCLE", CUT);
    put_point(self, 10, tr_placed(part->on_sheet, g_array_index(part->holes, TrHole, i).at));
    put_length(self, 40, tr_kit_cut_radius(self->kit));
  }
  for (guint i = 0; i < part->contours->len; i++) {
    const GArray *contour = part->contours->pdata[i];
    put_polyline(self, CUT, part->on_sheet, &g_array_index(contour, TrCorner, 0), contour->len);
  }
}

static void put_frame(const Writer *self, TrExtent sheet)
{
  const TrVec3 size = tr_extent_size(sheet);
  const TrCorner corners[] = {
      {.at = {0, 0, 0}}, {.at = {size.x, 0, 0}}, {.at = size}, {.at = {0, size.y, 0}}};
  put_polyline(self, SHEETS, (TrLocation){sheet.least, tr_axis(0)}, corners, G_N_ELEMENTS(corners));
}

static void put_entities(const Writer *self)
{
  const TrKit *kit = self->kit;
  begin_section(self, "ENTITIES");
  for (guint i = 0; i < kit->parts->len; i++)
    put_engravings(self, tr_kit_part(kit, i));
  for (guint i = 0; i < kit->parts->len; i++)
    put_cuts(self, tr_kit_part(kit, i));
  for (guint i = 0; i < kit->sheets->len && kit->sheets->len > 1; i++)
    put_frame(self, g_array_index(kit->sheets, TrExtent, i));
  put(self, 0, "ENDSEC");
}

GString *tr_kit_as_dxf(const TrKit *kit)
{
  const Writer writer = {g_string_new(NULL), kit};
  g_autofree char *units = g_strconcat("Units: ", kit->file_unit, NULL);
  g_auto(GStrv) pins = tr_kit_describe_pins(kit);
  put_comment(&writer, units);
  for (guint i = 0; pins[i]; i++)
    put_comment(&writer, pins[i]);
  put_header(&writer);
  put_tables(&writer);
  put_entities(&writer);
  put(&writer, 0, "EOF");
  return writer.out;
}
