/* Every record, in the order of the file, with a search. */
#include "src/editor/selection.h"
#include "src/model/names.h"
#include "ui/panels.h"
#include "ui/record-list.h"

struct _TrOutline {
  TrPanel parent;
  GtkEditable *search;
  GtkListView *view;
  TrRecordList *records;
  GtkSelectionModel *selection;
  gboolean searching; /* the list is changing under the selection */
};

G_DEFINE_FINAL_TYPE(TrOutline, tr_outline, TR_TYPE_PANEL)

static void add_label(GtkWidget *row, const char *text, gboolean dim)
{
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  /* What is dim gets only the room that the name leaves. */
  if (dim) {
    gtk_widget_add_css_class(label, "dim-label");
    g_object_set(label, "max-width-chars", 1, "hexpand", TRUE, "xalign", 0.0, NULL);
  }
  gtk_box_append(GTK_BOX(row), label);
}

static void on_bind(TrOutline *self, GtkListItem *item)
{
  const TrDocument *document = tr_panel_editor(self)->document;
  const TrIndices ids = tr_record_list_ids(self->records);
  const guint position = gtk_list_item_get_position(item);
  const TrRecord *record = position < ids.n ? tr_document_get(document, ids.items[position]) : NULL;
  if (!record)
    return;
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  g_autofree char *description = tr_record_describe(document, record);
  gtk_box_append(GTK_BOX(row), tr_icon_widget_new(record->kind->icon, 16));
  if (record->name)
    add_label(row, record->name, FALSE);
  add_label(row, description, record->name != NULL);
  gtk_widget_set_opacity(
      row, tr_record_mode(record) == TR_MODE_OFF && !tr_record_asset(record) ? 0.45 : 1);
  if (tr_record_asset(record) && tr_record_asset(record)->failure)
    gtk_widget_add_css_class(row, "error");
  gtk_list_item_set_child(item, row);
}

static void on_selection_changed(TrOutline *self)
{
  TrEditor *editor = tr_panel_acting_editor(self);
  if (!editor || self->searching)
    return;
  const TrIndices ids = tr_record_list_ids(self->records);
  g_autoptr(GArray) chosen = tr_indices_new();
  g_autoptr(GtkBitset) rows = gtk_selection_model_get_selection(self->selection);
  for (guint i = 0; i < ids.n; i++)
    if (gtk_bitset_contains(rows, i))
      tr_indices_add(chosen, ids.items[i]);
  tr_editor_select(editor, tr_indices_of(chosen));
}

static void show_selection(TrOutline *self)
{
  const TrIndices ids = tr_record_list_ids(self->records);
  g_autoptr(GtkBitset) all = gtk_bitset_new_range(0, ids.n);
  g_autoptr(GtkBitset) rows = gtk_bitset_new_empty();
  g_autoptr(GtkBitset) before = gtk_selection_model_get_selection(self->selection);
  for (guint i = 0; i < ids.n; i++)
    if (tr_editor_is_selected(tr_panel_editor(self), ids.items[i]))
      gtk_bitset_add(rows, i);
  if (gtk_bitset_equals(rows, before))
    return;
  gtk_selection_model_set_selection(self->selection, rows, all);
  if (gtk_bitset_get_size(rows) == 1)
    gtk_widget_activate_action(GTK_WIDGET(self->view), "list.scroll-to-item", "u",
                               gtk_bitset_get_minimum(rows));
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrOutline *self = TR_OUTLINE(panel);
  const gboolean relisted = changed & TR_CHANGED_DOCUMENT &&
                            tr_record_list_update(self->records, tr_panel_editor(self)->document,
                                                  gtk_editable_get_text(self->search));
  if (relisted || changed & TR_CHANGED_SELECTION)
    show_selection(self);
}

static void on_search_changed(TrOutline *self)
{
  self->searching = TRUE;
  update(TR_PANEL(self), TR_CHANGED_DOCUMENT);
  self->searching = FALSE;
}

/* The keys go on working the canvas, unless the list was reached by the keyboard. */
static void on_row_clicked(TrOutline *self)
{
  gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
}

static void on_stop_search(TrOutline *self)
{
  gtk_editable_set_text(self->search, "");
  gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
}

static gboolean grab_focus(GtkWidget *widget)
{
  return gtk_widget_grab_focus(GTK_WIDGET(TR_OUTLINE(widget)->search));
}

static void tr_outline_class_init(TrOutlineClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->grab_focus = grab_focus;
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_DOCUMENT | TR_CHANGED_SELECTION;
  TR_PANEL_CLASS(class)->update = update;
  g_type_ensure(TR_TYPE_RECORD_LIST);
  gtk_widget_class_set_template_from_resource(widget_class, TR_RESOURCE("outline.ui"));
  gtk_widget_class_bind_template_child(widget_class, TrOutline, search);
  gtk_widget_class_bind_template_child(widget_class, TrOutline, view);
  gtk_widget_class_bind_template_child(widget_class, TrOutline, records);
  gtk_widget_class_bind_template_child(widget_class, TrOutline, selection);
  gtk_widget_class_bind_template_callback(widget_class, on_bind);
  gtk_widget_class_bind_template_callback(widget_class, on_row_clicked);
  gtk_widget_class_bind_template_callback(widget_class, on_selection_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_stop_search);
}

static void tr_outline_init(TrOutline *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
