/* Under the canvas: the tools that make a target, what is asked of a mechanism, and what is
 * found. */
#include "src/editor/designing.h"
#include "src/editor/job.h"
#include "src/editor/typing.h"
#include "src/kinds/kinds.h"
#include "src/model/number.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

struct _TrSynthesisPanel {
  TrPanel parent;
  GtkToggleButton *sketch, *points, *poses;
  GtkDropDown *type;
  GtkEntry *longest;
  GtkLabel *unit, *advice;
  GtkSpinButton *transmission;
  GtkCheckButton *above;
  GtkStack *searching;
  GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE(TrSynthesisPanel, tr_synthesis_panel, TR_TYPE_PANEL)

static GtkToggleButton *button_for(const TrSynthesisPanel *self, TrMarking marking)
{
  GtkToggleButton *const buttons[] = {[TR_MARK_SKETCH] = self->sketch,
                                      [TR_MARK_POINTS] = self->points,
                                      [TR_MARK_POSES] = self->poses};
  return buttons[marking];
}

static void on_marking(TrSynthesisPanel *self, GtkToggleButton *button)
{
  TrEditor *editor = tr_panel_acting_editor(self);
  for (TrMarking marking = TR_MARK_SKETCH; editor && marking <= TR_MARK_POSES; marking++)
    if (button == button_for(self, marking))
      tr_editor_set_marking(editor,
                            gtk_toggle_button_get_active(button) ? marking : TR_MARK_NOTHING);
}

/* Empty is 0, for the usual bound. What is no length is marked, and leaves the bound as it was. */
static void read_longest(const TrSynthesisPanel *self, double *longest)
{
  g_autofree char *text =
      g_strstrip(tr_typed_numbers(gtk_editable_get_text(GTK_EDITABLE(self->longest))));
  double number = 0;
  if (!*text || (tr_number_parse(text, &number) && number >= TR_SHORTEST_BOUND)) {
    *longest = number;
    gtk_widget_remove_css_class(GTK_WIDGET(self->longest), "error");
  } else {
    gtk_widget_add_css_class(GTK_WIDGET(self->longest), "error");
  }
}

static void on_brief(TrSynthesisPanel *self)
{
  TrEditor *editor = tr_panel_acting_editor(self);
  if (!editor)
    return;
  TrBrief brief = editor->designing.brief;
  brief.type = (TrSynthType)gtk_drop_down_get_selected(self->type);
  brief.transmission = gtk_spin_button_get_value(self->transmission);
  brief.is_above = gtk_check_button_get_active(self->above);
  read_longest(self, &brief.longest);
  tr_editor_set_brief(editor, &brief);
}

static void focus_canvas(TrSynthesisPanel *self)
{
  gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
}

static void on_type(TrSynthesisPanel *self)
{
  on_brief(self);
  if (tr_panel_acting_editor(self))
    focus_canvas(self);
}

static void show_brief(TrSynthesisPanel *self, const TrEditor *editor)
{
  const TrBrief *brief = &editor->designing.brief;
  gtk_drop_down_set_selected(self->type, brief->type);
  gtk_spin_button_set_value(self->transmission, brief->transmission);
  gtk_check_button_set_active(self->above, brief->is_above);
  gtk_editable_set_text(GTK_EDITABLE(self->longest),
                        brief->longest > 0 ? tr_number_exact(brief->longest).text : "");
  gtk_widget_remove_css_class(GTK_WIDGET(self->longest), "error");
  gtk_entry_set_placeholder_text(
      self->longest, tr_editor_can_search(editor)
                         ? tr_number_short(tr_usual_longest(editor->designing.sought), 0).text
                         : "");
  gtk_label_set_text(self->unit, tr_scene_unit(editor->document));
}

static void show_search(TrSynthesisPanel *self, const TrEditor *editor)
{
  TrJob *search = editor->designing.search;
  g_autofree char *advice = tr_editor_search_advice(editor);
  gtk_label_set_text(self->advice, advice);
  gtk_widget_set_visible(GTK_WIDGET(self->advice), editor->designing.candidates->len == 0);
  gtk_stack_set_visible_child_name(self->searching, search ? "cancel" : "again");
  gtk_widget_set_opacity(GTK_WIDGET(self->progress), search != NULL);
  gtk_progress_bar_set_fraction(
      self->progress, search ? g_atomic_int_get(&search->progress.thousandths) / 1000.0 : 0);
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrSynthesisPanel *self = TR_SYNTHESIS_PANEL(panel);
  const TrEditor *editor = tr_panel_editor(self);
  tr_panel_show(panel, editor->designing.is_open && !editor->watch);
  if (!editor->designing.is_open)
    return;
  for (TrMarking marking = TR_MARK_SKETCH; marking <= TR_MARK_POSES; marking++)
    gtk_toggle_button_set_active(button_for(self, marking), marking == editor->designing.marking);
  /* News of the search must not disturb what is being typed. */
  if (changed & (TR_CHANGED_DOCUMENT | TR_CHANGED_CAPTURE))
    show_brief(self, editor);
  show_search(self, editor);
}

static void tr_synthesis_panel_class_init(TrSynthesisPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_SYNTHESIS | TR_CHANGED_TOOL | TR_CHANGED_WATCH;
  TR_PANEL_CLASS(class)->update = update;
  g_type_ensure(tr_candidate_strip_get_type());
  gtk_widget_class_set_template_from_resource(widget_class, TR_RESOURCE("synthesis-panel.ui"));
  gtk_widget_class_bind_template_child(widget_class, TrSynthesisPanel, sketch);
  gtk_widget_class_bind_template_child(widget_class, TrSynthesisPanel, points);
  gtk_widget_class_bind_template_child(widget_class, TrSynthesisPanel, poses);
  gtk_widget_class_bind_template_child(widget_class, TrSynthesisPanel, type);
  gtk_widget_class_bind_template_child(widget_class, TrSynthesisPanel, longest);
  gtk_widget_class_bind_template_child(widget_class, TrSynthesisPanel, unit);
  gtk_widget_class_bind_template_child(widget_class, TrSynthesisPanel, advice);
  gtk_widget_class_bind_template_child(widget_class, TrSynthesisPanel, transmission);
  gtk_widget_class_bind_template_child(widget_class, TrSynthesisPanel, above);
  gtk_widget_class_bind_template_child(widget_class, TrSynthesisPanel, searching);
  gtk_widget_class_bind_template_child(widget_class, TrSynthesisPanel, progress);
  gtk_widget_class_bind_template_callback(widget_class, on_marking);
  gtk_widget_class_bind_template_callback(widget_class, on_brief);
  gtk_widget_class_bind_template_callback(widget_class, on_type);
  gtk_widget_class_bind_template_callback(widget_class, focus_canvas);
  gtk_widget_class_bind_template_callback(widget_class, gtk_popover_popdown);
}

static void tr_synthesis_panel_init(TrSynthesisPanel *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  for (const TrChoice *type = tr_synth_types; type->keyword; type++)
    gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(self->type)), _(type->label));
  gtk_spin_button_set_range(self->transmission, 0, TR_GREATEST_TRANSMISSION);
  gtk_spin_button_set_increments(self->transmission, 5, 15);
}
