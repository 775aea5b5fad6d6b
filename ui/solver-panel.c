/* Chooses the solvers to watch. It is shown while the solver is paused. */
#include "src/editor/watch.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

struct _TrSolverPanel {
  TrPanel parent;
  GtkDropDown *first, *second; /* the second starts with "None" */
};

G_DEFINE_FINAL_TYPE(TrSolverPanel, tr_solver_panel, TR_TYPE_PANEL)

static void on_chosen(TrSolverPanel *self, GParamSpec *property, GtkDropDown *choice)
{
  TrEditor *editor = tr_panel_acting_editor(self);
  if (!editor || !editor->watch)
    return;
  const guint pane = choice == self->second;
  const guint row = gtk_drop_down_get_selected(choice);
  tr_editor_watch_solver(editor, pane, row >= pane ? tr_solvers[row - pane] : NULL);
  gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
}

static void show_solver(GtkDropDown *choice, guint first_row, const TrSolver *solver)
{
  guint row = 0;
  for (guint i = 0; tr_solvers[i]; i++)
    if (tr_solvers[i] == solver)
      row = first_row + i;
  gtk_drop_down_set_selected(choice, row);
  gtk_widget_set_tooltip_text(GTK_WIDGET(choice),
                              solver ? _(solver->help)
                                     : _("A second solver, side by side from the same start"));
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrSolverPanel *self = TR_SOLVER_PANEL(panel);
  const TrWatch *watch = tr_panel_editor(self)->watch;
  gtk_widget_set_visible(GTK_WIDGET(self), watch != NULL);
  if (!watch || watch->playing)
    return;
  show_solver(self->first, 0, watch->panes[0].solver);
  show_solver(self->second, 1, watch->panes[1].solver);
}

static void tr_solver_panel_class_init(TrSolverPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_WATCH;
  TR_PANEL_CLASS(class)->update = update;
  g_type_ensure(tr_error_plot_get_type());
  gtk_widget_class_set_template_from_resource(widget_class, TR_RESOURCE("solver-panel.ui"));
  gtk_widget_class_bind_template_child(widget_class, TrSolverPanel, first);
  gtk_widget_class_bind_template_child(widget_class, TrSolverPanel, second);
  gtk_widget_class_bind_template_callback(widget_class, on_chosen);
}

static void tr_solver_panel_init(TrSolverPanel *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  for (guint i = 0; tr_solvers[i]; i++) {
    gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(self->first)),
                           _(tr_solvers[i]->label));
    gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(self->second)),
                           _(tr_solvers[i]->label));
  }
}
