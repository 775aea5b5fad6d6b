#include "src/motion/reel.h"

#include "src/kinds/kinds.h"
#include "src/kinds/skin.h"
#include "src/motion/reel-capture.h"
#include "src/motion/reel-import.h"
#include "src/skin/clip.h"

static void clear_reel(TrReel *reel)
{
  g_free(reel->name);
  g_clear_pointer(&reel->curves, g_array_unref);
}

static void add_keyed_reels(GArray *reels, const TrDocument *document)
{
  g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
  TR_FOREACH_RECORD (key, document) {
    char *name = key->kind == &tr_kind_key ? key->values[TR_KEY_CLIP].text : NULL;
    if (!name)
      continue;
    if (!g_hash_table_contains(named, name)) {
      const TrReel reel = {.name = g_strdup(name), .skin = TR_NONE, .capture = TR_NONE};
      g_hash_table_insert(named, name, GUINT_TO_POINTER(reels->len));
      g_array_append_val(reels, reel);
    }
    TrReel *reel =
        &g_array_index(reels, TrReel, GPOINTER_TO_UINT(g_hash_table_lookup(named, name)));
    reel->length = fmax(reel->length, tr_record_number(key, TR_KEY_FRAME));
  }
}

GArray *tr_reels_of(const TrDocument *document)
{
  GArray *reels = g_array_new(FALSE, FALSE, sizeof(TrReel));
  g_array_set_clear_func(reels, (GDestroyNotify)clear_reel);
  add_keyed_reels(reels, document);
  TR_FOREACH_RECORD (capture, document)
    if (tr_record_is_capture(capture)) {
      const TrReel reel = {g_strdup(capture->name),           TR_NONE, 0, capture->id,
                           tr_feed_length(document, capture), NULL};
      g_array_append_val(reels, reel);
    }
  const double fps = tr_scene_fps(document);
  TR_FOREACH_RECORD (skin, document) {
    const TrAsset *asset = tr_record_is_skin(skin) ? tr_record_asset(skin) : NULL;
    for (guint i = 0; asset && i < asset->clips->len; i++) {
      /* Its times were rounded to floats. */
      const double frames = fmin(tr_clip_seconds(tr_asset_clip(asset, i)) * fps, TR_LAST_FRAME);
      const TrReel reel = {tr_clip_title(asset, i),
                           skin->id,
                           i,
                           TR_NONE,
                           fabs(frames - round(frames)) < 1e-3 ? round(frames) : frames,
                           NULL};
      g_array_append_val(reels, reel);
    }
  }
  return reels;
}

TrReel *tr_reel_for(const GArray *reels, const TrRecord *strip)
{
  const char *name = strip->values[TR_STRIP_CLIP].text;
  const TrId skin = tr_record_link(strip, TR_STRIP_SKIN);
  TrReel *numbered = NULL;
  guint64 index = G_MAXUINT;
  g_ascii_string_to_unsigned(name, 10, 0, G_MAXUINT, &index, NULL);
  for (guint i = 0; i < reels->len; i++) {
    TrReel *reel = &g_array_index(reels, TrReel, i);
    if (skin != TR_NONE && reel->skin != skin)
      continue;
    if (g_str_equal(reel->name, name))
      return reel;
    if (!numbered && reel->skin != TR_NONE && reel->index == index)
      numbered = reel;
  }
  return numbered;
}

void tr_reel_load(TrReel *reel, const TrAssembly *assembly)
{
  if (reel->curves)
    return;
  if (reel->capture != TR_NONE) {
    g_autoptr(TrFeed) feed =
        tr_feed_new(assembly->document, tr_document_get(assembly->document, reel->capture), NULL);
    reel->curves = feed ? tr_feed_curves(feed) : tr_curves_new();
    return;
  }
  reel->curves = reel->skin != TR_NONE ? tr_reel_import(reel, assembly)
                                       : tr_curves_of(assembly->document, reel->name);
}

static TrStrip strip_of(const TrRecord *record, TrReel *reel)
{
  TrStrip strip = {.record = record->id,
                   .reel = reel,
                   .start = tr_record_number(record, TR_STRIP_FRAME),
                   .from = tr_record_number(record, TR_STRIP_FROM),
                   .speed = tr_record_number(record, TR_STRIP_SPEED),
                   .layer = tr_record_number(record, TR_STRIP_LAYER),
                   .fade_in = tr_record_number_or(record, TR_STRIP_FADE_IN, NAN),
                   .fade_out = tr_record_number_or(record, TR_STRIP_FADE_OUT, NAN),
                   .cycle = (TrCycle)(tr_record_number(record, TR_STRIP_CYCLE) + 1),
                   .adds = tr_record_number(record, TR_STRIP_BLEND) != 0};
  strip.to = fmax(tr_record_number_or(record, TR_STRIP_TO, reel ? reel->length : 0), strip.from);
  strip.end = fmin(strip.start + (strip.to - strip.from) *
                                     tr_record_number(record, TR_STRIP_REPEAT) / strip.speed,
                   TR_LAST_FRAME);
  return strip;
}

static gint compare_strips(gconstpointer a, gconstpointer b)
{
  const TrStrip *one = a;
  const TrStrip *other = b;
  const double later =
      one->layer != other->layer ? one->layer - other->layer : one->start - other->start;
  return (later > 0) - (later < 0);
}

GArray *tr_strips_of(const TrDocument *document, const GArray *reels)
{
  GArray *strips = g_array_new(FALSE, FALSE, sizeof(TrStrip));
  TR_FOREACH_RECORD (record, document)
    if (record->kind == &tr_kind_strip) {
      const TrStrip strip = strip_of(record, tr_reel_for(reels, record));
      g_array_append_val(strips, strip);
    }
  g_array_sort(strips, compare_strips);
  for (guint i = 1; i < strips->len; i++) {
    TrStrip *strip = &g_array_index(strips, TrStrip, i);
    if (isnan(strip->fade_in))
      strip->fade_in = strip[-1].layer == strip->layer
                           ? CLAMP(strip[-1].end, strip->start, strip->end) - strip->start
                           : 0;
  }
  return strips;
}

static double eased(double frames, double fade)
{
  return isnan(fade) ? 1 : tr_ease(fade > 0 ? frames / fade : frames >= 0);
}

double tr_strip_fade(const TrStrip *strip, double frame)
{
  return eased(frame - strip->start, strip->fade_in) * eased(strip->end - frame, strip->fade_out);
}

/* At its end it stops just short, so that it holds its last pose and not its first again. */
double tr_strip_frame(const TrStrip *strip, double frame)
{
  const double played = fmax(fmin(frame, strip->end) - strip->start, 0) * strip->speed;
  return strip->from + (frame >= strip->end ? played * (1 - 1e-13) : played);
}
