#include "ui/gallery.h"

#include "src/draw/still.h"
#include "src/formats/assets.h"
#include "src/formats/scene.h"
#include "src/kinds/kinds.h"
#include "src/motion/player.h"

#include <glib/gi18n.h>

typedef struct {
  const char *name, *title, *note;
} Example;

static const Example examples[] = {
    {"jansen", N_("Jansen’s Leg"), N_("One crank, and a foot that walks")},
    {"strandbeest", N_("Strandbeest"), N_("Twelve legs from one part")},
    {"four-bar", N_("Four-Bar"), N_("A crank rocks an arm and draws a curve")},
    {"cut-out", N_("Paper Fox"), N_("Pictures that bend with their bones")},
    {"dinosaur", N_("Little Dinosaur"), N_("A skinned mesh that smiles and blinks")},
    {"ball", N_("Bouncing Ball"), N_("Squash, stretch and Bézier handles")},
    {"cube", N_("Bergeron’s Cube"), N_("Actors, each on a clock of its own")},
    {"fox-walk", N_("Walking Fox"), N_("Keys plant each heel and toe in turn")},
    {"dinosaur-walk", N_("Walking Dinosaur"), N_("A clip, with a wave laid over it")},
    {"captured-walk", N_("Motion Capture"), N_("A synthetic walk drives a dinosaur")},
    {"walking-beest", N_("Walking Beast"), N_("Friction carries it over the floor")},
    {"rag-doll", N_("Rag Doll"), N_("A keyed figure goes limp")},
    {"cloth", N_("Cloth"), N_("Grab it while the wind blows")},
    {"double-pendulum", N_("Double Pendulum"), N_("Chaos that keeps its energy")},
    {"hooking-chain", N_("Chain"), N_("It pulls itself up to a hook")},
    {"fountain", N_("Fountain"), N_("Drops that fly, splash and fade")},
    {"flock", N_("Flock"), N_("Three rules keep the birds together")},
    {"cyclist", N_("Cyclist"), N_("Legs and crank drive each other")},
    {"mannequin", N_("Mannequin"), N_("A figure in space, with its feet pinned")},
    {"lamp", N_("Desk Lamp"), N_("Parallel arms keep the shade level")},
    {"excavator", N_("Excavator"), N_("Three rams work a boom and a bucket")},
    {"six-axis", N_("Six-Axis Arm"), N_("A robot holds its tool to a circle")},
    {"tail", N_("Tail"), N_("Three solvers reach in three ways")},
    {"slider-crank", N_("Slider-Crank"), N_("Turning becomes a piston’s stroke")},
    {"planetary", N_("Planetary Gears"), N_("A sun drives three planets round a ring")},
    {"cam-valve", N_("Cam and Valve"), N_("Reshape the cam, and the lift follows")},
    {"shaper", N_("Shaper"), N_("A slow cut and a quick return")},
    {"toggle-clamp", N_("Toggle Clamp"), N_("A small torque holds a large force")},
    {"bridge", N_("Sketchpad’s Bridge"), N_("Each bar shows what it carries")},
    {"klann", N_("Klann’s Leg"), N_("Six bars that step high, like a spider")},
    {"hoeckens", N_("Hoeckens’s Linkage"), N_("Almost straight for half of each turn")},
    {"peaucellier", N_("Peaucellier’s Cell"), N_("An exact straight line from bars alone")},
    {"archimedes", N_("Trammel of Archimedes"), N_("Two sliders draw an ellipse")},
    {"sketchpad", N_("Sketchpad’s Parallelogram"), N_("Four loose lines relax into shape")},
    {"thinglab", N_("ThingLab’s Quadrilateral"), N_("Its midpoints make a parallelogram")},
    {"thermometers", N_("Two Thermometers"), N_("One equation, solved either way")},
    {"thinglab-circuit", N_("ThingLab’s Circuit"), N_("Parts that obey Ohm and Kirchhoff")},
};

struct _TrGallery {
  AdwBin parent;
  GtkFlowBox *cards;
};

G_DEFINE_FINAL_TYPE(TrGallery, tr_gallery, ADW_TYPE_BIN)

/* They have no file, so saving puts them beside the scene. */
static void read_assets(TrDocument *document, const char *folder)
{
  for (TrId id = 0; id < tr_document_n_ids(document); id++) {
    const TrRecord *record = tr_document_get(document, id);
    if (tr_record_file_field(record) == TR_NONE)
      continue;
    g_autofree char *path = g_strconcat(TR_RESOURCE(""), folder, "/",
                                        record->values[tr_record_file_field(record)].text, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);
    g_autoptr(TrAsset) asset = tr_asset_read(bytes, path, NULL, NULL);
    tr_document_set_asset(document, id, asset);
  }
}

