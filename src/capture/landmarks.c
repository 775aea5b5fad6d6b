#include "src/capture/landmarks.h"

#include "src/capture/landmarks-table.h"

enum { FEWEST_OF_A_PERSON = 4, MOST_PREFIXES = 32, LONGEST_PREFIX = 100 };

#define MOST_DEFINITE_SLACK 0.07

/* "RKNE" has a side even where there is no "LKNE" to show it. */
static const TrLandmarkRow *look_up(const TrWords *words, TrDialect dialect, TrBodySide *side)
{
  const char initial = words->stem[0];
  const TrLandmarkRow *row = tr_landmark_row(dialect, words->side != TR_MIDDLE, words->stem);
  *side = words->side;
  if (row || words->side != TR_MIDDLE || (initial != 'l' && initial != 'r'))
    return row;
  *side = initial == 'l' ? TR_LEFT : TR_RIGHT;
  return tr_landmark_row(dialect, TRUE, words->stem + 1);
}

/* Markers on the skin give themselves away on the trunk, and key points at the knee or elbow. */
static TrDialect dialect_of(const GArray *all)
{
  guint on_trunk = 0;
  gboolean names_hinges = FALSE;
  for (guint i = 0; i < all->len; i++) {
    const TrWords *words = tr_words(all, i);
    TrBodySide side = TR_MIDDLE;
    const TrLandmarkRow *row = look_up(words, TR_ON_SKIN, &side);
    on_trunk += row && (row->segment <= TR_CHEST || row->segment == TR_COLLAR) &&
                !look_up(words, TR_BONE_HEADS, &side);
    names_hinges |= g_str_equal(words->stem, "knee") || g_str_equal(words->stem, "elbow");
  }
  if (on_trunk >= 2)
    return TR_ON_SKIN;
  return names_hinges ? TR_KEY_POINTS : TR_BONE_HEADS;
}

static TrVec3 in_metres(const gint16 *millimetres)
{
  return tr_scale(tr_vec(millimetres[0], millimetres[1], millimetres[2]), 1e-3);
}

/* A name with a namespace is only ever read under that. */
static GArray *landmarks_under(const TrCapture *capture, const char *prefix)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  g_autoptr(GArray) markers = tr_indices_new();
  for (guint i = 0; i < capture->markers->len; i++) {
    char *name = tr_capture_marker(capture, i)->name;
    if (g_str_has_prefix(name, prefix) && !strchr(name + strlen(prefix), ':')) {
      g_ptr_array_add(names, name + strlen(prefix));
      tr_indices_add(markers, i);
    }
  }
  g_autoptr(GArray) words = tr_words_of((const char *const *)names->pdata, names->len);
  const TrDialect dialect = dialect_of(words);
  GArray *landmarks = g_array_new(FALSE, FALSE, sizeof(TrLandmark));
  for (guint i = 0; i < words->len; i++) {
    TrLandmark landmark = {.marker = g_array_index(markers, guint, i), .is_named = TRUE};
    const TrLandmarkRow *row = look_up(tr_words(words, i), dialect, &landmark.side);
    if (!row)
      continue;
    landmark.joint = tr_body_joint(row->segment, landmark.side);
    landmark.offset =
        tr_sub(tr_body_mirror(in_metres(row->at), landmark.side), tr_body_at(landmark.joint));
    landmark.slack = in_metres(row->slack);
    g_array_append_val(landmarks, landmark);
  }
  return landmarks;
}

/* What might be the name of a person: a beginning that several share, such as "Anna:" or "S1_". */
static GPtrArray *find_prefixes(const TrCapture *capture)
{
  GPtrArray *prefixes = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < capture->markers->len && prefixes->len < MOST_PREFIXES; i++) {
    const char *name = tr_capture_marker(capture, i)->name;
    for (gsize n = 0; name[n] && n < LONGEST_PREFIX; n++) {
      if (!strchr(":_- ", name[n]))
        continue;
      char *prefix = g_strndup(name, n + 1);
      const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, prefix)) + 1;
      if (count == FEWEST_OF_A_PERSON)
        g_ptr_array_add(prefixes, g_strdup(prefix));
      g_hash_table_insert(counts, prefix, GUINT_TO_POINTER(count));
    }
  }
  return prefixes;
}

static guint merit(const GArray *landmarks)
{
  return tr_landmarks_suffice(landmarks) ? landmarks->len : 0;
}

GArray *tr_landmarks_of(const TrCapture *capture)
{
  g_autoptr(GPtrArray) prefixes = find_prefixes(capture);
  GArray *best = landmarks_under(capture, "");
  for (guint i = 0; i < prefixes->len; i++) {
    GArray *other = landmarks_under(capture, prefixes->pdata[i]);
    const gboolean is_better = merit(other) > merit(best);
    g_array_unref(is_better ? best : other);
    best = is_better ? other : best;
  }
  return best;
}

gboolean tr_landmark_is_definite(const TrLandmark *landmark)
{
  return tr_length(landmark->slack) < MOST_DEFINITE_SLACK;
}

/* Whether a girdle is marked on both sides, and one of its limbs well beyond it. */
static gboolean has_girdle(const GArray *landmarks, TrSegment girdle, TrSegment first,
                           TrSegment last)
{
  const double near = 0.18;
  gboolean has_side[TR_MIDDLE + 1] = {FALSE};
  gboolean has_limb = FALSE;
  for (guint i = 0; i < landmarks->len; i++) {
    const TrLandmark *landmark = &g_array_index(landmarks, TrLandmark, i);
    const TrSegment segment = tr_body_segment(landmark->joint);
    if ((segment != girdle && (segment < first || segment > last)) ||
        !tr_landmark_is_definite(landmark))
      continue;
    if (segment == girdle || (segment == first && tr_length(landmark->offset) < near))
      has_side[landmark->side] = TRUE;
    else
      has_limb = TRUE;
  }
  return has_side[TR_LEFT] && has_side[TR_RIGHT] && has_limb;
}

gboolean tr_landmarks_suffice(const GArray *landmarks)
{
  return has_girdle(landmarks, TR_PELVIS, TR_THIGH, TR_TOES) ||
         has_girdle(landmarks, TR_COLLAR, TR_UPPER_ARM, TR_HAND);
}
