/* Floats over the canvas in Skin mode, with the settings that the tool uses. */
#include "src/editor/selection.h"
#include "src/editor/skin-tools.h"
#include "src/kinds/kinds.h"
#include "src/model/names.h"
#include "ui/panels.h"

struct _TrBrushBar {
  TrPanel parent;
  GtkWidget *body_box, *morph_box, *size_box, *strength_box;
  GtkDropDown *body, *morph;
  GtkToggleButton *lock, *mirror;
  GtkAdjustment *size, *strength;
  GtkDrawingArea *legend;
  GArray *bodies, *morphs; /* TrId, as listed */
};

G_DEFINE_FINAL_TYPE(TrBrushBar, tr_brush_bar, TR_TYPE_PANEL)

static void on_choice(TrBrushBar *self, GParamSpec *property, GtkDropDown *choice)
{
  TrEditor *editor = tr_panel_acting_editor(self);
  const GArray *ids = choice == self->body ? self->bodies : self->morphs;
  if (!editor || gtk_drop_down_get_selected(choice) >= ids->len)
    return;
  tr_editor_select_one(editor, g_array_index(ids, TrId, gtk_drop_down_get_selected(choice)));
  gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
}

static void on_setting(TrBrushBar *self)
{
  TrEditor *editor = tr_panel_acting_editor(self);
  if (!editor)
    return;
  editor->brushes.radius = gtk_adjustment_get_value(self->size);
  editor->brushes.strength = gtk_adjustment_get_value(self->strength);
  editor->brushes.mirrors = gtk_toggle_button_get_active(self->mirror);
  tr_editor_set_locked(editor, editor->brushes.body, gtk_toggle_button_get_active(self->lock));
}

static void draw_legend(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused)
{
  for (int x = 0; x < width; x++) {
    cairo_rectangle(cr, x, 0, 1, height);
    tr_set_colour(cr, tr_heat_colour(x / (width - 1.0)));
    cairo_fill(cr);
  }
}

static void show_choices(GtkDropDown *choice, const TrDocument *document, const GArray *ids,
                         TrId chosen)
{
  g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < ids->len; i++)
    g_ptr_array_add(
        titles, tr_record_title(document, tr_document_get(document, g_array_index(ids, TrId, i))));
  tr_drop_down_set_labels(choice, titles);
  guint row = 0;
  while (row < ids->len && g_array_index(ids, TrId, row) != chosen)
    row++;
  gtk_drop_down_set_selected(choice, row < ids->len ? row : GTK_INVALID_LIST_POSITION);
}

static void list_choices(TrBrushBar *self, const TrEditor *editor)
{
  const GArray *carriers = editor->skins->stage->carriers;
  g_array_set_size(self->bodies, 0);
  g_array_set_size(self->morphs, 0);
  for (guint i = 0; i < carriers->len; i++)
    tr_indices_add(self->bodies, tr_carrier(carriers, i)->id);
  TR_FOREACH_RECORD (record, editor->document)
    if (record->kind == &tr_kind_morph)
      tr_indices_add(self->morphs, record->id);
  show_choices(self->body, editor->document, self->bodies, editor->brushes.body);
  show_choices(self->morph, editor->document, self->morphs, editor->brushes.morph);
  gtk_widget_set_visible(GTK_WIDGET(self->morph), self->morphs->len > 0);
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrBrushBar *self = TR_BRUSH_BAR(panel);
  const TrEditor *editor = tr_panel_editor(self);
  const TrBrushes *brushes = &editor->brushes;
  TrSettings used = editor->skin_tool ? editor->skin_tool->settings : TR_SETTING_BODY;
  if (editor->mode != TR_EDITOR_SKIN || !tr_editor_has_skins(editor) ||
      (used & TR_SETTING_BODY && brushes->body == TR_NONE))
    used = 0;
  gtk_widget_set_visible(GTK_WIDGET(self), used != 0);
  if (!used || tr_editor_is_dragging(editor))
    return;
  list_choices(self, editor);
  gtk_widget_set_visible(self->body_box, (used & TR_SETTING_BODY) != 0);
  gtk_widget_set_visible(self->morph_box, (used & TR_SETTING_MORPH) != 0);
  gtk_widget_set_visible(self->size_box, (used & TR_SETTING_SIZE) != 0);
  gtk_widget_set_visible(GTK_WIDGET(self->mirror), (used & TR_SETTING_SIZE) != 0);
  gtk_widget_set_visible(self->strength_box, (used & TR_SETTING_STRENGTH) != 0);
  gtk_toggle_button_set_active(self->lock, tr_editor_is_locked(editor, brushes->body));
  gtk_toggle_button_set_active(self->mirror, brushes->mirrors);
  gtk_adjustment_set_value(self->size, brushes->radius);
  gtk_adjustment_set_value(self->strength, brushes->strength);
}

static void tr_brush_bar_finalize(GObject *object)
{
  g_array_unref(TR_BRUSH_BAR(object)->bodies);
  g_array_unref(TR_BRUSH_BAR(object)->morphs);
  G_OBJECT_CLASS(tr_brush_bar_parent_class)->finalize(object);
}

static void tr_brush_bar_class_init(TrBrushBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = tr_brush_bar_finalize;
  TR_PANEL_CLASS(class)->follows =
      TR_CHANGED_SKINS | TR_CHANGED_DOCUMENT | TR_CHANGED_SELECTION | TR_CHANGED_TOOL;
  TR_PANEL_CLASS(class)->update = update;
  gtk_widget_class_set_template_from_resource(widget_class, TR_RESOURCE("brush-bar.ui"));
  gtk_widget_class_bind_template_child(widget_class, TrBrushBar, body_box);
  gtk_widget_class_bind_template_child(widget_class, TrBrushBar, morph_box);
  gtk_widget_class_bind_template_child(widget_class, TrBrushBar, size_box);
  gtk_widget_class_bind_template_child(widget_class, TrBrushBar, strength_box);
  gtk_widget_class_bind_template_child(widget_class, TrBrushBar, body);
  gtk_widget_class_bind_template_child(widget_class, TrBrushBar, morph);
  gtk_widget_class_bind_template_child(widget_class, TrBrushBar, lock);
  gtk_widget_class_bind_template_child(widget_class, TrBrushBar, mirror);
  gtk_widget_class_bind_template_child(widget_class, TrBrushBar, size);
  gtk_widget_class_bind_template_child(widget_class, TrBrushBar, strength);
  gtk_widget_class_bind_template_child(widget_class, TrBrushBar, legend);
  gtk_widget_class_bind_template_callback(widget_class, on_choice);
  gtk_widget_class_bind_template_callback(widget_class, on_setting);
}

static void tr_brush_bar_init(TrBrushBar *self)
{
  self->bodies = tr_indices_new();
  self->morphs = tr_indices_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_adjustment_configure(self->size, 0, TR_LEAST_BRUSH_RADIUS, TR_GREATEST_BRUSH_RADIUS, 2, 20,
                           0);
  gtk_drawing_area_set_draw_func(self->legend, draw_legend, NULL, NULL);
}
