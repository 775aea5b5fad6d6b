/* The commands that edit and play. */
#include "src/editor/binding.h"
#include "src/editor/capturing.h"
#include "src/editor/clipboard.h"
#include "src/editor/commands.h"
#include "src/editor/designing.h"
#include "src/editor/directing.h"
#include "src/editor/gesture.h"
#include "src/editor/insertion.h"
#include "src/editor/job.h"
#include "src/editor/key-pointer.h"
#include "src/editor/keying.h"
#include "src/editor/offers.h"
#include "src/editor/part-editing.h"
#include "src/editor/parts.h"
#include "src/editor/plotting.h"
#include "src/editor/poses.h"
#include "src/editor/rigging.h"
#include "src/editor/selection.h"
#include "src/editor/shelf.h"
#include "src/editor/simulating.h"
#include "src/editor/skin-tools.h"
#include "src/editor/timing.h"
#include "src/editor/tool-part.h"
#include "src/editor/transport.h"
#include "src/editor/view.h"
#include "src/editor/watch.h"
#include "src/formats/bake.h"
#include "src/kinds/kinds.h"
#include "ui/gallery.h"
#include "ui/toolkit.h"
#include "ui/window.h"

#define ZOOM_STEP 1.4
#define BRUSH_STEP 1.25

/* In the order of TrEditorMode. */
static const char *const modes[] = {"build", "pose", "skin"};

static void zoom_in(TrEditor *editor)
{
  tr_editor_zoom(editor, ZOOM_STEP);
}

static void zoom_out(TrEditor *editor)
{
  tr_editor_zoom(editor, 1 / ZOOM_STEP);
}

static void grow_brush(TrEditor *editor)
{
  tr_editor_set_brush_radius(editor, editor->brushes.radius * BRUSH_STEP);
}

static void shrink_brush(TrEditor *editor)
{
  tr_editor_set_brush_radius(editor, editor->brushes.radius / BRUSH_STEP);
}

static void play(TrEditor *editor)
{
  tr_editor_set_playing(editor, !tr_editor_is_playing(editor));
}

static void step(TrEditor *editor)
{
  tr_editor_step(editor, 1);
}

static void step_back(TrEditor *editor)
{
  tr_editor_step(editor, -1);
}

static void next_key(TrEditor *editor)
{
  tr_editor_go_to_key(editor, 1);
}

static void previous_key(TrEditor *editor)
{
  tr_editor_go_to_key(editor, -1);
}

static void go_to_start(TrEditor *editor)
{
  tr_editor_go_to_frame(editor, tr_editor_loop(editor).start);
}

static void escape(TrEditor *editor)
{
  tr_editor_key(editor, TR_KEY_ESCAPE);
}

static void add_parameter(TrEditor *editor)
{
  tr_editor_add_plain(editor, &tr_kind_param);
}

static void show_settings(TrEditor *editor)
{
  tr_editor_add_plain(editor, &tr_kind_scene);
}

static void add_gravity(TrEditor *editor)
{
  tr_editor_add_plain(editor, &tr_kind_gravity);
}

static void add_floor(TrEditor *editor)
{
  tr_editor_add_plain(editor, &tr_kind_floor);
}

static void add_air(TrEditor *editor)
{
  tr_editor_add_plain(editor, &tr_kind_air);
}

static GdkClipboard *clipboard(void)
{
  return gdk_display_get_clipboard(gdk_display_get_default());
}

static gboolean put_on_clipboard(TrEditor *editor)
{
  g_autofree char *text = tr_editor_copy(editor);
  if (text)
    gdk_clipboard_set_text(clipboard(), text);
  return text != NULL;
}

static void copy(TrEditor *editor)
{
  put_on_clipboard(editor);
}

static void cut(TrEditor *editor)
{
  if (put_on_clipboard(editor))
    tr_editor_delete(editor);
}

