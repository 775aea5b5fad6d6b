#include "src/design/linkage.h"

#include <glib/gi18n-lib.h>

#define ALIKE 0.3 /* of the longest side */

/* Short names, for the tables and the maths below. */
#define O TR_PIN_O
#define G TR_PIN_G
#define A TR_PIN_A
#define B TR_PIN_B
#define C TR_PIN_C
#define H TR_PIN_H
#define D TR_PIN_D
#define P TR_PIN_P

static const TrChainLayout layouts[] = {
    [TR_CHAIN_FOUR_BAR] = {N_("Four-bar"),
                           4,
                           {{NULL, 2, {O, G}},
                            {"crank", 2, {O, A}},
                            {"coupler", 3, {A, B, P}},
                            {"rocker", 2, {G, B}}}},
    [TR_CHAIN_SLIDER_CRANK] = {N_("Slider-crank"),
                               3,
                               {{NULL, 2, {O, G}},
                                {"crank", 2, {O, A}},
                                {"coupler", 3, {A, B, P}}}},
    [TR_CHAIN_STEPHENSON] = {N_("Stephenson six-bar"),
                             6,
                             {{NULL, 3, {O, G, H}},
                              {"crank", 2, {O, A}},
                              {"coupler", 3, {A, B, C}},
                              {"rocker", 2, {G, B}},
                              {"leg", 3, {C, D, P}},
                              {"tie", 2, {H, D}}}},
    [TR_CHAIN_WATT] = {N_("Watt six-bar"),
                       6,
                       {{NULL, 2, {O, G}},
                        {"crank", 2, {O, A}},
                        {"coupler", 3, {A, B, C}},
                        {"rocker", 3, {G, B, H}},
                        {"leg", 3, {C, D, P}},
                        {"tie", 2, {H, D}}}},
};

const TrChainLayout *tr_chain_layout(TrChain chain)
{
  return &layouts[chain];
}

static inline double root(double square)
{
  return square > 0 ? sqrt(square) : 0;
}

/* The place at these distances from two others. If there is none, it is in line with them. */
static inline TrComplex dyad(TrComplex a, double from_a, TrComplex b, double from_b, double side)
{
  const double per_gap = 1 / tr_squared(b - a);
  const double along = 0.5 + 0.5 * (from_a * from_a - from_b * from_b) * per_gap;
  return a + (b - a) * tr_complex(along, side * root(from_a * from_a * per_gap - along * along));
}

/* In its own frame: all but D and P. */
static inline void place_first_loop(const TrLinkage *linkage, TrComplex turn, TrComplex *pins)
{
  pins[A] = tr_complex(creal(turn), linkage->sense * cimag(turn));
  if (linkage->chain == TR_CHAIN_SLIDER_CRANK) {
    const double rise = linkage->ground - cimag(pins[A]);
    pins[G] = tr_complex(0, linkage->ground);
    pins[B] = pins[A] + tr_complex(root(linkage->coupler * linkage->coupler - rise * rise), rise);
  } else {
    pins[G] = linkage->ground;
    pins[B] = dyad(pins[A], linkage->coupler, pins[G], linkage->rocker, linkage->sides[0]);
  }
  if (tr_chain_is_six_bar(linkage->chain)) {
    pins[C] = pins[A] + linkage->c * (pins[B] - pins[A]);
    pins[H] =
        linkage->chain == TR_CHAIN_WATT ? pins[G] + linkage->h * (pins[B] - pins[G]) : linkage->h;
  }
}

static inline TrPenBody place_pins(const TrLinkage *linkage, TrComplex turn, TrComplex *pins)
{
  place_first_loop(linkage, turn, pins);
  if (!tr_chain_is_six_bar(linkage->chain))
    return (TrPenBody){pins[A], (pins[B] - pins[A]) * (1 / linkage->coupler)};
  pins[D] = dyad(pins[C], linkage->leg, pins[H], linkage->tie, linkage->sides[1]);
  return (TrPenBody){pins[C], (pins[D] - pins[C]) * (1 / linkage->leg)};
}

TrPenBody tr_linkage_pen_body(const TrLinkage *linkage, TrComplex turn)
{
  TrComplex pins[TR_N_PINS];
  return place_pins(linkage, turn, pins);
}

static inline TrComplex place_pen(const TrLinkage *linkage, TrPenBody body)
{
  return linkage->origin + linkage->frame * body.from + linkage->pen * body.along;
}

static void pen_at(gconstpointer mechanism, TrComplex turn, guint width, TrComplex *out)
{
  const TrLinkage *linkage = mechanism;
  const TrPenBody body = tr_linkage_pen_body(linkage, turn);
  out[0] = place_pen(linkage, body);
  if (width > 1)
    out[1] = TR_POSE_ARM * tr_rotor(linkage->facing) * body.along;
}

TrLap tr_linkage_lap(const TrLinkage *linkage)
{
  return (TrLap){pen_at, linkage};
}

