#include "ui/window-keys.h"

#include "ui/window.h"

#include <glib/gi18n.h>

static const TrKeyBinding general[] = {
    {N_("Find a Command"), "<Control>k", "win.find-command", NULL},
    {N_("Help"), "F1", "win.help", NULL},
    {N_("Keyboard Shortcuts"), "<Control>question", "win.shortcuts", NULL},
    {N_("Main Menu"), "F10", NULL, NULL},
    {N_("Search Records"), "<Control>f", "win.search", NULL},
    {N_("Build Mode"), "<Control>1", "win.mode", "build"},
    {N_("Pose Mode"), "<Control>2", "win.mode", "pose"},
    {N_("Skin Mode"), "<Control>3", "win.mode", "skin"},
    {0},
};

static const TrKeyBinding files[] = {
    {N_("New Scene"), "<Control>n", "win.new", NULL},
    {N_("Open…"), "<Control>o", "win.open", NULL},
    {N_("Save"), "<Control>s", "win.save", NULL},
    {N_("Save As…"), "<Control><Shift>s", "win.save-as", NULL},
    {N_("Export a PNG Image…"), "<Control>e", "win.export", "png"},
    {N_("Add Picture or Mesh…"), "<Control>i", "win.import", NULL},
    {N_("Add Motion Capture…"), "<Control><Shift>i", "win.import-motion", NULL},
    {N_("Close Window"), "<Control>w|<Control>q", "window.close", NULL},
    {0},
};

static const TrKeyBinding editing[] = {
    {N_("Undo"), "<Control>z", "win.undo", NULL},
    {N_("Redo"), "<Control><Shift>z|<Control>y", "win.redo", NULL},
    {N_("Cut"), "<Control>x", "win.cut", NULL},
    {N_("Copy"), "<Control>c", "win.copy", NULL},
    {N_("Paste"), "<Control>v", "win.paste", NULL},
    {N_("Duplicate"), "<Control>d", "win.duplicate", NULL},
    {N_("Delete"), "Delete|BackSpace", "win.delete", NULL},
    {N_("Select All"), "<Control>a", "win.select-all", NULL},
    {N_("Edit in Place"), "Return", NULL, NULL},
    {N_("Back Out"), "Escape", "win.escape", NULL},
    {N_("Flip Joint"), "x", "win.flip", NULL},
    {N_("Make Part"), "<Control>g", "win.make-part", NULL},
    {0},
};

static const TrKeyBinding pointing[] = {
    {N_("Keyboard Pointer"), "F7", "win.key-pointer", NULL},
    {N_("Move It"), "Right", NULL, NULL},
    {N_("Move It Finely"), "<Control>Right", NULL, NULL},
    {N_("Drag"), "<Shift>Right", NULL, NULL},
    {N_("Go to Next Thing"), "Page_Down", NULL, NULL},
    {N_("Go to Previous Thing"), "Page_Up", NULL, NULL},
    {N_("Click"), "Return", NULL, NULL},
    {N_("Add to Selection"), "<Shift>Return", NULL, NULL},
    {0},
};

static const TrKeyBinding viewing[] = {
    {N_("Zoom In"), "plus|equal|KP_Add", "win.zoom-in", NULL},
    {N_("Zoom Out"), "minus|KP_Subtract", "win.zoom-out", NULL},
    {N_("Fit in View"), "f", "win.fit", NULL},
    {N_("Front"), "1|KP_1", "win.view", "front"},
    {N_("Side"), "3|KP_3", "win.view", "side"},
    {N_("Top"), "7|KP_7", "win.view", "top"},
    {N_("Oblique"), "0|KP_0", "win.view", "oblique"},
    {N_("Perspective"), "5|KP_5", "win.perspective", NULL},
    {N_("Show Rig"), "z", "win.show-rig", NULL},
    {0},
};

static const TrKeyBinding panels[] = {
    {N_("Timeline"), "<Control>t", "win.timeline", NULL},
    {N_("Plots"), "<Control>p", "win.plots", NULL},
    {N_("Capture"), "<Control><Shift>t", "win.captures", NULL},
    {N_("Synthesis"), "<Control>l", "win.synthesis", NULL},
    {N_("Watch Solver"), "w", "win.watch", NULL},
    {N_("Scramble"), "<Shift>w", "win.scramble", NULL},
    {0},
};

static const TrKeyBinding playing[] = {
    {N_("Play or Pause"), "space", "win.play", NULL},
    {N_("Step"), "Right", NULL, NULL},
    {N_("Step Back"), "Left", NULL, NULL},
    {N_("Go to Start"), "Home", "win.go-to-start", NULL},
    {N_("Key the Pose"), "k", "win.insert-key", NULL},
    {N_("Set or Key the Camera"), "<Shift>k", "win.key-camera", NULL},
    {N_("Next Key"), "period", "win.next-key", NULL},
    {N_("Previous Key"), "comma", "win.previous-key", NULL},
    {0},
};

static const TrKeyBinding rigging[] = {
    {N_("Bind Skins"), "<Control>b", "win.bind", NULL},
    {N_("Reset Pose"), "<Control>r", "win.reset-pose", NULL},
    {N_("Mirror Pose"), "<Control>m", "win.mirror-pose", NULL},
    {N_("Copy Pose"), "<Control><Shift>c", "win.copy-pose", NULL},
    {N_("Paste Pose"), "<Control><Shift>v", "win.paste-pose", NULL},
    {N_("Smaller Brush"), "bracketleft", "win.shrink-brush", NULL},
    {N_("Larger Brush"), "bracketright", "win.grow-brush", NULL},
    {0},
};

const TrKeyGroup tr_key_groups[] = {
    {N_("General"), general},
    {N_("Files"), files},
    {N_("Editing"), editing},
    {N_("Without a Mouse"), pointing},
    {N_("View"), viewing},
    {N_("Panels"), panels},
    {N_("Time"), playing},
    {N_("Rig"), rigging},
    {0},
};

/* On the window, in the bubble phase, so that an entry gets its keys first. */
void tr_window_add_keys(TrWindow *self)
{
  GtkEventController *controller = gtk_shortcut_controller_new();
  for (const TrKeyGroup *group = tr_key_groups; group->title; group++)
    for (const TrKeyBinding *key = group->keys; key->title; key++) {
      if (!key->action)
        continue;
      GtkShortcut *shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(key->trigger),
                                               gtk_named_action_new(key->action));
      if (key->argument)
        gtk_shortcut_set_arguments(shortcut, g_variant_new_string(key->argument));
      gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
    }
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
}