static void on_clipboard_read(GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr(TrEditor) editor = user_data;
  g_autoptr(GError) error = NULL;
  g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(source), result, &error);
  if (text)
    tr_editor_paste(editor, text, &error);
  if (error)
    tr_editor_say(editor, error->message);
}

static void paste(TrEditor *editor)
{
  gdk_clipboard_read_text_async(clipboard(), NULL, on_clipboard_read, g_object_ref(editor));
}

static gboolean can_undo(const TrEditor *editor)
{
  return tr_document_can_undo(editor->document);
}

static gboolean can_redo(const TrEditor *editor)
{
  return tr_document_can_redo(editor->document);
}

static gboolean has_selection(const TrEditor *editor)
{
  return editor->selection->len > 0;
}

static gboolean can_keep_pose(const TrEditor *editor)
{
  return editor->watch && editor->watch->panes[0].film &&
         editor->watch->panes[0].ending == TR_WATCH_HOLDS;
}

typedef struct {
  const char *name;
  void (*run)(TrEditor *editor);
  gboolean (*is_possible)(const TrEditor *editor); /* NULL for always */
} Command;

static const Command commands[] = {
    {"undo", tr_editor_undo, can_undo},
    {"redo", tr_editor_redo, can_redo},
    {"cut", cut, has_selection},
    {"copy", copy, has_selection},
    {"paste", paste, NULL},
    {"duplicate", tr_editor_duplicate, has_selection},
    {"delete", tr_editor_delete, has_selection},
    {"select-all", tr_editor_select_all, NULL},
    {"escape", escape, NULL},
    {"flip", tr_editor_flip, tr_editor_can_flip},
    {"add-parameter", add_parameter, NULL},
    {"scene-settings", show_settings, NULL},
    {"gravity", add_gravity, NULL},
    {"floor", add_floor, NULL},
    {"air", add_air, NULL},
    {"bake", tr_editor_bake, tr_editor_can_bake},
    {"zoom-in", zoom_in, NULL},
    {"zoom-out", zoom_out, NULL},
    {"fit", tr_editor_fit, NULL},
    {"play", play, NULL},
    {"step", step, NULL},
    {"step-back", step_back, NULL},
    {"scramble", tr_editor_scramble, NULL},
    {"split", tr_editor_split_bones, tr_editor_has_bones_selected},
    {"mirror-bones", tr_editor_mirror_bones, tr_editor_has_bones_selected},
    {"set-parent", tr_editor_set_parent, tr_editor_can_set_parent},
    {"add-limits", tr_editor_add_limits, tr_editor_can_add_limits},
    {"reset-pose", tr_editor_reset_pose, tr_editor_can_pose},
    {"mirror-pose", tr_editor_mirror_pose, tr_editor_can_pose},
    {"copy-pose", tr_editor_copy_pose, tr_editor_can_pose},
    {"paste-pose", tr_editor_paste_pose, tr_editor_can_paste_pose},
    {"name-pose", tr_editor_name_pose, tr_editor_can_pose},
    {"take-pose", tr_editor_take_pose, tr_editor_can_take_pose},
    {"update-pose", tr_editor_update_pose, tr_editor_can_take_pose},
    {"bind", tr_editor_bind, tr_editor_can_bind},
    {"weigh-again", tr_editor_weigh_again, tr_editor_can_weigh_again},
    {"add-morph", tr_editor_add_morph, tr_editor_has_skins},
    {"resume-dressing", tr_editor_resume_dressing, NULL},
    {"grow-brush", grow_brush, NULL},
    {"shrink-brush", shrink_brush, NULL},
    {"insert-key", tr_editor_insert_key, tr_editor_can_insert_key},
    {"key-camera", tr_editor_key_camera, NULL},
    {"next-key", next_key, tr_editor_can_insert_key},
    {"previous-key", previous_key, tr_editor_can_insert_key},
    {"go-to-start", go_to_start, tr_editor_can_insert_key},
    {"clear-targets", tr_editor_clear_targets, tr_editor_has_targets},
    {"search-again", tr_editor_search_again, tr_editor_can_search},
    {"cancel-search", tr_editor_cancel_search, NULL},
    {"tune", tr_editor_tune, tr_editor_can_tune},
    {"make-part", tr_editor_make_part, tr_editor_can_make_part},
    {"make-actor", tr_editor_make_actor, tr_editor_can_make_actor},
    {"edit-part", tr_editor_edit_part, tr_editor_can_edit_part},
    {"finish-part", tr_editor_finish_part, NULL},
    {"discard-part", tr_editor_discard_part, NULL},
    {"toggle-port", tr_editor_toggle_port, tr_editor_can_toggle_port},
    {"place-another", tr_editor_place_another, tr_editor_can_edit_part},
    {"shelve-part", tr_editor_shelve_part, tr_editor_can_edit_part},
    {"mirror-instance", tr_editor_mirror_instance, tr_editor_has_instance_selected},
    {"make-row", tr_editor_make_row, tr_editor_has_instance_selected},
    {"make-ring", tr_editor_make_ring, tr_editor_has_instance_selected},
    {"detach", tr_editor_detach, tr_editor_has_instance_selected},
    {"keep-pose", tr_editor_keep_watched_pose, can_keep_pose},
};

