/* Shows the editor's canvas, and passes events on to it. */
#include "src/draw/pick.h"
#include "src/editor/dressing.h"
#include "src/editor/key-pointer.h"
#include "src/editor/transport.h"
#include "src/editor/view.h"
#include "ui/field-entry.h"
#include "ui/panels.h"

/* A frame that comes later than this does not make the mechanism jump. */
#define LONGEST_TICK_SECONDS 0.1
#define ZOOM_PER_CLICK 1.2
#define ORBIT_THRESHOLD 8.0
/* Of the keyboard's pointer, in pixels. */
#define KEY_STEP 20.0
#define FINE_KEY_STEP 2.0

enum { POLISH_MILLISECONDS = 120 };

struct _TrCanvas {
  TrPanel parent;
  GtkOverlay *overlay;
  GtkWidget *area;
  GtkWidget *entry; /* for typing a value in place; may be NULL */
  cairo_surface_t *image;

  guint tick, polish;
  gint64 last_frame;
  /* The pointer reports far more often than frames come, so only its last place is acted on. */
  gboolean has_motion;
  TrVec3 motion;
  TrHeld held;

  TrVec3 panned;
  double pinched;
};

G_DEFINE_FINAL_TYPE(TrCanvas, tr_canvas, TR_TYPE_PANEL)

static gboolean on_still(gpointer user_data)
{
  TrCanvas *self = user_data;
  self->polish = 0;
  tr_editor_polish(tr_panel_editor(self));
  return G_SOURCE_REMOVE;
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data)
{
  TrCanvas *self = user_data;
  const int scale = gtk_widget_get_scale_factor(GTK_WIDGET(area));
  if (!self->image || cairo_image_surface_get_width(self->image) != width * scale ||
      cairo_image_surface_get_height(self->image) != height * scale) {
    cairo_surface_destroy(self->image);
    self->image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width * scale, height * scale);
  }
  cairo_t *image_cr = cairo_create(self->image);
  cairo_scale(image_cr, scale, scale);
  tr_editor_paint(tr_panel_editor(self), image_cr, tr_current_palette());
  cairo_destroy(image_cr);
  g_clear_handle_id(&self->polish, g_source_remove);
  if (tr_editor_wants_polish(tr_panel_editor(self)))
    self->polish = g_timeout_add(POLISH_MILLISECONDS, on_still, self);

  cairo_scale(cr, 1.0 / scale, 1.0 / scale);
  cairo_set_source_surface(cr, self->image, 0, 0);
  cairo_paint(cr);
}

static void on_resize(TrCanvas *self, int width, int height)
{
  tr_editor_resize(tr_panel_editor(self), width, height);
}

static void flush_motion(TrCanvas *self)
{
  if (!self->has_motion)
    return;
  self->has_motion = FALSE;
  tr_editor_move(tr_panel_editor(self), self->motion, self->held);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  TrCanvas *self = TR_CANVAS(widget);
  TrEditor *editor = tr_panel_editor(self);
  const gint64 now = gdk_frame_clock_get_frame_time(clock);
  const double seconds =
      self->last_frame ? (double)(now - self->last_frame) / G_TIME_SPAN_SECOND : 0;
  self->last_frame = now;
  flush_motion(self);
  if (tr_editor_wants_ticks(editor))
    tr_editor_tick(editor, fmin(seconds, LONGEST_TICK_SECONDS));
  if (tr_editor_wants_ticks(editor))
    return G_SOURCE_CONTINUE;
  self->tick = 0;
  return G_SOURCE_REMOVE;
}

static void start_ticking(TrCanvas *self)
{
  if (self->tick)
    return;
  self->last_frame = 0;
  self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrCanvas *self = TR_CANVAS(panel);
  const TrEditor *editor = tr_panel_editor(self);
  gtk_widget_queue_draw(self->area);
  if (tr_editor_wants_ticks(editor))
    start_ticking(self);
  if (changed & TR_CHANGED_TOOL)
    gtk_widget_set_cursor_from_name(self->area, tr_editor_has_tool(editor) ? "crosshair" : NULL);
}

static void on_motion(TrCanvas *self, double x, double y, GtkEventController *controller)
{
  if (tr_panel_editor(self)->key_pointer.is_used)
    return;
  self->has_motion = TRUE;
  self->motion = tr_vec(x, y, 0);
  self->held = tr_held_keys(controller);
  start_ticking(self);
}

