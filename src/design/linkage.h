/* The linkages that synthesis searches among, in closed form.
 *
 *   four-bar      crank O A, coupler A B, rocker G B
 *   slider-crank  crank O A, coupler A B, and B on a rail through G
 *   six-bar       a four-bar whose coupler carries C, with a leg C D and a tie H D. H is on the
 *                 ground in Stephenson's, and on the rocker in Watt's
 *
 * The pen P is on the coupler or the leg. Each loop keeps to one side, and so to one branch. */
#pragma once

#include "src/design/pacing.h"

typedef enum {
  TR_CHAIN_FOUR_BAR,
  TR_CHAIN_SLIDER_CRANK,
  TR_CHAIN_STEPHENSON,
  TR_CHAIN_WATT
} TrChain;

typedef enum {
  TR_PIN_O,
  TR_PIN_G,
  TR_PIN_A,
  TR_PIN_B,
  TR_PIN_C,
  TR_PIN_H,
  TR_PIN_D,
  TR_PIN_P,
  TR_N_PINS
} TrPin;

typedef struct {
  const char *name; /* NULL for the ground */
  guint n_pins;
  TrPin pins[3];
} TrChainBody;

typedef struct {
  const char *label; /* for gettext */
  guint n_bodies;
  TrChainBody bodies[6]; /* the ground is first */
} TrChainLayout;

typedef struct {
  TrChain chain;
  double sense;    /* 1 if the crank turns counter-clockwise, or -1 */
  double sides[2]; /* 1 if B is to the left of A G, or -1; likewise D of C H */

  /* Its own frame has O at the origin, a crank of length 1, and G on the x axis. A rail runs along
   * that axis instead, and G is on the y axis. */
  double ground, coupler, rocker, leg, tie;
  TrComplex c; /* in units of A B from A */
  TrComplex h; /* in units of G B from G; or in the frame, if H is ground */

  /* The pen's place is linear in these three. */
  TrComplex origin, frame; /* a place z in its own frame is at origin + frame z */
  TrComplex pen;           /* from A or C, while its body lies along its own x axis */
  double facing;           /* the direction that a pose speaks of, likewise */
} TrLinkage;

enum { TR_MOST_LINKAGE_SIDES = 12 };

const TrChainLayout *tr_chain_layout(TrChain chain);

static inline gboolean tr_chain_is_six_bar(TrChain chain)
{
  return chain == TR_CHAIN_STEPHENSON || chain == TR_CHAIN_WATT;
}

/* In its own frame: the pin that the pen is measured from, and the direction of the pen's body. */
typedef struct {
  TrComplex from, along;
} TrPenBody;

TrPenBody tr_linkage_pen_body(const TrLinkage *linkage, TrComplex turn);
TrLap tr_linkage_lap(const TrLinkage *linkage);
/* Where each TrPin is at a time. One that the chain lacks is at O. */
void tr_linkage_place(const TrLinkage *linkage, TrComplex turn, TrComplex *pins);

/* The least and the greatest squared distance that a loop's two links must bridge, in its
 * own frame. */
typedef struct {
  double least, greatest;
} TrGap;

/* The first loop's is exact. The second's is found from this many samples. */
TrGap tr_linkage_gap(const TrLinkage *linkage, guint loop, guint n_samples);
/* Writes the cosine of each loop's transmission angle at its two extremes, and returns how many
 * that makes. Beyond ±1 the crank cannot turn fully. */
guint tr_linkage_cosines(const TrLinkage *linkage, guint n_samples, double *cosines);
/* The least y that any pin but the pen comes to. */
double tr_linkage_lowest(const TrLinkage *linkage, guint n_samples);

typedef struct {
  double length;
  /* Otherwise it ends at the pen or the rail, and may be as short as it likes. */
  gboolean joins_pins;
} TrLinkageSide;

/* Writes the sides of every body, and returns how many they are. */
guint tr_linkage_sides(const TrLinkage *linkage, TrLinkageSide *sides);
double tr_linkage_longest(const TrLinkage *linkage);
/* Whether they are much the same mechanism, each seen at a time of its own. */
gboolean tr_linkages_are_alike(const TrLinkage *a, double a_time, const TrLinkage *b,
                               double b_time);
/* Scales it about the origin, and then moves it. */
void tr_linkage_transform(TrLinkage *linkage, double scale, TrComplex shift);
