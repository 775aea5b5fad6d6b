/* A capture's own fields, with what was guessed for those that are automatic. */
#include "src/editor/capturing.h"
#include "src/kinds/kinds.h"
#include "src/skin/clip.h"
#include "ui/field-entry.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

enum { N_FIELDS = TR_CAPTURE_VIEW + 1, N_COLUMNS = 4, ENTRY_CHARACTERS = 6 };

struct _TrCaptureSettings {
  TrPanel parent;
  TrId id;                                          /* what the controls were made for */
  GtkWidget *labels[N_FIELDS], *controls[N_FIELDS]; /* either may be NULL */
};

G_DEFINE_FINAL_TYPE(TrCaptureSettings, tr_capture_settings, TR_TYPE_PANEL)

static TrCaptureField field_of(const TrCaptureSettings *self, const GtkWidget *control)
{
  TrCaptureField field = 0;
  while (field < TR_CAPTURE_VIEW && self->controls[field] != control)
    field++;
  return field;
}

static void on_choice(TrCaptureSettings *self, GParamSpec *property, GtkWidget *choice)
{
  TrEditor *editor = tr_panel_acting_editor(self);
  const guint row = gtk_drop_down_get_selected(GTK_DROP_DOWN(choice));
  if (!editor || row == GTK_INVALID_LIST_POSITION)
    return;
  if (field_of(self, choice) == TR_CAPTURE_CLIP)
    tr_editor_set_capture_clip(editor, row);
  else
    tr_editor_set_capture_choice(editor, field_of(self, choice), row);
  gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
}

static void on_toggled(TrCaptureSettings *self, GtkWidget *button)
{
  TrEditor *editor = tr_panel_acting_editor(self);
  const TrCaptureField field = field_of(self, button);
  if (editor)
    tr_editor_set_capture_choice(editor, field,
                                 tr_record_number(tr_editor_capture(editor), field) == 0);
}

static void on_find_loop(TrCaptureSettings *self)
{
  tr_editor_find_loop(tr_panel_editor(self));
}

static void attach(TrCaptureSettings *self, GtkGrid *grid, TrCaptureField field, int column,
                   int row)
{
  const TrField *schema = &tr_kind_capture.fields[field];
  GtkWidget *control = NULL;
  if (schema->type == TR_FIELD_NUMBER) {
    control = tr_field_entry_new(TR_PANEL(self), self->id, field);
    g_object_set(control, "width-chars", ENTRY_CHARACTERS, "max-width-chars", ENTRY_CHARACTERS,
                 NULL);
  } else {
    control = gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)), NULL);
    tr_widget_describe(control, _(schema->label), _(schema->help));
    g_signal_connect_swapped(control, "notify::selected", G_CALLBACK(on_choice), self);
  }
  self->controls[field] = control;
  self->labels[field] = g_object_new(GTK_TYPE_LABEL, "label", _(schema->label), "xalign", 0.0,
                                     "margin-start", column > 0 ? 6 : 0, NULL);
  gtk_widget_add_css_class(self->labels[field], "dim-label");
  gtk_grid_attach(grid, self->labels[field], column, row, 1, 1);
  gtk_grid_attach(grid, control, column + 1, row, field == TR_CAPTURE_CLIP ? N_COLUMNS - 1 : 1, 1);
}

static GtkWidget *switches_new(TrCaptureSettings *self)
{
  static const TrCaptureField fields[] = {TR_CAPTURE_FOOT_LOCK, TR_CAPTURE_IN_PLACE,
                                          TR_CAPTURE_MIRROR, TR_CAPTURE_LOOP};
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
  g_object_set(box, "vexpand", TRUE, "valign", GTK_ALIGN_END, NULL);
  gtk_widget_add_css_class(box, "switches");
  for (guint i = 0; i < G_N_ELEMENTS(fields); i++) {
    const TrField *schema = &tr_kind_capture.fields[fields[i]];
    GtkWidget *button = self->controls[fields[i]] =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _(schema->label), "tooltip-text",
                     _(schema->help), "focus-on-click", FALSE, "hexpand", TRUE, NULL);
    g_signal_connect_swapped(button, "toggled", G_CALLBACK(on_toggled), self);
    gtk_box_append(GTK_BOX(box), button);
  }
  return box;
}

