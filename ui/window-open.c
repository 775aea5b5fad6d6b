/* New scenes, examples, and files that are opened, added or relinked. */
#include "src/editor/designing.h"
#include "src/editor/dressing.h"
#include "src/editor/gesture.h"
#include "src/editor/reading.h"
#include "src/editor/selection.h"
#include "src/editor/shelf.h"
#include "src/editor/transport.h"
#include "src/editor/watch.h"
#include "src/formats/assets.h"
#include "src/formats/captures.h"
#include "src/formats/paths.h"
#include "src/formats/targets.h"
#include "src/kinds/kinds.h"
#include "src/model/error.h"
#include "ui/gallery.h"
#include "ui/window.h"

#include <glib/gi18n.h>

static void take_incoming(TrWindow *self, const char *path)
{
  g_free(self->example);
  self->example = tr_path_stem(path);
  g_free(self->source);
  self->source = g_strdup(path);
  tr_editor_open(self->editor, g_steal_pointer(&self->incoming), path);
  if (self->editor->path)
    tr_remember_scene(path);
  tr_window_show_editor(self);
  if (tr_capture_can_read(path) && !self->editor->designing.is_open)
    tr_editor_set_playing(self->editor, TRUE);
}

/* No one is asked to give up their work for a file that will not open. */
static void on_read(TrReading *reading)
{
  TrWindow *self = TR_WINDOW(reading->caller);
  if (reading->error) {
    tr_show_error(GTK_WINDOW(self), _("Could Not Open"), reading->error);
  } else if (reading->purpose == TR_READ_OPEN && !self->deed) {
    self->incoming = g_steal_pointer(&reading->document);
    tr_window_guard(self, take_incoming, reading->path);
  }
}

static void on_targets_path(GtkWindow *window, const char *path)
{
  g_autoptr(GError) error = NULL;
  if (path && !tr_editor_load_targets(TR_WINDOW(window)->editor, path, &error))
    tr_show_error(window, _("Could Not Read the Targets"), error);
}

/* A table of targets is small enough to read at once. */
static void open_targets(TrWindow *self, const char *path)
{
  TrReading reading = {.purpose = TR_READ_OPEN, .path = (char *)path, .caller = G_OBJECT(self)};
  reading.document = tr_targets_load(path, NULL, &reading.error);
  on_read(&reading);
  g_clear_pointer(&reading.document, tr_document_free);
  g_clear_error(&reading.error);
}

/* `path` may be NULL, for nothing to be done. */
static void read_path(TrWindow *self, TrReadPurpose purpose, const char *path)
{
  const gboolean has_targets = path && tr_file_has_targets(path);
  if (has_targets && purpose == TR_READ_IMPORT)
    on_targets_path(GTK_WINDOW(self), path);
  else if (has_targets && purpose == TR_READ_OPEN)
    open_targets(self, path);
  else if (path)
    tr_editor_read(self->editor, &(TrReading){.purpose = purpose,
                                              .path = (char *)path,
                                              .record = self->aimed_at,
                                              .done = on_read,
                                              .caller = G_OBJECT(self)});
}

void tr_window_open(TrWindow *self, GFile *file, gboolean may_add)
{
  g_autofree char *path = g_file_get_path(file);
  g_autoptr(GError) error = NULL;
  if (!path) {
    tr_fail(&error, _("Only local files can be opened."));
    tr_show_error(GTK_WINDOW(self), _("Could Not Open"), error);
    return;
  }
  const gboolean adds = may_add && tr_window_is_editing(self) && tr_asset_can_read(path);
  read_path(self, adds ? TR_READ_IMPORT : TR_READ_OPEN, path);
}

