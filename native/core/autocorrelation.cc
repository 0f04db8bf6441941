#include "core/autocorrelation.h"

#include "core/portable.h"

namespace exovet {

EXOVET_VECTORISED void autocorrelate(Span<const float> values, Span<double> sums) {
  for (size_t lag = 0; lag < sums.size(); ++lag) {
    const size_t pairs = values.size() - lesser(lag, values.size());
    float sum = 0;
#pragma omp simd reduction(+ : sum) simdlen(64)
    for (size_t at = 0; at < pairs; ++at) sum += values[at] * values[at + lag];
    sums[lag] = sum;
  }
}

}  // namespace exovet
