// A sine that vectorises, which the C library's does not. It is good to 1e-7.
#pragma once

#include <cmath>

#include "core/portable.h"

namespace exovet {

// sin(2π turns), for turns in [-0.75, 0.75].
EXOVET_SHARED float sinOfReduced(float turns) {
  const float folded = fabsf(turns) > 0.25f ? copysignf(0.5f, turns) - turns : turns;
  const float x = folded * static_cast<float>(2 * kPi), x2 = x * x;
  return x + x * x2 * (-1.f / 6 + x2 * (1.f / 120 + x2 * (-1.f / 5040 + x2 * (1.f / 362880 - x2 * 2.4761e-8f))));
}

EXOVET_SHARED float sinTurns(double turns) { return sinOfReduced(static_cast<float>(turns - rint(turns))); }

EXOVET_SHARED float cosTurns(double turns) { return sinOfReduced(static_cast<float>(turns - rint(turns)) + 0.25f); }

}  // namespace exovet
