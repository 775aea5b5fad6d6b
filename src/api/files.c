/* Where scenes come from, and where they go. */
#include "src/api/handle.h"
#include "src/formats/paths.h"
#include "src/formats/scene.h"
#include "src/formats/text.h"
#include "src/headless/loading.h"
#include "src/headless/writing.h"

TrammelScene *trammel_scene_new(void)
{
  return trammel_scene_read("trammel 1\n", NULL, NULL);
}

TrammelScene *trammel_scene_open(const char *path, GError **error)
{
  g_auto(TrCall) call = {.error = error, .uses_files = TRUE};
  if (!tr_call_has(&call, "path", path))
    return NULL;
  g_autoptr(TrammelScene) scene = tr_handle_new(path);
  scene->is_vetted = TRUE;
  return tr_subject_open(&scene->subject, &call.cause) ? g_steal_pointer(&scene) : NULL;
}

TrammelScene *trammel_scene_read(const char *text, const char *folder, GError **error)
{
  g_auto(TrCall) call = {.error = error};
  if (!tr_call_has_text(&call, "text", text))
    return NULL;
  g_autoptr(TrammelScene) scene = tr_handle_new(NULL);
  TrSubject *subject = &scene->subject;
  g_autofree char *inside = g_build_filename(folder && *folder ? folder : ".", "scene", NULL);
  g_autofree char *home = tr_path_folder(inside);
  g_autofree char *decoded = tr_text_decode(text, strlen(text), subject->path, &call.cause);
  subject->document = decoded ? tr_scene_read_in(decoded, subject->path, home, &call.cause) : NULL;
  if (!subject->document)
    return NULL;
  tr_scene_load_assets(subject->document, NULL);
  tr_subject_warn_of_omissions(subject);
  scene->is_vetted = TRUE;
  return g_steal_pointer(&scene);
}

TrammelScene *trammel_scene_copy(const TrammelScene *scene, GError **error)
{
  g_auto(TrCall) call = {.error = error};
  if (!tr_call_has(&call, "scene", scene))
    return NULL;
  TrammelScene *copy = tr_handle_new(scene->subject.path);
  copy->subject.document = tr_document_copy_with_remarks(scene->subject.document);
  if (scene->subject.wardrobe)
    copy->subject.wardrobe = tr_wardrobe_copy(scene->subject.wardrobe);
  copy->options = scene->options;
  copy->options.clip = g_strdup(scene->options.clip);
  copy->is_vetted = scene->is_vetted;
  return copy;
}

char *trammel_scene_write(TrammelScene *scene, GError **error)
{
  g_auto(TrCall) call = {.error = error};
  return tr_call_assemble(&call, scene) ? tr_scene_write(scene->subject.document) : NULL;
}

gboolean trammel_scene_save(TrammelScene *scene, const char *path, GError **error)
{
  g_auto(TrCall) call = {.error = error, .uses_files = TRUE};
  return tr_call_has(&call, "path", path) && tr_call_assemble(&call, scene) &&
         tr_scene_may_replace(scene->subject.document, path, &call.cause) &&
         tr_scene_save(scene->subject.document, path, TR_ASSETS_LINK, &call.cause);
}

gboolean trammel_scene_export(TrammelScene *scene, const char *path, GError **error)
{
  g_auto(TrCall) call = {.error = error, .uses_files = TRUE};
  if (!tr_call_has(&call, "path", path) || !tr_can_export(path, &call.cause) ||
      !tr_call_assemble(&call, scene))
    return FALSE;
  tr_subject_export(&scene->subject, path, &call.cause);
  /* It solves once more, which takes a goal that lags a little further. */
  tr_handle_note_move(scene);
  return tr_call_forgive_conflict(&call, scene);
}
