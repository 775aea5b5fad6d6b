/* A card over the canvas that says what the skins need next, with a button for it. */
#include "src/editor/binding.h"
#include "src/editor/gesture.h"
#include "src/editor/selection.h"
#include "src/kinds/timing.h"
#include "src/model/names.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

enum { MOST_NOTES = 3 };

struct _TrSkinCard {
  TrPanel parent;
  GString *shown; /* all that it says and offers, so that it is made again only for a change */
};

G_DEFINE_FINAL_TYPE(TrSkinCard, tr_skin_card, TR_TYPE_PANEL)

static void add_text(GtkBox *card, const char *text, const char *style)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                  "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 34, NULL);
  gtk_widget_add_css_class(label, style);
  gtk_box_append(card, label);
}

static GtkBox *add_row(GtkBox *card)
{
  GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 6, "margin-top", 4, NULL);
  gtk_box_append(card, row);
  return GTK_BOX(row);
}

/* `target` may be NULL. */
static GtkWidget *add_button(GtkBox *row, const char *label, const char *action, GVariant *target)
{
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "focus-on-click", FALSE, NULL);
  gtk_actionable_set_action_target_value(GTK_ACTIONABLE(button), target);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
  gtk_box_append(row, button);
  return button;
}

static void tell_of_failure(GtkBox *card, const char *title, guint n_more, const TrOutfit *outfit)
{
  g_autofree char *heading =
      n_more == 0 ? g_strdup_printf(_("“%s” cannot be shown"), title)
                  : g_strdup_printf(ngettext("“%s” and %u more cannot be shown",
                                             "“%s” and %u more cannot be shown", n_more),
                                    title, n_more);
  add_text(card, heading, "heading");
  add_text(card, tr_outfit_failure(outfit), "dim-label");
  add_button(add_row(card), _("Locate File…"), "win.relink", g_variant_new_uint32(outfit->id));
}

static void tell_of_loose(GtkBox *card, const char *title, guint n_more, const TrEditor *editor)
{
  g_autofree char *heading =
      n_more == 0 ? g_strdup_printf(_("“%s” is not bound yet"), title)
                  : g_strdup_printf(ngettext("“%s” and %u more are not bound yet",
                                             "“%s” and %u more are not bound yet", n_more),
                                    title, n_more);
  add_text(card, heading, "heading");
  if (tr_editor_can_bind(editor)) {
    add_text(card, _("Fit the joints, and then bind it."), "dim-label");
    gtk_widget_add_css_class(add_button(add_row(card), _("Bind"), "win.bind", NULL),
                             "suggested-action");
    return;
  }
  add_text(card, _("Lay bones over it first."), "dim-label");
  GtkBox *row = add_row(card);
  add_button(row, _("Draw Bones"), "win.tool", g_variant_new_string("bone"));
  add_button(row, _("Insert Biped"), "win.insert",
             g_variant_new_string(editor->figure->is_spatial ? "biped-spatial" : "biped-planar"));
}

typedef enum { NEWS_NONE, NEWS_NOTES, NEWS_LOOSE, NEWS_CANCELLED, NEWS_FAILURE } News;

static News news_of(const TrEditor *editor, const TrOutfit *outfit)
{
  if (tr_outfit_failure(outfit))
    return NEWS_FAILURE;
  if (editor->is_dressing_cancelled && !tr_recipe_equal(outfit->wanted, outfit->made))
    return NEWS_CANCELLED;
  const gboolean is_wanted =
      editor->mode == TR_EDITOR_SKIN || tr_editor_is_selected(editor, outfit->id);
  /* In an animation, a loose skin is likely to be scenery. */
  if (tr_record_mode(tr_document_get(editor->document, outfit->id)) != TR_MODE_ON)
    return is_wanted || !tr_scene_is_timed(editor->document) ? NEWS_LOOSE : NEWS_NONE;
  g_autoptr(GPtrArray) notes = tr_outfit_notes(outfit);
  return notes->len > 0 && is_wanted ? NEWS_NOTES : NEWS_NONE;
}

static void tell(TrSkinCard *self, const TrEditor *editor, const TrOutfit *outfit, News news)
{
  GtkBox *card = GTK_BOX(self);
  g_autofree char *title =
      tr_record_title(editor->document, tr_document_get(editor->document, outfit->id));
  g_autoptr(GPtrArray) notes = tr_outfit_notes(outfit);
  /* Bind acts on a selected skin alone. */
  const gboolean is_alone = news == NEWS_LOOSE && tr_editor_is_selected(editor, outfit->id);
  guint n_more = 0;
  for (guint i = 0; i < editor->wardrobe->len && !is_alone; i++)
    n_more += tr_wardrobe_outfit(editor->wardrobe, i) != outfit &&
              news_of(editor, tr_wardrobe_outfit(editor->wardrobe, i)) == news;
  g_autoptr(GString) before = self->shown;
  self->shown = g_string_new(NULL);
  g_string_printf(self->shown, "%u %u %u %s %d %d %s", news, n_more, outfit->id, title,
                  tr_editor_can_bind(editor), editor->figure->is_spatial,
                  news == NEWS_FAILURE ? tr_outfit_failure(outfit) : "");
  for (guint i = 0; i < notes->len; i++)
    g_string_append(self->shown, notes->pdata[i]);
  if (g_string_equal(before, self->shown))
    return;
  tr_box_clear(card);
  if (news == NEWS_FAILURE) {
    tell_of_failure(card, title, n_more, outfit);
  } else if (news == NEWS_CANCELLED) {
    add_text(card, _("Preparing the skins was cancelled"), "heading");
    add_button(add_row(card), _("Resume"), "win.resume-dressing", NULL);
  } else if (news == NEWS_LOOSE) {
    tell_of_loose(card, title, n_more, editor);
  } else {
    add_text(card, title, "heading");
  }
  for (guint i = 0; i < MIN(notes->len, MOST_NOTES); i++)
    add_text(card, notes->pdata[i], "dim-label");
}

static void update(TrPanel *panel, TrChanged changed)
{
  const TrEditor *editor = tr_panel_editor(panel);
  if (tr_editor_is_dragging(editor))
    return;
  const TrOutfit *neediest = NULL;
  News worst = NEWS_NONE;
  for (guint i = 0; i < editor->wardrobe->len && !editor->watch; i++) {
    const TrOutfit *outfit = tr_wardrobe_outfit(editor->wardrobe, i);
    const News news = news_of(editor, outfit);
    if (news > worst || (news == worst && tr_editor_is_selected(editor, outfit->id))) {
      worst = news;
      neediest = outfit;
    }
  }
  gtk_widget_set_visible(GTK_WIDGET(panel), worst != NEWS_NONE);
  if (worst != NEWS_NONE)
    tell(TR_SKIN_CARD(panel), editor, neediest, worst);
}

static void tr_skin_card_finalize(GObject *object)
{
  g_string_free(TR_SKIN_CARD(object)->shown, TRUE);
  G_OBJECT_CLASS(tr_skin_card_parent_class)->finalize(object);
}

static void tr_skin_card_class_init(TrSkinCardClass *class)
{
  G_OBJECT_CLASS(class)->finalize = tr_skin_card_finalize;
  TR_PANEL_CLASS(class)->follows =
      TR_CHANGED_SKINS | TR_CHANGED_DOCUMENT | TR_CHANGED_SELECTION | TR_CHANGED_TOOL;
  TR_PANEL_CLASS(class)->update = update;
}

static void tr_skin_card_init(TrSkinCard *self)
{
  self->shown = g_string_new(NULL);
}
