/* Shows long work, and cancels it. Work that is soon over never shows. */
#include "src/editor/job.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

enum { LOOK_MILLISECONDS = 200 };

struct _TrProgressCard {
  TrPanel parent;
  GtkProgressBar *bar;
  guint timeout;
};

G_DEFINE_FINAL_TYPE(TrProgressCard, tr_progress_card, TR_TYPE_PANEL)

static gboolean on_timeout(gpointer user_data)
{
  TrProgressCard *self = user_data;
  TrJob *job = tr_editor_job(tr_panel_editor(self));
  gtk_widget_set_visible(GTK_WIDGET(self), job != NULL);
  if (!job) {
    self->timeout = 0;
    return G_SOURCE_REMOVE;
  }
  gtk_progress_bar_set_text(self->bar, job->label);
  gtk_progress_bar_set_fraction(self->bar, g_atomic_int_get(&job->progress.thousandths) / 1000.0);
  return G_SOURCE_CONTINUE;
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrProgressCard *self = TR_PROGRESS_CARD(panel);
  if (!tr_editor_job(tr_panel_editor(self))) {
    g_clear_handle_id(&self->timeout, g_source_remove);
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
  } else if (!self->timeout) {
    self->timeout = g_timeout_add(LOOK_MILLISECONDS, on_timeout, self);
  }
}

static void tr_progress_card_dispose(GObject *object)
{
  g_clear_handle_id(&TR_PROGRESS_CARD(object)->timeout, g_source_remove);
  G_OBJECT_CLASS(tr_progress_card_parent_class)->dispose(object);
}

static void tr_progress_card_class_init(TrProgressCardClass *class)
{
  G_OBJECT_CLASS(class)->dispose = tr_progress_card_dispose;
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_SKINS | TR_CHANGED_DOCUMENT;
  TR_PANEL_CLASS(class)->update = update;
}

static void tr_progress_card_init(TrProgressCard *self)
{
  self->bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "show-text", TRUE, "ellipsize",
                           PANGO_ELLIPSIZE_MIDDLE, "width-request", 240, NULL);
  tr_widget_describe(GTK_WIDGET(self->bar), _("Progress"), NULL);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->bar));
  gtk_box_append(GTK_BOX(self), g_object_new(GTK_TYPE_BUTTON, "label", _("Cancel"), "action-name",
                                             "win.cancel-job", "focus-on-click", FALSE, "valign",
                                             GTK_ALIGN_CENTER, NULL));
}
