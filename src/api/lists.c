/* What a release has, and what a scene has. */
#include "src/api/handle.h"
#include "src/kinds/kinds.h"

#include <glib/gi18n-lib.h>

const char *trammel_version(void)
{
  return TR_VERSION;
}

char **trammel_list_kinds(void)
{
  g_autoptr(GStrvBuilder) keywords = g_strv_builder_new();
  for (guint i = 0; tr_kinds[i]; i++)
    g_strv_builder_add(keywords, tr_kinds[i]->keyword);
  return g_strv_builder_end(keywords);
}

static const TrKind *find_kind(TrCall *call, const char *keyword)
{
  if (!tr_call_has_text(call, "kind", keyword))
    return NULL;
  const TrKind *kind = tr_kind_find(keyword);
  g_autofree char *typed = tr_excerpt(keyword);
  if (!kind)
    tr_call_refuse(call, _("There is no kind of record “%s”."), typed);
  return kind;
}

char **trammel_list_fields(const char *kind, GError **error)
{
  g_auto(TrCall) call = {.error = error};
  const TrKind *found = find_kind(&call, kind);
  if (!found)
    return NULL;
  g_autoptr(GStrvBuilder) keywords = g_strv_builder_new();
  for (guint i = 0; i < found->n_fields; i++)
    if (!(found->fields[i].flags & TR_FIELD_OPEN))
      g_strv_builder_add(keywords, found->fields[i].keyword);
  return g_strv_builder_end(keywords);
}

char **trammel_scene_list(const TrammelScene *scene, const char *kind, GError **error)
{
  g_auto(TrCall) call = {.error = error};
  if (!tr_call_has(&call, "scene", scene))
    return NULL;
  const TrKind *wanted = kind ? find_kind(&call, kind) : NULL;
  if (kind && !wanted)
    return NULL;
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  TR_FOREACH_RECORD (record, scene->subject.document)
    if (record->name && (!wanted || record->kind == wanted))
      g_strv_builder_add(names, record->name);
  return g_strv_builder_end(names);
}
