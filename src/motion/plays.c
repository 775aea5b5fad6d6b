#include "src/motion/plays.h"

#include "src/kinds/kinds.h"

TrReel *tr_play_reel(const TrDirector *director, const GArray *reels, const TrRecord *action)
{
  const TrPerformer *performer = tr_director_performer_of(director, action->id);
  g_autoptr(TrRecord) strip = tr_record_new(&tr_kind_strip, NULL, 0);
  tr_record_parse_field(strip, TR_STRIP_CLIP, action->values[TR_ACTION_CLIP].text, NULL);
  TrReel *any = tr_reel_for(reels, strip);
  for (guint i = 0; any && any->skin != TR_NONE && i < reels->len; i++) {
    const TrReel *reel = &g_array_index(reels, TrReel, i);
    if (reel->index != 0 || tr_director_performer_of(director, reel->skin) != performer)
      continue;
    tr_record_set_number(strip, TR_STRIP_SKIN, reel->skin);
    if (tr_reel_for(reels, strip))
      return tr_reel_for(reels, strip);
  }
  return any;
}

/* An actor's first holds its first pose beforehand, and any other fades in over its overlap with
 * the one before it in its list. */
static double fade_in(const TrAction *action, const TrAction *before)
{
  if (!before || before->performer != action->performer)
    return NAN;
  return before->list == action->list && before->start <= action->start
             ? CLAMP(before->end, action->start, action->end) - action->start
             : 0;
}

void tr_plays_add(const TrDirector *director, const TrDocument *document, const GArray *reels,
                  GArray *strips)
{
  const TrAction *before = NULL;
  for (guint i = 0; i < director->actions->len; i++) {
    const TrAction *action = tr_director_action(director, i);
    const TrRecord *record = tr_document_get(document, action->record);
    TrReel *reel = action->verb == TR_VERB_PLAY ? tr_play_reel(director, reels, record) : NULL;
    if (!reel)
      continue;
    const double death = tr_director_performer(director, action->performer)->death;
    const TrStrip strip = {.record = action->record,
                           .reel = reel,
                           .start = action->start,
                           .end = fmin(fmin(action->end, death), TR_LAST_FRAME),
                           .to = reel->length,
                           .speed = 1,
                           .fade_in = fade_in(action, before),
                           .fade_out = NAN,
                           .cycle = (TrCycle)(tr_record_number(record, TR_ACTION_CYCLE) + 1)};
    g_array_append_val(strips, strip);
    before = action;
  }
}