static void on_leave(TrCanvas *self)
{
  flush_motion(self);
  if (!tr_panel_editor(self)->key_pointer.is_used)
    tr_editor_leave(tr_panel_editor(self));
}

static void on_pressed(TrCanvas *self, int clicks, double x, double y, GtkGesture *gesture)
{
  gtk_widget_grab_focus(self->area);
  self->has_motion = FALSE;
  if (tr_panel_editor(self)->key_pointer.is_used)
    tr_editor_use_key_pointer(tr_panel_editor(self), FALSE);
  tr_editor_press(tr_panel_editor(self), tr_vec(x, y, 0), (guint)clicks, tr_held_keys(gesture));
}

static void on_drag_end(TrCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  TrVec3 start = {0};
  gtk_gesture_drag_get_start_point(gesture, &start.x, &start.y);
  self->has_motion = FALSE;
  tr_editor_release(tr_panel_editor(self), tr_add(start, tr_vec(dx, dy, 0)), tr_held_keys(gesture));
}

static void on_drag_update(TrCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  TrVec3 start = {0};
  gtk_gesture_drag_get_start_point(gesture, &start.x, &start.y);
  on_motion(self, start.x + dx, start.y + dy, GTK_EVENT_CONTROLLER(gesture));
}

static void on_orbit(TrCanvas *self, double dx, double dy)
{
  if (tr_length(self->panned) == 0 && hypot(dx, dy) < ORBIT_THRESHOLD)
    return;
  tr_editor_orbit(tr_panel_editor(self), tr_sub(tr_vec(dx, dy, 0), self->panned));
  self->panned = tr_vec(dx, dy, 0);
}

/* A click that did not orbit backs out of one thing. */
static void on_orbit_end(TrCanvas *self)
{
  if (tr_length(self->panned) == 0)
    tr_editor_key(tr_panel_editor(self), TR_KEY_ESCAPE);
}

static void on_pan_begin(TrCanvas *self)
{
  self->panned = tr_vec(0, 0, 0);
  self->pinched = 1;
}

static void on_pan(TrCanvas *self, double dx, double dy)
{
  tr_editor_pan(tr_panel_editor(self), tr_sub(tr_vec(dx, dy, 0), self->panned));
  self->panned = tr_vec(dx, dy, 0);
}

static void on_pinch(TrCanvas *self, double scale)
{
  tr_editor_zoom(tr_panel_editor(self), scale / self->pinched);
  self->pinched = scale;
}

/* A wheel zooms, and two fingers pan, or with Shift orbit. */
static gboolean on_scroll(TrCanvas *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  flush_motion(self);
  const gboolean is_wheel = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL;
  if (is_wheel || tr_held_keys(scroll) & TR_HOLD_NO_SNAP)
    tr_editor_zoom(tr_panel_editor(self), pow(ZOOM_PER_CLICK, is_wheel ? -dy : -dy / 20));
  else if (tr_held_keys(scroll) & TR_HOLD_EXTEND)
    tr_editor_orbit(tr_panel_editor(self), tr_vec(-dx, -dy, 0));
  else
    tr_editor_pan(tr_panel_editor(self), tr_vec(-dx, -dy, 0));
  return TRUE;
}

