#include "ui/parts-dialog.h"

#include "src/draw/kit-view.h"
#include "src/editor/job.h"
#include "src/formats/kit-file.h"
#include "src/formats/scene.h"
#include "src/model/number.h"
#include "ui/export-job.h"
#include "ui/parts-lists.h"
#include "ui/parts-sizes.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(TrPartsDialog, tr_parts_dialog, TR, PARTS_DIALOG, AdwWindow)

struct _TrPartsDialog {
  AdwWindow parent;
  TrEditor *editor;
  char *scene_name;
  TrKit *kit; /* NULL until the first is made */
  TrJob *job; /* making the next, or NULL */
  char *path; /* chosen, and waiting for that job; or NULL */

  AdwWindowTitle *heading;
  GtkDropDown *format;
  GtkSpinner *spinner;
  GtkDrawingArea *sheets, *assembled;
  TrPartsSizes *sizes;
  GtkStack *pages;
  GtkBox *warnings, *layers, *pins;
  GtkWidget *accept, *warnings_pane, *assembly_lists;
};

G_DEFINE_FINAL_TYPE(TrPartsDialog, tr_parts_dialog, ADW_TYPE_WINDOW)

typedef struct {
  TrPartsDialog *dialog; /* which cancels the job before it goes */
  TrDocument *document;
  TrKit *kit;
} Making;

static gboolean has_parts(const TrPartsDialog *self)
{
  return self->kit && self->kit->parts->len > 0;
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer dialog)
{
  const TrPartsDialog *self = dialog;
  if (has_parts(self))
    (area == self->sheets ? tr_kit_paint_sheets : tr_kit_paint_assembled)(
        self->kit, cr, tr_current_palette(), tr_vec(width, height, 0));
}

static char *summary_of(const TrKit *kit)
{
  const guint n_layers = kit->n_layers + (tr_kit_part(kit, 0)->role == TR_PART_BASE);
  g_autofree char *parts =
      g_strdup_printf(ngettext("%u part", "%u parts", kit->parts->len), kit->parts->len);
  g_autofree char *layers = g_strdup_printf(ngettext("%u layer", "%u layers", n_layers), n_layers);
  return g_strdup_printf("%s · %s · %s × %s %s", parts, layers,
                         tr_number_short(kit->sizes[TR_SHEET_WIDTH] * kit->file_scale, 3).text,
                         tr_number_short(kit->sizes[TR_SHEET_HEIGHT] * kit->file_scale, 3).text,
                         kit->file_unit);
}

static void show_kit(TrPartsDialog *self)
{
  g_autofree char *summary = has_parts(self) ? summary_of(self->kit) : g_strdup("");
  adw_window_title_set_subtitle(self->heading, summary);
  gtk_spinner_stop(self->spinner);
  gtk_stack_set_visible_child_name(self->pages, has_parts(self) ? "parts" : "nothing");
  gtk_widget_set_sensitive(self->accept, has_parts(self));
  gtk_widget_set_visible(self->assembly_lists, has_parts(self));
  gtk_widget_set_visible(self->warnings_pane, self->kit->warnings->len > 0);
  tr_list_warnings(self->warnings, self->kit);
  tr_list_layers(self->layers, self->kit);
  tr_list_pins(self->pins, self->kit);
  if (has_parts(self))
    tr_parts_sizes_suggest(self->sizes, self->kit);
  gtk_widget_queue_draw(GTK_WIDGET(self->sheets));
  gtk_widget_queue_draw(GTK_WIDGET(self->assembled));
}

static void save_when_ready(TrPartsDialog *self)
{
  if (self->job || !self->path)
    return;
  g_autofree char *path = g_steal_pointer(&self->path);
  g_autoptr(GError) error = NULL;
  if (!tr_scene_may_replace(self->editor->document, path, &error) ||
      !tr_kit_save(self->kit, path, &error)) {
    tr_show_error(GTK_WINDOW(self), _("Could Not Export"), error);
    return;
  }
  tr_say_exported(self->editor, path, NULL);
  gtk_window_destroy(GTK_WINDOW(self));
}

static void make(gpointer work, TrProgress *progress)
{
  Making *making = work;
  g_autoptr(TrAssembly) assembly = tr_assembly_new(making->document);
  assembly->state->cancelled = &progress->cancelled;
  tr_assembly_solve(assembly);
  making->kit = tr_kit_new(assembly, progress);
}

static void adopt(TrEditor *editor, gpointer work)
{
  Making *making = work;
  TrPartsDialog *self = making->dialog;
  g_clear_pointer(&self->kit, tr_kit_free);
  self->kit = g_steal_pointer(&making->kit);
  show_kit(self);
  save_when_ready(self);
}

static void free_making(Making *making)
{
  tr_document_free(making->document);
  g_clear_pointer(&making->kit, tr_kit_free);
  g_free(making);
}