TrDocument *tr_shipped_scene_read(const char *folder, const char *name)
{
  g_autofree char *path = g_strconcat(TR_RESOURCE(""), folder, "/", name, ".trammel", NULL);
  g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);
  TrDocument *document = bytes ? tr_scene_read(g_bytes_get_data(bytes, NULL), name, NULL) : NULL;
  if (document)
    read_assets(document, folder);
  return document;
}

/* An example, solved and dressed. */
typedef struct {
  TrDocument *document;
  TrAssembly *assembly;
  TrStage *stage;
  TrParticles *particles;
} Subject;

static void free_subject(Subject *subject)
{
  tr_stage_free(subject->stage);
  tr_assembly_free(subject->assembly);
  tr_document_free(subject->document);
  tr_particles_unref(subject->particles);
  g_free(subject);
}

static TrParticles *first_particles(const TrAssembly *assembly)
{
  if (!tr_document_first_of(assembly->document, &tr_kind_emitter))
    return NULL;
  g_autoptr(TrPlayer) player = tr_player_new(assembly);
  g_autoptr(TrFrame) frame =
      tr_player_frame(player, tr_scene_setting(assembly->document, TR_SCENE_START));
  return tr_particles_ref(frame->particles);
}

/* Meshing its pictures would hold the window up. */
static void prepare_in_thread(GTask *task, gpointer source, gpointer name, GCancellable *unused)
{
  Subject *subject = g_new(Subject, 1);
  subject->document = tr_shipped_scene_read("examples", name);
  subject->assembly = tr_assembly_new(subject->document);
  tr_assembly_solve(subject->assembly);
  subject->stage = tr_stage_new_dressed(subject->assembly);
  subject->particles = first_particles(subject->assembly);
  g_task_return_pointer(task, subject, (GDestroyNotify)free_subject);
}

static void draw_thumbnail(GtkDrawingArea *area, cairo_t *cr, int width, int height,
                           gpointer user_data)
{
  const Subject *subject = user_data;
  tr_still_paint(&(TrStill){.width = width,
                            .height = height,
                            .palette = tr_current_palette(),
                            .bare = TRUE,
                            .stage = subject->stage,
                            .particles = subject->particles},
                 subject->assembly, cr);
}

static void on_prepared(GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr(GtkDrawingArea) thumbnail = user_data;
  gtk_drawing_area_set_draw_func(thumbnail, draw_thumbnail,
                                 g_task_propagate_pointer(G_TASK(result), NULL),
                                 (GDestroyNotify)free_subject);
}

static void on_first_shown(GtkWidget *thumbnail, gpointer name)
{
  g_signal_handlers_disconnect_by_data(thumbnail, name);
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_prepared, g_object_ref(thumbnail));
  g_task_set_task_data(task, name, NULL);
  g_task_run_in_thread(task, prepare_in_thread);
}

static void add_label(GtkWidget *box, const char *text, const char *style)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                  PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class(label, style);
  gtk_box_append(GTK_BOX(box), label);
}

static void add_card(TrGallery *self, const Example *example)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *thumbnail =
      g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 240, "content-height", 136, NULL);
  g_signal_connect(thumbnail, "map", G_CALLBACK(on_first_shown), (gpointer)example->name);
  tr_widget_follow_palette(thumbnail);
  gtk_box_append(GTK_BOX(box), thumbnail);
  add_label(box, _(example->title), "heading");
  add_label(box, _(example->note), "dim-label");
  GtkWidget *card =
      g_object_new(GTK_TYPE_BUTTON, "child", box, "overflow", GTK_OVERFLOW_HIDDEN, "action-name",
                   "win.example", "action-target", g_variant_new_string(example->name), NULL);
  gtk_widget_add_css_class(card, "card");
  tr_widget_describe(card, _(example->title), NULL);
  gtk_flow_box_append(self->cards, card);
  gtk_widget_set_focusable(gtk_widget_get_parent(card), FALSE);
}

static void tr_gallery_class_init(TrGalleryClass *class)
{
  gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), TR_RESOURCE("gallery.ui"));
  gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(class), TrGallery, cards);
}

static void tr_gallery_init(TrGallery *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  for (guint i = 0; i < G_N_ELEMENTS(examples); i++)
    add_card(self, &examples[i]);
}
