#include "core/curve.h"

#include <algorithm>

namespace exovet {
namespace {

constexpr size_t kMostPoints = size_t{1} << 28;
constexpr double kMostOrbits = 1e9;

EXOVET_VECTORISED int countOutOfOrder(const double* time, int count) {
  int found = 0;
#pragma omp simd reduction(+ : found)
  for (int index = 1; index < count; ++index) found += !(time[index] >= time[index - 1]);
  return found;
}

// Doubles its stride from `from`, which beats a search of the whole array when the answer is near.
int gallopTo(const double* time, int from, int count, double bound) {
  int stride = 16;
  while (from + stride < count && time[from + stride] < bound) {
    from += stride;
    stride *= 2;
  }
  return firstAtOrAfter(time, from, std::min(count, from + stride), bound);
}

}  // namespace

void requireTimes(Span<const double> time) {
  require(!time.empty() && time.size() <= kMostPoints, "a curve must have from 1 to 2^28 points");
  require(std::isfinite(time.front()) && std::isfinite(time.back()) &&
              countOutOfOrder(time.data(), static_cast<int>(time.size())) == 0,
          "times must be finite and in order");
}

void requireCurve(const Curve& curve) {
  requireTimes(curve.time);
  require(curve.flux.size() == curve.time.size() && curve.weight.size() == curve.time.size(),
          "time, flux and weight must have one length");
}

std::vector<WindowPoints> findWindows(Span<const double> time, const Windows& windows) {
  const auto [period, epoch, duration] = windows;
  require(period >= 0 && duration >= 0 && std::isfinite(period + epoch + duration), "a window must be finite");
  const int count = static_cast<int>(time.size());
  const double halfWidth = 0.5 * (period > 0 ? std::min(duration, period) : duration);
  require(period == 0 || std::max(std::abs(time.front() - epoch), std::abs(time.back() - epoch)) < kMostOrbits * period,
          "the epoch is too many periods from the data");

  std::vector<WindowPoints> found;
  int orbit = period > 0 ? static_cast<int>(std::floor((time.front() - epoch) / period)) : 0;
  for (int next = 0; next < count; ++orbit) {
    if (period > 0) orbit = std::max(orbit, static_cast<int>(std::floor((time[next] - epoch) / period + 0.5)) - 1);
    const double center = epoch + orbit * period;
    const int from = gallopTo(time.data(), next, count, center - halfWidth);
    next = gallopTo(time.data(), from, count, center + halfWidth);
    if (next > from) found.push_back({orbit, center, from, next});
    if (period == 0) break;
  }
  return found;
}

void clearWindows(Span<const double> time, Span<const Windows> windows, Span<float> weight) {
  require(weight.size() == time.size(), "time and weight must have one length");
  for (const Windows& series : windows) {
    for (const WindowPoints& window : findWindows(time, series)) {
      std::fill(weight.begin() + window.from, weight.begin() + window.to, 0.0f);
    }
  }
}

}  // namespace exovet
