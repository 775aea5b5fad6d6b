#include "ui/window.h"

#include "src/editor/capturing.h"
#include "src/editor/job.h"
#include "src/kinds/kinds.h"
#include "ui/gallery.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

enum { NOTICE_SECONDS = 5, MOST_POSES_IN_MENU = 12 };

G_DEFINE_FINAL_TYPE(TrWindow, tr_window, ADW_TYPE_APPLICATION_WINDOW)

gboolean tr_window_is_editing(const TrWindow *self)
{
  return g_strcmp0(gtk_stack_get_visible_child_name(self->pages), "editor") == 0;
}

void tr_window_show_editor(TrWindow *self)
{
  gtk_stack_set_visible_child_name(self->pages, "editor");
  gtk_widget_grab_focus(self->canvas);
}

char *tr_window_scene_name(const TrWindow *self)
{
  if (!self->editor->path)
    return g_strdup(self->example ? self->example : _("Untitled"));
  char *name = g_filename_display_basename(self->editor->path);
  if (g_str_has_suffix(name, ".trammel"))
    *strrchr(name, '.') = '\0';
  return name;
}

static void show_title(TrWindow *self)
{
  g_autofree char *name = tr_window_scene_name(self);
  g_autofree char *marked =
      g_strconcat(tr_editor_is_modified(self->editor) ? "• " : "", name, NULL);
  g_autofree char *title = g_strdup_printf(_("%s – Trammel"), marked);
  gtk_label_set_text(self->scene_name, marked);
  gtk_window_set_title(GTK_WINDOW(self), tr_window_is_editing(self) ? title : _("Trammel"));
}

static void list_poses(TrWindow *self)
{
  g_menu_remove_all(self->pose_menu);
  TR_FOREACH_RECORD (record, self->editor->document) {
    if (record->kind != &tr_kind_pose || !record->name ||
        g_menu_model_get_n_items(G_MENU_MODEL(self->pose_menu)) == MOST_POSES_IN_MENU)
      continue;
    /* A single underscore would mark a mnemonic. */
    g_autoptr(GString) name = g_string_new(record->name);
    g_string_replace(name, "_", "__", 0);
    g_autofree char *label = g_strdup_printf(_("Take Pose “%s”"), name->str);
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
    g_menu_item_set_action_and_target(item, "win.pose", "u", record->id);
    g_menu_append_item(self->pose_menu, item);
  }
}

static void on_changed(TrWindow *self, TrChanged changed)
{
  if (changed & TR_CHANGED_DOCUMENT) {
    show_title(self);
    list_poses(self);
    gtk_revealer_set_reveal_child(self->notice, FALSE);
  }
  if (changed != TR_CHANGED_VIEW && changed != TR_CHANGED_POSE &&
      changed != (TR_CHANGED_POSE | TR_CHANGED_TIMING))
    tr_window_update_actions(self);
}

static void on_page_changed(TrWindow *self)
{
  if (self->editor)
    on_changed(self, TR_CHANGED_DOCUMENT);
}

static gboolean on_notice_timeout(gpointer user_data)
{
  TrWindow *self = user_data;
  self->notice_timeout = 0;
  gtk_revealer_set_reveal_child(self->notice, FALSE);
  return G_SOURCE_REMOVE;
}

/* Not a toast: those queue up and cut long text short, and in libadwaita 1.2 replacing one while it
 * slides in can crash. */
static void on_message(TrWindow *self, const char *message)
{
  gtk_label_set_text(self->notice_text, message);
  gtk_revealer_set_reveal_child(self->notice, TRUE);
  g_clear_handle_id(&self->notice_timeout, g_source_remove);
  self->notice_timeout = g_timeout_add_seconds(NOTICE_SECONDS, on_notice_timeout, self);
}

static gboolean on_drop(TrWindow *self, const GValue *value, double x, double y)
{
  graphene_point_t at = GRAPHENE_POINT_INIT((float)x, (float)y);
  self->aimed_at = gtk_widget_compute_point(GTK_WIDGET(self), self->canvas, &at, &at)
                       ? tr_editor_bone_near(self->editor, tr_vec(at.x, at.y, 0))
                       : TR_NONE;
  tr_window_open(self, g_value_get_object(value), TRUE);
  return TRUE;
}

