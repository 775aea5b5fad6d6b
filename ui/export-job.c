#include "ui/export-job.h"

#include "src/capture/clips.h"
#include "src/draw/movie-save.h"
#include "src/editor/dressing.h"
#include "src/editor/job.h"
#include "src/editor/watch.h"
#include "src/formats/assets.h"
#include "src/formats/bake.h"
#include "src/formats/encoder.h"
#include "src/formats/shoot.h"
#include "src/kinds/timing.h"
#include "src/model/error.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

typedef struct {
  TrWindow *window;          /* weak */
  GApplication *application; /* held, so that a job that is cancelled can clear up */
  guint signal_watches[2];
  int caught; /* the signal that ends the program once it has cleared up, or 0 */
  TrDocument *document;
  TrWardrobe *wardrobe;
  char *path;

  TrStill style;
  TrCamera camera;
  TrMovieChoice choice;
  guint clip;
  const TrSolver *solver; /* these two are NULL unless it is of a relaxation */
  TrState *start;

  char *trouble;
  GError *error;
} Export;

static void free_export(Export *export)
{
  g_clear_weak_pointer(&export->window);
  g_application_release(export->application);
  tr_document_free(export->document);
  g_array_unref(export->wardrobe);
  g_clear_pointer(&export->start, tr_state_free);
  g_free(export->path);
  g_free(export->trouble);
  g_clear_error(&export->error);
  for (guint i = 0; i < G_N_ELEMENTS(export->signal_watches); i++)
    g_source_remove(export->signal_watches[i]);
  if (export->caught)
    (void)raise(export->caught);
  g_free(export);
}

static gboolean stop_for(Export *export, int signal_number)
{
  export->caught = signal_number;
  if (export->window && export->window->editor)
    tr_job_cancel(&export->window->editor->exporting);
  return G_SOURCE_CONTINUE;
}

static gboolean on_interrupt(gpointer export)
{
  return stop_for(export, SIGINT);
}

static gboolean on_terminate(gpointer export)
{
  return stop_for(export, SIGTERM);
}

static Export *export_new(TrWindow *window, const TrDocument *document, const char *path)
{
  Export *export = g_new(Export, 1);
  *export = (Export){.application = G_APPLICATION(gtk_window_get_application(GTK_WINDOW(window))),
                     .document = tr_document_copy(document, FALSE),
                     .wardrobe = tr_wardrobe_copy(window->editor->wardrobe),
                     .path = g_strdup(path)};
  g_set_weak_pointer(&export->window, window);
  export->signal_watches[0] = g_unix_signal_add(SIGINT, on_interrupt, export);
  export->signal_watches[1] = g_unix_signal_add(SIGTERM, on_terminate, export);
  g_application_hold(export->application);
  return export;
}

static TrAssembly *assemble(const Export *export, TrProgress *progress)
{
  TrAssembly *assembly = tr_assembly_new(export->document);
  assembly->state->cancelled = &progress->cancelled;
  tr_assembly_solve(assembly);
  assembly->state->cancelled = NULL;
  return assembly;
}

static void run_film(gpointer work, TrProgress *progress)
{
  Export *export = work;
  g_autoptr(TrAssembly) assembly = assemble(export, progress);
  g_autoptr(TrMovie) movie =
      export->solver
          ? tr_movie_new_relaxation(assembly, export->wardrobe, &export->style,
                                    tr_relaxation_new(export->start, export->solver, progress))
          : tr_movie_new(assembly, export->wardrobe, &export->style, export->clip);
  if (!export->choice.has_range)
    export->choice.frames = tr_movie_range(movie);
  tr_movie_save(movie, &(TrMovieOrder){export->path, export->choice.frames, export->choice.blur},
                progress, &export->trouble, &export->error);
}

static void run_bake(gpointer work, TrProgress *progress)
{
  Export *export = work;
  g_autoptr(TrAssembly) assembly = assemble(export, progress);
  g_autoptr(TrAsset) asset =
      tr_bake(assembly, export->wardrobe, progress, &export->trouble, &export->error);
  if (asset && tr_progress_report(progress, 1))
    tr_asset_save(asset, export->path, &export->error);
}

