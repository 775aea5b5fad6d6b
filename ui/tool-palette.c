/* A button and a key for each kind that has a tool, or in Skin mode for each of its tools. */
#include "src/editor/skin-tools.h"
#include "src/kinds/kinds.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

struct _TrToolPalette {
  TrPanel parent;
  GtkWidget *drawing, *skinning;
};

G_DEFINE_FINAL_TYPE(TrToolPalette, tr_tool_palette, TR_TYPE_PANEL)

typedef struct {
  const char *keyword, *label, *help, *icon;
  char key;
} Tool;

/* The key works only while the button is shown. */
static void add_tool(GtkWidget *page, Tool tool)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append(GTK_BOX(box), tr_icon_widget_new(tool.icon, 18));
  gtk_box_append(GTK_BOX(box), gtk_label_new(_(tool.label)));
  GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", box, "has-frame", FALSE,
                                   "focus-on-click", FALSE, "action-name", "win.tool",
                                   "action-target", g_variant_new_string(tool.keyword), NULL);
  g_autofree char *tooltip = g_strdup_printf("%s (%c)", _(tool.help), g_ascii_toupper(tool.key));
  tr_widget_describe(button, _(tool.label), tooltip);
  gtk_box_append(GTK_BOX(page), button);
  GtkShortcutController *keys = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());
  gtk_shortcut_controller_set_scope(keys, GTK_SHORTCUT_SCOPE_MANAGED);
  gtk_shortcut_controller_add_shortcut(
      keys, gtk_shortcut_new_with_arguments(gtk_keyval_trigger_new((guint)tool.key, 0),
                                            gtk_named_action_new("win.tool"), "s", tool.keyword));
  gtk_widget_add_controller(button, GTK_EVENT_CONTROLLER(keys));
}

static void add_separator(GtkWidget *page)
{
  gtk_box_append(GTK_BOX(page), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrToolPalette *self = TR_TOOL_PALETTE(panel);
  const gboolean skins = tr_panel_editor(self)->mode == TR_EDITOR_SKIN;
  gtk_stack_set_visible_child(GTK_STACK(gtk_widget_get_parent(self->drawing)),
                              skins ? self->skinning : self->drawing);
}

static void tr_tool_palette_class_init(TrToolPaletteClass *class)
{
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_TOOL;
  TR_PANEL_CLASS(class)->update = update;
}

static void tr_tool_palette_init(TrToolPalette *self)
{
  add_tool(GTK_WIDGET(self),
           (Tool){"", N_("Select"), N_("Select things, and drag them"),
                  "M4 2 L4 13 L7 10.3 L9 14.3 L10.8 13.4 L8.9 9.6 L12.7 9.4 Z", 's'});
  self->drawing = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  for (guint i = 0; tr_kinds[i]; i++) {
    const TrKind *kind = tr_kinds[i];
    if (kind == &tr_kind_bar || kind == &tr_kind_bone || kind == &tr_kind_point)
      add_separator(self->drawing);
    if (kind->key)
      add_tool(self->drawing,
               (Tool){kind->keyword, kind->label, kind->help, kind->icon, kind->key});
  }
  add_separator(self->drawing);
  gtk_box_append(GTK_BOX(self->drawing), g_object_new(tr_part_palette_get_type(), NULL));
  self->skinning = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  for (guint i = 0; tr_skin_tools[i]; i++) {
    const TrSkinTool *tool = tr_skin_tools[i];
    if (i == 0 || tool->settings != tr_skin_tools[i - 1]->settings)
      add_separator(self->skinning);
    add_tool(self->skinning, (Tool){tool->keyword, tool->label, tool->help, tool->icon, tool->key});
  }
  /* It is as wide as the wider page, so the canvas keeps still when the mode changes. */
  GtkStack *pages = GTK_STACK(gtk_stack_new());
  gtk_stack_add_child(pages, self->drawing);
  gtk_stack_add_child(pages, self->skinning);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(pages));
}
