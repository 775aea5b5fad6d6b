/* Which of the capture's joints each bone follows. */
#include "src/editor/capturing.h"
#include "src/model/names.h"
#include "ui/name-list.h"
#include "ui/panels.h"
#include "ui/window.h"

#include <glib/gi18n.h>

enum { CHOICE_WIDTH = 170 };

struct _TrBoneMap {
  TrPanel parent;
  GtkListView *list;
  GtkLabel *count;
  GtkWidget *add_actor, *files, *reset;
  GtkStringList *joints; /* after a row for none */
  GArray *rows;          /* by bone: the row that it has there */
};

G_DEFINE_FINAL_TYPE(TrBoneMap, tr_bone_map, TR_TYPE_PANEL)

static void on_chosen(TrBoneMap *self, GParamSpec *property, GtkWidget *choice)
{
  TrEditor *editor = tr_panel_acting_editor(self);
  const guint stick = tr_name_list_index(choice);
  const guint row = gtk_drop_down_get_selected(GTK_DROP_DOWN(choice));
  if (!editor || stick >= self->rows->len || row == GTK_INVALID_LIST_POSITION ||
      row == g_array_index(self->rows, guint, stick))
    return;
  tr_editor_map_bone(editor, stick, row - 1);
  gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
}

static void make_row(TrPanel *panel, GtkBox *row)
{
  GtkWidget *choice =
      gtk_drop_down_new(G_LIST_MODEL(g_object_ref(TR_BONE_MAP(panel)->joints)), NULL);
  gtk_widget_set_size_request(choice, CHOICE_WIDTH, -1);
  tr_widget_describe(choice, _("Joint"), _("The capture’s joint that this bone follows"));
  g_signal_connect_swapped(choice, "notify::selected", G_CALLBACK(on_chosen), panel);
  gtk_box_append(row, choice);
}

static void show_row(TrPanel *panel, GtkBox *row, guint index)
{
  const GArray *rows = TR_BONE_MAP(panel)->rows;
  gtk_drop_down_set_selected(GTK_DROP_DOWN(gtk_widget_get_last_child(GTK_WIDGET(row))),
                             index < rows->len ? g_array_index(rows, guint, index) : 0);
}

static void on_add_actor(TrBoneMap *self)
{
  tr_editor_add_actor(tr_panel_editor(self));
}

static void on_reset(TrBoneMap *self)
{
  tr_editor_reset_map(tr_panel_editor(self));
}

static void on_load_path(GtkWindow *window, const char *path)
{
  g_autoptr(GError) error = NULL;
  if (path && !tr_editor_load_map(TR_WINDOW(window)->editor, path, &error))
    tr_show_error(window, _("Could Not Load the Map"), error);
}

static void on_save_path(GtkWindow *window, const char *path)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *full = path ? tr_path_with_ending(path, "csv") : NULL;
  if (full && !tr_editor_save_map(TR_WINDOW(window)->editor, full, &error))
    tr_show_error(window, _("Could Not Save the Map"), error);
}

static void choose_file(TrBoneMap *self, gboolean saves)
{
  const TrFileRequest request = {.title = saves ? _("Save Bone Map") : _("Load Bone Map"),
                                 .saves = saves,
                                 .filter_name = "CSV",
                                 .endings = (const char *[]){"csv", NULL},
                                 .name = "map.csv",
                                 .beside = tr_panel_editor(self)->path};
  tr_choose_file(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), &request,
                 saves ? on_save_path : on_load_path);
}

static void on_load(TrBoneMap *self)
{
  choose_file(self, FALSE);
}

static void on_save(TrBoneMap *self)
{
  choose_file(self, TRUE);
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrBoneMap *self = TR_BONE_MAP(panel);
  g_autoptr(TrFeed) feed = tr_editor_feed(tr_panel_editor(self));
  if (!feed)
    return;
  const TrPuppet *puppet = &feed->puppet;
  g_autoptr(GPtrArray) joints = g_ptr_array_new();
  g_ptr_array_add(joints, (gpointer)_("None"));
  for (guint j = 0; j < feed->actor->sticks.n; j++)
    g_ptr_array_add(joints, (gpointer)feed->actor->sticks.items[j].name);
  tr_string_list_set(self->joints, joints);
  g_autoptr(GPtrArray) bones = g_ptr_array_new_with_free_func(g_free);
  guint n_mapped = 0;
  gboolean is_edited = FALSE;
  g_array_set_size(self->rows, 0);
  for (guint i = 0; i < puppet->sticks.n; i++) {
    g_ptr_array_add(
        bones,
        tr_record_title(feed->document, tr_document_get(feed->document, puppet->bones[i].owner)));
    tr_indices_add(self->rows, puppet->joints[i] + 1);
    n_mapped += puppet->joints[i] != TR_NONE;
    is_edited |= puppet->joints[i] != feed->found[i];
  }
  tr_name_list_update(self->list, bones);
  g_autofree char *count = g_strdup_printf(
      ngettext("%u of %u bone follows", "%u of %u bones follow", bones->len), n_mapped, bones->len);
  gtk_label_set_text(self->count, bones->len > 0 ? count : _("No skeleton follows it"));
  gtk_widget_set_visible(self->add_actor, bones->len == 0);
  gtk_widget_set_visible(self->files, bones->len > 0);
  gtk_widget_set_sensitive(self->reset, is_edited);
}

static void tr_bone_map_finalize(GObject *object)
{
  g_object_unref(TR_BONE_MAP(object)->joints);
  g_array_unref(TR_BONE_MAP(object)->rows);
  G_OBJECT_CLASS(tr_bone_map_parent_class)->finalize(object);
}

static void tr_bone_map_class_init(TrBoneMapClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = tr_bone_map_finalize;
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_DOCUMENT | TR_CHANGED_CAPTURE;
  TR_PANEL_CLASS(class)->update = update;
  gtk_widget_class_set_template_from_resource(widget_class, TR_RESOURCE("bone-map.ui"));
  gtk_widget_class_bind_template_child(widget_class, TrBoneMap, list);
  gtk_widget_class_bind_template_child(widget_class, TrBoneMap, count);
  gtk_widget_class_bind_template_child(widget_class, TrBoneMap, add_actor);
  gtk_widget_class_bind_template_child(widget_class, TrBoneMap, files);
  gtk_widget_class_bind_template_child(widget_class, TrBoneMap, reset);
  gtk_widget_class_bind_template_callback(widget_class, on_add_actor);
  gtk_widget_class_bind_template_callback(widget_class, on_reset);
  gtk_widget_class_bind_template_callback(widget_class, on_load);
  gtk_widget_class_bind_template_callback(widget_class, on_save);
}

static void tr_bone_map_init(TrBoneMap *self)
{
  static const TrRowSteps steps = {make_row, show_row};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->joints = gtk_string_list_new(NULL);
  self->rows = tr_indices_new();
  tr_name_list_init(self->list, TR_PANEL(self), &steps);
}
