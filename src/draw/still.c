#include "src/draw/still.h"

#include "src/draw/page.h"
#include "src/formats/paths.h"
#include "src/formats/text.h"
#include "src/model/error.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n-lib.h>

typedef enum { FORMAT_PNG, FORMAT_SVG, FORMAT_PDF, FORMAT_UNKNOWN } Format;

static Format format_of(const char *path)
{
  static const char *const endings[] = {".png", ".svg", ".pdf"};
  for (guint i = 0; i < G_N_ELEMENTS(endings); i++)
    if (tr_path_ends_in(path, endings[i]))
      return (Format)i;
  return FORMAT_UNKNOWN;
}

gboolean tr_still_knows_format(const char *path)
{
  return format_of(path) != FORMAT_UNKNOWN;
}

static TrBounds bounds_of_trails(const TrTravel *trails, const TrAssembly *assembly)
{
  TrBounds bounds = tr_bounds_empty();
  for (guint i = 0; trails && i < trails->traces->len; i++) {
    const TrTrace *trace = &g_array_index(trails->traces, TrTrace, i);
    const TrPresence presence =
        tr_blocking_of_anchor(assembly->blocking, assembly->compiled, trace->anchor);
    for (guint k = 0; presence.is_seen && k < trace->points->len; k++)
      tr_bounds_add(&bounds, tr_presence_show(presence, g_array_index(trace->points, TrVec3, k)),
                    0);
  }
  return bounds;
}

void tr_still_paint(const TrStill *still, const TrAssembly *assembly, cairo_t *cr)
{
  g_auto(TrPage) page = tr_page_lay_out(still, assembly);
  g_autoptr(TrTravel) travel = assembly->compiled->pens->len > 0 ? tr_page_survey(assembly) : NULL;
  page.picture.travel = still->trails ? still->trails : travel;
  if (!tr_page_take_shot(&page, still))
    tr_picture_fit(&page.picture, bounds_of_trails(still->trails, assembly));
  tr_page_paint(&page, cr);
}

static cairo_status_t append(gpointer bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append(bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *open_surface(const TrStill *still, Format format, GByteArray *bytes)
{
  if (format == FORMAT_PDF)
    return cairo_pdf_surface_create_for_stream(append, bytes, still->width, still->height);
  if (format == FORMAT_PNG)
    return cairo_image_surface_create(CAIRO_FORMAT_RGB24, still->width, still->height);
  cairo_surface_t *svg =
      cairo_svg_surface_create_for_stream(append, bytes, still->width, still->height);
  cairo_svg_surface_set_document_unit(svg, CAIRO_SVG_UNIT_PX);
  return svg;
}

gboolean tr_still_save(const TrStill *still, const TrAssembly *assembly, const char *path,
                       GError **error)
{
  const Format format = format_of(path);
  g_autofree char *shown = g_filename_display_name(path);
  if (format == FORMAT_UNKNOWN)
    return tr_fail(error, _("%s: A picture’s name must end in .png, .svg or .pdf."), shown);
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  cairo_surface_t *surface = open_surface(still, format, bytes);
  cairo_t *cr = cairo_create(surface);
  tr_still_paint(still, assembly, cr);
  cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  if (format == FORMAT_PNG && status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_write_to_png_stream(surface, append, bytes);
  cairo_surface_destroy(surface);
  if (status != CAIRO_STATUS_SUCCESS)
    return tr_fail(error, _("%s: Cannot draw it: %s."), shown, cairo_status_to_string(status));
  return tr_file_save(path, (const char *)bytes->data, bytes->len, error);
}
