/* What the tool wants next, and how the scene stands. */
#include "src/editor/status.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

struct _TrStatusLine {
  TrPanel parent;
  GtkLabel *hint, *summary;
  gint64 last_summary;
};

G_DEFINE_FINAL_TYPE(TrStatusLine, tr_status_line, TR_TYPE_PANEL)

static void update(TrPanel *panel, TrChanged changed)
{
  TrStatusLine *self = TR_STATUS_LINE(panel);
  /* A time that changed every frame could not be read. */
  const gint64 now = g_get_monotonic_time();
  if (changed == TR_CHANGED_POSE && now - self->last_summary < G_TIME_SPAN_SECOND / 2)
    return;
  self->last_summary = now;
  g_autofree char *hint = tr_editor_hint(tr_panel_editor(self));
  g_autofree char *summary = tr_editor_summary(tr_panel_editor(self));
  gtk_label_set_text(self->hint, hint);
  gtk_label_set_text(self->summary, summary);
}

static void tr_status_line_class_init(TrStatusLineClass *class)
{
  TR_PANEL_CLASS(class)->follows =
      TR_CHANGED_TOOL | TR_CHANGED_ANALYSIS | TR_CHANGED_POSE | TR_CHANGED_SKINS;
  TR_PANEL_CLASS(class)->update = update;
}

static void tr_status_line_init(TrStatusLine *self)
{
  self->hint = g_object_new(GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0, "ellipsize",
                            PANGO_ELLIPSIZE_END, NULL);
  self->summary = g_object_new(
      GTK_TYPE_LABEL, "tooltip-text",
      _("Freedoms are counted with the drivers off. Open joints can move, and solid ones cannot"),
      NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->summary), "numeric");
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->hint));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->summary));
}
