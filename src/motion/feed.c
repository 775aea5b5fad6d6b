#include "src/motion/feed.h"

#include "src/capture/clips.h"
#include "src/capture/signals.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/kinds/timing.h"
#include "src/model/error.h"
#include "src/skin/clip.h"

#include <glib/gi18n-lib.h>

static guint clip_of(const TrRecord *record)
{
  const TrAsset *asset = tr_record_asset(record);
  const char *name = record->values[TR_CAPTURE_CLIP].text;
  return asset ? tr_clip_find(asset, name ? name : "0") : TR_NONE;
}

static TrCapture *capture_of(const TrRecord *record, GError **error)
{
  const TrAsset *asset = tr_record_asset(record);
  if (asset && asset->capture)
    return tr_capture_ref(asset->capture);
  if (clip_of(record) != TR_NONE)
    return tr_capture_of_clip(asset, clip_of(record), error);
  if (asset && asset->failure)
    tr_fail(error, "%s", asset->failure);
  else if (asset && asset->clips->len > 0)
    tr_fail(error, _("Its file has no clip of that name."));
  else
    tr_fail(error, _("Its file has no motion in it."));
  return NULL;
}

/* With the rate and the length of its motion, and how many joints that has. */
static TrTreatment treatment_of(const TrDocument *document, const TrRecord *record,
                                const TrCapture *motion, guint n_joints)
{
  const double end = motion->n_frames - 1;
  const double first = fmin(tr_record_number(record, TR_CAPTURE_FIRST), end);
  const double most_frames = fmin((double)TR_MOST_FED_POSES / MAX(n_joints, 1), TR_LAST_FRAME);
  const double last = fmin(tr_record_number_or(record, TR_CAPTURE_LAST, end),
                           first + most_frames * motion->rate / tr_scene_fps(document));
  return (TrTreatment){.first = first,
                       .last = CLAMP(last, first, end),
                       .rate = tr_scene_fps(document),
                       .smoothing = tr_record_number(record, TR_CAPTURE_SMOOTH),
                       .is_mirrored = tr_capture_has(record, TR_CAPTURE_MIRROR)};
}

/* Each joint, marker and bone takes a pose a frame. */
static guint count_posed(const TrDocument *document, const TrRecord *record)
{
  const TrAsset *asset = tr_record_asset(record);
  guint n = asset->capture ? tr_capture_skeleton(asset->capture)->joints->len : asset->nodes->len;
  TR_FOREACH_RECORD (other, document)
    n += tr_record_is_bone(other) || other->kind == &tr_kind_track;
  return n;
}

/* A loop is stretched a little, to be a whole number of the scene's frames. */
static TrTreatment timed_treatment(const TrDocument *document, const TrRecord *record,
                                   const TrCapture *motion)
{
  TrTreatment treatment = treatment_of(document, record, motion, count_posed(document, record));
  const double seconds = (treatment.last - treatment.first) / motion->rate;
  if (tr_capture_has(record, TR_CAPTURE_LOOP) && round(seconds * treatment.rate) > 0)
    treatment.rate = round(seconds * treatment.rate) / seconds;
  return treatment;
}

/* A capture with only the length and the rate that the clip would give. */
static TrCapture timing_of(const TrClip *clip)
{
  return (TrCapture){.n_frames = tr_clip_n_frames(clip), .rate = tr_clip_rate(clip)};
}

double tr_feed_length(const TrDocument *document, const TrRecord *record)
{
  const TrAsset *asset = tr_record_asset(record);
  if (!asset || (!asset->capture && clip_of(record) == TR_NONE))
    return 0;
  const TrCapture motion =
      asset->capture ? *asset->capture : timing_of(tr_asset_clip(asset, clip_of(record)));
  const TrTreatment treatment = timed_treatment(document, record, &motion);
  return tr_treatment_n_frames(&treatment, &motion) - 1;
}

static guint choice_of(const TrRecord *record, TrCaptureField field)
{
  return (guint)tr_record_number(record, field);
}

TrFeed *tr_feed_new(const TrDocument *document, const TrRecord *record, GError **error)
{
  TrCapture *capture = capture_of(record, error);
  if (!capture)
    return NULL;
  TrFeed *feed = g_new0(TrFeed, 1);
  *feed =
      (TrFeed){document, record, capture, .treatment = timed_treatment(document, record, capture)};
  feed->treatment.bearing = tr_bearing_of(
      capture, (TrBearing){tr_capture_unit_choice(choice_of(record, TR_CAPTURE_UNITS)),
                           tr_capture_axis_choice(choice_of(record, TR_CAPTURE_UP)),
                           tr_capture_axis_choice(choice_of(record, TR_CAPTURE_FACING))});
  feed->actor = tr_actor_new(capture, feed->treatment.bearing);
  tr_feed_find_puppet(feed);
  return feed;
}

