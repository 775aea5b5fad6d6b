/* Gives the places of things at a frame as arrays. */
#include "src/api/handle.h"
#include "src/headless/verdict.h"
#include "src/kinds/kinds.h"
#include "src/kinds/timing.h"

#include <glib/gi18n-lib.h>

typedef struct {
  GArray *positions;   /* double */
  GStrvBuilder *names; /* NULL if they are not wanted */
} Harvest;

static void gather(const char *name, TrVec3 at, gpointer data)
{
  const Harvest *harvest = data;
  const double unseen[] = {NAN, NAN, NAN};
  const double seen[] = {at.x, at.y, at.z};
  g_array_append_vals(harvest->positions, isnan(at.x) ? unseen : seen, 3);
  if (harvest->names)
    g_strv_builder_add(harvest->names, name);
}

/* It is kept until the scene changes, so that the next frame is only one step on. */
static TrSampler *sampler_for(TrCall *call, TrammelScene *scene, TrSampled what)
{
  guint clip = TR_NONE;
  if (!tr_call_dress(call, scene, &clip) ||
      !tr_subject_can_sample(&scene->subject, what, &call->cause))
    return NULL;
  if (!scene->sampler) {
    tr_subject_held_in_motion(&scene->subject, NULL, &call->cause);
    tr_call_forgive_conflict(call, scene);
    scene->sampler = tr_sampler_new(&scene->subject, clip);
  }
  return scene->sampler;
}

gboolean trammel_scene_sample(TrammelScene *scene, const char *what, double frame, gsize *count,
                              double **positions, char ***names, GError **error)
{
  g_auto(TrCall) call = {.error = error};
  if (!tr_call_has_text(&call, "what", what) ||
      !tr_call_has_within(&call, "frame", frame, 0, TR_LAST_FRAME))
    return FALSE;
  const TrSampled sampled = tr_sampled_named(what);
  if (sampled == TR_N_SAMPLED)
    return tr_call_refuse(&call, _("%s cannot be “%s”. Use one of: %s."), "what", what,
                          "points, joints, vertices, particles");
  TrSampler *sampler = sampler_for(&call, scene, sampled);
  if (!sampler)
    return FALSE;
  g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GStrvBuilder) words = names ? g_strv_builder_new() : NULL;
  tr_sampler_take(sampler, sampled, frame / tr_scene_fps(scene->subject.document), gather,
                  &(Harvest){numbers, words});
  if (count)
    *count = numbers->len / 3;
  if (positions)
    *positions = g_array_steal(numbers, NULL);
  if (names)
    *names = g_strv_builder_end(words);
  return TRUE;
}
