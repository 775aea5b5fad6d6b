/* The candidates of a search, as thumbnails in order of rank. A click puts one in the scene. */
#include "src/draw/still.h"
#include "src/editor/designing.h"
#include "src/kinds/kinds.h"
#include "src/model/number.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

enum { THUMBNAIL_WIDTH = 128, THUMBNAIL_HEIGHT = 104 };

/* A thumbnail is drawn this much larger and then shrunk, so that its links keep their detail. */
#define REDUCTION 2.5

typedef struct {
  GtkWidget *button, *picture;
  GtkLabel *caption;
  double score; /* of the candidate that it shows, or NAN */
} Tile;

struct _TrCandidateStrip {
  TrPanel parent;
  Tile tiles[TR_MOST_CANDIDATES];
};

G_DEFINE_FINAL_TYPE(TrCandidateStrip, tr_candidate_strip, TR_TYPE_PANEL)

/* Of a tile's button or its picture. */
static guint rank_of(const TrCandidateStrip *self, const GtkWidget *widget)
{
  guint rank = 0;
  while (self->tiles[rank].button != widget && self->tiles[rank].picture != widget)
    rank++;
  return rank;
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
  const TrDesigning *designing = &tr_panel_editor(self)->designing;
  const guint rank = rank_of(self, GTK_WIDGET(area));
  if (rank >= designing->candidates->len)
    return;
  g_autoptr(TrDocument) scene = tr_document_new();
  tr_scene_set_targets(scene, designing->sought);
  tr_candidate_build(&g_array_index(designing->candidates, TrCandidate, rank), scene);
  g_autoptr(TrAssembly) assembly = tr_assembly_new(scene);
  tr_assembly_solve(assembly);
  cairo_scale(cr, 1 / REDUCTION, 1 / REDUCTION);
  tr_still_paint(&(TrStill){.width = (int)ceil(width * REDUCTION),
                            .height = (int)ceil(height * REDUCTION),
                            .palette = tr_current_palette(),
                            .bare = TRUE},
                 assembly, cr);
}

static void on_clicked(TrCandidateStrip *self, GtkWidget *button)
{
  tr_editor_choose_candidate(tr_panel_editor(self), rank_of(self, button));
  gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
}

static void show_candidate(Tile *tile, const TrCandidate *candidate, const char *unit)
{
  g_autofree char *description = tr_candidate_describe(candidate, unit);
  /* Translators: how far a mechanism misses its target, as in "Off by 0.3 mm" */
  g_autofree char *caption =
      g_strdup_printf(_("Off by %s %s"), tr_number_short(candidate->mean_miss, 1).text, unit);
  gtk_label_set_text(tile->caption, tr_candidate_is_exact(candidate) ? _("Exact") : caption);
  tr_widget_describe(tile->button, description, description);
  if (tile->score != candidate->score)
    gtk_widget_queue_draw(tile->picture);
  tile->score = candidate->score;
}

static void update(TrPanel *panel, TrChanged changed)
{
  const TrEditor *editor = tr_panel_editor(panel);
  const GArray *candidates = editor->designing.candidates;
  for (guint rank = 0; rank < TR_MOST_CANDIDATES; rank++) {
    Tile *tile = &TR_CANDIDATE_STRIP(panel)->tiles[rank];
    gtk_widget_set_visible(tile->button, rank < candidates->len);
    if (rank < candidates->len)
      show_candidate(tile, &g_array_index(candidates, TrCandidate, rank),
                     tr_scene_unit(editor->document));
    if (tr_editor_is_candidate_chosen(editor, rank))
      gtk_widget_add_css_class(tile->button, "chosen");
    else
      gtk_widget_remove_css_class(tile->button, "chosen");
  }
}

static void tr_candidate_strip_class_init(TrCandidateStripClass *class)
{
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_SYNTHESIS | TR_CHANGED_DOCUMENT;
  TR_PANEL_CLASS(class)->update = update;
}

static void make_tile(TrCandidateStrip *self, Tile *tile)
{
  tile->score = NAN;
  tile->picture = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", THUMBNAIL_WIDTH,
                               "content-height", THUMBNAIL_HEIGHT, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(tile->picture), draw, self, NULL);
  tile->caption =
      g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
  gtk_box_append(GTK_BOX(box), tile->picture);
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(tile->caption));
  tile->button = g_object_new(GTK_TYPE_BUTTON, "child", box, "overflow", GTK_OVERFLOW_HIDDEN,
                              "valign", GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class(tile->button, "candidate");
  tr_widget_describe(tile->button, _("Candidate"), NULL);
  g_signal_connect_swapped(tile->button, "clicked", G_CALLBACK(on_clicked), self);
  tr_widget_follow_palette(tile->picture);
  gtk_box_append(GTK_BOX(self), tile->button);
}

static void tr_candidate_strip_init(TrCandidateStrip *self)
{
  gtk_box_set_spacing(GTK_BOX(self), 4);
  for (guint rank = 0; rank < TR_MOST_CANDIDATES; rank++)
    make_tile(self, &self->tiles[rank]);
}
