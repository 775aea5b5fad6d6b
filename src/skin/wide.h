/* Some processors work on eight floats at once. Which ones is known only when the program runs. */
#pragma once

#include <glib.h>

/* TR_WIDE marks a function that may be called only if tr_has_wide_vectors(). */
#if defined(__x86_64__)
#define TR_WIDE __attribute__((target("avx2,fma")))
#else
#define TR_WIDE
#endif

/* Such a function is compiled anew, with the instructions of each that calls it. */
#define TR_INLINE static inline __attribute__((always_inline))

typedef float TrQuad __attribute__((vector_size(16)));

static inline gboolean tr_has_wide_vectors(void)
{
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
  return FALSE;
#endif
}
