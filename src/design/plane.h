/* Places in the plane as complex numbers, so that a product turns and scales. */
#pragma once

#include "solvers/vec.h"

#include <complex.h>

typedef double complex TrComplex;

static inline TrComplex tr_complex(double x, double y)
{
  return __builtin_complex(x, y);
}

static inline TrComplex tr_complex_of(TrVec3 at)
{
  return tr_complex(at.x, at.y);
}

static inline TrVec3 tr_vec_of_complex(TrComplex z)
{
  return tr_vec(creal(z), cimag(z), 0);
}

static inline TrComplex tr_rotor(double radians)
{
  return tr_complex(cos(radians), sin(radians));
}

static inline double tr_inner(TrComplex a, TrComplex b)
{
  return creal(a) * creal(b) + cimag(a) * cimag(b);
}

static inline double tr_squared(TrComplex z)
{
  return tr_inner(z, z);
}

/* Several times as fast as cabs(), which guards against overflow. */
static inline double tr_modulus(TrComplex z)
{
  return sqrt(tr_squared(z));
}
