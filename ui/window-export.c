/* Exports the scene as a picture, or its skins as a mesh. */
#include "src/draw/still.h"
#include "src/editor/dressing.h"
#include "src/editor/transport.h"
#include "src/formats/assets.h"
#include "src/formats/export.h"
#include "src/formats/paths.h"
#include "src/formats/scene.h"
#include "src/model/error.h"
#include "ui/window.h"

#include <glib/gi18n.h>

enum { EXPORT_WIDTH = 1600, EXPORT_HEIGHT = 1000 };

/* A rigged file has its clips as clips, so only a posed one is in the pose of the clip shown. */
static gboolean export_mesh(const TrEditor *editor, const char *path, GError **error)
{
  g_autoptr(TrStage) stage = tr_stage_new(editor->assembly, editor->wardrobe);
  tr_stage_pose(stage, editor->assembly->state,
                tr_path_ends_in(path, ".obj") ? editor->skins->cue : TR_NO_CUE);
  return tr_stage_save(stage, path, error);
}

static gboolean export_to(const TrEditor *editor, const char *path, GError **error)
{
  if (!tr_wardrobe_is_ready(editor->wardrobe))
    return tr_fail(error, _("The skins are not meshed and weighted yet."));
  if (!tr_scene_may_replace(editor->document, path, error))
    return FALSE;
  if (tr_asset_can_write(path))
    return export_mesh(editor, path, error);
  const TrStill still = {.width = EXPORT_WIDTH,
                         .height = EXPORT_HEIGHT,
                         .palette = &tr_palette_light,
                         .like = &editor->camera,
                         .stage = editor->skins->stage,
                         .cue = &editor->skins->cue,
                         .shows_rig = !editor->hides_rig && !tr_editor_shows_clip(editor),
                         .look = editor->skins->look};
  return tr_still_save(&still, editor->assembly, path, error);
}

static void on_export_path(GtkWindow *window, const char *path)
{
  TrWindow *self = TR_WINDOW(window);
  if (!path)
    return;
  g_autofree char *full = tr_path_with_ending(path, self->export_ending);
  g_autoptr(GError) error = NULL;
  if (!export_to(self->editor, full, &error)) {
    tr_show_error(window, _("Could Not Export"), error);
    return;
  }
  g_autofree char *name = g_filename_display_basename(full);
  g_autofree char *message = g_strdup_printf(_("Exported “%s”"), name);
  tr_editor_say(self->editor, message);
}

static void on_export(GSimpleAction *action, GVariant *ending, gpointer window)
{
  TrWindow *self = window;
  self->export_ending = g_intern_string(g_variant_get_string(ending, NULL));
  g_autofree char *format = g_ascii_strup(self->export_ending, -1);
  /* It is of the pose at the moment of asking. */
  tr_editor_set_playing(self->editor, FALSE);
  tr_window_ask_where_to_save(
      self,
      (TrFileRequest){.title = _("Export"),
                      .filter_name = format,
                      .endings = (const char *[]){self->export_ending, NULL}},
      on_export_path);
}

void tr_window_add_export_actions(TrWindow *self)
{
  static const GActionEntry entries[] = {
      {.name = "export", .activate = on_export, .parameter_type = "s"},
      {.name = "export-mesh", .activate = on_export, .parameter_type = "s"},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
}
