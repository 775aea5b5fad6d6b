#include "ui/command-list.h"

#include "src/editor/offers.h"
#include "src/kinds/kinds.h"
#include "ui/timeline.h"
#include "ui/window-keys.h"

#include <glib/gi18n.h>

static void free_command(gpointer data)
{
  TrCommand *command = data;
  g_free(command->name);
  g_free(command->detail);
  g_free(command->accelerator);
  g_object_unref(command->owner);
  g_free(command->action);
  g_clear_pointer(&command->target, g_variant_unref);
  g_free(command);
}

static TrCommand *find(const GPtrArray *commands, const char *action, GVariant *target)
{
  for (guint i = 0; i < commands->len; i++) {
    TrCommand *command = commands->pdata[i];
    if (g_str_equal(command->action, action) &&
        (command->target && target ? g_variant_equal(command->target, target)
                                   : command->target == target))
      return command;
  }
  return NULL;
}

/* GTK cannot be asked about a widget's actions, so this goes to the groups that hold them. */
static gboolean is_enabled(GtkWidget *owner, const char *action)
{
  const char *name = strchr(action, '.') + 1;
  GtkWidget *timeline = gtk_widget_get_ancestor(owner, tr_timeline_get_type());
  if (g_str_has_prefix(action, "timeline."))
    return gtk_widget_get_mapped(timeline) &&
           g_action_group_get_action_enabled(G_ACTION_GROUP(TR_TIMELINE(timeline)->actions), name);
  return !g_str_has_prefix(action, "win.") ||
         g_action_group_get_action_enabled(G_ACTION_GROUP(gtk_widget_get_root(owner)), name);
}

/* The first place that has a command names it. Returns NULL for one that is listed already. */
static TrCommand *add(GPtrArray *commands, GtkWidget *owner, const char *action, GVariant *target,
                      const char *name, const char *detail)
{
  TrCommand *command = find(commands, action, target);
  if (command) {
    if (!*command->detail) {
      g_free(command->detail);
      command->detail = g_strdup(detail);
    }
    return NULL;
  }
  command = g_new(TrCommand, 1);
  *command = (TrCommand){.name = g_strdup(name),
                         .detail = g_strdup(detail),
                         .owner = g_object_ref(owner),
                         .action = g_strdup(action),
                         .target = target ? g_variant_ref(target) : NULL,
                         .is_enabled = is_enabled(owner, action)};
  g_ptr_array_add(commands, command);
  return command;
}

static char *without_mnemonic(const char *label)
{
  GString *name = g_string_new(NULL);
  for (const char *at = label; *at; at++)
    if (*at != '_' || at[1] == '_')
      g_string_append_c(name, *at == '_' ? *at++ : *at);
  return g_string_free(name, FALSE);
}

static void add_menu(GPtrArray *commands, GtkWidget *owner, GMenuModel *menu, const char *title)
{
  g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_object_unref);
  g_ptr_array_add(parts, g_object_ref(menu));
  for (guint p = 0; p < parts->len; p++) {
    GMenuModel *part = parts->pdata[p];
    for (int i = 0; i < g_menu_model_get_n_items(part); i++) {
      g_autoptr(GMenuLinkIter) links = g_menu_model_iterate_item_links(part, i);
      while (g_menu_link_iter_next(links))
        g_ptr_array_add(parts, g_menu_link_iter_get_value(links));
      g_autofree char *label = NULL;
      g_autofree char *action = NULL;
      if (!g_menu_model_get_item_attribute(part, i, G_MENU_ATTRIBUTE_LABEL, "s", &label) ||
          !g_menu_model_get_item_attribute(part, i, G_MENU_ATTRIBUTE_ACTION, "s", &action))
        continue;
      g_autoptr(GVariant) target =
          g_menu_model_get_item_attribute_value(part, i, G_MENU_ATTRIBUTE_TARGET, NULL);
      g_autofree char *name = without_mnemonic(label);
      add(commands, owner, action, target, name, title ? title : "");
    }
  }
}

static void add_menu_of(GPtrArray *commands, GtkWidget *widget)
{
  if (!GTK_IS_MENU_BUTTON(widget) && !ADW_IS_SPLIT_BUTTON(widget))
    return;
  g_autoptr(GMenuModel) menu = NULL;
  g_autofree char *title = NULL;
  g_object_get(widget, "menu-model", &menu, "label", &title, NULL);
  if (menu)
    add_menu(commands, widget, menu, title);
}

static void add_keys(GPtrArray *commands, GtkWidget *window)
{
  for (const TrKeyGroup *group = tr_key_groups; group->title; group++)
    for (const TrKeyBinding *key = group->keys; key->title; key++) {
      g_autoptr(GVariant) target =
          key->argument ? g_variant_ref_sink(g_variant_new_string(key->argument)) : NULL;
      if (key->action)
        add(commands, window, key->action, target, _(key->title), "");
    }
}

