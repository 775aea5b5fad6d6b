#include "src/motion/score.h"

#include "src/kinds/kinds.h"
#include "src/kinds/skin.h"
#include "src/motion/plays.h"
#include "src/skin/stage.h"

static gint compare_tracks(gconstpointer a, gconstpointer b)
{
  const TrTrack *one = a;
  const TrTrack *other = b;
  if (one->target != other->target)
    return one->target < other->target ? -1 : 1;
  return (gint)one->field - (gint)other->field;
}

guint tr_score_find(const TrScore *score, TrId target, guint field)
{
  guint index = 0;
  return g_array_binary_search(score->tracks, &(TrTrack){.target = target, .field = field},
                               compare_tracks, &index)
             ? index
             : TR_NONE;
}

static void add_track(const TrScore *score, const TrDocument *document, TrId target, guint field)
{
  const TrRecord *record = tr_document_get(document, target);
  const TrTrack track = {target, field, tr_value_type(&record->kind->fields[field]),
                         tr_value_get(record, field), FALSE};
  g_array_append_val(score->tracks, track);
}

static void drop_repeats(GArray *tracks)
{
  guint kept = 0;
  g_array_sort(tracks, compare_tracks);
  for (guint i = 0; i < tracks->len; i++)
    if (kept == 0 || compare_tracks(&g_array_index(tracks, TrTrack, kept - 1),
                                    &g_array_index(tracks, TrTrack, i)) != 0)
      g_array_index(tracks, TrTrack, kept++) = g_array_index(tracks, TrTrack, i);
  g_array_set_size(tracks, kept);
}

static GPtrArray *list_played_curves(TrScore *score, const TrAssembly *assembly)
{
  GPtrArray *played = g_ptr_array_new();
  for (guint i = 0; i < score->curves->len; i++) {
    TrCurve *curve = &g_array_index(score->curves, TrCurve, i);
    g_ptr_array_add(played, curve);
    score->last_key = fmax(score->last_key, tr_curve_key(curve, curve->keys->len - 1)->frame);
  }
  for (guint i = 0; i < score->strips->len; i++) {
    const TrStrip *strip = &g_array_index(score->strips, TrStrip, i);
    score->last_key = fmax(score->last_key, strip->end);
    if (!strip->reel || strip->reel->curves)
      continue;
    tr_reel_load(strip->reel, assembly);
    for (guint k = 0; k < strip->reel->curves->len; k++)
      g_ptr_array_add(played, &g_array_index(strip->reel->curves, TrCurve, k));
  }
  return played;
}

static guint track_of(const TrScore *score, const TrCurve *curve)
{
  return GPOINTER_TO_UINT(g_hash_table_lookup(score->track_of, curve));
}

static gboolean warps(const TrScore *score, const TrCurve *curve)
{
  return tr_score_track(score, track_of(score, curve))->is_warped;
}

/* The scene's own values, with the keys that stand alone over them. */
static TrVec3 *keyed_values(const TrScore *score, double frame, gboolean *is_keyed)
{
  TrVec3 *values = g_new0(TrVec3, score->tracks->len + 1);
  for (guint i = 0; i < score->tracks->len; i++)
    values[i] = tr_score_track(score, i)->own;
  for (guint i = 0; i < score->curves->len; i++) {
    const TrCurve *curve = &g_array_index(score->curves, TrCurve, i);
    if (warps(score, curve))
      continue;
    values[track_of(score, curve)] = tr_curve_value(curve, frame);
    is_keyed[track_of(score, curve)] = TRUE;
  }
  return values;
}

static double strength_of(const TrScore *score, const TrStrip *strip, const TrVec3 *values,
                          double frame)
{
  const guint track = tr_score_find(score, strip->record, TR_STRIP_WEIGHT);
  const double weight = track == TR_NONE ? 1 : values[track].x;
  return strip->reel ? tr_strip_fade(strip, frame) * CLAMP(weight, 0, strip->adds ? INFINITY : 1)
                     : 0;
}

static TrVec3 *unwarped_values(const TrScore *score, double frame)
{
  g_autofree gboolean *is_keyed = g_new0(gboolean, score->tracks->len + 1);
  TrVec3 *values = keyed_values(score, frame, is_keyed);
  for (guint i = 0; i < score->strips->len; i++) {
    const TrStrip *strip = &g_array_index(score->strips, TrStrip, i);
    const double strength = strength_of(score, strip, values, frame);
    for (guint k = 0; strength > 0 && k < strip->reel->curves->len; k++) {
      const TrCurve *curve = &g_array_index(strip->reel->curves, TrCurve, k);
      TrVec3 *value = &values[track_of(score, curve)];
      if (is_keyed[value - values])
        continue;
      const TrVec3 played = tr_curve_cycled(curve, tr_strip_frame(strip, frame), strip->from,
                                            strip->to, strip->cycle);
      *value = strip->adds ? tr_value_add(curve->type, *value, tr_curve_value(curve, strip->from),
                                          played, strength)
                           : tr_value_mix(curve->type, *value, played, strength);
    }
  }
  return values;
}

typedef struct {
  TrKeyframe *key;
  guint track;
} Warp;

static gint compare_warps(gconstpointer a, gconstpointer b)
{
  const double later = ((const Warp *)a)->key->frame - ((const Warp *)b)->key->frame;
  return (later > 0) - (later < 0);
}

