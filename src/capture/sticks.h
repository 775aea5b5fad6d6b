/* A stick figure: as much of a skeleton as it takes to tell which part is which. */
#pragma once

#include "src/model/capture.h"

typedef struct {
  const char *name; /* never NULL */
  guint parent;     /* an earlier stick, or TR_NONE */
  TrVec3 head, tail;
} TrStick;

typedef struct {
  TrStick *items;
  guint n;
} TrSticks;

/* Of a capture's joints in a pose. One with children ends at the middle of them. */
TrSticks tr_sticks_of_pose(const TrCapture *capture, const TrPlace *places);
/* An array of TrWords. */
GArray *tr_sticks_words(TrSticks sticks);

/* The lowest stick that both are, or hang from; TR_NONE if there is none. */
guint tr_sticks_fork(TrSticks sticks, guint one, guint other);
/* The sticks below `above`, which may be TR_NONE, down to `last`. */
GArray *tr_sticks_path(TrSticks sticks, guint above, guint last);
/* The one's only child, or TR_NONE. */
guint tr_sticks_only_child(TrSticks sticks, guint stick);
/* Takes each stick's place in a pose from the world's axes to its parent's. */
void tr_sticks_localise(TrSticks sticks, TrPlace *pose);
/* The greatest distance of any end from the first head. */
double tr_sticks_size(TrSticks sticks);

static inline gboolean tr_sticks_carry(TrSticks sticks, guint above, guint below)
{
  return above != TR_NONE && tr_sticks_fork(sticks, above, below) == above;
}

/* A point that is fixed to a stick. */
typedef struct {
  guint stick;
  TrVec3 arm; /* from its head, at rest */
} TrSite;

static inline TrVec3 tr_site_at_rest(TrSite site, TrSticks sticks)
{
  return tr_add(sticks.items[site.stick].head, site.arm);
}

static inline TrVec3 tr_site_at(TrSite site, const TrPlace *places)
{
  return tr_add(places[site.stick].at, tr_rotate(places[site.stick].turn, site.arm));
}
