#include "src/headless/loading.h"

#include "src/formats/scene.h"
#include "src/kinds/kinds.h"
#include "src/motion/feed.h"
#include "src/motion/plays.h"
#include "src/motion/reel.h"

#include <glib/gi18n-lib.h>

static void warn(const TrSubject *subject, const TrRecord *record, const char *warning)
{
  if (record->line > 0)
    tr_subject_warn(subject, "%s:%u: %s", subject->path, record->line, warning);
  else
    tr_subject_warn(subject, "%s: %s", subject->path, warning);
}

static void warn_of_asset(const TrSubject *subject, const TrRecord *record, const TrAsset *asset)
{
  g_autofree char *lacking = asset->failure && !tr_record_is_capture(record)
                                 ? g_strdup_printf(_("The skin is left out. %s"), asset->failure)
                                 : NULL;
  if (lacking)
    warn(subject, record, lacking);
  for (guint i = 0; i < asset->notes->len; i++)
    warn(subject, record, asset->notes->pdata[i]);
}

static void warn_of_capture(const TrSubject *subject, const TrRecord *capture)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(TrFeed) feed = tr_feed_new(subject->document, capture, &error);
  g_autofree char *lacking =
      feed ? NULL : g_strdup_printf(_("The capture is left out. %s"), error->message);
  gboolean is_played = !feed || feed->puppet.likeness > 0;
  if (lacking)
    warn(subject, capture, lacking);
  TR_FOREACH_RECORD (record, subject->document) {
    g_autofree char *complaint = feed ? tr_feed_complaint(feed, record) : NULL;
    if (complaint)
      warn(subject, record, complaint);
    is_played |= tr_strip_plays(record, capture->name);
  }
  if (!is_played)
    warn(subject, capture, _("No strip plays the capture. Add “strip clip=NAME”, with its name."));
}

void tr_subject_warn_of_omissions(const TrSubject *subject)
{
  TR_FOREACH_RECORD (record, subject->document)
    if (tr_record_asset(record))
      warn_of_asset(subject, record, tr_record_asset(record));
  TR_FOREACH_RECORD (record, subject->document)
    if (tr_record_is_capture(record))
      warn_of_capture(subject, record);
  g_autoptr(GArray) reels = tr_reels_of(subject->document);
  TR_FOREACH_RECORD (record, subject->document)
    if (record->kind == &tr_kind_strip && !tr_reel_for(reels, record))
      warn(subject, record, _("The strip is left out, as no keys, capture or skin have its clip."));
  g_autoptr(TrDirector) director = tr_director_new(subject->document);
  TR_FOREACH_RECORD (record, subject->document)
    if (record->kind == &tr_kind_action && tr_action_verb(record) == TR_VERB_PLAY &&
        !tr_play_reel(director, reels, record))
      warn(subject, record,
           _("The action plays nothing, as no keys, capture or skin have its clip."));
}

gboolean tr_subject_open(TrSubject *subject, GError **error)
{
  TrProgress *progress = tr_subject_begin(subject, _("Reading…"), TR_WORK_PLAIN);
  subject->document = tr_scene_open(subject->path, progress, error);
  tr_subject_end(subject, progress);
  if (subject->document)
    tr_subject_warn_of_omissions(subject);
  return subject->document != NULL;
}

void tr_subject_dress(TrSubject *subject)
{
  if (subject->stage)
    return;
  if (!subject->wardrobe)
    subject->wardrobe = tr_wardrobe_new();
  TrWardrobe *wardrobe = subject->wardrobe;
  tr_wardrobe_update(wardrobe, subject->assembly);
  TrProgress *progress = tr_subject_begin(subject, _("Preparing skins…"), TR_WORK_PLAIN);
  tr_wardrobe_make(wardrobe, progress);
  tr_subject_end(subject, progress);
  for (guint i = 0; i < wardrobe->len; i++) {
    const TrOutfit *outfit = tr_wardrobe_outfit(wardrobe, i);
    const TrRecord *record = tr_document_get(subject->document, outfit->id);
    if (outfit->meshed != outfit->made->source)
      warn_of_asset(subject, record, outfit->meshed);
    if (outfit->weighted != outfit->meshed)
      warn_of_asset(subject, record, outfit->weighted);
  }
  subject->stage = tr_stage_new(subject->assembly, wardrobe);
}
