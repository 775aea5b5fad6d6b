#include "src/editor/capturing.h"

#include "src/capture/looping.h"
#include "src/editor/commands.h"
#include "src/editor/drawers.h"
#include "src/editor/view.h"
#include "src/formats/bone-map.h"
#include "src/formats/scene-capture.h"
#include "src/formats/scene.h"
#include "src/formats/text.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/kinds/timing.h"
#include "src/model/number.h"
#include "src/skin/clip.h"

#include <glib/gi18n-lib.h>

enum { LOOPS = 4 };

void tr_editor_open_captures(TrEditor *self, gboolean is_open)
{
  if (is_open)
    tr_editor_close_other_drawers(self, TR_DRAWER_CAPTURE);
  self->timing.shows_captures = is_open;
  tr_editor_notify(self, TR_CHANGED_TIMING | TR_CHANGED_CAPTURE);
}

void tr_editor_choose_capture(TrEditor *self, TrId id)
{
  self->timing.capture = id;
  tr_editor_notify(self, TR_CHANGED_CAPTURE);
}

const TrRecord *tr_editor_capture(const TrEditor *self)
{
  const TrRecord *chosen = tr_document_get(self->document, self->timing.capture);
  if (tr_record_is_capture(chosen))
    return chosen;
  chosen = NULL;
  TR_FOREACH_RECORD (record, self->document)
    chosen = tr_record_is_capture(record) ? record : chosen;
  return chosen;
}

TrFeed *tr_editor_feed(const TrEditor *self)
{
  const TrRecord *record = self->timing.shows_captures ? tr_editor_capture(self) : NULL;
  return record ? tr_feed_new(self->document, record, NULL) : NULL;
}

/* The feed is of the document as the edit finds it. */
static TrFeed *begin(TrEditor *self)
{
  tr_editor_begin(self);
  TrFeed *feed = tr_editor_feed(self);
  if (!feed)
    tr_editor_commit(self);
  return feed;
}

static void set_number(TrDocument *document, TrId id, guint field, double number)
{
  TrRecord *record = tr_record_copy(tr_document_get(document, id));
  tr_record_set_plainly(record, field, number);
  tr_document_replace(document, record);
}

static void lay_out_actor(TrDocument *document, const TrFeed *old, const TrFeed *new)
{
  const TrPuppet *puppet = &old->puppet;
  const double growth = new->treatment.bearing.unit / old->treatment.bearing.unit;
  for (guint i = 0; i < puppet->sticks.n; i++) {
    const guint j = puppet->joints[i];
    if (j == TR_NONE)
      continue;
    const TrQuat turn = tr_quat_times(new->actor->turns[j], tr_quat_inverse(old->actor->turns[j]));
    const TrVec3 head = tr_scale(new->actor->sticks.items[j].head, growth * puppet->likeness);
    const TrVec3 tail = tr_add_scaled(head, tr_rotate(turn, puppet->bones[i].span), growth);
    const double size = 1e3 * growth * tr_sticks_size(puppet->sticks);
    TrRecord *bone = tr_record_copy(tr_document_get(document, puppet->bones[i].owner));
    tr_record_set_shape(bone, TR_BONE_REST,
                        (TrVec3[]){tr_vector_tidy(head, size), tr_vector_tidy(tail, size)}, 2);
    tr_document_replace(document, bone);
  }
}

void tr_editor_set_capture_choice(TrEditor *self, TrCaptureField field, guint choice)
{
  g_autoptr(TrFeed) old = begin(self);
  if (!old)
    return;
  const TrId id = old->record->id;
  set_number(self->document, id, field, choice);
  g_autoptr(TrFeed) new = tr_feed_new(self->document, tr_document_get(self->document, id), NULL);
  if (old->puppet.likeness > 0 && (field == TR_CAPTURE_UNITS || field == TR_CAPTURE_UP))
    lay_out_actor(self->document, old, new);
  tr_editor_conclude(self, NULL);
}

void tr_editor_set_capture_clip(TrEditor *self, guint clip)
{
  const TrRecord *record = tr_editor_capture(self);
  g_autofree char *title = tr_clip_title(tr_record_asset(record), clip);
  tr_editor_set_field(self, record->id, TR_CAPTURE_CLIP, title, NULL);
}

void tr_editor_find_loop(TrEditor *self)
{
  g_autoptr(TrFeed) feed = begin(self);
  if (!feed)
    return;
  if (!tr_find_loop(feed->actor, &feed->treatment)) {
    tr_editor_commit(self);
    tr_editor_say(self, _("It has no skeleton that moves for half a second, so no loop was found"));
    return;
  }
  const TrId id = feed->record->id;
  for (TrId other = 0; other < tr_document_n_ids(self->document); other++) {
    const TrRecord *strip = tr_document_get(self->document, other);
    if (tr_strip_plays(strip, feed->record->name) && !strip->values[TR_STRIP_REPEAT].is_set)
      set_number(self->document, other, TR_STRIP_REPEAT, LOOPS);
  }
  set_number(self->document, id, TR_CAPTURE_FIRST, feed->treatment.first);
  set_number(self->document, id, TR_CAPTURE_LAST, feed->treatment.last);
  tr_scene_switch_capture(self->document, id, TR_CAPTURE_LOOP, TRUE);
  tr_editor_conclude(self, NULL);
}

static void add_to_scene(TrEditor *self, void (*add)(TrDocument *document, TrId capture))
{
  g_autoptr(TrFeed) feed = begin(self);
  if (!feed)
    return;
  add(self->document, feed->record->id);
  if (tr_editor_conclude(self, NULL))
    tr_editor_fit(self);
}

void tr_editor_add_actor(TrEditor *self)
{
  add_to_scene(self, tr_scene_add_actor);
}

void tr_editor_add_markers(TrEditor *self)
{
  add_to_scene(self, tr_scene_add_markers);
}

void tr_editor_map_bone(TrEditor *self, guint stick, guint joint)
{
  g_autoptr(TrFeed) feed = begin(self);
  if (!feed)
    return;
  if (stick < feed->puppet.sticks.n && (joint == TR_NONE || joint < feed->actor->sticks.n))
    tr_scene_map_bone(self->document, feed, stick, joint);
  tr_editor_conclude(self, NULL);
}

void tr_editor_reset_map(TrEditor *self)
{
  g_autoptr(TrFeed) feed = begin(self);
  if (!feed)
    return;
  for (guint i = 0; i < feed->puppet.sticks.n; i++)
    tr_scene_map_bone(self->document, feed, i, feed->found[i]);
  tr_editor_conclude(self, NULL);
}

gboolean tr_editor_load_map(TrEditor *self, const char *path, GError **error)
{
  g_autoptr(TrFeed) feed = begin(self);
  if (!feed)
    return TRUE;
  if (tr_bone_map_load(self->document, feed->record->id, path, error))
    return tr_editor_conclude(self, error);
  tr_editor_commit(self);
  return FALSE;
}

gboolean tr_editor_save_map(const TrEditor *self, const char *path, GError **error)
{
  g_autoptr(TrFeed) feed = tr_editor_feed(self);
  g_autofree char *text = feed ? tr_bone_map_write(feed) : NULL;
  return !text || (tr_scene_may_replace(self->document, path, error) &&
                   tr_file_save(path, text, strlen(text), error));
}
