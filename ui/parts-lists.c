#include "ui/parts-lists.h"

#include "src/draw/kit-view.h"

#include <glib/gi18n.h>

enum { MOST_ROWS = 60, LONGEST_ROW = 300, LONGEST_LINE = 65, SWATCH_SIZE = 16 };

/* `icon` may be NULL. */
static void add_row(GtkBox *box, GtkWidget *icon, const char *text)
{
  GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
  if (icon) {
    g_object_set(icon, "valign", GTK_ALIGN_START, "margin-top", 2, NULL);
    gtk_box_append(row, icon);
  }
  g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_ROW));
  g_autofree char *shown = g_strconcat(start, g_str_equal(start, text) ? "" : "…", NULL);
  gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", shown, "xalign", 0.0, "hexpand", TRUE,
                                   "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "max-width-chars", LONGEST_LINE, NULL));
  gtk_box_append(box, GTK_WIDGET(row));
}

static void add_the_rest(GtkBox *box, guint n_rows)
{
  if (n_rows <= MOST_ROWS)
    return;
  const guint n_more = n_rows - MOST_ROWS;
  g_autofree char *text = g_strdup_printf(
      ngettext("%u more is in the file", "%u more are in the file", n_more), n_more);
  add_row(box, NULL, text);
}

void tr_list_warnings(GtkBox *box, const TrKit *kit)
{
  tr_box_clear(box);
  for (guint i = 0; i < kit->warnings->len; i++) {
    GtkWidget *icon = gtk_image_new_from_icon_name("dialog-warning-symbolic");
    gtk_widget_add_css_class(icon, "warning");
    add_row(box, icon, kit->warnings->pdata[i]);
  }
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer layer)
{
  cairo_arc(cr, width / 2.0, height / 2.0, SWATCH_SIZE / 2.0 - 1, 0, 2 * G_PI);
  tr_set_colour(cr, tr_layer_colour(tr_current_palette(), GPOINTER_TO_UINT(layer)));
  cairo_fill_preserve(cr);
  tr_set_colour(cr, tr_current_palette()->faint_ink);
  cairo_set_line_width(cr, 1);
  cairo_stroke(cr);
}

static GtkWidget *swatch_new(guint layer)
{
  GtkWidget *area =
      g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_SIZE, "content-height",
                   SWATCH_SIZE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_swatch, GUINT_TO_POINTER(layer),
                                 NULL);
  return area;
}

/* Empty if it has no parts. */
static char *names_in(const TrKit *kit, guint layer)
{
  GString *names = g_string_new(NULL);
  for (guint i = 0; i < kit->parts->len; i++) {
    const TrPart *part = tr_kit_part(kit, i);
    if (part->layer == layer && part->role != TR_PART_SPACER)
      g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", part->name);
  }
  return g_string_free(names, FALSE);
}

void tr_list_layers(GtkBox *box, const TrKit *kit)
{
  tr_box_clear(box);
  for (guint layer = 0; layer <= MIN(kit->n_layers, MOST_ROWS); layer++) {
    g_autofree char *names = names_in(kit, layer);
    /* Translators: the number of a layer, as it is engraved, and the parts in it */
    g_autofree char *text = g_strdup_printf(_("L%u: %s"), layer, names);
    if (*names)
      add_row(box, swatch_new(layer), text);
  }
  add_the_rest(box, kit->n_layers);
}

void tr_list_pins(GtkBox *box, const TrKit *kit)
{
  g_auto(GStrv) lines = tr_kit_describe_pins(kit);
  tr_box_clear(box);
  for (guint i = 0; lines[i] && i < MOST_ROWS; i++)
    add_row(box, NULL, lines[i]);
  add_the_rest(box, g_strv_length(lines));
}
