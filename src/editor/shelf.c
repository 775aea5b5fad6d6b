#include "src/editor/shelf.h"

#include "src/editor/insertion.h"
#include "src/editor/parts.h"
#include "src/formats/paths.h"
#include "src/formats/scene-words.h"
#include "src/formats/scene.h"
#include "src/kinds/kinds.h"
#include "src/model/error.h"
#include "src/model/member-edit.h"
#include "src/model/names.h"

#include <glib/gi18n-lib.h>

char *tr_shelf_folder(void)
{
  return g_build_filename(g_get_user_data_dir(), "trammel", "parts", NULL);
}

TrDocument *tr_shelf_wrap(TrDocument *scene, const char *name)
{
  TrDocument *wrapped = tr_document_new();
  g_autoptr(TrDocument) whole = scene;
  g_autoptr(GArray) strangers = tr_indices_new();
  tr_document_set_folder(wrapped, tr_document_folder(whole));
  TR_FOREACH_RECORD (record, whole) {
    if (record->master)
      tr_document_add(wrapped, tr_record_copy(record));
    if (!tr_kind_suits_parts(record->kind))
      tr_indices_add(strangers, record->id);
  }
  if (tr_document_n_ids(wrapped) > 0 && !tr_document_first_of(whole, &tr_kind_point))
    return wrapped;
  TrDocument *design = tr_document_copy(whole, FALSE);
  tr_document_remove(design, tr_indices_of(strangers));
  tr_document_name_posed(design);
  TrRecord *part = tr_record_new(&tr_kind_part, NULL, 0);
  part->name = tr_document_name_after(wrapped, name, tr_kind_part.name_stem);
  part->master = tr_master_new(design);
  tr_document_add(wrapped, part);
  return wrapped;
}

const TrRecord *tr_shelf_part(const TrDocument *wrapped)
{
  return tr_document_get(wrapped, tr_document_n_ids(wrapped) - 1);
}

static char *free_path(const char *folder, const char *name)
{
  g_autofree char *stem = g_strdelimit(g_strdup(name), "/\\", '_');
  char *path = NULL;
  for (guint n = 1; !path || g_file_test(path, G_FILE_TEST_EXISTS); n++) {
    g_free(path);
    path = n == 1 ? g_strdup_printf("%s/%s.trammel", folder, stem)
                  : g_strdup_printf("%s/%s%u.trammel", folder, stem, n);
  }
  return path;
}

static gboolean write_alone(const TrDocument *scene, const TrRecord *part, const char *path,
                            GError **error)
{
  const TrDocument *library = tr_master_library(part->master, scene);
  g_autoptr(TrDocument) alone = tr_master_open(part->master, scene);
  g_autoptr(GPtrArray) used = g_ptr_array_new();
  tr_document_list_parts(part->master->document, library, used);
  tr_document_set_folder(alone, tr_document_folder(library));
  for (guint i = 0; i < used->len; i++) {
    const TrRecord *inner = tr_document_find_part(library, used->pdata[i]);
    const TrRecord *namesake = tr_document_find(alone, inner->name);
    if (namesake && !namesake->master)
      return tr_fail(error, _("The name “%s” is already used."), inner->name);
    if (!namesake)
      tr_document_add(alone, tr_record_copy(inner));
  }
  return tr_scene_save(alone, path, TR_ASSETS_LINK, error);
}

void tr_editor_shelve_part(TrEditor *self)
{
  const TrRecord *part = tr_editor_selected_part(self);
  if (!part)
    return;
  g_autofree char *folder = tr_shelf_folder();
  g_autofree char *path = free_path(folder, part->name);
  g_autofree char *shown = g_filename_display_name(path);
  g_autoptr(GError) error = NULL;
  (void)g_mkdir_with_parents(folder, 0777);
  g_autofree char *message = write_alone(self->document, part, path, &error)
                                 ? g_strdup_printf(_("Saved as %s"), shown)
                                 : g_strdup(error->message);
  tr_editor_say(self, message);
}

static void append_link(GString *text, const char *name, const char *path)
{
  tr_words_append(text, name);
  g_string_append(text, ": part file=");
  tr_words_append(text, path);
  g_string_append_c(text, '\n');
}

gboolean tr_editor_link_parts(TrEditor *self, const char *path, GError **error)
{
  g_autofree char *shown = g_filename_display_name(path);
  if (!g_utf8_validate(path, -1, NULL) || g_strcmp0(path, self->path) == 0)
    return tr_fail(error, _("%s: This scene cannot take parts from that file."), shown);
  g_autoptr(TrDocument) file = tr_scene_load(path, error);
  if (!file)
    return FALSE;
  g_autoptr(GString) text = g_string_new("trammel 1\n");
  g_autofree char *stem = tr_path_stem(path);
  g_autofree char *name = tr_document_name_after(file, stem, tr_kind_part.name_stem);
  TR_FOREACH_RECORD (record, file)
    if (record->master)
      append_link(text, record->name, path);
  if (tr_document_first_of(file, &tr_kind_point))
    append_link(text, name, path);
  g_autoptr(TrDocument) links = tr_scene_read(text->str, shown, error);
  if (links && tr_document_n_ids(links) == 0)
    return tr_fail(error, _("%s: It has no parts, and draws nothing."), shown);
  if (!links || !tr_editor_insert(self, links, tr_vec(0, 0, 0), error))
    return FALSE;
  tr_editor_say(self, _("Linked. Open Parts, below the tools, to place one"));
  return TRUE;
}
