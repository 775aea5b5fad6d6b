#include "ui/movie-dialog.h"

#include "src/editor/dressing.h"
#include "src/editor/timing.h"
#include "src/editor/watch.h"
#include "src/formats/encoder.h"
#include "src/kinds/timing.h"
#include "src/skin/clip.h"

#include <glib/gi18n.h>

enum { MOMENTS_IN_A_BLUR = 8 };

G_DECLARE_FINAL_TYPE(TrMovieDialog, tr_movie_dialog, TR, MOVIE_DIALOG, AdwWindow)

struct _TrMovieDialog {
  AdwWindow parent;
  TrMovieChosen chosen;
  AdwWindowTitle *heading;
  AdwComboRow *format;
  GtkAdjustment *width, *height, *first, *last;
  GtkSwitch *all_frames, *blur, *rig;
  GtkWidget *accept, *motion, *rig_row;
  GtkLabel *note;
};

G_DEFINE_FINAL_TYPE(TrMovieDialog, tr_movie_dialog, ADW_TYPE_WINDOW)

/* In the order of the dialog's list. */
static const struct {
  const TrEncoder *encoder;
  const char *help;
} formats[] = {{&tr_encoder_gif, N_("Loops, and plays anywhere")},
               {&tr_encoder_mp4, N_("Small, with all its colours")},
               {&tr_encoder_webm, N_("An open format for the web")},
               {&tr_encoder_png, N_("A numbered file for each frame")}};

static void on_format_changed(TrMovieDialog *self)
{
  const guint index = adw_combo_row_get_selected(self->format);
  if (index >= G_N_ELEMENTS(formats))
    return;
  const gboolean is_usable = tr_encoder_is_usable(formats[index].encoder);
  adw_action_row_set_subtitle(ADW_ACTION_ROW(self->format),
                              is_usable ? _(formats[index].help)
                                        : _("Needs ffmpeg, which is not installed"));
  gtk_widget_set_sensitive(self->accept, is_usable);
}

static void on_accept(TrMovieDialog *self)
{
  /* A number that is being typed counts once its field is left. */
  gtk_widget_grab_focus(self->accept);
  const TrMovieChoice choice = {
      .ending = formats[adw_combo_row_get_selected(self->format)].encoder->ending + 1,
      .width = (int)gtk_adjustment_get_value(self->width),
      .height = (int)gtk_adjustment_get_value(self->height),
      .has_range = !gtk_switch_get_active(self->all_frames),
      .frames = {(guint)gtk_adjustment_get_value(self->first),
                 (guint)fmax(gtk_adjustment_get_value(self->first),
                             gtk_adjustment_get_value(self->last))},
      .blur = gtk_switch_get_active(self->blur) ? MOMENTS_IN_A_BLUR : 1,
      .shows_rig = gtk_switch_get_active(self->rig)};
  GtkWindow *window = gtk_window_get_transient_for(GTK_WINDOW(self));
  const TrMovieChosen chosen = self->chosen;
  gtk_window_destroy(GTK_WINDOW(self));
  chosen(window, &choice);
}

static void tr_movie_dialog_class_init(TrMovieDialogClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, TR_RESOURCE("movie-dialog.ui"));
  gtk_widget_class_bind_template_child(widget, TrMovieDialog, heading);
  gtk_widget_class_bind_template_child(widget, TrMovieDialog, format);
  gtk_widget_class_bind_template_child(widget, TrMovieDialog, width);
  gtk_widget_class_bind_template_child(widget, TrMovieDialog, height);
  gtk_widget_class_bind_template_child(widget, TrMovieDialog, first);
  gtk_widget_class_bind_template_child(widget, TrMovieDialog, last);
  gtk_widget_class_bind_template_child(widget, TrMovieDialog, all_frames);
  gtk_widget_class_bind_template_child(widget, TrMovieDialog, blur);
  gtk_widget_class_bind_template_child(widget, TrMovieDialog, rig);
  gtk_widget_class_bind_template_child(widget, TrMovieDialog, accept);
  gtk_widget_class_bind_template_child(widget, TrMovieDialog, motion);
  gtk_widget_class_bind_template_child(widget, TrMovieDialog, rig_row);
  gtk_widget_class_bind_template_child(widget, TrMovieDialog, note);
  gtk_widget_class_bind_template_callback(widget, on_accept);
  gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void tr_movie_dialog_init(TrMovieDialog *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect_object(self->format, "notify::selected", G_CALLBACK(on_format_changed), self,
                          G_CONNECT_SWAPPED);
  on_format_changed(self);
}

/* What the film will show, where that may not be what the user expects; or NULL. */
static char *note_on(const TrEditor *editor, guint clip)
{
  if (editor->watch)
    return NULL;
  if (clip == TR_NONE)
    return tr_editor_is_timed(editor) || editor->gangs->len > 0
               ? NULL
               : g_strdup(_("Nothing moves yet. Add a motor, or set keys in the Timeline."));
  g_autofree char *title = tr_editor_clip_title(editor, clip);
  return g_strdup_printf(_("This films “%s” from the skin’s file. To film poses of your own, key "
                           "them in the Timeline."),
                         title);
}

static double last_frame(const TrEditor *editor, guint clip, double first, double fps)
{
  const double end = tr_editor_loop(editor).end;
  if (clip != TR_NONE)
    return round(tr_clip_seconds(tr_asset_clip(editor->skins->stage->asset, clip)) * fps) - 1;
  return end > first ? end : first + ceil(2 * fps) - 1;
}

void tr_ask_about_movie(GtkWindow *window, const TrEditor *editor, TrMovieChosen chosen)
{
  TrMovieDialog *self = g_object_new(tr_movie_dialog_get_type(), "transient-for", window, NULL);
  self->chosen = chosen;
  const double first = tr_scene_setting(editor->document, TR_SCENE_START);
  const guint clip = tr_editor_clip_to_export(editor);
  const double fps = tr_scene_setting(editor->document, TR_SCENE_FPS);
  gtk_adjustment_set_value(self->first, first);
  gtk_adjustment_set_value(self->last, last_frame(editor, clip, first, fps));
  g_autofree char *subject =
      editor->watch
          /* Translators: a solver, such as Relaxation */
          ? g_strdup_printf(_("Iterations of %s"), _(editor->watch->panes[0].solver->label))
          : g_strdup_printf(_("%g frames a second"), fps);
  adw_window_title_set_subtitle(self->heading, subject);
  gtk_widget_set_visible(self->motion, !editor->watch);
  gtk_widget_set_visible(self->rig_row, tr_editor_has_skins(editor) && clip == TR_NONE);
  g_autofree char *note = note_on(editor, clip);
  gtk_label_set_text(self->note, note);
  gtk_widget_set_visible(GTK_WIDGET(self->note), note != NULL);
  gtk_window_present(GTK_WINDOW(self));
  gtk_widget_grab_focus(self->accept);
}
