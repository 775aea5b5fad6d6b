/* A panel is a part of the window that shows the editor and acts on it. */
#pragma once

#include "src/editor/editor.h"
#include "src/editor/gesture.h"

#include <adwaita.h>

#define TR_RESOURCE(name) "/org/trammel/Trammel/" name

#define TR_TYPE_PANEL (tr_panel_get_type())
G_DECLARE_DERIVABLE_TYPE(TrPanel, tr_panel, TR, PANEL, GtkBox)

struct _TrPanelClass {
  GtkBoxClass parent_class;
  TrChanged follows;
  void (*update)(TrPanel *panel, TrChanged changed);
};

/* Gives the editor to every panel under a widget. */
void tr_panels_attach(GtkWidget *root, TrEditor *editor);

/* NULL while the panel is updating itself or has left the window, so that a widget's signal then
 * is not taken for the user's doing. */
TrEditor *tr_panel_acting_editor(gpointer panel);
TrEditor *tr_panel_editor(gpointer panel);
/* Focus that it hides goes back to the canvas, so that Space still plays. */
void tr_panel_show(TrPanel *panel, gboolean is_shown);

/* A widget and all that are under it, in the order of reading. */
GPtrArray *tr_widget_tree(GtkWidget *root);
void tr_box_clear(GtkBox *box);
/* These take an array of strings. The same ones again change nothing. */
void tr_string_list_set(GtkStringList *list, const GPtrArray *strings);
void tr_drop_down_set_labels(GtkDropDown *choice, const GPtrArray *labels);
/* One of a kind's icons, in the colour of text. */
GtkWidget *tr_icon_widget_new(const char *icon, int size);
/* Sets the tooltip, and the name that a screen reader says. */
void tr_widget_describe(GtkWidget *widget, const char *name, const char *tooltip);
const TrPalette *tr_current_palette(void);
/* Draws it again when that changes. */
void tr_widget_follow_palette(GtkWidget *widget);
/* Shows a key, such as "<Control>k", in the user's language. */
GtkWidget *tr_key_label_new(const char *accelerator);
void tr_close_on_escape(GtkWindow *window);
/* Up and Down scroll it, instead of moving the focus. */
void tr_scroller_take_keys(GtkScrolledWindow *scroller);

/* The modifiers of an event controller's present event. */
TrHeld tr_held_keys(gpointer controller);
