/* A scene's options. Each setter takes NULL for the default, and changes nothing if it refuses. */
#include "src/api/handle.h"
#include "src/draw/movie-save.h"

#include <glib/gi18n-lib.h>

/* It is assembled again, so that the new solver has a try at whatever the old one left. */
static gboolean set_solver(TrCall *call, TrammelScene *scene, const char *value)
{
  g_autoptr(TrAssembly) trial = tr_assembly_new(scene->subject.document);
  const TrSolver *solver =
      tr_solver_require(trial->state->system, value ? value : "auto", &call->cause);
  if (!solver)
    return FALSE;
  scene->options.solver = solver;
  g_clear_pointer(&scene->subject.stage, tr_stage_free);
  g_clear_pointer(&scene->subject.assembly, tr_assembly_free);
  return TRUE;
}

static gboolean set_clip(TrCall *call, TrammelScene *scene, const char *value)
{
  g_free(scene->options.clip);
  scene->options.clip = g_strdup(value);
  return TRUE;
}

static gboolean set_view(TrCall *call, TrammelScene *scene, const char *value)
{
  TrView view = TR_VIEW_FRONT;
  if (value && !tr_view_find(value, &view))
    return tr_call_refuse(call, _("“%s” is not a view. Use front, side, top or oblique."), value);
  scene->options.has_view = value != NULL;
  scene->options.view = view;
  return TRUE;
}

static gboolean set_look(TrCall *call, TrammelScene *scene, const char *value)
{
  TrLook look = TR_LOOK_SOLID;
  if (value && !tr_look_find(value, &look))
    return tr_call_refuse(call, _("“%s” is not a look. Use solid, wireframe or x-ray."), value);
  scene->options.look = look;
  return TRUE;
}

static gboolean set_rig(TrCall *call, TrammelScene *scene, const char *value)
{
  const gboolean is_on = value && g_ascii_strcasecmp(value, "on") == 0;
  if (value && !is_on && g_ascii_strcasecmp(value, "off") != 0)
    return tr_call_refuse(call, _("%s cannot be “%s”. Use one of: %s."), "rig", value, "off, on");
  scene->options.shows_rig = is_on;
  return TRUE;
}

static gboolean set_blur(TrCall *call, TrammelScene *scene, const char *value)
{
  guint64 blur = 1;
  if (value && !g_ascii_string_to_unsigned(value, 10, 1, TR_MOST_BLUR, &blur, NULL))
    return tr_call_refuse(call, _("blur takes a whole number from 1 to %d."), TR_MOST_BLUR);
  scene->options.blur = (guint)blur;
  return TRUE;
}

static const struct {
  const char *keyword;
  gboolean (*set)(TrCall *call, TrammelScene *scene, const char *value);
} options[] = {{"solver", set_solver}, {"clip", set_clip}, {"view", set_view},
               {"look", set_look},     {"rig", set_rig},   {"blur", set_blur}};

gboolean trammel_scene_set_option(TrammelScene *scene, const char *option, const char *value,
                                  GError **error)
{
  g_auto(TrCall) call = {.error = error};
  if (!tr_call_has(&call, "scene", scene) || !tr_call_has_text(&call, "option", option) ||
      !tr_call_may_have_text(&call, "value", value))
    return FALSE;
  g_clear_pointer(&scene->sampler, tr_sampler_free);
  g_autoptr(GString) known = g_string_new(NULL);
  for (guint i = 0; i < G_N_ELEMENTS(options); i++) {
    if (g_ascii_strcasecmp(option, options[i].keyword) == 0)
      return options[i].set(&call, scene, value);
    g_string_append_printf(known, "%s%s", i > 0 ? ", " : "", options[i].keyword);
  }
  return tr_call_refuse(&call, _("There is no option “%s”. The options are: %s."), option,
                        known->str);
}
