#include "src/editor/reading.h"

#include "src/editor/capturing.h"
#include "src/editor/insertion.h"
#include "src/editor/job.h"
#include "src/formats/assets.h"
#include "src/formats/captures.h"
#include "src/formats/paths.h"
#include "src/formats/scene.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skin.h"
#include "src/model/joints.h"

#include <glib/gi18n-lib.h>

typedef struct {
  TrId record;
  char *path;
  TrAsset *asset; /* NULL if it is not found */
} Link;

typedef struct {
  TrReading reading;
  GArray *links; /* the one asked for is first */
} Work;

static void clear_link(Link *link)
{
  g_free(link->path);
  tr_asset_unref(link->asset);
}

static void free_work(Work *work)
{
  g_free(work->reading.path);
  g_clear_pointer(&work->reading.document, tr_document_free);
  g_clear_error(&work->reading.error);
  g_array_unref(work->links);
  g_free(work);
}

/* With no weights it waits, loose, for bones to be laid over it. */
static void loosen(TrDocument *document)
{
  const TrRecord *skin = tr_document_first_of(document, &tr_kind_skin);
  if (tr_asset_is_rigged(tr_record_asset(skin)))
    return;
  TrRecord *loose = tr_record_copy(skin);
  tr_record_set_number(loose, TR_SKIN_MODE, TR_MODE_OFF);
  tr_document_replace(document, loose);
}

static TrAsset *asked_asset(const Work *work)
{
  return work->links->len > 0 ? g_array_index(work->links, Link, 0).asset : NULL;
}

static gboolean is_motion(const Work *work)
{
  const TrAsset *asset = asked_asset(work);
  return work->reading.purpose == TR_READ_MOTION ||
         (work->reading.purpose == TR_READ_IMPORT && asset &&
          (asset->capture || (asset->meshes->len == 0 && asset->clips->len > 0)));
}

static void run(gpointer user_data, TrProgress *progress)
{
  Work *work = user_data;
  TrReading *reading = &work->reading;
  for (guint i = 0; i < work->links->len && !reading->error; i++) {
    Link *link = &g_array_index(work->links, Link, i);
    link->asset = tr_scene_load_asset(link->path, progress, i == 0 ? &reading->error : NULL);
  }
  if (reading->purpose == TR_READ_OPEN)
    reading->document = tr_scene_open(reading->path, progress, &reading->error);
  if (reading->purpose == TR_READ_IMPORT && asked_asset(work) && !is_motion(work))
    reading->document = tr_scene_of_asset(asked_asset(work), reading->path);
  if (reading->document && tr_capture_can_read(reading->path))
    tr_trim_new_capture(reading->document,
                        tr_document_first_of(reading->document, &tr_kind_capture)->id);
  else if (reading->document && tr_asset_can_read(reading->path))
    loosen(reading->document);
}

static void relink(TrEditor *self, const GArray *links, GError **error)
{
  tr_editor_begin(self);
  for (guint i = 0; i < links->len; i++) {
    const Link *link = &g_array_index(links, Link, i);
    const TrRecord *record = tr_document_get(self->document, link->record);
    if (link->asset && record && tr_asset_suits(link->asset, record, i == 0 ? error : NULL))
      tr_scene_link(self->document, link->record, link->path, link->asset);
  }
  const gboolean keeps_fitted = self->keeps_fitted;
  tr_editor_refresh(self);
  self->keeps_fitted = keeps_fitted;
  tr_editor_commit(self);
}

static void finish(TrEditor *self, gpointer user_data)
{
  Work *work = user_data;
  TrReading *reading = &work->reading;
  if (!reading->error && reading->purpose == TR_READ_RELINK)
    relink(self, work->links, &reading->error);
  else if (!reading->error && is_motion(work))
    tr_editor_add_capture(self, reading->path, asked_asset(work), reading->record, &reading->error);
  else if (!reading->error && reading->purpose == TR_READ_IMPORT)
    tr_editor_insert_import(self, reading->document, &reading->error);
  reading->done(reading);
}

static void list_links(const TrEditor *self, const Work *work)
{
  const Link asked = {work->reading.record, g_strdup(work->reading.path), NULL};
  g_array_append_val(work->links, asked);
  if (work->reading.purpose != TR_READ_RELINK)
    return;
  g_autofree char *folder = g_path_get_dirname(asked.path);
  g_autoptr(GPtrArray) paths = tr_scene_paths(self->document);
  TR_FOREACH_RECORD (record, self->document) {
    if (record->id == asked.record || !tr_record_asset(record) || !tr_record_asset(record)->failure)
      continue;
    g_autofree char *name = g_path_get_basename(paths->pdata[record->id]);
    const Link other = {record->id, g_build_filename(folder, name, NULL), NULL};
    g_array_append_val(work->links, other);
  }
}

void tr_editor_read(TrEditor *self, const TrReading *request)
{
  static const TrJobSteps steps = {run, finish, (GDestroyNotify)free_work};
  Work *work = g_new(Work, 1);
  *work = (Work){*request, g_array_new(FALSE, FALSE, sizeof(Link))};
  g_array_set_clear_func(work->links, (GDestroyNotify)clear_link);
  work->reading.path = g_strdup(request->path);
  if (request->purpose != TR_READ_OPEN)
    list_links(self, work);
  g_autofree char *name = g_filename_display_basename(request->path);
  g_autofree char *label = g_strdup_printf(_("Reading “%s”…"), name);
  tr_job_start(self, &self->reading, label, &steps, work);
  tr_editor_notify(self, TR_CHANGED_SKINS);
}

void tr_editor_open(TrEditor *self, TrDocument *document, const char *path)
{
  tr_editor_set_document(self, document, tr_asset_can_read(path) ? NULL : path);
}