static void make_controls(TrCaptureSettings *self)
{
  static const TrCaptureField columns[2][4] = {
      {TR_CAPTURE_UNITS, TR_CAPTURE_UP, TR_CAPTURE_FACING, TR_CAPTURE_VIEW},
      {TR_CAPTURE_FIRST, TR_CAPTURE_LAST, TR_CAPTURE_SMOOTH, TR_CAPTURE_CLIP}};
  enum { LAST_ROW = 3 };
  tr_box_clear(GTK_BOX(self));
  GtkGrid *grid =
      g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "vexpand", TRUE, "column-spacing", 6, NULL);
  for (int row = 0; row <= LAST_ROW; row++) {
    attach(self, grid, columns[0][row], 0, row);
    attach(self, grid, columns[1][row], row < LAST_ROW ? 2 : 0, row < LAST_ROW ? row : -1);
  }
  GtkWidget *find = g_object_new(GTK_TYPE_BUTTON, "label", _("Find Loop"), "focus-on-click", FALSE,
                                 "tooltip-text", _("Trim it to a part that repeats well"),
                                 "margin-start", 6, NULL);
  g_signal_connect_swapped(find, "clicked", G_CALLBACK(on_find_loop), self);
  gtk_grid_attach(grid, find, 2, LAST_ROW, 2, 1);
  gtk_grid_attach(grid, switches_new(self), 0, LAST_ROW + 1, N_COLUMNS, 1);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(grid));
}

static void show_labels(GtkWidget *choice, const GPtrArray *labels, guint row)
{
  tr_drop_down_set_labels(GTK_DROP_DOWN(choice), labels);
  gtk_drop_down_set_selected(GTK_DROP_DOWN(choice), row);
}

/* `guessed` is the choice that automatic comes to, or 0. */
static void show_choice(const TrCaptureSettings *self, const TrRecord *record, TrCaptureField field,
                        guint guessed)
{
  const TrChoice *choices = tr_kind_capture.fields[field].choices;
  g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; choices[i].keyword; i++)
    g_ptr_array_add(labels, i == 0 && guessed > 0
                                /* Translators: such as "Auto: +Y" */
                                ? g_strdup_printf(_("Auto: %s"), Q_(choices[guessed].label))
                                : g_strdup(Q_(choices[i].label)));
  show_labels(self->controls[field], labels, (guint)tr_record_number(record, field));
}

static void show_field(const TrCaptureSettings *self, TrCaptureField field, gboolean is_shown)
{
  gtk_widget_set_visible(self->labels[field], is_shown);
  gtk_widget_set_visible(self->controls[field], is_shown);
}

static void show_clips(const TrCaptureSettings *self, const TrRecord *record)
{
  const TrAsset *asset = tr_record_asset(record);
  const char *name = record->values[TR_CAPTURE_CLIP].text;
  g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < asset->clips->len; i++)
    g_ptr_array_add(titles, tr_clip_title(asset, i));
  show_labels(self->controls[TR_CAPTURE_CLIP], titles, name ? tr_clip_find(asset, name) : 0);
  show_field(self, TR_CAPTURE_CLIP, titles->len > 1);
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrCaptureSettings *self = TR_CAPTURE_SETTINGS(panel);
  g_autoptr(TrFeed) feed = tr_editor_feed(tr_panel_editor(self));
  const TrId id = feed ? feed->record->id : TR_NONE;
  const gboolean is_new = id != self->id;
  self->id = id;
  if (!feed) {
    tr_box_clear(GTK_BOX(self));
    return;
  }
  if (is_new)
    make_controls(self);
  const TrRecord *record = feed->record;
  const TrBearing guess = tr_bearing_of(feed->capture, (TrBearing){0});
  const TrBearing upright =
      tr_bearing_of(feed->capture, (TrBearing){.up = feed->treatment.bearing.up});
  show_choice(self, record, TR_CAPTURE_UNITS, tr_capture_choice_of_unit(guess.unit));
  show_choice(self, record, TR_CAPTURE_UP, tr_capture_choice_of_axis(guess.up));
  show_choice(self, record, TR_CAPTURE_FACING, tr_capture_choice_of_axis(upright.facing));
  show_choice(self, record, TR_CAPTURE_VIEW, 0);
  show_field(self, TR_CAPTURE_VIEW, feed->puppet.is_planar && feed->puppet.sticks.n > 0);
  show_clips(self, record);
  for (TrCaptureField field = 0; field <= TR_CAPTURE_VIEW; field++)
    if (TR_IS_FIELD_ENTRY(self->controls[field]))
      tr_field_entry_update(TR_FIELD_ENTRY(self->controls[field]));
    else if (GTK_IS_TOGGLE_BUTTON(self->controls[field]))
      gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->controls[field]),
                                   tr_capture_has(record, field));
  g_autofree char *last = g_strdup_printf("%u", feed->capture->n_frames - 1);
  gtk_entry_set_placeholder_text(GTK_ENTRY(self->controls[TR_CAPTURE_LAST]), last);
}

static void tr_capture_settings_class_init(TrCaptureSettingsClass *class)
{
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_DOCUMENT | TR_CHANGED_CAPTURE;
  TR_PANEL_CLASS(class)->update = update;
}

static void tr_capture_settings_init(TrCaptureSettings *self)
{
  self->id = TR_NONE;
}
