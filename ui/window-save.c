/* Saving, and the question before unsaved work is lost. */
#include "src/editor/gesture.h"
#include "src/formats/scene.h"
#include "ui/window.h"

#include <glib/gi18n.h>

static void finish_deed(TrWindow *self, gboolean go_ahead)
{
  const TrWindowDeed deed = self->deed;
  g_autofree char *argument = g_steal_pointer(&self->deed_argument);
  self->deed = NULL;
  if (deed && go_ahead)
    deed(self, argument);
  g_clear_pointer(&self->incoming, tr_document_free);
}

static void save_to(TrWindow *self, const char *path)
{
  g_autoptr(GError) error = NULL;
  if (tr_editor_save(self->editor, path, &error))
    tr_remember_scene(self->editor->path);
  else
    tr_show_error(GTK_WINDOW(self), _("Could Not Save"), error);
  finish_deed(self, !error);
}

char *tr_path_with_ending(const char *path, const char *ending)
{
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *longer = g_strconcat(path, ".", ending, NULL);
  return strchr(name, '.') || g_file_test(longer, G_FILE_TEST_EXISTS) ? g_strdup(path)
                                                                      : g_steal_pointer(&longer);
}

static void on_save_path(GtkWindow *window, const char *path)
{
  g_autofree char *full = path ? tr_path_with_ending(path, "trammel") : NULL;
  if (full)
    save_to(TR_WINDOW(window), full);
  else
    finish_deed(TR_WINDOW(window), FALSE);
}

static gboolean is_name_of_asset(const TrDocument *document, const char *name)
{
  g_autoptr(GPtrArray) paths = tr_scene_paths(document);
  for (guint i = 0; i < paths->len; i++)
    if (paths->pdata[i] && g_str_equal(strrchr(paths->pdata[i], '/') + 1, name))
      return TRUE;
  return FALSE;
}

void tr_window_ask_where_to_save(TrWindow *self, TrFileRequest request, TrPathChosen chosen)
{
  g_autofree char *stem = tr_window_scene_name(self);
  g_autofree char *plain = g_strconcat(stem, ".", request.endings[0], NULL);
  /* Translators: a file's name without its ending, and its ending */
  g_autofree char *name = is_name_of_asset(self->editor->document, plain)
                              ? g_strdup_printf(_("%s-posed.%s"), stem, request.endings[0])
                              : g_strdup(plain);
  request.saves = TRUE;
  request.name = name;
  request.beside = self->editor->path ? self->editor->path : self->source;
  tr_choose_file(GTK_WINDOW(self), &request, chosen);
}

static void save_as(TrWindow *self)
{
  tr_window_ask_where_to_save(self,
                              (TrFileRequest){.title = _("Save Scene"),
                                              .filter_name = _("Trammel scenes"),
                                              .endings = (const char *[]){"trammel", NULL}},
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

static void on_save(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gtk_widget_grab_focus(TR_WINDOW(window)->canvas);
  if (g_str_equal(g_action_get_name(G_ACTION(action)), "save-as"))
    save_as(window);
  else
    save(window);
}

void tr_window_add_save_actions(TrWindow *self)
{
  static const GActionEntry entries[] = {
      {.name = "save", .activate = on_save},
      {.name = "save-as", .activate = on_save},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
}
