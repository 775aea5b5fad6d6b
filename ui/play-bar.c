/* Play, step and scrub: the drivers, a clip, or the iterations while the solver is paused. */
#include "src/editor/capturing.h"
#include "src/editor/designing.h"
#include "src/editor/dressing.h"
#include "src/editor/timing.h"
#include "src/editor/transport.h"
#include "src/editor/watch.h"
#include "src/kinds/kinds.h"
#include "src/model/error.h"
#include "src/model/names.h"
#include "src/model/number.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

struct _TrPlayBar {
  TrPanel parent;
  GtkWidget *back, *forward, *captures, *synthesis;
  GtkButton *play;
  GtkRange *scrubber;
  GtkLabel *least, *greatest, *readout;
  GtkDropDown *speed, *pace, *clip;
  gboolean is_narrow;
};

G_DEFINE_FINAL_TYPE(TrPlayBar, tr_play_bar, TR_TYPE_PANEL)

enum { NARROW_WINDOW = 1160 };

/* In the order of the two lists in play-bar.ui. */
static const double speeds[] = {0.1, 0.25, 0.5, 1, 2, 4};
static const double paces[] = {1, 3, 10, 30, 100, 1000};

static gboolean on_scrub(TrPlayBar *self, GtkScrollType scroll, double value)
{
  TrEditor *editor = tr_panel_editor(self);
  if (editor->watch)
    tr_editor_seek_iteration(editor, round(value * tr_watch_last_frame(editor->watch)));
  else
    tr_editor_scrub(editor, CLAMP(value, 0, 1));
  return TRUE;
}

static void on_speed(TrPlayBar *self)
{
  TrEditor *editor = tr_panel_acting_editor(self);
  if (!editor)
    return;
  editor->speed = speeds[gtk_drop_down_get_selected(self->speed)];
  editor->pace = paces[gtk_drop_down_get_selected(self->pace)];
  gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
}

/* The first row is for none. */
static void on_clip(TrPlayBar *self)
{
  TrEditor *editor = tr_panel_acting_editor(self);
  if (!editor)
    return;
  const guint row = gtk_drop_down_get_selected(self->clip);
  tr_editor_show_clip(editor, row == 0 ? TR_NONE : row - 1);
  tr_editor_set_playing(editor, row > 0);
  gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
}

static void list_clips(TrPlayBar *self, const TrEditor *editor)
{
  g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(titles, g_strdup(_("No Clip")));
  for (guint i = 0; i < tr_editor_n_clips(editor); i++)
    g_ptr_array_add(titles, tr_editor_clip_title(editor, i));
  tr_drop_down_set_labels(self->clip, titles);
  gtk_drop_down_set_selected(self->clip,
                             tr_editor_shows_clip(editor) ? editor->skins->cue.clip + 1 : 0);
  gtk_widget_set_visible(GTK_WIDGET(self->clip), titles->len > 1 && !editor->watch);
}

static void show_clip(TrPlayBar *self, const TrEditor *editor)
{
  const double length = tr_editor_clip_seconds(editor);
  g_autofree char *text = g_strdup_printf(_("%.2f s"), editor->skins->cue.seconds);
  gtk_label_set_text(self->readout, text);
  gtk_widget_set_sensitive(GTK_WIDGET(self->scrubber), length > 0);
  gtk_range_set_value(self->scrubber, length > 0 ? editor->skins->cue.seconds / length : 0);
}

static void show_frame(TrPlayBar *self, const TrEditor *editor)
{
  const TrLoop loop = tr_editor_loop(editor);
  g_autofree char *text = g_strdup_printf(_("Frame %u"), (guint)editor->timing.frame);
  gtk_label_set_text(self->readout, text);
  gtk_widget_set_sensitive(GTK_WIDGET(self->scrubber), loop.end > loop.start);
  gtk_range_set_value(self->scrubber,
                      (floor(editor->timing.frame) - loop.start) / fmax(loop.end - loop.start, 1));
}

static char *amount(const TrEditor *editor, const TrRecord *driver, double value, int decimals)
{
  const TrUnit unit = driver->kind->fields[0].unit;
  g_autofree char *symbol = tr_scene_unit_symbol(editor->document, unit);
  if (unit == TR_UNIT_ANGLE)
    return g_strdup_printf("%.*f%s", decimals, value / TR_DEGREE, symbol);
  return g_strconcat(tr_number_short(value, decimals).text, " ", symbol, NULL);
}

static void show_limit(TrPlayBar *self, GtkLabel *label, const TrScrubber *scrubber, double value)
{
  const TrEditor *editor = tr_panel_editor(self);
  const gboolean shown = scrubber->driver && !scrubber->span.turns && !self->is_narrow;
  g_autofree char *text = shown ? amount(editor, scrubber->driver, value, 2) : g_strdup("");
  gtk_label_set_text(label, text);
  gtk_widget_set_visible(GTK_WIDGET(label), shown);
  gtk_widget_set_tooltip_text(
      GTK_WIDGET(label),
      scrubber->span.has_limit ? _("The driver’s limit: in play it turns back here") : NULL);
}

