/* What can be told from the name of a joint or a marker. */
#pragma once

#include <glib.h>

typedef enum { TR_LEFT, TR_RIGHT, TR_MIDDLE } TrBodySide;

typedef struct {
  TrBodySide side;
  /* The rest, in lower case, without namespace or separators: "mixamorig:LeftUpLeg" has "upleg",
   * and "R.Wrist.Med" has "wristmed". */
  char *stem;
} TrWords;

/* A side is a word of its own, as in "thigh.L", "Bip01 L Thigh", "lThigh" and "LeftLeg". A bare
 * first letter, as in "lfemur" and "RASI", counts where another of the names differs only by it. */
GArray *tr_words_of(const char *const *names, guint n);

static inline const TrWords *tr_words(const GArray *words, guint index)
{
  return &g_array_index(words, TrWords, index);
}

/* Whether the stem contains any of a list, which has spaces between. */
gboolean tr_words_say(const TrWords *words, const char *list);
/* For each name, the one like it on the other side, or else itself. */
guint *tr_words_twins(const GArray *words);
