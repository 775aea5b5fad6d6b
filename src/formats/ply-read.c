/* Reads the data of a PLY file as one surface. */
#include "solvers/lists.h"
#include "src/formats/mend.h"
#include "src/formats/ply.h"
#include "src/formats/polygon.h"
#include "src/formats/seams.h"
#include "src/formats/text.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

typedef struct {
  TrSource *source;
  TrStatements *statements;
  const TrPlyHeader *header;
  const char *word; /* in text, the next on the line; or NULL */
  TrSeams *seams;
  GArray *triangles;
  double numbers[TR_PLY_UNUSED + 1]; /* of the present item, by role */
  GArray *corners, *corner_uvs;      /* likewise: guint and float */
} Reader;

static void fail_as_cut(Reader *reader)
{
  tr_source_fail(reader->source, _("It is cut short: its header promises more than it holds."));
}

static double read_word(Reader *reader, gboolean must_be_finite)
{
  double number = 0;
  if (!reader->word)
    tr_source_fail(reader->source, _("This line has fewer numbers than the header says."));
  else if (!tr_number_parse(reader->word, &number) && (must_be_finite || strchr(reader->word, ',')))
    tr_statements_refuse(reader->source, reader->word);
  reader->word = tr_statements_word(reader->statements);
  return number;
}

static double read_bytes(Reader *reader, TrPlyType type)
{
  TrStatements *data = reader->statements;
  if (data->end - data->at < type.size) {
    fail_as_cut(reader);
    return 0;
  }
  const gboolean is_big = reader->header->encoding == TR_PLY_BIG_ENDIAN;
  guint64 bits = 0;
  for (guint i = 0; i < type.size; i++)
    bits = bits << 8 | (guint8)data->at[is_big ? i : type.size - 1 - i];
  data->at += type.size;
  if (type.sort == TR_PLY_REAL) {
    const union {
      guint32 bits;
      float real;
    } narrow = {(guint32)bits};
    const union {
      guint64 bits;
      double real;
    } wide = {bits};
    return type.size == sizeof narrow ? narrow.real : wide.real;
  }
  const double range = (double)((guint64)1 << 8 * type.size);
  return type.sort == TR_PLY_SIGNED && (double)bits >= range / 2 ? (double)bits - range
                                                                 : (double)bits;
}

static double read_number(Reader *reader, TrPlyType type, TrPlyRole role)
{
  /* Scanners write "nan" for what they could not measure, and normals can be found again. */
  const gboolean is_needed = role != TR_PLY_UNUSED && (role < TR_PLY_NX || role > TR_PLY_NZ);
  const double number = reader->header->encoding == TR_PLY_TEXT ? read_word(reader, is_needed)
                                                                : read_bytes(reader, type);
  if (isfinite((float)number))
    return number;
  if (is_needed)
    tr_source_fail(reader->source, _("It holds a number that is not finite."));
  return 0;
}

static void add_corner(Reader *reader, double index)
{
  const guint n_listed = reader->seams->colours->len;
  if (index >= 0 && index < n_listed && index == floor(index))
    tr_indices_add(reader->corners, (guint)index);
  else
    tr_source_fail(reader->source, _("A face uses vertex %s, but there are %u, counted from 0."),
                   tr_number_exact(index).text, n_listed);
}

static void read_list(Reader *reader, const TrPlyProperty *property, TrPlyRole role)
{
  const double length = read_number(reader, property->length_type, TR_PLY_CORNERS);
  if (length < 0 || length > TR_MOST_CORNERS || length != floor(length))
    tr_source_fail(reader->source, _("A list must have from 0 to %d items."), TR_MOST_CORNERS);
  for (guint i = 0; !reader->source->has_stopped && i < length; i++) {
    const double number = read_number(reader, property->type, role);
    if (role == TR_PLY_CORNERS)
      add_corner(reader, number);
    else if (role == TR_PLY_CORNER_UVS)
      g_array_append_vals(reader->corner_uvs, &(float){(float)number}, 1);
  }
}

static void read_property(Reader *reader, const TrPlyElement *element,
                          const TrPlyProperty *property)
{
  const TrPlyType type = property->type;
  if (property->length_type.size > 0) {
    read_list(reader, property, element->is_face ? property->role : TR_PLY_UNUSED);
    return;
  }
  const TrPlyRole role = element->is_vertex ? property->role : TR_PLY_UNUSED;
  reader->numbers[role] = read_number(reader, type, role);
  if (role >= TR_PLY_RED && role <= TR_PLY_ALPHA && type.sort != TR_PLY_REAL)
    reader->numbers[role] /= type.size == 2 ? G_MAXUINT16 : G_MAXUINT8;
}

static void read_item(Reader *reader, const TrPlyElement *element)
{
  if (reader->header->encoding == TR_PLY_TEXT) {
    reader->word = tr_statements_next(reader->statements);
    reader->source->line = reader->statements->line;
    if (!reader->word) {
      fail_as_cut(reader);
      return;
    }
  }
  g_array_set_size(reader->corners, 0);
  g_array_set_size(reader->corner_uvs, 0);
  for (guint i = 0; i < element->n_properties; i++)
    read_property(
        reader, element,
        &g_array_index(reader->header->properties, TrPlyProperty, element->first_property + i));
  if (reader->word)
    tr_source_fail(reader->source, _("This line has more numbers than the header says."));
}

