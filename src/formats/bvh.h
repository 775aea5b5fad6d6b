/* What the parts of the BVH reader and the writer share. */
#pragma once

#include "src/formats/intake.h"

/* Position channels that stay below this share of a joint's offset add to it, except in a root. */
#define TR_BVH_ADDING_SHARE 0.01

/* The length of the longest vector that a joint's position channels make, or -1 if it has none. */
double tr_bvh_greatest_shift(const TrCapture *capture, const TrCaptureJoint *joint);

typedef struct {
  TrIntake intake;
  const char *start, *at, *end;
  guint line;      /* of `at` */
  GString *word;   /* the last that was read */
  GArray *columns; /* for each number in a row, its channel or TR_NONE */
} TrBvhReader;

/* Moves on to the next word or the end. Returns whether that passed the end of a line. */
static inline gboolean tr_bvh_skip_space(TrBvhReader *reader)
{
  const guint line = reader->line;
  const char *at = reader->at;
  for (; at < reader->end; at++) {
    const gboolean has_more = at + 1 < reader->end;
    if (*at == '\xC2' && has_more && at[1] == '\xA0')
      at++;
    else if ((guchar)*at > ' ')
      break;
    else if (*at == '\n' || (*at == '\r' && !(has_more && at[1] == '\n')))
      reader->line++;
  }
  reader->at = at;
  return reader->line != line;
}

/* Empty at the end. A brace or a colon is a word by itself. Messages then have its line. */
const char *tr_bvh_next_word(TrBvhReader *reader);
/* Moves past the next word only if it is this one, in any letter case. */
gboolean tr_bvh_accept(TrBvhReader *reader, const char *keyword);
/* The next word; fails unless it is a number. */
double tr_bvh_number(TrBvhReader *reader);

/* All that follows the hierarchy. */
void tr_bvh_read_motion(TrBvhReader *reader);