static void show_drivers(TrPlayBar *self, const TrEditor *editor, TrChanged changed)
{
  const gboolean is_other = editor->watch || tr_editor_shows_clip(editor) || editor->timing.shown;
  const TrScrubber scrubber = is_other ? (TrScrubber){0} : tr_editor_scrubber(editor);
  if (changed != TR_CHANGED_POSE) {
    show_limit(self, self->least, &scrubber, scrubber.span.least);
    show_limit(self, self->greatest, &scrubber, scrubber.span.greatest);
  }
  if (is_other)
    return;
  const double fraction = scrubber.driver ? tr_span_fraction(&scrubber.span, scrubber.position) : 0;
  gtk_widget_set_sensitive(GTK_WIDGET(self->scrubber), scrubber.driver != NULL);
  gtk_range_set_value(self->scrubber, fraction);
  if (!scrubber.driver) {
    gtk_label_set_text(self->readout,
                       editor->gangs->len + tr_editor_n_clips(editor) > 0 ? "" : _("No driver"));
    return;
  }
  g_autofree char *title = tr_record_title(editor->document, scrubber.driver);
  g_autofree char *value =
      amount(editor, scrubber.driver,
             scrubber.span.turns ? fraction * scrubber.span.greatest : scrubber.position, 1);
  g_autofree char *text = g_strconcat(title, " ", value, NULL);
  gtk_label_set_text(self->readout, text);
}

static void show_iterations(TrPlayBar *self, const TrWatch *watch)
{
  const guint last = tr_watch_last_frame(watch);
  g_autofree char *text = g_strdup_printf(_("%u of %u"), (guint)watch->position, last);
  gtk_label_set_text(self->readout, text);
  gtk_widget_set_sensitive(GTK_WIDGET(self->scrubber), last > 0);
  gtk_range_set_value(self->scrubber, last > 0 ? floor(watch->position) / last : 0);
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrPlayBar *self = TR_PLAY_BAR(panel);
  const TrEditor *editor = tr_panel_editor(self);
  const gboolean playing = tr_editor_is_playing(editor);
  const char *icon = playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic";
  if (!g_str_equal(icon, gtk_button_get_icon_name(self->play))) {
    gtk_button_set_icon_name(self->play, icon);
    tr_widget_describe(GTK_WIDGET(self->play), playing ? _("Pause") : _("Play"),
                       playing ? _("Pause (Space)") : _("Play (Space)"));
  }
  gtk_widget_set_visible(GTK_WIDGET(self->speed), !editor->watch);
  gtk_widget_set_visible(GTK_WIDGET(self->pace), editor->watch != NULL);
  if (changed & (TR_CHANGED_DOCUMENT | TR_CHANGED_CAPTURE))
    gtk_widget_set_visible(self->captures,
                           editor->timing.shows_captures || tr_editor_capture(editor));
  if (changed & (TR_CHANGED_DOCUMENT | TR_CHANGED_SYNTHESIS))
    gtk_widget_set_visible(self->synthesis,
                           editor->designing.is_open || tr_editor_has_targets(editor));
  show_drivers(self, editor, changed);
  if (editor->watch)
    show_iterations(self, editor->watch);
  else if (tr_editor_shows_clip(editor))
    show_clip(self, editor);
  else if (editor->timing.shown)
    show_frame(self, editor);
  if ((changed | TR_CHANGED_TIMING) != (TR_CHANGED_POSE | TR_CHANGED_TIMING))
    list_clips(self, editor);
}

/* In a narrow window the scrubber needs the room more than its limits do, or the buttons that the
 * arrow keys stand for. */
static void on_window_width(TrPlayBar *self, GParamSpec *unused, GdkSurface *surface)
{
  self->is_narrow = gdk_surface_get_width(surface) < NARROW_WINDOW;
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self)));
  (self->is_narrow ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(window, "narrow");
  gtk_widget_set_visible(self->back, !self->is_narrow);
  gtk_widget_set_visible(self->forward, !self->is_narrow);
  show_drivers(self, tr_panel_editor(self), TR_CHANGED_VIEW);
}

static void realize(GtkWidget *widget)
{
  GTK_WIDGET_CLASS(tr_play_bar_parent_class)->realize(widget);
  g_signal_connect_object(gtk_native_get_surface(gtk_widget_get_native(widget)), "notify::width",
                          G_CALLBACK(on_window_width), widget, G_CONNECT_SWAPPED);
}

static void tr_play_bar_class_init(TrPlayBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_ALL & ~(TR_CHANGED_VIEW | TR_CHANGED_TOOL);
  TR_PANEL_CLASS(class)->update = update;
  widget_class->realize = realize;
  gtk_widget_class_set_template_from_resource(widget_class, TR_RESOURCE("play-bar.ui"));
  gtk_widget_class_bind_template_child(widget_class, TrPlayBar, play);
  gtk_widget_class_bind_template_child(widget_class, TrPlayBar, back);
  gtk_widget_class_bind_template_child(widget_class, TrPlayBar, forward);
  gtk_widget_class_bind_template_child(widget_class, TrPlayBar, scrubber);
  gtk_widget_class_bind_template_child(widget_class, TrPlayBar, least);
  gtk_widget_class_bind_template_child(widget_class, TrPlayBar, greatest);
  gtk_widget_class_bind_template_child(widget_class, TrPlayBar, readout);
  gtk_widget_class_bind_template_child(widget_class, TrPlayBar, speed);
  gtk_widget_class_bind_template_child(widget_class, TrPlayBar, pace);
  gtk_widget_class_bind_template_child(widget_class, TrPlayBar, clip);
  gtk_widget_class_bind_template_child(widget_class, TrPlayBar, captures);
  gtk_widget_class_bind_template_child(widget_class, TrPlayBar, synthesis);
  gtk_widget_class_bind_template_callback(widget_class, on_clip);
  gtk_widget_class_bind_template_callback(widget_class, on_scrub);
  gtk_widget_class_bind_template_callback(widget_class, on_speed);
}

static void tr_play_bar_init(TrPlayBar *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