/* Settings that are on or off. */
static const struct {
  const char *name;
  void (*set)(TrEditor *editor, gboolean is_on);
  glong offset;
} switches[] = {
    {"timeline", tr_editor_open_timeline, G_STRUCT_OFFSET(TrEditor, timing.is_open)},
    {"captures", tr_editor_open_captures, G_STRUCT_OFFSET(TrEditor, timing.shows_captures)},
    {"plots", tr_editor_open_plots, G_STRUCT_OFFSET(TrEditor, shows_plots)},
    {"velocities", tr_editor_show_velocities, G_STRUCT_OFFSET(TrEditor, shows_velocities)},
    {"forces", tr_editor_show_forces, G_STRUCT_OFFSET(TrEditor, shows_forces)},
    {"synthesis", tr_editor_open_synthesis, G_STRUCT_OFFSET(TrEditor, designing.is_open)},
    {"auto-key", tr_editor_set_auto_keys, G_STRUCT_OFFSET(TrEditor, timing.auto_keys)},
    {"onion", tr_editor_show_onion, G_STRUCT_OFFSET(TrEditor, timing.shows_onion)},
    {"follow-camera", tr_editor_follow_camera, G_STRUCT_OFFSET(TrEditor, timing.follows_camera)},
};

static TrEditor *editor_of(gpointer window)
{
  return TR_WINDOW(window)->editor;
}

static void on_command(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(commands[i].name, g_action_get_name(G_ACTION(action))))
      commands[i].run(editor_of(window));
}

static void on_switch(GSimpleAction *action, GVariant *is_on, gpointer window)
{
  for (guint i = 0; i < G_N_ELEMENTS(switches); i++)
    if (g_str_equal(switches[i].name, g_action_get_name(G_ACTION(action))))
      switches[i].set(editor_of(window), g_variant_get_boolean(is_on));
}

static void on_tool(GSimpleAction *action, GVariant *keyword, gpointer window)
{
  const TrKind *kind = tr_kind_find(g_variant_get_string(keyword, NULL));
  const TrSkinTool *skin_tool = tr_skin_tool_find(g_variant_get_string(keyword, NULL));
  if (skin_tool)
    tr_editor_set_skin_tool(editor_of(window), skin_tool);
  else
    tr_editor_set_tool(editor_of(window), kind && kind->key ? kind : NULL);
  gtk_widget_grab_focus(TR_WINDOW(window)->canvas);
}

static void on_mode(GSimpleAction *action, GVariant *mode, gpointer window)
{
  for (guint i = 0; i < G_N_ELEMENTS(modes); i++)
    if (g_str_equal(g_variant_get_string(mode, NULL), modes[i]))
      tr_editor_set_mode(editor_of(window), (TrEditorMode)i);
}

