/* A button whose popover shows the parts that can be placed: the scene's, the user's and the
 * built-in. */
#include "src/draw/still.h"
#include "src/editor/shelf.h"
#include "src/editor/tool-part.h"
#include "src/formats/paths.h"
#include "src/formats/scene.h"
#include "src/kinds/kinds.h"
#include "src/model/master.h"
#include "ui/gallery.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

enum { THUMBNAIL_WIDTH = 112, THUMBNAIL_HEIGHT = 80, COLUMNS = 4, MOST_CARDS = 100 };

struct _TrPartPalette {
  TrPanel parent;
  GtkMenuButton *button;
  GtkBox *label, *shelves;
};

G_DEFINE_FINAL_TYPE(TrPartPalette, tr_part_palette, TR_TYPE_PANEL)

typedef struct {
  TrPartPalette *palette;
  char *name;
  TrDocument *wrapped; /* NULL for one of the scene's */
  TrDocument *design;
  TrAssembly *assembly;
} Card;

static void free_card(Card *card)
{
  tr_assembly_free(card->assembly);
  tr_document_free(card->design);
  g_clear_pointer(&card->wrapped, tr_document_free);
  g_free(card->name);
  g_free(card);
}

/* A lone symbol is all that tells its part from the others, so it is drawn large. */
static double grain_for(const TrDocument *design)
{
  guint n_symbols = 0;
  guint n_points = 0;
  TR_FOREACH_RECORD (record, design) {
    n_symbols += record->kind->glyph == TR_GLYPH_SYMBOL;
    n_points += record->kind == &tr_kind_point;
  }
  return n_symbols == 1 && n_points <= 2 ? 1.6 : 0.6;
}

static void draw_thumbnail(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Card *card = data;
  tr_still_paint(&(TrStill){.width = width,
                            .height = height,
                            .palette = tr_current_palette(),
                            .bare = TRUE,
                            .grain = grain_for(card->design)},
                 card->assembly, cr);
}

static void on_chosen(const Card *card)
{
  GtkWidget *palette = GTK_WIDGET(card->palette);
  tr_editor_place_part(tr_panel_editor(palette), card->name,
                       card->wrapped ? tr_document_copy(card->wrapped, FALSE) : NULL);
  gtk_menu_button_popdown(card->palette->button);
  gtk_widget_activate_action(palette, "win.focus-canvas", NULL);
}

/* Takes `wrapped`. */
static void add_card(TrPartPalette *self, GtkFlowBox *shelf, const TrRecord *part,
                     TrDocument *wrapped)
{
  Card *card = g_new(Card, 1);
  *card = (Card){self, g_strdup(part->name), wrapped,
                 tr_document_copy(part->master->document, FALSE), NULL};
  card->assembly = tr_assembly_new(card->design);
  card->assembly->state->deadline = g_get_monotonic_time() + 20 * G_TIME_SPAN_MILLISECOND;
  tr_assembly_solve(card->assembly);
  GtkWidget *thumbnail = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", THUMBNAIL_WIDTH,
                                      "content-height", THUMBNAIL_HEIGHT, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(thumbnail), draw_thumbnail, card,
                                 (GDestroyNotify)free_card);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  gtk_box_append(GTK_BOX(box), thumbnail);
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", part->name, "ellipsize",
                                            PANGO_ELLIPSIZE_END, "max-width-chars", 10, NULL));
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, NULL);
  tr_widget_describe(button, part->name, part->values[TR_MASTER_FILE].text);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_chosen), card);
  gtk_flow_box_append(shelf, button);
  gtk_widget_set_focusable(gtk_widget_get_parent(button), FALSE);
  gtk_widget_set_visible(GTK_WIDGET(shelf), TRUE);
}

/* It shows, with its heading, once it has a card. */
static GtkFlowBox *add_shelf(TrPartPalette *self, const char *title)
{
  GtkWidget *heading = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL);
  GtkWidget *shelf = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                  "min-children-per-line", COLUMNS, "max-children-per-line",
                                  COLUMNS, "homogeneous", TRUE, "visible", FALSE, NULL);
  gtk_widget_add_css_class(heading, "heading");
  g_object_bind_property(shelf, "visible", heading, "visible", G_BINDING_SYNC_CREATE);
  gtk_box_append(self->shelves, heading);
  gtk_box_append(self->shelves, shelf);
  return GTK_FLOW_BOX(shelf);
}

static void add_file(TrPartPalette *self, GtkFlowBox *shelf, TrDocument *scene, const char *name)
{
  TrDocument *wrapped = tr_shelf_wrap(scene, name);
  add_card(self, shelf, tr_shelf_part(wrapped), wrapped);
}

static gint compare_names(gconstpointer a, gconstpointer b)
{
  return g_strcmp0(*(const char *const *)a, *(const char *const *)b);
}

static void add_own(TrPartPalette *self, GtkFlowBox *shelf)
{
  g_autofree char *folder = tr_shelf_folder();
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  for (const char *name = NULL;
       files && paths->len < MOST_CARDS && (name = g_dir_read_name(files));)
    if (tr_path_ends_in(name, ".trammel"))
      g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
  g_ptr_array_sort(paths, compare_names);
  for (guint i = 0; i < paths->len; i++) {
    g_autoptr(GError) error = NULL;
    g_autofree char *name = tr_path_stem(paths->pdata[i]);
    TrDocument *scene = tr_scene_load(paths->pdata[i], &error);
    if (scene)
      add_file(self, shelf, scene, name);
    else
      tr_editor_say(tr_panel_editor(self), error->message);
  }
}

static void add_built_in(TrPartPalette *self, GtkFlowBox *shelf)
{
  g_auto(GStrv) files = g_resources_enumerate_children(TR_RESOURCE("parts"), 0, NULL);
  qsort(files, g_strv_length(files), sizeof *files, compare_names);
  for (guint i = 0; files[i]; i++) {
    g_autofree char *name = tr_path_stem(files[i]);
    add_file(self, shelf, tr_shipped_scene_read("parts", name), name);
  }
}

static void on_showing(TrPartPalette *self)
{
  tr_box_clear(self->shelves);
  GtkFlowBox *shelf = add_shelf(self, _("In This Scene"));
  guint n_cards = 0;
  for (const TrDocument *document = tr_panel_editor(self)->document; document;
       document = tr_document_library(document))
    TR_FOREACH_RECORD (record, document)
      if (record->master && n_cards++ < MOST_CARDS)
        add_card(self, shelf, record, NULL);
  add_own(self, add_shelf(self, _("My Parts")));
  add_built_in(self, add_shelf(self, _("Built In")));
}

static void on_command(TrPartPalette *self)
{
  gtk_menu_button_popdown(self->button);
}

static void tr_part_palette_class_init(TrPartPaletteClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class, TR_RESOURCE("part-palette.ui"));
  gtk_widget_class_bind_template_child(widget_class, TrPartPalette, button);
  gtk_widget_class_bind_template_child(widget_class, TrPartPalette, label);
  gtk_widget_class_bind_template_child(widget_class, TrPartPalette, shelves);
  gtk_widget_class_bind_template_callback(widget_class, on_showing);
  gtk_widget_class_bind_template_callback(widget_class, on_command);
}

static void tr_part_palette_init(TrPartPalette *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_box_prepend(self->label, tr_icon_widget_new(tr_kind_part.icon, 18));
}
