/* New, open, save and export, and the question before unsaved work is lost. */
#include "src/draw/still.h"
#include "src/editor/gesture.h"
#include "src/editor/transport.h"
#include "src/editor/watch.h"
#include "src/formats/scene.h"
#include "src/kinds/kinds.h"
#include "src/model/error.h"
#include "ui/gallery.h"
#include "ui/toolkit.h"
#include "ui/window.h"

#include <glib/gi18n.h>

enum { MOST_RECENT = 8, EXPORT_WIDTH = 1600, EXPORT_HEIGHT = 1000 };

#define MIME_TYPE "application/x-trammel"

static const char *const scene_endings[] = {"trammel", NULL};

static void remember(const char *path)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *uri = g_file_get_uri(file);
  const GtkRecentData data = {.mime_type = (char *)MIME_TYPE,
                              .app_name = (char *)"trammel",
                              .app_exec = (char *)"trammel %u"};
  gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri, &data);
}

static gint compare_recency(gconstpointer a, gconstpointer b)
{
  return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                             gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

static void add_recent_item(GMenu *menu, GtkRecentInfo *info)
{
  /* A menu takes an underscore for a mnemonic. */
  g_autoptr(GString) label = g_string_new(gtk_recent_info_get_display_name(info));
  g_string_replace(label, "_", "__", 0);
  g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
  g_menu_item_set_action_and_target(item, "win.open-uri", "s", gtk_recent_info_get_uri(info));
  g_menu_append_item(menu, item);
}

static void list_recent(TrWindow *self)
{
  GList *items =
      g_list_sort(gtk_recent_manager_get_items(gtk_recent_manager_get_default()), compare_recency);
  g_menu_remove_all(self->recent_menu);
  for (const GList *at = items;
       at && g_menu_model_get_n_items(G_MENU_MODEL(self->recent_menu)) < MOST_RECENT; at = at->next)
    if (g_str_equal(gtk_recent_info_get_mime_type(at->data), MIME_TYPE) &&
        gtk_recent_info_exists(at->data))
      add_recent_item(self->recent_menu, at->data);
  g_list_free_full(items, (GDestroyNotify)gtk_recent_info_unref);
}

static void finish_deed(TrWindow *self, gboolean go_ahead)
{
  const TrWindowDeed deed = self->deed;
  g_autofree char *argument = g_steal_pointer(&self->deed_argument);
  self->deed = NULL;
  if (deed && go_ahead)
    deed(self, argument);
}

static void save_to(TrWindow *self, const char *path)
{
  g_autoptr(GError) error = NULL;
  if (tr_editor_save(self->editor, path, &error))
    remember(self->editor->path);
  else
    tr_show_error(GTK_WINDOW(self), _("Could Not Save"), error);
  finish_deed(self, !error);
}

/* The chooser has only asked about replacing the name as typed, so no other file is replaced. */
static char *with_ending(const char *path, const char *ending)
{
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *longer = g_strconcat(path, ".", ending, NULL);
  return strchr(name, '.') || g_file_test(longer, G_FILE_TEST_EXISTS) ? g_strdup(path)
                                                                      : g_steal_pointer(&longer);
}

static void on_save_path(GtkWindow *window, const char *path)
{
  g_autofree char *full = path ? with_ending(path, "trammel") : NULL;
  if (full)
    save_to(TR_WINDOW(window), full);
  else
    finish_deed(TR_WINDOW(window), FALSE);
}

static void ask_where_to_save(TrWindow *self, TrFileRequest request, TrPathChosen chosen)
{
  g_autofree char *stem = tr_window_scene_name(self);
  g_autofree char *name = g_strconcat(stem, ".", request.endings[0], NULL);
  request.saves = TRUE;
  request.name = name;
  request.beside = self->editor->path;
  tr_choose_file(GTK_WINDOW(self), &request, chosen);
}

static void save_as(TrWindow *self)
{
  ask_where_to_save(self,
                    (TrFileRequest){.title = _("Save Scene"),
                                    .filter_name = _("Trammel scenes"),
                                    .endings = scene_endings},
                    on_save_path);
}

static void save(TrWindow *self)
{
  if (self->editor->path)
    save_to(self, self->editor->path);
  else
    save_as(self);
}

static void on_guard_answer(GtkWindow *window, const char *answer)
{
  if (g_str_equal(answer, "accept"))
    save(TR_WINDOW(window));
  else
    finish_deed(TR_WINDOW(window), g_str_equal(answer, "discard"));
}

void tr_window_guard(TrWindow *self, TrWindowDeed deed, const char *argument)
{
  if (self->deed)
    return;
  /* A value that is still being typed counts as work. */
  gtk_widget_grab_focus(self->canvas);
  tr_editor_cancel_gesture(self->editor);
  self->deed = deed;
  self->deed_argument = g_strdup(argument);
  if (!tr_editor_is_modified(self->editor)) {
    finish_deed(self, TRUE);
    return;
  }
  g_autofree char *name = tr_window_scene_name(self);
  g_autofree char *body =
      g_strdup_printf(_("“%s” has changes that will be lost unless you save them."), name);
  tr_ask(GTK_WINDOW(self),
         &(TrQuestion){_("Save Changes?"), body, _("_Cancel"), _("_Discard"), _("_Save")},
         on_guard_answer);
}

static void open_path(TrWindow *self, const char *path)
{
  g_autoptr(GError) error = NULL;
  if (!tr_editor_open(self->editor, path, &error)) {
    tr_show_error(GTK_WINDOW(self), _("Could Not Open"), error);
    return;
  }
  remember(path);
  tr_window_show_editor(self);
}

void tr_window_open(TrWindow *self, GFile *file)
{
  g_autofree char *path = g_file_get_path(file);
  g_autoptr(GError) error = NULL;
  /* No one should be asked to give up their work for a file that will not open. */
  TrDocument *trial =
      path && tr_editor_is_modified(self->editor) ? tr_scene_load(path, &error) : NULL;
  g_clear_pointer(&trial, tr_document_free);
  if (!path)
    tr_fail(&error, _("Only local files can be opened."));
  if (error)
    tr_show_error(GTK_WINDOW(self), _("Could Not Open"), error);
  else
    tr_window_guard(self, open_path, path);
}

static void open_example(TrWindow *self, const char *name)
{
  TrDocument *document = name ? tr_shipped_scene_read("examples", name) : NULL;
  g_free(self->example);
  self->example = document ? g_strdup(name) : NULL;
  tr_editor_set_document(self->editor, document ? document : tr_document_new(), NULL);
  tr_window_show_editor(self);
  if (self->editor->gangs->len > 0)
    tr_editor_set_playing(self->editor, TRUE);
  else if (g_strcmp0(self->example, "sketchpad") == 0) /* its point is the way to the answer */
    tr_editor_set_watching(self->editor, TRUE);
  else if (!document)
    tr_editor_set_tool(self->editor, &tr_kind_bar);
}

static void show_gallery(TrWindow *self, const char *argument)
{
  tr_editor_set_document(self->editor, tr_document_new(), NULL);
  gtk_stack_set_visible_child_name(self->pages, "gallery");
}

static void on_open_path(GtkWindow *window, const char *path)
{
  g_autoptr(GFile) file = path ? g_file_new_for_path(path) : NULL;
  if (file)
    tr_window_open(TR_WINDOW(window), file);
}

static void on_export_path(GtkWindow *window, const char *path)
{
  TrWindow *self = TR_WINDOW(window);
  if (!path)
    return;
  g_autofree char *full = with_ending(path, self->export_ending);
  g_autoptr(GError) error = NULL;
  const TrStill still = {EXPORT_WIDTH, EXPORT_HEIGHT, &tr_palette_light, FALSE,
                         &self->editor->camera};
  if (!tr_still_save(&still, self->editor->assembly, full, &error)) {
    tr_show_error(window, _("Could Not Export"), error);
    return;
  }
  g_autofree char *name = g_filename_display_basename(full);
  g_autofree char *message = g_strdup_printf(_("Exported “%s”"), name);
  tr_editor_say(self->editor, message);
}

static void on_new(GSimpleAction *action, GVariant *name, gpointer window)
{
  tr_window_guard(window, open_example, name ? g_variant_get_string(name, NULL) : NULL);
}

static void on_gallery(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  tr_window_guard(window, show_gallery, NULL);
}

static void on_open(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const TrFileRequest request = {.title = _("Open Scene"),
                                 .filter_name = _("Trammel scenes"),
                                 .endings = scene_endings,
                                 .beside = TR_WINDOW(window)->editor->path};
  tr_choose_file(window, &request, on_open_path);
}

static void on_open_uri(GSimpleAction *action, GVariant *uri, gpointer window)
{
  g_autoptr(GFile) file = g_file_new_for_uri(g_variant_get_string(uri, NULL));
  tr_window_open(window, file);
}

static void on_save(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gtk_widget_grab_focus(TR_WINDOW(window)->canvas);
  if (g_str_equal(g_action_get_name(G_ACTION(action)), "save-as"))
    save_as(window);
  else
    save(window);
}

static void on_export(GSimpleAction *action, GVariant *ending, gpointer window)
{
  TrWindow *self = window;
  self->export_ending = g_intern_string(g_variant_get_string(ending, NULL));
  g_autofree char *format = g_ascii_strup(self->export_ending, -1);
  /* The picture is of the pose at the moment of asking. */
  tr_editor_set_playing(self->editor, FALSE);
  ask_where_to_save(self,
                    (TrFileRequest){.title = _("Export Picture"),
                                    .filter_name = format,
                                    .endings = (const char *[]){self->export_ending, NULL}},
                    on_export_path);
}

void tr_window_add_file_actions(TrWindow *self)
{
  static const GActionEntry entries[] = {
      {.name = "new", .activate = on_new},
      {.name = "example", .activate = on_new, .parameter_type = "s"},
      {.name = "gallery", .activate = on_gallery},
      {.name = "open", .activate = on_open},
      {.name = "open-uri", .activate = on_open_uri, .parameter_type = "s"},
      {.name = "save", .activate = on_save},
      {.name = "save-as", .activate = on_save},
      {.name = "export", .activate = on_export, .parameter_type = "s"},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  g_signal_connect_object(gtk_recent_manager_get_default(), "changed", G_CALLBACK(list_recent),
                          self, G_CONNECT_SWAPPED);
  list_recent(self);
}
