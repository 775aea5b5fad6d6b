/* The timeline's own commands, and their keys. */
#include "src/editor/directing.h"
#include "src/editor/sheet-bars.h"
#include "src/editor/sheet-clips.h"
#include "src/editor/sheet-commands.h"
#include "src/editor/sheet-keys.h"
#include "src/editor/sheet-layout.h"
#include "src/kinds/kinds.h"
#include "src/model/error.h"
#include "ui/timeline.h"

enum { ENTRY_WIDTH = 180 };

static void make_actor(TrSheet *sheet)
{
  tr_editor_make_actor(sheet->editor);
}

static const struct {
  const char *name;
  void (*run)(TrSheet *sheet);
} commands[] = {
    {"copy", tr_sheet_copy},
    {"cut", tr_sheet_cut},
    {"paste", tr_sheet_paste},
    {"duplicate", tr_sheet_duplicate},
    {"select-all", tr_sheet_select_all},
    {"fit", tr_sheet_fit},
    {"make-actor", make_actor},
    {"make-clip", tr_sheet_make_clip},
    {"strip-to-keys", tr_sheet_strip_to_keys},
    {"reduce-strip", tr_sheet_reduce_strip},
    {"reset-loop", tr_sheet_reset_loop},
};

/* A menu would keep the focus, and Space would open it again instead of playing. */
static void return_to_sheet(TrTimeline *self)
{
  tr_timeline_update_actions(self);
  gtk_widget_grab_focus(self->area);
}

static void on_command(GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TrTimeline *self = user_data;
  tr_sheet_cancel(self->sheet);
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(commands[i].name, g_action_get_name(G_ACTION(action))))
      commands[i].run(self->sheet);
  return_to_sheet(self);
}

static void on_view(GSimpleAction *action, GVariant *view, gpointer user_data)
{
  TrTimeline *self = user_data;
  tr_sheet_show_curves(self->sheet, g_str_equal(g_variant_get_string(view, NULL), "curves"));
  return_to_sheet(self);
}

static guint choice_named(TrKeyField field, GVariant *keyword)
{
  const TrChoice *choices = tr_kind_key.fields[field].choices;
  for (guint i = 0; choices[i].keyword; i++)
    if (g_str_equal(choices[i].keyword, g_variant_get_string(keyword, NULL)))
      return i;
  return 0;
}

static void on_shape(GSimpleAction *action, GVariant *keyword, gpointer self)
{
  tr_sheet_set_shape(TR_TIMELINE(self)->sheet, (TrCurveShape)choice_named(TR_KEY_CURVE, keyword));
  return_to_sheet(self);
}

static void on_cycle(GSimpleAction *action, GVariant *keyword, gpointer self)
{
  tr_sheet_set_cycle(TR_TIMELINE(self)->sheet, (TrCycle)choice_named(TR_KEY_CYCLE, keyword));
  return_to_sheet(self);
}

static void on_add_strip(GSimpleAction *action, GVariant *reel, gpointer self)
{
  tr_sheet_add_strip(TR_TIMELINE(self)->sheet, g_variant_get_uint32(reel));
  return_to_sheet(self);
}

/* Each verb is an action, so that it can be disabled alone. */
static const char *name_of(TrVerb verb)
{
  return tr_kind_action.fields[TR_ACTION_VERB].choices[verb].keyword;
}

static void on_verb(GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TrTimeline *self = user_data;
  for (TrVerb verb = 0; verb < TR_N_VERBS; verb++)
    if (g_str_equal(name_of(verb), g_action_get_name(G_ACTION(action))))
      tr_sheet_add_action(self->sheet, verb);
  return_to_sheet(self);
}

static void on_rename_clip(GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TrTimeline *self = user_data;
  const TrStrip *strip = tr_sheet_sole_strip(self->sheet);
  if (!strip)
    return;
  gtk_editable_set_text(GTK_EDITABLE(self->clip_name), strip->reel->name);
  const double left = fmin(tr_sheet_x(self->sheet, strip->start), self->sheet->width - ENTRY_WIDTH);
  gtk_widget_set_margin_start(self->clip_name, (int)fmax(left, TR_SHEET_NAMES_WIDTH));
  gtk_widget_set_visible(self->clip_name, TRUE);
  gtk_widget_grab_focus(self->clip_name);
}

static void add_keys(TrTimeline *self)
{
  static const struct {
    const char *trigger, *action;
  } keys[] = {
      {"<Control>c", "timeline.copy"},
      {"<Control>x", "timeline.cut"},
      {"<Control>v", "timeline.paste"},
      {"<Control>d", "timeline.duplicate"},
      {"<Control>a", "timeline.select-all"},
      {"f", "timeline.fit"},
      {"F2", "timeline.rename-clip"},
      {"Left", "win.step-back"},
      {"Right", "win.step"},
  };
  GtkEventController *controller = gtk_shortcut_controller_new();
  for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(controller),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys[i].trigger),
                         gtk_named_action_new(keys[i].action)));
  gtk_widget_add_controller(self->area, controller);
}