static TrFloat3 vector_at(const double *numbers)
{
  return tr_narrow(tr_vec(numbers[0], numbers[1], numbers[2]));
}

static void add_vertex(Reader *reader)
{
  const double *numbers = reader->numbers;
  const TrLook look = {.uv = {(float)numbers[TR_PLY_U], 1 - (float)numbers[TR_PLY_V]},
                       .normal = vector_at(numbers + TR_PLY_NX)};
  tr_seams_list(reader->seams, vector_at(numbers + TR_PLY_X), tr_colour_pack(numbers + TR_PLY_RED),
                look);
}

static void add_face(Reader *reader)
{
  const guint n = reader->corners->len;
  if (n < 3) {
    tr_asset_note(reader->source->asset, _("Points and lines are left out."));
    return;
  }
  guint *corners = &g_array_index(reader->corners, guint, 0);
  for (guint i = 0; reader->corner_uvs->len == 2 * n && i < n; i++) {
    const float *uv = &g_array_index(reader->corner_uvs, float, (gsize)2 * i);
    const TrFloat3 normal = g_array_index(reader->seams->looks, TrLook, corners[i]).normal;
    corners[i] = tr_seams_vertex(reader->seams, (TrLook){corners[i], {uv[0], 1 - uv[1]}, normal});
    reader->seams->has_uvs = TRUE;
  }
  if (tr_source_allows(reader->source, reader->seams->looks->len, reader->triangles->len + n - 2))
    tr_polygon_cut(&g_array_index(reader->seams->positions, TrFloat3, 0), corners, n,
                   reader->triangles);
}

static void start_vertices(Reader *reader, const TrPlyElement *element)
{
  if (!tr_ply_has(element, TR_PLY_X) || !tr_ply_has(element, TR_PLY_Y))
    tr_source_fail(reader->source, _("Its header gives the vertices no “x” and “y”."));
  if (reader->seams->looks->len > 0)
    tr_source_fail(reader->source, _("Its header lists vertices twice."));
  reader->seams->has_uvs = tr_ply_has(element, TR_PLY_U);
  reader->seams->has_colours = tr_ply_has(element, TR_PLY_RED);
}

static void read_element(Reader *reader, const TrPlyElement *element)
{
  TrSource *source = reader->source;
  if (element->is_vertex)
    start_vertices(reader, element);
  for (guint i = 0; i < element->n && element->n_properties > 0 &&
                    tr_source_report(source, 0.9 * tr_statements_share(reader->statements));
       i++) {
    read_item(reader, element);
    if (element->is_vertex)
      add_vertex(reader);
    else if (element->is_face && !source->has_stopped)
      add_face(reader);
  }
  source->line = 0;
}

static void add_mesh(const Reader *reader)
{
  TrSource *source = reader->source;
  g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(TrRun));
  g_array_append_vals(runs, &((TrRun){0, reader->triangles->len, 0}), 1);
  TrSurface surface = {0};
  tr_surface_take_runs(&surface, reader->triangles, runs);
  tr_seams_finish(reader->seams, &surface);
  tr_source_add_lone_surface(source, surface);
  const char *name = surface.uvs ? reader->header->texture : NULL;
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) file = name ? tr_source_find_beside(source, name, &error) : NULL;
  TrImage *image = name ? tr_source_texture(source, name, file, error, TRUE) : NULL;
  tr_add_plain_material(source->asset, NULL, surface.colours || image)->maps[TR_MAP_COLOUR].image =
      image;
}

void tr_ply_read(TrSource *source)
{
  g_autoptr(GBytes) file = tr_text_narrow(source->bytes);
  g_auto(TrStatements) statements = tr_statements_of(file);
  g_auto(TrPlyHeader) header = tr_ply_header_read(source, &statements);
  g_auto(TrSeams) seams = tr_seams_new();
  g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, sizeof(TrTriangle));
  g_autoptr(GArray) corners = tr_indices_new();
  g_autoptr(GArray) corner_uvs = g_array_new(FALSE, FALSE, sizeof(float));
  Reader reader = {.source = source,
                   .statements = &statements,
                   .header = &header,
                   .seams = &seams,
                   .triangles = triangles,
                   .numbers = {[TR_PLY_ALPHA] = 1},
                   .corners = corners,
                   .corner_uvs = corner_uvs};
  for (guint i = 0; i < header.elements->len; i++)
    read_element(&reader, &g_array_index(header.elements, TrPlyElement, i));
  if (header.encoding == TR_PLY_TEXT && tr_statements_next(&statements)) {
    source->line = statements.line;
    tr_source_fail(source, _("It has more lines than its header says."));
  }
  if (triangles->len == 0)
    tr_source_fail(source, _("It has no faces."));
  if (!source->has_stopped)
    add_mesh(&reader);
}
