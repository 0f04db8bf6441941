#pragma once

#include "core/portable.h"

namespace exovet {

// Running sums of neighbouring floats, which the compiler keeps in vector registers of whatever width there is.
template <int Count>
struct Lanes {
  float sums[Count] = {};

  EXOVET_SHARED void add(const float* values) {
#pragma omp simd
    for (int lane = 0; lane < Count; ++lane) sums[lane] += values[lane];
  }

  EXOVET_SHARED void store(float* out) const {
#pragma omp simd
    for (int lane = 0; lane < Count; ++lane) out[lane] = sums[lane];
  }
};

}  // namespace exovet
