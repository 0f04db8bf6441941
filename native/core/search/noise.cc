#include "core/search/noise.h"

#include <algorithm>

namespace exovet {
namespace {

constexpr int kMostWindows = 1024;

EXOVET_VECTORISED float boxSnr(const float* flux, const float* weight, int from, int to, int wanted) {
  float sum = 0, total = 0, used = 0;
#pragma omp simd reduction(+ : sum, total, used)
  for (int point = from; point < to; ++point) {
    sum += weight[point] * flux[point];
    total += weight[point];
    used += weight[point] > 0;
  }
  return 2 * used > wanted ? std::abs(sum) / std::sqrt(total) : -1;
}

double factorAt(const Curve& curve, double duration) {
  const int count = curve.size();
  std::vector<float> sizes;
  int length = 1;
  for (int from = 0; from < count;) {
    const double end = curve.time[from] + duration;
    const bool isAsBefore = from + length < count && curve.time[from + length - 1] < end && curve.time[from + length] >= end;
    const int to = isAsBefore ? from + length : firstAtOrAfter(curve.time.data(), from + 1, count, end);
    const bool isWhole = to < count && curve.time[to] < end + 0.5 * duration + 0.03;
    if (isWhole) length = to - from;
    const float size = boxSnr(curve.flux.data(), curve.weight.data(), from, to, length);
    if (size >= 0) sizes.push_back(size);
    from += std::max({1, length / 2, count / kMostWindows});
  }
  if (sizes.size() < 12) return 1;
  const double rough = kSigmaPerMedianDeviation * medianOf(sizes.data(), static_cast<int>(sizes.size()));
  double squares = 0, kept = 0;
  for (const double size : sizes) {
    if (size <= 3.5 * rough) squares += size * size, kept += 1;
  }
  // Less half its own error, so that chance alone does not cost a quiet star its sensitivity.
  return std::max(1.0, std::sqrt(squares / std::max(kept, 1.0)) * (1 - 0.5 / std::sqrt(sizes.size())));
}

}  // namespace

double RedNoise::at(double days) const {
  require(factor.size() == durationDays.size(), "there must be a red-noise factor for each duration");
  if (factor.empty()) return 1;
  const size_t next = std::lower_bound(durationDays.begin(), durationDays.end(), days) - durationDays.begin();
  if (next == 0 || next == factor.size()) return next == 0 ? factor.front() : factor.back();
  const double share = std::log(days / durationDays[next - 1]) / std::log(durationDays[next] / durationDays[next - 1]);
  return factor[next - 1] + share * (factor[next] - factor[next - 1]);
}

void measureRedNoise(const Curve& curve, Span<const double> durationDays, Span<double> factorOut) {
  requireCurve(curve);
  require(factorOut.size() == durationDays.size(), "there must be a factor for each duration");
  for (size_t index = 0; index < durationDays.size(); ++index) {
    require(durationDays[index] > 0, "durations must be positive");
    factorOut[index] = factorAt(curve, durationDays[index]);
  }
}

}  // namespace exovet