static void on_look(GSimpleAction *action, GVariant *keyword, gpointer window)
{
  TrLook look = TR_LOOK_SOLID;
  if (tr_look_find(g_variant_get_string(keyword, NULL), &look))
    tr_editor_set_look(editor_of(window), look);
}

static void on_show_rig(GSimpleAction *action, GVariant *shown, gpointer window)
{
  tr_editor_show_rig(editor_of(window), g_variant_get_boolean(shown));
}

static void on_cancel_job(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  tr_editor_cancel_job(editor_of(window));
}

static void on_watch(GSimpleAction *action, GVariant *watching, gpointer window)
{
  tr_editor_set_watching(editor_of(window), g_variant_get_boolean(watching));
}

static void on_constrain(GSimpleAction *action, GVariant *keyword, gpointer window)
{
  const TrKind *kind = tr_kind_find(g_variant_get_string(keyword, NULL));
  gtk_widget_grab_focus(TR_WINDOW(window)->canvas);
  if (kind)
    tr_editor_constrain(editor_of(window), kind);
}

static void on_insert(GSimpleAction *action, GVariant *name, gpointer window)
{
  g_autoptr(TrDocument) skeleton =
      tr_shipped_scene_read("skeletons", g_variant_get_string(name, NULL));
  if (skeleton)
    tr_editor_insert_skeleton(editor_of(window), skeleton);
}

static void on_view(GSimpleAction *action, GVariant *keyword, gpointer window)
{
  TrView view = TR_VIEW_FRONT;
  if (tr_view_find(g_variant_get_string(keyword, NULL), &view))
    tr_editor_set_view(editor_of(window), view);
}

static void on_perspective(GSimpleAction *action, GVariant *perspective, gpointer window)
{
  tr_editor_set_perspective(editor_of(window), g_variant_get_boolean(perspective));
}

static void on_select(GSimpleAction *action, GVariant *id, gpointer window)
{
  if (tr_document_get(editor_of(window)->document, g_variant_get_uint32(id)))
    tr_editor_select_one(editor_of(window), g_variant_get_uint32(id));
}

static void on_pose(GSimpleAction *action, GVariant *id, gpointer window)
{
  on_select(action, id, window);
  tr_editor_take_pose(editor_of(window));
}

static void on_switch_off(GSimpleAction *action, GVariant *id, gpointer window)
{
  tr_editor_set_record_mode(editor_of(window), g_variant_get_uint32(id), TR_MODE_OFF);
}

static void on_focus_canvas(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gtk_widget_grab_focus(TR_WINDOW(window)->canvas);
}

static void on_search(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gtk_widget_grab_focus(TR_WINDOW(window)->outline);
}

static void on_key_pointer(GSimpleAction *action, GVariant *is_used, gpointer window)
{
  gtk_widget_grab_focus(TR_WINDOW(window)->canvas);
  tr_editor_use_key_pointer(editor_of(window), g_variant_get_boolean(is_used));
}

