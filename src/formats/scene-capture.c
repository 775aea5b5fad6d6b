#include "src/formats/scene-capture.h"

#include "src/formats/paths.h"
#include "src/formats/scene-skeleton.h"
#include "src/formats/scene.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/kinds/timing.h"
#include "src/model/names.h"
#include "src/model/number.h"

TrId tr_scene_add_capture(TrDocument *document, const char *path, TrAsset *asset)
{
  g_autofree char *stem = tr_path_stem(path);
  TrRecord *capture = tr_record_new(&tr_kind_capture, NULL, 0);
  capture->name = tr_document_name_after(document, stem, tr_kind_capture.name_stem);
  tr_record_parse_field(capture, TR_CAPTURE_FILE, path, NULL);
  TrRecord *strip = tr_record_new(&tr_kind_strip, NULL, 0);
  tr_record_parse_field(strip, TR_STRIP_CLIP, capture->name, NULL);
  tr_record_parse_field(strip, TR_STRIP_CYCLE, "advance", NULL);
  const TrId id = tr_document_add(document, capture);
  tr_scene_link(document, id, path, asset);
  tr_document_add(document, strip);
  return id;
}

void tr_scene_switch_capture(TrDocument *document, TrId capture, TrCaptureField field,
                             gboolean is_on)
{
  TrRecord *record = tr_record_copy(tr_document_get(document, capture));
  tr_record_unset(record, field);
  if (tr_capture_has(record, field) != is_on)
    tr_record_set_number(record, field, 1);
  tr_document_replace(document, record);
}

/* Its own feet are where they were recorded. */
void tr_scene_add_actor(TrDocument *document, TrId capture)
{
  g_autoptr(TrFeed) feed = tr_feed_new(document, tr_document_get(document, capture), NULL);
  if (!feed || !tr_capture_has_skeleton(feed->capture))
    return;
  const TrSticks sticks = feed->actor->sticks;
  g_autoptr(GArray) order = tr_indices_new();
  for (guint j = 0; j < sticks.n; j++) {
    sticks.items[j].head = tr_scale(sticks.items[j].head, tr_feed_scale(feed));
    sticks.items[j].tail = tr_scale(sticks.items[j].tail, tr_feed_scale(feed));
    tr_indices_add(order, j);
  }
  const gboolean has_others = tr_document_first_of(document, &tr_kind_bone) != NULL;
  const TrId root = tr_scene_add_skeleton(document, sticks, tr_indices_of(order), TRUE);
  TrRecord *record = tr_record_copy(tr_document_get(document, capture));
  if (has_others)
    tr_record_set_number(record, TR_CAPTURE_ONTO, root);
  tr_document_replace(document, record);
  tr_scene_switch_capture(document, capture, TR_CAPTURE_RETARGET, TRUE);
  tr_scene_switch_capture(document, capture, TR_CAPTURE_FOOT_LOCK, FALSE);
}

TrId tr_scene_add_track(TrDocument *document, TrId capture, TrId target, const char *channel)
{
  tr_document_give_name(document, target);
  TrRecord *track = tr_record_new(&tr_kind_track, (TrId[]){capture, target}, 2);
  tr_record_parse_field(track, TR_TRACK_CHANNEL, channel, NULL);
  return tr_document_add(document, track);
}

void tr_scene_add_markers(TrDocument *document, TrId capture)
{
  g_autoptr(TrFeed) feed = tr_feed_new(document, tr_document_get(document, capture), NULL);
  for (guint m = 0; feed && m < feed->capture->markers->len; m++) {
    g_autofree TrVec3 *path = tr_treat_marker(&feed->treatment, feed->capture, m);
    if (!path)
      continue;
    const char *name = tr_capture_marker(feed->capture, m)->name;
    const TrVec3 at = tr_scale(path[0], tr_feed_scale(feed));
    TrRecord *point = tr_record_new(&tr_kind_point, NULL, 0);
    point->name = tr_document_name_after(document, name, "");
    tr_record_set_number(point, 2, 0);
    tr_record_set_position(point, tr_vector_tidy(at, 1e6 * tr_length(at)));
    tr_scene_add_track(document, capture, tr_document_add(document, point), name);
  }
}

static void add_namesake_track(TrDocument *document, TrId capture, const char *name)
{
  const TrRecord *target = tr_document_find(document, name);
  if (target && target->kind->provides != TR_SLOT_POINT && tr_kind_can_be_tracked(target->kind))
    tr_scene_add_track(document, capture, target->id, name);
}

void tr_scene_add_namesake_tracks(TrDocument *document, TrId capture)
{
  const TrCapture *motion = tr_record_asset(tr_document_get(document, capture))->capture;
  for (guint i = 0; motion && i < motion->channels->len; i++)
    add_namesake_track(document, capture, motion->channels->pdata[i]);
  for (guint j = 0; motion && !tr_capture_has_skeleton(motion) && j < motion->joints->len; j++)
    if (tr_record_is_bone(tr_document_find(document, tr_capture_joint(motion, j)->name)))
      add_namesake_track(document, capture, tr_capture_joint(motion, j)->name);
}

