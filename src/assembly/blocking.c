#include "src/assembly/blocking.h"

#include "solvers/bone.h"

void tr_blocking_free(TrBlocking *blocking)
{
  if (!blocking)
    return;
  g_array_unref(blocking->actor_of);
  g_free(blocking->presences);
  g_free(blocking);
}

TrPresence tr_blocking_presence(const TrBlocking *blocking, TrId id)
{
  const guint actor = blocking && id < blocking->actor_of->len
                          ? g_array_index(blocking->actor_of, guint, id)
                          : TR_NONE;
  return actor == TR_NONE ? TR_AS_SOLVED : blocking->presences[actor];
}

TrPresence tr_blocking_of_anchor(const TrBlocking *blocking, const TrCompiled *compiled,
                                 guint anchor)
{
  const GArray *points = compiled->point_of;
  return tr_blocking_presence(blocking,
                              anchor < points->len ? g_array_index(points, TrId, anchor) : TR_NONE);
}

TrWorld tr_blocking_world(const TrBlocking *blocking, const TrCompiled *compiled,
                          const TrWorld *world)
{
  TrWorld living = *world;
  living.obstacles = g_array_new(FALSE, FALSE, sizeof(TrObstacle));
  living.attractors = g_array_new(FALSE, FALSE, sizeof(TrAttractor));
  for (guint i = 0; i < world->obstacles->len; i++) {
    const TrObstacle *obstacle = &g_array_index(world->obstacles, TrObstacle, i);
    if (tr_blocking_of_anchor(blocking, compiled, obstacle->anchors[0]).is_alive)
      g_array_append_vals(living.obstacles, obstacle, 1);
  }
  for (guint i = 0; i < world->attractors->len; i++) {
    const TrAttractor *attractor = &g_array_index(world->attractors, TrAttractor, i);
    if (tr_blocking_of_anchor(blocking, compiled, attractor->anchor).is_alive)
      g_array_append_vals(living.attractors, attractor, 1);
  }
  return living;
}

void tr_blocking_show(const TrBlocking *blocking, const TrCompiled *compiled, const TrState *solved,
                      TrState *shown)
{
  const TrSystem *system = solved->system;
  tr_state_assign(shown, solved);
  for (guint a = 0; a < compiled->point_of->len; a++)
    shown->at[a] = tr_presence_show(tr_blocking_of_anchor(blocking, compiled, a), solved->at[a]);
  /* The anchors that are bones' own. */
  for (const TrBone *bone = system->bones; bone < system->bones + system->n_bones; bone++)
    for (guint k = 0; k < bone->tripod.n_anchors; k++) {
      const guint a = bone->tripod.anchors[k];
      if (a >= compiled->point_of->len)
        shown->at[a] = tr_presence_show(tr_blocking_presence(blocking, bone->owner), solved->at[a]);
    }
}