static void mark_warped_tracks(const TrScore *score, const GPtrArray *played)
{
  g_autofree gboolean *is_keyed = g_new0(gboolean, score->tracks->len + 1);
  for (guint i = 0; i < played->len; i++) {
    const guint index = track_of(score, played->pdata[i]);
    TrTrack *track = &g_array_index(score->tracks, TrTrack, index);
    if (i < score->curves->len)
      is_keyed[index] = TRUE;
    else
      track->is_warped = is_keyed[index] && track->type != TR_VALUE_CHOICE;
  }
}

/* Motion warping (Witkin and Popović, 1995): a key on a field that strips play is kept as its
 * difference from them, so the motion passes through it and keeps its detail in between. */
static void take_differences(const TrScore *score)
{
  g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(Warp));
  for (guint i = 0; i < score->curves->len; i++) {
    const TrCurve *curve = &g_array_index(score->curves, TrCurve, i);
    for (guint k = 0; warps(score, curve) && k < curve->keys->len; k++) {
      const Warp warp = {&g_array_index(curve->keys, TrKeyframe, k), track_of(score, curve)};
      g_array_append_val(list, warp);
    }
  }
  g_array_sort(list, compare_warps);
  for (guint i = 0; i < list->len;) {
    const double frame = g_array_index(list, Warp, i).key->frame;
    g_autofree TrVec3 *values = unwarped_values(score, frame);
    for (; i < list->len && g_array_index(list, Warp, i).key->frame == frame; i++) {
      const Warp warp = g_array_index(list, Warp, i);
      warp.key->value = tr_value_add(tr_score_track(score, warp.track)->type, tr_vec(0, 0, 0),
                                     values[warp.track], warp.key->value, 1);
    }
  }
}

TrScore *tr_score_new(const TrAssembly *assembly)
{
  const TrDocument *document = assembly->document;
  TrScore *score = g_new(TrScore, 1);
  *score = (TrScore){.tracks = g_array_new(FALSE, FALSE, sizeof(TrTrack)),
                     .curves = tr_curves_of_scene(document),
                     .reels = tr_reels_of(document),
                     .track_of = g_hash_table_new(NULL, NULL),
                     .director = tr_director_new(document),
                     .fps = tr_scene_fps(document)};
  score->last_key = score->director->end;
  tr_director_retime(score->director, score->curves);
  score->strips = tr_strips_of(document, score->reels);
  for (guint i = 0; i < score->strips->len; i++)
    add_track(score, document, g_array_index(score->strips, TrStrip, i).record, TR_STRIP_WEIGHT);
  tr_plays_add(score->director, document, score->reels, score->strips);
  g_autoptr(GPtrArray) played = list_played_curves(score, assembly);
  for (guint i = 0; i < played->len; i++)
    add_track(score, document, ((TrCurve *)played->pdata[i])->target,
              ((TrCurve *)played->pdata[i])->field);
  for (guint i = 0; i < score->director->actions->len; i++)
    if (tr_director_action(score->director, i)->morph != TR_NONE)
      add_track(score, document, tr_director_action(score->director, i)->morph, TR_MORPH_WEIGHT);
  drop_repeats(score->tracks);
  for (guint i = 0; i < played->len; i++) {
    const TrCurve *curve = played->pdata[i];
    g_hash_table_insert(score->track_of, played->pdata[i],
                        GUINT_TO_POINTER(tr_score_find(score, curve->target, curve->field)));
  }
  mark_warped_tracks(score, played);
  take_differences(score);
  return score;
}

void tr_score_free(TrScore *score)
{
  g_array_unref(score->tracks);
  g_array_unref(score->curves);
  g_array_unref(score->strips);
  g_array_unref(score->reels);
  g_hash_table_unref(score->track_of);
  tr_director_free(score->director);
  g_free(score);
}

static void play_morphs(const TrScore *score, double frame, TrVec3 *values)
{
  for (guint i = 0; i < score->director->actions->len; i++) {
    const TrAction *action = tr_director_action(score->director, i);
    if (action->morph == TR_NONE)
      continue;
    TrVec3 *weight = &values[tr_score_find(score, action->morph, TR_MORPH_WEIGHT)];
    *weight = tr_lerp(*weight, tr_vec(action->amount, 0, 0), tr_action_progress(action, frame));
  }
}

TrVec3 *tr_score_values(const TrScore *score, double frame)
{
  TrVec3 *values = unwarped_values(score, frame);
  for (guint i = 0; i < score->curves->len; i++) {
    const TrCurve *curve = &g_array_index(score->curves, TrCurve, i);
    TrVec3 *value = &values[track_of(score, curve)];
    if (warps(score, curve))
      *value = tr_value_add(curve->type, *value, tr_vec(0, 0, 0), tr_curve_value(curve, frame), 1);
  }
  play_morphs(score, frame, values);
  return values;
}

GArray *tr_score_accents(const TrScore *score, double frame)
{
  GArray *accents = g_array_new(FALSE, FALSE, sizeof(TrAccent));
  g_autofree TrVec3 *values = score->strips->len > 0 ? tr_score_values(score, frame) : NULL;
  for (guint i = 0; values && i < score->strips->len; i++) {
    const TrStrip *strip = &g_array_index(score->strips, TrStrip, i);
    const double strength = strength_of(score, strip, values, frame);
    if (strength == 0 || strip->adds || strip->reel->skin == TR_NONE)
      continue;
    const double own =
        tr_cycle_fold(tr_strip_frame(strip, frame), strip->from, strip->to, strip->cycle, NULL);
    const TrAccent accent = {strip->reel->skin, strip->reel->index, own / score->fps, strength};
    g_array_append_val(accents, accent);
  }
  return accents;
}