void tr_scene_attach_feet(TrDocument *document, TrId capture)
{
  g_autoptr(TrFeed) feed = tr_feed_new(document, tr_document_get(document, capture), NULL);
  for (guint side = 0; feed && feed->puppet.likeness == 0 && side < 2; side++) {
    const TrPuppet *puppet = &feed->puppet;
    const TrBodyLimb *leg = &puppet->body.limbs[side];
    const guint their_foot = feed->actor->body.limbs[side].end;
    if (leg->lower == TR_NONE || leg->end != TR_NONE || their_foot == TR_NONE)
      continue;
    for (guint i = 0; i < puppet->sticks.n; i++) {
      if (puppet->joints[i] != their_foot || tr_sticks_carry(puppet->sticks, i, leg->lower))
        continue;
      tr_document_give_name(document, puppet->bones[leg->lower].owner);
      TrRecord *foot = tr_record_copy(tr_document_get(document, puppet->bones[i].owner));
      tr_record_set_number(foot, TR_BONE_PARENT, puppet->bones[leg->lower].owner);
      tr_document_replace(document, foot);
    }
  }
}

static gboolean holds_foot(const TrFeed *feed, const TrRecord *record)
{
  const TrPuppet *puppet = &feed->puppet;
  if ((record->kind != &tr_kind_fix && record->kind != &tr_kind_orient) ||
      tr_record_mode(record) != TR_MODE_ON)
    return FALSE;
  for (guint i = 0; i < puppet->sticks.n; i++)
    if (puppet->bones[i].tail == record->operands[0] ||
        puppet->bones[i].owner == record->operands[0])
      return tr_sticks_carry(puppet->sticks, puppet->body.limbs[0].lower, i) ||
             tr_sticks_carry(puppet->sticks, puppet->body.limbs[1].lower, i);
  return FALSE;
}

gboolean tr_scene_free_feet(TrDocument *document, TrId capture)
{
  g_autoptr(TrFeed) feed = tr_feed_new(document, tr_document_get(document, capture), NULL);
  if (!feed || !tr_capture_has(feed->record, TR_CAPTURE_FOOT_LOCK) ||
      !tr_body_has_pair(&feed->actor->body, 0))
    return FALSE;
  gboolean has_freed = FALSE;
  for (TrId id = 0; id < tr_document_n_ids(document); id++) {
    if (!tr_document_get(document, id) || !holds_foot(feed, tr_document_get(document, id)))
      continue;
    TrRecord *record = tr_record_copy(tr_document_get(document, id));
    tr_record_set_number(record, tr_kind_flagged_field(record->kind, TR_FIELD_MODE), TR_MODE_OFF);
    tr_document_replace(document, record);
    has_freed = TRUE;
  }
  return has_freed;
}

TrId tr_scene_show_capture(TrDocument *document, const char *path, TrAsset *asset)
{
  static const guint centimetres = 1;
  tr_scene_set_setting(document, TR_SCENE_UNITS, centimetres);
  if (asset->capture)
    tr_scene_set_setting(document, TR_SCENE_FPS, asset->capture->rate);
  const TrId capture = tr_scene_add_capture(document, path, asset);
  /* The joints have the first claim to their names. */
  g_autofree char *name = g_strdup(tr_document_get(document, capture)->name);
  tr_document_rename(document, capture, " ", NULL);
  tr_scene_add_actor(document, capture);
  tr_scene_add_markers(document, capture);
  g_autofree char *free_name = tr_document_name_after(document, name, tr_kind_capture.name_stem);
  tr_document_rename(document, capture, free_name, NULL);
  return capture;
}

void tr_scene_map_bone(TrDocument *document, const TrFeed *feed, guint stick, guint joint)
{
  const TrId capture = feed->record->id;
  const TrId bone = feed->puppet.bones[stick].owner;
  g_autoptr(GArray) old = tr_indices_new();
  TR_FOREACH_RECORD (map, document)
    if (map->kind == &tr_kind_map && map->operands[0] == capture && map->operands[1] == bone)
      tr_indices_add(old, map->id);
  tr_document_remove(document, tr_indices_of(old));
  if (joint == feed->found[stick])
    return;
  tr_document_give_name(document, bone);
  TrRecord *map = tr_record_new(&tr_kind_map, (TrId[]){capture, bone}, 2);
  if (joint != TR_NONE)
    tr_record_parse_field(map, TR_BONE_MAP_JOINT, feed->actor->sticks.items[joint].name, NULL);
  tr_document_add(document, map);
}