void tr_feed_free(TrFeed *feed)
{
  tr_capture_unref(feed->capture);
  tr_actor_free(feed->actor);
  g_free(feed->puppet.sticks.items);
  g_free(feed->puppet.bones);
  g_free(feed->puppet.joints);
  g_array_unref(feed->puppet.tethers);
  g_free(feed->found);
  g_free(feed);
}

double tr_feed_scale(const TrFeed *feed)
{
  return feed->treatment.bearing.unit / tr_scene_metres(feed->document);
}

guint tr_feed_find_joint(const TrFeed *feed, const char *name)
{
  guint alike = TR_NONE;
  for (guint j = 0; name && j < feed->actor->sticks.n; j++) {
    if (g_str_equal(feed->actor->sticks.items[j].name, name))
      return j;
    if (g_ascii_strcasecmp(feed->actor->sticks.items[j].name, name) == 0)
      alike = j;
  }
  return alike;
}

gboolean tr_feed_moves_figure(const TrFeed *feed)
{
  for (guint i = 0; i < feed->puppet.sticks.n; i++)
    if (feed->puppet.joints[i] != TR_NONE)
      return TRUE;
  return FALSE;
}

gboolean tr_feed_is_followed(const TrFeed *feed)
{
  TR_FOREACH_RECORD (track, feed->document)
    if (track->kind == &tr_kind_track && track->operands[0] == feed->record->id)
      return TRUE;
  return tr_feed_moves_figure(feed);
}

gboolean tr_feed_is_overruled(const TrFeed *feed)
{
  const TrPuppet *puppet = &feed->puppet;
  g_autofree gboolean *is_moved = g_new0(gboolean, tr_document_n_ids(feed->document));
  for (guint i = 0; i < puppet->sticks.n; i++)
    if (puppet->joints[i] != TR_NONE)
      is_moved[puppet->bones[i].owner] = is_moved[puppet->bones[i].head] =
          is_moved[puppet->bones[i].tail] = TRUE;
  TR_FOREACH_RECORD (key, feed->document)
    if (key->kind == &tr_kind_key && !key->values[TR_KEY_CLIP].text && is_moved[key->operands[0]])
      return TRUE;
  return FALSE;
}

static char *complain_of_name(const TrFeed *feed, const char *name)
{
  g_autoptr(GPtrArray) names = tr_signal_names(feed->capture);
  g_autofree char *typed = tr_excerpt(name);
  TrGuess guess = {.typed = name};
  for (guint i = 0; i < names->len; i++)
    tr_guess_offer(&guess, names->pdata[i]);
  g_autoptr(GError) error = NULL;
  tr_fail_with_guess(&error, &guess, _("The Capture panel lists what it has."),
                     _("“%s” has nothing called “%s”."), feed->record->name, typed);
  return g_strdup(error->message);
}

static char *complain_of_track(const TrFeed *feed, const TrRecord *track)
{
  const char *name = track->values[TR_TRACK_CHANNEL].text;
  const TrSignal signal = tr_signal_find(feed->capture, name);
  const TrRecord *target = tr_document_get(feed->document, track->operands[1]);
  if (signal.type == TR_SIGNAL_NONE)
    return complain_of_name(feed, name);
  if (!tr_signal_is_whole(signal) || target->kind->provides == TR_SLOT_POINT ||
      (tr_record_is_bone(target) && signal.type == TR_SIGNAL_JOINT))
    return NULL;
  return g_strdup_printf(_("“%s” needs one number to follow, such as “%s.y”."), target->name, name);
}

static char *complain_of_range(const TrFeed *feed)
{
  const guint end = feed->capture->n_frames - 1;
  if (tr_record_number(feed->record, TR_CAPTURE_FIRST) > end)
    return g_strdup_printf(_("It is set to start after its last frame, which is %u."), end);
  if (feed->treatment.last < fmin(tr_record_number_or(feed->record, TR_CAPTURE_LAST, end), end))
    return g_strdup_printf(
        _("It is too long, so it stops at its frame %u. Trim it, or lower the scene’s frame rate."),
        (guint)feed->treatment.last);
  return NULL;
}

static char *complain_of_capture(const TrFeed *feed)
{
  if (tr_feed_is_followed(feed))
    return complain_of_range(feed);
  if (feed->puppet.sticks.n == 0)
    return g_strdup(_("No bone and no track follows it yet."));
  if (feed->capture->misfit)
    return g_strdup(feed->capture->misfit);
  return g_strdup(_("No bone has the name or the place in a body of any of its joints. Map some."));
}

char *tr_feed_complaint(const TrFeed *feed, const TrRecord *record)
{
  if (record == feed->record)
    return complain_of_capture(feed);
  if (record->n_operands == 0 || record->operands[0] != feed->record->id)
    return NULL;
  if (record->kind == &tr_kind_track)
    return complain_of_track(feed, record);
  const char *joint = record->kind == &tr_kind_map ? record->values[TR_BONE_MAP_JOINT].text : NULL;
  return joint && tr_feed_find_joint(feed, joint) == TR_NONE ? complain_of_name(feed, joint) : NULL;
}
