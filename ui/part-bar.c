/* Says that a part is being edited, and leads back to the scene. */
#include "src/editor/part-editing.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

struct _TrPartBar {
  TrPanel parent;
  GtkLabel *title;
};

G_DEFINE_FINAL_TYPE(TrPartBar, tr_part_bar, TR_TYPE_PANEL)

static void update(TrPanel *panel, TrChanged changed)
{
  const TrOpenPart *open_part = tr_panel_editor(panel)->open_part;
  tr_panel_show(panel, open_part != NULL);
  if (!open_part)
    return;
  g_autofree char *title =
      g_strdup_printf(_("Editing the part “%s”. Select a point to make it a port"),
                      tr_document_get(open_part->scene, open_part->part)->name);
  gtk_label_set_text(TR_PART_BAR(panel)->title, title);
}

static void tr_part_bar_class_init(TrPartBarClass *class)
{
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_DOCUMENT;
  TR_PANEL_CLASS(class)->update = update;
  gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), TR_RESOURCE("part-bar.ui"));
  gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(class), TrPartBar, title);
}

static void tr_part_bar_init(TrPartBar *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
