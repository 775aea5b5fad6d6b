/* Reads a scene: first the masters of its parts, from its own lines or from other files, and then
 * the rest. */
#include "src/formats/paths.h"
#include "src/formats/scene-draft.h"
#include "src/formats/scene.h"
#include "src/formats/text.h"
#include "src/kinds/kinds.h"
#include "src/model/error.h"
#include "src/model/expansion.h"
#include "src/model/member-edit.h"

#include <glib/gi18n-lib.h>

/* What a scene shares with the files that it links to. */
typedef struct {
  GHashTable *files; /* paths to their masters, or to NULL while they are being read */
  guint depth;
  gsize n_records; /* of all masters */
} Shelf;

static TrDocument *read_scene(Shelf *shelf, const char *text, const char *source,
                              const char *folder, GError **error);

// NOLINTNEXTLINE(misc-no-recursion): no deeper than TR_DEEPEST_NESTING
static TrDocument *load_scene(Shelf *shelf, const char *path, GError **error)
{
  g_autofree char *text = tr_text_load(path, error);
  g_autofree char *shown = g_filename_display_name(path);
  g_autofree char *folder = tr_path_folder(path);
  return text ? read_scene(shelf, text, shown, folder, error) : NULL;
}

static gboolean count_records(Shelf *shelf, const TrDocument *document, GError **error)
{
  shelf->n_records += tr_document_n_ids(document);
  return shelf->n_records <= TR_MOST_MEMBERS ||
         tr_fail(error, _("The parts would have more than %d records in all."), TR_MOST_MEMBERS);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than TR_DEEPEST_NESTING
static TrMaster *whole_file(Shelf *shelf, const char *path, GError **error)
{
  gpointer known = NULL;
  if (g_hash_table_lookup_extended(shelf->files, path, NULL, &known)) {
    g_autofree char *shown = g_filename_display_name(path);
    if (!known)
      tr_fail(error, _("%s takes a part from itself, by way of this file."), shown);
    return known;
  }
  g_hash_table_insert(shelf->files, g_strdup(path), NULL);
  g_autoptr(TrDocument) document = load_scene(shelf, path, error);
  if (!document || !count_records(shelf, document, error))
    return NULL;
  tr_document_name_posed(document);
  TrMaster *master = tr_master_new(g_steal_pointer(&document));
  g_hash_table_insert(shelf->files, g_strdup(path), master);
  return master;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than TR_DEEPEST_NESTING
static TrMaster *link_master(Shelf *shelf, const TrDocument *scene, const TrRecord *part,
                             GError **error)
{
  g_autofree char *path = tr_scene_path(scene, part);
  TrMaster *file = whole_file(shelf, path, error);
  const char *wanted = part->values[TR_MASTER_NAME].text;
  const TrRecord *found =
      file ? tr_document_find_part(file->document, wanted ? wanted : part->name) : NULL;
  if (file && wanted && !found) {
    g_autofree char *typed = tr_excerpt(wanted);
    tr_fail(error, _("%s has no part “%s”."), part->values[TR_MASTER_FILE].text, typed);
    return NULL;
  }
  return file ? tr_master_new_linked(file, found ? found->master : file) : NULL;
}

static gboolean give_master(Shelf *shelf, TrSceneDrafts *drafts, TrId part, GError **error);

// NOLINTNEXTLINE(misc-no-recursion): no deeper than TR_DEEPEST_NESTING
static TrMaster *own_master(Shelf *shelf, TrSceneDrafts *drafts, const char *name, GError **error)
{
  TrSceneDraft *draft = tr_scene_drafts_master(drafts, name);
  if (draft->is_begun) {
    tr_fail(error, _("The part “%s” contains itself."), name);
    return NULL;
  }
  draft->is_begun = TRUE;
  TR_FOREACH_RECORD (record, draft->document) {
    const char *inner =
        tr_record_is_instance(record) ? record->values[TR_INSTANCE_PART].text : NULL;
    const TrRecord *part = inner ? tr_document_find_part(drafts->scene->document, inner) : NULL;
    drafts->line = record->line;
    if (part && !give_master(shelf, drafts, part->id, error))
      return NULL;
  }
  tr_document_set_library(draft->document, drafts->scene->document);
  if (!tr_scene_draft_finish(draft, &drafts->line, error) ||
      !count_records(shelf, draft->document, error))
    return NULL;
  tr_document_name_posed(draft->document);
  return tr_master_new(g_steal_pointer(&draft->document));
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than TR_DEEPEST_NESTING
static gboolean give_master(Shelf *shelf, TrSceneDrafts *drafts, TrId part, GError **error)
{
  TrDocument *scene = drafts->scene->document;
  const TrRecord *record = tr_document_get(scene, part);
  const gboolean is_linked = record->values[TR_MASTER_FILE].is_set;
  if (record->master)
    return TRUE;
  drafts->line = is_linked ? record->line : drafts->line;
  if (shelf->depth == TR_DEEPEST_NESTING)
    return tr_fail(error, _("Parts can be nested %d deep at most."), TR_DEEPEST_NESTING);
  shelf->depth++;
  TrMaster *master = is_linked ? link_master(shelf, scene, record, error)
                               : own_master(shelf, drafts, record->name, error);
  shelf->depth--;
  if (master)
    tr_document_set_master(scene, part, master);
  return master != NULL;
}

/* Blames the first such line, so that the message does not depend on the order of a hash table. */
static gboolean check_homes(TrSceneDrafts *drafts, GError **error)
{
  const char *homeless = NULL;
  GHashTableIter iter;
  gpointer name = NULL;
  gpointer draft = NULL;
  for (g_hash_table_iter_init(&iter, drafts->masters);
       g_hash_table_iter_next(&iter, &name, &draft);) {
    const TrRecord *part = tr_document_find_part(drafts->scene->document, name);
    const guint line = tr_document_get(((const TrSceneDraft *)draft)->document, 0)->line;
    if ((!part || part->values[TR_MASTER_FILE].is_set) && (!homeless || line < drafts->line)) {
      homeless = name;
      drafts->line = line;
    }
  }
  g_autofree char *typed = tr_excerpt(homeless ? homeless : "");
  return !homeless ||
         tr_fail(error, _("The scene has no part “%s” of its own. Add a line like “%s: part”."),
                 typed, typed);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than TR_DEEPEST_NESTING
static TrDocument *read_scene(Shelf *shelf, const char *text, const char *source,
                              const char *folder, GError **error)
{
  g_auto(TrSceneDrafts) drafts = tr_scene_drafts_make();
  TrDocument *scene = drafts.scene->document;
  tr_document_set_folder(scene, folder);
  gboolean is_sound = tr_scene_drafts_read(&drafts, text, error) && check_homes(&drafts, error);
  for (TrId id = 0; is_sound && id < tr_document_n_ids(scene); id++)
    is_sound =
        tr_document_get(scene, id)->kind != &tr_kind_part || give_master(shelf, &drafts, id, error);
  if (is_sound && tr_scene_draft_finish(drafts.scene, &drafts.line, error))
    return g_steal_pointer(&drafts.scene->document);
  g_prefix_error(error, "%s:%u: ", source, MAX(drafts.line, 1));
  return NULL;
}

static GHashTable *files_new(void)
{
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)tr_master_unref);
}

TrDocument *tr_scene_read_in(const char *text, const char *source, const char *folder,
                             GError **error)
{
  g_autoptr(GHashTable) files = files_new();
  return read_scene(&(Shelf){.files = files}, text, source, folder, error);
}

TrDocument *tr_scene_read(const char *text, const char *source, GError **error)
{
  return tr_scene_read_in(text, source, NULL, error);
}

TrDocument *tr_scene_load(const char *path, GError **error)
{
  g_autoptr(GHashTable) files = files_new();
  return load_scene(&(Shelf){.files = files}, path, error);
}
