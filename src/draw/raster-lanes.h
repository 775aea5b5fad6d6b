/* Arithmetic on several samples at once: eight if WANTS_WIDE_LANES is defined and the family of
 * processors can have them, and otherwise four, which all have. A mask is -1 for true. */
#pragma once

#include "src/skin/wide.h"

#include <math.h>

#if defined(WANTS_WIDE_LANES) && defined(__x86_64__)
#include <immintrin.h>
#define LANES 8
#define LANEWISE TR_WIDE TR_INLINE
#define LANE_COLUMNS ((Ints){0, 1, 2, 3, 0, 1, 2, 3})
#define LANE_ROWS ((Ints){0, 0, 0, 0, 1, 1, 1, 1})
#else
#define LANES 4
#define LANEWISE TR_INLINE
#define LANE_COLUMNS ((Ints){0, 1, 2, 3})
#define LANE_ROWS ((Ints){0})
#endif

typedef float Floats __attribute__((vector_size(4 * LANES), may_alias));
typedef gint32 Ints __attribute__((vector_size(4 * LANES)));
typedef guint32 Pixels __attribute__((vector_size(4 * LANES), may_alias));
typedef guint16 Channels __attribute__((vector_size(4 * LANES)));

LANEWISE Floats each(float value)
{
  return value - (Floats){0};
}

LANEWISE Floats to_floats(Ints a)
{
  return __builtin_convertvector(a, Floats);
}

LANEWISE Ints to_ints(Floats a)
{
  return __builtin_convertvector(a, Ints);
}

LANEWISE Floats absolute(Floats a)
{
  return (Floats)((Ints)a & G_MAXINT32);
}

LANEWISE Ints choose(Ints mask, Ints if_so, Ints if_not)
{
  return (mask & if_so) | (~mask & if_not);
}

/* at_least() and at_most() give the limit for what is not a number. */
#if LANES == 8

LANEWISE gboolean any(Ints mask)
{
  return _mm256_movemask_ps((__m256)mask) != 0;
}

LANEWISE Floats at_least(Floats a, Floats limit)
{
  return __builtin_ia32_maxps256(a, limit);
}

LANEWISE Floats at_most(Floats a, Floats limit)
{
  return __builtin_ia32_minps256(a, limit);
}

LANEWISE Floats round_down(Floats a)
{
  return _mm256_floor_ps(a);
}

LANEWISE Floats inverse_root(Floats a)
{
  return _mm256_rsqrt_ps(a);
}

/* On many processors this is quicker than the instruction for it. */
LANEWISE Pixels look_up(const guint32 *pixels, Pixels at)
{
  return (Pixels){pixels[at[0]], pixels[at[1]], pixels[at[2]], pixels[at[3]],
                  pixels[at[4]], pixels[at[5]], pixels[at[6]], pixels[at[7]]};
}

#else

LANEWISE gboolean any(Ints mask)
{
  typedef guint64 Halves __attribute__((vector_size(16)));
  return (((Halves)mask)[0] | ((Halves)mask)[1]) != 0;
}

LANEWISE Floats at_least(Floats a, Floats limit)
{
  return (Floats)choose(a > limit, (Ints)a, (Ints)limit);
}

LANEWISE Floats at_most(Floats a, Floats limit)
{
  return (Floats)choose(a < limit, (Ints)a, (Ints)limit);
}

LANEWISE Floats round_down(Floats a)
{
  const Ints whole = to_ints(at_most(at_least(a, each(-1e9F)), each(1e9F)));
  return to_floats(whole + (to_floats(whole) > a));
}

LANEWISE Floats inverse_root(Floats a)
{
  return 1 / (Floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

LANEWISE Pixels look_up(const guint32 *pixels, Pixels at)
{
  return (Pixels){pixels[at[0]], pixels[at[1]], pixels[at[2]], pixels[at[3]]};
}

#endif

LANEWISE Floats within_unit(Floats a)
{
  return at_most(at_least(a, each(0)), each(1));
}