static void run_shoot(gpointer work, TrProgress *progress)
{
  Export *export = work;
  g_autoptr(TrAssembly) assembly = assemble(export, progress);
  g_autoptr(TrStage) stage =
      export->clip == TR_NONE ? NULL : tr_stage_new(assembly, export->wardrobe);
  g_autoptr(TrCapture) capture =
      stage ? tr_capture_of_clip(stage->asset, export->clip, &export->error)
            : tr_shoot(assembly, export->path, progress, &export->trouble, &export->error);
  if (capture && tr_progress_report(progress, 1))
    tr_capture_save(capture, NULL, export->path, &export->error);
}

void tr_say_exported(TrEditor *editor, const char *path, const char *trouble)
{
  g_autofree char *name = g_filename_display_basename(path);
  /* Translators: a file's name, and a sentence such as "At frame 5: ..." */
  g_autofree char *message = trouble ? g_strdup_printf(_("Exported “%s”. %s"), name, trouble)
                                     : g_strdup_printf(_("Exported “%s”"), name);
  tr_editor_say(editor, message);
}

static void finish(TrEditor *editor, gpointer work)
{
  const Export *export = work;
  if (export->error) {
    tr_show_error(GTK_WINDOW(export->window), _("Could Not Export"), export->error);
  } else if (tr_encoder_for(export->path) == &tr_encoder_png) {
    g_autofree char *first = tr_sequence_path(export->path, export->choice.frames.first);
    g_autofree char *last = tr_sequence_path(export->path, export->choice.frames.last);
    g_autofree char *last_name = g_path_get_basename(last);
    g_autofree char *all = g_strconcat(first, " … ", last_name, NULL);
    tr_say_exported(editor, all, export->trouble);
  } else {
    tr_say_exported(editor, export->path, export->trouble);
  }
}

static void start(TrEditor *editor, const TrJobSteps *steps, Export *export)
{
  g_autofree char *name = g_filename_display_basename(export->path);
  g_autofree char *label = g_strdup_printf(_("Exporting “%s”…"), name);
  tr_job_start(editor, &editor->exporting, label, steps, export);
  tr_editor_notify(editor, TR_CHANGED_SKINS);
}

/* A job would take the place of the one before it, whose file would then never come. */
static gboolean is_free(TrWindow *self)
{
  g_autoptr(GError) error = NULL;
  if (!self->editor->exporting)
    return TRUE;
  tr_fail(&error, _("Another file is being read or exported. Wait for it, or cancel it."));
  tr_show_error(GTK_WINDOW(self), _("Could Not Export"), error);
  return FALSE;
}

void tr_window_film(TrWindow *self, const char *path, const TrStill *style,
                    const TrMovieChoice *choice)
{
  static const TrJobSteps steps = {run_film, finish, (GDestroyNotify)free_export};
  TrEditor *editor = self->editor;
  const TrWatch *watch = editor->watch;
  if (!is_free(self))
    return;
  const char *objection =
      watch ? tr_solver_objection(watch->panes[0].solver, watch->start->system) : NULL;
  if (objection) {
    g_autoptr(GError) error = NULL;
    tr_fail(&error, _("%s cannot solve this scene:\n%s"), _(watch->panes[0].solver->label),
            objection);
    tr_show_error(GTK_WINDOW(self), _("Could Not Export"), error);
    return;
  }
  /* What is watched is a pose of the assembly on show. */
  Export *export = export_new(self, watch ? editor->assembly->document : editor->document, path);
  export->style = *style;
  if (style->like) {
    export->camera = *style->like;
    export->style.like = &export->camera;
  }
  export->choice = *choice;
  export->clip = tr_editor_clip_to_export(editor);
  export->solver = watch ? watch->panes[0].solver : NULL;
  export->start = watch ? tr_state_copy(watch->start) : NULL;
  start(editor, &steps, export);
}

void tr_window_bake(TrWindow *self, const char *path)
{
  static const TrJobSteps baking = {run_bake, finish, (GDestroyNotify)free_export};
  static const TrJobSteps shooting = {run_shoot, finish, (GDestroyNotify)free_export};
  if (!is_free(self))
    return;
  Export *export = export_new(self, self->editor->document, path);
  export->clip = tr_editor_clip_to_export(self->editor);
  start(self->editor, tr_shoot_knows_format(path) ? &shooting : &baking, export);
}