void tr_window_add_edit_actions(TrWindow *self)
{
  static const GActionEntry entries[] = {
      {.name = "tool", .parameter_type = "s", .state = "''", .change_state = on_tool},
      {.name = "mode", .parameter_type = "s", .state = "'build'", .change_state = on_mode},
      {.name = "watch", .state = "false", .change_state = on_watch},
      {.name = "constrain", .activate = on_constrain, .parameter_type = "s"},
      {.name = "insert", .activate = on_insert, .parameter_type = "s"},
      {.name = "view", .activate = on_view, .parameter_type = "s"},
      {.name = "perspective", .state = "true", .change_state = on_perspective},
      {.name = "look", .parameter_type = "s", .state = "'solid'", .change_state = on_look},
      {.name = "show-rig", .state = "true", .change_state = on_show_rig},
      {.name = "cancel-job", .activate = on_cancel_job},
      {.name = "select", .activate = on_select, .parameter_type = "u"},
      {.name = "pose", .activate = on_pose, .parameter_type = "u"},
      {.name = "switch-off", .activate = on_switch_off, .parameter_type = "u"},
      {.name = "focus-canvas", .activate = on_focus_canvas},
      {.name = "search", .activate = on_search},
      {.name = "key-pointer", .state = "false", .change_state = on_key_pointer},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    g_action_map_add_action_entries(
        G_ACTION_MAP(self), &(GActionEntry){.name = commands[i].name, .activate = on_command}, 1,
        self);
  for (guint i = 0; i < G_N_ELEMENTS(switches); i++)
    g_action_map_add_action_entries(
        G_ACTION_MAP(self),
        &(GActionEntry){.name = switches[i].name, .state = "false", .change_state = on_switch}, 1,
        self);
}

static GSimpleAction *action_named(TrWindow *self, const char *name)
{
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name));
}

void tr_window_update_actions(TrWindow *self)
{
  static const char *const editor_only[] = {
      "tool",        "mode",        "watch",        "search",      "save",        "save-as",
      "export",      "insert",      "view",         "perspective", "import",      "import-motion",
      "key-pointer", "export-film", "export-parts", "link-parts",  "load-targets"};
  const TrEditor *editor = self->editor;
  const gboolean editing = tr_window_is_editing(self);
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    g_simple_action_set_enabled(action_named(self, commands[i].name),
                                editing &&
                                    (!commands[i].is_possible || commands[i].is_possible(editor)));
  for (guint i = 0; i < G_N_ELEMENTS(switches); i++) {
    GSimpleAction *action = action_named(self, switches[i].name);
    g_simple_action_set_enabled(action, editing && !editor->watch);
    g_simple_action_set_state(
        action, g_variant_new_boolean(G_STRUCT_MEMBER(gboolean, editor, switches[i].offset)));
  }
  for (guint i = 0; i < G_N_ELEMENTS(editor_only); i++)
    g_simple_action_set_enabled(action_named(self, editor_only[i]), editing);
  g_simple_action_set_enabled(action_named(self, "export-plots"),
                              editing && tr_editor_has_curves(editor));
  g_simple_action_set_enabled(
      action_named(self, "export-mesh"),
      editing && (tr_editor_has_skins(editor) ||
                  tr_bake_is_wanted(editor->document, editor->assembly->compiled, ".glb")));
  g_simple_action_set_enabled(action_named(self, "export-bones"),
                              editing && editor->assembly->state->system->n_bones > 0);
  g_simple_action_set_enabled(action_named(self, "look"), editing && tr_editor_has_skins(editor));
  g_simple_action_set_enabled(action_named(self, "show-rig"),
                              editing && tr_editor_has_skins(editor));
  g_simple_action_set_state(action_named(self, "look"),
                            g_variant_new_string(tr_look_keyword(editor->skins->look)));
  g_simple_action_set_state(action_named(self, "show-rig"),
                            g_variant_new_boolean(!editor->hides_rig));
  const char *tool = editor->tool ? editor->tool->keyword : "";
  if (editor->designing.marking != TR_MARK_NOTHING)
    tool = tr_kind_target.keyword;
  if (editor->placed_part)
    tool = tr_kind_instance.keyword;
  g_simple_action_set_state(
      action_named(self, "tool"),
      g_variant_new_string(editor->skin_tool ? editor->skin_tool->keyword : tool));
  g_simple_action_set_state(action_named(self, "mode"), g_variant_new_string(modes[editor->mode]));
  g_simple_action_set_state(action_named(self, "perspective"),
                            g_variant_new_boolean(!editor->camera.is_orthographic));
  g_simple_action_set_state(action_named(self, "key-pointer"),
                            g_variant_new_boolean(editor->key_pointer.is_used));
  g_simple_action_set_state(action_named(self, "watch"),
                            g_variant_new_boolean(editor->watch != NULL));
}
