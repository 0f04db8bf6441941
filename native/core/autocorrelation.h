#pragma once

#include "core/span.h"

namespace exovet {

// For each lag from 0, the sum of the products of values that many places apart.
void autocorrelate(Span<const float> values, Span<double> sums);

}  // namespace exovet
