/* Exports the scene as a picture or a film, its skins as a mesh, its motion, or its parts. */
#include "src/draw/still.h"
#include "src/editor/dressing.h"
#include "src/editor/transport.h"
#include "src/formats/assets.h"
#include "src/formats/bake.h"
#include "src/formats/export.h"
#include "src/formats/paths.h"
#include "src/formats/scene.h"
#include "src/formats/shoot.h"
#include "src/kinds/kinds.h"
#include "src/model/error.h"
#include "ui/export-job.h"
#include "ui/movie-dialog.h"
#include "ui/parts-dialog.h"
#include "ui/window.h"

#include "src/editor/plotting.h"
#include <glib/gi18n.h>

enum { EXPORT_WIDTH = 1600, EXPORT_HEIGHT = 1000 };

/* The window keeps it under this key while the file chooser is open. */
#define MOVIE_CHOICE "movie-choice"

/* A rigged file has its clips as clips, so only a posed one is in the pose of the clip shown. */
static gboolean export_mesh(const TrEditor *editor, const char *path, GError **error)
{
  g_autoptr(TrStage) stage = editor->timing.shown
                                 ? tr_frame_stage(editor->timing.shown, editor->wardrobe)
                                 : tr_stage_new(editor->assembly, editor->wardrobe);
  tr_stage_pose(stage, editor->assembly->state,
                tr_path_ends_in(path, ".obj") ? editor->skins->cue : TR_NO_CUE);
  return tr_stage_save(stage, path, error);
}

static gboolean can_export(const TrEditor *editor, const char *path, GError **error)
{
  if (!tr_wardrobe_is_ready(editor->wardrobe))
    return tr_fail(error, _("The skins are not meshed and weighted yet."));
  return tr_scene_may_replace(editor->document, path, error);
}

/* The scene's camera comes before the canvas's. */
static TrStill style_of(const TrEditor *editor, int width, int height)
{
  return (TrStill){
      .width = width,
      .height = height,
      .palette = &tr_palette_light,
      .like = tr_document_first_of(editor->document, &tr_kind_camera) ? NULL : &editor->camera,
      .look = editor->skins->look};
}

static gboolean export_still(const TrEditor *editor, const char *path, GError **error)
{
  TrStill still = style_of(editor, EXPORT_WIDTH, EXPORT_HEIGHT);
  still.stage = editor->skins->stage;
  still.cue = &editor->skins->cue;
  still.particles = editor->timing.shown ? editor->timing.shown->particles : NULL;
  still.trails = editor->timing.shown ? editor->timing.shown->trails : NULL;
  still.shows_rig = !editor->hides_rig && !tr_editor_shows_clip(editor);
  return tr_still_save(&still, editor->assembly, path, error);
}

static void export_to(TrWindow *self, const char *path, GError **error)
{
  TrEditor *editor = self->editor;
  g_autoptr(TrCompiled) compiled = tr_compile(editor->document, NULL);
  if (tr_bake_is_wanted(editor->document, compiled, path) || tr_shoot_knows_format(path))
    tr_window_bake(self, path);
  else if (tr_asset_can_write(path) ? export_mesh(editor, path, error)
                                    : export_still(editor, path, error))
    tr_say_exported(editor, path, NULL);
}

static void on_export_path(GtkWindow *window, const char *path)
{
  TrWindow *self = TR_WINDOW(window);
  if (!path)
    return;
  g_autofree char *full = tr_path_with_ending(path, self->export_ending);
  g_autoptr(GError) error = NULL;
  if (can_export(self->editor, full, &error))
    export_to(self, full, &error);
  if (error)
    tr_show_error(window, _("Could Not Export"), error);
}

static void ask_where_to_export(TrWindow *self, const char *ending, TrPathChosen chosen)
{
  self->export_ending = g_intern_string(ending);
  g_autofree char *format = g_ascii_strup(ending, -1);
  tr_window_ask_where_to_save(
      self,
      (TrFileRequest){.title = _("Export"),
                      .filter_name = format,
                      .endings = (const char *[]){self->export_ending, NULL}},
      chosen);
}

static void on_export(GSimpleAction *action, GVariant *ending, gpointer window)
{
  TrWindow *self = window;
  /* It is of the pose at the moment of asking. */
  tr_editor_set_playing(self->editor, FALSE);
  ask_where_to_export(self, g_variant_get_string(ending, NULL), on_export_path);
}

static void on_film_path(GtkWindow *window, const char *path)
{
  TrWindow *self = TR_WINDOW(window);
  g_autofree TrMovieChoice *choice = g_object_steal_data(G_OBJECT(window), MOVIE_CHOICE);
  if (!path || !choice)
    return;
  g_autofree char *full = tr_path_with_ending(path, choice->ending);
  g_autoptr(GError) error = NULL;
  TrStill style = style_of(self->editor, choice->width, choice->height);
  style.shows_rig = choice->shows_rig;
  if (can_export(self->editor, full, &error))
    tr_window_film(self, full, &style, choice);
  else
    tr_show_error(window, _("Could Not Export"), error);
}

static void on_film_chosen(GtkWindow *window, const TrMovieChoice *choice)
{
  g_object_set_data_full(G_OBJECT(window), MOVIE_CHOICE, g_memdup2(choice, sizeof *choice), g_free);
  ask_where_to_export(TR_WINDOW(window), choice->ending, on_film_path);
}

static void on_export_film(GSimpleAction *action, GVariant *unused, gpointer window)
{
  TrWindow *self = window;
  tr_editor_set_playing(self->editor, FALSE);
  tr_ask_about_movie(window, self->editor, on_film_chosen);
}

static void on_plots_path(GtkWindow *window, const char *path)
{
  const TrWindow *self = TR_WINDOW(window);
  if (!path || !tr_editor_has_curves(self->editor))
    return;
  g_autofree char *full = tr_path_with_ending(path, self->export_ending);
  g_autoptr(GError) error = NULL;
  if (tr_scene_may_replace(self->editor->document, full, &error) &&
      tr_editor_export_plots(self->editor, full, &error))
    tr_say_exported(self->editor, full, NULL);
  else
    tr_show_error(window, _("Could Not Export"), error);
}

static void on_export_plots(GSimpleAction *action, GVariant *ending, gpointer window)
{
  ask_where_to_export(window, g_variant_get_string(ending, NULL), on_plots_path);
}

static void on_export_parts(GSimpleAction *action, GVariant *unused, gpointer window)
{
  TrWindow *self = window;
  tr_editor_set_playing(self->editor, FALSE);
  tr_show_parts_to_cut(self);
}

void tr_window_add_export_actions(TrWindow *self)
{
  static const GActionEntry entries[] = {
      {.name = "export", .activate = on_export, .parameter_type = "s"},
      {.name = "export-mesh", .activate = on_export, .parameter_type = "s"},
      {.name = "export-bones", .activate = on_export, .parameter_type = "s"},
      {.name = "export-film", .activate = on_export_film},
      {.name = "export-plots", .activate = on_export_plots, .parameter_type = "s"},
      {.name = "export-parts", .activate = on_export_parts},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
}