void tr_linkage_place(const TrLinkage *linkage, TrComplex turn, TrComplex *pins)
{
  pins[O] = pins[C] = pins[H] = pins[D] = 0;
  pins[P] = place_pen(linkage, place_pins(linkage, turn, pins));
  for (guint pin = 0; pin < P; pin++)
    pins[pin] = linkage->origin + linkage->frame * pins[pin];
}

/* The peak of the parabola through three samples, if the middle one is an extreme; else that
 * one. */
static double peak(double before, double now, double after)
{
  return (now - before) * (now - after) > 0
             ? now - (after - before) * (after - before) / (8 * (after - 2 * now + before))
             : now;
}

TrGap tr_linkage_gap(const TrLinkage *linkage, guint loop, guint n_samples)
{
  const double ground = fabs(linkage->ground);
  if (loop == 0)
    return (TrGap){(ground - 1) * (ground - 1), (ground + 1) * (ground + 1)};
  const TrComplex step = tr_rotor(2 * G_PI / n_samples);
  TrComplex turn = 1;
  TrComplex pins[TR_N_PINS] = {0};
  TrGap gap = {INFINITY, 0};
  double before = 0;
  double now = 0;
  for (guint i = 0; i < n_samples + 2; i++, turn *= step) {
    place_first_loop(linkage, turn, pins);
    const double after = tr_squared(pins[H] - pins[C]);
    const double square = i < 2 ? after : peak(before, now, after);
    gap = (TrGap){MIN(gap.least, square), MAX(gap.greatest, square)};
    before = now;
    now = after;
  }
  return gap;
}

/* The law of cosines. */
static void loop_cosines(double a, double b, TrGap gap, double *cosines)
{
  cosines[0] = (a * a + b * b - gap.least) / fabs(2 * a * b);
  cosines[1] = (a * a + b * b - gap.greatest) / fabs(2 * a * b);
}

guint tr_linkage_cosines(const TrLinkage *linkage, guint n_samples, double *cosines)
{
  if (linkage->chain == TR_CHAIN_SLIDER_CRANK) {
    cosines[0] = (linkage->ground + 1) / linkage->coupler;
    cosines[1] = (linkage->ground - 1) / linkage->coupler;
    return 2;
  }
  loop_cosines(linkage->coupler, linkage->rocker, tr_linkage_gap(linkage, 0, n_samples), cosines);
  if (!tr_chain_is_six_bar(linkage->chain))
    return 2;
  loop_cosines(linkage->leg, linkage->tie, tr_linkage_gap(linkage, 1, n_samples), cosines + 2);
  return 4;
}

double tr_linkage_lowest(const TrLinkage *linkage, guint n_samples)
{
  const TrComplex step = tr_rotor(2 * G_PI / n_samples);
  TrComplex turn = 1;
  TrComplex pins[TR_N_PINS];
  double lowest = INFINITY;
  for (guint i = 0; i < n_samples; i++, turn *= step) {
    tr_linkage_place(linkage, turn, pins);
    for (guint pin = 0; pin < P; pin++)
      lowest = MIN(lowest, cimag(pins[pin]));
  }
  return lowest;
}

guint tr_linkage_sides(const TrLinkage *linkage, TrLinkageSide *sides)
{
  const TrChainLayout *layout = &layouts[linkage->chain];
  TrComplex pins[TR_N_PINS];
  tr_linkage_place(linkage, 1, pins);
  guint n = 0;
  for (const TrChainBody *body = layout->bodies; body < layout->bodies + layout->n_bodies; body++)
    for (guint end = 1; end < body->n_pins; end++)
      for (guint start = 0; start < end; start++) {
        const gboolean is_to_rail = linkage->chain == TR_CHAIN_SLIDER_CRANK && !body->name;
        sides[n++] = (TrLinkageSide){tr_modulus(pins[body->pins[end]] - pins[body->pins[start]]),
                                     body->pins[end] != P && !is_to_rail};
      }
  return n;
}

double tr_linkage_longest(const TrLinkage *linkage)
{
  TrLinkageSide sides[TR_MOST_LINKAGE_SIDES];
  double longest = 0;
  for (guint i = tr_linkage_sides(linkage, sides); i-- > 0;)
    longest = fmax(longest, sides[i].length);
  return longest;
}

gboolean tr_linkages_are_alike(const TrLinkage *a, double a_time, const TrLinkage *b, double b_time)
{
  TrComplex pins[2][TR_N_PINS];
  tr_linkage_place(a, tr_rotor(a_time), pins[0]);
  tr_linkage_place(b, tr_rotor(b_time), pins[1]);
  double apart = 0;
  for (guint pin = 0; pin < TR_N_PINS; pin++)
    apart = fmax(apart, tr_modulus(pins[0][pin] - pins[1][pin]));
  return a->chain == b->chain && apart < ALIKE * fmax(tr_linkage_longest(a), tr_linkage_longest(b));
}

void tr_linkage_transform(TrLinkage *linkage, double scale, TrComplex shift)
{
  linkage->origin = scale * linkage->origin + shift;
  linkage->frame *= scale;
  linkage->pen *= scale;
}
