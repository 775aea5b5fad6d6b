#include "ui/panel.h"

#include "src/draw/icon.h"
#include "ui/toolkit.h"

typedef struct {
  TrEditor *editor;
  gboolean updating;
} TrPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(TrPanel, tr_panel, GTK_TYPE_BOX)

static void tr_panel_finalize(GObject *object)
{
  TrPanelPrivate *private = tr_panel_get_instance_private(TR_PANEL(object));
  g_clear_object(&private->editor);
  G_OBJECT_CLASS(tr_panel_parent_class)->finalize(object);
}

static void tr_panel_class_init(TrPanelClass *class)
{
  G_OBJECT_CLASS(class)->finalize = tr_panel_finalize;
}

static void tr_panel_init(TrPanel *self)
{
}

static void on_changed(TrPanel *self, TrChanged changed)
{
  TrPanelPrivate *private = tr_panel_get_instance_private(self);
  if (!(changed & TR_PANEL_GET_CLASS(self)->follows) || !tr_panel_acting_editor(self))
    return;
  private->updating = TRUE;
  TR_PANEL_GET_CLASS(self)->update(self, changed);
  private->updating = FALSE;
}

GPtrArray *tr_widget_tree(GtkWidget *root)
{
  GPtrArray *widgets = g_ptr_array_new();
  g_autoptr(GPtrArray) stack = g_ptr_array_new();
  g_ptr_array_add(stack, root);
  while (stack->len > 0) {
    GtkWidget *widget = g_ptr_array_steal_index(stack, stack->len - 1);
    g_ptr_array_add(widgets, widget);
    for (GtkWidget *child = gtk_widget_get_last_child(widget); child;
         child = gtk_widget_get_prev_sibling(child))
      g_ptr_array_add(stack, child);
  }
  return widgets;
}

void tr_panels_attach(GtkWidget *root, TrEditor *editor)
{
  g_autoptr(GPtrArray) widgets = tr_widget_tree(root);
  for (guint i = 0; i < widgets->len; i++) {
    GtkWidget *widget = g_ptr_array_index(widgets, i);
    if (!TR_IS_PANEL(widget))
      continue;
    TrPanelPrivate *private = tr_panel_get_instance_private(TR_PANEL(widget));
    private->editor = g_object_ref(editor);
    g_signal_connect_object(editor, "changed", G_CALLBACK(on_changed), widget, G_CONNECT_SWAPPED);
  }
}

TrEditor *tr_panel_editor(gpointer panel)
{
  const TrPanelPrivate *private = tr_panel_get_instance_private(TR_PANEL(panel));
  return private->editor;
}

TrEditor *tr_panel_acting_editor(gpointer panel)
{
  const TrPanelPrivate *private = tr_panel_get_instance_private(TR_PANEL(panel));
  return private->updating || !gtk_widget_get_root(GTK_WIDGET(panel)) ? NULL : private->editor;
}

void tr_panel_show(TrPanel *panel, gboolean is_shown)
{
  GtkWidget *self = GTK_WIDGET(panel);
  if (is_shown == gtk_widget_get_visible(self))
    return;
  gtk_widget_set_visible(self, is_shown);
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(self));
  if (focus && !gtk_widget_is_visible(focus))
    gtk_widget_activate_action(self, "win.focus-canvas", NULL);
}

void tr_box_clear(GtkBox *box)
{
  for (GtkWidget *child = NULL; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
    gtk_box_remove(box, child);
}

void tr_string_list_set(GtkStringList *list, const GPtrArray *strings)
{
  const guint n_before = g_list_model_get_n_items(G_LIST_MODEL(list));
  gboolean is_same = n_before == strings->len;
  for (guint i = 0; is_same && i < n_before; i++)
    is_same = g_str_equal(gtk_string_list_get_string(list, i), strings->pdata[i]);
  if (is_same)
    return;
  g_autofree const char **ended = g_new0(const char *, strings->len + 1);
  for (guint i = 0; i < strings->len; i++)
    ended[i] = strings->pdata[i];
  gtk_string_list_splice(list, 0, n_before, ended);
}

void tr_drop_down_set_labels(GtkDropDown *choice, const GPtrArray *labels)
{
  tr_string_list_set(GTK_STRING_LIST(gtk_drop_down_get_model(choice)), labels);
}

static void draw_icon(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer icon)
{
  tr_icon_paint(cr, icon, tr_vec(width / 2.0, height / 2.0, 0),
                gtk_drawing_area_get_content_width(area), tr_widget_text_colour(GTK_WIDGET(area)));
}

GtkWidget *tr_icon_widget_new(const char *icon, int size)
{
  GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", size, "content-height",
                                 size, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_icon, (gpointer)icon, NULL);
  return area;
}

void tr_widget_describe(GtkWidget *widget, const char *name, const char *tooltip)
{
  gtk_widget_set_tooltip_text(widget, tooltip);
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

const TrPalette *tr_current_palette(void)
{
  AdwStyleManager *style = adw_style_manager_get_default();
  const gboolean is_stark = adw_style_manager_get_high_contrast(style);
  if (adw_style_manager_get_dark(style))
    return is_stark ? &tr_palette_stark_dark : &tr_palette_dark;
  return is_stark ? &tr_palette_stark_light : &tr_palette_light;
}

void tr_widget_follow_palette(GtkWidget *widget)
{
  g_signal_connect_object(adw_style_manager_get_default(), "notify",
                          G_CALLBACK(gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}

GtkWidget *tr_key_label_new(const char *accelerator)
{
  guint key = 0;
  GdkModifierType modifiers = 0;
  gtk_accelerator_parse(accelerator, &key, &modifiers);
  g_autofree char *text = gtk_accelerator_get_label(key, modifiers);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "can-target", FALSE, "valign",
                                  GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class(label, "key-label");
  return label;
}

void tr_close_on_escape(GtkWindow *window)
{
  GtkEventController *keys = gtk_shortcut_controller_new();
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(keys),
      gtk_shortcut_new(gtk_shortcut_trigger_parse_string("Escape|<Control>w"),
                       gtk_named_action_new("window.close")));
  gtk_widget_add_controller(GTK_WIDGET(window), keys);
}

void tr_scroller_take_keys(GtkScrolledWindow *scroller)
{
  GtkEventController *keys = gtk_shortcut_controller_new();
  for (guint down = 0; down < 2; down++)
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new_with_arguments(gtk_keyval_trigger_new(down ? GDK_KEY_Down : GDK_KEY_Up, 0),
                                        gtk_signal_action_new("scroll-child"), "(ib)",
                                        down ? GTK_SCROLL_STEP_FORWARD : GTK_SCROLL_STEP_BACKWARD,
                                        FALSE));
  gtk_widget_add_controller(GTK_WIDGET(scroller), keys);
}

TrHeld tr_held_keys(gpointer controller)
{
  const GdkModifierType state = gtk_event_controller_get_current_event_state(controller);
  return (state & GDK_SHIFT_MASK ? TR_HOLD_EXTEND : 0) |
         (state & GDK_CONTROL_MASK ? TR_HOLD_NO_SNAP : 0);
}