static void on_editor_changed(TrPartsDialog *self, TrChanged changed)
{
  static const TrJobSteps steps = {make, adopt, (GDestroyNotify)free_making};
  if (!(changed & TR_CHANGED_DOCUMENT))
    return;
  Making *making = g_new(Making, 1);
  *making = (Making){self, tr_document_copy(self->editor->document, TRUE), NULL};
  gtk_spinner_start(self->spinner);
  tr_job_start(self->editor, &self->job, NULL, &steps, making);
}

static const char *chosen_ending(const TrPartsDialog *self)
{
  /* In the order of the dialog's list. */
  return gtk_drop_down_get_selected(self->format) == 0 ? "dxf" : "svg";
}

static void on_path(GtkWindow *dialog, const char *path)
{
  TrPartsDialog *self = TR_PARTS_DIALOG(dialog);
  g_free(self->path);
  self->path = path ? tr_path_with_ending(path, chosen_ending(self)) : NULL;
  save_when_ready(self);
}

static void on_accept(TrPartsDialog *self)
{
  if (!tr_parts_sizes_apply(self->sizes))
    return;
  /* Translators: a scene's name, and the ending of a file's name */
  g_autofree char *name = g_strdup_printf(_("%s-parts.%s"), self->scene_name, chosen_ending(self));
  g_autofree char *format = g_ascii_strup(chosen_ending(self), -1);
  tr_choose_file(GTK_WINDOW(self),
                 &(TrFileRequest){.title = _("Export"),
                                  .saves = TRUE,
                                  .filter_name = format,
                                  .endings = (const char *[]){chosen_ending(self), NULL},
                                  .name = name,
                                  .beside = self->editor->path},
                 on_path);
}

/* The file chooser may keep the dialog alive after it is closed. */
static void tr_parts_dialog_unrealize(GtkWidget *widget)
{
  TrPartsDialog *self = TR_PARTS_DIALOG(widget);
  g_signal_handlers_disconnect_by_data(self->editor, self);
  tr_job_cancel(&self->job);
  GTK_WIDGET_CLASS(tr_parts_dialog_parent_class)->unrealize(widget);
}

static void tr_parts_dialog_finalize(GObject *object)
{
  TrPartsDialog *self = TR_PARTS_DIALOG(object);
  g_object_unref(self->editor);
  g_clear_pointer(&self->kit, tr_kit_free);
  g_free(self->scene_name);
  g_free(self->path);
  G_OBJECT_CLASS(tr_parts_dialog_parent_class)->finalize(object);
}

static void tr_parts_dialog_class_init(TrPartsDialogClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = tr_parts_dialog_finalize;
  widget->unrealize = tr_parts_dialog_unrealize;
  g_type_ensure(TR_TYPE_PARTS_SIZES);
  gtk_widget_class_set_template_from_resource(widget, TR_RESOURCE("parts-dialog.ui"));
  gtk_widget_class_bind_template_child(widget, TrPartsDialog, heading);
  gtk_widget_class_bind_template_child(widget, TrPartsDialog, format);
  gtk_widget_class_bind_template_child(widget, TrPartsDialog, spinner);
  gtk_widget_class_bind_template_child(widget, TrPartsDialog, sheets);
  gtk_widget_class_bind_template_child(widget, TrPartsDialog, assembled);
  gtk_widget_class_bind_template_child(widget, TrPartsDialog, sizes);
  gtk_widget_class_bind_template_child(widget, TrPartsDialog, pages);
  gtk_widget_class_bind_template_child(widget, TrPartsDialog, warnings);
  gtk_widget_class_bind_template_child(widget, TrPartsDialog, layers);
  gtk_widget_class_bind_template_child(widget, TrPartsDialog, pins);
  gtk_widget_class_bind_template_child(widget, TrPartsDialog, accept);
  gtk_widget_class_bind_template_child(widget, TrPartsDialog, warnings_pane);
  gtk_widget_class_bind_template_child(widget, TrPartsDialog, assembly_lists);
  gtk_widget_class_bind_template_callback(widget, on_accept);
  gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void tr_parts_dialog_init(TrPartsDialog *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_drawing_area_set_draw_func(self->sheets, draw, self, NULL);
  gtk_drawing_area_set_draw_func(self->assembled, draw, self, NULL);
}

void tr_show_parts_to_cut(TrWindow *window)
{
  TrPartsDialog *self = g_object_new(tr_parts_dialog_get_type(), "transient-for", window, NULL);
  self->editor = g_object_ref(window->editor);
  self->scene_name = tr_window_scene_name(window);
  tr_parts_sizes_attach(self->sizes, self->editor);
  g_signal_connect_swapped(self->editor, "changed", G_CALLBACK(on_editor_changed), self);
  on_editor_changed(self, TR_CHANGED_DOCUMENT);
  gtk_window_present(GTK_WINDOW(self));
  gtk_widget_grab_focus(self->accept);
}