void tr_timeline_add_actions(TrTimeline *self)
{
  static const GActionEntry entries[] = {
      {.name = "view", .parameter_type = "s", .state = "'keys'", .change_state = on_view},
      {.name = "shape", .parameter_type = "s", .state = "''", .change_state = on_shape},
      {.name = "cycle", .parameter_type = "s", .state = "''", .change_state = on_cycle},
      {.name = "add-strip", .activate = on_add_strip, .parameter_type = "u"},
      {.name = "rename-clip", .activate = on_rename_clip},
  };
  self->actions = g_simple_action_group_new();
  GActionMap *map = G_ACTION_MAP(self->actions);
  g_action_map_add_action_entries(map, entries, G_N_ELEMENTS(entries), self);
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    g_action_map_add_action_entries(
        map, &(GActionEntry){.name = commands[i].name, .activate = on_command}, 1, self);
  for (TrVerb verb = 0; verb < TR_N_VERBS; verb++)
    g_action_map_add_action_entries(
        map, &(GActionEntry){.name = name_of(verb), .activate = on_verb}, 1, self);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "timeline", G_ACTION_GROUP(self->actions));
  add_keys(self);
}

static GSimpleAction *action_named(TrTimeline *self, const char *name)
{
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static void show_choice(TrTimeline *self, const char *name, TrKeyField field, gboolean has_keys)
{
  const guint choice = has_keys ? tr_sheet_key_choice(self->sheet, field) : TR_NONE;
  g_simple_action_set_enabled(action_named(self, name), has_keys);
  g_simple_action_set_state(
      action_named(self, name),
      g_variant_new_string(choice == TR_NONE ? ""
                                             : tr_kind_key.fields[field].choices[choice].keyword));
}

/* An underscore would be taken for a mnemonic. */
static char *label_of(const TrReel *reel)
{
  g_autofree char *name = tr_excerpt(reel->name);
  GString *label = g_string_new(name);
  g_string_replace(label, "_", "__", 0);
  return g_string_free(label, FALSE);
}

/* Items that are right already stay, as the menu may be open. */
static void list_reels(GMenu *menu, const GArray *reels)
{
  GMenuModel *model = G_MENU_MODEL(menu);
  for (int i = 0; i < (int)reels->len; i++) {
    g_autofree char *label = label_of(&g_array_index(reels, TrReel, i));
    g_autofree char *listed = NULL;
    if (i < g_menu_model_get_n_items(model))
      g_menu_model_get_item_attribute(model, i, G_MENU_ATTRIBUTE_LABEL, "s", &listed);
    if (g_strcmp0(label, listed) == 0)
      continue;
    if (listed)
      g_menu_remove(menu, i);
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
    g_menu_item_set_action_and_target(item, "timeline.add-strip", "u", (guint)i);
    g_menu_insert_item(menu, i, item);
  }
  while (g_menu_model_get_n_items(model) > (int)reels->len)
    g_menu_remove(menu, (int)reels->len);
}

void tr_timeline_update_actions(TrTimeline *self)
{
  TrSheet *sheet = self->sheet;
  g_autoptr(GArray) keys = tr_sheet_selected(sheet->editor, TR_TIMED_KEYS);
  show_choice(self, "shape", TR_KEY_CURVE, keys->len > 0);
  show_choice(self, "cycle", TR_KEY_CYCLE, keys->len > 0);
  const TrStrip *strip = tr_sheet_sole_strip(sheet);
  const TrRecord *scene = tr_document_first_of(sheet->editor->document, &tr_kind_scene);
  g_simple_action_set_enabled(action_named(self, "make-actor"),
                              tr_editor_can_make_actor(sheet->editor));
  g_simple_action_set_enabled(action_named(self, "make-clip"), keys->len > 0);
  g_simple_action_set_enabled(action_named(self, "strip-to-keys"), strip != NULL);
  g_simple_action_set_enabled(action_named(self, "reduce-strip"), strip != NULL);
  g_simple_action_set_enabled(action_named(self, "rename-clip"),
                              strip && tr_reel_is_of_keys(strip->reel));
  g_simple_action_set_enabled(
      action_named(self, "reset-loop"),
      scene && (scene->values[TR_SCENE_START].is_set || scene->values[TR_SCENE_END].is_set));
  g_simple_action_set_state(action_named(self, "view"),
                            g_variant_new_string(sheet->shows_curves ? "curves" : "keys"));
  for (TrVerb verb = 0; verb < TR_N_VERBS; verb++)
    g_simple_action_set_enabled(action_named(self, name_of(verb)),
                                tr_editor_can_add_action(sheet->editor, verb));
  list_reels(self->reels, sheet->reels);
  gtk_widget_queue_draw(self->area);
}
