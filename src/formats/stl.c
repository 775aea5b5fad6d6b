/* Reads STL, in text or in binary. Its normals are often wrong, so they are found again. */
#include "src/formats/mend.h"
#include "src/formats/statements.h"
#include "src/formats/text.h"
#include "src/formats/weld.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);
enum { TITLE_SIZE = 80, HEADER_SIZE = 84, FACET_SIZE = 50 };

/* 0 if it is not binary. A binary file may start with "solid" too, so only its size can tell. */
static guint count_binary_facets(GBytes *file)
{
  const guint8 *count = g_bytes_get_region(file, 1, TITLE_SIZE, HEADER_SIZE - TITLE_SIZE);
  guint32 n = 0;
  if (count)
    memcpy(&n, count, sizeof n);
  return count && (g_bytes_get_size(file) - HEADER_SIZE) / FACET_SIZE == n ? n : 0;
}

static void read_binary(TrSource *source, guint n, GArray *corners)
{
  const guint8 *facets = (const guint8 *)g_bytes_get_data(source->bytes, NULL) + HEADER_SIZE;
  tr_source_allows(source, 0, n);
  for (guint i = 0; i < n && tr_source_report(source, 0.4 * i / n); i++)
    g_array_append_vals(corners, facets + (gsize)i * FACET_SIZE + sizeof(TrFloat3), 3);
}

static void read_vertex(TrSource *source, TrStatements *statements, GArray *corners)
{
  double numbers[4] = {0};
  guint n = 0;
  for (const char *word; n < 4 && (word = tr_statements_word(statements)); n++)
    if (!tr_number_parse(word, &numbers[n]) || !isfinite((float)numbers[n]))
      tr_statements_refuse(source, word);
  if (n != 3)
    tr_source_fail(source, _("A vertex must have three numbers."));
  const TrFloat3 corner = tr_narrow(tr_vec(numbers[0], numbers[1], numbers[2]));
  g_array_append_val(corners, corner);
  tr_source_allows(source, 0, corners->len / 3);
}

static void read_text(TrSource *source, GArray *corners)
{
  g_autoptr(GBytes) text = tr_text_narrow(source->bytes);
  g_auto(TrStatements) statements = tr_statements_of(text);
  gboolean has_ended = FALSE;
  guint n_open = 0;
  for (const char *keyword; tr_source_report(source, 0.4 * tr_statements_share(&statements)) &&
                            (keyword = tr_statements_next(&statements));) {
    source->line = statements.line;
    if (g_str_equal(keyword, "vertex")) {
      read_vertex(source, &statements, corners);
      has_ended = FALSE;
      n_open++;
    } else if (g_str_has_prefix(keyword, "end")) {
      if (n_open != 0 && n_open != 3)
        tr_source_fail(source, _("A facet must have three vertices."));
      has_ended = g_str_has_prefix(keyword, "endsolid") || g_str_equal(keyword, "end");
      n_open = 0;
    }
  }
  source->line = 0;
  if (!has_ended)
    tr_source_fail(source, _("It is cut short, or is not STL."));
}

/* Loose triangles. There are none if it fails. */
static TrSurface read_facets(TrSource *source)
{
  g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(TrFloat3));
  const guint n_binary = count_binary_facets(source->bytes);
  if (n_binary > 0)
    read_binary(source, n_binary, corners);
  else
    read_text(source, corners);
  if (corners->len == 0)
    tr_source_fail(source, _("It has no faces."));
  if (source->has_stopped)
    return (TrSurface){0};
  const TrSurface surface = tr_surface_new(corners->len, corners->len / 3, 0);
  memcpy(surface.positions, corners->data, corners->len * sizeof(TrFloat3));
  for (guint t = 0; t < surface.n_triangles; t++)
    surface.triangles[t] = (TrTriangle){{3 * t, 3 * t + 1, 3 * t + 2}};
  return surface;
}

void tr_stl_read(TrSource *source)
{
  g_auto(TrSurface) surface = read_facets(source);
  if (!tr_floats_are_finite((const float *)surface.positions, (gsize)3 * surface.n_vertices))
    tr_source_fail(source, _("It holds a number that is not finite."));
  if (tr_source_report(source, 0.4))
    tr_surface_smooth_facets(&surface);
  if (tr_source_report(source, 0.7))
    tr_surface_merge_vertices(&surface);
  if (source->has_stopped || !tr_source_allows(source, surface.n_vertices, 0))
    return;
  tr_add_plain_material(source->asset, NULL, FALSE);
  tr_source_add_lone_surface(source, tr_surface_copy(&surface));
}
