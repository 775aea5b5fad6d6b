/* A button and a key for each kind that has a tool. */
#include "src/kinds/kinds.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

struct _TrToolPalette {
  TrPanel parent;
};

G_DEFINE_FINAL_TYPE(TrToolPalette, tr_tool_palette, TR_TYPE_PANEL)

static void add_tool(TrToolPalette *self, GtkShortcutController *keys, const TrKind *kind)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  gtk_box_append(GTK_BOX(box), tr_icon_widget_new(kind->icon, 18));
  gtk_box_append(GTK_BOX(box), gtk_label_new(_(kind->label)));
  GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", box, "has-frame", FALSE,
                                   "focus-on-click", FALSE, "action-name", "win.tool",
                                   "action-target", g_variant_new_string(kind->keyword), NULL);
  g_autofree char *tooltip = g_strdup_printf("%s (%c)", _(kind->help), g_ascii_toupper(kind->key));
  tr_widget_describe(button, _(kind->label), tooltip);
  gtk_box_append(GTK_BOX(self), button);
  gtk_shortcut_controller_add_shortcut(
      keys, gtk_shortcut_new_with_arguments(gtk_keyval_trigger_new((guint)kind->key, 0),
                                            gtk_named_action_new("win.tool"), "s", kind->keyword));
}

static void tr_tool_palette_class_init(TrToolPaletteClass *class)
{
}

static void tr_tool_palette_init(TrToolPalette *self)
{
  static const TrKind select = {.keyword = "",
                                .label = N_("Select"),
                                .help = N_("Select things, and drag them"),
                                .icon =
                                    "M4 2 L4 13 L7 10.3 L9 14.3 L10.8 13.4 L8.9 9.6 L12.7 9.4 Z",
                                .key = 's'};
  GtkShortcutController *keys = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());
  gtk_shortcut_controller_set_scope(keys, GTK_SHORTCUT_SCOPE_MANAGED);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(keys));
  add_tool(self, keys, &select);
  for (guint i = 0; tr_kinds[i]; i++) {
    if (tr_kinds[i] == &tr_kind_bar || tr_kinds[i] == &tr_kind_bone ||
        tr_kinds[i] == &tr_kind_point)
      gtk_box_append(GTK_BOX(self), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    if (tr_kinds[i]->key)
      add_tool(self, keys, tr_kinds[i]);
  }
}
