/* Does the obvious with a capture that is dropped on a scene. */
#include "src/editor/capturing.h"
#include "src/editor/gesture.h"
#include "src/editor/timing.h"
#include "src/editor/transport.h"
#include "src/editor/view.h"
#include "src/formats/scene-capture.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/model/error.h"
#include "src/model/names.h"

#include <glib/gi18n-lib.h>

/* Every edit retargets all of a capture, so a new one starts with no more of the scene's frames. */
enum { MOST_FRAMES_AT_FIRST = 10000 };

TrId tr_editor_bone_near(const TrEditor *self, TrVec3 pixel)
{
  const TrState *state = self->assembly->state;
  TrId nearest = TR_NONE;
  double least = INFINITY;
  for (guint b = 0; b < state->system->n_bones; b++) {
    const TrBone *bone = &state->system->bones[b];
    const double distance =
        tr_distance(tr_flat(tr_camera_to_screen(&self->camera, state->at[bone->tail])), pixel);
    nearest = distance < least ? bone->owner : nearest;
    least = fmin(least, distance);
  }
  return nearest;
}

void tr_trim_new_capture(TrDocument *document, TrId id)
{
  const TrCapture *capture = tr_record_asset(tr_document_get(document, id))->capture;
  if (!capture)
    return;
  TrRecord *record = tr_record_copy(tr_document_get(document, id));
  const double most = floor(MOST_FRAMES_AT_FIRST * capture->rate / tr_scene_fps(document)) + 1;
  tr_record_set_plainly(record, TR_CAPTURE_FIRST, tr_capture_first_moving(capture));
  if (capture->n_frames - 1 > most)
    tr_record_set_number(record, TR_CAPTURE_LAST, most);
  tr_document_replace(document, record);
}

static TrId first_bone_of(const TrDocument *document, const TrRecord *capture)
{
  g_autoptr(TrFeed) feed = tr_feed_new(document, capture, NULL);
  return feed && feed->puppet.sticks.n > 0 ? feed->puppet.bones[0].owner : TR_NONE;
}

/* It only has to say so if that is not the figure that it would choose. */
static void aim_at(TrDocument *document, TrId id, TrId onto)
{
  const TrId usual = first_bone_of(document, tr_document_get(document, id));
  g_autoptr(TrRecord) record = tr_record_copy(tr_document_get(document, id));
  tr_record_set_number(record, TR_CAPTURE_ONTO, onto);
  const TrId root = first_bone_of(document, record);
  if (root == usual)
    return;
  tr_document_give_name(document, root);
  tr_record_set_number(record, TR_CAPTURE_ONTO, root);
  tr_document_replace(document, g_steal_pointer(&record));
}

/* TR_NONE for one that moves no bone, as a table of plain numbers does not. */
static TrId figure_moved_by(const TrDocument *document, const TrRecord *capture)
{
  g_autoptr(TrFeed) feed = tr_feed_new(document, capture, NULL);
  return feed && tr_feed_moves_figure(feed) ? feed->puppet.bones[0].owner : TR_NONE;
}

/* Other captures of its figure lose their strips, and it goes above the strips that are left.
 * Returns whether any did. */
static gboolean take_over(TrDocument *document, TrId id)
{
  const TrRecord *capture = tr_document_get(document, id);
  const TrId figure = figure_moved_by(document, capture);
  g_autoptr(GArray) ousted = tr_indices_new();
  g_autoptr(TrRecord) own = NULL;
  double layer = 0;
  TR_FOREACH_RECORD (strip, document) {
    if (strip->kind != &tr_kind_strip)
      continue;
    const TrRecord *played = tr_document_find(document, strip->values[TR_STRIP_CLIP].text);
    if (played == capture && !own)
      own = tr_record_copy(strip);
    else if (tr_record_is_capture(played) && figure != TR_NONE &&
             figure_moved_by(document, played) == figure)
      tr_indices_add(ousted, strip->id);
    else
      layer = fmax(layer, tr_record_number(strip, TR_STRIP_LAYER) + 1);
  }
  if (own) {
    tr_record_set_plainly(own, TR_STRIP_LAYER, layer);
    tr_document_replace(document, g_steal_pointer(&own));
  }
  tr_document_remove(document, tr_indices_of(ousted));
  return ousted->len > 0;
}

/* Returns what the user should know of it, or NULL. */
static const char *cast(TrDocument *document, TrId id, TrId onto)
{
  if (tr_record_is_bone(tr_document_get(document, onto)))
    aim_at(document, id, onto);
  tr_scene_add_namesake_tracks(document, id);
  tr_scene_attach_feet(document, id);
  const gboolean takes_over = take_over(document, id);
  const gboolean frees_feet = tr_scene_free_feet(document, id);
  g_autoptr(TrFeed) feed = tr_feed_new(document, tr_document_get(document, id), NULL);
  if (feed && tr_feed_is_overruled(feed))
    return _("The figure’s keys overrule the capture. The timeline can delete them");
  if (frees_feet)
    return _("Foot lock takes the place of the pins on its feet");
  return takes_over ? _("It plays in place of the last capture, which the timeline can add again")
                    : NULL;
}

static TrId add(TrEditor *self, const char *path, TrAsset *asset, TrId onto, const char **news)
{
  TrDocument *document = self->document;
  if (self->figure->marks->len == 0 && self->wardrobe->len == 0)
    return tr_scene_show_capture(document, path, asset);
  const TrId id = tr_scene_add_capture(document, path, asset);
  *news = cast(document, id, onto);
  return id;
}

gboolean tr_editor_add_capture(TrEditor *self, const char *path, TrAsset *asset, TrId onto,
                               GError **error)
{
  if (!asset->capture && asset->clips->len == 0)
    return tr_fail(error, _("The file has no motion in it."));
  const gboolean was_spatial = self->figure->is_spatial;
  const char *news = NULL;
  self->playing = FALSE;
  tr_editor_set_tool(self, NULL);
  tr_editor_begin(self);
  const TrId id = add(self, path, asset, onto, &news);
  tr_trim_new_capture(self->document, id);
  if (!tr_editor_conclude(self, error))
    return FALSE;
  tr_editor_go_to_frame(self, 0);
  tr_editor_choose_capture(self, id);
  tr_editor_open_captures(self, TRUE);
  if (self->figure->is_spatial && !was_spatial)
    tr_editor_set_view(self, TR_VIEW_OBLIQUE);
  tr_editor_fit(self);
  /* There is no player while the solver is paused, or is still at work. */
  const TrPlayer *player = self->timing.player;
  tr_editor_set_playing(self, player && tr_player_score(player)->tracks->len > 1);
  if (news)
    tr_editor_say(self, news);
  return TRUE;
}
