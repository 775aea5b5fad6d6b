/* A card over the canvas that names a conflict and the ways out of it. */
#include "src/editor/selection.h"
#include "src/model/names.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

enum { MOST_ROWS = 5 };

struct _TrTrouble {
  TrPanel parent;
};

G_DEFINE_FINAL_TYPE(TrTrouble, tr_trouble, TR_TYPE_PANEL)

static GtkWidget *label_new(const char *text, const char *style)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                  PANGO_ELLIPSIZE_END, "max-width-chars", 44, NULL);
  gtk_widget_add_css_class(label, style);
  return label;
}

static GtkWidget *button_new(const char *action, TrId id)
{
  return g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, "focus-on-click", FALSE, "action-name",
                      action, "action-target", g_variant_new_uint32(id), NULL);
}

static void add_row(TrTrouble *self, const TrRecord *record, const char *text)
{
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *name = button_new("win.select", record->id);
  gtk_button_set_child(GTK_BUTTON(name), label_new(text, "body"));
  gtk_widget_set_hexpand(name, TRUE);
  gtk_widget_set_tooltip_text(name, _("Select it, to change it"));
  gtk_box_append(GTK_BOX(row), name);
  if (tr_kind_flagged_field(record->kind, TR_FIELD_MODE) != TR_NONE) {
    GtkWidget *off = button_new("win.switch-off", record->id);
    gtk_button_set_label(GTK_BUTTON(off), _("Switch Off"));
    gtk_widget_set_tooltip_text(off, _("Keep it in the scene, but let it not hold"));
    gtk_box_append(GTK_BOX(row), off);
  }
  gtk_box_append(GTK_BOX(self), row);
}

static char *describe(const TrConflict *conflict, const TrDocument *document, TrId id)
{
  for (guint i = 0; i < conflict->remedies->len; i++)
    if (g_array_index(conflict->remedies, TrRemedy, i).record == id)
      return tr_remedy_describe(&g_array_index(conflict->remedies, TrRemedy, i), document);
  return tr_record_title(document, tr_document_get(document, id));
}

/* What is selected has just been changed. After that the newest come first, and the grounds last.
 */
static GArray *likeliest_first(const TrEditor *editor, const TrConflict *conflict)
{
  GArray *order = tr_indices_new();
  for (guint rank = 0; rank < 3; rank++)
    for (guint i = conflict->records->len; i-- > 0;) {
      const TrId id = g_array_index(conflict->records, TrId, i);
      const guint by_kind = tr_document_get(editor->document, id)->n_operands > 1 ? 1 : 2;
      if (rank == (tr_editor_is_selected(editor, id) ? 0 : by_kind))
        tr_indices_add(order, id);
    }
  return order;
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrTrouble *self = TR_TROUBLE(panel);
  const TrEditor *editor = tr_panel_editor(self);
  const gboolean shown =
      editor->diagnosis && editor->diagnosis->conflicts->len > 0 && !editor->watch;
  tr_box_clear(GTK_BOX(self));
  gtk_widget_set_visible(GTK_WIDGET(self), shown);
  if (!shown)
    return;
  const TrConflict *conflict = &g_array_index(editor->diagnosis->conflicts, TrConflict, 0);
  const guint n = conflict->records->len;
  gtk_box_append(GTK_BOX(self), label_new(_("These cannot hold together"), "heading"));
  g_autoptr(GArray) order = likeliest_first(editor, conflict);
  for (guint i = 0; i < MIN(n, MOST_ROWS); i++) {
    const TrId id = g_array_index(order, TrId, i);
    g_autofree char *text = describe(conflict, editor->document, id);
    add_row(self, tr_document_get(editor->document, id), text);
  }
  if (n > MOST_ROWS) {
    g_autofree char *more = g_strdup_printf(
        ngettext("and %u more, marked in red", "and %u more, marked in red", n - MOST_ROWS),
        n - MOST_ROWS);
    gtk_box_append(GTK_BOX(self), label_new(more, "dim-label"));
  }
}

static void tr_trouble_class_init(TrTroubleClass *class)
{
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_ANALYSIS | TR_CHANGED_WATCH;
  TR_PANEL_CLASS(class)->update = update;
}

static void tr_trouble_init(TrTrouble *self)
{
}
