/* Finds the figure that follows a capture, and pairs its bones with the capture's joints. */
#include "src/capture/pairing.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/motion/feed.h"

/* By bone, the head of its root. Trees that start at one point are one figure. */
static TrId *find_figures(const GArray *bones)
{
  TrId *figures = g_new0(TrId, bones->len + 1);
  for (guint i = 0; i < bones->len; i++) {
    const TrBone *bone = &g_array_index(bones, TrBone, i);
    figures[i] = bone->parent == TR_NONE ? bone->head : figures[bone->parent];
  }
  return figures;
}

static TrId choose_figure(const TrFeed *feed, const GArray *bones, const TrId *figures)
{
  g_autofree guint *sizes = g_new0(guint, tr_document_n_ids(feed->document) + 1);
  TrId largest = TR_NONE;
  for (guint i = 0; i < bones->len; i++) {
    if (g_array_index(bones, TrBone, i).owner == tr_record_link(feed->record, TR_CAPTURE_ONTO))
      return figures[i];
    sizes[figures[i]]++;
    if (largest == TR_NONE || sizes[figures[i]] > sizes[largest])
      largest = figures[i];
  }
  return largest;
}

/* `figure` may be TR_NONE, for all the bones. */
static void take_bones(TrFeed *feed, const GArray *bones, const TrId *figures, TrId figure)
{
  TrPuppet *puppet = &feed->puppet;
  g_autofree guint *stick_of = tr_index_map_new(bones->len);
  puppet->sticks.n = 0;
  puppet->is_planar = TRUE;
  for (guint i = 0; i < bones->len; i++) {
    if (figure != TR_NONE && figures[i] != figure)
      continue;
    const TrBone *bone = &g_array_index(bones, TrBone, i);
    const TrRecord *record = tr_document_get(feed->document, bone->owner);
    stick_of[i] = puppet->sticks.n++;
    puppet->bones[stick_of[i]] = *bone;
    puppet->sticks.items[stick_of[i]] =
        (TrStick){record->name ? record->name : "",
                  bone->parent == TR_NONE ? TR_NONE : stick_of[bone->parent],
                  tr_record_shape_point(record, TR_BONE_REST, 0),
                  tr_record_shape_point(record, TR_BONE_REST, 1)};
    puppet->is_planar &= !tr_record_is_spatial(tr_document_get(feed->document, bone->tail));
  }
  puppet->body = tr_body_find(puppet->sticks, tr_axis(1));
  g_free(feed->found);
  feed->found = tr_pair_sticks(puppet->sticks, &puppet->body, feed->actor);
}

static void apply_maps(const TrFeed *feed)
{
  const TrPuppet *puppet = &feed->puppet;
  g_autofree guint *stick_of = tr_index_map_new(tr_document_n_ids(feed->document));
  for (guint i = 0; i < puppet->sticks.n; i++)
    stick_of[puppet->bones[i].owner] = i;
  TR_FOREACH_RECORD (map, feed->document)
    if (map->kind == &tr_kind_map && map->operands[0] == feed->record->id &&
        stick_of[map->operands[1]] != TR_NONE)
      puppet->joints[stick_of[map->operands[1]]] =
          tr_feed_find_joint(feed, map->values[TR_BONE_MAP_JOINT].text);
}

static gboolean is_keyed(const TrDocument *document, TrId id)
{
  TR_FOREACH_RECORD (key, document)
    if (key->kind == &tr_kind_key && key->operands[0] == id)
      return TRUE;
  return FALSE;
}

/* Only pins that stay where they are, and stay on. */
static void find_tethers(const TrFeed *feed)
{
  const TrPuppet *puppet = &feed->puppet;
  TR_FOREACH_RECORD (ground, feed->document) {
    if (ground->kind != &tr_kind_fix || tr_record_mode(ground) != TR_MODE_ON)
      continue;
    const TrRecord *point = tr_document_get(feed->document, ground->operands[0]);
    double at[3];
    for (guint axis = 0; axis < 3; axis++)
      at[axis] = tr_record_number_or(ground, axis, tr_record_number(point, axis));
    for (guint i = 0; i < puppet->sticks.n; i++)
      if (puppet->bones[i].tail == point->id && !is_keyed(feed->document, ground->id) &&
          !is_keyed(feed->document, point->id))
        g_array_append_vals(puppet->tethers, &(TrTether){i, tr_vec(at[0], at[1], at[2])}, 1);
  }
}

static guint count_roots(TrSticks sticks)
{
  guint n = 0;
  for (guint i = 0; i < sticks.n; i++)
    n += sticks.items[i].parent == TR_NONE;
  return n;
}

void tr_feed_find_puppet(TrFeed *feed)
{
  TrPuppet *puppet = &feed->puppet;
  g_autoptr(GArray) bones = tr_skeleton_new(feed->document);
  if (!tr_capture_has(feed->record, TR_CAPTURE_RETARGET) ||
      (feed->actor->sticks.n > 0 && !tr_capture_has_skeleton(feed->capture)))
    g_array_set_size(bones, 0);
  g_autofree TrId *figures = find_figures(bones);
  *puppet = (TrPuppet){.sticks = {g_new0(TrStick, bones->len + 1), 0},
                       .bones = g_new0(TrBone, bones->len + 1),
                       .tethers = g_array_new(FALSE, FALSE, sizeof(TrTether))};
  /* A capture of several skeletons drives all of its own. */
  const gboolean may_be_several = count_roots(feed->actor->sticks) > 1;
  if (may_be_several)
    take_bones(feed, bones, figures, TR_NONE);
  if (!may_be_several || tr_actor_likeness(feed->actor, puppet->sticks, feed->found) == 0)
    take_bones(feed, bones, figures, choose_figure(feed, bones, figures));
  puppet->joints = g_memdup2(feed->found, puppet->sticks.n * sizeof(guint));
  apply_maps(feed);
  puppet->likeness = tr_actor_likeness(feed->actor, puppet->sticks, puppet->joints);
  find_tethers(feed);
}