static void add_offers(GPtrArray *commands, TrWindow *window)
{
  for (guint i = 0; tr_kinds[i]; i++) {
    const TrKind *kind = tr_kinds[i];
    if (!tr_kind_is_offered(kind))
      continue;
    g_autoptr(GVariant) keyword = g_variant_ref_sink(g_variant_new_string(kind->keyword));
    /* Translators: a constraint such as Bar, to tell it from the tool of that name */
    g_autofree char *name = g_strdup_printf(_("%s on Selection"), _(kind->label));
    TrCommand *command = add(commands, GTK_WIDGET(window), "win.constrain", keyword,
                             kind->key ? name : _(kind->label), _(kind->help));
    if (command)
      command->is_enabled = tr_window_is_editing(window) && tr_editor_offers(window->editor, kind);
  }
}

/* Without the key that it ends with, in brackets. */
static char *help_of(GtkWidget *button)
{
  const char *tooltip = gtk_widget_get_tooltip_text(button);
  if (!tooltip)
    return g_strdup("");
  const char *key = g_str_has_suffix(tooltip, ")") ? g_strrstr(tooltip, " (") : NULL;
  return key ? g_strndup(tooltip, (gsize)(key - tooltip)) : g_strdup(tooltip);
}

/* It is shown, or would be if its popover were opened. */
static gboolean is_within_reach(GtkWidget *widget)
{
  while (widget && (GTK_IS_POPOVER(widget) || gtk_widget_get_visible(widget)))
    widget = gtk_widget_get_parent(widget);
  return widget == NULL;
}

/* One with a number for its target is about a record, and no command. */
static void add_button(GPtrArray *commands, GtkWidget *widget)
{
  if (!GTK_IS_BUTTON(widget))
    return;
  const char *action = gtk_actionable_get_action_name(GTK_ACTIONABLE(widget));
  GVariant *target = gtk_actionable_get_action_target_value(GTK_ACTIONABLE(widget));
  if (!action || !(g_str_has_prefix(action, "win.") || g_str_has_prefix(action, "timeline.")) ||
      (target && !g_variant_is_of_type(target, G_VARIANT_TYPE_STRING)))
    return;
  g_autofree char *help = help_of(widget);
  const char *texts[3] = {"", "", ""};
  guint n = 0;
  g_autoptr(GPtrArray) inside = tr_widget_tree(widget);
  for (guint i = 0; i < inside->len && n < 2; i++)
    if (GTK_IS_LABEL(inside->pdata[i]))
      texts[n++] = gtk_label_get_text(inside->pdata[i]);
  texts[n] = help;
  TrCommand *command = *texts[0] ? add(commands, widget, action, target, texts[0], texts[1]) : NULL;
  if (command)
    command->is_enabled &= is_within_reach(widget);
}

static void note_shortcuts(const GPtrArray *commands, GListModel *shortcuts)
{
  for (guint i = 0; i < g_list_model_get_n_items(shortcuts); i++) {
    g_autoptr(GtkShortcut) shortcut = g_list_model_get_item(shortcuts, i);
    GtkShortcutAction *action = gtk_shortcut_get_action(shortcut);
    TrCommand *command =
        GTK_IS_NAMED_ACTION(action)
            ? find(commands, gtk_named_action_get_action_name(GTK_NAMED_ACTION(action)),
                   gtk_shortcut_get_arguments(shortcut))
            : NULL;
    if (!command || command->accelerator)
      continue;
    command->accelerator = gtk_shortcut_trigger_to_string(gtk_shortcut_get_trigger(shortcut));
    g_strdelimit(command->accelerator, "|", '\0');
  }
}

static void note_shortcuts_of(const GPtrArray *commands, GtkWidget *widget)
{
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (GTK_IS_SHORTCUT_CONTROLLER(controller))
      note_shortcuts(commands, G_LIST_MODEL(controller));
  }
}

GPtrArray *tr_window_list_commands(TrWindow *self)
{
  GPtrArray *commands = g_ptr_array_new_with_free_func(free_command);
  g_autoptr(GPtrArray) widgets = tr_widget_tree(GTK_WIDGET(self));
  for (guint i = 0; i < widgets->len; i++)
    add_menu_of(commands, widgets->pdata[i]);
  add_keys(commands, GTK_WIDGET(self));
  add_offers(commands, self);
  for (guint i = 0; i < widgets->len; i++)
    add_button(commands, widgets->pdata[i]);
  for (guint i = 0; i < widgets->len; i++)
    note_shortcuts_of(commands, widgets->pdata[i]);
  return commands;
}

guint tr_command_match(const TrCommand *command, const char *query)
{
  enum { IN_DETAIL = 1, IN_NAME, STARTS_NAME, IS_NAME };
  g_autofree char *wanted = g_strstrip(g_utf8_casefold(query, -1));
  g_autofree char *name = g_utf8_casefold(command->name, -1);
  g_autofree char *all = g_strjoin(" ", command->name, command->detail, NULL);
  if (g_str_has_prefix(name, wanted))
    return g_str_equal(name, wanted) ? IS_NAME : STARTS_NAME;
  if (g_str_match_string(query, command->name, TRUE))
    return IN_NAME;
  return g_str_match_string(query, all, TRUE) ? IN_DETAIL : 0;
}