static void open_example(TrWindow *self, const char *name)
{
  TrDocument *document = name ? tr_shipped_scene_read("examples", name) : NULL;
  g_free(self->example);
  self->example = document ? g_strdup(name) : NULL;
  tr_editor_set_document(self->editor, document ? document : tr_document_new(), NULL);
  tr_window_show_editor(self);
  const gboolean moves = self->editor->gangs->len > 0 || self->editor->timing.shown;
  if (moves && self->editor->wardrobe->len > 0) {
    tr_editor_show_rig(self->editor, FALSE);
    tr_editor_say(self->editor, _("Press Z to see the bones"));
  }
  if (moves)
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

static void on_new(GSimpleAction *action, GVariant *name, gpointer window)
{
  tr_window_guard(window, open_example, name ? g_variant_get_string(name, NULL) : NULL);
}

static void on_gallery(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  tr_window_guard(window, show_gallery, NULL);
}

static void on_open_path(GtkWindow *window, const char *path)
{
  read_path(TR_WINDOW(window), TR_READ_OPEN, path);
}

static void on_import_path(GtkWindow *window, const char *path)
{
  read_path(TR_WINDOW(window), TR_READ_IMPORT, path);
}

static void on_relink_path(GtkWindow *window, const char *path)
{
  read_path(TR_WINDOW(window), TR_READ_RELINK, path);
}

static void on_open(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add(builder, "trammel");
  g_strv_builder_addv(builder, (const char **)tr_asset_endings());
  g_auto(GStrv) endings = g_strv_builder_end(builder);
  const TrFileRequest request = {.title = _("Open"),
                                 .filter_name = _("Scenes, meshes, pictures and captures"),
                                 .endings = (const char *const *)endings,
                                 .beside = TR_WINDOW(window)->editor->path};
  tr_choose_file(window, &request, on_open_path);
}

static void on_choose_asset(GSimpleAction *action, GVariant *skin, gpointer window)
{
  TrWindow *self = window;
  const TrFileRequest request = {.title = skin ? _("Locate File") : _("Add Picture or Mesh"),
                                 .filter_name = _("Meshes, pictures and captures"),
                                 .endings = tr_asset_endings(),
                                 .beside = self->editor->path ? self->editor->path : self->source};
  self->aimed_at = skin ? g_variant_get_uint32(skin) : TR_NONE;
  tr_choose_file(window, &request, skin ? on_relink_path : on_import_path);
}

static void on_motion_path(GtkWindow *window, const char *path)
{
  read_path(TR_WINDOW(window), TR_READ_MOTION, path);
}

static void on_choose_motion(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  TrWindow *self = window;
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)tr_capture_endings());
  g_strv_builder_add_many(builder, "glb", "gltf", "fbx", "dae", NULL);
  g_auto(GStrv) endings = g_strv_builder_end(builder);
  const TrFileRequest request = {.title = _("Add Motion Capture"),
                                 .filter_name = _("Captures, and models with clips"),
                                 .endings = (const char *const *)endings,
                                 .beside = self->editor->path ? self->editor->path : self->source};
  const TrRecord *selected = tr_editor_sole_selected(self->editor);
  self->aimed_at = selected ? selected->id : TR_NONE;
  tr_choose_file(window, &request, on_motion_path);
}

static void on_choose_targets(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const TrWindow *self = window;
  const TrFileRequest request = {.title = _("Load Targets"),
                                 .filter_name = _("Tables with columns x and y"),
                                 .endings = (const char *const[]){"csv", "tsv", "txt", NULL},
                                 .beside = self->editor->path ? self->editor->path : self->source};
  tr_choose_file(window, &request, on_targets_path);
}

static void on_parts_path(GtkWindow *window, const char *path)
{
  g_autoptr(GError) error = NULL;
  if (path && !tr_editor_link_parts(TR_WINDOW(window)->editor, path, &error))
    tr_show_error(window, _("Could Not Link Parts"), error);
}

static void on_choose_parts(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const TrFileRequest request = {.title = _("Link Parts"),
                                 .filter_name = _("Scenes"),
                                 .endings = (const char *const[]){"trammel", NULL},
                                 .beside = TR_WINDOW(window)->editor->path};
  tr_choose_file(window, &request, on_parts_path);
}

static void on_open_uri(GSimpleAction *action, GVariant *uri, gpointer window)
{
  g_autoptr(GFile) file = g_file_new_for_uri(g_variant_get_string(uri, NULL));
  tr_window_open(window, file, FALSE);
}

void tr_window_add_open_actions(TrWindow *self)
{
  static const GActionEntry entries[] = {
      {.name = "new", .activate = on_new},
      {.name = "example", .activate = on_new, .parameter_type = "s"},
      {.name = "gallery", .activate = on_gallery},
      {.name = "open", .activate = on_open},
      {.name = "open-uri", .activate = on_open_uri, .parameter_type = "s"},
      {.name = "import", .activate = on_choose_asset},
      {.name = "import-motion", .activate = on_choose_motion},
      {.name = "load-targets", .activate = on_choose_targets},
      {.name = "link-parts", .activate = on_choose_parts},
      {.name = "relink", .activate = on_choose_asset, .parameter_type = "u"},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
}
