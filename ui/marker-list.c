/* How far each marker is from its place on the fitted skeleton. */
#include "src/editor/capturing.h"
#include "src/kinds/kinds.h"
#include "ui/name-list.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

enum { ERROR_CHARACTERS = 19 };

struct _TrMarkerList {
  TrPanel parent;
  GtkListView *list;
  GtkLabel *total;
  GtkWidget *add_markers;
  TrCapture *capture; /* may be NULL */
  double millimetres; /* in one of its units */
  double worst;       /* of the markers' usual errors */
};

G_DEFINE_FINAL_TYPE(TrMarkerList, tr_marker_list, TR_TYPE_PANEL)

static void make_row(TrPanel *panel, GtkBox *row)
{
  GtkWidget *bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL);
  tr_widget_describe(bar, _("Error of the fit"), NULL);
  gtk_box_append(row, bar);
  GtkWidget *error =
      g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", ERROR_CHARACTERS, NULL);
  gtk_widget_add_css_class(error, "numeric");
  gtk_box_append(row, error);
}

static void show_row(TrPanel *panel, GtkBox *row, guint index)
{
  const TrMarkerList *self = TR_MARKER_LIST(panel);
  if (!self->capture || index >= self->capture->markers->len)
    return;
  const TrMarker *marker = tr_capture_marker(self->capture, index);
  const gboolean is_fitted = marker->joint != TR_NONE;
  GtkWidget *error = gtk_widget_get_last_child(GTK_WIDGET(row));
  GtkWidget *bar = gtk_widget_get_prev_sibling(error);
  g_autofree char *text =
      g_strdup_printf(_("%.1f mm, at worst %.0f"), self->millimetres * marker->rms_error,
                      self->millimetres * marker->worst_error);
  g_autofree char *tooltip =
      is_fitted ? g_strdup_printf(_("It rides on %s"),
                                  tr_capture_joint(self->capture->fitted, marker->joint)->name)
                : NULL;
  gtk_label_set_text(GTK_LABEL(error), is_fitted ? text : _("Not fitted"));
  gtk_widget_set_tooltip_text(GTK_WIDGET(row), tooltip);
  gtk_widget_set_visible(bar, is_fitted);
  gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(bar),
                                is_fitted && self->worst > 0 ? marker->rms_error / self->worst : 0);
}

static void on_add_markers(TrMarkerList *self)
{
  tr_editor_add_markers(tr_panel_editor(self));
}

static gboolean has_points(const TrFeed *feed)
{
  TR_FOREACH_RECORD (track, feed->document)
    if (track->kind == &tr_kind_track && track->operands[0] == feed->record->id &&
        g_str_equal(track->values[TR_TRACK_CHANNEL].text,
                    tr_document_get(feed->document, track->operands[1])->name))
      return TRUE;
  return FALSE;
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrMarkerList *self = TR_MARKER_LIST(panel);
  g_autoptr(TrFeed) feed = tr_editor_feed(tr_panel_editor(self));
  g_clear_pointer(&self->capture, tr_capture_unref);
  if (!feed)
    return;
  self->capture = tr_capture_ref(feed->capture);
  self->millimetres = 1000 * feed->treatment.bearing.unit;
  self->worst = 0;
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  double squares = 0;
  guint n_fitted = 0;
  for (guint m = 0; m < feed->capture->markers->len; m++) {
    const TrMarker *marker = tr_capture_marker(feed->capture, m);
    g_ptr_array_add(names, marker->name);
    self->worst = fmax(self->worst, marker->rms_error);
    squares += marker->joint == TR_NONE ? 0 : pow(marker->rms_error, 2);
    n_fitted += marker->joint != TR_NONE;
  }
  tr_name_list_update(self->list, names);
  g_autofree char *total =
      n_fitted > 0 ? g_strdup_printf(_("%u of %u fitted, to %.1f mm RMS"), n_fitted, names->len,
                                     self->millimetres * sqrt(squares / n_fitted))
                   : g_strdup(feed->capture->misfit);
  gtk_label_set_text(self->total, total);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->total), total);
  gtk_widget_set_visible(self->add_markers, !has_points(feed));
}

static void tr_marker_list_finalize(GObject *object)
{
  tr_capture_unref(TR_MARKER_LIST(object)->capture);
  G_OBJECT_CLASS(tr_marker_list_parent_class)->finalize(object);
}

static void tr_marker_list_class_init(TrMarkerListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = tr_marker_list_finalize;
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_DOCUMENT | TR_CHANGED_CAPTURE;
  TR_PANEL_CLASS(class)->update = update;
  gtk_widget_class_set_template_from_resource(widget_class, TR_RESOURCE("marker-list.ui"));
  gtk_widget_class_bind_template_child(widget_class, TrMarkerList, list);
  gtk_widget_class_bind_template_child(widget_class, TrMarkerList, total);
  gtk_widget_class_bind_template_child(widget_class, TrMarkerList, add_markers);
  gtk_widget_class_bind_template_callback(widget_class, on_add_markers);
}

static void tr_marker_list_init(TrMarkerList *self)
{
  static const TrRowSteps steps = {make_row, show_row};
  gtk_widget_init_template(GTK_WIDGET(self));
  tr_name_list_init(self->list, TR_PANEL(self), &steps);
}