static void close_for_good(TrWindow *self, const char *argument)
{
  tr_recovery_discard(self->recovery);
  gtk_window_destroy(GTK_WINDOW(self));
}

static gboolean close_request(GtkWindow *window)
{
  tr_window_guard(TR_WINDOW(window), close_for_good, NULL);
  return TRUE;
}

static void tr_window_dispose(GObject *object)
{
  TrWindow *self = TR_WINDOW(object);
  tr_window_stop_autosave(self);
  g_clear_handle_id(&self->notice_timeout, g_source_remove);
  if (self->editor) {
    g_signal_handlers_disconnect_by_data(self->editor, self);
    tr_job_cancel(&self->editor->reading);
    tr_job_cancel(&self->editor->dressing);
    tr_job_cancel(&self->editor->exporting);
  }
  g_clear_pointer(&self->help, gtk_window_destroy);
  g_clear_pointer(&self->incoming, tr_document_free);
  g_clear_object(&self->editor);
  g_clear_pointer(&self->example, g_free);
  g_clear_pointer(&self->source, g_free);
  g_clear_pointer(&self->deed_argument, g_free);
  G_OBJECT_CLASS(tr_window_parent_class)->dispose(object);
}

static void tr_window_class_init(TrWindowClass *class)
{
  const GType parts[] = {
      tr_canvas_get_type(),        tr_tool_palette_get_type(), tr_offer_bar_get_type(),
      tr_trouble_get_type(),       tr_outline_get_type(),      tr_inspector_get_type(),
      tr_parameters_get_type(),    tr_play_bar_get_type(),     tr_solver_panel_get_type(),
      tr_status_line_get_type(),   tr_gallery_get_type(),      tr_timeline_get_type(),
      tr_brush_bar_get_type(),     tr_skin_card_get_type(),    tr_progress_card_get_type(),
      tr_capture_panel_get_type(), tr_plot_panel_get_type(),   tr_synthesis_panel_get_type(),
      tr_part_bar_get_type()};
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    g_type_ensure(parts[i]);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = tr_window_dispose;
  GTK_WINDOW_CLASS(class)->close_request = close_request;
  gtk_widget_class_set_template_from_resource(widget_class, TR_RESOURCE("window.ui"));
  gtk_widget_class_bind_template_child(widget_class, TrWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, TrWindow, notice);
  gtk_widget_class_bind_template_child(widget_class, TrWindow, notice_text);
  gtk_widget_class_bind_template_child(widget_class, TrWindow, scene_name);
  gtk_widget_class_bind_template_child(widget_class, TrWindow, canvas);
  gtk_widget_class_bind_template_child(widget_class, TrWindow, outline);
  gtk_widget_class_bind_template_child(widget_class, TrWindow, recent_menu);
  gtk_widget_class_bind_template_child(widget_class, TrWindow, pose_menu);
  gtk_widget_class_bind_template_callback(widget_class, on_page_changed);
}

static void tr_window_init(TrWindow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->editor = tr_editor_new();
  tr_window_add_open_actions(self);
  tr_window_add_save_actions(self);
  tr_window_add_export_actions(self);
  tr_window_add_help_actions(self);
  tr_window_add_keys(self);
  tr_window_follow_recent(self);
  tr_window_remember_size(self);
  tr_window_add_edit_actions(self);
  tr_window_start_autosave(self);
  tr_panels_attach(GTK_WIDGET(self), self->editor);
  g_signal_connect_swapped(self->editor, "changed", G_CALLBACK(on_changed), self);
  g_signal_connect_swapped(self->editor, "message", G_CALLBACK(on_message), self);
  g_signal_connect_object(self->editor, "wants-text", G_CALLBACK(tr_canvas_edit_in_place),
                          self->canvas, G_CONNECT_SWAPPED);
  tr_editor_notify(self->editor, TR_CHANGED_ALL);

  GtkDropTarget *drop = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
  g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));
}

TrWindow *tr_window_new(GtkApplication *application)
{
  return g_object_new(TR_TYPE_WINDOW, "application", application, NULL);
}
