/* Under the canvas: one capture, how it is read, and what follows it. */
#include "src/editor/capturing.h"
#include "src/kinds/timing.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

struct _TrCapturePanel {
  TrPanel parent;
  GtkDropDown *choice;
  GtkLabel *name, *summary, *notes;
  GtkWidget *switcher, *news, *locate, *add, *body;
  GtkStack *pages;
  GtkStackPage *bones_page, *markers_page;
  TrId shown;
};

G_DEFINE_FINAL_TYPE(TrCapturePanel, tr_capture_panel, TR_TYPE_PANEL)

static void on_chosen(TrCapturePanel *self)
{
  TrEditor *editor = tr_panel_acting_editor(self);
  guint row = gtk_drop_down_get_selected(self->choice);
  if (!editor)
    return;
  TR_FOREACH_RECORD (record, editor->document)
    if (tr_record_is_capture(record) && row-- == 0)
      tr_editor_choose_capture(editor, record->id);
}

static void list_captures(TrCapturePanel *self, const TrDocument *document, const TrRecord *shown)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  guint row = 0;
  TR_FOREACH_RECORD (record, document)
    if (tr_record_is_capture(record)) {
      row = record == shown ? names->len : row;
      g_ptr_array_add(names, record->name);
    }
  gtk_widget_set_visible(GTK_WIDGET(self->choice), names->len > 1);
  gtk_widget_set_visible(GTK_WIDGET(self->name), names->len <= 1);
  gtk_label_set_text(self->name, shown ? shown->name : _("No Capture"));
  tr_drop_down_set_labels(self->choice, names);
  gtk_drop_down_set_selected(self->choice, row);
}

static char *summary_of(const TrCapture *capture)
{
  return g_strdup_printf(ngettext("%u frame at %.4g a second, %.3g s",
                                  "%u frames at %.4g a second, %.3g s", capture->n_frames),
                         capture->n_frames, capture->rate, capture->n_frames / capture->rate);
}

static gboolean is_played(const TrFeed *feed)
{
  TR_FOREACH_RECORD (strip, feed->document)
    if (tr_strip_plays(strip, feed->record->name))
      return TRUE;
  return FALSE;
}

/* A sentence for each thing that is wrong with it or its file. */
static char *notes_of(const TrFeed *feed)
{
  g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
  TR_FOREACH_RECORD (record, feed->document) {
    char *complaint = tr_feed_complaint(feed, record);
    if (complaint)
      g_ptr_array_add(lines, complaint);
  }
  if (!is_played(feed))
    g_ptr_array_add(lines, g_strdup(_("No strip plays it, so changes here do not show. Add one "
                                      "from the timeline’s Clips menu.")));
  const GPtrArray *notes = tr_record_asset(feed->record)->notes;
  for (guint i = 0; i < notes->len && feed->capture->file; i++)
    g_ptr_array_add(lines, g_strdup(notes->pdata[i]));
  g_ptr_array_add(lines, NULL);
  return g_strjoinv(" ", (char **)lines->pdata);
}

static void show_pages(TrCapturePanel *self, const TrFeed *feed)
{
  const gboolean has_joints = tr_capture_has_skeleton(feed->capture);
  gtk_stack_page_set_visible(self->bones_page, has_joints);
  gtk_stack_page_set_visible(self->markers_page, feed->capture->markers->len > 0);
  if (self->shown == feed->record->id)
    return;
  const char *page = has_joints && feed->puppet.sticks.n > 0 ? "bones" : "signals";
  gtk_stack_set_visible_child_name(
      self->pages, feed->capture->fitted && feed->puppet.likeness > 0 ? "markers" : page);
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrCapturePanel *self = TR_CAPTURE_PANEL(panel);
  const TrEditor *editor = tr_panel_editor(self);
  tr_panel_show(panel, editor->timing.shows_captures && !editor->watch);
  if (!editor->timing.shows_captures || !(changed & (TR_CHANGED_DOCUMENT | TR_CHANGED_CAPTURE)))
    return;
  const TrRecord *record = tr_editor_capture(editor);
  g_autoptr(GError) error = NULL;
  g_autoptr(TrFeed) feed = record ? tr_feed_new(editor->document, record, &error) : NULL;
  g_autofree char *summary = feed ? summary_of(feed->capture) : NULL;
  g_autofree char *notes = feed ? notes_of(feed) : g_strdup(error ? error->message : "");
  list_captures(self, editor->document, record);
  gtk_label_set_text(self->summary,
                     record ? summary : _("Drop a BVH, AMC, C3D, TRC or CSV file on a character"));
  gtk_label_set_text(self->notes, notes);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->notes), notes);
  gtk_widget_set_visible(self->news, *notes || !record);
  gtk_widget_set_visible(self->add, !record);
  gtk_widget_set_visible(self->locate, record && !feed);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self->locate), "u",
                                   record ? record->id : TR_NONE);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(self->locate), "win.relink");
  gtk_widget_set_visible(self->body, feed != NULL);
  gtk_widget_set_visible(self->switcher, feed != NULL);
  if (feed)
    show_pages(self, feed);
  self->shown = feed ? record->id : TR_NONE;
}

static void tr_capture_panel_class_init(TrCapturePanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_DOCUMENT | TR_CHANGED_CAPTURE | TR_CHANGED_WATCH;
  TR_PANEL_CLASS(class)->update = update;
  g_type_ensure(tr_capture_settings_get_type());
  g_type_ensure(tr_bone_map_get_type());
  g_type_ensure(tr_marker_list_get_type());
  g_type_ensure(tr_signal_list_get_type());
  gtk_widget_class_set_template_from_resource(widget_class, TR_RESOURCE("capture-panel.ui"));
  gtk_widget_class_bind_template_child(widget_class, TrCapturePanel, choice);
  gtk_widget_class_bind_template_child(widget_class, TrCapturePanel, name);
  gtk_widget_class_bind_template_child(widget_class, TrCapturePanel, summary);
  gtk_widget_class_bind_template_child(widget_class, TrCapturePanel, notes);
  gtk_widget_class_bind_template_child(widget_class, TrCapturePanel, switcher);
  gtk_widget_class_bind_template_child(widget_class, TrCapturePanel, news);
  gtk_widget_class_bind_template_child(widget_class, TrCapturePanel, locate);
  gtk_widget_class_bind_template_child(widget_class, TrCapturePanel, add);
  gtk_widget_class_bind_template_child(widget_class, TrCapturePanel, body);
  gtk_widget_class_bind_template_child(widget_class, TrCapturePanel, pages);
  gtk_widget_class_bind_template_child(widget_class, TrCapturePanel, bones_page);
  gtk_widget_class_bind_template_child(widget_class, TrCapturePanel, markers_page);
  gtk_widget_class_bind_template_callback(widget_class, on_chosen);
}

static void tr_capture_panel_init(TrCapturePanel *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->shown = TR_NONE;
}
