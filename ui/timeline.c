/* The timeline panel: a toolbar over the sheet. */
#include "ui/timeline.h"

#include "src/editor/sheet-clips.h"
#include "src/editor/sheet-commands.h"
#include "src/model/number.h"

#include <glib/gi18n.h>

/* The second is for the header bar, the other bars and the least canvas. */
enum { LEAST_SHEET_HEIGHT = 80, HEIGHT_OF_THE_REST = 440 };

G_DEFINE_FINAL_TYPE(TrTimeline, tr_timeline, TR_TYPE_PANEL)

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data)
{
  TrTimeline *self = user_data;
  tr_sheet_resize(self->sheet, width, height);
  tr_sheet_paint(self->sheet, cr, tr_current_palette());
}

static void on_setting(TrTimeline *self, GtkSpinButton *spin)
{
  if (!tr_panel_acting_editor(self))
    return;
  const struct {
    GtkSpinButton *spin;
    TrSceneField field;
  } settings[] = {{self->start, TR_SCENE_START},
                  {self->end, TR_SCENE_END},
                  {self->fps, TR_SCENE_FPS},
                  {self->hold, TR_SCENE_HOLD}};
  for (guint i = 0; i < G_N_ELEMENTS(settings); i++)
    if (settings[i].spin == spin)
      tr_sheet_set_setting(self->sheet, settings[i].field, gtk_spin_button_get_value(spin));
}

/* Without trailing zeros. */
static gboolean on_write_rate(GtkSpinButton *spin)
{
  g_autofree char *text = g_strdup_printf("%g", gtk_spin_button_get_value(spin));
  if (!g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(spin))))
    gtk_editable_set_text(GTK_EDITABLE(spin), text);
  return TRUE;
}

static void show_settings(TrTimeline *self, const TrDocument *document)
{
  const TrLoop loop = tr_sheet_loop(self->sheet);
  const double fps = tr_scene_setting(document, TR_SCENE_FPS);
  gtk_spin_button_set_value(self->start, loop.start);
  gtk_spin_button_set_value(self->end, loop.end);
  gtk_spin_button_set_value(self->fps, fps);
  gtk_spin_button_set_value(self->hold, tr_scene_setting(document, TR_SCENE_HOLD));
  g_autofree char *label = g_strdup_printf(
      tr_scene_setting(document, TR_SCENE_HOLD) == 2 ? _("%s fps, twos") : _("%s fps"),
      tr_number_short(fps, 2).text);
  gtk_menu_button_set_label(self->settings, label);
}

static void focus_sheet(TrTimeline *self)
{
  gtk_widget_grab_focus(self->area);
}

static void on_clip_name(TrTimeline *self)
{
  g_autoptr(GError) error = NULL;
  if (tr_sheet_rename_clip(self->sheet, gtk_editable_get_text(GTK_EDITABLE(self->clip_name)),
                           &error))
    focus_sheet(self);
  else
    tr_editor_say(tr_panel_editor(self), error->message);
}

static gboolean on_clip_name_key(TrTimeline *self, guint key)
{
  if (key == GDK_KEY_Escape)
    focus_sheet(self);
  return key == GDK_KEY_Escape;
}

static void hide_clip_name(TrTimeline *self)
{
  gtk_widget_set_visible(self->clip_name, FALSE);
}

/* In the window, as the grip itself moves with the drag. */
static double pointer_y(GtkEventController *controller)
{
  GdkEvent *event = gtk_event_controller_get_current_event(controller);
  TrVec3 at = {0};
  if (event)
    gdk_event_get_position(event, &at.x, &at.y);
  return at.y;
}

static void on_grip(TrTimeline *self, double x, double y, GtkEventController *controller)
{
  self->gripped = gtk_widget_get_height(self->area) + pointer_y(controller);
}

static void on_grip_drag(TrTimeline *self, double dx, double dy, GtkEventController *controller)
{
  const int most =
      gtk_widget_get_height(GTK_WIDGET(gtk_widget_get_root(self->area))) - HEIGHT_OF_THE_REST;
  gtk_drawing_area_set_content_height(
      GTK_DRAWING_AREA(self->area),
      (int)fmax(fmin(self->gripped - pointer_y(controller), most), LEAST_SHEET_HEIGHT));
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrTimeline *self = TR_TIMELINE(panel);
  TrEditor *editor = tr_panel_editor(self);
  if (!self->sheet)
    self->sheet = tr_sheet_new(editor);
  tr_sheet_follow(self->sheet, changed);
  const gboolean is_shown = editor->timing.is_open && !editor->watch;
  const gboolean was_shown = gtk_widget_get_visible(GTK_WIDGET(self));
  gtk_widget_set_visible(GTK_WIDGET(self), is_shown);
  if (!is_shown)
    return;
  gtk_widget_queue_draw(self->area);
  if (was_shown && !(changed & (TR_CHANGED_DOCUMENT | TR_CHANGED_SELECTION | TR_CHANGED_SKINS |
                                TR_CHANGED_TOOL)))
    return;
  if (changed & TR_CHANGED_SELECTION && gtk_widget_get_visible(self->clip_name))
    focus_sheet(self);
  tr_sheet_load(self->sheet);
  show_settings(self, editor->document);
  tr_timeline_update_actions(self);
}

static void tr_timeline_finalize(GObject *object)
{
  g_clear_pointer(&TR_TIMELINE(object)->sheet, tr_sheet_free);
  g_object_unref(TR_TIMELINE(object)->actions);
  G_OBJECT_CLASS(tr_timeline_parent_class)->finalize(object);
}

static void tr_timeline_class_init(TrTimelineClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = tr_timeline_finalize;
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_ALL & ~(TR_CHANGED_VIEW | TR_CHANGED_POSE);
  TR_PANEL_CLASS(class)->update = update;
  gtk_widget_class_set_template_from_resource(widget_class, TR_RESOURCE("timeline.ui"));
  gtk_widget_class_bind_template_child(widget_class, TrTimeline, grip);
  gtk_widget_class_bind_template_child(widget_class, TrTimeline, area);
  gtk_widget_class_bind_template_child(widget_class, TrTimeline, clip_name);
  gtk_widget_class_bind_template_child(widget_class, TrTimeline, settings);
  gtk_widget_class_bind_template_child(widget_class, TrTimeline, start);
  gtk_widget_class_bind_template_child(widget_class, TrTimeline, end);
  gtk_widget_class_bind_template_child(widget_class, TrTimeline, fps);
  gtk_widget_class_bind_template_child(widget_class, TrTimeline, hold);
  gtk_widget_class_bind_template_child(widget_class, TrTimeline, reels);
  gtk_widget_class_bind_template_callback(widget_class, on_setting);
  gtk_widget_class_bind_template_callback(widget_class, on_write_rate);
  gtk_widget_class_bind_template_callback(widget_class, on_clip_name);
  gtk_widget_class_bind_template_callback(widget_class, on_clip_name_key);
  gtk_widget_class_bind_template_callback(widget_class, hide_clip_name);
  gtk_widget_class_bind_template_callback(widget_class, focus_sheet);
  gtk_widget_class_bind_template_callback(widget_class, on_grip);
  gtk_widget_class_bind_template_callback(widget_class, on_grip_drag);
}

static void tr_timeline_init(TrTimeline *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_widget_set_cursor_from_name(self->grip, "ns-resize");
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->area), draw, self, NULL);
  tr_widget_follow_palette(self->area);
  tr_timeline_add_events(self);
  tr_timeline_add_actions(self);
}
