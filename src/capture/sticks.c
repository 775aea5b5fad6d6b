#include "src/capture/sticks.h"

#include "src/capture/words.h"

TrSticks tr_sticks_of_pose(const TrCapture *capture, const TrPlace *places)
{
  const TrSticks sticks = {g_new0(TrStick, capture->joints->len + 1), capture->joints->len};
  g_autofree guint *n_children = g_new0(guint, sticks.n + 1);
  for (guint j = 0; j < sticks.n; j++) {
    const TrCaptureJoint *joint = tr_capture_joint(capture, j);
    sticks.items[j] = (TrStick){joint->name, joint->parent, places[j].at,
                                tr_site_at((TrSite){j, joint->tip}, places)};
    if (joint->parent == TR_NONE)
      continue;
    TrVec3 *tail = &sticks.items[joint->parent].tail;
    *tail = tr_lerp(*tail, places[j].at, 1.0 / ++n_children[joint->parent]);
  }
  return sticks;
}

GArray *tr_sticks_words(TrSticks sticks)
{
  g_autofree const char **names = g_new0(const char *, sticks.n + 1);
  for (guint i = 0; i < sticks.n; i++)
    names[i] = sticks.items[i].name;
  return tr_words_of(names, sticks.n);
}

guint tr_sticks_fork(TrSticks sticks, guint one, guint other)
{
  while (one != other && one != TR_NONE && other != TR_NONE) {
    guint *later = one > other ? &one : &other;
    *later = sticks.items[*later].parent;
  }
  return MAX(one, other);
}

GArray *tr_sticks_path(TrSticks sticks, guint above, guint last)
{
  guint n = 0;
  for (guint i = last; i != above && i != TR_NONE; i = sticks.items[i].parent)
    n++;
  GArray *path = g_array_set_size(tr_indices_new(), n);
  for (guint i = last; n > 0; i = sticks.items[i].parent)
    g_array_index(path, guint, --n) = i;
  return path;
}

guint tr_sticks_only_child(TrSticks sticks, guint stick)
{
  guint child = TR_NONE;
  for (guint i = stick + 1; i < sticks.n; i++) {
    if (sticks.items[i].parent != stick)
      continue;
    if (child != TR_NONE)
      return TR_NONE;
    child = i;
  }
  return child;
}

double tr_sticks_size(TrSticks sticks)
{
  double size = 0;
  for (const TrStick *stick = sticks.items; stick < sticks.items + sticks.n; stick++)
    size = fmax(size, fmax(tr_distance(stick->head, sticks.items[0].head),
                           tr_distance(stick->tail, sticks.items[0].head)));
  return size;
}

void tr_sticks_localise(TrSticks sticks, TrPlace *pose)
{
  for (guint i = sticks.n; i-- > 0;)
    if (sticks.items[i].parent != TR_NONE)
      pose[i] = tr_place_against(pose[i], pose[sticks.items[i].parent]);
}
