/* The keys of the window's commands. Tools have theirs in the palette. */
#include "ui/window.h"

/* On the window, in the bubble phase, so that an entry gets its keys first. */
void tr_window_add_keys(TrWindow *self)
{
  static const struct {
    const char *trigger, *action, *argument;
  } keys[] = {
      {"<Control>n", "win.new", NULL},
      {"<Control>o", "win.open", NULL},
      {"<Control>s", "win.save", NULL},
      {"<Control><Shift>s", "win.save-as", NULL},
      {"<Control>e", "win.export", "png"},
      {"<Control>w|<Control>q", "window.close", NULL},
      {"<Control>z", "win.undo", NULL},
      {"<Control><Shift>z|<Control>y", "win.redo", NULL},
      {"<Control>x", "win.cut", NULL},
      {"<Control>c", "win.copy", NULL},
      {"<Control>v", "win.paste", NULL},
      {"<Control>d", "win.duplicate", NULL},
      {"Delete|BackSpace", "win.delete", NULL},
      {"<Control>a", "win.select-all", NULL},
      {"<Control>f", "win.search", NULL},
      {"Escape", "win.escape", NULL},
      {"<Control>1", "win.mode", "build"},
      {"<Control>2", "win.mode", "pose"},
      {"<Control>3", "win.mode", "skin"},
      {"<Control>i", "win.import", NULL},
      {"<Control><Shift>i", "win.import-motion", NULL},
      {"<Control><Shift>t", "win.captures", NULL},
      {"<Control>g", "win.make-part", NULL},
      {"<Control>b", "win.bind", NULL},
      {"bracketleft", "win.shrink-brush", NULL},
      {"bracketright", "win.grow-brush", NULL},
      {"<Control>p", "win.plots", NULL},
      {"<Control>t", "win.timeline", NULL},
      {"<Control>l", "win.synthesis", NULL},
      {"k", "win.insert-key", NULL},
      {"<Shift>k", "win.key-camera", NULL},
      {"period", "win.next-key", NULL},
      {"comma", "win.previous-key", NULL},
      {"Home", "win.go-to-start", NULL},
      {"z", "win.show-rig", NULL},
      {"x", "win.flip", NULL},
      {"plus|equal|KP_Add", "win.zoom-in", NULL},
      {"minus|KP_Subtract", "win.zoom-out", NULL},
      {"f", "win.fit", NULL},
      {"1|KP_1", "win.view", "front"},
      {"3|KP_3", "win.view", "side"},
      {"7|KP_7", "win.view", "top"},
      {"0|KP_0", "win.view", "oblique"},
      {"5|KP_5", "win.perspective", NULL},
      {"<Control>r", "win.reset-pose", NULL},
      {"<Control>m", "win.mirror-pose", NULL},
      {"<Control><Shift>c", "win.copy-pose", NULL},
      {"<Control><Shift>v", "win.paste-pose", NULL},
      {"space", "win.play", NULL},
      {"w", "win.watch", NULL},
      {"<Shift>w", "win.scramble", NULL},
  };
  GtkEventController *controller = gtk_shortcut_controller_new();
  for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
    GtkShortcut *shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys[i].trigger),
                                             gtk_named_action_new(keys[i].action));
    if (keys[i].argument)
      gtk_shortcut_set_arguments(shortcut, g_variant_new_string(keys[i].argument));
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
  }
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
}