static gboolean work_key_pointer(TrEditor *editor, guint key, GdkModifierType state)
{
  const TrHeld fine = state & GDK_CONTROL_MASK ? TR_HOLD_NO_SNAP : 0;
  const gboolean is_shifted = (state & GDK_SHIFT_MASK) != 0;
  const TrVec3 way = tr_vec((key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                            (key == GDK_KEY_Down) - (key == GDK_KEY_Up), 0);
  if (tr_length(way) > 0)
    tr_key_pointer_move(editor, tr_scale(way, fine ? FINE_KEY_STEP : KEY_STEP), fine, is_shifted);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    tr_key_pointer_click(editor, fine | (is_shifted ? TR_HOLD_EXTEND : 0));
  else if (key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up)
    tr_key_pointer_visit(editor, key == GDK_KEY_Page_Down ? 1 : -1);
  else if (key == GDK_KEY_Escape)
    tr_editor_key(editor, TR_KEY_ESCAPE);
  else
    return FALSE;
  return TRUE;
}

static void on_key_released(TrCanvas *self, guint key)
{
  if (key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R)
    tr_key_pointer_let_go(tr_panel_editor(self));
}

static gboolean on_key(TrCanvas *self, guint key, guint code, GdkModifierType state)
{
  TrEditor *editor = tr_panel_editor(self);
  flush_motion(self);
  if (editor->key_pointer.is_used && work_key_pointer(editor, key, state))
    return TRUE;
  if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return FALSE;
  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    return tr_editor_key(editor, TR_KEY_ENTER);
  if (key == GDK_KEY_BackSpace)
    return tr_editor_key(editor, TR_KEY_BACKSPACE);
  /* Left alone, the arrows would move the focus. */
  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    return gtk_widget_activate_action(self->area,
                                      key == GDK_KEY_Left ? "win.step-back" : "win.step", NULL);
  return tr_editor_type(editor, gdk_keyval_to_unicode(key));
}

/* It is removed later: just now it is in the middle of losing the focus. */
static void on_focus(TrCanvas *self)
{
  if (self->entry)
    gtk_widget_set_visible(self->entry, FALSE);
}

void tr_canvas_edit_in_place(TrCanvas *self, TrId id, guint field)
{
  const TrEditor *editor = tr_panel_editor(self);
  const TrPicture picture = tr_editor_picture(editor, 0, tr_current_palette());
  const TrVec3 at = tr_pick_label_place(&picture, id);
  const gboolean is_text =
      field != TR_NAME_FIELD &&
      tr_document_get(editor->document, id)->kind->fields[field].type == TR_FIELD_TEXT;
  const int width = is_text ? 260 : 110;
  if (self->entry)
    gtk_overlay_remove_overlay(self->overlay, self->entry);
  self->entry = tr_field_entry_new(TR_PANEL(self), id, field);
  gtk_widget_add_css_class(self->entry, "in-place");
  g_object_set(self->entry, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, "width-request",
               width, "xalign", is_text ? 0.0 : 0.5, "margin-start",
               (int)fmax(0, fmin(at.x - (is_text ? 10 : width / 2), editor->canvas_width - width)),
               "margin-top",
               (int)fmax(0, fmin(at.y - (is_text ? 8 : 17), editor->camera.height - 36)), NULL);
  gtk_overlay_add_overlay(self->overlay, self->entry);
  gtk_widget_grab_focus(self->entry);
}

static gboolean grab_focus(GtkWidget *widget)
{
  return gtk_widget_grab_focus(TR_CANVAS(widget)->area);
}

static void tr_canvas_finalize(GObject *object)
{
  g_clear_handle_id(&TR_CANVAS(object)->polish, g_source_remove);
  cairo_surface_destroy(TR_CANVAS(object)->image);
  G_OBJECT_CLASS(tr_canvas_parent_class)->finalize(object);
}

static void tr_canvas_class_init(TrCanvasClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = tr_canvas_finalize;
  widget_class->grab_focus = grab_focus;
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_ALL;
  TR_PANEL_CLASS(class)->update = update;
  gtk_widget_class_set_template_from_resource(widget_class, TR_RESOURCE("canvas.ui"));
  gtk_widget_class_bind_template_child(widget_class, TrCanvas, overlay);
  gtk_widget_class_bind_template_child(widget_class, TrCanvas, area);
  gtk_widget_class_bind_template_callback(widget_class, on_resize);
  gtk_widget_class_bind_template_callback(widget_class, on_motion);
  gtk_widget_class_bind_template_callback(widget_class, on_leave);
  gtk_widget_class_bind_template_callback(widget_class, on_pressed);
  gtk_widget_class_bind_template_callback(widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback(widget_class, on_drag_end);
  gtk_widget_class_bind_template_callback(widget_class, on_orbit);
  gtk_widget_class_bind_template_callback(widget_class, on_orbit_end);
  gtk_widget_class_bind_template_callback(widget_class, on_pan_begin);
  gtk_widget_class_bind_template_callback(widget_class, on_pan);
  gtk_widget_class_bind_template_callback(widget_class, on_pinch);
  gtk_widget_class_bind_template_callback(widget_class, on_scroll);
  gtk_widget_class_bind_template_callback(widget_class, on_key);
  gtk_widget_class_bind_template_callback(widget_class, on_key_released);
  gtk_widget_class_bind_template_callback(widget_class, on_focus);
}

static void tr_canvas_init(TrCanvas *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->area), draw, self, NULL);
  tr_widget_follow_palette(self->area);
}
