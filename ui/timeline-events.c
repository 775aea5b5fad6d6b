/* Passes the pointer on to the sheet. */
#include "ui/timeline.h"

#include <glib/gi18n.h>

#define ZOOM_PER_CLICK 1.25

enum { PIXELS_PER_CLICK = 2 * TR_SHEET_ROW_HEIGHT };

static void on_motion(TrTimeline *self, double x, double y)
{
  self->pointer = tr_vec(x, y, 0);
  if (self->sheet->drag.is_pressed)
    return;
  const TrSheetPart part = tr_sheet_hit(self->sheet, self->pointer).part;
  const gboolean is_end = part == TR_SHEET_LOOP_END || part == TR_SHEET_SELECTION_END ||
                          part == TR_SHEET_STRIP_END || part == TR_SHEET_BAR_END;
  gtk_widget_set_cursor_from_name(self->area, is_end ? "ew-resize" : NULL);
}

static const char *hint_for(const TrSheet *sheet, TrSheetPart part)
{
  switch (part) {
  case TR_SHEET_LOOP_END:
    return _("Drag to set which frames are played");
  case TR_SHEET_SELECTION_END:
    return _("Drag to stretch the selected keys in time");
  case TR_SHEET_STRIP_END:
    return _("Drag to trim or repeat, or with Shift to change the speed");
  case TR_SHEET_BAR_END:
    return _("Drag to change how long it lasts");
  case TR_SHEET_EXPANDER:
    return _("Show or hide its actions");
  case TR_SHEET_CURVE_HANDLE:
    return _("Drag to shape the curve, or with Shift to make a corner");
  case TR_SHEET_NAME:
    return sheet->shows_curves ? _("Click to show this curve alone, and again to show all") : NULL;
  default:
    return NULL;
  }
}

static gboolean on_tooltip(TrTimeline *self, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
  if (by_key || self->sheet->drag.is_pressed)
    return FALSE;
  const char *hint = hint_for(self->sheet, tr_sheet_hit(self->sheet, tr_vec(x, y, 0)).part);
  gtk_tooltip_set_text(tooltip, hint);
  return hint != NULL;
}

static void on_pressed(TrTimeline *self, int clicks, double x, double y, GtkGesture *gesture)
{
  gtk_widget_grab_focus(self->area);
  tr_sheet_press(self->sheet, tr_vec(x, y, 0), (guint)clicks, tr_held_keys(gesture));
  gtk_widget_queue_draw(self->area);
}

static void on_drag_update(TrTimeline *self, double dx, double dy, GtkGesture *gesture)
{
  tr_sheet_move(self->sheet, tr_add(self->sheet->drag.pressed, tr_vec(dx, dy, 0)),
                tr_held_keys(gesture));
  gtk_widget_queue_draw(self->area);
}

static void on_drag_end(TrTimeline *self, double dx, double dy, GtkGesture *gesture)
{
  tr_sheet_release(self->sheet, tr_add(self->sheet->drag.pressed, tr_vec(dx, dy, 0)),
                   tr_held_keys(gesture));
  gtk_widget_queue_draw(self->area);
}

static void on_cancel(TrTimeline *self)
{
  if (self->sheet && tr_sheet_cancel(self->sheet))
    gtk_widget_queue_draw(self->area);
}

static void on_pan_begin(TrTimeline *self)
{
  self->panned = tr_vec(0, 0, 0);
  self->pinched = 1;
}

static void on_pan(TrTimeline *self, double dx, double dy)
{
  tr_sheet_pan(self->sheet, tr_sub(tr_vec(dx, dy, 0), self->panned));
  self->panned = tr_vec(dx, dy, 0);
  gtk_widget_queue_draw(self->area);
}

static void on_pinch(TrTimeline *self, double scale)
{
  tr_sheet_zoom(self->sheet, self->pointer, tr_vec(scale / self->pinched, 1, 0));
  self->pinched = scale;
  gtk_widget_queue_draw(self->area);
}

static void turn_wheel(TrSheet *sheet, TrVec3 at, TrVec3 clicks, TrHeld held)
{
  const double factor = pow(ZOOM_PER_CLICK, -clicks.y);
  if (held & TR_HOLD_EXTEND || clicks.x != 0)
    tr_sheet_pan(sheet, tr_vec(-(clicks.x + clicks.y) * PIXELS_PER_CLICK, 0, 0));
  else if (!(held & TR_HOLD_NO_SNAP))
    tr_sheet_zoom(sheet, at, tr_vec(factor, 1, 0));
  else if (sheet->shows_curves)
    tr_sheet_zoom(sheet, at, tr_vec(1, factor, 0));
  else
    tr_sheet_scroll(sheet, clicks.y * PIXELS_PER_CLICK);
}

/* As on the canvas, a wheel zooms and two fingers pan. Over the names, both scroll. */
static gboolean on_scroll(TrTimeline *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  const gboolean is_wheel = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL;
  if (self->pointer.x < TR_SHEET_NAMES_WIDTH)
    tr_sheet_scroll(self->sheet, is_wheel ? dy * PIXELS_PER_CLICK : dy);
  else if (is_wheel)
    turn_wheel(self->sheet, self->pointer, tr_vec(dx, dy, 0), tr_held_keys(scroll));
  else if (tr_held_keys(scroll) & TR_HOLD_NO_SNAP)
    turn_wheel(self->sheet, self->pointer, tr_vec(0, dy / 20, 0), 0);
  else
    tr_sheet_pan(self->sheet, tr_vec(-dx, -dy, 0));
  gtk_widget_queue_draw(self->area);
  return TRUE;
}

static gboolean on_key(TrTimeline *self, guint key)
{
  gtk_widget_queue_draw(self->area);
  return key == GDK_KEY_Escape && tr_sheet_cancel(self->sheet);
}

static gpointer add(TrTimeline *self, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_swapped(controller, signal, handler, self);
  gtk_widget_add_controller(self->area, controller);
  return controller;
}

void tr_timeline_add_events(TrTimeline *self)
{
  add(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
  add(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
  add(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
      G_CALLBACK(on_scroll));
  add(self, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_pressed));
  GtkGesture *drag = add(self, gtk_gesture_drag_new(), "drag-update", G_CALLBACK(on_drag_update));
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
  g_signal_connect_swapped(drag, "cancel", G_CALLBACK(on_cancel), self);
  for (guint button = GDK_BUTTON_MIDDLE; button <= GDK_BUTTON_SECONDARY; button++) {
    GtkGestureSingle *pan = add(self, gtk_gesture_drag_new(), "drag-update", G_CALLBACK(on_pan));
    gtk_gesture_single_set_button(pan, button);
    g_signal_connect_swapped(pan, "drag-begin", G_CALLBACK(on_pan_begin), self);
  }
  GtkGesture *pinch = add(self, gtk_gesture_zoom_new(), "scale-changed", G_CALLBACK(on_pinch));
  g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pan_begin), self);
  g_signal_connect_swapped(self->area, "query-tooltip", G_CALLBACK(on_tooltip), self);
}
