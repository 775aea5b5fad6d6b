#include "src/draw/lettering.h"

#include <pango/pangocairo.h>

enum { MOST_LAYOUTS = 2000, NOTE_WIDTH = 420, NAME_WIDTH = 160, MOST_CHARACTERS = 4000 };

struct TrLettering {
  PangoContext *context; /* made when first needed, as it loads the fonts */
  GHashTable *layouts[TR_N_TEXT_STYLES];
};

TrLettering *tr_lettering_new(void)
{
  TrLettering *lettering = g_new0(TrLettering, 1);
  for (guint i = 0; i < TR_N_TEXT_STYLES; i++)
    lettering->layouts[i] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
  return lettering;
}

void tr_lettering_free(TrLettering *lettering)
{
  for (guint i = 0; i < TR_N_TEXT_STYLES; i++)
    g_hash_table_unref(lettering->layouts[i]);
  g_clear_object(&lettering->context);
  g_free(lettering);
}

static PangoLayout *set_text(TrLettering *lettering, const char *text, TrTextStyle style)
{
  static const char *const fonts[] = {"Cantarell, Sans 11.5px", "Cantarell, Sans Bold 13px",
                                      "Cantarell, Sans 14px"};
  if (!lettering->context) {
    lettering->context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(lettering->context, options);
    cairo_font_options_destroy(options);
  }
  PangoLayout *layout = pango_layout_new(lettering->context);
  PangoFontDescription *font = pango_font_description_from_string(fonts[style]);
  pango_layout_set_font_description(layout, font);
  pango_font_description_free(font);
  pango_layout_set_width(layout, (style == TR_TEXT_NOTE ? NOTE_WIDTH : NAME_WIDTH) * PANGO_SCALE);
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_auto_dir(layout, FALSE);
  if (style != TR_TEXT_NOTE)
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  const char *end = g_utf8_offset_to_pointer(text, MIN(g_utf8_strlen(text, -1), MOST_CHARACTERS));
  pango_layout_set_text(layout, text, (int)(end - text));
  return layout;
}

static PangoLayout *layout_of(TrLettering *lettering, const char *text, TrTextStyle style)
{
  GHashTable *layouts = lettering->layouts[style];
  PangoLayout *layout = g_hash_table_lookup(layouts, text);
  if (layout)
    return layout;
  if (g_hash_table_size(layouts) == MOST_LAYOUTS)
    g_hash_table_remove_all(layouts);
  layout = set_text(lettering, text, style);
  g_hash_table_insert(layouts, g_strdup(text), layout);
  return layout;
}

TrVec3 tr_text_size(TrLettering *lettering, const char *text, TrTextStyle style)
{
  int width = 0;
  int height = 0;
  pango_layout_get_pixel_size(layout_of(lettering, text, style), &width, &height);
  return tr_vec(width, height, 0);
}

void tr_text_paint(TrLettering *lettering, cairo_t *cr, const char *text, TrTextStyle style,
                   TrVec3 centre, TrColour colour)
{
  const TrVec3 corner = tr_add_scaled(centre, tr_text_size(lettering, text, style), -0.5);
  tr_set_colour(cr, colour);
  cairo_move_to(cr, round(corner.x), round(corner.y));
  pango_cairo_show_layout(cr, layout_of(lettering, text, style));
  cairo_new_path(cr);
}
