/* Adds and removes records. To add, the scene is written out and read again with the new lines, so
 * that the reader is the one judge of what a scene may be, and a mistake leaves the old one whole.
 */
#include "src/api/handle.h"
#include "src/formats/scene-words.h"
#include "src/formats/scene.h"
#include "src/model/evaluate.h"
#include "src/model/master.h"
#include "src/model/names.h"

#include <glib/gi18n-lib.h>

static guint count_lines(const char *text)
{
  guint n = 0;
  for (; *text; text++)
    n += *text == '\n';
  return n;
}

/* The reader's message starts with ":LINE: ", counted through the old lines too. */
static gboolean refuse_lines(TrCall *call, const char *message, guint n_old, gboolean tells_line)
{
  char *end = NULL;
  const guint line = (guint)g_ascii_strtoull(message + strlen(":"), &end, 10);
  const char *cause = end + strlen(": ");
  return tells_line && line > n_old ? tr_call_refuse(call, _("Line %u: %s"), line - n_old, cause)
                                    : tr_call_refuse(call, "%s", cause);
}

static gboolean add_lines(TrCall *call, TrammelScene *scene, const char *lines, gboolean tells_line)
{
  const TrDocument *old = scene->subject.document;
  g_autofree char *before = tr_scene_write_posed(old, NULL, NULL);
  g_autofree char *text = g_strconcat(before, lines, NULL);
  g_autoptr(GError) mistake = NULL;
  TrDocument *document = tr_scene_read_in(text, "", tr_document_folder(old), &mistake);
  if (!document)
    return refuse_lines(call, mistake->message, count_lines(before), tells_line);
  tr_scene_share_assets(old, NULL, document);
  tr_scene_load_assets(document, NULL);
  tr_handle_take(scene, document);
  return TRUE;
}

gboolean trammel_scene_add_text(TrammelScene *scene, const char *lines, GError **error)
{
  g_auto(TrCall) call = {.error = error};
  return tr_call_has(&call, "scene", scene) && tr_call_has_text(&call, "lines", lines) &&
         add_lines(&call, scene, lines, TRUE);
}

static gboolean append_operand(TrCall *call, GString *line, const char *operand)
{
  if (!tr_call_has_text(call, "operands", operand))
    return FALSE;
  tr_words_append(g_string_append_c(line, ' '), operand);
  return TRUE;
}

static gboolean append_field(TrCall *call, GString *line, const char *field)
{
  if (!tr_call_has_text(call, "fields", field))
    return FALSE;
  g_auto(GStrv) halves = g_strsplit(field, "=", 2);
  if (g_strv_length(halves) != 2)
    return tr_call_refuse(call, _("“%s” is not of the form FIELD=VALUE."), field);
  tr_words_append(g_string_append_c(line, ' '), halves[0]);
  tr_words_append(g_string_append_c(line, '='), halves[1]);
  return TRUE;
}

gboolean trammel_scene_add(TrammelScene *scene, const char *name, const char *kind,
                           const char *const *operands, const char *const *fields, GError **error)
{
  g_auto(TrCall) call = {.error = error};
  if (!tr_call_has(&call, "scene", scene) || !tr_call_may_have_text(&call, "name", name) ||
      !tr_call_has_text(&call, "kind", kind))
    return FALSE;
  g_autoptr(GString) line = g_string_new(NULL);
  if (name) {
    tr_words_append(line, name);
    g_string_append(line, ": ");
  }
  tr_words_append(line, kind);
  for (guint i = 0; operands && operands[i]; i++)
    if (!append_operand(&call, line, operands[i]))
      return FALSE;
  for (guint i = 0; fields && fields[i]; i++)
    if (!append_field(&call, line, fields[i]))
      return FALSE;
  return add_lines(&call, scene, line->str, FALSE);
}

gboolean trammel_scene_remove(TrammelScene *scene, const char *name, GError **error)
{
  g_auto(TrCall) call = {.error = error};
  if (!tr_call_has(&call, "scene", scene) || !tr_call_has_text(&call, "name", name))
    return FALSE;
  const TrDocument *old = scene->subject.document;
  const TrRecord *record = tr_subject_require(&scene->subject, name, &call.cause);
  if (!record)
    return FALSE;
  if (tr_record_is_member(record))
    return tr_call_refuse(&call, _("“%s” comes from a part. Remove its instance, “%s”."), name,
                          tr_record_root(old, record)->name);
  g_autoptr(TrDocument) document = tr_document_copy_with_remarks(old);
  tr_document_remove(document, (TrIndices){&record->id, 1});
  TrId user = TR_NONE;
  if (!tr_document_evaluate(document, &user, NULL)) {
    g_autofree char *title = tr_record_title(document, tr_document_get(document, user));
    return tr_call_refuse(&call, _("%s still needs “%s”."), title, name);
  }
  tr_handle_take(scene, g_steal_pointer(&document));
  return TRUE;
}
